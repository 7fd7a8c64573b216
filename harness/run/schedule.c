#include "run/schedule.h"

#include "base/random.h"

#include <stdlib.h>

typedef enum { PIECE_MISSING, PIECE_TO_REDO, PIECE_DONE } Standing;

static Lane *lane_at(const Schedule *schedule, guint position) {
    return &g_array_index(schedule->lanes, Lane, position);
}

static void clear_lane(void *lane) {
    g_array_unref(((Lane *)lane)->cases);
}

// A worker serves one back end, and has its memory in one place.
static int compare_cases(const void *left, const void *right, void *job) {
    static const int backend_order[] = {
        [BACKEND_CUDA] = 0, [BACKEND_AUTO] = 1, [BACKEND_OPENCL] = 2};
    const Case *a = job_case(job, *(const guint *)left), *b = job_case(job, *(const guint *)right);
    return a->backend != b->backend ? backend_order[a->backend] - backend_order[b->backend]
                                    : (int)a->conditions[CONDITION_NUMA].whole -
                                          (int)b->conditions[CONDITION_NUMA].whole;
}

static void sort_into_lanes(Schedule *schedule) {
    g_autoptr(GHashTable) lanes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint number = 0; number < schedule->job->cases->len; number++) {
        const Grouping grouping = grouping_of(job_case(schedule->job, number));
        g_autofree char *key = g_strdup_printf("%d %.0f %d %d %d", (int)grouping.concurrency.whole,
                                               grouping.concurrency.real, (int)grouping.spread,
                                               (int)grouping.network, (int)grouping.partner);
        GArray *cases = g_hash_table_lookup(lanes, key);
        if (!cases) {
            const Phase phase = {grouping.network == NETWORK_BUSY &&
                                     schedule->cluster->nodes->len > 1,
                                 grouping_is_wide(&grouping, schedule->cluster)};
            const Lane lane = {grouping, phase, cases = g_array_new(false, false, sizeof(guint))};
            g_array_append_val(schedule->lanes, lane);
            g_hash_table_insert(lanes, g_steal_pointer(&key), cases);
        }
        g_array_append_val(cases, number);
        schedule->borrows_devices |=
            grouping.partner == PARTNER_PEER || grouping.partner == PARTNER_TEAM;
    }
    for (guint i = 0; i < schedule->lanes->len; i++) // the sort is stable
        g_array_sort_with_data(lane_at(schedule, i)->cases, compare_cases, (void *)schedule->job);
}

void schedule_init(Schedule *schedule, const Job *job, const Cluster *cluster, Comm *comm) {
    *schedule = (Schedule){job,
                           cluster,
                           comm,
                           g_array_new(false, false, sizeof(Lane)),
                           g_new(int64_t, job->cases->len),
                           g_array_new(false, false, sizeof(uint64_t))};
    g_array_set_clear_func(schedule->lanes, clear_lane);
    for (guint number = 0; number < job->cases->len; number++)
        schedule->digests[number] = case_digest(job_case(job, number));
    sort_into_lanes(schedule);
}

void schedule_clear(Schedule *schedule) {
    g_array_unref(schedule->lanes);
    g_array_unref(schedule->history);
    g_free(schedule->digests);
}

// The history has a hash of each piece on each device, whose last bit says whether it is done.
static uint64_t entry_for(const PastPiece *piece) {
    const int64_t parts[] = {piece->device, piece->case_digest, piece->party, piece->group_size,
                             piece->repeat};
    Random mixer = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        mixer.state = random_bits(&mixer) ^ (uint64_t)parts[i];
    return random_bits(&mixer) << 1;
}

static int compare_entries(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left >> 1, b = *(const uint64_t *)right >> 1;
    return (a > b) - (a < b);
}

// What an allocation withheld, this one may grant.
void schedule_remember(const PastPiece *piece, void *context) {
    Schedule *schedule = context;
    const uint64_t entry =
        entry_for(piece) | !(piece->was_withheld || (piece->has_failed && schedule->retry_failed));
    g_array_append_val(schedule->history, entry);
    schedule->last_repeat = MAX(schedule->last_repeat, piece->repeat);
}

static Standing standing_of(const Schedule *schedule, const Party *party, guint case_number,
                            int repeat) {
    Standing standing = repeat <= schedule->last_repeat ? PIECE_DONE : PIECE_MISSING;
    for (guint i = 0; standing != PIECE_MISSING && i < party->seats->len; i++) {
        const uint64_t wanted = entry_for(&(PastPiece){party_seat(party, i)->assignment->row,
                                                       schedule->digests[case_number], party->key,
                                                       (int)party->seats->len, repeat});
        const uint64_t *found = bsearch(&wanted, schedule->history->data, schedule->history->len,
                                        sizeof wanted, compare_entries);
        standing = !found ? PIECE_MISSING : *found & 1 ? standing : PIECE_TO_REDO;
    }
    return standing;
}

static void count_party(Schedule *schedule, const Lane *lane, const Party *party) {
    const uint64_t pieces = (uint64_t)lane->cases->len * (uint64_t)schedule->job->repeats;
    uint64_t counts[PIECE_DONE + 1] = {0};
    for (int repeat = 1; repeat <= MIN(schedule->last_repeat, schedule->job->repeats); repeat++)
        for (guint i = 0; i < lane->cases->len; i++)
            counts[standing_of(schedule, party, g_array_index(lane->cases, guint, i), repeat)]++;
    schedule->planned += pieces * party->seats->len;
    schedule->done += counts[PIECE_DONE] * party->seats->len;
    for (guint i = 0; i < party->seats->len; i++)
        ((Assignment *)party_seat(party, i)->assignment)->missing +=
            pieces - counts[PIECE_DONE] - counts[PIECE_TO_REDO];
}

void schedule_count(Schedule *schedule) {
    g_array_sort(schedule->history, compare_entries);
    for (guint l = 0; l < schedule->lanes->len; l++) {
        const Lane *lane = lane_at(schedule, l);
        for (guint n = 0; n < (lane->phase.is_wide ? 1 : schedule->cluster->nodes->len); n++) {
            g_autoptr(GPtrArray) parties =
                parties_for(&lane->grouping, schedule->cluster,
                            lane->phase.is_wide ? NULL : cluster_node(schedule->cluster, n));
            for (guint i = 0; i < parties->len; i++)
                count_party(schedule, lane, g_ptr_array_index(parties, i));
        }
    }
}

static bool is_in_phase(const Lane *lane, Phase phase) {
    return lane->phase.is_busy == phase.is_busy && lane->phase.is_wide == phase.is_wide;
}

bool schedule_has_phase(const Schedule *schedule, Phase phase) {
    for (guint l = 0; l < schedule->lanes->len; l++)
        if (is_in_phase(lane_at(schedule, l), phase))
            return true;
    return false;
}

static bool advance_in_lane(Cursor *cursor, const Schedule *schedule, const Lane *lane) {
    if (!cursor->parties)
        cursor->parties = parties_for(&lane->grouping, schedule->cluster, cursor->node);
    while (cursor->place / lane->cases->len < cursor->parties->len) {
        cursor->party = g_ptr_array_index(cursor->parties, cursor->place / lane->cases->len);
        cursor->case_number = g_array_index(lane->cases, guint, cursor->place++ % lane->cases->len);
        if (standing_of(schedule, cursor->party, cursor->case_number, cursor->repeat) != PIECE_DONE)
            return true;
    }
    cursor_clear(cursor);
    return false;
}

bool cursor_advance(Cursor *cursor, const Schedule *schedule) {
    for (; cursor->repeat <= schedule->job->repeats; cursor->repeat++, cursor->lane = 0)
        for (; cursor->lane < schedule->lanes->len; cursor->lane++)
            if (is_in_phase(lane_at(schedule, cursor->lane), cursor->phase) &&
                advance_in_lane(cursor, schedule, lane_at(schedule, cursor->lane)))
                return true;
    return false;
}

bool cursor_frees_seat(const Cursor *cursor, const Schedule *schedule, const Seat *seat) {
    const guint cases = lane_at(schedule, cursor->lane)->cases->len;
    if (!schedule->borrows_devices || cursor->place % cases != 0)
        return false;
    for (guint p = (guint)(cursor->place / cases); !seat->peer && p < cursor->parties->len; p++) {
        const Party *later = g_ptr_array_index(cursor->parties, p);
        for (guint i = 0; i < later->seats->len; i++)
            if (party_seat(later, i)->assignment == seat->assignment)
                return false;
    }
    return true;
}

void cursor_clear(Cursor *cursor) {
    g_clear_pointer(&cursor->parties, g_ptr_array_unref);
    cursor->place = 0;
}
