-- CUDA against OpenCL, on the same card and the same work
--
-- param: tolerance share    a smaller difference is no finding: 3%, and 10% over the link

CREATE TEMP TABLE figure AS
SELECT host_id, host, device, device_id, backend, benchmark, params, workload_key, workload, unit, party_key, members,
       changed_conditions AS conditions, conditions_in_words, json_extract(params, '$.library') AS library, rate, rate_low, rate_high,
       coalesce(:tolerance, iif(link_bytes > 0 OR benchmark IN ('peer', 'exchange'), 0.1, 0.03)) AS tolerance
FROM figures WHERE benchmark <> 'command';
CREATE INDEX temp.figure_by_work ON figure (host_id, device_id, workload_key);

-- The ratio's interval spans the two rates' own, over all their repeats.
CREATE TEMP TABLE pair AS
SELECT *, CASE WHEN ratio < 1 - tolerance AND high < 1 THEN 'slower' WHEN ratio > 1 + tolerance AND low > 1 THEN 'faster'
               WHEN abs(ratio - 1) > tolerance OR max(1 - low, high - 1) > 5 * tolerance THEN 'too noisy to tell'
               ELSE 'no clear difference' END AS finding
FROM (SELECT cuda.*, opencl.library AS opencl_library, opencl.rate AS opencl_rate, opencl.rate / cuda.rate AS ratio,
             opencl.rate_low / cuda.rate_high AS low, opencl.rate_high / cuda.rate_low AS high,
             cuda.library IS opencl.library AS is_fair
      FROM figure AS cuda JOIN figure AS opencl USING (host_id, device_id, workload_key, conditions, party_key, members)
      WHERE cuda.backend = 'cuda' AND opencl.backend = 'opencl');

-- section: ratios
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, conditions, rate AS cuda_rate, opencl_rate, unit,
       ratio AS opencl_over_cuda, low AS ratio_low, high AS ratio_high, finding AS opencl_is
FROM pair WHERE is_fair ORDER BY host, device_id, workload_key, conditions;

-- section: different_libraries
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, json_remove(params, '$.library') AS params, conditions,
       library AS cuda_library, rate AS cuda_rate, opencl_library, opencl_rate, unit, ratio AS second_over_first
FROM pair WHERE NOT is_fair ORDER BY host, device_id, workload_key, conditions;

CREATE TEMP TABLE gap AS
SELECT host_id, host, device, device_id, count(*) AS cases, backend AS only_under FROM figure AS own
WHERE NOT EXISTS (SELECT 1 FROM figure AS other
                  WHERE (other.host_id, other.device_id, other.workload_key, other.conditions) =
                        (own.host_id, own.device_id, own.workload_key, own.conditions) AND other.backend <> own.backend)
GROUP BY host_id, device_id, backend;

-- section: gaps
SELECT host, device, device_id, cases, only_under, 'jobs/cuda-vs-opencl.yaml' AS job FROM gap ORDER BY host, device_id;

-- section: verdict
WITH sentences (host, device, place, sentence) AS (
    SELECT host, device, 1,
           iif(max(finding <> 'no clear difference'),
               printf('OpenCL is shown to be as fast as CUDA in %d of %d cases', sum(finding = 'no clear difference'), count(*)),
               printf('OpenCL is as fast as CUDA in %s', iif(count(*) = 1, 'the one case', 'all ' || count(*) || ' cases'))) ||
           printf('; its rates are %.2f to %.2f times CUDA''s.', min(ratio), max(ratio))
    FROM pair WHERE is_fair GROUP BY host_id, device
    UNION ALL
    SELECT host, device, 2, printf('%s in %s%s: %.2f times CUDA''s rate (%.2f to %.2f).',
                                   iif(finding = 'too noisy to tell', 'it is ', 'OpenCL is ') || finding, workload,
                                   conditions_in_words, avg(ratio), min(low), max(high))
    FROM pair WHERE is_fair AND finding <> 'no clear difference' GROUP BY host_id, device, workload_key, conditions, finding
    UNION ALL
    SELECT host, device, 3, printf('%d FFT case%s ran cuFFT under CUDA and VkFFT under OpenCL. That compares libraries, not APIs, and is left out; set `library: vkfft`.',
                                   count(*), iif(count(*) = 1, '', 's'))
    FROM pair WHERE NOT is_fair GROUP BY host_id, device
    UNION ALL
    SELECT host, device, 4, sentence FROM (SELECT * FROM setbacks WHERE benchmark <> 'command'))
SELECT verdict FROM (
    SELECT printf('%s, %s: %s', host, device, sentence) AS verdict, host, device, place FROM sentences
    UNION ALL
    SELECT 'No work ran on one card under both APIs with the same library, so nothing is known. Run jobs/cuda-vs-opencl.yaml.', NULL, NULL, 0
    WHERE NOT EXISTS (SELECT 1 FROM pair WHERE is_fair))
ORDER BY host, device, place, verdict;
