#include "run/schedule.h"

void schedule_init(Schedule *schedule, const Job *job, const Cluster *cluster, Comm *comm) {
    static const BackendId backends[] = {BACKEND_CUDA, BACKEND_AUTO, BACKEND_OPENCL};
    *schedule = (Schedule){job, cluster, comm, g_array_new(false, false, sizeof(guint)),
                           g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    for (size_t b = 0; b < G_N_ELEMENTS(backends); b++)
        for (guint number = 0; number < job->cases->len; number++)
            if (job_case(job, number)->backend == backends[b])
                g_array_append_val(schedule->order, number);
    for (guint number = 0; number < job->cases->len; number++) {
        int64_t *digest = g_new(int64_t, 1);
        *digest = case_digest(job_case(job, number));
        g_hash_table_insert(schedule->case_of, digest, GUINT_TO_POINTER(number + 1));
    }
    for (guint n = 0; n < cluster->nodes->len; n++) {
        const Node *node = cluster_node(cluster, n);
        for (guint a = 0; a < node->assignments->len; a++)
            schedule->planned += schedule_size_of(schedule, node_assignment(node, a));
    }
}

void schedule_clear(Schedule *schedule) {
    g_array_unref(schedule->order);
    g_hash_table_unref(schedule->case_of);
}

uint64_t schedule_size_of(const Schedule *schedule, const Assignment *assignment) {
    return (uint64_t)assignment->slots->len * schedule->order->len *
           (uint64_t)schedule->job->repeats;
}

static uint64_t bit_of(const Schedule *schedule, guint case_number, int repeat) {
    return (uint64_t)(repeat - 1) * schedule->order->len + case_number;
}

void schedule_strike(int64_t case_digest, int repeat, bool has_failed, void *context) {
    const Striking *striking = context;
    Schedule *schedule = striking->schedule;
    const guint found = GPOINTER_TO_UINT(g_hash_table_lookup(schedule->case_of, &case_digest));
    if (!found || repeat < 1 || repeat > schedule->job->repeats ||
        (has_failed && striking->retry_failed))
        return;
    const uint64_t bit = bit_of(schedule, found - 1, repeat);
    GArray *done = striking->assignment->done;
    g_array_set_size(done, MAX(done->len, (guint)(bit / 8 + 1)));
    g_array_index(done, guint8, bit / 8) |= (guint8)(1U << bit % 8);
    schedule->done += striking->assignment->slots->len;
}

bool schedule_next(const Schedule *schedule, const Node *node, uint64_t *cursor, Piece *piece) {
    const uint64_t cases = schedule->order->len, pass = cases * node->assignments->len;
    while (*cursor < pass * (uint64_t)schedule->job->repeats) {
        const uint64_t index = (*cursor)++;
        *piece = (Piece){.assignment = node_assignment(node, index % pass / cases),
                         .case_number = g_array_index(schedule->order, guint, index % cases),
                         .repeat = (int)(index / pass) + 1};
        const GArray *done = piece->assignment->done;
        const uint64_t bit = bit_of(schedule, piece->case_number, piece->repeat);
        if (bit / 8 >= done->len || !(g_array_index(done, guint8, bit / 8) & 1U << bit % 8))
            return true;
    }
    return false;
}
