-- Fills `node`, `card` and `sighting` from each offer's own runs. The inventory cannot serve, since two vendors' files
-- may name the same cards.

-- An offer without a selection is not answerable for machines that merely have its GPU model, and never ran the job.
DELETE FROM offered WHERE offer IN (SELECT offer FROM quote WHERE selection IS NULL) AND host_key NOT IN (
    SELECT host_key FROM main.hosts WHERE host_id IN (
        SELECT host_id FROM main.hosts JOIN main.runs USING (run_id) WHERE job IN (SELECT job FROM ordered)))
  AND offer IN (SELECT offer FROM offered WHERE run_id IN (SELECT run_id FROM main.runs WHERE job IN (SELECT job FROM ordered)));

-- A run that found no GPU on a host has no card to show whose it is. It is an offer's if the offer's selection takes it, and
-- either the offer's cards were in that host, or the run had a problem there.
CREATE TEMP TABLE empty_visit AS
SELECT offer, host_key FROM (SELECT host_key, host_id, run_id FROM hosts WHERE NOT is_imported AND host_key NOT IN (SELECT host_key FROM main.devices WHERE kind = 'gpu') LIMIT -1)
CROSS JOIN quote
WHERE (selection IS NULL OR (offer, host_key) IN offer_host)
  AND ((offer, host_id) IN (SELECT offer, host_id FROM offered CROSS JOIN main.hosts USING (host_key))
       OR selection IS NOT NULL AND (run_id, host_id) IN (SELECT run_id, host_id FROM problems) AND (run_id NOT IN tagged_run OR selection LIKE '%tag:%'));

-- A date in the future comes before all others, so that it hides nothing. Under Slurm, a run saw all of a node's GPUs only
-- if it was granted as many as any run found there.
CREATE TEMP TABLE offer_visit AS
SELECT offer, host_key, host_id, host, slurm_node, seen, iif(seen > (SELECT moment FROM latest_credible), '', seen) AS dated, run_id, gpus,
       saw_all AND coalesce(gpus_allowed >= max(gpus) OVER same_host, 1) AS saw_all, max(gpus_installed, max(gpus) OVER same_host) AS gpus_installed
FROM (SELECT offer, hosts.*, (SELECT count(*) FROM main.devices WHERE host_key = hosts.host_key AND kind = 'gpu') AS gpus
      FROM (SELECT offer, host_key FROM offered UNION SELECT offer, host_key FROM empty_visit) CROSS JOIN main.hosts USING (host_key))
WINDOW same_host AS (PARTITION BY offer, host_id);

-- All the GPUs of those hosts are cards, so that a node's count is whole. Only those of the offer are selected.
CREATE INDEX temp.offered_by_device ON offered (device_key, offer);
CREATE TEMP TABLE offer_sighting AS
SELECT offer, visit.host_id, visit.host_key, dated, gpus, device_key, is_as_quoted IS NOT NULL AS is_offered, iif(device_id GLOB 'GPU-*', '', visit.host_id) || device_id AS card_id
FROM offer_visit AS visit CROSS JOIN main.devices USING (host_key) LEFT JOIN offered USING (offer, device_key) WHERE is_offered OR kind = 'gpu';
CREATE TEMP TABLE offer_card AS SELECT offer, card_id, host_id, device_key, gpus, is_offered, max(dated) AS dated FROM offer_sighting GROUP BY offer, card_id;

INSERT INTO node (owner, node_id, host_key, host, name, vendor, seen, counted_at)
SELECT offer, host_id, host_key, host, coalesce(slurm_node, substr(host, 1, instr(host || '.', '.') - 1)), json_extract(tags, '$.vendor'), seen, counted_at
FROM (SELECT *, max(dated) FROM offer_visit GROUP BY offer, host_id)
JOIN (SELECT offer, host_id FROM offer_card WHERE is_offered UNION SELECT offer, host_id FROM offer_visit GROUP BY offer, host_id HAVING max(gpus) = 0) USING (offer, host_id)
LEFT JOIN (SELECT offer, host_id, max(dated) AS counted_at FROM offer_visit WHERE saw_all GROUP BY offer, host_id) USING (offer, host_id)
JOIN (SELECT run_id, tags FROM main.runs) USING (run_id) ORDER BY offer, host, host_id;
CREATE UNIQUE INDEX temp.node_by_id ON node (owner, node_id);

-- A card that a later run of the whole node did not find is missing, unless that run found as many GPUs as before.
INSERT INTO card (node, card_id, device_key, is_selected, state)
SELECT node, card_id, device_key, is_offered, CASE WHEN (own.dated < counted_at) IS NOT 1 THEN 'present' WHEN count.gpus >= own.gpus THEN 'replaced' ELSE 'missing' END
FROM offer_card AS own CROSS JOIN node ON (owner, node_id) = (own.offer, own.host_id)
LEFT JOIN (SELECT offer, host_id, gpus, max(dated) FROM offer_visit WHERE saw_all GROUP BY offer, host_id) AS count USING (offer, host_id)
ORDER BY node, device_key;
CREATE UNIQUE INDEX temp.card_by_id ON card (card_id, node);

INSERT INTO sighting (device_key, card, is_current)
SELECT own.device_key, card, state = 'present' FROM offer_sighting AS own CROSS JOIN card USING (card_id) CROSS JOIN node USING (node) WHERE owner = offer;

.read '|gpuvet generate rules/cards'

INSERT INTO finding (rule, severity, subject, card, last_seen, facts)
SELECT 'missing/card', 'fail', 'card', card, counted_at, json_object('seen', card_detail.seen) FROM card JOIN card_detail USING (card) JOIN node USING (node) WHERE state = 'missing';

CREATE TEMP VIEW node_visit AS SELECT node, visit.host_key, dated FROM offer_visit AS visit JOIN node ON (owner, node_id) = (offer, host_id);
.read '|gpuvet generate rules/problems'

-- The slices of a GPU count as one.
CREATE TEMP TABLE node_gpus (node INTEGER PRIMARY KEY, measured);
INSERT INTO node_gpus SELECT node, count(DISTINCT iif(device_id GLOB 'MIG-*', coalesce(pci_address, ''), card)) FROM present WHERE is_selected GROUP BY node;

-- A server with fewer cards than the quote says nothing of how the quoted cards share it.
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT 'missing/quoted', iif(counted_at IS NULL, 'unproven', 'fail'), 'node', node, seen, json_object('measured', measured, 'quoted', gpus)
FROM node JOIN node_gpus USING (node) JOIN quote ON offer = owner WHERE measured < gpus;
