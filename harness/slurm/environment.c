#include "slurm/environment.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_COUNTED = 1 << 24 };

static const char *text_of(const char *name) {
    const char *text = getenv(name);
    return text && text[0] ? text : NULL;
}

static int leading_number(const char *text) {
    return (int)CLAMP(g_ascii_strtoll(text, NULL, 10), 0, MOST_COUNTED);
}

// Reads 64 from "64(x2),32".
static int number_of(const char *name) {
    const char *text = text_of(name);
    return text ? leading_number(text) : 0;
}

// Reads 4 from "4", "a100:4" or "volta:3,kepler:1".
static int asked_gpus(void) {
    const char *text = text_of("SLURM_GPUS_PER_NODE");
    g_auto(GStrv) requests = g_strsplit(text ? text : "", ",", -1);
    int count = 0;
    for (char **request = requests; *request; request++) {
        const char *colon = strrchr(*request, ':');
        count = MIN(count + leading_number(colon ? colon + 1 : *request), MOST_COUNTED);
    }
    return count;
}

// Slurm itself tells from version 26.05 on, and before that gpuvet's batch script asks it. Without
// either, the job's CPU count decides. A site that hides hardware threads from Slurm reports a
// whole node as half of its CPUs.
static bool shares_node(void) {
    const int cpus = number_of("SLURM_JOB_CPUS_PER_NODE");
    const char *exclusive = text_of("SLURM_JOB_EXCLUSIVE");
    if (text_of("GPUVET_SHARED_NODE"))
        return number_of("GPUVET_SHARED_NODE");
    if (exclusive) // USER and MCS let in other jobs of the same owner
        return !g_str_equal(exclusive, "NODE") && !g_str_equal(exclusive, "TOPO");
    return cpus > 0 && 2L * cpus < sysconf(_SC_NPROCESSORS_ONLN);
}

static uint64_t memory_mib(void) {
    const int cpus =
        number_of(text_of("SLURM_CPUS_ON_NODE") ? "SLURM_CPUS_ON_NODE" : "SLURM_JOB_CPUS_PER_NODE");
    if (text_of("SLURM_MEM_PER_NODE"))
        return (uint64_t)number_of("SLURM_MEM_PER_NODE");
    if (text_of("SLURM_MEM_PER_GPU"))
        return (uint64_t)number_of("SLURM_MEM_PER_GPU") * (uint64_t)number_of("SLURM_GPUS_ON_NODE");
    return (uint64_t)number_of("SLURM_MEM_PER_CPU") * (uint64_t)cpus;
}

SlurmContext slurm_context(void) {
    SlurmContext context = {.job_id = text_of("SLURM_JOB_ID"),
                            .node_name = text_of("SLURMD_NODENAME"),
                            .submission_id = text_of("GPUVET_SUBMISSION"),
                            .submission_job = number_of("GPUVET_SUBMISSION_JOB"),
                            .granted_gpus = number_of("SLURM_GPUS_ON_NODE"),
                            .asked_gpus = asked_gpus(),
                            .memory_mib = memory_mib(),
                            .shares_node = shares_node(),
                            .asks_for_all_gpus = number_of("GPUVET_ALL_GPUS")};
    if (context.asked_gpus > 0)
        context.granted_gpus = context.asked_gpus;
    else if (text_of("SLURM_JOB_GPUS") || text_of("SLURM_STEP_GPUS"))
        context.granted_gpus = MAX(context.granted_gpus, 1);
    return context;
}

LaunchedTasks launched_tasks(void) {
    static const struct {
        const char *name;
        bool is_set_by_srun;
    } variables[] = {
        {"OMPI_COMM_WORLD_SIZE"}, {"MV2_COMM_WORLD_SIZE"}, {"SLURM_STEP_NUM_TASKS", true},
        {"PMI_SIZE", true},       {"MPI_LOCALNRANKS"},     {"PALS_LOCAL_SIZE"},
        {"JSM_NAMESPACE_SIZE"}};
    // Under mpirun, srun's variables describe mpirun's daemons; in an interactive shell, the shell.
    const bool ignores_srun = getenv("OMPI_COMM_WORLD_SIZE") || getenv("SLURM_PTY_PORT");
    LaunchedTasks tasks = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *name = variables[i].name;
        if (number_of(name) > tasks.count && !(variables[i].is_set_by_srun && ignores_srun))
            tasks = (LaunchedTasks){number_of(name), name, g_str_has_prefix(name, "SLURM")};
    }
    return tasks;
}

static bool names_gpu(const char *entry) {
    return g_regex_match_simple("^(\\d+(\\.\\d+)*$|GPU-|MIG-)", entry, G_REGEX_RAW, 0);
}

// A driver reads the list up to the first entry that is no number or UUID, such as -1.
static char **listed_gpus(const char *text) {
    g_auto(GStrv) entries = g_strsplit(text, ",", -1);
    char **gpus = g_new0(char *, g_strv_length(entries) + 1);
    for (size_t i = 0; entries[i] && names_gpu(g_strstrip(entries[i])); i++)
        gpus[i] = g_strdup(entries[i]);
    return gpus;
}

char *visible_gpu_list(void) {
    static const char *const variables[] = {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES",
                                            "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK",
                                            "NVIDIA_VISIBLE_DEVICES"};
    char *shortest = NULL;
    guint fewest = G_MAXUINT;
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *text = getenv(variables[i]);
        // In a container, NVIDIA_VISIBLE_DEVICES says which of the node's cards were let in.
        g_auto(GStrv) gpus = text && !g_str_equal(text, "all") ? listed_gpus(text) : NULL;
        if (gpus && g_strv_length(gpus) < fewest) {
            fewest = g_strv_length(gpus);
            g_free(shortest);
            shortest = g_strjoinv(",", gpus);
        }
    }
    return shortest;
}
