#include "analysis/predict.h"
#include "cli/sql_command.h"

// "--to A B" leaves B among the operands.
static const char *prepare(const Selection *selection, const Arguments *arguments, GError **error) {
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    for (char **name = arguments->to; name && *name; name++)
        g_ptr_array_add(targets, *name);
    for (char **name = arguments->operands; arguments->to && *name; name++)
        g_ptr_array_add(targets, *name);
    g_ptr_array_add(targets, NULL);
    const PredictOptions options = {arguments->from, arguments->precision, arguments->value,
                                    (const char *const *)targets->pdata,
                                    (const char *const *)arguments->work};
    return predict_prepare(selection, &options, error);
}

static ExitStatus predict(const Arguments *arguments, GError **error) {
    return run_sql_command(arguments, prepare, true, error);
}

const Command predict_command = {
    .name = "predict",
    .operand = "[--from GPU] --to GPU...",
    .summary = "Predict results on other GPU models from measured or published ones",
    .details =
        "If the database has results of the --from GPU, each is predicted with an 80% interval.\n"
        "If it has none, or with --value, the output is the ratios of the GPUs' peak arithmetic\n"
        "rates and memory bandwidths.\n",
    .examples = "  gpuvet predict --to 'RTX 2080 Ti' GV100 --precision fp64\n"
                "  gpuvet predict --from 'Quadro FX 4600' --to '8800 GTX' --value '38 GFLOP/s'\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_PREDICT | OPTION_WORK | OPTION_CATALOGUE |
               OPTION_ALL | OPTION_SECTION | OPTION_ROWS,
    .run = predict,
};
