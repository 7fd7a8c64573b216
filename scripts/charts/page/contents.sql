-- The page's reports, in order.
--
-- `applies` says whether there is data for a report. Where it is NULL, the report applies if it has a table with rows. So does a
-- report that is not listed, which comes last. The page passes only if each report with `must_pass` does, and no report fails.
--
-- needs: selected facts

CREATE TEMP TABLE ran AS
SELECT benchmark, params, workload_key, backend, changed_conditions AS conditions, members
FROM (SELECT case_key, max(members) AS members
      FROM results WHERE origin = 'measured' AND status <> 'skipped' GROUP BY case_key)
JOIN cases USING (case_key);

-- `cost` and `check` also apply if --param gives them anything. `fleet` and `health` always do: where they lack data, they say what is not proven.
SELECT column1 AS report, column2 AS applies, column1 IN ('check', 'fleet') AS must_pass, column1 = 'fleet' AS gives_scope,
       CASE column1 WHEN 'fleet' THEN 'map' WHEN 'summary' THEN 'share_of_peak' END AS opening_chart
FROM (VALUES
    ('check', 0),
    ('fleet', 1),
    ('health', 1),
    -- Where no node has run a job on four days, the history could say nothing. `card` is a page of its own.
    ('history', EXISTS (SELECT 1 FROM fact_visit GROUP BY host_id, job_number HAVING count(DISTINCT substr(dated, 1, 10)) >= 4)),
    ('card', 0),
    ('fabric', EXISTS (SELECT 1 FROM ran WHERE benchmark = 'exchange' AND json_extract(params, '$.pattern') = 'all_pairs'
                       OR benchmark = 'collective' AND (json_extract(conditions, '$.concurrency') = 'cluster' OR (SELECT count(*) FROM fact_node) = 1))),
    ('cost', EXISTS (SELECT 1 FROM offers)),
    ('tender', EXISTS (SELECT 1 FROM offers)),
    ('summary', 1),
    ('host', EXISTS (SELECT 1 FROM ran WHERE conditions LIKE '%"host_cores"%' OR conditions LIKE '%"host_share"%')),
    ('pcie', EXISTS (SELECT 1 FROM ran WHERE benchmark = 'peer' OR benchmark = 'transfer' AND json_extract(params, '$.direction') <> 'd2d'
                     AND conditions NOT GLOB '*"host_*')),
    ('scaling', EXISTS (SELECT 1 FROM ran WHERE benchmark = 'fft_distributed')
                OR EXISTS (SELECT 1 FROM ran WHERE members > 1 AND benchmark <> 'peer' AND json_extract(conditions, '$.concurrency') <> 'pairs'
             AND (benchmark = 'exchange' OR json_extract(conditions, '$.concurrency') = 'cluster'
                  OR workload_key IN (SELECT workload_key FROM ran WHERE members = 1)))),
    ('fft', EXISTS (SELECT 1 FROM ran WHERE benchmark IN ('fft', 'fft_step') AND members = 1 AND conditions NOT GLOB '*"host_*')),
    ('roofline', EXISTS (SELECT 1 FROM ran WHERE benchmark IN ('flops', 'stream', 'fft', 'fft_step', 'gemm', 'mandelbrot', 'pipeline'))),
    ('gemm', EXISTS (SELECT 1 FROM ran WHERE benchmark = 'gemm' AND json_extract(conditions, '$.pause') IS NOT NULL)),
    ('api', EXISTS (SELECT 1 FROM ran WHERE benchmark <> 'command' GROUP BY workload_key HAVING count(DISTINCT backend) > 1)),
    ('energy', EXISTS (SELECT 1 FROM metrics WHERE name = 'energy_joules')),
    ('accuracy', iif((SELECT count(DISTINCT device) FROM devices) > 1, NULL, 0)),
    ('runs', EXISTS (SELECT 1 FROM runs WHERE state <> 'complete')
             OR EXISTS (SELECT 1 FROM submitted_jobs WHERE (submission_id, submission_job) NOT IN (
                    SELECT submission_id, submission_job FROM main.runs WHERE submission_id IS NOT NULL))));
