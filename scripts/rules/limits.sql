-- Each card against its own data sheet and link, which takes no healthy peers.

-- A slow slot may be as the server was designed. Only NVIDIA's cards, whose UUIDs have five parts, are known to hold a link's generation under every load.
INSERT INTO finding (rule, severity, subject, card, last_seen, weight, facts)
SELECT 'narrow_link/' || cause, iif(cause = 'width' OR cause = 'generation' AND device_id GLOB 'GPU-*-*', 'fail', 'warning'), 'card', card, slow_link.seen, cause <> 'slot',
       json_object('generation', generation, 'width', width, 'best_generation', best_generation, 'best_width', best_width)
FROM slow_link CROSS JOIN card_detail USING (card);

-- Cards of one model differ in their active NVLinks only by design, or where links are down.
INSERT INTO finding (rule, severity, subject, card, last_seen, facts)
SELECT 'nvlinks', iif(active_nvlinks > 0 OR device GLOB '*SXM*' OR model GLOB '*SXM*', 'fail', 'warning'), 'card', card, seen, json_object('links', active_nvlinks, 'usual', usual)
FROM present JOIN (SELECT device, max(active_nvlinks) AS usual FROM present GROUP BY device) USING (device) WHERE active_nvlinks < usual;

-- The rate that the hardware allows in the cases that sound cards run near it, and the least share of that which they reach.
-- docs/verdicts.md has the reasons. Operations under a quarter of a millisecond are mostly overhead, and have no floor.
-- Nor has CLBlast, whose rate shows how well it was tuned for the card.
CREATE TEMP TABLE floor AS
SELECT * FROM (
    SELECT measurement.rowid AS id, card, work, peer_card, rate, coalesce(high, fastest) AS high, seconds, measured_at, is_stale,
           CASE benchmark WHEN 'stream' THEN iif(is_cached, NULL, coalesce(memory_gbs, peak_memory_gbs) / memory_speed)
                          WHEN 'transfer' THEN own_link.gbs / link_speed
                          WHEN 'peer' THEN min(own_link.gbs, (SELECT gbs FROM card_link WHERE card = peer_card))
                          ELSE gflops / flops_speed END AS peak,
           CASE benchmark WHEN 'stream' THEN iif(is_nvidia AND year >= 2020, 0.65, 0.55)
                          WHEN 'transfer' THEN 0.45 / members
                          WHEN 'peer' THEN iif(instr(flags, 'through_host') OR own_link.socket <> (SELECT socket FROM card_link WHERE card = peer_card), 0.2, 0.45) / members
                          ELSE iif(benchmark = 'flops' AND is_nvidia, 0.6, 0.38) * iif(instr(throttled_by, 'power cap'), 0.6, 1) END AS least_share
    FROM measurement CROSS JOIN (
        SELECT work, benchmark, arithmetic FROM work WHERE is_at_defaults AND (
            benchmark IN ('stream', 'peer') OR benchmark = 'gemm' AND json_extract(params, '$.library') IS NOT 'clblast'
            OR benchmark = 'flops' AND json_extract(params, '$.intensity') = 'max'
            OR benchmark = 'transfer' AND is_over_link AND json_extract(params, '$.memory') = 'pinned') LIMIT -1) AS bounded USING (work)
    CROSS JOIN card_detail USING (card) LEFT JOIN card_link AS own_link USING (card)
    LEFT JOIN data_sheet ON (gpu, data_sheet.arithmetic) = (model, bounded.arithmetic)
    WHERE kind = 'gpu' AND slots = 1 AND device_id NOT GLOB 'MIG-*')
WHERE seconds * rate / peak >= 250e-6;

-- A rate below the floor whose interval reaches above it is too noisy to fail, and shows nothing that could pass.
INSERT INTO finding (rule, severity, subject, card, peer_card, work, last_seen, weight, facts)
SELECT 'slow/limit', iif(is_stale OR high >= least_share * peak, 'unproven', 'fail'), iif(peer_card, 'link', 'card'), card, nullif(peer_card, 0), work, measured_at, 1 - rate / peak,
       json_object('rate', rate, 'share', rate / peak, 'peak', peak, 'least', least_share)
FROM floor WHERE rate < least_share * peak;
