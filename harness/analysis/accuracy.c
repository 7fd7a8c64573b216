#include "analysis/accuracy.h"

#include "analysis/predict_table.h"

#include <string.h>

static bool is_same_on_another_card(const Known *known, const Known *other) {
    return known_is_basis(known) && known_is_basis(other) && known->seen.card != other->seen.card &&
           g_str_equal(known_text(known, "tool"), known_text(other, "tool")) &&
           g_str_equal(known_text(known, "conditions"), known_text(other, "conditions"));
}

static bool add_pairs(Database *database, const Evidence *evidence, GError **error) {
    for (guint i = 0; i < evidence->known->len; i++) {
        const Known *known = known_at(evidence, i);
        const GPtrArray *others = evidence_of_work(evidence, known_text(known, "workload_key"));
        for (guint o = 0; o < others->len; o++) {
            const Known *other = others->pdata[o];
            if (is_same_on_another_card(known, other) &&
                !predictions_add(database, known, other->seen.card, NULL, other, error))
                return false;
        }
    }
    return true;
}

bool accuracy_prepare(Database *database, const Report *report, GError **error) {
    if (!strstr(report->text, "\n-- needs: predictions"))
        return true;
    g_autoptr(Evidence) evidence = evidence_load(database, error);
    return evidence && predictions_create(database, error) && add_pairs(database, evidence, error);
}
