// Imports the output of perftest's ib_write_bw as `exchange`. A file may hold the output of the
// server, of the client, or of both, whose lines may be mixed.
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

typedef struct {
    bool is_write, counts_both_ways, is_on_device;
    double unit;  // in GB/s, or 0 above the heading
    bool is_open; // a test has begun, and the line that ends its table is still to come
    bool has_rows;
    char gpu[128];
    GHashTable *rows; // the server and the client print the same row
} Reader;

static bool recognise(const char *text) {
    return g_regex_match_simple("RDMA_Write (?:Bidirectional )?BW Test", text,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

// perftest's MB/sec are MiB/s.
static double unit_of(const char *name) {
    static const char *const names[] = {"MB/sec", "MiB/sec", "Gb/sec", NULL};
    static const double units[] = {0x1p20 / 1e9, 0x1p20 / 1e9, 1.0 / 8};
    return name_index(names, name) < 0 ? 0 : units[name_index(names, name)];
}

static bool add_row(Reader *reader, LineReader *lines, ParsedFile *parsed, GError **error) {
    const double average = line_reader_number(lines, 3);
    reader->is_open = reader->has_rows = true;
    if (!g_hash_table_add(reader->rows,
                          g_strjoin(" ", line_reader_group(lines, 1), line_reader_group(lines, 2),
                                    line_reader_group(lines, 3), line_reader_group(lines, 4),
                                    NULL)))
        return true;
    if (!reader->is_write || average == 0) {
        parsed_leave_out(
            parsed,
            reader->is_write ? "figures that are printed as zero" : "perftest's other tests", 1);
        return true;
    }
    const size_t device = parsed_find_member(parsed, reader->gpu, "", 0),
                 peer = parsed_find_member(parsed, reader->gpu, "", 1);
    const ImportedResult result = {
        .device = device,
        .peer = &peer,
        .together = 2,
        .has_default_concurrency = true,
        .group = parsed->results->len + 1,
        .benchmark = "exchange",
        .params = json_pack("{ss sI}", "path", reader->is_on_device ? "device" : "host", "size",
                            (json_int_t)line_reader_number(lines, 1)),
        .rate = average * reader->unit / (reader->counts_both_ways ? 2 : 1),
        .statistic = "mean",
        .label = reader->counts_both_ways ? "ib_write_bw --bidirectional" : "ib_write_bw",
        .may_be_left_out = true};
    return parsed_add(parsed, result, error) || error_add_location(lines->location, error);
}

// A test's first lines are those about its GPU, or else its title.
static void begin_test(Reader *reader) {
    if (!reader->is_open)
        *reader = (Reader){.is_open = true, .rows = reader->rows};
}

static bool read_line(Reader *reader, LineReader *lines, ParsedFile *parsed, GError **error) {
    if (line_reader_match(lines, "^(\\w+) (Bidirectional )?(\\w+) Test$")) {
        if (reader->is_open && reader->has_rows)
            return FAIL_AT(error, lines->location,
                           "another test begins here, and the one before is cut off");
        begin_test(reader);
        reader->counts_both_ways = line_reader_group(lines, 2)[0];
        reader->is_write = recognise(lines->line->str);
        reader->is_open = g_ascii_strcasecmp(line_reader_group(lines, 3), "BW") == 0;
    } else if (line_reader_match(lines, "^(?:\\[pid = .*device name = \\[(.*)\\]|allocated .*GPU "
                                        "buffer|Using ROCm Device)")) {
        begin_test(reader);
        reader->is_on_device = true;
        if (line_reader_group(lines, 1)[0])
            SET_TEXT(reader->gpu, line_reader_group(lines, 1));
    } else if (line_reader_match(lines, "^#bytes\\s.*BW average\\[(\\S+)\\]")) {
        reader->unit = unit_of(line_reader_group(lines, 1));
        return reader->unit > 0 ||
               FAIL_AT(error, lines->location, "unknown unit '%.20s'", line_reader_group(lines, 1));
    } else if (reader->unit > 0 &&
               line_reader_match(
                   lines, "^(\\d{1,12})\\s+(\\d+)\\s+[\\d.]+\\s+(\\d+\\.\\d+)\\s+(\\d+\\.\\d+)")) {
        return add_row(reader, lines, parsed, error);
    } else if (reader->unit > 0 && line_reader_match(lines, "^\\d+(?:\\s+\\d|$)")) {
        return FAIL_AT(error, lines->location, "this row is cut off or garbled: %.100s",
                       lines->line->str);
    } else if (reader->has_rows && lines->line->str[0] == '-') {
        reader->is_open = false;
    }
    return true;
}

static bool read_tests(const char *text, ParsedFile *parsed, GError **error) {
    g_auto(LineReader) lines;
    line_reader_init(&lines, parsed->path, text);
    g_autoptr(GHashTable) rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {.rows = rows};
    while (line_reader_next(&lines))
        if (!read_line(&reader, &lines, parsed, error))
            return false;
    return !reader.is_open || FAIL_CUT_OFF(error, lines.location);
}

const Importer ib_write_bw_importer = {"ib_write_bw", recognise, read_tests,
                                       .may_have_errors = true};
