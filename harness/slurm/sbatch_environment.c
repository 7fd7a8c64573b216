#include "slurm/sbatch_environment.h"

#include <glib.h>

// Returns the variable that would override the option, such as SBATCH_PARTITION.
static char *overriding_variable(const char *option) {
    static const struct {
        const char *option, *name;
    } irregular[] = {{"time", "TIMELIMIT"},
                     {"mem", "MEM_PER_NODE"},
                     {"requeue", "NO_REQUEUE"},
                     {"no-requeue", "REQUEUE"}};
    for (size_t i = 0; i < G_N_ELEMENTS(irregular); i++)
        if (g_str_equal(option, irregular[i].option))
            return g_strconcat("SBATCH_", irregular[i].name, NULL);
    g_autofree char *name = g_ascii_strup(option, -1);
    return g_strconcat("SBATCH_", g_strdelimit(name, "-", '_'), NULL);
}

// sbatch prefers its variables to a script's directives, so a default in the user's profile would
// replace what the job file asks for.
static char **without_overrides(char **environment, const char *script) {
    g_autoptr(GRegex) directive =
        g_regex_new("^#SBATCH --([\\w-]+)", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(directive, script, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *option = g_match_info_fetch(match, 1);
        g_autofree char *variable = overriding_variable(option);
        environment = g_environ_unsetenv(environment, variable);
    }
    return environment;
}

// When gpuvet submits from within a Slurm job, as under scrontab, the new job's srun would take the
// outer job's variables for its own options. Only those that lead to the controller are kept.
static char **without_outer_job(char **environment) {
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_regex_match_simple("^SLURM_(?!CONF|CLUSTERS$|JWT$|SACK_)", *name, G_REGEX_RAW, 0))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

char **sbatch_environment(const char *script) {
    char **environment = without_overrides(g_get_environ(), script);
    return g_getenv("SLURM_JOB_ID") ? without_outer_job(environment) : environment;
}
