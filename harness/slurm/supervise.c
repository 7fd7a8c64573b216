#include "slurm/supervise.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "slurm/collect.h"
#include "slurm/commands.h"
#include "store/atomic_update.h"
#include "store/reader.h"
#include "store/resume.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const Submission *submission;
    int number;
    char *live, *published;
    double started;
    bool signalled;
    int launch_status; // the exit status, or 128 plus the signal
} Supervisor;

static bool read_newest_run(Database *database, void *run, GError **error) {
    return resume_find_newest(database, run, error);
}

static bool find_own_run(const Supervisor *supervisor, StoredRun *run, GError **error) {
    *run = (StoredRun){0};
    return file_size(supervisor->live) == 0 ||
           database_read(supervisor->live, schema_migrations, read_newest_run, run, error);
}

// Errors are ignored here, since the final merge will meet and report them.
static void show_progress(const Supervisor *supervisor) {
    if (database_publish(supervisor->live, supervisor->published, NULL) &&
        collect_is_due(supervisor->submission))
        collect(supervisor->submission, false, NULL);
}

static void watch(Supervisor *supervisor, GPid launcher) {
    const double start = clock_now();
    double next_show = start + 0.5, signalled_at = 0;
    int status = 0;
    while (waitpid(launcher, &status, WNOHANG) == 0) {
        const double now = clock_now();
        if (interrupt_take(0.05) && !supervisor->signalled) {
            supervisor->signalled = true;
            signalled_at = now;
            kill(launcher, SIGUSR1); // srun and mpirun pass this one on; TERM would make them kill
        } else if (supervisor->signalled && now - signalled_at > peer_timeout_seconds() / 2) {
            kill(launcher, now - signalled_at > peer_timeout_seconds() ? SIGKILL : SIGTERM);
        } else if (!supervisor->signalled && now >= next_show) {
            show_progress(supervisor);
            next_show =
                clock_now() + fmax(CLAMP((now - start) / 10, 0.5, 5), 20 * (clock_now() - now));
        }
    }
    supervisor->launch_status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static gint64 restart_count(void) {
    const char *count = getenv("SLURM_RESTART_COUNT");
    return count ? g_ascii_strtoll(count, NULL, 10) : 0;
}

static bool launch_run(Supervisor *supervisor, const char *const *launch, GError **error) {
    StoredRun before;
    if (!find_own_run(supervisor, &before, error))
        return false;
    g_autofree char *resume = before.row ? g_strconcat("--resume=", before.uuid, NULL) : NULL;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (; *launch; launch++)
        g_ptr_array_add(words, (char *)*launch);
    if (resume && json_is_true(json_object_get(supervisor->submission->record, "retry_failed")))
        g_ptr_array_add(words, "--retry-failed");
    g_ptr_array_add(words, resume);
    g_ptr_array_add(words, NULL);
    // A requeued job numbers its steps from 0 again, and Slurm 22.05 cannot start one whose PMIx
    // socket an earlier start of the job has left behind. The next try has the next number.
    for (gint64 try = 0; try <= restart_count(); try++) {
        g_autofree char *stamp = file_stamp(supervisor->live);
        GPid launcher = 0;
        if (!g_spawn_async(NULL, (char **)words->pdata, NULL,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, interrupt_unblock, NULL,
                           &launcher, error))
            return false;
        watch(supervisor, launcher);
        g_autofree char *stamp_after = file_stamp(supervisor->live);
        if (supervisor->signalled || !g_str_equal(stamp, stamp_after))
            break;
    }
    return true;
}

// Returns false if the job may not be requeued, or Slurm has already requeued it. A job that its
// user has cancelled is no longer running by the time that it gets the signal.
static bool requeue(const Supervisor *supervisor, const char *id, bool has_run) {
    const Submission *submission = supervisor->submission;
    g_autoptr(json_t) queue = slurm_queue(NULL);
    g_autoptr(GError) refusal = NULL;
    bool requeued = false;
    if (restart_count() < json_integer_value(json_object_get(submission->record, "requeues")) &&
        g_str_equal(json_text_at(json_object_get(queue, id), "state"), "RUNNING")) {
        // The results are merged first, since Slurm ends this process soon after a requeue.
        if (has_run && database_publish(supervisor->live, supervisor->published, NULL) &&
            !collect_can_wait(submission, supervisor->number, clock_now() - supervisor->started))
            collect(submission, false, NULL);
        requeued = slurm_requeue(id, &refusal);
        log_notice("%s%s",
                   requeued ? "the job is requeued, and will resume" : "cannot requeue the job: ",
                   refusal ? refusal->message : "");
    }
    // On other nodes the job would start from nothing. Slurm accepts a node list only for a job
    // that is pending again.
    const char *nodes = getenv("SLURM_JOB_NODELIST");
    if (has_run && nodes)
        slurm_pin(id, nodes);
    return requeued;
}

static json_t *describe_end(const Supervisor *supervisor, const StoredRun *run,
                            ExitStatus *status) {
    const int launched = supervisor->launch_status;
    const char *why = !run->row           ? "gpuvet run did not start"
                      : run->is_running   ? "the run was killed, or could not write"
                      : !run->is_complete ? "the run was interrupted"
                      : run->has_problems || launched == EXIT_INCOMPLETE
                          ? "some devices were not measured"
                          : "a case failed, or nothing was measured";
    if (run->is_complete)
        *status =
            launched == EXIT_OK || launched == EXIT_INCOMPLETE ? (ExitStatus)launched : EXIT_FAILED;
    else
        *status = supervisor->signalled || (run->row && launched != EXIT_FAILED) ? EXIT_INCOMPLETE
                                                                                 : EXIT_FAILED;
    return json_pack("{sb si ss}", "finished", run->is_complete && !run->has_problems, "status",
                     (int)*status, "why", why);
}

static ExitStatus finish_job(const Supervisor *supervisor, GError **error) {
    StoredRun run;
    ExitStatus status = EXIT_FAILED;
    if (!find_own_run(supervisor, &run, error))
        return EXIT_FAILED;
    g_autoptr(json_t) end = describe_end(supervisor, &run, &status);
    const char *id = getenv("SLURM_JOB_ID");
    const bool was_stopped =
        !run.is_complete && (supervisor->signalled || supervisor->launch_status == EXIT_INCOMPLETE);
    if (was_stopped && id && requeue(supervisor, id, run.row != 0))
        return EXIT_INCOMPLETE;
    if (!run.is_complete)
        log_notice(
            "unless Slurm requeues the job, resume it with: gpuvet submit --resume=%.8s --db %s",
            supervisor->submission->id, supervisor->submission->database);
    while (interrupt_take(0)) // or the merge would not wait for the lock
        continue;
    return submission_write_note(supervisor->submission, supervisor->number, "ended",
                                 json_incref(end), error) &&
                   collect_after_job(supervisor->submission, supervisor->number,
                                     clock_now() - supervisor->started, error)
               ? status
               : EXIT_FAILED;
}

ExitStatus supervise(const Submission *submission, int number, const char *const *launch,
                     GError **error) {
    g_autofree char *live = submission_file(submission, number, "live");
    g_autofree char *published = submission_file(submission, number, "db");
    g_autofree char *ended = submission_file(submission, number, "ended");
    Supervisor supervisor = {submission, number,      live,
                             published,  clock_now(), .launch_status = EXIT_FAILED};
    unlink(ended);
    g_autoptr(GError) problem = NULL;
    if (!launch_run(&supervisor, launch, &problem))
        log_notice("%s", problem->message);
    return finish_job(&supervisor, error);
}
