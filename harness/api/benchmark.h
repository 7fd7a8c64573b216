// The interface of a benchmark: one descriptor. A benchmark never takes its own samples, prints
// or exits.
#pragma once

#include "api/context.h"
#include "api/program.h"

// Describes the work and the memory that one operation needs.
typedef struct {
    double amount;    // bytes or flops, as the benchmark's unit counts them
    const char *unit; // overrides the benchmark's unit, if set
    // With the next two members, gives the least time that the device's peaks allow.
    double flops;
    double memory_bytes;  // read plus written
    double link_bytes;    // in the busier direction
    double message_bytes; // sent through the relay
    double device_space;  // bytes allocated
    double host_space;
    bool takes_free_memory; // the setup needs the context's `free_bytes`
    double footprint;       // device bytes touched, if a cache could serve them
    Precision precision;
    MatrixUnits matrix_units; // the units that may do the arithmetic; no driver reports their peak
    // The bytes moved by all passes. Set for work that alternately loads, computes and stores, as
    // an FFT does.
    double pass_bytes;
    bool is_matrix_product;  // it can take a card to its power limit, on matrix units or without
    bool is_limited_by_host; // a faster GPU would not help
    // An operation that feeds on its own output overflows after this many runs without a reset.
    uint64_t repeat_limit;
    int queues; // the number of queues used, if more than one
    // The metric name for each queue's rate. Set if the amount is split evenly over the queues.
    const char *queue_rates[MAX_QUEUES];
    // After kernels and copies on several streams, NVIDIA's driver takes a microsecond or two more
    // for every launch of the process.
    bool slows_later_launches;
    bool is_timed_by_host; // the host does work that the device's timer would miss
    // Seconds; set if short samples would be distorted by their start and end.
    double shortest_sample;
    // Set if the members of the group run in lockstep.
    Collective collective;
    bool has_group_rate;    // `amount` is the whole group's
    bool has_common_output; // all members' devices should end up with the same output
    bool has_serial_stages; // the stages run one after another, so each has a share of the time
} WorkModel;

// Returns the bytes to record in a result: those that go through device memory, or else those that
// go over the link.
static inline double work_bytes(const WorkModel *work) {
    return work->link_bytes > 0 && work->memory_bytes == 0 ? work->amount : work->memory_bytes;
}

// What a benchmark needs beside its own device.
typedef enum {
    PARTNER_NONE,
    PARTNER_PEER,   // a second device of the node, open in the same worker
    PARTNER_PAIR,   // a relay to one other worker
    PARTNER_RING,   // a relay to the next worker, and from the one before
    PARTNER_EACH,   // a relay to each other worker in turn, in rounds of pairs
    PARTNER_GROUP,  // all the devices that run at once, for one program
    PARTNER_ALL,    // all the other members of the group, which needs two; `alone` means `node`
    PARTNER_ANY,    // as PARTNER_ALL, but one device can do the work alone
    PARTNER_LAUNCH, // the devices of several nodes, for one program that a launcher starts on them
} Partner;

// Returns whether `concurrency: alone` means all the devices of a node.
static inline bool partner_takes_node(Partner partner) {
    return partner == PARTNER_GROUP || partner == PARTNER_ALL;
}

// Returns whether all the members of a group do one piece of work together.
static inline bool partner_spans_group(Partner partner) {
    return partner == PARTNER_ALL || partner == PARTNER_ANY;
}

// Describes the device on which a case is about to run.
typedef struct {
    const DeviceInfo *device;
    const char *fft_library;
    int sharers;   // ranks on the device
    bool has_nccl; // every member of the group can use NCCL
    // For PARTNER_LAUNCH: the run's nodes that have devices, and the fewest devices in one of them.
    int nodes, devices_per_node;
    BackendId backend;
} Target;

// In each function, `params` holds one value for each entry of the benchmark's parameter table.
typedef struct {
    const char *name;
    int version; // part of the workload key: raise it when the work changes
    const char *summary;
    const char *unit;
    double unit_size; // the amount per second that equals one unit, such as 1e9 for GB/s
    const Param *params;
    double usual_seconds; // set if a case with the default parameters takes long, for Slurm's limit

    // The next five functions are pure, and run without a device. Only `work` is required.
    bool (*check)(const Value *params, GError **error); // rejects invalid parameters
    Partner (*partner)(const Value *params);
    double (*rounds)(const Value *params); // for PARTNER_EACH: the most rounds, or 0 for all
    void (*resolve)(Value *params, const Target *target); // makes `auto` and shares concrete
    WorkModel (*work)(const Value *params, const DeviceInfo *device);
    // Completes `work` for one of so many members. Work with a collective requires it.
    bool (*divide)(const Value *params, int members, WorkModel *work, GError **error);

    size_t state_size; // `state` starts as this many zero bytes
    bool (*setup)(void *state, BenchContext *bench, const Value *params, GError **error);
    Operation reset; // restores inputs, poisons outputs
    Operation enqueue;
    Operation verify;
    void (*teardown)(void *state); // optional; also follows a failed setup

    // Optional: the names of an operation's parts, and how to run one alone and wait for it.
    const char *const *stages;
    bool (*run_stage)(void *state, BenchContext *bench, int stage, GError **error);

    // A benchmark that runs the user's program sets this pure function instead of all the members
    // from `state_size` on.
    bool (*describe_program)(const Value *params, Program *program, GError **error);
} Benchmark;

static inline Partner benchmark_partner(const Benchmark *benchmark, const Value *params) {
    return benchmark->partner ? benchmark->partner(params) : PARTNER_NONE;
}

static inline double benchmark_rounds(const Benchmark *benchmark, const Value *params) {
    return benchmark->rounds ? benchmark->rounds(params) : 0;
}

static inline const char *work_unit(const Benchmark *benchmark, const WorkModel *work) {
    return work->unit ? work->unit : benchmark->unit;
}

// Turns a share of the target's memory into the size of each of `arrays` equal arrays.
void resolve_size(Value *size, const Target *target, int arrays);

// Returns a key that is equal for the same work on any device, with any back end or library.
char *workload_key(const Benchmark *benchmark, const Value *params);
