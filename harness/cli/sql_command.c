#include "cli/sql_command.h"

#include "base/text.h"
#include "import/import.h"
#include "report/report.h"
#include "report/sandbox.h"

typedef struct {
    const Arguments *arguments;
    Preparation prepare;
    Output *output;
    int64_t status;
} Answering;

static bool run_script(Database *database, Answering *answering, GError **error) {
    const Arguments *arguments = answering->arguments;
    const Scope scope = {database, (const char *const *)arguments->select, arguments->since};
    output_restart(answering->output);
    const char *name =
        sandbox_enter(database, error) ? answering->prepare(&scope, arguments, error) : NULL;
    g_autoptr(Report) report = name ? report_of_command(name, error) : NULL;
    if (!report || !report_run(report, database, (const char *const *)arguments->params,
                               arguments->section, answering->output, error))
        return false;
    if (output_page(answering->output))
        note_options(output_page(answering->output), arguments);
    return database_script(database, "CREATE TEMP TABLE IF NOT EXISTS exit_status (status)",
                           error) &&
           database_run(database, "SELECT status FROM temp.exit_status", NULL, &answering->status,
                        error);
}

// The cards of --catalogue go into a private copy. `file` is NULL if there is no database.
static bool answer_from(Database *file, void *context, GError **error) {
    const char *cards = ((const Answering *)context)->arguments->catalogue;
    if (file && !cards)
        return run_script(file, context, error);
    g_autoptr(Database) copy = database_private_copy(file, schema_migrations, error);
    return copy && (!cards || import_cards(copy, cards, error)) && run_script(copy, context, error);
}

// A fault in the user's file is told first, also where the database is missing too.
static bool answer_without_database(Answering *answering, bool needs_no_results, GError **error) {
    const char *path = database_path(answering->arguments);
    if (needs_no_results && answering->arguments->db)
        notice("there is no database %s, so this is from the catalogue alone", path);
    const bool answered = answer_from(NULL, answering, error);
    if (needs_no_results || (!answered && has_place((*error)->message)))
        return answered;
    g_clear_error(error);
    return FAIL(error, ERROR_INPUT, "there is no database %s; run a job, or import figures", path);
}

ExitStatus answer(const Arguments *arguments, Preparation prepare, bool needs_no_results,
                  GError **error) {
    const char *path = database_path(arguments);
    g_autoptr(Output) output = open_output(arguments, error);
    Answering answering = {arguments, prepare, output};
    return output &&
                   (g_file_test(path, G_FILE_TEST_EXISTS)
                        ? database_read(path, schema_migrations, answer_from, &answering, error)
                        : answer_without_database(&answering, needs_no_results, error)) &&
                   output_commit(output, error)
               ? (ExitStatus)answering.status
               : status_for(*error);
}
