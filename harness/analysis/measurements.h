// The database's figures as the model needs them: one for each case on each model of card.
#pragma once

#include "analysis/estimate.h"
#include "store/database.h"

typedef struct {
    // With card, benchmark, params, workload_key, workload, backend, tool (back end and library),
    // conditions, origin, unit and devices.
    json_t *row;
    const Benchmark *benchmark;
    Observation seen;
    double low, high;  // seconds at 95%; equal to the time where there is no interval
    double amount;     // of an operation, in the unit
    double to_nominal; // times the seconds: those of an operation that is as large on every card
    int members;       // devices that ran at once
    bool is_plain;     // its conditions take nothing from the card or the host
} Known;

typedef struct {
    json_t *catalogue, *rows;
    json_t *failures;  // its keys are a card's name, a tab and a workload key
    GHashTable *cards; // by name
    GArray *known;
    GHashTable *works; // those of each workload key
} Evidence;

// Of what the views show. A device that the catalogue lacks gets the peaks that its driver gave,
// or else those that were measured.
Evidence *evidence_load(Database *database, GError **error);
void evidence_free(Evidence *evidence);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evidence, evidence_free)

// A card of the catalogue, or a device of the database. An unknown name is ERROR_INPUT.
const Card *evidence_card(Evidence *evidence, const char *name, GError **error);

static inline const Known *known_at(const Evidence *evidence, guint index) {
    return &g_array_index(evidence->known, Known, index);
}

// An array of Known, or NULL.
static inline const GPtrArray *evidence_of_work(const Evidence *evidence,
                                                const char *workload_key) {
    return g_hash_table_lookup(evidence->works, workload_key);
}

static inline const char *known_text(const Known *known, const char *key) {
    return json_text_at(known->row, key);
}

// Can the model start from it?
static inline bool known_is_basis(const Known *known) {
    return known->is_plain && known->members == 1;
}

static inline bool known_is_measured(const Known *known) {
    return g_str_equal(known_text(known, "origin"), "measured");
}
