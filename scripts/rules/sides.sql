-- The rules on results, failures and errors, for the inventories that commands/side.sql has kept. `node.owner` is the side.

CREATE TEMP TABLE tolerance AS SELECT NULL AS slowness, NULL AS peers, NULL AS fading, NULL AS max_age;
.read '|gpuvet generate rules/tolerance'
.read '|gpuvet generate rules/tables'
INSERT INTO node SELECT * FROM kept_node;
INSERT INTO card SELECT * FROM kept_card;
INSERT INTO sighting SELECT * FROM kept_sighting;
.read '|gpuvet generate rules/cards'
-- The kept findings have those of the rule above already.
DELETE FROM finding;
INSERT INTO finding (rule, severity, subject, node, card, first_seen, last_seen, weight, facts)
SELECT rule, severity, subject, node, card, first_seen, last_seen, weight, facts FROM kept_finding;
.read '|gpuvet generate rules/measurements'
.read '|gpuvet generate rules/failures'
.read '|gpuvet generate rules/sensors'

-- A side that selects a benchmark or a back end answers only for those cases.
CREATE TEMP TABLE side_work (side, work, PRIMARY KEY (side, work));
INSERT OR IGNORE INTO side_work SELECT side, work FROM kept_case JOIN case_of USING (case_key);
CREATE TEMP VIEW side_finding AS SELECT finding_of_kind.*, owner AS side FROM finding_of_kind JOIN node USING (node);
DELETE FROM finding WHERE rowid IN (
    SELECT id FROM side_finding WHERE work IS NOT NULL AND NOT EXISTS (SELECT 1 FROM side_work WHERE (side, work) = (side_finding.side, side_finding.work)));
