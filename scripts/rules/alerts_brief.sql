-- The table of a brief that shows the alerts.

.read '|gpuvet generate rules/alert_folds'

-- section: findings
-- render: finding
SELECT iif(severity = 'unproven', 'not proven', severity) AS state,
       json_object('template', '{message}[ Likewise {others} more {others|' || noun || '|' || noun || 's}[, on {hosts:some_hosts}].]',
                   'message', json(message), 'others', nullif(alerts - 1, 0), 'hosts', json(other_hosts)) AS finding
FROM (SELECT *, CASE WHEN subject = 'link' THEN 'link' WHEN names_cards THEN 'card' WHEN other_hosts <> '[]' THEN 'node' ELSE 'alert' END AS noun FROM alert_fold ORDER BY rowid);
