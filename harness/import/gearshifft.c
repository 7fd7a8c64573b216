// gearshifft's CSV: a row for each run of each transform. The figure is the forward transform's
// median.
#include "base/csv.h"
#include "base/rates.h"
#include "base/text.h"
#include "import/importer.h"
#include "import/line_reader.h"

#include <string.h>

// The columns up to NZ say which transform it is.
enum { LIBRARY, INPLACE, COMPLEX, PRECISION, NX, NY, NZ, RUN, SUCCESS, TIME, TOTAL };

static const SheetColumn columns[] = {
    [LIBRARY] = {"library", .is_required = true},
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
    return sheet_has_header(text, columns);
}

// The first line starts with cuFFT's device, or has it after "Device"; FFTW's names none. Gives
// the runs of each transform, or 0 in older versions.
static size_t read_first_line(const char *text, Haul *haul) {
    g_auto(Lines) lines;
    lines_init(&lines, haul->path, text);
    const bool is_named =
        lines_next(&lines) && (lines_match(&lines, "^;.*\"Device\" *, *\"([^\"]+)\"") ||
                               lines_match(&lines, "^; *\"([^\"]+)\" *, *\""));
    const char *name = is_named ? lines_group(&lines, 1) : "";
    haul_add_device(
        haul, name,
        lines_match(&lines, "\"Hostname\" *, *\"([^\"]+)\"") ? lines_group(&lines, 1) : "", "");
    return lines_match(&lines, "\"NumberTotalRuns\" *, *(\\d{1,6})")
               ? (size_t)lines_number(&lines, 1)
               : 0;
}

static bool is(const Sheet *sheet, size_t row, int column, const char *text) {
    return g_ascii_strcasecmp(sheet_text(sheet, row, column), text) == 0;
}

static size_t end_of_transform(const Sheet *sheet, size_t first) {
    size_t row = first + 1;
    for (; row < sheet_rows(sheet) && !is(sheet, row, RUN, "0"); row++)
        for (int column = 0; column <= NZ; column++)
            if (!is(sheet, row, column, sheet_text(sheet, first, column)))
                return row;
    return row;
}

static bool went_well(const Sheet *sheet, size_t row) {
    return is(sheet, row, SUCCESS, "Success") || is(sheet, row, SUCCESS, "Warmup") ||
           !sheet_heading(sheet, SUCCESS)[0];
}

static json_t *params_of(const Sheet *sheet, size_t row) {
    g_autoptr(GString) shape = g_string_new(NULL);
    for (int column = NX; column <= NZ; column++)
        if (!is(sheet, row, column, "") && !is(sheet, row, column, "0") &&
            !is(sheet, row, column, "1"))
            g_string_append_printf(shape, "%s%s", shape->len ? "x" : "",
                                   sheet_text(sheet, row, column));
    return json_pack("{ss ss ss ss}", "shape", shape->str, "precision",
                     sheet_text(sheet, row, PRECISION), "placement",
                     is(sheet, row, INPLACE, "Inplace") ? "in" : "out", "transform",
                     is(sheet, row, COMPLEX, "Real") ? "r2c" : "c2c");
}

static const char *backend_of(const char *library) {
    static const char *const libraries[] = {"cufft", "clfft", "rocfft", "hcfft", NULL};
    static const char *const backends[] = {"cuda", "opencl", "rocm", "rocm"};
    return name_index(libraries, library) < 0 ? NULL : backends[name_index(libraries, library)];
}

static bool add_transform(const Sheet *sheet, size_t first, size_t end, double time_unit,
                          Haul *haul, GError **error) {
    g_autoptr(GArray) samples = g_array_new(false, false, sizeof(double));
    bool has_failed = false;
    for (size_t row = first; row < end && !has_failed; row++) {
        double time = 0;
        has_failed = !went_well(sheet, row);
        if (!has_failed && !sheet_number(sheet, row, TIME, &time, error))
            return false;
        time *= time_unit;
        if (time > 0 && !is(sheet, row, SUCCESS, "Warmup") && samples->len < MAX_SAMPLES)
            g_array_append_val(samples, time);
    }
    const bool has_counterpart =
        is(sheet, first, PRECISION, "float") || is(sheet, first, PRECISION, "double");
    if (has_failed || !samples->len || !has_counterpart) {
        haul_leave_out(haul,
                       has_counterpart ? "transforms that failed or were not timed"
                                       : sheet_text(sheet, first, PRECISION),
                       1);
        return true;
    }
    g_autofree char *library = g_ascii_strdown(sheet_text(sheet, first, LIBRARY), -1);
    return haul_add(haul,
                    (Figure){.benchmark = "fft",
                             .params = params_of(sheet, first),
                             .backend = backend_of(library),
                             .library = library,
                             .samples = samples,
                             .statistic = "median",
                             .label = "Time_FFT"},
                    error) ||
           blame(sheet_place(sheet, first, NX), error);
}

// Without the context's times, which end the copy that gearshifft writes as it goes.
static size_t rows_of_runs(const Sheet *sheet) {
    size_t rows = sheet_rows(sheet);
    while (rows > 0 && g_str_has_prefix(sheet_text(sheet, rows - 1, LIBRARY), "; \"Time_Context"))
        rows--;
    return rows;
}

static bool read_transforms(const char *text, Haul *haul, GError **error) {
    g_autoptr(Sheet) sheet = sheet_parse(haul->path, text, columns, error);
    if (!sheet)
        return false;
    g_autofree char *unit = sheet_heading_unit(sheet, TIME);
    const double time_unit = time_factor(unit);
    if (time_unit == 0)
        return FAIL_IN(error, sheet, 0, TIME, "the heading lacks a unit, such as [ms]");
    const size_t rows = rows_of_runs(sheet);
    size_t runs = read_first_line(text, haul);
    for (size_t first = 0, end = 0; first < rows; first = end) {
        if (sheet_text(sheet, first, LIBRARY)[0] == ';')
            return FAIL_AT(error, sheet_place(sheet, first, LIBRARY),
                           "a second run begins here; put each in a file of its own");
        end = end_of_transform(sheet, first);
        const bool lacks_runs = end - first < runs && went_well(sheet, end - 1),
                   lacks_cells = sheet_heading(sheet, TOTAL)[0] && is(sheet, end - 1, TOTAL, "");
        if (lacks_cells || (end == rows && lacks_runs))
            return FAIL_CUT_OFF(error, sheet_place(sheet, end - 1, LIBRARY));
        runs = MAX(runs, end - first);
        if (!add_transform(sheet, first, end, time_unit, haul, error))
            return false;
    }
    return true;
}

const Importer gearshifft_importer = {"gearshifft", recognise, read_transforms};
