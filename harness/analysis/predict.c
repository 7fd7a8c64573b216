#include "analysis/predict.h"

#include "analysis/predict_table.h"
#include "analysis/ratio_table.h"
#include "analysis/workload_filter.h"
#include "base/text.h"
#include "store/gpu_names.h"

typedef struct {
    Database *database;
    Evidence *evidence;
    const Card *source;
    GArray *targets; // of Card
    const char *precision;
} Asked;

// The only card that was measured; failing that, the only one that was imported.
static const Card *only_card(const Evidence *evidence, GError **error) {
    g_autoptr(GPtrArray) measured = g_ptr_array_new(), imported = g_ptr_array_new();
    for (guint i = 0; i < evidence->known->len; i++) {
        GPtrArray *cards = known_is_measured(known_at(evidence, i)) ? measured : imported;
        if (!g_ptr_array_find(cards, known_at(evidence, i)->seen.card, NULL))
            g_ptr_array_add(cards, (Card *)known_at(evidence, i)->seen.card);
    }
    const GPtrArray *cards = measured->len ? measured : imported;
    if (cards->len == 1)
        return cards->pdata[0];
    g_autoptr(GString) names =
        g_string_new(cards->len ? "the database has " : "there are no results to tell it from");
    for (guint i = 0; i < cards->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", ((const Card *)cards->pdata[i])->gpu);
    FAIL(error, ERROR_INPUT, "--from must name the card to start from: %s", names->str);
    return NULL;
}

// A target is a card as it is sold, even if one like it was measured in a narrow slot.
static bool add_target(Asked *asked, const char *name, GError **error) {
    const Card *card = evidence_card(asked->evidence, name, error);
    if (!card)
        return false;
    const json_t *sheet = card_find(asked->evidence->catalogue, card->gpu, NULL);
    const Card target = sheet ? card_from_json(sheet) : *card;
    g_array_append_val(asked->targets, target);
    return true;
}

// A comma parts two names, unless it is in a device's own.
static bool find_targets(Asked *asked, const char *const *names, GError **error) {
    for (; names && *names; names++) {
        if (add_target(asked, *names, NULL))
            continue;
        g_auto(GStrv) parts = g_strsplit(*names, ",", -1);
        for (char **part = parts; *part; part++)
            if (!add_target(asked, g_strstrip(*part), error))
                return false;
    }
    return asked->targets->len > 0 ||
           FAIL(error, ERROR_INPUT, "--to must name at least one card; see gpuvet predict --help");
}

static bool is_chosen(const Known *known, const GArray *choices, const char *precision) {
    g_autoptr(json_t) params = json_loads(known_text(known, "params"), 0, NULL);
    const char *own = json_text_at(params, "precision");
    bool matches = choices->len == 0;
    for (guint i = 0; i < choices->len; i++)
        matches = matches || work_choice_matches(&g_array_index(choices, WorkChoice, i), known);
    return matches && (!precision || g_str_equal(own, precision) || known->seen.is_program);
}

static bool predict_results(const Asked *asked, const char *const *work, guint *count,
                            GError **error) {
    g_autoptr(GArray) choices = g_array_new(false, true, sizeof(WorkChoice));
    g_array_set_clear_func(choices, (GDestroyNotify)work_choice_clear);
    for (; work && *work; work++) {
        WorkChoice choice;
        if (!work_choice_parse(*work, &choice, error))
            return false;
        g_array_append_val(choices, choice);
    }
    guint passed_over = 0;
    for (guint i = 0; i < asked->evidence->known->len; i++) {
        const Known *known = known_at(asked->evidence, i);
        if (known->seen.card != asked->source || !is_chosen(known, choices, asked->precision))
            continue;
        *(known_is_basis(known) ? count : &passed_over) += 1;
        for (guint t = 0; known_is_basis(known) && t < asked->targets->len; t++)
            if (!predictions_add(asked->database, known, &g_array_index(asked->targets, Card, t),
                                 asked->precision, NULL, error))
                return false;
    }
    if (passed_over)
        notice("left out: %u case%s that ran in a group, or with part of the card or the host",
               passed_over, plural(passed_over));
    return *count > 0 || choices->len == 0 ||
           FAIL(error, ERROR_INPUT, "--work matches no result of %s", asked->source->gpu);
}

const char *predict_prepare(const Scope *scope, const PredictQuestion *question, GError **error) {
    Value precision = {0};
    if (question->value && question->work) {
        FAIL(error, ERROR_INPUT,
             "--value scales a figure of its own, and --work chooses among results; give one of "
             "them");
        return NULL;
    }
    if ((question->precision &&
         !value_parse(&precision_choices, question->precision, &precision, error)) ||
        !scope_show(scope, NULL, error))
        return NULL;
    g_autoptr(Evidence) evidence = evidence_load(scope->database, error);
    g_autoptr(GArray) targets = g_array_new(false, false, sizeof(Card));
    Asked asked = {scope->database, evidence, .targets = targets,
                   .precision =
                       question->precision ? precision_choices.choices[precision.whole] : NULL};
    guint count = 0;
    if (!evidence || !find_targets(&asked, question->to, error) ||
        !(asked.source = question->from ? evidence_card(evidence, question->from, error)
                                        : only_card(evidence, error)) ||
        !predictions_create(scope->database, error) ||
        (!question->value && !predict_results(&asked, question->work, &count, error)))
        return NULL;
    if (count > 0)
        return "predict";
    return ratios_create(scope->database, asked.source, targets,
                         asked.precision ? asked.precision : "fp32", question->value, error)
               ? "ratios"
               : NULL;
}
