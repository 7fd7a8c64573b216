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

.read '|gpuvet generate rules/compare_cards'
.read '|gpuvet generate rules/compare_ratios'
.read '|gpuvet generate rules/compare_noise'

-- The alerts -------------------------------------------------------------------------------------------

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
DELETE FROM finding WHERE rule IN ('untested/skipped', 'untested/group') AND (card NOT IN (SELECT card FROM side_card WHERE side = 'b') OR work NOT IN (SELECT work FROM figure WHERE side = 'a'));

.read '|gpuvet generate rules/blame'
-- Without a gate, only a comparison that could not be made at all changes the exit status.
UPDATE finding SET severity = 'warning' WHERE (SELECT least FROM gate) IS NULL;
INSERT INTO finding (rule, severity, subject) SELECT 'untested/side_nothing', 'unproven', 'data' WHERE NOT EXISTS (SELECT 1 FROM match);
.read '|gpuvet generate rules/alerts'
UPDATE alert SET message = json_object('template', 'In {side}: {message}', 'side', upper(owner), 'message', json(message))
WHERE owner = 'a' AND rule NOT GLOB 'missing/side_*' OR owner = 'b' AND rule NOT IN ('slow/side', 'near_gate', 'outlier', 'untested/side_case');

-- The report -------------------------------------------------------------------------------------------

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
