-- A delivery against its order
--
-- gpuvet fills `ordered` and `sent_case`. docs/acceptance.md explains each clause.

CREATE TEMP TABLE term (key PRIMARY KEY, value, place);
INSERT INTO term SELECT key, value, id FROM ordered, json_each(clauses) WHERE key <> 'name';
CREATE TEMP TABLE named (name TEXT COLLATE NOCASE PRIMARY KEY);
INSERT OR IGNORE INTO named SELECT value FROM ordered, json_each(clauses, '$.nodes') WHERE type = 'text';

-- What was delivered ------------------------------------------------------------------------------------

-- Each node as it was last seen, and when a run last saw all of its cards.
CREATE TEMP TABLE node (host_id PRIMARY KEY, host, name, cores, memory_bytes, seen, whole_run, whole_since);
INSERT INTO node (host_id, host, name, cores, memory_bytes, seen)
SELECT host_id, host, (SELECT name FROM named WHERE name IN (host, slurm_node, substr(host, 1, instr(host || '.', '.') - 1))), cores, memory_bytes, max(seen)
FROM hosts WHERE NOT is_imported GROUP BY host_id;
DELETE FROM node WHERE name IS NULL AND EXISTS (SELECT 1 FROM named);
UPDATE node SET (whole_run, whole_since) = (whole.run_id, whole.seen)
FROM (SELECT host_id, run_id, max(seen) AS seen FROM hosts WHERE saw_all GROUP BY host_id) AS whole WHERE whole.host_id = node.host_id;

-- Each card where it was last seen, unless it has been replaced or missed since. The slices of a GPU are one card.
CREATE TEMP TABLE sighting AS
SELECT * FROM devices WHERE NOT is_imported;
CREATE INDEX temp.sighting_by_id ON sighting (device_id);
-- A vendor's tag makes another host_id of the same machine. Its later run stands for it.
DELETE FROM node WHERE host_id IN (
    SELECT own.host_id FROM sighting AS own JOIN sighting AS later USING (device_id) JOIN node AS other ON other.host_id = later.host_id
    JOIN node ON node.host_id = own.host_id WHERE other.seen > node.seen AND other.host = node.host);
CREATE TEMP TABLE card AS
SELECT last.*, max(last.seen), node.host || ' ' || coalesce(pci_address, 'device ' || device_index) AS label, coalesce(catalogue_name, device) AS model
FROM (SELECT *, max(seen) FROM sighting GROUP BY device_id) AS last JOIN node USING (host_id)
WHERE whole_run IS NULL OR run_id = whole_run OR last.seen > whole_since OR kind <> 'gpu'
GROUP BY host_id, iif(pci_address IS NULL OR device_id GLOB 'MIG-*', device_id, pci_address);
-- A CPU counts as a device only where there is no GPU.
DELETE FROM card WHERE kind <> 'gpu' AND host_id IN (SELECT host_id FROM card WHERE kind = 'gpu');
CREATE UNIQUE INDEX temp.card_by_id ON card (host_id, device_id);

-- Its part in every run, also in another node.
CREATE TEMP TABLE part (device_key INTEGER PRIMARY KEY, card);
INSERT INTO part SELECT sighting.device_key, card.rowid FROM card JOIN sighting USING (device_id);

-- Findings ----------------------------------------------------------------------------------------------

-- `holds` is 1, 0, or NULL for not proven. Where findings are figures, the worst has the lowest `margin`.
CREATE TEMP TABLE clause (clause PRIMARY KEY, required, place);
CREATE TEMP TABLE finding (clause, subject, holds, found, margin);

INSERT INTO clause
SELECT key, CASE WHEN key = 'nodes' AND EXISTS (SELECT 1 FROM named) THEN (SELECT count(*) || ' named' FROM named)
                 WHEN key GLOB '*_memory' THEN printf('%.4g GiB', value / 1073741824.0) WHEN key = 'power_limit' THEN printf('%g W', value)
                 WHEN key = 'max_spread' THEN printf('%g%%', 100 * value) ELSE CAST(value AS TEXT) END, place
FROM term WHERE key <> 'rates';

INSERT INTO finding (clause, subject, holds, found)
SELECT key, NULL, nullif(count(host_id) >= value, 0), count(host_id) || ' measured' FROM term LEFT JOIN node
WHERE key = 'nodes' AND NOT EXISTS (SELECT 1 FROM named) GROUP BY key
UNION ALL
SELECT 'nodes', name, nullif(name IN (SELECT name FROM node), 0), iif(name IN (SELECT name FROM node), 'measured', 'not measured') FROM named;

-- The kernel keeps a little of the host's memory, and ECC up to a sixteenth of a card's.
INSERT INTO finding (clause, subject, holds, found)
SELECT key, host, iif(key = 'host_cores', nullif(cores, 0) >= value, nullif(memory_bytes, 0) >= 0.97 * value),
       iif(key = 'host_cores', nullif(cores, 0), printf('%.4g GiB', memory_bytes / 1073741824.0))
FROM term, node WHERE key IN ('host_cores', 'host_memory');

INSERT INTO finding (clause, subject, holds, found)
SELECT key, host, CASE WHEN gpus >= value THEN 1 WHEN whole_run IS NOT NULL AND NOT is_narrowed THEN 0 END,
       gpus || iif(gpus < value AND (whole_run IS NULL OR is_narrowed), ', and no run showed all of its GPUs', '')
FROM term, (SELECT node.host, whole_run, (SELECT count(*) FROM sighting) < (SELECT count(*) FROM main.devices JOIN hosts USING (run_id, host_id) WHERE NOT hosts.is_imported) AS is_narrowed,
                   count(DISTINCT iif(kind = 'gpu' OR model IN (SELECT value FROM term WHERE key = 'gpu'),
                                      iif(device_id GLOB 'MIG-*', coalesce(pci_address, ''), device_id), NULL)) AS gpus
            FROM node LEFT JOIN card USING (host_id) GROUP BY host_id)
WHERE key = 'gpus';

-- An idle link dozes, so only one that was seen under load passes. One that cannot do better fails anyway.
INSERT INTO finding (clause, subject, holds, found)
SELECT key, label,
       CASE key WHEN 'gpu' THEN CASE WHEN model = value COLLATE NOCASE THEN 1 WHEN catalogue_name IS NOT NULL OR kind <> 'gpu' THEN 0 END
                WHEN 'gpu_memory' THEN memory_bytes >= 0.93 * value
                WHEN 'link_generation' THEN coalesce(generation >= value, nullif(max_generation >= value, 1))
                WHEN 'link_width' THEN coalesce(width >= value, nullif(max_width >= value, 1))
                WHEN 'nvlinks' THEN active_nvlinks >= value
                WHEN 'ecc' THEN ecc_mode = value
                WHEN 'power_limit' THEN power_limit_watts >= value
                ELSE iif(remapping = 'failed', 0, remapped_rows <= value) END,
       CASE key WHEN 'gpu' THEN device || iif(catalogue_name IS NULL AND model <> value, ', which the catalogue does not know', '')
                WHEN 'gpu_memory' THEN iif(memory_bytes, printf('%.4g GiB', memory_bytes / 1073741824.0), NULL)
                WHEN 'link_generation' THEN coalesce(generation, 'at best ' || max_generation)
                WHEN 'link_width' THEN coalesce(width, 'at best ' || max_width)
                WHEN 'nvlinks' THEN active_nvlinks WHEN 'ecc' THEN ecc_mode WHEN 'power_limit' THEN power_limit_watts || ' W'
                ELSE remapped_rows || iif(remapping = 'ok', '', ', remapping ' || remapping) END
FROM term, card JOIN (SELECT device_key, generation, width, max_generation, max_width FROM main.links) USING (device_key)
WHERE key IN ('gpu', 'gpu_memory', 'link_generation', 'link_width', 'nvlinks', 'ecc', 'power_limit', 'max_remapped_rows');

-- No errors is no proof where nothing counted them, or nothing ran.
INSERT INTO finding (clause, subject, holds, found)
SELECT key, label, CASE WHEN errors > value THEN 0 WHEN is_counted THEN 1 END,
       iif(errors OR is_counted, printf('%d ECC, %d PCIe replays, %d Xid%s', ecc, replays, xids, iif(was_lost, ', fell off the bus', '')), NULL)
FROM term, (SELECT *, ecc + replays + xids + was_lost AS errors
            FROM (SELECT label, total(ecc_corrected) + max(total(ecc_uncorrected), coalesce(lifetime_ecc_uncorrected, 0)) AS ecc, total(pcie_replays) AS replays,
                         total(xid_events) AS xids, total(was_lost) AS was_lost,
                         count(xid_events) AND (count(ecc_uncorrected) OR ecc_mode IS NOT 'on') AS is_counted
                  FROM card JOIN part ON part.card = card.rowid LEFT JOIN main.device_errors AS counted ON counted.device_key = part.device_key
                  WHERE EXISTS (SELECT 1 FROM term WHERE key = 'max_errors') GROUP BY card.rowid))
WHERE key = 'max_errors';

-- Rates -------------------------------------------------------------------------------------------------

CREATE TEMP TABLE rate AS
SELECT each.key AS number, json_extract(each.value, '$.benchmark') AS benchmark, json_extract(each.value, '$.backend') AS backend,
       json_extract(each.value, '$.params') AS params, json_extract(each.value, '$.conditions') AS conditions,
       json_extract(each.value, '$.least') AS least, json_extract(each.value, '$.share') AS share, json_extract(each.value, '$.at_least') AS at_least,
       json_extract(each.value, '$.unit') AS own_unit,
       printf('rate %d: %s', each.key + 1, json_extract(each.value, '$.label')) AS clause, place
FROM term, json_each(term.value) AS each WHERE term.key = 'rates';
INSERT INTO clause SELECT clause, 'at least ' || at_least, place + number / 1000.0 FROM rate;

CREATE TEMP TABLE figure AS
SELECT card.rowid AS card, figures.benchmark, params, backend, changed_conditions, workload || conditions_in_words AS name, min(rate) AS rate, rate_low, rate_high,
       unit, seconds, flops, iif(link_bytes > 0 AND benchmark <> 'fft_step', NULL, bytes) AS memory_traffic, link_bytes, flags, model,
       kind = 'gpu' AND (instr(flags, 'timers_differ') OR instr(flags, 'above_limit') AND NOT instr(flags, 'in_cache')) AS is_doubtful
FROM figures CROSS JOIN card USING (host_id, device_id)
WHERE benchmark IN (SELECT benchmark FROM rate) OR EXISTS (SELECT 1 FROM term WHERE key = 'max_spread') AND NOT EXISTS (SELECT 1 FROM rate)
GROUP BY card.rowid, figures.benchmark, params, backend, changed_conditions;
CREATE INDEX temp.figure_by_work ON figure (benchmark, params, backend, changed_conditions, card);

-- The cases that a rate speaks of: of those with its values, skipped ones too, the ones with the fewest other conditions.
CREATE TEMP TABLE wanted AS
SELECT * FROM (
    SELECT *, min(others) OVER (PARTITION BY number) AS fewest FROM (
        SELECT number, work.*, (SELECT count(*) FROM json_each(changed_conditions) WHERE json_extract(rate.conditions, '$.' || key) IS NULL) AS others
        FROM rate JOIN (SELECT benchmark, params, backend, changed_conditions, min(name) AS name
                        FROM (SELECT benchmark, params, backend, changed_conditions, name FROM figure
                              UNION ALL
                              SELECT benchmark, params, backend, changed_conditions, workload_key FROM cases
                              WHERE case_key IN (SELECT case_key FROM part CROSS JOIN tallies USING (device_key) WHERE NOT ok))
                        GROUP BY 1, 2, 3, 4) AS work USING (benchmark)
        WHERE coalesce(rate.backend = work.backend, 1)
          AND NOT EXISTS (SELECT 1 FROM json_tree(rate.params) WHERE atom IS NOT NULL AND CAST(json_extract(work.params, fullkey) AS TEXT) IS NOT CAST(atom AS TEXT))
          AND NOT EXISTS (SELECT 1 FROM json_each(rate.conditions) WHERE value IS NOT json_extract(changed_conditions, fullkey))))
WHERE others = fewest;

-- The data sheet is that of the ordered card and link, since a lesser card tells of lesser peaks.
CREATE TEMP TABLE sheet AS
SELECT card.rowid AS card, coalesce(fp32_gflops, peak_fp32_gflops) AS fp32, coalesce(fp64_gflops, peak_fp64_gflops) AS fp64, matrix_fp64_gflops,
       matrix_tf32_gflops, matrix_fp16_gflops, coalesce(memory_gbs, peak_memory_gbs) AS memory,
       coalesce(json_extract(clauses, '$.link_generation'), pcie_generation, max_generation) AS generation,
       coalesce(json_extract(clauses, '$.link_width'), pcie_width, max_width) AS width
FROM ordered, card JOIN (SELECT device_key, max_generation, max_width FROM main.links) USING (device_key)
LEFT JOIN (SELECT * FROM catalogue) AS known ON known.gpu = coalesce(json_extract(clauses, '$.gpu'), model);
CREATE INDEX temp.sheet_by_card ON sheet (card);

CREATE TEMP TABLE attempt AS
SELECT *, coalesce(iif(own_unit <> unit COLLATE NOCASE, NULL, least), share * rate * seconds / nullif(least_seconds, 0)) AS bar
FROM (SELECT clause, label, least, own_unit, share, wanted.name, rate, rate_low, rate_high, unit, seconds, is_doubtful OR share AND instr(flags, 'in_cache') AS is_doubtful,
             max(iif(flops, flops / 1e9 /
                     CASE iif(rate.benchmark = 'gemm', 'gemm ', '') || json_extract(wanted.params, '$.precision')
                          WHEN 'fp64' THEN fp64 WHEN 'gemm fp64' THEN max(fp64, matrix_fp64_gflops) WHEN 'gemm tf32' THEN max(fp32, matrix_tf32_gflops)
                          WHEN 'gemm bf16' THEN max(fp32, matrix_fp16_gflops) WHEN 'gemm fp16' THEN max(fp32, matrix_fp16_gflops) ELSE fp32 END, 0),
                 iif(memory_traffic, memory_traffic / 1e9 / memory, 0),
                 iif(link_bytes, link_bytes / 1e9 / width / iif(generation < 3, generation / 4.0, (1 << generation) / 8.125), 0)) AS least_seconds
      FROM rate CROSS JOIN card JOIN sheet ON sheet.card = card.rowid LEFT JOIN wanted USING (number)
      LEFT JOIN figure ON (figure.benchmark, figure.params, figure.backend, figure.changed_conditions, figure.card) =
                          (wanted.benchmark, wanted.params, wanted.backend, wanted.changed_conditions, card.rowid));

-- A rate passes or fails only with its whole interval. Each card is shown with its worst case.
INSERT INTO finding
SELECT clause, label, holds, found, rate / bar FROM (
    SELECT *, min(coalesce(holds, 0.5) + coalesce(rate / bar, 0) / 1e6) FROM (
        SELECT *, CASE WHEN rate_high < bar THEN 0 WHEN rate_low >= bar AND NOT is_doubtful THEN 1 END AS holds,
               CASE WHEN rate IS NULL THEN 'no result' || coalesce(' of ' || name, '')
                    ELSE printf('%.5g %s', rate, unit) ||
                         CASE WHEN bar IS NULL AND least THEN ', which is not in ' || own_unit
                              WHEN bar IS NULL THEN ', and the data sheet''s rate is not known'
                              WHEN rate_high < bar THEN printf(' in %s, below %.5g', name, bar)
                              WHEN is_doubtful THEN ', but from the cache, past the card''s limit or by a doubtful timer'
                              WHEN rate_low >= bar THEN '' ELSE printf(', too noisy to tell from %.5g', bar) END END AS found
        FROM attempt)
    GROUP BY clause, label);

-- Each card against the fastest of its model, in the rates' cases or else in all.
INSERT INTO finding
SELECT key, label, CASE WHEN surely > value THEN 0 WHEN possibly <= value AND cards > 1 AND cases = all_cases THEN 1 END,
       CASE WHEN cases IS NULL THEN 'no result' WHEN surely <= value AND cases < all_cases THEN 'it lacks cases that others have'
            WHEN cards < 2 THEN 'no other card to compare with'
            ELSE printf('%.1f%% below the fastest', 100 * behind) || iif(possibly <= value, '', ' in ' || name || iif(surely > value, '', ', too noisy to tell')) END,
       -behind
FROM term, card LEFT JOIN (
    SELECT card, count(*) AS cases, max(count(*)) OVER (PARTITION BY model) AS all_cases, min(cards) AS cards, max(1 - rate_high / best_low) AS surely,
           max(coalesce(1 - rate_low / best_high, 1)) AS possibly, max(1 - rate / best) AS behind, substr(max(printf('%.6f', 1 - rate / best) || name), 9) AS name
    FROM (SELECT *, max(rate) OVER alike AS best, max(rate_low) OVER alike AS best_low, max(rate_high) OVER alike AS best_high, count(*) OVER alike AS cards
          FROM figure
          WHERE EXISTS (SELECT 1 FROM term WHERE key = 'max_spread')
            AND ((benchmark, params, backend, changed_conditions) IN (SELECT benchmark, params, backend, changed_conditions FROM wanted) OR NOT EXISTS (SELECT 1 FROM rate))
          WINDOW alike AS (PARTITION BY model, benchmark, params, backend, changed_conditions))
    GROUP BY card) AS spread ON spread.card = card.rowid
WHERE key = 'max_spread';

-- No order accepts a card that gave a wrong answer or crashed, even if a later try passed.
INSERT INTO finding (clause, subject, holds, found)
SELECT 'right answers', label, 0, printf('%d failed (%s)', count(*), group_concat(DISTINCT status))
FROM attempts CROSS JOIN part USING (device_key) JOIN card ON card.rowid = part.card
WHERE status NOT IN ('ok', 'skipped') GROUP BY part.card;
INSERT INTO clause SELECT DISTINCT clause, 'no failed case', 1e6 FROM finding WHERE clause = 'right answers';

-- The job -----------------------------------------------------------------------------------------------

INSERT INTO clause SELECT column1, column2, 2e6 FROM ordered, (
    VALUES ('job cases', 'every case, as often as sent'), ('job measure', 'unchanged'), ('job retries', 'none')) WHERE job IS NOT NULL;

-- Rates are those of a case's newest result, so that is the one whose `measure` counts.
CREATE TEMP TABLE ran AS
SELECT part.card, card.host_id, number, count(DISTINCT iif(is_as_sent AND status <> 'skipped', repeat, NULL)) AS as_sent,
       max(measured_at), iif(is_as_sent, NULL, measure) AS other_measure, sum(superseded) AS retries, count(DISTINCT sitting) AS sittings
FROM attempts CROSS JOIN sent_case USING (case_digest) CROSS JOIN part USING (device_key) JOIN card ON card.rowid = part.card
JOIN (SELECT run_id, coalesce(submission_id, run_id) AS sitting FROM main.runs) AS run ON run.run_id = attempts.run_id
WHERE EXISTS (SELECT 1 FROM sent_case) GROUP BY part.card, number;
CREATE INDEX temp.ran_by_host ON ran (host_id, number, card);

-- A case that takes only some of the devices must have run on the node.
INSERT INTO finding (clause, subject, holds, found)
WITH standing AS (
    SELECT card.label, count(ran.number) AS done, total(retries) AS retries, max(sittings) AS sittings, max(other_measure) AS other_measure,
           count(lacking.value) AS lacking, min(iif(lacking.value, sent.label, NULL)) AS first_lacking
    FROM ordered, card CROSS JOIN sent_case AS sent LEFT JOIN ran ON (ran.host_id, ran.number, ran.card) = (card.host_id, sent.number, card.rowid)
    LEFT JOIN (SELECT 1 AS value) AS lacking
    ON coalesce(as_sent, 0) < repeats AND other_measure IS NULL
       AND (is_on_each_device OR NOT EXISTS (SELECT 1 FROM ran AS other WHERE (host_id, number) = (card.host_id, sent.number) AND as_sent >= repeats))
    WHERE is_as_sent GROUP BY card.rowid)
SELECT 'job cases', label, nullif(lacking = 0, 0), iif(lacking, printf('%d missing or skipped, such as %s', lacking, first_lacking), 'all there') FROM standing
UNION ALL
SELECT 'job measure', label, iif(done, other_measure IS NULL, NULL), iif(done, coalesce('changed to ' || other_measure, 'unchanged'), 'no result') FROM standing
UNION ALL
SELECT 'job retries', label, CASE WHEN retries THEN 0 WHEN sittings = 1 THEN 1 END,
       iif(done, printf('%d retried', retries) || iif(sittings > 1, printf(', and the job ran %d times; --select takes one run', sittings), ''), 'no result')
FROM standing;

-- The report --------------------------------------------------------------------------------------------

-- What is true of the cards that were measured is not yet true of the delivery.
CREATE TEMP TABLE absence AS
SELECT CASE WHEN NOT EXISTS (SELECT 1 FROM node) THEN 'nothing was measured' || iif(EXISTS (SELECT 1 FROM runs WHERE is_imported), ', and imported figures prove nothing', '')
            WHEN EXISTS (SELECT 1 FROM finding WHERE clause = 'nodes' AND holds IS NULL) THEN 'not every node was measured' END AS of_nodes,
       iif(EXISTS (SELECT 1 FROM finding WHERE clause = 'gpus' AND holds IS NULL) OR EXISTS (SELECT 1 FROM node WHERE host_id NOT IN (SELECT host_id FROM card))
           OR EXISTS (SELECT 1 FROM node JOIN card USING (host_id) WHERE whole_run IS NULL AND kind = 'gpu' AND 'gpus' NOT IN (SELECT key FROM term)),
           'not every GPU was measured', NULL) AS of_cards;
INSERT INTO finding (clause, subject, holds, found)
SELECT clause, NULL, NULL, iif((SELECT min(coalesce(holds, 0)) FROM finding WHERE clause = clause.clause), 'it holds, but ', '') || coalesce(of_nodes, of_cards)
FROM clause, absence
WHERE clause <> 'nodes' AND coalesce(of_nodes, iif(clause IN ('host_cores', 'host_memory', 'gpus'), NULL, of_cards)) IS NOT NULL;

CREATE TEMP TABLE judged AS
SELECT *, CASE WHEN holds THEN 'pass' WHEN NOT holds THEN 'fail' ELSE 'not proven' END AS status, coalesce(holds, 0.5) AS grade FROM finding;

-- Each clause with its worst findings.
CREATE TEMP TABLE outcome AS
WITH worst AS (SELECT *, min(grade) OVER (PARTITION BY clause) AS lowest FROM judged),
kinds AS (SELECT clause, status, coalesce(found, 'not known') AS found, count(*) AS times, min(margin) AS margin,
                 row_number() OVER (PARTITION BY clause ORDER BY min(margin), count(*) DESC, found) AS place
          FROM worst WHERE grade = lowest GROUP BY clause, found)
SELECT clause.*, coalesce(status, 'not proven') AS status,
       iif(count(margin) = count(*) AND sum(times) > 1, printf('%s, the worst of %d', max(iif(kinds.place = 1, found, NULL)), sum(times)),
           group_concat(iif(kinds.place <= 3, found || iif(times > 1, printf(' (%d times)', times), ''), NULL), '; ') || iif(count(*) > 3, '; and others', '')) AS evidence,
       (SELECT group_concat(iif(place <= 8, subject, NULL), ', ') || iif(count(*) > 8, printf(' and %d more', count(*) - 8), '')
        FROM (SELECT subject, row_number() OVER (ORDER BY grade, subject) AS place FROM worst
              WHERE worst.clause = clause.clause AND grade = lowest AND grade < 1 AND subject IS NOT NULL)) AS at_fault
FROM clause LEFT JOIN kinds USING (clause) GROUP BY clause ORDER BY clause.place, clause.rowid;

CREATE TEMP TABLE exit_status AS SELECT CASE WHEN max(status = 'fail') THEN 1 WHEN min(status = 'pass') THEN 0 ELSE 3 END AS status FROM outcome;

-- section: clauses
SELECT clause, required, status, evidence, at_fault FROM outcome;

-- section: faults
-- heading: clause, required
SELECT clause, required, subject AS node_or_device, status, CAST(coalesce(found, 'not known') AS TEXT) AS found
FROM judged JOIN clause USING (clause) WHERE grade < 1 AND subject IS NOT NULL ORDER BY place, clause, grade, subject;

-- section: verdict
SELECT verdict FROM (
    SELECT 0 AS place, printf('%s: of %d clause%s, %d passed, %d failed and %d %s not proven, on %d device%s in %d node%s.',
                              CASE (SELECT status FROM exit_status) WHEN 0 THEN 'The delivery meets the order' WHEN 1 THEN 'The delivery FAILS the order'
                                                                    ELSE 'It is not proven that the delivery meets the order' END,
                              count(*), iif(count(*) = 1, '', 's'), sum(status = 'pass'), sum(status = 'fail'), sum(status = 'not proven'),
                              iif(sum(status = 'not proven') = 1, 'is', 'are'), devices, iif(devices = 1, '', 's'), nodes, iif(nodes = 1, '', 's')) AS verdict
    FROM outcome, (SELECT (SELECT count(*) FROM card) AS devices, (SELECT count(*) FROM node) AS nodes)
    UNION ALL
    SELECT iif(status = 'fail', 1, 2), printf('%s: %s. %s%s.', iif(status = 'fail', 'Failed', 'Not proven'), group_concat(clause || ' (ordered: ' || required || ')', ', '),
                                              coalesce('On ' || at_fault || ': ', 'So far: '), evidence)
    FROM outcome WHERE status <> 'pass' GROUP BY status, evidence, at_fault)
ORDER BY place;
