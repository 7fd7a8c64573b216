#include "judge.h"

#include "base/exit_status.h"
#include "base/text.h"

#include <string.h>

const char *const mistake_names[MISTAKE_COUNT] = {"no answer",   "false pass", "fault not named",
                                                  "wrong blame", "no pass",    "contradiction",
                                                  "wrong rank",  "false alarm"};

// `check`, `fleet` and `health` all answer for these kinds of alert.
static const char *const shared_kinds[] = {"wrong_answer", "crash", "missing", "lost", NULL};

static void G_GNUC_PRINTF(4, 5)
    note(Mistakes *mistakes, Mistake mistake, const Answer *answer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(mistakes->text, "%s: `gpuvet %s` (exit %d) ", mistake_names[mistake],
                           answer->arguments, answer->status);
    g_string_append_vprintf(mistakes->text, format, arguments);
    g_string_append_c(mistakes->text, '\n');
    va_end(arguments);
    mistakes->has[mistake] = true;
}

static void note_alert(Mistakes *mistakes, Mistake mistake, const Answer *answer,
                       const json_t *alert) {
    note(mistakes, mistake, answer, "says %s %s of the %s %s %s %s: %s",
         json_text_at(alert, "severity"), json_text_at(alert, "kind"),
         json_text_at(alert, "subject"), json_text_at(alert, "host"),
         json_text_at(alert, "device_id"), json_text_at(alert, "peer_device_id"),
         json_text_at(alert, "message"));
}

static bool has(const json_t *row, const char *column, const char *text) {
    return g_str_equal(json_text_at(row, column), text);
}

static const Expectation *expectation_at(const Answer *answer, guint position) {
    return &g_array_index(answer->expectations, Expectation, position);
}

static bool names_node(const json_t *alert, const Expectation *expectation) {
    const FleetNode *node = expectation->node;
    if (expectation->unknowable == UNKNOWABLE_RENAME && expectation->demand == MAY_FAIL)
        return has(alert, "host", node->before.name);
    return !node || has(alert, "host", node->now.name) ||
           (expectation->is_unnamed &&
            (has(alert, "host", node->before.name) || has(alert, "host", "")));
}

static bool names_card(const json_t *alert, const char *column, int serial) {
    return !serial || has(alert, column, card_id(serial).text);
}

static bool names(const json_t *alert, const Expectation *expectation) {
    static const char *const subjects[] = {"card", "link", "node", "setup", "data", NULL};
    const int position = name_index(subjects, json_text_at(alert, "subject"));
    const int subject = position < 0 ? 0 : expectation->subjects & 1 << position;
    const int card = expectation->card, peer = expectation->peer;
    switch (subject) {
    case CARD: // an alert on a card that has left may have the name that its node had then
        return names_card(alert, "device_id", card) &&
               (expectation->demand == MUST_WARN || names_node(alert, expectation));
    case LINK:
        return names_node(alert, expectation) && !has(alert, "peer_device_id", "") &&
               (!peer ||
                (names_card(alert, "device_id", card) &&
                 names_card(alert, "peer_device_id", peer)) ||
                (names_card(alert, "device_id", peer) &&
                 names_card(alert, "peer_device_id", card)));
    case NODE:
        return names_node(alert, expectation);
    case SETUP:
    case DATA:
        return has(alert, "host", "") || names_node(alert, expectation);
    default:
        return false;
    }
}

static bool meets(const json_t *alert, Demand demand) {
    if (has(alert, "severity", "fail"))
        return demand == MUST_FAIL || demand == MUST_OBJECT;
    if (has(alert, "severity", "unproven"))
        return demand == MUST_DOUBT || demand == MUST_OBJECT;
    return demand == MUST_WARN;
}

static const json_t *first_alert(const Answer *answer, const char *severity) {
    for (size_t i = 0; i < json_array_size(answer->alerts); i++)
        if (has(json_array_get(answer->alerts, i), "severity", severity))
            return json_array_get(answer->alerts, i);
    return NULL;
}

static void judge_demands(const Answer *answer, Mistakes *mistakes) {
    static const char *const severities[] = {[MUST_WARN] = "warning",
                                             [MUST_DOUBT] = "unproven",
                                             [MUST_OBJECT] = "fail or unproven",
                                             [MUST_FAIL] = "fail"};
    for (guint e = 0; e < answer->expectations->len; e++) {
        const Expectation *expectation = expectation_at(answer, e);
        bool is_met = expectation->demand < MUST_WARN;
        for (size_t i = 0; !is_met && i < json_array_size(answer->alerts); i++) {
            const json_t *alert = json_array_get(answer->alerts, i);
            is_met = meets(alert, expectation->demand) && names(alert, expectation);
        }
        if (is_met)
            continue;
        note(mistakes,
             answer->status == EXIT_OK && expectation->demand > MUST_WARN ? FALSE_PASS : NOT_NAMED,
             answer, "has no %s for \"%s\" with the right subject in %s (card %d)",
             severities[expectation->demand], expectation->why, expectation->node->now.name,
             expectation->card);
        return;
    }
}

// A fault in one node can leave the others without peers, and an offer without a score. So only in
// `check`, `health` and `compare` must a doubt be about the node that has the fault, unless the
// doubt is about the clause `max_spread`, which compares cards with their peers.
static bool is_justified(const Answer *answer, const json_t *alert) {
    const Ask ask = answer->question.ask;
    const bool may_spread = ask == ASK_FLEET || ask >= ASK_TENDER || has(alert, "host", "") ||
                            strstr(json_text_at(alert, "message"), "clause max_spread");
    for (guint e = 0; e < answer->expectations->len; e++) {
        Expectation expectation = *expectation_at(answer, e);
        const Demand demand = expectation.demand;
        if (has(alert, "severity", "fail")) {
            if ((demand == MAY_FAIL || demand >= MUST_OBJECT) && names(alert, &expectation))
                return true;
            continue;
        }
        expectation.is_unnamed = true;
        if (demand != MUST_WARN && (may_spread || names_node(alert, &expectation)))
            return true;
    }
    return false;
}

// Noise can make a sound card an outlier, in every command that compares peers.
// Vendors' nodes share their names, so the offer tells them apart where the alert has one.
static bool could_be_noise(const Scenario *scenario, const json_t *alert) {
    for (int n = 0; n < scenario->node_count; n++) {
        g_autofree char *offer = g_strdup_printf("v%d", scenario->nodes[n].vendor);
        if (scenario->nodes[n].fault != FAULT_NONE &&
            has(alert, "host", scenario->nodes[n].now.name) &&
            (has(alert, "offer", "") || has(alert, "offer", offer)))
            return false;
    }
    return scenario->noise >= 0.02 &&
           (has(alert, "kind", "scattered") ||
            strstr(json_text_at(alert, "message"), "slower than its peers"));
}

static void judge_alerts(const Scenario *scenario, const Answer *answer, Mistakes *mistakes) {
    const int status = first_alert(answer, "fail")       ? EXIT_FAILED
                       : first_alert(answer, "unproven") ? EXIT_INCOMPLETE
                                                         : EXIT_OK;
    if (status != answer->status)
        note(mistakes, CONTRADICTION, answer, "has alerts that call for exit status %d", status);
    bool has_false_alarm = false;
    for (size_t i = 0; i < json_array_size(answer->alerts); i++) {
        const json_t *alert = json_array_get(answer->alerts, i);
        if (has(alert, "severity", "warning") || is_justified(answer, alert))
            continue;
        const Mistake mistake = could_be_noise(scenario, alert) ? FALSE_ALARM
                                : has(alert, "severity", "fail") || answer->expectations->len
                                    ? WRONG_BLAME
                                    : NO_PASS;
        if (mistake != FALSE_ALARM || !has_false_alarm)
            note_alert(mistakes, mistake, answer, alert);
        if (mistake != FALSE_ALARM)
            return;
        has_false_alarm = true;
    }
}

// An order that names its nodes leaves out any other, such as one that a vendor named differently.
static bool is_in_order(const Scenario *scenario, const json_t *alert) {
    bool is_named = !scenario->order.names_nodes;
    for (int n = 0; n < scenario->node_count; n++)
        is_named |= has(alert, "host", scenario->nodes[n].now.name);
    return is_named || has(alert, "host", "");
}

// Needs no oracle. `passing` reads all the runs that `failing` does.
static void judge_pair(const Scenario *scenario, const Answer *failing, const Answer *passing,
                       Mistakes *mistakes) {
    const Question *a = &failing->question, *b = &passing->question;
    if (passing->status != EXIT_OK || a->ask > ASK_HEALTH || b->ask > ASK_HEALTH ||
        (b->vendor && a->vendor != b->vendor) || (b->omits_earlier && !a->omits_earlier))
        return;
    for (size_t i = 0; i < json_array_size(failing->alerts); i++) {
        const json_t *alert = json_array_get(failing->alerts, i);
        const bool is_shared = (a->ask == ASK_CHECK && b->ask == ASK_CHECK_JOB) ||
                               (!has(alert, "device_id", "") &&
                                g_strv_contains(shared_kinds, json_text_at(alert, "kind"))) ||
                               (has(alert, "kind", "narrow_link") && b->ask != ASK_HEALTH);
        const bool is_judged = b->ask > ASK_CHECK_JOB || is_in_order(scenario, alert);
        if (has(alert, "severity", "fail") && is_shared && is_judged) {
            note(mistakes, CONTRADICTION, passing, "passes what `gpuvet %s` fails: %s",
                 failing->arguments, json_text_at(alert, "message"));
            return;
        }
    }
}

// The offer's rank in `tender` or `cost`, or 0 if it has none.
static json_int_t rank_of(const Answer *answer, int vendor) {
    g_autofree char *offer = g_strdup_printf("v%d", vendor);
    for (size_t i = 0; i < json_array_size(answer->rows); i++) {
        const json_t *row = json_array_get(answer->rows, i);
        if (has(row, "offer", offer) && json_object_get(row, "rank"))
            return json_integer_value(json_object_get(row, "rank"));
    }
    return 0;
}

typedef enum { OFFER_SOUND, OFFER_OPEN, OFFER_DISCREDITED } Standing;

// `cost` prices whatever results are true, even if they are old, partial or of a second run.
static bool discredits(const Expectation *expectation, Ask ask) {
    const Fault fault = expectation->node->fault;
    const bool is_mere_gap = expectation->why != fault_names[fault] || fault == FAULT_SKIPPED ||
                             fault == FAULT_NO_BACKEND || fault == FAULT_STALE ||
                             fault == FAULT_INTERRUPTED;
    return expectation->demand > MUST_WARN && !(ask == ASK_COST && is_mere_gap);
}

static bool may_doubt_all_offers(const Answer *answer) {
    return answer->status == EXIT_INCOMPLETE && answer->expectations->len &&
           !expectation_at(answer, 0)->node;
}

static Standing standing_of(const Answer *tender, Ask ask, int vendor) {
    Standing standing = OFFER_SOUND;
    for (guint e = 0; e < tender->expectations->len; e++) {
        const Expectation *expectation = expectation_at(tender, e);
        if (expectation->node && expectation->node->vendor == vendor)
            standing = MAX(standing, discredits(expectation, ask) ? OFFER_DISCREDITED : OFFER_OPEN);
    }
    return standing;
}

// All vendors offer the same hardware, so no dearer offer may rank above a sound one. `cost` also
// ranks a discredited offer, but may not pass with such an offer first.
static void judge_ranks(const Scenario *scenario, const Answer *tender, const Answer *answer,
                        Mistakes *mistakes) {
    for (int vendor = 1; vendor <= scenario->vendor_count; vendor++) {
        const Standing standing = standing_of(tender, answer->question.ask, vendor);
        const json_int_t rank = rank_of(answer, vendor);
        if (standing == OFFER_DISCREDITED &&
            (answer == tender ? rank > 0 : rank == 1 && answer->status == EXIT_OK))
            note(mistakes, FALSE_PASS, answer, "gives v%d rank %d", vendor, (int)rank);
        if (standing == OFFER_SOUND && !rank && !may_doubt_all_offers(answer))
            note(mistakes, NO_PASS, answer, "does not rank v%d", vendor);
        for (int other = 1; standing == OFFER_SOUND && other <= scenario->vendor_count; other++)
            if (scenario->prices[other] > scenario->prices[vendor] && rank_of(answer, other) &&
                rank_of(answer, other) <= rank &&
                standing_of(tender, answer->question.ask, other) != OFFER_DISCREDITED)
                note(mistakes, WRONG_RANK, answer, "ranks v%d above v%d", other, vendor);
    }
}

void judge_answers(const Scenario *scenario, const Answer *answers, size_t count,
                   Mistakes *mistakes) {
    const Answer *tender = NULL;
    for (const Answer *answer = answers; answer < answers + count; answer++) {
        if (answer->error) {
            note(mistakes, NO_ANSWER, answer, "%s", answer->error->message);
            continue;
        }
        judge_demands(answer, mistakes);
        judge_alerts(scenario, answer, mistakes);
        for (const Answer *other = answers; other < answers + count; other++)
            judge_pair(scenario, answer, other, mistakes);
        tender = answer->question.ask == ASK_TENDER ? answer : tender;
        if (tender && answer->question.ask >= ASK_TENDER)
            judge_ranks(scenario, tender, answer, mistakes);
    }
}
