-- How much work does a GPU do for a joule?

.read '|gpuvet generate rules/lost_results'

CREATE TEMP TABLE draw AS
SELECT *, rate / watts AS work_a_joule, replace(unit, '/s', '') || '/J' AS efficiency_unit
FROM (SELECT *, (SELECT value FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'power_watts')) AS watts
      FROM figures
      WHERE slots = 1 AND NOT instr(flags, 'group_rate') AND EXISTS (SELECT 1 FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'energy_joules')));

-- section: efficiency
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, changed_conditions AS conditions, backend, rate, unit, watts,
       watts * seconds AS joules_an_operation, work_a_joule, efficiency_unit
FROM draw ORDER BY host, device_id, workload_key, changed_conditions, backend;

-- Each model's most efficient way to do each workload, as the mean of its cards.
CREATE TEMP TABLE model_draw AS
SELECT *, count(*) OVER alike AS models, row_number() OVER (alike ORDER BY work_a_joule DESC) AS rank,
       work_a_joule / lead(work_a_joule) OVER (alike ORDER BY work_a_joule DESC) AS over_next, dense_rank() OVER (ORDER BY workload_key, conditions) AS load,
       iif(min(device) OVER () < max(device) OVER (), device, NULL) AS named_device
FROM (SELECT *, max(work_a_joule) AS best
      FROM (SELECT device, workload_key, json_remove(changed_conditions, '$.duration') AS conditions, avg(rate) AS rate, unit, avg(watts) AS watts,
                   avg(work_a_joule) AS work_a_joule, efficiency_unit, count(objection) AS doubts,
                   json_set(json_remove(case_json, '$.conditions.duration', iif(max(members) = 1, '$.conditions.concurrency', '$.none')), '$.backend', nullif(backend, 'cuda')) AS work
            FROM draw GROUP BY device, benchmark, params, backend, 3)
      GROUP BY device, workload_key, conditions)
WINDOW alike AS (PARTITION BY workload_key, conditions);

CREATE TEMP VIEW efficiency AS
SELECT *, json_object('template', '{amount} {unit}', 'amount', work_a_joule, 'unit', efficiency_unit) AS amount FROM model_draw;

-- The counter is good to a few percent, so a model is ahead only by more than 5%.
CREATE TEMP VIEW headline AS
WITH shared AS (SELECT * FROM model_draw WHERE models > 1 AND rank = 1),
ahead AS (SELECT device, count(*) AS wins, min(over_next) AS least, max(over_next) AS most FROM shared WHERE over_next > 1.05 GROUP BY device ORDER BY wins DESC, most DESC LIMIT 2)
SELECT json_object('template', iif(loads = 1, '{device} does the most work for a joule in the one workload that several models ran: {most:times} as much as the next model.',
                                   '{device} does the most work for a joule in {wins} of the {loads} workloads that several models ran: [{least:times} to ]{most:times} as much as the next model.'),
                   'device', device, 'wins', wins, 'loads', loads, 'least', iif(most > 1.05 * least, least, NULL), 'most', most) AS message
FROM ahead, (SELECT count(*) AS loads FROM shared)
UNION ALL
SELECT 'No model is more than 5% ahead of the next in work for a joule, which is too close to tell.' WHERE EXISTS (SELECT 1 FROM shared) AND NOT EXISTS (SELECT 1 FROM ahead)
UNION ALL
SELECT json_object('template', 'At best, a card does {bests}.', 'bests', json(json_group_array(
           json_object('template', '{amount} ({work}[, on {device}])', 'amount', json(amount), 'work', json(work), 'device', named_device))))
FROM (SELECT amount, work, named_device, max(work_a_joule) FROM efficiency GROUP BY efficiency_unit ORDER BY efficiency_unit <> 'GFLOP/J', efficiency_unit <> 'GB/J' LIMIT 2)
WHERE NOT EXISTS (SELECT 1 FROM shared) GROUP BY 1 = 1
UNION ALL
SELECT json_object('template', 'A card draws [{least} to ]{most} W under {loads|this load|these loads}.', 'loads', count(*),
                   'least', nullif(round(min(watts)), round(max(watts))), 'most', round(max(watts)))
FROM model_draw WHERE NOT EXISTS (SELECT 1 FROM shared) GROUP BY 1 = 1
UNION ALL
SELECT 'Not measured: no result has a reading of energy. That takes an NVIDIA card from Volta on or an Intel card, and 2 s of load.' WHERE NOT EXISTS (SELECT 1 FROM draw);

CREATE TEMP VIEW caution AS
SELECT 'This is the card''s own draw, to within a few percent, without its host or cooling.' AS message WHERE EXISTS (SELECT 1 FROM draw)
UNION ALL
SELECT 'The models ran no workload in common, so they cannot be compared.' FROM (SELECT max(models) AS models, count(named_device) AS named FROM model_draw) WHERE named AND models = 1
UNION ALL
SELECT 'Some speeds are past the card''s limit, or their timing is in doubt. To see which: gpuvet report fleet' WHERE EXISTS (SELECT 1 FROM model_draw WHERE doubts)
UNION ALL
SELECT 'A command has no energy if it has `rate`, which covers only part of its run, or a `scope` of `node` or `cluster`.'
WHERE EXISTS (SELECT 1 FROM figures WHERE benchmark = 'command' AND result_id NOT IN (SELECT result_id FROM draw))
UNION ALL
SELECT message FROM lost_results;

CREATE TEMP VIEW next_run AS
SELECT 'To measure energy in each case, run the job card with longer loads: gpuvet run card --set duration=3s' AS message WHERE NOT EXISTS (SELECT 1 FROM draw);

-- section: verdict
-- render: verdict
SELECT message AS verdict FROM headline
UNION ALL
SELECT * FROM (SELECT json_object('template', '{work:capital}[ on {device}]: {amount} at {watts} W.', 'work', json(work), 'device', named_device, 'amount', json(amount), 'watts', round(watts))
               FROM efficiency ORDER BY load, rank LIMIT -1)
UNION ALL SELECT message FROM caution
UNION ALL SELECT message FROM next_run;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, device_id AS card, host, measured_at FROM draw;
.read '|gpuvet generate rules/scope'

-- section: answer
SELECT message FROM headline;

-- The workloads that the most models ran, and of those the most efficient in each unit.
CREATE TEMP VIEW foremost AS
SELECT * FROM (SELECT *, dense_rank() OVER (PARTITION BY efficiency_unit ORDER BY models DESC, top DESC, load) AS unit_place
               FROM (SELECT *, max(work_a_joule) OVER (PARTITION BY load) AS top FROM efficiency))
ORDER BY models DESC, unit_place, load, rank LIMIT 12;

-- section: loads
-- render: work, median_speed, power, work_for_a_joule
SELECT work, named_device AS model, json_object('template', '{rate:rate}', 'rate', rate, 'unit', unit) AS median_speed,
       json_object('template', '{watts} W', 'watts', round(watts)) AS power, amount AS work_for_a_joule
FROM foremost ORDER BY efficiency_unit <> 'GFLOP/J', efficiency_unit, unit_place, rank;

-- section: cautions
SELECT message FROM caution LIMIT 5;

-- section: next
SELECT message FROM next_run
UNION ALL SELECT 'For every card and case: gpuvet report energy --section efficiency' WHERE (SELECT count(*) FROM draw) > (SELECT count(*) FROM foremost);

-- part: charts

-- section: work_for_a_joule
-- chart: ranges
-- title: Work for a joule
-- caption: More is better. The energy is the card's own, without its host or cooling.
-- render: name
SELECT efficiency_unit AS panel, efficiency_unit AS x_label, device AS series, work AS name, work_a_joule AS x
FROM model_draw ORDER BY efficiency_unit <> 'GFLOP/J', efficiency_unit, device, work_a_joule DESC;
