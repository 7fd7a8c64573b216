#include "slurm/collect.h"
#include "cli/output.h"
#include "cli/submission_table.h"

static ExitStatus collect_submission(const Arguments *arguments, GError **error) {
    g_autoptr(Output) output = open_output(arguments, error);
    g_autoptr(Submission) submission =
        output ? submission_find(database_path(arguments),
                                 operand(arguments) ? operand(arguments) : "", NULL, error)
               : NULL;
    if (!submission || !collect(submission, true, error))
        return exit_status_for(*error);
    return print_submission(submission, true, output, error);
}

const Command collect_command = {
    .name = "collect",
    .operand = "[SUBMISSION]",
    .summary = "Merge the results of submitted Slurm jobs, and show each job's state",
    .details =
        "Slurm jobs normally merge their own results. SUBMISSION is the id that `gpuvet submit`\n"
        "printed; the default is the newest submission. The exit status is the worst of the\n"
        "jobs' statuses.\n",
    .examples = "  gpuvet collect\n"
                "  gpuvet collect 1a2b3c4d --db delivery.db --format csv\n",
    .options = OPTION_DB | OPTION_ROWS,
    .run = collect_submission,
};
