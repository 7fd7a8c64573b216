-- Where a chart draws each part of the table `tree`.

-- One node for each shape of tree. Each card has a line, and a part above it the line of its first card.
CREATE TEMP TABLE chart_branch AS
WITH RECURSIVE shape AS (
    SELECT node, min(host) AS host, count(*) AS nodes
    FROM (SELECT node, group_concat(kind || coalesce(parent, '')) AS parts FROM tree
          WHERE node IN (SELECT node FROM above) GROUP BY node) JOIN node USING (node)
    GROUP BY parts),
down (node, part, parent, kind, pci_address, socket, depth, route) AS (
    SELECT node, part, parent, kind, pci_address, socket, 0, printf('/%05d', part) FROM shape JOIN tree USING (node) WHERE parent IS NULL
    UNION ALL
    SELECT node, tree.part, tree.parent, tree.kind, tree.pci_address, tree.socket, depth + 1, route || printf('/%05d', tree.part)
    FROM down JOIN tree USING (node) WHERE tree.parent = down.part),
leaf AS (
    SELECT node, route, row_number() OVER (PARTITION BY node ORDER BY route) - 1 AS line FROM down WHERE kind IN ('gpu', 'nic'))
SELECT down.*, host, nodes, min(line) AS line,
       iif(kind IN ('gpu', 'nic'), max(depth) OVER (PARTITION BY down.node), depth) AS step
FROM down JOIN shape USING (node) JOIN leaf ON leaf.node = down.node AND instr(leaf.route, down.route) = 1
GROUP BY down.node, part;
