#include "cli/output.h"
#include "report/sandbox.h"

static bool run_query(Database *database, void *context, GError **error) {
    const PrintContext *print = context;
    output_restart(print->output);
    return sandbox_enter(database, error) &&
           sandbox_query(database, print->request, print->output, error);
}

static ExitStatus query(const Arguments *arguments, GError **error) {
    return print_from_database(arguments, MISSING_IS_ERROR, run_query, operand(arguments), error);
}

const Command query_command = {
    .name = "query",
    .operand = "SQL",
    .summary = "Run read-only SQL on the database",
    .details = "The main views are runs, devices, results, attempts, samples and metrics.\n"
               "\"SELECT name FROM sqlite_master WHERE type = 'view'\" lists them all.\n",
    .examples =
        "  gpuvet query \"SELECT host, device, params, rate, unit FROM results\"\n"
        "  gpuvet query \"SELECT * FROM results WHERE status <> 'ok'\" --format csv -o bad.csv\n"
        "  gpuvet query \"PRAGMA table_info(results)\"\n",
    .options = OPTION_DB | OPTION_ROWS,
    .run = query,
};
