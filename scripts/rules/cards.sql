-- What is known of each card from its newest run, and how many cards each node has.

-- `label` names the card in sentences, by its number if others have its PCI address.
-- The host of an imported figure may be only its source, such as a paper.
CREATE TEMP TABLE card_detail (card INTEGER PRIMARY KEY, label, host, pci_address, device_index, device_id, serial, device, model, kind, vendor, driver, vbios,
                               memory_bytes, peak_memory_gbs, peak_fp32_gflops, peak_fp64_gflops, power_limit_watts, ecc_mode, mig_mode, remapped_rows,
                               remapping, active_nvlinks, lifetime_ecc_uncorrected, seen);
INSERT INTO card_detail
SELECT card, CASE WHEN is_imported AND pci_address IS NULL THEN coalesce(catalogue_name, device) || ' (imported from ' || host || ')'
                  ELSE host || ' ' || iif(pci_address IS NULL OR device_id GLOB 'MIG-*' OR EXISTS (
                           SELECT 1 FROM main.device AS other WHERE (other.host, other.pci_address) = (devices.host_key, devices.pci_address) AND other.id <> device_key),
                       'device ' || device_index, pci_address) END,
       host, pci_address, device_index, device_id, serial, device, iif(kind = 'gpu' AND device_id NOT GLOB 'MIG-*', catalogue_name, NULL), kind, vendor, driver,
       vbios, memory_bytes, peak_memory_gbs, peak_fp32_gflops, peak_fp64_gflops, power_limit_watts, ecc_mode, mig_mode, remapped_rows, remapping,
       active_nvlinks, lifetime_ecc_uncorrected, seen
FROM card CROSS JOIN main.devices USING (device_key);
CREATE TEMP VIEW present AS SELECT * FROM card JOIN card_detail USING (card) WHERE state = 'present';

.read '|gpuvet generate rules/links'

-- The slices of a GPU count as one. A count is good until one of the cards that it found turns up in another node.
-- Servers are alike if they have the same `server_type`: one owner, GPU model and processor, and the same memory in steps of 16 GiB.
CREATE TEMP TABLE node_count (node INTEGER PRIMARY KEY, cards, gpus, device, is_counted, server_type);
INSERT INTO node_count
SELECT node, count(card), count(DISTINCT iif(kind = 'gpu' OR device_id GLOB 'GPU-*', iif(device_id GLOB 'MIG-*', coalesce(pci_address, ''), card), NULL)), min(device),
       counted_at IS NOT NULL AND count(card) + (SELECT count(*) FROM card WHERE card.node = node.node AND state = 'missing') >=
                                  (SELECT count(*) FROM main.devices WHERE host_key = node.host_key AND kind = 'gpu'),
       json_array(owner, min(device), cpu, cores, memory_bytes >> 34)
FROM node LEFT JOIN (SELECT node, card, kind, device_id, pci_address, device FROM present) USING (node)
LEFT JOIN main.host ON host.id = node.host_key GROUP BY node;

-- No run saw all of a node's GPUs, or the driver or the PCI tree shows more than were measured.
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT 'hidden', 'unproven', 'setup', node, node.seen, json_object('gpus', gpus, 'installed', gpus_installed)
FROM node JOIN node_count USING (node) JOIN (SELECT host_key, gpus_installed FROM main.hosts) USING (host_key)
WHERE coalesce(gpus + (SELECT count(*) FROM card WHERE card.node = node.node AND state = 'missing') < gpus_installed, counted_at IS NULL AND gpus > 0);
