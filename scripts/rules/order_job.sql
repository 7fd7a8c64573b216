-- Three more clauses for a job that was sent: all its cases ran, with its `measure`, once.

INSERT INTO clause SELECT column1, json_object('template', column2), 2e6 FROM ordered, (
    VALUES ('job cases', 'every case, as often as sent'), ('job measure', 'unchanged'), ('job retries', 'none')) WHERE job IS NOT NULL;

-- A launch across nodes must have run on any of the owner's nodes.
CREATE TEMP TABLE sent_launch AS
SELECT DISTINCT owner, number FROM sent_result JOIN case_of USING (case_key) JOIN card USING (card) JOIN node USING (node), ordered
WHERE work IN launch_work AND (sent_result.repeats >= ordered.repeats OR NOT is_as_sent) AND measured_at >= (SELECT stale_before FROM freshness);

-- A case that takes only some of the devices must have run on the node.
INSERT INTO clause_result (clause, card, holds, found, seen)
SELECT 'job cases', card, nullif(count(sent.work) = 0, 0),
       json_object('template', iif(count(sent.work), '{cases} missing or skipped, such as {work}', 'all there'), 'cases', count(sent.work), 'work', min(sent.work)), seen
FROM ordered CROSS JOIN delivered LEFT JOIN sent_case AS sent ON sent.is_as_sent AND NOT EXISTS (
    SELECT 1 FROM card AS member CROSS JOIN sent_result USING (card)
    WHERE member.node = delivered.node AND (member.card = delivered.card OR NOT is_on_each_device) AND sent_result.number = sent.number
      AND (sent_result.repeats >= ordered.repeats OR NOT sent_result.is_as_sent) AND measured_at >= (SELECT stale_before FROM freshness))
    AND ((SELECT owner FROM node WHERE node = delivered.node), sent.number) NOT IN sent_launch
    -- A node with one card could only have skipped a case among its cards.
    AND NOT (sent.number IN case_among_cards AND delivered.node IN (SELECT node FROM node_count WHERE cards = 1))
WHERE job IS NOT NULL GROUP BY card;

-- Rates come from a case's newest result, so that is the one whose `measure` counts.
INSERT INTO clause_result (clause, card, holds, found, seen)
SELECT 'job measure', card, is_as_sent,
       json_object('template', CASE is_as_sent WHEN 1 THEN 'unchanged' WHEN 0 THEN 'changed to {measure}' ELSE 'no result' END,
                   'measure', iif(is_as_sent, NULL, (SELECT group_concat(key || ' ' || value, ', ') FROM json_each(measure)))), seen
FROM ordered CROSS JOIN delivered
LEFT JOIN (SELECT card, min(is_as_sent) AS is_as_sent, measure FROM (SELECT card, is_as_sent, measure, max(measured_at) FROM sent_result GROUP BY card, number) GROUP BY card) USING (card)
WHERE job IS NOT NULL;

-- A run whose date is in the future gives no result that counts, but the job did run.
INSERT INTO clause_result (clause, card, holds, found, seen)
SELECT 'job retries', card, CASE WHEN retries THEN 0 WHEN runs = 1 THEN 1 END,
       json_object('template', iif(runs, '{retries} retried[, and the job ran {runs} times; --select takes one run]', 'no result'), 'retries', retries, 'runs', nullif(runs, 1)), seen
FROM ordered CROSS JOIN delivered
LEFT JOIN (SELECT card, sum(retries) AS retries, sum(runs) AS runs
           FROM (SELECT card, sum(retries) AS retries, runs FROM sent_result GROUP BY card, device_key
                 UNION ALL
                 SELECT card, 0, runs FROM sighting
                 WHERE is_current AND card IN (SELECT card FROM gap WHERE objection = 'future_date') AND card IN (SELECT card FROM sent_result)
                   AND (SELECT min(measured_at) FROM attempts WHERE device_key = sighting.device_key AND job = (SELECT job FROM ordered)) > (SELECT moment FROM latest_credible))
           GROUP BY card) USING (card)
WHERE job IS NOT NULL;

-- Runs that have neither the job's name nor all its cases are those of another job, and cannot show that this one was changed.
UPDATE clause_result SET (holds, found) = (NULL, json_object('template', 'only other jobs ran'))
WHERE clause IN ('job measure', 'job retries') AND NOT holds AND card IN (SELECT card FROM sent_result WHERE NOT has_name)
  AND card IN (SELECT card FROM clause_result WHERE clause = 'job cases' AND holds IS NULL);
