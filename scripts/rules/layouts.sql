-- Each workload's total rate in each layout of nodes and GPUs, against its GPUs alone and against other layouts of as many GPUs.

.read '|gpuvet generate rules/figures'

-- Cards of a model share one baseline, and cards with the same slow link another.
CREATE TEMP TABLE figure AS
SELECT card_figure.*, json_remove(changed_conditions, '$.concurrency', '$.spread') AS conditions, coalesce(gbs, 0) AS slow_gbs FROM card_figure LEFT JOIN slow_card USING (card)
WHERE slots = 1 AND benchmark <> 'peer' AND json_extract(changed_conditions, '$.concurrency') IS NOT 'pairs';
.read '|gpuvet generate rules/left_out'

-- These benchmarks have one rate for a whole group, and nothing to add up. split_fft.sql and `report fabric` read them.
CREATE TEMP VIEW own_figure AS SELECT * FROM figure WHERE benchmark NOT IN ('collective', 'fft_distributed');

CREATE TEMP TABLE alone AS
SELECT device, slow_gbs, benchmark, params, backend, conditions, avg(rate) AS alone_rate, avg(rate_low) AS alone_low, avg(rate_high) AS alone_high
FROM own_figure WHERE members = 1 GROUP BY 1, 2, 3, 4, 5, 6;

-- A row for each group. `ideal` is the sum of the rates that its members' GPU models reach alone. `drag` grows with each slow link.
CREATE TEMP TABLE device_group AS
SELECT benchmark, params, backend, unit, conditions, iif(count(*) > 1, json_extract(changed_conditions, '$.spread'), NULL) AS spread,
       group_concat(DISTINCT device) AS device, vendor, count(DISTINCT node) AS nodes, count(*) AS gpus, round(total(1 / nullif(slow_gbs, 0)), 6) AS drag,
       sum(rate) AS total, sum(rate_low) AS low, sum(rate_high) AS high,
       iif(count(alone_rate) = count(*), sum(alone_rate), NULL) AS ideal, sum(alone_low) AS ideal_low, sum(alone_high) AS ideal_high,
       group_concat(DISTINCT json_extract(facts, '$.transport')) AS transport
FROM (SELECT * FROM own_figure LEFT JOIN alone USING (device, slow_gbs, benchmark, params, backend, conditions) ORDER BY device)
GROUP BY benchmark, params, backend, changed_conditions, party_key, iif(party_key = 0, device_key, 0)
HAVING count(*) = members;

-- Only the groups with the best links stand for a layout.
DELETE FROM device_group WHERE rowid IN (
    SELECT id FROM (SELECT rowid AS id, drag, min(drag) OVER (PARTITION BY vendor, device, benchmark, params, backend, conditions, nodes, gpus, spread) AS least_drag FROM device_group)
    WHERE drag > least_drag);

-- `layout` is a layout's short name, such as 2x4, and `layout_words` its name in a sentence.
CREATE TEMP TABLE layout AS
SELECT dense_rank() OVER (ORDER BY vendor, device, benchmark, params, backend, conditions) AS work,
       vendor, device, benchmark, params, backend, conditions, unit, nodes, gpus, spread,
       iif(gpus % nodes, printf('%d on %d', gpus, nodes), printf('%dx%d', nodes, gpus / nodes)) || coalesce(' ' || spread, '') AS layout,
       json_object('template', iif(gpus % nodes, '{gpus} GPUs in {nodes} nodes[ ({spread})]', '{nodes} {nodes|node|nodes} of {each} {each|GPU|GPUs}[ ({spread})]'),
                   'gpus', gpus, 'nodes', nodes, 'each', gpus / nodes, 'spread', replace(spread, 'apart', 'far apart')) AS layout_words,
       count(*) AS groups, avg(total) AS total, avg(low) AS low, avg(high) AS high, avg(ideal) AS ideal,
       avg(ideal_low) AS ideal_low, avg(ideal_high) AS ideal_high, max(transport) AS transport
FROM device_group GROUP BY vendor, device, benchmark, params, backend, conditions, nodes, gpus, spread;
DELETE FROM layout WHERE work NOT IN (SELECT work FROM layout WHERE gpus > 1);
CREATE INDEX temp.layout_by_work ON layout (work, gpus);

-- A workload's name has its back end, GPU model and vendor only if others differ in that.
CREATE TEMP TABLE scaled AS
SELECT layout.*, total / ideal AS efficiency,
       CASE WHEN total < bar * ideal AND high < ideal_low THEN 'no' WHEN total >= bar * ideal AND low >= least * ideal_high THEN 'yes' WHEN ideal THEN 'too noisy to tell' END AS scales,
       json_object('template', '{work}[, on {device}][, from {vendor}]',
                   'work', json_object('benchmark', benchmark, 'params', json(params), 'conditions', json(conditions), 'backend', iif(backends > 1, backend, NULL)),
                   'device', iif(devices > 1, device, NULL), 'vendor', iif(vendors > 1, vendor, NULL)) AS name
FROM layout, settings, (SELECT count(DISTINCT backend) AS backends, count(DISTINCT device) AS devices, count(DISTINCT coalesce(vendor, '')) AS vendors FROM layout);

CREATE TEMP TABLE rival AS
SELECT scaled.*, best.layout_words AS best_words, best.total AS best_total,
       CASE WHEN scaled.layout = best.layout THEN 'highest' WHEN scaled.total < bar * best.total AND scaled.high < best.low THEN 'slower'
            WHEN scaled.total >= bar * best.total AND scaled.low >= least * best.high THEN 'as fast' ELSE 'too noisy' END AS outcome
FROM scaled JOIN (SELECT work, gpus, layout, layout_words, max(total) AS total, low, high FROM layout GROUP BY work, gpus HAVING count(*) > 1) AS best
USING (work, gpus), settings;

-- Each workload with its most GPUs, in the best layout of so many.
CREATE TEMP TABLE largest AS SELECT *, max(gpus + efficiency / 1e3) FROM scaled WHERE efficiency IS NOT NULL AND gpus > 1 GROUP BY work;
