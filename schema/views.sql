-- The views that users query, made anew after every migration; docs/database.md describes them.
-- Columns are added, never removed. They must work in SQLite 3.34: json_extract, and no ->>.

DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
SELECT uuid AS run_id, submission_id, job, tags, spec, overrides, state, started, finished,
       ranks, nodes, slurm_job_id, version, libraries, planned
FROM run;

DROP VIEW IF EXISTS hosts;
CREATE VIEW hosts AS
SELECT run.uuid AS run_id, host.name AS host, cpu, cores, memory_bytes, os, kernel, backends
FROM host JOIN run ON run.id = host.run;

DROP VIEW IF EXISTS devices;
CREATE VIEW devices AS
SELECT run.uuid AS run_id, host.name AS host, device_id, device.name AS device, kind, pci_address,
       driver, position AS device_index, vendor, numa_node, compute_units, clock_mhz,
       device.memory_bytes, cache_bytes, peak_fp32 AS peak_fp32_gflops,
       peak_fp64 AS peak_fp64_gflops, peak_memory AS peak_memory_gbs
FROM device JOIN host ON host.id = device.host JOIN run ON run.id = host.run;

DROP VIEW IF EXISTS problems;
CREATE VIEW problems AS
SELECT run.uuid AS run_id, problem.host, message
FROM problem JOIN run ON run.id = problem.run;

DROP VIEW IF EXISTS attempts;
CREATE VIEW attempts AS
SELECT result.uuid AS result_id, run.uuid AS run_id, job, tags, measured_at, host.name AS host,
       rank, device.device_id, slot, device.name AS device, peer_host.name AS peer_host,
       peer.device_id AS peer_device_id, backend, benchmark, params, workload_key, conditions,
       group_uuid AS group_id, repeat, status, reason, seconds, rate, rate_low, rate_high, unit,
       statistic, samples, flags, origin, case_number, measure, stopped, overlap, flops, bytes,
       peak_rate, attempt, superseded
FROM result
JOIN setup ON setup.id = result.setup
JOIN device ON device.id = result.device
JOIN host ON host.id = device.host
JOIN run ON run.id = host.run
LEFT JOIN device AS peer ON peer.id = result.peer_device
LEFT JOIN host AS peer_host ON peer_host.id = peer.host;

DROP VIEW IF EXISTS results;
CREATE VIEW results AS
SELECT result_id, run_id, job, tags, measured_at, host, rank, device_id, slot, device, peer_host,
       peer_device_id, backend, benchmark, params, workload_key, conditions, group_id, repeat,
       status, reason, seconds, rate, rate_low, rate_high, unit, statistic, samples, flags, origin,
       case_number, measure, stopped, overlap, flops, bytes, peak_rate
FROM attempts
WHERE NOT superseded;

DROP VIEW IF EXISTS samples;
CREATE VIEW samples AS
SELECT result.uuid AS result_id, each.key + 1 AS sample, each.value AS seconds
FROM result JOIN timing ON timing.result = result.id, json_each(timing.seconds) AS each;

DROP VIEW IF EXISTS metrics;
CREATE VIEW metrics AS
SELECT result.uuid AS result_id, name, value, unit
FROM metric JOIN result ON result.id = metric.result;

-- Rates add up to a total only if all members were measured while the others ran.
DROP VIEW IF EXISTS device_groups;
CREATE VIEW device_groups AS
SELECT group_id, run_id, benchmark, params, conditions, count(DISTINCT host) AS nodes,
       count(DISTINCT device_id) AS devices, min(coalesce(overlap, 0)) AS overlap,
       CASE WHEN min(coalesce(overlap, 0)) >= 0.95 THEN sum(rate) END AS total_rate, unit,
       backend, count(*) AS members
FROM results
GROUP BY group_id;

-- The place in the PCIe tree, and the link under load, are not recorded yet.
DROP VIEW IF EXISTS links;
CREATE VIEW links AS
SELECT run.uuid AS run_id, device_id, NULL AS switch, NULL AS root_port, NULL AS socket,
       NULL AS generation, NULL AS width, link_generation AS max_generation,
       link_width AS max_width, host.name AS host
FROM device JOIN host ON host.id = device.host JOIN run ON run.id = host.run;

DROP VIEW IF EXISTS offers;
CREATE VIEW offers AS
SELECT name AS offer, gpu, gpus, servers, price, currency, watts, selection
FROM offer;
