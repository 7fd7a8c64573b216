// What a run writes. Callers put these calls inside a transaction.
#pragma once

#include "api/benchmark.h"
#include "api/conditions.h"
#include "store/database.h"
#include "topology/topology.h"

typedef struct {
    const char *uuid;
    const char *job, *spec, *fingerprint, *owner;
    json_t *tags, *overrides;
    int ranks, nodes;
    const char *slurm_job_id, *submission_id; // or NULL
    int submission_job;
    const char *mpi_version;
} RunRecord;

typedef struct {
    char name[256];
    char id[272];
    char slurm_node[128];
    char cpu[128];
    char os[128];
    char kernel[192];
    int cores;
    uint64_t memory_bytes;
} HostRecord;

extern const Field host_fields[];

typedef struct {
    int64_t device, peer_device; // their rows; the second may be 0
    const Benchmark *benchmark;
    const Value *params, *conditions;
    const MeasureOptions *measure;
    const char *backend, *unit;
    const char *group_uuid;
    int64_t case_digest, group;
    int case_number, repeat, slot, rank, group_size;
    const Outcome *outcome;
    json_t *flags;
    // The rest counts only if the outcome is ok.
    double seconds, rate, rate_low, rate_high;
    double flops, bytes, link_bytes; // of one operation
    double peak_rate;                // or 0
    double overlap;
} ResultRecord;

typedef struct {
    const DeviceInfo *info;
    size_t position;
    const Topology *topology; // its host's
} DeviceRecord;

// An empty text is NULL.
typedef struct {
    const char *host_id, *host, *device_id;
    int status;
    const char *message;
} ProblemRecord;

// These three add the row, or bring it up to date for a resumed run. That drops the run's problems.
bool record_run(Database *database, const RunRecord *run, int64_t *row, GError **error);
// `backends` says, for each, its versions or why it is unavailable.
bool record_host(Database *database, int64_t run, const HostRecord *host, bool saw_all,
                 json_t *backends, int64_t *row, GError **error);
bool record_device(Database *database, int64_t host, const DeviceRecord *device, int64_t *row,
                   GError **error);

bool record_topology(Database *database, int64_t host, const Topology *topology, GError **error);

// The device is done once it has so many results more.
bool record_missing(Database *database, int64_t device, uint64_t missing, GError **error);

// After those: the devices that the run had before and has no more, with their host, host_id,
// device_id, name and host_is_here. One that was done, and whose whole host has left the run, is
// not missed.
json_t *find_gone_devices(Database *database, int64_t run, GError **error);

bool require_owner(Database *database, int64_t run, const char *owner, GError **error);
bool record_problem(Database *database, int64_t run, const ProblemRecord *problem, GError **error);

// Finds or adds the case whose benchmark, params, key, conditions, changed, backend, measure and
// unit are in `values`.
bool record_setup(Database *database, const json_t *values, int64_t *row, GError **error);

// Supersedes an earlier attempt at the same piece of work.
bool record_result(Database *database, const ResultRecord *result, GError **error);
bool record_run_end(Database *database, int64_t run, bool complete, GError **error);
