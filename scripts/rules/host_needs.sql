-- Works out how many cores, and what share of their time, each workload needs on each machine. docs/cpu.md has the rules.
--
-- needs: work
-- param: tolerance share            the loss that is accepted: 5%

CREATE TEMP TABLE settings AS SELECT coalesce(:tolerance, 0.05) AS tolerance, 1e6 AS all_cores;

-- A row for each --work. `matches` lists the parameters of the workloads that it names, and `entry` measures it in a job.
CREATE TEMP TABLE asked AS
SELECT NULL AS is_lacking, json_extract(value, '$.benchmark') AS benchmark, json_extract(value, '$.params') AS params, json_extract(value, '$.matches') AS matches,
       json_extract(value, '$.entry') AS entry FROM json_each(:work) GROUP BY value ORDER BY key;

-- gpuvet fills these two tables for work that the database lacks, and for the GPU model that the parameter `gpu` names.
CREATE TEMP TABLE IF NOT EXISTS reference_trial (device, benchmark, params, unit, cores, share, rate, rate_low, rate_high, seconds, link_bytes, cpu_work, basis);
CREATE TEMP TABLE IF NOT EXISTS predicted_time (is_reference, source, benchmark, params, gpu, seconds, speed, speed_low, speed_high, obstacle);
UPDATE asked SET is_lacking = 1, matches = (SELECT json_group_array(DISTINCT own.params) FROM reference_trial AS own
                                            WHERE own.benchmark = asked.benchmark AND json_remove(own.params, '$.library') = json_remove(asked.params, '$.library'))
WHERE matches = '[]';

CREATE TEMP TABLE own_trial AS
SELECT host_id, host, device, device_id, run_id, benchmark, params, backend, members, unit,
       rate, rate_low, rate_high, seconds, link_bytes, flags, facts, result_id, measured_at, objection,
       (SELECT json_array(pci_address, device_index) FROM main.devices WHERE device_key = figures.device_key) AS position,
       json_remove(changed_conditions, '$.host_cores', '$.host_share') AS conditions,
       coalesce(json_extract(changed_conditions, '$.host_cores'), all_cores) AS cores,
       coalesce(json_extract(changed_conditions, '$.host_share'), 1.0) AS share,
       iif(:gpu IS NULL, NULL, (SELECT coalesce(catalogue_name, device) FROM devices WHERE device_key = figures.device_key)) AS source,
       NULL AS reference_basis, NULL AS reference_cpu_work
FROM figures, settings
WHERE slots = 1 AND iif(:work IS NULL, NOT EXISTS (SELECT 1 FROM reference_trial),
                        (benchmark, params) IN (SELECT benchmark, value FROM asked, json_each(matches) WHERE is_lacking IS NULL));

-- A machine is a node's cards of one model. A work is a workload on it, whatever CPU it was given. The reference results
-- join the other work on each machine, or else make a machine of their own. `source` is the GPU model that was measured.
CREATE TEMP TABLE trial AS
SELECT dense_rank() OVER (ORDER BY host, host_id, device) AS machine,
       dense_rank() OVER (ORDER BY host, host_id, device, benchmark, params, backend, conditions, members) AS work, *
FROM (SELECT * FROM own_trial
      UNION ALL
      SELECT host_id, host, card.device, device_id, run_id, benchmark, params, 'cuda', 1, unit, rate, rate_low, rate_high, seconds, link_bytes, '[]', NULL, NULL, NULL, NULL,
             position, '{}', cores, share, reference_trial.device, basis, cpu_work
      FROM reference_trial,
           (SELECT host_id, host, device, device_id, position, max(run_id) AS run_id FROM own_trial GROUP BY host_id, device_id
            UNION ALL
            SELECT 'reference', 'reference', coalesce((SELECT gpu FROM predicted_time WHERE is_reference), (SELECT device FROM reference_trial)), 'reference', 'reference', 'reference'
            WHERE NOT EXISTS (SELECT 1 FROM own_trial)) AS card);

-- Rates drift between runs and differ between cards. So where `host_cores` or `host_share` was varied,
-- only the newest run that varied them counts, and only the cards on which that run varied them.
CREATE TEMP TABLE sweep AS
SELECT work, device_id, run_id, max(measured_at) FROM trial, settings WHERE cores < all_cores OR share < 1 GROUP BY work, device_id;
DELETE FROM trial WHERE work IN (SELECT work FROM sweep)
                    AND json_array(work, device_id, run_id) NOT IN (SELECT json_array(work, device_id, run_id) FROM sweep);

-- A rate past the card's limit would be the best of its sweep, so the card's whole sweep is left out. A doubtful timer
-- is kept, since a share of the CPU can stop the worker between its two clocks.
CREATE TEMP TABLE incredible AS SELECT DISTINCT work, device_id, host, benchmark FROM trial WHERE objection = 'above_limit' AND work IN (SELECT work FROM sweep);
DELETE FROM trial WHERE objection = 'above_limit' OR (work, device_id) IN (SELECT work, device_id FROM incredible);

CREATE TEMP TABLE cost (trial INTEGER PRIMARY KEY, cpu, cpu_work, achieved, build, planning);
INSERT INTO cost
SELECT trial.rowid, max(iif(name = 'cpu_seconds', value, NULL)), coalesce(reference_cpu_work, max(iif(name = 'cpu_work_seconds', value, NULL))),
       max(iif(name = 'host_share', value, NULL)), max(iif(name = 'build_seconds', value, NULL)),
       max(iif(name = 'plan_seconds', value, NULL))
FROM trial LEFT JOIN main.metrics USING (result_id) GROUP BY trial.rowid;

-- On another card, an operation takes the predicted time, unless the host needs longer. Where the host slowed the measured
-- card down, it needs the measured time. Elsewhere it needs the CPU time that starts the operation.
CREATE TEMP TABLE scaled (trial INTEGER PRIMARY KEY, work, gpu, source, benchmark, params, speed, speed_low, speed_high, obstacle, factor);
INSERT OR IGNORE INTO scaled
SELECT id, work, gpu, source, benchmark, params, speed, speed_low, speed_high, obstacle,
       own.seconds / max(predicted.seconds, iif(own.seconds > (1 + tolerance) * best, own.seconds, min(own.seconds, coalesce(cpu_work / share, own.seconds))))
FROM (SELECT trial.rowid AS id, work, reference_basis IS NOT NULL AS is_reference, source, benchmark, params, seconds, share, cpu_work, min(seconds) OVER (PARTITION BY work) AS best
      FROM trial JOIN cost ON cost.trial = trial.rowid WHERE source IS NOT NULL) AS own
JOIN predicted_time AS predicted USING (is_reference, source, benchmark, params), settings;
DELETE FROM trial WHERE rowid IN (SELECT trial FROM scaled WHERE obstacle IS NOT NULL);
UPDATE trial SET rate = rate * factor, rate_low = rate_low * factor, rate_high = rate_high * factor, seconds = seconds / factor,
                 device = iif(:gpu IS NULL, device, gpu)
FROM (SELECT trial AS id, gpu, factor FROM scaled) WHERE id = trial.rowid;

CREATE TEMP TABLE measured AS
SELECT work, cores, share, avg(rate) AS rate, avg(rate_low) AS low, avg(rate_high) AS high,
       avg(seconds) AS seconds, avg(cpu) AS cpu, avg(cpu_work) AS cpu_work, avg(achieved) AS achieved,
       max(build) AS build, max(planning) AS planning, max(instr(flags, 'share_missed')) AS is_missed,
       json_extract(facts, '$.limited_by') AS limited_by
FROM trial JOIN cost ON cost.trial = trial.rowid GROUP BY work, cores, share;

-- The best of many settings owes something to luck. So a setting counts as slower only if it also falls
-- below the mean of the settings within the tolerance, by more than the noise. The noise is three times
-- the range of a setting's repeats, averaged over all settings but the one with the widest range.
CREATE TEMP TABLE setting AS
SELECT *, CASE WHEN holds THEN 'holds'
               WHEN rate < (1 - min(noise, 0.2)) * avg(iif(holds, rate, NULL)) OVER (PARTITION BY work) THEN 'slower'
               ELSE 'within the noise' END AS finding
FROM (SELECT *, rate >= (1 - tolerance) * best AS holds
      FROM measured
      JOIN (SELECT work, max(rate) AS best,
                   3 * (sum(1 - low / high) - max(1 - low / high)) / max(count(*) - 1, 1) AS noise
            FROM measured GROUP BY work) USING (work), settings);
CREATE INDEX temp.setting_by_work ON setting (work);

-- `traffic` is what one GPU's work moves through the host's memory, in GB/s. A copy from pageable
-- memory is read, written to the driver's buffer, and read again. A pass reads and writes a chunk.
-- Other benchmarks' traffic counts only under --work, since a real program is not known to move so little.
-- A pipeline's passes on the host are synthetic: they stand in for whatever a real program does to its data.
CREATE TEMP TABLE work (work INTEGER PRIMARY KEY, machine INTEGER, benchmark, params, backend, conditions, members, unit, traffic, is_synthetic);
INSERT INTO work
SELECT work, machine, benchmark, params, backend, conditions, members, unit,
       CASE WHEN benchmark = 'pipeline' THEN max(rate) * (1 + json_extract(params, '$.host_work'))
            WHEN benchmark = 'transfer' AND json_extract(params, '$.direction') <> 'd2d'
            THEN max(rate) * iif(json_extract(params, '$.memory') = 'pageable', 3, 1)
            WHEN :work IS NOT NULL AND benchmark NOT IN ('command', 'exchange', 'peer') THEN max(coalesce(link_bytes, 0) / seconds) / 1e9 END,
       benchmark = 'pipeline' AND json_extract(params, '$.host_work') > 0
FROM trial GROUP BY work;
CREATE INDEX temp.work_by_machine ON work (machine);

-- The share is judged with the fewest cores that are enough, and under which shares were tried.
-- Without a result at the full share, there is nothing to judge it against.
-- `is_open`: more cores may be faster still. `is_needed`: fewer were slower. `least_cores`: so many are surely needed.
CREATE TEMP TABLE need (work INTEGER PRIMARY KEY, cores, is_open, is_needed, is_noisy, least_cores, share_cores, share, lowest_tried);
INSERT INTO need (work, cores, is_open, is_needed)
SELECT work, enough, enough = most, enough > fewest
FROM (SELECT work, min(iif(finding <> 'slower', cores, NULL)) AS enough, min(cores) AS fewest, max(cores) AS most FROM setting GROUP BY work)
WHERE fewest < most;
INSERT OR IGNORE INTO need (work) SELECT work FROM setting GROUP BY work HAVING min(share) < 1 AND max(share) = 1;
UPDATE need SET share_cores = (SELECT min(cores) FROM setting WHERE work = +need.work AND share < 1 AND cores >= coalesce(need.cores, 0))
WHERE work IN (SELECT work FROM setting WHERE share = 1);
UPDATE need SET (share, lowest_tried) = (
    SELECT min(iif(finding <> 'slower', share, 1.0)), min(share) FROM setting WHERE work = +need.work AND cores = need.share_cores);

-- A number of cores is noisy if it is enough only within the noise, or if the interval of fewer cores reaches its own.
UPDATE need SET (is_noisy, least_cores) = (
    SELECT max(chosen.finding = 'within the noise' OR fewer.high >= chosen.low) IS 1,
           CASE WHEN NOT is_needed THEN 1
                WHEN max(fewer.high >= chosen.low) THEN 1 + max(iif(fewer.high < chosen.low, fewer.cores, 0)) END
    FROM setting AS chosen LEFT JOIN setting AS fewer ON fewer.work = +chosen.work AND fewer.share = 1 AND fewer.cores < chosen.cores
    WHERE chosen.work = +need.work AND (chosen.cores, chosen.share) = (need.cores, 1));
-- Where only "all" is enough, the need lies above the highest number that was tried.
UPDATE need SET cores = 1 + (SELECT max(cores) FROM setting WHERE work = +need.work AND cores < all_cores)
WHERE cores = (SELECT all_cores FROM settings);
UPDATE need SET least_cores = coalesce(least_cores, cores);
