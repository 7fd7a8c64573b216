-- Does the delivery meet the order?
--
-- gpuvet fills `ordered`, `sent_case` and `case_among_cards`. docs/acceptance.md explains each clause.

CREATE TEMP TABLE tolerance AS SELECT NULL AS slowness, NULL AS peers, NULL AS fading, json_extract(clauses, '$.max_age') AS max_age FROM ordered;
.read '|gpuvet generate rules/machines'

-- Where the order names its nodes, the others are not judged.
CREATE TEMP TABLE named (name TEXT COLLATE NOCASE PRIMARY KEY);
INSERT OR IGNORE INTO named SELECT value FROM ordered, json_each(clauses, '$.nodes') WHERE type = 'text';
CREATE TEMP VIEW node_name AS SELECT node, name FROM node UNION SELECT node, host FROM node UNION SELECT node, substr(host, 1, instr(host || '.', '.') - 1) FROM node;
UPDATE node SET is_selected = 0 WHERE EXISTS (SELECT 1 FROM named) AND node NOT IN (SELECT node FROM node_name CROSS JOIN named ON named.name = node_name.name);
UPDATE card SET is_selected = 0 WHERE node IN (SELECT node FROM node WHERE NOT is_selected);

.read '|gpuvet generate rules/job'
.read '|gpuvet generate rules/order'
.read '|gpuvet generate rules/order_rates'
.read '|gpuvet generate rules/order_job'

-- Nodes count by their names, so that a server that was swapped, or that a vendor measured too, counts once.
CREATE TEMP VIEW measured_node AS SELECT * FROM node WHERE is_selected AND host_key IS NOT NULL;
INSERT INTO clause_result (clause, holds, found)
SELECT key, nullif(nodes >= value, 0), json_object('template', '{nodes} measured', 'nodes', nodes)
FROM term, (SELECT count(DISTINCT lower(name)) AS nodes FROM measured_node) WHERE key = 'nodes' AND NOT EXISTS (SELECT 1 FROM named);
INSERT INTO node (host, name) SELECT name, name FROM named WHERE name NOT IN (SELECT node_name.name FROM node_name JOIN node USING (node) WHERE is_selected);
INSERT INTO clause_result (clause, node, holds, found)
SELECT 'nodes', node, nullif(host_key IS NOT NULL, 0), json_object('template', iif(host_key IS NULL, 'not measured', 'measured')) FROM node WHERE is_selected AND EXISTS (SELECT 1 FROM named);

.read '|gpuvet generate rules/order_spread'

-- A run that did not finish is only a warning for a card that has finished another.
UPDATE finding SET severity = 'warning' WHERE rule = 'untested/unfinished' AND card IN (SELECT card FROM card JOIN fact_current_sighting USING (card_id) WHERE is_complete);

.read '|gpuvet generate rules/order_findings'
.read '|gpuvet generate rules/blame'
.read '|gpuvet generate rules/alerts'

-- No order accepts a wrong answer, faulty hardware or doubtful evidence. So the alerts that no clause has caught get clauses of their own.
CREATE TEMP TABLE caught AS
SELECT node, card, iif(holds IS NULL, 2, 1) AS grade FROM clause_result WHERE holds IS NOT 1;
CREATE INDEX temp.caught_by_node ON caught (node, grade);
INSERT INTO clause_result (clause, node, card, holds, found, margin)
SELECT CASE WHEN grade = 2 THEN 'sufficient evidence' WHEN kind IN ('wrong_answer', 'crashed') THEN 'right answers' ELSE 'sound hardware' END, node, card, iif(grade = 1, 0, NULL), message, -rowid
FROM alert
WHERE grade < 3 AND rule NOT GLOB '*clause'
  AND (kind IN ('wrong_answer', 'crashed') OR NOT EXISTS (SELECT 1 FROM caught WHERE node = alert.node AND grade <= alert.grade AND coalesce(card = alert.card, 1)))
  AND NOT (rule GLOB 'untested/nothing*' AND NOT EXISTS (SELECT 1 FROM measured_node));
-- The order's own clauses have places below 1e6, and those of a job 2e6.
CREATE TEMP VIEW added_clause (clause, required, place) AS
VALUES ('right answers', 'no failed case', 1e6), ('sound hardware', 'no fault', 1e6 + 1), ('sufficient evidence', 'every card measured lately and credibly', 3e6);
CREATE TEMP VIEW added_name AS SELECT clause FROM added_clause;
INSERT INTO clause SELECT clause, json_object('template', required), place FROM added_clause WHERE clause IN (SELECT clause FROM clause_result);

-- What is true of the cards that were measured is not yet true of the delivery.
INSERT INTO clause_result (clause, found)
SELECT clause, json_object('template', iif((SELECT min(coalesce(holds, 0)) FROM clause_result WHERE clause = clause.clause), 'it holds, but ', '') || coalesce(of_nodes, of_cards))
FROM clause, (
    SELECT CASE WHEN NOT EXISTS (SELECT 1 FROM measured_node) THEN 'nothing was measured' || iif(EXISTS (SELECT 1 FROM runs WHERE is_imported), ', and imported figures prove nothing', '')
                WHEN EXISTS (SELECT 1 FROM clause_result WHERE clause = 'nodes' AND holds IS NULL) THEN 'not every node was measured' END AS of_nodes,
           iif(EXISTS (SELECT 1 FROM alert WHERE kind = 'hidden' AND grade = 2) OR NOT EXISTS (SELECT 1 FROM delivered), 'not every GPU was measured', NULL) AS of_cards)
WHERE clause <> 'nodes' AND clause NOT IN added_name AND coalesce(of_nodes, iif(clause IN ('host_cores', 'host_memory', 'cpu', 'gpus', 'nics', 'nic_rate'), NULL, of_cards)) IS NOT NULL
  -- The clause `nodes` already says that nodes are lacking, so a clause with a finding of its own shows only that finding.
  AND NOT (of_nodes IS 'not every node was measured' AND clause IN (SELECT clause FROM clause_result WHERE holds IS NOT 1));

CREATE TEMP TABLE judged AS
SELECT clause, coalesce(label, node.host) AS subject, CASE WHEN holds THEN 'pass' WHEN NOT holds THEN 'fail' ELSE 'not proven' END AS status, coalesce(holds, 0.5) AS grade, found, margin
FROM clause_result LEFT JOIN card_detail USING (card) LEFT JOIN node USING (node);
CREATE INDEX temp.judged_by_clause ON judged (clause, grade, subject);

-- Each clause with its worst results: the worst figure, or else the three commonest findings.
CREATE TEMP TABLE clause_outcome AS
WITH worst AS (SELECT clause, min(grade) AS grade FROM judged GROUP BY clause),
kinds AS (SELECT clause, grade, status, found, count(*) AS times, min(margin) AS margin, count(*) OVER (PARTITION BY clause) AS findings,
                 row_number() OVER (PARTITION BY clause ORDER BY min(margin), count(*) DESC, found) AS position
          FROM worst JOIN judged USING (clause, grade) GROUP BY clause, found)
SELECT clause.*, coalesce(status, 'not proven') AS status,
       iif(count(margin) = count(*) AND clause.place < 1e6,
           json_object('template', '{found}[, the worst of {times}]', 'found', json(max(iif(position = 1, found, NULL))), 'times', nullif(sum(times), 1)),
           json_object('template', '{found:clauses}' || iif(count(*) > 3, '; and others', ''), 'found',
                       json_group_array(json_object('template', '{found}[ ({times} times)]', 'found', json(found), 'times', iif(findings > 1, nullif(times, 1), NULL))) FILTER (WHERE position <= 3))) AS evidence,
       (SELECT iif(count(*), json_object('template', '{subjects:list}', 'subjects', json_group_array(subject)), NULL)
        FROM (SELECT DISTINCT subject FROM judged WHERE (clause, grade) = (clause.clause, kinds.grade) AND grade < 1 AND subject IS NOT NULL ORDER BY subject)) AS at_fault
FROM clause LEFT JOIN kinds USING (clause) GROUP BY clause ORDER BY clause.place, clause.rowid;

-- section: clauses
-- render: required, evidence, at_fault
SELECT clause, required, status, evidence, at_fault FROM clause_outcome;

-- section: faults
-- heading: clause, required
-- render: required, found
SELECT clause, required, subject AS node_or_device, status, found FROM judged JOIN clause USING (clause) WHERE grade < 1 AND subject IS NOT NULL ORDER BY place, clause, grade, subject;

-- section: alerts
-- render: message, action
SELECT * FROM alerts;

CREATE TEMP VIEW headline AS
SELECT json_object(
    'template', CASE (SELECT status FROM exit_status) WHEN 0 THEN 'The delivery meets the order: {clauses|its one clause|all} [{several} clauses ]passed'
                     WHEN 1 THEN 'The delivery FAILS the order: {failed} of {clauses} {clauses|clause|clauses} failed[, and {unproven} {unproven|is|are} not proven]'
                     ELSE 'It is not proven that the delivery meets the order: {unproven} of {clauses} {clauses|clause|clauses} {unproven|lacks|lack} evidence' END ||
                ', on {cards} {cards|device|devices} in {nodes} {nodes|node|nodes}[, measured until {newest:date}].',
    'clauses', count(*), 'several', nullif(count(*), 1), 'failed', sum(status = 'fail'), 'unproven', nullif(sum(status = 'not proven'), 0), 'cards', (SELECT count(*) FROM delivered),
    'nodes', (SELECT count(*) FROM measured_node), 'newest', (SELECT max(measured_at) FROM card_coverage JOIN delivered USING (card))) AS verdict
FROM clause_outcome;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 0 AS place, verdict FROM headline
    UNION ALL
    SELECT iif(status = 'fail', 1, 2), json_object(
        'template', iif(status = 'fail', 'Failed', 'Not proven') || ': {clauses}. ' || CASE WHEN clause IN added_name THEN '{evidence}' WHEN at_fault IS NULL THEN 'So far: {evidence}.' ELSE 'On {at_fault}: {evidence}.' END,
        'clauses', json_group_array(json_object('template', '{clause} (ordered: {required})', 'clause', clause, 'required', json(required))),
        'at_fault', json(at_fault), 'evidence', json(evidence))
    FROM clause_outcome WHERE status <> 'pass' GROUP BY status, evidence, at_fault
    UNION ALL
    SELECT 3, json_object('template', '{warnings} {warnings|warning does|warnings do} not bear on the order ({kinds}); the section alerts has {warnings|it|them}.', 'warnings', count(*), 'kinds', json_group_array(DISTINCT kind))
    FROM alert WHERE grade = 3 GROUP BY grade)
ORDER BY place;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, card, host, measured_at FROM delivered LEFT JOIN card_coverage USING (card);
.read '|gpuvet generate rules/scope'

-- section: answer
SELECT json_remove(verdict, '$.newest'), state FROM headline, alert_state;

-- A rate's clause is named by its workload, and the clauses that did not pass come first. A clause that stands for alerts shows the first of them.
-- section: outcome
-- render: clause, ordered, found
WITH fault AS (SELECT clause, iif(holds IS NULL, 'not proven', 'fail') AS status, count(DISTINCT card) AS cards, json_group_array(DISTINCT node.name) AS hosts
               FROM clause_result LEFT JOIN card USING (card) JOIN node ON node.node = coalesce(card.node, clause_result.node) WHERE holds IS NOT 1 GROUP BY 1, 2)
SELECT status AS state,
       coalesce((SELECT json_object('template', '{work:capital}[ (and {others} more {others|case|cases})]', 'work', min(name), 'others', nullif(count(DISTINCT work) - 1, 0))
                 FROM rate_result WHERE clause = clause_outcome.clause AND name IS NOT NULL GROUP BY clause), replace(clause, '=', ' ')) AS clause,
       required AS ordered,
       iif(clause_outcome.clause IN added_name,
           (SELECT json_object('template', '{worst}[ In all, {alerts} such alerts, on {hosts:some_hosts}.]', 'worst', json(found), 'margin', max(margin),
                               'alerts', nullif(count(*), 1), 'hosts', json(hosts))
            FROM clause_result WHERE clause = clause_outcome.clause),
           json_object('template', '{evidence}[ ([{cards} {cards|card|cards} ]on {hosts:some_hosts})]', 'evidence', json(iif(cards, json_remove(evidence, '$.times'), evidence)),
                       'cards', nullif(cards, 0), 'hosts', json(hosts))) AS found
FROM clause_outcome LEFT JOIN fault USING (clause, status) ORDER BY status = 'pass', status, place;

.read '|gpuvet generate rules/alert_folds'

-- Whoever signs should know what was left untested, even if no clause asks for it.
-- section: cautions
SELECT json_object('template', '{message}[ Likewise {others} more.] No clause needs this.', 'message', json(message), 'others', nullif(alerts - 1, 0))
FROM (SELECT * FROM alert_fold WHERE grade = 3 AND kind IN ('untested', 'setup_fault', 'stale') ORDER BY rowid LIMIT 2)
UNION ALL
SELECT json_object('template', '{warnings} {warnings|warning does|warnings do} not bear on the order; the section alerts has {warnings|it|them}.', 'warnings', count(*))
FROM alert WHERE grade = 3 GROUP BY grade;

-- section: next
SELECT action FROM alert_step, exit_status WHERE status
UNION ALL SELECT 'To list every node and card that did not pass: gpuvet check ORDER.yaml --section faults' FROM exit_status WHERE status;
