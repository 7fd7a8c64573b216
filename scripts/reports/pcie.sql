-- How many GPUs a node's PCIe tree can feed, and which switch, root port or socket stops it
--
-- docs/servers.md explains the reasoning.
--
-- param: tolerance share    a smaller difference is no finding

CREATE TEMP TABLE settings AS SELECT 1 - coalesce(:tolerance, 0.1) AS bar;

-- The data ----------------------------------------------------------------------------------------------

.read '|gpuvet generate rules/figures'

-- A card with a slow link stands for "one GPU" only if its node has no other kind.
CREATE TEMP TABLE gpu (gpu INTEGER PRIMARY KEY, node INTEGER, device_id, host, device, pci_address, label, generation, width, max_generation, max_width,
                       peak_fp32, peak_fp64, is_typical);
INSERT INTO gpu
SELECT card, node, card.device_id, card.host, card.device, card.pci_address, label, generation, width, max_generation, max_width, peak_fp32_gflops, peak_fp64_gflops,
       sentence IS NULL OR min(sentence IS NOT NULL) OVER (PARTITION BY node)
FROM card CROSS JOIN main.devices USING (device_key) LEFT JOIN card_link USING (card) LEFT JOIN slow_link USING (card);
CREATE INDEX temp.gpu_by_address ON gpu (node, pci_address);
CREATE INDEX temp.gpu_by_id ON gpu (node, device_id);

-- Results from before the tree above a card changed are left out.
DELETE FROM sighting WHERE device_key IN (
    SELECT old.device_key FROM sighting CROSS JOIN card USING (card) CROSS JOIN main.links AS old ON old.device_key = sighting.device_key
    CROSS JOIN main.links AS now ON now.device_key = card.device_key
    WHERE old.root_port || coalesce(old.switch, '') <> now.root_port || coalesce(now.switch, ''));

CREATE TEMP TABLE figure AS SELECT card AS gpu, * FROM card_figure WHERE benchmark IN ('transfer', 'flops', 'peer');

CREATE TEMP TABLE copy AS
SELECT gpu, node, backend, json_extract(params, '$.direction') AS direction,
       json_extract(params, '$.memory') AS memory, json_extract(params, '$.size') AS size,
       coalesce(json_extract(changed_conditions, '$.numa'), 'near') AS numa,
       json_extract(changed_conditions, '$.network') IS NOT NULL AS is_busy,
       party_key, members, slots, avg(rate) AS rate, avg(rate_low) AS low, avg(rate_high) AS high, result_id
FROM figure
WHERE benchmark = 'transfer' AND objection IS NULL AND direction <> 'd2d'
  AND json_remove(changed_conditions, '$.concurrency', '$.spread', '$.numa', '$.network') = '{}'
GROUP BY gpu, backend, direction, memory, size, numa, is_busy, party_key, members;

CREATE TEMP TABLE plain AS SELECT * FROM copy WHERE memory = 'pinned' AND numa = 'near' AND NOT is_busy;
CREATE INDEX temp.plain_by_gpu ON plain (gpu, backend, direction, members, size);

-- A study is one node's copies in one direction, at one size. Sizes at which GPUs also ran alone are
-- preferred, then the size with the most groups, then the largest size.
CREATE TEMP TABLE study (study INTEGER PRIMARY KEY, node INTEGER, backend, direction, size, copies);
INSERT INTO study
SELECT NULL, node, backend, direction, size,
       CASE direction WHEN 'h2d' THEN 'uploads' WHEN 'd2h' THEN 'downloads' ELSE 'copies both ways' END ||
       iif(count(*) OVER (PARTITION BY node, direction) > 1, ' under ' || backend, '')
FROM (SELECT node, backend, direction, size,
             row_number() OVER (PARTITION BY node, backend, direction ORDER BY min(members), count(*) DESC, size DESC) AS place
      FROM plain GROUP BY node, backend, direction, size)
WHERE place = 1 ORDER BY node, backend, instr('h2d d2h both', direction);
CREATE UNIQUE INDEX temp.study_by_node ON study (node, backend, direction);

-- The tree ----------------------------------------------------------------------------------------------

CREATE TEMP TABLE tree AS
SELECT node, part, parent, kind, pci_address, socket FROM node CROSS JOIN main.topology USING (host_key);
CREATE UNIQUE INDEX temp.tree_by_part ON tree (node, part);

-- The parts above each card, counted from the top. Part -1 is the node as a whole, which explains nothing.
CREATE TEMP TABLE above AS
WITH RECURSIVE up (node, card, pci_address, kind, part, height) AS (
    SELECT node, part, pci_address, kind, part, 0 FROM tree WHERE kind IN ('gpu', 'nic')
    UNION ALL
    SELECT node, card, up.pci_address, up.kind, parent, height + 1
    FROM up JOIN tree USING (node, part) WHERE parent IS NOT NULL)
SELECT node, pci_address, kind AS card_kind, part, max(height) OVER (PARTITION BY node, card) - height + 1 AS depth
FROM up;
-- A virtual machine shows its cards on no root port, and then not even their socket is real.
DELETE FROM above WHERE (node, pci_address) NOT IN (
    SELECT node, above.pci_address FROM above JOIN tree USING (node, part) WHERE kind = 'root port');

CREATE TEMP TABLE path (gpu INTEGER, depth INTEGER, part, PRIMARY KEY (gpu, depth));
INSERT INTO path SELECT gpu, 0, -1 FROM gpu;
INSERT INTO path SELECT gpu, depth, part FROM gpu JOIN above USING (node, pci_address);

CREATE TEMP TABLE part_name (node INTEGER, part, kind, name, PRIMARY KEY (node, part));
INSERT INTO part_name
WITH RECURSIVE down (node, part, kind, root_port, name) AS (
    SELECT node, part, kind, 'root port ' || pci_address, 'root port ' || pci_address FROM tree WHERE kind = 'root port'
    UNION ALL
    SELECT node, tree.part, tree.kind, root_port, root_port || ' and switch ' || pci_address
    FROM down JOIN tree USING (node) WHERE parent = down.part AND tree.kind = 'switch')
SELECT node, part, kind, name FROM down
UNION ALL SELECT node, part, kind, 'socket ' || socket FROM tree WHERE kind = 'socket';

-- Groups ------------------------------------------------------------------------------------------------

CREATE TEMP TABLE member AS
SELECT dense_rank() OVER (ORDER BY study, party_key, iif(party_key = 0, gpu, 0)) AS group_number,
       study, gpu, members, rate, low, high
FROM plain JOIN study USING (node, backend, direction, size) WHERE slots = 1;
DELETE FROM member WHERE group_number IN (SELECT group_number FROM member GROUP BY group_number HAVING count(*) <> members);
CREATE INDEX temp.member_by_group ON member (group_number);
CREATE INDEX temp.member_by_gpu ON member (study, gpu, members);

-- `ideal` is the sum of the rates that the group's GPUs reach alone. `fork` is the depth of the nearest
-- switch, root port or socket that they all share.
CREATE TEMP TABLE device_group (group_number INTEGER PRIMARY KEY, study, gpus, labels, listed, total, low, high, ideal, ideal_low, fork, part);
INSERT INTO device_group
SELECT group_number, study, count(*), group_concat(label, ' '), group_concat(label, ', '), sum(rate), sum(low), sum(high),
       iif(count(alone_rate) = count(*), sum(alone_rate), NULL), sum(alone_low), NULL, NULL
FROM (SELECT own.*, label, alone.rate AS alone_rate, alone.low AS alone_low
      FROM member AS own JOIN gpu USING (gpu)
      LEFT JOIN member AS alone ON (alone.study, alone.gpu, alone.members) = (own.study, own.gpu, 1)
      ORDER BY own.group_number, own.gpu)
GROUP BY group_number;

-- Each group's total rate through each part of the tree.
CREATE TEMP TABLE flow AS
SELECT group_number, study, part, depth, count(*) AS gpus, sum(rate) AS rate
FROM member JOIN path USING (gpu) GROUP BY group_number, part;
CREATE INDEX temp.flow_by_group ON flow (group_number);
CREATE INDEX temp.flow_by_part ON flow (study, part);
CREATE INDEX temp.device_group_by_study ON device_group (study, gpus);
UPDATE device_group
SET (fork, part) = (SELECT max(depth), part FROM flow WHERE group_number = +device_group.group_number AND gpus = +device_group.gpus);

-- Below the fork, a group's GPUs go separate ways. Each branch can carry at least what the best
-- smaller group within it got, so a group that gets less than the sum of those is held at its fork.
CREATE TEMP TABLE held AS
WITH branched AS (
    SELECT group_number, member.study, member.gpu, gpus,
           coalesce(path.part, -2 - member.gpu) AS branch
    FROM member JOIN device_group USING (group_number) LEFT JOIN path ON path.gpu = member.gpu AND depth = fork + 1 WHERE gpus > 1),
within AS (
    SELECT own.group_number, branch, other.group_number AS smaller
    FROM branched AS own JOIN member AS other ON (other.study, other.gpu) = (own.study, own.gpu) AND other.members < own.gpus
    GROUP BY own.group_number, branch, other.group_number HAVING count(*) = other.members),
branch_best AS (
    SELECT within.group_number, max(total) AS total, low
    FROM within JOIN device_group ON device_group.group_number = smaller GROUP BY within.group_number, branch)
SELECT device_group.* FROM device_group
JOIN (SELECT group_number, sum(total) AS expected, sum(low) AS expected_low FROM branch_best GROUP BY group_number)
USING (group_number), settings
WHERE total < bar * expected AND high < expected_low;

-- A part is a limit only if nothing has got more through it, no smaller group is held there at a lower
-- rate, and no part above has the same limit.
CREATE INDEX temp.held_by_part ON held (study, part);
CREATE TEMP TABLE ceiling AS
SELECT study, part, fork, avg(total) AS rate, gpus, group_number, min(gpus + total / 1e9)
FROM held, settings
WHERE total >= bar * (SELECT max(rate) FROM flow WHERE study = +held.study AND part = +held.part)
GROUP BY study, part;
CREATE INDEX temp.ceiling_by_part ON ceiling (study, part);
DELETE FROM ceiling WHERE gpus > (SELECT min(gpus) FROM held WHERE (study, part) = (ceiling.study, ceiling.part));
DELETE FROM ceiling WHERE EXISTS (
    SELECT 1 FROM ceiling AS upper JOIN flow USING (study, part), settings
    WHERE flow.group_number = ceiling.group_number AND upper.fork < ceiling.fork AND ceiling.rate >= bar * upper.rate);

-- The limits that each group ran into.
CREATE TEMP TABLE cause AS
SELECT flow.group_number, coalesce(name, 'unexplained') AS name
FROM flow JOIN ceiling USING (study, part) JOIN study USING (study) LEFT JOIN part_name USING (node, part), settings
WHERE flow.gpus > 1 AND flow.rate BETWEEN bar * ceiling.rate AND ceiling.rate / bar;
CREATE INDEX temp.cause_by_group ON cause (group_number);

CREATE TEMP VIEW judged AS
SELECT device_group.*, node, host, backend, direction, size, copies,
       group_number IN (SELECT group_number FROM cause) AS has_cause,
       coalesce(total < bar * ideal AND high < ideal_low, 0) AS falls_short
FROM device_group JOIN study USING (study) JOIN node USING (node), settings;

-- One GPU at a time -------------------------------------------------------------------------------------

-- Each variant of a copy (pageable memory, far memory, a busy network), at the largest size at which a plain copy also ran.
CREATE TEMP TABLE contrast AS
SELECT gpu, study, CASE WHEN other.is_busy THEN 'busy' WHEN other.numa = 'far' THEN 'far' ELSE other.memory END AS way,
       max(other.size) AS size, other.rate, plain.rate AS plain_rate,
       other.rate < bar * plain.rate AND other.high < plain.low AS is_slower,
       (SELECT value FROM main.metrics WHERE (result_id, name) = (other.result_id, 'network_rate')) AS network_rate
FROM copy AS other JOIN plain USING (gpu, node, backend, direction, members, size)
JOIN study USING (node, backend, direction), settings
WHERE members = 1 AND other.numa <> 'any' AND other.is_busy + (other.numa = 'far') + (other.memory <> 'pinned') = 1
GROUP BY gpu, study, way;

CREATE INDEX temp.contrast_by_study ON contrast (study);

-- The network card that shares the longest PCIe path with a GPU, if the two share more than the socket.
CREATE TEMP TABLE neighbour AS
SELECT gpu, nic.pci_address AS nic, name, max(path.depth)
FROM gpu JOIN path USING (gpu) JOIN part_name USING (node, part) JOIN above AS nic USING (node, part)
WHERE card_kind = 'nic' AND kind <> 'socket' GROUP BY gpu;

-- Findings ----------------------------------------------------------------------------------------------

CREATE TEMP TABLE finding (node INTEGER, finding, direction, place, gpus, limit_rate, expected_rate, sentence);

INSERT INTO finding
SELECT judged.node, coalesce(kind, 'unexplained'), direction, name, judged.gpus, ceiling.rate, ideal,
       printf('%s stop scaling at %d GPUs%s: %.1f GB/s together%s.%s', copies, judged.gpus,
              coalesce(', which share ' || name, ', unexplained by the PCIe tree'), total,
              iif(ideal IS NULL, '', printf(', against %.1f if each kept its own speed', ideal)),
              iif(kind = 'socket', ' The limit is its memory or its PCIe controller.', ''))
FROM ceiling JOIN judged USING (group_number) LEFT JOIN part_name ON (part_name.node, part_name.part) = (judged.node, ceiling.part);

INSERT INTO finding
SELECT node, 'unexplained', direction, labels, gpus, total, ideal,
       printf('%s of %s reach %.1f GB/s together, against %.1f if each kept its own speed: unexplained%s.',
              copies, listed, total, ideal, iif(others, printf(', as in %d more groups', others), ''))
FROM (SELECT *, min(gpus + total / ideal), count(*) - 1 AS others FROM judged WHERE falls_short AND NOT has_cause GROUP BY study);

INSERT INTO finding
SELECT node, 'slow link', NULL, label, 1, rate, NULL, sentence || iif(rate IS NULL, '.', printf(': %.1f GB/s.', rate))
FROM (SELECT *, (SELECT rate FROM study CROSS JOIN member USING (study) WHERE (study.node, member.gpu, members) = (card.node, card.card, 1) ORDER BY study) AS rate
      FROM slow_link JOIN card USING (card));

-- A card that is slow alone, although its link reports full generation and width.
INSERT INTO finding
SELECT node, 'unexplained', direction, label, 1, rate, usual,
       printf('%s of %s alone reach %.1f GB/s, and those of its like %.1f: unexplained.', copies, label, rate, usual)
FROM (SELECT study.node, direction, copies, label, rate, high,
             (sum(rate) OVER alike - rate) / (count(*) OVER alike - 1) AS usual,
             (sum(low) OVER alike - low) / (count(*) OVER alike - 1) AS usual_low
      FROM member JOIN study USING (study) JOIN gpu USING (gpu, node) WHERE members = 1 AND gpu NOT IN (SELECT card FROM slow_link)
      WINDOW alike AS (PARTITION BY study, device)), settings
WHERE rate < bar * usual AND high < usual_low;

INSERT INTO finding
SELECT study.node, 'far socket', direction, group_concat(label, ' '), count(*), avg(rate), avg(plain_rate),
       printf('from far memory, %s reach %.1f GB/s against %.1f from near, on %d GPU%s. Bind each process beside its GPU.',
              copies, avg(rate), avg(plain_rate), count(*), iif(count(*) = 1, '', 's'))
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) WHERE way = 'far' AND is_slower GROUP BY study;

INSERT INTO finding
SELECT study.node, iif(nic IS NULL, 'unexplained', 'network card'), direction, coalesce(name, group_concat(label, ' ')),
       count(*), avg(rate), avg(plain_rate),
       printf('network traffic slows the %s of %s from %.1f to %.1f GB/s: %s.', copies, group_concat(label, ', '),
              avg(plain_rate), avg(rate), coalesce('network card ' || nic || ' shares ' || name, 'unexplained by the PCIe tree'))
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) LEFT JOIN neighbour USING (gpu)
WHERE way = 'busy' AND is_slower GROUP BY study, nic, name;

-- Ranks on one card take turns, whatever its link could carry.
CREATE TEMP TABLE sharing AS
SELECT study, gpu, slots AS ranks, rate, low, high, max(iif(slots = 1, rate, NULL)) OVER (PARTITION BY study, gpu) AS alone,
       max(slots) OVER (PARTITION BY study, gpu) AS most
FROM plain JOIN study USING (node, backend, direction, size) WHERE members = slots;
DELETE FROM sharing WHERE most = 1;

INSERT INTO finding
SELECT study.node, 'sharing', direction, label, 1, min(rate), alone,
       printf('%s of ranks that share the card %s total %s. They take turns on one card: %s the sharing, not the link.', copies, label,
              group_concat(printf('%.1f GB/s with %d', rate, ranks), ', '),
              iif(min(rate) < bar * alone, 'the loss is due to', 'each one''s lower rate is due to'))
FROM (SELECT * FROM sharing ORDER BY ranks) JOIN study USING (study) JOIN gpu USING (gpu, node), settings GROUP BY study, gpu;

-- What is missing ---------------------------------------------------------------------------------------

CREATE TEMP TABLE excuse AS
SELECT node, benchmark, changed_conditions, reason
FROM results CROSS JOIN sighting USING (device_key) CROSS JOIN (SELECT card, node FROM card) USING (card)
WHERE status = 'skipped' AND benchmark IN ('transfer', 'peer') GROUP BY 1, 2, 3;

CREATE INDEX temp.excuse_by_node ON excuse (node);

-- NOT IN takes one text, since with a pair of values SQLite reads the whole list for each miss.
CREATE TEMP TABLE gap AS
WITH topic (topic, what, pattern) AS (
    VALUES ('alone', 'each GPU alone', '{}'), ('pairs', 'GPUs in pairs', '%"pairs"%'),
           ('all', 'all GPUs together', '%"node"%'), ('far', 'near against far memory', '%"far"%'),
           ('pageable', 'pinned against pageable memory', NULL), ('sizes', 'small copies', NULL),
           ('busy', 'the effect of network traffic, which takes two nodes', '%"busy"%'), ('peer', 'copies between GPUs', NULL)),
covered (node, topic) AS (
    SELECT node, CASE judged.gpus WHEN 1 THEN 'alone' WHEN 2 THEN 'pairs' END FROM judged
    UNION SELECT node, 'all' FROM judged JOIN node USING (node, gpus) WHERE gpus > 1
    UNION SELECT node, way FROM contrast JOIN study USING (study)
    UNION SELECT node, 'sizes' FROM plain WHERE members = 1 GROUP BY gpu, backend, direction HAVING count(*) > 2
    UNION SELECT node, 'peer' FROM figure WHERE benchmark = 'peer' AND objection IS NULL)
SELECT node, host, topic, what,
       coalesce((SELECT reason FROM excuse WHERE excuse.node = node.node
                 AND iif(topic = 'peer', benchmark = 'peer', benchmark = 'transfer' AND changed_conditions LIKE pattern)),
                iif(gpus = 1 AND topic IN ('pairs', 'all', 'peer'), 'the runs had one device', NULL)) AS reason
FROM node, topic WHERE node || topic NOT IN (SELECT node || topic FROM covered WHERE topic IS NOT NULL);

-- The report --------------------------------------------------------------------------------------------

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

-- A copy's time is interpolated linearly between two measured sizes.
CREATE TEMP TABLE half AS
SELECT study, gpu, peak, min(size),
       peak / 2 * (smaller / slower - smaller * slope) / (1 - peak / 2 * slope) AS half_size
FROM (SELECT *, (size / rate - smaller / slower) / (size - smaller) AS slope
      FROM (SELECT study, gpu, plain.size, rate, lag(plain.size) OVER sizes AS smaller, lag(rate) OVER sizes AS slower,
                   max(rate) OVER (PARTITION BY study, gpu) AS peak
            FROM plain JOIN study USING (node, backend, direction) WHERE members = 1
            WINDOW sizes AS (PARTITION BY study, gpu ORDER BY plain.size)))
WHERE slower < peak / 2 AND rate >= peak / 2 GROUP BY study, gpu;
CREATE INDEX temp.half_by_study ON half (study);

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

-- Work with more flops for each uploaded byte takes longer to compute than to upload.
CREATE TEMP TABLE ridge AS
WITH arithmetic AS (
    SELECT gpu, json_extract(params, '$.precision') AS precision, max(rate) AS gflops, 'measured' AS basis
    FROM figure
    WHERE benchmark = 'flops' AND objection IS NULL AND json_extract(params, '$.intensity') = 'max' AND changed_conditions = '{}' AND members = 1
    GROUP BY gpu, precision),
known AS (
    SELECT * FROM arithmetic
    UNION ALL SELECT gpu, precision, iif(precision = 'fp32', peak_fp32, peak_fp64), 'rated'
    FROM gpu, (SELECT 'fp32' AS precision UNION SELECT 'fp64') WHERE gpu || precision NOT IN (SELECT gpu || precision FROM arithmetic))
SELECT study, gpu, precision, gflops, basis, gflops / max(iif(members = 1, rate, NULL)) AS alone,
       iif(max(members) > 1, gflops / min(rate), NULL) AS contended
FROM member JOIN study USING (study) JOIN known USING (gpu)
WHERE direction = 'h2d' AND gflops IS NOT NULL GROUP BY study, gpu, precision;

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
WHERE benchmark = 'peer' AND objection IS NULL ORDER BY own.host, backend, changed_conditions, own.gpu, peer.gpu;

-- section: findings
-- heading: host
SELECT host, finding, direction, place, finding.gpus, limit_rate, expected_rate, 'GB/s' AS unit
FROM finding JOIN node USING (node) ORDER BY host, finding.rowid;

-- section: gaps
-- heading: host
SELECT host, what AS not_measured, reason, 'jobs/pcie-study.yaml' AS job FROM gap ORDER BY host;

-- section: verdict
WITH sentences (node, place, sentence) AS (
    SELECT node, 1, sentence FROM finding
    UNION ALL
    SELECT node, 2, printf('%s scale to %d GPUs%s: %.1f GB/s, %.0f%% of their rates alone.', copies, gpus,
                              iif(gpus < (SELECT gpus FROM node WHERE node.node = largest.node), ', the most that ran together', ''),
                              total, 100 * total / ideal)
    FROM (SELECT *, max(gpus - total / ideal / 10) FROM judged WHERE ideal IS NOT NULL GROUP BY study) AS largest
    WHERE gpus > 1 AND study NOT IN (SELECT study FROM judged WHERE falls_short UNION SELECT study FROM ceiling)
    UNION ALL
    SELECT study.node, 3,
           printf('one GPU''s %s reach %.1f GB/s', copies, (SELECT avg(rate) FROM member JOIN gpu USING (gpu) WHERE (study, members) = (study.study, 1) AND is_typical)) ||
           coalesce((SELECT printf(', and %.0f%% of that from pageable memory', 100 * avg(rate / plain_rate))
                     FROM contrast JOIN gpu USING (gpu) WHERE (study, way) = (study.study, 'pageable') AND is_typical GROUP BY study), '') ||
           coalesce((SELECT printf('; half the peak takes copies of %.0f KiB', avg(half_size) / 1024)
                     FROM half JOIN gpu USING (gpu) WHERE study = study.study AND is_typical GROUP BY study), '') || '.'
    FROM study WHERE direction <> 'both' AND study IN (SELECT study FROM member JOIN gpu USING (gpu) WHERE members = 1 AND is_typical)
    UNION ALL
    SELECT node, 4, printf('in %s, the link stops mattering above %.0f flops for each byte uploaded%s.', upper(precision), max(alone),
                              iif(max(contended) * bar > max(alone), printf(', or %.0f when the GPUs upload together', max(contended)), ''))
    FROM ridge JOIN study USING (study) JOIN gpu USING (gpu, node), settings WHERE alone IS NOT NULL AND is_typical GROUP BY node, precision
    UNION ALL
    SELECT node, 5, printf('not measured: %s. jobs/pcie-study.yaml does that where the machine can.', group_concat(what, '; '))
    FROM gap GROUP BY node
    UNION ALL
    SELECT node, 0, sentence FROM left_out WHERE benchmark IN ('transfer', 'peer'))
SELECT verdict FROM (
    SELECT host || ': ' || sentence AS verdict, host, node, place FROM sentences JOIN node USING (node)
    UNION ALL
    SELECT 'Nothing was measured, so nothing is known of the links. Run jobs/pcie-study.yaml.', NULL, NULL, 0
    WHERE NOT EXISTS (SELECT 1 FROM node))
ORDER BY host, node, place;
