-- Total rate and efficiency against nodes and GPUs, and which layout of as many GPUs is faster
--
-- param: tolerance share    a smaller difference is no finding

CREATE TEMP TABLE settings AS SELECT 1 - coalesce(:tolerance, 0.1) AS bar;

.read '|gpuvet generate rules/figures'

CREATE TEMP TABLE figure AS
SELECT *, json_remove(changed_conditions, '$.concurrency', '$.spread') AS conditions, card IN (SELECT card FROM slow_link) AS has_slow_link FROM card_figure
WHERE slots = 1 AND benchmark <> 'peer' AND json_extract(changed_conditions, '$.concurrency') IS NOT 'pairs';

-- The cards of a model share one baseline. A card with a slow link is its own.
CREATE TEMP VIEW counted AS SELECT *, iif(has_slow_link, card, 0) AS baseline FROM figure WHERE objection IS NULL;
CREATE TEMP TABLE alone AS
SELECT device, baseline, benchmark, params, backend, conditions, avg(rate) AS alone_rate, avg(rate_low) AS alone_low
FROM counted WHERE members = 1 GROUP BY 1, 2, 3, 4, 5, 6;

-- A row for each group. `ideal` is the sum of the rates that its members' GPU models reach alone.
CREATE TEMP TABLE device_group AS
SELECT benchmark, params, backend, workload, unit, conditions,
       iif(count(*) > 1, coalesce(' ' || json_extract(changed_conditions, '$.spread'), ''), '') AS spread,
       group_concat(DISTINCT device) AS device, vendor, count(DISTINCT node) AS nodes, count(*) AS gpus, max(has_slow_link) AS has_slow_link,
       sum(rate) AS total, sum(rate_low) AS low, sum(rate_high) AS high,
       iif(count(alone_rate) = count(*), sum(alone_rate), NULL) AS ideal, sum(alone_low) AS ideal_low,
       group_concat(DISTINCT json_extract(facts, '$.transport')) AS transport
FROM (SELECT * FROM counted LEFT JOIN alone USING (device, baseline, benchmark, params, backend, conditions) ORDER BY device)
GROUP BY benchmark, params, backend, changed_conditions, party_key, iif(party_key = 0, device_key, 0)
HAVING count(*) = members;

-- A group with a slow link stands for its layout only if the layout has no other group.
DELETE FROM device_group WHERE rowid IN (
    SELECT id FROM (SELECT rowid AS id, has_slow_link, min(has_slow_link) OVER (PARTITION BY vendor, device, benchmark, params, backend, conditions, nodes, gpus, spread) AS all_have
                    FROM device_group)
    WHERE has_slow_link AND NOT all_have);

CREATE TEMP TABLE layout AS
SELECT dense_rank() OVER (ORDER BY vendor, device, benchmark, params, backend, conditions) AS work,
       vendor, device, benchmark, params, backend, conditions, workload, unit, nodes, gpus,
       iif(gpus % nodes, printf('%d on %d', gpus, nodes), printf('%dx%d', nodes, gpus / nodes)) || spread AS layout,
       count(*) AS groups, avg(total) AS total, avg(low) AS low, avg(high) AS high, avg(ideal) AS ideal,
       avg(ideal_low) AS ideal_low, max(transport) AS transport
FROM device_group GROUP BY vendor, device, benchmark, params, backend, conditions, nodes, gpus, spread;
DELETE FROM layout WHERE work NOT IN (SELECT work FROM layout WHERE gpus > 1);
CREATE INDEX temp.layout_by_work ON layout (work, gpus);

CREATE TEMP TABLE scaled AS
SELECT layout.*, total / ideal AS efficiency, total < bar * ideal AND high < ideal_low AS falls_short,
       workload || coalesce((SELECT group_concat(' ' || key || '=' || value, '') FROM json_each(conditions)), '') ||
       printf(' (%s, %s%s)', backend, device, ' of ' || vendor) AS name
FROM layout, settings;

CREATE TEMP TABLE rival AS
SELECT scaled.*, best.layout AS best_layout, best.total AS best_total,
       scaled.total < bar * best.total AND scaled.high < best.low AS is_slower
FROM scaled JOIN (SELECT work, gpus, layout, max(total) AS total, low FROM layout GROUP BY work, gpus HAVING count(*) > 1) AS best
USING (work, gpus), settings;

-- section: scaling
-- heading: vendor, device, benchmark, params, conditions, backend
SELECT vendor, device, benchmark, params, conditions, backend, layout, nodes, gpus, groups, total AS total_rate,
       low AS rate_low, high AS rate_high, total / gpus AS gpu_rate, unit, efficiency AS efficiency_share
FROM scaled ORDER BY work, gpus, nodes;

-- section: layouts
-- heading: vendor, device, benchmark, params, conditions, backend
SELECT vendor, device, benchmark, params, conditions, backend, gpus, layout, total AS total_rate, unit,
       total / best_total AS of_best_share,
       CASE WHEN layout = best_layout THEN 'highest' WHEN is_slower THEN 'slower' ELSE 'no clear difference' END AS finding
FROM rival ORDER BY work, gpus, nodes;

-- An exchange takes its steps one after the other, so the host's path alone shows MPI's part of its time.
-- section: exchange
-- heading: vendor, device, backend
SELECT own.vendor, own.device, own.backend, json_remove(own.params, '$.path') AS params, own.conditions, own.layout,
       own.total / own.gpus AS device_path_rate, host.total / host.gpus AS host_path_rate, own.unit,
       min(own.total / host.total, 1) AS mpi_time_share, own.transport
FROM layout AS own LEFT JOIN layout AS host
ON (host.device, host.benchmark, host.params, host.backend, host.conditions, host.layout) =
   (own.device, own.benchmark, json_set(own.params, '$.path', 'host'), own.backend, own.conditions, own.layout)
   AND host.vendor IS own.vendor
WHERE own.benchmark = 'exchange' AND json_extract(own.params, '$.path') = 'device'
ORDER BY own.work, own.gpus, own.nodes;

CREATE TEMP TABLE gap AS
SELECT column1 AS not_measured, 'jobs/scaling.yaml' AS job FROM (
    VALUES ('several GPUs at once', EXISTS (SELECT 1 FROM layout)),
           ('several nodes at once', EXISTS (SELECT 1 FROM layout WHERE nodes > 1)),
           ('two layouts with as many GPUs', EXISTS (SELECT 1 FROM rival)),
           ('one GPU alone, for the efficiency', NOT EXISTS (SELECT 1 FROM scaled WHERE efficiency IS NULL AND benchmark <> 'exchange')),
           ('exchange between GPUs', EXISTS (SELECT 1 FROM layout WHERE benchmark = 'exchange')))
WHERE NOT column2;

-- section: gaps
SELECT * FROM gap;

-- section: verdict
WITH sentences (work, place, verdict) AS (
    SELECT work, 0, printf('%s: %s to %d GPUs as %s, with %.4g %s, %.0f%% of as many alone.', name,
                           iif(falls_short, 'does not scale fully', 'scales'), gpus, layout, total, unit, 100 * efficiency)
    FROM (SELECT *, max(gpus + efficiency / 10) FROM scaled WHERE efficiency IS NOT NULL GROUP BY work)
    UNION ALL
    SELECT work, gpus, printf('%s: with %d GPUs, %s.', name, gpus,
                              iif(max(is_slower),
                                  printf('%s gives %.4g %s, %s', best_layout, best_total, unit,
                                         group_concat(iif(is_slower, printf('%.2f times what %s does', best_total / total, layout), NULL), ' and ')) ||
                                  coalesce('; ' || group_concat(iif(is_slower OR layout = best_layout, NULL, layout), ' and ') || ' is as fast, within the noise', ''),
                                  printf('no clear difference between %s', group_concat(layout, ', '))))
    FROM (SELECT * FROM rival ORDER BY nodes) GROUP BY work, gpus
    UNION ALL
    SELECT 1e9, 0, printf('exchange is staged through the host, and is not GPUDirect, which can be faster. MPI used: %s.',
                          group_concat(transport, '; '))
    FROM (SELECT DISTINCT benchmark, transport FROM layout WHERE benchmark = 'exchange') GROUP BY benchmark
    UNION ALL
    SELECT 0, 0, printf('%s, %s: %s', host, device, sentence) FROM left_out JOIN node USING (node) WHERE benchmark <> 'peer'
    UNION ALL
    SELECT 0, 1, printf('%s: %s. The card is left out of the others'' rate alone, and of each layout that also ran without it.', host, sentence)
    FROM slow_link JOIN card USING (card) WHERE card IN (SELECT card FROM figure)
    UNION ALL
    SELECT 1e9, 1, printf('Not measured: %s. Submit %s.', group_concat(not_measured, '; '), job) FROM gap GROUP BY job)
SELECT verdict FROM sentences ORDER BY work, place;
