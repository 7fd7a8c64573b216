#include "base/text.h"
#include "cli/output.h"
#include "spec/job.h"

#include <math.h>

// Returns the object as a JSON string, and releases the object.
static json_t *json_cell(json_t *object) {
    g_autofree char *line = json_to_line(object);
    json_decref(object);
    return json_string(line);
}

static void log_time_bound(const Job *job) {
    const TimeBound one = job_time_bound(job, 1, 1);
    if (job->duplicates > 0)
        log_notice("cases that the job gives more than once run once: %zu left out",
                   job->duplicates);
    log_notice(
        "%u case%s, %d repeat%s. Allow %s for a node with one device, and %s for one with %d. "
        "If every case hung, the timeouts would bound the first at %s.",
        job->cases->len, plural(job->cases->len), job->repeats, plural((guint64)job->repeats),
        format_time(ceil(one.allowed)).text,
        format_time(ceil(job_time_bound(job, 1, USUAL_GPUS).allowed)).text, USUAL_GPUS,
        format_time(ceil(one.worst)).text);
    enum { FEW_NODES = 4, MANY_NODES = 128 };
    const double few = job_time_bound(job, FEW_NODES, USUAL_GPUS).allowed,
                 many = job_time_bound(job, MANY_NODES, USUAL_GPUS).allowed;
    if (few != many || many != job_time_bound(job, 1, USUAL_GPUS).allowed)
        log_notice("The rounds of all_pairs depend on the number of nodes. With %d devices in "
                   "each, allow %s for %d nodes, and %s for %d.",
                   USUAL_GPUS, format_time(ceil(few)).text, FEW_NODES, format_time(ceil(many)).text,
                   MANY_NODES);
}

static ExitStatus plan(const Arguments *arguments, GError **error) {
    static const char *const columns[] = {"case_number",     "benchmark", "params",
                                          "conditions",      "backend",   "max_seconds",
                                          "timeout_seconds", NULL};
    static const Section section = {.columns = columns};
    g_autoptr(Job) job =
        job_load(operand(arguments), (const char *const *)arguments->set, true, error);
    g_autoptr(Output) output = job ? open_output(arguments, error) : NULL;
    if (!output)
        return exit_status_for(*error);
    output_begin(output, &section);
    for (guint i = 0; i < job->cases->len; i++) {
        const Case *planned = job_case(job, i);
        output_row(output,
                   json_pack("[i s o o s f f]", (int)i + 1, planned->benchmark->name,
                             json_cell(params_to_json(planned->benchmark->params, planned->params)),
                             json_cell(output_is_text(output)
                                           ? conditions_changed(planned->conditions)
                                           : params_to_json(condition_params, planned->conditions)),
                             backend_names[planned->backend], planned->measure.max_time,
                             planned->measure.timeout));
    }
    output_end(output);
    if (!output_commit(output, error))
        return EXIT_FAILED;
    log_time_bound(job);
    return EXIT_OK;
}

const Command plan_command = {
    .name = "plan",
    .operand = "JOB",
    .summary = "Check a job file, list its cases, and estimate how long they can take",
    .details =
        "Nothing is measured, so no device and no MPI launcher is needed.\n" JOB_OPERAND_HELP,
    .examples = "  gpuvet plan fft-fp64\n"
                "  gpuvet plan job.yaml --set 'backend=[cuda, opencl]' --format csv\n",
    .options = OPTION_SET | OPTION_ROWS,
    .run = plan,
};
