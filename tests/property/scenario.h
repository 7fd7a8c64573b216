// A scenario is a fleet, the faults that were planted in it, and the runs that were made on it.
#pragma once

#include "run_writer.h"

enum { MAX_NODES = 64, MAX_VENDORS = 3 };

typedef enum {
    FAULT_NONE,
    FAULT_SLOW,      // by 20 to 28%
    FAULT_VERY_SLOW, // by half or more
    FAULT_INTERMITTENT,
    FAULT_SLOW_PAIR,
    FAULT_SLOW_PAIRS, // every pair of the node
    FAULT_NARROW_LINK,
    FAULT_FAILURE,
    FAULT_EARLIER_FAILURE,
    FAULT_ERRORS,
    FAULT_HEAT,
    FAULT_SHORT_BURN_IN,
    // The remaining faults take evidence away.
    FAULT_PAST_LIMIT,
    FAULT_FORGED,
    FAULT_SKIPPED,
    FAULT_NO_BACKEND,
    FAULT_MISSING_CARD,
    FAULT_MISSING_NODE,
    FAULT_HIDDEN,
    FAULT_STALE,
    FAULT_FUTURE,
    FAULT_INTERRUPTED,
    FAULT_COUNT
} Fault;

extern const char *const fault_names[FAULT_COUNT];

// How a node has changed since the earlier run.
typedef enum {
    CHANGE_NONE,
    CHANGE_RENAMED,
    CHANGE_CHASSIS, // the same cards in another server
    CHANGE_MOVED,
    CHANGE_SERVER, // another server with other cards
    CHANGE_CARD,
    CHANGE_FAILED_CARD,
    CHANGE_SLOW_CARD,
    CHANGE_REPAIRED,
    CHANGE_COUNT
} Change;

typedef struct {
    Server now, before;
    int vendor; // in a tender, from 1
    Fault fault;
    int faulty_slots; // a bit for each
    Change change;
    int changed_slot;
    bool has_harmless_error; // one that the counters show
} FleetNode;

typedef enum { JOB_MAIN, JOB_UNRELATED, JOB_BURN_IN, JOB_SHORT_BURN_IN, JOB_COUNT } JobKind;

// The order in which runs were really made, whatever their clocks said.
typedef enum {
    STEP_EARLIER,
    STEP_BEFORE_MAIN,
    STEP_MAIN,
    STEP_BURN_IN,
    STEP_LATER,
    STEP_COUNT
} Step;

// One run on one node.
typedef struct {
    int node;
    Server server; // as it was then
    Step step;
    JobKind job;
    int vendor;           // whose file has the run; 0 for the buyer's own
    RunSettings settings; // without the job
} Visit;

// Every order also names the model, the links, the numbers of nodes and cards, and the rates.
typedef struct {
    bool names_nodes, has_max_age, has_max_temperature, has_max_spread;
    int max_errors; // -1 without the clause
} Order;

typedef struct {
    const Model *model;
    int node_count, node_cards;
    FleetNode nodes[MAX_NODES];
    int vendor_count; // above 0 in a tender
    double prices[MAX_VENDORS + 1];
    bool under_slurm, has_earlier_run, has_burn_in;
    bool runs_span_nodes; // otherwise each node has runs of its own
    double noise;
    Order order;
    GArray *visits;
    GString *story;
    Random random;
} Scenario;

Scenario *scenario_new(uint64_t seed);
void scenario_free(Scenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scenario, scenario_free)

static inline const Visit *scenario_visit(const Scenario *scenario, guint position) {
    return &g_array_index(scenario->visits, Visit, position);
}

static inline bool is_faulty(const FleetNode *node, int slot) {
    return node->fault != FAULT_NONE && (node->faulty_slots >> slot & 1);
}
