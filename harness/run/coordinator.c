#include "run/coordinator.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "run/dispatch.h"

#include <math.h>

typedef struct {
    Heartbeat *heartbeat;
    const Job *job;
    RunRecorder *recorder;
    Cluster *cluster;
} Coordinator;

static bool gather_rank_infos(Coordinator *coordinator, GError **error) {
    const int ranks = coordinator->heartbeat->agent->comm->size;
    g_autofree RankInfo *infos = g_new0(RankInfo, (size_t)ranks);
    for (int rank = 0; rank < ranks; rank++)
        heartbeat_arm(coordinator->heartbeat, rank, peer_timeout_seconds());
    for (int received = 0, sender = 0; received < ranks; received++) {
        g_autoptr(json_t) message = heartbeat_receive(coordinator->heartbeat, &sender);
        if (!message)
            return true;
        if (message_is(message, "silent"))
            return FAIL(error, ERROR_FAILED, "rank %d stopped answering at the start", sender);
        if (!rank_info_from_message(message, &infos[sender], error))
            return false;
    }
    coordinator->cluster = cluster_new(infos, ranks);
    return true;
}

// A discovery rank that stops answering counts as having found no devices, so its node is recorded
// as a problem of the run.
static void gather_discoveries(Coordinator *coordinator) {
    const Cluster *cluster = coordinator->cluster;
    double timeout = 0;
    for (guint i = 0; i < coordinator->job->cases->len; i++)
        timeout = fmax(timeout, start_timeout(job_case(coordinator->job, i)->measure.timeout));
    int discovery_ranks = 0;
    for (guint n = 0; n < cluster->nodes->len; n++) {
        const GArray *node_ranks = cluster_node(cluster, n)->node_ranks;
        for (guint m = 0; m < node_ranks->len; m++) {
            const int rank = node_rank_at(node_ranks, m)->rank;
            if (node_rank_at(node_ranks, m)->discovery_rank != rank)
                continue;
            comm_send(coordinator->heartbeat->agent->comm, rank, TO_AGENT,
                      json_pack("{ss sf sb}", "type", "discover", "timeout", timeout, "topology",
                                m == 0));
            heartbeat_arm(coordinator->heartbeat, rank, timeout + 2 * peer_timeout_seconds());
            discovery_ranks++;
        }
    }
    for (int sender = 0; discovery_ranks > 0 && !coordinator->heartbeat->is_interrupted;
         discovery_ranks--) {
        g_autoptr(json_t) message = heartbeat_receive(coordinator->heartbeat, &sender);
        if (json_object_get(message, "topology"))
            cluster_add_topology(coordinator->cluster, sender,
                                 topology_from_json(json_object_get(message, "topology")));
        if (message)
            cluster_add_discovery(coordinator->cluster, sender,
                                  message_is(message, "silent")
                                      ? discovery_new("its rank stopped answering")
                                      : discovery_from_message(message));
    }
}

static void log_run_start(const RunRecorder *recorder, const Schedule *schedule,
                          const GArray *diagnostics) {
    g_autoptr(GHashTable) logged = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < diagnostics->len; i++) {
        const Diagnostic *diagnostic = &g_array_index(diagnostics, Diagnostic, i);
        // A notice that applies to many nodes is logged only for the first.
        if (g_hash_table_add(logged, diagnostic->text) || diagnostic->status != EXIT_OK)
            log_notice("%s%s%s", diagnostic->host, diagnostic->host[0] ? ": " : "",
                       diagnostic->text);
    }
    const guint cases = schedule->job->cases->len, nodes = schedule->cluster->nodes->len;
    guint devices = 0;
    for (guint n = 0; n < nodes; n++)
        devices += cluster_node(schedule->cluster, n)->assignments->len;
    log_notice("%s %.8s of %s: %u case%s on %u device%s in %u node%s",
               recorder->is_resumed ? "resuming run" : "run", recorder->run.uuid,
               schedule->job->name, cases, plural(cases), devices, plural(devices), nodes,
               plural(nodes));
}

static ExitStatus status_of(const RunSummary *summary) {
    if (!summary->complete)
        return EXIT_INCOMPLETE;
    return summary->totals.failed > 0 || summary->totals.ok == 0
               ? EXIT_FAILED
               : (ExitStatus)summary->totals.problem_status;
}

static bool run_on_cluster(Coordinator *coordinator, RunSummary *summary, GError **error) {
    g_autoptr(GArray) diagnostics = assign_devices(coordinator->cluster, coordinator->job);
    g_auto(Schedule) schedule;
    schedule_init(&schedule, coordinator->job, coordinator->cluster,
                  coordinator->heartbeat->agent->comm);
    if (!run_begin(coordinator->recorder, &schedule, diagnostics, error))
        return false;
    summary->began = true;
    log_run_start(coordinator->recorder, &schedule, diagnostics);

    Dispatcher dispatcher = {coordinator->heartbeat, coordinator->recorder, &schedule};
    progress_start(&dispatcher.progress, schedule.planned, schedule.done);
    const bool ok = dispatch_phases(&dispatcher, error);
    progress_clear(&dispatcher.progress);
    summary->complete = ok && !coordinator->heartbeat->is_interrupted && !dispatcher.lost_node;
    const bool closed =
        run_end(coordinator->recorder, summary->complete, &summary->totals, ok ? error : NULL);
    summary->status = status_of(summary);
    return ok && closed;
}

bool run_coordinate(Heartbeat *heartbeat, const Job *job, RunRecorder *recorder,
                    RunSummary *summary, GError **error) {
    *summary = (RunSummary){.status = EXIT_INCOMPLETE};
    Coordinator coordinator = {.heartbeat = heartbeat, .job = job, .recorder = recorder};
    if (!gather_rank_infos(&coordinator, error))
        return false;
    if (!coordinator.cluster)
        return true;
    gather_discoveries(&coordinator);
    const bool ok = heartbeat->is_interrupted || run_on_cluster(&coordinator, summary, error);
    cluster_free(coordinator.cluster);
    return ok;
}

bool run_serve(Agent *agent, GError **error) {
    // The limit leaves the coordinator time to wait for the database's lock, or to discover
    // devices.
    const double limit = 4 * peer_timeout_seconds() + 10;
    double silence = 0;
    for (double before = clock_now(); !agent->is_finished;) {
        if (!agent_step(agent))
            agent_idle(agent);
        const double now = clock_now();
        silence = agent->last_received_at > before ? 0 : silence + fmin(now - before, 1);
        before = now;
        if (agent->comm->rank == WATCHING_RANK && silence > limit + agent->discovery_timeout)
            return FAIL(
                error, ERROR_FAILED,
                "rank 0 stopped answering; the results so far are kept, and --resume goes on");
    }
    return true;
}
