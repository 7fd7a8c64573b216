-- The shell command that runs a case again. The report first makes the table `rerun` (case_key, device_id, peer_device_id).
--
-- The case is given as JSON, which YAML reads too. A quote that would end the shell's, and any character that a terminal or a
-- page might change, becomes an escape of YAML. A case in a group needs the group's other cards, and so names no device.

CREATE TEMP TABLE rerun_command AS
WITH entry AS (
    SELECT rerun.rowid AS id, json_extract(conditions, '$.concurrency') = 'cluster' OR json_extract(params, '$.scope') = 'cluster' OR benchmark = 'exchange'
           OR json_extract(conditions, '$.network') = 'busy' AS spans_nodes,
           CASE WHEN json_extract(changed_conditions, '$.concurrency') IS NOT NULL OR json_extract(params, '$.scope') <> 'device' OR benchmark = 'exchange'
                     OR json_extract(conditions, '$.network') = 'busy' THEN NULL
                WHEN peer_device_id IS NULL THEN json_array(device_id) ELSE json_array(device_id, peer_device_id) END AS devices,
           json_patch(json_patch(json_patch(json_object('benchmark', benchmark, 'backend', backend), (
                          SELECT json_group_object(key, iif(type IN ('array', 'object'), json(value), value)) FROM json_each(params) WHERE value NOT IN ('', '[]', '{}'))),
                      changed_conditions),
                      json_object('duration', json_extract(changed_conditions, '$.duration') || 's', 'pause', json_extract(changed_conditions, '$.pause') || 's',
                                  'measure', json_replace(measure, '$.max_time', json_extract(measure, '$.max_time') || 's', '$.timeout', json_extract(measure, '$.timeout') || 's'))) AS entry
    FROM rerun JOIN main.cases USING (case_key)),
setting AS (SELECT id, 1 AS place, 'devices=' || devices AS text FROM entry WHERE devices IS NOT NULL UNION ALL SELECT id, 2, 'benchmarks=[' || entry || ']' FROM entry),
escaped (id, place, done, rest) AS (
    SELECT id, place, '', text FROM setting
    UNION ALL
    SELECT id, place, done || CASE WHEN substr(rest, 1, 64) NOT GLOB '*[^ -&(-~]*' THEN substr(rest, 1, 64) WHEN rest GLOB '[ -&(-~]*' THEN substr(rest, 1, 1)
                                   ELSE printf(iif(unicode(rest) > 65535, '\U%08x', '\u%04x'), unicode(rest)) END,
           substr(rest, iif(substr(rest, 1, 64) NOT GLOB '*[^ -&(-~]*', 65, 2))
    FROM escaped WHERE rest <> '')
SELECT id, spans_nodes, iif(spans_nodes, 'mpirun ', '') || 'gpuvet run quick --set name=reproduce --set repeats=3' ||
       coalesce((SELECT ' --set=''' || done || '''' FROM escaped WHERE (id, place, rest) = (entry.id, 1, '')), '') ||
       (SELECT ' --set=''' || done || '''' FROM escaped WHERE (id, place, rest) = (entry.id, 2, '')) AS command
FROM entry;
