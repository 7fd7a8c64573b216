// Draws how the fleet has changed since an earlier run, and lists every run that was made.
#include "base/text.h"
#include "draw.h"

enum { OTHER_SERIALS = 1000 }; // added to the serial number of a part that was replaced

// A run beside the main one. None of them makes a sound fleet faulty.
typedef enum {
    EXTRA_NONE,
    EXTRA_UNRELATED,
    EXTRA_REPEATED,
    EXTRA_INTERRUPTED_BEFORE,
    EXTRA_INTERRUPTED_AFTER,
    EXTRA_PARTIAL,
    EXTRA_CLOCK_AHEAD,
    EXTRA_CLOCK_BACK,
    EXTRA_COUNT
} Extra;

typedef struct {
    double earlier_days, stale_days;
    bool earlier_is_vendors;
    Forgery forgery;
} Past;

static bool keeps_evidence(const FleetNode *node) {
    return node->fault < FAULT_PAST_LIMIT;
}

// A change needs a later run to show it, and may not undo the node's fault. A server that only a
// vendor measured cannot be told from a further server.
static bool can_change(const FleetNode *node, Change change, const Past *past) {
    if (change <= CHANGE_RENAMED)
        return true;
    if (!keeps_evidence(node) || (change == CHANGE_SERVER && past->earlier_is_vendors))
        return false;
    return change <= CHANGE_MOVED || (change <= CHANGE_CARD ? node->fault != FAULT_EARLIER_FAILURE
                                                            : node->fault == FAULT_NONE);
}

static void exchange_cards(Scenario *scenario, FleetNode *node) {
    FleetNode *other = &scenario->nodes[draw(scenario, scenario->node_count)];
    if (!keeps_evidence(other) || other->change > CHANGE_MOVED || other > node)
        other = node;
    Card *own = &node->before.cards[node->changed_slot];
    Card *theirs = &other->before.cards[draw(scenario, scenario->node_cards)];
    const Card held = *own;
    *own = *theirs;
    *theirs = held;
    TELL(scenario, "Cards %d and %d have changed places.\n", own->serial, theirs->serial);
}

static void change_card(Scenario *scenario, FleetNode *node) {
    Card *card = &node->before.cards[node->changed_slot];
    const int serial = card->serial;
    card->serial += node->change == CHANGE_REPAIRED ? 0 : OTHER_SERIALS;
    card->speed = node->change >= CHANGE_SLOW_CARD ? 0.5 : 1;
    card->link_width = node->change == CHANGE_REPAIRED ? 8 : FULL_WIDTH;
    SET_TEXT(card->failure, node->change == CHANGE_FAILED_CARD ? "wrong" : "");
    SET_TEXT(card->only, node->change == CHANGE_FAILED_CARD ? "gemm" : "");
    if (node->change == CHANGE_REPAIRED)
        TELL(scenario, "Card %d was slow, on a narrow link, and has been repaired.\n", serial);
    else
        TELL(scenario, "Card %d has replaced card %d, which was %s.\n", serial, card->serial,
             card->failure[0]  ? "giving wrong answers"
             : card->speed < 1 ? "slow"
                               : "sound");
}

static void draw_change(Scenario *scenario, FleetNode *node, const Past *past) {
    const Change change = (Change)draw(scenario, CHANGE_COUNT);
    if (!can_change(node, change, past))
        return;
    Server *before = &node->before;
    node->change = change;
    node->changed_slot = draw(scenario, scenario->node_cards);
    if (change == CHANGE_RENAMED) {
        FORMAT_TEXT(before->name, "old-%s", node->now.name);
        TELL(scenario, "%s was called %s.\n", node->now.name, before->name);
    } else if (change == CHANGE_CHASSIS || change == CHANGE_SERVER) {
        before->chassis += OTHER_SERIALS;
        for (int slot = 0; change == CHANGE_SERVER && slot < before->card_count; slot++)
            before->cards[slot].serial += OTHER_SERIALS;
        TELL(scenario, "%s is a new server, with %s cards.\n", node->now.name,
             change == CHANGE_SERVER ? "new" : "the old one's");
    } else if (change == CHANGE_MOVED) {
        exchange_cards(scenario, node);
    } else if (change != CHANGE_NONE) {
        change_card(scenario, node);
    }
}

// The node's main run, from which its other runs differ in a few members.
static Visit main_visit(const Scenario *scenario, int n, const Past *past) {
    const FleetNode *node = &scenario->nodes[n];
    const double clock_error = node->fault == FAULT_STALE    ? past->stale_days
                               : node->fault == FAULT_FUTURE ? -365
                                                             : 0;
    return (Visit){n,
                   node->now,
                   STEP_MAIN,
                   JOB_MAIN,
                   node->vendor,
                   .settings = {.days_ago = 3 + clock_error,
                                .under_slurm = scenario->under_slurm,
                                .is_interrupted = node->fault == FAULT_INTERRUPTED,
                                .forgery = node->fault == FAULT_FORGED ? past->forgery : HONEST}};
}

static void add_earlier_visit(Scenario *scenario, int n, const Past *past) {
    const FleetNode *node = &scenario->nodes[n];
    if (node->fault == FAULT_MISSING_NODE && chance(scenario, 50)) {
        TELL(scenario, "%s was not in the earlier run either.\n", node->now.name);
        return;
    }
    const double days_ago = past->earlier_days + (node->fault == FAULT_STALE) * past->stale_days;
    const Visit visit = {
        n,
        node->before,
        STEP_EARLIER,
        JOB_MAIN,
        past->earlier_is_vendors,
        .settings = {.days_ago = days_ago,
                     .under_slurm = scenario->under_slurm && !past->earlier_is_vendors}};
    g_array_append_val(scenario->visits, visit);
}

static void hide_some_cards(Scenario *scenario, Server *server) {
    const int granted = 1 + draw(scenario, (1 << server->card_count) - 2);
    for (int slot = 0; slot < server->card_count; slot++)
        server->cards[slot].is_hidden = !(granted >> slot & 1);
}

// A run that is dated in the future shows the node without its fault, so that the fault would be
// hidden if that run counted as the newest.
static void add_extra_visit(Scenario *scenario, Visit visit, Extra extra) {
    static const char *const stories[] = {"",
                                          "another job ran afterwards",
                                          "the job ran again",
                                          "an interrupted run came first",
                                          "a second run was interrupted",
                                          "the job ran again on some of the cards",
                                          "a first run, before any fault, is dated next year",
                                          "a first run is dated three years back"};
    const FleetNode *node = &scenario->nodes[visit.node];
    if (extra == EXTRA_NONE ||
        (extra == EXTRA_PARTIAL && (scenario->node_cards == 1 || node->fault == FAULT_HIDDEN)) ||
        (extra >= EXTRA_CLOCK_AHEAD && node->fault >= FAULT_HIDDEN))
        return;
    const bool is_before = extra == EXTRA_INTERRUPTED_BEFORE || extra >= EXTRA_CLOCK_AHEAD;
    visit.step = is_before ? STEP_BEFORE_MAIN : STEP_LATER;
    visit.job = extra == EXTRA_UNRELATED ? JOB_UNRELATED : JOB_MAIN;
    visit.settings.days_ago += extra == EXTRA_CLOCK_AHEAD  ? -365
                               : extra == EXTRA_CLOCK_BACK ? 1100
                               : is_before                 ? 1
                                                           : -2;
    visit.settings.is_interrupted |=
        extra == EXTRA_INTERRUPTED_BEFORE || extra == EXTRA_INTERRUPTED_AFTER;
    if (extra == EXTRA_PARTIAL)
        hide_some_cards(scenario, &visit.server);
    if (extra == EXTRA_CLOCK_AHEAD) {
        visit.settings.forgery = HONEST;
        visit.server.lacks_opencl = false;
        for (int slot = 0; slot < scenario->node_cards; slot++)
            visit.server.cards[slot] = sound_card(visit.server.cards[slot].serial);
    }
    g_array_append_val(scenario->visits, visit);
    TELL(scenario, "%s (cards from %d): %s.\n", node->now.name, node->now.cards[0].serial,
         stories[extra]);
}

static void add_visits(Scenario *scenario, int n, const Past *past, Extra extra) {
    const Fault fault = scenario->nodes[n].fault;
    if (scenario->has_earlier_run)
        add_earlier_visit(scenario, n, past);
    if (fault == FAULT_MISSING_NODE)
        return;
    Visit visit = main_visit(scenario, n, past);
    g_array_append_val(scenario->visits, visit);
    add_extra_visit(scenario, visit, extra);
    visit.step = STEP_BURN_IN;
    visit.job = fault == FAULT_SHORT_BURN_IN ? JOB_SHORT_BURN_IN : JOB_BURN_IN;
    visit.settings.days_ago -= 1;
    if (scenario->has_burn_in && fault != FAULT_INTERRUPTED)
        g_array_append_val(scenario->visits, visit);
}

static void draw_changes(Scenario *scenario, const Past *past) {
    TELL(scenario, "The job also ran %g days ago, %s.\n", past->earlier_days,
         past->earlier_is_vendors ? "at the vendor's, whose file was merged" : "here");
    const int share = scenario->node_count > 4 ? 20 : 50;
    for (int n = 0; n < scenario->node_count; n++)
        if (chance(scenario, share))
            draw_change(scenario, &scenario->nodes[n], past);
    if (!past->earlier_is_vendors || chance(scenario, 40))
        return;
    TELL(scenario, "The vendor had other names for all nodes.\n");
    for (int n = 0; n < scenario->node_count; n++)
        FORMAT_TEXT(scenario->nodes[n].before.name, "factory%02d", n + 1);
}

void draw_history(Scenario *scenario) {
    static const double earlier_days[] = {10, 10, 20, 60, 329}, stale_days[] = {45, 800};
    Past past = {0};
    past.earlier_days = DRAW_FROM(scenario, earlier_days);
    past.stale_days = DRAW_FROM(scenario, stale_days);
    past.earlier_is_vendors = chance(scenario, 25);
    past.forgery = chance(scenario, 50) ? FORGED_RATE : FORGED_RATE_AND_TIME;
    if (scenario->has_earlier_run)
        draw_changes(scenario, &past);
    TELL(scenario, "The main runs were 3 days ago (%g more where stale), %s a burn-in.\n",
         past.stale_days, scenario->has_burn_in ? "with" : "without");
    const Extra extra = chance(scenario, 50) ? (Extra)draw(scenario, EXTRA_COUNT) : EXTRA_NONE;
    const int first = draw(scenario, scenario->node_count), share = chance(scenario, 25) ? 100 : 10;
    for (int n = 0; n < scenario->node_count; n++)
        add_visits(scenario, n, &past, n == first || chance(scenario, share) ? extra : EXTRA_NONE);
}
