-- Each offer's rate in each case of the tender, from its runs of the job alone, and what keeps it from having one.

-- gpuvet fills this table from the file of weights. Without rows, every case weighs 1.
CREATE TEMP TABLE IF NOT EXISTS workload_weight (workload_key PRIMARY KEY, weight);

-- A case is a workload under its conditions. The job may send it under several back ends or libraries; the best one counts.
CREATE TEMP TABLE tender_case AS
SELECT min(number) AS tender_case, workload_key, conditions, trim(conditions_in_words) AS conditions_in_words, benchmark,
       json_object('benchmark', benchmark, 'params', json(params), 'conditions', json(conditions)) AS work_json,
       json_extract(conditions, '$.concurrency') AS concurrency, json_extract(params, '$.scope') IS 'node' AS is_of_node,
       coalesce(weight, NOT EXISTS (SELECT 1 FROM workload_weight)) AS weight
FROM sent_workload LEFT JOIN workload_weight USING (workload_key) GROUP BY workload_key, conditions;
CREATE TEMP TABLE sent_as (number INTEGER PRIMARY KEY, tender_case);
INSERT INTO sent_as SELECT number, tender_case FROM sent_workload JOIN tender_case USING (workload_key, conditions);

-- Beside cuBLAS, CLBlast would make a card look several times slower than it is. So its rates count only if the job names it.
CREATE TEMP TABLE unasked_clblast AS
SELECT number, case_key FROM sent_workload JOIN case_of USING (benchmark)
WHERE json_extract(case_of.params, '$.library') = 'clblast' AND json_extract(sent_workload.params, '$.library') IS NULL;

-- A card's results in a case are those of its newest run of the job. The vendor chooses how many ranks share a card, so
-- such results do not count.
CREATE TEMP TABLE newest_sent AS SELECT card, device_key, case_key, number, max(measured_at) FROM sent_result GROUP BY card, number;
CREATE INDEX temp.newest_sent_by_card ON newest_sent (card, device_key, case_key);
CREATE TEMP TABLE job_outcome AS
SELECT owner AS offer, node, card, peer_card, work, outcome.device_key, number, tender_case,
       rate / iif(work IN (SELECT work FROM work WHERE benchmark = 'fft_distributed'), members, 1) AS rate, objection IS NULL AND slots = 1 AND (number, case_key) NOT IN unasked_clblast AS counts,
       cause IS 'unsupported' OR objection IS NULL AND (number, case_key) IN unasked_clblast AS is_unsupported, coalesce(reason, CASE objection
           WHEN 'inconsistent' THEN 'the result contradicts its own times' WHEN 'above_limit' THEN 'the rate is more than the card can do'
           WHEN 'timers_differ' THEN 'the host''s clock contradicts the card''s timer' WHEN 'future_date' THEN 'the result is dated in the future'
           WHEN 'misplaced' THEN 'the case ran in the wrong NUMA node' WHEN 'little_overlap' THEN 'the cards did not all run at once'
           ELSE objection END, iif(slots > 1, 'several ranks shared the card', 'it ran through CLBlast, which is no match for a vendor''s library')) AS reason, outcome.measured_at, case_key
FROM outcome CROSS JOIN newest_sent USING (card, device_key, case_key) CROSS JOIN sent_as USING (number) CROSS JOIN card USING (card) CROSS JOIN node USING (node)
WHERE card.is_selected AND ((owner, case_key) IN offer_case OR owner NOT IN (SELECT offer FROM offer_selection));

-- Each of a node's cards must have been in the same run of the job, or its group cases would have had fewer members.
INSERT INTO finding (rule, severity, subject, node, last_seen, weight, facts)
SELECT 'hidden/job', 'unproven', 'setup', node, seen, 1, json_object('gpus', gpus, 'installed', gpus_installed, 'run', substr(run_id, 1, 8))
FROM (SELECT DISTINCT node, host_key FROM (SELECT DISTINCT node, device_key FROM job_outcome) CROSS JOIN main.devices USING (device_key))
JOIN (SELECT DISTINCT host_key, run_id, seen, saw_all, gpus, gpus_installed FROM offer_visit) USING (host_key)
WHERE gpus > 0 AND NOT saw_all AND (gpus < gpus_installed) IS NOT 0;

-- The rate of one GPU: the mean over an offer's cards of what each reached, alone or as a member of its group. A program
-- that takes several GPUs has one rate, which they share, as do the members of a distributed FFT.
CREATE TEMP TABLE offer_rate AS
WITH card_rate AS (
    SELECT offer, node, tender_case, number, case_key, avg(iif(counts, rate, NULL)) AS rate,
           (SELECT json_extract(params, '$.nodes') FROM case_of WHERE case_key = job_outcome.case_key) AS launch_nodes
    FROM job_outcome GROUP BY card, number),
sent_rate AS (
    SELECT offer, tender_case, case_key, count(rate) AS cards, count(*) AS tried,
           avg(rate / CASE WHEN launch_nodes THEN launch_nodes * measured WHEN NOT is_of_node THEN 1 WHEN typeof(concurrency) = 'integer' THEN concurrency WHEN concurrency = 'pairs' THEN 2 ELSE measured END) AS rate
    FROM card_rate JOIN tender_case USING (tender_case) JOIN node_gpus USING (node) GROUP BY offer, number)
SELECT offer, tender_case, max(rate) AS rate, unit, 0 AS is_stand_in FROM sent_rate JOIN case_of USING (case_key) WHERE cards = tried GROUP BY offer, tender_case;
CREATE UNIQUE INDEX temp.offer_rate_by_case ON offer_rate (offer, tender_case);

-- The cases in which an offer that ran the job has no rate. `is_by_layout` marks those that its kind of server cannot run:
-- cases for more GPUs than it quotes, or for a second socket or node.
CREATE TEMP TABLE lacking AS
SELECT offer, tender_case, weight, work_json, reason, is_unsupported,
       is_unsupported AND (gpus < CASE WHEN typeof(concurrency) = 'integer' THEN concurrency ELSE 1 END OR gpus = 1 AND (concurrency IS 'pairs' OR benchmark IN ('peer', 'exchange', 'collective'))
                           OR json_remove(conditions, '$.numa', iif(servers = 1, '$.network', '$.numa')) <> conditions) AS is_by_layout
FROM (SELECT DISTINCT offer FROM job_outcome) JOIN quote USING (offer) CROSS JOIN tender_case
LEFT JOIN (SELECT offer, tender_case, reason, min(is_unsupported) AS is_unsupported FROM job_outcome WHERE NOT counts GROUP BY offer, tender_case) USING (offer, tender_case)
WHERE NOT EXISTS (SELECT 1 FROM offer_rate WHERE (offer, tender_case) = (quote.offer, tender_case.tender_case));

-- A fresh run of another job does not make up for an old run of this one.
INSERT INTO finding (rule, severity, subject, card, work, last_seen, facts)
SELECT 'stale/job', 'unproven', 'card', card, work, measured_at, json_object('since', stale_before) FROM job_outcome, freshness WHERE counts AND measured_at < stale_before;
