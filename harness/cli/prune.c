#include "store/prune.h"
#include "cli/output.h"
#include "report/filter.h"
#include "store/atomic_update.h"

typedef struct {
    const char *until;
    Output *output;
} PruneContext;

static bool prune_copy(Database *copy, void *context, GError **error) {
    static const char *const columns[] = {"pruned_results", "samples",   "readings",
                                          "old_bytes",      "new_bytes", NULL};
    static const Section section = {.columns = columns};
    const PruneContext *request = context;
    g_autoptr(json_t) pruned = prune_before(copy, request->until, error);
    if (!pruned)
        return false;
    output_begin(request->output, &section);
    output_members(request->output, pruned);
    output_end(request->output);
    return true;
}

static ExitStatus prune(const Arguments *arguments, GError **error) {
    if (!arguments->before) {
        FAIL(error, ERROR_INPUT,
             "prune needs --before DATE, such as --before 2026-01-31 or --before 90d");
        return EXIT_BAD_INPUT;
    }
    const char *path = database_path(arguments);
    g_autofree char *until = filter_read_time("--before", arguments->before, "", error);
    g_autoptr(Output) output = until ? open_output(arguments, error) : NULL;
    PruneContext request = {until, output};
    return output && schema_check(path, false, schema_migrations, error) &&
                   database_update_atomic(path, true, prune_copy, &request, error) &&
                   output_commit(output, error)
               ? EXIT_OK
               : exit_status_for(*error);
}

const Command prune_command = {
    .name = "prune",
    .summary = "Drop old samples and sensor readings, to make the database smaller",
    .details =
        "Every result stays, with its rate, interval and metrics, so no verdict and no history\n"
        "changes. The file is rewritten, which takes room for two more copies of it. A run that\n"
        "is writing to the database waits meanwhile.\n",
    .examples = "  gpuvet prune --before 2026-01-31\n"
                "  gpuvet prune --before 90d\n",
    .options = OPTION_DB | OPTION_BEFORE | OPTION_ROWS,
    .run = prune,
};
