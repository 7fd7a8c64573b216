// One thread measures and judges, and sends each answer that it reaches. The main thread prints
// the last one sent by the deadline, so that not even a file system that hangs can delay it.
#include "analysis/healthcheck.h"

#include "base/clock.h"
#include "base/input.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/output.h"
#include "run/timed_run.h"
#include "spec/builtin_jobs.h"
#include "spec/job.h"
#include "store/merge.h"
#include "store/writer.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Arguments *arguments;
    double start, deadline;     // by clock_now(), and in seconds from the start
    const char *database, *log; // temporary
    GAsyncQueue *answers;
} HealthCheck;

typedef struct {
    Output *output; // NULL in the last answer, which says that no other follows
    ExitStatus status;
    GError *error;
} Answer;

static void answer_free(Answer *answer) {
    g_clear_pointer(&answer->output, output_free);
    g_clear_error(&answer->error);
    g_free(answer);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_free)

static void send_answer(const HealthCheck *check, Answer answer) {
    Answer *copy = g_new(Answer, 1);
    *copy = answer;
    g_async_queue_push(check->answers, copy);
}

// The seconds before the deadline that are kept for stopping the run and judging it.
static double reserve_of(const HealthCheck *check) {
    return CLAMP(0.15 * check->deadline, 0.6, 3);
}

static double seconds_left(const HealthCheck *check) {
    return check->start + check->deadline - clock_now();
}

// Returns the job's overrides. A card that hangs fails only once its case has timed out, so the
// timeout must end well before the deadline. A retest also tries each card's link by itself.
static GPtrArray *overrides_of(const HealthCheck *check, bool is_retest) {
    GPtrArray *overrides = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(overrides, g_strdup_printf("measure.timeout=%gs", MAX(check->deadline / 2, 2)));
    if (is_retest)
        g_ptr_array_add(overrides, g_strdup("benchmarks.transfer.concurrency=[node, alone]"));
    for (char *const *set = check->arguments->set; set && *set; set++)
        g_ptr_array_add(overrides, g_strdup(*set));
    g_ptr_array_add(overrides, NULL);
    return overrides;
}

static bool measure(const HealthCheck *check, bool is_retest, GError **error) {
    g_autoptr(BuiltinJob) builtin = builtin_job_find("healthcheck", error);
    g_autoptr(GPtrArray) overrides = overrides_of(check, is_retest);
    const char *const *settings = (const char *const *)overrides->pdata;
    g_autoptr(Job) job = builtin ? job_load(builtin->path, settings, false, error) : NULL;
    if (!job)
        return false;
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(options, g_strdup(builtin->path));
    g_ptr_array_add(options, g_strconcat("--db=", check->database, NULL));
    g_ptr_array_add(options, g_strdup("--output=/dev/null"));
    for (; *settings; settings++)
        g_ptr_array_add(options, g_strconcat("--set=", *settings, NULL));
    g_ptr_array_add(options, NULL);
    const double stop_at = check->start + check->deadline - reserve_of(check);
    return timed_run((const char *const *)options->pdata, check->log, stop_at,
                     stop_at + reserve_of(check) / 3, error);
}

static char *last_line_of(const char *path) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return g_strdup("");
    const char *line_break = strrchr(g_strchomp(text), '\n');
    return g_strdup(line_break ? line_break + 1 : text);
}

// Without --all, the table format is the one line of the section `verdict`. If the judgement has
// already shown a fault, a database that proves nothing leaves that answer standing.
static bool judge(const HealthCheck *check, const char *database, HealthJudgement *judgement,
                  GError **error) {
    const Arguments *arguments = check->arguments;
    g_autoptr(Output) output = open_output(arguments, error);
    if (!output)
        return false;
    const bool is_line =
        output_format(output) == FORMAT_TABLE && !arguments->all && !arguments->section;
    if (is_line)
        output_as_reason(output);
    judgement->section = is_line ? "verdict" : arguments->section;
    judgement->output = output;
    const bool has_failed = judgement->status == EXIT_FAILED;
    const bool wanted_retest = judgement->wants_retest;
    if (!database_read(database, schema_migrations, healthcheck_judge, judgement, error))
        return false;
    if (!has_failed || judgement->status != EXIT_INCOMPLETE)
        send_answer(check, (Answer){g_steal_pointer(&output), judgement->status});
    else
        judgement->wants_retest = wanted_retest;
    return true;
}

static bool merge_runs(Database *into, void *path, GError **error) {
    return merge_job_file(into, path, error);
}

// In place, since a copy of a fleet's database for each node's check would take too long.
static bool store(const HealthCheck *check, GError **error) {
    g_autoptr(Writer) writer = writer_open(check->arguments->db, schema_migrations, error);
    return writer && writer_update(writer, merge_runs, (void *)check->database, error);
}

static bool test_once(const HealthCheck *check, bool is_retest, bool *wants_retest,
                      GError **error) {
    if (!measure(check, is_retest, error))
        return false;
    const char *database = check->arguments->db;
    g_autofree char *run_message = last_line_of(check->log);
    HealthJudgement judgement = {check->arguments->order, check->deadline, run_message, database};
    bool ok = judge(check, check->database, &judgement, error);
    judgement.unread_database = NULL;
    if (ok && database && json_array_size(judgement.runs) > 0)
        ok = store(check, error) && judge(check, database, &judgement, error);
    json_decref(judgement.runs);
    *wants_retest = judgement.wants_retest;
    return ok;
}

static bool check_input(const Arguments *arguments, GError **error) {
    g_autoptr(Output) output = open_output(arguments, error);
    g_autofree char *order =
        output && arguments->order ? read_user_file(arguments->order, error) : NULL;
    return output && (order || !arguments->order) &&
           (!arguments->db || schema_check(arguments->db, true, schema_migrations, error));
}

// The database exists from the start, so that there is one to judge if the run never begins.
static bool test(const HealthCheck *check, GError **error) {
    g_autoptr(Writer) writer = check_input(check->arguments, error)
                                   ? writer_open(check->database, schema_migrations, error)
                                   : NULL;
    bool wants_retest = false;
    if (!writer || !test_once(check, false, &wants_retest, error))
        return false;
    const bool has_time = seconds_left(check) - reserve_of(check) > clock_now() - check->start;
    return !wants_retest || !has_time || interrupt_pending() ||
           test_once(check, true, &wants_retest, error);
}

static void *test_in_thread(void *check) {
    GError *error = NULL;
    test(check, &error);
    send_answer(check, (Answer){.error = error});
    return NULL;
}

// Leaves the last answer with an output in `best`. Returns NULL if the thread did not end in time.
static Answer *await_answers(const HealthCheck *check, Answer **best) {
    const double printing_seconds = 0.1;
    for (;;) {
        const double wait = MAX(seconds_left(check) - printing_seconds, 0);
        Answer *answer = g_async_queue_timeout_pop(check->answers, (guint64)(wait * 1e6));
        if (!answer || !answer->output)
            return answer;
        g_clear_pointer(best, answer_free);
        *best = answer;
    }
}

// Bad input aside, an error shows nothing against the cards, so its exit status is never 1.
static ExitStatus print_answer(const HealthCheck *check, const Answer *best, const Answer *last) {
    const GError *problem = last ? last->error : NULL;
    if (problem)
        print_error(problem);
    if (!best && !last)
        log_notice("not proven: there was no answer within %s", format_time(check->deadline).text);
    if (!best)
        return problem && error_kind(problem) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_INCOMPLETE;
    g_autoptr(GError) error = NULL;
    if (output_commit(best->output, &error))
        return best->status;
    print_error(error);
    return best->status == EXIT_OK ? EXIT_INCOMPLETE : best->status;
}

// A run that was killed may have left a journal, and its lock, which is a folder.
static void remove_tree(const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        remove_tree(entry);
    }
    g_remove(path);
}

static bool read_deadline(const char *text, double *seconds, GError **error) {
    if (!parse_time(text ? text : "20s", seconds, error)) {
        g_prefix_error(error, "--deadline: ");
        return false;
    }
    return (*seconds >= 1 && *seconds <= 86400) ||
           FAIL(error, ERROR_INPUT, "--deadline must be from 1s to 24h, not %s", text);
}

static ExitStatus healthcheck(const Arguments *arguments, GError **error) {
    const double start = clock_now();
    double deadline = 0;
    if (!read_deadline(arguments->deadline, &deadline, error))
        return EXIT_BAD_INPUT;
    interrupt_block();
    g_autofree char *folder = g_dir_make_tmp("gpuvet-healthcheck.XXXXXX", error);
    if (!folder)
        return EXIT_INCOMPLETE;
    g_autofree char *database = g_build_filename(folder, "check.db", NULL);
    g_autofree char *log = g_build_filename(folder, "log", NULL);
    g_autoptr(GAsyncQueue) answers = g_async_queue_new();
    HealthCheck check = {arguments, start, deadline, database, log, answers};

    GThread *thread = g_thread_new("healthcheck", test_in_thread, &check);
    g_autoptr(Answer) best = NULL;
    g_autoptr(Answer) last = await_answers(&check, &best);
    const ExitStatus status = print_answer(&check, best, last);
    remove_tree(folder);
    if (!last) // the thread is stuck, and still uses this function's variables
        _exit((int)status);
    g_thread_join(thread);
    return status;
}

const Command healthcheck_command = {
    .name = "healthcheck",
    .summary = "Test this node's GPUs in a few seconds, and answer in one line",
    .details =
        "For a Slurm prolog or epilog, NHC or cron. It tests all the visible cards at once, and\n"
        "leaves alone a card that is in use. It exits 0 if all are sound, 1 if something is shown\n"
        "to be bad, and 3 if that is not proven. It answers by the deadline, even if a card "
        "hangs.\n"
        "Nothing is stored without --db. With --db, each card is also held against the\n"
        "database's other cards, and against its own first results.\n"
        "--set changes the job, which `gpuvet init healthcheck` writes out.\n",
    .examples = "  gpuvet healthcheck\n"
                "  gpuvet healthcheck --order order.yaml --deadline 10s\n"
                "  gpuvet healthcheck --db fleet.db --all\n"
                "  gpuvet healthcheck --format prometheus -o /var/lib/node_exporter/gpuvet.prom\n",
    .options = OPTION_DB | OPTION_SET | OPTION_HEALTH | OPTION_ALL | OPTION_SECTION | OPTION_ROWS |
               OPTION_METRICS,
    .run = healthcheck,
};
