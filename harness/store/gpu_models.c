#include "store/gpu_models.h"

#include "base/csv.h"

#include <string.h>

enum { GPU, ALIASES };
enum { LONGEST_NAME = 100, LONGEST_ALIASES = 500 };

#define FIGURE(name, pattern)                                                                      \
    { name, pattern, .is_numeric = true }

static const CsvColumn card_columns[] = {
    [GPU] = {"gpu", "gpu|card|name|model", .is_required = true},
    [ALIASES] = {"aliases"},
    {"vendor"},
    {"architecture"},
    FIGURE("year", NULL),
    FIGURE("multiprocessors", "multiprocessors|smcount"),
    FIGURE("base_mhz", "base(clock)?mhz"),
    FIGURE("boost_mhz", "boost(clock)?mhz"),
    FIGURE("fp32_gflops", NULL),
    FIGURE("fp64_gflops", NULL),
    FIGURE("matrix_fp64_gflops", NULL),
    FIGURE("matrix_tf32_gflops", NULL),
    FIGURE("matrix_fp16_gflops", NULL),
    FIGURE("memory_gbs", "memorygbs|membwgbs"),
    FIGURE("memory_gib", NULL),
    FIGURE("l2_mib", NULL),
    FIGURE("l3_mib", NULL),
    FIGURE("pcie_generation", NULL),
    FIGURE("pcie_width", NULL),
    FIGURE("watts", "watts|tdpw"),
    {"source"},
    {"notes"},
    {0},
};

bool gpu_models_recognise(const char *text) {
    static const CsvColumn signs[] = {{"gpu", "gpu|card|name|model", true},
                                      {"figure",
                                       "aliases|.*gflops|mem(ory|bw)gbs|memorygib|l[23]mib|pcie("
                                       "generation|width)|multiprocessors",
                                       true},
                                      {0}};
    return csv_table_has_header(text, signs);
}

// `taken` has the names so far.
static bool check_names(const CsvTable *csv, size_t row, json_t *taken, GError **error) {
    g_autofree char *name = g_ascii_strdown(csv_table_text(csv, row, GPU), -1);
    if (!name[0] || g_utf8_strlen(name, -1) > LONGEST_NAME)
        return FAIL_IN(error, csv, row, GPU, "a card needs a name of 1 to %d letters",
                       LONGEST_NAME);
    if (g_utf8_strlen(csv_table_text(csv, row, ALIASES), -1) > LONGEST_ALIASES)
        return FAIL_IN(error, csv, row, ALIASES, "they may have %d letters in all",
                       LONGEST_ALIASES);
    return json_object_get(taken, name)
               ? FAIL_IN(error, csv, row, GPU, "this card has a row already")
               : json_put(taken, name, json_true());
}

static json_t *read_card(const CsvTable *csv, size_t row, GError **error) {
    g_autoptr(json_t) card = json_object();
    for (int column = 0; card_columns[column].name; column++) {
        const char *text = csv_table_text(csv, row, column);
        double number = 0;
        if (card_columns[column].is_numeric && !csv_table_number(csv, row, column, &number, error))
            return NULL;
        if (text[0])
            json_put(card, card_columns[column].name,
                     !card_columns[column].is_numeric       ? json_text(text)
                     : number == (double)(json_int_t)number ? json_integer((json_int_t)number)
                                                            : json_real(number));
    }
    if (json_object_size(card) > 1)
        return g_steal_pointer(&card);
    FAIL_IN(error, csv, row, GPU, "this row has a name and nothing else");
    return NULL;
}

json_t *gpu_models_parse(const char *path, const char *text, GError **error) {
    g_autoptr(CsvTable) csv = csv_table_parse(path, text, card_columns, error);
    if (!csv)
        return NULL;
    if (csv_table_rows(csv) > MAX_GPU_MODELS) {
        FAIL_IN(error, csv, MAX_GPU_MODELS, GPU, "a file holds at most %d cards", MAX_GPU_MODELS);
        return NULL;
    }
    g_autoptr(json_t) cards = json_array(), names = json_object();
    for (size_t row = 0; row < csv_table_rows(csv); row++)
        if (!check_names(csv, row, names, error) ||
            json_array_append_new(cards, read_card(csv, row, error)) != 0)
            return NULL;
    csv_table_log_unread(csv);
    return g_steal_pointer(&cards);
}
