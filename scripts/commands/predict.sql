-- How fast would the work run on another GPU?
--
-- gpuvet fills `predictions` and `left_out`. docs/predict.md explains the model.

-- section: predictions
-- heading: target, basis
-- render: basis
SELECT target, benchmark, params, conditions, backend, seconds, seconds_low, seconds_high, source_seconds / seconds AS speedup,
       amount / seconds AS rate, unit, bound,
       json_object('template', CASE WHEN obstacle IS NOT NULL THEN 'no estimate: {obstacle}' WHEN origin = 'measured' THEN 'measured on {source}; {method}'
                                    ELSE 'imported from {origin} for {source}; {method}' END, 'obstacle', obstacle, 'source', source, 'origin', origin,
                   'method', CASE WHEN benchmark <> 'command' THEN 'model, with an 80% interval'
                                  WHEN host_share THEN 'the whole range, narrowed by runs under host_share' ELSE 'the whole range' END) AS basis,
       flags
FROM predictions
ORDER BY min(rowid) OVER (PARTITION BY target), obstacle, benchmark = 'command', origin, rowid;

-- A speed is a multiple of the source's, rounded as it is shown. A program has only a range, and work that does not fit has no speed.
CREATE TEMP TABLE estimate AS
SELECT rowid AS id, min(rowid) OVER (PARTITION BY target) AS place, source, target, benchmark, unit, flags, origin, bound, json_extract(params, '$.precision') AS precision,
       json_object('benchmark', benchmark, 'params', json(params), 'conditions', json(conditions),
                   'backend', iif(min(backend) OVER same <> max(backend) OVER same, backend, NULL)) AS work,
       coalesce(obstacle, iif(instr(flags, 'does_not_fit'), 'the work does not fit in the card''s memory', NULL)) AS obstacle,
       iif(benchmark = 'command', NULL, amount / seconds) AS rate,
       iif(benchmark = 'command', NULL, 0 + printf(iif(source_seconds / seconds BETWEEN 1 AND 2 OR source_seconds / seconds >= 100, '%.3g', '%.2g'), source_seconds / seconds)) AS speed,
       source_seconds / seconds_high AS low, source_seconds / seconds_low AS high,
       CASE bound WHEN 'link' THEN 'the PCIe link' WHEN 'host' THEN 'the host' WHEN 'cache' THEN 'the cache' ELSE nullif(bound, 'unknown') END AS limited_by
FROM predictions WINDOW same AS (PARTITION BY benchmark, params);

CREATE TEMP VIEW headline AS
SELECT place, target, json_object(
    'template', CASE WHEN count(*) = 1 AND count(speed) THEN '{target} would run {work} at {lowest:times} the speed of {source} (80% interval: {low:times} to {high:times})[, limited by {limited_by}].'
                     WHEN count(*) = 1 THEN '{target} would run {work} at between {low:times} and {high:times} the speed of {source}[, limited by {limited_by}].'
                     ELSE '{target} would run {cases} cases at an estimated {lowest:times}[ to {highest:times}] the speed of {source}.' END,
    'target', target, 'source', source, 'work', work, 'cases', count(*), 'lowest', min(coalesce(speed, low)), 'highest', nullif(max(coalesce(speed, high)), min(speed)),
    'low', low, 'high', high, 'limited_by', limited_by) AS sentence
FROM estimate WHERE obstacle IS NULL GROUP BY target;

CREATE TEMP VIEW unestimated AS
SELECT min(place) AS place, json_object('template', 'There is no estimate on {targets} for {work}[ and {more} more {more|case|cases}]: {obstacle}.',
                                        'targets', json_group_array(DISTINCT target), 'work', work, 'more', nullif(cases - 1, 0), 'obstacle', obstacle) AS sentence,
       target IN (SELECT target FROM headline) AS has_others
FROM (SELECT place, target, obstacle, min(id), work, count(*) AS cases FROM estimate WHERE obstacle IS NOT NULL GROUP BY target, obstacle)
GROUP BY obstacle, work, cases, has_others;

.read '|gpuvet generate rules/estimate_doubts'
CREATE TEMP VIEW caution AS
SELECT doubt.place, json_object('template', template, 'names', json_group_array(DISTINCT target)) AS sentence
FROM estimate JOIN doubt ON instr(flags, flag) WHERE obstacle IS NULL GROUP BY doubt.place
UNION ALL
SELECT 1.5, json_object('template', 'What --work does not name takes its default, which leaves out {cases} other measured {cases|case|cases}.', 'cases', not_nearest)
FROM left_out WHERE not_nearest;

CREATE TEMP VIEW step AS
SELECT 'A program''s flops and bytes are not known, so its range spans every limit. To narrow the range, add --precision, or run the program under host_share.' AS sentence
WHERE EXISTS (SELECT 1 FROM estimate WHERE benchmark = 'command');

-- section: verdict
-- render: verdict
SELECT sentence AS verdict FROM (
    SELECT 1 AS part, place, sentence FROM headline
    UNION ALL SELECT 2, place, sentence FROM unestimated
    UNION ALL SELECT 3, place, sentence FROM caution
    UNION ALL SELECT 4, 0, json_object('template', 'Left out: {cases} {cases|case|cases} that ran in a group, or with part of the card or the host.', 'cases', not_alone) FROM left_out WHERE not_alone
    UNION ALL SELECT 5, 0, sentence FROM step
    UNION ALL SELECT 6, 0, 'These are estimates, for a host as fast as the measured one and a PCIe slot that gives the card its full link.')
ORDER BY part, place;

-- part: brief

CREATE TEMP TABLE extent AS SELECT count(DISTINCT target) AS targets, count(*) AS estimates, source FROM estimate WHERE obstacle IS NULL;

-- section: scope
SELECT json_object('template', 'Estimated from {kinds} results of {source}, for the same host and a full PCIe link.', 'source', source,
                   'kinds', json_group_array(DISTINCT iif(origin = 'measured', origin, 'imported')))
FROM estimate;

-- section: answer
SELECT sentence FROM (SELECT place, sentence FROM headline, extent WHERE targets <= 3 UNION ALL SELECT place, sentence FROM unestimated WHERE NOT has_others ORDER BY place LIMIT 4)
UNION ALL
SELECT json_object('template', 'The {targets} GPU models would run the work at an estimated {lowest:times} to {highest:times} the speed of {source}.',
                   'targets', targets, 'lowest', min(coalesce(speed, low)), 'highest', max(coalesce(speed, high)), 'source', extent.source)
FROM estimate, extent WHERE obstacle IS NULL AND targets > 3 GROUP BY targets;

-- Of many estimates, those with the same limit share a row; with many targets too, all of a target's do.
-- section: estimates
-- render: workload, rate, speed, likely_range
WITH named AS (SELECT estimate.*, targets, estimates, estimates > max(12, targets) AS is_folded,
                      iif(bound = 'arithmetic', coalesce(upper(replace(precision, 'fp64_emulated', 'fp32')) || ' ', ''), '') || limited_by AS limit_name
               FROM estimate, extent WHERE obstacle IS NULL)
SELECT iif(targets > 1, target, NULL) AS "GPU", iif(is_folded OR estimates = targets AND targets <= 3, NULL, work) AS workload,
       iif(min(limit_name) = max(limit_name), limit_name, NULL) AS limited_by, iif(is_folded, count(*), NULL) AS cases,
       json_object('template', '[{rate:rate}]', 'rate', iif(is_folded, NULL, rate), 'unit', unit) AS rate,
       json_object('template', '[{lowest:times}][ to {highest:times}]', 'lowest', min(speed), 'highest', nullif(max(speed), min(speed))) AS speed,
       json_object('template', '{low:times} to {high:times}', 'low', min(low), 'high', max(high)) AS likely_range
FROM named GROUP BY target, CASE WHEN NOT is_folded THEN id WHEN targets <= 2 THEN limit_name END ORDER BY place, min(coalesce(named.speed, low)) DESC;

-- section: cautions
SELECT sentence FROM (SELECT 1.2 AS place, sentence FROM unestimated WHERE has_others UNION ALL SELECT * FROM caution) ORDER BY place;

-- section: next
SELECT sentence FROM step
UNION ALL SELECT 'For one workload, add --work, as in --work ''fft shape=1024x1024 precision=fp32''.' FROM extent WHERE estimates > 12 AND estimates > targets
UNION ALL SELECT 'To rank offers by what this work would cost on each: gpuvet cost QUOTES.csv' FROM extent WHERE estimates;
