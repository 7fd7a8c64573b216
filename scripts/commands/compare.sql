-- Is B slower or faster than A?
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
       json_object('ratio', ratio, 'rate', rate, 'a_rate', a_rate, 'gate', least)
FROM judged WHERE ratio < bar AND (is_below OR least);

-- Where B as a whole is faster or slower than A, a card can still lag behind the rest.
CREATE TEMP VIEW slower AS SELECT card FROM judged WHERE is_below AND NOT peer_card AND median >= bar;
INSERT INTO finding (rule, severity, subject, card, peer_card, work, last_seen, weight, facts)
SELECT 'outlier', 'fail', iif(peer_card, 'link', 'card'), card, nullif(peer_card, 0), work, measured_at, 1 - ratio / median, json_object('ratio', ratio, 'median', median)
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
             b.work AS b_work, b.card AS b_card, b.low AS b_low, b.high AS b_high,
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

-- The pairs of like cards in one case are taken together, and judged as one pair is. "As fast" takes an interval within the tolerance.
CREATE TEMP TABLE case_ratio AS
SELECT *, CASE WHEN ratio < 1 - tolerance AND coalesce(ratio_high, ratio) < 1 THEN 'slower' WHEN ratio > 1 + tolerance AND coalesce(ratio_low, ratio) > 1 THEN 'faster'
               WHEN ratio_low >= 1 - tolerance AND ratio_high <= 1 + tolerance THEN 'as fast' ELSE 'not clearly different' END AS finding
FROM (SELECT a.model AS a_model, b.model AS b_model, work, b_work, members, tool, b_tool, unit, tolerance, avg(rate) AS a_rate, avg(b_rate) AS b_rate, avg(b_rate) / avg(rate) AS ratio,
             avg(b_low) / avg(high) AS ratio_low, avg(b_high) / avg(low) AS ratio_high, min(lowest) AS lowest, sum(ratios) AS ratios
      FROM pair JOIN side_card AS a USING (card) JOIN side_card AS b ON b.card = b_card
      LEFT JOIN (SELECT pair, min(ratio) AS lowest, count(*) AS ratios FROM change GROUP BY pair) USING (pair)
      GROUP BY a.model, b.model, work, b_work, members, slots, origin, b_origin);

CREATE TEMP VIEW headline AS
SELECT 1 AS place, json_object('template', CASE status WHEN 0 THEN 'The gate at {gate:share} of A''s speed is passed.' WHEN 1 THEN 'The gate at {gate:share} of A''s speed FAILS.'
                                                       ELSE 'The gate at {gate:share} of A''s speed is not proven.' END, 'gate', least) AS sentence
FROM gate, exit_status WHERE least
UNION ALL
SELECT 3, json_object(
    'template', CASE WHEN count(*) = 1 THEN '{subject} {finding}: its speed is {lowest} times A''s[ ({low} to {high})].'
                     WHEN min(finding) = max(finding) THEN '{subject} {finding} in {all} cases: its speed is {lowest}[ to {highest}] times A''s[, and the intervals allow {low} to {high}].'
                     ELSE '{subject} {findings} of the {cases} cases: its speed is {lowest}[ to {highest}] times A''s.' END,
    'subject', iif(max(ratios) > 1, 'On average, B is', 'B is'), 'finding', finding, 'cases', count(*), 'all', json_object('template', iif(count(*) = 2, 'both', 'all {cases}'), 'cases', count(*)),
    'lowest', round(min(ratio), 3), 'highest', nullif(round(max(ratio), 3), round(min(ratio), 3)),
    'low', iif(count(ratio_low) = count(*), round(min(ratio_low), 3), NULL), 'high', round(max(ratio_high), 3),
    'findings', json((SELECT json_group_array(json(part)) FROM (
        SELECT json_object('template', '{finding} in {cases}', 'finding', finding, 'cases', count(*)) AS part FROM case_ratio GROUP BY finding ORDER BY instr('slower faster as fast not clearly different', finding)))))
FROM case_ratio GROUP BY 1 = 1
UNION ALL
-- An average can hide a few slow cards.
SELECT 2, json_object('template', iif(rule = 'outlier', '{subjects} {count|lags|lag} behind the rest of the same model.', '{subjects} {count|is|are} slower than in A.'),
                      'subjects', json_group_array(json(subjects)), 'count', sum(alerts))
FROM (SELECT rule, count(*) AS alerts, json_object('template', CASE subject WHEN 'node' THEN '{count} whole {count|node|nodes}' WHEN 'link' THEN '{count} {count|link|links}'
                                                                            ELSE '{count} {count|card|cards}' END, 'count', count(*)) AS subjects
      FROM alert WHERE rule IN ('slow/side', 'outlier') AND (SELECT max(ratios) FROM case_ratio) > 1 GROUP BY rule, subject)
GROUP BY rule;

CREATE TEMP VIEW sides AS
SELECT json_object('template', 'A is {a}, and B is {b}.', 'a', max(iif(side = 'a', terms, NULL)), 'b', max(iif(side = 'b', terms, NULL))) AS sentence FROM kept_side;

CREATE TEMP VIEW caution AS
SELECT json_object('template', 'A and B cross back ends or libraries in {cases} {cases|case|cases} ({tools}), so {cases|that ratio is|those ratios are} not of the hardware alone.',
                   'cases', count(*), 'tools', json_group_array(DISTINCT tool || ' against ' || b_tool)) AS sentence
FROM case_ratio WHERE tool <> b_tool GROUP BY 1 = 1
UNION ALL
SELECT json_object('template', '{pairs} {pairs|ratio rests|ratios rest} on an imported figure, which may be a best and not a median.', 'pairs', count(*))
FROM pair WHERE origin <> 'measured' OR b_origin <> 'measured' GROUP BY 1 = 1
UNION ALL
SELECT json_object('template', 'The systems differ in {traits}.', 'traits', json_group_array(json_object(
    'template', '{what}[ (A has {a}; B has {b})]', 'what', replace(what, 'measure', 'the job''s measure'),
    'a', iif(what IN ('driver', 'vbios', 'cuda', 'power limit', 'ecc', 'link') AND length(a || b) < 40, replace(a, '; ', ' and '), NULL), 'b', replace(b, '; ', ' and '))))
FROM difference GROUP BY 1 = 1
UNION ALL
SELECT json_object('template', 'Not compared: {counts}, which --section only_one lists.', 'counts', json_group_array(json(part)))
FROM (SELECT json_object('template', '{figures} {figures|figure|figures} that only {side} has', 'side', upper(side), 'figures', count(*)) AS part FROM unmatched GROUP BY side) GROUP BY 1 = 1;

-- section: verdict
-- render: verdict
SELECT sentence AS verdict FROM (
    SELECT 0 AS grade, '' AS kind, 0 AS place, sentence FROM sides
    UNION ALL SELECT 0, '', place, sentence FROM headline
    UNION ALL SELECT * FROM alert_digest
    UNION ALL SELECT 4, '', row_number() OVER (), sentence FROM caution)
ORDER BY grade, kind, place;

-- part: brief

-- section: scope
SELECT sentence FROM sides;

CREATE TEMP VIEW covered AS
SELECT device, device_id AS card, host, first AS measured_at FROM (SELECT card, min(measured_at) AS first FROM reading GROUP BY card UNION ALL SELECT card, max(measured_at) FROM reading GROUP BY card)
JOIN card_detail USING (card) WHERE card IN (SELECT card FROM side_card WHERE NOT is_imported);
.read '|gpuvet generate rules/scope'

-- section: scope
SELECT json_object('template', 'Imported figures of {models}.', 'models', json_group_array(DISTINCT model)) FROM side_card WHERE is_imported GROUP BY 1 = 1;

-- section: answer
SELECT sentence, iif(least OR status, state, NULL) AS state
FROM (SELECT * FROM headline UNION ALL SELECT 0, 'Not compared: A and B have no work in common.' WHERE NOT EXISTS (SELECT 1 FROM pair)), gate, exit_status, alert_state ORDER BY place;

.read '|gpuvet generate rules/alerts_brief'

-- The cases that changed most, which include the lowest and the highest ratio.
-- section: cases
-- render: workload, models, a, b, change
WITH placed AS (SELECT *, row_number() OVER (ORDER BY ratio IN ((SELECT min(ratio) FROM case_ratio), (SELECT max(ratio) FROM case_ratio)) DESC, finding <> 'slower', finding <> 'faster',
                                                      max(1 / coalesce(lowest, ratio), ratio) DESC) AS place FROM case_ratio)
SELECT json_set(name, '$.backend', iif(tool = b_tool AND (SELECT count(DISTINCT backend) FROM case_ratio JOIN work USING (work)) > 1, backend, NULL)) AS workload,
       iif((SELECT count(*) FROM (SELECT DISTINCT a_model, b_model FROM case_ratio)) > 1 OR a_model <> b_model,
           json_object('template', '{a}[ to {b}]', 'a', a_model, 'b', nullif(b_model, a_model)), NULL) AS models,
       json_object('template', '{rate:rate}', 'rate', a_rate, 'unit', work.unit) AS a, json_object('template', '{rate:rate}', 'rate', b_rate, 'unit', work.unit) AS b,
       printf('%.3f', ratio) AS "B ÷ A", iif(ratios > 1, printf('%.3f', lowest), NULL) AS lowest_card,
       json_object('template', iif(finding GLOB 'not *', 'unclear[: {low} to {high}]', finding), 'low', round(ratio_low, 2), 'high', round(ratio_high, 2)) AS change
FROM placed JOIN work USING (work) WHERE place <= 10 ORDER BY ratio;

-- section: cautions
SELECT json_object('template', 'The table shows the 10 of {cases} cases that changed most.', 'cases', count(*)) FROM case_ratio GROUP BY 1 = 1 HAVING count(*) > 10
UNION ALL SELECT sentence FROM caution;

-- section: next
SELECT action FROM alert_step;
