#include "worker/subprocess.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "wire/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef SYS_pidfd_open // RHEL 8's headers are older than the call
#define SYS_pidfd_open 434
#endif

enum { LONGEST_LINE = 1 << 16 };    // a longer one is read as several
enum { QUOTED_OUTPUT_BYTES = 600 }; // in an error

typedef struct {
    const Program *program;
    int output;
    GString *line, *tail;
    const GRegex *numbers;
    char rate[64];
    bool has_rate, has_expected;
    GError *rejection; // for the first line that `reject` forbids
} OutputReader;

// In "1,234.5 it/s" a careless pattern finds "234.5". This takes the rest of the number with it.
static void take_rate(OutputReader *reader, const GMatchInfo *match) {
    int start = 0, end = 0;
    g_match_info_fetch_pos(match, 1, &start, &end);
    const char *line = reader->line->str;
    g_autoptr(GMatchInfo) number = NULL;
    for (g_regex_match(reader->numbers, line, 0, &number); g_match_info_matches(number);
         g_match_info_next(number, NULL)) {
        int from = 0, to = 0;
        g_match_info_fetch_pos(number, 0, &from, &to);
        if (from < end && to > start) {
            start = MIN(start, from);
            end = MAX(end, to);
        }
    }
    g_snprintf(reader->rate, sizeof reader->rate, "%.*s", end - start, line + MAX(start, 0));
    reader->has_rate = true;
}

// An expression that is too complex to be tried on a line must not let that line pass.
static void check_reject(OutputReader *reader) {
    const char *line = reader->line->str;
    g_autoptr(GError) problem = NULL;
    if (g_regex_match_full(reader->program->reject, line, -1, 0, 0, NULL, &problem))
        FAIL(&reader->rejection, ERROR_WRONG, "a line of the output matches reject: '%.200s'",
             line);
    else if (problem)
        FAIL(&reader->rejection, ERROR_INPUT, "reject: %s", problem->message);
}

static void end_line(OutputReader *reader) {
    const Program *program = reader->program;
    const GString *line = reader->line;
    g_autoptr(GMatchInfo) match = NULL;
    if (program->rate &&
        g_regex_match_full(program->rate, line->str, (gssize)line->len, 0, 0, &match, NULL))
        take_rate(reader, match);
    if (program->expect && !reader->has_expected)
        reader->has_expected =
            g_regex_match_full(program->expect, line->str, (gssize)line->len, 0, 0, NULL, NULL);
    if (program->reject && !reader->rejection && line->len > 0)
        check_reject(reader);
    g_string_truncate(reader->line, 0);
}

// False if there is nothing to read now.
static bool read_output(OutputReader *reader) {
    char block[1 << 16];
    const ssize_t count = reader->output >= 0 ? read(reader->output, block, sizeof block) : -1;
    if (count == 0) {
        close(reader->output);
        reader->output = -1;
    }
    for (ssize_t i = 0; i < count; i++) {
        const bool ends_line = block[i] == '\n' || block[i] == '\r';
        if (!ends_line)
            g_string_append_c(reader->line, block[i] = block[i] ? block[i] : ' ');
        if (ends_line || reader->line->len == LONGEST_LINE)
            end_line(reader);
    }
    g_string_append_len(reader->tail, block, MAX(count, 0));
    if (reader->tail->len > MAX_OUTPUT_BYTES)
        g_string_erase(reader->tail, 0, (gssize)reader->tail->len - MAX_OUTPUT_BYTES);
    return count > 0;
}

// Orphans become this process's children, also those that have left its group, and are killed in
// their turn.
static void end_descendants(void) {
    g_autofree char *task = g_strdup_printf("/proc/self/task/%d", (int)getpid());
    for (bool found = true; found;) {
        g_autofree char *children = read_system_file(task, "children");
        found = false;
        char *rest = children;
        for (pid_t child = 0; (child = (pid_t)strtol(rest, &rest, 10)) > 0; found = true) {
            kill(child, SIGKILL);
            waitpid(child, NULL, 0);
        }
    }
}

// A launcher that is killed outright leaves its ranks running on the other nodes. The signal goes
// to the launch's process group, because the launcher may be the child of a script.
static void end_launch(pid_t group, OutputReader *reader) {
    const double deadline = clock_now() + LAUNCHER_GRACE_SECONDS;
    if (kill(-group, SIGTERM) != 0)
        return;
    while (waitpid(-group, NULL, WNOHANG) >= 0 && clock_now() < deadline)
        if (!read_output(reader))
            g_usleep(2000);
}

static bool start(const SpawnOptions *options, pid_t *child, int *output, GError **error) {
    int ends[2] = {-1, -1};
    int problem = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    // The worker ignores these, which a program would inherit.
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    sigaddset(&ignored, SIGTERM);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, options->is_launch
                                              ? POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP
                                              : POSIX_SPAWN_SETSIGDEF);
    char *const *argv = options->program->argv;
    if (!problem)
        problem = posix_spawnp(child, argv[0], &actions, &attributes, argv, options->environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    fcntl(*output = ends[0], F_SETFL, O_NONBLOCK);
    return !problem ||
           FAIL(error, ERROR_SETUP, "cannot start %s: %s%s", argv[0], g_strerror(problem),
                strchr(argv[0], ' ') ? "; argv is a list of words, and no shell reads it" : "");
}

// A child of the program may keep the pipe open, so the program's own end is watched too.
static bool wait_for_program(const SpawnOptions *options, pid_t child, OutputReader *reader,
                             SpawnResult *result, GError **error) {
    const int process = (int)syscall(SYS_pidfd_open, child, 0);
    int status = 0;
    struct rusage usage = {0};
    bool has_ended = false;
    while (!(has_ended = wait4(child, &status, WNOHANG, &usage) == child) &&
           !result->was_cut_short && clock_now() < options->deadline) {
        struct pollfd inputs[] = {
            {options->wake, POLLIN}, {reader->output, POLLIN}, {process, POLLIN}};
        // Linux before 5.3 has no descriptor for a process, so its end is polled for often.
        poll(inputs, G_N_ELEMENTS(inputs), process >= 0 ? 50 : 1);
        result->was_cut_short = inputs[0].revents != 0;
        read_output(reader);
    }
    close(process);
    result->cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                          1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    if (result->was_cut_short)
        return true;
    if (!has_ended)
        return FAIL(error, ERROR_TIMEOUT, "the program did not finish within measure.timeout");
    if (WIFSIGNALED(status))
        return FAIL(error, ERROR_CRASHED, "the program was killed by signal %d (%s)",
                    WTERMSIG(status), strsignal(WTERMSIG(status)));
    return status == 0 ||
           FAIL(error, ERROR_FAILED, "the program exited with status %d", WEXITSTATUS(status));
}

static bool check_output(OutputReader *reader, SpawnResult *result, GError **error) {
    const Program *program = reader->program;
    if (reader->rejection)
        return FAIL(error, error_kind(reader->rejection), "%s", reader->rejection->message);
    if (program->expect && !reader->has_expected)
        return FAIL(error, ERROR_WRONG, "no line of the output matches expect");
    if (program->rate && !reader->has_rate)
        return FAIL(error, ERROR_FAILED, "no line of the output matches rate");
    char *end = NULL;
    const double figure =
        program->rate ? g_ascii_strtod(g_strstrip(reader->rate), &end) : 1 / result->wall_seconds;
    result->rate = program->figure_unit ? 1 / figure : figure;
    return !program->rate || (!*end && isnormal(result->rate) && result->rate > 0) ||
           FAIL(error, ERROR_FAILED, "the rate '%s' is not a number above zero", reader->rate);
}

// Returns the longest end of a UTF-8 text that has whole characters and at most so many bytes.
static const char *end_of(const char *text, size_t bytes) {
    const size_t length = strlen(text);
    return length <= bytes ? text : g_utf8_find_next_char(text + length - bytes - 1, NULL);
}

bool subprocess_run(const SpawnOptions *options, SpawnResult *result, GError **error) {
    g_autoptr(GString) line = g_string_new(NULL), tail = g_string_new(NULL);
    g_autoptr(GRegex) numbers = g_regex_new(
        "(?:(?<![\\w-])-)?\\.?\\d+(?:[.,']\\d+)*(?:[eE][-+]?\\d+)?", G_REGEX_RAW, 0, NULL);
    OutputReader reader = {options->program, -1, line, tail, numbers};
    *result = (SpawnResult){0};
    pid_t child = 0;
    // If the rank dies, the worker must survive to end the program. It learns of the death through
    // `wake`.
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, 0);
    // The CPU limit needs the program in the worker's process group, which a script may signal with
    // `kill 0`.
    const sighandler_t on_term = signal(SIGTERM, SIG_IGN);
    g_autoptr(GError) problem = NULL;
    const double started = clock_now();
    const bool ran = start(options, &child, &reader.output, &problem) &&
                     wait_for_program(options, child, &reader, result, &problem);
    result->wall_seconds = clock_now() - started;
    if (options->is_launch && child > 0)
        end_launch(child, &reader);
    end_descendants();
    signal(SIGTERM, on_term);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    while (read_output(&reader))
        continue;
    end_line(&reader);
    close(reader.output);
    g_autofree char *output = g_utf8_make_valid(tail->str, -1);
    if (!result->was_cut_short)
        SET_TEXT(options->outcome->output, end_of(output, MAX_OUTPUT_BYTES));
    const bool passed = ran && (result->was_cut_short || check_output(&reader, result, &problem));
    g_clear_error(&reader.rejection);
    if (passed)
        return true;
    const char *quoted = end_of(g_strstrip(output), QUOTED_OUTPUT_BYTES);
    return FAIL(error, error_kind(problem), "%s%s%s", problem->message,
                quoted[0] ? "; its output ends: " : "", quoted);
}
