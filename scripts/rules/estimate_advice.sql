-- What would narrow an estimate most. gpuvet fills `advice`, for each target's widest interval. The advice on the widest
-- of those is given: the best other card, and the best step that needs no other card.

CREATE TEMP VIEW narrowing AS
SELECT narrowed_width AS place,
       json_object('template', CASE step WHEN 'card' THEN 'Short of measuring {target} itself, a run on {card}[, of the {architecture} family,] would narrow its range most: {widths}.'
                                         WHEN 'precision' THEN 'Naming the program''s --precision would narrow the range for {target}: {widths}.'
                                         ELSE 'A run of the program with host_share: \[100%, 50%\] would show the host''s part, and narrow the range for {target}: {widths}.' END,
                   'target', target, 'card', card, 'architecture', architecture,
                   'widths', json_object('template', 'the high end would be about {then:times} the low end, in place of {now:times}', 'now', width, 'then', narrowed_width)) AS sentence
FROM (SELECT *, min(narrowed_width) FROM advice WHERE target = (SELECT target FROM advice ORDER BY width DESC) GROUP BY step = 'card');
