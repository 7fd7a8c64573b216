-- How fast would the work run on another GPU, going by the data sheets?
--
-- gpuvet fills `ratios`. Work that arithmetic limits follows the first ratio, and work that memory limits the second.

CREATE TEMP TABLE scaled AS
SELECT *, iif(is_time, value / compute, value * nullif(compute, 0)) AS by_compute, iif(is_time, value / bandwidth, value * bandwidth) AS by_bandwidth
FROM ratios;

-- section: ratios
-- render: basis
SELECT target, compute AS compute_ratio, bandwidth AS bandwidth_ratio, by_compute AS value_if_compute_bound,
       by_bandwidth AS value_if_memory_bound, min(by_compute, by_bandwidth) AS value_low, max(by_compute, by_bandwidth) AS value_high, unit,
       json_object('template', 'catalogue: {target} over {source}, in {precision}; not measured', 'target', target, 'source', source, 'precision', upper(precision)) AS basis, flags
FROM scaled;

CREATE TEMP VIEW headline AS
SELECT rowid AS place,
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
SELECT place, json_object('template', template, 'names', json_group_array(target)) AS sentence FROM scaled JOIN doubt ON instr(flags, flag) GROUP BY place
UNION ALL SELECT 100, 'Work that the host or the PCIe link limits changes less.';

CREATE TEMP VIEW step AS SELECT 'To learn which limit your work has, run it on any card with gpuvet run, and predict from those results.' AS sentence;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 1 AS part, place, 1 AS line, of_value AS verdict FROM headline WHERE of_value IS NOT NULL
    UNION ALL SELECT 1, place, 2, of_peaks FROM headline
    UNION ALL SELECT 1, rowid, 3, json_object('template', '{target} has {multiprocessors:times} the multiprocessors, at {clock:times} the clock.', 'target', target,
                                              'multiprocessors', multiprocessors, 'clock', clock) FROM scaled WHERE multiprocessors + clock IS NOT NULL
    UNION ALL SELECT 2, place, 0, sentence FROM caution
    UNION ALL SELECT 3, 0, 0, 'Multiprocessor count and core clock mislead. A multiprocessor has from 8 to 192 lanes, of which from none to all do FP64; old cards ran them faster than the core clock; and much work waits for memory, which follows neither.'
    UNION ALL SELECT 4, 0, 0, sentence FROM step)
ORDER BY part, place, line;

-- part: brief

-- section: scope
SELECT json_object('template', 'Not measured: these are the peaks of the catalogue, against those of {source}, in {precision}.', 'source', source, 'precision', upper(precision)) FROM scaled LIMIT 1;

-- section: answer
SELECT coalesce(of_value, of_peaks) FROM headline WHERE (SELECT count(*) FROM scaled) <= 3
UNION ALL
SELECT json_object('template', 'Against {source}, the {targets} GPU models have [{least:times} to {most:times} the arithmetic, and ]{narrowest:times} to {widest:times} the memory bandwidth.',
                   'source', source, 'targets', count(*), 'least', min(compute), 'most', max(compute), 'narrowest', min(bandwidth), 'widest', max(bandwidth))
FROM scaled GROUP BY source HAVING count(*) > 3;

-- section: peaks
-- render: arithmetic, memory_bandwidth, if_arithmetic_limits, if_memory_limits
SELECT target AS "GPU", json_object('template', iif(compute = 0, 'none', '{ratio:times}'), 'ratio', compute) AS arithmetic,
       json_object('template', '{ratio:times}', 'ratio', bandwidth) AS memory_bandwidth,
       json_object('template', '[{value:rate}]', 'value', by_compute, 'unit', unit) AS if_arithmetic_limits,
       json_object('template', '[{value:rate}]', 'value', by_bandwidth, 'unit', unit) AS if_memory_limits
FROM scaled;

-- section: cautions
SELECT sentence FROM caution ORDER BY place;

-- section: next
SELECT sentence FROM step;
