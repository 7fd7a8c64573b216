#include "cli/command.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *name;
    char letter;
    OptionGroup group;
    GOptionArg kind; // the kinds for file names take the bytes as they are, whatever the locale
    size_t member;
    const char *value, *help;
} Option;

#define ONE(member) G_OPTION_ARG_FILENAME, offsetof(Arguments, member)
#define MANY(member) G_OPTION_ARG_FILENAME_ARRAY, offsetof(Arguments, member)

static const Option options[] = {
    {"db", 0, OPTION_DB, ONE(db), "FILE", "The database (default: gpuvet.db)"},
    {"set", 0, OPTION_SET, MANY(set), "KEY=VALUE", "Override a key of the job; may be repeated"},
    {"select", 0, OPTION_SELECT, MANY(select), "KIND:VALUE",
     "Only this run, submission, host, device, backend or tag; may be repeated"},
    {"since", 0, OPTION_SELECT, ONE(since), "DATE", "Only what was measured from then on (UTC)"},
    {"param", 0, OPTION_REPORT, MANY(params), "KEY=VALUE", "Give the report's :KEY a value"},
    {"section", 0, OPTION_REPORT, ONE(section), "NAME", "Only this section of the report"},
    {"format", 0, OPTION_ROWS, ONE(format), "FORMAT", "table (default), csv, json or markdown"},
    {"output", 'o', OPTION_ROWS, ONE(output), "FILE", "Write to FILE, not to standard output"},
    {"help", 'h', 0, G_OPTION_ARG_NONE, offsetof(Arguments, help), "", "Show this help"},
};

static bool takes(const Command *command, const Option *option) {
    return !option->group || (command->options & option->group);
}

void print_command_help(const Command *command) {
    printf("Usage: gpuvet %s %s%s[OPTION...]\n\n%s.\n%s\nOptions:\n", command->name,
           command->operand ? command->operand : "", command->operand ? " " : "", command->summary,
           command->details);
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
        const char letter[] = {'-', option->letter, ',', '\0'};
        g_autofree char *usage = g_strdup_printf("%-3s --%s %s", option->letter ? letter : "",
                                                 option->name, option->value);
        if (takes(command, option))
            printf("  %-24s %s\n", usage, option->help);
    }
    printf("\nExamples:\n%s", command->examples);
}

static bool unknown_option(const Command *command, const char *word, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++)
        if (takes(command, option))
            g_ptr_array_add(names, g_strconcat("--", option->name, NULL));
    g_ptr_array_add(names, NULL);
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return name_find("option", (const char *const *)names->pdata, name, error) >= 0 &&
           FAIL(error, ERROR_INPUT, "cannot read %s; options are in lower case", word);
}

// `words` are those that were no known option.
static bool take_operand(const Command *command, char *const *words, Arguments *arguments,
                         GError **error) {
    for (bool options_ended = false; *words; words++) {
        const char *word = *words;
        // SQL may start with a comment, which has a space or a line break.
        const bool looks_like_option = word[0] == '-' && word[1] && !strpbrk(word, " \n");
        if (!options_ended && g_str_equal(word, "--"))
            options_ended = true;
        else if (!options_ended && looks_like_option)
            return unknown_option(command, word, error);
        else if (!command->operand || arguments->operand)
            return FAIL(error, ERROR_INPUT, "unexpected argument '%s'; see gpuvet %s --help", word,
                        command->name);
        else
            arguments->operand = g_strdup(word);
    }
    return arguments->operand || !command->operand || command->operand[0] == '[' ||
           FAIL(error, ERROR_INPUT, "%s needs its %s; see gpuvet %s --help", command->name,
                command->operand, command->name);
}

bool arguments_parse(const Command *command, char **words, Arguments *arguments, GError **error) {
    GOptionEntry entries[G_N_ELEMENTS(options) + 1] = {{0}};
    GOptionEntry *entry = entries;
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++)
        if (takes(command, option))
            *entry++ = (GOptionEntry){.long_name = option->name,
                                      .short_name = option->letter,
                                      .arg = option->kind,
                                      .arg_data = (char *)arguments + option->member};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, false);
    g_option_context_set_ignore_unknown_options(context, true);
    g_option_context_add_main_entries(context, entries, NULL);

    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) problem = NULL;
    if (!g_option_context_parse_strv(context, &rest, &problem))
        return FAIL(error, ERROR_INPUT, "%s", problem->message);
    return arguments->help || take_operand(command, rest + 1, arguments, error);
}

void arguments_clear(Arguments *arguments) {
    g_free(arguments->operand);
    for (const Option *option = options; option < options + G_N_ELEMENTS(options); option++) {
        void *member = (char *)arguments + option->member;
        if (option->kind == G_OPTION_ARG_FILENAME)
            g_free(*(char **)member);
        else if (option->kind == G_OPTION_ARG_FILENAME_ARRAY)
            g_strfreev(*(char ***)member);
    }
}

// Neither needs to exist yet.
static bool same_file(const char *a, const char *b) {
    g_autofree char *folder_a = g_path_get_dirname(a), *name_a = g_path_get_basename(a);
    g_autofree char *folder_b = g_path_get_dirname(b), *name_b = g_path_get_basename(b);
    struct stat first, second;
    const bool found = (stat(a, &first) == 0 && stat(b, &second) == 0) ||
                       (g_str_equal(name_a, name_b) && stat(folder_a, &first) == 0 &&
                        stat(folder_b, &second) == 0);
    return found && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

Output *open_output(const Arguments *arguments, GError **error) {
    const char *path = arguments->output;
    const int format = arguments->format
                           ? name_find("format", format_names, arguments->format, error)
                           : FORMAT_TABLE;
    if (format < 0)
        return NULL;
    if (path && (same_file(path, database_path(arguments)) ||
                 (arguments->operand && strpbrk(arguments->operand, "/.") &&
                  same_file(path, arguments->operand)))) {
        FAIL(error, ERROR_INPUT, "-o %s would overwrite the command's own input or database", path);
        return NULL;
    }
    return output_open((Format)format, path, error);
}

void print_error(const GError *error) {
    g_autofree char *text = text_printable(error->message);
    // Editors jump to a line that starts with FILE:LINE:COLUMN.
    const bool has_place = g_regex_match_simple("^[^:]+:\\d+:\\d+: ", text, 0, 0);
    fprintf(stderr, "%s%s\n", has_place ? "" : "gpuvet: ", text);
}
