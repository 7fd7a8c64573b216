-- What each flag of an estimate means to a buyer, the gravest first. `names` are the offers or GPU models that have the flag.

CREATE TEMP TABLE doubt (place INTEGER PRIMARY KEY, flag, template);
INSERT INTO doubt (flag, template) VALUES
('doubtful_figure', 'Do not trust the speed of {names}: it rests on a figure that is past the card''s limit, or whose timing is in doubt.'),
('from_cpu', 'Do not trust the speed of {names}: it is predicted from a CPU, whose speed says little about a GPU''s.'),
('some_failed', 'The speed of {names} is from the results that passed; other results failed.'),
('unmeasured_contention', '{names} may be much slower: GPUs can share a link, and so many were not measured at once.'),
('other_library', '{names} would use another vendor''s libraries, whose speed the estimate cannot see.'),
('distant_generation', 'The estimate for {names} crosses six or more years of GPU design, so the truth may lie outside the range.'),
('unknown_cache', 'The estimate for {names} depends on a cache whose size is not known.'),
('uncalibrated', 'FFTs and matrix products were scored only on NVIDIA''s cards, so the range for {names} is a guess.'),
('memory_not_checked', 'Whether the work fits in the memory of {names} was not checked. For your own program, give --memory SIZE.'),
('interpolated', 'The reference results lack this size, so its time is interpolated between similar ones. The range allows for that.');
