-- Which cards and nodes of A are in B, and which B lacks.

-- `twin` is the same card on the other side. An id that is not unique in the world is taken with the name of its host.
CREATE TEMP TABLE side_card (card INTEGER PRIMARY KEY, side, node, identity, twin, label, model, device_index, pci_address, seen, is_imported);
INSERT INTO side_card
SELECT card, owner, node, iif(card_id = present.device_id, '', lower(present.host)) || present.device_id, NULL, present.host || ' ' || coalesce(pci_address, device_id),
       coalesce(model, device), device_index, pci_address, present.seen, (SELECT is_imported FROM main.devices WHERE device_key = present.device_key)
FROM present JOIN node USING (node) WHERE present.is_selected;
CREATE INDEX temp.side_card_by_identity ON side_card (identity, side);
CREATE INDEX temp.side_card_by_node ON side_card (node);
UPDATE side_card SET twin = (SELECT iif(sum(side = 'a') = 1 AND sum(side = 'b') = 1, sum(card) - side_card.card, NULL) FROM side_card AS same WHERE identity = side_card.identity);
UPDATE side_card SET label = (SELECT label FROM side_card AS other WHERE card = side_card.twin) WHERE side = 'a' AND twin;

-- The node of B that stands for a node of A: the one with most of its cards, or else the one with its name, unless they are two vendors'.
CREATE TEMP TABLE counterpart (node INTEGER PRIMARY KEY, b_node);
INSERT INTO counterpart
SELECT node, b_node FROM (
    SELECT node, b_node, max(cards) FROM (SELECT a.node, b.node AS b_node, count(*) AS cards FROM side_card AS a JOIN side_card AS b ON b.card = a.twin WHERE a.side = 'a' GROUP BY 1, 2)
    GROUP BY node);
CREATE INDEX temp.node_by_name ON node (name COLLATE NOCASE);
INSERT OR IGNORE INTO counterpart
SELECT a.node, b.node FROM node AS a JOIN node AS b ON b.name = a.name COLLATE NOCASE
WHERE (a.owner, b.owner) = ('a', 'b') AND (a.vendor <> b.vendor) IS NOT 1 AND a.node IN (SELECT node FROM side_card WHERE NOT is_imported);

-- Where the sides share a node, each card of A needs itself or a replacement in B. A replacement is a card that is new to the node.
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT 'missing/side_node', 'unproven', 'node', node, max(seen), json_object('cards', count(*)) FROM side_card
WHERE side = 'a' AND NOT is_imported AND node NOT IN (SELECT node FROM counterpart) AND EXISTS (SELECT 1 FROM counterpart) GROUP BY node;
INSERT INTO finding (rule, severity, subject, card, last_seen)
SELECT 'missing/side_card', 'unproven', 'card', card, seen
FROM (SELECT card, seen, identity, row_number() OVER (PARTITION BY node ORDER BY pci_address IN (SELECT pci_address FROM side_card WHERE node = b_node) DESC, card) AS place,
             (SELECT count(*) FROM side_card AS b WHERE b.node = b_node AND (SELECT node FROM side_card WHERE card = b.twin) IS NOT a.node) AS replacements
      FROM side_card AS a JOIN counterpart USING (node) WHERE twin IS NULL AND NOT is_imported)
WHERE place > replacements AND identity NOT IN (SELECT card_id FROM card JOIN node USING (node) WHERE state = 'missing' AND owner = 'b');
INSERT INTO finding (rule, severity, subject, facts)
SELECT 'missing/side_fewer', 'unproven', 'data', json_object('a', a, 'b', b)
FROM (SELECT sum(side = 'a' AND NOT is_imported) AS a, sum(side = 'b') AS b FROM side_card)
WHERE b < a AND NOT EXISTS (SELECT 1 FROM finding WHERE rule GLOB 'missing/side_*' OR rule = 'missing/card' AND severity = 'fail');
