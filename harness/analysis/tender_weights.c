#include "analysis/tender_weights.h"

#include "analysis/workload_filter.h"
#include "base/input.h"

// `lines` has the number of the line that weighs each workload so far.
static bool add_line(Database *database, const GPtrArray *workloads, const char *text,
                     FileLocation location, json_t *lines, GError **error) {
    g_auto(WorkloadFilter) filter = {0};
    const Measurement *found =
        workload_filter_parse(text, &filter, error)
            ? workload_filter_find(&filter, workloads, "case of the tender", error)
            : NULL;
    if (!found)
        return error_add_location(location, error);
    const char *key = measurement_string(found, "workload_key");
    if (json_object_get(lines, key))
        return FAIL_AT(error, location, "line %" JSON_INTEGER_FORMAT " already weighs '%s'",
                       json_integer_value(json_object_get(lines, key)),
                       measurement_string(found, "workload"));
    json_put(lines, key, json_integer((json_int_t)location.line));
    g_autoptr(json_t) values = json_pack("{so sf}", "key", json_text(key), "weight", filter.weight);
    return database_run(database, "INSERT INTO temp.workload_weight VALUES (:key, :weight)", values,
                        NULL, error);
}

// Drops the line's comment, which starts at a # that begins a word, and leaves one space between
// its words.
static char *words_of(const char *line) {
    g_autoptr(GRegex) gaps = g_regex_new("(?:^|\\s+)#.*|\\s+", G_REGEX_DOTALL, 0, NULL);
    return g_strstrip(g_regex_replace_literal(gaps, line, -1, 0, " ", 0, NULL));
}

bool tender_weights_fill(Database *database, const char *path, GError **error) {
    g_autofree char *text = read_user_file(path, error);
    g_autoptr(json_t) rows =
        text ? database_select(
                   database,
                   "SELECT benchmark, params, workload_key, benchmark || substr(workload_key, "
                   "instr(workload_key, ' ')) AS workload FROM temp.sent_workload",
                   NULL, error)
             : NULL;
    if (!rows || !database_script(
                     database,
                     "CREATE TEMP TABLE workload_weight (workload_key PRIMARY KEY, weight)", error))
        return false;
    if (json_array_size(rows) == 0)
        return FAIL(
            error, ERROR_INPUT,
            "%s: the offers' runs do not show which job was sent, so weights need --param job=FILE",
            path);
    g_autoptr(GPtrArray) workloads = measurements_without_figures(rows);
    g_autoptr(json_t) weighed = json_object();
    g_auto(GStrv) lines = g_regex_split_simple("\r\n?|\n", text, 0, 0);
    for (size_t i = 0; lines[i]; i++) {
        g_autofree char *words = words_of(lines[i]);
        if (words[0] &&
            !add_line(database, workloads, words, (FileLocation){path, i + 1, 1}, weighed, error))
            return false;
    }
    return json_object_size(weighed) > 0 ||
           FAIL(error, ERROR_INPUT,
                "%s names no workload; expected lines such as 'fft shape=1024x1024 weight=3'",
                path);
}
