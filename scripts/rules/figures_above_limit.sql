-- Sets the objection `above_limit` in the table `figure`, wherever the card cannot reach the rate. The caller first makes the tables
-- `figure` and `card`.

CREATE TEMP TABLE case_arithmetic (case_key INTEGER PRIMARY KEY, arithmetic);
INSERT INTO case_arithmetic SELECT case_key, arithmetic FROM main.cases;
CREATE TEMP TABLE card_model (card INTEGER PRIMARY KEY, kind, model);
INSERT INTO card_model SELECT card, kind, iif(card.device_id GLOB 'MIG-*', NULL, catalogue_name) FROM card CROSS JOIN main.devices USING (device_key);

CREATE TEMP VIEW claim AS
SELECT figure.rowid AS id, figure.benchmark, case_arithmetic.arithmetic, kind, model, instr(figure.flags, 'in_cache') AND figure.bytes < 1.1e9 AS is_cached,
       figure.flops / figure.seconds / 1e9 AS gflops, figure.bytes / figure.seconds / 1e9 AS memory_gbs, figure.rate / peak_rate AS peak_share
FROM figure CROSS JOIN main.results USING (result_id) CROSS JOIN case_arithmetic USING (case_key) CROSS JOIN card_model USING (card);
.read '|gpuvet generate rules/above_limit'
UPDATE figure SET objection = 'above_limit' WHERE rowid IN above_limit;
