#include "run/coordinator.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "run/dispatch.h"

#include <math.h>

typedef struct {
    RollCall *roll;
    const Job *job;
    Ledger *ledger;
    Cluster *cluster;
} Coordinator;

static bool gather_hellos(Coordinator *coordinator, GError **error) {
    const int ranks = coordinator->roll->agent->comm->size;
    g_autofree Hello *hellos = g_new0(Hello, (size_t)ranks);
    for (int rank = 0; rank < ranks; rank++)
        roll_call_expect(coordinator->roll, rank, patience_seconds());
    for (int heard = 0, sender = 0; heard < ranks; heard++) {
        g_autoptr(json_t) message = roll_call_await(coordinator->roll, &sender);
        if (!message)
            return true;
        if (message_is(message, "silent"))
            return FAIL(error, ERROR_FAILED, "rank %d stopped answering at the start", sender);
        if (!hello_from_message(message, &hellos[sender], error))
            return false;
    }
    coordinator->cluster = cluster_new(hellos, ranks);
    return true;
}

// A scout that falls silent has found nothing, which makes its node a problem of the run.
static void gather_surveys(Coordinator *coordinator) {
    const Cluster *cluster = coordinator->cluster;
    double timeout = 0;
    for (guint i = 0; i < coordinator->job->cases->len; i++)
        timeout = fmax(timeout, start_timeout(job_case(coordinator->job, i)->measure.timeout));
    int scouts = 0;
    for (guint n = 0; n < cluster->nodes->len; n++) {
        const GArray *members = cluster_node(cluster, n)->members;
        for (guint m = 0; m < members->len; m++) {
            const int rank = member_at(members, m)->rank;
            if (member_at(members, m)->scout != rank)
                continue;
            comm_send(coordinator->roll->agent->comm, rank, TO_AGENT,
                      json_pack("{ss sf sb}", "type", "discover", "timeout", timeout, "topology",
                                m == 0));
            roll_call_expect(coordinator->roll, rank, timeout + 2 * patience_seconds());
            scouts++;
        }
    }
    for (int sender = 0; scouts > 0 && !coordinator->roll->is_interrupted; scouts--) {
        g_autoptr(json_t) message = roll_call_await(coordinator->roll, &sender);
        if (json_object_get(message, "topology"))
            cluster_add_topology(coordinator->cluster, sender,
                                 topology_from_json(json_object_get(message, "topology")));
        if (message)
            cluster_add_survey(coordinator->cluster, sender,
                               message_is(message, "silent")
                                   ? survey_new("its rank stopped answering")
                                   : survey_from_message(message));
    }
}

static void announce(const Ledger *ledger, const Schedule *schedule, const GArray *remarks) {
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = &g_array_index(remarks, Remark, i);
        // A mere notice that holds for many nodes is given for the first.
        if (g_hash_table_add(said, remark->text) || remark->status != EXIT_OK)
            notice("%s%s%s", remark->host, remark->host[0] ? ": " : "", remark->text);
    }
    const guint cases = schedule->job->cases->len, nodes = schedule->cluster->nodes->len;
    guint devices = 0;
    for (guint n = 0; n < nodes; n++)
        devices += cluster_node(schedule->cluster, n)->assignments->len;
    notice("%s %.8s of %s: %u case%s on %u device%s in %u node%s",
           ledger->is_resumed ? "resuming run" : "run", ledger->run.uuid, schedule->job->name,
           cases, plural(cases), devices, plural(devices), nodes, plural(nodes));
}

static ExitStatus status_of(const RunSummary *summary) {
    if (!summary->complete)
        return EXIT_INCOMPLETE;
    return summary->totals.failed > 0 || summary->totals.ok == 0
               ? EXIT_FAILED
               : (ExitStatus)summary->totals.problem_status;
}

static bool run_on_cluster(Coordinator *coordinator, RunSummary *summary, GError **error) {
    g_autoptr(GArray) remarks = deal_devices(coordinator->cluster, coordinator->job);
    g_auto(Schedule) schedule;
    schedule_init(&schedule, coordinator->job, coordinator->cluster,
                  coordinator->roll->agent->comm);
    if (!ledger_open(coordinator->ledger, &schedule, remarks, error))
        return false;
    summary->began = true;
    announce(coordinator->ledger, &schedule, remarks);

    Conductor conductor = {coordinator->roll, coordinator->ledger, &schedule};
    progress_start(&conductor.progress, schedule.planned, schedule.done);
    const bool ok = conduct_phases(&conductor, error);
    progress_clear(&conductor.progress);
    summary->complete = ok && !coordinator->roll->is_interrupted && !conductor.lost_node;
    const bool closed =
        ledger_close(coordinator->ledger, summary->complete, &summary->totals, ok ? error : NULL);
    summary->status = status_of(summary);
    return ok && closed;
}

bool run_coordinate(RollCall *roll, const Job *job, Ledger *ledger, RunSummary *summary,
                    GError **error) {
    *summary = (RunSummary){.status = EXIT_INCOMPLETE};
    Coordinator coordinator = {.roll = roll, .job = job, .ledger = ledger};
    if (!gather_hellos(&coordinator, error))
        return false;
    if (!coordinator.cluster)
        return true;
    gather_surveys(&coordinator);
    const bool ok = roll->is_interrupted || run_on_cluster(&coordinator, summary, error);
    cluster_free(coordinator.cluster);
    return ok;
}

bool run_serve(Agent *agent, GError **error) {
    // Long enough for the coordinator to wait its turn at the database, or to look for devices.
    const double limit = 4 * patience_seconds() + 10;
    double silence = 0;
    for (double before = clock_now(); !agent->is_finished;) {
        if (!agent_step(agent))
            agent_rest(agent);
        const double now = clock_now();
        silence = agent->heard_at > before ? 0 : silence + fmin(now - before, 1);
        before = now;
        if (agent->comm->rank == WATCHING_RANK && silence > limit + agent->discovery_timeout)
            return FAIL(
                error, ERROR_FAILED,
                "rank 0 stopped answering; the results so far are kept, and --resume goes on");
    }
    return true;
}
