#include "store/gpu_names.h"

#include "base/text.h"

#include <string.h>

enum { MOST_CANDIDATES = 12, LONGEST_NAME = 500 };

// Words that may be left out of a name. Where one is given, it must not contradict the GPU model.
typedef enum { WORD_FILLER, WORD_VENDOR, WORD_FAMILY, WORD_SERIES } WordKind;

static const struct {
    const char *word;
    WordKind kind;
    const char *vendor;
} optional_words[] = {
    {"nvidia", WORD_VENDOR, "NVIDIA"},
    {"amd", WORD_VENDOR, "AMD"},
    {"ati", WORD_VENDOR, "AMD"},
    {"intel", WORD_VENDOR, "Intel"},
    {"geforce", WORD_FAMILY, "NVIDIA"},
    {"tesla", WORD_FAMILY, "NVIDIA"},
    {"quadro", WORD_FAMILY, "NVIDIA"},
    {"radeon", WORD_FAMILY, "AMD"},
    {"instinct", WORD_FAMILY, "AMD"},
    {"gtx", WORD_SERIES},
    {"rtx", WORD_SERIES},
    {"rx", WORD_SERIES},
    {"tm", WORD_FILLER},
    {"generation", WORD_FILLER},
    {"graphics", WORD_FILLER},
    {"series", WORD_FILLER},
    {"gpu", WORD_FILLER},
    {"tensor", WORD_FILLER},
    {"core", WORD_FILLER},
};

typedef struct {
    GPtrArray *words;          // the runs of letters and of digits that tell models apart
    unsigned families, series; // sets of optional_words
    const char *vendor;
    char socket;       // the 4 of SXM4, or 0
    bool needs_series; // after the number, it tells an 8800 GTX from an 8800 GT
} Name;

static void name_clear(Name *name) {
    g_ptr_array_unref(name->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Name, name_clear)

// The length of the optional word that the text starts with, or 0.
static size_t take_optional(Name *name, const char *text) {
    for (unsigned i = 0; i < G_N_ELEMENTS(optional_words); i++) {
        if (!g_str_has_prefix(text, optional_words[i].word))
            continue;
        name->families |= (unsigned)(optional_words[i].kind == WORD_FAMILY) << i;
        name->series |= (unsigned)(optional_words[i].kind == WORD_SERIES) << i;
        name->needs_series |= optional_words[i].kind == WORD_SERIES && name->words->len == 1 &&
                              g_ascii_isdigit(*(const char *)name->words->pdata[0]);
        name->vendor = optional_words[i].vendor ? optional_words[i].vendor : name->vendor;
        // A Quadro 6000 is no Quadro RTX 6000, and an RTX 6000 may be one of three.
        const char *rest = text + strlen(optional_words[i].word);
        if (g_str_has_prefix(text, "quadro") &&
            g_str_has_prefix(rest += strspn(rest, " -_"), "rtx") &&
            g_ascii_isdigit(rest[3 + strspn(rest + 3, " -_")]))
            g_ptr_array_add(name->words, g_strdup("quadro"));
        return strlen(optional_words[i].word);
    }
    return 0;
}

// Returns the length of the run of digits, or of letters in any script, that starts the text.
static size_t word_length(const char *text) {
    const char *end = text + strspn(text, "0123456789");
    if (end == text)
        while (!g_ascii_isdigit(*end) && g_unichar_isalnum(g_utf8_get_char(end)))
            end = g_utf8_next_char(end);
    return (size_t)(end - text);
}

static Name name_parse(const char *text) {
    const bool can_be_name =
        strnlen(text, LONGEST_NAME) < LONGEST_NAME && g_utf8_validate(text, -1, NULL);
    g_autofree char *lower = g_ascii_strdown(can_be_name ? text : "", -1);
    Name name = {g_ptr_array_new_with_free_func(g_free)};
    for (const char *at = lower; *at;) {
        size_t length = g_str_has_prefix(at, "(r)") ? 3 : take_optional(&name, at);
        if (length == 0 && (length = word_length(at)) > 0)
            g_ptr_array_add(name.words, g_strndup(at, length));
        if (g_str_has_prefix(at, "sxm") && length == 3 && g_ascii_isdigit(at[3]) &&
            !g_ascii_isdigit(at[4]))
            name.socket = at[length++];
        at = length ? at + length : g_utf8_next_char(at);
    }
    return name;
}

static bool has_word(const Name *name, const char *word) {
    return g_ptr_array_find_with_equal_func(name->words, word, g_str_equal, NULL);
}

static bool has_words_of(const Name *name, const Name *other) {
    for (guint i = 0; i < other->words->len; i++)
        if (!has_word(name, other->words->pdata[i]))
            return false;
    return true;
}

static char *joined(const Name *name) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < name->words->len; i++)
        g_string_append(text, name->words->pdata[i]);
    return g_string_free(text, false);
}

static bool is_spelling_of(const Name *typed, const char *text, const char *vendor) {
    g_auto(Name) listed = name_parse(text);
    g_autofree char *typed_text = joined(typed), *listed_text = joined(&listed);
    const bool has_same_words = g_str_equal(typed_text, listed_text) ||
                                (typed->words->len == listed.words->len &&
                                 has_words_of(typed, &listed) && has_words_of(&listed, typed));
    return has_same_words && typed_text[0] && !(typed->series & ~listed.series) &&
           (typed->series || !listed.needs_series) &&
           (!typed->families || !listed.families || (typed->families & listed.families)) &&
           (!typed->socket || !listed.socket || typed->socket == listed.socket) &&
           (!typed->vendor || !vendor[0] || g_ascii_strcasecmp(typed->vendor, vendor) == 0);
}

// A model's name or alias may be followed by its memory size, such as 80GB.
static bool names_model(const Name *typed, const json_t *model) {
    g_autofree char *all =
        g_strconcat(json_text_at(model, "gpu"), "|", json_text_at(model, "aliases"), NULL);
    g_auto(GStrv) names = g_strsplit(all, "|", -1);
    const char *vendor = json_text_at(model, "vendor");
    for (char **name = names; *name; name++) {
        g_autofree char *sized = g_strdup_printf(
            "%s %gGB", *name, json_number_value(json_object_get(model, "memory_gib")));
        if (**name && (is_spelling_of(typed, *name, vendor) ||
                       (has_word(typed, "gb") && is_spelling_of(typed, sized, vendor))))
            return true;
    }
    return false;
}

// Counts the letters in the whole words that the typed name and the model's name share.
static size_t likeness(const Name *typed, const json_t *model) {
    g_auto(Name) listed = name_parse(json_text_at(model, "gpu"));
    size_t letters = 0;
    for (guint i = 0; i < typed->words->len; i++)
        letters += has_word(&listed, typed->words->pdata[i]) ? strlen(typed->words->pdata[i]) : 0;
    return letters;
}

static json_t *most_alike(const json_t *models, const Name *typed) {
    json_t *alike = json_array();
    size_t best = 2;
    for (size_t i = 0; i < json_array_size(models); i++) {
        const size_t letters = likeness(typed, json_array_get(models, i));
        if (letters > best)
            json_array_clear(alike);
        if (letters >= best)
            json_array_append(alike, json_array_get(models, i));
        best = MAX(best, letters);
    }
    return alike;
}

static void fail_with_candidates(const char *name, const json_t *candidates, GError **error) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(json_array_size(candidates), MOST_CANDIDATES); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "; it could be ",
                               json_text_at(json_array_get(candidates, i), "gpu"));
    FAIL(error, ERROR_INPUT,
         "'%.60s' does not name one GPU of the catalogue%s%s. `gpuvet catalogue` lists them, and "
         "says how to add one",
         name, list->str, json_array_size(candidates) > MOST_CANDIDATES ? " and others" : "");
}

static json_int_t merge_number_of(const json_t *model) {
    return json_integer_value(json_object_get(model, "merge_number"));
}

// The models that the name fits. Only those with the lowest merge number count, so that a model
// from a merged file never takes a name away from one that was there before it.
static json_t *models_named(const json_t *models, const Name *typed, json_t *exact) {
    json_t *named = exact ? json_pack("[O]", exact) : json_array();
    // No model of the same merge competes with an exact name.
    json_int_t highest = exact ? merge_number_of(exact) - 1 : INT64_MAX;
    for (size_t i = 0; i < json_array_size(models); i++) {
        json_t *model = json_array_get(models, i);
        if (merge_number_of(model) > highest || !names_model(typed, model))
            continue;
        highest = merge_number_of(model);
        if (highest < merge_number_of(json_array_get(named, 0)))
            json_array_clear(named);
        json_array_append(named, model);
    }
    return named;
}

bool gpu_name_is_taken(const json_t *models, const char *name) {
    g_auto(Name) typed = name_parse(name);
    g_autoptr(json_t) named = models_named(models, &typed, NULL);
    return json_array_size(named) > 0;
}

json_t *gpu_model_find(const json_t *models, const char *name, GError **error) {
    json_t *exact = NULL;
    for (size_t i = 0; !exact && i < json_array_size(models); i++)
        if (g_ascii_strcasecmp(json_text_at(json_array_get(models, i), "gpu"), name) == 0)
            exact = json_array_get(models, i);
    g_auto(Name) typed = name_parse(name);
    g_autoptr(json_t) named = models_named(models, &typed, exact);
    if (json_array_size(named) == 1)
        return json_array_get(named, 0);
    if (error) {
        g_autoptr(json_t) candidates =
            json_array_size(named) ? json_incref(named) : most_alike(models, &typed);
        fail_with_candidates(name, candidates, error);
    }
    return NULL;
}
