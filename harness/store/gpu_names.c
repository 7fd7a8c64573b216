#include "store/gpu_names.h"

#include "store/gpu_name_parts.h"

#include <math.h>
#include <string.h>

enum { MOST_CANDIDATES = 12 };

// How well a typed name fits a model, from worst to best.
typedef enum {
    FIT_NONE,
    FIT_OTHER_VERSION, // the same model, but a detail is wrong
    FIT_IN_PART,       // nothing is wrong, but a detail that the model's name has is left out
    FIT_IN_FULL,
} Fit;

// The models that a name fits, in a list for each Fit.
typedef struct {
    json_t *by_fit[FIT_IN_FULL + 1];
    bool has_unknown; // the name lists several models, and one of them is not in the catalogue
} Matches;

static void matches_clear(Matches *matches) {
    for (Fit fit = FIT_NONE; fit <= FIT_IN_FULL; fit++)
        json_decref(matches->by_fit[fit]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Matches, matches_clear)

static bool has_words_of(const GpuNameParts *name, const GpuNameParts *other) {
    for (guint i = 0; i < other->words->len; i++)
        if (!g_ptr_array_find_with_equal_func(name->words, other->words->pdata[i], g_str_equal,
                                              NULL))
            return false;
    return true;
}

static char *joined(const GpuNameParts *name) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < name->words->len; i++) {
        const char *word = name->words->pdata[i];
        // "H20 #0" is no H200.
        if (i > 0 && g_ascii_isdigit(word[0]) && g_ascii_isdigit(text->str[text->len - 1]))
            g_string_append_c(text, ' ');
        g_string_append(text, word);
    }
    return g_string_free(text, false);
}

static bool has_same_words(const GpuNameParts *typed, const GpuNameParts *listed) {
    g_autofree char *typed_text = joined(typed), *listed_text = joined(listed);
    return typed_text[0] && (g_str_equal(typed_text, listed_text) ||
                             (typed->words->len == listed->words->len &&
                              has_words_of(typed, listed) && has_words_of(listed, typed)));
}

// One card is sold with the memory that is fitted, and reported with what is usable: a B200 has
// 192 GB or 180.
static bool is_same_memory(double typed_gib, double listed_gib) {
    return typed_gib >= 0.95 * listed_gib && typed_gib <= 1.08 * listed_gib;
}

// Returns the versions that a name of the model may mention.
static unsigned versions_of(const json_t *model) {
    g_autofree char *all =
        g_strjoin(" ", json_text_at(model, "architecture"), json_text_at(model, "gpu"), NULL);
    g_auto(GpuNameParts) named = gpu_name_parts_parse(all);
    g_auto(GpuNameParts) aliases = gpu_name_parts_parse(json_text_at(model, "aliases"));
    const unsigned versions = named.versions | aliases.versions;
    return versions | (versions & (VERSION_SXM | VERSION_OAM) ? 0U : VERSION_PCIE) |
           (versions & VERSION_SERVER ? 0U : VERSION_WORKSTATION);
}

static bool differs_in(unsigned kind, unsigned typed, unsigned listed) {
    return (typed & kind) && (listed & kind) && (typed & kind & ~listed);
}

// Sellers often drop the last letter of a memory type such as HBM2e.
static bool has_other_memory(const GpuNameParts *typed, const GpuNameParts *listed,
                             const json_t *model) {
    const double gib =
        listed->memory_gib > 0 ? listed->memory_gib : json_number_at(model, "memory_gib");
    const char *type = json_text_at(model, "memory_type");
    return (typed->memory_gib > 0 && !is_same_memory(typed->memory_gib, gib)) ||
           (type[0] &&
            g_ascii_strncasecmp(type, typed->memory_type, strlen(typed->memory_type)) != 0);
}

static bool contradicts(const GpuNameParts *typed, const GpuNameParts *listed,
                        const json_t *model) {
    return differs_in(BRAND_LINES, typed->brands, listed->brands) ||
           differs_in(BRAND_SERIES, typed->brands, listed->brands) ||
           (listed->brands_after_number & ~typed->brands) ||
           (listed->versions_after_number & ~typed->versions) ||
           (typed->versions & ~versions_of(model)) ||
           (typed->socket && listed->socket && typed->socket != listed->socket) ||
           has_other_memory(typed, listed, model);
}

static bool spells_in_full(const GpuNameParts *typed, const GpuNameParts *listed) {
    // NVIDIA used the numbers of the Quadro RTX cards again, so there Quadro marks a version.
    const bool needs_quadro = listed->brands == (BRAND_QUADRO | BRAND_RTX);
    return !(listed->versions & ~typed->versions) &&
           !(typed->brands & BRAND_SERIES & ~listed->brands) &&
           (!needs_quadro || typed->brands & BRAND_QUADRO) &&
           (listed->memory_gib == 0 || typed->memory_gib == listed->memory_gib) &&
           (!listed->memory_type[0] || g_str_equal(typed->memory_type, listed->memory_type));
}

static Fit fit_of_spelling(const GpuNameParts *typed, const char *spelling, const json_t *model) {
    g_auto(GpuNameParts) listed = gpu_name_parts_parse(spelling);
    if (!has_same_words(typed, &listed))
        return FIT_NONE;
    if (contradicts(typed, &listed, model))
        return FIT_OTHER_VERSION;
    return spells_in_full(typed, &listed) ? FIT_IN_FULL : FIT_IN_PART;
}

static Fit fit_of(const GpuNameParts *typed, const json_t *model) {
    const char *vendor = json_text_at(model, "vendor");
    if (typed->vendor && vendor[0] && g_ascii_strcasecmp(typed->vendor, vendor) != 0)
        return FIT_NONE;
    Fit best = fit_of_spelling(typed, json_text_at(model, "gpu"), model);
    g_auto(GStrv) aliases = g_strsplit(json_text_at(model, "aliases"), "|", -1);
    for (char **alias = aliases; *alias; alias++) {
        const Fit fit = fit_of_spelling(typed, *alias, model);
        best = MAX(best, fit);
    }
    return best;
}

static void add_once(json_t *list, json_t *model) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_array_get(list, i) == model)
            return;
    json_array_append(list, model);
}

// Only the fitting models with the lowest merge number count, so that a model from a merged file
// never takes a name away from one that was there before it.
static Matches match_one(const json_t *models, const char *name, const GpuNameParts *typed) {
    Matches matches = {{NULL, json_array(), json_array(), json_array()}};
    double lowest = INFINITY;
    json_t *exact = NULL;
    for (size_t i = 0; i < json_array_size(models); i++) {
        json_t *model = json_array_get(models, i);
        const bool is_exact = g_ascii_strcasecmp(json_text_at(model, "gpu"), name) == 0;
        const Fit fit = is_exact ? FIT_IN_FULL : fit_of(typed, model);
        const double merge_number = json_number_at(model, "merge_number");
        if (fit == FIT_NONE || merge_number > lowest)
            continue;
        if (fit >= FIT_IN_PART && merge_number < lowest) {
            json_array_clear(matches.by_fit[FIT_IN_PART]);
            json_array_clear(matches.by_fit[FIT_IN_FULL]);
            lowest = merge_number;
            exact = NULL;
        }
        exact = exact || !is_exact ? exact : model;
        json_array_append(matches.by_fit[fit], model);
    }
    // No other spelling competes with a model's own name.
    if (exact) {
        json_array_clear(matches.by_fit[FIT_IN_FULL]);
        json_array_append(matches.by_fit[FIT_IN_FULL], exact);
    }
    return matches;
}

static json_t *best_matches(const Matches *matches) {
    return matches
        ->by_fit[json_array_size(matches->by_fit[FIT_IN_FULL]) ? FIT_IN_FULL : FIT_IN_PART];
}

// A name such as "Instinct MI250X / MI250" lists the models that share a PCI id.
static Matches match(const json_t *models, const char *name) {
    g_autofree char *unwrapped = gpu_name_unwrap(name);
    g_auto(GpuNameParts) whole = gpu_name_parts_parse(unwrapped);
    Matches matches = match_one(models, name, &whole);
    if (json_array_size(best_matches(&matches)) > 0 || !strchr(unwrapped, '/'))
        return matches;
    g_auto(GStrv) choices = g_strsplit(unwrapped, "/", MOST_CANDIDATES);
    g_auto(GpuNameParts) resized = gpu_name_parts_parse(choices[0]);
    for (char **choice = choices; *choice; choice++) {
        g_auto(GpuNameParts) parts = gpu_name_parts_parse(*choice);
        // A size by itself, as in "A100 SXM4 40GB/80GB", is a version of the first model if there
        // is one.
        const bool is_size = parts.words->len == 0 && parts.memory_gib > 0;
        resized.memory_gib = parts.memory_gib;
        g_auto(Matches) own = match_one(models, *choice, is_size ? &resized : &parts);
        const json_t *best = best_matches(&own);
        matches.has_unknown |= json_array_size(best) == 0 && (parts.words->len || parts.versions);
        for (size_t i = 0; i < json_array_size(best); i++)
            add_once(matches.by_fit[FIT_IN_PART], json_array_get(best, i));
    }
    return matches;
}

static json_t *only_one(const json_t *list) {
    return json_array_size(list) == 1 ? json_array_get(list, 0) : NULL;
}

static json_t *only_match(const Matches *matches) {
    return matches->has_unknown ? NULL : only_one(best_matches(matches));
}

static json_t *fitting(const Matches *matches) {
    json_t *all = json_copy(matches->by_fit[FIT_IN_FULL]);
    json_array_extend(all, matches->by_fit[FIT_IN_PART]);
    return all;
}

static void fail_with_candidates(const char *name, const Matches *matches, GError **error) {
    g_autoptr(json_t) fits = fitting(matches);
    const bool is_ambiguous = json_array_size(fits) > 0;
    const json_t *candidates = is_ambiguous ? fits : matches->by_fit[FIT_OTHER_VERSION];
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(json_array_size(candidates), MOST_CANDIDATES); i++)
        g_string_append_printf(list, "%s%s",
                               i              ? ", "
                               : is_ambiguous ? "; it could be "
                                              : "; the versions there are ",
                               json_text_at(json_array_get(candidates, i), "gpu"));
    FAIL(error, ERROR_INPUT,
         "'%.60s' does not name one GPU of the catalogue%s%s. `gpuvet catalogue` lists them, and "
         "says how to add one",
         name, list->str,
         json_array_size(candidates) > MOST_CANDIDATES || (is_ambiguous && matches->has_unknown)
             ? " and others"
             : "");
}

json_t *gpu_model_find(const json_t *models, const char *name, GError **error) {
    g_auto(Matches) matches = match(models, name);
    json_t *model = only_match(&matches);
    if (!model && error)
        fail_with_candidates(name, &matches, error);
    return model;
}

json_t *gpu_model_find_spelled(const json_t *models, const char *name) {
    g_auto(Matches) matches = match(models, name);
    return only_one(matches.by_fit[FIT_IN_FULL]);
}

// A driver shows less memory than a card has: up to an eighth goes to error correction.
static bool could_have(const json_t *model, double memory_gib) {
    const double share = memory_gib / json_number_at(model, "memory_gib");
    return share >= 0.85 && share <= 1.03;
}

json_t *gpu_model_identify(const json_t *models, const char *name, double memory_gib,
                           int multiprocessors) {
    g_auto(Matches) matches = match(models, name);
    json_t *named = only_match(&matches);
    if (matches.has_unknown || (named && could_have(named, memory_gib)))
        return named;
    g_autoptr(json_t) candidates = fitting(&matches), by_memory = json_array(),
                      by_both = json_array();
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        json_t *model = json_array_get(candidates, i);
        if (!could_have(model, memory_gib))
            continue;
        json_array_append(by_memory, model);
        if (multiprocessors > 0 && multiprocessors == (int)json_number_at(model, "multiprocessors"))
            json_array_append(by_both, model);
    }
    json_t *identified = only_one(json_array_size(by_memory) > 1 ? by_both : by_memory);
    return identified ? identified : named;
}

bool gpu_name_is_taken(const json_t *models, const char *name) {
    g_auto(Matches) matches = match(models, name);
    return json_array_size(best_matches(&matches)) > 0;
}
