-- Each device's rates, with their 95% intervals and share of its peak, and what failed or was skipped
--
-- param: all switch    each device's rates even past 20,000 rows, rather than each model's
-- needs: selected facts

-- `card` is one device over all runs, wherever it was, and `work` one case whatever its `measure`.
CREATE TEMP TABLE identity (host_id, device_id, card_id, PRIMARY KEY (host_id, device_id)) WITHOUT ROWID;
INSERT OR IGNORE INTO identity SELECT host_id, device_id, card_id FROM fact_card_sighting;
CREATE TEMP TABLE card (device_key INTEGER PRIMARY KEY, card, place, runs, host, device, pci_address, device_id, vendor);
INSERT INTO card
SELECT device_key, min(device_key) OVER same, dense_rank() OVER (ORDER BY host, host_id, pci_address IS NULL, pci_address, device_id),
       count(*) OVER same, host, device, pci_address, device_id, (SELECT json_extract(tags, '$.vendor') FROM main.runs WHERE run_id = devices.run_id)
FROM devices CROSS JOIN identity USING (host_id, device_id) WHERE NOT is_imported WINDOW same AS (PARTITION BY card_id);

CREATE TEMP TABLE work (case_key INTEGER PRIMARY KEY, work, variants, benchmark, params, conditions, backend, unit);
INSERT INTO work
SELECT case_key, dense_rank() OVER (ORDER BY benchmark, params, changed_conditions, backend),
       count(*) OVER (PARTITION BY benchmark, params, changed_conditions, backend), benchmark, params,
       changed_conditions, backend, unit
FROM cases;

-- A case is shown from the newest run that had it on that device. A date in the future hides nothing.
CREATE TEMP TABLE latest AS SELECT * FROM tallies;
DELETE FROM latest WHERE EXISTS (SELECT 1 FROM main.runs WHERE is_imported) AND device_key NOT IN (SELECT device_key FROM card);
CREATE TEMP VIEW rivals AS
SELECT latest.rowid AS id, card, work, members, iif(measured_at > (SELECT moment FROM latest_credible), '', measured_at) AS measured_at
FROM latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key)
WHERE (runs > 1 OR variants > 1)
  AND ((SELECT max(runs) FROM card) > 1 OR (SELECT max(variants) FROM work) > 1);
DELETE FROM latest WHERE rowid IN (
    SELECT id FROM rivals
    WHERE id NOT IN (SELECT id FROM (SELECT id, max(measured_at) FROM rivals GROUP BY card, work, members)));

CREATE TEMP TABLE counts AS
SELECT coalesce(sum(ok > 0), 0) AS measured, coalesce(sum(skipped > 0), 0) AS skipped,
       count(*) <= 20000 OR coalesce(:all, 0) AS in_full,
       (SELECT count(DISTINCT card) FROM card WHERE device_key IN (SELECT device_key FROM latest WHERE ok)) AS devices,
       (SELECT count(*) FROM attempts WHERE status NOT IN ('ok', 'skipped')) AS failed
FROM latest;

-- section: rates
-- heading: host, device, pci_address, device_id, vendor
SELECT host, device, pci_address, device_id, vendor, benchmark, params, conditions, backend,
       rate, rate_low, rate_high, unit, rate / peak_rate AS peak_share, seconds,
       (SELECT json_group_array(DISTINCT atom) FROM json_tree('[' || coalesce(flag_lists, '') || ']')
        WHERE type = 'text') AS flags
FROM counts CROSS JOIN latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key)
WHERE in_full AND ok
ORDER BY place, case_number, work, members;

-- section: models
-- heading: device
SELECT device, benchmark, params, conditions, backend, devices, rate, rate_lowest, rate_highest, unit, peak_share
FROM (SELECT device, work, min(case_key) AS case_key, count(*) AS devices, avg(rate) AS rate,
             min(rate) AS rate_lowest, max(rate) AS rate_highest, avg(rate / peak_rate) AS peak_share
      FROM counts CROSS JOIN latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key)
      WHERE NOT in_full AND ok
      GROUP BY work, members, device)
JOIN work USING (case_key)
ORDER BY device, case_key;

CREATE TEMP TABLE imported AS
SELECT host, device, device_id, origin, json_extract(facts, '$.source') AS source, benchmark, params,
       changed_conditions AS conditions, backend, rate, unit, statistic, flags
FROM (SELECT device_key FROM devices WHERE is_imported) CROSS JOIN results USING (device_key);

-- section: imported
-- heading: origin, source, device, device_id
SELECT * FROM imported LIMIT iif(:all, -1, 20000);

-- A failure stays listed when a later try passes: a card that fails now and then is a bad card.
-- section: failed
-- heading: host, device, device_id
SELECT host, device, device_id, substr(run_id, 1, 8) AS run, benchmark, params,
       changed_conditions AS conditions, backend, status, count(*) AS times, reason
FROM attempts
WHERE status NOT IN ('ok', 'skipped')
GROUP BY device_key, case_key, status, reason
ORDER BY host, device_id, min(measured_at)
LIMIT iif(:all, -1, 20000);

-- section: skipped
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, conditions, backend, 'skipped' AS status,
       (SELECT reason FROM main.results AS r
        WHERE (r.device_key, r.case_key, r.status) = (some.device_key, some.case_key, 'skipped')) AS reason
FROM (SELECT * FROM latest WHERE skipped LIMIT iif(:all, -1, 20000)) AS some
JOIN card USING (device_key) JOIN work USING (case_key)
ORDER BY place, case_number;

-- A problem holds until a later run of the same job has been on that host.
CREATE TEMP TABLE open_problems AS
WITH visits AS (SELECT job, host_id, run_id, max(seen) FROM hosts JOIN runs USING (run_id) GROUP BY job, host_id)
SELECT run_id, host, message FROM problems
WHERE (run_id, host_id) IN (SELECT run_id, host_id FROM visits)
   OR host_id IS NULL AND run_id IN (SELECT run_id FROM visits)
UNION ALL
SELECT NULL, node, printf('job %d (%s) of submission %.8s: %s', submission_job, label, submission_id,
                          coalesce(state || ': ' || detail, state))
FROM submitted_jobs
WHERE (submission_id, submission_job) NOT IN (SELECT submission_id, submission_job FROM main.runs
                                              WHERE submission_id IS NOT NULL);

-- section: problems
SELECT substr(run_id, 1, 8) AS run, host, message FROM open_problems ORDER BY host;

-- section: verdict
WITH cautions (flag, meaning) AS (
    VALUES ('above_limit', 'faster than the device''s memory, link or arithmetic can be'),
           ('in_cache', 'the data fits the cache, so this is not the speed of the memory'),
           ('maybe_in_cache', 'the data may fit the cache, whose size is not known'),
           ('timers_differ', 'the device''s timer and the host''s clock disagree'),
           ('few_cores', 'the CPU device could use only some of its cores; try mpirun --bind-to none'),
           ('shared', 'the rate of one of several ranks on the device; device_groups has their total'),
           ('shared_node', 'other jobs may have used the node at the same time'),
           ('little_overlap', 'the others of its group were not running all the while'),
           ('throttled', 'the card slowed itself, as one at its power cap does; see `gpuvet report health`'),
           ('gpu_lost', 'NVML said that the card had fallen off the bus'),
           ('unchecked', 'a command without `expect`: only its exit status was checked'),
           ('checked_by_expect', 'a command, which only its own output vouches for'),
           ('whole_team', 'the rate of one program on several devices, of which this is the first'),
           ('few_samples', 'too few runs for an interval'),
           ('misplaced', 'its threads or memory were not where `numa` asked for them'),
           ('share_missed', 'the worker got over a tenth more or less than its `host_share`'),
           ('through_host', 'the data was staged through the host, not copied directly or with GPUDirect'),
           ('noisy', 'the interval is wider than measure.target_ci')
),
flagged AS (SELECT flag_lists, count(*) AS times FROM latest WHERE flag_lists IS NOT NULL GROUP BY 1),
sentences (place, verdict) AS (
    SELECT 1, CASE WHEN measured > 0
                   THEN printf('Measured%s: %d case%s on %d device%s.',
                               iif(EXISTS (SELECT 1 FROM flagged WHERE instr(flag_lists, 'unchecked')), '', ' and verified'),
                               measured, iif(measured = 1, '', 's'), devices, iif(devices = 1, '', 's'))
                   WHEN skipped + failed = 0 AND NOT EXISTS (SELECT 1 FROM open_problems)
                        AND EXISTS (SELECT 1 FROM main.results WHERE origin = 'measured') AND NOT EXISTS (SELECT 1 FROM imported)
                   THEN 'No result matches the selection.'
                   ELSE 'Nothing was measured.' END
    FROM counts
    UNION ALL
    SELECT 2, printf('%s, %s skipped.', iif(failed, failed || ' FAILED', 'None failed'),
                     iif(skipped, skipped, 'none'))
    FROM counts WHERE measured + skipped + failed > 0
    UNION ALL
    SELECT 3, printf('Imported, and not checked by gpuvet: %d figure%s.', count(*), iif(count(*) = 1, '', 's'))
    FROM imported GROUP BY 1 = 1
    UNION ALL
    SELECT 3, 'Some devices were not measured, or not in every case: see the problems.' WHERE EXISTS (SELECT 1 FROM open_problems)
    UNION ALL
    SELECT 3, printf('Missing since an earlier run: %d device%s; `gpuvet report fleet` names each.', count(*), iif(count(*) = 1, '', 's'))
    FROM fact_card WHERE state = 'missing' GROUP BY state
    UNION ALL
    SELECT 3, printf('Not to be trusted: %d result%s %s; see `gpuvet report fleet`.', count(*), iif(count(*) = 1, '', 's'),
                     iif(objection = 'future_date', 'dated in the future', 'whose rate and times contradict each other'))
    FROM (SELECT DISTINCT device_key FROM latest) CROSS JOIN results USING (device_key)
    WHERE objection IN ('future_date', 'inconsistent') GROUP BY objection
    UNION ALL
    SELECT 4, printf('Run %.8s (%s) %s: it has %d of %d results.', run_id, job,
                     iif(state = 'running', 'is still running, or was killed', 'was interrupted'), done, planned)
    FROM runs WHERE state <> 'complete'
    UNION ALL
    SELECT 5, printf('%d flagged %s: %s.', sum(times), flag, meaning)
    FROM flagged CROSS JOIN cautions ON instr(flag_lists, '"' || flag || '"')
    GROUP BY flag
    UNION ALL
    SELECT 6, 'That is too many to list. `gpuvet report fleet` finds the odd ones out; --select or --param all=1 gives each device''s.'
    FROM counts WHERE NOT in_full
)
SELECT verdict FROM sentences ORDER BY place, verdict;
