#include "run/group.h"

#include "base/digest.h"
#include "run/group_select.h"

typedef struct {
    const Grouping *grouping;
    GPtrArray *parties;
    GHashTable *names; // of those parties
} Casting;

Grouping grouping_of(const Case *c) {
    return (Grouping){c->conditions[CONDITION_CONCURRENCY], c->conditions[CONDITION_SPREAD].whole,
                      c->conditions[CONDITION_NETWORK].whole,
                      benchmark_partner(c->benchmark, c->params)};
}

static bool is_exchange(const Grouping *grouping) {
    return grouping->partner == PARTNER_PAIR || grouping->partner == PARTNER_RING;
}

static bool is_alone(const Grouping *grouping) {
    return grouping->concurrency.whole == CONCURRENCY_ALONE && grouping->concurrency.real <= 1;
}

bool grouping_is_wide(const Grouping *grouping, const Cluster *cluster) {
    guint nodes = 0;
    for (guint n = 0; nodes < 2 && n < cluster->nodes->len; n++)
        nodes += cluster_node(cluster, n)->assignments->len > 0;
    return nodes > 1 &&
           (grouping->concurrency.whole == CONCURRENCY_CLUSTER || is_exchange(grouping));
}

static GArray *new_seats(void) {
    return g_array_new(false, false, sizeof(Seat));
}

static void free_seats(void *seats) {
    g_array_unref(seats);
}

static void party_free(void *pointer) {
    Party *party = pointer;
    g_array_unref(party->seats);
    g_clear_error(&party->obstacle);
    g_free(party);
}

static int64_t key_of(const Party *party) {
    uint64_t sum = 0; // so that the order of the nodes does not matter
    bool is_plain = party->seats->len == party_seat(party, 0)->assignment->slots->len;
    for (guint i = 0; i < party->seats->len; i++) {
        const Seat *seat = party_seat(party, i);
        is_plain &=
            seat->assignment == party_seat(party, 0)->assignment && !seat->peer && !seat->team;
    }
    for (guint i = 0; !is_plain && i < party->seats->len; i++) {
        const Seat *seat = party_seat(party, i);
        g_autofree char *role =
            g_strdup_printf("%s %s %u %s", seat->node->host.id, seat_device(seat)->id, seat->slot,
                            seat->peer   ? node_device(seat->peer_node, seat->peer->index)->id
                            : seat->team ? seat->team
                                         : "");
        sum += (uint64_t)text_digest(role);
    }
    return (int64_t)(sum & INT64_MAX);
}

// Takes the seats over.
static void add_party(Casting *casting, GArray *seats, const GError *obstacle) {
    Party *party = g_new(Party, 1);
    *party = (Party){seats, .obstacle = obstacle ? g_error_copy(obstacle) : NULL};
    party->key = seats->len ? key_of(party) : 0;
    if (seats->len &&
        g_hash_table_add(
            casting->names,
            g_strdup_printf("%" G_GINT64_FORMAT " %p", party->key,
                            party->key ? NULL : (const void *)party_seat(party, 0)->assignment)))
        g_ptr_array_add(casting->parties, party);
    else
        party_free(party);
}

static GArray *seat_device_ranks(GArray *seats, const Node *node, const Assignment *assignment,
                                 const Assignment *peer) {
    for (guint slot = 0; slot < assignment->slots->len; slot++) {
        const Seat seat = {node, assignment, slot, peer ? node : NULL, peer};
        g_array_append_val(seats, seat);
    }
    return seats;
}

// One worker runs a program for the whole team, and its first device has the result.
static GArray *seat_leader(GArray *seats, const Node *node, const GPtrArray *team) {
    g_autoptr(GString) ids = g_string_new(NULL);
    for (guint i = 0; i < team->len; i++)
        g_string_append_printf(
            ids, "%s%s", i ? "," : "",
            node_device(node, ((const Assignment *)g_ptr_array_index(team, i))->index)->id);
    const Seat seat = {node, g_ptr_array_index(team, 0), .team = g_intern_string(ids->str)};
    return g_array_append_val(seats, seat);
}

// For `peer`, each device copies to the team's next.
static GArray *seat_team(const Casting *casting, GArray *seats, const Node *node,
                         const GPtrArray *team) {
    if (casting->grouping->partner == PARTNER_TEAM)
        return seat_leader(seats, node, team);
    for (guint i = 0; i < team->len; i++)
        seat_device_ranks(seats, node, g_ptr_array_index(team, i),
                          casting->grouping->partner == PARTNER_PEER
                              ? g_ptr_array_index(team, (i + 1) % team->len)
                              : NULL);
    return seats;
}

static void excuse_node(Casting *casting, const Node *node, const GError *obstacle) {
    for (guint a = 0; a < node->assignments->len; a++)
        add_party(casting, seat_device_ranks(new_seats(), node, node_assignment(node, a), NULL),
                  obstacle);
}

// NULL if the node is excused.
static GPtrArray *find_teams(Casting *casting, const Node *node, Value concurrency) {
    g_autoptr(GError) obstacle = NULL;
    if (casting->grouping->partner == PARTNER_TEAM &&
        value_equal(&concurrency, &(Value){CONCURRENCY_ALONE}))
        concurrency.whole = CONCURRENCY_NODE;
    GPtrArray *teams =
        casting->grouping->partner != PARTNER_PEER || require_devices(node, 2, &obstacle)
            ? teams_for(node, concurrency, casting->grouping->spread, &obstacle)
            : NULL;
    if (!teams)
        excuse_node(casting, node, obstacle);
    return teams;
}

static void add_ring(GArray *seats, const Seat *members, guint count) {
    const guint first = seats->len;
    for (guint i = 0; i < count; i++) {
        Seat seat = members[i];
        seat.sends_to = first + (i + 1) % count;
        seat.hears_from = first + (i + count - 1) % count;
        seat.peer_node = members[(i + 1) % count].node;
        seat.peer = members[(i + 1) % count].assignment;
        g_array_append_val(seats, seat);
    }
}

// A rail is the seats that exchange among themselves. The last of an odd number has no partner for
// a pair, and meets the first afterwards.
static void add_exchanges(Casting *casting, const GPtrArray *rails) {
    GArray *seats = new_seats(), *afterwards = new_seats();
    for (guint r = 0; r < rails->len; r++) {
        const GArray *rail = g_ptr_array_index(rails, r);
        const Seat *members = &g_array_index(rail, Seat, 0);
        const guint size = casting->grouping->partner == PARTNER_RING ? rail->len : 2;
        if (rail->len == 1) {
            g_autoptr(GError) obstacle = NULL;
            FAIL(&obstacle, ERROR_UNSUPPORTED, "no other node has a device left to exchange with");
            add_party(casting, g_array_append_vals(new_seats(), members, 1), obstacle);
            continue;
        }
        for (guint first = 0; first + size <= rail->len; first += size)
            add_ring(seats, members + first, size);
        if (rail->len % size)
            add_ring(afterwards, (const Seat[]){members[rail->len - 1], members[0]}, 2);
    }
    add_party(casting, seats, NULL);
    add_party(casting, afterwards, NULL);
}

// Within a node, even `alone` takes a pair, or the whole ring.
static void cast_exchange_within(Casting *casting, const Node *node) {
    Value concurrency = casting->grouping->concurrency;
    g_autoptr(GError) obstacle = NULL;
    if (node->assignments->len == 1 && node_assignment(node, 0)->slots->len == 1) {
        require_devices(node, 2, &obstacle);
        g_prefix_error(&obstacle, "without a second node, it ");
        excuse_node(casting, node, obstacle);
        return;
    }
    if (is_alone(casting->grouping))
        concurrency = casting->grouping->partner == PARTNER_RING || node->assignments->len < 2
                          ? (Value){.whole = CONCURRENCY_NODE}
                          : (Value){.real = 2};
    g_autoptr(GPtrArray) teams = find_teams(casting, node, concurrency);
    for (guint t = 0; teams && t < teams->len; t++) {
        g_autoptr(GPtrArray) rails = g_ptr_array_new_with_free_func(free_seats);
        g_ptr_array_add(rails, seat_team(casting, new_seats(), node, g_ptr_array_index(teams, t)));
        add_exchanges(casting, rails);
    }
}

static void cast_within(Casting *casting, const Node *node) {
    const Grouping *grouping = casting->grouping;
    g_autoptr(GPtrArray) teams = find_teams(casting, node, grouping->concurrency);
    for (guint t = 0; teams && t < teams->len; t++) {
        const GPtrArray *team = g_ptr_array_index(teams, t);
        if (grouping->partner != PARTNER_PEER || !is_alone(grouping)) {
            add_party(casting, seat_team(casting, new_seats(), node, team), NULL);
            continue;
        }
        for (guint peer = 0; peer < node->assignments->len; peer++)
            if (node_assignment(node, peer) != g_ptr_array_index(team, 0))
                add_party(casting,
                          seat_device_ranks(new_seats(), node, g_ptr_array_index(team, 0),
                                            node_assignment(node, peer)),
                          NULL);
    }
}

static void free_teams(void *teams) {
    if (teams)
        g_ptr_array_unref(teams);
}

// In each round, every node sends its next team. Seats at one place in their teams form a rail.
static void cast_across(Casting *casting, const Cluster *cluster) {
    g_autoptr(GPtrArray) teams_of = g_ptr_array_new_with_free_func(free_teams);
    guint rounds = 0;
    for (guint n = 0; n < cluster->nodes->len; n++) {
        GPtrArray *teams =
            find_teams(casting, cluster_node(cluster, n), casting->grouping->concurrency);
        g_ptr_array_add(teams_of, teams);
        rounds = MAX(rounds, teams ? teams->len : 0);
    }
    for (guint round = 0; round < rounds; round++) {
        g_autoptr(GArray) seats = new_seats();
        g_autoptr(GPtrArray) rails = g_ptr_array_new_with_free_func(free_seats);
        for (guint n = 0; n < cluster->nodes->len; n++) {
            const GPtrArray *teams = g_ptr_array_index(teams_of, n);
            const guint first = seats->len;
            if (teams && teams->len > 0)
                seat_team(casting, seats, cluster_node(cluster, n),
                          g_ptr_array_index(teams, round % teams->len));
            for (guint place = 0; first + place < seats->len; place++) {
                if (place == rails->len)
                    g_ptr_array_add(rails, new_seats());
                g_array_append_vals(g_ptr_array_index(rails, place),
                                    &g_array_index(seats, Seat, first + place), 1);
            }
        }
        if (is_exchange(casting->grouping))
            add_exchanges(casting, rails);
        else
            add_party(casting, g_steal_pointer(&seats), NULL);
    }
}

GPtrArray *parties_for(const Grouping *grouping, const Cluster *cluster, const Node *node) {
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Casting casting = {grouping, g_ptr_array_new_with_free_func(party_free), names};
    g_autoptr(GError) obstacle = NULL;
    if (!node) {
        cast_across(&casting, cluster);
    } else if (grouping->network == NETWORK_BUSY && cluster->nodes->len < 2) {
        FAIL(&obstacle, ERROR_UNSUPPORTED, "a busy network takes two nodes, and the run has one");
        excuse_node(&casting, node, obstacle);
    } else if (is_exchange(grouping)) {
        cast_exchange_within(&casting, node);
    } else {
        cast_within(&casting, node);
    }
    return casting.parties;
}
