-- Each card against the `rates` of an order.

CREATE TEMP TABLE rate AS
SELECT each.key AS number, 'rate ' || (each.key + 1) || ': ' || json_extract(each.value, '$.label') AS clause, place, json_extract(each.value, '$.benchmark') AS benchmark,
       json_extract(each.value, '$.backend') AS backend, json_extract(each.value, '$.params') AS params, json_extract(each.value, '$.conditions') AS conditions,
       json_extract(each.value, '$.least') AS least, json_extract(each.value, '$.share') AS share, json_extract(each.value, '$.at_least') AS at_least,
       json_extract(each.value, '$.unit') AS own_unit
FROM term, json_each(term.value) AS each WHERE term.key = 'rates';
INSERT INTO clause SELECT clause, json_object('template', 'at least {least}', 'least', at_least), place + number / 1000.0 FROM rate;

-- Among the cases that have a rate's values, those closest to the default conditions are checked. With a job, only its cases are.
-- The order gives null for a default that results leave out. A case that under half of the cards have is not asked of the others.
CREATE TEMP TABLE wanted AS
WITH tried AS (
    SELECT owner, work, count(DISTINCT card) AS cards
    FROM (SELECT card, work FROM measurement WHERE NOT is_stale AND work IN (SELECT work FROM work JOIN rate USING (benchmark))
          UNION ALL SELECT card, work FROM gap WHERE NOT is_closed)
    JOIN card USING (card) JOIN node USING (node) GROUP BY owner, work),
matching AS (
    SELECT number, owner, work, 2 * cards > all_cards AS is_usual,
           100 * (work NOT IN sent_work) + (SELECT count(*) FROM json_each(work.conditions) WHERE json_extract(rate.conditions, fullkey) IS NULL) AS distance
    FROM rate JOIN work USING (benchmark) JOIN tried USING (work) JOIN (SELECT owner, sum(cards) AS all_cards FROM node JOIN node_count USING (node) GROUP BY owner) USING (owner)
    WHERE coalesce(rate.backend = work.backend, 1)
      AND NOT EXISTS (SELECT 1 FROM json_tree(rate.params) WHERE type NOT IN ('object', 'array') AND CAST(json_extract(work.params, fullkey) AS TEXT) IS NOT CAST(atom AS TEXT))
      AND NOT EXISTS (SELECT 1 FROM json_each(rate.conditions) WHERE value IS NOT json_extract(work.conditions, fullkey)))
SELECT * FROM (SELECT *, rank() OVER (PARTITION BY number, owner ORDER BY distance >= 100, distance < 100 OR is_usual DESC, distance) AS place FROM matching) WHERE place = 1;

-- A share is of the data sheet of the ordered model and link, since a lesser card tells of lesser peaks. A slice of a GPU has no data sheet.
-- A low rate from CLBlast shows nothing of the card, unless the order names that library.
CREATE TEMP TABLE rate_result AS
SELECT *, CASE WHEN high < bar AND NOT is_over_tcp AND NOT is_by_clblast THEN 0 WHEN low >= bar AND NOT (share IS NOT NULL AND is_cached IS 1) THEN 1 END AS holds FROM (
    SELECT clause, delivered.card, nullif(peer_card, 0) AS peer_card, work.work, name, least, share, own_unit, unit, measurement.rate, low, high, samples, is_cached, measured_at, delivered.seen,
           EXISTS (SELECT 1 FROM tcp_rate WHERE tcp_rate.work = wanted.work AND tcp_rate.node IN (delivered.node, (SELECT node FROM card WHERE card = peer_card))) AS is_over_tcp,
           device_id GLOB 'MIG-*' AS is_slice, json_extract(work.params, '$.library') IS 'clblast' AND json_extract(rate.params, '$.library') IS NULL AS is_by_clblast,
           coalesce(iif(own_unit <> unit COLLATE NOCASE, NULL, least), iif(device_id GLOB 'MIG-*', NULL, share) / nullif(max(
               iif(flops_speed, flops_speed / coalesce(gflops, CASE work.arithmetic WHEN 'fp32' THEN peak_fp32_gflops WHEN 'fp64' THEN peak_fp64_gflops END), 0),
               iif(memory_speed, memory_speed / coalesce(memory_gbs, peak_memory_gbs), 0),
               iif(link_speed, link_speed / coalesce(json_extract(clauses, '$.link_width'), pcie_width, max_width) /
                               (SELECT lane_gbs FROM link_rates WHERE generation = coalesce(json_extract(clauses, '$.link_generation'), pcie_generation, max_generation)), 0)), 0)) AS bar
    FROM ordered CROSS JOIN rate CROSS JOIN delivered CROSS JOIN (SELECT node, owner FROM node) USING (node) LEFT JOIN wanted USING (number, owner)
    LEFT JOIN case_of AS work ON work.case_key = wanted.work
    LEFT JOIN measurement ON (measurement.card, measurement.work) = (delivered.card, wanted.work) AND NOT is_stale
    LEFT JOIN card_link ON card_link.card = delivered.card
    LEFT JOIN data_sheet ON (gpu, data_sheet.arithmetic) = (coalesce(json_extract(clauses, '$.gpu'), model), work.arithmetic)
    WHERE measurement.rate IS NOT NULL OR (delivered.card, wanted.work) IN (SELECT card, work FROM gap WHERE NOT is_closed)
       -- A launch across nodes is held against the order once, on the card that has its result.
       OR (wanted.work IN launch_work) IS NOT 1 AND (coalesce(is_usual, 1) OR NOT EXISTS (SELECT 1 FROM wanted AS other CROSS JOIN measurement AS own USING (work)
                      WHERE (other.number, other.owner, own.card) = (wanted.number, wanted.owner, delivered.card) AND NOT own.is_stale)));

-- A rate passes or fails only with its whole interval. Each card, or pair of cards, is shown with its worst case.
INSERT INTO clause_result
SELECT clause, NULL, card, peer_card, holds, json_object(
           'template', CASE WHEN rate IS NULL THEN 'no result that counts[ of {work}][ ({reason})]'
                            WHEN bar IS NULL AND least THEN '{rate:rate}, which is not in {own_unit}'
                            WHEN bar IS NULL AND is_slice THEN '{rate:rate} on a MIG slice, and the data sheet is that of a whole GPU'
                            WHEN bar IS NULL THEN '{rate:rate}, and the data sheet''s rate is not known'
                            WHEN NOT holds THEN '{rate:rate}[ in {work}][ to {peer}], below {bar:rate}'
                            WHEN holds THEN '{rate:rate}'
                            WHEN is_over_tcp THEN '{rate:rate}, but over TCP'
                            WHEN is_by_clblast AND high < bar THEN '{rate:rate}, but from CLBlast, which may be far slower than the vendor''s library'
                            WHEN share AND is_cached THEN '{rate:rate}, but from the cache'
                            WHEN low IS NULL THEN '{rate:rate} from ' || iif(samples = 1, 'one sample', '{samples} samples') || '; six are needed'
                            ELSE '{rate:rate}, too noisy to tell from {bar:rate}' END,
           'rate', rate, 'bar', bar, 'unit', unit, 'own_unit', own_unit, 'work', iif(rate IS NULL OR clause IN (SELECT clause FROM rate_result GROUP BY clause HAVING min(work) < max(work)), name, NULL), 'samples', samples, 'peer', (SELECT label FROM card_detail WHERE card = peer_card),
           'reason', iif(rate IS NULL, (SELECT reason FROM gap WHERE (card, work) = (worst.card, worst.work) AND NOT is_closed AND cause = 'setup'), NULL)),
       rate / bar, coalesce(measured_at, seen)
FROM (SELECT *, min(coalesce(holds, 0.5) + coalesce(rate / bar, 0) / 1e6) FROM rate_result GROUP BY clause, card, peer_card) AS worst;
