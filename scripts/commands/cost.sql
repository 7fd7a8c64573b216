-- Offers, ranked by what a unit of the work costs on each
--
-- gpuvet fills `terms`, `mix`, `quoted`, `other_currency` and `offer_time`, and side.sql the tables named kept_*.
-- docs/buying.md explains the reckoning.

-- One unit of work is each case of the mix, as often as its weight says. Every GPU does units of its own.
CREATE TEMP TABLE priced AS
SELECT *, price + energy_cost AS total_cost, gpus * servers / seconds AS speed, gpus * servers / high AS speed_low, gpus * servers / low AS speed_high
FROM (SELECT quoted.*, years * 31557600 * use AS busy_seconds, coalesce(price > budget, 0) AS is_too_dear,
             coalesce(watts, card_watts * gpus, 0) * servers / 1000.0 * years * 8766 * use * electricity AS energy_cost,
             iif(count(obstacle), NULL, sum(weight * seconds)) AS seconds, iif(count(obstacle), NULL, sum(weight * low)) AS low,
             iif(count(obstacle), NULL, sum(weight * high)) AS high,
             CASE WHEN count(obstacle) THEN 'incomplete' WHEN max(basis = 'predicted') THEN 'predicted' ELSE min(basis) END AS basis,
             min(together) AS together, group_concat(DISTINCT tool) AS tools, quoted.rowid AS line
      FROM quoted JOIN offer_time USING (offer) JOIN mix USING (number), terms GROUP BY offer);

CREATE TEMP TABLE ranked AS
SELECT *, iif(speed IS NULL OR is_too_dear, NULL, row_number() OVER (ORDER BY speed IS NULL OR is_too_dear, total_cost / speed, line)) AS rank,
       total_cost / speed / busy_seconds AS cost_per_work, total_cost / speed_high / busy_seconds AS cost_low,
       total_cost / speed_low / busy_seconds AS cost_high
FROM priced;

-- Runs differ by a percent or two even where their intervals do not. The best breaks even against the second.
CREATE TEMP TABLE ranking AS
SELECT own.*, own.cost_per_work / best.cost_per_work AS against_best,
       own.rank > 1 AND (own.cost_low <= best.cost_high OR own.cost_per_work < 1.02 * best.cost_per_work) AS is_too_close,
       (SELECT cost_per_work FROM ranked WHERE rank = iif(own.rank = 1, 2, 1)) * own.speed * own.busy_seconds - own.energy_cost AS break_even_price,
       (SELECT offer FROM ranked AS other WHERE rank AND other.price <= own.price AND other.offer <> own.offer
                                            AND (other.speed > 1.02 * own.speed OR other.speed = own.speed AND other.price < own.price) ORDER BY rank) AS beaten_by
FROM ranked AS own LEFT JOIN ranked AS best ON best.rank = 1;

.read '|gpuvet generate rules/sides'

-- An offer with a host or tag answers for its whole machine. Any other rests only on the work's results on the model that gave its figures.
CREATE TEMP TABLE used AS
SELECT DISTINCT selection AS side, work, source, origin = 'measured' AS is_measured, rank = 1 AS is_best
FROM offer_time JOIN ranking USING (offer) JOIN mix USING (number) JOIN (SELECT case_key AS work, workload_key FROM main.cases) USING (workload_key);
CREATE INDEX temp.used_by_work ON used (side, work);

-- Old results count here, and so do the doubts about them.
INSERT INTO finding (rule, severity, subject, card, work, last_seen, facts)
SELECT 'not_credible/' || objection, 'unproven', 'data', card, work, measured_at, json_object('rate', rate) FROM outcome, freshness
WHERE objection IN ('inconsistent', 'above_limit', 'timers_differ') AND measured_at < stale_before
  AND NOT EXISTS (SELECT 1 FROM measurement WHERE (card, work) = (outcome.card, outcome.work) AND measured_at > outcome.measured_at);

CREATE TEMP TABLE bearing (id INTEGER PRIMARY KEY, is_on_best);
INSERT INTO bearing
SELECT id, max(is_on_best) FROM (
    SELECT id, side IN (SELECT selection FROM ranking WHERE rank = 1) AS is_on_best FROM side_finding
    WHERE side <> '' AND (severity = 'fail' OR kind IN ('hidden', 'missing', 'not_credible', 'future_date'))
    UNION ALL
    SELECT id, is_best AND source = coalesce(model, device) AND is_measured = (SELECT NOT is_imported FROM main.hosts WHERE host_key = node.host_key)
    FROM side_finding JOIN used USING (side, work) JOIN card_detail USING (card) JOIN node USING (node)
    WHERE side = '' AND side_finding.kind IN ('wrong_answer', 'crashed', 'not_credible', 'future_date'))
GROUP BY id;

-- A ranking is never shown to be wrong, so no alert fails. A doubt about another offer does not put the best in doubt.
DELETE FROM finding WHERE rowid NOT IN (SELECT id FROM bearing);
.read '|gpuvet generate rules/blame'
UPDATE finding SET severity = iif(severity <> 'warning' AND rowid IN (SELECT id FROM bearing WHERE is_on_best), 'unproven', 'warning');

-- A card that has left the inventory may still have given a figure.
INSERT INTO finding (rule, severity, subject, facts)
SELECT 'not_credible/offer', 'unproven', 'data', json_object('offer', offer, 'workload', min(workload), 'source', source)
FROM offer_time JOIN ranking USING (offer) JOIN mix USING (number)
WHERE rank = 1 AND instr(flags, 'doubtful_figure') AND source NOT IN (SELECT device FROM card_detail WHERE kind = 'cpu')
  AND NOT EXISTS (SELECT 1 FROM finding WHERE rule GLOB 'not_credible/*' AND severity = 'unproven')
GROUP BY offer;

-- Unless the user chose the work, one vendor's extra job adds cases that the others never tried. That must not win the ranking.
INSERT INTO finding (rule, severity, subject, facts)
SELECT 'incomplete/cost', iif(total(NOT is_chosen AND selection IN (SELECT side FROM side_work) AND NOT EXISTS (
           SELECT 1 FROM side_work JOIN main.cases ON case_key = work WHERE side = selection AND cases.workload_key = mix.workload_key)) > 0, 'unproven', 'warning'),
       'data', json_object('offer', offer, 'workload', workload, 'more', nullif(count(*) - 1, 0), 'obstacle', obstacle)
FROM offer_time JOIN mix USING (number) JOIN quoted USING (offer), terms WHERE obstacle IS NOT NULL GROUP BY offer
UNION ALL
SELECT 'currency/cost', 'warning', 'data', json_object('offer', offer, 'currency', currency) FROM other_currency
UNION ALL
SELECT 'unranked/cost', 'unproven', 'data', '{}' WHERE NOT EXISTS (SELECT 1 FROM ranking WHERE rank);

.read '|gpuvet generate rules/alerts'
UPDATE alert SET message = json_object('template', 'For {offers}: {message}', 'message', json(message),
                                       'offers', (SELECT json_group_array(offer) FROM quoted WHERE selection = owner))
WHERE owner <> '';

-- section: ranking
SELECT rank, offer, gpu, gpus, servers, price, currency, nullif(energy_cost, 0) AS energy_cost, basis, speed AS work_a_second,
       1e9 * cost_per_work AS cost_a_billion, 1e9 * cost_low AS cost_low, 1e9 * cost_high AS cost_high, against_best,
       iif(break_even_price > 0, break_even_price, NULL) AS break_even_price, beaten_by,
       CASE WHEN speed IS NULL THEN 'incomplete' WHEN is_too_dear THEN 'over budget' WHEN rank = 1 THEN 'best'
            WHEN is_too_close THEN 'too close to call' ELSE 'dearer' END AS finding
FROM ranking ORDER BY rank IS NULL, rank, line;

-- section: cases
-- heading: workload
SELECT workload, weight, offer, basis, source AS from_card, tool, nullif(together, 1) AS gpus_at_once, seconds, low AS low_seconds,
       high AS high_seconds, flags, obstacle
FROM offer_time JOIN mix USING (number) JOIN quoted USING (offer) ORDER BY number, quoted.rowid;

-- section: alerts
-- render: message, action
SELECT * FROM alerts;

-- section: verdict
-- render: verdict
WITH best AS (SELECT * FROM ranking WHERE rank = 1),
cautions (flag, words) AS (
    VALUES ('doubtful_figure', 'Not to be trusted, since a figure is past the card''s limit or by a doubtful timer'),
           ('some_failed', 'Reckoned from the results that passed, though others failed'),
           ('unmeasured_contention', 'Perhaps much slower, since GPUs may share a link and so many were not measured at once'),
           ('distant_generation', 'Predicted across distant generations'), ('other_library', 'Predicted for another vendor''s back end and libraries'),
           ('uncalibrated', 'Predicted for cards unlike those on which the intervals were calibrated')),
sentences (part, kind, place, verdict) AS (
    SELECT 0, '', 0, json_object(
        'template', '{offer} ({gpu}) ' || CASE WHEN (SELECT status FROM exit_status) THEN 'ranks first, but on results that are in doubt'
                                               WHEN (SELECT count(rank) FROM ranking) = 1 THEN 'is the only offer that can be ranked'
                                               WHEN (SELECT max(is_too_close) FROM ranking) THEN 'is probably the cheapest, but that is not proven'
                                               ELSE 'does the work most cheaply' END || ': {cost:money} for a billion units of work ({low:money} to {high:money}, {basis}).',
        'offer', offer, 'gpu', gpu, 'cost', 1e9 * cost_per_work, 'low', 1e9 * cost_low, 'high', 1e9 * cost_high, 'currency', currency, 'basis', basis)
    FROM best
    UNION ALL
    SELECT iif(grade = 3, 5, grade), kind, place, sentence FROM alert_digest
    UNION ALL
    SELECT 3, '', own.rank, json_object(
        'template', iif(own.is_too_close, 'Too close to call: ', '') || '{offer} ({gpu}) is, as a whole, {speed} times as fast ({speed_low} to {speed_high}, {basis}), ' ||
                    'and its work costs {cost} times as much ({cost_low} to {cost_high}).' ||
                    CASE WHEN own.rank > 2 THEN '' WHEN own.break_even_price > 0 THEN ' It would win below a price of {price:money}.'
                         ELSE ' By the middle estimate, its electricity alone costs more than the best offer''s work.' END,
        'offer', own.offer, 'gpu', own.gpu, 'basis', own.basis, 'price', own.break_even_price, 'currency', own.currency,
        'speed', 0 + printf('%.3g', own.speed / best.speed), 'speed_low', 0 + printf('%.3g', own.speed_low / best.speed_high), 'speed_high', 0 + printf('%.3g', own.speed_high / best.speed_low),
        'cost', round(own.against_best, 2), 'cost_low', round(own.cost_low / best.cost_high, 2), 'cost_high', round(own.cost_high / best.cost_low, 2))
    FROM ranking AS own, best WHERE own.rank = 2 OR own.is_too_close
    UNION ALL
    SELECT 4, '', own.rank, json_object('template', '{offer} is [{doubt} ]beaten on both price and speed by {other}.', 'offer', own.offer, 'other', other.offer,
                                        'doubt', iif(other.speed_low < own.speed_high AND other.gpu <> own.gpu, 'probably', NULL))
    FROM ranking AS own JOIN ranking AS other ON other.offer = own.beaten_by WHERE own.rank
    UNION ALL
    SELECT 6, '', 0, json_object('template', 'Over the budget, and not ranked: {offers:clauses}.', 'offers', json_group_array(offer)) FROM ranking WHERE is_too_dear GROUP BY is_too_dear
    UNION ALL
    SELECT 7, '', 0, json_object('template', '{offer} quotes {gpu}, and was measured on {sources}.', 'offer', offer, 'gpu', gpu, 'sources', json_group_array(DISTINCT source))
    FROM offer_time JOIN quoted USING (offer) WHERE basis <> 'predicted' AND source <> gpu COLLATE NOCASE GROUP BY offer
    UNION ALL
    -- The cases of one offer may rest on groups of different sizes.
    SELECT 7, '', rank, json_object(
        'template', '{offer}[, in {workloads}]: ' || CASE WHEN own.together >= gpus THEN 'its speed is that measured with {together} GPUs at once.'
                                                         WHEN slowdown > 1.02 THEN '{gpus} GPUs a server are taken to get no more done than the larger group that was measured.'
                                                         WHEN own.together > 1 THEN '{gpus} GPUs a server are taken to keep the speed that {together} had at once.'
                                                         ELSE '{gpus} GPUs a server are taken to keep the speed that one has alone.' END,
        'offer', offer, 'gpus', gpus, 'together', own.together, 'workloads', json(iif(count(*) < (SELECT count(*) FROM mix), json_group_array(workload), NULL)))
    FROM offer_time AS own JOIN ranking USING (offer) JOIN mix USING (number) WHERE rank AND max(gpus, own.together) > 1 GROUP BY offer, own.together, slowdown > 1.02
    UNION ALL
    SELECT 8, '', 0, json_object('template', words || ': {offers:clauses}.', 'offers', json_group_array(offer))
    FROM (SELECT DISTINCT offer, flag, words FROM offer_time JOIN cautions ON instr(flags, flag)) GROUP BY flag
    UNION ALL
    SELECT 8, '', 1, json_object('template', 'The offers'' figures cross back ends or libraries: {tools}.', 'tools', json_group_array(DISTINCT tool))
    FROM offer_time WHERE tool IS NOT NULL AND number IN (SELECT number FROM offer_time GROUP BY number HAVING count(DISTINCT tool) > 1) GROUP BY 1 = 1
    UNION ALL
    SELECT 9, '', 0, json_object('template', 'No watts were quoted for {offers:clauses}, so only ' || iif(card_watts IS NULL, 'the price counts.', 'the cards'' rated power counts.'),
                                 'offers', json_group_array(offer))
    FROM ranking, terms WHERE electricity > 0 AND watts IS NULL GROUP BY card_watts IS NULL
    UNION ALL
    SELECT 10, '', 0, json_object(
        'template', 'A unit of work is ' || iif(is_chosen OR count(*) = 1, '{mix}', 'each of the database''s {cases} cases once (the longest count most; --work chooses)') ||
                    ', over {years} {years|year|years} at {use:share} use, ' || iif(electricity, 'with electricity at {electricity} a kWh.', 'without electricity.'),
        'mix', json_group_array(json_object('template', '[{weight} x ]{workload}', 'weight', nullif(weight, 1), 'workload', workload)) FILTER (WHERE is_chosen OR number = 0),
        'cases', count(*), 'years', years, 'use', use, 'electricity', electricity)
    FROM terms, mix)
SELECT verdict FROM sentences ORDER BY part, kind, place;
