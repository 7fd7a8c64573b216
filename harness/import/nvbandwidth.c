// Imports nvbandwidth's text or JSON. The text is first converted to the form of the JSON.
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

#include <math.h>
#include <string.h>

// A bidirectional test reports only one direction, so gpuvet adds the figure of its opposite.
// nvbandwidth counts a copy within a device once, and gpuvet counts the bytes read plus those
// written, so that test is its own opposite.
typedef struct {
    const char *test, *opposite, *benchmark, *direction, *memory;
    bool all_at_once;
} Counterpart;

static const Counterpart counterparts[] = {
    {"host_to_device_memcpy_ce", NULL, "transfer", "h2d", "pinned"},
    {"device_to_host_memcpy_ce", NULL, "transfer", "d2h", "pinned"},
    {"host_to_device_bidirectional_memcpy_ce", "device_to_host_bidirectional_memcpy_ce", "transfer",
     "both", "pinned"},
    {"host_to_device_memcpy_sm", NULL, "transfer", "h2d", "mapped"},
    {"device_to_host_memcpy_sm", NULL, "transfer", "d2h", "mapped"},
    {"device_local_copy", "device_local_copy", "transfer", "d2d", "pinned"},
    {"host_to_all_memcpy_ce", NULL, "transfer", "h2d", "pinned", true},
    {"all_to_host_memcpy_ce", NULL, "transfer", "d2h", "pinned", true},
    {"host_to_all_bidirectional_memcpy_ce", "all_to_host_bidirectional_memcpy_ce", "transfer",
     "both", "pinned", true},
    {"host_to_all_memcpy_sm", NULL, "transfer", "h2d", "mapped", true},
    {"all_to_host_memcpy_sm", NULL, "transfer", "d2h", "mapped", true},
    {"device_to_device_memcpy_read_ce", NULL, "peer", "receive"},
    {"device_to_device_memcpy_write_ce", NULL, "peer", "send"},
    {"device_to_device_bidirectional_memcpy_write_ce", NULL, "peer", "both"},
};

static bool recognise(const char *text) {
    return g_regex_match_simple(
        "\"nvbandwidth\"\\s*:|nvbandwidth Version:|Running \\w+_memcpy_\\w*(ce|sm)\\.", text, 0, 0);
}

static json_t *split_words(const char *text) {
    g_auto(GStrv) words = g_strsplit_set(text, " \t", -1);
    json_t *array = json_array();
    for (char **word = words; *word; word++)
        if (**word)
            json_array_append_new(array, json_text(*word));
    return array;
}

// A line of sums follows a matrix, unless the user left that line out. A matrix that is a part of a
// total, such as Write1, does not end its test.
static bool has_whole_matrix(const json_t *test) {
    const json_t *matrix = json_object_get(test, "bandwidth_matrix");
    const char *description = json_text_at(test, "bandwidth_description");
    const size_t columns = json_array_size(json_object_get(test, "columns"));
    const size_t rows = strstr(description, "GPU(row)") ? columns : 1;
    return columns > 0 && json_array_size(matrix) == rows &&
           json_array_size(json_array_get(matrix, rows - 1)) == columns &&
           !g_regex_match_simple("(Read|Write)[12] ", description, 0, 0);
}

// Where a test prints several matrices, the last is their total. A test that is waived may print
// no name, so "Waived" says nothing about one that has passed.
static bool read_within_test(LineReader *lines, json_t *test, GError **error) {
    if (line_reader_match(lines, "\\((GB/s|ns)\\)")) {
        json_put(test, "bandwidth_description", json_text(lines->line->str));
        json_put(test, "bandwidth_matrix", json_array());
        json_object_del(test, "status");
        json_object_del(test, "columns");
    } else if (line_reader_match(lines, "^0([ \\t]++\\d++)*+$")) {
        // Only its title tells a total from the matrix of one direction.
        if (json_object_get(test, "columns"))
            return FAIL_AT(error, lines->location,
                           "this matrix lacks its title, a line that ends in (GB/s)");
        json_put(test, "columns", split_words(lines->line->str));
    } else if (line_reader_match(lines, "^\\d+((?:[ \\t]++(?:\\d+\\.\\d+|N/A|-?nan|inf))++)$")) {
        json_array_append_new(json_object_get(test, "bandwidth_matrix"),
                              split_words(line_reader_group(lines, 1)));
        if (has_whole_matrix(test))
            json_put(test, "status", json_string("Passed"));
    } else if (line_reader_match(lines, "^SUM \\w+ (\\d+\\.\\d\\d|-?nan|inf)$")) {
        if (!line_reader_match(lines, "_(read|write)[12] "))
            json_put(test, "status", json_string("Passed"));
    } else if (!json_object_get(test, "status") && line_reader_match(lines, "^(ERROR|Waived)")) {
        json_put(test, "status", json_string("Not passed"));
    }
    return true;
}

// The output states neither the size nor the statistic, but a log may begin with the command.
static void read_command(LineReader *lines, json_t *options) {
    if (!line_reader_match(lines, "\\bnvbandwidth(\\s+-.*|)$"))
        return;
    const char *arguments = line_reader_group(lines, 1);
    g_autoptr(GRegex) size = g_regex_new("\\s(?:-b|--buf\\w*)[\\s=]*(\\d+)\\b", 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(size, arguments, 0);
    json_object_clear(options);
    if (g_strv_length(parts) > 1)
        json_put(options, "size", json_sprintf("%sMiB", parts[1]));
    json_put(options, "uses_mean",
             json_boolean(g_regex_match_simple("\\s(-m|--useMean)\\b", arguments, 0, 0)));
}

static void read_before_tests(LineReader *lines, json_t *root) {
    if (line_reader_match(lines, "^nvbandwidth Version: *(.+)"))
        json_put(root, "version", json_text(line_reader_group(lines, 1)));
    else if (line_reader_match(lines, "^Driver Version: *(.+)"))
        json_put(root, "Driver Version", json_text(line_reader_group(lines, 1)));
    else if (line_reader_match(lines, "^Device (\\d+: .+)"))
        json_array_append_new(json_object_get(root, "GPU Device list"),
                              json_text(line_reader_group(lines, 1)));
    else if (json_object_get(root, "Driver Version") && line_reader_match(lines, "^[\\w.-]+$"))
        json_put(root, "host", json_text(lines->line->str));
}

static bool read_text(const char *path, const char *text, json_t *root, GError **error) {
    json_t *test = NULL;
    g_auto(LineReader) lines;
    line_reader_init(&lines, path, text);
    while (line_reader_next(&lines)) {
        if (line_reader_match(&lines, "^Running (\\w+)\\.$"))
            json_array_append_new(
                json_object_get(root, "testcases"),
                test = json_pack("{so}", "name", json_text(line_reader_group(&lines, 1))));
        else if (!test)
            read_before_tests(&lines, root);
        else if (line_reader_match(&lines, "^(nvbandwidth Version|Device 0):"))
            return FAIL_AT(error, lines.location,
                           "a second run begins here; put each in a file of its own");
        else if (!read_within_test(&lines, test, error))
            return false;
    }
    const bool ends_in_line =
        line_reader_is_unterminated(&lines) &&
        !line_reader_match(&lines,
                           "^(SUM|AVG) \\w+ \\d+\\.\\d\\d$|^Waived:|^Waiv.*\\.$|topology\\.$|"
                           "^\\d+\\s.*(\\.\\d\\d|N/A)$");
    return (json_object_get(test, "status") && !ends_in_line) ||
           FAIL_CUT_OFF(error, lines.location);
}

static json_t *parse_text(const char *path, const char *text, GError **error) {
    g_autoptr(json_t) root = json_pack("{s[] s[]}", "GPU Device list", "testcases");
    return read_text(path, text, root, error) ? g_steal_pointer(&root) : NULL;
}

// The JSON begins in line `first_line` of the file.
static json_t *parse_json(const char *path, const char *text, size_t first_line, GError **error) {
    json_error_t problem;
    g_autoptr(json_t) whole = json_loads(text, 0, &problem);
    json_t *root = json_object_get(whole, "nvbandwidth");
    if (!whole)
        FAIL_AT(error,
                ((FileLocation){path, first_line - 1 + (size_t)MAX(problem.line, 1),
                                (size_t)MAX(problem.column, 1)}),
                "the JSON is cut off or damaged: %s", problem.text);
    else if (!root)
        FAIL(error, ERROR_INPUT, "%s: this JSON is not nvbandwidth's", path);
    return json_incref(root);
}

// "0: NVIDIA H200 (00000000:00:06): (vm)"; older versions have less, or no list.
static void add_devices(const json_t *root, size_t count, ParsedFile *parsed) {
    enum { LONGEST_ENTRY = 1000 };
    g_autoptr(GRegex) regex =
        g_regex_new("^\\d+: *(.*?)(?: \\([0-9a-f:]+\\))?(?:: \\((.*)\\))?$", 0, 0, NULL);
    for (size_t i = json_array_size(parsed->devices); i < count; i++) {
        const char *entry =
            json_string_value(json_array_get(json_object_get(root, "GPU Device list"), i));
        g_auto(GStrv) parts =
            g_regex_split(regex, entry && strlen(entry) <= LONGEST_ENTRY ? entry : "", 0);
        const guint found = g_strv_length(parts);
        parsed_add_device(parsed, found > 2 ? parts[1] : "",
                          found > 3 && parts[2][0] ? parts[2] : json_text_at(root, "host"),
                          json_text_at(root, "Driver Version"));
    }
}

static json_t *find_test(const json_t *root, const char *name) {
    const json_t *tests = json_object_get(root, "testcases");
    for (size_t i = json_array_size(tests); name && i-- > 0;) {
        json_t *test = json_array_get(tests, i);
        if (g_str_equal(json_text_at(test, "name"), name) &&
            g_str_equal(json_text_at(test, "status"), "Passed"))
            return test;
    }
    return NULL;
}

// Returns NaN if the cell has no figure.
static double cell(const json_t *test, size_t row, size_t column) {
    const json_t *value =
        json_array_get(json_array_get(json_object_get(test, "bandwidth_matrix"), row), column);
    const double number = json_is_string(value) ? g_ascii_strtod(json_string_value(value), NULL)
                                                : json_number_value(value);
    return number > 0 ? number : (double)NAN;
}

// In JSON, a test's matrices stand one below the other, and so the total is the last `count` rows.
static double rate_at(const Counterpart *counterpart, const json_t *test, const json_t *opposite,
                      size_t row, size_t column) {
    if (counterpart->memory)
        return cell(test, row, column) + (opposite ? cell(opposite, row, column) : 0);
    const json_t *matrix = json_object_get(test, "bandwidth_matrix");
    const size_t top = json_array_size(matrix) - json_array_size(json_array_get(matrix, 0));
    const bool lacks_total = g_str_equal(counterpart->direction, "both") &&
                             !strstr(json_text_at(test, "bandwidth_description"), "Total");
    return cell(test, top + row, column) + (lacks_total ? cell(test, top + column, row) : 0);
}

// A missing row would give its results to another device.
static bool has_all_cells(const json_t *matrix, bool is_square) {
    const size_t count = json_array_size(json_array_get(matrix, 0));
    for (size_t row = 0; row < json_array_size(matrix); row++)
        if (json_array_size(json_array_get(matrix, row)) != count)
            return false;
    return count > 0 && (!is_square || json_array_size(matrix) % count == 0);
}

// Unless the command gives the size, it is the default of that version.
static bool add_matrix(const Counterpart *counterpart, const json_t *test, const json_t *opposite,
                       const json_t *root, ParsedFile *parsed, GError **error) {
    const size_t count =
        json_array_size(json_array_get(json_object_get(test, "bandwidth_matrix"), 0));
    const json_t *options = json_object_get(root, "options");
    const char *stated = json_string_value(json_object_get(options, "size"));
    const bool is_old =
        g_regex_match_simple("^v?0\\.[0-6]\\b", json_text_at(root, "version"), 0, 0);
    const char *size = stated ? stated : is_old ? "64MiB" : "512MiB";
    const char *statistic = json_is_true(json_object_get(options, "uses_mean")) ? "mean" : "median";
    const bool is_peer = !counterpart->memory;
    for (size_t i = 0; i < (is_peer ? count * count : count); i++) {
        const size_t row = i / count, column = i % count;
        const double rate = rate_at(counterpart, test, opposite, row, column);
        if (!isnan(rate) &&
            !parsed_add(parsed,
                        (ImportedResult){.device = is_peer ? row : column,
                                         .peer = is_peer ? &column : NULL,
                                         .together = counterpart->all_at_once ? count : 1,
                                         .benchmark = counterpart->benchmark,
                                         .params = json_pack("{ss ss* ss}", "direction",
                                                             counterpart->direction, "memory",
                                                             counterpart->memory, "size", size),
                                         .backend = "cuda",
                                         .rate = rate,
                                         .statistic = statistic,
                                         .label = counterpart->test,
                                         .size_is_assumed = !stated},
                        error))
            return false;
    }
    return true;
}

static bool add_test(const json_t *root, const Counterpart *counterpart, ParsedFile *parsed,
                     GError **error) {
    json_t *test = find_test(root, counterpart->test),
           *opposite = find_test(root, counterpart->opposite);
    const json_t *matrix = json_object_get(test, "bandwidth_matrix");
    const size_t count = json_array_size(json_array_get(matrix, 0));
    if (!test || (counterpart->opposite && !opposite) || (counterpart->all_at_once && count < 2))
        return true;
    if (!has_all_cells(matrix, !counterpart->memory) || count > MAX_IMPORTED_DEVICES)
        return FAIL(error, ERROR_INPUT, "the matrix of %s is damaged", counterpart->test);
    add_devices(root, count, parsed);
    json_put(test, "is_taken", json_true());
    json_put(opposite, "is_taken", json_true());
    return add_matrix(counterpart, test, opposite, root, parsed, error);
}

static void count_the_rest(const json_t *tests, ParsedFile *parsed) {
    for (size_t i = 0; i < json_array_size(tests); i++) {
        const json_t *test = json_array_get(tests, i),
                     *matrix = json_object_get(test, "bandwidth_matrix");
        for (size_t row = 0; !json_object_get(test, "is_taken") && row < json_array_size(matrix);
             row++)
            for (size_t column = 0; column < json_array_size(json_array_get(matrix, row)); column++)
                parsed_leave_out(parsed, json_text_at(test, "name"), cell(test, row, column) > 0);
    }
}

// Reads the lines before the tool's own output, and then that output as JSON or as text.
static json_t *parse_either(const char *path, const char *text, GError **error) {
    g_autoptr(json_t) options = json_object();
    g_auto(LineReader) lines;
    line_reader_init(&lines, path, text);
    const char *before = text;
    for (; line_reader_next(&lines) && !line_reader_match(&lines, "^(\\{|Running \\w+\\.$)");
         before = lines.rest)
        read_command(&lines, options);
    json_t *root = lines.line->str[0] == '{' && strchr(before, '{')
                       ? parse_json(path, strchr(before, '{'), lines.location.line, error)
                       : parse_text(path, text, error);
    json_object_set(root, "options", options);
    return root;
}

// A bidirectional test without its opposite is left out. If the file has no other result, that is
// an error.
static bool check_both_directions(const json_t *root, const ParsedFile *parsed, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(counterparts); i++) {
        const char *test = counterparts[i].test, *opposite = counterparts[i].opposite;
        const bool has_test = find_test(root, test) != NULL;
        if (!opposite || has_test == (find_test(root, opposite) != NULL))
            continue;
        g_autofree char *message = g_strdup_printf(
            "%s: %s gives one direction, and the other direction is needed too: run "
            "it together with %s",
            parsed->path, has_test ? test : opposite, has_test ? opposite : test);
        if (parsed->results->len == 0)
            return FAIL(error, ERROR_INPUT, "%s", message);
        log_notice("%s", message);
    }
    return true;
}

static bool read_tests(const char *text, ParsedFile *parsed, GError **error) {
    // The whole output is held as JSON values, which take up to 50 times its size.
    enum { LIMIT_MIB = 8 };
    if (strlen(text) > LIMIT_MIB << 20)
        return FAIL_AT(error,
                       location_of_byte((FileLocation){parsed->path, 1, 1}, text, LIMIT_MIB << 20),
                       "the file passes the limit of %d MiB for nvbandwidth here", LIMIT_MIB);
    g_autoptr(json_t) root = parse_either(parsed->path, text, error);
    for (size_t i = 0; root && i < G_N_ELEMENTS(counterparts); i++)
        if (!add_test(root, &counterparts[i], parsed, error))
            return error_add_location((FileLocation){parsed->path}, error);
    count_the_rest(json_object_get(root, "testcases"), parsed);
    return root && check_both_directions(root, parsed, error);
}

const Importer nvbandwidth_importer = {"nvbandwidth", recognise, read_tests,
                                       .may_have_errors = true};
