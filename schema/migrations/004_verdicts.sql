-- Format 4: what verdicts need to tell a missing card from a hidden one, and a card's fault from the software's.

-- How many of the node's GPUs the run was allowed to measure: what Slurm granted, less what a variable such as
-- CUDA_VISIBLE_DEVICES hid. It is 0 if the job left GPUs out, and NULL if nothing is known to have limited the run.
ALTER TABLE host ADD COLUMN gpus_allowed INTEGER;
-- How many GPUs the driver and the PCI tree showed, hidden ones too. NULL if neither showed any.
ALTER TABLE host ADD COLUMN gpus_installed INTEGER;
-- Earlier formats have the grant only in the message of a run that saw fewer GPUs.
UPDATE host SET gpus_allowed = CAST(substr(message, length('Slurm granted ')) AS INTEGER)
FROM problem WHERE (problem.run, problem.host_id) = (host.run, host.host_id) AND message GLOB 'Slurm granted *';

-- Equal for runs that `gpuvet merge` took from one file. NULL for a run that was made in this file.
ALTER TABLE run ADD COLUMN source TEXT;

-- What `gpuvet merge` brought is another file's claim, and never outranks what was made or imported in this file.
ALTER TABLE submitted_job ADD COLUMN is_merged INTEGER NOT NULL DEFAULT 0;
ALTER TABLE offer ADD COLUMN is_merged INTEGER NOT NULL DEFAULT 0;
-- In earlier formats only a merge gave an offer such a name, or a second currency.
UPDATE offer SET is_merged = 1
WHERE name GLOB '* (merged *)' OR currency <> (SELECT currency FROM offer WHERE currency IS NOT NULL ORDER BY rowid LIMIT 1);
-- Rises with each merged file that adds GPU models; 0 for a shipped or imported one. A name finds the lowest that fits.
ALTER TABLE card ADD COLUMN merge_number INTEGER NOT NULL DEFAULT 0;

-- Why a result is not ok; docs/method.md lists the causes.
ALTER TABLE result ADD COLUMN cause TEXT;
-- Earlier formats have only the wording of the reason. A reason may quote another reason, or a program's output, so the
-- default cause is tried first. A row below is whether it is for skips, the cause, and the patterns of its reasons.
UPDATE result SET cause = coalesce((
    SELECT column2 FROM (VALUES
        (0, 'device', '["the program *", "no line of the output *", "the rate *"]'),
        (0, 'setup', '["*cuda is unavailable: *", "*opencl is unavailable: *", "* does not see this device*", "*built without it*",
                       "*cannot start *", "no traffic crossed the network*", "another process holds *", "*busy or unavailable*",
                       "*OpenCL error -2", "*cudaSetDevice: out of memory*", "*the driver is out of host memory*",
                       "*no kernel image is available*", "*unsupported toolchain*", "*hwloc *", "*cannot bind the worker*",
                       "*cannot share memory*"]'),
        (1, 'unavailable', '["*, in its group, cannot run: *", "*: ask Slurm for more*"]'),
        (1, 'too_large', '["needs * of memory, and the device has*", "needs a buffer of*"]'),
        (1, 'unsupported', '["*has no FP64*", "*runs only *", "only CUDA has*", "*cannot do this*", "*need a card of*",
                             "*CUDA kernels need*", "*too many for CUDA", "no other node*", "*, and the run has *",
                             "*, and the node has *", "nowhere is far*", "*needs sub-devices*", "*green context*",
                             "*uses no multiprocessors*", "*into another program", "gpuvet can hide only*"]')),
        json_each(column3) AS pattern
    WHERE column1 = (status = 'skipped') AND reason GLOB pattern.value ORDER BY column2 NOT IN ('device', 'unavailable') LIMIT 1),
    iif(status = 'skipped', 'unavailable', 'device'))
WHERE status <> 'ok';

-- The end of what a `command` printed.
CREATE TABLE output (
    result INTEGER PRIMARY KEY REFERENCES result,
    text   TEXT NOT NULL
);

-- Errors are rare, so that a verdict finds those of all years without reading the years' results.
CREATE INDEX metric_errors ON metric (name, result)
WHERE name IN ('ecc_corrected', 'ecc_uncorrected', 'pcie_replays', 'xid_events') AND value > 0;
CREATE INDEX result_lost ON result (device) WHERE instr(flags, 'gpu_lost');
CREATE INDEX metric_nvlink_errors ON metric (name, result)
WHERE name IN ('nvlink_crc_errors', 'nvlink_replays', 'nvlink_recoveries', 'nvlink_downs') AND value > 0;

-- A host's network ports, as the run last found them.
CREATE TABLE port (
    host           INTEGER NOT NULL REFERENCES host,
    name           TEXT NOT NULL,
    kind           TEXT NOT NULL,
    state          TEXT NOT NULL,
    rate_gbps      REAL,
    lanes          INTEGER,
    interface      TEXT,
    model          TEXT,
    firmware       TEXT,
    pci_address    TEXT NOT NULL,
    nearest_gpu    TEXT,
    generation     INTEGER,
    width          INTEGER,
    max_generation INTEGER,
    max_width      INTEGER,
    PRIMARY KEY (host, name)
) WITHOUT ROWID;

-- How far a port's counters rose during a case that used the network. `result` is that of the host's first member.
CREATE TABLE port_count (
    host       INTEGER NOT NULL REFERENCES host,
    result     INTEGER NOT NULL REFERENCES result,
    port       TEXT NOT NULL,
    seconds    REAL,
    sent_bytes INTEGER,
    ip_bytes   INTEGER,
    errors     INTEGER,
    link_downs INTEGER,
    PRIMARY KEY (host, result, port)
) WITHOUT ROWID;
