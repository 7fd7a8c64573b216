-- How much CPU each workload needs beside its GPU, and whether one socket is enough
--
-- docs/servers.md explains the reasoning.
--
-- param: gpus count                 in the server to be bought; by default, as many as the node has
-- param: cores count                of one socket
-- param: lanes count                its PCIe lanes
-- param: memory_bandwidth number    its memory's, in GB/s
-- param: gpu_lanes count            that a GPU takes: 16
-- param: tolerance share            the loss that is accepted: 5%

CREATE TEMP TABLE settings AS
SELECT coalesce(:tolerance, 0.05) AS tolerance, 1e6 AS all_cores, coalesce(nullif(:gpu_lanes, 0), 16) AS gpu_lanes;

-- A machine is a node's cards of one model. A work is a workload on it, whatever CPU it was given.
CREATE TEMP TABLE trial AS
SELECT dense_rank() OVER (ORDER BY host, host_id, device) AS machine,
       dense_rank() OVER (ORDER BY host, host_id, device, benchmark, params, backend, conditions, members) AS work, *
FROM (SELECT host_id, host, device, device_id, run_id, benchmark, params, workload, backend, members, unit,
             rate, rate_low, rate_high, seconds, flags, facts, result_id, measured_at,
             json_remove(changed_conditions, '$.host_cores', '$.host_share') AS conditions,
             coalesce(json_extract(changed_conditions, '$.host_cores'), all_cores) AS cores,
             coalesce(json_extract(changed_conditions, '$.host_share'), 1.0) AS share
      FROM figures, settings WHERE slots = 1);

-- Rates drift between runs and differ between cards. So where `host_cores` or `host_share` was varied,
-- only the newest run that varied them counts, and only the cards on which that run varied them.
CREATE TEMP TABLE sweep AS
SELECT work, device_id, run_id, max(measured_at) FROM trial, settings WHERE cores < all_cores OR share < 1 GROUP BY work, device_id;
DELETE FROM trial WHERE work IN (SELECT work FROM sweep)
                    AND printf('%d %s %s', work, device_id, run_id) NOT IN (SELECT printf('%d %s %s', work, device_id, run_id) FROM sweep);

CREATE TEMP TABLE cost (trial INTEGER PRIMARY KEY, cpu, cpu_work, achieved, build, planning);
INSERT INTO cost
SELECT trial.rowid, max(iif(name = 'cpu_seconds', value, NULL)), max(iif(name = 'cpu_work_seconds', value, NULL)),
       max(iif(name = 'host_share', value, NULL)), max(iif(name = 'build_seconds', value, NULL)),
       max(iif(name = 'plan_seconds', value, NULL))
FROM trial LEFT JOIN main.metrics USING (result_id) GROUP BY trial.rowid;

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
CREATE TEMP TABLE work (work INTEGER PRIMARY KEY, machine INTEGER, benchmark, params, backend, conditions, unit, name, traffic);
INSERT INTO work
SELECT work, machine, benchmark, params, backend, conditions, unit,
       workload || coalesce((SELECT group_concat(' ' || key || '=' || value, '') FROM json_each(conditions)), '') ||
       iif((SELECT count(DISTINCT backend) FROM trial) > 1, ' under ' || backend, ''),
       max(rate) * CASE WHEN benchmark = 'pipeline' THEN 1 + json_extract(params, '$.host_work')
                        WHEN benchmark = 'transfer' AND json_extract(params, '$.direction') <> 'd2d'
                        THEN iif(json_extract(params, '$.memory') = 'pageable', 3, 1) END
FROM trial GROUP BY work;
CREATE INDEX temp.work_by_machine ON work (machine);

-- The share is judged with the fewest cores that are enough, and under which shares were tried.
-- `is_open`: more cores may be faster still. `is_needed`: fewer were slower.
CREATE TEMP TABLE need (work INTEGER PRIMARY KEY, cores, is_open, is_needed, share_cores, share, lowest_tried);
INSERT INTO need (work, cores, is_open, is_needed)
SELECT work, enough, enough = most, enough > fewest
FROM (SELECT work, min(iif(finding <> 'slower', cores, NULL)) AS enough, min(cores) AS fewest, max(cores) AS most FROM setting GROUP BY work)
WHERE fewest < most;
INSERT OR IGNORE INTO need (work) SELECT work FROM setting GROUP BY work HAVING min(share) < 1 AND max(share) = 1;
UPDATE need SET share_cores = (SELECT min(cores) FROM setting WHERE work = +need.work AND share < 1 AND cores >= coalesce(need.cores, 0));
UPDATE need SET (share, lowest_tried) = (
    SELECT min(iif(finding <> 'slower', share, 1.0)), min(share) FROM setting WHERE work = +need.work AND cores = need.share_cores);
-- Where only "all" is enough, the need lies above the highest number that was tried.
UPDATE need SET cores = 1 + (SELECT max(cores) FROM setting WHERE work = +need.work AND cores < all_cores)
WHERE cores = (SELECT all_cores FROM settings);

-- `too_little` is the highest share that was tried and was not enough.
CREATE TEMP TABLE machine (machine INTEGER PRIMARY KEY, host_id, host, device, cpu, gpus, cores, least_cores, is_open, share,
                           too_little, traffic, has_setbacks);
INSERT INTO machine (machine, host_id, host, device, cpu, gpus, has_setbacks)
SELECT machine, host_id, trial.host, device, cpu, gpus, host_id || device IN (SELECT host_id || device FROM setbacks)
FROM (SELECT *, coalesce(nullif(:gpus, 0), count(DISTINCT device_id)) AS gpus FROM trial GROUP BY machine) AS trial
JOIN hosts USING (run_id, host_id);
UPDATE machine SET (cores, least_cores, is_open, share, traffic) = (
    SELECT max(cores), max(iif(is_needed, cores, 1)), max(is_open), max(share), max(traffic)
    FROM work LEFT JOIN need USING (work) WHERE machine = machine.machine);
UPDATE machine SET too_little = (
    SELECT max(setting.share) FROM work CROSS JOIN need USING (work) CROSS JOIN setting ON setting.work = +need.work AND setting.cores = share_cores
    WHERE machine = machine.machine AND need.share = machine.share AND setting.share < need.share);

CREATE TEMP TABLE socket_check AS
SELECT *, CASE WHEN least > given THEN 'too few'
               WHEN needed <= given AND NOT is_open THEN 'enough' ELSE 'not checked' END AS finding
FROM (SELECT machine, 1 AS place, 'cores' AS resource, 'cores' AS parameter, gpus * cores AS needed, gpus * least_cores AS least,
             :cores AS given, is_open FROM machine
      UNION ALL SELECT machine, 2, 'PCIe lanes', 'lanes', gpus * gpu_lanes, gpus * gpu_lanes, :lanes, 0 FROM machine, settings
      UNION ALL SELECT machine, 3, 'GB/s of memory bandwidth', 'memory_bandwidth', CAST(gpus * traffic + 0.999 AS INTEGER), gpus * traffic,
                       :memory_bandwidth, 0 FROM machine);

-- section: needs
-- heading: host, device
SELECT host, device, benchmark, params, conditions, backend, need.cores AS fewest_cores,
       iif(need.is_open, 'yes', NULL) AS may_need_more, need.share AS lowest_share,
       CASE WHEN is_needed OR need.share > lowest_tried THEN 'sensitive' ELSE 'not sensitive' END AS to_the_host,
       (SELECT max(best / rate) FROM setting WHERE work = +need.work) AS worst_slowdown
FROM need JOIN work USING (work) JOIN machine USING (machine) ORDER BY work;

-- Each workload is shown with the most CPU that it was given. The wait for the device is a spin, which a
-- slower CPU does not lengthen.
-- section: cpu_time
-- heading: host, device
SELECT host, device, benchmark, params, conditions, backend, seconds, cpu_work AS work_seconds,
       most.cpu - cpu_work AS spin_seconds, cpu_work / seconds AS core_share, limited_by,
       (SELECT max(build) FROM setting WHERE work = +most.work) AS build_seconds,
       (SELECT max(planning) FROM setting WHERE work = +most.work) AS plan_seconds
FROM (SELECT *, max(2e6 * share + cores) FROM setting GROUP BY work) AS most JOIN work USING (work) JOIN machine USING (machine)
ORDER BY work;

-- section: slowdown
-- heading: host, device, benchmark, params, conditions, backend
SELECT host, device, benchmark, params, conditions, backend, iif(setting.cores = all_cores, 'all', setting.cores) AS host_cores,
       setting.share AS host_share, achieved AS achieved_share, rate, low AS rate_low, high AS rate_high, unit,
       best / rate AS slowdown, finding, limited_by
FROM setting JOIN need USING (work) JOIN work USING (work) JOIN machine USING (machine)
ORDER BY work, setting.cores DESC, setting.share DESC;

-- section: one_socket
-- heading: host, device
SELECT host, device, gpus, resource, needed, given, finding FROM socket_check JOIN machine USING (machine) ORDER BY machine, place;

CREATE TEMP TABLE gap AS
SELECT machine, 'fewer cores' AS not_measured FROM machine WHERE cores IS NULL
UNION ALL SELECT machine, 'a share of the CPU' FROM machine WHERE share IS NULL
UNION ALL SELECT machine, 'traffic through the host''s memory' FROM machine WHERE traffic IS NULL;

-- section: gaps
SELECT host, device, not_measured, 'jobs/host-sizing.yaml' AS job FROM gap JOIN machine USING (machine) ORDER BY machine;

-- section: verdict
WITH sentences (machine, place, sentence) AS (
    SELECT machine, 0, sentence FROM setbacks JOIN machine USING (host_id, device)
    UNION ALL
    SELECT machine, 1, printf('%s%d core%s a GPU keep%s every workload that was sized within %g%% of its best%s. A server of %d GPU%s needs %s%d, and some for the system.',
                              iif(is_open, 'at least ', ''), cores, iif(cores = 1, '', 's'), iif(cores = 1, 's', ''), 100 * tolerance,
                              iif(EXISTS (SELECT 1 FROM work CROSS JOIN setting USING (work)
                                          WHERE machine = machine.machine AND (cores, share, finding) = (machine.cores, 1, 'within the noise')),
                                  ', or within the noise', '') ||
                              CASE WHEN cores > least_cores THEN '; fewer were not tried'
                                   WHEN cores > 1 THEN '; ' || (SELECT group_concat(name, ' and ') FROM work CROSS JOIN need USING (work)
                                                                WHERE machine = machine.machine AND cores = machine.cores AND is_needed) || ' needs that many' ELSE '' END,
                              gpus, iif(gpus = 1, '', 's'), CASE WHEN is_open THEN 'at least ' WHEN cores > least_cores THEN 'at most ' END, gpus * cores)
    FROM machine, settings WHERE cores IS NOT NULL
    UNION ALL
    SELECT machine, 2, printf('the lowest share tried that keeps them within %g%% is %g%% of the speed of %s%s.', 100 * tolerance, 100 * share,
                              coalesce(cpu, 'this CPU'), iif(too_little, printf('; %g%% is too little', 100 * too_little), '')) ||
                       coalesce(' No share was tried for ' || (SELECT group_concat(name, '; ') FROM work CROSS JOIN need USING (work)
                                                               WHERE machine = machine.machine AND share IS NULL) || '.', '')
    FROM machine, settings WHERE share IS NOT NULL
    UNION ALL
    SELECT machine, 3, printf('sensitive to the host: %s is %.1f times slower with %g%% of %s.', name, best / rate, 100 * lowest_tried,
                              CASE share_cores WHEN all_cores THEN 'all cores' WHEN 1 THEN 'one core' ELSE share_cores || ' cores' END)
    FROM need JOIN work USING (work) JOIN setting USING (work)
    WHERE need.share > lowest_tried AND (setting.cores, setting.share) = (share_cores, lowest_tried)
    UNION ALL
    SELECT machine, 4, printf('not sensitive, down to %g%% of the CPU: %s.', 100 * lowest_tried, group_concat(name, '; '))
    FROM need JOIN work USING (work) WHERE share = lowest_tried AND NOT coalesce(is_needed, 0) GROUP BY machine, lowest_tried
    UNION ALL
    SELECT machine, 1.5, printf('too noisy to be sure, so repeat it with more `repeats`: %s.', group_concat(name, '; '))
    FROM need JOIN work USING (work)
    WHERE EXISTS (SELECT 1 FROM setting WHERE work = +need.work AND (finding = 'within the noise' OR is_missed)
                  AND ((cores, share) = (need.cores, 1) OR (cores, share) = (share_cores, need.share)))
    GROUP BY machine
    UNION ALL
    SELECT machine, 2.5, printf('is one socket enough for %d GPU%s? %s', gpus, iif(gpus = 1, '', 's'),
               CASE WHEN max(finding = 'too few') THEN 'No' WHEN max(finding = 'not checked') OR has_setbacks THEN 'Not proven' ELSE 'Yes, by these figures' END) ||
           coalesce(': ' || group_concat(iif(finding = 'not checked', NULL, printf('%d %s are needed, and it has %g', needed, resource, given)), '; '), '') || '.' ||
           coalesce(' Not checked: ' || group_concat(iif(finding = 'not checked', printf('%s (%s)', replace(resource, 'GB/s of ', ''),
               CASE WHEN needed IS NULL THEN 'the need was not measured'
                    WHEN given IS NULL THEN printf('%d%s needed; give --param %s=N', needed, iif(place = 3, ' GB/s', ''), parameter)
                    WHEN needed > given THEN 'so few were not tried'
                    ELSE 'more cores than were tried may be faster' END), NULL), ', ') || '.', '') ||
           iif(max(place = 2 AND finding = 'too few'), ' With fewer lanes, GPUs get narrower links or share a switch, which halves their copies or worse.', '')
    FROM (SELECT * FROM socket_check ORDER BY place) JOIN machine USING (machine) GROUP BY machine
    UNION ALL
    SELECT machine, 7, printf('not measured: %s. jobs/host-sizing.yaml does that.', group_concat(not_measured, '; ')) FROM gap GROUP BY machine)
SELECT verdict FROM (
    SELECT machine, place, printf('%s, %s: %s', host, device, sentence) AS verdict FROM sentences JOIN machine USING (machine)
    UNION ALL
    SELECT 1e9, 0, 'Nothing was measured, so nothing is known of the host. Run jobs/host-sizing.yaml.' WHERE NOT EXISTS (SELECT 1 FROM machine)
    UNION ALL
    SELECT 1e9, 1, 'A share of this CPU''s time stands in for a slower CPU. A real one also differs in its caches, memory and PCIe generation.'
    WHERE EXISTS (SELECT 1 FROM machine WHERE share IS NOT NULL)
    UNION ALL
    SELECT 1e9, 2, 'Check which PCIe slots the board wires to which socket: those of an empty socket are dead. Network cards and disks need lanes too.')
ORDER BY machine, place;
