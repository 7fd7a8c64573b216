-- Sets or clears above_limit on imported results. run/evaluate.c holds a measured result against the peaks that the driver
-- reports; here the data sheet stands in for the driver, and api/peak_margins.h gives both the same margins.
WITH figure AS (
    SELECT result.id, instr(flags, 'above_limit') > 0 AS is_flagged, seconds * :clock_accuracy * 1e9 AS nanoseconds, flops, link_bytes,
           iif(benchmark = 'transfer' AND link_bytes > 0, NULL, bytes) AS memory_bytes,
           bytes / iif(json_extract(params, '$.placement') = 'in', 2, 1) AS footprint, arithmetic, device_name.card AS gpu
    FROM main.run CROSS JOIN main.host ON host.run = run.id CROSS JOIN main.device ON device.host = host.id
    CROSS JOIN main.result ON result.device = device.id JOIN main.cases ON case_key = setup JOIN main.device_name ON device_name.name = device.name
    WHERE is_imported AND coalesce(run.uuid = :run, 1)),
-- A card without matrix units may still do FP16 at twice its FP32 rate, so it has no known limit there.
sheet AS (
    SELECT gpu, arithmetic, iif(arithmetic = 'matrix fp16' AND gflops <= fp32_gflops, NULL, gflops) AS gflops, nullif(memory_gbs, 0) AS memory_gbs,
           lane_gbs * nullif(pcie_width, 0) AS link_gbs, max(coalesce(l2_mib, 0), coalesce(l3_mib, 0)) * 1048576 AS cache_bytes
    FROM main.catalogue JOIN main.arithmetic_limits USING (gpu) LEFT JOIN main.link_rates ON generation = pcie_generation
    WHERE gpu IN (SELECT card FROM main.device_name)
    -- The limit keeps SQLite from working the data sheet out again for each figure.
    LIMIT -1)
UPDATE main.result SET flags = iif(instr(flags, 'above_limit'), (SELECT json_group_array(value) FROM json_each(flags) WHERE value <> 'above_limit'),
                                   json_insert(flags, '$[#]', 'above_limit'))
WHERE id IN (
    SELECT id FROM figure LEFT JOIN sheet USING (gpu, arithmetic)
    WHERE is_flagged <> coalesce(flops > nanoseconds * gflops * :boost OR link_bytes > nanoseconds * link_gbs
                                 OR memory_bytes > nanoseconds * memory_gbs AND footprint >= :cache_reach * cache_bytes, 0));
