-- The same work in two selections, side by side
--
-- gpuvet fills `gate`, and side.sql the tables named kept_*. docs/compare.md explains the rules.
--
-- param: tolerance share    a smaller difference is no finding: 3%, and 10% over the link

.read '|gpuvet generate rules/sides'

-- What went wrong in A is not held against B, unless it puts A's rates in doubt.
UPDATE finding SET severity = 'warning'
WHERE rowid IN (SELECT id FROM side_finding WHERE side = 'a' AND kind NOT IN ('not_credible', 'future_date'))
   OR node IS NULL AND card IS NULL AND facts NOT IN (SELECT facts FROM kept_finding WHERE side = 'b');

-- How many cards a node should have is settled by A.
DELETE FROM finding WHERE rule IN ('hidden', 'missing/fewer');

-- The cards ---------------------------------------------------------------------------------------------

-- `twin` is the same card on the other side. An id that is not unique in the world is taken with the name of its host.
CREATE TEMP TABLE side_card (card INTEGER PRIMARY KEY, side, node, identity, twin, label, model, device_index, pci_address, seen, is_imported);
INSERT INTO side_card
SELECT card, owner, node, iif(card_id = present.device_id, '', lower(present.host)) || present.device_id, NULL, present.host || ' ' || coalesce(pci_address, device_id),
       coalesce(model, device), device_index, pci_address, present.seen, (SELECT is_imported FROM main.devices WHERE device_key = present.device_key)
FROM present JOIN node USING (node) WHERE present.is_selected;
CREATE INDEX temp.side_card_by_identity ON side_card (identity, side);
CREATE INDEX temp.side_card_by_node ON side_card (node);
UPDATE side_card SET twin = (SELECT iif(sum(side = 'a') = 1 AND sum(side = 'b') = 1, sum(card) - side_card.card, NULL) FROM side_card AS same WHERE identity = side_card.identity);
UPDATE side_card SET label = (SELECT label FROM side_card AS other WHERE card = side_card.twin) WHERE side = 'a' AND twin;

-- The node of B that stands for a node of A: the one with most of its cards, or else the one with its name, unless they are two vendors'.
CREATE TEMP TABLE counterpart (node INTEGER PRIMARY KEY, b_node);
INSERT INTO counterpart
SELECT node, b_node FROM (
    SELECT node, b_node, max(cards) FROM (SELECT a.node, b.node AS b_node, count(*) AS cards FROM side_card AS a JOIN side_card AS b ON b.card = a.twin WHERE a.side = 'a' GROUP BY 1, 2)
    GROUP BY node);
CREATE INDEX temp.node_by_name ON node (name COLLATE NOCASE);
INSERT OR IGNORE INTO counterpart
SELECT a.node, b.node FROM node AS a JOIN node AS b ON b.name = a.name COLLATE NOCASE
WHERE (a.owner, b.owner) = ('a', 'b') AND (a.vendor <> b.vendor) IS NOT 1 AND a.node IN (SELECT node FROM side_card WHERE NOT is_imported);

-- Where the sides share a node, each card of A needs itself or a replacement in B. A replacement is a card that is new to the node.
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT 'missing/side_node', 'unproven', 'node', node, max(seen), json_object('cards', count(*)) FROM side_card
WHERE side = 'a' AND NOT is_imported AND node NOT IN (SELECT node FROM counterpart) AND EXISTS (SELECT 1 FROM counterpart) GROUP BY node;
INSERT INTO finding (rule, severity, subject, card, last_seen)
SELECT 'missing/side_card', 'unproven', 'card', card, seen
FROM (SELECT card, seen, identity, row_number() OVER (PARTITION BY node ORDER BY pci_address IN (SELECT pci_address FROM side_card WHERE node = b_node) DESC, card) AS place,
             (SELECT count(*) FROM side_card AS b WHERE b.node = b_node AND (SELECT node FROM side_card WHERE card = b.twin) IS NOT a.node) AS replacements
      FROM side_card AS a JOIN counterpart USING (node) WHERE twin IS NULL AND NOT is_imported)
WHERE place > replacements AND identity NOT IN (SELECT card_id FROM card JOIN node USING (node) WHERE state = 'missing' AND owner = 'b');
INSERT INTO finding (rule, severity, subject, facts)
SELECT 'missing/side_fewer', 'unproven', 'data', json_object('a', a, 'b', b)
FROM (SELECT sum(side = 'a' AND NOT is_imported) AS a, sum(side = 'b') AS b FROM side_card)
WHERE b < a AND NOT EXISTS (SELECT 1 FROM finding WHERE rule GLOB 'missing/side_*' OR rule = 'missing/card' AND severity = 'fail');

-- The figures -------------------------------------------------------------------------------------------

-- A card that is on both sides is compared with itself, and the others are taken together by model. Within such a figure, links
-- and cards that load their links at once are compared with those in the same position.
CREATE TEMP TABLE reading AS
SELECT own.side, own.card, peer_card, work, members, slots, coalesce(min(own.card, own.twin), own.model) AS identity, own.twin IS NOT NULL AS has_twin,
       iif(own.is_imported, (SELECT origin FROM main.attempts WHERE result_key = measurement.result_key), 'measured') AS origin,
       iif(own.twin IS NULL AND (peer_card OR is_over_link AND members > slots), own.device_index, '') || '>' ||
       coalesce('card ' || iif(own.twin, min(peer.card, peer.twin), NULL), (SELECT device_index FROM card_detail WHERE card = peer_card), '') AS position,
       rate, mean, low, high, variance / repeats AS variance, repeats, result_key, measured_at, is_stale AND NOT own.is_imported AS is_stale
FROM measurement CROSS JOIN side_card AS own USING (card) CROSS JOIN side_work USING (side, work) CROSS JOIN (SELECT case_key AS work, is_over_link FROM case_of) USING (work)
LEFT JOIN side_card AS peer ON peer.card = peer_card;

-- If all of A's cards of a model are in B too, B's further cards are compared with those.
INSERT INTO reading
SELECT side, card, peer_card, work, members, slots, model, 0, origin,
       iif(peer_card OR is_over_link AND members > slots, device_index, '') || '>' || coalesce((SELECT device_index FROM card_detail WHERE card = peer_card), ''),
       rate, mean, low, high, variance, repeats, NULL, measured_at, is_stale
FROM reading JOIN side_card USING (card, side) JOIN work USING (work)
WHERE side = 'a' AND model IN (SELECT model FROM side_card WHERE twin IS NULL GROUP BY model HAVING min(side) = 'b');
CREATE INDEX temp.reading_by_figure ON reading (side, identity, work, members, slots, origin, position);

CREATE TEMP TABLE figure AS
SELECT own.*, iif(has_twin, (SELECT label FROM side_card WHERE card = own.card), identity) AS label, work.benchmark, work.params, workload_key, work.conditions, work.unit,
       work.backend || coalesce(' with ' || json_extract(work.params, '$.library'), '') AS tool, is_over_link, coalesce(:tolerance, iif(is_over_link, 0.1, 0.03)) AS tolerance
FROM (SELECT side, identity, work, members, slots, origin, has_twin, min(card) AS card, count(*) AS readings, avg(rate) AS rate, avg(mean) AS mean, avg(low) AS low, avg(high) AS high,
             avg(variance) / count(*) AS variance, min(result_key) AS result_key
      FROM reading GROUP BY side, identity, work, members, slots, origin) AS own
JOIN work USING (work) JOIN main.cases ON cases.case_key = own.work;
CREATE INDEX temp.figure_by_work ON figure (side, workload_key, conditions, has_twin, identity);

-- Like is paired with like. Only what finds no such partner crosses models, and then back ends or libraries.
CREATE TEMP TABLE match (a, b);
CREATE TEMP VIEW candidate AS
SELECT a.rowid AS a, b.rowid AS b, a.tool = b.tool AS has_same_tool
FROM figure AS a CROSS JOIN figure AS b USING (workload_key, conditions, has_twin, members, slots) WHERE (a.side, b.side) = ('a', 'b') AND NOT has_twin;
INSERT INTO match SELECT a.rowid, b.rowid FROM figure AS a CROSS JOIN figure AS b USING (workload_key, conditions, has_twin, identity, members, slots, tool)
                  WHERE (a.side, b.side) = ('a', 'b');
INSERT INTO match SELECT a.rowid, b.rowid FROM figure AS a CROSS JOIN figure AS b USING (workload_key, conditions, has_twin, identity, members, slots)
                  WHERE (a.side, b.side) = ('a', 'b') AND a.rowid NOT IN (SELECT a FROM match) AND b.rowid NOT IN (SELECT b FROM match);
INSERT INTO match SELECT a, b FROM candidate WHERE a NOT IN (SELECT a FROM match) AND b NOT IN (SELECT b FROM match) AND has_same_tool;
INSERT INTO match SELECT a, b FROM candidate WHERE a NOT IN (SELECT a FROM match) AND b NOT IN (SELECT b FROM match);
CREATE TEMP TABLE unmatched AS SELECT * FROM figure WHERE rowid NOT IN (SELECT a FROM match UNION SELECT b FROM match) AND result_key IS NOT NULL;

-- Each card and link of B against A, in order of the ratio within each cell. The interval spans the two rates' own, which an imported figure may lack.
CREATE TEMP TABLE change AS
SELECT dense_rank() OVER (ORDER BY a_model, model, a_work, work, members, slots, has_twin) AS cell, *
FROM (SELECT match.rowid AS pair, own.card, own.peer_card, own.work, a.work AS a_work, own.members, own.slots, own.has_twin, b.is_over_link, b.tolerance, own.measured_at,
             (SELECT model FROM side_card WHERE card = own.card) AS model, (SELECT model FROM side_card WHERE card = a.card) AS a_model, own.rate,
             coalesce(base.rate, a.rate) AS a_rate, own.rate / coalesce(base.rate, a.rate) AS ratio, own.mean / coalesce(base.mean, a.mean) AS mean_ratio,
             coalesce(own.high / coalesce(base.low, a.low), own.rate / coalesce(base.rate, a.rate)) AS ratio_high,
             min(own.variance, 0.0025) + min(coalesce(base.variance, a.variance, 0), 0.0025) AS variance, own.repeats, own.result_key = base.result_key AS is_itself
      FROM match CROSS JOIN figure AS a ON a.rowid = match.a CROSS JOIN figure AS b ON b.rowid = match.b
      CROSS JOIN reading AS own ON (own.side, own.identity, own.work, own.members, own.slots, own.origin) = ('b', b.identity, b.work, b.members, b.slots, b.origin)
      LEFT JOIN (SELECT identity, work, members, slots, origin, position, avg(rate) AS rate, avg(mean) AS mean, avg(low) AS low, avg(variance) / count(*) AS variance,
                        min(result_key) AS result_key
                 FROM reading WHERE side = 'a' GROUP BY identity, work, members, slots, origin, position) AS base
      ON (base.identity, base.work, base.members, base.slots, base.origin, base.position) = (a.identity, a.work, a.members, a.slots, a.origin, own.position))
ORDER BY cell, mean_ratio;

-- The noise ---------------------------------------------------------------------------------------------

CREATE TEMP TABLE cell (cell INTEGER PRIMARY KEY, middle, size, median);
INSERT INTO cell SELECT span.cell, middle, size, mean_ratio
FROM (SELECT cell, min(rowid) + count(*) / 2 AS middle, count(*) AS size FROM change GROUP BY cell) AS span JOIN change ON change.rowid = middle;

-- How far each ratio is from its cell's median. A card with no peers and no repeats shows its noise only in how its cases differ.
CREATE TEMP TABLE deviation AS
WITH lone AS (SELECT mean_ratio FROM change JOIN cell USING (cell) WHERE size < 3 AND has_twin AND variance IS NULL)
SELECT is_over_link, abs(mean_ratio / iif(size < 3, (SELECT mean_ratio FROM lone ORDER BY 1 LIMIT 1 OFFSET (SELECT count(*) / 2 FROM lone)), median) - 1) AS deviation
FROM change JOIN cell USING (cell) WHERE NOT coalesce(is_itself, 0) AND iif(size < 3, has_twin AND variance IS NULL, change.rowid <> middle) ORDER BY 1, 2;

-- The variance of a ratio, from the repeats or from the deviations, whichever shows more. Two fifths of normal deviations are within 0.524
-- of a standard deviation, and slow cards cannot move that point far. Few deviations show the noise poorly, so they count for more.
CREATE TEMP TABLE noise AS
SELECT is_over_link, max(coalesce(of_repeats, 0), coalesce(of_deviations, 0)) AS variance
FROM (SELECT is_over_link, avg(variance) * (1 + 5 / total(repeats - 1)) AS of_repeats FROM change GROUP BY is_over_link)
LEFT JOIN (SELECT span.is_over_link, min(deviation * deviation / 0.275 * (1 + 30.0 / deviations), iif(span.is_over_link, 0.0049, 0.0016)) AS of_deviations
           FROM (SELECT is_over_link, min(rowid) AS first, count(*) AS deviations FROM deviation GROUP BY is_over_link) AS span
           JOIN deviation ON deviation.rowid = first + 2 * deviations / 5 WHERE (SELECT count(*) FROM deviation) >= 8) USING (is_over_link);

-- A ratio is shown to be below the bar if its interval is, with room for the noise, and if chance does not explain its loss, or its
-- cell's, among so many ratios. Without a gate, the tolerance sets the bar.
CREATE TEMP TABLE judged AS
SELECT *, ratio_high < bar AND mean_ratio < bar AND (bar - mean_ratio) * (bar - mean_ratio) > 4 * noise * bar * bar
          AND (loss * loss > chance * par * par OR median < bar AND (par - median) * (par - median) * size > 2 * chance * par * par) AS is_below
FROM (SELECT change.*, size, median, noise.variance AS noise, coalesce(least, 1 - tolerance) AS bar, max(coalesce(least, 1), 1) AS par, max(coalesce(least, 1), 1) - mean_ratio AS loss,
             noise.variance * (SELECT 5.5 + 4.42 * length(count(*)) FROM change) AS chance, least
      FROM change CROSS JOIN cell USING (cell) CROSS JOIN noise USING (is_over_link), gate
      WHERE ratio < coalesce(least, 1 - tolerance) OR least IS NULL AND ratio < (1 - tolerance) * median);

-- The alerts --------------------------------------------------------------------------------------------

INSERT INTO finding (rule, severity, subject, card, peer_card, work, last_seen, weight, facts)
SELECT iif(is_below, 'slow/side', 'near_gate'), iif(is_below, 'fail', 'unproven'), iif(peer_card, 'link', 'card'), card, nullif(peer_card, 0), work, measured_at, 1 - ratio,
       json_object('ratio', round(ratio, 3), 'rate', rate, 'a_rate', a_rate, 'gate', least)
FROM judged WHERE ratio < bar AND (is_below OR least);

-- Where B as a whole is faster or slower than A, a card can still lag behind the rest.
CREATE TEMP VIEW slower AS SELECT card FROM judged WHERE is_below AND NOT peer_card AND median >= bar;
INSERT INTO finding (rule, severity, subject, card, peer_card, work, last_seen, weight, facts)
SELECT 'outlier', 'fail', iif(peer_card, 'link', 'card'), card, nullif(peer_card, 0), work, measured_at, 1 - ratio / median, json_object('ratio', round(ratio, 3), 'median', round(median, 3))
FROM judged WHERE least IS NULL AND size > 2 AND ratio_high < (1 - tolerance) * median AND (1 - mean_ratio / median) * (1 - mean_ratio / median) > chance
  AND (median < bar OR NOT is_below) AND card NOT IN slower AND peer_card NOT IN slower;

-- What A has and B lacks: a case or link of a card that is on both sides, a case of one of a model's cards, or a case of all of them.
INSERT INTO finding (rule, severity, subject, card, work, last_seen)
SELECT 'untested/side_case', 'unproven', 'card', card, work, seen FROM side_card JOIN (
    SELECT twin AS card, work FROM unmatched JOIN side_card USING (card, side) WHERE side = 'a' AND has_twin
    UNION SELECT b.card, b.work FROM match JOIN figure AS a ON a.rowid = match.a JOIN figure AS b ON b.rowid = match.b WHERE b.has_twin AND b.readings < a.readings
    UNION SELECT * FROM (SELECT own.card, work FROM figure JOIN side_card AS own ON (own.side, own.model) = ('b', figure.identity)
                         WHERE figure.rowid IN (SELECT b FROM match) AND NOT has_twin AND twin IS NULL AND NOT is_imported
                         EXCEPT SELECT card, work FROM reading WHERE side = 'b')) USING (card)
WHERE (card, work) NOT IN (SELECT card, work FROM finding WHERE severity <> 'warning' AND card IS NOT NULL AND work IS NOT NULL);
INSERT INTO finding (rule, severity, subject, work, facts)
SELECT 'untested/side_model', 'unproven', 'data', work, json_object('model', identity, 'others', iif(count(*) > 1, 'other cases', NULL)) FROM unmatched
WHERE side = 'a' AND NOT has_twin AND EXISTS (SELECT 1 FROM match)
  AND (origin <> 'measured' OR NOT EXISTS (SELECT 1 FROM finding WHERE rule IN ('missing/side_node', 'missing/side_card', 'missing/card') AND severity <> 'warning'))
GROUP BY identity;
INSERT INTO finding (rule, severity, subject, card, last_seen)
SELECT 'untested/card', 'unproven', 'card', card, seen FROM side_card
WHERE side = 'b' AND NOT is_imported AND card NOT IN (SELECT card FROM reading UNION SELECT card FROM finding WHERE card IS NOT NULL);

INSERT INTO finding (rule, severity, subject, card, work, last_seen, facts)
SELECT 'stale/side', 'unproven', 'node', card, work, max(measured_at), json_object('since', stale_before) FROM reading, freshness WHERE is_stale GROUP BY card, work;

INSERT INTO finding (rule, severity, subject, facts)
SELECT 'same_result', 'unproven', 'data', json_object('pairs', count(DISTINCT pair)) FROM change WHERE is_itself GROUP BY is_itself;

-- A skipped case is a gap only where A has a rate for it.
DELETE FROM finding WHERE rule = 'untested/skipped' AND (card NOT IN (SELECT card FROM side_card WHERE side = 'b') OR work NOT IN (SELECT work FROM figure WHERE side = 'a'));

.read '|gpuvet generate rules/blame'
-- Without a gate, only a comparison that could not be made at all changes the exit status.
UPDATE finding SET severity = 'warning' WHERE (SELECT least FROM gate) IS NULL;
INSERT INTO finding (rule, severity, subject) SELECT 'untested/side_nothing', 'unproven', 'data' WHERE NOT EXISTS (SELECT 1 FROM match);
.read '|gpuvet generate rules/alerts'
UPDATE alert SET message = json_object('template', 'In {side}: {message}', 'side', upper(owner), 'message', json(message))
WHERE owner = 'a' AND rule NOT GLOB 'missing/side_*' OR owner = 'b' AND rule NOT IN ('slow/side', 'near_gate', 'outlier', 'untested/side_case');

-- The report --------------------------------------------------------------------------------------------

-- The gate judges B's worst card.
CREATE TEMP TABLE pair AS
SELECT *, CASE WHEN ratio < 1 - tolerance AND coalesce(ratio_high, ratio) < 1 THEN 'slower'
               WHEN ratio > 1 + tolerance AND coalesce(ratio_low, ratio) > 1 THEN 'faster' ELSE 'no clear difference' END AS finding,
       CASE WHEN least IS NULL THEN NULL WHEN pair IN (SELECT pair FROM judged WHERE is_below) THEN 'fail'
            WHEN pair IN (SELECT pair FROM judged UNION SELECT pair FROM change WHERE is_itself) THEN 'not proven' ELSE 'pass' END AS gate
FROM (SELECT match.rowid AS pair, a.*, b.label AS b_label, b.tool AS b_tool, b.origin AS b_origin, b.rate AS b_rate, b.rate / a.rate AS ratio,
             b.low / a.high AS ratio_low, b.high / a.low AS ratio_high
      FROM match JOIN figure AS a ON a.rowid = match.a JOIN figure AS b ON b.rowid = match.b), gate;

-- section: ratios
-- heading: a, b
SELECT label AS a, b_label AS b, benchmark, iif(tool = b_tool, params, json_remove(params, '$.library')) AS params, conditions,
       iif(tool = b_tool, tool, tool || ' against ' || b_tool) AS backend, rate AS a_rate, b_rate, unit, ratio, ratio_low, ratio_high, finding, gate
FROM pair ORDER BY label, b_label, benchmark, workload_key, conditions, tool;

CREATE TEMP TABLE trait AS
WITH system AS (
    SELECT side, devices.*, cpu, cores, hosts.memory_bytes AS host_memory, os, kernel, backends, version, runs.is_imported AS was_imported,
           coalesce(generation, max_generation) || '.0 x' || coalesce(width, max_width) AS link
    FROM (SELECT DISTINCT side, device_key FROM measurement JOIN side_card USING (card) JOIN side_work USING (side, work))
    CROSS JOIN main.devices USING (device_key) CROSS JOIN main.hosts USING (host_key, run_id)
    JOIN (SELECT run_id, version, is_imported FROM main.runs) AS runs USING (run_id)
    JOIN (SELECT device_key, generation, max_generation, width, max_width FROM main.links) USING (device_key))
SELECT DISTINCT side, key AS what, value FROM system, json_each(json_object(
    'device', device, 'driver', driver, 'vbios', vbios, 'power limit', power_limit_watts, 'ecc', ecc_mode, 'link', link, 'cpu', cpu, 'cores', cores,
    'host GiB', host_memory >> 30, 'os', os, 'kernel', kernel, 'cuda', json_extract(backends, '$.cuda'), 'opencl', json_extract(backends, '$.opencl'),
    'gpuvet', iif(was_imported, 'imported', version)))
WHERE value IS NOT NULL
UNION
SELECT side, 'measure', measure FROM kept_case JOIN main.cases USING (case_key) WHERE measure <> '{}' AND workload_key IN (SELECT workload_key FROM pair)
ORDER BY 2, 3;

CREATE TEMP TABLE difference AS
SELECT what, group_concat(iif(side = 'a', value, NULL), '; ') AS a, group_concat(iif(side = 'b', value, NULL), '; ') AS b
FROM trait GROUP BY what HAVING a IS NOT b;

-- section: differences
SELECT * FROM difference;

-- section: only_one
SELECT upper(side) AS only_in, label AS card, benchmark, params, conditions, tool AS backend, rate, unit FROM unmatched ORDER BY side, label, workload_key;

-- section: alerts
-- render: message, action
SELECT * FROM alerts;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 0 AS grade, '' AS kind, 0 AS place, json_object(
        'template', 'B ({b}) against A ({a}): faster in {faster}, slower in {slower}, and no clear difference in {alike} of {pairs}; the ratios are {lowest} to {highest}.',
        'b', (SELECT terms FROM kept_side WHERE side = 'b'), 'a', (SELECT terms FROM kept_side WHERE side = 'a'), 'faster', sum(finding = 'faster'), 'slower', sum(finding = 'slower'),
        'alike', sum(finding = 'no clear difference'), 'pairs', count(*), 'lowest', round(min(ratio), 3), 'highest', round(max(ratio), 3)) AS verdict
    FROM pair GROUP BY 1 = 1
    UNION ALL
    SELECT * FROM alert_digest
    UNION ALL
    SELECT 4, '', 0, json_object('template', '{pairs} of the pairs cross back ends or libraries ({tools}), so their ratio is not of the hardware alone.',
                                 'pairs', count(*), 'tools', json_group_array(DISTINCT tool || ' against ' || b_tool))
    FROM pair WHERE tool <> b_tool GROUP BY 1 = 1
    UNION ALL
    SELECT 4, '', 1, json_object('template', '{pairs} of the pairs {pairs|has|have} an imported figure, which may be a best and not a median.', 'pairs', count(*))
    FROM pair WHERE origin <> 'measured' OR b_origin <> 'measured' GROUP BY 1 = 1
    UNION ALL
    SELECT 5, '', 0, json_object('template', 'The systems differ in: {traits:list}.', 'traits', json_group_array(what)) FROM difference GROUP BY 1 = 1
    UNION ALL
    SELECT 6, side, 0, json_object('template', 'Only {side} has {cases} {cases|case|cases}.', 'side', upper(side), 'cases', count(*)) FROM unmatched GROUP BY side
    UNION ALL
    SELECT 7, '', 0, json_object('template', 'The gate at {gate} ' || CASE status WHEN 0 THEN 'is passed.' WHEN 1 THEN 'FAILS.' ELSE 'is not proven.' END, 'gate', least)
    FROM gate, exit_status WHERE least)
ORDER BY grade, kind, place;
