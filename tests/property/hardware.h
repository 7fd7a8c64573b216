// Describes imaginary servers and their faults, and works out what a worker would report on them.
#pragma once

#include "base/random.h"
#include "run/task_plan.h"

enum { MAX_CARDS = 8, FULL_WIDTH = 16, MODEL_COUNT = 4 };

// The figures are the vendors', typed here so that they do not depend on gpuvet's catalogue.
typedef struct {
    const char *gpu, *device_name; // in the catalogue, and from the driver
    double fp32, fp64, matrix_fp64, matrix_tf32, matrix_fp16; // GFLOP/s
    double memory_gbs, usable_gib;
    int memory_gib, cache_mib, multiprocessors, clock_mhz, watts, link_generation, nvlinks;
} Model;

extern const Model models[MODEL_COUNT];

// What a sound card reaches, as a share of each peak.
#define SOUND_MEMORY 0.90
#define SOUND_ARITHMETIC 0.97
#define SOUND_GEMM 0.68
#define SOUND_LINK 0.80

typedef struct {
    int serial;
    bool is_absent;  // the driver does not list the card
    bool is_off_bus; // the PCI tree does not list it either
    bool is_hidden;  // by CUDA_VISIBLE_DEVICES, or because Slurm did not grant it
    char only[64];   // `speed` and `failure` apply to the workload keys that contain this text
    double speed;    // 1 for a sound card
    int good_repeat; // the repeat to which `speed` does not apply, or 0
    char failure[8]; // wrong, crashed or skipped
    int link_width;
    int slow_peers; // a bit for each slot to which copies run at `peer_speed`
    double peer_speed;
    int ecc_uncorrected, pcie_replays, xid; // in the first repeat of each `flops` case
    // The last three apply under a `duration`.
    char throttled_by[32];
    double throttled_share;
    double keeps; // the sustained rate, as a share of the burst rate
} Card;

extern const Field card_fields[];

typedef struct {
    char name[32];
    int chassis;
    const Model *model;
    bool has_tree, lacks_opencl;
    int card_count;
    Card cards[MAX_CARDS];
} Server;

Card sound_card(int serial);

// The cards get the serial numbers from `first_serial` on.
Server sound_server(const char *name, const Model *model, int card_count, int first_serial);

typedef struct {
    char text[48];
} DeviceId;

DeviceId card_id(int serial);
DeviceInfo describe_card(const Server *server, int slot);
Topology *describe_tree(const Server *server);

// GB/s of a copy between two sound cards.
double sound_peer_rate(const Model *model);

// `noise` is the standard deviation of each result, as a share.
void simulate_task(const Server *server, const TaskPlan *plan, int repeat, double noise,
                   Random *random, Outcome *outcome);
