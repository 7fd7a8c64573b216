#include "analysis/check.h"
#include "cli/sql_command.h"

static const char *prepare(const Selection *selection, const Arguments *arguments, GError **error) {
    return check_prepare(selection, operand(arguments), arguments->job, error) ? "check" : NULL;
}

static ExitStatus check(const Arguments *arguments, GError **error) {
    return run_sql_command(arguments, prepare, false, error);
}

const Command check_command = {
    .name = "check",
    .operand = "ORDER.yaml",
    .summary = "Check that delivered machines meet the order",
    .details =
        "ORDER.yaml lists what was ordered, one clause per key; `gpuvet init order` writes an\n"
        "example. Each clause passes, fails (exit 1) or is not proven (exit 3). Results that\n"
        "are missing, imported or too noisy never pass.\n",
    .examples = "  gpuvet check order.yaml\n"
                "  gpuvet check order.yaml --job acceptance.yaml --select tag:vendor=acme\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_JOB | OPTION_CATALOGUE | OPTION_ALL |
               OPTION_SECTION | OPTION_ROWS,
    .run = check,
};
