-- The systems
--
-- needs: selected facts

CREATE TEMP VIEW card AS SELECT node_id, devices.* FROM fact_card CROSS JOIN main.devices USING (device_key) WHERE state = 'present';
CREATE TEMP VIEW node AS SELECT node_id, hosts.* FROM fact_node CROSS JOIN main.hosts USING (host_key);

-- Each node as it was last seen. Nodes that are alike share a row.
-- section: nodes
-- render: hosts, devices
WITH fitted AS (
    SELECT node_id, json_group_array(json_object('template', '{cards} × {device}', 'cards', cards, 'device', device)) AS models
    FROM (SELECT node_id, device, count(*) AS cards FROM card GROUP BY node_id, device) GROUP BY node_id)
SELECT json_object('template', '{hosts:some_hosts}', 'hosts', json_group_array(host)) AS hosts, count(*) AS nodes,
       json_object('template', '[{models}]', 'models', json(models)) AS devices, cpu, cores, max(memory_bytes) AS memory_bytes, os, kernel
FROM node LEFT JOIN fitted USING (node_id)
GROUP BY models, cpu, cores, memory_bytes >> 30, os, kernel ORDER BY nodes DESC, min(host);

-- section: cards
-- render: link
SELECT device, count(*) AS cards, max(memory_bytes) AS memory_bytes, compute_units, clock_mhz, power_limit_watts,
       json_object('template', '[PCIe {generation}.0 x{width}]', 'generation', max_generation, 'width', nullif(max_width, 0)) AS link, ecc_mode, driver, vbios
FROM card CROSS JOIN (SELECT device_key, max_generation, max_width FROM main.links) USING (device_key)
GROUP BY device, compute_units, clock_mhz, power_limit_watts, max_generation, max_width, ecc_mode, driver, vbios ORDER BY device, cards DESC;

-- section: software
SELECT key AS backend, json_extract(value, '$.versions') AS versions, count(DISTINCT node_id) AS nodes
FROM hosts JOIN fact_node_of_host USING (host_id), json_each(backends)
WHERE NOT is_imported AND json_extract(value, '$.versions') <> '' GROUP BY 1, 2 ORDER BY backend, nodes DESC;
