-- Is OpenCL as fast as CUDA?
--
-- docs/opencl.md explains the rules.
--
-- param: tolerance share    a smaller difference is no finding: 3%, and 10% over the link

-- Two figures make a pair if they have the same `source`: one card or, if they are imported, one GPU model and one tool.
-- An imported file has a device for each API, or holds only one API, so the card itself cannot be told.
CREATE TEMP TABLE figure AS
SELECT iif(figure_origin = 'measured', json_array(host_id, device_id, party_key), json_array(figure_origin, coalesce(catalogue_name, device))) AS source,
       figure_origin <> 'measured' AS is_imported, host_id, min(host) AS host, device, device_id, backend, benchmark, params, workload_key, unit, members,
       changed_conditions AS conditions, json_extract(params, '$.library') AS library, measured_at, avg(rate) AS rate, rate_low, rate_high,
       coalesce(:tolerance, iif(link_bytes > 0 OR benchmark IN ('peer', 'exchange'), 0.1, 0.03)) AS tolerance
FROM all_figures JOIN (SELECT device_key, catalogue_name FROM devices) USING (device_key)
WHERE benchmark <> 'command' AND backend IN ('cuda', 'opencl') AND (figure_origin = 'measured' OR objection IS NULL)
GROUP BY source, workload_key, conditions, members, backend, library;
CREATE INDEX temp.figure_by_work ON figure (source, workload_key);

-- The ratio's interval spans the two rates' own, over all their repeats. "As fast" needs all of it within the tolerance.
-- An imported FFT may not name its library, and is then not known to be a fair pair.
CREATE TEMP TABLE pair AS
SELECT *, CASE WHEN is_imported THEN 'not judged (imported)'
               WHEN ratio < 1 - tolerance AND high < 1 THEN 'slower' WHEN ratio > 1 + tolerance AND low > 1 THEN 'faster'
               WHEN low >= 1 - tolerance AND high <= 1 + tolerance THEN 'no clear difference' ELSE 'too noisy to tell' END AS finding,
       json_object('benchmark', benchmark, 'params', json(params), 'conditions', json(conditions)) AS name
FROM (SELECT cuda.*, opencl.library AS opencl_library, opencl.rate AS opencl_rate, opencl.rate / cuda.rate AS ratio,
             iif(cuda.is_imported, NULL, opencl.rate_low / cuda.rate_high) AS low, iif(cuda.is_imported, NULL, opencl.rate_high / cuda.rate_low) AS high,
             cuda.library IS opencl.library AND cuda.library IS NOT 'unknown' AS is_fair
      FROM figure AS cuda JOIN figure AS opencl USING (source, benchmark, workload_key, conditions, members)
      WHERE cuda.backend = 'cuda' AND opencl.backend = 'opencl');

-- section: ratios
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, conditions, rate AS cuda_rate, opencl_rate, unit,
       ratio AS opencl_over_cuda, low AS ratio_low, high AS ratio_high, finding AS opencl_is
FROM pair WHERE is_fair ORDER BY host, device_id, workload_key, conditions;

-- section: different_libraries
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, json_remove(params, '$.library') AS params, conditions,
       coalesce(library, iif(benchmark = 'gemm', 'cublaslt', NULL)) AS cuda_library, rate AS cuda_rate, opencl_library, opencl_rate, unit, ratio AS second_over_first
FROM pair WHERE NOT is_fair ORDER BY host, device_id, workload_key, conditions;

CREATE TEMP TABLE gap AS
SELECT host_id, host, device, device_id, count(*) AS cases, backend AS only_under FROM figure AS own
WHERE NOT is_imported AND NOT EXISTS (SELECT 1 FROM figure AS other WHERE (other.source, other.workload_key, other.conditions) = (own.source, own.workload_key, own.conditions)
                                                                      AND other.backend <> own.backend)
GROUP BY host_id, device_id, backend;

-- section: gaps
SELECT host, device, device_id, cases, only_under, 'cuda-vs-opencl' AS job FROM gap ORDER BY host, device_id;

-- For each GPU model and case, the commonest finding counts, with the figures of its median card.
CREATE TEMP TABLE outcome AS
SELECT * FROM (
    SELECT *, row_number() OVER (PARTITION BY is_imported, device, name ORDER BY cards DESC, finding DESC) = 1 AS is_usual
    FROM (SELECT *, count(*) OVER alike AS cards, row_number() OVER (alike ORDER BY ratio) AS place FROM pair WHERE is_fair
          WINDOW alike AS (PARTITION BY device, name, finding))
    WHERE place = (cards + 1) / 2)
WHERE is_usual;

CREATE TEMP VIEW counts AS
SELECT count(DISTINCT device) AS models, count(DISTINCT iif(is_imported, NULL, device)) AS measured_models FROM outcome;

-- Up to three GPU models get a sentence each, and more share one.
CREATE TEMP TABLE headline AS
WITH own AS (SELECT *, iif(measured_models IN (2, 3), device, NULL) AS model FROM outcome, counts WHERE NOT is_imported)
SELECT 1 AS place, model, json_object(
    'template', CASE WHEN as_fast = cases THEN '[On the {model}, ]OpenCL is as fast as CUDA in {cases|the one case|all}[ {several} cases][ on {models} GPU models].'
                     WHEN noisy = cases THEN 'Not proven[ on the {model}]: {cases|the one case is|all}[ {several} cases are] too noisy to tell.'
                     ELSE '[On the {model}, ]OpenCL is as fast as CUDA in {as_fast} of {cases} {cases|case|cases}[ on {models} GPU models][, faster in {faster}][, and slower in {slower}][; {noisy} {noisy|is|are} too noisy to tell].' END,
    'model', model, 'models', iif(measured_models > 3, measured_models, NULL), 'cases', cases, 'several', nullif(cases, 1), 'as_fast', as_fast,
    'faster', nullif(faster, 0), 'slower', nullif(slower, 0), 'noisy', nullif(noisy, 0)) AS message
FROM (SELECT model, measured_models, count(*) AS cases, sum(finding = 'no clear difference') AS as_fast, sum(finding = 'faster') AS faster,
             sum(finding = 'slower') AS slower, sum(finding = 'too noisy to tell') AS noisy FROM own GROUP BY model)
UNION ALL
SELECT 2, NULL, json_object('template', 'Its largest clear loss is in the {work}[, on the {device}]: {ratio:share} of CUDA''s rate.',
                            'work', name, 'device', iif(measured_models > 1, device, NULL), 'ratio', min(ratio))
FROM own WHERE finding = 'slower' GROUP BY 1 = 1
UNION ALL
SELECT 3, NULL, 'Not measured: gpuvet itself has not compared the two APIs on any card.' FROM counts WHERE measured_models = 0
UNION ALL
SELECT 4, NULL, json_object('template', 'In {pairs} imported {pairs|pair|pairs} of figures, OpenCL reaches [{lowest:share} to ]{highest:share} of CUDA''s rate.',
                            'pairs', count(*), 'lowest', nullif(min(ratio), max(ratio)), 'highest', max(ratio))
FROM outcome WHERE is_imported GROUP BY 1 = 1;

.read '|gpuvet generate rules/lost_results'

CREATE TEMP TABLE caution AS
SELECT 1 AS place, message FROM lost_results WHERE benchmark <> 'command'
UNION ALL
SELECT 2, json_object('template', 'The figures are a typical card''s. OpenCL is {finding} in further cases on {cards} {cards|card|cards}, in {hosts:some_hosts}.',
                      'finding', pair.finding, 'cards', count(DISTINCT pair.source), 'hosts', json_group_array(DISTINCT pair.host))
FROM pair JOIN outcome USING (is_imported, device, name) WHERE pair.is_fair AND pair.finding IN ('slower', 'faster') AND pair.finding <> outcome.finding GROUP BY pair.finding
UNION ALL
SELECT 3, json_object('template', '{cases} {cases|case|cases} may have had a different library under each API, such as cuFFT and VkFFT. That compares libraries, not APIs, and is left out; for FFTs, set `library: vkfft`.',
                      'cases', count(DISTINCT json_array(device, workload_key, conditions)))
FROM pair WHERE NOT is_fair GROUP BY 1 = 1
UNION ALL
SELECT 4, 'Imported figures are not judged: their noise is unknown, and the two of a pair may come from different machines.'
WHERE EXISTS (SELECT 1 FROM outcome WHERE is_imported);

CREATE TEMP VIEW measuring_step AS SELECT 'To measure it: gpuvet run cuda-vs-opencl' AS message FROM counts WHERE measured_models = 0;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT place, model, message AS verdict FROM headline
    UNION ALL
    SELECT 5, device, json_object('template', iif(finding = 'too noisy to tell', '[On the {device}, ]OpenCL reaches {ratio:share} of CUDA''s rate[ ({low:share} to {high:share})] in the {work}: too noisy to tell.',
                                                  '[On the {device}, ]OpenCL is {finding} in the {work}: {ratio:share} of CUDA''s rate ({low:share} to {high:share}).'),
                                  'device', iif(models > 1, device, NULL), 'finding', finding, 'work', name, 'ratio', ratio, 'low', low, 'high', high)
    FROM outcome, counts WHERE finding <> 'no clear difference' AND NOT is_imported
    UNION ALL
    SELECT 5 + place, NULL, message FROM caution
    UNION ALL
    SELECT 10, NULL, message FROM measuring_step)
ORDER BY place, model, verdict;

-- part: brief

CREATE TEMP VIEW covered AS
SELECT device, device_id AS card, host, measured_at FROM figure
WHERE NOT is_imported AND (source IN (SELECT source FROM pair) OR NOT EXISTS (SELECT 1 FROM pair));
.read '|gpuvet generate rules/scope'

-- section: answer
SELECT message FROM headline ORDER BY place, model;

-- The cases in which OpenCL is as fast fold into a row for each benchmark or, with several GPU models, for each model.
-- section: cases
-- render: workload, OpenCL_is, speed_against_CUDA, interval
SELECT iif(models > 1 OR is_imported, device, NULL) AS GPU,
       json_object('template', CASE WHEN count(*) = 1 THEN '{work:capital}' WHEN models > 1 THEN '{cases} cases' ELSE '{work:capital}, and {more} similar' END,
                   'work', min(name), 'cases', count(*), 'more', count(*) - 1) AS workload,
       json_object('template', iif(finding = 'no clear difference', 'as fast, within {tolerance:share}', '{finding}'), 'tolerance', max(tolerance), 'finding', finding) AS OpenCL_is,
       json_object('template', '[{lowest:share} to ]{highest:share}', 'lowest', iif(round(min(ratio), 3) < round(max(ratio), 3), min(ratio), NULL), 'highest', max(ratio)) AS speed_against_CUDA,
       json_object('template', '[{low:share} to {high:share}]', 'low', min(low), 'high', max(high)) AS interval
FROM outcome, counts GROUP BY device, finding, iif(finding <> 'no clear difference', name, iif(models > 1, NULL, benchmark))
ORDER BY CASE finding WHEN 'slower' THEN 1 WHEN 'faster' THEN 2 WHEN 'no clear difference' THEN 3 WHEN 'too noisy to tell' THEN 4 ELSE 5 END, min(ratio);

-- section: cautions
SELECT message FROM caution ORDER BY place;

-- section: next
SELECT message FROM measuring_step
UNION ALL
SELECT 'To settle the noisy cases, on an idle node: gpuvet run cuda-vs-opencl --set measure.max_time=2s' WHERE EXISTS (SELECT 1 FROM outcome WHERE finding = 'too noisy to tell')
UNION ALL
SELECT 'For both rates of every case: gpuvet report api --section ratios' FROM counts WHERE models;

-- part: charts

-- section: ratios
-- chart: ranges
-- render: panel, name
-- title: CUDA against OpenCL
-- caption: The same work on the same card. OpenCL is slower to the left of the dashed line. A bar spans both rates' 95% intervals.
-- caption: Of several cards of one model, a typical card is shown.
-- x_label: OpenCL's rate (% of CUDA's)
-- most_rows: 40
SELECT json_object('template', iif(is_imported, '{device}, imported', '{device}'), 'device', device) AS panel, name,
       100 * ratio AS x, 100 * low AS x_low, 100 * high AS x_high, 100 AS from_x
FROM outcome ORDER BY is_imported, device, x;
