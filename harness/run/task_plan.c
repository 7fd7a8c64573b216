#include "run/task_plan.h"

#include "base/text.h"
#include "run/evaluate.h"
#include "run/placement.h"
#include "run/relay_pump.h"

#include <string.h>

static bool require_sight(const Survey *survey, const char *id, const char *what, GError **error) {
    return survey_sees(survey, id) ||
           FAIL(error, ERROR_WITHHELD,
                "its rank does not see %s: let each rank see all of the node's GPUs, with Slurm's "
                "--gpus-per-node in place of --gpus-per-task, or without CUDA_VISIBLE_DEVICES",
                what);
}

static bool brief_on_program(const Survey *survey, const Seat *seat, Task *task, GError **error) {
    SET_TEXT(task->devices, seat->team ? seat->team : task->device.id);
    g_auto(GStrv) ids = g_strsplit(task->devices, ",", -1);
    if (!condition_is_default(task->conditions, CONDITION_SM_SHARE) ||
        !condition_is_default(task->conditions, CONDITION_CACHE))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "sm_share and cache: cold cannot reach into another program");
    guint gpus = 0;
    for (guint i = 0; i < seat->node->devices->len; i++)
        gpus += device_is_gpu(node_device(seat->node, i));
    if (device_is_gpu(&task->device) && !task->device.is_nvidia && gpus > g_strv_length(ids))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "gpuvet can hide only NVIDIA's GPUs from a program: use scope: node");
    for (char **id = ids; *id; id++)
        if (!require_sight(survey, *id, "all of the program's devices", error))
            return false;
    return true;
}

// A program with several devices is near to none in particular, and has cores for each.
static bool place(Site site, const Task *task, Bitmap *taken, Placement *placement,
                  GError **error) {
    Value conditions[CONDITION_COUNT];
    memcpy(conditions, task->conditions, sizeof conditions);
    g_auto(GStrv) ids = g_strsplit(task->devices, ",", -1);
    if (g_strv_length(ids) > 1) {
        if (conditions[CONDITION_NUMA].whole == NUMA_FAR)
            return FAIL(error, ERROR_UNSUPPORTED, "nowhere is far from several devices at once");
        conditions[CONDITION_NUMA].whole = NUMA_ANY;
        conditions[CONDITION_HOST_CORES].real *= g_strv_length(ids);
    }
    return place_worker(site, conditions, taken, placement, error);
}

// One worker opens both devices of a copy.
static bool brief_on_peer(const Survey *survey, const Seat *seat, Task *task, GError **error) {
    BackendId chosen = BACKEND_AUTO;
    task->peer = *node_device(seat->peer_node, seat->peer->index);
    if (!require_sight(survey, task->peer.id, "the peer", error))
        return false;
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
           (!task_is_program(task) || brief_on_program(survey, seat, task, error)) &&
           place(site, task, taken, &task->placement, error);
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
    put(message, "seat", json_integer(position));
    if (seat->node->traffic[0])
        put(message, "traffic", json_string(seat->node->traffic));
    if (briefing->work.message_bytes > 0) {
        const Route route = {.to_rank = seat_rank(party_seat(party, seat->sends_to)),
                             .from_rank = seat_rank(party_seat(party, seat->hears_from)),
                             .own = (int)position + 1, // the traffic's couriers have 0
                             .sender = (int)seat->hears_from + 1,
                             .size = (uint64_t)briefing->work.message_bytes,
                             .is_local = seat->node->machine == seat->peer_node->machine};
        put(message, "route", fields_to_json(route_fields, &route));
    }
    return message;
}
