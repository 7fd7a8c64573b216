-- How well `gpuvet predict` does, wherever the database has the same work on two cards
--
-- needs: predictions

-- gpuvet fills this table: each figure is predicted from the same work on every other GPU model.
CREATE TEMP TABLE IF NOT EXISTS predictions (source, target, benchmark, workload, seconds, seconds_low, seconds_high, actual_seconds);

CREATE TEMP TABLE miss AS
SELECT source, target, benchmark, workload, seconds, seconds_low, seconds_high, actual_seconds, abs(seconds / actual_seconds - 1) AS error,
       actual_seconds BETWEEN seconds_low AND seconds_high AS is_held, seconds_high / seconds_low AS width
FROM predictions WHERE seconds IS NOT NULL;

-- Predictions are scored for each benchmark and pair of GPU models. The row without names covers all predictions.
CREATE TEMP TABLE score AS
SELECT source, target, benchmark, cases, avg(iif(by_error IN ((cases + 1) / 2, cases / 2 + 1), error, NULL)) AS median,
       min(iif(by_error >= 0.9 * cases, error, NULL)) AS ninetieth, avg(is_held) AS held,
       avg(iif(by_width IN ((cases + 1) / 2, cases / 2 + 1), width, NULL)) AS width
FROM (SELECT *, count(*) OVER alike AS cases, row_number() OVER (alike ORDER BY error) AS by_error, row_number() OVER (alike ORDER BY width) AS by_width
      FROM (SELECT source, target, benchmark, error, is_held, width FROM miss UNION ALL SELECT NULL, NULL, NULL, error, is_held, width FROM miss)
      WINDOW alike AS (PARTITION BY source, target, benchmark))
GROUP BY source, target, benchmark;

-- section: scores
SELECT coalesce(source, 'all') AS source, coalesce(target, 'all') AS target, coalesce(benchmark, 'all') AS benchmark, cases,
       median AS median_error_share, ninetieth AS p90_error_share, held AS held_share, width AS high_over_low
FROM score ORDER BY source IS NULL, 1, 2, 3;

-- section: worst
SELECT source, target, workload, seconds AS predicted_seconds, seconds_low AS low_seconds, seconds_high AS high_seconds, actual_seconds,
       error AS error_share
FROM miss ORDER BY error DESC LIMIT 10;

-- section: verdict
SELECT printf('Over %d predictions, the median error is %.1f%%, and nine in ten are within %.1f%%. The 80%% interval holds the truth in %.0f%%, and its ends are typically a factor of %.2f apart.',
              cases, 100 * median, 100 * ninetieth, 100 * held, width) AS verdict
FROM score WHERE source IS NULL
UNION ALL
SELECT 'No work was done in the same way on two cards whose limits are known, so there is nothing to score. This report needs gpuvet to run it.'
WHERE NOT EXISTS (SELECT 1 FROM score);
