-- Each result of one card as it would be on others
--
-- gpuvet fills `predictions`.

-- section: predictions
-- heading: target, basis
SELECT target, benchmark, params, conditions, backend, seconds, seconds_low, seconds_high, source_seconds / seconds AS speedup,
       amount / seconds AS rate, unit, bound,
       CASE WHEN obstacle IS NOT NULL THEN 'no estimate: ' || obstacle
            ELSE printf('%s %s; ', iif(origin = 'measured', 'measured on', 'imported from ' || origin || ' for'), source) ||
                 CASE WHEN benchmark <> 'command' THEN 'model, with an 80% interval'
                      WHEN host_share THEN 'the whole range, narrowed by runs under host_share' ELSE 'the whole range' END END AS basis,
       flags
FROM predictions
ORDER BY min(rowid) OVER (PARTITION BY target), obstacle, benchmark = 'command', origin, rowid;

-- section: verdict
WITH estimated AS (
    SELECT *, source_seconds / seconds AS speedup, min(rowid) OVER (PARTITION BY target) AS card,
           iif(bound IN ('link', 'host', 'cache'), 'the ', '') || nullif(bound, 'unknown') AS limited_by
    FROM predictions),
cautions (place, flag, words) AS (
    VALUES (3, 'doubtful_figure', 'start from a figure that is past the card''s limit or by a doubtful timer'),
           (3, 'does_not_fit', 'would not fit in its memory'),
           (4, 'distant_generation', 'cross distant generations, between which the model knows least'),
           (5, 'other_library', 'would run with another vendor''s back end and libraries, which the model cannot see'),
           (6, 'uncalibrated', 'are far from the Kepler, Pascal and Hopper cards on which the intervals were calibrated'),
           (7, 'unknown_cache', 'depend on a cache whose size is not known')),
sentences (card, target, place, sentence) AS (
    SELECT card, target, 1, iif(count(*) = 1, printf('%s would run %.3g times as fast as on %s (%.3g to %.3g), limited by %s.', workload, speedup, source,
                                                     source_seconds / seconds_high, source_seconds / seconds_low, coalesce(limited_by, 'what is not known')),
                                printf('%d cases would run %.3g to %.3g times as fast as on %s%s.', count(*), min(speedup), max(speedup), source,
                                       ', limited by ' || limited_by))
    FROM estimated WHERE obstacle IS NULL GROUP BY target, bound
    UNION ALL
    SELECT card, target, 2, printf('no estimate for %d case%s: %s.', count(*), iif(count(*) = 1, '', 's'), obstacle)
    FROM estimated WHERE obstacle IS NOT NULL GROUP BY target, obstacle
    UNION ALL
    SELECT card, target, place, printf('caution: %d of the cases %s.', count(*), words) FROM estimated JOIN cautions ON instr(flags, flag) GROUP BY target, flag)
SELECT verdict FROM (
    SELECT target || ': ' || sentence AS verdict, card, place FROM sentences
    UNION ALL
    SELECT 'A command''s flops and bytes are not known, so its range spans every limit. --precision narrows it, and so does a run under `host_share`.', 1e9, 1
    WHERE EXISTS (SELECT 1 FROM predictions WHERE benchmark = 'command')
    UNION ALL
    SELECT 'These are estimates, for a host as fast as the measured one and a PCIe slot that gives the card its full link.', 1e9, 2)
ORDER BY card, place;
