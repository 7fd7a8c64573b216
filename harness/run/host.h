// What a rank can tell of its surroundings.
#pragma once

#include "store/records.h"

typedef struct {
    HostRecord host;
    int node;          // equal for the ranks of one machine
    char view[65];     // equal for ranks of one machine that must see the same devices
    bool granted_gpus; // by the scheduler
} Hello;

json_t *hello_message(int node);
bool hello_from_message(const json_t *message, Hello *hello, GError **error);
