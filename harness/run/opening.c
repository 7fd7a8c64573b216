#include "run/opening.h"

#include "base/text.h"
#include "run/deal.h"

#include <stdlib.h>

static bool record_node(const Cluster *cluster, const Node *node, Database *database, int64_t run,
                        GError **error) {
    g_autoptr(json_t) backends = json_object();
    for (int backend = 0; backend < BACKEND_COUNT; backend++) {
        const Inventory *inventory = &cluster_survey(cluster, node->members)->backends[backend];
        json_object_set_new(backends, backend_names[backend],
                            inventory->problem[0]
                                ? json_pack("{so}", "unavailable", json_text(inventory->problem))
                                : json_pack("{so}", "versions", json_text(inventory->versions)));
    }
    int64_t host = 0;
    if (!record_host(database, run, &node->host, backends, &host, error))
        return false;
    for (guint a = 0; a < node->assignments->len; a++) {
        Assignment *assignment = node_assignment(node, a);
        if (!record_device(database, host, node_device(node, assignment->index), assignment->index,
                           &assignment->row, error))
            return false;
    }
    return true;
}

static bool record_opening(const Schedule *schedule, const GArray *remarks, const char *run_id,
                           Database *database, int64_t *row, GError **error) {
    const Job *job = schedule->job;
    const Cluster *cluster = schedule->cluster;
    const char *mpi_version = schedule->comm->mpi_version;
    const RunRecord run = {.uuid = run_id,
                           .job = job->name,
                           .spec = job->text,
                           .tags = job->tags,
                           .overrides = job->overrides,
                           .ranks = cluster->ranks,
                           .nodes = (int)cluster->nodes->len,
                           .planned = schedule_size(schedule),
                           .slurm_job_id = getenv("SLURM_JOB_ID"),
                           .mpi_version = mpi_version[0] ? mpi_version : NULL};
    bool ok = record_run(database, &run, row, error);
    for (guint n = 0; ok && n < cluster->nodes->len; n++)
        ok = record_node(cluster, cluster_node(cluster, n), database, *row, error);
    for (guint i = 0; ok && i < remarks->len; i++) {
        const Remark *remark = &g_array_index(remarks, Remark, i);
        ok = remark->status == EXIT_OK ||
             record_problem(database, *row, remark->host, remark->text, error);
    }
    return ok;
}

static void announce(const Schedule *schedule, const GArray *remarks, const char *run_id) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = &g_array_index(remarks, Remark, i);
        // A mere notice that holds for many nodes is given for the first.
        if (g_hash_table_add(said, remark->text) || remark->status != EXIT_OK)
            notice("%s%s%s", remark->host ? remark->host : "", remark->host ? ": " : "",
                   remark->text);
    }
    const guint cases = schedule->job->cases->len, nodes = schedule->cluster->nodes->len;
    guint devices = 0;
    for (guint n = 0; n < nodes; n++)
        devices += cluster_node(schedule->cluster, n)->assignments->len;
    notice("run %.8s of %s: %u case%s on %u device%s in %u node%s", run_id, schedule->job->name,
           cases, plural(cases), devices, plural(devices), nodes, plural(nodes));
}

bool open_run(const Schedule *schedule, const GArray *remarks, const char *run_id,
              Database *database, int64_t *row, GError **error) {
    if (!database_begin(database, error) ||
        !database_end(database, record_opening(schedule, remarks, run_id, database, row, error),
                      error))
        return false;
    announce(schedule, remarks, run_id);
    return true;
}
