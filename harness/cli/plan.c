#include "base/text.h"
#include "cli/command.h"
#include "spec/job.h"

#include <math.h>

static json_t *params_cell(const Param *params, const Value *values) {
    g_autoptr(json_t) object = params_to_json(params, values);
    g_autofree char *line = json_to_line(object);
    return json_string(line);
}

static void tell_time_bound(const Job *job) {
    double limit = 0;
    for (guint i = 0; i < job->cases->len; i++)
        limit += job_case(job, i)->measure.timeout * job->repeats;
    if (job->duplicates > 0)
        notice("cases that the job gives more than once run once: %zu left out", job->duplicates);
    notice("%u case%s, %d repeat%s. Allow %s for each of a node's devices, which take turns; if "
           "every case hung, "
           "the timeouts would bound it at %s.",
           job->cases->len, plural(job->cases->len), job->repeats, plural((guint64)job->repeats),
           format_time(ceil(job_time_bound(job))).text, format_time(ceil(limit)).text);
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
        return status_for(*error);
    output_begin(output, &section);
    for (guint i = 0; i < job->cases->len; i++) {
        const Case *planned = job_case(job, i);
        output_row(output, json_pack("[i s o o s f f]", (int)i + 1, planned->benchmark->name,
                                     params_cell(planned->benchmark->params, planned->params),
                                     params_cell(condition_params, planned->conditions),
                                     backend_names[planned->backend], planned->measure.max_time,
                                     planned->measure.timeout));
    }
    output_end(output);
    if (!output_commit(output, error))
        return EXIT_FAILED;
    tell_time_bound(job);
    return EXIT_OK;
}

const Command plan_command = {
    .name = "plan",
    .operand = "JOB",
    .summary = "Check a job, and list its cases with a bound on their time",
    .details = "It needs no device and no MPI launcher.\n",
    .examples = "  gpuvet plan jobs/fft-fp64.yaml\n"
                "  gpuvet plan jobs/quick.yaml --set 'backend=[cuda, opencl]' --format csv\n",
    .options = OPTION_SET | OPTION_ROWS,
    .run = plan,
};
