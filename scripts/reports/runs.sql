-- Did every run finish?

CREATE TEMP TABLE failures AS
SELECT run_id, count(*) AS failed FROM attempts WHERE status NOT IN ('ok', 'skipped') GROUP BY run_id;

CREATE TEMP TABLE listing AS
SELECT run_id, runs.job, runs.state, done, planned, 1.0 * done / planned AS done_share,
       coalesce(failed, 0) AS failed, nodes, started, finished, submission_id, submission_job, label,
       coalesce(sent.slurm_job_id, runs.slurm_job_id) AS slurm_job_id, sent.state AS job_state, detail
FROM runs LEFT JOIN failures USING (run_id)
LEFT JOIN submitted_jobs AS sent USING (submission_id, submission_job);

CREATE TEMP TABLE without_run AS
SELECT * FROM submitted_jobs
WHERE (submission_id, submission_job) NOT IN (SELECT submission_id, submission_job FROM main.runs
                                              WHERE submission_id IS NOT NULL);

-- section: runs
-- heading: submission_id
SELECT submission_id, run_id, job, label, slurm_job_id, state, done, planned, done_share, failed, nodes,
       substr(started, 1, 19) AS started, substr(finished, 1, 19) AS finished,
       iif(job_state = 'pending', 'requeued', detail) AS detail
FROM listing
ORDER BY min(started) OVER (PARTITION BY coalesce(submission_id, run_id)), submission_job;

-- section: jobs_without_a_run
-- heading: submission_id
SELECT submission_id, submission_job, job, label, slurm_job_id, state, detail
FROM without_run
ORDER BY submitted, submission_job;

CREATE TEMP VIEW headline AS
SELECT json_object('template', CASE WHEN count(*) = 0 THEN 'There is no run.' WHEN min(state = 'complete') THEN '{runs|The|All} [{several} ]{runs|run is|runs are} complete[, with {failed} failed {failed|result|results}].'
                                    ELSE 'Of {runs} {runs|run|runs}, {complete} {complete|is|are} complete[, {interrupted} interrupted][, {running} running or killed].' END,
                   'runs', count(*), 'several', nullif(count(*), 1), 'complete', sum(state = 'complete'), 'interrupted', nullif(sum(state = 'interrupted'), 0),
                   'running', nullif(sum(state = 'running'), 0), 'failed', nullif(sum(failed), 0)) AS verdict,
       iif(min(state = 'complete'), NULL, 'unproven') AS state
FROM listing
UNION ALL
SELECT json_object('template', '{jobs} submitted {jobs|job has|jobs have} no run ({states:list}).', 'jobs', sum(jobs),
                   'states', json_group_array(json_object('template', '{jobs} {state}', 'jobs', jobs, 'state', state))), 'unproven'
FROM (SELECT state, count(*) AS jobs FROM without_run GROUP BY state) GROUP BY 1 = 1;

CREATE TEMP VIEW step AS
SELECT json_object('template', 'To go on with run {run}: gpuvet run JOB --resume={run}', 'run', substr(run_id, 1, 8)) AS verdict, started AS moment
FROM listing WHERE state = 'interrupted' AND submission_id IS NULL
UNION ALL
SELECT json_object('template', 'To send what submission {submission} lacks: gpuvet submit --resume={submission}', 'submission', substr(submission_id, 1, 8)), max(submitted)
FROM submitted_jobs WHERE state IN ('not sent', 'never ran', 'unfinished') GROUP BY submission_id;

-- section: verdict
-- render: verdict
SELECT verdict FROM headline UNION ALL SELECT verdict FROM step;

-- part: brief

-- section: answer
SELECT verdict, state FROM headline;

-- The runs of a submission fold into one row for each state. Those that did not finish come first, and then the newest.
-- section: newest
-- render: selection, nodes, results
SELECT json_object('template', iif(submission_id IS NULL, 'run:{id}', 'submission:{id}'), 'id', substr(coalesce(submission_id, run_id), 1, 8)) AS selection, job, state AS progress,
       json_object('template', '[{nodes:some_hosts}][{count}]', 'count', iif(count(node) = 0, sum(nodes), NULL), 'nodes', json_group_array(node) FILTER (WHERE node IS NOT NULL)) AS nodes,
       json_object('template', '[{done} of {planned}][, {failed} failed]', 'done', sum(done), 'planned', sum(planned), 'failed', nullif(sum(failed), 0)) AS results,
       replace(substr(min(started), 1, 16), 'T', ' ') AS started, min(detail) AS detail
FROM (SELECT submission_id, run_id, job, state, nodes, done, planned, failed, started, detail, NULL AS node FROM listing
      UNION ALL SELECT submission_id, NULL, job, state, NULL, NULL, NULL, NULL, submitted, detail, node FROM without_run)
GROUP BY coalesce(submission_id, run_id), state ORDER BY state = 'complete', min(started) DESC;

-- section: next
SELECT verdict FROM (SELECT verdict FROM step ORDER BY moment DESC LIMIT 3)
UNION ALL SELECT json_object('template', 'To see the newest run''s results: gpuvet report --select {selection}', 'selection', iif(submission_id IS NULL, 'run:latest', 'submission:latest'))
FROM (SELECT submission_id FROM listing ORDER BY started DESC LIMIT 1);
