#include "worker/launch.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

// With these variables, mpirun refuses to start or joins gpuvet's own job, and srun copies the
// layout of gpuvet's own step. The user's MCA settings and the description of the Slurm job stay.
static const char of_own_launch[] =
    "^(OMPI_(?!MCA_|ALLOW_RUN_AS_ROOT)|PMI_|PMIX_(?!MCA_)|"
    "OMPI_MCA_(orte_(?!tmpdir_base)|ess|pmix$|initial_wdir|shmem_RUNTIME|mpi_oversubscribe|rmaps_|"
    "hwloc_base_binding)|"
    "SLURM_(STEP|PROCID|LOCALID|NODEID|GTIDS|TASK_PID|NTASKS|NPROCS|CPU_BIND|CPUS_PER_TASK|"
    "TRES_PER_TASK|DISTRIBUTION|PMIX_(MAPPING|SRUN|ABORT)|SRUN_COMM|LAUNCH_NODE|PTY_)|"
    "SRUN_CPUS_PER_TASK)";

static const char *const launch_variables[] = {"GPUVET_HOSTS", "GPUVET_NODES", "GPUVET_RANKS",
                                               "GPUVET_RANKS_PER_NODE"};

char **launch_environment(const char *hosts, const Program *program) {
    char **environment = g_get_environ();
    g_autoptr(GRegex) dropped = g_regex_new(of_own_launch, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_regex_match(dropped, *name, 0, NULL))
            environment = g_environ_unsetenv(environment, *name);
    g_autofree char *described =
        g_strdup_printf("%s\n%d\n%d\n%d", hosts, program->nodes,
                        program->nodes * program->ranks_per_node, program->ranks_per_node);
    g_auto(GStrv) values = g_strsplit(described, "\n", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(launch_variables); i++)
        environment = g_environ_setenv(environment, launch_variables[i], values[i], true);
    // gpuvet's own step holds the job's cores and GPUs. mpirun starts its daemons with srun too.
    environment = g_environ_setenv(environment, "SLURM_OVERLAP", "1", true);
    // Otherwise mpirun waits two seconds before it ends its ranks, and may itself be killed first.
    return g_environ_setenv(environment, "OMPI_MCA_odls_base_sigkill_timeout", "0", false);
}

static void add_words(GPtrArray *words, const char *const *more) {
    for (; *more; more++)
        g_ptr_array_add(words, g_strdup(*more));
}

#define ADD_WORDS(words, ...) add_words(words, (const char *const[]){__VA_ARGS__, NULL})

static bool is_named(const char *path, const char *name) {
    g_autofree char *file = g_path_get_basename(path);
    return g_str_equal(file, name);
}

static bool is_mpirun(const char *path) {
    return is_named(path, "mpirun") || is_named(path, "mpiexec");
}

static bool has_option(char *const *launcher, const char *pattern) {
    for (; *launcher; launcher++)
        if (g_regex_match_simple(pattern, *launcher, G_REGEX_RAW, 0))
            return true;
    return false;
}

static void add_srun_options(GPtrArray *words, const char *hosts, const Program *program) {
    if (getenv("PMIX_RANK") && !has_option(program->launcher, "^--mpi\\b"))
        ADD_WORDS(words, "--mpi=pmix");
    ADD_WORDS(words, "--overlap", "--kill-on-bad-exit=1", "--cpu-bind=none", "--export=ALL");
    g_ptr_array_add(words, g_strdup_printf("--nodes=%d", program->nodes));
    g_ptr_array_add(words,
                    g_strdup_printf("--ntasks=%d", program->nodes * program->ranks_per_node));
    g_ptr_array_add(words, g_strdup_printf("--ntasks-per-node=%d", program->ranks_per_node));
    g_ptr_array_add(words, g_strconcat("--nodelist=", hosts, NULL));
}

// Slurm gives mpirun a slot for each of gpuvet's own ranks, which may be fewer than the program's.
// On other nodes, a rank gets only the variables that -x names.
static void add_mpirun_options(GPtrArray *words, const char *hosts, const Program *program) {
    g_auto(GStrv) names = g_strsplit(hosts, ",", -1);
    g_autoptr(GString) slots = g_string_new(NULL);
    for (char **name = names; *name; name++)
        g_string_append_printf(slots, "%s%s:%d", slots->len ? "," : "", *name,
                               program->ranks_per_node);
    g_autofree char *ranks = g_strdup_printf("%d", program->nodes * program->ranks_per_node);
    ADD_WORDS(words, "-n", ranks, "--host", slots->str, "--oversubscribe");
    if (!has_option(program->launcher, "^--?bind-to"))
        ADD_WORDS(words, "--bind-to", "none");
    ADD_WORDS(words, "-x", "GPUVET_BACKEND");
    for (size_t i = 0; i < G_N_ELEMENTS(launch_variables); i++)
        ADD_WORDS(words, "-x", launch_variables[i]);
    for (char **setting = program->settings; *setting; setting++) {
        g_autofree char *name = g_strndup(*setting, strcspn(*setting, "="));
        ADD_WORDS(words, "-x", name);
    }
}

// srun is known to suit the site's MPI only if it started gpuvet's own ranks.
static const char *launcher_of(const Program *program) {
    if (program->launcher[0])
        return program->launcher[0];
    if (is_mpirun(program->argv[0]) || is_named(program->argv[0], "srun"))
        return "none";
    const bool was_started_by_srun = getenv("SLURM_STEP_ID") && !getenv("OMPI_COMM_WORLD_SIZE") &&
                                     (getenv("PMIX_RANK") || getenv("PMI_RANK"));
    return was_started_by_srun ? "srun" : "mpirun";
}

// The launcher's ranks on this node would inherit the cores that gpuvet's rank is bound to. The
// kernel still keeps them within the job's control group.
static void unbind(void) {
    cpu_set_t all;
    memset(&all, 0xff, sizeof all);
    sched_setaffinity(0, sizeof all, &all);
}

void launch_prepare(const char *hosts, Program *program, Outcome *outcome) {
    const char *launcher = launcher_of(program);
    GPtrArray *words = g_ptr_array_new();
    if (!g_str_equal(launcher, "none")) {
        ADD_WORDS(words, launcher);
        if (is_named(launcher, "srun"))
            add_srun_options(words, hosts, program);
        else if (is_mpirun(launcher))
            add_mpirun_options(words, hosts, program);
        if (program->launcher[0])
            add_words(words, (const char *const *)program->launcher + 1);
    }
    add_words(words, (const char *const *)program->argv);
    g_ptr_array_add(words, NULL);
    g_strfreev(program->argv);
    program->argv = (char **)g_ptr_array_free(words, false);
    outcome_add_fact(outcome, "launcher", launcher);
    outcome_add_fact(outcome, "hosts", hosts);
    unbind();
}
