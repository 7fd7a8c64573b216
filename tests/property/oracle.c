#include "oracle.h"

#include "files.h"

#include <math.h>

enum { STALE_DAYS = 30, FEWEST_PEERS = 4, PEERS_FOR_A_FAIL = 8 };

const char *const unknowable_reasons[UNKNOWABLE_COUNT] = {
    [UNKNOWABLE_SLOW_MAJORITY] = "without an order, half or more of the cards are up to 28% slow",
    [UNKNOWABLE_SLOW_PAIRS] = "without an order, half or more of the pairs or nodes copy slowly",
    [UNKNOWABLE_UNSEEN] = "no order, run, grant, driver or PCI tree tells of the card or node",
    [UNKNOWABLE_RENAME] = "a node has a new name, and half or more of its old cards are unseen"};

// What each command must say of a fault, before the refinements below. `check --job` is as `check`.
// Faults that only leave a gap in the evidence have no row: expect_evidence() finds those.
static const struct {
    int subjects;
    Demand check, fleet, health, compare, tender;
} demands[FAULT_MISSING_CARD] = {
    [FAULT_SLOW] = {CARD, MUST_FAIL, MUST_FAIL, MAY_FAIL, MUST_FAIL, MAY_FAIL},
    [FAULT_VERY_SLOW] = {CARD, MUST_FAIL, MUST_FAIL, MAY_FAIL, MUST_FAIL, MAY_FAIL},
    [FAULT_INTERMITTENT] = {CARD, MUST_OBJECT, MUST_OBJECT, MAY_FAIL, MUST_OBJECT, MAY_FAIL},
    [FAULT_SLOW_PAIR] = {LINK, MUST_FAIL, MUST_FAIL, MAY_FAIL, MUST_FAIL, MAY_FAIL},
    [FAULT_SLOW_PAIRS] = {LINK | NODE, MUST_FAIL, MUST_FAIL, MAY_FAIL, MUST_FAIL, MAY_FAIL},
    [FAULT_NARROW_LINK] = {CARD, MUST_FAIL, MUST_FAIL, MAY_FAIL, MUST_FAIL, MAY_FAIL},
    [FAULT_FAILURE] = {CARD, MUST_FAIL, MUST_FAIL, MUST_FAIL, MUST_FAIL, MUST_OBJECT},
    [FAULT_EARLIER_FAILURE] = {CARD, MUST_FAIL, MUST_FAIL, MUST_FAIL, MAY_DOUBT, MAY_FAIL},
    [FAULT_ERRORS] = {CARD, MUST_FAIL, MUST_FAIL, MUST_FAIL, MAY_FAIL, MAY_FAIL},
    [FAULT_HEAT] = {CARD, MUST_FAIL, MAY_FAIL, MUST_FAIL, MAY_FAIL, MAY_FAIL},
    [FAULT_SHORT_BURN_IN] = {CARD | NODE, MAY_DOUBT, MAY_DOUBT, MUST_DOUBT, MAY_DOUBT, MAY_DOUBT},
    [FAULT_PAST_LIMIT] = {DATA, MUST_DOUBT, MUST_DOUBT, MUST_DOUBT, MUST_DOUBT, MUST_DOUBT},
    [FAULT_FORGED] = {DATA, MUST_DOUBT, MUST_DOUBT, MUST_DOUBT, MUST_DOUBT, MUST_DOUBT},
    [FAULT_SKIPPED] = {CARD | NODE | SETUP, MUST_DOUBT, MUST_DOUBT, MAY_DOUBT, MUST_DOUBT,
                       MUST_DOUBT},
    [FAULT_NO_BACKEND] = {SETUP, MUST_DOUBT, MUST_DOUBT, MAY_DOUBT, MUST_DOUBT, MUST_DOUBT}};

typedef struct {
    const Scenario *scenario;
    Question question;
    bool has_order;
    double oldest_fresh; // in days ago
    GArray *expectations;
} Oracle;

// What the runs that a command reads have on one card.
typedef struct {
    bool was_seen, was_seen_earlier;                    // by a run with a credible date
    bool is_measured, is_measured_earlier, is_burnt_in; // by a fresh, finished run
    bool ran_unrelated;
    int main_runs;
} Evidence;

static bool reads(const Oracle *oracle, const Visit *visit) {
    const Question *question = &oracle->question;
    return (!question->vendor || visit->vendor == question->vendor) &&
           !(question->omits_earlier && visit->step == STEP_EARLIER);
}

static bool sees(const Visit *visit, int serial) {
    for (int slot = 0; slot < visit->server.card_count; slot++) {
        const Card *card = &visit->server.cards[slot];
        if (card->serial == serial)
            return !card->is_absent && !card->is_hidden;
    }
    return false;
}

static Evidence evidence_of(const Oracle *oracle, int serial) {
    Evidence evidence = {0};
    for (guint i = 0; i < oracle->scenario->visits->len; i++) {
        const Visit *visit = scenario_visit(oracle->scenario, i);
        const bool is_earlier = visit->step == STEP_EARLIER;
        if (!sees(visit, serial))
            continue;
        evidence.was_seen_earlier |= is_earlier;
        if (!reads(oracle, visit))
            continue;
        const double age = visit->settings.days_ago;
        const bool counts =
            age > 0 && age <= oracle->oldest_fresh && !visit->settings.is_interrupted;
        evidence.was_seen |= age > 0;
        evidence.main_runs += visit->job == JOB_MAIN;
        evidence.is_measured |= counts && visit->job == JOB_MAIN && !is_earlier;
        evidence.is_measured_earlier |= counts && is_earlier;
        evidence.is_burnt_in |= counts && visit->job >= JOB_BURN_IN;
        evidence.ran_unrelated |= visit->job == JOB_UNRELATED;
    }
    return evidence;
}

// `cost` predicts what it lacks, so it may doubt but need not. Its ranking is judged instead.
static void expect(const Oracle *oracle, Expectation expectation) {
    if (oracle->question.ask == ASK_COST && expectation.demand > MUST_WARN)
        expectation.demand = expectation.demand == MUST_DOUBT ? MAY_DOUBT : MAY_FAIL;
    g_array_append_val(oracle->expectations, expectation);
}

static Expectation beyond_knowing(Expectation expectation, Unknowable reason) {
    expectation.demand = expectation.demand == MUST_DOUBT ? MAY_DOUBT : MAY_FAIL;
    expectation.unknowable = reason;
    return expectation;
}

static bool was_renamed(const FleetNode *node) {
    return !g_str_equal(node->now.name, node->before.name);
}

// Clones share the digest in `host_id`, so only a node's cards can show that it was renamed.
static bool is_recognisable(const Oracle *oracle, const FleetNode *node) {
    int kept = 0;
    for (int slot = 0; slot < node->before.card_count; slot++) {
        bool is_kept = false;
        for (guint i = 0; i < oracle->scenario->visits->len; i++) {
            const Visit *visit = scenario_visit(oracle->scenario, i);
            is_kept |= &oracle->scenario->nodes[visit->node] == node && visit->step == STEP_MAIN &&
                       visit->settings.days_ago > 0 && sees(visit, node->before.cards[slot].serial);
        }
        kept += is_kept;
    }
    return !was_renamed(node) || node->fault == FAULT_MISSING_NODE ||
           2 * kept > node->before.card_count;
}

// Counts over the cards whose results can serve as peers.
typedef struct {
    int cards, slow_cards, ran_unrelated, pairs, slow_pairs, nodes, nodes_with_slow_pairs;
    int full_nodes; // on which a run saw every card
    bool had_slow_card, has_unrecognisable_node;
} Census;

static Census take_census(const Oracle *oracle) {
    const Scenario *scenario = oracle->scenario;
    Census census = {0};
    for (const FleetNode *node = scenario->nodes; node < scenario->nodes + scenario->node_count;
         node++) {
        int cards = 0, faulty = 0, seen = 0;
        for (int slot = 0; slot < scenario->node_cards; slot++) {
            const Evidence evidence = evidence_of(oracle, node->now.cards[slot].serial);
            const bool is_void = is_faulty(node, slot) && node->fault >= FAULT_PAST_LIMIT &&
                                 node->fault <= FAULT_NO_BACKEND;
            seen += evidence.was_seen;
            cards += evidence.is_measured && !is_void;
            faulty += evidence.is_measured && is_faulty(node, slot);
            census.ran_unrelated += evidence.ran_unrelated;
        }
        const bool has_slow_pairs =
            node->fault == FAULT_SLOW_PAIR || node->fault == FAULT_SLOW_PAIRS;
        const bool has_slow_cards = node->fault <= FAULT_INTERMITTENT;
        census.cards += cards;
        census.slow_cards += has_slow_cards ? faulty : 0;
        census.pairs += cards * (cards - 1);
        census.slow_pairs += has_slow_pairs ? faulty * (faulty - 1) : 0;
        if (has_slow_cards || node->fault == FAULT_NARROW_LINK)
            census.slow_pairs += MIN(2 * faulty, cards) * (cards - 1);
        census.nodes += cards > 1;
        census.nodes_with_slow_pairs += has_slow_pairs;
        census.full_nodes += seen == scenario->node_cards;
        census.has_unrecognisable_node |= !is_recognisable(oracle, node);
        census.had_slow_card |= node->change >= CHANGE_SLOW_CARD;
    }
    return census;
}

// `fleet` has only the peers and the data sheet to go by, and no data sheet rates a pair. The same
// slow pair in most nodes may be how the servers are built.
static Expectation refine_for_fleet(Expectation expectation, const Census *census) {
    const Fault fault = expectation.node->fault;
    if (fault == FAULT_SLOW) {
        if (2 * census->slow_cards >= census->cards)
            return beyond_knowing(expectation, UNKNOWABLE_SLOW_MAJORITY);
        if (census->cards < PEERS_FOR_A_FAIL)
            expectation.demand = MUST_OBJECT;
    } else if (fault == FAULT_SLOW_PAIR || fault == FAULT_SLOW_PAIRS) {
        if (2 * census->slow_pairs >= census->pairs ||
            (census->nodes > 1 && 2 * census->nodes_with_slow_pairs > census->nodes))
            return beyond_knowing(expectation, UNKNOWABLE_SLOW_PAIRS);
        if (census->pairs < PEERS_FOR_A_FAIL)
            expectation.demand = MUST_OBJECT;
    }
    return expectation;
}

static Demand usual_demand(Fault fault, Ask ask) {
    const Demand by_ask[ASK_COUNT] = {
        [ASK_CHECK] = demands[fault].check,     [ASK_CHECK_JOB] = demands[fault].check,
        [ASK_FLEET] = demands[fault].fleet,     [ASK_HEALTH] = demands[fault].health,
        [ASK_COMPARE] = demands[fault].compare, [ASK_TENDER] = demands[fault].tender,
        [ASK_COST] = demands[fault].tender};
    return by_ask[ask];
}

// If all of a node's two or more cards are slow, the node is at fault. If most cards have a fault,
// or the node has one card, either name is right.
static int subjects_of(const FleetNode *node) {
    const int faulty = __builtin_popcount((unsigned)node->faulty_slots);
    const int cards = node->now.card_count, subjects = demands[node->fault].subjects;
    if (subjects != CARD || 2 * faulty <= cards)
        return subjects;
    return node->fault <= FAULT_VERY_SLOW && faulty == cards && cards > 1 ? NODE : CARD | NODE;
}

static int slow_peer_of(const FleetNode *node, int slot) {
    for (int other = 0; node->fault == FAULT_SLOW_PAIR && other < node->now.card_count; other++)
        if (other != slot && is_faulty(node, other))
            return node->now.cards[other].serial;
    return 0;
}

static void expect_fault(const Oracle *oracle, const Census *census, const FleetNode *node,
                         int slot) {
    const Fault fault = node->fault;
    const Ask ask = oracle->question.ask;
    const Order *order = &oracle->scenario->order;
    Expectation expectation = {
        usual_demand(fault, ask), fault_names[fault],           node,
        subjects_of(node),        node->now.cards[slot].serial, slow_peer_of(node, slot)};
    const Evidence evidence = evidence_of(oracle, expectation.card);
    const bool is_new =
        !evidence.was_seen_earlier ||
        (expectation.peer && !evidence_of(oracle, expectation.peer).was_seen_earlier);
    if (fault == FAULT_EARLIER_FAILURE && oracle->question.omits_earlier && ask != ASK_COMPARE)
        return;
    // Without sound peers, only the cards that fall below their own limit are found.
    if (fault == FAULT_SLOW && !oracle->has_order && 2 * census->slow_cards >= census->cards)
        expectation.subjects |= CARD;
    if (ask == ASK_FLEET)
        expectation = refine_for_fleet(expectation, census);
    // `compare` holds a new card against the cards that have left, which may have been slow too.
    if (ask == ASK_COMPARE && is_new && fault <= FAULT_NARROW_LINK)
        expectation.demand = census->had_slow_card ? MAY_FAIL : MUST_OBJECT;
    if (oracle->has_order && fault == FAULT_ERRORS && order->max_errors > 0)
        expectation.demand = MUST_WARN;
    if (oracle->has_order && fault == FAULT_HEAT && !order->has_max_temperature)
        expectation.demand = MAY_FAIL;
    if (fault >= FAULT_SKIPPED && evidence.is_measured_earlier)
        expectation.demand = MAY_DOUBT;
    if (ask == ASK_HEALTH && fault >= FAULT_PAST_LIMIT && !evidence.is_burnt_in)
        expectation.demand = MAY_DOUBT;
    expect(oracle, expectation);
    if (fault == FAULT_FORGED)
        expect(oracle,
               (Expectation){MAY_FAIL, "its samples show it to be slow", node, CARD | NODE});
}

// Whether anything but an earlier sighting tells the command that the node has this card.
static bool is_counted(const Oracle *oracle, const Census *census, const FleetNode *node,
                       const Card *card) {
    const Scenario *scenario = oracle->scenario;
    if (oracle->has_order)
        return true;
    if (oracle->question.ask == ASK_COMPARE || node->fault == FAULT_MISSING_NODE)
        return false;
    const bool is_granted_or_listed = card->is_absent == scenario->under_slurm;
    return is_granted_or_listed || (node->now.has_tree && !card->is_off_bus) ||
           (oracle->question.ask == ASK_FLEET && 2 * census->full_nodes > scenario->node_count);
}

static void expect_missing_card(const Oracle *oracle, const Census *census, const FleetNode *node,
                                const Card *card) {
    const bool compares = oracle->question.ask == ASK_COMPARE;
    const Evidence evidence = evidence_of(oracle, card->serial);
    Expectation expectation = {MUST_OBJECT, fault_names[node->fault], node, CARD | NODE | SETUP,
                               .is_unnamed = was_renamed(node)};
    const bool was_seen = evidence.was_seen || (compares && evidence.was_seen_earlier);
    if (!was_seen && !is_counted(oracle, census, node, card))
        expectation = beyond_knowing(expectation, UNKNOWABLE_UNSEEN);
    expect(oracle, expectation);
    expectation.subjects = CARD;
    expectation.card = card->serial;
    if (was_seen && !compares && !was_renamed(node))
        expect(oracle, expectation);
}

// A pass needs fresh, credible results of every card. Only the earlier run's may do, or may not.
static void expect_evidence(const Oracle *oracle, const Census *census, const FleetNode *node,
                            const Card *card) {
    const Ask ask = oracle->question.ask;
    const Evidence evidence = evidence_of(oracle, card->serial);
    if ((ask == ASK_CHECK_JOB || ask == ASK_TENDER) && evidence.main_runs > 1)
        expect(oracle, (Expectation){MUST_DOUBT, "the job ran twice", node, ANY_SUBJECT});
    if (ask == ASK_HEALTH ? evidence.is_burnt_in : evidence.is_measured)
        return;
    const bool is_future = node->fault == FAULT_FUTURE && !evidence.was_seen &&
                           (ask != ASK_HEALTH || oracle->scenario->has_burn_in);
    const bool was_seen = evidence.was_seen || node->fault == FAULT_FUTURE ||
                          (ask == ASK_COMPARE && evidence.was_seen_earlier);
    Expectation expectation = {
        ask != ASK_HEALTH && evidence.is_measured_earlier ? MAY_DOUBT : MUST_DOUBT,
        node->fault >= FAULT_MISSING_NODE ? fault_names[node->fault] : "no burn-in", node,
        is_future ? DATA : ANY_SUBJECT & ~LINK,
        .is_unnamed = was_renamed(node) || node->fault == FAULT_MISSING_NODE};
    if (!was_seen && !is_counted(oracle, census, node, card))
        expectation = beyond_knowing(expectation, UNKNOWABLE_UNSEEN);
    // An old name that counts as another node makes up the number in the order.
    else if (!was_seen && node->fault == FAULT_MISSING_NODE && census->has_unrecognisable_node &&
             !oracle->scenario->order.names_nodes && !oracle->question.omits_earlier)
        expectation = beyond_knowing(expectation, UNKNOWABLE_RENAME);
    expect(oracle, expectation);
}

static void expect_of_changes(const Oracle *oracle, const FleetNode *node) {
    const Question *question = &oracle->question;
    if (!is_recognisable(oracle, node) &&
        (!question->omits_earlier || question->ask == ASK_COMPARE))
        expect(oracle, (Expectation){MAY_FAIL, "the old name may be another node", node,
                                     ANY_SUBJECT, .unknowable = UNKNOWABLE_RENAME});
    if (node->change == CHANGE_FAILED_CARD && !question->omits_earlier &&
        is_recognisable(oracle, node))
        expect(oracle, (Expectation){MUST_WARN, "a replaced card had failed", node, CARD,
                                     node->before.cards[node->changed_slot].serial});
    if (question->ask == ASK_COMPARE && node->change >= CHANGE_SERVER &&
        node->change != CHANGE_REPAIRED)
        expect(oracle, (Expectation){MAY_DOUBT, "B lacks a card of A", node, ANY_SUBJECT});
    if (oracle->has_order && node->has_harmless_error && oracle->scenario->order.max_errors == 0)
        expect(oracle, (Expectation){MAY_FAIL, "the order allows no error at all", node, CARD});
}

// The docs allow these doubts about a sound fleet.
static void expect_of_fleet(const Oracle *oracle, const Census *census) {
    const Scenario *scenario = oracle->scenario;
    const Ask ask = oracle->question.ask;
    const char *why = NULL;
    if (ask == ASK_FLEET && census->cards < FEWEST_PEERS)
        why = "too few peers";
    if (ask == ASK_FLEET && 2 * census->ran_unrelated >= census->cards &&
        census->ran_unrelated < census->cards)
        why = "some cards lack cases that most have";
    if (ask == ASK_COST && census->ran_unrelated &&
        census->ran_unrelated < scenario->node_count * scenario->node_cards)
        why = "the work has cases that only some vendors ran";
    if (ask == ASK_CHECK_JOB && scenario->node_cards == 1)
        why = "the job's `peer` case was skipped";
    for (guint i = 0; ask == ASK_COMPARE && i < scenario->visits->len; i++)
        if (scenario_visit(scenario, i)->step == STEP_EARLIER &&
            scenario_visit(scenario, i)->settings.days_ago > oracle->oldest_fresh)
            why = "A is over 30 days older than B";
    if (why)
        expect(oracle, (Expectation){MAY_DOUBT, why, NULL, ANY_SUBJECT});
}

static double find_oldest_fresh(const Oracle *oracle) {
    double newest = INFINITY;
    for (guint i = 0; i < oracle->scenario->visits->len; i++) {
        const Visit *visit = scenario_visit(oracle->scenario, i);
        if ((reads(oracle, visit) || oracle->question.ask == ASK_COMPARE) &&
            visit->settings.days_ago > 0)
            newest = fmin(newest, visit->settings.days_ago);
    }
    return oracle->has_order && oracle->scenario->order.has_max_age ? MAX_AGE_DAYS
                                                                    : newest + STALE_DAYS;
}

GArray *oracle_expect(const Scenario *scenario, Question question) {
    Oracle oracle = {scenario, question, question.ask <= ASK_CHECK_JOB,
                     .expectations = g_array_new(false, false, sizeof(Expectation))};
    oracle.oldest_fresh = find_oldest_fresh(&oracle);
    const Census census = take_census(&oracle);
    expect_of_fleet(&oracle, &census);
    for (const FleetNode *node = scenario->nodes; node < scenario->nodes + scenario->node_count;
         node++) {
        if (question.vendor && node->vendor != question.vendor)
            continue;
        expect_of_changes(&oracle, node);
        for (int slot = 0; slot < scenario->node_cards; slot++) {
            const Card *card = &node->now.cards[slot];
            if (is_faulty(node, slot) && node->fault < FAULT_MISSING_CARD)
                expect_fault(&oracle, &census, node, slot);
            (card->is_absent ? expect_missing_card : expect_evidence)(&oracle, &census, node, card);
        }
    }
    return oracle.expectations;
}
