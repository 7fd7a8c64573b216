#include "cli/command_table.h"

#include "base/text.h"

const Overview overview = {
    .usage = "gpuvet COMMAND [ARGUMENT] [OPTION...]",
    .purpose =
        "Benchmarks GPU machines: runs the cases of a YAML job file on every device, checks each\n"
        "answer, keeps the timings in SQLite, and reports on them.\n",
    .examples = "  mpirun --bind-to none gpuvet run quick\n"
                "  gpuvet report\n"
                "  gpuvet init\n"
                "  gpuvet run --help\n"
                "  gpuvet --version\n",
    .exit_status = "0 success; 1 a case failed, nothing was measured, or the work could not\n"
                   "be done; 2 bad usage or input, and nothing was changed; 3 incomplete.\n",
};

const Command *const commands[] = {&devices_command,
                                   &topology_command,
                                   &list_command,
                                   &init_command,
                                   &plan_command,
                                   &run_command,
                                   &submit_command,
                                   &collect_command,
                                   &merge_command,
                                   &import_command,
                                   &query_command,
                                   &report_command,
                                   &compare_command,
                                   &catalogue_command,
                                   &predict_command,
                                   &cost_command,
                                   &check_command,
                                   &healthcheck_command,
                                   &acknowledge_command,
                                   &prune_command,
                                   &generate_command,
                                   &supervise_command,
                                   NULL};

const Command *command_find(const char *name, GError **error) {
    const char *names[G_N_ELEMENTS(commands)] = {0};
    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;
    const int index = name_find("command", names, name, error);
    return index < 0 ? NULL : commands[index];
}
