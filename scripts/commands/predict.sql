-- How fast would the work run on another GPU?
--
-- gpuvet fills `predictions`, `left_out` and `advice`. docs/predict-model.md explains the model.

-- section: predictions
-- heading: target, basis
-- render: basis
SELECT target, benchmark, params, conditions, backend, seconds, seconds_low, seconds_high, speedup, amount / seconds AS rate, unit, bound,
       json_object('template', CASE WHEN obstacle IS NOT NULL THEN 'no estimate: {obstacle}' WHEN origin = 'reference' THEN 'reference results of {known}[, {size}]; {method}'
                                    WHEN json_array_length(known) > 1 THEN 'results of {known}; {method}'
                                    WHEN origin = 'measured' THEN 'measured on {known}; {method}' ELSE 'imported from {origin} for {known}; {method}' END,
                   'obstacle', obstacle, 'known', json(known), 'origin', origin, 'size', iif(instr(flags, 'interpolated'), 'interpolated between sizes', NULL),
                   'method', iif(benchmark = 'command' AND host_share, 'model, narrowed by runs under host_share, with an 80% interval', 'model, with an 80% interval')) AS basis,
       flags, speedup_low, speedup_high, source
FROM predictions
ORDER BY min(rowid) OVER (PARTITION BY target), obstacle, benchmark = 'command', origin, rowid;

-- A speed is a multiple of the source's, rounded as it is shown. Work that does not fit has no speed.
CREATE TEMP TABLE estimate AS
SELECT rowid AS id, min(rowid) OVER (PARTITION BY target) AS place, source, known, target, benchmark, unit, flags, origin, bound, json_extract(params, '$.precision') AS precision,
       json_object('benchmark', benchmark, 'params', json(iif(json_extract(params, '$.library') = 'unknown', json_remove(params, '$.library'), params)), 'conditions', json(conditions),
                   'backend', iif(min(backend) OVER same <> max(backend) OVER same, backend, NULL)) AS work,
       coalesce(obstacle, iif(instr(flags, 'does_not_fit'), 'the work does not fit in the card''s memory', NULL)) AS obstacle,
       amount / seconds AS rate, 0 + printf(iif(speedup BETWEEN 1 AND 2 OR speedup >= 100, '%.3g', '%.2g'), speedup) AS speed,
       speedup_low AS low, speedup_high AS high, source_flags, fits_source, memory_share, arithmetic_share,
       CASE WHEN instr(flags, 'power_limit') THEN 'its power limit' WHEN bound = 'link' THEN 'the PCIe link' WHEN bound IN ('host', 'cache') THEN 'the ' || bound
            ELSE nullif(bound, 'unknown') END AS limited_by
FROM predictions WINDOW same AS (PARTITION BY benchmark, params);

CREATE TEMP VIEW headline AS
SELECT place, target, json_object(
    'template', iif(count(*) = 1, '{target} would run {work} at {lowest:times} the speed of {source} (80% interval: {low:times} to {high:times})[, limited by {limited_by}].',
                    '{target} would run {cases} cases at an estimated {lowest:times}[ to {highest:times}] the speed of {source}.'),
    'target', target, 'source', source, 'work', work, 'cases', count(*), 'lowest', min(speed), 'highest', nullif(max(speed), min(speed)),
    'low', low, 'high', high, 'limited_by', limited_by) AS sentence
FROM estimate WHERE obstacle IS NULL GROUP BY target;

CREATE TEMP VIEW basis AS
SELECT json_object('template', 'Estimated from [{kinds} results of {cards}][{and}][gpuvet''s reference results of {reference_cards}], for the same host and a full PCIe link.',
                   'kinds', json_group_array(DISTINCT iif(origin = 'measured', origin, 'imported')) FILTER (WHERE origin <> 'reference'),
                   'cards', json_group_array(DISTINCT value) FILTER (WHERE origin <> 'reference'), 'and', iif(count(DISTINCT origin = 'reference') = 2, ', and from ', NULL),
                   'reference_cards', json_group_array(DISTINCT value) FILTER (WHERE origin = 'reference')) AS sentence
FROM (SELECT DISTINCT origin, known FROM estimate), json_each(known);

CREATE TEMP VIEW unestimated AS
SELECT min(place) AS place, json_object('template', 'There is no estimate on {targets} for {work}[ and {more} more {more|case|cases}]: {obstacle}.',
                                        'targets', json_group_array(DISTINCT target), 'work', work, 'more', nullif(cases - 1, 0), 'obstacle', obstacle) AS sentence,
       target IN (SELECT target FROM headline) AS has_others
FROM (SELECT place, target, obstacle, min(id), work, count(*) AS cases FROM estimate WHERE obstacle IS NOT NULL GROUP BY target, obstacle)
GROUP BY obstacle, work, cases, has_others;

.read '|gpuvet generate rules/estimate_doubts'
CREATE TEMP VIEW caution AS
SELECT doubt.place, json_object('template', template, 'names', json_group_array(DISTINCT name)) AS sentence
FROM (SELECT target AS name, flags, obstacle FROM estimate UNION ALL SELECT source, source_flags, obstacle FROM estimate)
JOIN doubt ON instr(flags, flag) WHERE obstacle IS NULL GROUP BY doubt.place
UNION ALL
SELECT 1.4, json_object('template', 'The database has results of this work on {names}, which the estimate does not use. To use them, add a --from for {names|it|each}.', 'names', json_group_array(DISTINCT target))
FROM predictions WHERE is_target_measured AND target NOT IN (SELECT value FROM json_each(known)) GROUP BY 1 = 1
UNION ALL
SELECT 1.5, json_object('template', 'What --work does not name takes its default, which leaves out {cases} other measured {cases|case|cases}.', 'cases', not_nearest)
FROM left_out WHERE not_nearest
UNION ALL
SELECT 1.6, json_object('template', 'The speed of {source} is an estimate too[: {rate:rate}]. The ranges allow for that.', 'source', source, 'unit', unit,
                        'rate', iif(count(DISTINCT benchmark || params) = 1, amount / source_seconds, NULL))
FROM predictions WHERE is_source_estimated AND fits_source GROUP BY source
UNION ALL
SELECT 1.7, json_object('template', '{work:capital} would not fit in the memory of {source}.', 'work', work, 'source', source) FROM estimate WHERE NOT fits_source GROUP BY source
UNION ALL
SELECT 1.8, json_object('template', '{names} {names|has|have} no result of this work, and {names|adds|add} nothing to the estimate.', 'names', json_group_array(value))
FROM left_out, json_each(sources) WHERE key > 0 AND value NOT IN (SELECT card.value FROM (SELECT DISTINCT known FROM estimate), json_each(known) AS card) GROUP BY 1 = 1
UNION ALL
SELECT 1.9, json_object('template', iif(json_array_length(known) = 1, 'One card''s result cannot tell whether memory or arithmetic limits {work}.',
                                        'No one limit stands out. On {target}, about {memory:percent} of the time of {work} follows the memory and {arithmetic:percent} the arithmetic; the rest follows neither.'),
                        'target', target, 'work', work, 'memory', memory_share, 'arithmetic', arithmetic_share)
FROM (SELECT * FROM estimate WHERE bound = 'unknown' AND obstacle IS NULL LIMIT 1);

.read '|gpuvet generate rules/estimate_advice'
CREATE TEMP VIEW step AS
SELECT * FROM narrowing
UNION ALL
SELECT 0, json_object('template', 'To start from your own {source}: gpuvet run quick --set ''benchmarks=\[\{benchmark: {benchmark}[, {params:list}]\}\]''', 'source', source, 'benchmark', benchmark,
                      'params', json((SELECT json_group_array(key || ': ' || value) FROM json_each(params) WHERE key <> 'library' AND value NOT IN ('out', 'c2c'))))
FROM predictions WHERE is_source_estimated AND fits_source AND benchmark <> 'command' GROUP BY source HAVING count(DISTINCT params) = 1;

-- section: verdict
-- render: verdict
SELECT sentence AS verdict FROM (
    SELECT 1 AS part, place, sentence FROM headline
    UNION ALL SELECT 2, place, sentence FROM unestimated
    UNION ALL SELECT 3, place, sentence FROM caution
    UNION ALL SELECT 4, 0, json_object('template', 'Left out: {cases} {cases|case|cases} that ran in a group, with part of the card or the host, with pauses, or through CLBlast.', 'cases', not_alone) FROM left_out WHERE not_alone
    UNION ALL SELECT 5, place, sentence FROM step
    UNION ALL SELECT 6, 0, sentence FROM basis)
ORDER BY part, place;

-- part: brief

CREATE TEMP TABLE extent AS SELECT count(DISTINCT target) AS targets, count(*) AS estimates, source FROM estimate WHERE obstacle IS NULL;

-- section: scope
SELECT sentence FROM basis;

-- section: answer
SELECT sentence FROM (SELECT place, sentence FROM headline, extent WHERE targets <= 3 UNION ALL SELECT place, sentence FROM unestimated WHERE NOT has_others ORDER BY place LIMIT 4)
UNION ALL
SELECT json_object('template', 'The {targets} GPU models would run the work at an estimated {lowest:times} to {highest:times} the speed of {source}.',
                   'targets', targets, 'lowest', min(speed), 'highest', max(speed), 'source', extent.source)
FROM estimate, extent WHERE obstacle IS NULL AND targets > 3 GROUP BY targets;

-- Of many estimates, those with the same limit share a row; with many targets too, all of a target's do.
-- section: estimates
-- render: workload, rate, speed, likely_range
WITH named AS (SELECT estimate.*, targets, estimates, estimates > max(12, targets) AS is_folded,
                      iif(limited_by = 'arithmetic', coalesce(upper(replace(precision, 'fp64_emulated', 'fp32')) || ' ', ''), '') || limited_by AS limit_name
               FROM estimate, extent WHERE obstacle IS NULL)
SELECT iif(targets > 1, target, NULL) AS "GPU", iif(is_folded OR estimates = targets AND targets <= 3, NULL, work) AS workload,
       iif(min(limit_name) = max(limit_name), limit_name, NULL) AS limited_by, iif(is_folded, count(*), NULL) AS cases,
       json_object('template', '[{rate:rate}]', 'rate', iif(is_folded, NULL, rate), 'unit', unit) AS rate,
       json_object('template', '[{lowest:times}][ to {highest:times}]', 'lowest', min(speed), 'highest', nullif(max(speed), min(speed))) AS speed,
       json_object('template', '{low:times} to {high:times}', 'low', min(low), 'high', max(high)) AS likely_range
FROM named GROUP BY target, CASE WHEN NOT is_folded THEN id WHEN targets <= 2 THEN limit_name END ORDER BY place, min(named.speed) DESC;

-- section: cautions
SELECT sentence FROM (SELECT 1.2 AS place, sentence FROM unestimated WHERE has_others UNION ALL SELECT * FROM caution) ORDER BY place;

-- section: next
SELECT sentence FROM (SELECT * FROM step ORDER BY place)
UNION ALL SELECT 'For one workload, add --work, as in --work ''fft shape=1024x1024 precision=fp32''.' FROM extent WHERE estimates > 12 AND estimates > targets
UNION ALL SELECT 'To rank offers by what this work would cost on each: gpuvet cost QUOTES.csv' FROM extent WHERE estimates;
