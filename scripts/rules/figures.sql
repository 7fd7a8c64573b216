-- The inventory's cards with their figures, for the studies that read groups from many runs of one job.
--
-- needs: selected facts
-- param: tolerance share    a smaller difference is no finding

-- A rate below `bar` times another is slower, if their intervals do not overlap. A rate is as fast as another only if the
-- intervals also rule out a loss of about twice the tolerance, which leaves `least`.
CREATE TEMP TABLE settings AS SELECT bar, bar * bar AS least FROM (SELECT 1 - coalesce(:tolerance, 0.1) AS bar);

-- A card that was replaced or moved takes its figures along. A missing card's figures still show what its node can do.
CREATE TEMP VIEW place AS SELECT * FROM fact_card WHERE state IN ('present', 'missing');

CREATE TEMP TABLE node (node INTEGER PRIMARY KEY, node_id UNIQUE, host_key, host, gpus);
INSERT INTO node (node_id, host_key, host, gpus)
SELECT node_id, host_key, host, gpus
FROM (SELECT node_id, count(*) AS gpus FROM place GROUP BY node_id) JOIN fact_node USING (node_id) CROSS JOIN main.hosts USING (host_key) ORDER BY host, node_id;

-- An address names a card only if no other card of the node reports it.
CREATE TEMP TABLE card (card INTEGER PRIMARY KEY, node INTEGER, card_id UNIQUE, hardware, device_key INTEGER, host, device_id, device, pci_address, label);
INSERT INTO card
SELECT NULL, node, card_id, hardware, device_key, node.host, place.device_id, device, place.pci_address,
       iif(count(place.pci_address) OVER (PARTITION BY node, place.pci_address) = 1, place.pci_address, 'device ' || device_index)
FROM place CROSS JOIN node USING (node_id) CROSS JOIN main.devices USING (device_key) ORDER BY node, place.pci_address, device_index;

-- Every run of a card at its present place.
CREATE TEMP TABLE sighting (device_key INTEGER PRIMARY KEY, card INTEGER, is_current DEFAULT 1);
INSERT OR IGNORE INTO sighting (device_key, card)
SELECT run.device_key, card
FROM (SELECT DISTINCT host_id, seen.device_id, card, card.pci_address
      FROM fact_card_sighting AS seen CROSS JOIN card USING (card_id, hardware) JOIN fact_node_of_host AS own USING (host_id) JOIN node USING (node)
      WHERE node.node_id = own.node_id) AS known
JOIN (SELECT device_key, host_id, device_id, pci_address FROM devices LIMIT -1) AS run USING (host_id, device_id) WHERE run.pci_address IS known.pci_address;

.read '|gpuvet generate rules/links'

-- A card with a slow link is no baseline for cards with a faster one.
CREATE TEMP TABLE slow_card (card INTEGER PRIMARY KEY, gbs, message);
INSERT OR IGNORE INTO slow_card
SELECT card, gbs, json_object(
           'template', iif(cause = 'slot', '{gpu} is in a slot of PCIe {generation}.0 x{width}, and its model can do {best_generation}.0 x{best_width}',
                           'the link of {gpu} runs at PCIe {generation}.0 x{width} under load, where it can do {best_generation}.0 x{best_width}'),
           'gpu', label, 'generation', generation, 'width', width, 'best_generation', best_generation, 'best_width', best_width)
FROM slow_link JOIN card USING (card) ORDER BY cause = 'slot';

-- A renamed node has figures under both its names, and the newer count. The report copies what it needs into the table `figure`,
-- and then reads left_out.sql.
CREATE TEMP VIEW card_figure AS
SELECT * FROM (
    SELECT card, (SELECT node FROM card WHERE card = sighting.card) AS node, device_key, vendor, device, peer_device_id, benchmark, params, backend, changed_conditions,
           party_key, members, slots, rate, rate_low, rate_high, unit, seconds, flops, bytes, flags, facts, result_id, measured_at, objection,
           host_id = first_value(host_id) OVER (PARTITION BY benchmark, card, params, backend, changed_conditions, members ORDER BY measured_at DESC) AS has_newest_name
    FROM figures CROSS JOIN sighting USING (device_key))
WHERE has_newest_name;
