#include "run/dispatch.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/text.h"

// The silent rank's device may still be under load, so the node's remaining work is left for a
// resumed run.
static bool abandon_node(Dispatcher *dispatcher, int rank, GError **error) {
    const Cluster *cluster = dispatcher->schedule->cluster;
    g_autofree char *text = g_strdup_printf(
        "rank %d stopped answering for %s, so the node's remaining cases were not measured", rank,
        format_time(peer_timeout_seconds()).text);
    const Diagnostic diagnostic = diagnostic_new(
        cluster_node(cluster, (size_t)cluster->node_of[rank]), EXIT_INCOMPLETE, text);
    progress_clear(&dispatcher->progress);
    log_notice("%s: %s", diagnostic.host, text);
    dispatcher->lost_node = true;
    return run_add_problem(dispatcher->recorder, &diagnostic, error);
}

// Records the current work item if it is over, and begins further items until one has to be waited
// for. Afterwards the GroupRun is empty only if all its items are done, or the run is being
// stopped.
static bool advance(Dispatcher *dispatcher, GroupRun *group_run, GError **error) {
    Heartbeat *heartbeat = dispatcher->heartbeat;
    while (group_run_is_over(group_run)) {
        if (group_run->states &&
            !group_run_record(group_run, dispatcher->schedule, dispatcher->recorder,
                              &dispatcher->progress, error))
            return false;
        if (!group_run_begin(group_run, dispatcher->schedule) ||
            (heartbeat->is_interrupted = interrupt_pending()))
            return true;
    }
    for (guint i = 0; i < group_run_size(group_run); i++) {
        const int rank = member_rank(group_member_at(group_run->iterator.group, i));
        if (group_run->states[i].state != MEMBER_DONE && heartbeat->deadlines[rank] == 0)
            heartbeat_arm(heartbeat, rank, peer_timeout_seconds());
    }
    return true;
}

// Commits the sensor logs of the cases that are running. The next commit waits long enough that
// these take a fiftieth of the time. Neither a busy database nor a failure holds up the cases: the
// logs are written again with the results.
static void store_sensors(Dispatcher *dispatcher, GroupRun *group_runs, guint count) {
    const double shortest_interval = 0.5, longest_interval = 30, start = clock_now();
    Writer *writer = dispatcher->recorder->writer;
    bool has_news = false;
    for (guint n = 0; !has_news && n < count; n++)
        has_news = group_run_has_unstored_sensors(&group_runs[n]);
    if (!has_news || !lock_try(writer->lock))
        return;
    lock_release(writer->lock);
    if (run_begin_commit(dispatcher->recorder, NULL)) {
        bool ok = true;
        for (guint n = 0; ok && n < count; n++)
            ok = group_run_store_sensors(&group_runs[n], writer->database, NULL);
        writer_end(writer, ok, NULL);
    }
    const double seconds = clock_now() - start;
    dispatcher->sensors_due = start + CLAMP(50 * seconds, shortest_interval, longest_interval);
}

static bool run_phase(Dispatcher *dispatcher, Phase phase, GError **error) {
    const Cluster *cluster = dispatcher->schedule->cluster;
    const guint count = phase.is_wide ? 1 : cluster->nodes->len;
    g_autofree GroupRun *group_runs = g_new0(GroupRun, count);
    guint busy = 0;
    bool ok = true;
    for (guint n = 0; ok && !dispatcher->heartbeat->is_interrupted && n < count; n++) {
        group_runs[n].iterator =
            work_iterator_new(phase, phase.is_wide ? NULL : cluster_node(cluster, n));
        ok = advance(dispatcher, &group_runs[n], error);
        busy += group_runs[n].states != NULL;
    }
    for (int sender = 0; ok && busy > 0 && !dispatcher->heartbeat->is_interrupted;) {
        g_autoptr(json_t) message = heartbeat_receive(dispatcher->heartbeat, &sender);
        GroupRun *group_run = &group_runs[phase.is_wide ? 0 : cluster->node_of[sender]];
        if (!message || !group_run->states)
            continue;
        if (message_is(message, "silent")) {
            store_sensors(dispatcher, group_runs, count);
            group_run_clear(group_run);
            ok = abandon_node(dispatcher, sender, error);
            if (phase.is_busy) // the ring of traffic is broken for all
                break;
        } else {
            group_run_on_message(group_run, dispatcher->schedule, message);
            if (message_is(message, "sensors") && clock_now() >= dispatcher->sensors_due)
                store_sensors(dispatcher, group_runs, count);
            ok = advance(dispatcher, group_run, error);
        }
        busy -= group_run->states == NULL;
    }
    if (busy > 0)
        store_sensors(dispatcher, group_runs, count);
    for (guint n = 0; n < count; n++) {
        group_run_clear(&group_runs[n]);
        work_iterator_clear(&group_runs[n].iterator);
    }
    return ok;
}

static bool can_continue(const Dispatcher *dispatcher) {
    return !dispatcher->heartbeat->is_interrupted && !dispatcher->lost_node;
}

static int first_rank(const Cluster *cluster, guint node) {
    return node_rank_at(cluster_node(cluster, node % cluster->nodes->len)->node_ranks, 0)->rank;
}

// Each node's first rank sends to the next node's. `command` is "traffic", or "quiet".
static bool send_traffic_command(Dispatcher *dispatcher, const char *command, GError **error) {
    enum { MESSAGE_BYTES = 4 << 20 };
    const Cluster *cluster = dispatcher->schedule->cluster;
    const guint nodes = cluster->nodes->len;
    for (guint n = 0; n < nodes; n++) {
        const Route route = {first_rank(cluster, n + 1), first_rank(cluster, n + nodes - 1),
                             .size = MESSAGE_BYTES};
        comm_send(
            dispatcher->schedule->comm, first_rank(cluster, n), TO_AGENT,
            json_pack("{ss so}", "type", command, "route", fields_to_json(route_fields, &route)));
        heartbeat_arm(dispatcher->heartbeat, first_rank(cluster, n), peer_timeout_seconds());
    }
    for (guint received = 0; received < nodes; received++) {
        int sender = 0;
        g_autoptr(json_t) answer = heartbeat_receive(dispatcher->heartbeat, &sender);
        if (!answer || message_is(answer, "silent"))
            return !answer || abandon_node(dispatcher, sender, error);
        Node *node = cluster_node(cluster, (size_t)cluster->node_of[sender]);
        if (json_object_get(answer, "problem"))
            return FAIL(error, ERROR_FAILED, "%s: %s", node->host.name,
                        json_text_at(answer, "problem"));
        SET_TEXT(node->traffic, json_text_at(answer, "relay"));
    }
    return true;
}

static bool run_node_and_wide_phases(Dispatcher *dispatcher, bool is_busy, GError **error) {
    const Phase phases[] = {{is_busy, false}, {is_busy, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(phases) && can_continue(dispatcher); i++)
        if (schedule_has_phase(dispatcher->schedule, phases[i]) &&
            !run_phase(dispatcher, phases[i], error))
            return false;
    return true;
}

bool dispatch_phases(Dispatcher *dispatcher, GError **error) {
    if (!run_node_and_wide_phases(dispatcher, false, error))
        return false;
    if (!can_continue(dispatcher) ||
        !(schedule_has_phase(dispatcher->schedule, (Phase){true, false}) ||
          schedule_has_phase(dispatcher->schedule, (Phase){true, true})))
        return true;
    return send_traffic_command(dispatcher, "traffic", error) &&
           run_node_and_wide_phases(dispatcher, true, error) &&
           (!can_continue(dispatcher) || send_traffic_command(dispatcher, "quiet", error));
}
