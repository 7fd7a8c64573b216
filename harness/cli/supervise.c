#include "slurm/supervise.h"
#include "base/interrupt.h"
#include "cli/options.h"

#include <stdlib.h>

static ExitStatus supervise_job(const Arguments *arguments, GError **error) {
    interrupt_block();
    const char *id = getenv("GPUVET_SUBMISSION"), *job_number = getenv("GPUVET_SUBMISSION_JOB");
    uint64_t number = 0;
    if (!id || !job_number || !parse_count(job_number, &number, NULL) || !arguments->rest ||
        !arguments->rest[0]) {
        FAIL(error, ERROR_INPUT,
             "supervise is for the batch scripts of `gpuvet submit`; see its --help");
        return EXIT_BAD_INPUT;
    }
    g_autoptr(Submission) submission = submission_find(database_path(arguments), id, NULL, error);
    if (!submission) {
        g_prefix_error(error, "is the database on a file system that the nodes share? ");
        return EXIT_FAILED;
    }
    return supervise(submission, (int)number, (const char *const *)arguments->rest, error);
}

const Command supervise_command = {
    .name = "supervise",
    .rest = "LAUNCH_COMMAND",
    .summary = "Supervise one Slurm job (used by the batch scripts that submit writes)",
    .details =
        "Runs LAUNCH_COMMAND, shows its progress, merges its results, and requeues the Slurm\n"
        "job if it was interrupted. The variables GPUVET_SUBMISSION and GPUVET_SUBMISSION_JOB\n"
        "identify the job.\n",
    .examples = "  gpuvet supervise --db delivery.db -- srun gpuvet run job.yaml --db 1.live\n",
    .options = OPTION_DB,
    .run = supervise_job,
};
