// What a run writes. Callers put these calls between database_begin() and database_end().
#pragma once

#include "api/benchmark.h"
#include "store/database.h"

typedef struct {
    const char *uuid;
    const char *job, *spec;
    json_t *tags, *overrides;
    int ranks, nodes;
    uint64_t planned;
    const char *slurm_job_id; // or NULL
    const char *mpi_version;  // or NULL
} RunRecord;

typedef struct {
    char name[256];
    char cpu[128];
    char os[128];
    char kernel[192];
    int cores;
    uint64_t memory_bytes;
} HostRecord;

extern const Field host_fields[];

typedef struct {
    int64_t device; // its row
    const Benchmark *benchmark;
    const Value *params;
    json_t *conditions;
    const Measure *measure;
    const char *backend;
    const char *group_uuid;
    int case_number, repeat, slot, rank;
    const Outcome *outcome;
    // The rest counts only if the outcome is ok.
    double seconds, rate, rate_low, rate_high;
    double flops, bytes; // of one operation
    double peak_rate;    // or 0
    double overlap;
    json_t *flags;
} ResultRecord;

bool record_run(Database *database, const RunRecord *run, int64_t *row, GError **error);
bool record_run_end(Database *database, int64_t run, bool complete, GError **error);

// `backends` says, for each, its versions or why it is unavailable.
bool record_host(Database *database, int64_t run, const HostRecord *host, json_t *backends,
                 int64_t *row, GError **error);
bool record_device(Database *database, int64_t host, const DeviceInfo *device, size_t position,
                   int64_t *row, GError **error);
bool record_problem(Database *database, int64_t run, const char *host, const char *message,
                    GError **error);
bool record_result(Database *database, const ResultRecord *result, GError **error);
