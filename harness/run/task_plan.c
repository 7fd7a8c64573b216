#include "run/task_plan.h"

#include "base/text.h"
#include "run/evaluate.h"
#include "run/launch_plan.h"
#include "run/placement.h"
#include "run/relay_pump.h"

#include <string.h>

static bool require_visible(const Discovery *discovery, const char *id, const char *what,
                            GError **error) {
    return discovery_sees(discovery, id) ||
           FAIL(error, ERROR_NOT_ALLOCATED,
                "its rank does not see %s: let each rank see all of the node's GPUs, with Slurm's "
                "--gpus-per-node in place of --gpus-per-task, or without CUDA_VISIBLE_DEVICES",
                what);
}

// Selectors are of one vendor's variable, and of one rank's view.
static void list_selectors(const Discovery *discovery, char *const *ids, Task *task) {
    g_autoptr(GString) selectors = g_string_new(NULL);
    for (; *ids; ids++) {
        const DeviceInfo *device = discovery_find(discovery, BACKEND_OPENCL, *ids);
        if (!device || !device->selector[0] || device->pci_vendor != task->device.pci_vendor)
            return;
        g_string_append_printf(selectors, "%s%s", selectors->len ? "," : "", device->selector);
    }
    SET_TEXT(task->selectors, selectors->str);
}

static bool plan_program(const Discovery *discovery, const GroupMember *member, Task *task,
                         GError **error) {
    SET_TEXT(task->devices, member->device_set ? member->device_set : task->device.id);
    g_auto(GStrv) ids = g_strsplit(task->devices, ",", -1);
    if (!condition_is_default(task->conditions, CONDITION_SM_SHARE) ||
        !condition_is_default(task->conditions, CONDITION_CACHE) ||
        !condition_is_default(task->conditions, CONDITION_PAUSE))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "sm_share, pause and cache: cold cannot be applied to an external program");
    list_selectors(discovery, ids, task);
    if (device_is_gpu(&task->device) && !task->device.is_nvidia && !task->selectors[0] &&
        member->node->gpus.seen > (int)g_strv_length(ids))
        return FAIL(error, ERROR_UNSUPPORTED,
                    "gpuvet knows no way to show a program only this GPU: use scope: node");
    for (char **id = ids; *id; id++)
        if (!require_visible(discovery, *id, "all of the program's devices", error))
            return false;
    return true;
}

// A program with several devices is near to none in particular, and has cores for each.
static bool place_task(PlacementInput input, const Task *task, HwlocBitmap *taken,
                       Placement *placement, GError **error) {
    Value conditions[CONDITION_COUNT];
    memcpy(conditions, task->conditions, sizeof conditions);
    g_auto(GStrv) ids = g_strsplit(task->devices, ",", -1);
    if (g_strv_length(ids) > 1) {
        if (conditions[CONDITION_NUMA].whole == NUMA_FAR)
            return FAIL(error, ERROR_UNSUPPORTED,
                        "numa: far works only for a program that uses one device");
        conditions[CONDITION_NUMA].whole = NUMA_ANY;
        conditions[CONDITION_HOST_CORES].real *= g_strv_length(ids);
    }
    return place_worker(input, conditions, taken, placement, error);
}

// One worker opens both devices of a copy.
static bool plan_peer(const Discovery *discovery, const GroupMember *member, Task *task,
                      GError **error) {
    BackendId chosen = BACKEND_AUTO;
    task->peer = *node_device(member->peer_node, member->peer->index);
    if (!require_visible(discovery, task->peer.id, "the peer", error))
        return false;
    if (discovery_choose_backend(discovery, &task->peer, task->backend, &chosen, error))
        return true;
    g_prefix_error(error, "for the peer, ");
    return false;
}

static const Discovery *discovery_of(const Cluster *cluster, const GroupMember *member) {
    return cluster
        ->discoveries[node_rank_at(member->assignment->slots, member->slot)->discovery_rank];
}

// All members must choose the same library. NCCL refuses two members on one device.
static bool all_have_nccl(const Cluster *cluster, const Group *group, const Case *asked) {
    for (guint i = 0; i < group->members->len; i++) {
        const GroupMember *member = group_member_at(group, i);
        const Discovery *discovery = discovery_of(cluster, member);
        BackendId backend = BACKEND_AUTO;
        if (member->assignment->slots->len > 1 ||
            !discovery_choose_backend(discovery, member_device(member), asked->backend, &backend,
                                      NULL) ||
            !discovery->backends[backend].has_nccl)
            return false;
    }
    return true;
}

// `on_node` counts the group's members on this member's node, and `taken` holds their cores.
static bool plan_member_task(const Cluster *cluster, const Group *group, guint position,
                             const Case *asked, bool has_nccl, guint on_node, HwlocBitmap *taken,
                             TaskPlan *plan) {
    const GroupMember *member = group_member_at(group, position);
    const Discovery *discovery = discovery_of(cluster, member);
    GError **error = &plan->skip_reason;
    Task *task = &plan->task;
    *task = (Task){.device = *member_device(member),
                   .benchmark = asked->benchmark,
                   .measure = asked->measure,
                   .together = group->members->len > 1,
                   .shares_device = member->assignment->slots->len > 1,
                   .member = (int)position,
                   .members = (int)group->members->len,
                   .sends_to = (int)member->sends_to,
                   .receives_from = (int)member->receives_from};
    memcpy(task->params, asked->params, sizeof task->params);
    memcpy(task->conditions, asked->conditions, sizeof task->conditions);
    if (member->peer) {
        SET_TEXT(task->partner, node_device(member->peer_node, member->peer->index)->id);
        SET_TEXT(task->partner_host, member->peer_node->host.name);
    }
    const bool has_backend =
        discovery_choose_backend(discovery, &task->device, asked->backend, &task->backend, error);
    const Partner partner = benchmark_partner(task->benchmark, task->params);
    Target target = {&task->device, discovery->backends[task->backend].fft_library,
                     (int)member->assignment->slots->len, has_nccl, .backend = task->backend};
    if (partner == PARTNER_LAUNCH)
        count_launch_nodes(cluster, &target);
    if (task->benchmark->resolve)
        task->benchmark->resolve(task->params, &target);
    if (has_backend && group->skip_reason)
        *error = g_error_copy(group->skip_reason);
    task_divide_work(task, &plan->work, *error ? NULL : error);
    if (partner == PARTNER_LAUNCH)
        return !*error && plan_launch(cluster, task, error);
    const PlacementInput input = {member->node->topology, &task->device,
                                  cluster->cpus[member_rank(member)]};
    const uint64_t host_memory = member->node->usable_memory / on_node * (uint64_t)target.sharers;
    return !*error && check_fits(&plan->work, &target, host_memory, error) &&
           (partner != PARTNER_PEER || !member->peer ||
            plan_peer(discovery, member, task, error)) &&
           (!task_is_program(task) || plan_program(discovery, member, task, error)) &&
           place_task(input, task, taken, &task->placement, error);
}

typedef struct {
    guint members;
    HwlocBitmap *taken_cores;
} NodeUse;

static void free_use(void *use) {
    hwloc_bitmap_free(((NodeUse *)use)->taken_cores);
    g_free(use);
}

bool plan_group_tasks(const Cluster *cluster, const Group *group, const Case *asked,
                      TaskPlan *plans) {
    g_autoptr(GHashTable) uses = g_hash_table_new_full(NULL, NULL, NULL, free_use);
    for (guint i = 0; i < group->members->len; i++) {
        NodeUse *use = g_hash_table_lookup(uses, group_member_at(group, i)->node);
        if (!use) {
            g_hash_table_insert(uses, (void *)group_member_at(group, i)->node,
                                use = g_new(NodeUse, 1));
            *use = (NodeUse){.taken_cores = hwloc_bitmap_alloc()};
        }
        use->members++;
    }
    const GroupMember *blocked_member = NULL;
    const GError *cause = NULL;
    const bool has_nccl = all_have_nccl(cluster, group, asked);
    for (guint i = 0; i < group->members->len; i++) {
        const GroupMember *member = group_member_at(group, i);
        const NodeUse *use = g_hash_table_lookup(uses, member->node);
        if (!plan_member_task(cluster, group, i, asked, has_nccl, use->members, use->taken_cores,
                              &plans[i]) &&
            !cause) {
            blocked_member = member;
            cause = plans[i].skip_reason;
        }
    }
    for (guint i = 0; cause && i < group->members->len; i++)
        if (!plans[i].skip_reason)
            FAIL(&plans[i].skip_reason, ERROR_UNAVAILABLE,
                 "device %zu of %s, in its group, cannot run: %s",
                 blocked_member->assignment->index, blocked_member->node->host.name,
                 cause->message);
    return !cause;
}

json_t *task_plan_message(const Group *group, guint position, const TaskPlan *plan) {
    const GroupMember *member = group_member_at(group, position);
    json_t *message = task_to_message(&plan->task);
    if (member->node->traffic[0])
        json_put(message, "traffic", json_string(member->node->traffic));
    if (plan->work.collective.members) {
        const GroupMember *next = group_member_at(group, (position + 1) % group->members->len);
        json_t *ranks = json_array();
        for (guint i = 0; i < group->members->len; i++)
            json_array_append_new(ranks, json_integer(member_rank(group_member_at(group, i))));
        json_put(message, "ranks", ranks);
        json_put(message, "is_local", json_boolean(member->node->machine == next->node->machine));
    } else if (plan->work.message_bytes > 0) {
        const Route route = {.to_rank = member_rank(group_member_at(group, member->sends_to)),
                             .from_rank =
                                 member_rank(group_member_at(group, member->receives_from)),
                             .own = (int)position + 1, // 0 is the id of the traffic pumps
                             .sender = (int)member->receives_from + 1,
                             .size = (uint64_t)plan->work.message_bytes,
                             .is_local = member->node->machine == member->peer_node->machine};
        json_put(message, "route", fields_to_json(route_fields, &route));
    }
    return message;
}

ResultRecord task_plan_result(const WorkIterator *item, guint position, const TaskPlan *plan) {
    const GroupMember *member = group_member_at(item->group, position);
    return (ResultRecord){.device = member->assignment->row,
                          .peer_device = member->peer ? member->peer->row : 0,
                          .benchmark = plan->task.benchmark,
                          .params = plan->task.params,
                          .conditions = plan->task.conditions,
                          .measure = &plan->task.measure,
                          .unit = work_unit(plan->task.benchmark, &plan->work),
                          .backend = backend_names[plan->task.backend],
                          .group_size = (int)item->group->members->len,
                          .group = item->group->key,
                          .case_number = (int)item->case_number + 1,
                          .repeat = item->repeat,
                          .slot = (int)member->slot,
                          .rank = member_rank(member)};
}
