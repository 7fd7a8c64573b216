#include "run/briefing.h"

#include "run/courier.h"
#include "run/judge.h"
#include "run/placement.h"

#include <string.h>

// One worker opens both devices of a copy.
static bool brief_on_peer(const Survey *survey, const Seat *seat, Task *task, GError **error) {
    BackendId chosen = BACKEND_AUTO;
    task->peer = *node_device(seat->peer_node, seat->peer->index);
    if (!survey_sees(survey, task->peer.id))
        return FAIL(
            error, ERROR_WITHHELD,
            "its rank does not see the peer: let each rank see all of the node's GPUs, with "
            "Slurm's --gpus-per-node in place of --gpus-per-task, or without CUDA_VISIBLE_DEVICES");
    if (survey_choose_backend(survey, &task->peer, task->backend, &chosen, error))
        return true;
    g_prefix_error(error, "for the peer, ");
    return false;
}

// `on_node` counts the party's seats on the seat's node, and `taken` has their cores.
static bool brief_seat(const Cluster *cluster, const Party *party, const Seat *seat,
                       const Case *asked, guint on_node, Bitmap *taken, Briefing *briefing) {
    const Member *member = member_at(seat->assignment->slots, seat->slot);
    const Survey *survey = cluster->surveys[member->scout];
    GError **error = &briefing->obstacle;
    Task *task = &briefing->task;
    *task = (Task){.device = *seat_device(seat),
                   .benchmark = asked->benchmark,
                   .measure = asked->measure,
                   .together = party->seats->len > 1};
    memcpy(task->params, asked->params, sizeof task->params);
    memcpy(task->conditions, asked->conditions, sizeof task->conditions);
    const bool has_backend =
        survey_choose_backend(survey, &task->device, asked->backend, &task->backend, error);
    const Target target = {&task->device, survey->backends[task->backend].fft_library,
                           (int)seat->assignment->slots->len};
    if (task->benchmark->resolve)
        task->benchmark->resolve(task->params, &target);
    briefing->work = task->benchmark->work(task->params, &task->device);
    if (has_backend && party->obstacle)
        *error = g_error_copy(party->obstacle);
    const Site site = {seat->node->topology, &task->device, cluster->cpus[member->rank]};
    const uint64_t host_memory = seat->node->usable_memory / on_node * (uint64_t)target.sharers;
    return !*error && judge_feasible(&briefing->work, &target, host_memory, error) &&
           (benchmark_partner(task->benchmark, task->params) != PARTNER_PEER ||
            brief_on_peer(survey, seat, task, error)) &&
           place_worker(site, task->conditions, taken, &task->placement, error);
}

typedef struct {
    guint seats;
    Bitmap *taken_cores;
} NodeUse;

static void free_use(void *use) {
    hwloc_bitmap_free(((NodeUse *)use)->taken_cores);
    g_free(use);
}

bool brief_party(const Cluster *cluster, const Party *party, const Case *asked,
                 Briefing *briefings) {
    g_autoptr(GHashTable) uses = g_hash_table_new_full(NULL, NULL, NULL, free_use);
    for (guint i = 0; i < party->seats->len; i++) {
        NodeUse *use = g_hash_table_lookup(uses, party_seat(party, i)->node);
        if (!use) {
            g_hash_table_insert(uses, (void *)party_seat(party, i)->node, use = g_new(NodeUse, 1));
            *use = (NodeUse){.taken_cores = hwloc_bitmap_alloc()};
        }
        use->seats++;
    }
    const Seat *hindered = NULL;
    const GError *cause = NULL;
    for (guint i = 0; i < party->seats->len; i++) {
        const Seat *seat = party_seat(party, i);
        const NodeUse *use = g_hash_table_lookup(uses, seat->node);
        if (!brief_seat(cluster, party, seat, asked, use->seats, use->taken_cores, &briefings[i]) &&
            !cause) {
            hindered = seat;
            cause = briefings[i].obstacle;
        }
    }
    for (guint i = 0; cause && i < party->seats->len; i++)
        if (!briefings[i].obstacle)
            FAIL(&briefings[i].obstacle, ERROR_UNSUPPORTED,
                 "device %zu of %s, in its group, cannot run: %s", hindered->assignment->index,
                 hindered->node->host.name, cause->message);
    return !cause;
}

json_t *briefing_message(const Party *party, guint position, const Briefing *briefing) {
    const Seat *seat = party_seat(party, position);
    json_t *message = task_to_message(&briefing->task);
    json_object_set_new(message, "seat", json_integer(position));
    if (seat->node->traffic[0])
        json_object_set_new(message, "traffic", json_string(seat->node->traffic));
    if (briefing->work.message_bytes > 0) {
        const Route route = {.to_rank = seat_rank(party_seat(party, seat->sends_to)),
                             .from_rank = seat_rank(party_seat(party, seat->hears_from)),
                             .own = (int)position + 1, // the traffic's couriers have 0
                             .sender = (int)seat->hears_from + 1,
                             .size = (uint64_t)briefing->work.message_bytes,
                             .is_local = seat->node->machine == seat->peer_node->machine};
        json_object_set_new(message, "route", fields_to_json(route_fields, &route));
    }
    return message;
}
