-- What is wrong with an offer as a whole. Each offer gets a node without a host, which carries these findings.

INSERT INTO node (owner) SELECT offer FROM quote;
CREATE TEMP TABLE whole_offer AS SELECT node, quote.* FROM node JOIN quote ON offer = owner WHERE host_key IS NULL;

-- A slow rail and scattered pairs name no node, and belong to the offer whose network has them.
UPDATE finding SET node = (SELECT node FROM whole_offer WHERE offer = json_extract(facts, '$.owner')) WHERE rule IN ('slow_rail', 'scattered/pairs');

INSERT INTO finding (rule, severity, subject, node, facts)
SELECT 'other_currency', 'unproven', 'data', node, json_object('currency', currency) FROM whole_offer WHERE NOT is_comparable;

-- A score divides by the price, so all prices must pay for the same: for a purchase, or else for the period of the buyer's first offer.
INSERT INTO finding (rule, severity, subject, node, facts)
SELECT 'other_period', 'unproven', 'data', node, json_object('own', coalesce('rented by the ' || per, 'bought'), 'others', coalesce('rented by the ' || scored_per, 'bought'))
FROM whole_offer, (SELECT per AS scored_per FROM whole_offer WHERE is_comparable ORDER BY is_merged, per IS NOT NULL, node LIMIT 1) WHERE per IS NOT scored_per;

INSERT INTO finding (rule, severity, subject, node, facts)
SELECT CASE WHEN problem IS NOT NULL THEN 'not_measured/selection' WHEN offer IN (SELECT offer FROM offered) THEN 'not_measured/tender_job' ELSE 'not_measured/offer' END,
       'unproven', 'data', node, json_object('gpu', gpu, 'selection', selection, 'problem', problem, 'job', (SELECT job FROM ordered))
FROM whole_offer LEFT JOIN offer_selection USING (offer) WHERE offer NOT IN (SELECT offer FROM job_outcome);

-- A case that no imported offer's hardware can run is asked of none.
INSERT INTO finding (rule, severity, subject, node, facts)
SELECT iif(is_by_layout, 'not_applicable', 'untested/offer'), iif(is_by_layout, 'warning', 'unproven'), 'setup', node,
       json_object('cases', count(*), 'work', work_json, 'first', min(tender_case), 'reason', reason)
FROM lacking JOIN whole_offer USING (offer)
WHERE is_unsupported IS NOT 1
   OR weight AND tender_case IN (SELECT tender_case FROM offer_rate JOIN quote USING (offer) WHERE is_merged = (SELECT min(is_merged) FROM offered))
GROUP BY node, is_by_layout IS 1;

-- Several servers are slower over their network than one is within itself.
INSERT INTO finding (rule, severity, subject, node, facts)
SELECT 'one_server', iif(max(concurrency IS 'cluster'), 'unproven', 'warning'), 'setup', node, json_object('servers', servers, 'work', work_json)
FROM (SELECT DISTINCT offer, tender_case, run_id FROM job_outcome CROSS JOIN main.devices USING (device_key)
      WHERE counts AND tender_case IN (SELECT tender_case FROM tender_case WHERE weight AND (concurrency = 'cluster' OR benchmark = 'exchange')))
JOIN tender_case USING (tender_case) JOIN whole_offer USING (offer)
WHERE servers > 1 AND run_id IN (SELECT run_id FROM main.runs WHERE nodes < 2) GROUP BY node;

INSERT INTO finding (rule, severity, subject, node, facts)
SELECT 'other_model', 'warning', 'data', node, json_object('gpu', gpu, 'devices', json_group_array(DISTINCT device))
FROM offered JOIN whole_offer USING (offer) WHERE NOT is_as_quoted GROUP BY node
UNION ALL
SELECT 'merged_offer', 'warning', 'data', node, '{}' FROM whole_offer WHERE is_merged
UNION ALL
SELECT 'others_runs', 'warning', 'data', node, json_object('vendors', json_group_array(DISTINCT vendor) FILTER (WHERE vendor IS NOT NULL))
FROM (SELECT DISTINCT offer, run_id, is_by_tag FROM offered) JOIN (SELECT run_id, json_extract(tags, '$.vendor') AS vendor FROM main.runs) USING (run_id)
JOIN whole_offer USING (offer) GROUP BY node HAVING count(DISTINCT coalesce(vendor, '')) > 1 OR selection IS NULL AND max(run_id IN tagged_run);

-- Alerts on the tender itself.
INSERT INTO finding (rule, severity, subject, facts)
SELECT iif(EXISTS (SELECT 1 FROM taken_job), 'unclear_job/taken', 'unclear_job/none'), 'unproven', 'data', json_object('jobs', json_group_array(json_object(
           'template', '{job} ({cases} {cases|case|cases})', 'job', job, 'cases', cases)))
FROM leading_job GROUP BY votes HAVING count(DISTINCT digests) > 1
UNION ALL
SELECT 'no_offers', 'unproven', 'data', '{}' WHERE NOT EXISTS (SELECT 1 FROM quote);

UPDATE finding SET facts = json_set(facts, '$.offer', (SELECT owner FROM node WHERE node = finding.node)) WHERE node IN (SELECT node FROM whole_offer);
