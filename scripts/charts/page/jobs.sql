-- The jobs

-- section: jobs
-- render: gpuvet
SELECT job, tags, nullif(overrides, '[]') AS overrides, count(*) AS runs, sum(state = 'complete') AS complete, sum(done) AS results,
       sum(planned) AS planned, substr(min(started), 1, 10) AS first_day, substr(max(coalesce(finished, started)), 1, 10) AS last_day,
       json_object('template', '{versions:list}', 'versions', json_group_array(DISTINCT version)) AS gpuvet,
       iif(count(*) = 1, substr(run_id, 1, 8), NULL) AS run
FROM runs WHERE NOT is_imported AND run_id IN (SELECT run_id FROM hosts) GROUP BY job, tags, overrides ORDER BY min(started);

-- section: imported
SELECT job AS source, tags, sum(done) AS figures, substr(max(started), 1, 10) AS day
FROM runs WHERE is_imported AND run_id IN (SELECT run_id FROM devices) GROUP BY job, tags ORDER BY min(started);
