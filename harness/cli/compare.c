#include "analysis/compare.h"
#include "base/units.h"
#include "cli/sql_command.h"

// The ratio may be above 1, to require that B is faster than A.
static bool read_fail_below(const char *text, double *ratio, GError **error) {
    if (text && !parse_ratio(text, ratio, error)) {
        g_prefix_error(error, "--fail-below: ");
        return false;
    }
    return *ratio <= 10 ||
           FAIL(error, ERROR_INPUT, "--fail-below: %g is too high for a ratio; write 0.95 or 95%%",
                *ratio);
}

static const char *prepare(const Selection *selection, const Arguments *arguments, GError **error) {
    double ratio = 0;
    if (!read_fail_below(arguments->fail_below, &ratio, error) ||
        !compare_prepare(selection, arguments->operands[0], arguments->operands[1], error))
        return NULL;
    g_autoptr(json_t) values = json_pack("{so}", "ratio", json_number_or_null(ratio));
    return database_run(selection->database, "CREATE TEMP TABLE gate AS SELECT :ratio AS least",
                        values, NULL, error)
               ? "compare"
               : NULL;
}

static ExitStatus compare(const Arguments *arguments, GError **error) {
    return run_sql_command(arguments, prepare, false, error);
}

const Command compare_command = {
    .name = "compare",
    .operand = "A B",
    .takes_two = true,
    .summary = "Compare the rates of the same workloads in two sets of results",
    .details =
        "A and B each select results, as KIND:VALUE (see --select) or several such terms joined\n"
        "by commas. The ratio is B's rate divided by A's. To compare two databases, first merge\n"
        "them into one, each with its own tag.\n",
    .examples = "  gpuvet compare tag:vendor=acme tag:vendor=zenith\n"
                "  gpuvet compare run:3f2a run:latest --fail-below 97%\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_FAIL_BELOW | OPTION_PARAM | OPTION_ALL |
               OPTION_SECTION | OPTION_ROWS,
    .run = compare,
};
