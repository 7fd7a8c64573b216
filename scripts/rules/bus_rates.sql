-- The bus bandwidth of each group that ran a collective, and what the group's links allow.

-- The rates of each node's main network, in GB/s in one direction.
CREATE TEMP TABLE network_rate (node INTEGER PRIMARY KEY, port_gbs, total_gbs);
INSERT INTO network_rate SELECT node, min(rate_gbps) / 8, sum(rate_gbps) / 8 FROM node CROSS JOIN main.network_ports USING (host_key) WHERE is_main GROUP BY node;

-- The groups of one node, in one case, count as one. NCCL uses NVLink where there is any, and MPI always goes through the host.
CREATE TEMP VIEW collective_group AS
SELECT work, members, count(DISTINCT node) AS nodes, avg(rate) AS rate, min(total_gbs) AS network_gbs, json_extract(params, '$.operation') AS operation,
       min(CASE WHEN json_extract(params, '$.path') = 'host' THEN NULL WHEN json_extract(params, '$.library') = 'nccl' AND active_nvlinks THEN nvlink_gbs ELSE gbs END) AS card_gbs,
       json_extract(params, '$.size') AS size, max(is_selected) AS is_selected
FROM work CROSS JOIN measurement USING (work) CROSS JOIN card USING (card)
CROSS JOIN (SELECT device_key, run_id, active_nvlinks, nvlink_gbs FROM main.devices) AS device ON device.device_key = measurement.device_key
LEFT JOIN card_link USING (card) LEFT JOIN network_rate USING (node)
WHERE benchmark = 'collective' AND NOT is_stale GROUP BY work, members, run_id, iif(json_extract(conditions, '$.concurrency') = 'cluster', 0, node);

-- Rings through a node can use all its ports. In an all-to-all, each of the node's members sends most of its data through them.
CREATE TEMP TABLE bus_rate AS
SELECT work, size, members, nodes, count(*) AS groups, avg(rate) AS rate, min(rate) AS slowest,
       min(iif(nodes = 1, card_gbs, min(coalesce(card_gbs, 1e9), network_gbs * iif(operation = 'all_to_all', (members - 1.0) * nodes * nodes / members / members / (nodes - 1), 1)))) AS link_gbs
FROM collective_group WHERE is_selected GROUP BY work, members, nodes;
