-- The views that users query, made anew after every migration; docs/database.md describes them.
-- Columns are added, never removed. They must work in SQLite 3.34: json_extract, and no ->>.

-- A later date is in the future, even if two hosts' clocks differ a little.
DROP VIEW IF EXISTS latest_credible;
CREATE VIEW latest_credible AS SELECT strftime('%Y-%m-%dT%H:%M:%fZ', 'now', '+10 minutes') AS moment;

DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
SELECT uuid AS run_id, submission_id, job, tags, spec, overrides, state, started, finished,
       ranks, nodes, slurm_job_id, version, libraries, submission_job,
       (SELECT coalesce(sum(planned), 0) FROM host JOIN device ON device.host = host.id
        WHERE host.run = run.id) AS planned,
       (SELECT count(*) FROM host JOIN device ON device.host = host.id
        JOIN result ON result.device = device.id
        WHERE host.run = run.id AND NOT superseded) AS done, is_imported
FROM run;

DROP VIEW IF EXISTS submitted_jobs;
CREATE VIEW submitted_jobs AS
SELECT submission_id, number AS submission_job, job, tags, label, node, slurm_job_id, state, detail,
       submitted
FROM submitted_job;

-- Machines that were cloned down to their addresses are still told apart by the tag `vendor`.
DROP VIEW IF EXISTS hosts;
CREATE VIEW hosts AS
SELECT run.uuid AS run_id, host.name AS host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       slurm_node, seen, saw_all, cpu, cores, memory_bytes, os, kernel, backends, is_imported,
       host.id AS host_key, gpus_allowed, gpus_installed,
       (SELECT sum(part.cores) FROM part WHERE part.host = host.id AND kind = 'socket') AS physical_cores
FROM host JOIN run ON run.id = host.run;

DROP VIEW IF EXISTS devices;
CREATE VIEW devices AS
SELECT run.uuid AS run_id, host.name AS host, device_id, device.name AS device, kind, pci_address,
       driver, host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       position AS device_index, vendor, numa_node, compute_units, clock_mhz,
       device.memory_bytes, cache_bytes, peak_fp32 AS peak_fp32_gflops,
       peak_fp64 AS peak_fp64_gflops, peak_memory AS peak_memory_gbs,
       device.seen, planned, device.id AS device_key,
       json_extract(service_record, '$.serial') AS serial,
       json_extract(service_record, '$.vbios') AS vbios,
       json_extract(service_record, '$.power_limit_watts') AS power_limit_watts,
       json_extract(service_record, '$.ecc_mode') AS ecc_mode,
       json_extract(service_record, '$.mig_mode') AS mig_mode,
       json_extract(service_record, '$.remapped_rows') AS remapped_rows,
       json_extract(service_record, '$.remapping') AS remapping,
       json_extract(service_record, '$.active_nvlinks') AS active_nvlinks,
       json_extract(service_record, '$.lifetime_ecc_corrected') AS lifetime_ecc_corrected,
       json_extract(service_record, '$.lifetime_ecc_uncorrected') AS lifetime_ecc_uncorrected,
       is_imported, (SELECT card FROM device_name WHERE name = device.name) AS catalogue_name, host.id AS host_key,
       json_extract(service_record, '$.nvlink_gbs') AS nvlink_gbs,
       json_extract(service_record, '$.part_number') AS part_number, json_extract(service_record, '$.module_id') AS module_id,
       json_extract(service_record, '$.retired_pages') AS retired_pages, json_extract(service_record, '$.retirement') AS retirement,
       json_extract(service_record, '$.recovery_action') AS recovery_action,
       json_extract(service_record, '$.memory_limit_celsius') AS memory_limit_celsius
FROM device JOIN host ON host.id = device.host JOIN run ON run.id = host.run;

-- What went wrong on a device during a run, also in cases that failed. NULL where nothing counted it.
DROP VIEW IF EXISTS device_errors;
CREATE VIEW device_errors AS
SELECT device AS device_key,
       CAST(sum(iif(name = 'ecc_corrected', value, NULL)) AS INTEGER) AS ecc_corrected,
       CAST(sum(iif(name = 'ecc_uncorrected', value, NULL)) AS INTEGER) AS ecc_uncorrected,
       CAST(sum(iif(name = 'pcie_replays', value, NULL)) AS INTEGER) AS pcie_replays,
       CAST(sum(iif(name = 'xid_events', value, NULL)) AS INTEGER) AS xid_events,
       group_concat(DISTINCT json_extract(facts, '$.xids')) AS xids, max(instr(flags, 'gpu_lost') > 0) AS was_lost
FROM result LEFT JOIN metric
ON metric.result = result.id AND name IN ('ecc_corrected', 'ecc_uncorrected', 'pcie_replays', 'xid_events')
WHERE slot = 0
GROUP BY device;

-- Each error that a card's counters showed, with the case during which it came. That case may have no result.
DROP VIEW IF EXISTS error_events;
CREATE VIEW error_events AS
SELECT result.device AS device_key, result.setup AS case_key, measured_at, name AS counter, value AS errors, json_extract(facts, '$.xids') AS xids
FROM metric INDEXED BY metric_errors CROSS JOIN result ON result.id = metric.result
WHERE name IN ('ecc_corrected', 'ecc_uncorrected', 'pcie_replays', 'xid_events') AND value > 0 AND slot = 0
UNION ALL
SELECT result.device, result.setup, measured_at, name, value, NULL
FROM metric INDEXED BY metric_nvlink_errors CROSS JOIN result ON result.id = metric.result
WHERE name IN ('nvlink_crc_errors', 'nvlink_replays', 'nvlink_recoveries', 'nvlink_downs') AND value > 0 AND slot = 0
UNION ALL
SELECT device, setup, measured_at, 'gpu_lost', 1, NULL FROM result INDEXED BY result_lost WHERE instr(flags, 'gpu_lost')
UNION ALL
SELECT device, setup, measured_at, key, value, iif(key = 'xid_events', json_extract(errors, '$.xids'), NULL)
FROM sensor_log INDEXED BY sensor_log_errors, json_each(errors) WHERE errors IS NOT NULL AND type <> 'text' AND value > 0;

DROP VIEW IF EXISTS problems;
CREATE VIEW problems AS
SELECT run.uuid AS run_id, problem.host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       device_id, message
FROM problem JOIN run ON run.id = problem.run;

DROP VIEW IF EXISTS cases;
CREATE VIEW cases AS
SELECT id AS case_key, benchmark, params, workload_key, conditions, backend, measure, unit,
       changed_conditions,
       -- For messages, which put these into words: the workload alone, and with its conditions.
       json_object('benchmark', benchmark, 'params', json(params)) AS workload_json,
       json_object('benchmark', benchmark, 'params', json(params), 'conditions', json(changed_conditions)) AS case_json,
       -- For sentences: the workload key, less its version and what goes without saying.
       benchmark || replace(replace(replace(substr(workload_key, instr(workload_key, ' ')),
                    ' batch=1 ', ' '), ' placement=out', ''), ' transform=c2c', '') AS workload,
       coalesce((SELECT group_concat(' ' || key || '=' || iif(key IN ('duration', 'pause'), printf('%gs', value), value), '')
                 FROM json_each(changed_conditions)), '') AS conditions_in_words,
       -- The peak of `arithmetic_limits` that bounds the case.
       CASE iif(benchmark = 'gemm', 'gemm ', '') || json_extract(params, '$.precision')
            WHEN 'fp64' THEN 'fp64' WHEN 'gemm fp64' THEN 'matrix fp64' WHEN 'gemm tf32' THEN 'matrix tf32'
            WHEN 'gemm bf16' THEN 'matrix fp16' WHEN 'gemm fp16' THEN 'matrix fp16'
            WHEN 'gemm fp8' THEN 'matrix fp8' WHEN 'gemm int8' THEN 'matrix int8' ELSE 'fp32' END AS arithmetic
FROM setup;

-- The results of one case on one device in one run, aggregated. With three or more results, the rate is
-- their mean without the highest and the lowest. GROUP BY is slow, so a device with only one result for
-- each case takes the first branch, which has none.
DROP VIEW IF EXISTS tallies;
CREATE VIEW tallies AS
SELECT device AS device_key, setup AS case_key, group_size AS members, rate IS NOT NULL AS ok,
       status = 'skipped' AS skipped, rate, rate_low, rate_high, seconds, peak_rate,
       nullif(flags, '[]') AS flag_lists, case_number, measured_at
FROM device CROSS JOIN result INDEXED BY result_by_case ON result.device = device.id
WHERE NOT superseded AND NOT EXISTS (SELECT 1 FROM result WHERE device = device.id AND (repeat + slot > 1 OR party <> 0))
UNION ALL
SELECT id, setup, group_size, ok, skipped, rate, rate_low, rate_high, amount / rate, peak_rate,
       flag_lists, case_number, measured_at
FROM (SELECT device.id, setup, group_size, count(rate) AS ok, sum(status = 'skipped') AS skipped,
             iif(count(rate) > 2, (sum(rate) - min(rate) - max(rate)) / (count(rate) - 2),
                 sum(rate) / count(rate)) AS rate,
             min(rate_low) AS rate_low, max(rate_high) AS rate_high, max(rate * seconds) AS amount,
             max(peak_rate) AS peak_rate,
             group_concat(flags) FILTER (WHERE flags <> '[]') AS flag_lists, case_number, measured_at
      FROM device CROSS JOIN result INDEXED BY result_by_case ON result.device = device.id
      WHERE NOT superseded AND EXISTS (SELECT 1 FROM result WHERE device = device.id AND (repeat + slot > 1 OR party <> 0))
      GROUP BY device.id, setup, group_size);

DROP VIEW IF EXISTS attempts;
CREATE VIEW attempts AS
SELECT result.uuid AS result_id, run.uuid AS run_id, job, tags, measured_at, host.name AS host,
       rank, device.device_id, slot, device.name AS device, peer_host.name AS peer_host,
       peer.device_id AS peer_device_id, backend, benchmark, params, workload_key, conditions,
       group_uuid AS group_id, repeat, status, reason, seconds, rate, rate_low, rate_high, unit,
       statistic, samples, flags, origin, case_number, measure, stopped, overlap, flops, bytes,
       peak_rate, attempt, superseded, result.device AS device_key, result.setup AS case_key,
       changed_conditions, party AS party_key, group_size AS members, result.facts, link_bytes, case_digest, cause,
       result.id AS result_key, peer_device AS peer_key,
       -- Why the result does not count as evidence, or NULL. A rate lies within its interval, and may not claim more than
       -- its own time and samples allow; the samples are read only if the first is longer than that time.
       CASE WHEN status <> 'ok' THEN status
            WHEN measured_at > (SELECT moment FROM latest_credible) THEN 'future_date'
            WHEN origin = 'measured' AND (
                 rate > 1.001 * rate_high OR rate_low > 1.001 * rate
                 OR unit IN ('GB/s', 'GFLOP/s') AND rate * seconds * 1e9 > 1.001 * nullif(max(coalesce(flops, 0), coalesce(bytes, 0)), 0)
                 OR (SELECT iif(CAST(substr(timing.seconds, 2, 30) AS REAL) > 1.02 * result.seconds,
                                (SELECT avg(value > 1.001 * result.seconds) > 0.5 FROM json_each(timing.seconds)), 0)
                     FROM timing WHERE timing.result = result.id)) THEN 'inconsistent'
            WHEN overlap < 0.95 THEN 'little_overlap'
            WHEN instr(flags, 'misplaced') THEN 'misplaced'
            WHEN instr(flags, 'above_limit') AND NOT instr(flags, 'in_cache') AND device.kind <> 'cpu' THEN 'above_limit'
            WHEN instr(flags, 'timers_differ') AND device.kind <> 'cpu' THEN 'timers_differ' END AS objection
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
       case_number, measure, stopped, overlap, flops, bytes, peak_rate, device_key, case_key,
       changed_conditions, party_key, members, facts, link_bytes, cause, result_key, peer_key, objection
FROM attempts
WHERE NOT superseded;

DROP VIEW IF EXISTS samples;
CREATE VIEW samples AS
SELECT result.uuid AS result_id, each.key + 1 AS sample, each.value AS seconds
FROM result JOIN timing ON timing.result = result.id, json_each(timing.seconds) AS each;

-- `status` is NULL while the case runs, and stays so if its run is killed.
DROP VIEW IF EXISTS sensor_logs;
CREATE VIEW sensor_logs AS
SELECT log.uuid AS result_id, log.device AS device_key, log.setup AS case_key, coalesce(result.measured_at, log.measured_at) AS measured_at,
       status, json_array_length(readings) AS readings
FROM sensor_log AS log LEFT JOIN result USING (uuid);

DROP VIEW IF EXISTS readings;
CREATE VIEW readings AS
SELECT uuid AS result_id, json_extract(value, '$[1]') AS seconds, json_extract(value, '$[2]') AS sm_clock_mhz,
       json_extract(value, '$[3]') AS temperature_celsius, json_extract(value, '$[4]') AS power_watts,
       json_extract(value, '$[5]') AS memory_celsius, json_extract(value, '$[6]') AS memory_clock_mhz,
       json_extract(value, '$[7]') AS throttled_by
FROM sensor_log, json_each(readings);

DROP VIEW IF EXISTS outputs;
CREATE VIEW outputs AS
SELECT result.uuid AS result_id, text AS output
FROM output JOIN result ON result.id = output.result;

DROP VIEW IF EXISTS metrics;
CREATE VIEW metrics AS
SELECT result.uuid AS result_id, name, value, unit, result.id AS result_key
FROM metric JOIN result ON result.id = metric.result;

-- Rates add up to a total only if all members were measured while the others ran. With the flag group_rate, each
-- member's rate is the total already.
DROP VIEW IF EXISTS device_groups;
CREATE VIEW device_groups AS
SELECT group_id, run_id, benchmark, params, conditions, count(DISTINCT (SELECT host FROM device WHERE id = device_key)) AS nodes,
       count(DISTINCT device_key) AS devices, min(coalesce(overlap, 0)) AS overlap,
       CASE WHEN min(coalesce(overlap, 0)) >= 0.95 THEN iif(max(instr(flags, 'group_rate')), max(rate), sum(rate)) END AS total_rate, unit,
       backend, count(*) AS members
FROM results
GROUP BY group_id;

-- A case on a device in one group, from the newest run that had the case. The rates of ranks that share
-- the device are summed, and repeats are averaged as in `tallies`. A result with an objection is left out,
-- unless that is above_limit or timers_differ, which the figure then has too.
DROP VIEW IF EXISTS all_figures;
CREATE VIEW all_figures AS
SELECT run_id, json_extract(tags, '$.vendor') AS vendor, host, host_id, figure.device_key, device_id, device, peer_device_id, figure.benchmark, params,
       workload_key, backend, changed_conditions, party_key, members, slots, repeats, figure.rate, figure.rate_low,
       figure.rate_high, unit, one.rate * seconds / figure.rate AS seconds, flops, bytes, link_bytes, flags, facts,
       (SELECT uuid FROM result WHERE id = first_key) AS result_id, figure.measured_at,
       (SELECT workload FROM cases WHERE cases.case_key = one.case_key) AS workload,
       (SELECT conditions_in_words FROM cases WHERE cases.case_key = one.case_key) AS conditions_in_words,
       json_object('benchmark', figure.benchmark, 'params', json(params)) AS workload_json,
       json_object('benchmark', figure.benchmark, 'params', json(params), 'conditions', json(changed_conditions)) AS case_json,
       origin AS figure_origin, doubt AS objection
-- Only keys and numbers go through the three sorts, since whole rows would fill the temporary files. One result gives the rest.
FROM (SELECT benchmark, host_id, device_key, result_key, first_key, slots, repeats, doubt, rate, rate_low, rate_high, max(measured_at) AS measured_at
      FROM (SELECT benchmark, device_key, case_key, party_key, members, result_key, slots, measured_at,
                   count(*) AS repeats, max(repeat_doubt) AS doubt, min(low) AS rate_low, max(high) AS rate_high,
                   iif(count(*) > 2, (sum(total) - min(total) - max(total)) / (count(*) - 2), avg(total)) AS rate,
                   -- The first repeat is the one that has built the kernels.
                   CAST(substr(min(printf('%06d%d', repeat, result_key)), 7) AS INTEGER) AS first_key
            FROM (SELECT benchmark, device_key, case_key, party_key, members, result_key, repeat, measured_at, count(*) AS slots,
                         iif(instr(flags, 'group_rate'), rate, sum(rate)) AS total, iif(instr(flags, 'group_rate'), rate_low, sum(rate_low)) AS low,
                         iif(instr(flags, 'group_rate'), rate_high, sum(rate_high)) AS high, max(iif(flags = '[]', NULL, objection)) AS repeat_doubt
                  FROM results
                  WHERE coalesce(objection, 'above_limit') IN ('above_limit', 'timers_differ')
                  GROUP BY benchmark, device_key, group_id)
            GROUP BY benchmark, device_key, case_key, party_key, members)
      JOIN (SELECT device_key, host_id, device_id FROM devices) USING (device_key)
      JOIN (SELECT case_key, params, backend, changed_conditions FROM cases) USING (case_key)
      GROUP BY benchmark, host_id, device_id, params, backend, changed_conditions, party_key, members) AS figure
CROSS JOIN results AS one USING (result_key);

-- Measured figures only, which reports such as `host`, `pcie` and `scaling` read.
DROP VIEW IF EXISTS figures;
CREATE VIEW figures AS SELECT * FROM all_figures WHERE figure_origin = 'measured';

-- Counts the results that `figures` omits, so that a report can mention them: those that failed or could
-- not be used, in the newest run that had their benchmark on that host.
DROP VIEW IF EXISTS setbacks;
CREATE VIEW setbacks AS
SELECT host_id, host, device, benchmark, sum(lost) AS results,
       printf('%d result%s of %s failed or could not be used, and %s not in this; `gpuvet report` has the cause.',
              sum(lost), iif(sum(lost) = 1, '', 's'), benchmark, iif(sum(lost) = 1, 'is', 'are')) AS sentence
FROM (SELECT host_id, host, device, benchmark, lost, seen = max(seen) OVER (PARTITION BY host_id, benchmark) AS is_newest
      FROM (SELECT device_key, benchmark,
                   sum(coalesce(objection, 'skipped') NOT IN ('skipped', 'above_limit', 'timers_differ') OR instr(flags, 'withheld')) AS lost
            FROM results GROUP BY device_key, benchmark)
      JOIN (SELECT device_key, devices.host_id, devices.host, device, started AS seen FROM devices JOIN runs USING (run_id)) USING (device_key))
WHERE is_newest AND lost > 0
GROUP BY host_id, device, benchmark;

DROP VIEW IF EXISTS links;
CREATE VIEW links AS
SELECT run.uuid AS run_id, device_id, switch, root_port, socket, loaded_generation AS generation,
       loaded_width AS width, link_generation AS max_generation, link_width AS max_width,
       host.name AS host, device.id AS device_key
FROM device JOIN host ON host.id = device.host JOIN run ON run.id = host.run;

DROP VIEW IF EXISTS topology;
CREATE VIEW topology AS
SELECT run.uuid AS run_id, host.name AS host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       number AS part, parent, kind, part.name, pci_address, socket, numa_node, part.cores, link_gbs, host.id AS host_key
FROM part JOIN host ON host.id = part.host JOIN run ON run.id = host.run;

-- A host's main network is that of the kind and model of port with the highest total rate. Active ports of that kind
-- belong to it if they are of that model or as fast, which leaves out the ports for management and storage.
DROP VIEW IF EXISTS network_ports;
CREATE VIEW network_ports AS
SELECT run.uuid AS run_id, host.name AS host,
       host_id || coalesce(' of ' || json_extract(tags, '$.vendor'), '') AS host_id,
       port.name AS port, kind, port.state, rate_gbps, lanes, interface, model, firmware, pci_address, nearest_gpu,
       generation, width, max_generation, max_width,
       port.state = 'active' AND (
           SELECT other.kind = port.kind AND (other.model IS port.model OR coalesce(max(other.rate_gbps) <= port.rate_gbps, 0))
           FROM port AS other WHERE other.host = port.host AND other.state = 'active'
           GROUP BY other.kind, other.model ORDER BY total(other.rate_gbps) DESC, other.kind <> 'infiniband', other.kind DESC LIMIT 1) AS is_main,
       host.seen, host.id AS host_key
FROM port JOIN host ON host.id = port.host JOIN run ON run.id = host.run;

-- An InfiniBand port's own counter includes IP over InfiniBand, and that of a RoCE port counts only RDMA.
DROP VIEW IF EXISTS port_counts;
CREATE VIEW port_counts AS
SELECT result.uuid AS result_id, host.name AS host, port_count.port, port_count.seconds,
       iif(kind = 'infiniband', max(sent_bytes - coalesce(ip_bytes, 0), 0), sent_bytes) AS rdma_bytes, ip_bytes, errors, link_downs,
       measured_at, port_count.host AS host_key, result.device AS device_key, result.setup AS case_key, result.id AS result_key
FROM port_count JOIN result ON result.id = port_count.result JOIN host ON host.id = port_count.host
LEFT JOIN port ON (port.host, port.name) = (port_count.host, port_count.port);

DROP VIEW IF EXISTS offers;
CREATE VIEW offers AS SELECT name AS offer, gpu, gpus, servers, price, currency, watts, selection, per FROM offer;

-- Prices are compared in the currency of the imported offers, or else in that of the first offer that was merged.
DROP VIEW IF EXISTS offer_origins;
CREATE VIEW offer_origins AS
SELECT name AS offer, is_merged,
       coalesce(currency = (SELECT currency FROM offer WHERE currency IS NOT NULL ORDER BY is_merged, rowid LIMIT 1), 1) AS is_comparable
FROM offer;

DROP VIEW IF EXISTS catalogue;
CREATE VIEW catalogue AS
SELECT name AS gpu, own <> '{}' AS is_own,
       json_extract(figures, '$.aliases') AS aliases, json_extract(figures, '$.vendor') AS vendor,
       json_extract(figures, '$.architecture') AS architecture, json_extract(figures, '$.year') AS year,
       json_extract(figures, '$.multiprocessors') AS multiprocessors, json_extract(figures, '$.base_mhz') AS base_mhz,
       json_extract(figures, '$.boost_mhz') AS boost_mhz, json_extract(figures, '$.fp32_gflops') AS fp32_gflops,
       json_extract(figures, '$.fp64_gflops') AS fp64_gflops,
       json_extract(figures, '$.matrix_fp64_gflops') AS matrix_fp64_gflops,
       json_extract(figures, '$.matrix_tf32_gflops') AS matrix_tf32_gflops,
       json_extract(figures, '$.matrix_fp16_gflops') AS matrix_fp16_gflops,
       json_extract(figures, '$.memory_gbs') AS memory_gbs, json_extract(figures, '$.memory_gib') AS memory_gib,
       json_extract(figures, '$.l2_mib') AS l2_mib, json_extract(figures, '$.l3_mib') AS l3_mib,
       json_extract(figures, '$.pcie_generation') AS pcie_generation,
       json_extract(figures, '$.pcie_width') AS pcie_width, json_extract(figures, '$.watts') AS watts,
       json_extract(figures, '$.source') AS source, json_extract(figures, '$.notes') AS notes, merge_number,
       json_extract(figures, '$.matrix_fp8_gflops') AS matrix_fp8_gflops,
       json_extract(figures, '$.matrix_int8_gops') AS matrix_int8_gops, json_extract(figures, '$.memory_type') AS memory_type
FROM (SELECT *, iif(own = '{}', shipped, json_patch(shipped, own)) AS figures FROM card);
