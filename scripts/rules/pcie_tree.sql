-- Each node's PCIe tree, and the parts of it that lie above each row of the table `gpu`.

CREATE TEMP TABLE tree AS
SELECT node, part, parent, kind, pci_address, socket FROM node CROSS JOIN main.topology USING (host_key);
CREATE UNIQUE INDEX temp.tree_by_part ON tree (node, part);

-- The parts above each card, counted from the top. Part -1 is the node as a whole, which explains nothing.
CREATE TEMP TABLE above AS
WITH RECURSIVE up (node, card, pci_address, kind, part, height) AS (
    SELECT node, part, pci_address, kind, part, 0 FROM tree WHERE kind IN ('gpu', 'nic')
    UNION ALL
    SELECT node, card, up.pci_address, up.kind, parent, height + 1
    FROM up JOIN tree USING (node, part) WHERE parent IS NOT NULL)
SELECT node, pci_address, kind AS card_kind, part, max(height) OVER (PARTITION BY node, card) - height + 1 AS depth
FROM up;
-- A virtual machine shows its cards on no root port, and then not even their socket is real.
DELETE FROM above WHERE (node, pci_address) NOT IN (
    SELECT node, above.pci_address FROM above JOIN tree USING (node, part) WHERE kind = 'root port');

CREATE TEMP TABLE path (gpu INTEGER, depth INTEGER, part, PRIMARY KEY (gpu, depth));
INSERT INTO path SELECT gpu, 0, -1 FROM gpu;
INSERT INTO path SELECT gpu, depth, part FROM gpu JOIN above USING (node, pci_address);

CREATE TEMP TABLE part_name (node INTEGER, part, kind, name, PRIMARY KEY (node, part));
INSERT INTO part_name
WITH RECURSIVE down (node, part, kind, root_port, name) AS (
    SELECT node, part, kind, 'root port ' || pci_address, 'root port ' || pci_address FROM tree WHERE kind = 'root port'
    UNION ALL
    SELECT node, tree.part, tree.kind, root_port, root_port || ' and switch ' || pci_address
    FROM down JOIN tree USING (node) WHERE parent = down.part AND tree.kind = 'switch')
SELECT node, part, kind, name FROM down
UNION ALL SELECT node, part, kind, 'socket ' || socket FROM tree WHERE kind = 'socket';

-- The network card that shares the longest PCIe path with a GPU, if the two share more than the socket.
CREATE TEMP TABLE neighbour AS
SELECT gpu, nic.pci_address AS nic, name, max(path.depth)
FROM gpu JOIN path USING (gpu) JOIN part_name USING (node, part) JOIN above AS nic USING (node, part)
WHERE card_kind = 'nic' AND kind <> 'socket' GROUP BY gpu;
