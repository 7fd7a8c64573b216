-- Do more GPUs give more speed, and in which layout of nodes?
--
-- docs/servers.md explains the reasoning.

.read '|gpuvet generate rules/layouts'
.read '|gpuvet generate rules/split_fft'

-- section: scaling
-- heading: vendor, device, benchmark, params, conditions, backend
SELECT vendor, device, benchmark, params, conditions, backend, layout, nodes, gpus, groups, total AS total_rate,
       low AS rate_low, high AS rate_high, total / gpus AS gpu_rate, unit, efficiency AS efficiency_share
FROM scaled ORDER BY work, gpus, nodes;

-- section: layouts
-- heading: vendor, device, benchmark, params, conditions, backend
SELECT vendor, device, benchmark, params, conditions, backend, gpus, layout, total AS total_rate, unit,
       total / best_total AS of_best_share,
       iif(outcome IN ('highest', 'slower'), outcome, 'no clear difference') AS finding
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

-- section: fft_distributed
-- heading: vendor, device, params, conditions, backend
SELECT vendor, device, transform AS params, conditions, backend, nodes, gpus, library, rate AS total_rate, low AS rate_low, high AS rate_high, unit,
       speedup, exchange_share, speedup * ceiling AS speedup_without_exchange, finding
FROM split_fft;

CREATE TEMP TABLE gap AS
SELECT column1 AS not_measured, 'scaling' AS job FROM (
    VALUES ('several GPUs at once', EXISTS (SELECT 1 FROM layout) OR EXISTS (SELECT 1 FROM split_fft)),
           ('several nodes at once', EXISTS (SELECT 1 FROM layout WHERE nodes > 1) OR EXISTS (SELECT 1 FROM split_fft WHERE nodes > 1)),
           ('two layouts with as many GPUs', EXISTS (SELECT 1 FROM rival)),
           ('one GPU alone, for the efficiency', NOT EXISTS (SELECT 1 FROM scaled WHERE efficiency IS NULL AND benchmark <> 'exchange')),
           ('exchange between GPUs', EXISTS (SELECT 1 FROM layout WHERE benchmark = 'exchange')))
WHERE NOT column2;

-- section: gaps
SELECT * FROM gap;

CREATE TEMP TABLE slow_gpu AS
SELECT card, host, json_object('template', 'In {host}, {link}.', 'host', host, 'link', json(message)) AS message
FROM slow_card JOIN card USING (card) WHERE card IN (SELECT card FROM figure);

CREATE TEMP VIEW exchange_caution AS
SELECT json_object('template', 'The messages between GPUs are staged through the host, and not sent with GPUDirect, which can be faster. MPI used: {transports:clauses}.',
                   'transports', json_group_array(DISTINCT transport)) AS message
FROM layout WHERE benchmark = 'exchange' GROUP BY benchmark;

-- section: verdict
-- render: verdict
WITH said (work, place, verdict) AS (
    SELECT 0, 0, message FROM left_out WHERE benchmark <> 'peer'
    UNION ALL
    SELECT 0, 1, message FROM slow_gpu
    UNION ALL
    SELECT work, 0, json_object('template', CASE scales WHEN 'yes' THEN '{name:capital}: scales to {gpus} GPUs. {figures}' WHEN 'no' THEN '{name:capital}: does not scale fully to {gpus} GPUs. {figures}'
                                                        ELSE '{name:capital}: too noisy to tell whether it scales to {gpus} GPUs. {figures}' END, 'name', json(name), 'gpus', gpus,
                                'figures', json_object('template', 'On {layout} it reaches {total:rate}, {share:percent} of the GPUs'' rates alone.',
                                                       'layout', json(layout_words), 'total', total, 'unit', unit, 'share', efficiency))
    FROM largest
    UNION ALL
    SELECT work, gpus, json_object('template', '{name:capital}: with {gpus} GPUs, the highest rate is {total:rate}, on {best}[, which is {leads}].[ As fast: {equals}.][ Too noisy to tell: {untold}.]',
               'name', json(name), 'gpus', gpus, 'total', best_total, 'unit', unit, 'best', json(best_words),
               'leads', json_group_array(json_object('template', '{factor:times} that of {layout}', 'factor', best_total / total, 'layout', json(layout_words))) FILTER (WHERE outcome = 'slower'),
               'equals', json_group_array(json(layout_words)) FILTER (WHERE outcome = 'as fast'), 'untold', json_group_array(json(layout_words)) FILTER (WHERE outcome = 'too noisy'))
    FROM (SELECT * FROM rival ORDER BY nodes) GROUP BY work, gpus
    UNION ALL
    SELECT 1e8, work, message FROM split_fft_answer
    UNION ALL
    SELECT 1e9, 0, message FROM exchange_caution
    UNION ALL
    SELECT 1e9, 1, json_object('template', 'Not measured: {topics:clauses}. To measure that: gpuvet submit scaling', 'topics', json_group_array(not_measured)) FROM gap GROUP BY job)
SELECT verdict FROM said ORDER BY work, place;

-- part: brief

CREATE TEMP VIEW covered AS SELECT card.device, card, host, measured_at FROM figure JOIN card USING (card);
.read '|gpuvet generate rules/scope'

-- Each layout over all the workloads. Messages from host to host only show MPI's part of an exchange, and are no workload.
CREATE TEMP TABLE standing AS
SELECT gpus, nodes, layout_words, count(*) AS works, sum(outcome = 'slower') AS slower, sum(outcome = 'too noisy') AS noisy, min(total / best_total) AS lowest_share
FROM rival WHERE json_extract(params, '$.path') IS NOT 'host' OR benchmark <> 'exchange' GROUP BY gpus, layout ORDER BY gpus, nodes;
-- Which GPUs of a node are chosen is worth a row only where it makes a difference.
DELETE FROM standing WHERE gpus IN (SELECT gpus FROM standing GROUP BY gpus HAVING min(nodes) = max(nodes) AND NOT max(slower));

CREATE TEMP TABLE count_of AS
SELECT count(*) AS works, sum(scales = 'yes') AS scaling, sum(scales = 'no') AS short, sum(scales NOT IN ('yes', 'no')) AS noisy, min(gpus) AS fewest, max(gpus) AS most FROM largest;

-- section: answer
SELECT json_object('template', CASE WHEN works = 0 AND EXISTS (SELECT 1 FROM layout) THEN 'Not measured: one GPU alone in the same work, without which several GPUs cannot be judged.'
                                    WHEN works = 0 THEN 'Not measured: no workload has run on several GPUs at once.'
                                    WHEN noisy = works THEN 'The results are too noisy to tell whether {gpus} GPUs keep their speed when they work at once.'
                                    WHEN scaling = works THEN 'Yes: {gpus} GPUs at once keep at least {bar:percent} of their speed alone[, in each of {several} workloads].'
                                    WHEN short = works THEN 'Not in full: {gpus} GPUs at once keep as little as {lowest:percent} of their speed alone[, and fall short in each of {several} workloads].'
                                    ELSE 'In {scaling} of {works} workloads, {gpus} GPUs at once keep at least {bar:percent} of their speed alone[; in {short} they keep less, down to {lowest:percent}][; {noisy} {noisy|is|are} too noisy to tell].' END,
                   'works', works, 'several', nullif(works, 1), 'scaling', scaling, 'short', nullif(short, 0), 'noisy', nullif(noisy, 0), 'bar', bar,
                   'lowest', (SELECT min(efficiency) FROM largest WHERE scales = 'no'), 'gpus', json_object('template', '[{fewest} to ]{most}', 'fewest', nullif(fewest, most), 'most', most)) AS answer,
       iif(works = 0 OR noisy = works, 'unproven', NULL) AS state
FROM count_of, settings WHERE EXISTS (SELECT 1 FROM layout) OR NOT EXISTS (SELECT 1 FROM split_fft)
UNION ALL
SELECT * FROM (SELECT message, iif(coalesce(finding, 'too noisy to tell') = 'too noisy to tell' AND NOT EXISTS (SELECT 1 FROM layout), 'unproven', NULL)
               FROM split_fft_answer ORDER BY rate DESC LIMIT 1)
UNION ALL
SELECT * FROM (
    SELECT json_object('template', CASE WHEN max(slower) THEN 'With {gpus} GPUs, the layout matters: work is slower on {losers}[, and never clearly slower on {winners}].'
                                        WHEN max(noisy) THEN 'With {gpus} GPUs, no layout is clearly slower than another, but some results are too noisy to tell.'
                                        ELSE 'With {gpus} GPUs, the layout makes no difference: {layouts} are as fast as each other.' END,
                       'gpus', gpus, 'layouts', json_group_array(json(layout_words)), 'winners', json_group_array(json(layout_words)) FILTER (WHERE NOT slower),
                       'losers', json_group_array(json_object('template', '{layout} (in {slower} of {works} {works|workload|workloads})',
                                                              'layout', json(layout_words), 'slower', slower, 'works', works)) FILTER (WHERE slower)), NULL
    FROM standing GROUP BY gpus ORDER BY max(slower) > 0 DESC, gpus DESC LIMIT 1);

-- section: workloads
-- title: Each workload on its most GPUs, in the best layout
-- render: workload, layout, total_rate, share_of_speed_alone
SELECT json_object('template', '{name:capital}', 'name', json(name)) AS workload, layout_words AS layout, json_object('template', '{total:rate}', 'total', total, 'unit', unit) AS total_rate,
       json_object('template', '{share:percent}', 'share', efficiency) AS share_of_speed_alone, scales
FROM largest ORDER BY scales <> 'no', scales = 'yes', efficiency;

-- section: split_ffts
-- title: One FFT split over several GPUs
-- render: workload, on, against_one_GPU, time_in_exchange
SELECT json_object('template', '{name:capital}', 'name', json(name)) AS workload, group_words AS "on",
       json_object('template', '[{speedup:times}]', 'speedup', speedup) AS against_one_GPU, finding,
       json_object('template', '[{share:percent}]', 'share', exchange_share) AS time_in_exchange
FROM split_fft;

-- section: rivals
-- title: Layouts with the same number of GPUs
-- render: layout, slower_than_the_best_in, at_worst
SELECT gpus AS GPUs, layout_words AS layout,
       json_object('template', '{slower} of {works} {works|workload|workloads}[; {noisy} too noisy to tell]', 'slower', slower, 'works', works, 'noisy', nullif(noisy, 0)) AS slower_than_the_best_in,
       json_object('template', '{share:percent} of the best', 'share', lowest_share) AS at_worst
FROM standing;

-- section: cautions
SELECT message FROM left_out WHERE benchmark <> 'peer'
UNION ALL
SELECT json_object('template', '{first}[ {more} more {more|card has|cards have} a slow link.] A layout that also ran with faster links leaves such cards out.', 'first', json(message), 'more', nullif(cards - 1, 0))
FROM (SELECT message, min(card), count(*) AS cards FROM slow_gpu) WHERE cards AND EXISTS (SELECT 1 FROM layout)
UNION ALL
SELECT message FROM exchange_caution
UNION ALL
SELECT 'Not measured: several nodes at once.' FROM layout GROUP BY 1 = 1 HAVING max(nodes) = 1;

-- section: next
SELECT 'To try layouts on a Slurm cluster: gpuvet submit scaling --set slurm.partition=NAME --wait' WHERE EXISTS (SELECT 1 FROM gap)
UNION ALL
SELECT 'To see what limits the GPUs of one node: gpuvet run pcie-study, and then gpuvet report pcie' WHERE EXISTS (SELECT 1 FROM scaled WHERE scales = 'no');

-- part: charts

-- section: scaling
-- chart: xy
-- title: Total rate against GPUs
-- caption: The ideal is as many GPUs, each as fast as alone. Work that falls furthest below it comes first. Bars span the 95% intervals.
-- x_label: GPUs at once
-- x_scale: count
-- y_scale: zero
-- render: panel, y_label, series
WITH point AS (
    SELECT work, name, unit, 0 AS place, json_object('template', '{nodes} {nodes|node|nodes}[, {spread}]', 'nodes', nodes, 'spread', spread) AS series, nodes, NULL AS style,
           gpus AS x, total AS y, low, high, efficiency
    FROM scaled
    UNION ALL
    SELECT work, name, unit, 1, 'Ideal', 0, 'guide', gpus, avg(ideal), NULL, NULL, NULL FROM scaled WHERE ideal IS NOT NULL GROUP BY work, gpus)
SELECT json_object('template', '{name:capital}', 'name', json(name)) AS panel, json_object('template', 'Total rate ({unit})', 'unit', unit) AS y_label, series, style, x, y, low, high
FROM point ORDER BY coalesce(min(efficiency) OVER (PARTITION BY work), 9), work, place DESC, nodes, series, x;
