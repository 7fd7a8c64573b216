// Describes a rank to the coordinator at the start of a run: its host, its CPUs and its allocation.
#pragma once

#include "store/insert.h"
#include "topology/binding.h"

typedef struct {
    HostRecord host;
    uint64_t usable_memory;       // host bytes that are safe from the out-of-memory killer
    int machine;                  // the lowest rank that shares its memory
    int granted_gpus, asked_gpus; // these and the next two are as in SlurmContext
    bool shares_node, asks_for_all_gpus;
    bool is_slurm_job;
    bool has_gpu_list;
    char gpu_list[4096];                    // see visible_gpu_list()
    char cpus[sizeof((Placement){0}.cpus)]; // the list of CPUs that the rank may use
    char view[65]; // a digest, equal for ranks of one node that must see the same devices
} RankInfo;

json_t *rank_info_message(int machine);
bool rank_info_from_message(const json_t *message, RankInfo *info, GError **error);
