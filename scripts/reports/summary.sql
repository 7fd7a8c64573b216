-- What was measured, and did it work?
--
-- param: all switch    each device's rates even past 20,000 rows, rather than each model's
-- needs: selected facts

-- `card` is one device over all runs, wherever it was, and `work` one case whatever its `measure`.
CREATE TEMP TABLE identity (host_id, device_id, card_id, PRIMARY KEY (host_id, device_id)) WITHOUT ROWID;
INSERT OR IGNORE INTO identity SELECT host_id, device_id, card_id FROM fact_card_sighting;
CREATE TEMP TABLE card (device_key INTEGER PRIMARY KEY, card, place, runs, host, device, pci_address, device_id, vendor);
INSERT INTO card
SELECT device_key, min(device_key) OVER same, dense_rank() OVER (ORDER BY host, host_id, pci_address IS NULL, pci_address, device_id),
       count(*) OVER same, host, device, pci_address, device_id, (SELECT json_extract(tags, '$.vendor') FROM main.runs WHERE run_id = devices.run_id)
FROM devices CROSS JOIN identity USING (host_id, device_id) WHERE NOT is_imported WINDOW same AS (PARTITION BY card_id);

CREATE TEMP TABLE work (case_key INTEGER PRIMARY KEY, work, variants, benchmark, params, conditions, backend, unit);
INSERT INTO work
SELECT case_key, dense_rank() OVER (ORDER BY benchmark, params, changed_conditions, backend),
       count(*) OVER (PARTITION BY benchmark, params, changed_conditions, backend), benchmark, params,
       changed_conditions, backend, unit
FROM cases;

-- A case is shown from the newest run that had it on that device. A date in the future hides nothing.
CREATE TEMP TABLE latest AS SELECT * FROM tallies;
DELETE FROM latest WHERE EXISTS (SELECT 1 FROM main.runs WHERE is_imported) AND device_key NOT IN (SELECT device_key FROM card);
CREATE TEMP VIEW rivals AS
SELECT latest.rowid AS id, card, work, members, iif(measured_at > (SELECT moment FROM latest_credible), '', measured_at) AS measured_at
FROM latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key)
WHERE (runs > 1 OR variants > 1)
  AND ((SELECT max(runs) FROM card) > 1 OR (SELECT max(variants) FROM work) > 1);
DELETE FROM latest WHERE rowid IN (
    SELECT id FROM rivals
    WHERE id NOT IN (SELECT id FROM (SELECT id, max(measured_at) FROM rivals GROUP BY card, work, members)));

CREATE TEMP TABLE counts AS
SELECT coalesce(sum(ok > 0), 0) AS measured, coalesce(sum(skipped > 0), 0) AS skipped,
       count(*) <= 20000 OR coalesce(:all, 0) AS in_full,
       (SELECT count(DISTINCT card) FROM card WHERE device_key IN (SELECT device_key FROM latest WHERE ok)) AS devices,
       (SELECT count(*) FROM attempts WHERE status NOT IN ('ok', 'skipped')) AS failed
FROM latest;

-- section: rates
-- heading: host, device, pci_address, device_id, vendor
SELECT host, device, pci_address, device_id, vendor, benchmark, params, conditions, backend,
       rate, rate_low, rate_high, unit, rate / peak_rate AS peak_share, seconds,
       (SELECT json_group_array(DISTINCT atom) FROM json_tree('[' || coalesce(flag_lists, '') || ']')
        WHERE type = 'text') AS flags
FROM counts CROSS JOIN latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key)
WHERE in_full AND ok
ORDER BY place, case_number, work, members;

-- section: models
-- heading: device
SELECT device, benchmark, params, conditions, backend, devices, rate, rate_lowest, rate_highest, unit, peak_share
FROM (SELECT device, work, min(case_key) AS case_key, count(*) AS devices, avg(rate) AS rate,
             min(rate) AS rate_lowest, max(rate) AS rate_highest, avg(rate / peak_rate) AS peak_share
      FROM counts CROSS JOIN latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key)
      WHERE NOT in_full AND ok
      GROUP BY work, members, device)
JOIN work USING (case_key)
ORDER BY device, case_key;

CREATE TEMP TABLE imported AS
SELECT host, device, device_id, origin, json_extract(facts, '$.source') AS source, benchmark, params,
       changed_conditions AS conditions, backend, rate, unit, statistic, flags
FROM (SELECT device_key FROM devices WHERE is_imported) CROSS JOIN results USING (device_key) WHERE status = 'ok'
ORDER BY device_key, result_key;

-- section: imported
-- heading: origin, source, device, device_id
SELECT * FROM imported LIMIT iif(:all, -1, 20000);

-- A failure stays listed when a later try passes: a card that fails now and then is a bad card.
-- section: failed
-- heading: host, device, device_id
SELECT host, device, device_id, substr(run_id, 1, 8) AS run, benchmark, params,
       changed_conditions AS conditions, backend, status, count(*) AS times, reason
FROM attempts
WHERE status NOT IN ('ok', 'skipped')
GROUP BY device_key, case_key, status, reason
ORDER BY host, device_id, min(measured_at)
LIMIT iif(:all, -1, 20000);

-- section: skipped
-- heading: host, device, device_id
SELECT host, device, device_id, benchmark, params, conditions, backend, 'skipped' AS status,
       (SELECT reason FROM main.results AS r
        WHERE (r.device_key, r.case_key, r.status) = (some.device_key, some.case_key, 'skipped')) AS reason
FROM (SELECT * FROM latest WHERE skipped LIMIT iif(:all, -1, 20000)) AS some
JOIN card USING (device_key) JOIN work USING (case_key)
ORDER BY place, case_number;

-- A problem holds until a later run of the same job has been on that host.
CREATE TEMP TABLE open_problems AS
WITH visits AS (SELECT job, host_id, run_id, max(seen) FROM hosts JOIN runs USING (run_id) GROUP BY job, host_id)
SELECT run_id, host, json_object('template', '{text}', 'text', message) AS message FROM problems
WHERE (run_id, host_id) IN (SELECT run_id, host_id FROM visits)
   OR host_id IS NULL AND run_id IN (SELECT run_id FROM visits)
UNION ALL
SELECT NULL, node, json_object('template', 'job {job}[ ({label})] of submission {submission}: {state}[: {detail}]', 'job', submission_job, 'label', label,
                               'submission', substr(submission_id, 1, 8), 'state', state, 'detail', detail)
FROM submitted_jobs
WHERE (submission_id, submission_job) NOT IN (SELECT submission_id, submission_job FROM main.runs
                                              WHERE submission_id IS NOT NULL);

-- section: problems
-- render: message
SELECT substr(run_id, 1, 8) AS run, host, message FROM open_problems ORDER BY host;

CREATE TEMP TABLE flagged AS SELECT flag_lists, count(*) AS times FROM latest WHERE flag_lists IS NOT NULL GROUP BY 1;
.read '|gpuvet generate rules/flags'

CREATE TEMP VIEW headline AS
SELECT json_object('template', CASE WHEN measured = 0 AND skipped + failed = 0 AND NOT EXISTS (SELECT 1 FROM open_problems) AND NOT EXISTS (SELECT 1 FROM imported)
                                         AND EXISTS (SELECT 1 FROM main.results WHERE origin = 'measured') THEN 'No result matches the selection.'
                                    WHEN measured = 0 THEN 'Nothing was measured.'
                                    WHEN EXISTS (SELECT 1 FROM flagged WHERE instr(flag_lists, 'unchecked')) THEN 'Measured: {cases} {cases|case|cases} on {devices} {devices|device|devices}.'
                                    ELSE 'Measured and verified: {cases} {cases|case|cases} on {devices} {devices|device|devices}.' END,
                   'cases', measured, 'devices', devices) AS verdict, iif(measured = 0 AND NOT EXISTS (SELECT 1 FROM imported), 'unproven', NULL) AS state
FROM counts
UNION ALL
SELECT json_object('template', iif(failed, '{failed} FAILED, {skipped} skipped[ {why}].', 'None failed, {skipped} skipped[ {why}].'), 'failed', failed, 'skipped', iif(skipped, skipped, 'none'),
                   'why', (SELECT iif(min(cause IS 'unsupported'), 'as not possible on this hardware', NULL)
                           FROM (SELECT device_key, case_key FROM latest WHERE skipped) CROSS JOIN results USING (device_key, case_key) WHERE status = 'skipped')), iif(failed, 'fail', NULL)
FROM counts WHERE measured + skipped + failed > 0
UNION ALL
SELECT json_object('template', 'Imported, and not checked by gpuvet: {figures} {figures|figure|figures}.', 'figures', count(*)), NULL FROM imported GROUP BY 1 = 1;

-- What keeps the results from being the whole story.
CREATE TEMP TABLE shortfall AS
SELECT 'Some devices were not measured, or not in every case.' AS verdict WHERE EXISTS (SELECT 1 FROM open_problems)
UNION ALL
SELECT json_object('template', 'Missing since an earlier run: {cards} {cards|device|devices}; gpuvet report fleet names each.', 'cards', count(*)) FROM fact_card WHERE state = 'missing' GROUP BY state
UNION ALL
SELECT json_object('template', iif(objection = 'future_date', 'Not to be trusted: {results} {results|result|results} dated in the future; see gpuvet report fleet.',
                                   'Not to be trusted: {results} {results|result|results} whose rate and times contradict each other; see gpuvet report fleet.'), 'results', count(*))
FROM (SELECT DISTINCT device_key FROM latest) CROSS JOIN results USING (device_key) WHERE objection IN ('future_date', 'inconsistent') GROUP BY objection;

CREATE TEMP VIEW unfinished AS
SELECT json_object('template', iif(state = 'running', 'Run {run} ({job}) is still running, or was killed: it has {done} of {planned} results.', 'Run {run} ({job}) was interrupted: it has {done} of {planned} results.'),
                   'run', substr(run_id, 1, 8), 'job', job, 'done', done, 'planned', planned) AS verdict
FROM runs WHERE state <> 'complete' ORDER BY started DESC;

-- An interval that misses measure.target_ci, and is still within 5%, changes no answer.
-- section: verdict
-- render: verdict
SELECT verdict FROM headline
UNION ALL SELECT verdict FROM shortfall
UNION ALL SELECT verdict FROM unfinished
UNION ALL
SELECT json_object('template', '{times} flagged {flag}: {meaning}.', 'times', sum(times), 'flag', flag, 'meaning', meaning)
FROM flagged CROSS JOIN flag_meaning ON instr(flag_lists, '"' || flag || '"') GROUP BY flag
UNION ALL
SELECT json_object('template', '{times} flagged noisy, with an interval wider than ±5%.', 'times', count(*))
FROM latest WHERE instr(flag_lists, '"noisy"') AND rate_high - rate_low > 0.1 * rate GROUP BY 1 = 1
UNION ALL
SELECT 'That is too many to list. gpuvet report fleet finds the odd ones out; --select or --all gives each device''s.' FROM counts WHERE NOT in_full;

-- part: brief

CREATE TEMP VIEW covered AS SELECT device, card, host, measured_at FROM latest CROSS JOIN card USING (device_key);
.read '|gpuvet generate rules/scope'

-- Each model's mean in each case. `kind` gathers the cases that measure one thing. Only the kinds that a data sheet speaks of have a `share`.
-- A short operation is mostly overhead, and has none. The commonest back end goes without saying.
CREATE TEMP TABLE model_rate AS
SELECT *, CASE WHEN NOT is_plain OR seconds < 100e-6 THEN NULL
               WHEN benchmark = 'gemm' THEN rate / (SELECT gflops FROM arithmetic_limits WHERE (gpu, arithmetic) = (model, own.arithmetic))
               WHEN benchmark = 'stream' OR benchmark = 'flops' AND json_extract(params, '$.intensity') = 'max'
                    OR benchmark = 'transfer' AND json_extract(params, '$.memory') = 'pinned' AND json_extract(params, '$.direction') IN ('h2d', 'd2h') THEN peak_share END AS share,
       benchmark || CASE WHEN benchmark IN ('flops', 'gemm', 'fft') THEN json_extract(params, '$.precision') WHEN benchmark = 'transfer' THEN json_extract(params, '$.direction')
                         WHEN benchmark = 'command' THEN params ELSE '' END AS kind
FROM (SELECT mean.*, benchmark, params, unit, arithmetic, (SELECT catalogue_name FROM main.devices WHERE device_key = mean.device_key AND device_id NOT GLOB 'MIG-*') AS model,
             iif(backend = (SELECT backend FROM latest CROSS JOIN work USING (case_key) WHERE ok GROUP BY backend ORDER BY count(*) DESC, backend LIMIT 1),
                 case_json, json_set(case_json, '$.backend', backend)) AS name, changed_conditions = '{}' AS is_at_defaults,
             json_remove(changed_conditions, '$.duration', '$.concurrency') = '{}' AND members = 1 AND flags NOT GLOB '*in_cache*' AND flags NOT GLOB '*timers_differ*' AS is_plain
      FROM (SELECT device, min(device_key) AS device_key, min(case_key) AS case_key, members, count(DISTINCT card) AS cards, avg(rate) AS rate, min(rate) AS slowest, avg(seconds) AS seconds, min(rate_low) AS low,
                   max(rate_high) AS high, avg((rate_high - rate_low) / 2 / rate) AS margin, avg(rate / peak_rate) AS peak_share, coalesce(group_concat(DISTINCT flag_lists), '') AS flags
            FROM latest CROSS JOIN card USING (device_key) CROSS JOIN work USING (case_key) WHERE ok GROUP BY device, work, members) AS mean
      JOIN cases USING (case_key)) AS own;

-- A small job is shown whole. Of a larger one, each kind's best case is shown.
CREATE TEMP TABLE shown AS
SELECT * FROM (SELECT *, count(*) OVER () AS all_cases,
                      row_number() OVER (PARTITION BY device, kind ORDER BY share IS NULL, is_plain DESC, is_at_defaults DESC, coalesce(margin, 0) > 0.05, rate DESC) AS place_in_kind
               FROM model_rate)
WHERE all_cases <= 12 OR place_in_kind = 1
ORDER BY device, instr(' flops stream transfer gemm fft ', ' ' || benchmark || ' ') = 0, instr(' flops stream transfer gemm fft ', ' ' || benchmark || ' '),
         iif(all_cases <= 12, case_key, kind), members;

-- section: answer
SELECT verdict, state FROM headline
UNION ALL
SELECT json_object('template', 'Against the data sheet, {cards|the card reaches|the cards reach} {shares}.', 'cards', max(cards), 'shares', json_group_array(json(phrase))), NULL
FROM (SELECT max(cards) AS cards, json_object('template', CASE benchmark WHEN 'flops' THEN '{share:percent} in arithmetic' WHEN 'stream' THEN '{share:percent} in memory' ELSE '{share:percent} over the link' END,
                                              'share', max(share)) AS phrase
      FROM shown WHERE benchmark IN ('flops', 'stream', 'transfer') AND share AND (SELECT count(DISTINCT device) FROM shown) = 1 GROUP BY benchmark)
GROUP BY 1 = 1
UNION ALL
SELECT NULL, 'unproven' WHERE EXISTS (SELECT 1 FROM shortfall) OR EXISTS (SELECT 1 FROM unfinished);

-- Like failures fold into one row. A case that the hardware can never run is listed only if nothing was measured.
-- section: setbacks
-- render: workload, cause
SELECT state, workload, json_object('template', '{reason}[ ({times} times)][, on {hosts:some_hosts}]', 'reason', iif(workload IS NULL, json(reason), reason), 'times', nullif(times, 1),
                                    'hosts', json(iif((SELECT count(DISTINCT host) FROM hosts) > 1, hosts, NULL))) AS cause
FROM (SELECT iif(status = 'skipped', 'skipped', 'fail') AS state, count(*) AS times, json_group_array(DISTINCT host) AS hosts, min(reason) AS reason,
             json_object('template', '{work:capital}[ (and {others} more)]', 'work', min(case_json), 'others', nullif(count(DISTINCT case_json) - 1, 0)) AS workload
      FROM (SELECT host, case_key, benchmark, status, cause, reason FROM attempts WHERE status NOT IN ('ok', 'skipped')
            UNION ALL
            SELECT host, case_key, benchmark, status, cause, reason FROM (SELECT device_key, case_key FROM latest WHERE skipped) CROSS JOIN results USING (device_key, case_key)
            WHERE status = 'skipped' AND (cause IS NOT 'unsupported' OR (SELECT measured FROM counts) = 0))
      JOIN (SELECT case_key, case_json FROM cases) USING (case_key) GROUP BY status, cause, benchmark
      UNION ALL
      SELECT 'not proven', count(*), json_group_array(DISTINCT host), min(message), NULL FROM open_problems GROUP BY json_extract(message, '$.text'))
ORDER BY state, times DESC LIMIT 8;

-- section: results
-- render: workload, rate, interval, of_data_sheet, slowest_card
SELECT iif((SELECT count(DISTINCT device) FROM shown) > 1, device, NULL) AS model, name AS workload, json_object('template', '{rate:rate}', 'rate', rate, 'unit', unit) AS rate,
       json_object('template', '[±{margin:share}]', 'margin', max(round(margin, 3), 0.001)) AS interval, json_object('template', '[{share:percent}]', 'share', share) AS of_data_sheet,
       json_object('template', '[{share:percent} of the mean]', 'share', iif(cards > 1 AND slowest < 0.995 * rate, slowest / rate, NULL)) AS slowest_card
FROM shown ORDER BY rowid;

-- section: imports
-- title: Imported figures
-- render: workload, rate
SELECT device AS model, json_object('benchmark', benchmark, 'params', json(params)) AS workload, json_object('template', '{rate:rate}', 'rate', rate, 'unit', unit) AS rate, origin
FROM imported WHERE (SELECT measured FROM counts) = 0
-- A collective's figure is shown once, and not for each member.
GROUP BY iif(instr(flags, 'group_rate'), json_array(source, params, rate), rowid) ORDER BY min(rowid);

-- section: cautions
SELECT verdict FROM shortfall
UNION ALL SELECT verdict FROM unfinished
UNION ALL
SELECT json_object('template', '{work:capital}[ (and {others} more)]: {meaning}.', 'work', min(name), 'others', nullif(count(*) - 1, 0), 'meaning', meaning)
FROM shown JOIN flag_meaning ON instr(flags, '"' || flag || '"') WHERE changes_reading AND (flag NOT GLOB '*in_cache' OR benchmark IN ('stream', 'transfer')) GROUP BY flag
UNION ALL
SELECT 'The table has only the best case of each kind of work.' FROM shown GROUP BY 1 = 1 HAVING count(*) < max(all_cases);

-- The reports that these results can answer, those for the rarer jobs first.
-- section: next
SELECT step FROM (
    SELECT column2 AS step FROM (VALUES
        (EXISTS (SELECT 1 FROM counts WHERE failed OR devices > 1) OR EXISTS (SELECT 1 FROM shortfall), 'Is any card slow, faulty, missing or untested? gpuvet report fleet'),
        (EXISTS (SELECT 1 FROM model_rate WHERE benchmark = 'collective' OR name GLOB '*"all_pairs"*'), 'Is any link slow or faulty? gpuvet report fabric'),
        (EXISTS (SELECT 1 FROM model_rate WHERE benchmark = 'gemm' AND name GLOB '*"pause"*'), 'How fast are the matrix units? gpuvet report gemm'),
        (EXISTS (SELECT 1 FROM model_rate WHERE name GLOB '*"duration"*'), 'Do the cards stay fast under load? gpuvet report health'),
        (EXISTS (SELECT 1 FROM model_rate WHERE name GLOB '*"host_share"*' OR name GLOB '*"host_cores"*'), 'How much CPU does a GPU need? gpuvet report host'),
        (EXISTS (SELECT 1 FROM model_rate WHERE benchmark = 'fft_distributed' OR name GLOB '*"concurrency":"cluster"*'), 'Do more GPUs give more speed? gpuvet report scaling'),
        (EXISTS (SELECT 1 FROM model_rate WHERE benchmark = 'transfer' AND name GLOB '*"concurrency"*'), 'How many GPUs fit before PCIe is the bottleneck? gpuvet report pcie'),
        (EXISTS (SELECT 1 FROM model_rate WHERE name GLOB '*"backend"*'), 'Is OpenCL as fast as CUDA? gpuvet report api'),
        (EXISTS (SELECT 1 FROM model_rate WHERE benchmark GLOB 'fft*'), 'What would make the FFTs faster? gpuvet report fft'),
        (EXISTS (SELECT 1 FROM imported), 'What would another GPU reach? gpuvet predict --to "H200 SXM"'))
    WHERE column1 LIMIT 3)
UNION ALL SELECT 'For one page with all the answers: gpuvet report --format html -o report.html' FROM counts WHERE measured
UNION ALL SELECT 'To measure this machine: gpuvet run card' FROM counts WHERE measured + skipped + failed = 0;

-- part: charts

-- section: share_of_peak
-- chart: ranges
-- title: Arithmetic, memory and link against the data sheet
-- caption: The best case of each kind. A sound card stays well below 100% on the link, which loses a part to its protocol, and in
-- caption: matrix products. The black line spans the 95% intervals of all the model's cards.
-- x_label: Share of the data sheet (%)
-- render: name
SELECT device AS panel, json_object('template', '{work:capital}: {rate:rate}', 'work', json_remove(name, '$.backend', '$.conditions', '$.params.size', '$.params.shape'), 'rate', rate, 'unit', unit) AS name,
       100 * share AS x, 100 * share * low / rate AS x_low, 100 * share * high / rate AS x_high, 100 AS from_x
FROM shown WHERE share AND place_in_kind = 1 ORDER BY rowid;
