-- A caution for each benchmark whose results failed or could not be used, and so are missing from `figures`.

CREATE TEMP VIEW lost_results AS
SELECT benchmark, json_object('template', '{count} {count|result|results} of {benchmark} on {hosts:some_hosts} failed or could not be used, and {count|is|are} left out. For the cause: gpuvet report summary',
                              'count', sum(results), 'benchmark', benchmark, 'hosts', json(json_group_array(DISTINCT host))) AS message
FROM setbacks GROUP BY benchmark;
