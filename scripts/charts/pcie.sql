-- section: sizes
-- chart: xy
-- title: Transfer rate against size
-- caption: Copies of one GPU at a time. Bars span the 95% intervals of all the cards of that model, except those with a slow link.
-- x_label: Size of a copy
-- y_label: Rate (GB/s)
-- x_scale: bytes
-- y_scale: zero
WITH point AS (
    SELECT device || ', ' || backend AS panel,
           CASE direction WHEN 'h2d' THEN 'Upload' WHEN 'd2h' THEN 'Download' ELSE 'Both ways' END || ', ' || memory AS series,
           size AS x, avg(rate) AS y, min(low) AS low, max(high) AS high
    FROM copy JOIN gpu USING (gpu) WHERE members = 1 AND numa = 'near' AND NOT is_busy AND is_typical GROUP BY panel, series, size)
SELECT * FROM point WHERE panel IN (SELECT panel FROM point GROUP BY panel, series HAVING count(*) > 1)
ORDER BY panel, series DESC, x;

-- The nodes that lose most come first.
CREATE TEMP TABLE chart_order AS
SELECT study, host || ': ' || copies AS panel, row_number() OVER (ORDER BY round(min(total / ideal), 1), host, study) AS place
FROM judged GROUP BY study HAVING max(gpus) > 1;

-- section: growth
-- chart: xy
-- title: Total transfer rate against GPUs
-- caption: The best and the worst choice of so many GPUs in a node. The ideal is each as fast as alone. Bars span the 95% intervals.
-- x_label: GPUs copying at once
-- y_label: Total rate (GB/s)
-- x_scale: count
-- y_scale: zero
WITH point AS (
    SELECT study, 'Best group' AS series, NULL AS style, gpus AS x, max(total) AS y, low, high FROM device_group GROUP BY study, gpus
    UNION ALL SELECT study, 'Worst group', NULL, gpus, min(total), low, high FROM device_group GROUP BY study, gpus
    UNION ALL SELECT study, 'Ideal', 'guide', gpus, avg(ideal), NULL, NULL FROM device_group WHERE ideal IS NOT NULL GROUP BY study, gpus)
SELECT panel, series, style, x, y, low, high FROM point JOIN chart_order USING (study) ORDER BY place, style, series, x;

-- section: pairs
-- chart: matrix
-- title: Pairs of GPUs
-- caption: What two GPUs get together, as a share of their rates alone. Orange pairs are in each other's way.
-- x_label: The other GPU
WITH numbered AS (
    SELECT study, gpu, label, row_number() OVER (PARTITION BY study ORDER BY gpu) AS number
    FROM (SELECT DISTINCT study, gpu FROM member WHERE members = 2) JOIN gpu USING (gpu))
SELECT panel || ' (% of the rates alone)' AS panel, other_gpu.number AS x, own_gpu.number AS y, min(total / ideal, 1) AS low,
       printf('%.0f%%', 100 * total / ideal) AS label, printf('GPU %d, %s', own_gpu.number, own_gpu.label) AS name
FROM device_group JOIN chart_order USING (study)
JOIN member AS own ON own.group_number = device_group.group_number
JOIN member AS other ON other.group_number = device_group.group_number AND other.gpu <> own.gpu
JOIN numbered AS own_gpu ON (own_gpu.study, own_gpu.gpu) = (device_group.study, own.gpu)
JOIN numbered AS other_gpu ON (other_gpu.study, other_gpu.gpu) = (device_group.study, other.gpu)
WHERE gpus = 2 AND ideal IS NOT NULL ORDER BY place, y, x;

-- One node for each shape of tree. Each card has a line, and a part above it the line of its first card.
CREATE TEMP TABLE chart_branch AS
WITH RECURSIVE shape AS (
    SELECT node, min(host) AS host, count(*) AS nodes
    FROM (SELECT node, group_concat(kind || coalesce(parent, '')) AS parts FROM tree
          WHERE node IN (SELECT node FROM above) GROUP BY node) JOIN node USING (node)
    GROUP BY parts),
down (node, part, parent, kind, pci_address, socket, depth, route) AS (
    SELECT node, part, parent, kind, pci_address, socket, 0, printf('/%05d', part) FROM shape JOIN tree USING (node) WHERE parent IS NULL
    UNION ALL
    SELECT node, tree.part, tree.parent, tree.kind, tree.pci_address, tree.socket, depth + 1, route || printf('/%05d', tree.part)
    FROM down JOIN tree USING (node) WHERE tree.parent = down.part),
leaf AS (
    SELECT node, route, row_number() OVER (PARTITION BY node ORDER BY route) - 1 AS line FROM down WHERE kind IN ('gpu', 'nic'))
SELECT down.*, host, nodes, min(line) AS line,
       iif(kind IN ('gpu', 'nic'), max(depth) OVER (PARTITION BY down.node), depth) AS step
FROM down JOIN shape USING (node) JOIN leaf ON leaf.node = down.node AND instr(leaf.route, down.route) = 1
GROUP BY down.node, part;

-- section: topology
-- chart: tree
-- title: How the cards are connected
-- caption: Cards on one branch share its bandwidth.
SELECT own.host || iif(own.nodes > 1, printf(', and %d more like it', own.nodes - 1), '') AS panel,
       CASE own.kind WHEN 'gpu' THEN 'GPU' WHEN 'nic' THEN 'Network card' ELSE upper(substr(own.kind, 1, 1)) || substr(own.kind, 2) END AS series,
       own.step AS x, own.line AS y, above.step AS from_x, above.line AS from_y,
       CASE WHEN own.kind = 'socket' THEN 'socket ' || own.socket WHEN own.kind NOT IN ('gpu', 'nic') THEN own.pci_address END AS label,
       iif(own.kind IN ('gpu', 'nic'),
           own.pci_address || coalesce(' ' || (SELECT substr(device, 1, 28) FROM gpu
                                               WHERE (gpu.node, gpu.pci_address) = (own.node, own.pci_address)), ''), NULL) AS name
FROM chart_branch AS own LEFT JOIN chart_branch AS above ON (above.node, above.part) = (own.node, own.parent)
ORDER BY own.nodes DESC, own.host, instr('gpu nic switch root port socket', own.kind), own.line;
