-- section: burn_in
-- chart: xy
-- title: Speed, clock and temperature under sustained load
-- caption: Up to six loads: those that kept least of their burst speed. A point of speed is the mean of the samples in a sixtieth
-- caption: of the time, and its bar their range; the start is the first twentieth. A card without sensors has only its speed.
-- x_label: Time under load (s)
-- x_scale: zero
-- style: trace
-- shape: low
WITH charted AS (
    SELECT result_id, duration, samples,
           (SELECT avg(seconds) FROM main.samples AS early WHERE early.result_id = held.result_id AND (sample - 1) * 20 < held.samples) AS first_seconds,
           printf('%s %s, %s', host, gpu, benchmark) || iif(count(*) OVER alike > 1, ' ' || row_number() OVER alike, '') AS series
    FROM (SELECT host, gpu, benchmark, strain.duration, samples, (SELECT result_id FROM main.results WHERE result_key = strain.result_key) AS result_id
          FROM strain JOIN shown USING (card) JOIN work USING (work) WHERE strain.duration AND burst > 0 ORDER BY sustained / burst LIMIT 6) AS held
    WINDOW alike AS (PARTITION BY host, gpu, benchmark)),
point AS (
    SELECT 1 AS place, 'Speed' AS panel, '% of the start' AS y_label, series, avg((sample - 0.5) * duration / samples) AS x,
           100 * first_seconds / avg(seconds) AS y, 100 * first_seconds / max(seconds) AS low, 100 * first_seconds / min(seconds) AS high
    FROM charted CROSS JOIN main.samples USING (result_id) GROUP BY result_id, (sample - 1) * 60 / samples
    UNION ALL
    SELECT column1, column2, column3, series, seconds,
           CASE column1 WHEN 2 THEN sm_clock_mhz WHEN 3 THEN temperature_celsius ELSE power_watts END, NULL, NULL
    FROM charted CROSS JOIN main.readings USING (result_id), (VALUES (2, 'Clock', 'MHz'), (3, 'Temperature', '°C'), (4, 'Power', 'W')))
SELECT panel, y_label, series, x, y, low, high FROM point WHERE y IS NOT NULL ORDER BY place, series, x;
