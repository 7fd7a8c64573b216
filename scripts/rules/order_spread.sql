-- Each card against the `max_spread` of an order.

-- The clause is about the rates' cases, or else about all.
CREATE TEMP TABLE spread_work AS SELECT work FROM work WHERE work IN (SELECT work FROM wanted) OR NOT EXISTS (SELECT 1 FROM rate);

-- Each card against the fastest of its model. The fastest of many is fast partly by chance,
-- so it is taken as lower by what chance explains. Without repeats, the spread between the cards stands in for the noise.
CREATE TEMP TABLE spread AS
WITH RECURSIVE root (cell, variance, noise, step) AS (
    SELECT cell, coalesce(noise, min(spread * spread, 0.0009)), 0.01, 0 FROM cell_spread WHERE EXISTS (SELECT 1 FROM term WHERE key = 'max_spread')
    UNION ALL SELECT cell, variance, (noise + variance / noise) / 2, step + 1 FROM root WHERE step < 12),
fastest AS (
    SELECT cell, first, cards, root.noise, max(median, (SELECT mean FROM speed WHERE rowid = first + cards - 1) * (1 - root.noise * min(0.5 * (cards - 1), 0.6 + 0.85 * length(cards)))) AS best
    FROM root JOIN cell_spread USING (cell) WHERE step = 12)
SELECT card, peer_card, work, cards, repeats, noise, 1 - mean / best AS behind, measured_at
FROM fastest CROSS JOIN speed ON speed.rowid BETWEEN first AND first + cards - 1
WHERE NOT is_stale AND work IN spread_work;

-- The noise falls with the root of the repeats, which gives how many would settle a spread that is not proven.
INSERT INTO clause_result
SELECT key, NULL, card, nullif(peer_card, 0), CASE WHEN least > value THEN 0 WHEN most <= value AND cards > 1 AND NOT lacks_cases THEN 1 END, json_object(
           'template', CASE WHEN behind IS NULL THEN 'no result' WHEN least > value THEN '{behind:share} below the fastest in {work}'
                            WHEN lacks_cases THEN 'it lacks cases that others have' WHEN cards < 2 THEN 'no other card to compare with'
                            WHEN most <= value THEN '{behind:share} below the fastest'
                            ELSE '{behind:share} below the fastest in {work}, too noisy to tell; about {repeats} repeats would settle it' END,
           'behind', round(max(behind, 0), 3), 'work', iif(most <= value, NULL, name),
           'repeats', iif(least <= value AND most > value, CAST(min(repeats * max(3, 16 * noise * noise / max((value - behind) * (value - behind), value * value / 25)), 1000) AS INTEGER), NULL)),
       -behind, coalesce(measured_at, seen)
FROM term CROSS JOIN (SELECT card, seen, card IN (SELECT card FROM finding WHERE rule IN ('untested/case', 'stale/case') AND work IN spread_work) AS lacks_cases FROM delivered)
LEFT JOIN (SELECT card, peer_card, work, repeats, noise, behind, measured_at, most, cards, max(iif(behind - 4.5 * noise > (SELECT value FROM term WHERE key = 'max_spread'), 1, 0) + behind + 3 * noise),
                  behind - 4.5 * noise AS least
           FROM (SELECT card, peer_card, work, repeats, noise, behind, measured_at, max(cards) OVER own AS cards, max(behind + 3 * noise) OVER own AS most
                 FROM spread WINDOW own AS (PARTITION BY card)) GROUP BY card) USING (card)
LEFT JOIN work USING (work)
WHERE key = 'max_spread';
