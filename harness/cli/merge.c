#include "store/merge.h"
#include "base/text.h"
#include "cli/output.h"
#include "report/extract.h"

typedef struct {
    const Arguments *arguments;
    json_t *tags;
    Output *output;
    GPtrArray *notices;
} MergeContext;

static bool keep_selection(Database *file, void *context, GError **error) {
    const Selection selection = selection_of(((const MergeContext *)context)->arguments, file);
    return extract_selection(&selection, error);
}

static bool merge_files(Database *copy, void *context, GError **error) {
    static const char *const columns[] = {"file",    "runs",        "new_runs",
                                          "results", "new_results", NULL};
    static const Section section = {.columns = columns};
    const MergeContext *request = context;
    const Arguments *arguments = request->arguments;
    const bool selects = arguments->select || arguments->since || arguments->until;
    const MergeOptions options = {request->tags, selects ? keep_selection : NULL, context};
    int64_t runs = 0;
    output_begin(request->output, &section);
    for (char *const *file = arguments->operands; *file; file++) {
        Merged merged;
        if (!merge_file(copy, *file, options, &merged, request->notices, error))
            return false;
        runs += merged.runs;
        output_row(request->output,
                   json_pack("[o I I I I]", json_text(*file), (json_int_t)merged.runs,
                             (json_int_t)merged.new_runs, (json_int_t)merged.results,
                             (json_int_t)merged.new_results));
    }
    output_end(request->output);
    return runs > 0 || !selects ||
           FAIL(error, ERROR_INPUT,
                "the selection matches nothing in the files; the view `inventory` lists their "
                "cards");
}

static ExitStatus merge(const Arguments *arguments, GError **error) {
    g_autoptr(json_t) tags = read_tags(arguments, error);
    g_autoptr(Output) output = tags ? open_output(arguments, error) : NULL;
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    MergeContext request = {arguments, tags, output, notices};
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
        "completed in it. With a selection, only that part of each file is merged: to give a\n"
        "vendor one card's data alone, select the card and name a new database.\n",
    .examples = "  gpuvet merge node*.db --db all.db\n"
                "  gpuvet merge from-acme.db --tag vendor=acme\n"
                "  gpuvet merge gpuvet.db --select host:node001 --db node001.db\n",
    .options = OPTION_DB | OPTION_TAG | OPTION_SELECT | OPTION_ROWS,
    .run = merge,
};
