-- How fast would the work run on another GPU, going by the data sheets?
--
-- gpuvet fills `ratios` and `advice`. Work that only arithmetic limits follows the first ratio, and work that only memory limits
-- the second. Real programs often fall outside both, so the answer is the model's estimate.

CREATE TEMP TABLE scaled AS
SELECT *, iif(is_time, value / compute, value * nullif(compute, 0)) AS by_compute, iif(is_time, value / bandwidth, value * bandwidth) AS by_bandwidth,
       iif(is_time, value / speedup, value * speedup) AS estimate, iif(is_time, value / speedup_high, value * speedup_low) AS estimate_low,
       iif(is_time, value / speedup_low, value * speedup_high) AS estimate_high, rowid AS place
FROM ratios;

-- section: ratios
-- render: basis
SELECT target, compute AS compute_ratio, bandwidth AS bandwidth_ratio, by_compute AS value_if_compute_bound,
       by_bandwidth AS value_if_memory_bound, min(by_compute, by_bandwidth) AS value_low, max(by_compute, by_bandwidth) AS value_high, unit,
       json_object('template', 'catalogue: {target} over {source}, in {precision}; not measured', 'target', target, 'source', source, 'precision', upper(precision)) AS basis, flags,
       estimate, estimate_low, estimate_high, speedup, speedup_low, speedup_high, bound
FROM scaled;

CREATE TEMP VIEW headline AS
SELECT place,
       json_object(
           'template', CASE WHEN obstacle IS NOT NULL THEN 'There is no estimate on {target}: {obstacle}.'
                            WHEN instr(flags, 'does_not_fit') THEN 'The program does not fit in the memory of {target}.'
                            WHEN value IS NULL THEN 'A typical program would run there at {speedup:times} the speed (80% interval: {speedup_low:times} to {speedup_high:times}).'
                            ELSE 'On {target}, expect {estimate:rate} (80% interval: {low:rate} to {high:rate}), which is {speedup:times} the speed of {source}[, limited by {bound}].' END,
           'target', target, 'source', source, 'obstacle', obstacle, 'unit', unit, 'estimate', 0 + printf('%.3g', estimate), 'low', 0 + printf('%.3g', estimate_low),
           'high', 0 + printf('%.3g', estimate_high), 'speedup', speedup, 'speedup_low', speedup_low, 'speedup_high', speedup_high, 'bound', nullif(bound, 'unknown')) AS of_model,
       iif(by_compute + by_bandwidth IS NULL, NULL, json_object(
           'template', 'On {target}, the {quantity} of {value}[ {unit}] would be {by_compute:rate} if arithmetic limits the work, and {by_bandwidth:rate} if memory does.',
           'target', target, 'quantity', iif(is_time, 'time', 'rate'), 'value', iif(value = CAST(value AS INTEGER), CAST(value AS INTEGER), value), 'unit', unit,
           'by_compute', by_compute, 'by_bandwidth', by_bandwidth)) AS of_value,
       json_object(
           'template', CASE WHEN compute > 0 AND bandwidth IS NOT NULL THEN '{target} has {compute:times} the {precision} arithmetic and {bandwidth:times} the memory bandwidth of {source}.'
                            WHEN compute > 0 THEN '{target} has {compute:times} the {precision} arithmetic of {source}. The ratio of their memory bandwidths is not known.'
                            WHEN compute = 0 THEN '{target} has no {precision} arithmetic[, and {bandwidth:times} the memory bandwidth of {source}].'
                            ELSE 'The {precision} arithmetic of {target} cannot be compared with that of {source}.[ Its memory bandwidth is {bandwidth:times} as high.]' END,
           'target', target, 'source', source, 'precision', upper(precision), 'compute', compute, 'bandwidth', bandwidth) AS of_peaks
FROM scaled;

.read '|gpuvet generate rules/estimate_doubts'
CREATE TEMP VIEW caution AS
SELECT doubt.place, json_object('template', template, 'names', json_group_array(target)) AS sentence FROM scaled JOIN doubt ON instr(flags, flag) GROUP BY doubt.place
UNION ALL
SELECT 0, json_object('template', iif(held_to = 'bandwidth', 'The range for {names} stops at the peak of memory bandwidth.',
                                      'The range for {names} stops at the peak of {precision} arithmetic. If the figure counts other arithmetic, name it with --precision.'),
                      'names', json_group_array(target), 'precision', upper(precision)) FROM scaled WHERE held_to IS NOT NULL GROUP BY held_to
UNION ALL SELECT 100, 'The ratios of arithmetic and of memory bandwidth do not bound the speed: most programs have several limits, the host among them, and often fall outside both ratios.';

.read '|gpuvet generate rules/estimate_advice'
CREATE TEMP VIEW step AS
SELECT * FROM narrowing
UNION ALL SELECT 1e9, iif(value IS NULL, 'For one workload, add --work, as in --work ''fft shape=1024x1024''. For a figure of your own, add --value.',
                          'If you know the figure on a further card, add it with another --from and --value.') FROM scaled WHERE place = 1;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 1 AS part, place, 3 AS line, of_value AS verdict FROM headline WHERE of_value IS NOT NULL
    UNION ALL SELECT 1, place, 2, of_model FROM headline
    UNION ALL SELECT 1, place, 1, of_peaks FROM headline
    UNION ALL SELECT 1, place, 4, json_object('template', '{target} has {multiprocessors:times} the multiprocessors, at {clock:times} the clock.', 'target', target,
                                              'multiprocessors', multiprocessors, 'clock', clock) FROM scaled WHERE multiprocessors + clock IS NOT NULL
    UNION ALL SELECT 2, place, 0, sentence FROM caution
    UNION ALL SELECT 3, 0, 0, 'Multiprocessor count and core clock mislead. A multiprocessor has from 8 to 192 lanes, of which from none to all do FP64; old cards ran them faster than the core clock; and much work waits for memory, which follows neither.'
    UNION ALL SELECT 4, place, 0, sentence FROM step)
ORDER BY part, place, line;

-- part: brief

-- section: scope
SELECT json_object('template', 'Not measured: estimated from the catalogue[ and the {known|figure|figures} of {known}]. The ratios are over {source}, in {precision}.',
                   'source', source, 'precision', upper(precision), 'known', json(iif(value IS NULL, NULL, known))) FROM scaled LIMIT 1;

-- section: answer
SELECT sentence FROM (SELECT place, 0, of_peaks AS sentence FROM headline WHERE (SELECT value FROM scaled) IS NULL UNION ALL SELECT place, 1, of_model FROM headline ORDER BY 1, 2)
WHERE (SELECT count(*) FROM scaled) <= 3
UNION ALL
SELECT json_object('template', 'Against {source}, the {targets} GPU models have [{least:times} to {most:times} the arithmetic, and ]{narrowest:times} to {widest:times} the memory bandwidth.',
                   'source', source, 'targets', count(*), 'least', min(compute), 'most', max(compute), 'narrowest', min(bandwidth), 'widest', max(bandwidth))
FROM scaled GROUP BY source HAVING count(*) > 3;

-- section: peaks
-- render: speed, likely_range, arithmetic, memory_bandwidth, if_arithmetic_limits, if_memory_limits
SELECT target AS "GPU", json_object('template', iif(instr(flags, 'does_not_fit'), 'does not fit', '[{speed:times}]'), 'speed', speedup) AS speed,
       json_object('template', '[{low:times} to {high:times}]', 'low', iif(instr(flags, 'does_not_fit'), NULL, speedup_low), 'high', speedup_high) AS likely_range,
       json_object('template', iif(compute = 0, 'none', '{ratio:times}'), 'ratio', compute) AS arithmetic,
       json_object('template', '{ratio:times}', 'ratio', bandwidth) AS memory_bandwidth,
       json_object('template', '[{value:rate}]', 'value', by_compute, 'unit', unit) AS if_arithmetic_limits,
       json_object('template', '[{value:rate}]', 'value', by_bandwidth, 'unit', unit) AS if_memory_limits
FROM scaled;

-- section: cautions
SELECT sentence FROM caution ORDER BY place;

-- section: next
SELECT sentence FROM step ORDER BY place;
