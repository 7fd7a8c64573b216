-- Folds like alerts into one row, which has the worst of them. `alert_step` has a brief's next steps.

CREATE TEMP TABLE alert_fold AS
WITH ranked AS (SELECT *, row_number() OVER (PARTITION BY grade, rule, subject ORDER BY weight DESC, rowid) AS place FROM alert)
SELECT grade, severity, kind, subject, count(*) AS alerts, max(iif(place = 1, message, NULL)) AS message, max(iif(place = 1, action, NULL)) AS action,
       json_group_array(DISTINCT name) FILTER (WHERE place > 1 AND name IS NOT NULL) AS other_hosts, count(card) > 0 AS names_cards
FROM ranked GROUP BY grade, rule, subject ORDER BY grade, count(*) DESC, rule;

-- The worst alerts are dealt with first, so only they give steps.
CREATE TEMP VIEW alert_step AS
SELECT action FROM alert_fold WHERE grade = (SELECT min(grade) FROM alert_fold)
GROUP BY json_extract(action, '$.template') ORDER BY min(rowid) LIMIT 3;
