// Draws the choices of a scenario, and notes them in its story.
#pragma once

#include "scenario.h"

// Returns a number from 0 to `count` - 1.
static inline int draw(Scenario *scenario, int count) {
    return (int)(random_bits(&scenario->random) % (uint64_t)count);
}

static inline bool chance(Scenario *scenario, int percent) {
    return draw(scenario, 100) < percent;
}

static inline double draw_between(Scenario *scenario, double low, double high) {
    return low + (high - low) * (1 + random_signed(&scenario->random)) / 2;
}

#define DRAW_FROM(scenario, array) ((array)[draw(scenario, (int)G_N_ELEMENTS(array))])

#define TELL(scenario, ...) g_string_append_printf((scenario)->story, __VA_ARGS__)

// The steps of scenario_new(), in their order.
void plant_faults(Scenario *scenario);
void draw_history(Scenario *scenario);
