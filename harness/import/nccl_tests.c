// Imports the output of nccl-tests and rccl-tests. Each row gives a result for every rank, from the
// out-of-place time.
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

#include <math.h>
#include <string.h>

#define HEADING                                                                                    \
    "^#\\s+size\\s+count\\s+type\\s+(redop\\s+)?(?:root\\s+)?time\\s+algbw\\s+busbw\\s+(#wrong|"   \
    "error)"
#define NUMBER "(\\d+(?:\\.\\d+)?(?:e[-+]?\\d+)?)"
#define FIGURES "\\s+" NUMBER "\\s+\\S+\\s+" NUMBER "\\s+(N/A|nan|inf|\\d[\\d.e+-]*)\\*?"

// The groups of `row_pattern`.
enum { SIZE = 1, COUNT, TYPE, REDOP, ROOT, TIME, BUS_RATE, WRONG, WRONG_IN_PLACE = WRONG + 3 };

static const char row_pattern[] =
    "^(\\d{1,15})\\s+(\\d{1,15})\\s+([a-z]\\w*)(?:\\s+([a-z]+))?(?:\\s+(-?\\d+))?" FIGURES FIGURES
    "(?:\\s|$)";

typedef struct {
    FileLocation location;
    char type[16], redop[16];
    double size, count, root, seconds, bus_rate;
    double wrong; // elements, or in old versions the largest error; the worse of both placements
    bool is_checked, is_checked_in_place;
} Row;

// One execution of one test program.
typedef struct {
    char program[32]; // such as "all_reduce", if the output says
    GArray *members;  // of size_t: each rank's device
    GArray *rows;
    char first_host[256];
    bool is_open, is_across_nodes, is_split, is_rccl;
    bool has_redop, counts_wrong; // from the heading
    bool is_named_by_test;        // and not by another line, which may have meant another run
    bool was_assumed;
} Run;

static void run_clear(Run *run) {
    g_clear_pointer(&run->members, g_array_unref);
    g_clear_pointer(&run->rows, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static void run_restart(Run *run) {
    run_clear(run);
    *run = (Run){.members = g_array_new(false, false, sizeof(size_t)),
                 .rows = g_array_new(false, false, sizeof(Row))};
}

static bool recognise(const char *text) {
    return g_regex_match_simple(
        "(?:^|\r)\\s*#\\s+(?:nThread \\d+ nGpus \\d|size\\s+count\\s+type\\s)", text,
        G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool add_rank(LineReader *lines, Run *run, ParsedFile *parsed, GError **error) {
    const char *host = line_reader_group(lines, 3), *name = line_reader_group(lines, 4);
    if (line_reader_number(lines, 1) != run->members->len)
        return FAIL_AT(error, lines->location,
                       "rank %u was expected here; are lines missing, or two runs mixed?",
                       run->members->len);
    if (run->members->len == 0)
        SET_TEXT(run->first_host, host);
    const size_t device = parsed_find_member(parsed, name, host, run->members->len);
    g_array_append_val(run->members, device);
    run->is_across_nodes |= !g_str_equal(run->first_host, host);
    run->is_split |= line_reader_number(lines, 2) > 0;
    run->is_rccl |= g_regex_match_simple("\\b(AMD|Instinct|Radeon)\\b", name, G_REGEX_RAW, 0);
    return true;
}

static double wrong_of(LineReader *lines, int group) {
    const double wrong = line_reader_number(lines, group);
    return isnan(wrong) ? HUGE_VAL : wrong;
}

static void add_row(LineReader *lines, Run *run) {
    Row row = {lines->location,
               .size = line_reader_number(lines, SIZE),
               .count = line_reader_number(lines, COUNT),
               .root = line_reader_group(lines, ROOT)[0] ? line_reader_number(lines, ROOT) : -1,
               .seconds = 1e-6 * line_reader_number(lines, TIME),
               .bus_rate = line_reader_number(lines, BUS_RATE),
               .wrong = fmax(wrong_of(lines, WRONG), wrong_of(lines, WRONG_IN_PLACE)),
               .is_checked = !strchr(line_reader_group(lines, WRONG), '/'),
               .is_checked_in_place = !strchr(line_reader_group(lines, WRONG_IN_PLACE), '/')};
    g_autofree char *type = g_ascii_strdown(line_reader_group(lines, TYPE), -1),
                    *redop = g_ascii_strdown(line_reader_group(lines, REDOP), -1);
    SET_TEXT(row.type, type);
    SET_TEXT(row.redop, g_str_equal(redop, "none") ? "" : redop);
    g_array_append_val(run->rows, row);
}

static const char *precision_of(const Row *row) {
    return g_str_equal(row->type, "float")    ? "fp32"
           : g_str_equal(row->type, "double") ? "fp64"
                                              : NULL;
}

static bool file_name_has(const ParsedFile *parsed, const char *pattern) {
    g_autofree char *name = g_path_get_basename(parsed->path);
    return g_regex_match_simple(pattern, name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// Older versions do not print their program's name. The columns tell most programs apart: `count`
// is a rank's part if the array is divided, and alltoall and sendrecv check nothing in place.
// Returns NULL if neither the columns nor the file's name can tell.
static const char *program_of(Run *run, const Row *row, const ParsedFile *parsed) {
    const bool is_divided = row->size > row->count * (g_str_equal(row->type, "double") ? 8 : 4);
    const bool skips_check = row->is_checked && !row->is_checked_in_place;
    if (row->root >= 0)
        return row->redop[0] ? "reduce" : is_divided ? "gather or scatter" : "broadcast";
    if (row->redop[0] && is_divided)
        return "reduce_scatter";
    if (!is_divided) {
        const double ranks = run->members->len, algorithm_rate = row->size / row->seconds / 1e9;
        const bool has_factor_one = fabs(row->bus_rate - algorithm_rate) <
                                    fabs(row->bus_rate - algorithm_rate * 2 * (ranks - 1) / ranks);
        if (!row->redop[0] || skips_check || file_name_has(parsed, "send.?recv") ||
            (has_factor_one && algorithm_rate > 0.1))
            return "sendrecv";
        run->was_assumed |= ranks == 2 && !row->is_checked && !file_name_has(parsed, "all.?reduce");
        return "all_reduce";
    }
    if (!run->counts_wrong)
        return run->has_redop ? "alltoall" : "all_gather";
    if (row->is_checked)
        return skips_check ? "alltoall" : "all_gather";
    return file_name_has(parsed, "all.?(to|2).?all") ? "alltoall"
           : file_name_has(parsed, "all.?gather")    ? "all_gather"
                                                     : NULL;
}

static const char *operation_of(const char *program) {
    static const char *const programs[] = {"all_reduce", "all_gather", "reduce_scatter",
                                           "alltoall",   "broadcast",  NULL};
    static const char *const operations[] = {"all_reduce", "all_gather", "reduce_scatter",
                                             "all_to_all", "broadcast"};
    return name_index(programs, program) < 0 ? NULL : operations[name_index(programs, program)];
}

// The largest row shows the ratio of the two bandwidths with the most digits.
static bool name_program(Run *run, const ParsedFile *parsed, GError **error) {
    const Row *largest = NULL;
    for (guint i = 0; i < run->rows->len; i++) {
        const Row *row = &g_array_index(run->rows, Row, i);
        if (precision_of(row) && row->size > (largest ? largest->size : 0))
            largest = row;
    }
    if (run->is_named_by_test || !largest || run->members->len < 2)
        return true;
    const char *program = program_of(run, largest, parsed);
    if (run->program[0])
        return !program || !operation_of(run->program) || g_str_equal(program, run->program) ||
               FAIL_AT(error, largest->location,
                       "a line above the run names %s_perf, but these columns are those of %s",
                       run->program, program);
    if (!program)
        return FAIL_AT(error, largest->location,
                       "all_gather_perf and alltoall_perf both print these columns; put the "
                       "program's name on a line above the run, or in the file's name");
    if (run->was_assumed)
        log_notice("%s: taken as all_reduce_perf; if this is sendrecv_perf, put that name on a "
                   "line above the run",
                   parsed->path);
    SET_TEXT(run->program, program);
    return true;
}

// Returns the label under which the row is left out, or NULL if gpuvet has a case for the row.
static const char *reason_to_leave_out(const Run *run, const Row *row) {
    if (run->is_split || run->members->len < 2)
        return run->is_split ? "runs of several groups at once" : "runs of one rank";
    if (!precision_of(row))
        return row->type;
    if (row->size == 0)
        return TOO_SMALL_OR_LARGE;
    if (!operation_of(run->program))
        return run->program;
    if (row->redop[0] && !g_str_equal(row->redop, "sum") && strstr(run->program, "reduce"))
        return row->redop;
    return row->root > 0 && g_str_equal(run->program, "broadcast")
               ? "broadcasts from another rank than 0"
               : NULL;
}

static bool add_result(const Run *run, const Row *row, const char *failure, ParsedFile *parsed,
                       GError **error) {
    const char *left_out = reason_to_leave_out(run, row);
    if (left_out && failure && row->wrong > 0)
        return FAIL_AT(
            error, row->location,
            "%s, in a test that gpuvet has no case for (%s), so nothing of the file is taken",
            failure, left_out);
    if (left_out) {
        parsed_leave_out(parsed, left_out, 1);
        return true;
    }
    g_autofree char *label = g_strconcat(run->program, "_perf", NULL);
    const ImportedResult result = {
        .benchmark = "collective",
        .params = json_pack("{ss ss sI}", "operation", operation_of(run->program), "precision",
                            precision_of(row), "size", (json_int_t)row->size),
        .backend = run->is_rccl ? "rocm" : "cuda",
        .library = run->is_rccl ? "rccl" : "nccl",
        .seconds = row->seconds,
        .printed_rate = row->bus_rate,
        .failure = failure,
        .statistic = "mean",
        .label = label,
        .is_across_nodes = run->is_across_nodes};
    return parsed_add_group(parsed, result, run->members, error) ||
           error_add_location(row->location, error);
}

// The old column `error` also shows rounding errors, so it counts only in a run that failed.
static bool end_run(Run *run, bool has_failed, ParsedFile *parsed, GError **error) {
    bool has_wrong_row = false;
    for (guint i = 0; i < run->rows->len; i++)
        has_wrong_row |= g_array_index(run->rows, Row, i).wrong > 0;
    if (!name_program(run, parsed, error))
        return false;
    for (guint i = 0; i < run->rows->len; i++) {
        const Row *row = &g_array_index(run->rows, Row, i);
        g_autofree char *failure =
            row->wrong > 0 && run->counts_wrong
                ? g_strdup_printf("the test counted %g wrong elements", row->wrong)
            : row->wrong > 0 && has_failed
                ? g_strdup_printf("the test failed its check, and this size had an error of %g",
                                  row->wrong)
            : has_failed && !has_wrong_row
                ? g_strdup("the test failed its check, at a size that its output does not show")
                : NULL;
        if (!add_result(run, row, failure, parsed, error))
            return false;
    }
    run_restart(run);
    return true;
}

static bool read_line(LineReader *lines, Run *run, ParsedFile *parsed, GError **error) {
    if (line_reader_match(lines, row_pattern)) {
        if (run->members->len == 0)
            return FAIL_AT(error, lines->location,
                           "the list of ranks ('# Using devices') is missing above this row");
        add_row(lines, run);
    } else if (line_reader_match(lines,
                                 "^#\\s+Rank\\s+(\\d+)\\s+(?:Group\\s+(\\d+)\\s+)?Pid\\s+\\d+\\s+"
                                 "on\\s+(\\S+)\\s+device\\s+\\d+\\s+\\[\\S+\\]\\s*(.*)")) {
        run->is_open = true;
        return add_rank(lines, run, parsed, error);
    } else if (line_reader_match(lines, HEADING)) {
        run->is_open = true;
        run->has_redop = line_reader_group(lines, 1)[0];
        run->counts_wrong = line_reader_group(lines, 2)[0] == '#';
    } else if (line_reader_match(lines, "^#\\s+size\\s+count\\s")) {
        return line_reader_is_unterminated(lines)
                   ? FAIL_CUT_OFF(error, lines->location)
                   : FAIL_AT(error, lines->location,
                             "gpuvet needs the columns time, algbw, busbw and #wrong or error");
    } else if (line_reader_match(lines, "^#\\s+Out of bounds values\\s*:\\s*\\d+\\s+(OK|FAILED)")) {
        return end_run(run, strlen(line_reader_group(lines, 1)) > 2, parsed, error);
    } else if (line_reader_match(lines, "^#\\s+nThread\\b")) {
        if (run->is_open)
            return FAIL_AT(error, lines->location,
                           "another run begins here, and the one before is cut off");
        run->is_open = true;
    } else if (line_reader_match(lines, "^\\d+\\s+\\d+\\s+[a-z]") && run->is_open) {
        parsed_leave_out(parsed, "rows that other output broke up", 1);
    } else if (line_reader_match(lines, "^(?:#\\s*)?rccl(?:-tests:)? version")) {
        run->is_rccl = true;
    } else if (!run->is_open && !run->is_named_by_test &&
               line_reader_match(lines,
                                 "^(?!# Collective test concluded).*?\\b(\\w+)_perf(?:_mpi)?\\b")) {
        g_autofree char *program = g_ascii_strdown(line_reader_group(lines, 1), -1);
        SET_TEXT(run->program, program);
        run->is_named_by_test = line_reader_match(lines, "^# Collective test starting");
    }
    return true;
}

static bool read_runs(const char *text, ParsedFile *parsed, GError **error) {
    g_auto(LineReader) lines;
    line_reader_init(&lines, parsed->path, text);
    g_auto(Run) run = {0};
    run_restart(&run);
    while (line_reader_next(&lines))
        if (!read_line(&lines, &run, parsed, error))
            return false;
    return !run.is_open || FAIL_CUT_OFF(error, lines.location);
}

const Importer nccl_tests_importer = {"nccl-tests", recognise, read_runs, .may_have_errors = true};
