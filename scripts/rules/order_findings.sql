-- Each clause that does not hold becomes a finding, which outweighs the other findings of its kind.

-- What the order settles itself, or does not ask for, is only a warning here. All else that fleet and health find stands.
UPDATE finding SET severity = 'warning'
WHERE rule IN ('untested/case', 'untested/pairs', 'untested/skipped', 'untested/misplaced', 'untested/little_overlap', 'untested/group', 'stale/case', 'setup_fault')
   OR rule IN ('hidden', 'missing/card', 'missing/fewer') AND coalesce(node, (SELECT node FROM card WHERE card = finding.card)) IN (SELECT node FROM clause_result WHERE clause = 'gpus' AND holds)
   OR (rule IN ('slow/peers', 'slow/noisy', 'slow/overall', 'scattered') AND (work IS NULL OR work IN (SELECT work FROM spread)) AND card IN (SELECT card FROM clause_result WHERE clause = 'max_spread' AND holds))
   OR (rule GLOB 'slow/*' OR rule = 'scattered') AND (card, work) IN (SELECT card, work FROM rate_result GROUP BY card, work HAVING min(holds IS 1))
   OR (CASE rule WHEN 'port_down/fewer' THEN 'nics' WHEN 'slow_port/peers' THEN 'nic_rate' END, node) IN (SELECT clause, node FROM clause_result WHERE holds)
   OR (CASE WHEN rule IN ('ecc_errors/uncorrected', 'pcie_replays', 'xid/card') THEN 'max_errors' WHEN rule = 'narrow_link/width' THEN 'link_width'
            WHEN rule = 'narrow_link/generation' THEN 'link_generation' ELSE rule END, card) IN (SELECT clause, card FROM clause_result WHERE holds);

UPDATE clause_result SET node = (SELECT node FROM card WHERE card = clause_result.card) WHERE card IS NOT NULL;

INSERT INTO finding (rule, severity, subject, node, card, peer_card, last_seen, weight, facts)
SELECT CASE WHEN holds IS NULL THEN CASE clause WHEN 'nodes' THEN 'not_measured' WHEN 'gpus' THEN 'hidden' WHEN 'max_age' THEN 'stale' ELSE 'not_shown' END
            WHEN clause = 'gpus' THEN 'missing' WHEN clause = 'nics' THEN 'port_down' WHEN clause = 'nic_rate' THEN 'slow_port'
            WHEN clause GLOB 'link_*' THEN 'narrow_link' WHEN clause GLOB 'rate *' OR clause = 'max_spread' THEN 'slow'
            ELSE 'not_as_ordered' END || iif(holds IS NULL, '/unproven_clause', '/clause'), iif(holds IS NULL, 'unproven', 'fail'),
       CASE WHEN clause GLOB 'job *' THEN 'data' WHEN clause IN ('driver', 'mig') OR clause = 'gpus' AND holds IS NULL THEN 'setup'
            WHEN (clause, card) IN (SELECT clause, card FROM rate_result WHERE work IN launch_work) THEN 'cluster'
            -- A rate that the software kept a card from showing says nothing against the card.
            WHEN holds IS NULL AND (clause, card) IN (SELECT clause, card FROM finding JOIN rate_result USING (card, work) WHERE rule = 'setup_fault' AND rate IS NULL) THEN 'setup'
            WHEN holds IS NULL AND (clause, card) IN (SELECT clause, card FROM rate_result WHERE is_over_tcp) THEN 'setup'
            WHEN clause IN (SELECT clause FROM rate_result JOIN work USING (work) WHERE has_group_rate) THEN 'node'
            WHEN peer_card THEN 'link' WHEN card THEN 'card' ELSE 'node' END,
       node, card, peer_card, seen, 1e6 - place / 1e3, json_object('clause', clause, 'required', json(required), 'found', json(found))
FROM clause_result JOIN clause USING (clause) WHERE holds IS NOT 1;
