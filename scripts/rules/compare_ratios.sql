-- Pairs B's figures with A's, and gives the ratio of each card and link.

-- A card that is on both sides is compared with itself, and the others are taken together by model. Within such a figure, links
-- and cards that load their links at once are compared with those in the same position.
CREATE TEMP TABLE reading AS
SELECT own.side, own.card, peer_card, work, members, slots, coalesce(min(own.card, own.twin), own.model) AS identity, own.twin IS NOT NULL AS has_twin,
       iif(own.is_imported, (SELECT origin FROM main.attempts WHERE result_key = measurement.result_key), 'measured') AS origin,
       iif(own.twin IS NULL AND (peer_card OR is_over_link AND members > slots), own.device_index, '') || '>' ||
       coalesce('card ' || iif(own.twin, min(peer.card, peer.twin), NULL), (SELECT device_index FROM card_detail WHERE card = peer_card), '') AS position,
       rate, mean, low, high, variance / repeats AS variance, repeats, result_key, measured_at, is_stale AND NOT own.is_imported AS is_stale
FROM measurement CROSS JOIN side_card AS own USING (card) CROSS JOIN side_work USING (side, work) CROSS JOIN (SELECT case_key AS work, is_over_link FROM case_of) USING (work)
LEFT JOIN side_card AS peer ON peer.card = peer_card;

-- If all of A's cards of a model are in B too, B's further cards are compared with those.
INSERT INTO reading
SELECT side, card, peer_card, work, members, slots, model, 0, origin,
       iif(peer_card OR is_over_link AND members > slots, device_index, '') || '>' || coalesce((SELECT device_index FROM card_detail WHERE card = peer_card), ''),
       rate, mean, low, high, variance, repeats, NULL, measured_at, is_stale
FROM reading JOIN side_card USING (card, side) JOIN work USING (work)
WHERE side = 'a' AND model IN (SELECT model FROM side_card WHERE twin IS NULL GROUP BY model HAVING min(side) = 'b');
CREATE INDEX temp.reading_by_figure ON reading (side, identity, work, members, slots, origin, position);

CREATE TEMP TABLE figure AS
SELECT own.*, iif(has_twin, (SELECT label FROM side_card WHERE card = own.card), identity) AS label, work.benchmark, work.params, workload_key, work.unit,
       -- Within a node, a collective of so many members is the same work however `concurrency` chose them.
       iif(work.benchmark = 'collective' AND json_extract(work.conditions, '$.concurrency') <> 'cluster', json_remove(work.conditions, '$.concurrency'), work.conditions) AS conditions,
       work.backend || coalesce(' with ' || json_extract(work.params, '$.library'), '') AS tool, is_over_link, coalesce(:tolerance, iif(is_over_link, 0.1, 0.03)) AS tolerance
FROM (SELECT side, identity, work, members, slots, origin, has_twin, min(card) AS card, count(*) AS readings, avg(rate) AS rate, avg(mean) AS mean, avg(low) AS low, avg(high) AS high,
             avg(variance) / count(*) AS variance, min(result_key) AS result_key
      FROM reading GROUP BY side, identity, work, members, slots, origin) AS own
JOIN work USING (work) JOIN main.cases ON cases.case_key = own.work;
CREATE INDEX temp.figure_by_work ON figure (side, workload_key, conditions, has_twin, identity);

-- Like is paired with like. Only what finds no such partner crosses models, and then back ends or libraries.
CREATE TEMP TABLE match (a, b);
CREATE TEMP VIEW candidate AS
SELECT a.rowid AS a, b.rowid AS b, a.tool = b.tool AS has_same_tool
FROM figure AS a CROSS JOIN figure AS b USING (workload_key, conditions, has_twin, members, slots) WHERE (a.side, b.side) = ('a', 'b') AND NOT has_twin;
INSERT INTO match SELECT a.rowid, b.rowid FROM figure AS a CROSS JOIN figure AS b USING (workload_key, conditions, has_twin, identity, members, slots, tool)
                  WHERE (a.side, b.side) = ('a', 'b');
INSERT INTO match SELECT a.rowid, b.rowid FROM figure AS a CROSS JOIN figure AS b USING (workload_key, conditions, has_twin, identity, members, slots)
                  WHERE (a.side, b.side) = ('a', 'b') AND a.rowid NOT IN (SELECT a FROM match) AND b.rowid NOT IN (SELECT b FROM match);
INSERT INTO match SELECT a, b FROM candidate WHERE a NOT IN (SELECT a FROM match) AND b NOT IN (SELECT b FROM match) AND has_same_tool;
INSERT INTO match SELECT a, b FROM candidate WHERE a NOT IN (SELECT a FROM match) AND b NOT IN (SELECT b FROM match);
CREATE TEMP TABLE unmatched AS SELECT * FROM figure WHERE rowid NOT IN (SELECT a FROM match UNION SELECT b FROM match) AND result_key IS NOT NULL;

-- Each card and link of B against A, in order of the ratio within each cell. The interval spans the two rates' own, which an imported figure may lack.
CREATE TEMP TABLE change AS
SELECT dense_rank() OVER (ORDER BY a_model, model, a_work, work, members, slots, has_twin) AS cell, *
FROM (SELECT match.rowid AS pair, own.card, own.peer_card, own.work, a.work AS a_work, own.members, own.slots, own.has_twin, b.is_over_link, b.tolerance, own.measured_at,
             (SELECT model FROM side_card WHERE card = own.card) AS model, (SELECT model FROM side_card WHERE card = a.card) AS a_model, own.rate,
             coalesce(base.rate, a.rate) AS a_rate, own.rate / coalesce(base.rate, a.rate) AS ratio, own.mean / coalesce(base.mean, a.mean) AS mean_ratio,
             coalesce(own.high / coalesce(base.low, a.low), own.rate / coalesce(base.rate, a.rate)) AS ratio_high,
             min(own.variance, 0.0025) + min(coalesce(base.variance, a.variance, 0), 0.0025) AS variance, own.repeats, own.result_key = base.result_key AS is_itself
      FROM match CROSS JOIN figure AS a ON a.rowid = match.a CROSS JOIN figure AS b ON b.rowid = match.b
      CROSS JOIN reading AS own ON (own.side, own.identity, own.work, own.members, own.slots, own.origin) = ('b', b.identity, b.work, b.members, b.slots, b.origin)
      LEFT JOIN (SELECT identity, work, members, slots, origin, position, avg(rate) AS rate, avg(mean) AS mean, avg(low) AS low, avg(variance) / count(*) AS variance,
                        min(result_key) AS result_key
                 FROM reading WHERE side = 'a' GROUP BY identity, work, members, slots, origin, position) AS base
      ON (base.identity, base.work, base.members, base.slots, base.origin, base.position) = (a.identity, a.work, a.members, a.slots, a.origin, own.position))
ORDER BY cell, mean_ratio;
