#include "slurm/collect.h"

#include "slurm/commands.h"
#include "store/atomic_update.h"
#include "store/merge.h"

typedef struct {
    const Submission *submission;
    GError *damage; // the error for the first damaged file
} Collection;

static json_t *row_values(const Submission *submission, int number, const JobStatus *status) {
    json_t *values = json_deep_copy(submission_job(submission, number));
    json_object_set(values, "job", json_object_get(submission->record, "job"));
    json_object_set(values, "tags", json_object_get(submission->record, "tags"));
    json_object_set(values, "submitted", json_object_get(submission->record, "submitted"));
    json_put(values, "id", json_text(submission->id));
    json_put(values, "number", json_integer(number));
    json_put(values, "slurm_job_id", json_text(status->slurm_job_id));
    json_put(values, "state", json_text(job_state_names[status->state]));
    json_put(values, "detail", json_text(status->detail));
    return values;
}

static bool collect_job(Collection *collection, Database *copy, int number, const json_t *queue,
                        GError **error) {
    const JobStatus status = job_status(collection->submission, number, queue);
    g_autofree char *file = submission_file(collection->submission, number,
                                            status.state == JOB_RUNNING ? "db" : "live");
    g_autofree char *stamp = file_stamp(file);
    g_autoptr(json_t) values = row_values(collection->submission, number, &status);
    json_put(values, "stamp", json_text(stamp));
    int64_t is_merged = 0;
#define THE_JOB "WHERE (submission_id, number) = (:id, :number)"
    if (!database_run(
            copy,
            "INSERT INTO submitted_job (submission_id, number, job, tags, label, node, "
            "slurm_job_id, "
            "state,"
            "  detail, submitted, revision) "
            "VALUES (:id, :number, :job, :tags, :label, :node, nullif(:slurm_job_id, ''), :state,"
            "  nullif(:detail, ''), :submitted, 1) "
            "ON CONFLICT (submission_id, number) DO UPDATE SET (slurm_job_id, state, detail, "
            "revision) ="
            "  (excluded.slurm_job_id, excluded.state, excluded.detail, revision + 1)",
            values, NULL, error) ||
        !database_run(copy, "SELECT merged_stamp = :stamp FROM submitted_job " THE_JOB, values,
                      &is_merged, error))
        return false;
    if (is_merged || file_size(file) == 0)
        return true;
    g_autoptr(GError) problem = NULL;
    if (merge_job_file(copy, file, &problem))
        return database_run(copy, "UPDATE submitted_job SET merged_stamp = :stamp " THE_JOB, values,
                            NULL, error);
    if (error_kind(problem) != ERROR_INPUT)
        return FAIL(error, ERROR_FAILED, "%s", problem->message);
    if (!collection->damage)
        collection->damage = g_steal_pointer(&problem);
    return true;
}

static bool collect_all(Database *copy, void *context, GError **error) {
    Collection *collection = context;
    // Slurm is asked only once this process holds the lock, so that an older answer never replaces
    // a newer one.
    g_autoptr(json_t) queue = slurm_queue(NULL);
    bool ok = true;
    for (int number = 1; ok && number <= submission_size(collection->submission); number++)
        ok = collect_job(collection, copy, number, queue, error);
    return ok;
}

bool collect(const Submission *submission, bool wait, GError **error) {
    Collection collection = {submission, NULL};
    const bool updated =
        database_update_atomic(submission->database, wait, collect_all, &collection, error);
    g_autoptr(GError) damage = collection.damage;
    return updated && (!damage || FAIL(error, ERROR_FAILED, "%s", damage->message));
}
