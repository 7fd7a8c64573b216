#include "run/run.h"
#include "base/text.h"
#include "cli/command.h"
#include "run/interrupt.h"

static bool print_summary(const RunSummary *summary, const Job *job, const char *path,
                          Output *output, GError **error) {
    static const char *const columns[] = {"run_id",  "job",    "state",    "ok",
                                          "skipped", "failed", "database", NULL};
    static const Section section = {.columns = columns};
    if (!summary->complete)
        notice("interrupted; %s",
               summary->run_id[0] ? "the results so far are kept" : "nothing had been measured");
    else if (summary->ok == 0)
        notice("nothing was measured; `gpuvet report` gives the reasons");
    output_begin(output, &section);
    if (summary->run_id[0])
        output_row(output, json_pack("[s o s I I I o]", summary->run_id, json_text(job->name),
                                     summary->complete ? "complete" : "interrupted",
                                     (json_int_t)summary->ok, (json_int_t)summary->skipped,
                                     (json_int_t)summary->failed, json_text(path)));
    output_end(output);
    return output_commit(output, error);
}

// All input is checked before the database is opened, which may create it.
static ExitStatus coordinate(Agent *agent, const Arguments *arguments, GError **error) {
    const char *path = database_path(arguments);
    g_autoptr(Job) job = job_load(arguments->operand, (const char *const *)arguments->set, error);
    g_autoptr(Output) output = job ? open_output(arguments, error) : NULL;
    g_autoptr(Database) database =
        output ? database_open(path, DATABASE_WRITE, schema_migrations, error) : NULL;
    if (!database)
        return status_for(*error);
    RunSummary summary;
    return run_coordinate(agent, job, database, &summary, error) &&
                   print_summary(&summary, job, path, output, error)
               ? summary.status
               : EXIT_FAILED;
}

static ExitStatus lead(Agent *agent, const Arguments *arguments) {
    g_autoptr(GError) error = NULL;
    const ExitStatus status = coordinate(agent, arguments, &error);
    // Now, since a launcher kills every rank once the first has ended badly.
    if (error)
        print_error(error);
    run_dismiss(agent, status);
    return status;
}

static ExitStatus run(const Arguments *arguments, GError **error) {
    interrupt_block();
    Comm comm;
    ExitStatus status = EXIT_FAILED;
    if (comm_start(&comm, error)) {
        Agent agent;
        agent_start(&agent, &comm);
        status = comm.rank == COORDINATOR_RANK ? lead(&agent, arguments) : run_serve(&agent);
    }
    comm_finish(&comm);
    return status;
}

const Command run_command = {
    .name = "run",
    .operand = "JOB",
    .summary = "Measure a job's cases on every device, into the database",
    .details =
        "It runs alone, or under mpirun or srun: one rank a node and one rank a GPU both\n"
        "measure every GPU once. Progress goes to standard error, and one row about the run\n"
        "to standard output.\n",
    .examples = "  gpuvet run jobs/quick.yaml\n"
                "  mpirun gpuvet run jobs/fft-fp64.yaml --db fft.db --set measure.max_time=5s\n"
                "  srun --mpi=pmix -N 4 gpuvet run jobs/quick.yaml --set tags.vendor=acme\n",
    .options = OPTION_DB | OPTION_SET | OPTION_ROWS,
    .run = run,
};
