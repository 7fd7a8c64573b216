#include "report/report.h"
#include "cli/command.h"
#include "report/sandbox.h"
#include "report/selection.h"

static bool run_report(Database *database, void *context, GError **error) {
    const Reading *reading = context;
    const Arguments *arguments = reading->arguments;
    output_restart(reading->output);
    return sandbox_enter(database, error) &&
           selection_apply(database, (const char *const *)arguments->select, arguments->since,
                           error) &&
           report_run(reading->script, database, (const char *const *)arguments->params,
                      arguments->section, reading->output, error);
}

static ExitStatus print_report(const Arguments *arguments, GError **error) {
    g_autoptr(Report) report =
        report_load(operand(arguments) ? operand(arguments) : "summary", error);
    return report ? print_from_database(arguments, report, run_report, error) : status_for(*error);
}

const Command report_command = {
    .name = "report",
    .operand = "[NAME or FILE.sql]",
    .summary = "Run a report on the database; without a name, the summary",
    .details = "`gpuvet list` names the reports and their files, which you can copy and change.\n"
               "CSV gives one section, by default the main table.\n",
    .examples = "  gpuvet report\n"
                "  gpuvet report --select run:latest --section verdict\n"
                "  gpuvet report --select tag:vendor=acme --since 2026-01-31 --format csv\n"
                "  gpuvet report fleet --db delivery.db\n"
                "  gpuvet report mine.sql --param gpus=4\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_PARAM | OPTION_SECTION | OPTION_ROWS,
    .run = print_report,
};
