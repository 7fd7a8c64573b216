-- Each node and card against the clauses of an order, which gpuvet puts into `ordered`. docs/acceptance.md explains each clause.

CREATE TEMP TABLE term (key PRIMARY KEY, value, place);
INSERT INTO term SELECT key, value, id FROM ordered, json_each(clauses) WHERE key <> 'name';

CREATE TEMP TABLE clause (clause PRIMARY KEY, required, place);
INSERT INTO clause
SELECT key, json_object('template', CASE WHEN key = 'nodes' AND typeof(value) = 'text' THEN '{names} named' WHEN key GLOB '*_memory' THEN '{value:size}'
                                         WHEN key = 'nic_rate' THEN '{value} Gb/s' WHEN key = 'power_limit' THEN '{value} W' WHEN key = 'max_temperature' THEN '{value} C'
                                         WHEN key = 'max_spread' THEN '{value:share}' WHEN key IN ('max_age', 'burn_in') THEN '{value:time}'
                                         WHEN key IN ('driver', 'vbios') THEN '{choices:list}' ELSE '{value}' END,
                        'value', iif(key = 'nodes' AND typeof(value) = 'text', NULL, value), 'choices', json(iif(key IN ('driver', 'vbios'), value, NULL)),
                        'names', iif(key = 'nodes', json_array_length(value), NULL)), place
FROM term WHERE key <> 'rates';

-- `holds` is 1, 0, or NULL for not proven. `found` is a message. Where results are figures, the worst has the lowest `margin`.
CREATE TEMP TABLE clause_result (clause, node INTEGER, card INTEGER, peer_card INTEGER, holds, found, margin, seen);
CREATE TEMP VIEW delivered AS SELECT * FROM present WHERE is_selected;

-- The node. The kernel keeps up to 3% of the memory. A processor's name must have each of the order's words.
INSERT INTO clause_result (clause, node, holds, found, seen)
SELECT key, node,
       CASE key WHEN 'host_cores' THEN coalesce(physical_cores >= value, nullif(cores >= value, 1))
                WHEN 'host_memory' THEN nullif(memory_bytes, 0) >= 0.97 * value
                ELSE (SELECT min(instr(' ' || replace(replace(lower(cpu), '(r)', ''), '(tm)', '') || ' ', ' ' || word.value || ' ') > 0)
                      FROM json_each('[' || replace(json_quote(replace(replace(lower(term.value), '(r)', ''), '(tm)', '')), ' ', '","') || ']') AS word WHERE word.value <> '') END,
       CASE key WHEN 'host_cores' THEN json_object('template', iif(physical_cores, '{cores}', '{threads} hardware threads'), 'cores', physical_cores, 'threads', cores)
                WHEN 'host_memory' THEN json_object('template', '{bytes:size}', 'bytes', memory_bytes) ELSE json_object('template', '{cpu}', 'cpu', cpu) END, hosts.seen
FROM term CROSS JOIN node CROSS JOIN main.hosts USING (host_key) WHERE key IN ('host_cores', 'host_memory', 'cpu') AND is_selected;

-- Too few GPUs fail only where a run saw all that there are. A CPU counts as a GPU only if the order names it as its `gpu`.
INSERT INTO clause_result (clause, node, holds, found, seen)
SELECT key, node, CASE WHEN is_narrowed THEN NULL WHEN found >= value THEN 1 WHEN is_counted OR has_lost_cards THEN 0 END,
       json_object('template', CASE WHEN is_narrowed THEN 'the selection leaves some out' WHEN found >= value OR is_counted OR has_lost_cards THEN '{gpus}'
                                    ELSE '{gpus}, and no run showed all of its GPUs' END, 'gpus', found), seen
FROM term CROSS JOIN (
    SELECT node, seen, is_counted, node IN (SELECT node FROM finding_of_kind WHERE rule IN ('missing/card', 'missing/granted')) AS has_lost_cards,
           (SELECT count(*) FROM delivered WHERE delivered.node = node.node) < min(cards, (SELECT value FROM term WHERE key = 'gpus')) AS is_narrowed,
           gpus + (SELECT count(*) FROM present WHERE present.node = node.node AND kind <> 'gpu' AND device_id NOT GLOB 'GPU-*' AND device IN (SELECT value FROM term WHERE key = 'gpu')) AS found
    FROM node JOIN node_count USING (node) WHERE is_selected)
WHERE key = 'gpus';

-- Only the ports of a node's main network count. A network card without a driver shows no ports, and may have the ones that lack.
-- If all InfiniBand ports are down, the ports for management would pass for the main network, unless a rate rules them out.
INSERT INTO clause_result (clause, node, holds, found, seen)
SELECT key, node, CASE WHEN ports = 0 THEN NULL WHEN main_ports >= value THEN iif(is_doubtful, NULL, 1) WHEN main_ports + driverless < value THEN 0 END,
       json_object('template', iif(ports = 0, 'its newest run recorded no network ports', '{ports} active[, and {cards} network {cards|card|cards} without a driver]' ||
                                   iif(is_doubtful, ', but no InfiniBand port is active', '')), 'ports', main_ports, 'cards', nullif(driverless, 0)), seen
FROM term CROSS JOIN (
    SELECT node, node.seen, count(port) AS ports, CAST(total(is_main) AS INTEGER) AS main_ports,
           max(kind = 'infiniband') AND NOT max(kind = 'infiniband' AND state = 'active') AND NOT EXISTS (SELECT 1 FROM term WHERE key = 'nic_rate') AS is_doubtful,
           (SELECT count(*) FROM main.topology WHERE host_key = node.host_key AND kind = 'nic'
                                                 AND pci_address NOT IN (SELECT pci_address FROM node_port AS own WHERE own.node = node.node)) AS driverless
    FROM node LEFT JOIN node_port USING (node) WHERE is_selected AND host_key IS NOT NULL AND EXISTS (SELECT 1 FROM term WHERE key = 'nics') GROUP BY node)
WHERE key = 'nics';

-- With `nics`, only that many of the fastest ports must reach the rate.
INSERT INTO clause_result (clause, node, holds, found, margin, seen)
SELECT key, node, CASE WHEN NOT has_ports THEN NULL WHEN ports = 0 OR slowest < value THEN 0 WHEN rates = ports THEN 1 END,
       json_object('template', CASE WHEN NOT has_ports THEN 'its newest run recorded no network ports' WHEN ports = 0 THEN 'no active port'
                                    WHEN slowest < value THEN '{gbps} Gb/s on {port}' WHEN rates = ports THEN '{gbps} Gb/s' ELSE 'a port does not give its rate' END,
                   'gbps', slowest, 'port', iif(slowest < value, port, NULL)), slowest, seen
FROM term CROSS JOIN (
    SELECT node, seen, node IN (SELECT node FROM node_port) AS has_ports, count(port) AS ports, count(rate_gbps) AS rates, min(rate_gbps) AS slowest, port
    FROM node LEFT JOIN (SELECT * FROM (SELECT node, port, rate_gbps, row_number() OVER (PARTITION BY node ORDER BY rate_gbps DESC) AS position FROM node_port WHERE is_main)
                         WHERE position <= coalesce((SELECT value FROM term WHERE key = 'nics'), position)) USING (node)
    WHERE is_selected AND host_key IS NOT NULL GROUP BY node)
WHERE key = 'nic_rate';

-- The card. A driver shows up to a tenth less memory than a card is sold with, so the data sheet's size counts if the card is near it.
-- An idle link slows down, so only a link that was seen under load passes; one that cannot do better fails anyway.
INSERT INTO clause_result (clause, card, holds, found, seen)
SELECT key, card,
       CASE key WHEN 'gpu' THEN CASE WHEN coalesce(catalogue_name, device) = value COLLATE NOCASE THEN 1 WHEN catalogue_name IS NOT NULL OR kind <> 'gpu' THEN 0 END
                WHEN 'gpu_memory' THEN iif(memory_bytes >= 0.88 * sold_bytes, max(sold_bytes, memory_bytes / 0.93), memory_bytes / 0.9) >= value
                WHEN 'link_generation' THEN coalesce(generation >= value, nullif(max_generation >= value, 1))
                WHEN 'link_width' THEN coalesce(width >= value, nullif(max_width >= value, 1))
                WHEN 'nvlinks' THEN active_nvlinks >= value WHEN 'ecc' THEN ecc_mode = value WHEN 'mig' THEN mig = value
                WHEN 'power_limit' THEN power_limit_watts >= value
                WHEN 'driver' THEN (SELECT max(instr(driver || '.', choice.value || '.') = 1) FROM json_each(term.value) AS choice)
                WHEN 'vbios' THEN (SELECT max(vbios = choice.value COLLATE NOCASE) FROM json_each(term.value) AS choice)
                ELSE iif(remapping = 'failed', 0, remapped_rows <= value) END,
       CASE key WHEN 'gpu' THEN json_object('template', iif(catalogue_name IS NULL AND device <> value, '{device}, which the catalogue does not know', '{device}[ with {size:size}]'),
                                            'device', device, 'size', iif(catalogue_name GLOB value || ' *GB', memory_bytes, NULL))
                WHEN 'gpu_memory' THEN json_object('template', '{bytes:size}', 'bytes', memory_bytes)
                WHEN 'link_generation' THEN json_object('template', CASE WHEN generation THEN '{found}' WHEN max_generation THEN 'at best {found}' ELSE 'not reported' END, 'found', coalesce(generation, max_generation))
                WHEN 'link_width' THEN json_object('template', CASE WHEN width THEN '{found}' WHEN max_width THEN 'at best {found}' ELSE 'not reported' END, 'found', coalesce(width, max_width))
                WHEN 'power_limit' THEN json_object('template', iif(power_limit_watts, '{watts} W', 'not reported'), 'watts', power_limit_watts)
                WHEN 'max_remapped_rows' THEN json_object('template', '{rows}[, remapping {remapping}]', 'rows', coalesce(remapped_rows, 'not reported'), 'remapping', nullif(remapping, 'ok'))
                ELSE json_object('template', '{found}', 'found', coalesce(CASE key WHEN 'nvlinks' THEN active_nvlinks WHEN 'ecc' THEN ecc_mode WHEN 'mig' THEN mig
                                                                                   WHEN 'driver' THEN driver ELSE vbios END, 'not reported')) END, seen
FROM term CROSS JOIN (
    SELECT delivered.*, generation, width, max_generation, max_width, memory_gib * 1073741824 AS sold_bytes,
           (SELECT catalogue_name FROM main.devices WHERE device_key = delivered.device_key) AS catalogue_name,
           -- NVML describes a card that has no MIG, and gives no mode for it.
           coalesce(mig_mode, iif(device_id GLOB 'MIG-*', 'on', iif(power_limit_watts, 'off', NULL))) AS mig
    FROM delivered LEFT JOIN card_link USING (card) LEFT JOIN data_sheet ON (gpu, arithmetic) = (model, 'fp32'))
WHERE key IN ('gpu', 'gpu_memory', 'link_generation', 'link_width', 'nvlinks', 'ecc', 'mig', 'power_limit', 'driver', 'vbios', 'max_remapped_rows');

-- No errors is no proof where nothing counted them. Replays within a sound link's rate, and programs' Xids, are not the card's errors.
INSERT INTO clause_result (clause, card, holds, found, seen)
SELECT key, card, CASE WHEN ecc + replays + xids + lost > value THEN 0 WHEN is_counted THEN 1 END,
       json_object('template', iif(ecc + replays + xids + lost OR is_counted, '{ecc} ECC, {replays} PCIe replays, {xids} Xid' || iif(lost, ', fell off the bus', ''), 'no counter'),
                   'ecc', ecc, 'replays', replays, 'xids', xids), seen
FROM term CROSS JOIN (
    SELECT card, seen, total(iif(counter = 'ecc_corrected', errors, 0)) + max(total(iif(counter = 'ecc_uncorrected', errors, 0)), coalesce(lifetime_ecc_uncorrected, 0)) AS ecc,
           total(iif(counter = 'pcie_replays', errors, 0)) AS replays, total(iif(counter = 'xid_events', errors, 0)) AS xids, total(counter = 'gpu_lost') > 0 AS lost,
           (SELECT max(counter = 'xid_events') AND (max(counter = 'ecc_uncorrected') OR ecc_mode IS NOT 'on') FROM card_counter WHERE card = delivered.card) AS is_counted
    FROM delivered LEFT JOIN (SELECT * FROM card_error WHERE is_fault) USING (card) WHERE EXISTS (SELECT 1 FROM term WHERE key = 'max_errors') GROUP BY card)
WHERE key = 'max_errors';

INSERT INTO clause_result (clause, card, holds, found, margin, seen)
SELECT key, card, celsius <= value, json_object('template', iif(celsius, '{celsius} C', 'no sensor'), 'celsius', celsius), -celsius, coalesce(measured_at, seen)
FROM term CROSS JOIN delivered LEFT JOIN (
    SELECT card, max(value) AS celsius, measured_at FROM freshness, sighting CROSS JOIN results USING (device_key) CROSS JOIN main.metrics USING (result_key)
    WHERE EXISTS (SELECT 1 FROM term WHERE key = 'max_temperature') AND is_current AND name = 'temperature_celsius' AND measured_at BETWEEN stale_before AND newest
    GROUP BY card) USING (card)
WHERE key = 'max_temperature';

INSERT INTO clause_result (clause, card, holds, found, margin, seen)
SELECT key, card, nullif(seconds >= value, 0), json_object('template', iif(seconds, '{seconds:time}', 'no sustained load'), 'seconds', seconds), coalesce(seconds, 0),
       coalesce(measured_at, seen)
FROM term CROSS JOIN delivered LEFT JOIN burn_in USING (card) WHERE key = 'burn_in';

INSERT INTO clause_result (clause, card, holds, found, seen)
SELECT key, card, nullif(NOT is_stale, 0), json_object('template', iif(is_stale IS NULL, 'no result', 'measured on {date:date}'), 'date', substr(measured_at, 1, 10)),
       coalesce(measured_at, seen)
FROM term CROSS JOIN delivered LEFT JOIN (SELECT card, max(measured_at) AS measured_at, is_stale FROM measurement GROUP BY card) USING (card) WHERE key = 'max_age';
