-- The inventory of one side of a comparison, or of one offer's machines. gpuvet runs this under that side's selection, whose row is the last of `kept_side`.
--
-- The tables named kept_* outlast this file, and rules/sides.sql reads them. Nodes and cards are numbered after the earlier sides'.

.read '|gpuvet generate rules/tables'

-- The inventory has no imported figures, but they can be compared too.
CREATE TEMP TABLE imported AS SELECT device_key, host_key, host, seen, json_array(host_id, device_id) AS card_id FROM devices WHERE is_imported;

.read '|gpuvet generate rules/inventory'

INSERT INTO node (node_id, host_key, host, name, seen) SELECT card_id, max(host_key), host, host, seen FROM imported GROUP BY card_id;
INSERT INTO card (node, card_id, device_key) SELECT node, card_id, max(device_key) FROM imported JOIN node ON node_id = card_id GROUP BY card_id;
INSERT INTO sighting (device_key, card, is_current) SELECT imported.device_key, card, 1 FROM imported JOIN card USING (card_id);

-- Under `device:`, a node's other cards are only the far ends of the selected cards' links.
UPDATE card SET is_selected = device_key IN (SELECT device_key FROM devices);

CREATE TEMP TABLE IF NOT EXISTS kept_node AS SELECT * FROM node WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS kept_card AS SELECT * FROM card WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS kept_sighting AS SELECT * FROM sighting WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS kept_finding AS SELECT '' AS side, * FROM finding WHERE 0;
CREATE TEMP TABLE IF NOT EXISTS kept_case (side, case_key);

CREATE TEMP TABLE own AS SELECT side, (SELECT count(*) FROM kept_node) AS nodes, (SELECT count(*) FROM kept_card) AS cards FROM kept_side ORDER BY rowid DESC LIMIT 1;
INSERT INTO kept_node (node, owner, node_id, host_key, host, name, vendor, seen, counted_at, is_selected)
SELECT node + nodes, side, node_id, host_key, host, name, vendor, seen, counted_at, 1 FROM node, own;
INSERT INTO kept_card (card, node, card_id, device_key, state, is_selected) SELECT card + cards, node + nodes, card_id, device_key, state, is_selected FROM card, own;
INSERT INTO kept_sighting (device_key, card, is_current, runs) SELECT device_key, card + cards, is_current, runs FROM sighting, own;
INSERT INTO kept_finding (side, rule, severity, subject, node, card, first_seen, last_seen, weight, facts)
SELECT side, rule, severity, subject, node + nodes, card + cards, first_seen, last_seen, weight, facts FROM finding, own;
INSERT INTO kept_case SELECT side, case_key FROM cases, own;

SELECT 1 AS has_results FROM results LIMIT 1;
