-- A tender's score: each offer's weighted geometric mean of speeds against a reference, for its price
--
-- Only what gpuvet measured counts. Publish this file with the tender, after putting in your own weights.
--
-- :reference names the offer that scores 100; without it, that is the cheapest complete one.

-- An offer's devices are those of its host, tag or run, and otherwise all with its GPU.
CREATE TEMP TABLE choice AS
WITH RECURSIVE split (offer, rest, part) AS (
    SELECT offer, selection || ',', NULL FROM offers
    UNION ALL
    SELECT offer, substr(rest, instr(rest, ',') + 1), trim(substr(rest, 1, instr(rest, ',') - 1)) FROM split WHERE rest <> '')
SELECT offer, lower(substr(part, 1, instr(part, ':') - 1)) AS kind, substr(part, instr(part, ':') + 1) AS name FROM split WHERE part <> '';

CREATE TEMP TABLE offered AS
SELECT offer, gpu, device_key, device_id, device, seen, gpu COLLATE NOCASE IN (coalesce(catalogue_name, ''), device) AS is_as_quoted
FROM offers, devices JOIN (SELECT run_id, submission_id, tags, started = max(started) OVER () AS is_latest FROM main.runs) USING (run_id)
WHERE NOT is_imported AND (is_as_quoted OR selection IS NOT NULL AND catalogue_name IS NULL) AND NOT EXISTS (
    SELECT 1 FROM choice WHERE choice.offer = offers.offer GROUP BY kind, iif(kind = 'tag', substr(name, 1, instr(name, '=')), '')
    HAVING NOT max(CASE kind WHEN 'host' THEN host = name COLLATE NOCASE WHEN 'run' THEN instr(run_id, lower(name)) = 1 OR name = 'latest' AND is_latest
                             WHEN 'submission' THEN instr(coalesce(submission_id, ''), lower(name)) = 1 WHEN 'device' THEN instr(lower(device), lower(name)) > 0
                             WHEN 'tag' THEN name IN (SELECT key || '=' || value FROM json_each(tags)) ELSE kind = 'backend' END));
-- A device that the catalogue does not know counts only where the quoted card is not there.
DELETE FROM offered WHERE NOT is_as_quoted AND offer IN (SELECT offer FROM offered WHERE is_as_quoted);

-- The mean over an offer's cards in their newest run, with its best back end and library. A case does not count
-- if it failed on one of them, or is past the card's limit.
CREATE TEMP TABLE speed AS
SELECT offer, workload_key, max(rate) AS rate, unit FROM (
    SELECT offer, workload_key, avg(rate) AS rate, unit FROM (
        SELECT offer, workload_key, params, backend, rate, unit, status, flags,
               rank() OVER (PARTITION BY offer, device_id, params, backend, workload_key ORDER BY seen DESC) AS age
        FROM offered JOIN results USING (device_key, device_id)
        WHERE status <> 'skipped' AND members = 1 AND json_remove(changed_conditions, '$.concurrency', '$.duration') = '{}'
          AND coalesce((SELECT max(backend = lower(name)) FROM choice WHERE (choice.offer, kind) = (offered.offer, 'backend')), 1))
    WHERE age = 1 GROUP BY offer, workload_key, params, backend
    HAVING min(status = 'ok' AND (instr(flags, 'in_cache') OR NOT instr(flags, 'above_limit'))))
GROUP BY offer, workload_key;

-- The weights: here every case that any offer has, equally. Yours might be
--   VALUES ('fft/1 batch=1 placement=out precision=fp64 shape=1024x1024 transform=c2c', 3), ('stream/1 kernel=triad precision=fp64 size=1GiB', 1);
CREATE TEMP TABLE weight (workload_key PRIMARY KEY, weight);
INSERT INTO weight
SELECT DISTINCT workload_key, 1 FROM speed;

CREATE TEMP TABLE bid AS
SELECT offers.*, is_comparable, count(*) - count(rate) AS lacking, count(workload_key) > 0 AND count(rate) = count(*) AND is_comparable AS is_complete
FROM offers JOIN offer_origins USING (offer) LEFT JOIN weight LEFT JOIN speed USING (offer, workload_key) GROUP BY offer;

CREATE TEMP TABLE reference AS
SELECT * FROM bid WHERE is_complete AND coalesce(offer = :reference, 1) ORDER BY price, offer LIMIT 1;

-- Of the whole offer: its GPUs times the rate of one.
CREATE TEMP TABLE ratio AS
SELECT bid.offer, workload_key, weight, own.rate, own.unit, own.rate * bid.gpus * bid.servers / (other.rate * reference.gpus * reference.servers) AS ratio
FROM bid JOIN speed AS own USING (offer) JOIN weight USING (workload_key), reference
JOIN speed AS other USING (workload_key) WHERE other.offer = reference.offer AND bid.is_complete;

-- SQLite before 3.35 has no logarithm and no power, so both are series here, good to ten digits.
CREATE TEMP TABLE mean AS
WITH RECURSIVE halved (offer, weight, x, twos) AS (
    SELECT offer, weight, ratio, 0 FROM ratio
    UNION ALL SELECT offer, weight, iif(x > 1, x / 2, x * 2), twos + iif(x > 1, 1, -1) FROM halved WHERE x NOT BETWEEN 0.7 AND 1.4),
logarithm AS (
    SELECT offer, sum(weight * (twos * 0.693147180559945 + 2 * z * (1 + w * (1 / 3.0 + w * (1 / 5.0 + w * (1 / 7.0 + w * (1 / 9.0 + w / 11))))))) / sum(weight) AS y
    FROM (SELECT *, (x - 1) / (x + 1) AS z, (x - 1) * (x - 1) / (x + 1) / (x + 1) AS w FROM halved WHERE x BETWEEN 0.7 AND 1.4) GROUP BY offer),
series (offer, y, n, term) AS (SELECT offer, y, 1, 1.0 FROM logarithm UNION ALL SELECT offer, y, n + 1, term * abs(y) / n FROM series WHERE n < 80)
SELECT offer, iif(y < 0, 1 / sum(term), sum(term)) AS speed FROM series GROUP BY offer;

CREATE TEMP TABLE scored AS
SELECT bid.*, speed, 100 * speed * reference.price / bid.price AS score FROM bid LEFT JOIN mean USING (offer) LEFT JOIN reference ON 1;

-- section: scores
SELECT iif(score IS NULL, NULL, rank() OVER (ORDER BY score DESC)) AS rank, offer, gpu, gpus, servers, price, currency, speed AS geometric_mean, score,
       iif(is_complete, NULL, 'incomplete') AS finding
FROM scored ORDER BY score DESC, offer;

-- section: cases
-- heading: workload_key
SELECT workload_key, weight, offer, rate AS gpu_rate, unit, ratio FROM ratio ORDER BY workload_key, offer;

-- section: verdict
SELECT verdict FROM (
    SELECT 1 AS place, printf('%s %s, with %.1f against 100 for %s, over %d measured case%s.', scored.offer,
                              iif(count(score) > 1, 'scores highest', 'is the only offer with a score'), max(score), reference.offer,
                              (SELECT count(*) FROM weight), iif((SELECT count(*) FROM weight) = 1, '', 's')) AS verdict
    FROM scored, reference GROUP BY reference.offer
    UNION ALL
    SELECT 2, CASE WHEN NOT EXISTS (SELECT 1 FROM bid) THEN 'There are no offers. Import the quotes first.'
                   WHEN :reference IS NULL THEN 'No offer was measured in every case, so none has a score.'
                   ELSE printf('The reference %s is no offer that was measured in every case, so none has a score.', :reference) END
    WHERE NOT EXISTS (SELECT 1 FROM reference)
    UNION ALL
    SELECT 3, printf('%s has no score: %s.', offer,
                     CASE WHEN NOT is_comparable THEN printf('it is in %s, and the other offers are not', currency)
                          WHEN offer IN (SELECT offer FROM speed) THEN printf('it has no sound result in %d of the cases', lacking) ELSE 'it has no sound result' END)
    FROM bid WHERE NOT is_complete
    UNION ALL
    SELECT 4, printf('%s quotes %s, and was measured on %s.', offer, gpu, group_concat(DISTINCT device)) FROM offered WHERE NOT is_as_quoted GROUP BY offer)
ORDER BY place, verdict;
