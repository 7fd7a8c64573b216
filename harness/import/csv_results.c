// Figures from papers and vendors, as a CSV file with a row for each. docs/import.md has the
// columns.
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

static const SheetColumn own_columns[OWN_COLUMNS + 1] = {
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
    return sheet_has_header(text, own_columns);
}

static int column_index(const GArray *columns, const char *name) {
    for (guint i = 0; i < columns->len; i++)
        if (g_str_equal(g_array_index(columns, SheetColumn, i).name, name))
            return (int)i;
    return -1;
}

// Any benchmark's parameter can be a column too.
static GArray *all_columns(void) {
    GArray *columns =
        g_array_append_vals(g_array_new(true, true, sizeof(SheetColumn)), own_columns, OWN_COLUMNS);
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++)
        for (const Param *param = (*benchmark)->params; param->name; param++)
            if (param->type < PARAM_TEXT && column_index(columns, param->name) < 0)
                g_array_append_val(columns, ((SheetColumn){param->name}));
    return columns;
}

// The unit stands in its column, or in the value's heading: "Time (ms)", or "Seconds".
static char *unit_of(const Sheet *sheet, size_t row) {
    if (sheet_text(sheet, row, UNIT)[0])
        return g_strdup(sheet_text(sheet, row, UNIT));
    return time_factor(sheet_heading(sheet, VALUE)) > 0 ? g_strdup(sheet_heading(sheet, VALUE))
                                                        : sheet_heading_unit(sheet, VALUE);
}

// Under "Size (MiB)", 256 is not in bytes.
static void append_word(GString *words, const Sheet *sheet, size_t row, int column,
                        const char *name) {
    const char *text = sheet_text(sheet, row, column);
    if (!text[0])
        return;
    g_autofree char *unit = sheet_heading_unit(sheet, column);
    const bool takes_unit = g_str_equal(name, "size") && g_ascii_isdigit(text[strlen(text) - 1]) &&
                            g_ascii_strcasecmp(unit, "bytes") != 0;
    g_string_append_printf(words, " %s=%s%s", name, text, takes_unit ? unit : "");
}

static json_t *read_params(const Sheet *sheet, size_t row, const GArray *columns,
                           const Benchmark *benchmark, const char *unit, GError **error) {
    g_autoptr(GString) words = g_string_new(sheet_text(sheet, row, PARAMS));
    for (int column = OWN_COLUMNS; column < (int)columns->len; column++)
        append_word(words, sheet, row, column, g_array_index(columns, SheetColumn, column).name);
    g_autoptr(json_t) params = params_from_words(benchmark->params, words->str, error);
    if (params && benchmark->describe_program) {
        if (json_object_size(params) > (json_object_get(params, "scope") != NULL)) {
            FAIL(error, ERROR_INPUT, "a command takes only scope here; its name can say the rest");
            return NULL;
        }
        const bool is_time = time_factor(unit) > 0;
        put(params, "argv", json_pack("[s]", sheet_text(sheet, row, NAME)));
        put(params, "unit", json_text(is_time ? "" : unit));
        put(params, "rate", json_text(is_time ? "" : "(.*)"));
    }
    return g_steal_pointer(&params);
}

static bool read_value(const Sheet *sheet, size_t row, const Benchmark *benchmark, const char *unit,
                       Figure *figure, GError **error) {
    double value = 0;
    if (!sheet_number(sheet, row, VALUE, &value, error))
        return false;
    if (value == 0)
        return FAIL_IN(error, sheet, row, VALUE, "it is missing, or zero");
    figure->seconds = value * time_factor(unit);
    if (figure->seconds == 0)
        figure->rate = value * (benchmark->describe_program ? unit[0] != '\0'
                                                            : rate_factor(unit, benchmark->unit));
    if (figure->seconds == 0 && figure->rate == 0)
        return FAIL_IN(error, sheet, row, UNIT,
                       "%s needs a time, such as ms, or a rate like %s; not '%.40s'",
                       benchmark->name, benchmark->unit, unit);
    return figure->rate > 0 || !g_str_equal(benchmark->name, "flops") ||
           FAIL_IN(error, sheet, row, VALUE,
                   "the size of flops follows the device, so it needs a rate and not a time");
}

static char *lower_or_null(const char *text) {
    return text[0] ? g_ascii_strdown(text, -1) : NULL;
}

static bool read_row(const Sheet *sheet, size_t row, const GArray *columns, Haul *haul,
                     size_t *unsized_times, GError **error) {
    const Benchmark *benchmark = benchmark_find(sheet_text(sheet, row, BENCHMARK), error);
    if (!benchmark)
        return sheet_blame(sheet, row, BENCHMARK, error);
    if (benchmark->describe_program && !sheet_text(sheet, row, NAME)[0])
        return FAIL_IN(error, sheet, row, BENCHMARK,
                       "a command needs its program in the column name");
    if (sheet_heading(sheet, GPU)[0] && !sheet_text(sheet, row, GPU)[0])
        return FAIL_IN(error, sheet, row, GPU, "it is missing");
    g_autofree char *unit = unit_of(sheet, row);
    g_autoptr(json_t) params = read_params(sheet, row, columns, benchmark, unit, error);
    if (!params)
        return blame(sheet_place(sheet, row, BENCHMARK), error);
    const char *source = sheet_text(sheet, row, SOURCE), *host = sheet_text(sheet, row, HOST);
    g_autofree char *backend = lower_or_null(sheet_text(sheet, row, BACKEND)),
                    *statistic = lower_or_null(sheet_text(sheet, row, STATISTIC)),
                    *library = lower_or_null(sheet_text(sheet, row, LIBRARY)[0]
                                                 ? sheet_text(sheet, row, LIBRARY)
                                                 : json_text_at(params, "library"));
    json_object_del(params, "library"); // it may be one that gpuvet does not have
    Figure figure = {
        .device = haul_find_device(haul, sheet_text(sheet, row, GPU), host[0] ? host : source),
        .benchmark = benchmark->name,
        .backend = backend,
        .library = library,
        .statistic = statistic ? statistic : "unstated",
        .source = source[0] ? source : NULL};
    for (const Param *param = benchmark->params; param->name; param++)
        figure.size_is_assumed |= (param->type == PARAM_SIZE || param->type == PARAM_SHAPE) &&
                                  !json_object_get(params, param->name);
    if (!read_value(sheet, row, benchmark, unit, &figure, error))
        return false;
    if (figure.size_is_assumed && figure.seconds > 0 && ++*unsized_times == 1)
        notice("%s:%zu: a time without a size or shape is taken for that of gpuvet's default, here "
               "and below; if the work was another, the rate is wrong",
               haul->path, sheet_place(sheet, row, VALUE).line);
    figure.params = g_steal_pointer(&params);
    return haul_add(haul, figure, error) || blame(sheet_place(sheet, row, BENCHMARK), error);
}

static bool read_rows(const char *text, Haul *haul, GError **error) {
    g_autoptr(GArray) columns = all_columns();
    g_autoptr(Sheet) sheet =
        sheet_parse(haul->path, text, (const SheetColumn *)(void *)columns->data, error);
    if (sheet && sheet_rows(sheet) > MAX_FIGURES)
        return FAIL_IN(error, sheet, MAX_FIGURES, VALUE, "a file holds at most %d figures",
                       MAX_FIGURES);
    for (size_t row = 0, unsized_times = 0; sheet && row < sheet_rows(sheet); row++)
        if (!read_row(sheet, row, columns, haul, &unsized_times, error))
            return false;
    if (sheet)
        sheet_notice_unread(sheet);
    return sheet != NULL;
}

const Importer plain_importer = {"csv", recognise, read_rows, .figures_stand_alone = true};
