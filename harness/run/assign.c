#include "run/assign.h"

#include "base/text.h"
#include "run/placement.h"

typedef struct {
    Cluster *cluster;
    const Job *job;
    GArray *diagnostics;
    int *load;           // by rank: the number of devices assigned to it
    bool *filter_in_use; // by device filter: whether it has matched on some node
} AssignState;

Diagnostic diagnostic_new(const Node *node, ExitStatus status, char *text) {
    Diagnostic diagnostic = {.status = status};
    diagnostic.text = text;
    SET_TEXT(diagnostic.host, node ? node->host.name : "");
    SET_TEXT(diagnostic.host_id, node ? node->host.id : "");
    return diagnostic;
}

// Takes ownership of `text`.
static void add_diagnostic(AssignState *state, ExitStatus status, const Node *node, char *text) {
    const Diagnostic added = diagnostic_new(node, status, text);
    g_array_append_val(state->diagnostics, added);
}

static void add_assignment(Node *node, size_t index) {
    const Assignment assignment = {.index = index,
                                   .slots = g_array_new(false, false, sizeof(NodeRank))};
    g_array_append_val(node->assignments, assignment);
    node->gpus.measured += device_is_gpu(node_device(node, index));
}

// A NULL `kind` selects every device. GPUs come first among a node's devices.
static bool select_kind(Node *node, const char *kind) {
    for (size_t i = 0; i < node->devices->len; i++) {
        const DeviceInfo *device = node_device(node, i);
        const bool is_surplus =
            device_is_gpu(device) && node->asked_gpus && i >= (size_t)node->asked_gpus;
        if ((!kind || g_str_equal(device->kind, kind)) && !is_surplus)
            add_assignment(node, i);
    }
    return node->assignments->len > 0;
}

static void select_listed(AssignState *state, Node *node) {
    const GArray *device_filters = state->job->device_filters;
    g_autofree bool *wanted = g_new0(bool, node->devices->len + 1);
    for (guint s = 0; s < device_filters->len; s++) {
        const DeviceFilter *filter = &g_array_index(device_filters, DeviceFilter, s);
        bool matched = false;
        for (size_t i = 0; i < node->devices->len; i++)
            if (device_filter_matches(filter, node_device(node, i), i))
                matched = wanted[i] = true;
        state->filter_in_use[s] |= matched;
        // An index or a PCI address should match on every node, but an id matches on only one.
        if (!matched && filter->by != BY_ID)
            add_diagnostic(
                state, EXIT_INCOMPLETE, node,
                g_strdup_printf("no rank sees device %s, which the job lists: check `gpuvet "
                                "devices`, CUDA_VISIBLE_DEVICES and Slurm's --gpus-per-node",
                                filter->text));
    }
    for (size_t i = 0; i < node->devices->len; i++)
        if (wanted[i])
            add_assignment(node, i);
}

// "WHAT (cuda: why not; opencl: why not)"
static char *with_backend_problems(const AssignState *state, const Node *node, const char *what) {
    const Discovery *discovery = cluster_discovery(state->cluster, node->node_ranks);
    GString *text = g_string_new(what);
    const gsize length = text->len;
    for (int backend = 0; backend < BACKEND_COUNT; backend++)
        if (discovery->backends[backend].problem[0])
            g_string_append_printf(text, "%s%s: %s", text->len == length ? " (" : "; ",
                                   backend_names[backend], discovery->backends[backend].problem);
    g_string_append(text, text->len == length ? "" : ")");
    return g_string_free(text, false);
}

static bool has_broken_backend(const AssignState *state, const Node *node) {
    const Discovery *discovery = cluster_discovery(state->cluster, node->node_ranks);
    for (int backend = 0; backend < BACKEND_COUNT; backend++)
        if (discovery->backends[backend].is_broken)
            return true;
    return false;
}

static void note_unseen_gpus(AssignState *state, const Node *node) {
    if (node->gpus.seen < node->gpus.granted && state->job->devices != DEVICES_CPU)
        add_diagnostic(
            state, EXIT_INCOMPLETE, node,
            g_strdup_printf("Slurm granted %d GPUs, and the ranks see %d: a card is missing, or "
                            "the launcher hides it, as mpirun does with --gpus-per-task",
                            node->gpus.granted, node->gpus.seen));
    else if (mig_may_hide_cards(&node->gpus) && !node->gpus.has_list && !node->gpus.granted)
        add_diagnostic(
            state, EXIT_INCOMPLETE, node,
            g_strdup_printf(
                "the node has %d cards, and the ranks see %d: a card in MIG mode can hide the "
                "others from CUDA. Turn MIG off, or name the cards in CUDA_VISIBLE_DEVICES",
                node->gpus.installed, node->gpus.seen_cards));
}

static void select_devices(AssignState *state, Node *node) {
    static const char *const not_found[] = {[DEVICES_AUTO] = "no device found",
                                            [DEVICES_GPU] = "no GPU found",
                                            [DEVICES_CPU] = "no OpenCL CPU device found",
                                            [DEVICES_ALL] = "no device found"};
    const DeviceChoice choice = state->job->devices;
    const bool wants_gpus = choice == DEVICES_AUTO || choice == DEVICES_GPU;
    node->gpus.job_chooses_devices = choice == DEVICES_LISTED || choice == DEVICES_CPU;
    if (choice == DEVICES_LISTED)
        select_listed(state, node);
    else if (select_kind(node, choice == DEVICES_ALL   ? NULL
                               : choice == DEVICES_CPU ? "cpu"
                                                       : "gpu"))
        note_unseen_gpus(state, node);
    else if (wants_gpus && node->gpus.granted)
        add_diagnostic(
            state, EXIT_FAILED, node,
            with_backend_problems(state, node, "the scheduler granted GPUs, and no rank sees one"));
    else if (wants_gpus && has_broken_backend(state, node))
        add_diagnostic(
            state, EXIT_FAILED, node,
            with_backend_problems(state, node, "no GPU found, and a driver is at fault"));
    else if (choice == DEVICES_AUTO && select_kind(node, "cpu"))
        add_diagnostic(state, EXIT_OK, node,
                       with_backend_problems(
                           state, node, "no GPU found, so the CPU is measured through OpenCL"));
    else
        add_diagnostic(state, EXIT_FAILED, node,
                       with_backend_problems(state, node, not_found[choice]));
}

// The run then counts as one whose job left cards out, so no verdict takes them for missing.
static void leave_out_busy_devices(AssignState *state, Node *node) {
    for (guint a = 0; a < node->assignments->len;) {
        const DeviceInfo *device = node_device(node, node_assignment(node, a)->index);
        const bool is_left_out = device->processes > 0 && state->job->skip_busy_devices;
        if (device->processes > 0) {
            Diagnostic diagnostic = diagnostic_new(
                node, is_left_out ? EXIT_INCOMPLETE : EXIT_OK,
                g_strdup_printf("%s is in use by %d other process%s%s",
                                device->pci_address[0] ? device->pci_address : device->id,
                                device->processes, device->processes == 1 ? "" : "es",
                                is_left_out ? "" : ", which may make it look slow"));
            SET_TEXT(diagnostic.device_id, device->id);
            g_array_append_val(state->diagnostics, diagnostic);
        }
        if (is_left_out) {
            g_array_remove_index(node->assignments, a);
            node->gpus.measured -= device_is_gpu(device);
            node->gpus.job_chooses_devices = true;
        }
        a += !is_left_out;
    }
}

static bool rank_sees_device(const AssignState *state, const Node *node, const NodeRank *node_rank,
                             const Assignment *assignment) {
    return discovery_sees(state->cluster->discoveries[node_rank->discovery_rank],
                          node_device(node, assignment->index)->id);
}

static void add_slot(AssignState *state, const NodeRank *node_rank, Assignment *assignment) {
    g_array_append_vals(assignment->slots, node_rank, 1);
    state->load[node_rank->rank]++;
}

// Returns the least loaded rank that sees the device, preferring ranks with a core near the device.
static const NodeRank *choose_rank(const AssignState *state, const Node *node,
                                   const Assignment *assignment) {
    const NodeRank *best = NULL;
    int least_cost = G_MAXINT;
    for (guint m = 0; m < node->node_ranks->len; m++) {
        const NodeRank *node_rank = node_rank_at(node->node_ranks, m);
        if (!rank_sees_device(state, node, node_rank, assignment))
            continue;
        const PlacementInput input = {node->topology, node_device(node, assignment->index),
                                      state->cluster->cpus[node_rank->rank]};
        const int cost = state->load[node_rank->rank] +
                         (has_core_near_device(input) ? 0 : (int)node->assignments->len);
        if (cost < least_cost) {
            best = node_rank;
            least_cost = cost;
        }
    }
    return best;
}

// Devices that few ranks see go first.
static void assign_node(AssignState *state, const Node *node) {
    g_autofree guint *seeing_ranks = g_new0(guint, node->assignments->len + 1);
    for (guint a = 0; a < node->assignments->len; a++)
        for (guint m = 0; m < node->node_ranks->len; m++)
            seeing_ranks[a] += rank_sees_device(state, node, node_rank_at(node->node_ranks, m),
                                                node_assignment(node, a));
    for (guint count = 1; count <= node->node_ranks->len; count++)
        for (guint a = 0; a < node->assignments->len; a++)
            if (seeing_ranks[a] == count)
                add_slot(state, choose_rank(state, node, node_assignment(node, a)),
                         node_assignment(node, a));
}

static void assign_spare_ranks(AssignState *state, const Node *node) {
    for (guint m = 0; m < node->node_ranks->len; m++) {
        const NodeRank *node_rank = node_rank_at(node->node_ranks, m);
        Assignment *least_shared = NULL;
        for (guint a = 0; state->load[node_rank->rank] == 0 && a < node->assignments->len; a++) {
            Assignment *assignment = node_assignment(node, a);
            if (rank_sees_device(state, node, node_rank, assignment) &&
                (!least_shared || assignment->slots->len < least_shared->slots->len))
                least_shared = assignment;
        }
        if (least_shared)
            add_slot(state, node_rank, least_shared);
    }
}

static bool has_automatic_backend(const Job *job) {
    for (guint i = 0; i < job->cases->len; i++)
        if (job_case(job, i)->backend == BACKEND_AUTO)
            return true;
    return false;
}

static void note_fallbacks(AssignState *state, const Node *node) {
    for (guint a = 0; a < node->assignments->len; a++) {
        const Assignment *assignment = node_assignment(node, a);
        const DeviceInfo *device = node_device(node, assignment->index);
        const Discovery *discovery = cluster_discovery(state->cluster, assignment->slots);
        BackendId chosen = BACKEND_AUTO, cuda = BACKEND_CUDA;
        g_autoptr(GError) why = NULL;
        if (device->is_nvidia &&
            discovery_choose_backend(discovery, device, BACKEND_AUTO, &chosen, NULL) &&
            !discovery_choose_backend(discovery, device, BACKEND_CUDA, &cuda, &why))
            add_diagnostic(
                state, EXIT_OK, node,
                g_strdup_printf("%s is measured through OpenCL: %s", device->name, why->message));
    }
}

static void note_run_problems(AssignState *state) {
    for (guint s = 0; s < state->job->device_filters->len; s++) {
        const DeviceFilter *filter = &g_array_index(state->job->device_filters, DeviceFilter, s);
        if (filter->by == BY_ID && !state->filter_in_use[s])
            add_diagnostic(
                state, EXIT_INCOMPLETE, NULL,
                g_strdup_printf("no rank on any node sees device %s, which the job lists",
                                filter->text));
    }
    int idle = 0;
    for (int rank = 0; rank < state->cluster->ranks; rank++)
        idle += state->load[rank] == 0;
    if (idle > 0 && idle < state->cluster->ranks)
        add_diagnostic(state, EXIT_OK, NULL,
                       g_strdup_printf("%d of %d ranks %s idle, for lack of a device%s", idle,
                                       state->cluster->ranks, idle == 1 ? "is" : "are",
                                       state->job->share_devices ? "" : " (see share_devices)"));
}

static void clear_diagnostic(void *diagnostic) {
    g_free(((Diagnostic *)diagnostic)->text);
}

GArray *assign_devices(Cluster *cluster, const Job *job) {
    g_autofree int *load = g_new0(int, (size_t)cluster->ranks);
    g_autofree bool *filter_in_use = g_new0(bool, job->device_filters->len + 1);
    AssignState state = {cluster, job, g_array_new(false, false, sizeof(Diagnostic)), load,
                         filter_in_use};
    g_array_set_clear_func(state.diagnostics, clear_diagnostic);
    const bool automatic = has_automatic_backend(job);
    for (guint n = 0; n < cluster->nodes->len; n++) {
        Node *node = cluster_node(cluster, n);
        select_devices(&state, node);
        leave_out_busy_devices(&state, node);
        assign_node(&state, node);
        if (job->share_devices)
            assign_spare_ranks(&state, node);
        if (automatic)
            note_fallbacks(&state, node);
    }
    note_run_problems(&state);
    return state.diagnostics;
}
