// Holds gpuvet's answers against the oracle's expectations, and against each other.
#pragma once

#include "oracle.h"

typedef struct {
    Question question;
    int status;
    char *arguments;
    GError *error; // if the command gave no verdict
    json_t *alerts;
    json_t *rows; // of `tender` and `cost`: those with the ranks
    GArray *expectations;
} Answer;

typedef enum {
    NO_ANSWER,
    FALSE_PASS,
    NOT_NAMED,   // the command did not pass, but no alert of the right severity names the fault
    WRONG_BLAME, // an alert names something that is sound
    NO_PASS,     // though the fleet is sound and the evidence complete
    CONTRADICTION,
    WRONG_RANK,
    FALSE_ALARM, // noise made `fleet` call a sound card slow, which may happen in 2% of fleets
    MISTAKE_COUNT
} Mistake;

extern const char *const mistake_names[MISTAKE_COUNT];

typedef struct {
    bool has[MISTAKE_COUNT];
    GString *text;
} Mistakes;

void judge_answers(const Scenario *scenario, const Answer *answers, size_t count,
                   Mistakes *mistakes);
