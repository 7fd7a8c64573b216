// Imports the output of the OSU Micro-Benchmarks: the tests between pairs as `exchange`, and the
// blocking collectives as `collective`.
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

#include <string.h>

typedef struct {
    const char *title, *program;
    const char *operation; // of `collective`, or NULL for `exchange`
    bool gives_rate;       // in MB/s; otherwise a time in microseconds
    bool counts_both_ways;
    bool size_is_a_part; // the size is what each rank gives to each other rank
    bool is_reduction;
} Test;

static const Test tests[] = {
    {"Bandwidth", "osu_bw", .gives_rate = true},
    {"Bi-Directional Bandwidth", "osu_bibw", .gives_rate = true, .counts_both_ways = true},
    {"Multiple Bandwidth / Message Rate", "osu_mbw_mr", .gives_rate = true},
    {"Latency", "osu_latency"},
    {"Allreduce Latency", "osu_allreduce", "all_reduce", .is_reduction = true},
    {"Reduce_scatter Latency", "osu_reduce_scatter", "reduce_scatter", .is_reduction = true},
    {"Allgather Latency", "osu_allgather", "all_gather", .size_is_a_part = true},
    {"All-to-All Personalized Exchange Latency", "osu_alltoall", "all_to_all",
     .size_is_a_part = true},
    {"Broadcast Latency", "osu_bcast", "broadcast"},
};

// Where the ranks ran. OSU does not print this, but Intel MPI can, and the user can add a line.
typedef struct {
    GPtrArray *hosts; // by rank; a name may be empty
    bool is_across_nodes;
    bool is_by_user; // holds for all later tests, and not only for the next
} Layout;

typedef struct {
    LineReader *lines;
    Layout layout;
    bool has_title, has_heading, has_rows, is_validated;
    const Test *test; // NULL for a test that is left out
    char title[96];
    char datatype[32]; // empty if not stated
    const char *path;  // NULL if only one of the buffers is on a device
    size_t pairs;
} Reader;

static bool recognise(const char *text) {
    return g_regex_match_simple("(?:^|\r)\\s*# OSU MPI\\S* .*Test", text,
                                G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void forget_layout(Layout *layout) {
    g_ptr_array_set_size(layout->hosts, 0);
    layout->is_across_nodes = layout->is_by_user = false;
}

static void begin_test(Reader *reader) {
    LineReader *lines = reader->lines;
    const char *title = line_reader_group(lines, 2);
    *reader = (Reader){lines, reader->layout, .has_title = true, .pairs = 1,
                       .path = line_reader_group(lines, 1)[0] ? "device" : "host"};
    SET_TEXT(reader->title, title);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        if (g_ascii_strcasecmp(tests[i].title, title) == 0)
            reader->test = &tests[i];
}

static const char *host_of(const Layout *layout, size_t rank) {
    return rank < layout->hosts->len ? layout->hosts->pdata[rank] : "";
}

// The first half of the ranks sends to the second half.
static bool add_pairs(const Reader *reader, ImportedResult result, ParsedFile *parsed,
                      GError **error) {
    g_autoptr(json_t) params = result.params;
    result.together = 2 * reader->pairs;
    result.has_default_concurrency = reader->pairs == 1;
    result.group = parsed->results->len + 1;
    result.rate /= (double)reader->pairs;
    for (size_t rank = 0; rank < reader->pairs; rank++) {
        result.device = parsed_find_member(parsed, "", host_of(&reader->layout, rank), rank);
        const size_t peer = parsed_find_member(
            parsed, "", host_of(&reader->layout, rank + reader->pairs), rank + reader->pairs);
        result.peer = &peer;
        result.params = json_incref(params);
        if (!parsed_add(parsed, result, error))
            return false;
    }
    return true;
}

static bool add_collective(const Reader *reader, ImportedResult result, ParsedFile *parsed,
                           GError **error) {
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(size_t));
    for (size_t rank = 0; rank < reader->layout.hosts->len; rank++) {
        const size_t device = parsed_find_member(parsed, "", host_of(&reader->layout, rank), rank);
        g_array_append_val(members, device);
    }
    result.is_across_nodes = reader->layout.is_across_nodes;
    return parsed_add_group(parsed, result, members, error);
}

// Returns the label under which the test's rows are left out, or NULL if gpuvet has a case for
// them.
static const char *reason_to_leave_out(const Reader *reader) {
    if (!reader->test)
        return reader->title;
    if (!reader->path)
        return "tests between different kinds of memory";
    return reader->test->is_reduction && reader->datatype[0] &&
                   g_ascii_strcasecmp(reader->datatype, "MPI_FLOAT") != 0
               ? "sums of another type than MPI_FLOAT"
               : NULL;
}

static bool add_row(const Reader *reader, double size, double figure, bool has_failed,
                    ParsedFile *parsed, GError **error) {
    const Test *test = reader->test;
    const char *left_out = reason_to_leave_out(reader);
    if (!left_out && !has_failed && figure == 0)
        left_out = "figures that are printed as zero";
    if (left_out && has_failed)
        return FAIL(error, ERROR_INPUT,
                    "the test failed its validation, and gpuvet has no case for it (%s), so "
                    "nothing of the file is taken",
                    left_out);
    if (left_out) {
        parsed_leave_out(parsed, left_out, 1);
        return true;
    }
    const guint ranks = reader->layout.hosts->len;
    if (test->operation && ranks < 2)
        return FAIL(error, ERROR_INPUT,
                    "%s does not print its number of ranks, on which bus bandwidth depends; add a "
                    "line such as '# ranks: 16, nodes: 2' above the test",
                    test->program);
    ImportedResult result = {
        .benchmark = test->operation ? "collective" : "exchange",
        .params = json_pack("{ss sI ss*}", "path", reader->path, "size",
                            (json_int_t)(size * (test->size_is_a_part ? ranks : 1)), "operation",
                            test->operation),
        .library = "mpi",
        .rate = test->gives_rate ? figure / (test->counts_both_ways ? 2e3 : 1e3) : 0,
        .seconds = test->gives_rate ? 0 : 1e-6 * figure,
        .failure = has_failed ? "the test failed its validation" : NULL,
        .statistic = "mean",
        .label = test->program,
        .may_be_left_out = true};
    return (test->operation ? add_collective : add_pairs)(reader, result, parsed, error);
}

// OSU prints two decimals, and nothing after the last row.
static bool read_row(Reader *reader, ParsedFile *parsed, GError **error) {
    LineReader *lines = reader->lines;
    const bool has_failed = line_reader_match(lines, "\\bFail");
    const bool lacks_validation =
        reader->is_validated && !has_failed && !line_reader_match(lines, "\\bPass");
    const bool is_row = line_reader_match(lines, "^(\\d{1,12})\\s+(\\d+\\.\\d\\d+)(?:\\s|$)");
    if (!is_row || lacks_validation)
        return line_reader_is_unterminated(lines)
                   ? FAIL_CUT_OFF(error, lines->location)
                   : FAIL_AT(error, lines->location, "this row is cut off or garbled: %.100s",
                             lines->line->str);
    reader->has_rows = true;
    return add_row(reader, line_reader_number(lines, 1), line_reader_number(lines, 2), has_failed,
                   parsed, error) ||
           error_add_location(lines->location, error);
}

// Intel MPI lists the ranks in order.
static void add_rank(Layout *layout, double rank, const char *host) {
    if (rank == 0)
        forget_layout(layout);
    if (rank != layout->hosts->len)
        return;
    g_ptr_array_add(layout->hosts, g_strdup(host));
    layout->is_across_nodes |= !g_str_equal(host, layout->hosts->pdata[0]);
}

static void read_setting(Reader *reader) {
    LineReader *lines = reader->lines;
    if (line_reader_match(lines, "^#\\s*ranks:\\s*(\\d{1,4}),?\\s*nodes:\\s*(\\d+)$")) {
        forget_layout(&reader->layout);
        for (int ranks = (int)line_reader_number(lines, 1); ranks > 0; ranks--)
            g_ptr_array_add(reader->layout.hosts, g_strdup(""));
        reader->layout.is_across_nodes = line_reader_number(lines, 2) > 1;
        reader->layout.is_by_user = true;
    } else if (line_reader_match(
                   lines,
                   "^# Send Buffer on \\w+ \\((\\w+)\\) and Receive Buffer on \\w+ \\((\\w+)\\)")) {
        const char *from = line_reader_group(lines, 1), *to = line_reader_group(lines, 2);
        reader->path = !g_str_equal(from, to)   ? NULL
                       : g_str_equal(from, "D") ? "device"
                       : g_str_equal(from, "H") ? "host"
                                                : NULL;
    } else if (line_reader_match(lines, "^# Datatype:\\s*(\\w+)")) {
        SET_TEXT(reader->datatype, line_reader_group(lines, 1));
    } else if (line_reader_match(lines, "^#\\s*\\[ pairs: ([1-9]\\d{0,3}) \\]")) {
        reader->pairs = (size_t)line_reader_number(lines, 1);
    } else if (reader->has_title && line_reader_match(lines, "^#\\s*(?:Size|Avg)\\b")) {
        reader->has_heading = true;
        reader->is_validated = line_reader_match(lines, "Validation");
    }
}

// The ranks of one test say nothing of the next test's.
static void end_test(Reader *reader) {
    if (reader->has_rows && !reader->layout.is_by_user)
        forget_layout(&reader->layout);
    *reader = (Reader){reader->lines, reader->layout};
}

static bool read_tests(const char *text, ParsedFile *parsed, GError **error) {
    g_auto(LineReader) lines;
    line_reader_init(&lines, parsed->path, text);
    g_autoptr(GPtrArray) hosts = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {&lines, {hosts}};
    while (line_reader_next(&lines)) {
        const bool awaits_rows = reader.test && !reader.has_rows;
        if (line_reader_match(&lines, "^# OSU MPI(\\S*)\\s+(.*?)\\s+Test\\b")) {
            if (awaits_rows)
                return FAIL_AT(error, lines.location,
                               "another test begins here, and the one before is cut off");
            end_test(&reader);
            begin_test(&reader);
        } else if (line_reader_match(&lines,
                                     "^\\[0\\] MPI startup\\(\\): (\\d+)\\s+\\d+\\s+(\\S+)")) {
            if (reader.has_rows)
                end_test(&reader);
            add_rank(&reader.layout, line_reader_number(&lines, 1), line_reader_group(&lines, 2));
        } else if (reader.has_heading &&
                   line_reader_match(&lines, reader.test ? "^\\d+(?:\\s+[\\d.]|$)"
                                                         : "^\\d+\\s+\\d+\\.\\d\\d")) {
            if (!read_row(&reader, parsed, error))
                return false;
        } else {
            read_setting(&reader);
        }
    }
    return !reader.test || reader.has_rows || FAIL_CUT_OFF(error, lines.location);
}

const Importer osu_importer = {"osu", recognise, read_tests, .may_have_errors = true};
