// What a rank can tell of its surroundings.
#pragma once

#include "store/insert.h"
#include "topology/binding.h"

typedef struct {
    HostRecord host;
    uint64_t usable_memory;       // of the host's, without meeting the out-of-memory killer
    int machine;                  // the lowest rank that shares its memory
    int granted_gpus, asked_gpus; // these four as in SlurmContext
    bool shares_node, hides_gpus;
    char cpus[sizeof((Placement){0}.cpus)]; // that the rank may use, as a list
    char view[65]; // equal for ranks of one node that must see the same devices
} RankInfo;

json_t *rank_info_message(int machine);
bool rank_info_from_message(const json_t *message, RankInfo *info, GError **error);
