// A benchmark is one descriptor. It never times its operation, prints or exits.
#pragma once

#include "api/context.h"
#include "api/program.h"

typedef enum { MATRIX_NONE, MATRIX_FP64, MATRIX_TF32, MATRIX_FP16, MATRIX_KINDS } MatrixUnits;

// What one operation does and needs.
typedef struct {
    double amount;        // bytes or flops, as the benchmark's unit counts them
    const char *unit;     // if it is not the benchmark's
    double flops;         // these three give the least time that the device's peaks allow
    double memory_bytes;  // read plus written
    double link_bytes;    // in the busier direction
    double message_bytes; // sent through the relay
    double device_space;  // bytes allocated
    double host_space;
    double footprint; // bytes of device memory that it touches, where a cache could serve them
    Precision precision;
    MatrixUnits matrix_units; // that may do the arithmetic, and whose peak no driver tells
    // Set for work that loads, computes and stores by turns, as an FFT does: the bytes of all its
    // passes.
    double pass_bytes;
    bool is_limited_by_host; // and no faster card helps
    // An operation that feeds on its own output overflows after this many runs without a reset.
    uint64_t repeat_limit;
    int queues; // that it uses, if more than one
    // Set where the amount is split evenly over those: each rate's name.
    const char *queue_rates[MAX_QUEUES];
    // After kernels and copies on several streams, NVIDIA's driver takes a microsecond or two more
    // for every launch of the process.
    bool slows_later_launches;
    bool is_timed_by_host;  // since the host has a part in it that the device's timer would miss
    double shortest_sample; // in seconds, where a sample's start and end would otherwise show
} WorkModel;

// As results record them: those that go through the memory, or else over the link.
static inline double work_bytes(const WorkModel *work) {
    return work->link_bytes > 0 && work->memory_bytes == 0 ? work->amount : work->memory_bytes;
}

// What a benchmark needs beside its own device.
typedef enum {
    PARTNER_NONE,
    PARTNER_PEER,  // a second device of the node, open in the same worker
    PARTNER_PAIR,  // a relay to one other worker
    PARTNER_RING,  // a relay to the next worker, and from the one before
    PARTNER_GROUP, // all the devices that run at once, for one program
} Partner;

// Where a case is about to run.
typedef struct {
    const DeviceInfo *device;
    const char *fft_library;
    int sharers; // ranks on the device
} Target;

// `params` has a value for each row of the table.
typedef struct {
    const char *name;
    int version; // part of the workload key: raise it when the work changes
    const char *summary;
    const char *unit;
    double unit_size; // the amount a second that makes one of the unit
    const Param *params;

    // These four are pure, and run without a device. Only `work` is required.
    bool (*check)(const Value *params, GError **error); // is this a case at all?
    Partner (*partner)(const Value *params);
    void (*resolve)(Value *params, const Target *target); // makes `auto` and shares concrete
    WorkModel (*work)(const Value *params, const DeviceInfo *device);

    size_t state_size; // `state` starts as this many zero bytes
    bool (*setup)(void *state, BenchContext *bench, const Value *params, GError **error);
    Operation reset; // restores inputs, poisons outputs
    Operation enqueue;
    Operation verify;
    void (*teardown)(void *state); // optional; also follows a failed setup

    // Optional: the names of an operation's parts, and how to run one alone and wait for it.
    const char *const *stages;
    bool (*run_stage)(void *state, BenchContext *bench, int stage, GError **error);

    // In place of all from `state_size` on, for one that is the user's program. It is pure.
    bool (*describe_program)(const Value *params, Program *program, GError **error);
} Benchmark;

static inline Partner benchmark_partner(const Benchmark *benchmark, const Value *params) {
    return benchmark->partner ? benchmark->partner(params) : PARTNER_NONE;
}

static inline const char *work_unit(const Benchmark *benchmark, const WorkModel *work) {
    return work->unit ? work->unit : benchmark->unit;
}

// Turns a share of the target's memory into the size of each of `arrays` equal arrays.
void resolve_size(Value *size, const Target *target, int arrays);

// Equal for the same work on any device, with any back end or library.
char *workload_key(const Benchmark *benchmark, const Value *params);
