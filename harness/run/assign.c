#include "run/assign.h"

#include "base/text.h"
#include "run/placement.h"

typedef struct {
    Cluster *cluster;
    const Job *job;
    GArray *remarks;
    int *load;             // by rank: devices dealt to it
    bool *selector_in_use; // by selector: it has matched on some node
} Deal;

Remark remark_on(const Node *node, ExitStatus status, char *text) {
    Remark remark = {.status = status};
    remark.text = text;
    SET_TEXT(remark.host, node ? node->host.name : "");
    SET_TEXT(remark.host_id, node ? node->host.id : "");
    return remark;
}

// Takes the text over.
static void remark(Deal *deal, ExitStatus status, const Node *node, char *text) {
    const Remark added = remark_on(node, status, text);
    g_array_append_val(deal->remarks, added);
}

static void take(Node *node, size_t index) {
    const Assignment assignment = {.index = index,
                                   .slots = g_array_new(false, false, sizeof(Member))};
    g_array_append_val(node->assignments, assignment);
}

// Without a kind, it takes all. GPUs come first among a node's devices.
static bool take_kind(Node *node, const char *kind) {
    for (size_t i = 0; i < node->devices->len; i++) {
        const DeviceInfo *device = node_device(node, i);
        const bool is_surplus =
            device_is_gpu(device) && node->asked_gpus && i >= (size_t)node->asked_gpus;
        if ((!kind || g_str_equal(device->kind, kind)) && !is_surplus)
            take(node, i);
    }
    return node->assignments->len > 0;
}

static void take_listed(Deal *deal, Node *node) {
    const GArray *selectors = deal->job->selectors;
    g_autofree bool *wanted = g_new0(bool, node->devices->len + 1);
    for (guint s = 0; s < selectors->len; s++) {
        const Selector *selector = &g_array_index(selectors, Selector, s);
        bool matched = false;
        for (size_t i = 0; i < node->devices->len; i++)
            if (selector_matches(selector, node_device(node, i), i))
                matched = wanted[i] = true;
        deal->selector_in_use[s] |= matched;
        // An index or an address is meant for every node; a card is in only one.
        if (!matched && selector->by != BY_ID)
            remark(deal, EXIT_INCOMPLETE, node,
                   g_strdup_printf("no rank sees device %s, which the job lists: check `gpuvet "
                                   "devices`, CUDA_VISIBLE_DEVICES and Slurm's --gpus-per-node",
                                   selector->text));
    }
    for (size_t i = 0; i < node->devices->len; i++)
        if (wanted[i])
            take(node, i);
}

// "WHAT (cuda: why not; opencl: why not)"
static char *with_causes(const Deal *deal, const Node *node, const char *what) {
    const Survey *survey = cluster_survey(deal->cluster, node->members);
    GString *text = g_string_new(what);
    const gsize length = text->len;
    for (int backend = 0; backend < BACKEND_COUNT; backend++)
        if (survey->backends[backend].problem[0])
            g_string_append_printf(text, "%s%s: %s", text->len == length ? " (" : "; ",
                                   backend_names[backend], survey->backends[backend].problem);
    g_string_append(text, text->len == length ? "" : ")");
    return g_string_free(text, false);
}

static bool has_broken_backend(const Deal *deal, const Node *node) {
    const Survey *survey = cluster_survey(deal->cluster, node->members);
    for (int backend = 0; backend < BACKEND_COUNT; backend++)
        if (survey->backends[backend].is_broken)
            return true;
    return false;
}

static void count_granted_gpus(Deal *deal, const Node *node) {
    int seen = 0;
    for (size_t i = 0; i < node->devices->len; i++)
        seen += device_is_gpu(node_device(node, i));
    if (seen < node->granted_gpus && deal->job->devices != DEVICES_CPU)
        remark(deal, EXIT_INCOMPLETE, node,
               g_strdup_printf("Slurm granted %d GPUs, and the ranks see %d: a card is missing, or "
                               "the launcher hides it, as mpirun does with --gpus-per-task",
                               node->granted_gpus, seen));
}

static void take_devices(Deal *deal, Node *node) {
    static const char *const nothing[] = {[DEVICES_AUTO] = "no device found",
                                          [DEVICES_GPU] = "no GPU found",
                                          [DEVICES_CPU] = "no OpenCL CPU device found",
                                          [DEVICES_ALL] = "no device found"};
    const DeviceChoice choice = deal->job->devices;
    node->saw_all &= choice != DEVICES_LISTED && choice != DEVICES_CPU;
    if (choice == DEVICES_LISTED)
        take_listed(deal, node);
    else if (take_kind(node, choice == DEVICES_ALL ? NULL : choice == DEVICES_CPU ? "cpu" : "gpu"))
        count_granted_gpus(deal, node);
    else if (choice == DEVICES_AUTO && node->granted_gpus)
        remark(deal, EXIT_FAILED, node,
               with_causes(deal, node, "the scheduler granted GPUs, and no rank sees one"));
    else if (choice == DEVICES_AUTO && has_broken_backend(deal, node))
        remark(deal, EXIT_FAILED, node,
               with_causes(deal, node, "no GPU found, and a driver is at fault"));
    else if (choice == DEVICES_AUTO && take_kind(node, "cpu"))
        remark(deal, EXIT_OK, node,
               with_causes(deal, node, "no GPU found, so the CPU is measured through OpenCL"));
    else
        remark(deal, EXIT_FAILED, node, with_causes(deal, node, nothing[choice]));
}

static bool sees(const Deal *deal, const Node *node, const Member *member,
                 const Assignment *assignment) {
    return survey_sees(deal->cluster->surveys[member->scout],
                       node_device(node, assignment->index)->id);
}

static void seat(Deal *deal, const Member *member, Assignment *assignment) {
    g_array_append_vals(assignment->slots, member, 1);
    deal->load[member->rank]++;
}

// The least busy of the ranks that see it, and of those, if there are any, with a core near it.
static const Member *choose_member(const Deal *deal, const Node *node,
                                   const Assignment *assignment) {
    const Member *best = NULL;
    int least_cost = G_MAXINT;
    for (guint m = 0; m < node->members->len; m++) {
        const Member *member = member_at(node->members, m);
        if (!sees(deal, node, member, assignment))
            continue;
        const Site site = {node->topology, node_device(node, assignment->index),
                           deal->cluster->cpus[member->rank]};
        const int cost =
            deal->load[member->rank] + (site_is_near(site) ? 0 : (int)node->assignments->len);
        if (cost < least_cost) {
            best = member;
            least_cost = cost;
        }
    }
    return best;
}

// Devices that few ranks see go first.
static void deal_node(Deal *deal, const Node *node) {
    g_autofree guint *viewers = g_new0(guint, node->assignments->len + 1);
    for (guint a = 0; a < node->assignments->len; a++)
        for (guint m = 0; m < node->members->len; m++)
            viewers[a] += sees(deal, node, member_at(node->members, m), node_assignment(node, a));
    for (guint count = 1; count <= node->members->len; count++)
        for (guint a = 0; a < node->assignments->len; a++)
            if (viewers[a] == count)
                seat(deal, choose_member(deal, node, node_assignment(node, a)),
                     node_assignment(node, a));
}

static void seat_spare_ranks(Deal *deal, const Node *node) {
    for (guint m = 0; m < node->members->len; m++) {
        const Member *member = member_at(node->members, m);
        Assignment *least_shared = NULL;
        for (guint a = 0; deal->load[member->rank] == 0 && a < node->assignments->len; a++) {
            Assignment *assignment = node_assignment(node, a);
            if (sees(deal, node, member, assignment) &&
                (!least_shared || assignment->slots->len < least_shared->slots->len))
                least_shared = assignment;
        }
        if (least_shared)
            seat(deal, member, least_shared);
    }
}

static bool has_automatic_backend(const Job *job) {
    for (guint i = 0; i < job->cases->len; i++)
        if (job_case(job, i)->backend == BACKEND_AUTO)
            return true;
    return false;
}

static void remark_on_fallbacks(Deal *deal, const Node *node) {
    for (guint a = 0; a < node->assignments->len; a++) {
        const Assignment *assignment = node_assignment(node, a);
        const DeviceInfo *device = node_device(node, assignment->index);
        const Survey *survey = cluster_survey(deal->cluster, assignment->slots);
        BackendId chosen = BACKEND_AUTO, cuda = BACKEND_CUDA;
        g_autoptr(GError) why = NULL;
        if (device->is_nvidia &&
            survey_choose_backend(survey, device, BACKEND_AUTO, &chosen, NULL) &&
            !survey_choose_backend(survey, device, BACKEND_CUDA, &cuda, &why))
            remark(
                deal, EXIT_OK, node,
                g_strdup_printf("%s is measured through OpenCL: %s", device->name, why->message));
    }
}

static void remark_on_whole(Deal *deal) {
    for (guint s = 0; s < deal->job->selectors->len; s++) {
        const Selector *selector = &g_array_index(deal->job->selectors, Selector, s);
        if (selector->by == BY_ID && !deal->selector_in_use[s])
            remark(deal, EXIT_INCOMPLETE, NULL,
                   g_strdup_printf("no rank on any node sees device %s, which the job lists",
                                   selector->text));
    }
    int idle = 0;
    for (int rank = 0; rank < deal->cluster->ranks; rank++)
        idle += deal->load[rank] == 0;
    if (idle > 0 && idle < deal->cluster->ranks)
        remark(deal, EXIT_OK, NULL,
               g_strdup_printf("%d of %d ranks %s idle, with no device of their own%s", idle,
                               deal->cluster->ranks, idle == 1 ? "is" : "are",
                               deal->job->share_devices ? "" : " (see share_devices)"));
}

static void clear_remark(void *remark) {
    g_free(((Remark *)remark)->text);
}

GArray *deal_devices(Cluster *cluster, const Job *job) {
    g_autofree int *load = g_new0(int, (size_t)cluster->ranks);
    g_autofree bool *selector_in_use = g_new0(bool, job->selectors->len + 1);
    Deal deal = {cluster, job, g_array_new(false, false, sizeof(Remark)), load, selector_in_use};
    g_array_set_clear_func(deal.remarks, clear_remark);
    const bool automatic = has_automatic_backend(job);
    for (guint n = 0; n < cluster->nodes->len; n++) {
        Node *node = cluster_node(cluster, n);
        take_devices(&deal, node);
        deal_node(&deal, node);
        if (job->share_devices)
            seat_spare_ranks(&deal, node);
        if (automatic)
            remark_on_fallbacks(&deal, node);
    }
    remark_on_whole(&deal);
    return deal.remarks;
}
