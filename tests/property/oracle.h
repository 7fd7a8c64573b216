// Says what a command must answer about a scenario. The oracle reads only the planted truth and the
// list of runs, and never the database.
#pragma once

#include "scenario.h"

typedef enum {
    ASK_CHECK,
    ASK_CHECK_JOB,
    ASK_FLEET,
    ASK_HEALTH,
    ASK_COMPARE,
    ASK_TENDER,
    ASK_COST,
    ASK_COUNT
} Ask;

// A command, and the runs that it selects.
typedef struct {
    Ask ask;
    int vendor;         // in a tender, or 0 for all
    bool omits_earlier; // `compare` has the earlier run as its other side
} Question;

typedef enum {
    MAY_FAIL,    // any verdict: the fault is not this command's question, or cannot be known
    MAY_DOUBT,   // a pass, or unproven
    MUST_WARN,   // a warning, and no more
    MUST_DOUBT,  // unproven
    MUST_OBJECT, // unproven, or fail
    MUST_FAIL,
} Demand;

enum { CARD = 1, LINK = 2, NODE = 4, SETUP = 8, DATA = 16, ANY_SUBJECT = 31 };

// What the stored evidence cannot show, so that gpuvet is not held to it.
typedef enum {
    KNOWABLE,
    UNKNOWABLE_SLOW_MAJORITY,
    UNKNOWABLE_SLOW_PAIRS,
    UNKNOWABLE_UNSEEN,
    UNKNOWABLE_RENAME,
    UNKNOWABLE_COUNT
} Unknowable;

extern const char *const unknowable_reasons[UNKNOWABLE_COUNT];

// One thing that stands between a command and a plain pass.
typedef struct {
    Demand demand;
    const char *why;
    const FleetNode *node; // NULL for the fleet as a whole
    int subjects;          // those that an alert may have
    int card, peer;        // serial numbers, or 0 for any of the node's
    bool is_unnamed;       // the database may lack the node's present name
    Unknowable unknowable;
} Expectation;

// Returns an array of Expectation. If the array is empty, the command must pass.
GArray *oracle_expect(const Scenario *scenario, Question question);
