// Imports results from papers and vendors, as a CSV file with a row for each. docs/import.md
// describes the columns.
#include "base/csv.h"
#include "base/rates.h"
#include "base/text.h"
#include "import/importer.h"
#include "registry.h"

#include <string.h>

enum {
    BENCHMARK,
    VALUE,
    GPU,
    UNIT,
    PARAMS,
    NAME,
    SOURCE,
    STATISTIC,
    BACKEND,
    LIBRARY,
    HOST,
    OWN_COLUMNS
};

enum { LONGEST_UNIT = 100 };

static const CsvColumn own_columns[OWN_COLUMNS + 1] = {
    [BENCHMARK] = {"benchmark", .is_required = true},
    [VALUE] = {"value", "value|rate|time|seconds|figure|result", true, true},
    [GPU] = {"gpu", "gpu|device|card|model"},
    [UNIT] = {"unit", "units?"},
    [PARAMS] = {"params", "params|parameters"},
    [NAME] = {"name", "name|program|application"},
    [SOURCE] = {"source", "source|reference|paper|url"},
    [STATISTIC] = {"statistic"},
    [BACKEND] = {"backend", "backend|api"},
    [LIBRARY] = {"library"},
    [HOST] = {"host"}};

static bool recognise(const char *text) {
    return csv_table_has_header(text, own_columns);
}

static int column_index(const GArray *columns, const char *name) {
    for (guint i = 0; i < columns->len; i++)
        if (g_str_equal(g_array_index(columns, CsvColumn, i).name, name))
            return (int)i;
    return -1;
}

// Any benchmark's parameter can be a column too.
static GArray *all_columns(void) {
    GArray *columns =
        g_array_append_vals(g_array_new(true, true, sizeof(CsvColumn)), own_columns, OWN_COLUMNS);
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++)
        for (const Param *param = (*benchmark)->params; param->name; param++)
            if (param->type < PARAM_TEXT && column_index(columns, param->name) < 0)
                g_array_append_val(columns, ((CsvColumn){param->name}));
    return columns;
}

// The unit stands in its column, or in the value's heading: "Time (ms)", or "Seconds".
static char *unit_of(const CsvTable *csv, size_t row) {
    if (csv_table_text(csv, row, UNIT)[0])
        return g_strdup(csv_table_text(csv, row, UNIT));
    return time_factor(csv_table_heading(csv, VALUE)) > 0 ? g_strdup(csv_table_heading(csv, VALUE))
                                                          : csv_table_heading_unit(csv, VALUE);
}

// Under "Size (MiB)", 256 is not in bytes.
static void append_word(GString *words, const CsvTable *csv, size_t row, int column,
                        const char *name) {
    const char *text = csv_table_text(csv, row, column);
    if (!text[0])
        return;
    g_autofree char *unit = csv_table_heading_unit(csv, column);
    const bool takes_unit = g_str_equal(name, "size") && g_ascii_isdigit(text[strlen(text) - 1]) &&
                            g_ascii_strcasecmp(unit, "bytes") != 0;
    g_string_append_printf(words, " %s=%s%s", name, text, takes_unit ? unit : "");
}

static json_t *read_params(const CsvTable *csv, size_t row, const GArray *columns,
                           const Benchmark *benchmark, const char *unit, GError **error) {
    g_autoptr(GString) words = g_string_new(csv_table_text(csv, row, PARAMS));
    for (int column = OWN_COLUMNS; column < (int)columns->len; column++)
        append_word(words, csv, row, column, g_array_index(columns, CsvColumn, column).name);
    g_autoptr(json_t) params = params_from_words(benchmark->params, words->str, error);
    if (params && benchmark->describe_program) {
        if (json_object_size(params) > (json_object_get(params, "scope") != NULL)) {
            FAIL(error, ERROR_INPUT, "a command takes only scope here; its name can say the rest");
            return NULL;
        }
        const bool is_time = time_factor(unit) > 0;
        json_put(params, "argv", json_pack("[s]", csv_table_text(csv, row, NAME)));
        json_put(params, "unit", json_text(is_time ? "" : unit));
        json_put(params, "rate", json_text(is_time ? "" : "(.*)"));
    }
    return g_steal_pointer(&params);
}

static bool read_value(const CsvTable *csv, size_t row, const Benchmark *benchmark,
                       const char *unit, ImportedResult *result, GError **error) {
    double value = 0;
    if (!csv_table_number(csv, row, VALUE, &value, error))
        return false;
    if (value == 0)
        return FAIL_IN(error, csv, row, VALUE, "the value is missing, or zero");
    result->seconds = value * time_factor(unit);
    if (result->seconds == 0)
        result->rate = value * (benchmark->describe_program ? unit[0] != '\0'
                                                            : rate_factor(unit, benchmark->unit));
    if (result->seconds == 0 && result->rate == 0)
        return FAIL_IN(error, csv, row, UNIT,
                       "%s needs a time, such as ms, or a rate like %s; not '%.40s'",
                       benchmark->name, benchmark->unit, unit);
    return result->rate > 0 || !g_str_equal(benchmark->name, "flops") ||
           FAIL_IN(error, csv, row, VALUE,
                   "the size of flops follows the device, so it needs a rate and not a time");
}

static char *lower_or_null(const char *text) {
    return text[0] ? g_ascii_strdown(text, -1) : NULL;
}

static bool read_row(const CsvTable *csv, size_t row, const GArray *columns, ParsedFile *parsed,
                     size_t *unsized_times, GError **error) {
    if (!csv_table_text(csv, row, BENCHMARK)[0])
        return FAIL_IN(error, csv, row, BENCHMARK, "the value is missing");
    const Benchmark *benchmark = benchmark_find(csv_table_text(csv, row, BENCHMARK), error);
    if (!benchmark)
        return csv_table_add_location(csv, row, BENCHMARK, error);
    if (benchmark->describe_program && !csv_table_text(csv, row, NAME)[0])
        return FAIL_IN(error, csv, row, BENCHMARK,
                       "a command needs its program in the column name");
    if (csv_table_heading(csv, GPU)[0] && !csv_table_text(csv, row, GPU)[0])
        return FAIL_IN(error, csv, row, GPU, "the value is missing");
    g_autofree char *unit = unit_of(csv, row);
    if (strlen(unit) > LONGEST_UNIT)
        return FAIL_IN(error, csv, row, UNIT, "a unit has at most %d letters", LONGEST_UNIT);
    g_autoptr(json_t) params = read_params(csv, row, columns, benchmark, unit, error);
    if (!params)
        return error_add_location(csv_table_location(csv, row, BENCHMARK), error);
    const char *source = csv_table_text(csv, row, SOURCE), *host = csv_table_text(csv, row, HOST);
    g_autofree char *backend = lower_or_null(csv_table_text(csv, row, BACKEND)),
                    *statistic = lower_or_null(csv_table_text(csv, row, STATISTIC)),
                    *library = lower_or_null(csv_table_text(csv, row, LIBRARY)[0]
                                                 ? csv_table_text(csv, row, LIBRARY)
                                                 : json_text_at(params, "library"));
    json_object_del(params, "library"); // it may be one that gpuvet does not have
    ImportedResult result = {.device = parsed_find_device(parsed, csv_table_text(csv, row, GPU),
                                                          host[0] ? host : source),
                             .benchmark = benchmark->name,
                             .backend = backend,
                             .library = library,
                             .statistic = statistic ? statistic : "unstated",
                             .source = source[0] ? source : NULL};
    for (const Param *param = benchmark->params; param->name; param++)
        result.size_is_assumed |= (param->type == PARAM_SIZE || param->type == PARAM_SHAPE) &&
                                  !json_object_get(params, param->name);
    if (!read_value(csv, row, benchmark, unit, &result, error))
        return false;
    if (result.size_is_assumed && result.seconds > 0 && ++*unsized_times == 1)
        log_notice(
            "%s:%zu: a time without a size or shape is taken for that of gpuvet's default, here "
            "and below; if the work was another, the rate is wrong",
            parsed->path, csv_table_location(csv, row, VALUE).line);
    result.params = g_steal_pointer(&params);
    return parsed_add(parsed, result, error) ||
           error_add_location(csv_table_location(csv, row, BENCHMARK), error);
}

static bool read_rows(const char *text, ParsedFile *parsed, GError **error) {
    g_autoptr(GArray) columns = all_columns();
    g_autoptr(CsvTable) csv =
        csv_table_parse(parsed->path, text, (const CsvColumn *)(void *)columns->data, error);
    if (csv && csv_table_rows(csv) > MAX_IMPORTED_RESULTS)
        return FAIL_IN(error, csv, MAX_IMPORTED_RESULTS, VALUE, "a file holds at most %d figures",
                       MAX_IMPORTED_RESULTS);
    for (size_t row = 0, unsized_times = 0; csv && row < csv_table_rows(csv); row++)
        if (!read_row(csv, row, columns, parsed, &unsized_times, error))
            return false;
    if (csv)
        csv_table_log_unread(csv);
    return csv != NULL;
}

const Importer csv_results_importer = {"csv", recognise, read_rows, .results_stand_alone = true};
