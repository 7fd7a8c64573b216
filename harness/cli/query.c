#include "cli/command.h"
#include "report/sandbox.h"

static ExitStatus query(const Arguments *arguments, GError **error) {
    g_autoptr(Output) output = open_output(arguments, error);
    g_autoptr(Database) database =
        output ? database_open(database_path(arguments), DATABASE_READ, schema_migrations, error)
               : NULL;
    if (!database || !sandbox_enter(database, error) ||
        !sandbox_query(database, arguments->operand, output, error))
        return status_for(*error);
    g_clear_pointer(&database, database_close); // a pager must not keep a run from writing
    return output_commit(output, error) ? EXIT_OK : EXIT_FAILED;
}

const Command query_command = {
    .name = "query",
    .operand = "SQL",
    .summary = "Run read-only SQL on the database",
    .details =
        "The views are runs, hosts, devices, problems, results, attempts, samples, metrics,\n"
        "device_groups, links and offers.\n",
    .examples =
        "  gpuvet query \"SELECT host, device, params, rate, unit FROM results\"\n"
        "  gpuvet query \"SELECT * FROM results WHERE status <> 'ok'\" --format csv -o bad.csv\n"
        "  gpuvet query \"PRAGMA table_info(results)\"\n",
    .options = OPTION_DB | OPTION_ROWS,
    .run = query,
};
