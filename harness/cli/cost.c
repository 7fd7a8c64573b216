#include "analysis/cost.h"
#include "cli/sql_command.h"

static const char *prepare(const Selection *selection, const Arguments *arguments, GError **error) {
    const CostOptions options = {operand(arguments),     (const char *const *)arguments->work,
                                 arguments->electricity, arguments->years,
                                 arguments->use,         arguments->budget};
    return cost_prepare(selection, &options, error) ? "cost" : NULL;
}

static ExitStatus cost(const Arguments *arguments, GError **error) {
    return run_sql_command(arguments, prepare, false, error);
}

const Command cost_command = {
    .name = "cost",
    .operand = "[QUOTES.csv]",
    .summary = "Rank offers by what a unit of your work costs on each",
    .details = "The file has the columns offer, price and gpu, and may have gpus, servers, watts, "
               "and host or\n"
               "tag. Without a file, the imported offers are ranked. A card that was not measured "
               "is predicted.\n",
    .examples =
        "  gpuvet cost quotes.csv --work 'fft shape=1024x1024 precision=fp64'\n"
        "  gpuvet cost --work 'fft_step weight=100' --work transfer --electricity 0.25 --years 4\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_WORK | OPTION_COST | OPTION_CATALOGUE |
               OPTION_SECTION | OPTION_ROWS,
    .run = cost,
};
