#include "store/gpu_models.h"

#include "base/csv.h"

enum { GPU, ALIASES };
enum { LONGEST_NAME = 100, LONGEST_ALIASES = 500 };

#define NUMERIC(name, pattern)                                                                     \
    { name, pattern, .is_numeric = true }

static const CsvColumn model_columns[] = {
    [GPU] = {"gpu", "gpu|card|name|model", .is_required = true},
    [ALIASES] = {"aliases"},
    {"vendor"},
    {"architecture"},
    NUMERIC("year", NULL),
    NUMERIC("multiprocessors", "multiprocessors|smcount"),
    NUMERIC("base_mhz", "base(clock)?mhz"),
    NUMERIC("boost_mhz", "boost(clock)?mhz"),
    NUMERIC("fp32_gflops", NULL),
    NUMERIC("fp64_gflops", NULL),
    NUMERIC("matrix_fp64_gflops", NULL),
    NUMERIC("matrix_tf32_gflops", NULL),
    NUMERIC("matrix_fp16_gflops", NULL),
    NUMERIC("matrix_fp8_gflops", NULL),
    NUMERIC("matrix_int8_gops", NULL),
    NUMERIC("memory_gbs", "memorygbs|membwgbs"),
    NUMERIC("memory_gib", NULL),
    {"memory_type"},
    NUMERIC("l2_mib", NULL),
    NUMERIC("l3_mib", NULL),
    NUMERIC("pcie_generation", NULL),
    NUMERIC("pcie_width", NULL),
    NUMERIC("watts", "watts|tdpw"),
    {"source"},
    {"notes"},
    {0},
};

bool gpu_models_recognise(const char *text) {
    static const CsvColumn signs[] = {{"gpu", "gpu|card|name|model", true},
                                      {"figure",
                                       "aliases|.*g(fl)?ops|mem(ory|bw)gbs|memorygib|l[23]mib|pcie("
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
        return FAIL_IN(error, csv, row, ALIASES, "the aliases may have at most %d letters in all",
                       LONGEST_ALIASES);
    return json_object_get(taken, name)
               ? FAIL_IN(error, csv, row, GPU, "this card has a row already")
               : json_put(taken, name, json_true());
}

static json_t *read_model(const CsvTable *csv, size_t row, GError **error) {
    g_autoptr(json_t) model = json_object();
    for (int column = 0; model_columns[column].name; column++) {
        const char *text = csv_table_text(csv, row, column);
        double number = 0;
        if (model_columns[column].is_numeric && !csv_table_number(csv, row, column, &number, error))
            return NULL;
        if (text[0])
            json_put(model, model_columns[column].name,
                     !model_columns[column].is_numeric      ? json_text(text)
                     : number == (double)(json_int_t)number ? json_integer((json_int_t)number)
                                                            : json_real(number));
    }
    if (json_object_size(model) > 1)
        return g_steal_pointer(&model);
    FAIL_IN(error, csv, row, GPU, "this row has a name and nothing else");
    return NULL;
}

json_t *gpu_models_parse(const char *path, const char *text, GError **error) {
    g_autoptr(CsvTable) csv = csv_table_parse(path, text, model_columns, error);
    if (!csv)
        return NULL;
    if (csv_table_rows(csv) > MAX_GPU_MODELS) {
        FAIL_IN(error, csv, MAX_GPU_MODELS, GPU, "a file holds at most %d cards", MAX_GPU_MODELS);
        return NULL;
    }
    g_autoptr(json_t) models = json_array(), names = json_object();
    for (size_t row = 0; row < csv_table_rows(csv); row++)
        if (!check_names(csv, row, names, error) ||
            json_array_append_new(models, read_model(csv, row, error)) != 0)
            return NULL;
    csv_table_log_unread(csv);
    return g_steal_pointer(&models);
}
