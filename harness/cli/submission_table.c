#include "cli/submission_table.h"

#include "base/text.h"
#include "slurm/commands.h"

ExitStatus print_submission(const Submission *submission, bool awaited, Output *output,
                            GError **error) {
    static const char *const columns[] = {
        "submission_id", "submission_job", "label", "slurm_job_id", "state", "detail", NULL};
    static const char *const heading[] = {"submission_id", NULL};
    static const Section section = {.columns = columns, .heading = heading};
    g_autoptr(json_t) queue = slurm_queue(NULL);
    ExitStatus status = EXIT_OK;
    int left = 0;
    output_begin(output, &section);
    for (int number = 1; number <= submission_size(submission); number++) {
        const JobStatus current = job_status(submission, number, queue);
        const char *label = json_text_at(submission_job(submission, number), "label");
        if (awaited || !is_queued(&current))
            status = worse_status(status, current.status);
        if (current.state == JOB_NOT_SENT)
            log_notice("job %d (%s) was not sent: %s", number, label, current.detail);
        left += !is_queued(&current) && current.state != JOB_FINISHED;
        output_row(output,
                   json_pack("[s i o o s o]", submission->id, number, json_text(label),
                             json_text_or_null(current.slurm_job_id),
                             job_state_names[current.state], json_text_or_null(current.detail)));
    }
    output_end(output);
    if (left > 0)
        log_notice("%d of %d jobs are missing or unfinished. To send them again: gpuvet submit "
                   "--resume=%.8s, with the same --db",
                   left, submission_size(submission), submission->id);
    return output_commit(output, error) ? status : EXIT_FAILED;
}
