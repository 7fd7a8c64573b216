-- The sentences of the report `host`, which its brief and its verdict share.

CREATE TEMP VIEW kinds AS SELECT count(*) AS kinds FROM kind;

-- A workload within a sentence. The words for a user's program have their own article.
CREATE TEMP VIEW named AS SELECT *, json_object('template', iif(benchmark = 'command', '{work}', 'the {work}'), 'work', name) AS phrase FROM sized;

CREATE TEMP TABLE workload_row AS
SELECT kind, name, phrase, sized.cores, sized.share, is_open, is_needed, is_noisy, is_synthetic,
       iif(sized.cores, json_object('template', CASE WHEN is_open THEN 'at least {cores}[ ({doubts})]' WHEN NOT is_needed AND sized.cores > 1 THEN 'at most {cores}[ ({doubts})]'
                                                     ELSE '{cores}[ ({doubts})]' END, 'cores', sized.cores,
                                    'doubts', CASE WHEN is_synthetic AND is_noisy THEN 'synthetic, noisy' WHEN is_synthetic THEN 'synthetic' WHEN is_noisy THEN 'noisy' END), NULL) AS cores_cell,
       iif(sized.share, json_object('template', CASE WHEN is_missed THEN 'unsure: the share of {lowest:percent} was missed'
                                                     WHEN finding = 'holds' THEN 'no slower at {lowest:percent} speed'
                                                     WHEN finding = 'within the noise' THEN '{slowdown:times} slower at {lowest:percent} speed (noisy)'
                                                     ELSE '{slowdown:times} slower at {lowest:percent} speed[; {enough:percent} is enough]' END,
                                    'lowest', lowest_tried, 'slowdown', best / rate, 'enough', iif(sized.share < 1, sized.share, NULL)), NULL) AS share_cell
FROM named AS sized LEFT JOIN setting ON setting.work = +sized.work AND (setting.cores, setting.share) = (share_cores, lowest_tried);

-- How a kind's workloads stand to the number of cores in its headline. A workload that still gained at the most cores
-- tried is not known to have enough. A slower CPU is known to be harmless only where the rate held.
CREATE TEMP TABLE tally AS
SELECT kind, count(sized.cores) AS workloads, sum(sized.cores <= usual_cores AND NOT is_open) AS enough,
       max(sized.cores = usual_cores AND is_open) AS is_open, max(sized.cores = usual_cores AND is_needed) AS is_needed,
       min(is_noisy) FILTER (WHERE sized.cores = usual_cores) AS is_noisy, iif(count(*) = 1, phrase, NULL) AS only_work,
       count(sized.share) AS slowed, sum(finding = 'slower') AS sensitive, sum(finding = 'holds' AND NOT is_missed) AS unharmed, max(is_missed) AS is_missed,
       max(lowest_tried) AS lowest_tried
FROM kind JOIN named AS sized USING (kind) LEFT JOIN setting ON setting.work = +sized.work AND (setting.cores, setting.share) = (share_cores, lowest_tried) GROUP BY kind;

CREATE TEMP TABLE socket AS
SELECT id AS kind,
       CASE WHEN max(basis = 'usual' AND finding = 'too few') THEN 'no'
            WHEN max(basis = 'usual' AND finding = 'not checked') OR EXISTS (SELECT 1 FROM lost) OR EXISTS (SELECT 1 FROM unmeasured) THEN 'not proven'
            WHEN max(finding <> 'enough') THEN 'for most work' ELSE 'yes' END AS outcome,
       json_group_array(json(shortage)) FILTER (WHERE basis = 'usual' AND finding = 'too few') AS shortages,
       json_group_array(json(shortage)) FILTER (WHERE basis = 'all' AND finding <> 'enough') AS demands,
       json_group_array(json(doubt)) FILTER (WHERE basis = 'usual' AND finding = 'not checked' AND (needed IS NULL OR given NOT NULL)) AS doubts,
       json_group_array(noun) FILTER (WHERE basis = 'usual' AND given IS NULL AND finding <> 'enough') AS not_given
FROM (SELECT *, json_object('template', iif(is_open, 'at least {needed} {resource} (it has {given})', '{needed} {resource} (it has {given})'),
                            'needed', needed, 'resource', resource, 'given', given) AS shortage,
             json_object('template', CASE WHEN needed IS NULL THEN 'the need for {noun} was not measured'
                                          WHEN needed > given THEN 'the results do not show whether {given} cores are enough'
                                          WHEN id IN (SELECT kind FROM sized WHERE cores IS NULL) THEN 'some workloads did not run with fewer cores'
                                          ELSE 'more cores than were tried may be faster' END,
                         'noun', noun, 'given', given) AS doubt
      FROM (SELECT *, iif(place = 3, 'memory bandwidth', resource) AS noun FROM socket_check) WHERE basis <> 'machine' ORDER BY place)
GROUP BY id;

-- The places are: 1 the cores, 2 the workloads that need more, 3 a slower CPU, 4 one socket, 5 narrower links.
CREATE TEMP TABLE kind_answer AS
SELECT kind, 1 AS place,
       json_object('template', CASE WHEN usual_cores IS NULL THEN 'Not measured: how many cores a GPU needs.'
                                    WHEN is_open THEN 'A GPU needs at least {cores} {cores|core|cores}[ for {only_work}][, so {gpus} GPUs need at least {total}]; more were not tried[, and {noise}].'
                                    WHEN usual_cores > 1 AND NOT is_needed THEN '{cores} cores per GPU are enough for {which}[, so {gpus} GPUs need at most {total}]; fewer were not tried[, and {noise}].'
                                    ELSE '{cores} {cores|core|cores} per GPU {cores|is|are} enough for {which}[, so {gpus} GPUs need {total} cores][; {noise}].' END,
                   'cores', usual_cores, 'gpus', nullif(gpus, 1), 'total', gpus * usual_cores, 'only_work', json(only_work), 'noise', iif(is_noisy, 'the result is noisy', NULL),
                   'which', json_object('template', CASE WHEN only_work NOT NULL THEN '{only_work}' WHEN workloads = 1 THEN 'the one workload that ran with fewer cores'
                                                         WHEN enough < workloads THEN '{enough} of {workloads} workloads'
                                                         WHEN workloads = 2 THEN 'both workloads' ELSE 'all {workloads} workloads' END,
                                        'only_work', json(only_work), 'enough', enough, 'workloads', workloads)) AS message
FROM kind JOIN tally USING (kind)
UNION ALL
SELECT kind, 2, json_object('template', iif(count(*) = 1, 'Only {work} needs more: [{bound} ]{cores} cores per GPU, in a {doubts} test.',
                                            '{count} workloads need more, and most of all {work}: [{bound} ]{cores} cores per GPU, in a {doubts} test.'),
                            'count', count(*), 'work', json(phrase), 'cores', max(cores), 'bound', CASE WHEN is_open THEN 'at least' WHEN NOT is_needed THEN 'at most' END,
                            'doubts', CASE WHEN is_synthetic AND is_noisy THEN 'synthetic and noisy' WHEN is_synthetic THEN 'synthetic' ELSE 'noisy' END)
FROM workload_row JOIN kind USING (kind) WHERE cores > usual_cores GROUP BY kind
UNION ALL
SELECT kind, 3, json_object('template', CASE WHEN unharmed = slowed THEN 'A CPU with {lowest:percent} of this one''s speed would do.'
                                             WHEN sensitive = 0 AND is_missed THEN 'It is not known whether a slower CPU would do, since the run missed its share of the CPU''s time.'
                                             WHEN sensitive = 0 THEN 'A CPU with {lowest:percent} of this one''s speed showed no loss beyond the noise.'
                                             WHEN only_work NOT NULL THEN 'A slower CPU slows that workload down.'
                                             ELSE 'A slower CPU slows down {sensitive} of {slowed} {slowed|workload|workloads}.' END,
                            'lowest', lowest_tried, 'sensitive', sensitive, 'slowed', slowed)
FROM tally WHERE slowed
UNION ALL
SELECT kind, 4, json_object('template', CASE outcome WHEN 'no' THEN 'One socket is not enough for {gpus} {gpus|GPU|GPUs}, which {gpus|needs|need} {shortages}.'
                                                     WHEN 'not proven' THEN 'It is not proven that one socket is enough for {gpus} {gpus|GPU|GPUs}[: {doubts:clauses}].[ No --param gives its {not_given}.]'
                                                     WHEN 'for most work' THEN 'One socket is enough for {gpus} {gpus|GPU|GPUs}, except in the most demanding work, which takes {demands}.'
                                                     ELSE 'One socket is enough for {gpus} {gpus|GPU|GPUs}, by these figures.' END,
                            'gpus', gpus, 'shortages', json(shortages), 'demands', json(demands), 'doubts', json(doubts), 'not_given', json(not_given))
FROM socket JOIN kind USING (kind)
UNION ALL
SELECT kind, 5, json_object('template', 'With {width} lanes for each GPU, the lanes would do[, and so would the {cores} cores]. That would not slow this work, whose data stays on the card, but loading the data could take {times} times as long.',
                            'width', width, 'times', coalesce(nullif(:gpu_lanes, 0), 16) / width,
                            'cores', (SELECT given FROM socket_check WHERE (basis, id, place, finding) = ('all', kind, 1, 'enough')))
FROM (SELECT *, iif(8 * gpus <= :lanes, 8, 4) AS width FROM kind)
WHERE :work IS NOT NULL AND traffic = 0 AND width * gpus <= :lanes AND EXISTS (SELECT 1 FROM socket_check WHERE (basis, id, place, finding) = ('all', kind, 2, 'too few'));

-- What the answer rests on, where that is not the database's own study of the card.
CREATE TEMP TABLE basis AS
SELECT 1 AS place, json_object('template', 'Not measured here: {which} from gpuvet''s reference results of {sources}[, {how}].',
                               'which', json(iif(EXISTS (SELECT 1 FROM own_trial),
                                                 json_object('template', 'the {works} {works|is|are}', 'works', json_group_array(DISTINCT json_object('benchmark', benchmark, 'params', json(params)))), '"this is"')),
                               'sources', json_group_array(DISTINCT source),
                               'how', CASE WHEN max(reference_basis = 'interpolated') THEN 'interpolated between the measured sizes'
                                           WHEN max(reference_basis = 'modelled') THEN 'by the CPU time that starts each operation' END) AS message
FROM trial WHERE reference_basis IS NOT NULL GROUP BY 1 = 1
UNION ALL
SELECT 2, json_object('template', iif(count(DISTINCT benchmark || params) = 1 AND min(speed) = max(speed),
                                      'Scaled to {gpu}, at a predicted {lowest:times} the speed of {sources} (80% interval: {low:times} to {high:times}).',
                                      'Scaled to {gpu}, at a predicted {lowest:times} to {highest:times} the speed of {sources}.'),
                      'gpu', gpu, 'sources', json_group_array(DISTINCT source), 'lowest', min(speed), 'highest', max(speed), 'low', speed_low, 'high', speed_high)
FROM scaled WHERE work IN (SELECT work FROM need) GROUP BY gpu;

CREATE TEMP TABLE not_measured AS
SELECT json_object('template', 'Not measured: no run has tried {which} with fewer cores or a slower CPU.',
                   'which', json_group_array(json_object('template', iif(entry IS NULL, 'your program', 'the {work}'), 'work', json_object('benchmark', benchmark, 'params', json(params))))) AS message
FROM unmeasured WHERE NOT EXISTS (SELECT 1 FROM scaled, json_each(matches) WHERE (scaled.benchmark, scaled.params) = (unmeasured.benchmark, value)) GROUP BY 1 = 1
UNION ALL
SELECT json_object('template', 'There is no estimate on {gpu} for {works}: {obstacle}.', 'gpu', gpu, 'obstacle', obstacle,
                   'works', json_group_array(json_object('benchmark', benchmark, 'params', json(params))))
FROM (SELECT DISTINCT gpu, benchmark, params, obstacle FROM scaled WHERE obstacle IS NOT NULL) GROUP BY gpu, obstacle
UNION ALL
SELECT 'Not measured: no run has tried a workload with fewer cores or a slower CPU.' WHERE :work IS NULL AND NOT EXISTS (SELECT 1 FROM kind);

CREATE TEMP TABLE caution AS
SELECT 1 AS place, message FROM lost
UNION ALL
SELECT 2, json_object('template', 'The figures are the median node''s. Some workloads need more cores on {hosts:some_hosts}.', 'hosts', json_group_array(DISTINCT host))
FROM need JOIN work USING (work) JOIN machine USING (machine) JOIN sized USING (kind, benchmark, params, backend, conditions, members)
WHERE need.least_cores > sized.cores GROUP BY 1 = 1
UNION ALL
SELECT 3, json_object('template', 'Not measured on the {devices}.', 'devices', json_group_array(DISTINCT device))
FROM machine WHERE device NOT IN (SELECT device FROM kind) AND EXISTS (SELECT 1 FROM kind) GROUP BY 1 = 1
UNION ALL
SELECT 4, 'With fewer lanes, GPUs get narrower links or share a switch, which halves their copies or worse.'
WHERE EXISTS (SELECT 1 FROM socket_check WHERE basis = 'all' AND (place, finding) = (2, 'too few')) AND NOT EXISTS (SELECT 1 FROM kind_answer WHERE place = 5)
UNION ALL
SELECT 4, 'If your program copies its data in every step, size for that, as in --work ''fft_step data=roundtrip''.'
WHERE EXISTS (SELECT 1 FROM kind_answer WHERE place = 5)
UNION ALL
SELECT 4, 'CLBlast may be several times slower than the vendor''s library, and a faster product needs more of the CPU.'
WHERE EXISTS (SELECT 1 FROM sized WHERE json_extract(params, '$.library') = 'clblast')
UNION ALL
SELECT 5, 'Check which PCIe slots the board wires to which socket: an empty socket''s slots are dead. The system, network cards and disks need cores and lanes too.'
WHERE EXISTS (SELECT 1 FROM socket WHERE outcome IN ('yes', 'for most work'))
UNION ALL
SELECT 6, json_object('template', 'A share of the time of the {cpu} stands in for a slower CPU, whose caches and memory would differ too.',
                      'cpu', iif(count(DISTINCT cpu) = 1, max(cpu), iif(EXISTS (SELECT 1 FROM own_trial), 'measured CPU', 'reference host''s Xeon')))
FROM kind JOIN tally USING (kind) WHERE slowed GROUP BY 1 = 1;

-- A pipeline's passes use every core, so a pipeline is tried with more cores than the job's other workloads.
CREATE TEMP TABLE measuring_step AS
SELECT 1 AS place, json_object('template', iif(benchmark = 'pipeline', 'gpuvet run host-sizing --set ''benchmarks=\[\{{entry}, host_cores: \[1, 2, 4, 8, 16\]\}\]''',
                                               'gpuvet run host-sizing --set ''benchmarks=\[\{{entry}\}\]''[ --set backend={backend}]'),
                               'entry', entry, 'backend', iif(json_extract(params, '$.library') = 'clblast', 'opencl', NULL)) AS message
FROM asked WHERE entry IS NOT NULL AND (is_lacking OR entry IN (SELECT entry FROM unmeasured))
UNION ALL
SELECT 2, 'With your program''s job as JOB: gpuvet run JOB --set ''host_cores=[1, 2, 4, 8]'' --set ''host_share=[100%, 50%]'''
WHERE EXISTS (SELECT 1 FROM unmeasured WHERE entry IS NULL)
UNION ALL
SELECT 3, 'To measure what is missing, in about half a minute for each GPU: gpuvet run host-sizing'
WHERE :work IS NULL AND (NOT EXISTS (SELECT 1 FROM kind) OR EXISTS (SELECT 1 FROM reference_trial) OR EXISTS (SELECT 1 FROM gap JOIN machine USING (machine) WHERE is_sized OR device NOT IN (SELECT device FROM kind)))
UNION ALL
SELECT 4, 'To settle a noisy result, run the job again on an idle node, with --set measure.max_time=1s' WHERE EXISTS (SELECT 1 FROM sized WHERE is_noisy) AND EXISTS (SELECT 1 FROM own_trial)
UNION ALL
SELECT 4.5, 'To try more cores, copy the job with `gpuvet init host-sizing`, and add larger numbers to its host_cores.' WHERE EXISTS (SELECT 1 FROM sized WHERE is_open);
