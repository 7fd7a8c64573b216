#include "report/report.h"
#include "cli/command.h"
#include "report/sandbox.h"
#include "report/selection.h"

static ExitStatus print_report(const Arguments *arguments, GError **error) {
    g_autoptr(Report) report =
        report_load(arguments->operand ? arguments->operand : "summary", error);
    g_autoptr(Output) output = report ? open_output(arguments, error) : NULL;
    g_autoptr(Database) database =
        output ? database_open(database_path(arguments), DATABASE_READ, schema_migrations, error)
               : NULL;
    if (!database || !sandbox_enter(database, error) ||
        !selection_apply(database, (const char *const *)arguments->select, arguments->since,
                         error) ||
        !report_run(report, database, (const char *const *)arguments->params, arguments->section,
                    output, error))
        return status_for(*error);
    g_clear_pointer(&database, database_close); // a pager must not keep a run from writing
    return output_commit(output, error) ? EXIT_OK : EXIT_FAILED;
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
                "  gpuvet report mine.sql --param gpus=4\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_REPORT | OPTION_ROWS,
    .run = print_report,
};
