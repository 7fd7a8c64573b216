-- The systems
--
-- needs: selected facts

CREATE TEMP VIEW card AS SELECT node_id, devices.* FROM fact_card CROSS JOIN main.devices USING (device_key) WHERE state = 'present';
CREATE TEMP VIEW node AS SELECT node_id, hosts.* FROM fact_node CROSS JOIN main.hosts USING (host_key);

-- Each node as it was last seen. Nodes that are alike share a row.
-- section: nodes
WITH fitted AS (
    SELECT node_id, group_concat(printf('%d × %s', cards, device), ', ') AS devices
    FROM (SELECT node_id, device, count(*) AS cards FROM card GROUP BY node_id, device) GROUP BY node_id)
SELECT iif(count(*) <= 4, group_concat(host, ', '), printf('%s, %s and %d more', min(host), max(host), count(*) - 2)) AS hosts,
       count(*) AS nodes, devices, cpu, cores, max(memory_bytes) AS memory_bytes, os, kernel
FROM node LEFT JOIN fitted USING (node_id)
GROUP BY devices, cpu, cores, memory_bytes >> 30, os, kernel ORDER BY nodes DESC, hosts;

-- section: cards
SELECT device, count(*) AS cards, max(memory_bytes) AS memory_bytes, compute_units, clock_mhz, power_limit_watts,
       iif(max_width, printf('PCIe %d.0 x%d', max_generation, max_width), NULL) AS link, ecc_mode, driver, vbios
FROM card CROSS JOIN (SELECT device_key, max_generation, max_width FROM main.links) USING (device_key)
GROUP BY device, compute_units, clock_mhz, power_limit_watts, link, ecc_mode, driver, vbios ORDER BY device, cards DESC;

-- section: software
SELECT key AS backend, json_extract(value, '$.versions') AS versions, count(DISTINCT node_id) AS nodes
FROM hosts JOIN fact_node_of_host USING (host_id), json_each(backends)
WHERE NOT is_imported AND json_extract(value, '$.versions') <> '' GROUP BY 1, 2 ORDER BY backend, nodes DESC;
