-- section: spread
-- chart: xy
-- title: The fleet's spread
-- caption: Each card in the case in which it is weakest against its peers, so even a sound card lies a little below 100%.
-- caption: The 16 slowest outliers of a model are named, with the span of their repeats' 95% intervals.
-- x_label: Cards, from the fastest to the slowest
-- y_label: Speed (% of the peers' median)
-- x_scale: count
WITH weakest AS (
    SELECT card, work, median, min(rate / median) AS ratio, card IN (SELECT card FROM slow) AS is_slow
    FROM cell CROSS JOIN speed ON speed.rowid BETWEEN first AND first + cards - 1 GROUP BY card),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY device ORDER BY ratio DESC) AS x, count(*) OVER (PARTITION BY device) AS cards,
           row_number() OVER (PARTITION BY device, is_slow ORDER BY ratio) <= 16 AND is_slow AS is_named
    FROM weakest JOIN shown USING (card))
SELECT printf('%s, %d cards', device, cards) AS panel, iif(is_slow, 'Outlier', 'Not an outlier') AS series, 'points' AS style,
       x, 100 * ratio AS y, iif(is_named, host || ' ' || coalesce(pci_address, device_id), NULL) AS label,
       iif(is_named, (SELECT 100 * min(low) / median FROM measurement WHERE (card, work) = (ranked.card, ranked.work)), NULL) AS low,
       iif(is_named, (SELECT 100 * min(high) / median FROM measurement WHERE (card, work) = (ranked.card, ranked.work)), NULL) AS high
FROM ranked
-- Of a very large fleet's sound cards, every so many show the same curve.
WHERE is_slow OR (cards - x) % (cards / 2000 + 1) = 0 OR cards - x < 200
ORDER BY cards DESC, device, is_slow, x;
