// A benchmark is one descriptor. It never times its operation, prints or exits.
#pragma once

#include "api/bench.h"

// What one operation does and needs.
typedef struct {
    double amount;       // bytes or flops, as the benchmark's unit counts them
    double flops;        // these three give the least time that the device's peaks allow
    double memory_bytes; // read plus written
    double link_bytes;   // in the busier direction
    double device_space; // bytes allocated
    double host_space;
    double footprint; // bytes of device memory that it touches, where a cache could serve them
    Precision precision;
    // An operation that feeds on its own output overflows after this many runs without a reset.
    uint64_t repeat_limit;
    // Set where the amount is split evenly over queues that run side by side: each rate's name.
    const char *queue_rates[MAX_QUEUES];
} Work;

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
    const char *unit; // of the amount over 10^9, a second
    const Param *params;

    // These three are pure, and run without a device. Only `work` is required.
    bool (*check)(const Value *params, GError **error);   // is this a case at all?
    void (*resolve)(Value *params, const Target *target); // makes `auto` and shares concrete
    Work (*work)(const Value *params, const DeviceInfo *device);

    size_t state_size; // `state` starts as this many zero bytes
    bool (*setup)(void *state, Bench *bench, const Value *params, GError **error);
    bool (*reset)(void *state, Bench *bench, GError **error); // restores inputs, poisons outputs
    bool (*enqueue)(void *state, Bench *bench, GError **error);
    bool (*verify)(void *state, Bench *bench, GError **error);
    void (*teardown)(void *state); // optional; also follows a failed setup
} Benchmark;

// Turns a share of the target's memory into the size of each of `arrays` equal arrays.
void resolve_size(Value *size, const Target *target, int arrays);

// Equal for the same work on any device, with any back end or library.
char *workload_key(const Benchmark *benchmark, const Value *params);
