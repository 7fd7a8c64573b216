#include "cli/run_brief.h"

#include "analysis/report_dispatch.h"
#include "base/text.h"
#include "cli/output.h"
#include "report/sandbox.h"

#include <stdio.h>

typedef struct {
    const char *selection;
    Output *output;
} RunBrief;

static bool read_brief(Database *database, void *context, GError **error) {
    const RunBrief *brief = context;
    const ReportRequest request = {{database, (const char *const[]){brief->selection, NULL}},
                                   .output = brief->output};
    output_restart(brief->output);
    g_autoptr(Report) report = report_load("summary", error);
    return report && sandbox_enter(database, error) && report_dispatch_run(report, &request, error);
}

static bool print_brief(const Arguments *arguments, const char *run_id, GError **error) {
    g_autoptr(Output) output = output_open(FORMAT_TABLE, NULL, error);
    if (!output)
        return false;
    g_autofree char *selection = g_strconcat("run:", run_id, NULL);
    g_autofree char *sentence = g_strdup_printf(
        "For the full tables, run 'gpuvet report --select run:%.8s --all'.", run_id);
    g_autofree char *footer = brief_footer(arguments, sentence);
    output_set_footer(output, footer);
    RunBrief brief = {selection, output};
    return database_read(database_path(arguments), schema_migrations, read_brief, &brief, error) &&
           putchar('\n') != EOF && output_commit(output, error);
}

void print_run_brief(const Arguments *arguments, const char *run_id) {
    const bool is_table =
        !arguments->format || name_index(format_names, arguments->format) == FORMAT_TABLE;
    g_autoptr(GError) error = NULL;
    if (is_table && !arguments->output && !print_brief(arguments, run_id, &error))
        log_notice("the results are stored, but could not be shown: %s",
                   error ? error->message : "cannot write the output");
}
