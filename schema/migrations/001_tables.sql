-- Format 1. A released migration never changes: a new format is a new file.
-- Users query the views of views.sql; these tables are gpuvet's own business.

CREATE TABLE run (
    id             INTEGER PRIMARY KEY,
    uuid           TEXT NOT NULL UNIQUE,
    submission_id  TEXT,
    submission_job INTEGER,
    job            TEXT NOT NULL,
    tags           TEXT NOT NULL,
    spec           TEXT NOT NULL,
    overrides      TEXT NOT NULL,
    fingerprint    TEXT NOT NULL, -- equal for jobs that can resume each other
    state          TEXT NOT NULL CHECK (state IN ('running', 'complete', 'interrupted')),
    revision       INTEGER NOT NULL, -- rises at every start and end
    owner          TEXT NOT NULL,    -- the one process that may add results
    started        TEXT NOT NULL,
    finished       TEXT,
    ranks          INTEGER NOT NULL,
    nodes          INTEGER NOT NULL,
    slurm_job_id   TEXT,
    version        TEXT NOT NULL,
    libraries      TEXT NOT NULL
);

-- A host as one run found it. Its name says nothing across runs: every vendor has a node001.
CREATE TABLE host (
    id           INTEGER PRIMARY KEY,
    run          INTEGER NOT NULL REFERENCES run,
    host_id      TEXT NOT NULL,
    name         TEXT NOT NULL,
    slurm_node   TEXT,
    seen         TEXT NOT NULL,    -- when the run last started or resumed on it
    saw_all      INTEGER NOT NULL, -- no GPU was hidden from the run, or left out by the job
    cpu          TEXT,
    cores        INTEGER,
    memory_bytes INTEGER,
    os           TEXT,
    kernel       TEXT,
    backends     TEXT NOT NULL, -- for each, its versions or why it was unavailable
    UNIQUE (run, host_id)
);

CREATE TABLE device (
    id              INTEGER PRIMARY KEY,
    host            INTEGER NOT NULL REFERENCES host,
    position        INTEGER NOT NULL,
    device_id       TEXT NOT NULL,
    seen            TEXT NOT NULL,
    planned         INTEGER NOT NULL, -- results that it has once it is done
    name            TEXT NOT NULL,
    kind            TEXT NOT NULL,
    vendor          TEXT,
    driver          TEXT,
    pci_address     TEXT,
    numa_node       INTEGER,
    compute_units   INTEGER,
    clock_mhz       REAL,
    memory_bytes    INTEGER,
    cache_bytes     INTEGER,
    peak_fp32       REAL,
    peak_fp64       REAL,
    peak_memory     REAL,
    link_generation INTEGER,
    link_width      INTEGER,
    UNIQUE (host, device_id)
);

-- What kept a run from measuring a device at all, so that no result tells of it.
CREATE TABLE problem (
    run       INTEGER NOT NULL REFERENCES run,
    host_id   TEXT,
    host      TEXT,
    device_id TEXT,
    status    INTEGER NOT NULL, -- the exit status that it gives the run
    message   TEXT NOT NULL
);

-- A Slurm job of `gpuvet submit`, also one that never came to make a run.
CREATE TABLE submitted_job (
    submission_id TEXT NOT NULL,
    number        INTEGER NOT NULL,
    job           TEXT NOT NULL,
    tags          TEXT NOT NULL,
    label         TEXT NOT NULL,
    node          TEXT, -- in a sweep
    slurm_job_id  TEXT,
    state         TEXT NOT NULL,
    detail        TEXT,
    submitted     TEXT NOT NULL,
    revision      INTEGER NOT NULL,
    merged_stamp  TEXT, -- of its file, when that was last merged
    PRIMARY KEY (submission_id, number)
);

-- A case as it ran, shared by all its results.
CREATE TABLE setup (
    id           INTEGER PRIMARY KEY,
    benchmark    TEXT NOT NULL,
    params       TEXT NOT NULL,
    workload_key TEXT NOT NULL,
    conditions   TEXT NOT NULL,
    backend      TEXT NOT NULL,
    measure      TEXT NOT NULL,
    unit         TEXT NOT NULL,
    UNIQUE (benchmark, params, workload_key, conditions, backend, measure, unit)
);

CREATE TABLE result (
    id          INTEGER PRIMARY KEY,
    uuid        TEXT NOT NULL UNIQUE,
    device      INTEGER NOT NULL REFERENCES device,
    peer_device INTEGER REFERENCES device,
    setup       INTEGER NOT NULL REFERENCES setup,
    case_digest INTEGER NOT NULL, -- of the case as the job asks for it
    case_number INTEGER NOT NULL,
    repeat      INTEGER NOT NULL,
    slot        INTEGER NOT NULL,
    rank        INTEGER NOT NULL,
    group_uuid  TEXT NOT NULL,
    group_size  INTEGER NOT NULL,
    overlap     REAL, -- the share of its sampling during which its whole group was under load
    attempt     INTEGER NOT NULL DEFAULT 1,
    superseded  INTEGER NOT NULL DEFAULT 0,
    measured_at TEXT NOT NULL,
    status      TEXT NOT NULL
                CHECK (status IN ('ok', 'skipped', 'wrong', 'error', 'crashed', 'timeout')),
    reason      TEXT,
    seconds     REAL,
    rate        REAL,
    rate_low    REAL,
    rate_high   REAL,
    statistic   TEXT NOT NULL DEFAULT 'median',
    samples     INTEGER NOT NULL,
    stopped     TEXT,
    flops       REAL,
    bytes       REAL,
    peak_rate   REAL,
    flags       TEXT NOT NULL,
    origin      TEXT NOT NULL DEFAULT 'measured',
    CHECK ((status = 'ok') = (rate IS NOT NULL) AND (status = 'ok') = (reason IS NULL))
);
CREATE INDEX result_by_piece ON result (device, case_digest, repeat, group_size, slot, superseded);
-- All that the view `tallies` reads, in its order, so that a million results take under a second.
CREATE INDEX result_by_case ON result (device, setup, group_size, superseded, status, rate, rate_low,
                                       rate_high, seconds, peak_rate, flags, case_number, measured_at);
CREATE INDEX result_failures ON result (device) WHERE status NOT IN ('ok', 'skipped');

-- A JSON array a result: a row a sample would make most of the file, and of a commit's time.
CREATE TABLE timing (
    result  INTEGER PRIMARY KEY REFERENCES result,
    seconds TEXT NOT NULL
);

CREATE TABLE metric (
    result INTEGER NOT NULL REFERENCES result,
    name   TEXT NOT NULL,
    value  REAL NOT NULL,
    unit   TEXT NOT NULL,
    PRIMARY KEY (result, name)
) WITHOUT ROWID;

CREATE TABLE offer (
    name      TEXT PRIMARY KEY,
    gpu       TEXT NOT NULL,
    gpus      INTEGER NOT NULL,
    servers   INTEGER NOT NULL,
    price     REAL NOT NULL,
    currency  TEXT,
    watts     REAL,
    selection TEXT
);
