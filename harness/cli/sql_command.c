#include "cli/sql_command.h"

#include "cli/output.h"
#include "import/import.h"
#include "report/report.h"
#include "report/sandbox.h"

static bool run_script(Database *database, PrintContext *print, GError **error) {
    const Arguments *arguments = print->arguments;
    const PrepareFn prepare = *(const PrepareFn *)print->request;
    const Selection selection = selection_of(arguments, database);
    output_restart(print->output);
    const char *name =
        sandbox_enter(database, error) ? prepare(&selection, arguments, error) : NULL;
    g_autoptr(Report) report = name ? report_of_command(name, error) : NULL;
    if (!report || !report_select(report, &selection, error) ||
        !report_run(report, database, (const char *const *)arguments->params, arguments->section,
                    print->output, error))
        return false;
    if (output_page(print->output))
        add_options_to_subtitle(output_page(print->output), arguments);
    print->gate = (Gate){0};
    return gate_add_report(&print->gate, report, database, error);
}

// The GPU models of --catalogue go into a private copy of the database.
static bool run_on_database(Database *database, void *context, GError **error) {
    PrintContext *print = context;
    const char *catalogue_path = print->arguments->catalogue;
    if (!catalogue_path)
        return run_script(database, print, error);
    g_autoptr(Database) copy = database_private_copy(database, schema_migrations, error);
    return copy && import_gpu_models(copy, catalogue_path, error) && run_script(copy, print, error);
}

ExitStatus run_sql_command(const Arguments *arguments, PrepareFn prepare, bool needs_no_results,
                           GError **error) {
    return print_from_database(arguments,
                               needs_no_results ? MISSING_IS_EMPTY : MISSING_IS_ERROR_AFTER_INPUT,
                               run_on_database, &prepare, error);
}
