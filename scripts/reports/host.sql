-- How much CPU does a GPU need?
--
-- docs/cpu.md explains the reasoning.
--
-- param: gpu                        the GPU model to size for, if not the measured one
-- param: gpus count                 in the server to be bought; by default, as many as were measured in the node
-- param: cores count                of one socket
-- param: lanes count                its PCIe lanes
-- param: memory_bandwidth number    its memory's, in GB/s
-- param: gpu_lanes count            that a GPU takes: 16

.read '|gpuvet generate rules/host_needs'
.read '|gpuvet generate rules/lost_results'

-- Machines with the same GPU model and CPU are of one kind, and get one answer. A card and its replacement are one GPU.
CREATE TEMP TABLE machine (machine INTEGER PRIMARY KEY, kind INTEGER, host_id, host, device, cpu, gpus, is_sized);
INSERT INTO machine
SELECT machine, dense_rank() OVER (ORDER BY device, cpu), host_id, trial.host, device, cpu, gpus, machine IN (SELECT machine FROM work JOIN need USING (work))
FROM (SELECT *, coalesce(nullif(:gpus, 0), min(count(DISTINCT device_id), count(DISTINCT position))) AS gpus FROM trial GROUP BY machine) AS trial
LEFT JOIN hosts USING (run_id, host_id);

-- What all of a machine's workloads need together. One that ran only with shares of the CPU leaves the cores open.
CREATE TEMP TABLE demand AS
SELECT machine, max(cores) AS cores, max(least_cores) AS least_cores, max(is_open OR need.work IS NOT NULL AND cores IS NULL) AS is_open, max(share) AS share,
       iif(:work IS NULL OR count(traffic) = count(*), max(traffic), NULL) AS traffic
FROM work LEFT JOIN need USING (work) GROUP BY machine;

-- Each kind's workloads, with the needs of its median machine, so that one noisy node does not set the answer.
CREATE TEMP TABLE sized AS
SELECT *, json_object('benchmark', benchmark, 'params', json(params), 'conditions', json(conditions),
                      'backend', iif((SELECT count(DISTINCT backend) FROM work JOIN need USING (work)) > 1, backend, NULL)) AS name
FROM (SELECT *, row_number() OVER (alike ORDER BY cores, share, is_noisy) = 1 + count(*) OVER alike / 2 AS is_median
      FROM need JOIN work USING (work) JOIN (SELECT machine, kind FROM machine) USING (machine)
      WINDOW alike AS (PARTITION BY kind, benchmark, params, backend, conditions, members))
WHERE is_median;

-- The headline's number, `usual_cores`, is enough for the workloads that --work names, or else for all that are neither
-- synthetic nor noisy. Only if there are none does it rest on the others.
CREATE TEMP TABLE kind AS
SELECT *, iif(:work IS NULL, coalesce((SELECT max(traffic) FROM sized WHERE kind = own.kind AND NOT is_synthetic), traffic), traffic) AS usual_traffic,
       coalesce((SELECT max(cores) FROM sized WHERE kind = own.kind AND (:work IS NOT NULL OR NOT (is_synthetic OR is_noisy))),
                (SELECT max(cores) FROM sized WHERE kind = own.kind AND NOT is_synthetic), (SELECT max(cores) FROM sized WHERE kind = own.kind)) AS usual_cores
FROM (SELECT kind, device, cpu, max(gpus) AS gpus, json_group_array(host) AS hosts, max(traffic) AS traffic FROM machine JOIN demand USING (machine)
      WHERE is_sized GROUP BY kind) AS own;

-- Results that failed or are not credible could have needed more than those that were measured.
CREATE TEMP TABLE lost AS
SELECT message FROM lost_results
WHERE benchmark IN (SELECT benchmark FROM asked)
   OR :work IS NULL AND benchmark IN (SELECT benchmark FROM cases WHERE changed_conditions GLOB '*"host_*' OR benchmark IN ('transfer', 'pipeline'))
UNION ALL
SELECT json_object('template', 'Results of {benchmark} on {hosts:some_hosts} are past the card''s limit, and are left out. For the card: gpuvet report fleet',
                   'benchmark', benchmark, 'hosts', json_group_array(DISTINCT host))
FROM incredible GROUP BY benchmark;

CREATE TEMP TABLE unmeasured AS
SELECT * FROM asked WHERE NOT EXISTS (SELECT 1 FROM sized, json_each(matches) WHERE (sized.benchmark, sized.params) = (asked.benchmark, value));

-- One socket is held against each machine's needs, and against each kind's: of its usual workloads, and of them all.
CREATE TEMP TABLE socket_check AS
WITH server (basis, id, gpus, cores, least_cores, is_open, traffic) AS (
    SELECT 'machine', machine, gpus, cores, least_cores, is_open, traffic FROM machine JOIN demand USING (machine)
    UNION ALL
    SELECT 'all', kind, gpus, max(cores), max(least_cores), max(is_open OR cores IS NULL), kind.traffic FROM kind JOIN sized USING (kind) GROUP BY kind
    UNION ALL
    SELECT 'usual', kind, gpus, usual_cores, max(least_cores), max(is_open OR cores IS NULL), usual_traffic
    FROM kind JOIN sized USING (kind) WHERE cores <= usual_cores OR cores IS NULL GROUP BY kind),
lanes AS (SELECT coalesce(nullif(:gpu_lanes, 0), 16) AS gpu_lanes)
SELECT *, CASE WHEN least > given THEN 'too few' WHEN (needed <= given OR needed = 0) AND NOT is_open THEN 'enough' ELSE 'not checked' END AS finding
FROM (SELECT basis, id, 1 AS place, 'cores' AS resource, gpus * cores AS needed, gpus * least_cores AS least, :cores AS given, is_open FROM server
      UNION ALL SELECT basis, id, 2, 'PCIe lanes', gpus * gpu_lanes, gpus * gpu_lanes, :lanes, 0 FROM server, lanes
      UNION ALL SELECT basis, id, 3, 'GB/s of memory bandwidth', CAST(gpus * traffic + 0.999 AS INTEGER), gpus * traffic, :memory_bandwidth, 0 FROM server);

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
SELECT host, device, gpus, resource, needed, given, finding FROM socket_check JOIN machine ON machine = id WHERE basis = 'machine' ORDER BY machine, place;

CREATE TEMP TABLE gap AS
SELECT machine, 'fewer cores' AS not_measured FROM demand WHERE cores IS NULL
UNION ALL SELECT machine, 'a share of the CPU' FROM demand WHERE share IS NULL
UNION ALL SELECT machine, 'traffic through the host''s memory' FROM demand WHERE traffic IS NULL;

-- section: gaps
SELECT host, device, not_measured, 'host-sizing' AS job FROM gap JOIN machine USING (machine) ORDER BY machine;

.read '|gpuvet generate rules/host_messages'

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 0 AS kind, 0 AS place, message AS verdict FROM not_measured
    UNION ALL
    SELECT kind, place, json_object('template', '[{device} on {hosts:some_hosts}: ]{sentence}', 'device', iif(kinds > 1, device, NULL), 'hosts', json(hosts), 'sentence', json(message))
    FROM (SELECT * FROM kind_answer
          UNION ALL
          SELECT kind, 6, json_object('template', '{work:capital}.[ Cores per GPU: {cores}.][ On a slower CPU: {slower}.]', 'work', name,
                                      'cores', json(cores_cell), 'slower', json(share_cell)) FROM workload_row) JOIN kind USING (kind), kinds
    UNION ALL
    SELECT 5e8, place, message FROM basis
    UNION ALL
    SELECT 1e9, place, message FROM caution
    UNION ALL
    SELECT 2e9, place, message FROM measuring_step)
ORDER BY kind, place;

-- part: brief

CREATE TEMP VIEW covered AS
SELECT device, device_id AS card, host, measured_at FROM trial
WHERE (work IN (SELECT work FROM need) OR NOT EXISTS (SELECT 1 FROM need)) AND reference_basis IS NULL AND rowid NOT IN (SELECT trial FROM scaled);
.read '|gpuvet generate rules/scope'

-- section: scope
SELECT message FROM basis WHERE NOT EXISTS (SELECT 1 FROM covered) ORDER BY place;

CREATE TEMP TABLE socket_given AS SELECT coalesce(:cores, :lanes, :memory_bandwidth) IS NOT NULL AS is_given;

-- section: answer
SELECT message FROM (
    SELECT 0 AS place, message FROM not_measured
    UNION ALL
    SELECT place, message FROM kind_answer, kinds, socket_given WHERE kinds = 1 AND place <> iif(is_given, 3, 4)
    UNION ALL
    SELECT 1, json_object('template', iif(max(usual_cores), 'For most workloads, a GPU needs [{fewest} to ]{most} {most|core|cores} on these {kinds} kinds of machine.',
                                          'Not measured: how many cores a GPU needs.'),
                          'fewest', nullif(min(usual_cores), max(usual_cores)), 'most', max(usual_cores), 'kinds', count(*))
    FROM kind GROUP BY 1 = 1 HAVING count(*) > 1)
ORDER BY place;

-- section: workloads
-- render: workload, cores_per_GPU, on_a_slower_CPU
SELECT name AS workload, cores_cell AS cores_per_GPU, share_cell AS on_a_slower_CPU
FROM workload_row, kinds WHERE kinds = 1 ORDER BY cores, share, name;

-- section: machines
-- render: nodes, cores_per_GPU, most_demanding
SELECT device AS GPU, cpu AS CPU, json_object('template', '{hosts:some_hosts}', 'hosts', json(hosts)) AS nodes,
       json_object('template', iif(is_open, 'at least {cores}', '[{cores} for {enough} of {workloads} {workloads|workload|workloads}]'),
                   'cores', usual_cores, 'enough', enough, 'workloads', workloads) AS cores_per_GPU,
       (SELECT cores_cell FROM workload_row WHERE kind = kind.kind AND cores > usual_cores ORDER BY cores DESC) AS most_demanding,
       iif(is_given, outcome, NULL) AS one_socket
FROM kind JOIN tally USING (kind) JOIN socket USING (kind), kinds, socket_given WHERE kinds > 1 ORDER BY json_array_length(hosts) DESC, kind;

-- section: server
-- render: needed, for_the_most_demanding_work, one_socket_has
SELECT CASE place WHEN 1 THEN 'Cores' WHEN 2 THEN 'PCIe lanes' ELSE 'Memory bandwidth, GB/s' END AS the_whole_server,
       json_object('template', iif(usual.is_open, 'at least {needed}', '{needed}'), 'needed', usual.needed) AS needed,
       iif(most.needed > usual.needed, json_object('template', iif(most.is_open, 'at least {needed}', '{needed}'), 'needed', most.needed), NULL) AS for_the_most_demanding_work,
       json_object('template', '[{given}]', 'given', usual.given) AS one_socket_has
FROM socket_check AS usual JOIN socket_check AS most USING (id, place), kinds, socket_given
WHERE (usual.basis, most.basis) = ('usual', 'all') AND kinds = 1 AND (is_given OR :gpus) AND usual.needed > 0 ORDER BY place;

-- section: cautions
SELECT message FROM (SELECT place - 10 AS place, message FROM basis WHERE EXISTS (SELECT 1 FROM covered) UNION ALL SELECT * FROM caution) ORDER BY place;

-- section: next
SELECT message FROM (
    SELECT * FROM measuring_step
    UNION ALL
    SELECT 5, 'For the workloads of one kind of machine: gpuvet report host --select host:NAME' FROM kinds WHERE kinds > 1
    UNION ALL
    SELECT 6, 'For your own workload: gpuvet report host --work ''fft shape=1024x1024'' --param gpus=4' FROM kinds WHERE kinds AND :work IS NULL
    UNION ALL
    SELECT 7, 'To check one socket, add its figures: --param cores=16 --param lanes=64 --param memory_bandwidth=200'
    FROM kinds WHERE kinds AND (:cores IS NULL OR :lanes IS NULL OR :memory_bandwidth IS NULL AND (SELECT max(coalesce(traffic, 1)) FROM kind) > 0))
ORDER BY place;

-- part: charts

CREATE TEMP VIEW panel AS
SELECT kind, json_object('template', '{device} on {hosts:some_hosts}', 'device', device, 'hosts', json(hosts)) AS panel FROM kind;

-- section: needs
-- chart: ranges
-- render: panel, name
-- title: Cores that each workload needs
-- caption: The fewest cores per GPU that keep a workload at its best speed, within the tolerance. Where the result is noisy,
-- caption: a bar starts at the number that is surely needed.
-- x_label: Cores per GPU
-- x_scale: zero
-- most_rows: 40
SELECT panel, name, cores AS x, iif(is_noisy, least_cores, cores) AS x_low, cores AS x_high
FROM sized JOIN panel USING (kind) WHERE cores IS NOT NULL ORDER BY kind, cores DESC, name;

-- section: slowdown
-- chart: xy
-- render: panel, series
-- title: Slowdown on a slower CPU
-- caption: How many times longer each workload takes as the CPU gets slower; a flat line does not need a fast CPU.
-- caption: The most sensitive come first. Bars span the repeats' 95% intervals.
-- x_label: Share of the CPU's time (%)
-- y_label: Slowdown (times the best time)
-- y_scale: zero
SELECT panel, name AS series, 100 * setting.share AS x, best / rate AS y, best / high AS low, best / low AS high
FROM sized JOIN panel USING (kind) JOIN setting ON setting.work = +sized.work AND setting.cores = share_cores
ORDER BY kind, max(best / rate) OVER (PARTITION BY sized.work) DESC, sized.work, x;
