-- The cases of a tender: those of the job that gpuvet was given, or else those of the job that the most vendors ran.
-- gpuvet also runs this rule before the report, to match the weights with the cases, so a second run must change nothing.

.read '|gpuvet generate rules/offer_runs'

CREATE TEMP TABLE IF NOT EXISTS ordered (clauses, job, repeats);
CREATE TEMP TABLE IF NOT EXISTS sent_case (case_digest INTEGER PRIMARY KEY, number, work, is_as_sent, is_on_each_device);
CREATE TEMP TABLE IF NOT EXISTS case_among_cards (number);
CREATE TEMP TABLE IF NOT EXISTS sent_workload (number INTEGER PRIMARY KEY, benchmark, params, workload_key, conditions, conditions_in_words);
INSERT INTO ordered (clauses) SELECT '{}' WHERE NOT EXISTS (SELECT 1 FROM ordered);

-- A vendor has one vote for each job that it finished, however many offers and runs it has. An offer that came in a
-- vendor's file has no vote, unless all offers came that way.
CREATE TEMP TABLE IF NOT EXISTS voting_run AS
SELECT DISTINCT min(coalesce(json_extract(tags, '$.vendor'), offer)) OVER (PARTITION BY offer) AS voter, run_id, job
FROM (SELECT DISTINCT offer, run_id FROM offered WHERE is_merged = (SELECT min(is_merged) FROM offered) AND (SELECT job FROM ordered) IS NULL)
JOIN main.runs USING (run_id) WHERE state = 'complete';

-- A job is known by the cases that have results, since a file can say what it likes of its runs.
CREATE TEMP TABLE IF NOT EXISTS run_case AS
SELECT run_id, case_digest, min(case_number) AS case_number, max(repeat) AS repeats, min(iif(status = 'ok', result_key, NULL)) AS ok_result, min(result_key) AS any_result
FROM (SELECT DISTINCT device_key FROM offered WHERE run_id IN (SELECT run_id FROM voting_run)) CROSS JOIN attempts USING (device_key)
GROUP BY run_id, case_digest;
CREATE INDEX IF NOT EXISTS temp.run_case_by_digest ON run_case (case_digest, run_id);
CREATE TEMP TABLE IF NOT EXISTS vote AS
SELECT voter, job, run_id, digests, cases, repeats
FROM (SELECT run_id, group_concat(case_digest) AS digests, count(*) AS cases, max(repeats) AS repeats FROM (SELECT * FROM run_case ORDER BY run_id, case_digest) GROUP BY run_id)
JOIN voting_run USING (run_id);

-- The jobs with the most votes, best first. `covered` counts their voters who ran all of a job's cases, perhaps among others.
CREATE TEMP TABLE IF NOT EXISTS leading_job AS
WITH leading AS (
    SELECT * FROM (SELECT job, digests, cases, min(run_id) AS run_id, count(DISTINCT voter) AS votes, rank() OVER (ORDER BY count(DISTINCT voter) DESC) AS place
                   FROM vote GROUP BY job, digests) WHERE place = 1),
leading_voter AS (SELECT DISTINCT voter FROM vote JOIN leading USING (job, digests))
SELECT job, digests, cases, votes, (SELECT count(*) FROM leading_voter) AS voters,
       (SELECT count(DISTINCT voter)
        FROM (SELECT other.run_id FROM json_each('[' || digests || ']') CROSS JOIN run_case AS other ON case_digest = value GROUP BY other.run_id HAVING count(*) = cases)
        JOIN voting_run USING (run_id) WHERE voter IN leading_voter) AS covered
FROM leading ORDER BY covered DESC, cases DESC, job, digests;

-- If equally many vendors ran different cases, nothing tells which were sent, and no job is taken.
CREATE TEMP VIEW IF NOT EXISTS taken_job AS SELECT * FROM leading_job WHERE rowid = 1 AND covered = voters;
CREATE TEMP TABLE IF NOT EXISTS taken_case AS
SELECT row_number() OVER (ORDER BY example.case_number, case_digest) AS number, case_digest, cases.*
FROM (SELECT case_digest, min(case_number) AS case_number, coalesce(min(ok_result), min(any_result)) AS result_key
      FROM run_case WHERE run_id IN (SELECT run_id FROM vote JOIN taken_job USING (job, digests)) GROUP BY case_digest) AS example
CROSS JOIN (SELECT result_key, case_key FROM main.attempts) USING (result_key) CROSS JOIN main.cases USING (case_key);

-- The repeats are those that more than half of the job's voters reached.
UPDATE ordered SET job = (SELECT job FROM taken_job), repeats = (
    SELECT max(repeats) FROM (SELECT repeats, count(*) OVER (ORDER BY repeats DESC) AS reached, count(*) OVER () AS everyone
                              FROM (SELECT max(repeats) AS repeats FROM vote JOIN taken_job USING (job, digests) GROUP BY voter)) WHERE 2 * reached > everyone)
WHERE job IS NULL;
INSERT OR IGNORE INTO sent_workload SELECT number, benchmark, params, workload_key, changed_conditions, conditions_in_words FROM taken_case;
INSERT OR IGNORE INTO sent_case
SELECT case_digest, number, case_json, 1,
       benchmark NOT IN ('peer', 'exchange', 'collective') AND coalesce(json_extract(params, '$.scope'), 'device') = 'device' AND json_type(changed_conditions, '$.concurrency') IS NOT 'integer'
FROM taken_case;

-- The same cases under another `measure` have other digests.
INSERT OR IGNORE INTO sent_case
SELECT other.case_digest, number, work, 0, is_on_each_device
FROM (SELECT DISTINCT case_digest, case_key FROM run_case CROSS JOIN (SELECT result_key, case_key FROM main.attempts) ON result_key = any_result) AS other
CROSS JOIN main.cases AS own USING (case_key) JOIN taken_case AS sent USING (benchmark, params, changed_conditions, backend) JOIN sent_case USING (number)
WHERE own.measure <> sent.measure AND is_as_sent;
