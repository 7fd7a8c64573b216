-- Each pair of `exchange` with `pattern: all_pairs` against the pairs like it, and what explains the slow ones: a rail, a card,
-- a node, a group of nodes, or else the link itself. docs/fabric.md explains the statistics.

-- Small messages measure latency, which the number of switches on the way changes even in a sound network.
CREATE TEMP TABLE pair_work AS
SELECT work, size, size < 65536 AS is_latency, iif(size < 65536, 0.4, 0.15) AS slowness
FROM (SELECT work, json_extract(params, '$.size') AS size FROM work WHERE is_all_pairs);

-- A swap is as slow as its slower direction. Pairs are alike if they have the same models and ran in groups of one size,
-- and within a node if they have the same part of the PCI tree in common. The rows of a cell are in order of their rates.
CREATE TEMP TABLE pair AS
SELECT swap.*, (SELECT owner FROM node WHERE node = node_a.node) AS owner, node_a.node AS node_a, node_b.node AS node_b, node_a.node <> node_b.node AS is_across,
       iif(node_a.node <> node_b.node AND own.device_index = peer.device_index, own.device_index, NULL) AS rail,
       json_array(work, slots, members, min(own.device, peer.device), max(own.device, peer.device), iif(node_a.node <> node_b.node, NULL, (
           SELECT json_array(x.switch = y.switch, x.root_port = y.root_port, x.socket = y.socket) FROM card_link AS x, card_link AS y WHERE (x.card, y.card) = (a, b))),
                  node_a.node <> node_b.node) AS alike
FROM (SELECT work, slots, members, min(card, peer_card) AS a, max(card, peer_card) AS b, min(rate) AS rate, min(coalesce(high, fastest)) AS high, min(repeats) AS repeats,
             avg(coalesce(variance, (high - low) * (high - low) / rate / rate / 16)) AS variance, max(measured_at) AS measured_at, min(is_stale) AS is_stale
      FROM measurement WHERE work IN (SELECT work FROM pair_work) AND peer_card NOT IN (0, card) AND card NOT IN doubted_card GROUP BY 1, 2, 3, 4, 5) AS swap
CROSS JOIN card AS node_a ON node_a.card = a CROSS JOIN card AS node_b ON node_b.card = b
CROSS JOIN card_detail AS own ON own.card = a CROSS JOIN card_detail AS peer ON peer.card = b
ORDER BY alike, rate;

-- One bad node of four slows half the pairs, so the usual rate is the median of the pairs that are near the upper quartile or
-- above it. The variance is that of the pairs above the usual rate, which slow pairs cannot widen, raised where they are few. It is at
-- least that of the repeats, or of a single result's interval.
CREATE TEMP TABLE pair_cell AS
WITH span AS (SELECT work, min(rowid) AS first, max(rowid) AS last, count(*) AS pairs FROM pair GROUP BY alike HAVING count(*) >= 3),
sound AS (
    SELECT span.*, slowness, (SELECT min(rowid) FROM pair WHERE rowid BETWEEN first AND last AND rate >= (1 - slowness) * quartile.rate) AS first_sound
    FROM span JOIN pair_work USING (work) JOIN pair AS quartile ON quartile.rowid = first + 3 * pairs / 4)
SELECT first AS cell, first, last, pairs, slowness, middle.rate AS usual, (SELECT variances FROM outlier_variances WHERE digits = length((SELECT count(*) FROM pair))) * (
           SELECT max(coalesce(avg(iif(pair.rowid > middle.rowid, (rate / middle.rate - 1) * (rate / middle.rate - 1), NULL)) * (1 + 2.0 / (last - middle.rowid)), 0),
                      coalesce(avg(min(variance, 0.01) / repeats), 0))
           FROM pair WHERE pair.rowid BETWEEN first_sound AND last) AS outlier_square
FROM sound JOIN pair AS middle ON middle.rowid = (first_sound + last + 1) / 2;

-- A pair is slow if it is an outlier beyond the tolerance, or far below the usual rate whatever the noise. It is low from 60% of
-- the way there, so that a card near the limit is named once, and not through some of its links.
CREATE TEMP TABLE judged_pair AS
SELECT *, is_far OR is_outlier AND (repeats > 2 OR high < (1 - slowness) * usual) AS is_slow,
       is_far OR shortfall > 0.6 * slowness AND shortfall * shortfall > 0.36 * outlier_square AS is_low
FROM (SELECT cell, pairs, slowness, usual, outlier_square, owner, work, a, b, node_a, node_b, is_across, rail, rate, high, repeats, measured_at, is_stale, 1 - rate / usual AS shortfall,
             iif(repeats > 2, rate, high) < usual / 3 AS is_far, 1 - rate / usual > slowness AND (1 - rate / usual) * (1 - rate / usual) > outlier_square AS is_outlier
      FROM pair_cell CROSS JOIN pair ON pair.rowid BETWEEN first AND last);

-- Each offer of a tender has rails of its own.
CREATE TEMP TABLE slow_rail AS
SELECT owner, work, rail, avg(rate) AS rate, avg(usual) AS usual, max(measured_at) AS measured_at, min(is_stale) AS is_stale
FROM judged_pair WHERE rail IS NOT NULL GROUP BY owner, work, rail HAVING count(*) >= 3 AND avg(is_low) >= 0.9 AND max(is_slow);

-- Each pair from both its ends, unless its rail explains it.
CREATE TEMP VIEW open_pair AS SELECT * FROM judged_pair WHERE rail IS NULL OR (owner, rail) NOT IN (SELECT owner, rail FROM slow_rail);
CREATE TEMP VIEW pair_end AS SELECT a AS card, b AS partner, * FROM open_pair UNION ALL SELECT b, a, * FROM open_pair;
CREATE TEMP TABLE card_pairs (card INTEGER, work, is_across, partners, low_share, PRIMARY KEY (card, work, is_across)) WITHOUT ROWID;
INSERT INTO card_pairs SELECT card, work, is_across, count(DISTINCT partner), avg(is_low) FROM pair_end GROUP BY 1, 2, 3;

-- A card that is low with most of its partners is at fault, unless they explain that. So a partner that is low more often does not
-- count, and neither does a fast pair with another such card, which may be behind the same switch. One slow pair is
-- enough only if the others are nearly as slow.
CREATE TEMP TABLE slow_end AS
SELECT card, node, work, is_across, avg(iif(is_low, rate, NULL)) AS rate, avg(usual) AS usual, max(measured_at) AS measured_at,
       min(is_stale) AS is_stale
FROM (SELECT pair_end.* FROM pair_end CROSS JOIN card_pairs AS own USING (card, work, is_across)
      CROSS JOIN card_pairs AS other ON (other.card, other.work, other.is_across) = (partner, own.work, own.is_across)
      WHERE own.low_share > 0.5 AND other.low_share <= own.low_share AND (is_low OR other.low_share <= 0.5))
JOIN card USING (card) GROUP BY card, work, is_across
HAVING avg(is_low) >= 0.8 AND count(DISTINCT partner) > 1 AND (sum(is_slow) > 1 OR max(is_slow) AND max(shortfall) < 2 * min(iif(is_low, shortfall, NULL)));
CREATE INDEX temp.slow_end_by_card ON slow_end (card, is_across);

CREATE TEMP TABLE slow_node AS
SELECT node, work, is_across, avg(rate) AS rate, avg(usual) AS usual, max(measured_at) AS measured_at, min(is_stale) AS is_stale
FROM slow_end JOIN (SELECT node, work, is_across, count(*) AS cards FROM card_pairs JOIN card USING (card) GROUP BY 1, 2, 3) USING (node, work, is_across)
GROUP BY node, work, is_across HAVING count(*) = cards;

-- Slow nodes are a group if three or more follow each other by name, or if they are fast with each other. A group has the number
-- of its first node. Where all the nodes are slow with most others, only the fast pairs can tell the groups apart.
CREATE TEMP TABLE slow_group AS
WITH slow AS (SELECT node, node - row_number() OVER (ORDER BY node) AS run FROM (SELECT DISTINCT node FROM slow_node WHERE is_across)),
run AS (SELECT node, min(node) OVER same AS first, count(*) OVER same AS nodes FROM slow WINDOW same AS (PARTITION BY run)),
fast AS (SELECT node_a, node_b FROM open_pair WHERE NOT is_low AND is_across AND (node_a, work) IN (SELECT node, work FROM slow_node WHERE is_across)
                                                AND node_b IN (SELECT node FROM slow)),
friend AS (SELECT node, min(other) AS first
           FROM (SELECT node_a AS node, min(node_a, node_b) AS other FROM fast UNION ALL SELECT node_b, min(node_a, node_b) FROM fast) GROUP BY node)
SELECT node, iif(nodes >= 3 AND nodes < (SELECT count(DISTINCT node) FROM card_pairs JOIN card USING (card) WHERE is_across), run.first, friend.first) AS first
FROM run LEFT JOIN friend USING (node);
DELETE FROM slow_group WHERE first IS NULL OR first IN (SELECT first FROM slow_group GROUP BY first HAVING count(*) = 1);

-- A slow pair is the link's own fault if no slow card is at its end, or if it has less than half of that card's speed. An outlier
-- whose interval is too wide to fail, and a pair well below the usual rate that is no outlier, show that the noise could hide a fault.
CREATE TEMP TABLE lagging_link AS
SELECT * FROM open_pair
WHERE (is_slow OR is_outlier OR shortfall > 1.5 * slowness)
  AND NOT EXISTS (SELECT 1 FROM slow_end WHERE card IN (a, b) AND is_across = open_pair.is_across AND open_pair.rate / open_pair.usual > 0.5 * slow_end.rate / slow_end.usual);

-- Many slow links with nothing in common are more likely to be in each other's way than to be broken. Then only the
-- few that are far below the usual rate are named.
CREATE TEMP TABLE named_link AS
SELECT lagging_link.* FROM lagging_link JOIN (
    SELECT cell, count(DISTINCT ends) AS links, count(DISTINCT iif(is_far, ends, NULL)) AS far_links
    FROM (SELECT *, iif(is_across, node_a || ' ' || node_b, a || ' ' || b) AS ends FROM lagging_link) GROUP BY cell) USING (cell)
WHERE is_slow AND iif(is_far, far_links, links) <= max(0.05 * pairs, 3);

-- The links between two nodes have one alert, which names the slowest.
CREATE TEMP VIEW pair_finding AS
SELECT 'slow_rail' AS rule, 'link' AS subject, NULL AS node, NULL AS card, NULL AS peer_card, work, rate, usual, measured_at, is_stale,
       json_object('rail', rail, 'owner', owner) AS facts
FROM (SELECT *, min(rate / usual + is_stale) FROM slow_rail GROUP BY owner, rail)
UNION ALL
SELECT CASE WHEN first IS NOT NULL THEN 'slow_group' WHEN is_across THEN 'slow/pairs_of_node' ELSE 'slow/pairs_in_node' END, 'node', slow_node.node, NULL, NULL, work, rate, usual,
       measured_at, is_stale, json_object('nodes', json(names), 'count', json_array_length(names))
FROM slow_node LEFT JOIN slow_group ON slow_group.node = slow_node.node AND is_across
LEFT JOIN (SELECT first, json_group_array(name) AS names FROM slow_group JOIN node USING (node) GROUP BY first) USING (first)
UNION ALL
SELECT iif(is_across, 'slow/pairs_of_card', 'slow/pairs_of_card_in_node'), 'card', NULL, card, NULL, work, rate, usual, measured_at, is_stale, '{}'
FROM slow_end WHERE (node, is_across) NOT IN (SELECT node, is_across FROM slow_node)
UNION ALL
SELECT iif((SELECT min(partners) FROM card_pairs WHERE card IN (a, b) AND (work, is_across) = (link.work, link.is_across)) = 1, 'slow/pair_alone', 'slow/pair'), 'link', NULL, a, b,
       work, rate, usual, measured_at, is_stale, json_object('links', nullif(links - 1, 0))
FROM (SELECT *, count(DISTINCT a) AS links, min(rate / usual + is_stale) FROM named_link
      GROUP BY node_a, node_b, iif(is_across, 0, a), iif(is_across, 0, b)) AS link;

-- For latency, a message gives the time of a swap in place of the rate.
INSERT INTO finding (rule, severity, subject, node, card, peer_card, work, last_seen, weight, facts)
SELECT rule, iif(is_stale, 'unproven', 'fail'), subject, node, card, peer_card, work, measured_at, 2 - rate / usual - is_latency, json_patch(facts, json_object(
           'share', rate / usual, 'figures', iif(is_latency, json_object('template', '{own:time} against {usual:time}', 'own', size / rate / 1e9, 'usual', size / usual / 1e9),
                                                 json_object('template', '{own:rate} against {usual:rate}', 'own', rate, 'usual', usual, 'unit', 'GB/s'))))
FROM pair_finding JOIN pair_work USING (work);

INSERT INTO finding (rule, severity, subject, work, last_seen, facts)
SELECT 'scattered/pairs', 'unproven', 'link', work, max(measured_at), json_object('low', count(*), 'pairs', pairs, 'share', min(rate) / usual, 'owner', owner)
FROM lagging_link WHERE cell NOT IN (SELECT cell FROM named_link) GROUP BY cell;

-- A card that failed with two or more partners, and worked with none, is at fault itself.
UPDATE finding SET subject = 'card' WHERE rule IN ('wrong_answer', 'crashed') AND (card, work) IN (
    SELECT card, work FROM failure WHERE work IN (SELECT work FROM pair_work) AND NOT EXISTS (SELECT 1 FROM measurement WHERE (card, work) = (failure.card, failure.work))
    GROUP BY card, work HAVING count(DISTINCT peer_key) > 1);
