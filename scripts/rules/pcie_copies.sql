-- The copies between host and GPU that `report pcie` reads, and the size at which it studies each node.

.read '|gpuvet generate rules/figures'

-- A card with a slow link is typical only if no card of its model in its node has a faster link.
CREATE TEMP TABLE gpu (gpu INTEGER PRIMARY KEY, node INTEGER, device_id, host, device, pci_address, label, generation, width, max_generation, max_width,
                       link_gbs, peak_fp32, peak_fp64, is_typical);
INSERT INTO gpu
SELECT card, node, card.device_id, card.host, card.device, card.pci_address, label, generation, width, max_generation, max_width, card_link.gbs,
       peak_fp32_gflops, peak_fp64_gflops, (slow_card.gbs < max(card_link.gbs) OVER (PARTITION BY node, card.device)) IS NOT 1
FROM card CROSS JOIN main.devices USING (device_key) LEFT JOIN card_link USING (card) LEFT JOIN slow_card USING (card);
CREATE INDEX temp.gpu_by_address ON gpu (node, pci_address);
CREATE INDEX temp.gpu_by_id ON gpu (node, device_id);

-- Results from before the tree above a card changed are left out.
DELETE FROM sighting WHERE device_key IN (
    SELECT old.device_key FROM sighting CROSS JOIN card USING (card) CROSS JOIN main.links AS old ON old.device_key = sighting.device_key
    CROSS JOIN main.links AS now ON now.device_key = card.device_key
    WHERE old.root_port || coalesce(old.switch, '') <> now.root_port || coalesce(now.switch, ''));

CREATE TEMP TABLE figure AS SELECT card AS gpu, * FROM card_figure WHERE benchmark IN ('transfer', 'flops', 'peer');
.read '|gpuvet generate rules/left_out'

CREATE TEMP TABLE copy AS
SELECT gpu, node, backend, json_extract(params, '$.direction') AS direction,
       json_extract(params, '$.memory') AS memory, json_extract(params, '$.size') AS size,
       coalesce(json_extract(changed_conditions, '$.numa'), 'near') AS numa,
       json_extract(changed_conditions, '$.network') IS NOT NULL AS is_busy,
       party_key, members, slots, avg(rate) AS rate, avg(rate_low) AS low, avg(rate_high) AS high, result_id
FROM figure
WHERE benchmark = 'transfer' AND direction <> 'd2d'
  AND json_remove(changed_conditions, '$.concurrency', '$.spread', '$.numa', '$.network') = '{}'
GROUP BY gpu, backend, direction, memory, size, numa, is_busy, party_key, members;

CREATE TEMP TABLE plain AS SELECT * FROM copy WHERE memory = 'pinned' AND numa = 'near' AND NOT is_busy;
CREATE INDEX temp.plain_by_gpu ON plain (gpu, backend, direction, members, size);

-- A study is one node's copies in one direction, at one size. Sizes at which GPUs also ran alone are
-- preferred, then the size with the most groups, then the largest size. `copies` names the study in a sentence.
CREATE TEMP TABLE study (study INTEGER PRIMARY KEY, node INTEGER, backend, direction, size, copies);
INSERT INTO study
SELECT NULL, node, backend, direction, size,
       json_object('template', '{copies}[ under {api}]', 'copies', CASE direction WHEN 'h2d' THEN 'uploads' WHEN 'd2h' THEN 'downloads' ELSE 'copies both ways' END,
                   'api', iif(min(backend) OVER own = max(backend) OVER own, NULL, iif(backend = 'cuda', 'CUDA', 'OpenCL')))
FROM (SELECT node, backend, direction, size,
             row_number() OVER (PARTITION BY node, backend, direction ORDER BY min(members), count(*) DESC, size DESC) AS place
      FROM plain GROUP BY node, backend, direction, size)
WHERE place = 1 WINDOW own AS (PARTITION BY node) ORDER BY node, backend, instr('h2d d2h both', direction);
CREATE UNIQUE INDEX temp.study_by_node ON study (node, backend, direction);
