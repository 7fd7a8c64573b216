-- GPUs that copied at once, and the switch, root port or socket that limits them. docs/servers.md explains the reasoning.

CREATE TEMP TABLE member AS
SELECT dense_rank() OVER (ORDER BY study, party_key, iif(party_key = 0, gpu, 0)) AS group_number,
       study, gpu, members, rate, low, high
FROM plain JOIN study USING (node, backend, direction, size) WHERE slots = 1;
DELETE FROM member WHERE group_number IN (SELECT group_number FROM member GROUP BY group_number HAVING count(*) <> members);
CREATE INDEX temp.member_by_group ON member (group_number);
CREATE INDEX temp.member_by_gpu ON member (study, gpu, members);

-- `ideal` is the sum of the rates that the group's GPUs reach alone. `fork` is the depth of the nearest
-- switch, root port or socket that they all share.
CREATE TEMP TABLE device_group (group_number INTEGER PRIMARY KEY, study INTEGER, gpus, labels, listed, total, low, high, ideal, ideal_low, ideal_high, fork, part);
INSERT INTO device_group
SELECT group_number, study, count(*), group_concat(label, ' '), json_group_array(label), sum(rate), sum(low), sum(high),
       iif(count(alone_rate) = count(*), sum(alone_rate), NULL), sum(alone_low), sum(alone_high), NULL, NULL
FROM (SELECT own.*, label, alone.rate AS alone_rate, alone.low AS alone_low, alone.high AS alone_high
      FROM member AS own JOIN gpu USING (gpu)
      LEFT JOIN member AS alone ON (alone.study, alone.gpu, alone.members) = (own.study, own.gpu, 1)
      ORDER BY own.group_number, own.gpu)
GROUP BY group_number;

-- Each group's total rate through each part of the tree.
CREATE TEMP TABLE flow AS
SELECT group_number, study, part, depth, count(*) AS gpus, sum(rate) AS rate
FROM member JOIN path USING (gpu) GROUP BY group_number, part;
CREATE INDEX temp.flow_by_group ON flow (group_number);
CREATE INDEX temp.flow_by_part ON flow (study, part);
CREATE INDEX temp.device_group_by_study ON device_group (study, gpus);
UPDATE device_group
SET (fork, part) = (SELECT max(depth), part FROM flow WHERE group_number = +device_group.group_number AND gpus = +device_group.gpus);

-- Below the fork, a group's GPUs go separate ways. Each branch can carry at least what the best
-- smaller group within it got, so a group that gets less than the sum of those is held at its fork.
CREATE TEMP TABLE held AS
WITH branched AS (
    SELECT group_number, member.study, member.gpu, gpus,
           coalesce(path.part, -2 - member.gpu) AS branch
    FROM member JOIN device_group USING (group_number) LEFT JOIN path ON path.gpu = member.gpu AND depth = fork + 1 WHERE gpus > 1),
within AS (
    SELECT own.group_number, branch, other.group_number AS smaller
    FROM branched AS own JOIN member AS other ON (other.study, other.gpu) = (own.study, own.gpu) AND other.members < own.gpus
    GROUP BY own.group_number, branch, other.group_number HAVING count(*) = other.members),
branch_best AS (
    SELECT within.group_number, max(total) AS total, low
    FROM within JOIN device_group ON device_group.group_number = smaller GROUP BY within.group_number, branch)
SELECT device_group.* FROM device_group
JOIN (SELECT group_number, sum(total) AS expected, sum(low) AS expected_low FROM branch_best GROUP BY group_number)
USING (group_number), settings
WHERE total < bar * expected AND high < expected_low;

-- A part is a limit only if nothing has got more through it, no smaller group is held there at a lower
-- rate, and no part above has the same limit.
CREATE INDEX temp.held_by_part ON held (study, part);
CREATE TEMP TABLE ceiling AS
SELECT study, part, fork, avg(total) AS rate, gpus, group_number, min(gpus + total / 1e9)
FROM held, settings
WHERE total >= bar * (SELECT max(rate) FROM flow WHERE study = +held.study AND part = +held.part)
GROUP BY study, part;
CREATE INDEX temp.ceiling_by_part ON ceiling (study, part);
DELETE FROM ceiling WHERE gpus > (SELECT min(gpus) FROM held WHERE (study, part) = (ceiling.study, ceiling.part));
DELETE FROM ceiling WHERE EXISTS (
    SELECT 1 FROM ceiling AS upper JOIN flow USING (study, part), settings
    WHERE flow.group_number = ceiling.group_number AND upper.fork < ceiling.fork AND ceiling.rate >= bar * upper.rate);

-- The limits that each group ran into.
CREATE TEMP TABLE cause AS
SELECT flow.group_number, coalesce(name, 'unexplained') AS name
FROM flow JOIN ceiling USING (study, part) JOIN study USING (study) LEFT JOIN part_name USING (node, part), settings
WHERE flow.gpus > 1 AND flow.rate BETWEEN bar * ceiling.rate AND ceiling.rate / bar;
CREATE INDEX temp.cause_by_group ON cause (group_number);

-- A noisy group can neither fall short nor keep its speed.
CREATE TEMP VIEW judged AS
SELECT device_group.*, node, host, backend, direction, size, copies,
       group_number IN (SELECT group_number FROM cause) AS has_cause,
       coalesce(total < bar * ideal AND high < ideal_low, 0) AS falls_short, coalesce(total >= bar * ideal AND low >= least * ideal_high, 0) AS keeps_speed
FROM device_group JOIN study USING (study) JOIN node USING (node), settings;
