-- What each flag of a result means; docs/method.md says when it is set. With `changes_reading`, a reader of the rate must know.

CREATE TEMP VIEW flag_meaning AS SELECT column1 AS flag, column2 AS changes_reading, column3 AS meaning FROM (VALUES
    ('above_limit', 1, 'faster than the device''s memory, link or arithmetic can be'),
    ('in_cache', 1, 'the data fits the cache, so this is not the speed of the memory'),
    ('maybe_in_cache', 1, 'the data may fit the cache, whose size is not known'),
    ('timers_differ', 1, 'the device''s timer and the host''s clock disagree'),
    ('few_cores', 1, 'the CPU device could use only some of its cores; try mpirun --bind-to none'),
    ('shared', 1, 'the rate of one of several ranks on the device; device_groups has their total'),
    ('shared_node', 1, 'other jobs may have used the node at the same time'),
    ('little_overlap', 1, 'the others of its group were not running all the while'),
    ('throttled', 0, 'the card slowed itself, as one at its power cap does; see gpuvet report health'),
    ('gpu_lost', 1, 'NVML said that the card had fallen off the bus'),
    ('unchecked', 1, 'a command without `expect`, so only its exit status was checked'),
    ('checked_by_expect', 0, 'a command, which only its own output vouches for'),
    ('whole_team', 1, 'the rate of one program on several devices, stored with the first of them'),
    ('group_rate', 1, 'the rate of the whole group, which each member''s row repeats'),
    ('few_samples', 0, 'too few runs for an interval'),
    ('misplaced', 1, 'its threads or memory were not where `numa` asked for them'),
    ('share_missed', 1, 'the worker got over a tenth more or less than its `host_share`'),
    ('through_host', 1, 'the data was staged through the host, not copied directly or with GPUDirect'));
