-- Work a joule, by the card's own energy counter

CREATE TEMP TABLE draw AS
SELECT *, rate / watts AS work_a_joule, replace(unit, '/s', '') || '/J' AS efficiency_unit
FROM (SELECT *, (SELECT value FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'power_watts')) AS watts
      FROM figures
      WHERE slots = 1 AND EXISTS (SELECT 1 FROM main.metrics WHERE (result_id, name) = (figures.result_id, 'energy_joules')));

-- section: efficiency
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, changed_conditions AS conditions, backend, rate, unit, watts,
       watts * seconds AS joules_an_operation, work_a_joule, efficiency_unit
FROM draw ORDER BY host, device_id, workload_key, changed_conditions, backend;

CREATE TEMP TABLE model AS
SELECT printf('%s (%s)', device, backend || coalesce(', ' || json_extract(params, '$.library'), '')) AS device, workload_key,
       workload || conditions_in_words AS name, changed_conditions AS conditions, avg(work_a_joule) AS work_a_joule,
       efficiency_unit, avg(watts) AS watts
FROM draw GROUP BY draw.device, benchmark, params, backend, changed_conditions;

-- section: verdict
WITH sentences (place, verdict) AS (
    SELECT 1, printf('%s: %s.', name, group_concat(printf('%s does %.4g %s at %.0f W', device, work_a_joule, efficiency_unit, watts), '; '))
    FROM (SELECT * FROM model ORDER BY work_a_joule DESC) GROUP BY workload_key, conditions
    UNION ALL
    SELECT 2, iif(EXISTS (SELECT 1 FROM draw), 'That is the card''s own draw, to within a few percent, without its host or cooling.',
                  'No energy was measured. That takes an NVIDIA card from Volta on, and 2 s of load: run a job with --set duration=3s.')
    UNION ALL
    SELECT 3, 'A command has no figure with `rate`, which covers only part of its run, or with `scope: node`.'
    WHERE EXISTS (SELECT 1 FROM figures WHERE benchmark = 'command' AND result_id NOT IN (SELECT result_id FROM draw))
    UNION ALL
    SELECT 4, printf('%s, %s: %s', host, device, sentence) FROM setbacks)
SELECT verdict FROM sentences ORDER BY place, verdict;
