-- What limits the work: arithmetic, memory, the PCIe link or the host?

CREATE TEMP VIEW subject AS SELECT DISTINCT benchmark FROM main.cases;
.read '|gpuvet generate rules/roofs'
.read '|gpuvet generate rules/lost_results'

-- section: results
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, conditions, backend, seconds,
       flops / memory_bytes AS flops_a_byte, flops / 1e9 / seconds AS gflops, arithmetic_share, memory_share, link_share, host_share,
       limited_by, flags
FROM judged ORDER BY card, benchmark, link_bytes, flops, bytes, backend;

-- section: roofs
-- heading: host, device, device_id
SELECT host, device, device_id, roof, roof.rate, roof.unit, basis
FROM roof JOIN card USING (card) ORDER BY card, roof;

-- Some benchmarks are made to meet one limit, and a case with fewer cores is held back on purpose. Those count only where a model has no other case.
CREATE TEMP TABLE counted AS
SELECT * FROM (
    SELECT *, min(is_probe) OVER (PARTITION BY device) AS has_only_probes
    FROM (SELECT *, benchmark IN ('flops', 'stream', 'memtest', 'transfer', 'launch') OR conditions GLOB '*"host_*' AS is_probe FROM model_case))
WHERE is_probe = has_only_probes;

-- A limit's example is its largest case in FP64, or else in any precision. A case that set its own roof has no share.
CREATE TEMP TABLE tally AS
SELECT *, row_number() OVER (PARTITION BY device ORDER BY words IS NULL, cases DESC, limited_by) AS rank, sum(cases) OVER (PARTITION BY device) AS all_cases,
       iif(limited_by IN ('arithmetic', 'memory', 'link') AND NOT is_probe AND (device, arithmetic) NOT IN (
               SELECT device, roof FROM roof JOIN card USING (card) WHERE roof GLOB 'tensor*' AND basis = 'measured'), share, NULL) AS share_of_roof
FROM (SELECT *, count(*) OVER alike AS cases,
             row_number() OVER (alike ORDER BY doubts > 0, is_plain DESC, json_extract(params, '$.precision') IS 'fp64' DESC, flops DESC, seconds DESC) AS example
      FROM counted WINDOW alike AS (PARTITION BY device, limited_by))
JOIN limit_words USING (limited_by) JOIN model USING (device) WHERE example = 1;

CREATE TEMP VIEW headline AS
SELECT place, json_object(
    'template', CASE WHEN words IS NULL THEN 'No limit was found for the [{several} ]{all|case|cases}[ on {device}].'
                     WHEN all_cases = 1 THEN '{work:capital}[, on {device}]: limited by {limit}.'
                     WHEN cases = all_cases THEN iif(cases = 2, 'Both', 'All {all}') || ' cases of {benchmarks}[ on {device}] are limited by {limit}.'
                     ELSE '{limit:capital} limits {cases} of the {all} cases of {benchmarks}[ on {device}].[ Of the others, {others}.]' END,
    'all', all_cases, 'several', nullif(all_cases, 1), 'cases', cases, 'limit', words, 'device', named_device, 'work', json(work),
    'benchmarks', json((SELECT json_group_array(coalesce(column2, benchmark)) FROM (SELECT DISTINCT benchmark FROM counted WHERE device = first.device ORDER BY 1)
                        LEFT JOIN (VALUES ('fft', 'FFTs'), ('fft_step', 'FFT steps'), ('flops', 'arithmetic'), ('gemm', 'matrix products'), ('launch', 'kernel launches'),
                                          ('mandelbrot', 'Mandelbrot sets'), ('memtest', 'memory tests'), ('pipeline', 'pipelines'), ('stream', 'memory traffic'),
                                          ('transfer', 'copies')) ON column1 = benchmark)),
    'others', json((SELECT json_group_array(json_object('template', iif(rank = 2, '{cases} {cases|is|are} limited by {limit}', '{cases} by {limit}'), 'cases', cases, 'limit', words))
                    FROM (SELECT * FROM tally WHERE device = first.device AND rank > 1 AND words IS NOT NULL ORDER BY rank)))) AS message
FROM tally AS first WHERE rank = 1
UNION ALL
SELECT 1, 'Not measured: no result has flops or bytes to hold against a roof.' WHERE NOT EXISTS (SELECT 1 FROM tally);

CREATE TEMP VIEW unmeasured_roofs AS
SELECT json_object('template', 'Not measured on {device}: the {roofs|roof|roofs} of {roofs}. The rated peak stands in, where one is known.',
                   'device', device, 'roofs', json(json_group_array(DISTINCT column2))) AS message
FROM card JOIN model USING (device), (VALUES ('fp32', 'FP32'), ('fp64', 'FP64'), ('memory', 'memory'), ('link', 'the link'))
WHERE NOT EXISTS (SELECT 1 FROM roof WHERE (card, roof, basis) = (card.card, column1, 'measured')) GROUP BY device;

-- The brief has room for few cautions, so the gravest come first.
CREATE TEMP VIEW caution AS
SELECT json_object('template', '{count} {count|figure is|figures are} past the card''s limit or doubtfully timed, so a share may be wrong. To see which: gpuvet report fleet', 'count', count(*)) AS message
FROM figure WHERE objection IS NOT NULL GROUP BY 1 = 1
UNION ALL
SELECT message FROM lost_results
UNION ALL
SELECT message FROM unmeasured_roofs
UNION ALL
SELECT 'Your own programs are left out, since their flops and bytes are not known. For their need of the CPU: gpuvet report host'
WHERE EXISTS (SELECT 1 FROM figure WHERE benchmark = 'command');

CREATE TEMP VIEW next_run AS
SELECT 'To measure the roofs, run the job card: gpuvet run card' AS message WHERE NOT EXISTS (SELECT 1 FROM tally) OR EXISTS (SELECT 1 FROM unmeasured_roofs);

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 1 AS part, place, 0 AS rank, message AS verdict FROM headline
    UNION ALL
    SELECT 1, place, rank,
           json_object('template', iif(words IS NULL, '{finding:capital}[ on {device}]: {cases} {cases|case|cases}, such as {work}.',
                                       'Limited by {finding}[ on {device}]: {cases} {cases|case|cases}, such as {work}[, at {share:percent} of that roof].'),
                       'finding', finding, 'device', named_device, 'cases', cases, 'work', json(work), 'share', share_of_roof)
    FROM tally WHERE all_cases > 1
    UNION ALL SELECT 2, 0, 0, message FROM caution
    UNION ALL SELECT 3, 0, 0, message FROM next_run)
ORDER BY part, place, rank;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, card, host, measured_at FROM figure;
.read '|gpuvet generate rules/scope'

-- section: answer
SELECT message FROM headline WHERE place <= 2 ORDER BY place;

-- section: limits
-- render: largest_case, of_its_roof
SELECT finding AS limited_by, cases, work AS largest_case, json_object('template', '[{share:percent}]', 'share', share_of_roof) AS of_its_roof, remedy AS what_would_help
FROM tally WHERE place = 1 ORDER BY rank;

-- section: model_roofs
-- title: The roofs: the most that the card can do
-- render: roof, measured, rated
SELECT json_object('template', CASE roof WHEN 'memory' THEN 'Memory bandwidth' WHEN 'link' THEN 'PCIe link' ELSE iif(roof GLOB 'tensor*', '{type} on tensor cores', '{type} arithmetic') END,
                   'type', upper(replace(roof, 'tensor ', ''))) AS roof,
       json_object('template', '[{rate:rate}]', 'rate', avg(reached.rate), 'unit', used.unit) AS measured,
       json_object('template', '[{rate:rate}]', 'rate', avg(rated.rate), 'unit', used.unit) AS rated,
       avg(reached.rate / rated.rate) AS share
FROM roof AS used JOIN card USING (card) LEFT JOIN reached USING (card, roof) LEFT JOIN rated USING (card, roof)
WHERE device = (SELECT device FROM model WHERE place = 1) GROUP BY used.roof ORDER BY used.unit, used.roof = 'link', used.roof;

-- section: cautions
SELECT message FROM other_models
UNION ALL
SELECT message FROM caution
UNION ALL
SELECT 'An FFT passes over its data once for each dimension, so a large 2D FFT stays below 50% of the memory''s roof.'
FROM tally WHERE place = 1 AND limited_by = 'memory' AND benchmark IN ('fft', 'fft_step') AND share < 0.5
             AND json_extract(params, '$.shape') LIKE '%x%' AND json_extract(params, '$.shape') NOT LIKE '%x%x%'
LIMIT 5;

-- section: next
SELECT message FROM next_run
UNION ALL SELECT 'For the gains from batches, padding and graphs: gpuvet report fft' WHERE EXISTS (SELECT 1 FROM figure WHERE shape IS NOT NULL)
UNION ALL SELECT 'For the limit of every case: gpuvet report roofline --section results' WHERE EXISTS (SELECT 1 FROM tally);

-- part: charts

-- section: roofline
-- chart: xy
-- title: Roofline
-- caption: No work can lie above its roof. Under the slope, memory is the limit; under the flat part, arithmetic.
-- caption: Work that fits the cache can pass the slope. A dashed roof is the rated peak, and not measured. Bars are 95% intervals.
-- x_label: Arithmetic intensity (flops a byte)
-- y_label: Speed (GFLOP/s)
-- x_scale: log
-- y_scale: log
-- render: series
WITH point AS (
    SELECT device, iif(arithmetic GLOB 'tensor*', 'Matrix product on tensor cores',
                       json_object('template', '{work:capital}', 'work', json_object('benchmark', benchmark, 'params', json_object('precision', arithmetic)))) AS series,
           avg(flops / memory_bytes) AS x, avg(flops / 1e9 / seconds) AS y,
           min(flops / 1e9 / seconds * rate_low / rate) AS low, max(flops / 1e9 / seconds * rate_high / rate) AS high
    FROM judged WHERE flops > 0 AND memory_bytes > 0 AND coalesce(link_bytes, 0) = 0 AND members = 1 AND is_plain AND arithmetic IS NOT NULL
    GROUP BY device, benchmark, params, backend),
model_roof AS (
    SELECT device, roof, avg(rate) AS rate, max(basis) AS basis
    FROM roof JOIN card USING (card) GROUP BY device, roof),
-- Of the tensor cores' roofs, only the highest.
ridge AS (
    SELECT device, iif(top.roof GLOB 'tensor*', upper(substr(top.roof, 8)) || ' tensor', upper(top.roof)) AS name, max(top.rate) AS gflops, memory.rate AS gbs,
           max(top.basis, memory.basis) AS basis
    FROM model_roof AS top JOIN model_roof AS memory USING (device)
    WHERE memory.roof = 'memory' AND top.roof NOT IN ('memory', 'link') GROUP BY device, iif(top.roof GLOB 'tensor*', 'tensor', top.roof)),
span AS (SELECT device, min(min(x), 1) / 2.0 AS least, max(max(x), 100) * 2 AS most FROM point GROUP BY device),
corner AS (
    SELECT *, CASE column1 WHEN 1 THEN least WHEN 2 THEN max(min(gflops / gbs, most), least) ELSE most END AS x
    FROM ridge JOIN span USING (device), (VALUES (1), (2), (3)))
SELECT device AS panel, json_object('template', iif(basis = 'rated', '{name} roof, rated', '{name} roof'), 'name', name) AS series,
       iif(basis = 'rated', 'predicted limit', 'limit') AS style,
       x, min(gflops, gbs * x) AS y, NULL AS low, NULL AS high
FROM corner
UNION ALL
SELECT device, series, 'points', x, y, low, high FROM point
ORDER BY panel, style, series, x;
