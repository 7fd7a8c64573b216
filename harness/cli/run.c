#include "base/interrupt.h"
#include "base/text.h"
#include "cli/output.h"
#include "cli/run_brief.h"
#include "run/coordinator.h"
#include "slurm/environment.h"

static void log_next_step(const RunSummary *summary, const RunRecorder *recorder) {
    if (summary->began && !summary->complete && slurm_context().submission_id)
        log_notice("stopped, with the results so far kept");
    else if (summary->began && !summary->complete)
        log_notice("stopped, with the results so far kept. To go on, run the same command with "
                   "--resume=%.8s",
                   recorder->run.uuid);
    else if (!summary->began)
        log_notice("stopped before anything was measured");
    else if (summary->totals.ok == 0)
        log_notice("nothing was measured; `gpuvet report` gives the reasons");
}

static bool print_summary(const RunSummary *summary, const Job *job, const RunRecorder *recorder,
                          Output *output, GError **error) {
    static const char *const columns[] = {"run_id",  "job",    "state",    "ok",
                                          "skipped", "failed", "database", NULL};
    static const Section section = {.columns = columns};
    const RunTotals *totals = &summary->totals;
    output_begin(output, &section);
    if (summary->began)
        output_row(output,
                   json_pack("[s o s I I I o]", recorder->run.uuid, json_text(job->name),
                             summary->complete ? "complete" : "interrupted", (json_int_t)totals->ok,
                             (json_int_t)totals->skipped, (json_int_t)totals->failed,
                             json_text(recorder->writer->path)));
    output_end(output);
    return output_commit(output, error);
}

// All input is checked before the database is opened, which may create it. `finished_run` gets the
// id of a run that is complete.
static ExitStatus coordinate(Heartbeat *heartbeat, const Arguments *arguments, char **finished_run,
                             GError **error) {
    const char *path = database_path(arguments);
    const ResumeOptions resume_options = {arguments->resume, arguments->retry_failed};
    g_autoptr(Job) job =
        job_load(operand(arguments), (const char *const *)arguments->set, false, error);
    g_autoptr(Output) output = job ? open_output(arguments, error) : NULL;
    const bool must_exist = resume_options.resume && resume_options.resume[0];
    if (!output || (must_exist && !schema_check(path, false, schema_migrations, error)))
        return exit_status_for(*error);
    g_autoptr(Writer) writer = writer_open(path, schema_migrations, error);
    RunRecorder recorder;
    if (!writer || !run_select(&recorder, writer, job, resume_options, error))
        return interrupt_pending() ? EXIT_INCOMPLETE : exit_status_for(*error);

    RunSummary summary;
    const bool ran = run_coordinate(heartbeat, job, &recorder, &summary, error);
    if (ran || summary.began)
        log_next_step(&summary, &recorder);
    if (!ran || !print_summary(&summary, job, &recorder, output, error))
        return interrupt_pending() ? EXIT_INCOMPLETE : EXIT_FAILED;
    if (summary.complete)
        *finished_run = g_strdup(recorder.run.uuid);
    return summary.status;
}

// `orderly` is cleared if some rank has stopped answering.
static ExitStatus run_rank(Comm *comm, const Arguments *arguments, bool *orderly) {
    g_autoptr(GError) error = NULL;
    g_auto(Agent) agent;
    agent_start(&agent, comm);
    if (comm->rank != COORDINATOR_RANK) {
        if ((*orderly = run_serve(&agent, &error)))
            return agent.status;
        print_error(error);
        return EXIT_INCOMPLETE;
    }
    Heartbeat heartbeat;
    heartbeat_init(&heartbeat, &agent);
    g_autofree char *finished_run = NULL;
    const ExitStatus status = coordinate(&heartbeat, arguments, &finished_run, &error);
    // The error is printed now, since a launcher kills every rank once one has exited with a
    // failure.
    if (error)
        print_error(error);
    *orderly = heartbeat_shutdown(&heartbeat, status);
    heartbeat_clear(&heartbeat);
    // The other ranks wait in comm_finish() meanwhile, and no longer expect a heartbeat.
    if (finished_run)
        print_run_brief(arguments, finished_run);
    return status;
}

static ExitStatus run(const Arguments *arguments, GError **error) {
    interrupt_block();
    Comm comm;
    bool orderly = true;
    const ExitStatus status =
        comm_start(&comm, error) ? run_rank(&comm, arguments, &orderly) : EXIT_FAILED;
    if (!orderly || comm.abandoned.length > 0)
        comm_abort(status);
    comm_finish(&comm);
    return status;
}

const Command run_command = {
    .name = "run",
    .operand = "JOB",
    .summary = "Measure a job's cases on every device, and store the results",
    .details =
        "Run it directly, or under mpirun or srun. With one rank per node or one rank per GPU,\n"
        "every GPU is measured once. Progress goes to standard error. Standard output gets a row\n"
        "of counts and, in the table format, the main figures. The signals TERM, INT and USR1\n"
        "stop the run so that it can be resumed.\n" JOB_OPERAND_HELP,
    .examples = "  gpuvet run quick\n"
                "  mpirun gpuvet run job.yaml --db fft.db --set measure.max_time=5s\n"
                "  srun --mpi=pmix -N 4 gpuvet run quick --set tags.vendor=acme\n"
                "  gpuvet run quick --resume --retry-failed\n",
    .options = OPTION_DB | OPTION_SET | OPTION_RUN | OPTION_ROWS,
    .run = run,
};
