-- The page's title, and its reports in order, each with whether there is data for it.
-- Where that is NULL, it applies if it has a table with rows. So does one that is not listed, which comes last.
--
-- needs: selected facts

CREATE TEMP TABLE ran AS
SELECT benchmark, params, workload_key, backend, changed_conditions AS conditions, members
FROM (SELECT case_key, max(members) AS members
      FROM results WHERE origin = 'measured' AND status <> 'skipped' GROUP BY case_key)
JOIN cases USING (case_key);

CREATE TEMP TABLE card AS SELECT node_id, device FROM fact_card CROSS JOIN main.devices USING (device_key) WHERE state = 'present';

WITH model AS (SELECT printf('%d × %s', count(*), device) AS name FROM card GROUP BY device ORDER BY count(*) DESC, device),
period AS (SELECT substr(min(started), 1, 10) AS first, substr(max(coalesce(finished, started)), 1, 10) AS last FROM runs WHERE NOT is_imported)
SELECT 'GPU benchmark report' AS title,
       iif(count(*) = 0, 'No device was measured.',
           printf('%s%s in %d node%s, measured %s.', (SELECT group_concat(name, ', ') FROM (SELECT name FROM model LIMIT 6)),
                  iif(count(DISTINCT device) > 6, ' and others', ''), count(DISTINCT node_id), iif(count(DISTINCT node_id) = 1, '', 's'),
                  (SELECT iif(first = last, 'on ' || first, printf('from %s to %s', first, last)) FROM period))) AS subtitle
FROM card;

-- `cost` and `check` also apply if --param gives them anything. `fleet` and `health` always do: where they lack data, they say what is not proven.
SELECT column1 AS report, column2 AS title, column3 AS applies FROM (VALUES
    ('check', 'Does the delivery meet the order?', 0),
    ('cost', 'Which offer is the best value?', EXISTS (SELECT 1 FROM offers)),
    ('tender', 'How do the measured offers score?', EXISTS (SELECT 1 FROM offers)),
    ('summary', 'What was measured, and did it work?', 1),
    ('fleet', 'Is any card slow, faulty or missing?', 1),
    ('health', 'Do the cards stay fast and free of errors?', 1),
    ('fabric', 'Is any link slow or faulty?',
     EXISTS (SELECT 1 FROM ran WHERE benchmark = 'exchange' AND json_extract(params, '$.pattern') = 'all_pairs'
             OR benchmark = 'collective' AND (json_extract(conditions, '$.concurrency') = 'cluster' OR (SELECT count(DISTINCT node_id) FROM card) = 1))),
    ('host', 'How much CPU does a GPU need?',
     EXISTS (SELECT 1 FROM ran WHERE conditions LIKE '%"host_cores"%' OR conditions LIKE '%"host_share"%')),
    ('pcie', 'How many GPUs can a server feed?',
     EXISTS (SELECT 1 FROM ran WHERE benchmark = 'peer' OR benchmark = 'transfer' AND json_extract(params, '$.direction') <> 'd2d'
                                                     AND conditions NOT GLOB '*"host_*')),
    ('scaling', 'Do more GPUs give more speed?',
     EXISTS (SELECT 1 FROM ran WHERE members > 1 AND benchmark <> 'peer' AND json_extract(conditions, '$.concurrency') <> 'pairs'
             AND (benchmark = 'exchange' OR json_extract(conditions, '$.concurrency') = 'cluster'
                  OR workload_key IN (SELECT workload_key FROM ran WHERE members = 1)))),
    ('fft', 'How fast are FFTs?', EXISTS (SELECT 1 FROM ran WHERE benchmark IN ('fft', 'fft_step') AND members = 1 AND conditions NOT GLOB '*"host_*')),
    ('roofline', 'What limits the work?',
     EXISTS (SELECT 1 FROM ran WHERE benchmark IN ('flops', 'stream', 'fft', 'fft_step', 'gemm', 'mandelbrot', 'pipeline'))),
    ('api', 'Is OpenCL as fast as CUDA?',
     EXISTS (SELECT 1 FROM ran WHERE benchmark <> 'command' GROUP BY workload_key HAVING count(DISTINCT backend) > 1)),
    ('energy', 'How much work for the energy?', EXISTS (SELECT 1 FROM metrics WHERE name = 'energy_joules')),
    ('accuracy', 'How far can predictions be trusted?', iif((SELECT count(DISTINCT device) FROM devices) > 1, NULL, 0)),
    ('runs', 'Did every run finish?',
     EXISTS (SELECT 1 FROM runs WHERE state <> 'complete')
     OR EXISTS (SELECT 1 FROM submitted_jobs WHERE (submission_id, submission_job) NOT IN (
                    SELECT submission_id, submission_job FROM main.runs WHERE submission_id IS NOT NULL))));
