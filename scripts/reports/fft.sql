-- How fast are FFTs, and what would make them faster?
--
-- param: tolerance share    a smaller difference is no finding: 5%

CREATE TEMP VIEW subject (benchmark) AS VALUES ('fft'), ('fft_step');
.read '|gpuvet generate rules/roofs'
.read '|gpuvet generate rules/lost_results'
CREATE TEMP TABLE tolerance AS SELECT coalesce(:tolerance, 0.05) AS tolerance;

-- Times are of one grid. A machine is a node's cards of one model or, where `host` is NULL, all the cards of a model.
CREATE TEMP TABLE timing AS
SELECT *, 1.0 * x * y * z AS points, json_remove(params, '$.shape') AS others, high - low > 2 * tolerance * time AS is_noisy
FROM (SELECT *, CAST(shape AS INTEGER) AS x, max(CAST(rest AS INTEGER), 1) AS y,
             iif(instr(rest, 'x'), CAST(substr(rest, instr(rest, 'x') + 1) AS INTEGER), 1) AS z, 1 + length(shape) - length(replace(shape, 'x', '')) AS dimensions
      FROM (SELECT dense_rank() OVER (ORDER BY host, host_id, device) AS machine, host, device, benchmark, params, backend, conditions, is_plain,
                   json_extract(params, '$.library') AS library, shape, batch, iif(instr(shape, 'x'), substr(shape, instr(shape, 'x') + 1), '') AS rest,
                   avg(seconds) / batch AS time, avg(seconds * rate / rate_high) / batch AS low, avg(seconds * rate / rate_low) / batch AS high,
                   min(seconds) / batch AS fastest, max(seconds) / batch AS slowest, avg(flops / 1e9 / seconds) AS gflops, max(instr(flags, 'in_cache')) AS is_cached
            FROM (SELECT iif(column1, host, NULL) AS host, iif(column1, host_id, NULL) AS host_id, device, benchmark, params, backend, conditions, is_plain, shape,
                         json_extract(params, '$.batch') AS batch, seconds, rate, rate_low, rate_high, flops, flags
                  FROM figure, (VALUES (0), (1)) WHERE shape IS NOT NULL AND members = 1)
            GROUP BY host_id, device, benchmark, params, backend, conditions)), tolerance;
CREATE INDEX temp.timing_by_params ON timing (machine, params);
CREATE INDEX temp.timing_by_others ON timing (machine, others);

-- Each row is a case beside the one that differs from it in one parameter.
CREATE TEMP TABLE change AS
WITH lever (lever, path, worse, better) AS (
    VALUES ('precision', '$.precision', 'fp64', 'fp32'), ('graph', '$.launch', 'direct', 'graph'),
           ('resident', '$.data', 'roundtrip', 'resident')),
beside (lever, worse, better) AS (
    SELECT lever, own.rowid, other.rowid FROM timing AS own CROSS JOIN lever ON json_extract(own.params, path) = worse
    CROSS JOIN timing AS other ON (other.machine, other.benchmark, other.params, other.backend, other.conditions) =
                                  (own.machine, own.benchmark, json_set(own.params, path, better), own.backend, own.conditions)
    UNION ALL
    SELECT 'batch', other.rowid, own.rowid FROM timing AS own
    CROSS JOIN timing AS other ON (other.machine, other.benchmark, other.params, other.backend, other.conditions) =
                                  (own.machine, own.benchmark, json_set(own.params, '$.batch', 1), own.backend, own.conditions)
    WHERE own.batch > 1)
SELECT lever, beside.worse AS before, better.*, worse.time AS other_time, worse.time / better.time AS ratio, worse.low / better.high AS least_ratio,
       worse.is_noisy OR better.is_noisy AS either_is_noisy,
       abs(worse.time / better.time - 1) > better.tolerance AND (worse.low > better.high OR worse.high < better.low) AS is_clear
FROM beside JOIN timing AS worse ON worse.rowid = beside.worse JOIN timing AS better ON better.rowid = beside.better;

-- The fastest measured grid that holds this one and is clearly faster. Of grids within the tolerance of the fastest, the smallest.
CREATE TEMP TABLE padding AS
SELECT *, min(larger_points) AS least_points
FROM (SELECT own.rowid AS before, own.*, larger.shape AS larger_shape, larger.time AS larger_time, larger.points AS larger_points, own.low / larger.high AS least_ratio,
             min(larger.time) OVER (PARTITION BY own.rowid) AS best_time
      FROM timing AS own CROSS JOIN timing AS larger USING (machine, others, benchmark, backend, conditions, dimensions)
      WHERE larger.x >= own.x AND larger.y >= own.y AND larger.z >= own.z AND larger.time < (1 - own.tolerance) * own.time AND larger.high < own.low)
WHERE larger_time <= (1 + tolerance) * best_time GROUP BY before;

-- section: sizes
-- heading: host, device, benchmark, params, conditions, backend
SELECT host, device, benchmark, json_remove(params, '$.shape') AS params, conditions, backend, shape, time AS grid_seconds,
       low AS low_seconds, high AS high_seconds, gflops, iif(is_cached, 'yes', NULL) AS in_cache
FROM timing WHERE host IS NOT NULL ORDER BY machine, benchmark, json_remove(timing.params, '$.shape'), conditions, backend, points;

CREATE TEMP VIEW shown AS
SELECT *, iif(is_clear, NULL, 'no clear difference') AS finding FROM change WHERE host IS NOT NULL ORDER BY machine, benchmark, library, batch, points;

-- section: precision
-- heading: host, device
SELECT host, device, benchmark, json_remove(params, '$.precision') AS params, conditions, backend, time AS fp32_seconds,
       other_time AS fp64_seconds, ratio AS fp64_over_fp32, finding FROM shown WHERE lever = 'precision';

-- section: batching
-- heading: host, device
SELECT host, device, benchmark, params, conditions, backend, other_time AS single_seconds, time AS batched_seconds, ratio AS gain, finding
FROM shown WHERE lever = 'batch';

-- section: graphs
-- heading: host, device
SELECT host, device, json_remove(params, '$.launch') AS params, conditions, other_time AS direct_seconds, time AS graph_seconds, ratio AS gain, finding
FROM shown WHERE lever = 'graph';

-- section: resident_data
-- heading: host, device
SELECT host, device, json_remove(params, '$.data') AS params, conditions, backend, other_time AS roundtrip_seconds,
       time AS resident_seconds, ratio AS gain, finding FROM shown WHERE lever = 'resident';

-- section: faster_sizes
-- heading: host, device
SELECT host, device, benchmark, params, conditions, backend, time AS grid_seconds, larger_shape, larger_time AS larger_seconds,
       time / larger_time AS gain FROM padding WHERE host IS NOT NULL ORDER BY machine, benchmark, others, points;

-- A family is the cases that differ only in size and batch. The first is the one that a simulation is most likely to use.
CREATE TEMP TABLE model_timing AS
SELECT *, dense_rank() OVER (PARTITION BY device ORDER BY is_plain DESC, benchmark, json_extract(params, '$.precision') DESC, dimensions <> 2, cases DESC, extras, family) AS family_place
FROM (SELECT *, count(*) OVER (PARTITION BY device, family) AS cases
      FROM (SELECT timing.rowid AS id, timing.*, limited_by, words, finding, share, work, doubts,
                   json_array(benchmark, json_remove(others, '$.batch'), backend, conditions, dimensions) AS family,
                   (SELECT count(*) FROM json_each(params) WHERE value IN ('fp32', 'graph', 'roundtrip', 'r2c', 'in')) AS extras
            FROM timing JOIN model_case USING (device, benchmark, params, conditions, backend) JOIN limit_words USING (limited_by) WHERE host IS NULL));

-- The answer rests on the family's largest size that is steady and has no large prime factor.
CREATE TEMP TABLE headline AS
SELECT *, json_object('template', iif(batch = 1 AND extras = 0 AND is_plain, 'One {work} takes {time:time}[ on {device}] (95% interval: {low:time} to {high:time})[, and is limited by {limit}].',
                                      '{work:capital}: each grid takes {time:time}[ on {device}] (95% interval: {low:time} to {high:time})[, and is limited by {limit}].'),
                      'work', json(work), 'time', time, 'low', low, 'high', high, 'limit', words, 'device', named_device) AS message
FROM (SELECT *, row_number() OVER (PARTITION BY device, family ORDER BY doubts > 0, is_noisy, shape IN awkward, points DESC, batch) AS size_place FROM model_timing)
JOIN model USING (device) WHERE size_place = 1 AND (is_plain OR family_place = 1);

-- What a batch does for the sizes of the first family that leave the card waiting.
CREATE TEMP VIEW waiting AS
SELECT place, json_object('template', iif(count(*) = 1, 'A single {first} grid[ on {device}] is limited by the CPU that starts it; in a batch of {batch}, it is {most:times} as fast.',
                                          'Of the sizes from {first} to {last}[ on {device}], {sizes} are limited by the CPU that starts them; in a batch of {batch}, they are {least:times} to {most:times} as fast.'),
                          'sizes', count(*), 'first', first, 'last', last, 'batch', batch, 'least', min(ratio), 'most', max(ratio), 'device', named_device) AS message
FROM (SELECT *, first_value(grid) OVER (PARTITION BY device ORDER BY points) AS first, first_value(grid) OVER (PARTITION BY device ORDER BY points DESC) AS last
      FROM (SELECT change.*, replace(change.shape, 'x', '×') AS grid, max(change.batch) OVER (PARTITION BY change.device) AS largest_batch
            FROM model_timing JOIN change ON before = id WHERE lever = 'batch' AND family_place = 1 AND limited_by IN ('host', 'latency') AND is_clear AND ratio > 1)
      WHERE batch = largest_batch)
JOIN model USING (device) GROUP BY device;

-- A piece of advice names one case. Each change is shown where it surely helps most, and where it helps least, among the cases with
-- the fewest other changes. Padding is advised up to twice the points, and only if the larger grid is faster in every measured batch.
CREATE TEMP TABLE advice AS
WITH lever (lever, lever_place, template) AS (
    VALUES ('batch', 1, 'a batch of {batch}'), ('resident', 2, 'keeping the data on the card'), ('precision', 3, 'FP32'), ('graph', 4, 'a CUDA graph')),
tried AS (
    SELECT lever, own.device, own.work, other_time, change.time, change.batch, ratio, least_ratio, is_clear, either_is_noisy,
           dense_rank() OVER (PARTITION BY own.device, lever ORDER BY own.is_plain DESC, extras, own.benchmark) AS plainness
    FROM model_timing AS own JOIN change ON before = id),
extreme AS (
    SELECT *, row_number() OVER (PARTITION BY device, lever ORDER BY is_clear AND ratio > 1 DESC, least_ratio DESC) AS from_most,
           row_number() OVER (PARTITION BY device, lever ORDER BY ratio) AS from_least, max(is_clear) OVER (PARTITION BY device, lever) AS ever_is_clear
    FROM tried WHERE plainness = 1),
padded AS (
    SELECT own.device, own.work, own.time, larger_shape, larger_time, max(least_ratio) AS least_ratio
    FROM model_timing AS own JOIN padding ON before = id
    WHERE own.is_plain AND larger_points <= 2 * own.points AND NOT EXISTS (
        SELECT 1 FROM model_timing AS small JOIN model_timing AS large USING (device, family, batch)
        WHERE (small.device, small.family, small.shape, large.shape) = (own.device, own.family, own.shape, larger_shape) AND large.time > small.time)
    GROUP BY own.device, own.shape)
SELECT device, lever_place, from_most AS row_place, json_object('template', template, 'batch', batch) AS change, work, other_time AS before, time AS after,
       CASE WHEN is_clear THEN iif(ratio > 1, 'faster', 'slower') WHEN either_is_noisy THEN 'noisy' ELSE 'same' END AS outcome
FROM extreme JOIN lever USING (lever) WHERE from_most = 1 OR from_least = 1 AND ever_is_clear
UNION ALL
SELECT device, 5, row_number() OVER (PARTITION BY device ORDER BY least_ratio DESC),
       json_object('template', 'padding to {grid}', 'grid', replace(larger_shape, 'x', '×')), work, time, larger_time, 'faster'
FROM padded;

CREATE TEMP VIEW untried AS
SELECT place, json_object('template', 'Not measured[ on {device}]: the gain from {changes}.', 'changes', json(json_group_array(column2)), 'device', named_device) AS message
FROM model, (VALUES ('batch', 'batches'), ('resident', 'keeping the data on the card'), ('precision', 'FP32'), ('graph', 'CUDA graphs'))
WHERE device IN (SELECT device FROM model_timing WHERE column1 <> 'graph' OR backend = 'cuda')
  AND (device, column1) NOT IN (SELECT device, lever FROM change WHERE host IS NULL) GROUP BY device;

CREATE TEMP VIEW nothing_measured AS SELECT 'Not measured: no FFT ran on a card that worked alone.' AS message WHERE NOT EXISTS (SELECT 1 FROM timing);

CREATE TEMP VIEW next_run AS
SELECT 'To measure sizes, batches, graphs and the card''s roofs, run the job fft-fp64: gpuvet run fft-fp64' AS message
WHERE NOT EXISTS (SELECT 1 FROM timing) OR EXISTS (SELECT 1 FROM untried) OR EXISTS (SELECT 1 FROM headline WHERE limited_by = 'not known');

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT place, 0 AS part, family_place AS item, 0 AS detail, message AS verdict FROM headline
    UNION ALL SELECT place, 1, 0, 0, message FROM waiting
    UNION ALL
    SELECT place, 2, lever_place, row_place,
           json_object('template', CASE outcome WHEN 'faster' THEN '{work:capital}[, on {device}]: {change} makes it {gain:times} as fast.'
                                                WHEN 'slower' THEN '{work:capital}[, on {device}]: {change} makes it slower, {after:time} against {before:time}.'
                                                WHEN 'same' THEN '{work:capital}[, on {device}]: {change} makes no clear difference.'
                                                ELSE '{work:capital}[, on {device}]: too noisy to tell whether {change} helps.' END,
                       'change', json(change), 'work', json(work), 'gain', before / after, 'before', before, 'after', after, 'device', named_device)
    FROM advice JOIN model USING (device)
    UNION ALL SELECT place, 3, 0, 0, message FROM untried
    UNION ALL SELECT NULL, 0, 0, 0, message FROM nothing_measured
    UNION ALL SELECT NULL, 1, 0, 0, message FROM lost_results JOIN subject USING (benchmark)
    UNION ALL SELECT NULL, 2, 0, 0, message FROM next_run)
ORDER BY place IS NULL, place, part, item, detail;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, card, host, measured_at FROM figure WHERE shape IS NOT NULL AND members = 1;
.read '|gpuvet generate rules/scope'

CREATE TEMP VIEW lead AS SELECT * FROM headline WHERE family_place = 1 ORDER BY place LIMIT 1;

-- section: answer
SELECT message FROM lead UNION ALL SELECT message FROM waiting JOIN (SELECT place FROM lead) USING (place) UNION ALL SELECT message FROM nothing_measured;

-- The case that the most models ran, with any library, and of those the largest plain one.
-- section: models
-- title: One grid of the same FFT, fastest model first
-- render: work, time
WITH plain AS (SELECT *, json_remove(params, '$.library') AS any_library FROM model_timing WHERE is_plain),
common AS (
    SELECT benchmark, any_library FROM plain GROUP BY benchmark, any_library HAVING count(DISTINCT device) > 1
    ORDER BY count(DISTINCT device) DESC, benchmark, extras, shape IN awkward, points DESC, batch LIMIT 1)
SELECT device AS model, work, json_object('template', '{time:time}', 'time', min(time)) AS time, finding AS limited_by
FROM plain JOIN common USING (benchmark, any_library) GROUP BY device ORDER BY min(plain.time) LIMIT 5;

-- Up to six sizes of the lead's family, evenly spread. Powers of two stand for the others, if there are three.
-- section: grids
-- title: The time of one grid
-- render: one_at_a_time, in_a_batch
WITH own AS (SELECT model_timing.* FROM model_timing JOIN (SELECT device, family FROM lead) USING (device, family)),
size AS (SELECT shape, points, shape = (SELECT shape FROM lead) AS is_lead, (x * y * z) & (x * y * z - 1) = 0 AS is_power FROM own GROUP BY shape),
kept AS (SELECT *, row_number() OVER (ORDER BY points) - 1 AS place, count(*) OVER () AS sizes FROM size WHERE is_power OR is_lead OR (SELECT sum(is_power) FROM size) < 3)
SELECT replace(shape, 'x', '×') AS grid, json_object('template', '[{time:time}]', 'time', single.time) AS one_at_a_time, single.finding AS limited_by,
       batched.batch AS batch, json_object('template', '[{time:time}]', 'time', batched.time) AS in_a_batch, batched.finding AS batch_limited_by
FROM kept LEFT JOIN (SELECT * FROM own WHERE batch = 1) AS single USING (shape)
LEFT JOIN (SELECT shape, max(batch) AS batch, time, finding FROM own WHERE batch > 1 GROUP BY shape) AS batched USING (shape)
WHERE (SELECT count(*) FROM own) > 1 AND (is_lead OR place % ((sizes + 4) / 5) = 0) ORDER BY kept.points;

-- section: changes
-- title: What would help: each change where it gains most and least, and the best paddings
-- render: change, work, before, after, gain
SELECT json_object('template', '{change:capital}', 'change', json(change)) AS change, work, json_object('template', '{time:time}', 'time', before) AS before, json_object('template', '{time:time}', 'time', after) AS after,
       json_object('template', CASE outcome WHEN 'faster' THEN '{gain:times}' WHEN 'same' THEN 'none' WHEN 'noisy' THEN 'too noisy' ELSE 'slower' END, 'gain', before / after) AS gain
FROM advice WHERE device = (SELECT device FROM lead) AND (lever_place < 5 OR row_place <= 3) ORDER BY lever_place, row_place;

-- section: cautions
SELECT 'The time is noisy, and no other size is steady. For a narrower interval, run the job with --set measure.max_time=5s' FROM lead WHERE is_noisy
UNION ALL
SELECT 'The time is not credible: it is past the card''s limit, or two timers disagree. To see which: gpuvet report fleet' FROM lead WHERE doubts
UNION ALL
SELECT json_object('template', 'The time is the mean of cards that differ, from {fastest:time} to {slowest:time}. To find the slow ones: gpuvet report fleet',
                   'fastest', fastest, 'slowest', slowest)
FROM lead WHERE slowest > 1.25 * fastest
UNION ALL SELECT 'Padding changes the transform, so it helps only if you can choose the size.' FROM lead WHERE device IN (SELECT device FROM advice WHERE lever_place = 5)
UNION ALL SELECT message FROM other_models
UNION ALL SELECT message FROM untried JOIN (SELECT place FROM lead) USING (place)
UNION ALL SELECT message FROM lost_results JOIN subject USING (benchmark);

-- section: next
SELECT message FROM next_run
UNION ALL SELECT 'To time the same step in PyTorch, or your own program: gpuvet init pytorch' WHERE EXISTS (SELECT 1 FROM timing) AND NOT EXISTS (SELECT 1 FROM next_run);

-- part: charts

-- section: sizes
-- chart: xy
-- title: FFT time against size
-- caption: The time of one grid; lower is faster. Bars are 95% intervals, and are often smaller than the points.
-- caption: Sizes with a prime factor above 7 are drawn as points apart from their curve.
-- x_label: Size of the grid (points)
-- y_label: Time of one grid (µs)
-- x_scale: log
-- y_scale: log
-- render: panel, series
WITH counted AS (
    SELECT *, count(*) OVER (PARTITION BY device, family, batch) AS sizes, shape IN awkward AS is_awkward FROM model_timing WHERE is_plain OR family_place = 1)
SELECT json_object('template', '{dimensions}D {what}[ on {device}]', 'dimensions', dimensions, 'what', iif(benchmark = 'fft', 'FFT', 'FFT step'), 'device', named_device) AS panel,
       json_object('template', iif(is_awkward, '{work}, large prime factor', '{work}'), 'work', json_remove(work, '$.params.shape')) AS series,
       iif(is_awkward, 'points', NULL) AS style, points AS x, 1e6 * time AS y, 1e6 * low AS low, 1e6 * high AS high
FROM counted JOIN model USING (device) WHERE sizes > 1
ORDER BY benchmark, place, dimensions <> 2, dimensions, is_awkward, family_place, batch, points;
