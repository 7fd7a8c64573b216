#include "slurm/sbatch.h"

#include "base/interrupt.h"
#include "base/text.h"
#include "slurm/commands.h"
#include "slurm/mpi_type.h"
#include "slurm/script.h"
#include "store/lock.h"

#include <unistd.h>

GPtrArray *submission_prepare(Submission *submission, const Job *job, const GArray *planned_jobs,
                              GError **error) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *seconds = g_date_time_format(now, "%Y-%m-%dT%H:%M:%S");
    json_t *jobs = json_array();
    submission->record =
        json_pack("{so sO so si so}", "job", json_text(job->name), "tags", job->tags, "submitted",
                  json_sprintf("%s.%03dZ", seconds, g_date_time_get_microsecond(now) / 1000),
                  "requeues", job->slurm->requeues, "jobs", jobs);
    const char *mpi_type = slurm_uses_srun(job->slurm) && slurm_offers_mpi_type(own_mpi_type())
                               ? own_mpi_type()
                               : NULL;
    g_autoptr(GPtrArray) scripts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < planned_jobs->len; i++) {
        const PlannedJob *planned = &g_array_index(planned_jobs, PlannedJob, i);
        g_autofree char *label = planned_job_label(planned);
        json_array_append_new(jobs, json_pack("{so so so si}", "label", json_text(label), "node",
                                              json_text(planned->node), "partition",
                                              json_text(planned->shape.partition), "nodes",
                                              planned->shape.nodes));
        char *script = script_for_job(job, submission, planned, (int)i + 1, mpi_type, error);
        if (!script)
            return NULL;
        g_ptr_array_add(scripts, script);
    }
    return g_steal_pointer(&scripts);
}

bool submission_create(Submission *submission, const Job *job, const GArray *planned_jobs,
                       GError **error) {
    g_autoptr(GPtrArray) scripts = submission_prepare(submission, job, planned_jobs, error);
    g_autofree char *collector =
        scripts ? script_for_collector(job, submission, &g_array_index(planned_jobs, PlannedJob, 0),
                                       error)
                : NULL;
    g_autofree char *copy = submission_job_copy(submission, job);
    bool ok = collector && write_whole_file(copy, job->text, error);
    for (guint number = 0; ok && number <= scripts->len; number++) {
        g_autofree char *path = submission_file(submission, (int)number, "sbatch");
        ok = write_whole_file(
            path, number == COLLECTOR ? collector : g_ptr_array_index(scripts, number - 1), error);
    }
    return ok && submission_save(submission, error);
}

// For a sweep, returns an object that says for each node why it takes no jobs, or has null.
static json_t *node_troubles(const Submission *submission) {
    g_autoptr(json_t) nodes =
        json_text_at(submission_job(submission, 1), "node")[0] ? slurm_nodes(NULL) : NULL;
    json_t *troubles = nodes ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(nodes); i++)
        json_object_set(troubles, json_text_at(json_array_get(nodes, i), "node"),
                        json_object_get(json_array_get(nodes, i), "trouble"));
    return troubles;
}

static json_t *send_one(const Submission *submission, int number, const json_t *options) {
    g_autofree char *script = submission_file(submission, number, "sbatch");
    g_autofree char *log = submission_file(submission, number, "log");
    g_autofree char *ended = submission_file(submission, number, "ended");
    unlink(ended);
    g_autoptr(GError) refusal = NULL;
    g_autofree char *id = slurm_submit(script, log, options, &refusal);
    return id ? json_pack("{ss}", "id", id)
              : json_pack("{sb so}", "refused", true, "why", json_text(refusal->message));
}

// No results are lost without the collector job: the other jobs collect too, as do --wait and
// `gpuvet collect`.
static bool send_collector(const Submission *submission, const GString *ids, GError **error) {
    const json_t *given = json_object_get(submission->record, "sbatch");
    g_autoptr(json_t) options = given ? json_deep_copy(given) : json_array();
    json_array_append_new(options, json_sprintf("--dependency=afterany%s", ids->str));
    json_t *note = send_one(submission, COLLECTOR, options);
    if (json_object_get(note, "refused"))
        log_notice("sbatch refused the job that collects after a crash (%s). If a node dies, run: "
                   "gpuvet collect %.8s",
                   json_text_at(note, "why"), submission->id);
    return submission_write_note(submission, COLLECTOR, "sent", note, error);
}

static bool is_due(const Submission *submission, const JobStatus *status) {
    return status->state == JOB_FINISHED
               ? status->status == EXIT_FAILED &&
                     json_is_true(json_object_get(submission->record, "retry_failed"))
               : !is_queued(status);
}

bool submission_send(const Submission *submission, GError **error) {
    g_autoptr(Lock) lock = lock_new(submission->folder); // or two resumes would each send a job
    if (!lock_acquire(lock, error))
        return false;
    lock_keep_alive(lock);
    g_autoptr(json_t) queue = slurm_queue(NULL);
    g_autoptr(json_t) troubles = node_troubles(submission);
    g_autoptr(GString) ids = g_string_new(NULL);
    for (int number = 1; number <= submission_size(submission) && !interrupt_pending(); number++) {
        const JobStatus status = job_status(submission, number, queue);
        if (!is_due(submission, &status))
            continue;
        const json_t *trouble =
            json_object_get(troubles, json_text_at(submission_job(submission, number), "node"));
        json_t *note =
            troubles && !json_is_null(trouble)
                ? json_pack("{ss}", "why",
                            trouble ? json_string_value(trouble) : "Slurm does not know the node")
                : send_one(submission, number, json_object_get(submission->record, "sbatch"));
        if (json_object_get(note, "id"))
            g_string_append_printf(ids, ":%s", json_text_at(note, "id"));
        if (!submission_write_note(submission, number, "sent", note, error))
            return false;
    }
    return ids->len == 0 || send_collector(submission, ids, error);
}
