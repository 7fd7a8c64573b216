#include "store/merge.h"
#include "base/text.h"
#include "cli/options.h"
#include "store/atomic_update.h"

typedef struct {
    char *const *files;
    json_t *tags;
    Output *output;
    GPtrArray *notices;
} MergeContext;

static bool merge_files(Database *copy, void *context, GError **error) {
    static const char *const columns[] = {"file",    "runs",        "new_runs",
                                          "results", "new_results", NULL};
    static const Section section = {.columns = columns};
    const MergeContext *request = context;
    output_begin(request->output, &section);
    for (char *const *file = request->files; *file; file++) {
        Merged merged;
        if (!merge_file(copy, *file, request->tags, &merged, request->notices, error))
            return false;
        output_row(request->output,
                   json_pack("[o I I I I]", json_text(*file), (json_int_t)merged.runs,
                             (json_int_t)merged.new_runs, (json_int_t)merged.results,
                             (json_int_t)merged.new_results));
    }
    output_end(request->output);
    return true;
}

static ExitStatus merge(const Arguments *arguments, GError **error) {
    g_autoptr(json_t) tags = read_tags(arguments, error);
    g_autoptr(Output) output = tags ? open_output(arguments, error) : NULL;
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    MergeContext request = {arguments->operands, tags, output, notices};
    if (!output ||
        !database_update_atomic(database_path(arguments), true, merge_files, &request, error))
        return exit_status_for(*error);
    for (guint i = 0; i < notices->len; i++)
        log_notice("%s", (const char *)notices->pdata[i]);
    return output_commit(output, error) ? EXIT_OK : exit_status_for(*error);
}

const Command merge_command = {
    .name = "merge",
    .operand = "FILE...",
    .summary = "Add other gpuvet databases to the database",
    .details =
        "If one file has an error, no file is merged. The order of the files does not matter,\n"
        "and merging a file again adds no duplicates. A newer copy of a run updates the older.\n"
        "A merge changes no data sheet or offer that the database has, and no run that was\n"
        "completed in it.\n",
    .examples = "  gpuvet merge node*.db --db all.db\n"
                "  gpuvet merge from-acme.db --tag vendor=acme\n",
    .options = OPTION_DB | OPTION_TAG | OPTION_ROWS,
    .run = merge,
};
