-- Each card's runs against the job that was sent, whose cases gpuvet puts into `sent_case`.

-- How each run of a card went through the sent cases. A case's digest covers its `measure`, so a changed one is found too.
CREATE TEMP TABLE sent_result AS
SELECT card, device_key, runs, number, case_key, job IN (SELECT job FROM ordered) AS has_name, is_as_sent, measure, max(measured_at) AS measured_at, sum(superseded) AS retries,
       count(DISTINCT iif(status <> 'skipped' OR cause = 'unsupported', repeat, NULL)) AS repeats
FROM (SELECT * FROM sighting WHERE is_current AND EXISTS (SELECT 1 FROM sent_case)) CROSS JOIN attempts USING (device_key) CROSS JOIN sent_case USING (case_digest)
WHERE measured_at <= (SELECT moment FROM latest_credible) GROUP BY card, device_key, number;

-- Other jobs do not count, though they may share cases with this one. A card's runs of the job are those with its name, or
-- else those with the most of its cases.
DELETE FROM sent_result WHERE (card, device_key) IN (
    SELECT card, device_key FROM (SELECT card, device_key, rank() OVER (PARTITION BY card ORDER BY has_name DESC, iif(has_name, 0, count(*)) DESC) AS place
                                  FROM sent_result GROUP BY card, device_key) WHERE place > 1);
CREATE INDEX temp.sent_result_by_card ON sent_result (card, number);

CREATE TEMP TABLE sent_work AS SELECT DISTINCT work FROM sent_result JOIN case_of USING (case_key);
