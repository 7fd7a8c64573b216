#include "run/dispatch.h"

#include "base/interrupt.h"
#include "base/text.h"

// Its device may still be under load, so the rest of the node is left for a resumed run.
static bool abandon_node(Conductor *conductor, int rank, GError **error) {
    const Cluster *cluster = conductor->schedule->cluster;
    g_autofree char *text = g_strdup_printf(
        "rank %d stopped answering for %s, so the node's remaining cases were not measured", rank,
        format_time(patience_seconds()).text);
    const Remark remark =
        remark_on(cluster_node(cluster, (size_t)cluster->node_of[rank]), EXIT_INCOMPLETE, text);
    progress_clear(&conductor->progress);
    notice("%s: %s", remark.host, text);
    conductor->lost_node = true;
    return ledger_add_problem(conductor->ledger, &remark, error);
}

// Records the turn if it is over, and begins others until one has to be waited for. The turn is
// then empty only if its pieces are all done, or the run is being stopped.
static bool advance(Conductor *conductor, Turn *turn, GError **error) {
    RollCall *roll = conductor->roll;
    while (turn_is_over(turn)) {
        if (turn->slots &&
            !turn_record(turn, conductor->schedule, conductor->ledger, &conductor->progress, error))
            return false;
        if (!turn_begin(turn, conductor->schedule) || (roll->is_interrupted = interrupt_pending()))
            return true;
    }
    for (guint i = 0; i < turn_size(turn); i++) {
        const int rank = seat_rank(party_seat(turn->cursor.party, i));
        if (turn->slots[i].state != SLOT_DONE && roll->deadlines[rank] == 0)
            roll_call_expect(roll, rank, patience_seconds());
    }
    return true;
}

static bool take_turns(Conductor *conductor, Phase phase, GError **error) {
    const Cluster *cluster = conductor->schedule->cluster;
    const guint count = phase.is_wide ? 1 : cluster->nodes->len;
    g_autofree Turn *turns = g_new0(Turn, count);
    guint busy = 0;
    bool ok = true;
    for (guint n = 0; ok && !conductor->roll->is_interrupted && n < count; n++) {
        turns[n].cursor = cursor_new(phase, phase.is_wide ? NULL : cluster_node(cluster, n));
        ok = advance(conductor, &turns[n], error);
        busy += turns[n].slots != NULL;
    }
    for (int sender = 0; ok && busy > 0 && !conductor->roll->is_interrupted;) {
        g_autoptr(json_t) message = roll_call_await(conductor->roll, &sender);
        Turn *turn = &turns[phase.is_wide ? 0 : cluster->node_of[sender]];
        if (!message || !turn->slots)
            continue;
        if (message_is(message, "silent")) {
            turn_drop(turn);
            ok = abandon_node(conductor, sender, error);
            if (phase.is_busy) // the ring of traffic is broken for all
                break;
        } else {
            turn_hear(turn, conductor->schedule, message);
            ok = advance(conductor, turn, error);
        }
        busy -= turn->slots == NULL;
    }
    for (guint n = 0; n < count; n++) {
        turn_drop(&turns[n]);
        cursor_clear(&turns[n].cursor);
    }
    return ok;
}

static bool goes_on(const Conductor *conductor) {
    return !conductor->roll->is_interrupted && !conductor->lost_node;
}

static int first_rank(const Cluster *cluster, guint node) {
    return member_at(cluster_node(cluster, node % cluster->nodes->len)->members, 0)->rank;
}

// Each node's first rank sends to the next node's. `order` is "traffic", or "quiet".
static bool direct_traffic(Conductor *conductor, const char *order, GError **error) {
    enum { MESSAGE_BYTES = 4 << 20 };
    const Cluster *cluster = conductor->schedule->cluster;
    const guint nodes = cluster->nodes->len;
    for (guint n = 0; n < nodes; n++) {
        const Route route = {first_rank(cluster, n + 1), first_rank(cluster, n + nodes - 1),
                             .size = MESSAGE_BYTES};
        comm_send(
            conductor->schedule->comm, first_rank(cluster, n), TO_AGENT,
            json_pack("{ss so}", "type", order, "route", fields_to_json(route_fields, &route)));
        roll_call_expect(conductor->roll, first_rank(cluster, n), patience_seconds());
    }
    for (guint heard = 0; heard < nodes; heard++) {
        int sender = 0;
        g_autoptr(json_t) answer = roll_call_await(conductor->roll, &sender);
        if (!answer || message_is(answer, "silent"))
            return !answer || abandon_node(conductor, sender, error);
        Node *node = cluster_node(cluster, (size_t)cluster->node_of[sender]);
        if (json_object_get(answer, "problem"))
            return FAIL(error, ERROR_FAILED, "%s: %s", node->host.name,
                        json_text_at(answer, "problem"));
        SET_TEXT(node->traffic, json_text_at(answer, "relay"));
    }
    return true;
}

static bool take_both_phases(Conductor *conductor, bool is_busy, GError **error) {
    const Phase phases[] = {{is_busy, false}, {is_busy, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(phases) && goes_on(conductor); i++)
        if (schedule_has_phase(conductor->schedule, phases[i]) &&
            !take_turns(conductor, phases[i], error))
            return false;
    return true;
}

bool conduct_phases(Conductor *conductor, GError **error) {
    if (!take_both_phases(conductor, false, error))
        return false;
    if (!goes_on(conductor) || !(schedule_has_phase(conductor->schedule, (Phase){true, false}) ||
                                 schedule_has_phase(conductor->schedule, (Phase){true, true})))
        return true;
    return direct_traffic(conductor, "traffic", error) &&
           take_both_phases(conductor, true, error) &&
           (!goes_on(conductor) || direct_traffic(conductor, "quiet", error));
}
