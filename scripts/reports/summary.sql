-- Each device's rates, with their 95% intervals and share of its peak, and what failed or was skipped

-- A case is shown from the newest run that had it on that device. Where that run has several
-- results for it (repeats, or ranks that share the device), the rate is their median, and the
-- interval spans all of theirs.
CREATE TEMP TABLE newest AS
SELECT host, device_id, backend, benchmark, params, conditions, run_id, max(measured_at)
FROM results
GROUP BY host, device_id, backend, benchmark, params, conditions;

CREATE TEMP TABLE current AS
SELECT run_id, host, device_id, device, backend, benchmark, params, conditions, case_number, slot,
       status, seconds, rate, rate_low, rate_high, unit, peak_rate, flags
FROM results JOIN newest USING (run_id, host, device_id, backend, benchmark, params, conditions);

CREATE TEMP TABLE rates AS
SELECT run_id, host, device_id, device, backend, benchmark, params, conditions, unit,
       min(case_number) AS case_number, count(*) AS results,
       avg(CASE WHEN 2 * place BETWEEN places AND places + 2 THEN rate END) AS rate,
       avg(CASE WHEN 2 * place BETWEEN places AND places + 2 THEN seconds END) AS seconds,
       min(rate_low) AS rate_low, max(rate_high) AS rate_high, max(peak_rate) AS peak_rate,
       '[' || group_concat(flags) || ']' AS flags_of_each
FROM (SELECT *, row_number() OVER same_case AS place, count(*) OVER same_case AS places
      FROM current
      WHERE status = 'ok'
      WINDOW same_case AS (PARTITION BY host, device_id, backend, benchmark, params, conditions
                           ORDER BY rate ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING))
GROUP BY host, device_id, backend, benchmark, params, conditions;

-- section: rates
-- heading: host, device, pci_address, device_id
SELECT host, rates.device, pci_address, device_id, benchmark, params, backend,
       rate, rate_low, rate_high, unit, rate / peak_rate AS peak_share, seconds,
       (SELECT json_group_array(DISTINCT atom) FROM json_tree(flags_of_each)
        WHERE type = 'text') AS flags
FROM rates JOIN devices USING (run_id, host, device_id)
ORDER BY host, pci_address IS NULL, pci_address, device_id, case_number, benchmark, params, backend;

-- A failure stays listed when a later run passes: a card that fails now and then is a bad card.
-- section: failed
-- heading: host, device, device_id
SELECT host, device, device_id, substr(run_id, 1, 8) AS run, benchmark, params, backend, status,
       count(*) AS times, reason
FROM attempts
WHERE status NOT IN ('ok', 'skipped')
GROUP BY host, device_id, run_id, case_number, status, reason
ORDER BY host, device_id, min(measured_at);

-- section: skipped
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, backend, status, reason
FROM results JOIN newest USING (run_id, host, device_id, backend, benchmark, params, conditions)
WHERE status = 'skipped'
GROUP BY host, device_id, backend, benchmark, params, conditions, reason
ORDER BY host, device_id, min(case_number);

-- section: problems
SELECT substr(run_id, 1, 8) AS run, host, message
FROM problems JOIN runs USING (run_id)
ORDER BY started, host;

-- section: verdict
WITH counts AS (
    SELECT (SELECT count(*) FROM rates) AS measured,
           (SELECT count(*) FROM (SELECT DISTINCT host, device_id FROM rates)) AS devices,
           (SELECT count(*) FROM current WHERE status = 'skipped') AS skipped,
           (SELECT count(*) FROM attempts WHERE status NOT IN ('ok', 'skipped')) AS failed,
           (SELECT count(*) FROM problems) AS problems
),
cautions (flag, meaning) AS (
    VALUES ('above_limit', 'faster than the device''s memory, link or arithmetic can be'),
           ('in_cache', 'the data fits the cache, so this is not the speed of the memory'),
           ('maybe_in_cache', 'the data may fit the cache, whose size is not known'),
           ('timers_differ', 'the device''s timer and the host''s clock disagree'),
           ('few_cores', 'the CPU device could use only some of its cores; try mpirun --bind-to none'),
           ('shared', 'the rate of one of several ranks on the device; device_groups has their total'),
           ('little_overlap', 'the other ranks on the device were not running all the while'),
           ('noisy', 'the interval is wider than measure.target_ci')
),
sentences (place, verdict) AS (
    SELECT 1, CASE WHEN measured = 0 THEN 'Nothing was measured.'
                   ELSE printf('Measured and verified: %d case%s on %d device%s.',
                               measured, iif(measured = 1, '', 's'),
                               devices, iif(devices = 1, '', 's')) END
    FROM counts
    UNION ALL
    SELECT 2, printf('%s, %s skipped.', iif(failed, failed || ' FAILED', 'None failed'),
                     iif(skipped, skipped, 'none'))
    FROM counts WHERE measured + skipped + failed > 0
    UNION ALL
    SELECT 3, 'Some devices were never measured: see the problems.' FROM counts WHERE problems > 0
    UNION ALL
    SELECT 4, printf('Run %s (%s) %s: it has %d of %d results.', substr(run_id, 1, 8), job,
                     iif(state = 'running', 'is still running, or was killed', 'was interrupted'),
                     (SELECT count(*) FROM main.results WHERE run_id = runs.run_id), planned)
    FROM runs WHERE state <> 'complete'
    UNION ALL
    SELECT 5, printf('%d flagged %s: %s.', count(*), flag, meaning)
    FROM rates JOIN cautions ON instr(flags_of_each, '"' || flag || '"')
    GROUP BY flag
)
SELECT verdict FROM sentences ORDER BY place, verdict;
