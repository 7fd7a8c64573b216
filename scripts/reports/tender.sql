-- Which offer gives the most measured speed for its price?
--
-- An offer's score is the weighted geometric mean of its speeds against a reference's, for its price.
-- docs/tender.md explains the score, and when an offer has none.
--
-- :job is the job that the vendors were sent, :order holds the minimums, and :weights is the file of weights.
-- :reference names the offer that scores 100; without it, that is the cheapest one with a score.
--
-- needs: tender

.read '|gpuvet generate rules/tender_job'
CREATE TEMP TABLE tolerance AS SELECT NULL AS slowness, NULL AS peers, NULL AS fading, json_extract(clauses, '$.max_age') AS max_age FROM ordered;
.read '|gpuvet generate rules/tolerance'
.read '|gpuvet generate rules/tables'
.read '|gpuvet generate rules/offer_cards'
.read '|gpuvet generate rules/measurements'
.read '|gpuvet generate rules/failures'

-- These rules hold a card against the others of the same name. While they run, the name includes the offer, so that no
-- vendor's cards are the peers of another's.
UPDATE card_detail SET device = json_array(device, (SELECT owner FROM card JOIN node USING (node) WHERE card = card_detail.card));
.read '|gpuvet generate rules/sensors'
.read '|gpuvet generate rules/limits'
.read '|gpuvet generate rules/peers'
.read '|gpuvet generate rules/pairs'
.read '|gpuvet generate rules/collectives'
UPDATE card_detail SET device = json_extract(device, '$[0]');
.read '|gpuvet generate rules/network'

.read '|gpuvet generate rules/job'
.read '|gpuvet generate rules/offer_rates'
.read '|gpuvet generate rules/order'
.read '|gpuvet generate rules/order_rates'
.read '|gpuvet generate rules/order_job'
.read '|gpuvet generate rules/order_spread'
-- As in check, it takes a job that was named to object to a second run.
DELETE FROM clause_result WHERE clause = 'job retries' AND :job IS NULL;
.read '|gpuvet generate rules/order_findings'

-- An offer that never ran the job has one alert for that, and needs none for each card.
DELETE FROM finding WHERE json_extract(facts, '$.clause') GLOB 'job *' AND node IN (SELECT node FROM node WHERE owner NOT IN (SELECT offer FROM job_outcome));

.read '|gpuvet generate rules/offer_findings'
.read '|gpuvet generate rules/blame'

-- A slow or unhealthy card raises an alert, but its rates are true and can be scored. Any other alert but a warning, and any
-- clause of the order that is not met, leaves an offer without a score.
CREATE TEMP TABLE ill_health (kind PRIMARY KEY);
INSERT INTO ill_health VALUES ('slow'), ('intermittent'), ('scattered'), ('fades'), ('throttled'), ('narrow_link'), ('nvlinks'), ('ecc_errors'), ('pcie_replays'), ('xid'), ('remapped_rows'),
                              ('port_down'), ('slow_port'), ('port_errors');
CREATE TEMP TABLE bid AS
SELECT quote.*, offer NOT IN (SELECT owner FROM finding_of_kind JOIN node USING (node) LEFT JOIN card USING (card)
                              WHERE severity <> 'warning' AND card.is_selected IS NOT 0 AND (rule GLOB '*clause' OR kind NOT IN ill_health)) AS is_complete
FROM quote;

-- In a case that its kind of server cannot run, an offer gets the lowest rate of the scored offers that can. If there are
-- none, the case is left out. So no offer can take a case out of the tender, and none gains by being unable to run it.
INSERT INTO offer_rate
SELECT offer, tender_case, rate, unit, 1 FROM lacking JOIN (
    SELECT tender_case, min(rate) AS rate, unit FROM offer_rate JOIN bid USING (offer) WHERE is_complete AND is_merged = (SELECT min(is_merged) FROM offered) GROUP BY tender_case)
USING (tender_case) WHERE is_by_layout;
CREATE TEMP TABLE weight AS
SELECT * FROM tender_case WHERE weight AND tender_case IN (
    SELECT tender_case FROM offer_rate JOIN bid USING (offer) WHERE is_complete GROUP BY tender_case HAVING count(*) = (SELECT sum(is_complete) FROM bid));

CREATE TEMP TABLE reference AS
SELECT * FROM bid WHERE is_complete AND coalesce(offer = CAST(:reference AS TEXT), 1) AND EXISTS (SELECT 1 FROM weight) ORDER BY is_merged, price, offer LIMIT 1;
INSERT INTO finding (rule, severity, subject, facts)
SELECT iif(:reference IS NULL, 'no_score', 'no_score/reference'), 'unproven', 'data', json_object('reference', :reference)
WHERE NOT EXISTS (SELECT 1 FROM reference) AND EXISTS (SELECT 1 FROM bid);

.read '|gpuvet generate rules/alerts'

-- Of the whole offer: its GPUs times the rate of one.
CREATE TEMP TABLE ratio AS
SELECT bid.offer, workload_key, conditions_in_words, weight, own.rate, own.unit, own.is_stand_in,
       own.rate * bid.gpus * bid.servers / (other.rate * reference.gpus * reference.servers) AS ratio
FROM bid JOIN offer_rate AS own USING (offer) JOIN weight USING (tender_case), reference
JOIN offer_rate AS other USING (tender_case) WHERE other.offer = reference.offer AND bid.is_complete;

-- SQLite before 3.35 has no logarithm and no power, so both are series here, good to ten digits.
CREATE TEMP TABLE mean AS
WITH RECURSIVE halved (offer, weight, x, twos) AS (
    SELECT offer, weight, ratio, 0 FROM ratio
    UNION ALL SELECT offer, weight, iif(x > 1, x / 2, x * 2), twos + iif(x > 1, 1, -1) FROM halved WHERE x NOT BETWEEN 0.7 AND 1.4 AND abs(twos) < 64),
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
-- heading: workload_key, conditions
SELECT workload_key, weight, offer, rate AS gpu_rate, unit, ratio, nullif(conditions_in_words, '') AS conditions, iif(is_stand_in, 'stand-in', NULL) AS basis
FROM ratio ORDER BY workload_key, conditions_in_words, offer;

-- section: alerts
-- render: message, action
SELECT severity, kind, subject, host, pci_address, device_id, serial, peer_host, peer_device_id, first_seen, last_seen, message, action, owner AS offer FROM alert ORDER BY rowid;

-- An offer's worst reason for having no score, and its worst other fault. A reason that the vendor can act on comes first.
CREATE TEMP TABLE offer_alert AS
SELECT * FROM (SELECT owner AS offer, message, is_reason, count(*) OVER own - 1 AS more, row_number() OVER (own ORDER BY rule <> 'other_currency', grade, rule GLOB '*clause', subject <> 'data', kind NOT IN ('hidden', 'stale'), id) AS place
               FROM (SELECT rowid AS id, *, rule GLOB '*clause' OR kind NOT IN ill_health AS is_reason FROM alert WHERE grade < 3 AND owner IS NOT NULL)
               WINDOW own AS (PARTITION BY owner, is_reason))
WHERE place = 1;

CREATE TEMP TABLE sentence AS
SELECT place, verdict FROM (
    SELECT 1 AS place, '' AS offer, json_object(
        'template', '{offer} {scores|is the only offer with a score|scores highest}, with {score} against 100 for {reference}, over {cases} measured {cases|case|cases}.',
        'offer', scored.offer, 'scores', count(score), 'score', round(max(score), 1), 'reference', reference.offer, 'cases', (SELECT count(*) FROM weight)) AS verdict
    FROM scored, reference GROUP BY reference.offer
    UNION ALL
    SELECT 2, rowid, message FROM alert WHERE owner IS NULL
    UNION ALL
    SELECT 3, '', json_object(
        'template', 'The cases are those of the job {job}[, which {votes} of {voters} {voters|vendor|vendors} ran; --param job=FILE names another job]'
                    || '.[ The weights are those of {weights}.][ The minimums are those of {order}.]',
        'job', job, 'votes', (SELECT votes FROM taken_job), 'voters', (SELECT count(DISTINCT voter) FROM voting_run), 'weights', :weights, 'order', :order)
    FROM ordered WHERE job IS NOT NULL OR :job IS NOT NULL
    UNION ALL
    SELECT 4, weight > 0, json_object(
        'template', iif(weight, '{count} {count|case is|cases are} left out, since no scored offer can run {count|it|them}: {works}.',
                                '{count} {count|case is|cases are} not among the weights, and {count|weighs|weigh} nothing: {works}.'), 'count', count(*), 'works', json_group_array(json(work_json)))
    FROM tender_case WHERE tender_case NOT IN (SELECT tender_case FROM weight) AND EXISTS (SELECT 1 FROM reference) GROUP BY weight > 0
    UNION ALL
    SELECT iif(is_reason, 5, 6), offer, json_object(
        'template', iif(is_reason, 'No score for {offer}: ', '{offer} has a score, and a fault: ') || '{message}[ The section alerts has {more} more.]',
        'offer', offer, 'message', json(message), 'more', nullif(more, 0))
    FROM offer_alert JOIN scored USING (offer) WHERE is_reason OR score IS NOT NULL
    UNION ALL
    SELECT 7, owner, message FROM alert WHERE grade = 3 AND node IN (SELECT node FROM whole_offer))
ORDER BY place, offer;

-- section: verdict
-- render: verdict
SELECT verdict FROM sentence ORDER BY rowid;

-- part: brief

-- section: answer
SELECT verdict FROM sentence WHERE place <= 3 ORDER BY rowid;

-- section: offers
SELECT iif(score IS NULL, NULL, rank() OVER (ORDER BY score DESC)) AS rank, offer, gpu AS model, gpus * servers AS cards, price, currency, score
FROM scored ORDER BY score DESC, offer;

-- section: cautions
SELECT verdict FROM sentence WHERE place > 3 ORDER BY place = 4, rowid;

.read '|gpuvet generate rules/alert_folds'

-- section: next
SELECT action FROM alert_step
UNION ALL SELECT 'A vendor''s results can be forged. Put the rates into the contract, and on delivery run the job and gpuvet check.' FROM reference;
