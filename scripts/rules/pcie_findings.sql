-- What slows a node's copies, and what was not measured there.

-- A finding of the sort `limit` is of GPUs that slow each other. A message has no capital at its start, since it follows a host's name.
CREATE TEMP TABLE finding (node INTEGER, study INTEGER, finding, sort, place, gpus, limit_rate, expected_rate, message);

INSERT INTO finding
SELECT judged.node, judged.study, coalesce(kind, 'unexplained'), 'limit', name, judged.gpus, ceiling.rate, ideal,
       json_object('template', iif(kind IS NULL, '{gpus} GPUs slow each other, which the PCIe tree does not explain: their {copies} total {total:rate}[, {share:percent} of their rates alone].',
                                   '{gpus} GPUs that share {part}[ ({suspects})] slow each other: their {copies} total {total:rate}[, {share:percent} of their rates alone].'),
                   'copies', json(copies), 'gpus', judged.gpus, 'part', name, 'total', total, 'unit', 'GB/s', 'share', total / ideal,
                   'suspects', iif(kind = 'socket', 'its memory or its PCIe controller', NULL))
FROM ceiling JOIN judged USING (group_number) LEFT JOIN part_name ON (part_name.node, part_name.part) = (judged.node, ceiling.part);

INSERT INTO finding
SELECT node, study, 'unexplained', 'limit', labels, gpus, total, ideal,
       json_object('template', '{copies} of {gpus} reach {total:rate} together, {share:percent} of their rates alone, which the PCIe tree does not explain[; {others} more {others|group falls|groups fall} short too].',
                   'copies', json(copies), 'gpus', json(listed), 'total', total, 'unit', 'GB/s', 'share', total / ideal, 'others', nullif(others, 0))
FROM (SELECT *, min(gpus + total / 1e9), count(*) - 1 AS others FROM judged WHERE falls_short AND NOT has_cause GROUP BY study);

INSERT INTO finding
SELECT node, NULL, 'slow link', 'slow card', label, 1, rate, NULL, json_object('template', '{link}[: {rate:rate}].', 'link', json(message), 'rate', rate, 'unit', 'GB/s')
FROM (SELECT *, (SELECT rate FROM study CROSS JOIN member USING (study) WHERE (study.node, member.gpu, members) = (card.node, card.card, 1) ORDER BY study) AS rate
      FROM slow_card JOIN card USING (card));

INSERT INTO finding
SELECT node, study, 'unexplained', 'slow card', label, 1, rate, usual,
       json_object('template', '{copies} of {gpu} alone reach {rate:rate}, and those of the node''s other cards of that model {usual:rate}. The links do not explain the difference.',
                   'copies', json(copies), 'gpu', label, 'rate', rate, 'usual', usual, 'unit', 'GB/s')
FROM slow_alone JOIN study USING (study) JOIN gpu USING (gpu, node);

INSERT INTO finding
SELECT study.node, study, 'far socket', 'memory', group_concat(label, ' '), count(*), avg(rate), avg(plain_rate),
       json_object('template', '{copies} reach {far:rate} with the far socket''s memory and {near:rate} with the near one''s, on {gpus} {gpus|GPU|GPUs}. Bind each process to its GPU''s socket.',
                   'copies', json(copies), 'far', avg(rate), 'near', avg(plain_rate), 'unit', 'GB/s', 'gpus', count(*))
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) WHERE way = 'far' AND is_slower GROUP BY study;

INSERT INTO finding
SELECT study.node, study, iif(nic IS NULL, 'unexplained', 'network card'), 'network', coalesce(name, group_concat(label, ' ')), count(*), avg(rate), avg(plain_rate),
       json_object('template', iif(nic IS NULL, 'network traffic slows the {copies} of {gpus} from {idle:rate} to {busy:rate}, which the PCIe tree does not explain.',
                                   'network traffic slows the {copies} of {gpus} from {idle:rate} to {busy:rate}: network card {nic} shares {part}.'),
                   'copies', json(copies), 'gpus', json_group_array(label), 'idle', avg(plain_rate), 'busy', avg(rate), 'unit', 'GB/s', 'nic', nic, 'part', name)
FROM contrast JOIN study USING (study) JOIN gpu USING (gpu, node) LEFT JOIN neighbour USING (gpu)
WHERE way = 'busy' AND is_slower GROUP BY study, nic, name;

INSERT INTO finding
SELECT study.node, study, 'sharing', 'ranks', label, 1, min(rate), alone,
       json_object('template', '{copies} of ranks that share the card {gpu} total {totals}. The ranks take turns on one card: {effect} is due to the sharing, not the link.',
                   'copies', json(copies), 'gpu', label, 'effect', iif(min(rate) < bar * alone, 'the loss', 'each rank''s lower rate'),
                   'totals', json_group_array(json_object('template', '{rate:rate} with {ranks}', 'rate', rate, 'unit', 'GB/s', 'ranks', ranks)))
FROM (SELECT * FROM sharing ORDER BY ranks) JOIN study USING (study) JOIN gpu USING (gpu, node), settings GROUP BY study, gpu;
CREATE INDEX temp.finding_by_study ON finding (study);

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
    UNION SELECT node, 'peer' FROM figure WHERE benchmark = 'peer')
SELECT node, host, topic, what,
       coalesce((SELECT reason FROM excuse WHERE excuse.node = node.node
                 AND iif(topic = 'peer', benchmark = 'peer', benchmark = 'transfer' AND changed_conditions LIKE pattern)),
                iif(gpus = 1 AND topic IN ('pairs', 'all', 'peer'), 'the runs had one device', NULL)) AS reason
FROM node, topic WHERE node || topic NOT IN (SELECT node || topic FROM covered WHERE topic IS NOT NULL);
