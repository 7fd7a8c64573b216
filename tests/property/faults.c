// Plants faults in a scenario's nodes, and events that look like faults but are harmless.
#include "base/text.h"
#include "draw.h"

const char *const fault_names[FAULT_COUNT] = {
    [FAULT_NONE] = "no fault",
    [FAULT_SLOW] = "slow",
    [FAULT_VERY_SLOW] = "very slow",
    [FAULT_INTERMITTENT] = "slow in two of three repeats",
    [FAULT_SLOW_PAIR] = "a slow pair",
    [FAULT_SLOW_PAIRS] = "every pair is slow",
    [FAULT_NARROW_LINK] = "a narrow link",
    [FAULT_FAILURE] = "a wrong answer or a crash",
    [FAULT_EARLIER_FAILURE] = "a failure in the earlier run only",
    [FAULT_ERRORS] = "hardware errors",
    [FAULT_HEAT] = "throttled by heat",
    [FAULT_SHORT_BURN_IN] = "a burn-in of two minutes",
    [FAULT_PAST_LIMIT] = "three times as fast as is possible",
    [FAULT_FORGED] = "slow, with rates forged to look sound",
    [FAULT_SKIPPED] = "the memory test is skipped",
    [FAULT_NO_BACKEND] = "OpenCL is missing",
    [FAULT_MISSING_CARD] = "a missing card",
    [FAULT_MISSING_NODE] = "the node is down",
    [FAULT_HIDDEN] = "hidden from every run",
    [FAULT_STALE] = "only old results",
    [FAULT_FUTURE] = "the clock is a year ahead",
    [FAULT_INTERRUPTED] = "the job never finished"};

// Returns a sound card with the fault. All cards that get the fault get it alike.
static Card draw_symptoms(Scenario *scenario, Fault fault) {
    static const char *const slow_work[] = {"", "", "stream", "flops"};
    static const char *const failing_work[] = {"gemm", "stream", ""};
    static const int hardware_xids[] = {48, 74, 79, 95};
    Card card = sound_card(0);
    switch (fault) {
    case FAULT_SLOW:
    case FAULT_VERY_SLOW:
        card.speed = fault == FAULT_SLOW ? draw_between(scenario, 0.72, 0.8)
                                         : draw_between(scenario, 0.2, 0.5);
        SET_TEXT(card.only, DRAW_FROM(scenario, slow_work));
        break;
    case FAULT_INTERMITTENT:
        card.speed = 0.8;
        card.good_repeat = 1 + draw(scenario, 3);
        break;
    case FAULT_SLOW_PAIR:
    case FAULT_SLOW_PAIRS:
        card.peer_speed = chance(scenario, 50) ? 0.5 : 0.1;
        break;
    case FAULT_NARROW_LINK:
        card.link_width = chance(scenario, 50) ? 8 : 4;
        break;
    case FAULT_FAILURE:
    case FAULT_EARLIER_FAILURE:
        SET_TEXT(card.failure, chance(scenario, 60) ? "wrong" : "crashed");
        SET_TEXT(card.only, DRAW_FROM(scenario, failing_work));
        break;
    case FAULT_ERRORS: {
        const int counter = draw(scenario, 3);
        card.ecc_uncorrected = counter == 0;
        card.pcie_replays = counter == 1 ? 5000 : 0;
        card.xid = counter == 2 ? DRAW_FROM(scenario, hardware_xids) : 0;
        break;
    }
    case FAULT_HEAT:
        SET_TEXT(card.throttled_by, "heat");
        card.throttled_share = 0.8;
        card.keeps = 0.8;
        break;
    case FAULT_PAST_LIMIT:
    case FAULT_FORGED:
        card.speed = fault == FAULT_FORGED ? 1 / FORGED_FACTOR : 3;
        break;
    case FAULT_SKIPPED:
        SET_TEXT(card.failure, "skipped");
        SET_TEXT(card.only, "stream");
        break;
    default:
        break;
    }
    card.is_absent = fault == FAULT_MISSING_CARD;
    card.is_off_bus = card.is_absent && chance(scenario, 60);
    card.is_hidden = fault == FAULT_HIDDEN;
    return card;
}

static int draw_slots(Scenario *scenario, Fault fault, bool takes_all) {
    const int cards = scenario->node_cards, all = (1 << cards) - 1, first = draw(scenario, cards);
    switch (fault) {
    case FAULT_SLOW_PAIR:
        return 1 << first | 1 << (first + 1 + draw(scenario, cards - 1)) % cards;
    case FAULT_HIDDEN:
        return takes_all ? all & ~(1 << first) : 1 << first;
    case FAULT_SLOW_PAIRS:
    case FAULT_SHORT_BURN_IN:
    case FAULT_FORGED:
    case FAULT_NO_BACKEND:
    case FAULT_MISSING_NODE:
    case FAULT_STALE:
    case FAULT_FUTURE:
    case FAULT_INTERRUPTED:
        return all;
    default:
        return takes_all ? all : 1 << first | (chance(scenario, 20) ? draw(scenario, all) : 0);
    }
}

static void plant_in_node(Scenario *scenario, FleetNode *node, Fault fault, Card symptoms,
                          bool takes_all) {
    node->fault = fault;
    node->faulty_slots = draw_slots(scenario, fault, takes_all);
    node->now.lacks_opencl = fault == FAULT_NO_BACKEND;
    Server *server = fault == FAULT_EARLIER_FAILURE ? &node->before : &node->now;
    symptoms.slow_peers = node->faulty_slots;
    TELL(scenario, "%s", node->now.name);
    if (node->vendor)
        TELL(scenario, " of v%d", node->vendor);
    TELL(scenario, ": %s. Cards:", fault_names[fault]);
    for (int slot = 0; slot < scenario->node_cards; slot++) {
        if (!is_faulty(node, slot))
            continue;
        symptoms.serial = server->cards[slot].serial;
        server->cards[slot] = symptoms;
        TELL(scenario, " %d", symptoms.serial);
    }
    TELL(scenario, ".\n");
}

// Prints the members in which the card differs from a sound one.
static void tell_symptoms(Scenario *scenario, const Card *card) {
    const Card sound = sound_card(0);
    g_autoptr(json_t) usual = fields_to_json(card_fields, &sound);
    g_autoptr(json_t) own = fields_to_json(card_fields, card);
    for (const Field *field = card_fields; field->name; field++)
        if (json_equal(json_object_get(usual, field->name), json_object_get(own, field->name)))
            json_object_del(own, field->name);
    g_autofree char *line = json_to_line(own);
    if (json_object_size(own))
        TELL(scenario, "  Each of those cards has %s.\n", line);
}

static bool is_possible(const Scenario *scenario, Fault fault) {
    switch (fault) {
    case FAULT_SLOW_PAIR:
    case FAULT_SLOW_PAIRS:
    case FAULT_HIDDEN:
        return scenario->node_cards > 1;
    case FAULT_EARLIER_FAILURE:
        return scenario->has_earlier_run;
    case FAULT_HEAT:
    case FAULT_SHORT_BURN_IN:
        return scenario->has_burn_in;
    case FAULT_MISSING_NODE:
        return scenario->node_count > 1 && !scenario->vendor_count;
    default:
        return true;
    }
}

// A fault is in one node, in some, or in all. A node has at most one fault.
static void plant_fault(Scenario *scenario, bool may_spread) {
    static const int shares[] = {0, 0, 0, 30, 70, 100, 100};
    Fault fault = FAULT_NONE;
    while (fault == FAULT_NONE || !is_possible(scenario, fault))
        fault = (Fault)draw(scenario, FAULT_COUNT);
    const Card symptoms = draw_symptoms(scenario, fault);
    const int share = may_spread ? DRAW_FROM(scenario, shares) : 0;
    const int first = draw(scenario, scenario->node_count);
    const bool takes_all = chance(scenario, share == 100 ? 70 : 30);
    bool was_planted = false;
    // The first node is never down, so that there is a database.
    for (int n = fault == FAULT_MISSING_NODE; n < scenario->node_count; n++) {
        if (scenario->nodes[n].fault != FAULT_NONE || !(n == first || chance(scenario, share)))
            continue;
        plant_in_node(scenario, &scenario->nodes[n], fault, symptoms, takes_all);
        was_planted = true;
    }
    if (was_planted)
        tell_symptoms(scenario, &symptoms);
}

// NVIDIA's own tools count none of these as a fault.
static void plant_harmless_event(Scenario *scenario, FleetNode *node) {
    static const int application_xids[] = {13, 31, 43, 45, 68, 109};
    Card *card = &node->now.cards[draw(scenario, scenario->node_cards)];
    const int event = draw(scenario, 4);
    node->has_harmless_error = event < 2;
    if (event == 0) {
        card->xid = DRAW_FROM(scenario, application_xids);
    } else if (event == 1) {
        card->pcie_replays = 1;
    } else {
        SET_TEXT(card->throttled_by, event == 2 ? "power cap" : "hardware slowdown");
        card->throttled_share = event == 2 ? 0.9 : 1.0 / 2800; // one reading
    }
    TELL(scenario, "%s: a harmless event. Cards: %d.\n", node->now.name, card->serial);
    tell_symptoms(scenario, card);
}

void plant_faults(Scenario *scenario) {
    if (chance(scenario, 75)) {
        plant_fault(scenario, true);
        if (chance(scenario, 20))
            plant_fault(scenario, false);
    }
    FleetNode *node = &scenario->nodes[draw(scenario, scenario->node_count)];
    if (node->fault == FAULT_NONE && chance(scenario, 35))
        plant_harmless_event(scenario, node);
}
