#include "slurm/wait.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "slurm/commands.h"

typedef struct {
    JobState state;
    double blocked_since; // or 0
} Watch;

static bool lacks_nodes(const json_t *job) {
    g_autoptr(json_t) rows = slurm_nodes(NULL);
    g_autoptr(GHashTable) working = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_is_null(json_object_get(row, "trouble")) &&
            slurm_node_is_in(row, json_text_at(job, "partition")))
            g_hash_table_add(working, (char *)json_text_at(row, "node"));
    }
    return rows && g_hash_table_size(working) < json_integer_value(json_object_get(job, "nodes"));
}

// Returns whether the job is pending for a reason that only a person can remove.
static bool is_blocked(const JobStatus *status, const json_t *job) {
    if (status->state != JOB_PENDING)
        return false;
    // Slurm gives this reason for nodes that are merely busy, too.
    if (g_str_has_prefix(status->detail, "Nodes required for job are DOWN"))
        return !json_text_at(job, "node")[0] && lacks_nodes(job);
    return g_regex_match_simple(
        "^(Partition(Config|NodeLimit|TimeLimit|Down|Inactive)|BadConstraints|"
        "DependencyNeverSatisfied|Invalid|JobHeldAdmin|JobHoldMaxRequeue|.* requeued held|"
        "(QOS|Assoc)Max\\w*Per(Job|Node)|QOSMin|(QOS|Account)NotAllowed|MaxMemPerLimit|"
        "Reservation(Deleted|Invalid| .* (was deleted|is invalid))|"
        "ReqNodeNotAvail, UnavailableNodes:\\w)",
        status->detail, 0, 0);
}

// Logs a change of the job's state. Returns whether the job is still worth waiting for.
static bool watch_job(const Submission *submission, int number, const json_t *queue, Watch *watch) {
    const JobStatus status = job_status(submission, number, queue);
    const char *label = json_text_at(submission_job(submission, number), "label");
    if (status.state != watch->state)
        log_notice("job %d (%s), Slurm's %s: %s%s%s", number, label, status.slurm_job_id,
                   job_state_names[status.state], status.detail[0] ? ": " : "", status.detail);
    watch->state = status.state;
    if (!is_blocked(&status, submission_job(submission, number)))
        watch->blocked_since = 0;
    else if (watch->blocked_since == 0)
        watch->blocked_since = clock_now();
    // A job that has recorded its end may still be merging.
    return json_is_true(json_object_get(json_object_get(queue, status.slurm_job_id), "live")) &&
           (watch->blocked_since == 0 ||
            clock_now() - watch->blocked_since < peer_timeout_seconds());
}

bool submission_wait(const Submission *submission, GError **error) {
    const int count = submission_size(submission);
    g_autofree Watch *watches = g_new0(Watch, (size_t)count + 1);
    const double start = clock_now();
    for (double answered = start;;) {
        g_autoptr(GError) queue_error = NULL;
        g_autoptr(json_t) queue = slurm_queue(&queue_error);
        int awaited = 0;
        for (int number = 1; queue && number <= count; number++)
            awaited += watch_job(submission, number, queue, &watches[number]);
        answered = queue ? clock_now() : answered;
        if (!queue && clock_now() - answered > 10 * peer_timeout_seconds())
            return FAIL(error, ERROR_FAILED,
                        "squeue no longer answers, so gpuvet stops waiting; the jobs continue: %s",
                        queue_error->message);
        // Slurm is asked often at first, and then seldom enough for a busy controller.
        if ((queue && awaited == 0) || interrupt_take(CLAMP((clock_now() - start) / 20, 0.25, 15)))
            break;
    }
    for (int number = 1; number <= count; number++)
        if (watches[number].blocked_since > 0)
            log_notice("job %d cannot start as things are, and stays in the queue", number);
    return true;
}
