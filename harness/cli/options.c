#include "cli/options.h"

#include "base/input.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#define ONE(member) G_OPTION_ARG_FILENAME, offsetof(Arguments, member)
#define SWITCH(member) G_OPTION_ARG_NONE, offsetof(Arguments, member)
#define MANY(member) G_OPTION_ARG_FILENAME_ARRAY, offsetof(Arguments, member)

static const Option options[] = {
    {"db", 0, OPTION_DB, ONE(db), "FILE", "The database (default: gpuvet.db)"},
    {"set", 0, OPTION_SET, MANY(set), "KEY=VALUE", "Override a key of the job; may be repeated"},
    {"resume", 0, OPTION_RUN, ONE(resume), "[=RUN_ID]",
     "Continue this job's newest unfinished run, or the run RUN_ID"},
    {"retry-failed", 0, OPTION_RUN | OPTION_SUBMIT, SWITCH(retry_failed), "",
     "Like --resume, and also run the failed cases again"},
    {"dry-run", 0, OPTION_SUBMIT, SWITCH(dry_run), "",
     "Print the batch scripts, and do nothing else"},
    {"wait", 0, OPTION_SUBMIT, SWITCH(wait), "",
     "Wait for the Slurm jobs to end, and exit with their status"},
    {"resume", 0, OPTION_SUBMIT, ONE(resume), "[=SUBMISSION]",
     "Resubmit the unfinished jobs of a submission (default: the newest)"},
    {"tag", 0, OPTION_TAG, MANY(tags), "KEY=VALUE",
     "Add this tag to every run in the files; may be repeated"},
    {"select", 0, OPTION_SELECT, MANY(select), "KIND:VALUE",
     "Use only this run, submission, job, tag, host, device, driver, backend or benchmark"},
    {"since", 0, OPTION_SELECT, ONE(since), "DATE",
     "Use only results from DATE (UTC) on, or of the last 12h, 7d or 2w"},
    {"until", 0, OPTION_SELECT, ONE(until), "DATE", "Use only results up to and including DATE"},
    {"reason", 0, OPTION_ACKNOWLEDGE, ONE(reason), "TEXT", "What was repaired or decided"},
    {"removed", 0, OPTION_ACKNOWLEDGE, SWITCH(removed), "",
     "The card or node has left the fleet for good, and needs no new test"},
    {"undo", 0, OPTION_ACKNOWLEDGE, SWITCH(undo), "",
     "Withdraw the newest acknowledgement of each subject"},
    {"before", 0, OPTION_BEFORE, ONE(before), "DATE",
     "Drop what was measured before DATE (UTC), or longer ago than 90d or 26w"},
    {"xml", 0, OPTION_XML, ONE(xml), "FILE",
     "Show the machine in this hwloc XML file, not the local one"},
    {"device", 0, OPTION_DEVICE, ONE(device), "NAME",
     "The GPU model, if the files omit it or use an unknown name"},
    {"from", 0, OPTION_PREDICT, MANY(from), "GPU",
     "A GPU model to predict from, or all; may be repeated (default: the database's one)"},
    {"to", 0, OPTION_PREDICT, MANY(to), "GPU...", "The GPU models to predict for"},
    {"precision", 0, OPTION_NEEDS, ONE(precision), "P",
     "The workload's precision: fp32, fp64, tf32, bf16, fp16, fp8 or int8"},
    {"memory", 0, OPTION_NEEDS, ONE(memory), "SIZE",
     "The GPU memory that your own program needs, such as 40GiB"},
    {"value", 0, OPTION_PREDICT, MANY(value), "FIGURE",
     "A rate or time to scale, such as '350 GFLOP/s' or 12ms; one for each --from"},
    {"work", 0, OPTION_WORK, MANY(work), "CASE",
     "A workload to include, such as 'fft shape=1024x1024 weight=2'; may be repeated"},
    {"electricity", 0, OPTION_COST, ONE(electricity), "PRICE",
     "The price of a kWh, in the quotes' currency (default: 0)"},
    {"years", 0, OPTION_COST, ONE(years), "N",
     "How many years the servers will be in service (default: 5)"},
    {"use", 0, OPTION_COST, ONE(use), "SHARE",
     "The share of those years spent under load (default: 100%)"},
    {"budget", 0, OPTION_COST, ONE(budget), "PRICE",
     "Do not rank offers that cost more than PRICE"},
    {"job", 0, OPTION_JOB, ONE(job), "JOB",
     "Also check that the runs match this job, which the vendor was sent"},
    {"order", 0, OPTION_HEALTH, ONE(order), "FILE", "Also hold the node against this order"},
    {"deadline", 0, OPTION_HEALTH, ONE(deadline), "TIME", "Answer within this time (default: 20s)"},
    {"fail-below", 0, OPTION_FAIL_BELOW, ONE(fail_below), "RATIO",
     "Exit 1 if B's rate is clearly below RATIO times A's rate"},
    {"catalogue", 0, OPTION_CATALOGUE, ONE(catalogue), "FILE",
     "Add or correct GPU models from this CSV file, for this command only"},
    {"param", 0, OPTION_PARAM, MANY(params), "KEY=VALUE",
     "Set the parameter :KEY in the report's SQL; may be repeated"},
    {"gate", 0, OPTION_GATE, SWITCH(gate), "",
     "Exit 1 if an alert is a failure, or 3 if something is not proven"},
    {"all", 0, OPTION_ALL, SWITCH(all), "",
     "Print every section whole, and not only the answer and its main rows"},
    {"section", 0, OPTION_SECTION, ONE(section), "NAME", "Print only the section with this name"},
    {"format", 0, OPTION_ROWS, ONE(format), "FORMAT",
     "table (default), csv, json, markdown or html; some reports also svg or prometheus"},
    {"output", 'o', OPTION_ROWS, ONE(output), "FILE", "Write to FILE, not to standard output"},
    {"help", 'h', 0, SWITCH(help), "", "Show this help"},
};

static bool takes(const Command *command, const Option *option) {
    return !option->group || (command->options & option->group);
}

const Option *next_option(const Command *command, const Option *last) {
    for (const Option *option = last ? last + 1 : options; option < options + G_N_ELEMENTS(options);
         option++)
        if (takes(command, option))
            return option;
    return NULL;
}

char *option_usage(const Option *option) {
    return g_strconcat("--", option->name, option_needs_value(option) ? " " : "", option->value,
                       NULL);
}

char *command_usage(const Command *command) {
    GString *usage = g_string_new("gpuvet ");
    g_string_append(usage, command->name);
    if (command->operand)
        g_string_append_printf(usage, " %s", command->operand);
    g_string_append(usage, " [OPTION...]");
    if (command->rest)
        g_string_append_printf(usage, " [-- %s...]", command->rest);
    return g_string_free(usage, false);
}

void print_command_help(const Command *command) {
    g_autofree char *usage = command_usage(command);
    printf("Usage: %s\n\n%s.\n%s\nOptions:\n", usage, command->summary, command->details);
    for (const Option *option = NULL; (option = next_option(command, option));) {
        const char letter[] = {'-', option->letter, ',', '\0'};
        g_autofree char *formatted = option_usage(option);
        printf("  %-3s %-22s %s\n", option->letter ? letter : "", formatted, option->help);
    }
    printf("\nExamples:\n%s", command->examples);
}

static bool unknown_option(const Command *command, const char *word, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const Option *option = NULL; (option = next_option(command, option));)
        g_ptr_array_add(names, g_strconcat("--", option->name, NULL));
    g_ptr_array_add(names, NULL);
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return name_find("option", (const char *const *)names->pdata, name, error) >= 0 &&
           FAIL(error, ERROR_INPUT, "cannot read %s; options are in lower case", word);
}

// `words` are the words that matched no option. `after` are the words that followed "--", or NULL.
static bool take_operands(const Command *command, char *const *words, char **after,
                          Arguments *arguments, GError **error) {
    for (char *const *word = words; *word; word++)
        // SQL may start with a comment, which has a space or a line break.
        if ((*word)[0] == '-' && (*word)[1] && !strpbrk(*word, " \n"))
            return unknown_option(command, *word, error);
    GPtrArray *operands = g_ptr_array_new();
    for (; *words; words++)
        g_ptr_array_add(operands, g_strdup(*words));
    for (char **word = after; word && *word && !command->rest; word++)
        g_ptr_array_add(operands, g_strdup(*word));
    const guint count = operands->len;
    g_ptr_array_add(operands, NULL);
    arguments->operands = (char **)g_ptr_array_free(operands, false);
    arguments->rest = command->rest ? g_strdupv(after) : NULL;

    const char *wanted = command->operand;
    const guint most = !wanted                           ? 0
                       : g_str_has_suffix(wanted, "...") ? G_MAXUINT
                       : command->takes_two              ? 2
                                                         : 1;
    if (count > most)
        return FAIL(error, ERROR_INPUT, "unexpected argument '%s'; see gpuvet %s --help",
                    arguments->operands[most], command->name);
    return count > command->takes_two || !wanted || wanted[0] == '[' ||
           FAIL(error, ERROR_INPUT, "%s needs its %s; see gpuvet %s --help", command->name, wanted,
                command->name);
}

bool arguments_parse(const Command *command, char **words, Arguments *arguments, GError **error) {
    GOptionEntry entries[G_N_ELEMENTS(options) + 1] = {{0}};
    GOptionEntry *entry = entries;
    for (const Option *option = NULL; (option = next_option(command, option));)
        *entry++ = (GOptionEntry){.long_name = option->name,
                                  .short_name = option->letter,
                                  .arg = option->kind,
                                  .arg_data = (char *)arguments + option->member};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    g_option_context_set_ignore_unknown_options(context, true);
    g_option_context_add_main_entries(context, entries, NULL);

    GPtrArray *before = g_ptr_array_new();
    for (; *words && !g_str_equal(*words, "--"); words++) // --resume takes a value only after "="
        g_ptr_array_add(before,
                        g_strconcat(*words, g_str_equal(*words, "--resume") ? "=" : "", NULL));
    g_ptr_array_add(before, NULL);
    g_auto(GStrv) left = (char **)g_ptr_array_free(before, false);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &left, &problem))
        return FAIL(error, ERROR_INPUT, "%s", problem->message);
    arguments->has_charts = command->options & OPTION_CHART;
    arguments->has_metrics = command->options & OPTION_METRICS;
    if (arguments->retry_failed && !arguments->resume)
        arguments->resume = g_strdup("");
    return arguments->help ||
           take_operands(command, left + 1, *words ? words + 1 : NULL, arguments, error);
}

void arguments_clear(Arguments *arguments) {
    g_strfreev(arguments->operands);
    g_strfreev(arguments->rest);
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
        void *member = (char *)arguments + option->member;
        if (option->kind == G_OPTION_ARG_FILENAME)
            g_clear_pointer((char **)member, g_free);
        else if (option->kind == G_OPTION_ARG_FILENAME_ARRAY)
            g_strfreev(*(char ***)member);
    }
}

json_t *read_tags(const Arguments *arguments, GError **error) {
    g_autoptr(json_t) tags = json_object();
    for (char *const *assignments = arguments->tags; assignments && *assignments; assignments++) {
        g_auto(GStrv) parts = g_strsplit(*assignments, "=", 2);
        if (g_strv_length(parts) < 2 || !parts[0][0] || !parts[1][0] ||
            !json_put(tags, parts[0], json_string(parts[1]))) {
            FAIL(error, ERROR_INPUT, "--tag %s: expected KEY=VALUE in UTF-8, such as vendor=acme",
                 *assignments);
            return NULL;
        }
    }
    return g_steal_pointer(&tags);
}

void print_error(const GError *error) {
    g_autofree char *text = text_printable(error->message);
    // Editors jump to a line that starts with FILE:LINE:COLUMN.
    fprintf(stderr, "%s%s\n", has_location(text) ? "" : "gpuvet: ", text);
}
