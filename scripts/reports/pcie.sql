-- How many GPUs fit before PCIe is the bottleneck?
--
-- docs/servers.md explains the reasoning.

.read '|gpuvet generate rules/pcie_copies'
.read '|gpuvet generate rules/pcie_tree'
.read '|gpuvet generate rules/pcie_groups'
.read '|gpuvet generate rules/pcie_one_gpu'
.read '|gpuvet generate rules/pcie_findings'
.read '|gpuvet generate rules/pcie_fit'

-- section: growth
-- heading: host, direction, backend
SELECT host, direction, backend, gpus, count(*) AS groups, size, max(total) AS best_total_rate,
       min(total) AS worst_total_rate, avg(ideal) AS ideal_rate, 'GB/s' AS unit, min(total / ideal) AS worst_efficiency_share,
       CASE WHEN gpus = 1 OR max(ideal) IS NULL THEN NULL
            WHEN max(total) * bar > lag(max(total)) OVER (PARTITION BY study ORDER BY gpus) OR NOT min(falls_short) THEN 'yes'
            ELSE 'no' END AS still_grows,
       iif(max(falls_short), coalesce((SELECT replace(group_concat(DISTINCT name), ',', '; ') FROM device_group JOIN cause USING (group_number)
                                       WHERE (study, gpus) = (judged.study, judged.gpus)), 'unexplained'), NULL) AS limited_by
FROM judged, settings GROUP BY study, gpus ORDER BY host, study, gpus;

-- section: alone
-- heading: host, direction, backend
SELECT host, direction, backend, label AS gpu, device, size, rate, low AS rate_low, high AS rate_high, 'GB/s' AS unit
FROM member JOIN study USING (study) JOIN gpu USING (gpu, node) WHERE members = 1 ORDER BY host, study, gpu.gpu;

-- section: pairs
-- heading: host, direction, backend
SELECT host, direction, backend, labels AS pair, total AS total_rate, ideal AS ideal_rate, 'GB/s' AS unit,
       total / ideal AS efficiency_share, name AS nearest_shared,
       iif(falls_short, coalesce((SELECT name FROM cause WHERE group_number = judged.group_number), 'unexplained'), NULL) AS limited_by
FROM judged LEFT JOIN part_name USING (node, part) WHERE gpus = 2 ORDER BY host, study, labels;

-- section: sharing
-- heading: host, direction, backend
SELECT host, direction, backend, label AS gpu, ranks, rate AS total_rate, rate / ranks AS rank_rate, 'GB/s' AS unit,
       rate / alone AS of_one_rank_share
FROM sharing JOIN study USING (study) JOIN gpu USING (gpu, node) ORDER BY host, study, gpu.gpu, ranks;

-- section: links
-- heading: host
SELECT host, label AS gpu, generation, width, max_generation, max_width,
       (SELECT name FROM path JOIN part_name USING (part) WHERE (path.gpu, node) = (gpu.gpu, gpu.node) ORDER BY depth DESC) AS below
FROM gpu WHERE coalesce(width, max_width) IS NOT NULL ORDER BY gpu.gpu;

-- section: near_and_far
-- heading: host, direction, backend
SELECT host, direction, backend, label AS gpu, contrast.size, plain_rate AS near_rate, rate AS far_rate, 'GB/s' AS unit,
       rate / plain_rate AS far_share, iif(is_slower, 'slower', 'no clear loss') AS finding
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) WHERE way = 'far' ORDER BY host, study, gpu.gpu;

-- section: pinned_and_pageable
-- heading: host, direction, backend
SELECT host, direction, backend, label AS gpu, contrast.size, plain_rate AS pinned_rate, rate AS pageable_rate, 'GB/s' AS unit,
       rate / plain_rate AS pageable_share
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) WHERE way = 'pageable' ORDER BY host, study, gpu.gpu;

-- section: half_peak
-- heading: host, direction, backend
SELECT host, direction, backend, label AS gpu, peak AS peak_rate, 'GB/s' AS unit, round(half_size) AS half_peak_size
FROM half JOIN study USING (study) JOIN gpu USING (gpu, node) ORDER BY host, study, gpu.gpu;

-- section: network
-- heading: host, direction, backend
SELECT host, direction, backend, label AS gpu, plain_rate AS idle_rate, rate AS busy_rate, network_rate, 'GB/s' AS unit,
       rate / plain_rate AS busy_share, iif(is_slower, 'slower', 'no clear loss') AS finding, nic AS shares_with
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) LEFT JOIN neighbour USING (gpu)
WHERE way = 'busy' ORDER BY host, study, gpu.gpu;

-- section: flops_a_byte
-- heading: host, backend
SELECT host, backend, label AS gpu, precision, gflops, basis, alone AS flops_a_byte, contended AS in_its_worst_group
FROM ridge JOIN study USING (study) JOIN gpu USING (gpu, node) ORDER BY host, study, gpu.gpu, precision;

-- section: peers
-- heading: host, backend
SELECT own.host, backend, own.label AS gpu, peer.label AS peer, params, changed_conditions AS conditions, rate, unit,
       json_extract(facts, '$.route') AS route
FROM figure JOIN gpu AS own USING (gpu)
LEFT JOIN gpu AS peer ON (peer.node, peer.device_id) = (own.node, peer_device_id)
WHERE benchmark = 'peer' ORDER BY own.host, backend, changed_conditions, own.gpu, peer.gpu;

-- section: findings
-- heading: host
SELECT host, finding, direction, place, finding.gpus, limit_rate, expected_rate, 'GB/s' AS unit
FROM finding JOIN node USING (node) LEFT JOIN study USING (study) ORDER BY host, finding.rowid;

-- section: gaps
-- heading: host
SELECT host, what AS not_measured, reason, 'pcie-study' AS job FROM gap ORDER BY host;

CREATE TEMP VIEW ridge_message AS
SELECT node, json_object('template', 'uploads hold up only work that does few flops for each uploaded byte: fewer than {ridges}.', 'ridges', json_group_array(json(ridge))) AS message
FROM (SELECT node, json_object('template', '{alone} in {precision}[ ({contended} when the GPUs upload together)]', 'alone', max(alone), 'precision', upper(precision),
                               'contended', iif(max(contended) * bar > max(alone), max(contended), NULL)) AS ridge
      FROM ridge JOIN gpu USING (gpu), settings WHERE alone IS NOT NULL AND is_typical GROUP BY node, precision)
GROUP BY node;

-- section: verdict
-- render: verdict
WITH said (node, place, message) AS (
    SELECT node, 0, message FROM fit_message
    UNION ALL
    SELECT node, 1, message FROM finding
    UNION ALL
    SELECT node, 2, json_object('template', '{copies} scale to {gpus} GPUs: {total:rate}, {share:percent} of their rates alone.',
                                'copies', json(copies), 'gpus', gpus, 'total', total, 'unit', 'GB/s', 'share', total / ideal)
    FROM (SELECT *, max(gpus - total / ideal / 10) FROM judged WHERE ideal IS NOT NULL GROUP BY study)
    WHERE gpus > 1 AND keeps_speed AND study NOT IN (SELECT study FROM finding WHERE sort = 'limit')
    UNION ALL
    SELECT node, 3, json_object('template', 'one GPU''s {copies} reach {rate:rate}[ on the {device}] in copies of {size:size}[, and {better_rate:rate} in copies of {better_size:size}][; pageable memory gets {pageable:percent} of the pinned rate][; half the peak takes copies of {half:size}].',
                                'copies', json(copies), 'rate', rate, 'unit', 'GB/s', 'size', typical.size, 'better_rate', better_rate, 'better_size', better_size,
                                'pageable', pageable_share, 'half', round(half_size), 'device', iif(json_array_length(devices) > 1, device, NULL))
    FROM typical JOIN study USING (study) JOIN node_fit USING (node) WHERE direction <> 'both'
    UNION ALL
    SELECT node, 4, message FROM ridge_message
    UNION ALL
    SELECT node, 5, json_object('template', 'not measured: {topics:clauses}. Where the machine allows it: gpuvet run pcie-study', 'topics', json_group_array(what)) FROM gap GROUP BY node)
SELECT verdict FROM (
    SELECT json_object('template', '{host}: {message}', 'host', host, 'message', json(message)) AS verdict, host, node, place FROM said JOIN node USING (node)
    UNION ALL
    SELECT message, NULL, NULL, 0 FROM left_out WHERE benchmark IN ('transfer', 'peer')
    UNION ALL
    SELECT 'Not measured: no GPU has run. To measure the links: gpuvet run pcie-study', NULL, NULL, 0 WHERE NOT EXISTS (SELECT 1 FROM node))
ORDER BY host, node, place;

-- part: brief

.read '|gpuvet generate rules/pcie_brief'

-- part: charts

-- The example of each kind of node, with the answer's study first.
CREATE TEMP TABLE chart_order AS
SELECT judged.study, json_object('template', '{copies:capital}[ in {host}]', 'copies', json(copies), 'host', iif((SELECT count(*) FROM node) > 1, kind.host, NULL)) AS panel,
       row_number() OVER (ORDER BY judged.study <> kind.study, kind, judged.study) AS place
FROM kind CROSS JOIN judged USING (node) GROUP BY judged.study HAVING max(judged.gpus) > 1;

-- section: growth
-- chart: xy
-- title: Total transfer rate against GPUs
-- caption: The best and the worst choice of so many GPUs in a node. The ideal is each as fast as alone. Bars span the 95% intervals.
-- x_label: GPUs copying at once
-- y_label: Total rate (GB/s)
-- x_scale: count
-- y_scale: zero
-- render: panel
WITH point AS (
    SELECT study, 'Best group' AS series, NULL AS style, gpus AS x, max(total) AS y, low, high FROM device_group GROUP BY study, gpus
    UNION ALL SELECT study, 'Worst group', NULL, gpus, min(total), low, high FROM device_group GROUP BY study, gpus
    UNION ALL SELECT study, 'Ideal', 'guide', gpus, avg(ideal), NULL, NULL FROM device_group WHERE ideal IS NOT NULL GROUP BY study, gpus)
SELECT panel, series, style, x, y, low, high FROM point JOIN chart_order USING (study) ORDER BY place, style, series, x;

-- section: sizes
-- chart: xy
-- title: Transfer rate against size
-- caption: Copies of one GPU at a time. Bars span the 95% intervals of all the cards of that model, except those with a slow link.
-- x_label: Size of a copy
-- y_label: Rate (GB/s)
-- x_scale: bytes
-- y_scale: zero
-- render: panel, series
WITH point AS (
    SELECT json_object('template', '{device} under {api}', 'device', device, 'api', iif(backend = 'cuda', 'CUDA', 'OpenCL')) AS panel,
           json_object('benchmark', 'transfer', 'params', json_object('direction', direction, 'memory', memory)) AS series,
           size AS x, avg(rate) AS y, min(low) AS low, max(high) AS high
    FROM copy JOIN gpu USING (gpu) WHERE members = 1 AND numa = 'near' AND NOT is_busy AND is_typical GROUP BY panel, series, size)
SELECT * FROM point WHERE panel IN (SELECT panel FROM point GROUP BY panel, series HAVING count(*) > 1)
ORDER BY panel, series DESC, x;

-- section: pairs
-- chart: matrix
-- title: Pairs of GPUs
-- caption: What two GPUs get together, as a share of their rates alone. Orange pairs are in each other's way.
-- x_label: The other GPU
-- render: panel, label, name
WITH numbered AS (
    SELECT study, gpu, label, row_number() OVER (PARTITION BY study ORDER BY gpu) AS number
    FROM (SELECT DISTINCT study, gpu FROM chart_order CROSS JOIN member USING (study) WHERE members = 2) JOIN gpu USING (gpu))
SELECT json_object('template', '{panel} (% of the rates alone)', 'panel', json(panel)) AS panel, other_gpu.number AS x, own_gpu.number AS y, min(total / ideal, 1) AS low,
       json_object('template', '{share:percent}', 'share', total / ideal) AS label,
       json_object('template', 'GPU {number}, {gpu}', 'number', own_gpu.number, 'gpu', own_gpu.label) AS name
FROM device_group JOIN chart_order USING (study)
JOIN member AS own ON own.group_number = device_group.group_number
JOIN member AS other ON other.group_number = device_group.group_number AND other.gpu <> own.gpu
JOIN numbered AS own_gpu ON (own_gpu.study, own_gpu.gpu) = (device_group.study, own.gpu)
JOIN numbered AS other_gpu ON (other_gpu.study, other_gpu.gpu) = (device_group.study, other.gpu)
WHERE gpus = 2 AND ideal IS NOT NULL ORDER BY place, y, x;

.read '|gpuvet generate rules/pcie_tree_chart'

-- section: topology
-- chart: tree
-- title: How the cards are connected
-- caption: Cards on one branch share its bandwidth.
-- render: panel
SELECT json_object('template', '{host}[, and {others} more like it]', 'host', own.host, 'others', nullif(own.nodes - 1, 0)) AS panel,
       CASE own.kind WHEN 'gpu' THEN 'GPU' WHEN 'nic' THEN 'Network card' ELSE upper(substr(own.kind, 1, 1)) || substr(own.kind, 2) END AS series,
       own.step AS x, own.line AS y, above.step AS from_x, above.line AS from_y,
       CASE WHEN own.kind = 'socket' THEN 'socket ' || own.socket WHEN own.kind NOT IN ('gpu', 'nic') THEN own.pci_address END AS label,
       iif(own.kind IN ('gpu', 'nic'),
           own.pci_address || coalesce(' ' || (SELECT substr(device, 1, 28) FROM gpu
                                               WHERE (gpu.node, gpu.pci_address) = (own.node, own.pci_address)), ''), NULL) AS name
FROM chart_branch AS own LEFT JOIN chart_branch AS above ON (above.node, above.part) = (own.node, own.parent)
ORDER BY own.nodes DESC, own.host, instr('gpu nic switch root port socket', own.kind), own.line;
