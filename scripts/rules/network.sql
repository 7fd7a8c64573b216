-- Each node's network ports against those of servers like it, and what their counters showed. docs/network.md has the reasons.

-- The ports of a node's newest run. Ports of like servers correspond if they have the same `place`.
CREATE TEMP TABLE node_port AS
SELECT node, type, port, kind, state, rate_gbps, lanes, model, is_main, pci_address, generation, width, max_generation, max_width, server.seen,
       pci_address || iif(kind = 'ethernet', '', substr(port, instr(port, ':'))) AS place,
       json_object('template', '{port} ({address})', 'port', port, 'address', pci_address) AS label
FROM (SELECT node, host_key, seen, server_type AS type FROM node JOIN node_count USING (node) LIMIT -1) AS server
CROSS JOIN main.network_ports USING (host_key);
CREATE INDEX temp.port_by_node ON node_port (node, kind);

-- The counts of the cases that send over the network. Only each job's newest run is read, so that a run after a repair ends an alert.
CREATE TEMP TABLE node_traffic AS
SELECT node, host_key, result_key, work, benchmark, json_extract(params, '$.library') AS library, port, kind, rate_gbps, is_main,
       seconds, rdma_bytes, ip_bytes, errors, link_downs, measured_at
FROM (SELECT DISTINCT node, host_key FROM sighting CROSS JOIN card USING (card) CROSS JOIN main.devices USING (device_key) WHERE is_current LIMIT -1)
CROSS JOIN (SELECT host_key, port, kind, rate_gbps, is_main FROM main.network_ports WHERE state = 'active') USING (host_key)
CROSS JOIN port_counts USING (host_key, port) CROSS JOIN case_of USING (case_key)
WHERE measured_at BETWEEN (SELECT stale_before FROM freshness) AND (SELECT moment FROM latest_credible)
  AND (benchmark IN ('exchange', 'collective', 'fft_distributed') OR json_extract(params, '$.scope') = 'cluster' OR json_extract(conditions, '$.network') = 'busy');

-- A port can fail only a node whose network was tested, and only if it is of the kind that carries the work of such servers.
CREATE TEMP TABLE tested_network (node, kind, PRIMARY KEY (node, kind));
INSERT INTO tested_network
SELECT DISTINCT node, kind FROM node_port
WHERE node IN (SELECT node FROM node_traffic) AND (type, kind) IN (SELECT type, kind FROM node_port WHERE is_main);

-- Servers have spare ports, and may be cabled in different ways. So a port is missed only where a node has fewer active ports
-- than at least half of the servers like it. A node without any port of the kind may have been bought that way.
INSERT INTO finding (rule, severity, subject, node, last_seen, weight, facts)
WITH active AS (
    SELECT node, type, kind, seen, (SELECT count(*) FROM node_port AS own WHERE (own.node, own.kind, own.state) = (server.node, used.kind, 'active')) AS ports
    FROM (SELECT DISTINCT node, type, seen FROM node_port) AS server JOIN (SELECT DISTINCT type, kind FROM node_port) AS used USING (type)),
usual AS (
    SELECT type, kind, max(ports) AS usual, 2 * nodes > all_nodes AS is_majority, all_nodes
    FROM (SELECT type, kind, ports, sum(count(*)) OVER (alike ORDER BY ports DESC) AS nodes, sum(count(*)) OVER alike AS all_nodes
          FROM active GROUP BY type, kind, ports WINDOW alike AS (PARTITION BY type, kind))
    WHERE 2 * nodes >= all_nodes GROUP BY type, kind),
cabled AS (SELECT type, kind, place, count(*) AS nodes FROM node_port WHERE state = 'active' GROUP BY type, kind, place),
missed AS (
    SELECT node, kind, json_group_array(json_object('template', '{port} is {state}', 'port', json(label), 'state', state)) AS which
    FROM node_port JOIN cabled USING (type, kind, place) JOIN usual USING (type, kind) WHERE state <> 'active' AND 2 * nodes >= all_nodes GROUP BY node, kind)
SELECT 'port_down/fewer', iif(is_majority AND (node, kind) IN tested_network, 'fail', 'warning'), 'node', node, seen, usual - ports,
       json_object('ports', ports, 'usual', usual, 'which', json(which),
                   'network', CASE kind WHEN 'infiniband' THEN 'InfiniBand' WHEN 'roce' THEN 'RoCE' WHEN 'rdma' THEN 'RDMA' ELSE 'Ethernet' END)
FROM active JOIN usual USING (type, kind) LEFT JOIN missed USING (node, kind) WHERE ports < usual;

INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT 'port_down/unconfigured', 'warning', 'setup', node, seen, json_object('ports', json_group_array(json(label)))
FROM node_port WHERE state = 'initializing' GROUP BY node;

-- A port below the rate that at least half of the ports in its place have.
INSERT INTO finding (rule, severity, subject, node, last_seen, weight, facts)
WITH usual AS (
    SELECT type, kind, place, model, max(rate_gbps) AS usual, 2 * ports > all_ports AS is_majority
    FROM (SELECT type, kind, place, model, rate_gbps, sum(count(*)) OVER (alike ORDER BY rate_gbps DESC) AS ports, sum(count(*)) OVER alike AS all_ports
          FROM node_port WHERE rate_gbps GROUP BY type, kind, place, model, rate_gbps WINDOW alike AS (PARTITION BY type, kind, place, model))
    WHERE 2 * ports >= all_ports GROUP BY type, kind, place, model)
SELECT 'slow_port/peers', iif(is_majority AND (node, kind) IN tested_network, 'fail', 'warning'), 'node', node, seen, 3 - rate_gbps / usual,
       json_object('port', json(label), 'gbps', rate_gbps, 'usual', usual)
FROM node_port JOIN usual USING (type, kind, place, model) WHERE rate_gbps < usual;

-- sysfs does not give a port's highest rate, but the node's other ports of the model show it. A slower switch may be intended.
INSERT INTO finding (rule, severity, subject, node, last_seen, weight, facts)
SELECT 'slow_port/model', 'warning', 'node', node, seen, 2 - rate_gbps / best, json_object('port', json(label), 'gbps', rate_gbps, 'best', best)
FROM (SELECT *, max(rate_gbps) OVER (PARTITION BY node, model) AS best FROM node_port WHERE is_main) WHERE rate_gbps < best;

-- A PCIe link that cannot carry the port's rate. An older or narrower slot may be as the server was designed, unless a server like it does better.
INSERT INTO finding (rule, severity, subject, node, last_seen, weight, facts)
SELECT 'slow_port/pcie', iif(pcie_gbps < best_gbps AND (node, kind) IN tested_network, 'fail', 'warning'), 'node', node, seen, 1 - pcie_gbps / rate_gbps,
       json_object('port', json(label), 'gbps', rate_gbps, 'pcie_gbps', round(pcie_gbps), 'generation', generation, 'width', width,
                   'best_generation', max_generation, 'best_width', max_width)
FROM (SELECT *, 8 * lane_gbs * width AS pcie_gbps, max(8 * lane_gbs * width) OVER (PARTITION BY type, place, model) AS best_gbps
      FROM node_port JOIN link_rates USING (generation) WHERE is_main)
WHERE pcie_gbps < rate_gbps AND (width < max_width OR generation < max_generation);

-- InfiniBand and Ethernet both allow a bit error rate of 1e-12, which is 24 errors a minute at 400 Gb/s.
INSERT INTO finding (rule, severity, subject, node, first_seen, last_seen, weight, facts)
SELECT CASE WHEN link_downs THEN 'port_errors/link_down' WHEN is_fault THEN 'port_errors/many' ELSE 'port_errors/few' END,
       iif((link_downs OR is_fault) AND is_main, 'fail', 'warning'), 'node', node, first_seen, last_seen, 1e9 * link_downs + errors,
       json_object('port', port, 'errors', CAST(errors AS INTEGER), 'downs', CAST(link_downs AS INTEGER), 'seconds', seconds)
FROM (SELECT node, port, is_main, total(errors) AS errors, total(link_downs) AS link_downs, total(seconds) AS seconds,
             total(errors) > 1e-3 * coalesce(rate_gbps, 400) * max(total(seconds), 60) AS is_fault,
             min(measured_at) FILTER (WHERE errors OR link_downs) AS first_seen, max(measured_at) FILTER (WHERE errors OR link_downs) AS last_seen
      FROM node_traffic GROUP BY node, host_key, port)
WHERE errors OR link_downs;

-- A library's cases went over TCP if the node sent four times as much by IP as by RDMA, and more than a node sends in the background.
-- Only the newest run of each case counts. Many Ethernet cards can do RoCE in networks that were never set up for it, and a user's
-- program may write files over IP, so those two are not certain.
CREATE TEMP TABLE over_tcp AS
WITH each_result AS (
    SELECT node, host_key, work, benchmark, library, measured_at, max(seconds) AS seconds, total(ip_bytes) AS ip_bytes, total(rdma_bytes) AS rdma_bytes,
           max(kind = 'infiniband') AS has_infiniband
    FROM node_traffic GROUP BY node, result_key
    HAVING max(is_main AND kind <> 'ethernet') AND min(kind = 'ethernet' OR rdma_bytes IS NOT NULL)),
newest AS (SELECT *, host_key = first_value(host_key) OVER (PARTITION BY node, work ORDER BY measured_at DESC) AS is_newest FROM each_result)
SELECT node, work, has_infiniband, has_infiniband AND benchmark <> 'command' AS is_certain, ip_bytes, rdma_bytes, measured_at
FROM (SELECT node, work, benchmark, max(has_infiniband) AS has_infiniband, max(measured_at) AS measured_at, sum(ip_bytes) AS ip_bytes, sum(rdma_bytes) AS rdma_bytes,
             sum(sum(ip_bytes)) OVER alike > max(4 * sum(sum(rdma_bytes)) OVER alike, 5e6 * max(sum(sum(seconds)) OVER alike, 1)) AS is_tcp
      FROM newest WHERE is_newest GROUP BY node, work WINDOW alike AS (PARTITION BY node, benchmark, library, iif(benchmark = 'command', work, 0)))
WHERE is_tcp;

INSERT INTO finding (rule, severity, subject, node, work, last_seen, weight, facts)
SELECT 'tcp_fallback', iif(is_certain, 'unproven', 'warning'), 'setup', node, work, measured_at, ip_bytes,
       json_object('network', iif(has_infiniband, 'InfiniBand', 'RDMA'), 'ip_bytes', ip_bytes, 'rdma_bytes', rdma_bytes)
FROM over_tcp;

-- A rate over TCP says nothing against the hardware at either end. Under `network: busy`, the rate is not the network's.
CREATE TEMP TABLE tcp_rate (work, node, PRIMARY KEY (work, node));
INSERT INTO tcp_rate SELECT work, node FROM over_tcp JOIN work USING (work) WHERE is_certain AND json_extract(conditions, '$.network') IS NULL;
UPDATE finding SET severity = 'warning' WHERE rowid IN (
    SELECT id FROM finding_of_kind AS slow CROSS JOIN tcp_rate USING (work)
    WHERE (kind GLOB 'slow*' OR kind IN ('intermittent', 'scattered'))
      -- A finding without a node is about the whole network of its owner.
      AND iif(slow.node IS NULL, (json_extract(facts, '$.owner') = (SELECT owner FROM node WHERE node = tcp_rate.node)) IS NOT 0,
              tcp_rate.node IN (slow.node, (SELECT node FROM card WHERE card = peer_card))));
