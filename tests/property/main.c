// A property test of the verdicts: draws a scenario for each seed, asks the real gpuvet about it,
// and holds the answers to the planted truth. `verdicts --help` has the options.
#include "base/exit_status.h"
#include "base/files.h"
#include "command.h"
#include "files.h"
#include "judge.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

typedef struct {
    int first, count;
    char *gpuvet, *keep;
} Options;

typedef struct {
    int scenarios, answers, passes, fails, unproven;
    int mistakes[MISTAKE_COUNT];      // counts of scenarios
    int unknowable[UNKNOWABLE_COUNT]; // counts of answers
} Totals;

static char *arguments_for(Question question) {
    static const char *const commands[ASK_COUNT] = {
        [ASK_CHECK] = "check order.yaml",
        [ASK_CHECK_JOB] = "check order.yaml --job main.yaml",
        [ASK_FLEET] = "report fleet --gate",
        [ASK_HEALTH] = "report health --gate",
        [ASK_COMPARE] = "compare tag:when=earlier tag:when=now",
        [ASK_TENDER] = "report tender --gate --param job=main.yaml",
        [ASK_COST] = "cost"};
    GString *text = g_string_new(commands[question.ask]);
    if (question.ask == ASK_COMPARE)
        g_string_append_printf(text, " --fail-below %g%%", 100 * LEAST_SHARE);
    else if (question.omits_earlier)
        g_string_append(text, " --select tag:when=now");
    if (question.vendor)
        g_string_append_printf(text, " --select tag:vendor=v%d", question.vendor);
    return g_string_free(text, false);
}

// Without any card in the later runs, `compare` has no second side and rightly refuses.
static bool has_cards_now(const Scenario *scenario) {
    for (guint i = 0; i < scenario->visits->len; i++) {
        const Visit *visit = scenario_visit(scenario, i);
        for (int slot = 0; visit->step != STEP_EARLIER && slot < scenario->node_cards; slot++)
            if (!visit->server.cards[slot].is_absent && !visit->server.cards[slot].is_hidden)
                return true;
    }
    return false;
}

// So does `cost`, if no card has a result that counts.
static bool has_rates(const Scenario *scenario) {
    for (const FleetNode *node = scenario->nodes; node < scenario->nodes + scenario->node_count;
         node++) {
        const Fault fault = node->fault;
        if (node->faulty_slots != (1 << scenario->node_cards) - 1 ||
            !(fault == FAULT_FAILURE || fault == FAULT_PAST_LIMIT || fault == FAULT_FORGED ||
              fault == FAULT_MISSING_CARD || fault == FAULT_FUTURE))
            return true;
    }
    return false;
}

// In a tender, `check` is asked about the first vendor that has a fault, or else the last vendor.
static size_t list_questions(const Scenario *scenario, Answer *answers) {
    const FleetNode *node = scenario->nodes;
    while (node->fault == FAULT_NONE && node + 1 < scenario->nodes + scenario->node_count)
        node++;
    size_t count = 0;
    answers[count++].question = (Question){ASK_CHECK, node->vendor};
    answers[count++].question = (Question){ASK_CHECK_JOB, node->vendor, scenario->has_earlier_run};
    answers[count++].question = (Question){ASK_FLEET};
    answers[count++].question = (Question){scenario->vendor_count ? ASK_TENDER : ASK_HEALTH};
    if (scenario->vendor_count && has_rates(scenario))
        answers[count++].question = (Question){ASK_COST};
    if (scenario->has_earlier_run && has_cards_now(scenario))
        answers[count++].question = (Question){ASK_COMPARE, .omits_earlier = true};
    return count;
}

static void ask(const char *gpuvet, const Scenario *scenario, Answer *answer) {
    answer->arguments = arguments_for(answer->question);
    answer->expectations = oracle_expect(scenario, answer->question);
    g_autofree char *for_alerts = g_strconcat(answer->arguments, " --section alerts", NULL);
    answer->alerts = command_rows(gpuvet, for_alerts, &answer->status, &answer->error);
    if (answer->alerts && answer->question.ask >= ASK_TENDER)
        answer->rows = command_rows(gpuvet, answer->arguments, &answer->status, &answer->error);
}

static void count_and_clear(Answer *answer, Totals *totals) {
    bool has[UNKNOWABLE_COUNT] = {0};
    for (guint i = 0; i < answer->expectations->len; i++)
        has[g_array_index(answer->expectations, Expectation, i).unknowable] = true;
    for (int reason = 0; reason < UNKNOWABLE_COUNT; reason++)
        totals->unknowable[reason] += has[reason];
    totals->answers++;
    totals->passes += answer->status == EXIT_OK;
    totals->fails += answer->status == EXIT_FAILED;
    totals->unproven += answer->status == EXIT_INCOMPLETE;
    g_free(answer->arguments);
    g_clear_error(&answer->error);
    json_decref(answer->rows);
    json_decref(answer->alerts);
    g_array_unref(answer->expectations);
}

// Works in the current folder, which must be empty.
static bool try_seed(const Options *options, int seed, Totals *totals, GError **error) {
    g_autoptr(Scenario) scenario = scenario_new((uint64_t)seed);
    Answer answers[ASK_COUNT] = {0};
    const bool ok = write_files(scenario, options->gpuvet, error);
    const size_t count = ok ? list_questions(scenario, answers) : 0;
    for (size_t i = 0; i < count; i++)
        ask(options->gpuvet, scenario, &answers[i]);
    g_autoptr(GString) text = g_string_new(NULL);
    Mistakes mistakes = {.text = text};
    judge_answers(scenario, answers, count, &mistakes);
    if (!ok || text->len || options->keep)
        printf("== Seed %d\n%s%sTo keep its files: %s --first %d --keep FOLDER\n\n", seed,
               scenario->story->str, text->str, g_get_prgname(), seed);
    fflush(stdout);
    for (size_t i = 0; i < count; i++)
        count_and_clear(&answers[i], totals);
    for (int mistake = 0; mistake < MISTAKE_COUNT; mistake++)
        totals->mistakes[mistake] += mistakes.has[mistake];
    totals->scenarios++;
    return ok;
}

static void empty_current_folder(void) {
    g_autoptr(GDir) folder = g_dir_open(".", 0, NULL);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));)
        g_remove(name);
}

static bool enter(const char *folder, GError **error) {
    return g_chdir(folder) == 0 || FAIL(error, ERROR_FAILED, "%s: %s", folder, g_strerror(errno));
}

static bool try_seeds(const Options *options, Totals *totals, GError **error) {
    if (options->keep)
        return (g_mkdir(options->keep, 0777) == 0 ||
                FAIL(error, ERROR_INPUT, "%s: %s", options->keep, g_strerror(errno))) &&
               enter(options->keep, error) && try_seed(options, options->first, totals, error);
    g_autofree char *folder = g_dir_make_tmp("gpuvet-verdicts-XXXXXX", error);
    if (!folder || !enter(folder, error))
        return false;
    bool ok = true;
    for (int i = 0; ok && i < options->count; i++) {
        ok = try_seed(options, options->first + i, totals, error);
        empty_current_folder();
    }
    g_rmdir(folder);
    return ok;
}

// Returns whether the test passes.
static bool print_totals(const Totals *totals) {
    printf("%d scenarios, %d answers: %d pass, %d fail, %d unproven\n", totals->scenarios,
           totals->answers, totals->passes, totals->fails, totals->unproven);
    for (int reason = KNOWABLE + 1; reason < UNKNOWABLE_COUNT; reason++)
        printf("Answers excused because %s: %d\n", unknowable_reasons[reason],
               totals->unknowable[reason]);
    bool passes = true;
    for (int mistake = 0; mistake < MISTAKE_COUNT; mistake++) {
        printf("Scenarios with %s: %d\n", mistake_names[mistake], totals->mistakes[mistake]);
        passes &=
            totals->mistakes[mistake] <= (mistake == FALSE_ALARM ? totals->scenarios / 50 : 0);
    }
    return passes;
}

int main(int argc, char **argv) {
    Options options = {.first = 1, .count = 50};
    const GOptionEntry entries[] = {
        {"first", 0, 0, G_OPTION_ARG_INT, &options.first, "The first seed (1)", "SEED"},
        {"count", 0, 0, G_OPTION_ARG_INT, &options.count, "How many seeds to try (50)", "N"},
        {"keep", 0, 0, G_OPTION_ARG_FILENAME, &options.keep,
         "Try only the first seed, and keep its files in this new folder", "FOLDER"},
        {"gpuvet", 0, 0, G_OPTION_ARG_FILENAME, &options.gpuvet,
         "The program to test (this build's)", "PATH"},
        {0}};
    g_set_prgname(argv[0]);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    Totals totals = {0};
    bool ok = g_option_context_parse(context, &argc, &argv, &error);
    g_autofree char *given = options.gpuvet;
    options.gpuvet = given ? real_path(given) : installed_path("bin/gpuvet");
    ok = ok && try_seeds(&options, &totals, &error);
    g_free(options.gpuvet);
    g_free(options.keep);
    if (!ok)
        fprintf(stderr, "%s\n", error->message);
    return !(ok && print_totals(&totals));
}
