#include "base/interrupt.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/submission_table.h"
#include "slurm/collect.h"
#include "slurm/commands.h"
#include "slurm/sbatch.h"
#include "slurm/wait.h"
#include "store/migrate.h"

#include <stdio.h>

static ExitStatus preview(const Job *job, const char *database, GError **error) {
    g_autoptr(Submission) submission = submission_new(database);
    g_autoptr(GArray) planned_jobs = plan_slurm_jobs(job, true, error);
    g_autoptr(GPtrArray) scripts =
        planned_jobs ? submission_prepare(submission, job, planned_jobs, error) : NULL;
    if (!scripts)
        return exit_status_for(*error);
    for (guint i = 0; i < scripts->len; i++)
        printf("%s%s", i ? "\n" : "", (const char *)g_ptr_array_index(scripts, i));
    log_notice("%u script%s; nothing was submitted or written", scripts->len, plural(scripts->len));
    return fflush(stdout) == 0 ? EXIT_OK : EXIT_FAILED;
}

static Submission *find_or_create(const Arguments *arguments, const Job *job, GError **error) {
    const char *database = database_path(arguments);
    if (!schema_check(database, true, schema_migrations, error))
        return NULL;
    if (!slurm_is_installed()) {
        FAIL(error, ERROR_FAILED,
             "sbatch is not on the PATH. Without Slurm, use `gpuvet run`; --dry-run shows the "
             "scripts");
        return NULL;
    }
    if (arguments->resume)
        return submission_find(database, arguments->resume, job ? job->name : NULL, error);
    g_autoptr(Submission) submission = submission_new(database);
    g_autoptr(GArray) planned_jobs = plan_slurm_jobs(job, false, error);
    return planned_jobs && submission_create(submission, job, planned_jobs, error)
               ? g_steal_pointer(&submission)
               : NULL;
}

// Options for sbatch stay with the submission, until a resume gives others.
static bool keep_options(Submission *submission, const Arguments *arguments, GError **error) {
    json_put(submission->record, "retry_failed", json_boolean(arguments->retry_failed));
    if (arguments->rest) {
        json_t *options = json_array();
        for (char **word = arguments->rest; *word; word++)
            json_array_append_new(options, json_text(*word));
        json_put(submission->record, "sbatch", options);
    }
    return submission_save(submission, error);
}

// Waits for the jobs. Once every job has ended, the Slurm job that would collect their results is
// no longer needed, and is cancelled.
static bool wait_for(const Submission *submission, GError **error) {
    if (!submission_wait(submission, error) || !collect(submission, true, error))
        return false;
    g_autoptr(json_t) queue = slurm_queue(NULL);
    for (int number = 1; number <= submission_size(submission); number++) {
        const JobStatus status = job_status(submission, number, queue);
        if (is_queued(&status))
            return true;
    }
    const JobStatus collector = job_status(submission, COLLECTOR, queue);
    if (is_queued(&collector))
        slurm_cancel(collector.slurm_job_id);
    return true;
}

static ExitStatus submit(const Arguments *arguments, GError **error) {
    if (arguments->resume ? arguments->dry_run || arguments->set : !operand(arguments)) {
        FAIL(error, ERROR_INPUT, "%s",
             arguments->resume
                 ? "--resume sends the scripts as they were, so it takes no --set or --dry-run"
                 : "submit needs its JOB; see gpuvet submit --help");
        return EXIT_BAD_INPUT;
    }
    // A submission that is resumed by id has its own copy of the job, so the job file is not read.
    const bool reads_job = operand(arguments) && !(arguments->resume && arguments->resume[0]);
    g_autoptr(Job) job =
        reads_job ? job_load(operand(arguments), (const char *const *)arguments->set, true, error)
                  : NULL;
    g_autoptr(Output) output = job || !reads_job ? open_output(arguments, error) : NULL;
    if (!output)
        return exit_status_for(*error);
    if (arguments->dry_run)
        return preview(job, database_path(arguments), error);

    interrupt_block();
    g_autoptr(Submission) submission = find_or_create(arguments, job, error);
    if (!submission)
        return exit_status_for(*error);
    // Collecting first shows that the database can be written, before any job relies on that.
    if (!keep_options(submission, arguments, error) || !collect(submission, true, error))
        return EXIT_FAILED;
    log_notice("submission %.8s: %d job%s, with scripts and logs in %s", submission->id,
               submission_size(submission), plural((guint64)submission_size(submission)),
               submission->folder);
    if (!submission_send(submission, error) || !collect(submission, true, error) ||
        (arguments->wait && !wait_for(submission, error)))
        return EXIT_FAILED;
    return print_submission(submission, arguments->wait, output, error);
}

const Command submit_command = {
    .name = "submit",
    .operand = "[JOB]",
    .rest = "SBATCH_OPTION",
    .summary = "Submit a job to Slurm, as its `slurm` section says",
    .details = "Each Slurm job writes its results to its own file, which is then merged into the\n"
               "database. --resume submits again the Slurm jobs that never ran or did not "
               "finish.\n" JOB_OPERAND_HELP,
    .examples = "  gpuvet submit acceptance --dry-run\n"
                "  gpuvet submit acceptance --set slurm.partition=new --db delivery.db\n"
                "  gpuvet submit job.yaml --set 'slurm.nodes=[1, 2]' --wait -- --account=hpc\n"
                "  gpuvet submit --resume=1a2b3c4d --db delivery.db\n",
    .options = OPTION_DB | OPTION_SET | OPTION_SUBMIT | OPTION_ROWS,
    .run = submit,
};
