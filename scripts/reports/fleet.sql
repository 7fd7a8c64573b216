-- Is any card slow, faulty, missing or untested?
--
-- docs/fleet.md explains the statistics, and docs/verdicts.md the alerts.
--
-- param: tolerance share    a card is slow only if it is at least this far below its peers
-- param: peers count        the fewest cards of a model, with the same case, that can be compared

CREATE TEMP TABLE tolerance AS SELECT :tolerance AS slowness, :peers AS peers, NULL AS fading, NULL AS max_age;
.read '|gpuvet generate rules/machines'
.read '|gpuvet generate rules/unjudged'
.read '|gpuvet generate rules/blame'
.read '|gpuvet generate rules/alerts'
.read '|gpuvet generate rules/card_states'

CREATE TEMP VIEW shown AS
SELECT card, node, card_detail.host, pci_address, device, device_id, node.vendor, driver, power_limit_watts
FROM card JOIN card_detail USING (card) JOIN node USING (node) WHERE state = 'present' AND card.is_selected;

-- What the sensors of a slow card say: in its worst case, and beside the cards of its model.
CREATE TEMP TABLE clue (card INTEGER PRIMARY KEY, likely_cause);
INSERT INTO clue
SELECT card, json_object('template', '{clues:clauses}', 'clues', json_group_array(json(clue))) FROM (
    SELECT card, json_object('template', 'throttled by {reasons}, at {clock} MHz and {celsius} C', 'reasons', throttled_by, 'clock', clock, 'celsius', celsius) AS clue, 1
    FROM (SELECT card, throttled_by, clock, celsius, max(shortfall) FROM slow JOIN strain USING (card, work) WHERE throttled_by IS NOT NULL GROUP BY card)
    UNION ALL
    SELECT card, json_patch(json_object('template', column2), facts), max(weight) FROM finding JOIN (VALUES
        ('fades', 'it kept {kept:share} of its burst speed'), ('power_limit', 'its power limit is {watts} W, not {usual}'),
        ('narrow_link/width', 'its link runs at PCIe {generation}.0 x{width}'), ('narrow_link/generation', 'its link runs at PCIe {generation}.0 x{width}'),
        ('narrow_link/slot', 'its slot allows PCIe {generation}.0 x{width}'), ('ecc_errors/corrected', '{errors} corrected ECC errors'),
        ('ecc_errors/uncorrected', '{errors} uncorrected ECC errors'), ('pcie_replays', '{errors} PCIe replays'), ('xid/card', 'Xid {xids}')) ON column1 = rule
    WHERE card IN (SELECT card FROM slow) GROUP BY card, rule)
GROUP BY card;

-- A card's five worst cases against its peers.
-- section: outliers
-- heading: finding, host, pci_address, device, device_id, vendor, likely_cause
-- render: likely_cause
SELECT CASE subject WHEN 'card' THEN iif(node_count.cards = 1, 'slow card or node', 'slow card') ELSE 'slow ' || subject END AS finding,
       host, pci_address, shown.device, device_id, vendor, likely_cause, coalesce(benchmark, 'all') AS benchmark, params, conditions, backend,
       json_extract(facts, '$.rate') AS rate, json_extract(facts, '$.median') AS median_rate, unit, json_extract(facts, '$.shortfall') AS shortfall_share,
       json_extract(facts, '$.peers') AS peers, (SELECT flags FROM measurement WHERE (card, work) = (worst.card, worst.work)) AS flags
FROM (SELECT card, subject, work, facts, row_number() OVER (PARTITION BY card ORDER BY weight DESC) AS place FROM finding
      WHERE rule IN ('slow/peers', 'slow/overall', 'intermittent') AND json_extract(facts, '$.peers')) AS worst
JOIN shown USING (card) JOIN node_count USING (node) LEFT JOIN clue USING (card) LEFT JOIN work USING (work)
WHERE place <= 5 ORDER BY card, place;

-- section: too_scattered
SELECT host, pci_address, benchmark, params, conditions, backend, rate, median AS median_rate, unit, cards AS peers
FROM (SELECT *, min(rate / upper) FROM scattered GROUP BY card) JOIN shown USING (card) JOIN work USING (work) ORDER BY card;

-- section: failed
-- heading: host, pci_address, device, device_id, vendor
SELECT host, pci_address, device, device_id, vendor, benchmark, params, conditions, backend, status, times, iif(was_retried, 'yes', NULL) AS retried, reason
FROM (SELECT *, row_number() OVER (PARTITION BY card ORDER BY times DESC) AS place FROM failure) JOIN shown USING (card) JOIN work USING (work)
WHERE place <= 20 ORDER BY card, place;

CREATE TEMP VIEW listed AS
SELECT *, CASE WHEN kind IN ('missing', 'not_measured') THEN 'missing' WHEN grade = 1 THEN 'bad' ELSE 'untested' END AS nodes FROM alert WHERE grade < 3;

-- section: missing
-- render: detail
SELECT host, pci_address, device_id, message AS detail FROM listed WHERE nodes = 'missing' ORDER BY host, pci_address;

-- section: untested
-- render: detail
SELECT host, pci_address, device_id, message AS detail FROM listed WHERE nodes = 'untested' AND kind NOT IN ('scattered', 'unjudged') ORDER BY host, pci_address;

CREATE TEMP TABLE driver AS
SELECT device, driver, count(*) AS cards, count(DISTINCT node) AS nodes, iif(count(DISTINCT node) <= 8, group_concat(DISTINCT host), NULL) AS hosts,
       count(*) OVER (PARTITION BY device) AS drivers
FROM shown GROUP BY device, driver;

-- section: drivers
SELECT device, driver, cards, nodes, hosts FROM driver WHERE drivers > 1 ORDER BY device, cards DESC;

-- A node that is bad or missing is not listed as untested too.
CREATE TEMP TABLE host_list AS
SELECT nodes, vendor, count(DISTINCT name) AS count, json_group_array(DISTINCT name) AS names FROM listed
WHERE name IS NOT NULL AND (nodes <> 'untested' OR node NOT IN (SELECT node FROM listed WHERE nodes <> 'untested' AND node IS NOT NULL)) GROUP BY nodes, vendor;

-- section: nodes
-- render: host_list
SELECT nodes, vendor, count, json_object('template', '{names:hosts}', 'names', json(names)) AS host_list FROM host_list;

-- section: alerts
-- render: message, action
SELECT * FROM alerts;

CREATE TEMP VIEW headline AS
SELECT json_object(
    'template', CASE status WHEN 0 THEN '{cards|The|All} [{several} ]{cards|device|devices}[ in {nodes} nodes] passed[, measured until {newest:date}].'
                            WHEN 1 THEN 'The fleet FAILS, with {faults} {faults|fault|faults} among {cards} {cards|device|devices}[ in {nodes} nodes][, measured until {newest:date}].'
                            ELSE 'It is not proven that the [{several} ]{cards|device|devices}[ in {nodes} nodes] {cards|is|are} sound.' END,
    'cards', cards, 'several', nullif(cards, 1), 'nodes', (SELECT nullif(count(*), 1) FROM node WHERE is_selected AND host_key IS NOT NULL),
    'faults', (SELECT count(*) FROM alert WHERE grade = 1), 'newest', (SELECT max(measured_at) FROM card_coverage JOIN shown USING (card))) AS verdict
FROM exit_status, (SELECT count(*) AS cards FROM shown) WHERE cards;

CREATE TEMP VIEW node_list AS
SELECT nodes, vendor, names, CASE nodes WHEN 'bad' THEN 'Bad' WHEN 'missing' THEN 'Missing or incomplete' ELSE 'Not fully tested' END AS label FROM host_list;

CREATE TEMP VIEW driver_note AS
SELECT DISTINCT device, json_object('template', '{device} runs under {drivers} different drivers.', 'device', device, 'drivers', drivers) AS sentence FROM driver WHERE drivers > 1;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 0 AS grade, '' AS kind, 0 AS place, verdict FROM headline
    UNION ALL
    SELECT * FROM alert_digest
    UNION ALL
    SELECT 4, nodes, 0, json_object('template', '{label} nodes[ of {vendor}]: {names:hosts}', 'label', label, 'vendor', vendor, 'names', json(names)) FROM node_list
    UNION ALL
    SELECT 5, device, 0, sentence FROM driver_note)
ORDER BY grade, kind, place;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, card, host, measured_at FROM shown LEFT JOIN card_coverage USING (card);
.read '|gpuvet generate rules/scope'

-- section: answer
SELECT coalesce((SELECT json_remove(verdict, '$.newest') FROM headline), 'No card was measured.'), state FROM alert_state
UNION ALL
SELECT json_object('template', CASE WHEN with_peers = 0 THEN 'With too few cards for peers, speed was held only against the data sheet and the link.'
                                    ELSE 'No card is more than {slowness:share} slower than its peers, beyond the noise of the measurements.' END, 'slowness', slowness), NULL
FROM exit_status, tolerance, (SELECT count(*) AS with_peers FROM overall JOIN shown USING (card)) WHERE status = 0
UNION ALL
SELECT json_object('template', '{label} nodes[ of {vendor}]: {names:some_hosts}.', 'label', label, 'vendor', vendor, 'names', json(names)), NULL
FROM (SELECT * FROM node_list WHERE nodes <> 'untested' AND (SELECT count(*) FROM node WHERE is_selected) > 1 ORDER BY nodes LIMIT 2);

.read '|gpuvet generate rules/alerts_brief'

-- section: slowest
-- render: slower_by, workload, likely_cause
SELECT label AS slowest_cards, json_object('template', '{share:share}', 'share', max(shortfall)) AS slower_by, coalesce(name, 'All cases, on average') AS workload, likely_cause
FROM slow JOIN shown USING (card) JOIN (SELECT card, label FROM card_detail) USING (card) LEFT JOIN work USING (work) LEFT JOIN clue USING (card)
WHERE NOT peer_card AND ((SELECT count(DISTINCT card) FROM slow JOIN shown USING (card) WHERE NOT peer_card) > 1 OR likely_cause IS NOT NULL)
GROUP BY card ORDER BY max(shortfall) DESC LIMIT 8;

-- The evidence of a pass: each model's cases, those with the widest gap to the slowest card first.
-- section: speeds
-- render: workload, median, slowest_card
SELECT iif((SELECT count(DISTINCT device) FROM shown) > 1, device, NULL) AS model, name AS workload, cards AS peers,
       json_object('template', '{rate:rate}', 'rate', median, 'unit', unit) AS median, json_object('template', '{share:share}', 'share', mean / median) AS slowest_card
FROM cell JOIN speed ON speed.rowid = first JOIN work USING (work)
WHERE (SELECT status FROM exit_status) = 0 AND device IN (SELECT device FROM shown) ORDER BY mean / median LIMIT 8;

-- section: cautions
SELECT sentence FROM driver_note;

-- section: next
SELECT action FROM alert_step
UNION ALL SELECT 'Complete host lists, for scontrol or sbatch: gpuvet report fleet --section nodes' WHERE (SELECT sum(count) FROM host_list) > 1
UNION ALL SELECT 'To try the cards under a long load: gpuvet run burn-in, and then gpuvet report health' FROM exit_status WHERE status = 0;

-- part: charts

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

-- An alert on cards that a node lacks, or may lack, gets a square of its own.
-- section: map
-- chart: map
-- title: The cards of each node
-- caption: A square is a card. A fault of a node or of a link marks all its cards. The terms of an order are not included.
-- most_rows: 1000000
WITH square AS (
    SELECT node, card AS x, coalesce(pci_address, device_id) AS label, iif(state = 'missing', 0, grade) AS grade
    FROM card JOIN card_detail USING (card) LEFT JOIN card_grade USING (card) WHERE is_selected AND (state <> 'replaced' OR grade < 3)
    UNION ALL
    SELECT node, NULL, NULL, min(iif(kind = 'missing' AND grade = 1, 0, grade)) FROM node_alert WHERE is_on_other_cards GROUP BY node)
SELECT node AS y, name, x, label, CASE grade WHEN 0 THEN 'missing' WHEN 1 THEN 'fail' WHEN 2 THEN 'unproven' WHEN 3 THEN 'warning' ELSE 'pass' END AS state
FROM square JOIN node USING (node) WHERE (SELECT count(*) FROM square) > 1 ORDER BY name, node, x NULLS LAST;

-- part: metrics

CREATE TEMP VIEW metric_source AS SELECT 'fleet' AS report;
.read '|gpuvet generate rules/metrics'
