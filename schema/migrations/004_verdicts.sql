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
UPDATE result SET cause = CASE
    WHEN status <> 'skipped' THEN
        iif(reason GLOB '* is unavailable: *' OR reason GLOB '* does not see this device*' OR reason GLOB '*no traffic crossed the network*',
            'setup', 'device')
    WHEN reason GLOB '*needs * of memory, and the device has*' OR reason GLOB '*needs a buffer of*' THEN 'too_large'
    WHEN reason GLOB '*has no FP64*' OR reason GLOB '*runs only *' OR reason GLOB '*only CUDA has*' OR reason GLOB '*cannot do this*'
         OR reason GLOB '*need a card of*' OR reason GLOB '*takes two nodes*' OR reason GLOB '*no other node*'
         OR reason GLOB '*, and the run has [0-9]' OR reason GLOB '*, and the node has *' OR reason GLOB '*numa: far*' THEN 'unsupported'
    ELSE 'unavailable' END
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
