#include "run/schedule.h"

#include "base/random.h"

#include <stdlib.h>

typedef enum { ITEM_MISSING, ITEM_TO_REDO, ITEM_DONE } ItemState;

static CaseBucket *bucket_at(const Schedule *schedule, guint position) {
    return &g_array_index(schedule->buckets, CaseBucket, position);
}

static void clear_bucket(void *bucket) {
    g_array_unref(((CaseBucket *)bucket)->cases);
}

// Sorts by back end and NUMA placement, because a change of either needs a new worker.
static int compare_cases(const void *left, const void *right, void *job) {
    static const int backend_order[] = {
        [BACKEND_CUDA] = 0, [BACKEND_AUTO] = 1, [BACKEND_OPENCL] = 2};
    const Case *a = job_case(job, *(const guint *)left), *b = job_case(job, *(const guint *)right);
    return a->backend != b->backend ? backend_order[a->backend] - backend_order[b->backend]
                                    : (int)a->conditions[CONDITION_NUMA].whole -
                                          (int)b->conditions[CONDITION_NUMA].whole;
}

static void sort_into_buckets(Schedule *schedule) {
    g_autoptr(GHashTable) buckets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint number = 0; number < schedule->job->cases->len; number++) {
        const Grouping grouping = grouping_of(job_case(schedule->job, number));
        g_autofree char *key = g_strdup_printf(
            "%d %.0f %d %d %d %.0f", (int)grouping.concurrency.whole, grouping.concurrency.real,
            (int)grouping.spread, (int)grouping.network, (int)grouping.partner, grouping.rounds);
        GArray *cases = g_hash_table_lookup(buckets, key);
        if (!cases) {
            const Phase phase = {grouping.network == NETWORK_BUSY &&
                                     schedule->cluster->nodes->len > 1,
                                 grouping_is_wide(&grouping, schedule->cluster)};
            const CaseBucket bucket = {grouping, phase,
                                       cases = g_array_new(false, false, sizeof(guint))};
            g_array_append_val(schedule->buckets, bucket);
            g_hash_table_insert(buckets, g_steal_pointer(&key), cases);
        }
        g_array_append_val(cases, number);
        schedule->uses_other_devices |= grouping.partner == PARTNER_PEER ||
                                        grouping.partner == PARTNER_GROUP ||
                                        grouping.partner == PARTNER_LAUNCH;
    }
    for (guint i = 0; i < schedule->buckets->len; i++) // the sort is stable
        g_array_sort_with_data(bucket_at(schedule, i)->cases, compare_cases, (void *)schedule->job);
}

void schedule_init(Schedule *schedule, const Job *job, const Cluster *cluster, Comm *comm) {
    *schedule = (Schedule){job,
                           cluster,
                           comm,
                           g_array_new(false, false, sizeof(CaseBucket)),
                           g_new(int64_t, job->cases->len),
                           g_array_new(false, false, sizeof(uint64_t))};
    g_array_set_clear_func(schedule->buckets, clear_bucket);
    for (guint number = 0; number < job->cases->len; number++)
        schedule->digests[number] = case_digest(job_case(job, number));
    sort_into_buckets(schedule);
}

void schedule_clear(Schedule *schedule) {
    g_array_unref(schedule->buckets);
    g_array_unref(schedule->stored_items);
    g_free(schedule->digests);
}

// `stored_items` has a hash for each work item on each device. The lowest bit says whether the item
// is done.
static uint64_t entry_for(const StoredItem *item) {
    const int64_t keys[] = {item->device, item->case_digest, item->group, item->group_size,
                            item->repeat};
    Random mixer = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        mixer.state = random_bits(&mixer) ^ (uint64_t)keys[i];
    return random_bits(&mixer) << 1;
}

static int compare_entries(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left >> 1, b = *(const uint64_t *)right >> 1;
    return (a > b) - (a < b);
}

// An item that was skipped for lack of an allocation is tried again, since this allocation may be
// larger.
void schedule_add_stored_item(const StoredItem *item, void *context) {
    Schedule *schedule = context;
    const uint64_t entry =
        entry_for(item) | !(item->was_withheld || (item->has_failed && schedule->retry_failed));
    g_array_append_val(schedule->stored_items, entry);
    schedule->last_repeat = MAX(schedule->last_repeat, item->repeat);
}

static ItemState item_state(const Schedule *schedule, const Group *group, guint case_number,
                            int repeat) {
    ItemState state = repeat <= schedule->last_repeat ? ITEM_DONE : ITEM_MISSING;
    for (guint i = 0; state != ITEM_MISSING && i < group->members->len; i++) {
        const uint64_t wanted = entry_for(&(StoredItem){group_member_at(group, i)->assignment->row,
                                                        schedule->digests[case_number], group->key,
                                                        (int)group->members->len, repeat});
        const uint64_t *found =
            bsearch(&wanted, schedule->stored_items->data, schedule->stored_items->len,
                    sizeof wanted, compare_entries);
        state = !found ? ITEM_MISSING : *found & 1 ? state : ITEM_TO_REDO;
    }
    return state;
}

static void count_group(Schedule *schedule, const CaseBucket *bucket, const Group *group) {
    const uint64_t items = (uint64_t)bucket->cases->len * (uint64_t)schedule->job->repeats;
    uint64_t counts[ITEM_DONE + 1] = {0};
    for (int repeat = 1; repeat <= MIN(schedule->last_repeat, schedule->job->repeats); repeat++)
        for (guint i = 0; i < bucket->cases->len; i++)
            counts[item_state(schedule, group, g_array_index(bucket->cases, guint, i), repeat)]++;
    schedule->planned += items * group->members->len;
    schedule->done += counts[ITEM_DONE] * group->members->len;
    for (guint i = 0; i < group->members->len; i++)
        ((Assignment *)group_member_at(group, i)->assignment)->missing +=
            items - counts[ITEM_DONE] - counts[ITEM_TO_REDO];
}

void schedule_count(Schedule *schedule) {
    g_array_sort(schedule->stored_items, compare_entries);
    for (guint b = 0; b < schedule->buckets->len; b++) {
        const CaseBucket *bucket = bucket_at(schedule, b);
        for (guint n = 0; n < (bucket->phase.is_wide ? 1 : schedule->cluster->nodes->len); n++) {
            g_autoptr(GPtrArray) groups =
                groups_for(&bucket->grouping, schedule->cluster,
                           bucket->phase.is_wide ? NULL : cluster_node(schedule->cluster, n));
            for (guint i = 0; i < groups->len; i++)
                count_group(schedule, bucket, g_ptr_array_index(groups, i));
        }
    }
}

static bool is_in_phase(const CaseBucket *bucket, Phase phase) {
    return bucket->phase.is_busy == phase.is_busy && bucket->phase.is_wide == phase.is_wide;
}

bool schedule_has_phase(const Schedule *schedule, Phase phase) {
    for (guint b = 0; b < schedule->buckets->len; b++)
        if (is_in_phase(bucket_at(schedule, b), phase))
            return true;
    return false;
}

static bool advance_in_bucket(WorkIterator *iterator, const Schedule *schedule,
                              const CaseBucket *bucket) {
    if (!iterator->groups)
        iterator->groups = groups_for(&bucket->grouping, schedule->cluster, iterator->node);
    while (iterator->next_item / bucket->cases->len < iterator->groups->len) {
        iterator->group =
            g_ptr_array_index(iterator->groups, iterator->next_item / bucket->cases->len);
        iterator->case_number =
            g_array_index(bucket->cases, guint, iterator->next_item++ % bucket->cases->len);
        if (item_state(schedule, iterator->group, iterator->case_number, iterator->repeat) !=
            ITEM_DONE)
            return true;
    }
    work_iterator_clear(iterator);
    return false;
}

bool work_iterator_advance(WorkIterator *iterator, const Schedule *schedule) {
    for (; iterator->repeat <= schedule->job->repeats; iterator->repeat++, iterator->bucket = 0)
        for (; iterator->bucket < schedule->buckets->len; iterator->bucket++)
            if (is_in_phase(bucket_at(schedule, iterator->bucket), iterator->phase) &&
                advance_in_bucket(iterator, schedule, bucket_at(schedule, iterator->bucket)))
                return true;
    return false;
}

bool work_iterator_ends_worker(const WorkIterator *iterator, const Schedule *schedule,
                               const GroupMember *member) {
    const guint cases = bucket_at(schedule, iterator->bucket)->cases->len;
    if (!schedule->uses_other_devices || iterator->next_item % cases != 0)
        return false;
    for (guint p = (guint)(iterator->next_item / cases); !member->peer && p < iterator->groups->len;
         p++) {
        const Group *later = g_ptr_array_index(iterator->groups, p);
        for (guint i = 0; i < later->members->len; i++)
            if (group_member_at(later, i)->assignment == member->assignment)
                return false;
    }
    return true;
}

void work_iterator_clear(WorkIterator *iterator) {
    g_clear_pointer(&iterator->groups, g_ptr_array_unref);
    iterator->next_item = 0;
}
