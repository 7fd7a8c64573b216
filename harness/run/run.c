#include "run/run.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "run/turn.h"

#include <math.h>

typedef struct {
    RollCall *roll;
    const Job *job;
    Ledger *ledger;
    Cluster *cluster;
    Progress progress;
    bool interrupted, lost_node;
} Coordinator;

// NULL once any rank has been asked to stop.
static json_t *await_ranks(Coordinator *coordinator, int *sender) {
    json_t *message = roll_call_await(coordinator->roll, sender);
    coordinator->interrupted = message_is(message, "interrupted");
    if (coordinator->interrupted)
        g_clear_pointer(&message, json_decref);
    return message;
}

static bool gather_hellos(Coordinator *coordinator, GError **error) {
    const int ranks = coordinator->roll->agent->comm->size;
    g_autofree Hello *hellos = g_new0(Hello, (size_t)ranks);
    for (int rank = 0; rank < ranks; rank++)
        roll_call_expect(coordinator->roll, rank, patience_seconds());
    for (int heard = 0, sender = 0; heard < ranks; heard++) {
        g_autoptr(json_t) message = await_ranks(coordinator, &sender);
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
                      json_pack("{ss sf}", "type", "discover", "timeout", timeout));
            roll_call_expect(coordinator->roll, rank, timeout + 2 * patience_seconds());
            scouts++;
        }
    }
    for (int sender = 0; scouts > 0 && !coordinator->interrupted; scouts--) {
        g_autoptr(json_t) message = await_ranks(coordinator, &sender);
        if (message)
            cluster_add_survey(coordinator->cluster, sender,
                               message_is(message, "silent")
                                   ? survey_new("its rank stopped answering")
                                   : survey_from_message(message));
    }
}

// Records the turn if it is over, and begins others until one has to be waited for. The turn then
// has no slots only if the node is done, or the run is being stopped.
static bool advance(Coordinator *coordinator, const Schedule *schedule, Turn *turn,
                    GError **error) {
    while (!turn->slots || turn_is_over(turn)) {
        if (turn->slots &&
            !turn_record(turn, schedule, coordinator->ledger, &coordinator->progress, error))
            return false;
        if (!turn_begin(turn, schedule))
            return true;
        if ((coordinator->interrupted = interrupt_pending()))
            return true;
    }
    const GArray *members = turn->piece.assignment->slots;
    for (guint slot = 0; slot < members->len; slot++)
        if (turn->slots[slot].state == SLOT_WORKING &&
            coordinator->roll->deadlines[member_at(members, slot)->rank] == 0)
            roll_call_expect(coordinator->roll, member_at(members, slot)->rank, patience_seconds());
    return true;
}

// Its device may still be under load, so the rest of the node is left for a resumed run.
static bool abandon_node(Coordinator *coordinator, Turn *turn, int rank, GError **error) {
    g_autofree char *text = g_strdup_printf(
        "rank %d stopped answering for %s, so the node's remaining cases were not measured", rank,
        format_time(patience_seconds()).text);
    const Remark remark = remark_on(turn->node, EXIT_INCOMPLETE, text);
    progress_clear(&coordinator->progress);
    notice("%s: %s", remark.host, text);
    coordinator->lost_node = true;
    g_clear_pointer(&turn->slots, g_free);
    return ledger_add_problem(coordinator->ledger, &remark, error);
}

static bool take_turns(Coordinator *coordinator, const Schedule *schedule, GError **error) {
    const Cluster *cluster = coordinator->cluster;
    g_autofree Turn *turns = g_new0(Turn, cluster->nodes->len);
    guint busy = 0;
    bool ok = true;
    for (guint n = 0; ok && !coordinator->interrupted && n < cluster->nodes->len; n++) {
        turns[n].node = cluster_node(cluster, n);
        ok = advance(coordinator, schedule, &turns[n], error);
        busy += turns[n].slots != NULL;
    }
    for (int sender = 0; ok && busy > 0 && !coordinator->interrupted;) {
        g_autoptr(json_t) message = await_ranks(coordinator, &sender);
        Turn *turn = &turns[cluster->node_of[sender]];
        if (!message || !turn->slots)
            continue;
        if (message_is(message, "silent")) {
            ok = abandon_node(coordinator, turn, sender, error);
        } else {
            turn_hear(turn, schedule, sender, message);
            ok = advance(coordinator, schedule, turn, error);
        }
        busy -= turn->slots == NULL;
    }
    for (guint n = 0; n < cluster->nodes->len; n++)
        g_free(turns[n].slots);
    return ok;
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

    progress_start(&coordinator->progress, schedule.planned, schedule.done);
    const bool ok = take_turns(coordinator, &schedule, error);
    progress_clear(&coordinator->progress);
    summary->complete = ok && !coordinator->interrupted && !coordinator->lost_node;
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
    const bool ok = coordinator.interrupted || run_on_cluster(&coordinator, summary, error);
    cluster_free(coordinator.cluster);
    return ok;
}

bool run_serve(Agent *agent, GError **error) {
    // Long enough for the coordinator to wait its turn at the database, or to look for devices.
    const double limit = 4 * patience_seconds() + 10;
    double silence = 0;
    for (double before = clock_now(); agent->state != AGENT_FINISHED;) {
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
