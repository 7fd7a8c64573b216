-- Sustained against burst speed, throttling, and each card's errors
--
-- param: tolerance share    a card fades if it loses more of its burst speed: 10%, and three times that at its power cap

CREATE TEMP TABLE tolerance AS SELECT NULL AS slowness, NULL AS peers, :tolerance AS fading, NULL AS max_age;
.read '|gpuvet generate rules/machines'

-- A card passes only after five minutes of checked load, which it takes to reach full heat.
INSERT INTO finding (rule, severity, subject, card, last_seen, facts)
SELECT 'untested/burn_in', 'unproven', 'card', card, coalesce(measured_at, seen), json_object('seconds', seconds, 'none', iif(seconds IS NULL, 'had', NULL))
FROM present LEFT JOIN burn_in USING (card) WHERE coalesce(seconds, 0) < 300;

CREATE TEMP TABLE counter AS SELECT * FROM card_counter;
CREATE INDEX temp.counter_by_card ON counter (card, counter);
INSERT INTO finding (rule, severity, subject, card, last_seen, facts)
SELECT 'no_counter', 'warning', 'card', card, measured_at, json_object('counters', json_group_array(column2))
FROM card_coverage, (VALUES ('ecc_uncorrected', 'ECC errors'), ('pcie_replays', 'PCIe replays'), ('xid_events', 'Xid events'))
WHERE NOT is_stale AND NOT EXISTS (SELECT 1 FROM counter WHERE (card, counter) = (card_coverage.card, column1)) GROUP BY card;

.read '|gpuvet generate rules/blame'
.read '|gpuvet generate rules/alerts'

CREATE TEMP VIEW shown AS SELECT *, coalesce(pci_address, device_id) AS gpu FROM present WHERE is_selected;

-- section: sustained
-- heading: host, device, gpu
SELECT host, device, gpu, benchmark, params, conditions, backend, burst AS burst_rate, sustained AS sustained_rate, unit,
       sustained / burst AS kept_share, clock AS clock_mhz, celsius, watts, CAST(checks AS INTEGER) AS checks
FROM strain JOIN shown USING (card) JOIN work USING (work) WHERE strain.duration ORDER BY card, benchmark;

-- section: throttling
-- heading: host, device, gpu
SELECT host, device, gpu, benchmark, params, conditions, backend, throttled_by, throttled_share, lowest_clock AS lowest_clock_mhz, celsius
FROM strain JOIN shown USING (card) JOIN work USING (work) WHERE throttled_by IS NOT NULL ORDER BY card, benchmark;

-- A count is over all of the card's runs, and NULL where the card has no such counter.
-- section: cards
-- heading: host
WITH total AS (
    SELECT card, counter, CAST(sum(errors) AS INTEGER) AS errors
    FROM (SELECT card, counter, errors FROM card_error UNION ALL SELECT card, counter, 0 FROM counter
          UNION ALL SELECT card, 'ecc_corrected', 0 FROM counter WHERE counter = 'ecc_uncorrected')
    GROUP BY card, counter)
SELECT host, gpu, device, serial, vbios, power_limit_watts, ecc_mode, mig_mode, active_nvlinks, remapped_rows,
       max(iif(counter = 'ecc_corrected', errors, NULL)) AS ecc_corrected, max(iif(counter = 'ecc_uncorrected', errors, NULL)) AS ecc_uncorrected,
       max(iif(counter = 'pcie_replays', errors, NULL)) AS pcie_replays, max(iif(counter = 'xid_events', errors, NULL)) AS xid_events
FROM shown LEFT JOIN total USING (card) GROUP BY card;

-- section: alerts
-- render: message, action
SELECT * FROM alerts;

-- section: verdict
-- render: verdict
SELECT verdict FROM (
    SELECT 0 AS grade, '' AS kind, 0 AS place, json_object(
        'template', CASE status WHEN 0 THEN '{cards|The|All} {cards} {cards|device|devices} passed.'
                                WHEN 1 THEN 'The health check FAILS, with {faults} {faults|fault|faults} among {cards} {cards|device|devices}.'
                                ELSE 'It is not proven that the {cards} {cards|device is|devices are} healthy.' END,
        'cards', (SELECT count(*) FROM shown), 'faults', (SELECT count(*) FROM alert WHERE grade = 1)) AS verdict
    FROM exit_status WHERE EXISTS (SELECT 1 FROM shown)
    UNION ALL
    SELECT * FROM alert_digest
    UNION ALL
    SELECT 4, '', 0, json_object('template', '{cards} {cards|device|devices} held a checked load for at least {seconds:time} with no fault[, and kept at least {kept:share} of the burst speed], until {newest:date}.',
                                 'cards', count(*), 'seconds', min(seconds), 'kept', min(kept), 'newest', max(measured_at))
    FROM burn_in JOIN shown USING (card) WHERE card NOT IN (SELECT card FROM finding WHERE severity = 'fail' AND card IS NOT NULL) GROUP BY 1 = 1
    UNION ALL
    SELECT 5, '', 0, 'Some cards reached their power cap, as a sound card does under heavy work.'
    WHERE EXISTS (SELECT 1 FROM strain JOIN shown USING (card) WHERE instr(throttled_by, 'power cap'))
    UNION ALL
    SELECT 6, '', 0, 'To put the cards under load, run the job burn-in: gpuvet run burn-in' WHERE EXISTS (SELECT 1 FROM alert WHERE rule IN ('untested/burn_in', 'untested/nothing')))
ORDER BY grade, kind, place;
