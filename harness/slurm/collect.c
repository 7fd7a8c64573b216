#include "slurm/collect.h"

#include "base/text.h"
#include "slurm/commands.h"
#include "store/atomic_update.h"
#include "store/lock.h"
#include "store/merge.h"
#include "store/reader.h"

#include <math.h>
#include <sys/stat.h>

#define THE_JOB "WHERE (submission_id, number) = (:id, :number)"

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
    if (!database_run(
            copy,
            "INSERT INTO submitted_job (submission_id, number, job, tags, label, node,"
            "  slurm_job_id, state, detail, submitted, revision) "
            "VALUES (:id, :number, :job, :tags, :label, :node, nullif(:slurm_job_id, ''), :state,"
            "  nullif(:detail, ''), :submitted, 1) "
            "ON CONFLICT (submission_id, number) DO UPDATE "
            "SET (slurm_job_id, state, detail, revision) ="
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

// Every merge copies the database. At this pace, merging takes a small share of a sweep's time.
static double seconds_between_merges(const char *database) {
    const double bytes_a_second = 5e6;
    return 2 + (double)file_size(database) / bytes_a_second;
}

bool collect_is_due(const Submission *submission) {
    struct stat status;
    return stat(submission->database, &status) != 0 ||
           fabs(difftime(time(NULL), status.st_mtime)) >=
               seconds_between_merges(submission->database);
}

bool collect_can_wait(const Submission *submission, int number, double job_seconds) {
    if (collect_is_due(submission))
        return false;
    g_autoptr(json_t) queue = slurm_queue(NULL);
    bool has_pending = false;
    for (int other = 1; other <= submission_size(submission); other++) {
        if (other == number)
            continue;
        const JobState state = job_status(submission, other, queue).state;
        if (state == JOB_RUNNING)
            return true;
        has_pending |= state == JOB_PENDING;
    }
    // A pending job may wait for days, so only a job that was short next to a merge relies on one.
    return has_pending && job_seconds < seconds_between_merges(submission->database);
}

static bool read_is_recorded(Database *database, void *values, GError **error) {
    int64_t is_recorded = 0;
    return database_run(
               database,
               "SELECT (state, slurm_job_id, merged_stamp) = (:state, :slurm_job_id, :stamp) "
               "FROM submitted_job " THE_JOB,
               values, &is_recorded, error) &&
           json_put(values, "is_recorded", json_boolean(is_recorded));
}

// Whether another job's merge has already taken this job's last results and its end.
static bool is_recorded(const Submission *submission, int number) {
    const JobStatus status = job_status(submission, number, NULL);
    g_autofree char *file = submission_file(submission, number, "live");
    g_autofree char *stamp = file_stamp(file);
    g_autoptr(json_t) values = row_values(submission, number, &status);
    json_put(values, "stamp", json_text(stamp));
    return database_read(submission->database, schema_migrations, read_is_recorded, values, NULL) &&
           json_is_true(json_object_get(values, "is_recorded"));
}

bool collect_after_job(const Submission *submission, int number, double job_seconds,
                       GError **error) {
    if (!collect_can_wait(submission, number, job_seconds)) {
        // Jobs that end together take turns here, so that one merge serves them all.
        g_autofree char *name = g_build_filename(submission->folder, "collect", NULL);
        g_autoptr(Lock) lock = lock_new(name);
        if (!lock_acquire(lock, error))
            return false;
        lock_keep_alive(lock);
        if (is_recorded(submission, number))
            return true;
        if (!collect_can_wait(submission, number, job_seconds))
            return collect(submission, true, error);
    }
    log_notice(
        "a later job will merge these results; to merge them now: gpuvet collect %.8s --db %s",
        submission->id, submission->database);
    return true;
}
