-- What limits each figure; docs/workloads.md has the reasons. The report first makes the view `subject` (benchmark), which
-- lists the benchmarks that it is about.

CREATE TEMP TABLE figure AS
SELECT dense_rank() OVER (ORDER BY host, host_id, device_id) AS card, host, host_id, device_key, device_id, device, benchmark, params, workload_key, backend,
       changed_conditions AS conditions, json_remove(changed_conditions, '$.duration') = '{}' AS is_plain, members, rate, rate_low, rate_high, unit, seconds,
       flops, bytes, link_bytes, iif(link_bytes > 0 AND benchmark <> 'fft_step', NULL, bytes) AS memory_bytes, flags, objection, measured_at, result_id,
       iif(benchmark IN ('fft', 'fft_step'), json_extract(params, '$.shape'), NULL) AS shape, json_extract(facts, '$.limited_by') AS slowest_stage,
       iif(json_extract(params, '$.precision') = 'fp64', 'fp64', 'fp32') AS arithmetic, nullif(json_extract(facts, '$.units'), 'not known') AS units,
       (SELECT value FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'cpu_work_seconds')) AS host_seconds,
       coalesce((SELECT value FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'compute_units')) /
                (SELECT compute_units FROM main.devices WHERE device_key = figures.device_key), 1) AS units_share
FROM figures WHERE slots = 1 AND benchmark IN (SELECT benchmark FROM subject UNION VALUES ('flops'), ('stream'), ('transfer'));

-- Plain cuBLAS does not name its units, and is taken to use tensor cores where the card has them.
UPDATE figure SET units = (
    SELECT iif(CASE json_extract(params, '$.precision') WHEN 'fp64' THEN matrix_fp64_gflops > fp64_gflops WHEN 'int8' THEN matrix_int8_gops > 0
                                                        ELSE matrix_fp16_gflops > 0 END, 'tensor cores', 'ordinary cores')
    FROM main.devices JOIN catalogue ON gpu = catalogue_name WHERE device_key = figure.device_key)
WHERE benchmark = 'gemm' AND units IS NULL AND json_extract(params, '$.precision') <> 'fp32';

-- A product has no roof where its units are not known, or in INT8 on ordinary cores, which can pass the peak of FP32.
UPDATE figure SET arithmetic = CASE WHEN units = 'tensor cores' THEN 'tensor ' || json_extract(params, '$.precision')
                                    WHEN units IS NOT NULL AND json_extract(params, '$.precision') <> 'int8' THEN arithmetic END
WHERE benchmark = 'gemm' AND json_extract(params, '$.precision') <> 'fp32';

CREATE TEMP TABLE card AS SELECT card, host, device, device_id, device_key, max(measured_at) AS measured_at FROM figure GROUP BY card;

-- A rate that is not credible keeps its row, but must not become a roof.
.read '|gpuvet generate rules/figures_above_limit'

-- The catalogue's peak for tensor cores is of the whole card, and cannot be right if a credible rate passed it.
CREATE TEMP TABLE rated (card, roof, rate, unit, PRIMARY KEY (card, roof));
INSERT INTO rated
SELECT card, column1, CASE column1 WHEN 'fp32' THEN peak_fp32_gflops WHEN 'fp64' THEN peak_fp64_gflops WHEN 'memory' THEN peak_memory_gbs
                                   ELSE max_width * (SELECT lane_gbs FROM link_rates WHERE generation = max_generation) END, column2
FROM card CROSS JOIN main.devices USING (device_key) CROSS JOIN main.links USING (device_key),
     (VALUES ('fp32', 'GFLOP/s'), ('fp64', 'GFLOP/s'), ('memory', 'GB/s'), ('link', 'GB/s'))
UNION ALL
SELECT card, tensor.arithmetic, gflops, 'GFLOP/s'
FROM (SELECT card, device_key, arithmetic, max(iif(objection IS NULL, rate, 0)) AS best FROM figure WHERE arithmetic GLOB 'tensor*' AND device_id NOT GLOB 'MIG-*' GROUP BY card, arithmetic) AS tensor
CROSS JOIN main.devices USING (device_key)
JOIN arithmetic_limits ON (gpu, arithmetic_limits.arithmetic) = (catalogue_name, replace(replace(tensor.arithmetic, 'tensor', 'matrix'), 'bf16', 'fp16'))
WHERE gflops >= best;

-- The best rate that the card reached alone, which for tensor cores may be a burst.
CREATE TEMP TABLE reached AS
SELECT card, roof, max(rate) AS rate, unit FROM (
    SELECT *, CASE WHEN benchmark = 'flops' AND json_extract(params, '$.intensity') = 'max' THEN arithmetic
                   WHEN arithmetic GLOB 'tensor*' AND flops >= 2.0 * 4096 * 4096 * 4096 THEN arithmetic
                   WHEN benchmark = 'stream' AND NOT instr(flags, 'in_cache') THEN 'memory'
                   WHEN benchmark = 'transfer' AND json_extract(params, '$.direction') IN ('h2d', 'd2h')
                        AND json_extract(params, '$.memory') = 'pinned' AND link_bytes >= 1 << 22 THEN 'link' END AS roof
    FROM figure WHERE objection IS NULL AND (is_plain OR arithmetic GLOB 'tensor*' AND json_remove(conditions, '$.duration', '$.pause') = '{}'))
WHERE roof IS NOT NULL GROUP BY card, roof;

-- A measured roof comes before a rated one. Only `gemm` uses tensor cores, and would be its own roof, so there the rated one comes first.
CREATE TEMP TABLE roof (card, roof, rate, unit, basis, PRIMARY KEY (card, roof));
INSERT OR IGNORE INTO roof
SELECT * FROM (SELECT *, 'measured' AS basis FROM reached UNION ALL SELECT *, 'rated' FROM rated WHERE rate IS NOT NULL)
ORDER BY (basis = 'rated') <> (roof GLOB 'tensor*');

-- FFT libraries have fast code for extents whose prime factors are 2, 3, 5 and 7.
CREATE TEMP TABLE awkward (shape PRIMARY KEY);
INSERT INTO awkward
WITH RECURSIVE divided (shape, rest) AS (
    SELECT shape, value FROM (SELECT DISTINCT shape FROM figure WHERE shape IS NOT NULL), json_each('[' || replace(shape, 'x', ',') || ']')
    UNION
    SELECT shape, rest / column1 FROM divided, (VALUES (2), (3), (5), (7)) WHERE rest % column1 = 0)
SELECT DISTINCT shape FROM divided WHERE rest > 1 AND rest % 2 AND rest % 3 AND rest % 5 AND rest % 7;

CREATE TEMP TABLE smooth AS
SELECT card, benchmark, json_remove(params, '$.shape') AS others, backend, conditions, flops, seconds FROM figure WHERE shape IS NOT NULL AND shape NOT IN awkward;
CREATE INDEX temp.smooth_by_card ON smooth (card, others);

-- Each share is the time that the work would take at that roof, over the time that it took.
CREATE TEMP TABLE placed AS
SELECT *, max(coalesce(arithmetic_share, 0), coalesce(memory_share, 0), coalesce(link_share, 0)) AS top_share,
       flops > 0 AND arithmetic_share IS NULL OR memory_bytes > 0 AND memory_share IS NULL OR link_bytes > 0 AND link_share IS NULL AS lacks_roof
FROM (SELECT *, flops / 1e9 / seconds / units_share / (SELECT rate FROM roof WHERE (card, roof) = (figure.card, arithmetic)) AS arithmetic_share,
             memory_bytes / 1e9 / seconds / (SELECT rate FROM roof WHERE (card, roof) = (figure.card, 'memory')) AS memory_share,
             link_bytes / 1e9 / seconds / (SELECT rate FROM roof WHERE (card, roof) = (figure.card, 'link')) AS link_share,
             min(host_seconds / seconds / coalesce(json_extract(conditions, '$.host_share'), 1), 1) AS host_share
      FROM figure WHERE benchmark NOT IN ('command', 'peer', 'exchange', 'collective', 'fft_distributed') LIMIT -1);

-- The host works beside the device, and so limits only if it is busy nearly all the time. A pipeline has timed its own stages.
-- Short work that is far below every roof waits for its launches, unless a larger FFT of a smooth size takes less time.
-- CLBlast is tuned for few cards, so a low rate from it shows nothing of the card.
CREATE TEMP TABLE judged AS
SELECT *, CASE WHEN benchmark = 'launch' THEN 'host'
               WHEN benchmark = 'pipeline' THEN CASE slowest_stage WHEN 'prepare' THEN 'host' WHEN 'compute' THEN 'arithmetic' ELSE 'link' END
               WHEN host_share > max(top_share, 0.75) THEN 'host'
               WHEN lacks_roof AND top_share < 0.7 THEN 'not known'
               WHEN top_share < 0.2 AND shape IN awkward AND (seconds >= 1e-4 OR EXISTS (
                    SELECT 1 FROM smooth WHERE (card, others, benchmark, backend, conditions) = (placed.card, json_remove(params, '$.shape'), placed.benchmark, placed.backend, placed.conditions)
                                           AND flops >= placed.flops AND seconds < 0.8 * placed.seconds)) THEN 'size'
               WHEN top_share < 0.1 AND seconds < 1e-4 THEN iif(host_share > 0.5, 'host', 'latency')
               WHEN top_share < 0.7 AND json_extract(params, '$.library') = 'clblast' THEN 'library'
               WHEN top_share < 0.2 AND seconds >= 1e-4 THEN iif(json_extract(params, '$.memory') = 'pageable', 'host', 'unexplained')
               WHEN top_share = link_share THEN 'link'
               WHEN top_share = arithmetic_share THEN 'arithmetic' ELSE 'memory' END AS limited_by
FROM placed;

-- A limit's words are NULL where none was found.
CREATE TEMP VIEW limit_words (limited_by, words, finding, remedy) AS
SELECT column1, column2, coalesce(column2, column3), column4
FROM (VALUES ('arithmetic', 'arithmetic', NULL, 'faster arithmetic, or FP32 for FP64'),
             ('memory', 'memory bandwidth', NULL, 'faster memory, or a larger cache'),
             ('link', 'the PCIe link', NULL, 'keeping the data on the card'),
             ('host', 'the host''s CPU', NULL, 'batches, CUDA graphs, a faster core'),
             ('latency', 'kernel latency', NULL, 'batches'),
             ('size', 'a large prime factor', NULL, 'a size with factors 2, 3, 5 and 7'),
             ('library', NULL, 'perhaps CLBlast''s tuning', 'the vendor''s own library'),
             ('unexplained', NULL, 'far below every roof', NULL),
             ('not known', NULL, 'no roof to judge by', NULL));

-- Each case on a model of card, with the limit that most of the model's cards have.
CREATE TEMP TABLE model_case AS
SELECT *, max(cards) AS most_cards,
       json_object('benchmark', benchmark, 'params', json(params), 'conditions', json_remove(conditions, '$.duration'), 'backend', nullif(backend, 'cuda')) AS work
FROM (SELECT device, benchmark, params, conditions, backend, is_plain, arithmetic, limited_by, count(*) AS cards, avg(top_share) AS share, avg(flops) AS flops,
             avg(seconds) AS seconds, max(instr(flags, 'in_cache')) > 0 AS is_cached, count(objection) AS doubts
      FROM judged GROUP BY device, benchmark, params, conditions, backend, limited_by)
GROUP BY device, benchmark, params, conditions, backend;
CREATE INDEX temp.model_case_by_params ON model_case (device, params);

-- A brief's tables are of one model: the one with the most cases, and then with the most cards.
-- A sentence names the model only if there are several.
CREATE TEMP TABLE model AS
SELECT device, row_number() OVER (ORDER BY count(*) DESC, max(cards) DESC, device) AS place, iif(count(*) OVER () > 1, device, NULL) AS named_device
FROM model_case JOIN subject USING (benchmark) GROUP BY device;

CREATE TEMP VIEW other_models AS
SELECT json_object('template', 'The details are of {device}. For another model, add: --select device:NAME', 'device', device) AS message
FROM model WHERE place = 1 AND named_device IS NOT NULL;
