#include "slurm/job_state.h"

#include "base/text.h"

const char *const job_state_names[] = {"not sent",  "pending",    "running",
                                       "never ran", "unfinished", "finished"};

static bool has_file(const Submission *submission, int number, const char *extension) {
    g_autofree char *path = submission_file(submission, number, extension);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

JobStatus job_status(const Submission *submission, int number, const json_t *queue) {
    g_autoptr(json_t) sent = submission_note(submission, number, "sent");
    g_autoptr(json_t) ended = submission_note(submission, number, "ended");
    g_autofree char *log = submission_file(submission, number, "log");
    JobStatus status = {.status = EXIT_INCOMPLETE};
    SET_TEXT(status.slurm_job_id, json_text_at(sent, "id"));
    const json_t *queued = json_object_get(queue, status.slurm_job_id);
    const char *state = json_text_at(queued, "state");
    const bool has_run = has_file(submission, number, "live");
    const bool is_finished = json_is_true(json_object_get(ended, "finished"));

    if (!status.slurm_job_id[0]) {
        status.state = JOB_NOT_SENT;
        status.status =
            json_is_true(json_object_get(sent, "refused")) ? EXIT_FAILED : EXIT_INCOMPLETE;
        SET_TEXT(status.detail, json_text_at(sent, "why"));
    } else if (!is_finished && json_is_true(json_object_get(queued, "pending"))) {
        status.state = JOB_PENDING;
        const char *reason = json_text_at(queued, "reason");
        SET_TEXT(status.detail, g_str_equal(reason, "None") ? "" : reason);
    } else if (ended) {
        status.state = is_finished ? JOB_FINISHED : JOB_UNFINISHED;
        status.status = (ExitStatus)json_integer_value(json_object_get(ended, "status"));
        if (status.status != EXIT_OK)
            FORMAT_TEXT(status.detail, "%s; see %s", json_text_at(ended, "why"), log);
    } else if (!queue || json_is_true(json_object_get(queued, "live"))) {
        status.state = queue || has_run ? JOB_RUNNING : JOB_PENDING;
    } else {
        const bool has_log = has_file(submission, number, "log");
        status.state = has_run ? JOB_UNFINISHED : JOB_NEVER_RAN;
        status.status = !has_run && g_str_equal(state, "FAILED") ? EXIT_FAILED : EXIT_INCOMPLETE;
        FORMAT_TEXT(status.detail, "%s%s%s%s",
                    queued ? "Slurm ended it as " : "it has left Slurm's queue", state,
                    has_log ? "; see " : "", has_log ? log : "");
    }
    return status;
}
