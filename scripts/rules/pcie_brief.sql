-- The brief of `report pcie`. The figures are those of one node, the example of kind 1, so that --all has each of them.

CREATE TEMP VIEW covered AS SELECT device, gpu AS card, host, measured_at FROM gpu LEFT JOIN (SELECT gpu, max(measured_at) AS measured_at FROM figure GROUP BY gpu) USING (gpu);
.read '|gpuvet generate rules/scope'

CREATE TEMP TABLE example AS
SELECT kind.*, backend, copies, (SELECT count(*) FROM node) AS all_nodes, iif((SELECT count(*) FROM node) > 1, host, NULL) AS named_host,
       (SELECT rowid FROM finding WHERE study = kind.study AND sort = 'limit' ORDER BY gpus, limit_rate) AS limit_id
FROM kind LEFT JOIN study USING (study) WHERE kind = 1;

-- What bears the answer out: the limit if there is one, or else the largest group, or else one GPU.
CREATE TEMP TABLE evidence AS
SELECT message FROM example JOIN finding ON finding.rowid = limit_id;
INSERT INTO evidence
SELECT json_object('template', 'the {copies} of {gpus} GPUs total {total:rate}[, {share:percent} of their rates alone].',
                   'copies', json(copies), 'gpus', device_group.gpus, 'total', total, 'unit', 'GB/s', 'share', total / ideal)
FROM example JOIN device_group USING (study) WHERE device_group.gpus = coalesce(untold, nullif(fit, 1), nullif(most, 1)) AND limit_id IS NULL ORDER BY total DESC LIMIT 1;
INSERT INTO evidence
SELECT json_object('template', 'one {device} reaches {rates}.', 'device', iif((SELECT count(DISTINCT device) FROM gpu) > 1, device, 'GPU'), 'rates', json_group_array(json(rate)))
FROM (SELECT device, json_object('template', '{rate:rate} in {copies}[ ({better_rate:rate} in copies of {better_size:size})]', 'rate', rate, 'unit', 'GB/s',
                                 'copies', json_remove(study.copies, '$.api'), 'better_rate', better_rate, 'better_size', better_size) AS rate
      FROM example JOIN study USING (node, backend) JOIN typical ON typical.study = study.study WHERE outcome = 'alone' AND (direction <> 'both' OR study.study = example.study) ORDER BY study.study)
GROUP BY device LIMIT 1;

-- What the answer alone would hide.
CREATE TEMP TABLE exception AS
SELECT json_object('template', 'Fewer GPUs fit in {hosts:some_hosts}.', 'hosts', json_group_array(other.host)) AS message
FROM example JOIN node_fit AS other ON other.too_many <= example.fit GROUP BY 1 = 1
UNION ALL
SELECT json_object('template', '{cards} {cards|GPU has|GPUs have} a slow link or slow copies even alone.', 'cards', count(*))
FROM (SELECT DISTINCT node, place FROM finding WHERE sort = 'slow card') GROUP BY 1 = 1;

-- A node with one GPU has no sharing to prove.
-- section: answer
SELECT json_object('template', CASE WHEN nodes = all_nodes OR outcome IN ('alone', 'never alone', 'nothing') THEN '{fit:capital}'
                                    WHEN nodes = 1 THEN 'In {host}, {fit}' ELSE 'In {nodes} of {all_nodes} nodes, {fit}' END,
                   'fit', json(message), 'host', host, 'nodes', nodes, 'all_nodes', all_nodes) AS answer,
       CASE WHEN EXISTS (SELECT 1 FROM finding WHERE sort = 'slow card') THEN 'warning' WHEN outcome = 'nothing' OR outcome NOT IN ('limited', 'fits') AND gpus > 1 THEN 'unproven' END AS state
FROM example JOIN fit_message USING (node)
UNION ALL
SELECT json_object('template', iif(named_host IS NULL OR nodes = 1 AND outcome IN ('limited', 'fits', 'noisy'), '{evidence:capital}', 'In {host}, for example, {evidence}'),
                   'evidence', json(message), 'host', host), NULL
FROM example, evidence WHERE outcome <> 'fits' OR limit_id OR NOT EXISTS (SELECT 1 FROM exception)
UNION ALL
SELECT message, NULL FROM exception
UNION ALL
SELECT 'Not measured: no GPU has run.', 'unproven' WHERE NOT EXISTS (SELECT 1 FROM example);

-- section: kinds
-- render: nodes, GPUs_in_each, can_copy_at_once
SELECT json_object('template', '{hosts:some_hosts}', 'hosts', json(hosts)) AS nodes, json_object('template', '{gpus} × {devices}', 'gpus', gpus, 'devices', json(devices)) AS GPUs_in_each,
       json_object('template', CASE outcome WHEN 'limited' THEN iif(fit > 1, '{fit}, but not {too_many}', 'fewer than {too_many}') WHEN 'fits' THEN 'at least {fit}' WHEN 'noisy' THEN '[at least {several}; ]too noisy at {untold}' ELSE 'not measured' END,
                   'fit', fit, 'several', nullif(fit, 1), 'too_many', too_many, 'untold', untold) AS can_copy_at_once
FROM kind WHERE (SELECT count(*) FROM kind) > 1 ORDER BY kind;

-- section: together
-- title: GPUs that copy at once: their total rate, and its share of their rates alone
-- render: copies, best_group, worst_group, limited_by
WITH shown AS (
    SELECT judged.*, json_object('template', '{total:rate}[ ({share:percent})]', 'total', total, 'unit', 'GB/s', 'share', total / ideal) AS cell
    FROM judged WHERE study = (SELECT study FROM example) AND gpus > 1)
SELECT named_host AS node, json_object('template', '{copies:capital}', 'copies', json(example.copies)) AS copies, best.gpus AS GPUs, best.cell AS best_group, iif(groups > 1, worst.cell, NULL) AS worst_group,
       iif(is_short, json_object('template', '{parts:clauses}', 'parts', json((
           SELECT json_group_array(DISTINCT coalesce(name, 'unexplained')) FROM shown LEFT JOIN cause USING (group_number) WHERE gpus = best.gpus AND falls_short))), NULL) AS limited_by
FROM example, (SELECT gpus, cell, max(total) FROM shown GROUP BY gpus) AS best
JOIN (SELECT gpus, cell, min(total) FROM shown GROUP BY gpus) AS worst ON worst.gpus = best.gpus
JOIN (SELECT gpus, count(*) AS groups, max(falls_short) AS is_short FROM shown GROUP BY gpus) AS every ON every.gpus = best.gpus ORDER BY best.gpus;

-- section: one_gpu
-- title: One GPU at a time
-- render: copy, rate, share_of_the_link, with_pageable_memory, half_the_peak_at
SELECT named_host AS node, iif(json_array_length(devices) > 1, device, NULL) AS model,
       json_object('benchmark', 'transfer', 'params', json_object('direction', direction, 'size', typical.size), 'backend', iif(json_extract(study.copies, '$.api') IS NULL, NULL, backend)) AS copy,
       json_object('template', '{rate:rate}[ ({better_rate:rate} at {better_size:size})]', 'rate', rate, 'unit', 'GB/s', 'better_rate', better_rate, 'better_size', better_size) AS rate,
       json_object('template', '[{share:percent}]', 'share', link_share) AS share_of_the_link,
       json_object('template', '[{share:percent} as fast]', 'share', pageable_share) AS with_pageable_memory,
       json_object('template', '[{size:size}]', 'size', round(half_size)) AS half_the_peak_at
FROM example JOIN study USING (node, backend) JOIN typical ON typical.study = study.study ORDER BY device, study.study LIMIT 6;

-- The sort of limit that the answer names is not said again.
-- section: also_found
-- render: nodes, also_found
SELECT iif(all_nodes > 1, json_object('template', '{hosts:some_hosts}', 'hosts', json(worst.hosts)), NULL) AS nodes,
       json_object('template', iif(json_array_length(worst.hosts) > 1, 'In {host}, for example, {finding}', '{finding:capital}'), 'host', worst.host, 'finding', json(message)) AS also_found
FROM example, (SELECT sort, finding, host, message, json_group_array(DISTINCT host) AS hosts, min(coalesce(limit_rate, 1e9)) FROM finding JOIN node USING (node) GROUP BY sort, finding) AS worst
WHERE NOT EXISTS (SELECT 1 FROM finding WHERE rowid = limit_id AND (sort, finding) = (worst.sort, worst.finding)) ORDER BY sort <> 'slow card', sort;

-- section: cautions
SELECT message FROM left_out WHERE benchmark = 'transfer'
UNION ALL
SELECT 'The node shows no PCIe tree, as in a virtual machine, so gpuvet cannot name the part that limits the copies.'
FROM example WHERE limit_id AND node NOT IN (SELECT node FROM above)
UNION ALL
SELECT json_object('template', '{ridge:capital}', 'ridge', json(message)) FROM example JOIN ridge_message USING (node);

-- section: next
SELECT 'To measure how GPUs share PCIe, on a server with several GPUs: gpuvet run pcie-study' WHERE NOT EXISTS (SELECT 1 FROM example WHERE untold OR too_many OR fit >= max(gpus, 2))
UNION ALL SELECT 'To measure again for longer, on an idle node: gpuvet run pcie-study --set measure.max_time=2s' FROM example WHERE untold
UNION ALL SELECT 'To see which GPUs share a link, on the node: gpuvet topology' FROM example WHERE limit_id
UNION ALL SELECT 'To list the cards with a slow link: gpuvet report fleet' WHERE EXISTS (SELECT 1 FROM slow_card)
UNION ALL SELECT json_object('template', 'For one node: gpuvet report pcie --select host:{host}', 'host', host) FROM kind WHERE kind = 2;
