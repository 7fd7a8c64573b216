// Imports the output of BabelStream (formerly GPU-STREAM), as text or from --csv. A file may hold
// several runs.
#include "base/rates.h"
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

#include <math.h>
#include <string.h>

enum { COPY, TRIAD = 3, DOT };
static const char *const their_kernels[] = {"Copy", "Mul",  "Add",   "Triad",
                                            "Dot",  "Read", "Write", NULL};
static const char *const our_kernels[] = {"copy", "scale", "add", "triad", "dot", "read", "write"};
static const double arrays[] = {2, 2, 3, 3, 2, 1, 1};

typedef struct {
    char device[128], backend[32];
    double version, width, elements, array_bytes;
    double rate_factor; // 0 before the table's header
    bool has_begun, runs_one_kernel, is_csv;
    unsigned kernels, failed; // bit sets of the kernels read so far, and of the failed ones
} Run;

static bool recognise(const char *text) {
    return g_regex_match_simple(
        "^\\h*((BabelStream|GPU-STREAM)\\h*$|function,num_times,n_elements,sizeof,)", text,
        G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF, 0);
}

// A whole run has one kernel, or at least the classic ones. The CSV does not say which was asked
// for, so it may have either.
static bool is_whole(const Run *run) {
    const unsigned classic = (1U << (run->version >= 3 || run->is_csv ? DOT + 1 : TRIAD + 1)) - 1;
    const bool has_one = run->kernels && !(run->kernels & (run->kernels - 1));
    return !run->has_begun || (run->failed && !run->kernels) ||
           (run->kernels & classic) == classic ||
           ((run->runs_one_kernel || run->is_csv) && has_one);
}

// Sizes are printed to a tenth of the unit, and are mostly powers of two. Before 2.0, MB meant MiB.
static double exact_size(const Run *run, double size, const char *unit) {
    g_autofree char *rate_unit = g_strconcat(unit, "/s", NULL);
    const double unit_bytes = run->version < 2 ? 0x1p20 : rate_factor(rate_unit, "B/s");
    const double bytes = size * unit_bytes, power = exp2(round(log2(bytes)));
    return fabs(power - bytes) <= 0.05 * unit_bytes ? power : bytes;
}

// Version 0.0 may not print the size. Its times have six digits, so the size that follows from them
// is good to four.
static double inferred_size(double bytes) {
    const double step = pow(10, floor(log10(bytes)) - 3);
    return bytes >= 1 ? round(bytes / step) * step : 0;
}

static void read_setting(LineReader *lines, Run *run) {
    if (line_reader_match(lines, "^Version: *([\\d.]+)")) {
        run->version = line_reader_number(lines, 1);
    } else if (line_reader_match(lines, "^Implementation: *(.+)")) {
        g_autofree char *backend = g_ascii_strdown(line_reader_group(lines, 1), -1);
        SET_TEXT(run->backend, backend);
    } else if (line_reader_match(lines, "^Precision: *(float|single)")) {
        run->width = sizeof(float);
    } else if (line_reader_match(lines,
                                 "^(?:Number of elements:|Resizing array from \\d+ to) *(\\d+)")) {
        run->elements = line_reader_number(lines, 1);
    } else if (line_reader_match(lines, "^Array size: *([\\d.]+) *([KMGT]i?B)")) {
        run->array_bytes =
            exact_size(run, line_reader_number(lines, 1), line_reader_group(lines, 2));
    } else if (line_reader_match(lines,
                                 "^Using \\w+ device:? *(.*?)(?: \\(compute_units=\\d+\\))?$")) {
        SET_TEXT(run->device, line_reader_group(lines, 1));
    } else if (line_reader_match(lines, "^Running ++(?!kernels|All|Classic)")) {
        run->runs_one_kernel = true;
    } else if (line_reader_match(lines, "(?:Validation failed|FAILED validation)( o[nf] sum)?")) {
        run->failed |= line_reader_group(lines, 1)[0] ? 1U << DOT : ~0U;
    } else if (line_reader_match(lines, "^Function +(\\S+) +Min")) {
        run->rate_factor = rate_factor(line_reader_group(lines, 1), "GB/s");
    }
}

static bool add(ParsedFile *parsed, Run *run, const char *name, double rate, double seconds,
                GError **error) {
    const int kernel = name_index(their_kernels, name);
    const unsigned member = 1U << (kernel < 0 ? G_N_ELEMENTS(our_kernels) : (size_t)kernel);
    run->kernels |= member;
    if (kernel < 0 || (run->failed & member) || !(rate > 0)) {
        parsed_leave_out(parsed, run->failed & member ? "kernels that failed validation" : name, 1);
        return true;
    }
    const double stated = run->elements > 0 ? run->elements * run->width : run->array_bytes;
    const double bytes = stated > 0 ? stated : inferred_size(rate * 1e9 * seconds / arrays[kernel]);
    return parsed_add(parsed,
                      (ImportedResult){.device = parsed_find_device(parsed, run->device, ""),
                                       .benchmark = "stream",
                                       .params = json_pack(
                                           "{ss ss sf}", "kernel", our_kernels[kernel], "precision",
                                           run->width == sizeof(float) ? "fp32" : "fp64", "size",
                                           fmin(round(bytes), 1e18)),
                                       .backend = run->backend[0] ? run->backend : NULL,
                                       .rate = rate,
                                       .statistic = seconds > 0 ? "best" : "mean",
                                       .label = their_kernels[kernel],
                                       .size_is_assumed = stated == 0},
                      error);
}

#define NUMBER "([\\d.]++(?:e[-+]?\\d+)?)"

// The three times are the groups from `best` on. If the last was cut, the mean is below the best
// or has fewer digits than the others.
static bool is_cut_in_mean(LineReader *lines, int best) {
    const size_t digits = strlen(line_reader_group(lines, best));
    return line_reader_is_unterminated(lines) &&
           (line_reader_number(lines, best + 2) < line_reader_number(lines, best) ||
            (strlen(line_reader_group(lines, best + 1)) == digits &&
             strlen(line_reader_group(lines, best + 2)) < digits));
}

static bool is_cut_off(LineReader *lines) {
    return line_reader_is_cut_in(lines, "BabelStream") ||
           line_reader_is_cut_in(lines, "GPU-STREAM") ||
           line_reader_is_cut_in(lines, "function,") ||
           (line_reader_is_unterminated(lines) &&
            line_reader_match(lines, "^(Copy|Mul|Add|Triad|Dot|Nstream|Read|Write)"));
}

// Each header begins a run. The device is kept, since its name is printed above the header.
static bool read_csv_header(LineReader *lines, Run *run, GError **error) {
    if (run->is_csv && !is_whole(run))
        return FAIL(error, ERROR_INPUT, CUT_OFF);
    g_autofree char *unit = g_strconcat(line_reader_group(lines, 1), "B/s", NULL);
    run->rate_factor = rate_factor(unit, "GB/s");
    run->has_begun = run->is_csv = true;
    run->kernels = 0;
    return true;
}

static bool read_line(LineReader *lines, ParsedFile *parsed, Run *run, GError **error) {
    // From 10 TB/s on, the rate fills its column and touches the next.
    if (run->rate_factor > 0 && line_reader_match(lines, "^([a-z]+) +(?|(\\d{8}\\.\\d{3}) *|" NUMBER
                                                         " +)" NUMBER " +" NUMBER " +" NUMBER "$"))
        return is_cut_in_mean(lines, 3) ? FAIL(error, ERROR_INPUT, CUT_OFF)
                                        : add(parsed, run, line_reader_group(lines, 1),
                                              line_reader_number(lines, 2) * run->rate_factor,
                                              fmax(line_reader_number(lines, 3), 1e-9), error);
    if (run->rate_factor > 0 && line_reader_match(lines, "^([a-z]+),\\d+,(\\d+),([48])," NUMBER
                                                         "," NUMBER "," NUMBER "," NUMBER "$")) {
        run->elements = line_reader_number(lines, 2);
        run->width = line_reader_number(lines, 3);
        return is_cut_in_mean(lines, 5) ? FAIL(error, ERROR_INPUT, CUT_OFF)
                                        : add(parsed, run, line_reader_group(lines, 1),
                                              line_reader_number(lines, 4) * run->rate_factor,
                                              line_reader_number(lines, 5), error);
    }
    if (line_reader_match(lines, "^function,num_times,n_elements,sizeof,max_([kmgt]i?)"))
        return read_csv_header(lines, run, error);
    if (line_reader_match(lines, "^Bandwidth \\((\\S+)\\): *(\\d+\\.\\d{3})$")) // --triad-only
        return add(parsed, run, "Triad",
                   line_reader_number(lines, 2) * rate_factor(line_reader_group(lines, 1), "GB/s"),
                   0, error);
    if (is_cut_off(lines))
        return FAIL(error, ERROR_INPUT, CUT_OFF);
    read_setting(lines, run);
    return true;
}

static bool read_runs(const char *text, ParsedFile *parsed, GError **error) {
    g_auto(LineReader) lines;
    line_reader_init(&lines, parsed->path, text);
    Run run = {.width = sizeof(double)};
    while (line_reader_next(&lines)) {
        if (line_reader_match(&lines, "^(BabelStream|GPU-STREAM)$")) {
            if (!is_whole(&run))
                break;
            run = (Run){.width = sizeof(double), .has_begun = true};
        } else if (!read_line(&lines, parsed, &run, error)) {
            return error_add_location(lines.location, error);
        }
    }
    return is_whole(&run) || FAIL_CUT_OFF(error, lines.location);
}

const Importer babelstream_importer = {"babelstream", recognise, read_runs,
                                       .may_have_errors = true};
