-- Says once which machines a brief is about, and when they were measured. The report first makes the table or view
-- `covered` (device, card, host, measured_at), where `card` is any value that tells a host's cards apart.

-- section: scope
WITH each_card AS (SELECT device, host, min(measured_at) AS first, max(measured_at) AS last FROM covered GROUP BY host, card, device),
model AS (SELECT json_object('template', '[{cards} × ]{device}', 'cards', nullif(count(*), 1), 'device', device) AS name FROM each_card GROUP BY device ORDER BY count(*) DESC, device)
SELECT json_object('template', '{models}[ on {hosts:hosts}][ in {nodes} nodes][, measured on {day:date}][, measured from {first:date} to {last:date}].',
                   'models', json((SELECT iif(count(*) > 3, json_object('template', '{cards} devices of {models} models', 'cards', (SELECT count(*) FROM each_card), 'models', count(*)),
                                              json_group_array(json(name))) FROM model)),
                   'hosts', json(iif(count(DISTINCT host) <= 2, json_group_array(DISTINCT host) FILTER (WHERE host IS NOT NULL), NULL)),
                   'nodes', iif(count(DISTINCT host) > 2, count(DISTINCT host), NULL),
                   'day', iif(date(min(first)) = date(max(last)), max(last), NULL), 'first', iif(date(min(first)) < date(max(last)), min(first), NULL), 'last', max(last))
FROM each_card GROUP BY 1 = 1;
