-- What one GPU's copies show: the cost of pageable memory, far memory, a busy network, shared cards and small copies.

-- Each variant of a copy (pageable memory, far memory, a busy network), at the largest size at which a plain copy also ran.
CREATE TEMP TABLE contrast AS
SELECT gpu, study, CASE WHEN other.is_busy THEN 'busy' WHEN other.numa = 'far' THEN 'far' ELSE other.memory END AS way,
       max(other.size) AS size, other.rate, plain.rate AS plain_rate,
       other.rate < bar * plain.rate AND other.high < plain.low AS is_slower,
       (SELECT value FROM main.metrics WHERE (result_id, name) = (other.result_id, 'network_rate')) AS network_rate
FROM copy AS other JOIN plain USING (gpu, node, backend, direction, members, size)
JOIN study USING (node, backend, direction), settings
WHERE members = 1 AND other.numa <> 'any' AND other.is_busy + (other.numa = 'far') + (other.memory <> 'pinned') = 1
GROUP BY gpu, study, way;
CREATE INDEX temp.contrast_by_study ON contrast (study);

-- Ranks on one card take turns, whatever its link could carry.
CREATE TEMP TABLE sharing AS
SELECT study, gpu, slots AS ranks, rate, low, high, max(iif(slots = 1, rate, NULL)) OVER (PARTITION BY study, gpu) AS alone,
       max(slots) OVER (PARTITION BY study, gpu) AS most
FROM plain JOIN study USING (node, backend, direction, size) WHERE members = slots;
DELETE FROM sharing WHERE most = 1;

-- A copy's time is interpolated linearly between two measured sizes.
CREATE TEMP TABLE half AS
SELECT study, gpu, peak, min(size),
       peak / 2 * (smaller / slower - smaller * slope) / (1 - peak / 2 * slope) AS half_size
FROM (SELECT *, (size / rate - smaller / slower) / (size - smaller) AS slope
      FROM (SELECT study, gpu, plain.size, rate, lag(plain.size) OVER sizes AS smaller, lag(rate) OVER sizes AS slower,
                   max(rate) OVER (PARTITION BY study, gpu) AS peak
            FROM plain JOIN study USING (node, backend, direction) WHERE members = 1
            WINDOW sizes AS (PARTITION BY study, gpu ORDER BY plain.size)))
WHERE slower < peak / 2 AND rate >= peak / 2 GROUP BY study, gpu;
CREATE INDEX temp.half_by_study ON half (study);

-- Work with more flops for each uploaded byte takes longer to compute than to upload.
CREATE TEMP TABLE ridge AS
WITH arithmetic AS (
    SELECT gpu, json_extract(params, '$.precision') AS precision, max(rate) AS gflops, 'measured' AS basis
    FROM figure
    WHERE benchmark = 'flops' AND json_extract(params, '$.intensity') = 'max' AND changed_conditions = '{}' AND members = 1
    GROUP BY gpu, precision),
known AS (
    SELECT * FROM arithmetic
    UNION ALL SELECT gpu, precision, iif(precision = 'fp32', peak_fp32, peak_fp64), 'rated'
    FROM gpu, (SELECT 'fp32' AS precision UNION SELECT 'fp64') WHERE gpu || precision NOT IN (SELECT gpu || precision FROM arithmetic))
SELECT study, gpu, precision, gflops, basis, gflops / max(iif(members = 1, rate, NULL)) AS alone,
       iif(max(members) > 1, gflops / min(rate), NULL) AS contended
FROM member JOIN study USING (study) JOIN known USING (gpu)
WHERE direction = 'h2d' AND gflops IS NOT NULL GROUP BY study, gpu, precision;
CREATE INDEX temp.ridge_by_study ON ridge (study);

-- A card that is slow alone, although its link is as fast as the others', is not typical either.
CREATE TEMP TABLE slow_alone AS
SELECT study, gpu, rate, usual
FROM (SELECT study, gpu, rate, high, (sum(rate) OVER alike - rate) / (count(*) OVER alike - 1) AS usual, (sum(low) OVER alike - low) / (count(*) OVER alike - 1) AS usual_low
      FROM member JOIN gpu USING (gpu) WHERE members = 1 AND is_typical WINDOW alike AS (PARTITION BY study, device)), settings
WHERE rate < bar * usual AND high < usual_low;
UPDATE gpu SET is_typical = 0 WHERE gpu IN (SELECT gpu FROM slow_alone);

-- The means of a study's typical cards of one model. `better_size` is a size of copy that is clearly faster than the study's.
-- A card that beats its PCIe link has another path to the host, as in Grace Hopper.
CREATE TEMP TABLE typical AS
WITH by_size AS (
    SELECT study, device, plain.size, plain.size = study.size AS is_studied, avg(rate) AS rate, avg(low) AS low, avg(high) AS high,
           iif(direction = 'both', 2, 1) * avg(link_gbs) AS link_gbs
    FROM plain JOIN study USING (node, backend, direction) JOIN gpu USING (gpu, node) WHERE members = 1 AND is_typical GROUP BY study, device, plain.size)
SELECT study, device, own.size, own.rate, iif(own.rate <= own.link_gbs, own.rate / own.link_gbs, NULL) AS link_share, better.size AS better_size, max(better.rate) AS better_rate,
       (SELECT avg(rate / plain_rate) FROM contrast CROSS JOIN gpu USING (gpu) WHERE (study, device, way) = (own.study, own.device, 'pageable') AND is_typical) AS pageable_share,
       (SELECT avg(half_size) FROM half CROSS JOIN gpu USING (gpu) WHERE (study, device) = (own.study, own.device) AND is_typical) AS half_size
FROM (SELECT * FROM by_size, settings WHERE is_studied) AS own
LEFT JOIN (SELECT study AS of_study, device AS of_device, size, rate, low FROM by_size) AS better
ON (of_study, of_device) = (study, device) AND own.rate < bar * better.rate AND own.high < better.low
GROUP BY study, device;
CREATE INDEX temp.typical_by_study ON typical (study);
