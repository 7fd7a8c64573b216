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
-- As in check, a second run of the job counts against an offer only if the user named the job.
DELETE FROM clause_result WHERE clause = 'job retries' AND :job IS NULL;
.read '|gpuvet generate rules/order_findings'

-- An offer that never ran the job has one alert for that, and needs none for each card.
DELETE FROM finding WHERE json_extract(facts, '$.clause') GLOB 'job *' AND node IN (SELECT node FROM node WHERE owner NOT IN (SELECT offer FROM job_outcome));

.read '|gpuvet generate rules/offer_findings'
.read '|gpuvet generate rules/blame'

-- A slow or unhealthy card or network raises an alert, but its rates are true and can be scored. Any other alert but a warning, and any
-- clause of the order that is not met, leaves an offer without a score.
CREATE TEMP TABLE ill_health (kind PRIMARY KEY);
INSERT INTO ill_health VALUES ('slow'), ('slow_rail'), ('slow_group'), ('intermittent'), ('scattered'), ('fades'), ('throttled'), ('narrow_link'), ('nvlinks'),
                              ('ecc_errors'), ('pcie_replays'), ('xid'), ('remapped_rows'), ('retired_pages'), ('recovery_action'),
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
       iif(is_complete, NULL, 'incomplete') AS finding, per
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
SELECT * FROM (SELECT owner AS offer, message, is_reason, count(*) OVER own - 1 AS more, row_number() OVER (own ORDER BY rule NOT IN ('other_currency', 'other_period'), grade, rule GLOB '*clause', subject <> 'data', kind NOT IN ('hidden', 'stale'), id) AS place
               FROM (SELECT rowid AS id, *, rule GLOB '*clause' OR kind NOT IN ill_health AS is_reason FROM alert WHERE grade < 3 AND owner IS NOT NULL)
               WINDOW own AS (PARTITION BY owner, is_reason))
WHERE place = 1;

CREATE TEMP VIEW placed AS SELECT *, row_number() OVER (ORDER BY score DESC, offer) AS place, round(score, 1) AS shown_score FROM scored;

-- Runs differ by a percent or two, so a smaller lead decides nothing.
CREATE TEMP VIEW headline AS
SELECT 1 AS place, json_object(
    'template', CASE WHEN second.score IS NULL THEN '{offer} is the only offer with a score, over {cases} measured {cases|case|cases}.'
                     WHEN first.score < 1.02 * second.score
                     THEN '{offer} scores {score}, against {second_score} for {second}, over {cases} measured {cases|case|cases}. That is too close to call, since two runs can differ by 2%.'
                     ELSE '{offer} scores highest, with {score} against {second_score} for {second}, over {cases} measured {cases|case|cases}.' END,
    'offer', first.offer, 'score', first.shown_score, 'second', second.offer, 'second_score', second.shown_score, 'cases', (SELECT count(*) FROM weight)) AS sentence
FROM placed AS first LEFT JOIN placed AS second ON second.place = 2 WHERE first.place = 1 AND first.score IS NOT NULL
UNION ALL
SELECT 2, message FROM alert WHERE owner IS NULL;

CREATE TEMP TABLE terms AS
SELECT json_object('template', 'The cases are those of the job {job}[, which {votes} of {voters} {voters|vendor|vendors} ran].[ The weights are those of {weights}.][ The minimums are those of {order}.][ {reference} scores 100.]',
                   'job', job, 'votes', (SELECT votes FROM taken_job), 'voters', (SELECT count(DISTINCT voter) FROM voting_run), 'weights', :weights, 'order', :order,
                   'reference', (SELECT offer FROM reference)) AS sentence
FROM ordered WHERE job IS NOT NULL OR :job IS NOT NULL;

CREATE TEMP VIEW offer_fault AS
SELECT offer, is_reason, more, message,
       json_object('template', iif(is_reason, 'No score for {offer}: {message}[ The section alerts has {more} more.]', '{offer} has a score, and a fault: {message}[ The section alerts has {more} more.]'),
                   'offer', offer, 'message', json(message), 'more', nullif(more, 0)) AS sentence
FROM offer_alert JOIN scored USING (offer) WHERE is_reason OR score IS NOT NULL;

CREATE TEMP VIEW case_left_out AS
SELECT weight > 0 AS has_weight, json_object(
    'template', iif(weight, '{count} {count|case is|cases are} left out, since no scored offer can run {count|it|them}{count|:|, such as} {work}.',
                            '{count} {count|case is|cases are} not among the weights, and {count|weighs|weigh} nothing{count|:|, such as} {work}.'),
    'count', count(*), 'first', min(tender_case), 'work', work_json) AS sentence
FROM tender_case WHERE tender_case NOT IN (SELECT tender_case FROM weight) AND EXISTS (SELECT 1 FROM reference) GROUP BY weight > 0;

CREATE TEMP VIEW offer_warning AS SELECT owner AS offer, message AS sentence FROM alert WHERE grade = 3 AND node IN (SELECT node FROM whole_offer);

-- section: verdict
-- render: verdict
SELECT sentence AS verdict FROM (
    SELECT place, '' AS offer, sentence FROM headline
    UNION ALL SELECT 3, '', sentence FROM terms
    UNION ALL SELECT 4, has_weight, sentence FROM case_left_out
    UNION ALL SELECT iif(is_reason, 5, 6), offer, sentence FROM offer_fault
    UNION ALL SELECT 7, offer, sentence FROM offer_warning)
ORDER BY place, offer;

-- part: brief

-- The table of offers names the machines.
-- section: scope
SELECT sentence FROM terms
UNION ALL
SELECT json_object('template', iif(date(min(measured_at)) = date(max(measured_at)), 'Measured on {last:date}.', 'Measured from {first:date} to {last:date}.'),
                   'first', min(measured_at), 'last', max(measured_at))
FROM job_outcome GROUP BY 1 = 1;

-- section: answer
SELECT sentence, iif(place = 2, 'unproven', NULL) AS state FROM headline
UNION ALL
SELECT json_object('template', '{offer} has a fault in its results.', 'offer', offer), 'warning' FROM placed JOIN offer_fault USING (offer) WHERE place = 1 AND score IS NOT NULL
UNION ALL
SELECT json_object('template', '{count} of the {offers} offers {count|has|have} no score.', 'count', count(*), 'offers', (SELECT count(*) FROM scored)), NULL
FROM scored WHERE score IS NULL AND EXISTS (SELECT 1 FROM reference) GROUP BY 1 = 1;

-- section: offers
-- render: GPUs, price, relative_speed
SELECT iif(score IS NULL, NULL, rank() OVER (ORDER BY score DESC)) AS rank, offer, json_object('template', '{gpus} × {gpu}', 'gpus', gpus * servers, 'gpu', gpu) AS "GPUs",
       json_object('template', '{price:money}[/{per}]', 'price', price, 'per', per, 'currency', currency) AS price, json_object('template', '[{speed:times}]', 'speed', speed) AS relative_speed,
       iif(score IS NULL, NULL, printf('%.1f', shown_score)) AS score
FROM placed WHERE place <= 12 ORDER BY place;

-- The faults of the offers that lead come first.
-- section: faults
-- render: finding
SELECT offer, iif(is_reason, 'no score', 'has a fault') AS outcome, json_object('template', '{message}[ ({more} more {more|alert|alerts})]', 'message', json(message), 'more', nullif(more, 0)) AS finding
FROM offer_fault JOIN placed USING (offer) ORDER BY place LIMIT 6;

-- section: cautions
SELECT json_object('template', 'The tables show [the first 12 of {offers} offers][{joint}6 of the {faults} offers with a fault or no score].', 'offers', iif(offers > 12, offers, NULL),
                   'joint', iif(offers > 12, ', and ', ''), 'faults', iif(faults > 6, faults, NULL))
FROM (SELECT count(*) AS offers, (SELECT count(*) FROM offer_fault) AS faults FROM scored) WHERE offers > 12 OR faults > 6
UNION ALL SELECT * FROM (SELECT sentence FROM offer_warning JOIN placed USING (offer) WHERE score IS NOT NULL ORDER BY place)
UNION ALL SELECT sentence FROM case_left_out;

.read '|gpuvet generate rules/alert_folds'

-- section: next
SELECT * FROM (SELECT action FROM alert_step LIMIT 2)
UNION ALL SELECT 'If the vendors were sent another job, name it with --param job=FILE.' FROM taken_job
UNION ALL SELECT 'A vendor''s results can be forged. Put the rates into the contract, and on delivery run the job and gpuvet check.' FROM reference;

-- part: charts

-- section: score_chart
-- chart: ranges
-- title: Speed for the price
-- caption: The score of each offer that has one; more is better. The dashed line is the reference offer's score.
-- x_label: Score
-- x_scale: zero
-- render: name
SELECT json_object('template', '{offer} ({gpus} × {gpu})', 'offer', offer, 'gpus', gpus * servers, 'gpu', gpu) AS name, score AS x, 100 AS from_x
FROM placed WHERE score IS NOT NULL AND place <= 24 ORDER BY place;
