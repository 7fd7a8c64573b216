-- Each run's state and progress, also while it runs, and submitted jobs that have no run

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

-- section: verdict
WITH sentences (place, verdict) AS (
    SELECT 1, printf('%d run%s: %d complete, %d interrupted, %d running or killed.', count(*),
                     iif(count(*) = 1, '', 's'), total(state = 'complete'),
                     total(state = 'interrupted'), total(state = 'running'))
    FROM listing
    UNION ALL
    SELECT 2, printf('Submitted jobs with no run, %s: %d.', state, count(*)) FROM without_run GROUP BY state
    UNION ALL
    SELECT 3, printf('To go on with run %.8s: gpuvet run JOB --resume=%.8s', run_id, run_id)
    FROM listing WHERE state = 'interrupted' AND submission_id IS NULL
    UNION ALL
    SELECT DISTINCT 4, printf('To send what submission %.8s lacks: gpuvet submit --resume=%.8s, with the same --db',
                              submission_id, submission_id)
    FROM submitted_jobs WHERE state IN ('not sent', 'never ran', 'unfinished')
)
SELECT verdict FROM sentences ORDER BY place;
