-- The PCIe link of each card of the tables `card` and `sighting`, and which links are slow.

-- An idle link slows down, so a card's link is that of its newest run that saw the link under load.
CREATE TEMP TABLE card_link (card INTEGER PRIMARY KEY, generation, width, max_generation, max_width, switch, root_port, socket, gbs, seen);
INSERT INTO card_link
SELECT card, link.generation, width, max_generation, max_width, switch, root_port, socket, lane_gbs * coalesce(width, max_width), seen
FROM (SELECT card, links.*, seen, max(iif(width AND seen <= (SELECT moment FROM latest_credible), seen, ''))
      FROM sighting CROSS JOIN main.links USING (device_key) CROSS JOIN (SELECT device_key, seen FROM main.devices) USING (device_key)
      WHERE is_current GROUP BY card) AS link
LEFT JOIN link_rates ON link_rates.generation = coalesce(link.generation, max_generation);

-- A link is slow if it runs below what its card and slot can do, or if the slot is below what the GPU model can do. The data
-- sheet shows what the model can do, and so does another card of that model in the node. A card can have a row for each cause.
CREATE TEMP VIEW slow_link AS
SELECT card, iif(width < max_width, 'width', 'generation') AS cause, generation, width, max_generation AS best_generation, max_width AS best_width, gbs, seen
FROM card_link WHERE width < max_width OR generation < max_generation
UNION ALL
SELECT card, 'slot', max_generation, max_width, best_generation, best_width, gbs, seen
FROM (SELECT card_link.*, max(coalesce(pcie_generation, 0), max(max_generation) OVER alike) AS best_generation, max(coalesce(pcie_width, 0), max(max_width) OVER alike) AS best_width
      FROM card_link JOIN (SELECT card, node, device_key FROM card) USING (card) CROSS JOIN main.devices USING (device_key)
      LEFT JOIN main.catalogue ON gpu = catalogue_name AND kind = 'gpu' AND device_id NOT GLOB 'MIG-*'
      WINDOW alike AS (PARTITION BY node, device))
WHERE max_width < best_width OR max_generation < best_generation;
