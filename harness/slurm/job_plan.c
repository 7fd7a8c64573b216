#include "slurm/job_plan.h"

#include "base/hostlist.h"
#include "base/text.h"
#include "slurm/commands.h"

typedef struct {
    const Slurm *slurm;
    json_t *nodes;        // from slurm_nodes(), or NULL without Slurm
    GPtrArray *listed;    // or NULL
    GHashTable *excluded; // a set of names
    GArray *planned_jobs;
} Sweep;

// A constraint that is more than one feature's name is left for sbatch to check.
static bool meets(const json_t *row, const char *constraint) {
    g_auto(GStrv) features = g_strsplit(json_text_at(row, "features"), ",", -1);
    return !constraint || !g_regex_match_simple("^[\\w.-]+$", constraint, 0, 0) ||
           g_strv_contains((const char *const *)features, constraint);
}

static void add(Sweep *sweep, SlurmShape shape, const char *node, const char *partition,
                GHashTable *added) {
    GStringChunk *texts = sweep->slurm->texts;
    PlannedJob planned = {shape, g_string_chunk_insert_const(texts, node)};
    planned.shape.nodes = 1;
    if (partition)
        planned.shape.partition = g_string_chunk_insert_const(texts, partition);
    if (!g_hash_table_contains(sweep->excluded, node) &&
        g_hash_table_add(added, (char *)planned.node))
        g_array_append_val(sweep->planned_jobs, planned);
}

static GHashTable *set_of(const GPtrArray *names) {
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; names && i < names->len; i++)
        g_hash_table_add(set, g_ptr_array_index(names, i));
    return set;
}

static void sweep_shape(Sweep *sweep, SlurmShape shape) {
    g_autoptr(GHashTable) added = set_of(NULL);
    g_autoptr(GHashTable) known = set_of(NULL);
    g_autoptr(GHashTable) listed = set_of(sweep->listed);
    // A listed node outside the default partition is reached through one that it is in.
    for (int pass = 0; pass < (sweep->listed && !shape.partition ? 2 : 1); pass++) {
        for (size_t i = 0; i < json_array_size(sweep->nodes); i++) {
            const json_t *row = json_array_get(sweep->nodes, i);
            const char *node = json_text_at(row, "node"),
                       *partition = json_text_at(row, "partition");
            const bool in_partition = pass > 0 || slurm_node_is_in(row, shape.partition);
            g_hash_table_add(known, (char *)node);
            if (in_partition && meets(row, shape.constraint) &&
                (!sweep->listed || g_hash_table_contains(listed, node)))
                add(sweep, shape, node, partition, added);
        }
    }
    // A listed node that Slurm does not know gets its job, and so is reported as missing.
    for (guint i = 0; sweep->listed && i < sweep->listed->len; i++)
        if (!g_hash_table_contains(known, g_ptr_array_index(sweep->listed, i)))
            add(sweep, shape, g_ptr_array_index(sweep->listed, i), NULL, added);
    if (!sweep->nodes && !sweep->listed)
        add(sweep, shape, "EACH-NODE", NULL, added);
}

static bool sweep_all(const Slurm *slurm, bool is_preview, GArray *planned_jobs, GError **error) {
    g_autoptr(json_t) nodes = slurm_nodes(is_preview ? NULL : error);
    if (!nodes && !is_preview) {
        g_prefix_error(error, "cannot list the nodes: ");
        return false;
    }
    if (!nodes && !slurm->nodelist)
        log_notice("sinfo does not answer here, so EACH-NODE stands for the partition's nodes");
    g_autoptr(GPtrArray) listed = slurm->nodelist ? hostlist_expand(slurm->nodelist, NULL) : NULL;
    g_autoptr(GPtrArray) left_out = slurm->exclude ? hostlist_expand(slurm->exclude, NULL) : NULL;
    g_autoptr(GHashTable) excluded = set_of(left_out);
    Sweep sweep = {slurm, nodes, listed, excluded, planned_jobs};
    for (guint i = 0; i < slurm->shapes->len; i++) {
        const SlurmShape shape = g_array_index(slurm->shapes, SlurmShape, i);
        const guint before = planned_jobs->len;
        sweep_shape(&sweep, shape);
        if (planned_jobs->len == before)
            return FAIL(error, ERROR_INPUT,
                        "each_node finds no node in partition %s that the job allows",
                        shape.partition ? shape.partition : "(the default)");
        if (planned_jobs->len > MAX_SLURM_JOBS)
            return FAIL(error, ERROR_INPUT, "each_node exceeds the limit of %d Slurm jobs",
                        MAX_SLURM_JOBS);
    }
    return true;
}

GArray *plan_slurm_jobs(const Job *job, bool is_preview, GError **error) {
    const Slurm *slurm = job->slurm;
    g_autoptr(GArray) planned_jobs = g_array_new(false, false, sizeof(PlannedJob));
    if (slurm->each_node)
        return sweep_all(slurm, is_preview, planned_jobs, error) ? g_steal_pointer(&planned_jobs)
                                                                 : NULL;
    for (guint i = 0; i < slurm->shapes->len; i++) {
        PlannedJob planned = {g_array_index(slurm->shapes, SlurmShape, i)};
        if (!planned.shape.nodes && !slurm->nodelist)
            planned.shape.nodes = 1;
        g_array_append_val(planned_jobs, planned);
    }
    return g_steal_pointer(&planned_jobs);
}

char *planned_job_label(const PlannedJob *planned) {
    const SlurmShape *shape = &planned->shape;
    g_autoptr(GString) label = g_string_new(planned->node);
    if (shape->partition)
        g_string_append_printf(label, " partition=%s", shape->partition);
    if (shape->constraint)
        g_string_append_printf(label, " constraint=%s", shape->constraint);
    if (shape->nodes && !planned->node)
        g_string_append_printf(label, " nodes=%d", shape->nodes);
    if (shape->gpus_per_node)
        g_string_append_printf(label, " gpus_per_node=%d", shape->gpus_per_node);
    return g_strdup(label->len ? g_strchug(label->str) : "all of nodelist");
}
