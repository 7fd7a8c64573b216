-- How fast are matrix products at each precision's best shape?
--
-- docs/gemm.md explains the figures.

.read '|gpuvet generate rules/lost_results'

-- A burst is a case with a `pause`. Any other case counts with its `sustained_rate`, as the mean of the repeats, and has one only if it
-- had a `duration`. A card's newest burst and newest sustained load of each product count.
CREATE TEMP TABLE figure AS
WITH product AS (
    SELECT *, (SELECT case_key FROM main.results WHERE result_id = figures.result_id) AS case_key,
           iif(json_extract(changed_conditions, '$.pause') IS NULL, 'sustained', 'burst') AS load
    FROM figures WHERE benchmark = 'gemm' AND members = 1 AND slots = 1 AND json_remove(changed_conditions, '$.duration', '$.pause') = '{}')
SELECT *, max(measured_at) FROM (
    SELECT host_id, host, device, device_id, params, unit, measured_at, objection, load, gpu, arithmetic, kind, gflops AS sheet_rate,
           coalesce(json_extract(changed_conditions, '$.duration'), 0) AS seconds_held,
           iif(load = 'burst', rate, (SELECT avg(value) FROM main.results AS repeat JOIN main.metrics USING (result_id)
                                      WHERE (repeat.device_key, repeat.case_key, name) = (product.device_key, product.case_key, 'sustained_rate')
                                        AND repeat.objection IS product.objection)) AS rate
    FROM product JOIN (SELECT device_key, iif(device_id GLOB 'MIG-*', NULL, catalogue_name) AS gpu, kind FROM main.devices) USING (device_key)
    JOIN (SELECT case_key, arithmetic FROM main.cases) USING (case_key) LEFT JOIN arithmetic_limits USING (gpu, arithmetic))
WHERE rate IS NOT NULL GROUP BY host_id, device_id, params, load;

-- A rate that is not credible must not become a model's best.
CREATE TEMP VIEW claim AS
SELECT rowid AS id, 'gemm' AS benchmark, arithmetic, kind, gpu AS model, 0 AS is_cached, rate AS gflops, NULL AS memory_gbs, NULL AS peak_share FROM figure;
.read '|gpuvet generate rules/above_limit'
CREATE TEMP TABLE doubted AS SELECT rowid AS id, host FROM figure WHERE objection IS NOT NULL OR rowid IN above_limit;
DELETE FROM figure WHERE rowid IN (SELECT id FROM doubted);

-- section: shapes
-- heading: host, device, device_id
SELECT host, device, device_id, params, max(iif(load = 'burst', rate, NULL)) AS burst_rate, max(iif(load = 'sustained', rate, NULL)) AS sustained_rate, unit,
       nullif(max(seconds_held), 0) AS load_seconds
FROM figure GROUP BY host_id, device_id, params ORDER BY host, device_id, json_remove(params, '$.shape'), burst_rate DESC;

-- A format is a precision with its library and accumulation. A model's rate at a shape is the mean of its cards.
CREATE TEMP TABLE best_shape AS
SELECT device, format, load, shape, max(rate) AS rate, share, unit
FROM (SELECT device, json_remove(params, '$.shape') AS format, load, json_extract(params, '$.shape') AS shape, avg(rate) AS rate, avg(rate / sheet_rate) AS share, unit
      FROM figure GROUP BY device, params, load)
GROUP BY device, format, load;

CREATE TEMP TABLE best AS
SELECT device, format, unit, json_extract(format, '$.precision') AS precision,
       burst.shape AS burst_shape, burst.rate AS burst_rate, burst.share AS burst_share,
       sustained.shape AS sustained_shape, sustained.rate AS sustained_rate, sustained.share AS sustained_share
FROM (SELECT DISTINCT device, format, unit FROM best_shape)
LEFT JOIN (SELECT device, format, shape, rate, share FROM best_shape WHERE load = 'burst') AS burst USING (device, format)
LEFT JOIN (SELECT device, format, shape, rate, share FROM best_shape WHERE load = 'sustained') AS sustained USING (device, format)
ORDER BY device, instr('fp64 fp32 tf32 bf16 fp16 fp8 int8', precision), length(format), format;

-- section: best_shapes
-- heading: device
SELECT device, format AS params, burst_shape, burst_rate, burst_share, sustained_shape, sustained_rate, sustained_share, unit FROM best;

-- Each model's sentence is about the precision that buyers most often quote.
CREATE TEMP VIEW headline AS
SELECT json_object('template', 'At its best shape in {precision}, the {device} reaches {rates}.', 'device', device, 'precision', upper(precision), 'rates', json((
           SELECT json_group_array(json_object('template', column1, 'rate', column2, 'share', column3, 'unit', unit))
           FROM (SELECT '{rate:rate} in a burst[ ({share:percent} of the dense data sheet)]' AS column1, burst_rate AS column2, burst_share AS column3
                 UNION ALL SELECT '{rate:rate} under sustained load[ ({share:percent} of the data sheet)]', sustained_rate, sustained_share)
           WHERE column2 IS NOT NULL))) AS message
FROM (SELECT *, row_number() OVER (PARTITION BY device ORDER BY precision <> 'bf16', precision <> 'fp16', length(format), rowid) AS place FROM best) WHERE place = 1
UNION ALL
SELECT 'Not measured: no matrix product with a pause or a duration gave a usable rate on a card by itself.' WHERE NOT EXISTS (SELECT 1 FROM best);

CREATE TEMP VIEW caution AS
SELECT json_object('template', 'The sustained load lasted {seconds:time}, which is too short to heat a card through. For a longer load: gpuvet run gemm --set duration=1min',
                   'seconds', min(seconds_held)) AS message
FROM figure WHERE load = 'sustained' GROUP BY 1 = 1 HAVING min(seconds_held) < 60
UNION ALL
SELECT 'CLBlast uses no matrix units, and is tuned for few cards. The vendor''s own library may be several times faster.'
WHERE EXISTS (SELECT 1 FROM figure WHERE json_extract(params, '$.library') = 'clblast')
UNION ALL
SELECT json_object('template', '{count} {count|rate|rates} on {hosts:some_hosts} {count|is|are} not credible, and left out. For the cause: gpuvet report fleet',
                   'count', count(*), 'hosts', json_group_array(DISTINCT host))
FROM doubted GROUP BY 1 = 1
UNION ALL
SELECT message FROM lost_results WHERE benchmark = 'gemm';

CREATE TEMP VIEW next_run AS
SELECT 'To measure bursts and sustained rates: gpuvet run gemm' AS message
WHERE NOT EXISTS (SELECT 1 FROM best WHERE burst_rate IS NOT NULL AND sustained_rate IS NOT NULL);

-- section: verdict
-- render: verdict
SELECT message AS verdict FROM headline UNION ALL SELECT message FROM caution UNION ALL SELECT message FROM next_run;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, device_id AS card, host, measured_at FROM figure;
.read '|gpuvet generate rules/scope'

-- section: answer
SELECT message FROM headline LIMIT 3;

-- section: precisions
-- render: precision, burst, sustained
SELECT iif((SELECT count(DISTINCT device) FROM best) > 1, device, NULL) AS model,
       json_object('template', '{precision}[, {accumulation} accumulation][, {library}]', 'precision', upper(precision),
                   'accumulation', json_extract(format, '$.accumulation'), 'library', json_extract(format, '$.library')) AS precision,
       json_object('template', '[{rate:rate}][ ({share:percent})]', 'rate', burst_rate, 'unit', unit, 'share', burst_share) AS burst, burst_shape,
       json_object('template', '[{rate:rate}][ ({share:percent})]', 'rate', sustained_rate, 'unit', unit, 'share', sustained_share) AS sustained, sustained_shape
FROM best ORDER BY rowid;

-- section: cautions
SELECT message FROM caution;

-- section: next
SELECT message FROM next_run
UNION ALL SELECT 'For every card and shape: gpuvet report gemm --section shapes' WHERE EXISTS (SELECT 1 FROM best);

-- part: charts

-- section: matrix_products
-- chart: ranges
-- title: Matrix products at their best shapes
-- caption: More is better. A burst is too short to reach the card's power limit.
-- render: name
SELECT device AS panel, 'TFLOP/s' AS x_label, load AS series, json_object('benchmark', 'gemm', 'params', json(format)) AS name, rate / 1e3 AS x
FROM best_shape ORDER BY device, max(rate) OVER (PARTITION BY device, format) DESC, load;
