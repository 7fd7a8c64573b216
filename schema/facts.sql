-- The facts that verdicts share: which nodes and cards exist, and what a card can do at best. They hold no thresholds and
-- no prose. docs/verdicts.md explains them. Like views.sql, this file is applied again after every migration.
--
-- Each view named fact_* reads those before it. They are gpuvet's own, and may change. For a report with the line
-- "-- needs: facts", gpuvet works each out once, into a temporary table of the same name.

-- GB/s of one lane in each direction, after the line code.
DROP VIEW IF EXISTS link_rates;
CREATE VIEW link_rates (generation, gigatransfers, lane_gbs) AS
SELECT column1, column2, column2 * column3 / 8
FROM (VALUES (1, 2.5, 0.8), (2, 5.0, 0.8), (3, 8.0, 128.0 / 130), (4, 16.0, 128.0 / 130), (5, 32.0, 128.0 / 130), (6, 64.0, 242.0 / 256));

-- The data sheet's peak for each kind of arithmetic that the view `cases` names.
DROP VIEW IF EXISTS arithmetic_limits;
CREATE VIEW arithmetic_limits AS
SELECT gpu, column1 AS arithmetic,
       nullif(CASE column1 WHEN 'fp32' THEN fp32_gflops WHEN 'fp64' THEN fp64_gflops
                           WHEN 'matrix fp64' THEN max(fp64_gflops, matrix_fp64_gflops)
                           WHEN 'matrix tf32' THEN max(fp32_gflops, matrix_tf32_gflops)
                           WHEN 'matrix fp8' THEN matrix_fp8_gflops WHEN 'matrix int8' THEN matrix_int8_gops
                           ELSE max(fp32_gflops, matrix_fp16_gflops) END, 0) AS gflops
FROM catalogue, (VALUES ('fp32'), ('fp64'), ('matrix fp64'), ('matrix tf32'), ('matrix fp16'), ('matrix fp8'), ('matrix int8'));

-- A visit is one run on one host. `dated` puts visits in order: a date in the future comes before all others, so that
-- it hides nothing.
DROP VIEW IF EXISTS fact_visit;
CREATE VIEW fact_visit AS
SELECT host_key, host.run AS run_key, hosts.host_id, host.host_id AS untagged_id, host.name, host.seen,
       iif(host.seen > (SELECT moment FROM latest_credible), '', host.seen) AS dated, host.saw_all, host.gpus_allowed,
       job_number, is_complete
FROM hosts JOIN host ON host.id = host_key
JOIN (SELECT id, state = 'complete' AS is_complete, min(id) OVER (PARTITION BY fingerprint) AS job_number FROM run) AS run
ON run.id = host.run
WHERE NOT is_imported;

-- A sighting is a card at one address of one host, in the newest run of each job. Earlier runs of the job had the same
-- cases, so this is the only step that reads all the years. A run stays beside a later one that did not finish, or
-- that was allowed other GPUs.
DROP VIEW IF EXISTS fact_sighting;
CREATE VIEW fact_sighting AS
SELECT host_id, job_number, is_complete, runs, first_seen, substr(newest, 1, instr(newest, '#') - 1) AS dated,
       device.id AS device_key, device.host AS host_key, device_id, pci_address, kind
FROM (SELECT host_id, job_number, is_complete, count(*) AS runs, min(nullif(dated, '')) AS first_seen,
             max(min(dated, device.seen) || '#' || device.id) AS newest
      FROM fact_visit CROSS JOIN device ON device.host = host_key
      GROUP BY device_id, host_id, pci_address, job_number, planned, saw_all, gpus_allowed, is_complete, dated = '')
CROSS JOIN device ON device.id = CAST(substr(newest, instr(newest, '#') + 1) AS INTEGER);

-- The node that each host_id stands for, before renames. A vendor's tag keeps machines of one name apart, unless the very
-- machine was also measured without a tag. A server that follows another under the same name in the same file replaces it.
-- The order in which runs were stored shows that too, where the new server's clock was set back.
DROP VIEW IF EXISTS fact_host;
CREATE VIEW fact_host AS
WITH host_span AS (
    SELECT host_id, untagged_id, lower(name) AS name, min(nullif(dated, '')) AS first_seen, max(dated) AS dated, min(run_key) AS first_run, max(run_key) AS last_run,
           coalesce((SELECT source FROM run WHERE id = run_key), '') AS source
    FROM fact_visit GROUP BY host_id),
machine AS (
    SELECT *, min(first_seen) OVER same AS machine_first_seen, max(dated) OVER same AS machine_dated,
           min(first_run) OVER same AS machine_first_run, max(last_run) OVER same AS machine_last_run
    FROM (SELECT *, iif(count(*) OVER same = 2 AND max(host_id = untagged_id) OVER same, untagged_id, host_id) AS machine_id
          FROM host_span WINDOW same AS (PARTITION BY untagged_id))
    WINDOW same AS (PARTITION BY machine_id))
SELECT host_id, machine_id, first_seen, dated, substr(untagged_id, length(name) + 1) AS hardware,
       iif(machine_dated < first_value(machine_first_seen) OVER named OR machine_last_run < first_value(machine_first_run) OVER named,
           first_value(machine_id) OVER named, machine_id) AS node_id
FROM machine
WINDOW named AS (PARTITION BY name, substr(machine_id, length(untagged_id) + 1), source ORDER BY machine_dated DESC, machine_id);

-- Sightings with the identity of their card. Only NVIDIA's and AMD's UUIDs follow a card from one machine to another.
DROP VIEW IF EXISTS fact_card_sighting;
CREATE VIEW fact_card_sighting AS
SELECT sighting.*, node_id, hardware, iif(device_id GLOB 'GPU-*' OR device_id GLOB 'MIG-*', device_id, machine_id || device_id) AS card_id
FROM fact_sighting AS sighting JOIN fact_host USING (host_id);

-- A node was renamed if most of its cards are now in a node that was first seen after its own last run.
DROP VIEW IF EXISTS fact_node_of_host;
CREATE VIEW fact_node_of_host AS
WITH node_span AS (SELECT node_id, min(first_seen) AS first_seen, max(dated) AS dated FROM fact_host GROUP BY node_id),
departure AS (
    SELECT own.node_id, now.node_id AS new_id, count(DISTINCT card_id) AS cards
    FROM (SELECT card_id, node_id, max(dated) FROM fact_card_sighting GROUP BY card_id HAVING count(DISTINCT node_id) > 1) AS now
    JOIN fact_card_sighting AS own USING (card_id)
    WHERE own.node_id <> now.node_id GROUP BY 1, 2),
renamed AS (
    SELECT departure.node_id, new_id, max(cards)
    FROM departure JOIN node_span AS old USING (node_id) JOIN node_span AS new ON new.node_id = new_id
    JOIN (SELECT node_id, count(DISTINCT coalesce(pci_address, device_id)) AS addresses FROM fact_card_sighting WHERE kind = 'gpu' GROUP BY node_id)
    USING (node_id)
    WHERE new.first_seen > old.dated AND 2 * cards > addresses GROUP BY 1)
SELECT host_id, coalesce(new_id, node_id) AS node_id FROM fact_host LEFT JOIN renamed USING (node_id);

-- A place is a card at one address of one node. A CPU counts as a device only in a node that never had a GPU.
DROP VIEW IF EXISTS fact_place_sighting;
CREATE VIEW fact_place_sighting AS
SELECT * FROM (
    SELECT node.node_id, card_id, device_id, pci_address, kind, hardware, job_number, is_complete, runs, first_seen, dated, device_key, host_key,
           max(kind = 'gpu') OVER (PARTITION BY node.node_id) AS node_has_gpus
    FROM fact_card_sighting JOIN fact_node_of_host AS node USING (host_id))
WHERE kind <> 'cpu' OR NOT node_has_gpus;

DROP VIEW IF EXISTS fact_place;
CREATE VIEW fact_place AS
WITH place AS (
    SELECT node_id, card_id, device_id, pci_address, kind, hardware, device_key, host_key, max(dated) AS dated, place_first_seen AS first_seen
    FROM (SELECT *, min(first_seen) OVER (PARTITION BY node_id, card_id, pci_address) AS place_first_seen FROM fact_place_sighting)
    GROUP BY node_id, card_id, pci_address)
SELECT node_id, card_id, device_id, pci_address, kind, hardware, device_key, host_key, first_seen, dated,
       CASE WHEN row_number() OVER (PARTITION BY card_id ORDER BY dated DESC, device_key DESC) > 1 THEN 'moved'
            -- Two cards that one run saw at the same address are two cards: some drivers leave out the PCI domain.
            WHEN first_value(dated) OVER address > dated
                 AND NOT (first_value(first_seen) OVER address <= dated
                          AND EXISTS (SELECT 1 FROM device AS other WHERE (other.host, other.pci_address) = (host_key, place.pci_address)
                                                                      AND other.device_id <> place.device_id AND other.device_id NOT GLOB 'MIG-*'))
            THEN 'replaced' END AS departure
FROM place
WINDOW address AS (PARTITION BY node_id, coalesce(pci_address, card_id) ORDER BY dated DESC);

-- Each place with its state. A card is missing once a later run would have seen it: a run from which nothing was hidden, a
-- run that was allowed as many GPUs as the node has, or a run whose PCI tree no longer has the card's address.
DROP VIEW IF EXISTS fact_card;
CREATE VIEW fact_card AS
WITH node_visit AS (SELECT node_id, fact_visit.* FROM fact_visit JOIN fact_node_of_host USING (host_id)),
unseen AS (
    SELECT * FROM (SELECT node_id, card_id, pci_address, host_key, dated, count(*) OVER node AS gpus, max(first_seen) OVER node AS newest_arrival
                   FROM fact_place WHERE departure IS NULL AND kind = 'gpu' WINDOW node AS (PARTITION BY node_id))
    JOIN (SELECT node.node_id, max(dated) AS node_dated FROM fact_host JOIN fact_node_of_host AS node USING (host_id) GROUP BY 1) USING (node_id)
    WHERE dated < node_dated),
absence AS (
    SELECT node_id, card_id, min(visit.dated) AS missing_since, max(visit.dated) AS last_missed, newest_arrival > unseen.dated AND min(visit.host_key <> unseen.host_key) AS has_successor,
           max((SELECT count(*) FROM device WHERE host = visit.host_key AND kind = 'gpu')) AS gpus_left,
           (SELECT count(*) FROM device WHERE host = unseen.host_key AND kind = 'gpu') AS gpus_before
    FROM unseen JOIN node_visit AS visit USING (node_id)
    WHERE visit.dated > unseen.dated
      AND (saw_all AND gpus_allowed IS NULL OR gpus_allowed >= gpus
           OR EXISTS (SELECT 1 FROM part WHERE (host, pci_address) = (unseen.host_key, unseen.pci_address))
              AND (SELECT min(pci_address <> unseen.pci_address) FROM part WHERE host = visit.host_key AND pci_address IS NOT NULL))
    GROUP BY node_id, card_id)
SELECT place.*, missing_since, last_missed,
       -- Between two runs, a replacement may have gone into another slot.
       CASE WHEN departure IS NOT NULL THEN departure WHEN missing_since IS NULL THEN 'present'
            WHEN has_successor AND gpus_left >= gpus_before THEN 'replaced' ELSE 'missing' END AS state
FROM fact_place AS place LEFT JOIN absence USING (node_id, card_id);

-- Each node as its newest run saw it. `counted_at` is when a run last saw all its cards. A node is left out if all its
-- cards have turned up in other nodes since its last run.
DROP VIEW IF EXISTS fact_node;
CREATE VIEW fact_node AS
SELECT node_id, host_key, dated, counted_at
FROM (SELECT node_id, host_key, max(dated) AS dated FROM fact_visit JOIN fact_node_of_host USING (host_id) GROUP BY node_id)
LEFT JOIN (SELECT node_id, max(dated) AS counted_at FROM fact_visit JOIN fact_node_of_host USING (host_id) WHERE saw_all GROUP BY node_id)
USING (node_id)
LEFT JOIN (SELECT node_id, max(state IN ('present', 'missing')) AS has_cards, max(dated) AS cards_dated FROM fact_card GROUP BY node_id)
USING (node_id)
WHERE coalesce(has_cards OR cards_dated < dated, 1);

-- The sightings whose results can speak for a card that is present: those at its present place in its present machine.
DROP VIEW IF EXISTS fact_current_sighting;
CREATE VIEW fact_current_sighting AS
SELECT card_id, sighting.device_key, sighting.host_key, job_number, is_complete, runs, sighting.dated
FROM fact_card AS card JOIN fact_place_sighting AS sighting USING (card_id, node_id, hardware)
WHERE state = 'present' AND sighting.pci_address IS card.pci_address;

-- A renamed node's cards have `moved` from their places under its old name.
DROP VIEW IF EXISTS inventory;
CREATE VIEW inventory AS
SELECT devices.host, card.pci_address, card.device_id, serial, device, state, coalesce(card.first_seen, seen) AS first_seen,
       coalesce(nullif(card.dated, ''), seen) AS last_seen, last_measured, node_id, device_key
FROM fact_card AS card JOIN devices USING (device_key)
LEFT JOIN (SELECT node_id, card_id, coalesce(pci_address, '') AS address,
                  max((SELECT max(measured_at) FROM results WHERE device_key = fact_place_sighting.device_key AND objection IS NULL)) AS last_measured
           FROM fact_place_sighting GROUP BY 1, 2, 3) AS measured USING (node_id, card_id)
WHERE address = coalesce(card.pci_address, '')
UNION ALL
SELECT devices.host, old.pci_address, old.device_id, serial, device, 'moved', coalesce(first_seen, seen), coalesce(nullif(dated, ''), seen), last_measured, node_id, device_key
FROM (SELECT node_id, device_id, pci_address, device_key, place_first_seen AS first_seen, max(dated) AS dated, last_measured
      FROM (SELECT node.node_id, sighting.node_id AS old_id, card_id, device_id, pci_address, device_key, dated, min(first_seen) OVER place AS place_first_seen,
                   max((SELECT max(measured_at) FROM results WHERE device_key = sighting.device_key AND objection IS NULL)) OVER place AS last_measured
            FROM fact_card_sighting AS sighting JOIN fact_node_of_host AS node USING (host_id) WHERE node.node_id <> sighting.node_id AND kind = 'gpu'
            WINDOW place AS (PARTITION BY sighting.node_id, card_id, pci_address))
      GROUP BY old_id, card_id, pci_address) AS old
JOIN devices USING (device_key) WHERE device_key NOT IN (SELECT device_key FROM fact_card);

-- Each subject of a `gpuvet acknowledge`. One that came in a merged file is that file's claim, and counts for nothing here.
DROP VIEW IF EXISTS acknowledgements;
CREATE VIEW acknowledgements AS
SELECT made AS acknowledged_at, CASE WHEN own.device THEN 'card' WHEN own.host THEN 'node' ELSE 'setup' END AS subject, hosts.host, hosts.host_id,
       pci_address, device_id, serial, own.driver, reason, author, covers_until, is_removed, is_merged, uuid AS acknowledgement_id
FROM acknowledgement AS own LEFT JOIN hosts ON hosts.host_key = own.host LEFT JOIN devices ON device_key = own.device;
