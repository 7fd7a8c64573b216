#include "spec/slurm.h"

#include "base/hostlist.h"
#include "spec/axis.h"
#include "spec/keys.h"
#include "spec/yaml_read.h"

#include <inttypes.h>
#include <string.h>

enum {
    PARTITION,
    CONSTRAINT,
    NODES,
    GPUS_PER_NODE,
    LAYOUT,
    ACCOUNT,
    QOS,
    RESERVATION,
    NODELIST,
    EXCLUDE,
    GPU_TYPE,
    NTASKS_PER_NODE,
    CPUS_PER_TASK,
    MEM,
    EXCLUSIVE,
    TIME,
    LAUNCHER,
    SETUP,
    EACH_NODE,
    REQUEUES,
    KEYS,
};

enum { LARGEST_COUNT = 1000000, DEFAULT_REQUEUES = 5 };

const Key slurm_keys[] = {
    [PARTITION] = {"partition", KEY_TEXTS, "The partitions to use; each gets its own Slurm job"},
    [CONSTRAINT] = {"constraint", KEY_TEXTS,
                    "Required node features; each value gets its own Slurm job"},
    [NODES] = {"nodes", KEY_COUNTS, "The number of nodes; each value gets its own Slurm job"},
    [GPUS_PER_NODE] = {"gpus_per_node", KEY_COUNTS,
                       "GPUs per node; each value gets its own Slurm job"},
    [LAYOUT] = {"layout", KEY_SHAPES,
                "Replaces nodes and gpus_per_node: 2x4 is two nodes of four GPUs"},
    [ACCOUNT] = {"account", KEY_TEXT, "The account to charge"},
    [QOS] = {"qos", KEY_TEXT, "The quality of service"},
    [RESERVATION] = {"reservation", KEY_TEXT, "The reservation to run in"},
    [NODELIST] = {"nodelist", KEY_TEXTS, "The nodes to use, as a host list in quotes"},
    [EXCLUDE] = {"exclude", KEY_TEXTS, "The nodes to avoid, as a host list in quotes"},
    [GPU_TYPE] = {"gpu_type", KEY_TEXT, "Slurm's name for the GPUs, such as a100"},
    [NTASKS_PER_NODE] = {"ntasks_per_node", KEY_COUNT, "MPI ranks per node", 1, LARGEST_COUNT},
    [CPUS_PER_TASK] = {"cpus_per_task", KEY_COUNT, "CPUs per rank", 1, LARGEST_COUNT},
    [MEM] = {"mem", KEY_SIZE, "Memory per node; a bare number is MiB"},
    [EXCLUSIVE] = {"exclusive", KEY_SWITCH, "Whether the job takes whole nodes"},
    [TIME] = {"time", KEY_TEXT, "The time limit, spelt as for sbatch: 30, 02:00:00 or 1-12"},
    [LAUNCHER] = {"launcher", KEY_TEXTS, "srun or mpirun, perhaps with options"},
    [SETUP] = {"setup", KEY_TEXTS, "Shell lines that run before the launcher, such as module load"},
    [EACH_NODE] = {"each_node", KEY_SWITCH, "Whether each node gets a Slurm job of its own"},
    [REQUEUES] = {"requeues", KEY_COUNT, "How many times an interrupted job may requeue itself", 0,
                  100},
    {0},
};

G_STATIC_ASSERT(G_N_ELEMENTS(slurm_keys) <= MAX_KEYS + 1);

// Text for an #SBATCH line, which cannot hold a line break.
static const char *read_line(Slurm *slurm, const YamlNode *node, int key, GError **error) {
    const char *text = read_text(node, slurm_keys[key].name, error);
    if (text && g_regex_match_simple("[\\x01-\\x1f\\x7f]", text, 0, 0)) {
        FAIL_AT(error, node->location, "%s cannot hold a line break or another control character",
                slurm_keys[key].name);
        return NULL;
    }
    return text ? g_string_chunk_insert_const(slurm->texts, text) : NULL;
}

static bool read_one(Slurm *slurm, const YamlNode *const *given, int key, const char **text,
                     GError **error) {
    return !given[key] || (*text = read_line(slurm, given[key], key, error));
}

// Returns the node's texts without repeats. If `node` is NULL, the list has one NULL.
static GPtrArray *read_several(Slurm *slurm, const YamlNode *node, int key, GError **error) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (!node)
        g_ptr_array_add(texts, NULL);
    for (size_t i = 0; node && i < yaml_list_length(node); i++) {
        const char *text = read_line(slurm, yaml_list_item(node, i), key, error);
        if (!text)
            return NULL;
        if (g_hash_table_add(seen, (char *)text))
            g_ptr_array_add(texts, (char *)text);
    }
    if (node && texts->len == 0) {
        FAIL_AT(error, node->location, "%s is an empty list", slurm_keys[key].name);
        return NULL;
    }
    return g_steal_pointer(&texts);
}

static bool read_hosts(Slurm *slurm, const YamlNode *node, int key, const char **hosts,
                       GError **error) {
    if (!node)
        return true;
    g_autoptr(GPtrArray) parts = read_several(slurm, node, key, error);
    if (!parts)
        return false;
    g_ptr_array_add(parts, NULL);
    g_autofree char *joined = g_strjoinv(",", (char **)parts->pdata);
    g_autoptr(GString) list = g_string_new(NULL);
    for (const char *at = joined; *at; at++)
        if (*at != ' ' || (at > joined && at[-1] != ',' && at[-1] != ' '))
            g_string_append_c(list, *at == ' ' ? ',' : *at);
    *hosts = g_string_chunk_insert(slurm->texts, list->str);
    g_autoptr(GPtrArray) names = hostlist_expand(*hosts, error);
    return names || error_add_key(node, slurm_keys[key].name, error);
}

// Pairs of nodes and GPUs a node, from `layout` or else from the product of the two axes.
static GArray *read_layouts(const YamlNode *const *given, FileLocation location, GError **error) {
    static const Param params[] = {
        [NODES] = {"nodes", PARAM_COUNT, .default_value = "1"},
        [GPUS_PER_NODE] = {"gpus_per_node", PARAM_COUNT, .default_value = "1"},
        [LAYOUT] = {"layout", PARAM_SHAPE}};
    const YamlNode *layout = given[LAYOUT];
    if (layout && (given[NODES] || given[GPUS_PER_NODE])) {
        FAIL_AT(error, layout->location,
                "layout stands for nodes and gpus_per_node; give one or the others");
        return NULL;
    }
    size_t range_values = 0;
    const int key = layout ? LAYOUT : NODES;
    g_autoptr(Axis) first = axis_read(&params[key], given[key], &range_values, error);
    g_autoptr(Axis) gpus =
        first ? axis_read(&params[GPUS_PER_NODE], given[GPUS_PER_NODE], &range_values, error)
              : NULL;
    g_autoptr(GArray) layouts = g_array_new(false, true, sizeof(SlurmShape));
    for (size_t i = 0;
         gpus && i < (size_t)first->values->len * gpus->values->len && i <= MAX_SLURM_JOBS; i++) {
        const Value *value = axis_value(first, i / gpus->values->len);
        const uint64_t nodes = layout ? value->shape.extent[0] : value->whole;
        const uint64_t each =
            layout ? value->shape.extent[1] : axis_value(gpus, i % gpus->values->len)->whole;
        if ((layout && value->shape.dimensions != 2) || MAX(nodes, each) > LARGEST_COUNT) {
            FAIL_AT(error, layout ? layout->location : location,
                    "expected up to %d nodes and GPUs; a layout is NODESxGPUS, such as 2x4",
                    LARGEST_COUNT);
            return NULL;
        }
        const SlurmShape shape = {.nodes = given[key] ? (int)nodes : 0,
                                  .gpus_per_node = layout || given[GPUS_PER_NODE] ? (int)each : 0};
        g_array_append_val(layouts, shape);
    }
    return gpus ? g_steal_pointer(&layouts) : NULL;
}

static bool read_shapes(Slurm *slurm, const YamlNode *const *given, FileLocation location,
                        GError **error) {
    g_autoptr(GPtrArray) partitions = read_several(slurm, given[PARTITION], PARTITION, error);
    g_autoptr(GPtrArray) constraints =
        partitions ? read_several(slurm, given[CONSTRAINT], CONSTRAINT, error) : NULL;
    g_autoptr(GArray) layouts = constraints ? read_layouts(given, location, error) : NULL;
    if (!layouts)
        return false;
    const size_t count = (size_t)partitions->len * constraints->len * layouts->len;
    if (count > MAX_SLURM_JOBS)
        return FAIL_AT(error, location, "more than the limit of %d Slurm jobs", MAX_SLURM_JOBS);
    for (size_t i = 0; i < count; i++) {
        SlurmShape shape = g_array_index(layouts, SlurmShape, i % layouts->len);
        shape.constraint = g_ptr_array_index(constraints, i / layouts->len % constraints->len);
        shape.partition = g_ptr_array_index(partitions, i / layouts->len / constraints->len);
        if (slurm->each_node && shape.nodes > 1)
            return FAIL_AT(error, location,
                           "each_node sends one job to each node, so a job has one node");
        if (slurm->gpu_type && !shape.gpus_per_node)
            return FAIL_AT(error, location, "gpu_type needs gpus_per_node or layout");
        g_array_append_val(slurm->shapes, shape);
    }
    return true;
}

// M, M:S, H:M:S, D-H, D-H:M or D-H:M:S.
static bool read_time(Slurm *slurm, const YamlNode *node, GError **error) {
    if (!node || !(slurm->time = read_line(slurm, node, TIME, error)))
        return !node;
    const char *text = slurm->time;
    if (!g_regex_match_simple("^(unlimited|infinite|(\\d{1,4}-)?\\d{1,5}(:\\d{1,5}){0,2})$", text,
                              G_REGEX_CASELESS, 0))
        return FAIL_AT(error, node->location,
                       "time: '%.60s' is not spelt as for sbatch: 30 (minutes), 02:00:00 or 1-12",
                       text);
    static const int units[] = {86400, 3600, 60, 1};
    g_auto(GStrv) parts = g_strsplit_set(text, "-:", -1);
    const guint count = g_strv_length(parts), first = strchr(text, '-') ? 0 : count == 3 ? 1 : 2;
    for (guint i = 0; i < count && first + i < G_N_ELEMENTS(units); i++)
        slurm->seconds += units[first + i] * (int)g_ascii_strtoll(parts[i], NULL, 10);
    return true;
}

// As for sbatch, a bare number is MiB, and 0 is all of the node's.
static bool read_memory(Slurm *slurm, const YamlNode *node, GError **error) {
    uint64_t mebibytes = 0, bytes = 0;
    if (!node || !read_text(node, slurm_keys[MEM].name, error))
        return !node;
    if (!parse_count(node->text, &mebibytes, NULL) && !parse_size(node->text, &bytes, error))
        return error_add_key(node, slurm_keys[MEM].name, error);
    g_autofree char *text =
        g_strdup_printf("%" PRIu64 "M", bytes ? (bytes + (1 << 20) - 1) >> 20 : mebibytes);
    slurm->memory = g_string_chunk_insert(slurm->texts, text);
    return true;
}

// A list of words, or one text with spaces between them.
static bool read_launcher(Slurm *slurm, const YamlNode *node, GError **error) {
    GPtrArray *words = g_ptr_array_new();
    for (size_t i = 0; node && node->kind != YAML_SCALAR && i < yaml_list_length(node); i++)
        g_ptr_array_add(words, g_strdup(yaml_list_item(node, i)->text));
    g_ptr_array_add(words, NULL);
    slurm->launcher = (char **)g_ptr_array_free(words, false);
    if (!node || node->kind == YAML_SCALAR) {
        g_autofree char *text = g_strstrip(g_strdup(node ? node->text : "srun"));
        g_strfreev(slurm->launcher);
        slurm->launcher = g_regex_split_simple("\\s+", text, 0, 0);
    }
    return !node ||
           (slurm->launcher[0] && !g_strv_contains((const char *const *)slurm->launcher, "") &&
            g_regex_match_simple("(^|/)(srun|mpirun|mpiexec)$", slurm->launcher[0], 0, 0)) ||
           FAIL_AT(error, node->location,
                   "launcher is srun or mpirun, perhaps with options: srun --mpi=pmi2");
}

static bool read_setup(Slurm *slurm, const YamlNode *node, GError **error) {
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; node && i < yaml_list_length(node); i++) {
        const char *line = read_text(yaml_list_item(node, i), slurm_keys[SETUP].name, error);
        if (!line)
            return false;
        g_string_append_printf(lines, "%s%s", i ? "\n" : "", line);
    }
    slurm->setup = g_string_chunk_insert(slurm->texts, g_strchomp(lines->str));
    return true;
}

Slurm *slurm_read(const YamlNode *node, GError **error) {
    g_autoptr(Slurm) slurm = g_new(Slurm, 1);
    *slurm = (Slurm){.texts = g_string_chunk_new(256),
                     .shapes = g_array_new(false, false, sizeof(SlurmShape)),
                     .ntasks_per_node = 1,
                     .requeues = DEFAULT_REQUEUES,
                     .exclusive = true};
    const YamlNode *given[KEYS] = {0};
    const bool ok =
        (!node || read_keys_of(node, "slurm", slurm_keys, given, error)) &&
        read_one(slurm, given, ACCOUNT, &slurm->account, error) &&
        read_one(slurm, given, QOS, &slurm->qos, error) &&
        read_one(slurm, given, RESERVATION, &slurm->reservation, error) &&
        read_one(slurm, given, GPU_TYPE, &slurm->gpu_type, error) &&
        read_hosts(slurm, given[NODELIST], NODELIST, &slurm->nodelist, error) &&
        read_hosts(slurm, given[EXCLUDE], EXCLUDE, &slurm->exclude, error) &&
        read_count_of(given[NTASKS_PER_NODE], &slurm_keys[NTASKS_PER_NODE], &slurm->ntasks_per_node,
                      error) &&
        read_count_of(given[CPUS_PER_TASK], &slurm_keys[CPUS_PER_TASK], &slurm->cpus_per_task,
                      error) &&
        read_count_of(given[REQUEUES], &slurm_keys[REQUEUES], &slurm->requeues, error) &&
        read_switch(given[EXCLUSIVE], slurm_keys[EXCLUSIVE].name, &slurm->exclusive, error) &&
        read_switch(given[EACH_NODE], slurm_keys[EACH_NODE].name, &slurm->each_node, error) &&
        read_memory(slurm, given[MEM], error) && read_time(slurm, given[TIME], error) &&
        read_launcher(slurm, given[LAUNCHER], error) && read_setup(slurm, given[SETUP], error) &&
        read_shapes(slurm, given, node ? node->location : (FileLocation){0}, error);
    return ok ? g_steal_pointer(&slurm) : NULL;
}

void slurm_free(Slurm *slurm) {
    g_strfreev(slurm->launcher);
    g_array_unref(slurm->shapes);
    g_string_chunk_free(slurm->texts);
    g_free(slurm);
}

bool slurm_uses_srun(const Slurm *slurm) {
    return g_str_has_suffix(slurm->launcher[0], "srun");
}
