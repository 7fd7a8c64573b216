-- The nodes and cards of the inventory, and those that are missing.
--
-- needs: facts

-- gpuvet makes these three tables for a selection of hosts, devices or drivers, which chooses whose alerts are shown.
CREATE TEMP VIEW IF NOT EXISTS selected_host AS SELECT NULL AS host_key;
CREATE TEMP VIEW IF NOT EXISTS selected_device AS SELECT NULL AS device_key;
CREATE TEMP VIEW IF NOT EXISTS selected_name AS SELECT NULL AS name;
CREATE TEMP TABLE selection AS SELECT EXISTS (SELECT 1 FROM selected_host WHERE host_key IS NULL) AS takes_all;

CREATE TEMP TABLE visit AS SELECT node_id, fact_visit.* FROM fact_visit JOIN fact_node_of_host USING (host_id);

INSERT INTO node (node_id, host_key, host, name, vendor, seen, counted_at, is_selected)
SELECT node_id, host_key, host, coalesce(slurm_node, substr(host, 1, instr(host || '.', '.') - 1)), json_extract(tags, '$.vendor'), seen, counted_at,
       takes_all OR node_id IN (SELECT node_id FROM selected_host JOIN visit USING (host_key))
FROM selection, fact_node CROSS JOIN main.hosts USING (host_key) JOIN (SELECT run_id, tags FROM main.runs) USING (run_id)
ORDER BY host, node_id;
CREATE UNIQUE INDEX temp.node_by_id ON node (node_id);

INSERT INTO card (node, card_id, device_key, state, is_selected)
SELECT node, card_id, device_key, state, takes_all OR is_selected AND device_id IN (SELECT device_id FROM selected_device JOIN main.devices USING (device_key))
FROM selection, fact_card CROSS JOIN node USING (node_id) WHERE state <> 'moved'
ORDER BY node, pci_address, device_id;
CREATE UNIQUE INDEX temp.card_by_id ON card (card_id);

INSERT INTO sighting SELECT device_key, card, 1, runs
FROM (SELECT card_id, device_key, runs FROM fact_current_sighting) CROSS JOIN (SELECT card_id, card FROM card) USING (card_id);

-- `gpuvet healthcheck` makes `check_run`, with its own runs.
CREATE TEMP VIEW IF NOT EXISTS check_run AS SELECT NULL AS run_id WHERE 0;
INSERT INTO stored_check SELECT host_key, saw_all OR gpus_allowed IS NULL
FROM (SELECT host_key FROM fact_sighting UNION SELECT host_key FROM node) CROSS JOIN main.hosts USING (host_key) CROSS JOIN (SELECT run_id, job FROM main.runs) USING (run_id)
WHERE job = 'healthcheck' AND run_id NOT IN (SELECT run_id FROM check_run);

-- A card takes its failures and errors along, however old they are and wherever it was then.
INSERT OR IGNORE INTO sighting (device_key, card, is_current)
SELECT troubled.device_key, card, 0
FROM (SELECT device_key FROM attempts WHERE status NOT IN ('ok', 'skipped') UNION SELECT device_key FROM error_events) AS troubled
JOIN main.devices USING (device_key) JOIN fact_host USING (host_id) JOIN card ON card_id IN (device_id, machine_id || device_id);

.read '|gpuvet generate rules/cards'

-- A card that a later run should have seen, and did not.
INSERT INTO finding (rule, severity, subject, card, first_seen, last_seen, facts)
SELECT 'missing/card', 'fail', 'card', card, missing_since, last_missed, json_object('seen', coalesce(nullif(dated, ''), seen))
FROM fact_card JOIN card USING (card_id, state) JOIN card_detail USING (card) WHERE state = 'missing';

CREATE TEMP VIEW node_visit AS SELECT node, visit.host_key, dated FROM visit JOIN node USING (node_id);
.read '|gpuvet generate rules/problems'

-- A node with fewer cards than at least half of the servers like it. Without a majority, or a count since a card left, it is not proven.
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
WITH server AS (
    SELECT node, seen, gpus, is_counted, server_type AS type, device FROM node JOIN node_count USING (node) WHERE gpus > 0 AND counted_at IS NOT NULL),
usual AS (
    SELECT type, max(gpus) AS gpus, 2 * nodes > all_nodes AS is_majority
    FROM (SELECT type, gpus, count(*) AS nodes, sum(count(*)) OVER (PARTITION BY type) AS all_nodes FROM server GROUP BY type, gpus)
    WHERE 2 * nodes >= all_nodes GROUP BY type)
SELECT 'missing/fewer', iif(is_majority AND is_counted, 'fail', 'unproven'), 'node', node, seen, json_object('gpus', server.gpus, 'usual', usual.gpus, 'device', device)
FROM server JOIN usual USING (type)
WHERE server.gpus < usual.gpus AND node NOT IN (SELECT node FROM finding_of_kind WHERE kind = 'missing');

-- A Slurm job that made no run, unless its node has been measured or submitted again since.
CREATE TEMP TABLE job_without_run AS
SELECT sent.node AS name, sent.vendor, measured.node, submitted, state, json_object(
           'job', submission_job, 'label', iif(sent.node IS NULL, label, NULL), 'submission', substr(submission_id, 1, 8), 'state', state, 'detail', detail) AS facts
FROM (SELECT *, json_extract(tags, '$.vendor') AS vendor, max(submitted) FROM submitted_jobs GROUP BY coalesce(node, job || label), vendor) AS sent
LEFT JOIN (SELECT name, vendor, node, max(seen) AS seen FROM node GROUP BY 1, 2) AS measured ON measured.name = sent.node AND measured.vendor IS sent.vendor
WHERE coalesce(seen, '') < submitted
  AND (submission_id, submission_job) NOT IN (SELECT submission_id, submission_job FROM main.runs WHERE submission_id IS NOT NULL);
INSERT INTO node (host, name, vendor, is_selected)
SELECT name, name, vendor, takes_all OR name IN selected_name FROM job_without_run, selection WHERE node IS NULL AND name IS NOT NULL;
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT iif(state IN ('pending', 'running'), 'untested/queued', 'not_measured/job'), 'unproven', iif(job.name IS NULL, 'setup', 'node'),
       coalesce(job.node, (SELECT node FROM node WHERE host_key IS NULL AND name = job.name AND vendor IS job.vendor)), submitted, facts
FROM job_without_run AS job;

-- Two machines of one name may be one server and its replacement, or two vendors' servers.
INSERT INTO finding (rule, severity, subject, node, last_seen, facts)
SELECT 'same_name', 'warning', 'data', max(node), max(seen), json_object('machines', count(*))
FROM node WHERE host_key IS NOT NULL GROUP BY lower(host), vendor HAVING count(*) > 1;
