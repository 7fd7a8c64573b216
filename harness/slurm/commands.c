#include "slurm/commands.h"

#include "base/environment.h"
#include "base/interrupt.h"
#include "slurm/sbatch_environment.h"

#include <string.h>
#include <unistd.h>

// Returns the command's standard output, followed by its standard error if `with_errors` is set.
static char *run_in(char **environment, const char *const *words, bool with_errors,
                    GError **error) {
    g_autofree char *output = NULL, *errors = NULL;
    g_autoptr(GError) problem = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words, environment, G_SPAWN_SEARCH_PATH, interrupt_unblock,
                      NULL, &output, &errors, &status, &problem))
        FAIL(error, ERROR_FAILED, "cannot run %s: %s", words[0], problem->message);
    else if (status != 0)
        FAIL(error, ERROR_FAILED, "%s",
             g_strstrip(errors)[0] ? g_strdelimit(errors, "\n", ' ')
                                   : "the command failed and printed no error");
    else
        return g_strconcat(output, with_errors ? errors : "", NULL);
    return NULL;
}

static char *run_command(const char *const *words, bool with_errors, GError **error) {
    // These variables would filter or reshape what squeue and sinfo print.
    g_auto(GStrv) environment = environment_without((const char *[]){"SQUEUE_", "SINFO_", NULL});
    return run_in(environment, words, with_errors, error);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

bool slurm_is_installed(void) {
    g_autofree char *path = g_find_program_in_path("sbatch");
    return path != NULL;
}

bool slurm_offers_mpi_type(const char *type) {
    g_autofree char *list = run_command(WORDS("srun", "--mpi=list"), true, NULL);
    g_autofree char *word = g_strconcat("\\b", type, "\\b", NULL);
    return list && g_regex_match_simple(word, list, G_REGEX_RAW, 0);
}

// Slurm reads % in the path of a log, folders included, as a pattern; unless the path has a
// backslash, which it reads as an escape.
static char *log_option(const char *path) {
    const char special = strchr(path, '\\') ? '\\' : '%';
    GString *option = g_string_new("--output=");
    for (; *path; path++) {
        g_string_append_c(option, *path);
        if (*path == special)
            g_string_append_c(option, special);
    }
    return g_string_free(option, false);
}

char *slurm_submit(const char *script, const char *log, const json_t *options, GError **error) {
    g_autofree char *text = NULL;
    if (!g_file_get_contents(script, &text, NULL, error))
        return NULL;
    g_auto(GStrv) environment = sbatch_environment(text);
    g_autofree char *output = log_option(log);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, "sbatch");
    g_ptr_array_add(words, "--parsable");
    g_ptr_array_add(words, output);
    for (size_t i = 0; i < json_array_size(options); i++)
        g_ptr_array_add(words, (char *)json_string_value(json_array_get(options, i)));
    g_ptr_array_add(words, (char *)script);
    g_ptr_array_add(words, NULL);
    g_autofree char *answer = run_in(environment, (const char *const *)words->pdata, false, error);
    if (!answer)
        return NULL;
    // A site's wrapper may print other lines before the job id.
    const char *line = strrchr(g_strchomp(answer), '\n');
    line = line ? line + 1 : answer;
    if (g_ascii_isdigit(line[0]))
        return g_strndup(line, strspn(line, "0123456789"));
    FAIL(error, ERROR_FAILED, "sbatch gave no job id, but '%.200s'", answer);
    return NULL;
}

json_t *slurm_queue(GError **error) {
    static const char *const ended[] = {"COMPLETED",     "CANCELLED", "FAILED",       "TIMEOUT",
                                        "NODE_FAIL",     "PREEMPTED", "BOOT_FAIL",    "DEADLINE",
                                        "OUT_OF_MEMORY", "REVOKED",   "SPECIAL_EXIT", NULL};
    static const char *const pending[] = {
        "PENDING", "REQUEUED", "REQUEUE_FED", "REQUEUE_HOLD", "RESV_DEL_HOLD", "EXPEDITING", NULL};
    g_autofree char *user = g_strdup_printf("--user=%u", (unsigned)getuid());
    g_autofree char *text = run_command(
        WORDS("squeue", "--noheader", "--all", "--states=all", user, "--format=%i|%T|%r"), false,
        error);
    if (!text)
        return NULL;
    json_t *jobs = json_object();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "|", 3);
        if (g_strv_length(fields) == 3)
            json_put(jobs, fields[0],
                     json_pack("{so so sb sb}", "state", json_text(fields[1]), "reason",
                               json_text(fields[2]), "live", !g_strv_contains(ended, fields[1]),
                               "pending", g_strv_contains(pending, fields[1])));
    }
    return jobs;
}

json_t *slurm_nodes(GError **error) {
    enum { NODE, PARTITION, STATE, FEATURES, REASON, FIELDS };
    g_autofree char *text = run_command(
        WORDS("sinfo", "--noheader", "--all", "--Node", "--format=%N|%P|%T|%f|%E"), false, error);
    if (!text)
        return NULL;
    json_t *rows = json_array();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "|", FIELDS);
        if (g_strv_length(fields) != FIELDS)
            continue;
        const bool is_default = g_str_has_suffix(fields[PARTITION], "*");
        fields[PARTITION][strcspn(fields[PARTITION], "*")] = '\0';
        g_autofree char *trouble =
            g_regex_match_simple("^(down|drain|fail|inval|unknown|future)|\\*$", fields[STATE], 0,
                                 0)
                ? g_strdup_printf("the node is %s (%s)", fields[STATE], fields[REASON])
                : NULL;
        json_array_append_new(rows, json_pack("{so so so sb so}", "node", json_text(fields[NODE]),
                                              "partition", json_text(fields[PARTITION]), "features",
                                              json_text(fields[FEATURES]), "is_default", is_default,
                                              "trouble", json_text(trouble)));
    }
    return rows;
}

bool slurm_node_is_in(const json_t *row, const char *partitions) {
    if (!partitions || !partitions[0])
        return json_is_true(json_object_get(row, "is_default"));
    g_auto(GStrv) names = g_strsplit(partitions, ",", -1);
    return g_strv_contains((const char *const *)names, json_text_at(row, "partition"));
}

bool slurm_requeue(const char *id, GError **error) {
    g_autofree char *answer = run_command(WORDS("scontrol", "requeue", id), false, error);
    return answer != NULL;
}

void slurm_pin(const char *id, const char *nodes) {
    g_autofree char *job = g_strconcat("JobId=", id, NULL),
                    *list = g_strconcat("ReqNodeList=", nodes, NULL);
    g_free(run_command(WORDS("scontrol", "update", job, list), false, NULL));
}

void slurm_cancel(const char *id) {
    g_free(run_command(WORDS("scancel", id), false, NULL));
}
