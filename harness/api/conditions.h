// Defines the conditions under which any benchmark can be measured. See docs/conditions.md.
#pragma once

#include "api/outcome.h"
#include "api/param.h"

typedef enum {
    CONDITION_CACHE,
    CONDITION_CONCURRENCY,
    CONDITION_DURATION,
    CONDITION_HOST_CORES,
    CONDITION_HOST_SHARE,
    CONDITION_NETWORK,
    CONDITION_NUMA,
    CONDITION_PAUSE,
    CONDITION_SM_SHARE,
    CONDITION_SPREAD,
    CONDITION_COUNT
} Condition;

enum { CACHE_WARM, CACHE_COLD };
enum { CONCURRENCY_ALONE, CONCURRENCY_PAIRS, CONCURRENCY_NODE, CONCURRENCY_CLUSTER };
enum { NETWORK_IDLE, NETWORK_BUSY };
enum { NUMA_NEAR, NUMA_FAR, NUMA_ANY };
enum { SPREAD_PACKED, SPREAD_APART };

extern const Param condition_params[];

bool condition_is_default(const Value *conditions, Condition which);

// Returns the time that a duration and pauses add to a case. That time is outside its timeout.
double conditions_added_seconds(const Value *conditions, const MeasureOptions *measure);

// Both return the conditions that differ from their defaults: as a JSON object, or as text such as
// "numa=far network=busy".
json_t *conditions_changed(const Value *conditions);
char *conditions_changed_label(const Value *conditions);
