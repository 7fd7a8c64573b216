// Imports clpeak's log and XML, of versions 1 and 2. clpeak prints neither sizes nor spreads.
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

#include <math.h>
#include <string.h>

// The result is the best of the metrics that match. The sizes are those of version 2.
static const struct {
    const char *test, *metrics, *benchmark, *params, *statistic;
} counterparts[] = {
    {"singleprecisioncompute", "^float\\d*$", "flops", "{\"precision\": \"fp32\"}", "best"},
    {"doubleprecisioncompute", "^double\\d*$", "flops", "{\"precision\": \"fp64\"}", "best"},
    {"globalmemorybandwidth", "^float\\d*$", "stream",
     "{\"kernel\": \"read\", \"precision\": \"fp32\", \"size\": \"512MiB\"}", "best"},
    {"transferbandwidth", "^enqueuewritebuffer$", "transfer",
     "{\"direction\": \"h2d\", \"memory\": \"pageable\", \"size\": \"512MiB\"}", "mean"},
    {"transferbandwidth", "^enqueuereadbuffer$", "transfer",
     "{\"direction\": \"d2h\", \"memory\": \"pageable\", \"size\": \"512MiB\"}", "mean"},
    {"transferbandwidth", "^h2d(pinned)?$", "transfer",
     "{\"direction\": \"h2d\", \"size\": \"512MiB\"}", "mean"},
    {"transferbandwidth", "^d2h(pinned)?$", "transfer",
     "{\"direction\": \"d2h\", \"size\": \"512MiB\"}", "mean"},
    {"kernellaunchlatency", "^roundtrip$", "launch", "{\"mode\": \"roundtrip\"}", "mean"},
};

enum { COUNTERPARTS = G_N_ELEMENTS(counterparts) };

typedef struct {
    ParsedFile *parsed;
    size_t device;
    bool has_device;
    char backend[32], test[96], metric[96];
    double scale; // from the test's unit to GFLOP/s, GB/s or microseconds; 0 for any other
    double best[COUNTERPARTS];
} ClpeakParser;

static void begin_test(ClpeakParser *clpeak, const char *name, const char *unit) {
    SET_TEXT(clpeak->test, name);
    static const char *const units[] = {"gflops", "tflops", "gbps", "tbps", "us", "ns", NULL};
    static const double scales[] = {1, 1e3, 1, 1e3, 1, 1e-3};
    const int index = name_index(units, unit);
    clpeak->scale = index < 0 ? 0 : scales[index];
}

static void take_metric(ClpeakParser *clpeak, const char *name, double value) {
    if (!clpeak->has_device || !isnormal(value) || value < 0)
        return;
    g_autofree char *test = text_letters_and_digits(clpeak->test),
                    *metric = text_letters_and_digits(name);
    for (size_t i = 0; i < COUNTERPARTS; i++) {
        if (clpeak->scale > 0 && g_str_equal(test, counterparts[i].test) &&
            g_regex_match_simple(counterparts[i].metrics, metric, 0, 0)) {
            clpeak->best[i] = fmax(clpeak->best[i], value * clpeak->scale);
            return;
        }
    }
    parsed_leave_out(clpeak->parsed, clpeak->test, 1);
}

static bool end_device(ClpeakParser *clpeak, GError **error) {
    for (size_t i = 0; i < COUNTERPARTS; i++) {
        const double best = clpeak->best[i];
        clpeak->best[i] = 0;
        if (best > 0 &&
            !parsed_add(
                clpeak->parsed,
                (ImportedResult){
                    .device = clpeak->device,
                    .benchmark = counterparts[i].benchmark,
                    .params = json_loads(counterparts[i].params, 0, NULL),
                    .backend = clpeak->backend,
                    .rate = g_str_equal(counterparts[i].benchmark, "launch") ? 1e6 / best : best,
                    .statistic = counterparts[i].statistic,
                    .size_is_assumed = strstr(counterparts[i].params, "size") != NULL},
                error))
            return false;
    }
    return true;
}

static bool begin_device(ClpeakParser *clpeak, const char *name, const char *driver,
                         GError **error) {
    if (!end_device(clpeak, error))
        return false;
    clpeak->device = parsed_add_device(clpeak->parsed, name, "", driver);
    clpeak->has_device = true;
    clpeak->test[0] = '\0';
    return true;
}

static void set_backend(ClpeakParser *clpeak, const char *name) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    SET_TEXT(clpeak->backend, lower);
}

// A log has no end marker, so its last lines must show whether it is complete.
typedef struct {
    bool is_version_2, is_excerpt;         // an excerpt lacks the lines that describe the device
    bool has_latency, earlier_had_latency; // the last test of a device
    bool may_end;
    const char *rest; // after clpeak's last line
} Ending;

// Version 1 ends each test with a fixed line, and numbers have two decimals.
static bool may_end_with(LineReader *lines, const Ending *ending) {
    if (line_reader_match(lines, "skipped|\\[\\w+\\]"))
        return true;
    if (ending->is_version_2)
        return line_reader_match(lines, ": *\\d+\\.\\d\\d($| +\\S)");
    return line_reader_match(
        lines, "^([a-z]+16|memcpy to mapped ptr) *: *\\d+\\.\\d\\d$|^Kernel launch latency.* us$");
}

// Other lines may follow a log, such as a platform without devices or the shell's prompt.
static bool is_of_log(LineReader *lines, const Ending *ending) {
    if (line_reader_is_unterminated(lines))
        return !ending->has_latency || !ending->may_end ||
               line_reader_is_cut_in(lines, "Platform") || line_reader_is_cut_in(lines, "Device") ||
               line_reader_is_cut_in(lines, "Backend");
    return line_reader_match(lines, "skipped|^(?!Platform)[\\w ()-]++:");
}

// A run of only some tests ends, as each device does, with an empty line.
static bool is_whole(const Ending *ending) {
    if (!ending->may_end || ending->has_latency || ending->is_excerpt)
        return ending->may_end;
    return (ending->is_version_2 || !ending->earlier_had_latency) &&
           g_regex_match_simple("(?>\\R)\\h*+\\R(?!\\h++\\z)", ending->rest, G_REGEX_RAW, 0);
}

// Returns false if the line belongs to no test.
static bool read_test_line(LineReader *lines, ClpeakParser *clpeak) {
    if (line_reader_match(lines, "^(.+?) \\(([GT][A-Z]*PS|US|NS)\\)$")) {
        begin_test(clpeak, line_reader_group(lines, 1), line_reader_group(lines, 2));
    } else if (line_reader_match(lines, "^(Kernel launch latency) *: *(\\S*)")) {
        begin_test(clpeak, line_reader_group(lines, 1), "us");
        take_metric(clpeak, "dispatch", line_reader_number(lines, 2));
    } else if (clpeak->test[0] && line_reader_match(lines, "^([^:]++): *(\\d+\\.\\d+)($| )")) {
        take_metric(clpeak, line_reader_group(lines, 1), line_reader_number(lines, 2));
    } else {
        return false;
    }
    return true;
}

static bool read_log(const char *text, ClpeakParser *clpeak, GError **error) {
    g_auto(LineReader) lines;
    line_reader_init(&lines, clpeak->parsed->path, text);
    Ending ending = {0};
    while (line_reader_next(&lines)) {
        if (line_reader_match(&lines, "^Backend: *(.+)")) {
            ending.is_version_2 = true;
            if (!end_device(clpeak, error))
                return error_add_location(lines.location, error);
            set_backend(clpeak, line_reader_group(&lines, 1));
        } else if (line_reader_match(&lines, "^Device(?: \\d+)?: *(.*)")) {
            ending = (Ending){.is_version_2 = ending.is_version_2,
                              .is_excerpt = true,
                              .earlier_had_latency = ending.has_latency};
            if (!begin_device(clpeak, line_reader_group(&lines, 1), "", error))
                return error_add_location(lines.location, error);
        } else if (line_reader_match(&lines, "^Driver version *: *(.+)")) {
            ending.is_excerpt = false;
            json_put(json_array_get(clpeak->parsed->devices, clpeak->device), "driver",
                     json_text(line_reader_group(&lines, 1)));
        } else if (!read_test_line(&lines, clpeak) && !is_of_log(&lines, &ending)) {
            continue;
        }
        ending.has_latency |= line_reader_match(&lines, "^(Kernel launch latency|roundtrip) *:");
        ending.may_end = may_end_with(&lines, &ending);
        ending.rest = lines.rest;
    }
    return (is_whole(&ending) || FAIL_CUT_OFF(error, lines.location)) &&
           (end_device(clpeak, error) || error_add_location(lines.location, error));
}

static const char *attribute(const char **names, const char **values, const char *name) {
    const int index = name_index(names, name);
    return index < 0 ? "" : values[index];
}

// Version 2 has <run>, <category>, <test> and <metric>. Version 1 has <device>, and in it elements
// that are named for the test and the metric.
static void open_element(GMarkupParseContext *parser, const char *element, const char **names,
                         const char **values, void *context, GError **error) {
    enum { DEEPEST = 16 };
    ClpeakParser *clpeak = context;
    const bool is_run = g_str_equal(element, "run");
    const char *name = attribute(names, values, "name"), *unit = attribute(names, values, "unit");
    clpeak->metric[0] = '\0';
    if (g_slist_length((GSList *)g_markup_parse_context_get_element_stack(parser)) > DEEPEST) {
        FAIL(error, ERROR_INPUT, "elements are nested more than %d deep", DEEPEST);
    } else if (is_run || g_str_equal(element, "device")) {
        begin_device(clpeak, is_run ? attribute(names, values, "device") : name,
                     attribute(names, values, is_run ? "driver" : "driver_version"), error);
        set_backend(clpeak, is_run ? attribute(names, values, "backend") : "opencl");
    } else if (unit[0]) {
        begin_test(clpeak, name[0] ? name : element, unit);
        SET_TEXT(clpeak->metric, "dispatch"); // version 1 has the latency right here
    } else if (clpeak->test[0]) {
        SET_TEXT(clpeak->metric, name[0] ? name : element);
    }
}

static void take_text(GMarkupParseContext *parser G_GNUC_UNUSED, const char *text, gsize length,
                      void *context, GError **error G_GNUC_UNUSED) {
    ClpeakParser *clpeak = context;
    g_autofree char *number = g_strndup(text, length);
    if (clpeak->metric[0])
        take_metric(clpeak, clpeak->metric, g_ascii_strtod(number, NULL));
    clpeak->metric[0] = '\0';
}

static bool read_xml(const char *text, ClpeakParser *clpeak, GError **error) {
    static const GMarkupParser handlers = {.start_element = open_element, .text = take_text};
    g_autoptr(GMarkupParseContext) parser = g_markup_parse_context_new(&handlers, 0, clpeak, NULL);
    g_autoptr(GError) problem = NULL;
    if (g_markup_parse_context_parse(parser, text, -1, &problem) &&
        g_markup_parse_context_end_parse(parser, &problem) && end_device(clpeak, &problem))
        return true;
    int line = 0, column = 0;
    g_markup_parse_context_get_position(parser, &line, &column);
    return FAIL_AT(error, ((FileLocation){clpeak->parsed->path, (size_t)line, (size_t)column}),
                   "the XML is cut off or damaged: %s", problem->message);
}

static bool is_xml(const char *text) {
    return text[strspn(text, " \t\r\n")] == '<' && strstr(text, "<clpeak");
}

// Other OpenCL tools name their platform and device in the same way.
static bool has_line_of_clpeak(const char *text) {
    return g_regex_match_simple("^\\h*+(Compute units *:|Clock frequency *:|Kernel launch latency|"
                                "[\\w -]{0,60}(compute|bandwidth)[\\w -]*+\\([GT][A-Z]*PS\\))",
                                text,
                                G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF | G_REGEX_CASELESS, 0);
}

static bool recognise(const char *text) {
    return is_xml(text) ||
           (has_line_of_clpeak(text) &&
            g_regex_match_simple("^\\h*+((Platform( \\d+)?|Backend): .*+\\s++Device( \\d+)?: |"
                                 "Device: .*+\\s++Driver version *:)",
                                 text, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0));
}

static bool read_either(const char *text, ParsedFile *parsed, GError **error) {
    ClpeakParser clpeak = {parsed, .backend = "opencl"};
    return (is_xml(text) ? read_xml : read_log)(text, &clpeak, error);
}

const Importer clpeak_importer = {"clpeak", recognise, read_either, .may_have_errors = true};
