-- Whether one FFT gets faster on several GPUs, and what a faster link between them could add. It reads the table `figure` of layouts.sql.

-- A row for each transform, layout and library, averaged over the groups that ran it. One GPU alone uses no library for an exchange.
CREATE TEMP TABLE split_layout AS
SELECT dense_rank() OVER (ORDER BY vendor, device, transform, backend, conditions) AS work, vendor, device, transform, backend, conditions, library, nodes, gpus, unit,
       avg(rate) AS rate, avg(low) AS low, avg(high) AS high, avg(exchange_share) AS exchange_share, min(has_nvlink) AS has_nvlink
FROM (SELECT vendor, group_concat(DISTINCT device) AS device, json_remove(params, '$.library') AS transform, backend, conditions, unit,
             iif(members > 1, json_extract(params, '$.library'), NULL) AS library, count(DISTINCT node) AS nodes, members AS gpus,
             avg(rate) AS rate, avg(rate_low) AS low, avg(rate_high) AS high,
             avg((SELECT value FROM main.metrics WHERE (result_id, name) = (own.result_id, 'exchange_share'))) AS exchange_share,
             min((SELECT active_nvlinks > 0 FROM main.devices WHERE device_key = own.device_key)) AS has_nvlink
      FROM (SELECT * FROM figure WHERE benchmark = 'fft_distributed' ORDER BY device) AS own
      GROUP BY params, backend, changed_conditions, party_key, iif(party_key = 0, device_key, 0) HAVING count(*) = members)
GROUP BY vendor, device, transform, backend, conditions, library, nodes, gpus;

-- `ceiling` is how many times as fast the group would be if the exchange took no time. Only NCCL can use NVLink, and only within a node.
CREATE TEMP TABLE split_fft AS
SELECT own.*, own.rate / alone.rate AS speedup, 1 / nullif(1 - own.exchange_share, 0) AS ceiling, own.rate / through_host.rate AS against_mpi,
       own.has_nvlink AND own.library = 'nccl' AS uses_nvlink,
       CASE WHEN alone.rate < bar * own.rate AND alone.high < own.low THEN 'faster' WHEN own.rate < bar * alone.rate AND own.high < alone.low THEN 'slower'
            WHEN own.low >= least * alone.high AND alone.low >= least * own.high THEN 'about as fast' WHEN alone.rate THEN 'too noisy to tell' END AS finding,
       json_object('template', '{work}[, on {device}][, from {vendor}]',
                   'work', json_object('benchmark', 'fft_distributed', 'params', json(own.transform), 'conditions', json(own.conditions), 'backend', iif(backends > 1, own.backend, NULL)),
                   'device', iif(devices > 1, own.device, NULL), 'vendor', iif(vendors > 1, own.vendor, NULL)) AS name,
       json_object('template', '{gpus} GPUs[ in {nodes} nodes] through {library}', 'gpus', own.gpus, 'nodes', nullif(own.nodes, 1), 'library', upper(own.library)) AS group_words
FROM split_layout AS own LEFT JOIN split_layout AS alone ON (alone.work, alone.gpus) = (own.work, 1)
LEFT JOIN split_layout AS through_host ON (through_host.work, through_host.nodes, through_host.gpus, through_host.library, own.library) = (own.work, own.nodes, own.gpus, 'mpi', 'nccl'),
settings, (SELECT count(DISTINCT backend) AS backends, count(DISTINCT device) AS devices, count(DISTINCT coalesce(vendor, '')) AS vendors FROM split_layout)
WHERE own.gpus > 1 ORDER BY own.work, own.gpus, own.nodes, own.library;

-- Each transform in its fastest group, in two sentences: whether more GPUs help, and whether a faster link would.
CREATE TEMP VIEW split_fft_answer AS
SELECT work, finding, rate, json_object('template',
           CASE finding WHEN 'faster' THEN 'The {name} gets faster: at best, {group} are {speedup:times} as fast as one GPU.'
                        WHEN 'slower' THEN 'The {name} gets slower: at best, {group} reach {speedup:percent} of the speed of one GPU.'
                        WHEN 'about as fast' THEN 'The {name} gains little: at best, {group} are about as fast as one GPU.'
                        WHEN 'too noisy to tell' THEN 'The {name} is too noisy to tell whether {group} are faster than one GPU.'
                        ELSE 'The {name} reaches {rate:rate} on {group}, and has no result on one GPU to compare with.' END ||
           CASE WHEN exchange_share IS NULL THEN ''
                WHEN uses_nvlink THEN ' With NVLink, the exchange takes {share:percent} of the time[, and the FFT is {against_mpi:times} as fast as through the host].'
                WHEN 1 - exchange_share >= bar THEN ' The exchange takes only {share:percent} of the time, so a faster link such as NVLink would add little.'
                ELSE ' The exchange takes {share:percent} of the time, so a faster link such as NVLink could make the FFT at most {ceiling:times} as fast as now.' END,
           'name', json(name), 'group', json(group_words), 'speedup', speedup, 'rate', rate, 'unit', unit, 'share', exchange_share, 'ceiling', ceiling, 'against_mpi', against_mpi) AS message
FROM (SELECT *, max(rate) FROM split_fft GROUP BY work), settings;
