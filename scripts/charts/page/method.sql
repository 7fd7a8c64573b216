-- How it was measured

-- section: verdict
SELECT column1 AS verdict FROM (VALUES
    ('A case is a benchmark with one value for each parameter and condition. Each case runs on seeded random data, and its answer is checked before and after it is timed. A wrong answer leaves no speed. Only a user''s own program (the benchmark "command") has to vouch for itself.'),
    ('After a warm-up, the work is timed many times: on the card''s own timer, or on the host''s clock where the host or several cards take part. No timing is dropped, and the figure is their median.'),
    ('An interval bounds that median with 95% confidence, and assumes no distribution. It describes one process for a short while; separate runs differ more. Over repeats, the figure is their mean, from three on without the highest and the lowest, and the interval spans all of theirs.'),
    ('A study calls a difference a finding only if it is beyond both its tolerance and the noise. Where a case ran again on a card, the newest run counts; a failure stays listed even if a later try passed.'),
    ('A verdict follows from alerts. An alert is "fail" where something is shown to be bad, "unproven" where the evidence that a pass needs is missing, old or not credible, and otherwise a "warning". A pass means that no alert is "fail" or "unproven".'),
    ('A card is followed by its UUID when it moves, and is missing once a later run should have seen it and did not. Its speed is held against the cards of its model, and against its own data sheet and link. So a fleet that is slow throughout is found too.'),
    ('A result is no evidence if its rate is past the card''s limit, if its own times contradict it, if it is dated in the future, or if it ran with misplaced threads or without the rest of its group. A result is stale when it is over 30 days older than the newest one read, or older than the order allows.'),
    ('A peak is the highest rate that the card''s specification allows. A predicted figure was not measured: it is scaled from another card, and is drawn hollow with a dashed range. An imported figure comes from another tool or a publication, and gpuvet did not check it.'),
    ('GB is 10^9 bytes and GiB 2^30. A GFLOP/s is 10^9 arithmetic operations a second; FP32 and FP64 are single and double precision. In the tables, h2d is a copy from the host to the card, and d2h one back.'));

-- section: sampling
SELECT json_extract(measure, '$.max_time') AS time_limit_seconds, json_extract(measure, '$.min_samples') AS fewest_samples,
       json_extract(measure, '$.target_ci') AS target_interval_share, count(*) AS cases, sum(results) AS results
FROM (SELECT case_key, count(*) AS results FROM results WHERE origin = 'measured' AND status = 'ok' GROUP BY case_key)
JOIN cases USING (case_key) GROUP BY 1, 2, 3 ORDER BY results DESC;
