#include "store/catalogue.h"
#include "cli/sql_command.h"
#include "store/gpu_names.h"

static const char *prepare(const Selection *selection, const Arguments *arguments, GError **error) {
    g_autoptr(json_t) models = catalogue_models(selection->database, error);
    bool ok =
        models && database_script(selection->database, "CREATE TEMP TABLE named (gpu)", error);
    for (char **name = arguments->operands; ok && *name; name++) {
        const json_t *model = gpu_model_find(models, *name, error);
        ok = model && database_run(selection->database, "INSERT INTO temp.named VALUES (:gpu)",
                                   model, NULL, error);
    }
    return ok ? "catalogue" : NULL;
}

static ExitStatus list_gpu_models(const Arguments *arguments, GError **error) {
    return run_sql_command(arguments, prepare, true, error);
}

const Command catalogue_command = {
    .name = "catalogue",
    .operand = "[GPU]...",
    .summary = "List the data sheets of the GPU models that gpuvet knows",
    .details =
        "--section sources says where the numbers come from. To add or correct GPU models,\n"
        "write a CSV file with the same columns. Pass it with --catalogue for one command, or\n"
        "store it in the database with `gpuvet import`.\n",
    .examples = "  gpuvet catalogue gtx980ti 'NVIDIA H100 80GB HBM3'\n"
                "  gpuvet catalogue --format csv -o cards.csv\n",
    .options = OPTION_DB | OPTION_CATALOGUE | OPTION_SECTION | OPTION_ROWS,
    .run = list_gpu_models,
};
