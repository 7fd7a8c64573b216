-- The PCIe link of each card of the table `sighting`.

-- An idle link slows down, so a card's link is that of its newest run that saw the link under load.
CREATE TEMP TABLE card_link (card INTEGER PRIMARY KEY, generation, width, max_generation, max_width, switch, root_port, socket, gbs, seen);
INSERT INTO card_link
SELECT card, link.generation, width, max_generation, max_width, switch, root_port, socket, lane_gbs * coalesce(width, max_width), seen
FROM (SELECT card, links.*, seen, max(iif(width AND seen <= (SELECT moment FROM latest_credible), seen, ''))
      FROM sighting CROSS JOIN main.links USING (device_key) CROSS JOIN (SELECT device_key, seen FROM main.devices) USING (device_key)
      WHERE is_current GROUP BY card) AS link
LEFT JOIN link_rates ON link_rates.generation = coalesce(link.generation, max_generation);
