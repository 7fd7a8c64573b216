-- Each result against its card's roofs, and what limits it: arithmetic, memory, the link or the host
--
-- docs/workloads.md explains the reasoning.

CREATE TEMP TABLE figure AS
SELECT dense_rank() OVER (ORDER BY host, host_id, device_id) AS card, *,
       CASE WHEN benchmark = 'gemm' AND json_extract(facts, '$.units') = 'tensor cores' THEN 'tensor ' || json_extract(params, '$.precision')
            WHEN json_extract(params, '$.precision') = 'fp64' THEN 'fp64' ELSE 'fp32' END AS arithmetic,
       (SELECT value FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'cpu_work_seconds')) AS host_seconds,
       coalesce((SELECT value FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'compute_units')) /
                (SELECT compute_units FROM main.devices WHERE device_key = figures.device_key), 1) AS units_share
FROM figures WHERE slots = 1;

-- A roof is the best rate that the card reached alone or, where that was not measured, its rated peak.
CREATE TEMP TABLE roof (card, roof, rate, unit, basis, PRIMARY KEY (card, roof));
INSERT INTO roof
SELECT card, roof, max(rate), unit, 'measured' FROM (
    SELECT *, CASE WHEN benchmark = 'flops' AND json_extract(params, '$.intensity') = 'max' THEN arithmetic
                   WHEN arithmetic GLOB 'tensor*' AND flops >= 2.0 * 4096 * 4096 * 4096 THEN arithmetic
                   WHEN benchmark = 'stream' AND NOT instr(flags, 'in_cache') THEN 'memory'
                   WHEN benchmark = 'transfer' AND json_extract(params, '$.direction') IN ('h2d', 'd2h')
                        AND json_extract(params, '$.memory') = 'pinned' AND link_bytes >= 1 << 22 THEN 'link' END AS roof
    FROM figure WHERE json_remove(changed_conditions, '$.duration') = '{}')
WHERE roof IS NOT NULL GROUP BY card, roof;

INSERT OR IGNORE INTO roof
SELECT * FROM (
    SELECT card, column1, CASE column1 WHEN 'fp32' THEN peak_fp32_gflops WHEN 'fp64' THEN peak_fp64_gflops WHEN 'memory' THEN peak_memory_gbs
                                       ELSE max_width * CASE WHEN max_generation < 3 THEN max_generation / 4.0 ELSE (1 << max_generation) / 8.125 END END AS rate,
           column2, 'rated'
    FROM (SELECT card, device_key FROM figure GROUP BY card) JOIN main.devices USING (device_key) JOIN main.links USING (device_key),
         (VALUES ('fp32', 'GFLOP/s'), ('fp64', 'GFLOP/s'), ('memory', 'GB/s'), ('link', 'GB/s')))
WHERE rate IS NOT NULL;

-- Each share is the time that the work would take at that roof, over the time that it took.
CREATE TEMP TABLE placed AS
SELECT *, max(coalesce(arithmetic_share, 0), coalesce(memory_share, 0), coalesce(link_share, 0)) AS top_share,
       flops > 0 AND arithmetic_share IS NULL OR memory_bytes > 0 AND memory_share IS NULL OR link_bytes > 0 AND link_share IS NULL AS lacks_roof
FROM (SELECT *, flops / 1e9 / seconds / units_share / (SELECT rate FROM roof WHERE (card, roof) = (figure.card, arithmetic)) AS arithmetic_share,
             memory_bytes / 1e9 / seconds / (SELECT rate FROM roof WHERE (card, roof) = (figure.card, 'memory')) AS memory_share,
             link_bytes / 1e9 / seconds / (SELECT rate FROM roof WHERE (card, roof) = (figure.card, 'link')) AS link_share,
             min(host_seconds / seconds / coalesce(json_extract(changed_conditions, '$.host_share'), 1), 1) AS host_share
      FROM (SELECT *, iif(link_bytes > 0 AND benchmark <> 'fft_step', NULL, bytes) AS memory_bytes FROM figure) AS figure
      WHERE benchmark NOT IN ('command', 'peer', 'exchange'));

-- The host works beside the device, and so limits only if it is busy nearly all the time. A pipeline has
-- timed its own stages. Short work that is far below every roof waits for its launches.
CREATE TEMP TABLE judged AS
SELECT *, CASE WHEN benchmark = 'launch' THEN 'host'
               WHEN benchmark = 'pipeline' THEN CASE json_extract(facts, '$.limited_by') WHEN 'prepare' THEN 'host' WHEN 'compute' THEN 'arithmetic' ELSE 'link' END
               WHEN host_share > max(top_share, 0.75) THEN 'host'
               WHEN lacks_roof AND top_share < 0.7 THEN 'not known'
               WHEN top_share < 0.1 AND seconds < 1e-4 THEN iif(host_share > 0.5, 'host', 'latency')
               WHEN top_share < 0.2 AND seconds >= 1e-4 THEN 'unexplained'
               WHEN top_share = link_share THEN 'link'
               WHEN top_share = arithmetic_share THEN 'arithmetic' ELSE 'memory' END AS limited_by
FROM placed;

-- section: results
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, changed_conditions AS conditions, backend, seconds,
       flops / memory_bytes AS flops_a_byte, flops / 1e9 / seconds AS gflops, arithmetic_share, memory_share, link_share, host_share,
       limited_by, flags
FROM judged ORDER BY card, benchmark, link_bytes, flops, bytes, backend;

-- section: roofs
-- heading: host, device, device_id
SELECT host, device, device_id, roof, roof.rate, roof.unit, basis
FROM roof JOIN (SELECT * FROM figure GROUP BY card) USING (card) ORDER BY card, roof;

-- section: verdict
WITH named AS (
    SELECT host_id, host, device, limited_by, workload || conditions_in_words AS name,
           avg(top_share) AS share, max(instr(flags, 'in_cache')) AS is_cached, arithmetic GLOB 'tensor*' AS is_tensor
    FROM judged WHERE changed_conditions NOT GLOB '*"host_*' GROUP BY host_id, device, limited_by, workload_key, changed_conditions ORDER BY share DESC),
sentences (host, device, place, sentence) AS (
    SELECT host, device, instr('arithmetic memory link host latency unexplained not known', limited_by),
           CASE limited_by WHEN 'latency' THEN 'far below every roof, and waiting for their own short kernels'
                           WHEN 'unexplained' THEN 'below a fifth of every roof, for a reason that gpuvet cannot see'
                           WHEN 'not known' THEN 'not placed, for want of a roof'
                           ELSE 'limited by ' || iif(limited_by IN ('link', 'host'), 'the ', '') || limited_by END || ': ' ||
           group_concat(iif(place <= 6, name || iif(limited_by IN ('arithmetic', 'memory', 'link'),
                                                    printf(' (%.0f%%%s)', 100 * share, CASE WHEN is_cached AND limited_by = 'memory' THEN ', helped by the cache'
                                                                                           WHEN is_tensor AND limited_by = 'arithmetic' THEN ' of the best such gemm' END), ''), NULL), '; ') ||
           iif(count(*) > 6, printf('; and %d more.', count(*) - 6), '.')
    FROM (SELECT *, row_number() OVER (PARTITION BY host_id, device, limited_by ORDER BY name GLOB 'fft*' DESC, share DESC) AS place FROM named)
    GROUP BY host_id, device, limited_by
    UNION ALL
    SELECT host, device, 100, printf('the roofs of %s are not measured; jobs/card.yaml does that.', group_concat(DISTINCT column1))
    FROM (SELECT * FROM figure GROUP BY card) AS own, (VALUES ('fp32'), ('fp64'), ('memory'), ('link'))
    WHERE NOT EXISTS (SELECT 1 FROM roof WHERE (card, roof, basis) = (own.card, column1, 'measured')) GROUP BY host_id, device
    UNION ALL
    SELECT host, device, 101, 'a command''s flops and bytes are not known, so it has no place here; `report host` shows what the host means to it.'
    FROM figure WHERE benchmark = 'command' GROUP BY host_id, device
    UNION ALL
    SELECT host, device, 102, sentence FROM setbacks)
SELECT verdict FROM (
    SELECT printf('%s, %s: %s', host, device, sentence) AS verdict, host, device, place FROM sentences
    UNION ALL SELECT 'Nothing was measured. Run jobs/card.yaml.', NULL, NULL, 0 WHERE NOT EXISTS (SELECT 1 FROM figure))
ORDER BY host, device, place;
