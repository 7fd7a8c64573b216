// Imports gearshifft's CSV, which has a row for each run of each transform. The result is the
// median time of the forward transform.
#include "base/csv.h"
#include "base/rates.h"
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

// The columns up to NZ say which transform it is.
enum { LIBRARY, INPLACE, COMPLEX, PRECISION, NX, NY, NZ, RUN, SUCCESS, TIME, TOTAL };

static const CsvColumn columns[] = {[LIBRARY] = {"library", .is_required = true},
                                    [INPLACE] = {"inplace", .is_required = true},
                                    [COMPLEX] = {"complex", .is_required = true},
                                    [PRECISION] = {"precision", .is_required = true},
                                    [NX] = {"nx", .is_required = true},
                                    [NY] = {"ny"},
                                    [NZ] = {"nz"},
                                    [RUN] = {"run"},
                                    [SUCCESS] = {"success"},
                                    [TIME] = {"Time_FFT", .is_required = true, .is_numeric = true},
                                    [TOTAL] = {"Time_Total"},
                                    {0}};

static bool recognise(const char *text) {
    return csv_table_has_header(text, columns);
}

// Adds the device. The first line starts with its name under cuFFT, has the name after "Device"
// under other libraries, and has none under FFTW. Returns the number of runs of each transform, or
// 0 if an older version does not state it.
static size_t read_first_line(const char *text, ParsedFile *parsed) {
    g_auto(LineReader) lines;
    line_reader_init(&lines, parsed->path, text);
    const bool is_named =
        line_reader_next(&lines) && (line_reader_match(&lines, "^;.*\"Device\" *, *\"([^\"]+)\"") ||
                                     line_reader_match(&lines, "^; *\"([^\"]+)\" *, *\""));
    const char *name = is_named ? line_reader_group(&lines, 1) : "";
    parsed_add_device(parsed, name,
                      line_reader_match(&lines, "\"Hostname\" *, *\"([^\"]+)\"")
                          ? line_reader_group(&lines, 1)
                          : "",
                      "");
    return line_reader_match(&lines, "\"NumberTotalRuns\" *, *(\\d{1,6})")
               ? (size_t)line_reader_number(&lines, 1)
               : 0;
}

static bool cell_is(const CsvTable *csv, size_t row, int column, const char *text) {
    return g_ascii_strcasecmp(csv_table_text(csv, row, column), text) == 0;
}

static size_t end_of_transform(const CsvTable *csv, size_t first) {
    size_t row = first + 1;
    for (; row < csv_table_rows(csv) && !cell_is(csv, row, RUN, "0"); row++)
        for (int column = 0; column <= NZ; column++)
            if (!cell_is(csv, row, column, csv_table_text(csv, first, column)))
                return row;
    return row;
}

static bool run_succeeded(const CsvTable *csv, size_t row) {
    return cell_is(csv, row, SUCCESS, "Success") || cell_is(csv, row, SUCCESS, "Warmup") ||
           !csv_table_heading(csv, SUCCESS)[0];
}

static json_t *params_of(const CsvTable *csv, size_t row) {
    g_autoptr(GString) shape = g_string_new(NULL);
    for (int column = NX; column <= NZ; column++)
        if (!cell_is(csv, row, column, "") && !cell_is(csv, row, column, "0") &&
            !cell_is(csv, row, column, "1"))
            g_string_append_printf(shape, "%s%s", shape->len ? "x" : "",
                                   csv_table_text(csv, row, column));
    return json_pack("{ss ss ss ss}", "shape", shape->str, "precision",
                     csv_table_text(csv, row, PRECISION), "placement",
                     cell_is(csv, row, INPLACE, "Inplace") ? "in" : "out", "transform",
                     cell_is(csv, row, COMPLEX, "Real") ? "r2c" : "c2c");
}

static const char *backend_of(const char *library) {
    static const char *const libraries[] = {"cufft", "clfft", "rocfft", "hcfft", NULL};
    static const char *const backends[] = {"cuda", "opencl", "rocm", "rocm"};
    return name_index(libraries, library) < 0 ? NULL : backends[name_index(libraries, library)];
}

static bool add_transform(const CsvTable *csv, size_t first, size_t end, double time_unit,
                          ParsedFile *parsed, GError **error) {
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    bool has_failed = false;
    for (size_t row = first; row < end && !has_failed; row++) {
        double time = 0;
        has_failed = !run_succeeded(csv, row);
        if (!has_failed && !csv_table_number(csv, row, TIME, &time, error))
            return false;
        time *= time_unit;
        if (time > 0 && !cell_is(csv, row, SUCCESS, "Warmup") && samples->len < MAX_SAMPLES)
            g_array_append_val(samples, time);
    }
    const bool has_counterpart =
        cell_is(csv, first, PRECISION, "float") || cell_is(csv, first, PRECISION, "double");
    if (has_failed || !samples->len || !has_counterpart) {
        parsed_leave_out(parsed,
                         has_counterpart ? "transforms that failed or were not timed"
                                         : csv_table_text(csv, first, PRECISION),
                         1);
        return true;
    }
    g_autofree char *library = g_ascii_strdown(csv_table_text(csv, first, LIBRARY), -1);
    return parsed_add(parsed,
                      (ImportedResult){.benchmark = "fft",
                                       .params = params_of(csv, first),
                                       .backend = backend_of(library),
                                       .library = library,
                                       .samples = samples,
                                       .statistic = "median",
                                       .label = "Time_FFT"},
                      error) ||
           error_add_location(csv_table_location(csv, first, NX), error);
}

// Counts the rows without the last ones, in which gearshifft's backup file has the times of its
// context.
static size_t rows_of_runs(const CsvTable *csv) {
    size_t rows = csv_table_rows(csv);
    while (rows > 0 && g_str_has_prefix(csv_table_text(csv, rows - 1, LIBRARY), "; \"Time_Context"))
        rows--;
    return rows;
}

static bool read_transforms(const char *text, ParsedFile *parsed, GError **error) {
    g_autoptr(CsvTable) csv = csv_table_parse(parsed->path, text, columns, error);
    if (!csv)
        return false;
    g_autofree char *unit = csv_table_heading_unit(csv, TIME);
    const double time_unit = time_factor(unit);
    if (time_unit == 0)
        return FAIL_IN(error, csv, 0, TIME, "the heading lacks a unit, such as [ms]");
    const size_t rows = rows_of_runs(csv);
    size_t runs = read_first_line(text, parsed);
    for (size_t first = 0, end = 0; first < rows; first = end) {
        if (csv_table_text(csv, first, LIBRARY)[0] == ';')
            return FAIL_AT(error, csv_table_location(csv, first, LIBRARY),
                           "a second run begins here; put each in a file of its own");
        end = end_of_transform(csv, first);
        const bool lacks_runs = end - first < runs && run_succeeded(csv, end - 1),
                   lacks_cells =
                       csv_table_heading(csv, TOTAL)[0] && cell_is(csv, end - 1, TOTAL, "");
        if (lacks_cells || (end == rows && lacks_runs))
            return FAIL_CUT_OFF(error, csv_table_location(csv, end - 1, LIBRARY));
        runs = MAX(runs, end - first);
        if (!add_transform(csv, first, end, time_unit, parsed, error))
            return false;
    }
    return true;
}

const Importer gearshifft_importer = {"gearshifft", recognise, read_transforms};
