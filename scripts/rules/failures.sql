-- Cases that failed. A failure counts even if a later attempt passed: a card that fails now and then is a bad card.

-- The software is at fault if the run said so, or if a user's program has never worked on any card. A group's failure that no
-- one member is shown to have caused is laid to the nodes that saw it.
CREATE TEMP TABLE failure AS
SELECT card, work, status, reason, peer_key, count(*) AS times, min(superseded) AS was_retried, min(measured_at) AS first_seen, max(measured_at) AS last_seen,
       CASE WHEN cause = 'setup' OR benchmark = 'command' AND status <> 'wrong'
                                    AND work NOT IN (SELECT work FROM measurement) THEN 'setup'
            WHEN work IN launch_work THEN 'cluster'
            WHEN json_extract(params, '$.scope') = 'node' OR cause = 'group' AND peer_key IS NULL THEN 'node' WHEN peer_key IS NOT NULL THEN 'link' ELSE 'card' END AS subject
FROM (SELECT * FROM attempts WHERE status NOT IN ('ok', 'skipped') LIMIT -1) CROSS JOIN sighting USING (device_key) JOIN (SELECT case_key, work FROM case_of) USING (case_key)
GROUP BY card, work, status, cause, peer_key;

-- The other end of a link is named if it is still there, or was replaced.
INSERT INTO finding (rule, severity, subject, card, peer_card, work, first_seen, last_seen, weight, facts)
SELECT iif(status = 'wrong', 'wrong_answer', 'crashed'), iif(subject = 'link' AND peer.card IS NULL, 'warning', 'fail'), subject, failure.card, peer.card, work, first_seen, last_seen,
       times, json_object('times', times, 'status', status, 'reason', reason)
FROM failure JOIN card USING (card) JOIN node USING (node)
LEFT JOIN (SELECT card, device_id, owner FROM card JOIN card_detail USING (card) JOIN node USING (node) WHERE state IN ('present', 'replaced')) AS peer
ON peer.device_id = (SELECT device_id FROM main.devices WHERE device_key = peer_key) AND peer.owner = node.owner
WHERE subject <> 'setup';

-- A fault of the software ends once the case has worked, and says nothing against the card.
INSERT INTO finding (rule, severity, subject, card, work, first_seen, last_seen, weight, facts)
SELECT 'setup_fault', 'unproven', 'setup', card, work, first_seen, last_seen, times, json_object('reason', reason)
FROM failure JOIN present USING (card)
WHERE subject = 'setup' AND (last_seen >= (SELECT stale_before FROM freshness)) IS NOT 0
  AND NOT EXISTS (SELECT 1 FROM measurement WHERE (card, work) = (failure.card, failure.work) AND measured_at > last_seen);
