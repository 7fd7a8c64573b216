#include "command.h"

#include "base/exit_status.h"

#include <sys/wait.h>

// Returns standard output. A command that prints nothing there and does not succeed gave no
// verdict.
static char *run(const char *gpuvet, const char *arguments, int *status, GError **error) {
    g_autofree char *line = g_strconcat("gpuvet ", arguments, " --db gpuvet.db", NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(words[0]);
    words[0] = g_strdup(gpuvet);
    g_autofree char *output = NULL, *complaint = NULL;
    int end = 0;
    if (!g_spawn_sync(NULL, words, NULL, G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, &output,
                      &complaint, &end, error))
        return NULL;
    *status = WIFEXITED(end) ? WEXITSTATUS(end) : 128 + WTERMSIG(end);
    if (*status == EXIT_OK || (output[0] && (*status == EXIT_FAILED || *status == EXIT_INCOMPLETE)))
        return g_steal_pointer(&output);
    FAIL(error, ERROR_FAILED, "`%s` exited with status %d: %s", line, *status, complaint);
    return NULL;
}

json_t *command_rows(const char *gpuvet, const char *arguments, int *status, GError **error) {
    g_autofree char *as_json = g_strconcat(arguments, " --format json", NULL);
    g_autofree char *output = run(gpuvet, as_json, status, error);
    json_t *rows = output ? json_loads(output, 0, NULL) : NULL;
    if (output && !rows)
        FAIL(error, ERROR_FAILED, "`gpuvet %s` printed no JSON", as_json);
    return rows;
}

bool command_must_succeed(const char *gpuvet, const char *arguments, GError **error) {
    int status = 0;
    g_autofree char *output = run(gpuvet, arguments, &status, error);
    return output && (status == EXIT_OK ||
                      FAIL(error, ERROR_FAILED, "`gpuvet %s` exited with %d", arguments, status));
}
