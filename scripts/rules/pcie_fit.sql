-- How many GPUs fit in each node: the most that can copy at once without slowing each other.

-- A number of GPUs fits if, in every study, some group of so many keeps its speed. It is too many if every group of a study falls short.
CREATE TEMP TABLE step AS
SELECT node, study, gpus, max(keeps_speed) AS fits, min(falls_short) AS is_too_many FROM judged WHERE gpus > 1 AND ideal IS NOT NULL GROUP BY study, gpus;
CREATE INDEX temp.step_by_study ON step (study);
CREATE INDEX temp.step_by_node ON step (node, gpus);

-- `untold` is the fewest GPUs past `fit` whose groups were too noisy to judge.
CREATE TEMP TABLE node_fit (node INTEGER PRIMARY KEY, host, gpus, devices, fit, too_many, untold, most, study INTEGER, outcome);
INSERT INTO node_fit (node, host, gpus, devices, fit, most)
SELECT node, host, gpus, (SELECT json_group_array(device) FROM (SELECT DISTINCT device FROM gpu WHERE gpu.node = node.node ORDER BY device)),
       coalesce((SELECT gpus FROM step WHERE step.node = node.node GROUP BY gpus HAVING min(fits) ORDER BY gpus DESC), 1),
       (SELECT max(gpus) FROM study CROSS JOIN device_group USING (study) WHERE study.node = node.node)
FROM node;
UPDATE node_fit SET too_many = (SELECT min(gpus) FROM step WHERE node = node_fit.node AND gpus > fit AND is_too_many);
UPDATE node_fit SET untold = (SELECT min(gpus) FROM step WHERE node = node_fit.node AND gpus > fit AND gpus IS NOT too_many AND (gpus > too_many) IS NOT 1);
UPDATE node_fit SET outcome = CASE WHEN too_many THEN 'limited' WHEN untold THEN 'noisy' WHEN fit > 1 THEN 'fits'
                                   WHEN most > 1 THEN 'never alone' WHEN most THEN 'alone' ELSE 'nothing' END;

-- The study that shows a node's outcome best.
UPDATE node_fit SET study = (
    SELECT study FROM (
        SELECT study, EXISTS (SELECT 1 FROM step WHERE study = study.study AND iif(too_many, gpus = too_many AND is_too_many, gpus = untold AND NOT fits)) AS decides,
               EXISTS (SELECT 1 FROM finding WHERE study = study.study AND sort = 'limit') AS has_limit, (SELECT max(gpus) FROM device_group WHERE study = study.study) AS gpus
        FROM study WHERE node = node_fit.node)
    ORDER BY decides DESC, has_limit DESC, gpus DESC, study);

CREATE TEMP VIEW fit_message AS
SELECT node, json_object('template', CASE
    WHEN outcome = 'limited' AND fit = 1 THEN '{too_many} GPUs that copy at once already slow each other[; the results for {untold} are too noisy to tell][; {fewer} at once were not measured].'
    WHEN outcome = 'limited' THEN '{fit} [{chosen} ]GPUs can copy at once without slowing each other, but {too_many} cannot[; the results for {untold} are too noisy to tell].'
    WHEN outcome = 'noisy' THEN 'the results are too noisy to tell whether {untold} GPUs that copy at once slow each other[; {several} do not].'
    WHEN outcome = 'fits' AND fit >= gpus THEN '{all} GPUs can copy at once without slowing each other; more than {fit} were not measured.'
    WHEN outcome = 'fits' THEN '{fit} [{chosen} ]GPUs of {gpus} can copy at once without slowing each other; more at once were not measured.'
    WHEN outcome = 'never alone' THEN 'not measured: each GPU alone, without which {most} GPUs that copy at once cannot be judged.'
    WHEN outcome = 'alone' AND gpus = 1 THEN 'not measured: one GPU cannot show how several share PCIe.'
    WHEN outcome = 'alone' THEN 'not measured: the GPUs copied only one at a time, which cannot show how they share PCIe.'
    ELSE 'not measured: no copy between host and GPU has a usable result.' END,
    'fit', fit, 'several', nullif(fit, 1), 'too_many', too_many, 'untold', untold, 'gpus', gpus, 'most', most,
    'fewer', iif(too_many > 2 AND untold IS NULL, 'fewer', NULL),
    'chosen', (SELECT 'well-chosen' FROM study CROSS JOIN finding USING (study) WHERE study.node = node_fit.node AND sort = 'limit' AND finding.gpus <= fit),
    'all', json(json_object('template', iif(fit = 2, 'both', 'all {fit}'), 'fit', fit))) AS message
FROM node_fit;

-- Nodes with the same GPUs and the same outcome are of one kind. Its example is the node with the median rate in its largest group.
-- Kind 1 gives the answer: the most common of those that were measured best.
CREATE TEMP TABLE kind AS
SELECT row_number() OVER (ORDER BY CASE outcome WHEN 'noisy' THEN 1 WHEN 'alone' THEN 2 WHEN 'never alone' THEN 3 WHEN 'nothing' THEN 4 ELSE 0 END, nodes DESC, fit, host) AS kind, *,
       (SELECT json_group_array(host) FROM node_fit WHERE (devices, gpus, outcome, fit, too_many) IS (own.devices, own.gpus, own.outcome, own.fit, own.too_many)) AS hosts
FROM (SELECT node_fit.*, count(*) OVER alike AS nodes,
             row_number() OVER (alike ORDER BY (SELECT max(total) FROM device_group WHERE study = node_fit.study), host) AS place
      FROM node_fit WINDOW alike AS (PARTITION BY devices, gpus, outcome, fit, too_many)) AS own
WHERE place = (nodes + 1) / 2;
