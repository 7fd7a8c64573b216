-- Takes the rates that are not credible out of the table `figure`, and says which results a study lacks.

.read '|gpuvet generate rules/figures_above_limit'
.read '|gpuvet generate rules/lost_results'
CREATE TEMP TABLE left_out AS
SELECT benchmark, message FROM lost_results
UNION ALL
SELECT benchmark, json_object('template', 'Results of {benchmark} on {hosts:some_hosts} are past the card''s limit or have a doubtful timer, and are left out. For the card: gpuvet report fleet',
                              'benchmark', benchmark, 'hosts', json_group_array(DISTINCT host))
FROM figure JOIN node USING (node) WHERE objection IS NOT NULL GROUP BY benchmark;
DELETE FROM figure WHERE objection IS NOT NULL;
