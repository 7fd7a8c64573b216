// Writes the table that completion.bash looks words up in, and then that script.
#include "base/files.h"
#include "cli/command_table.h"
#include "cli/generate.h"
#include "report/report.h"
#include "spec/builtin_jobs.h"

#include <string.h>

extern const EmbeddedFile completion_logic[];

static void add_words(GString *words, const char *const *names) {
    for (; *names; names++)
        g_string_append_printf(words, " %s", *names);
}

static void add_builtin_jobs(GString *words, const GPtrArray *all, bool only_jobs) {
    for (guint i = 0; i < all->len; i++) {
        const BuiltinJob *builtin = all->pdata[i];
        if (builtin->is_job || !only_jobs)
            g_string_append_printf(words, " %s", builtin->name);
    }
}

// Returns the words to offer for a placeholder of the help, such as FORMAT. The word "/" stands for
// any file.
static GString *words_for(const char *placeholder, const GPtrArray *builtin_jobs) {
    GString *words = g_string_new(NULL);
    if (strstr(placeholder, "FORMAT"))
        add_words(words, format_names);
    if (strstr(placeholder, "JOB"))
        add_builtin_jobs(words, builtin_jobs, true);
    if (g_regex_match_simple("FILE|JOB|\\.(csv|yaml)", placeholder, 0, 0))
        g_string_append(words, " /");
    return words;
}

static GString *operand_words(const Command *command, const GPtrArray *builtin_jobs) {
    const bool starts_with_name = !command->operand || command == &init_command;
    GString *words = words_for(starts_with_name ? "" : command->operand, builtin_jobs);
    if (command == &init_command) {
        add_builtin_jobs(words, builtin_jobs, false);
    } else if (command == &generate_command) {
        add_words(words, generated_names);
    } else if (command == &report_command) {
        g_auto(GStrv) reports = report_names();
        add_words(words, (const char *const *)reports);
    }
    return words;
}

// Frees `words`.
static void add_row(GString *text, const char *command, const char *position, GString *words) {
    g_autofree char *list = g_string_free(words, false);
    g_autofree char *quoted = g_shell_quote(g_strchug(list));
    g_string_append_printf(text, "    '%s %s') echo %s ;;\n", command, position, quoted);
}

static void add_command(GString *text, const Command *command, const GPtrArray *builtin_jobs) {
    GString *options = g_string_new(NULL);
    for (const Option *option = NULL; (option = next_option(command, option));) {
        g_autofree char *name = g_strconcat("--", option->name, NULL);
        const char letter[] = {'-', option->letter, '\0'};
        g_string_append_printf(options, " %s", name);
        if (option_needs_value(option))
            add_row(text, command->name, name, words_for(option->value, builtin_jobs));
        if (option_needs_value(option) && option->letter)
            add_row(text, command->name, letter, words_for(option->value, builtin_jobs));
    }
    add_row(text, command->name, "options", options);
    add_row(text, command->name, "first", operand_words(command, builtin_jobs));
    if (command->operand && (command->takes_two || g_str_has_suffix(command->operand, "...")))
        add_row(text, command->name, "further", words_for(command->operand, builtin_jobs));
}

bool write_completion(GString *text, GError **error) {
    g_autoptr(GPtrArray) builtin_jobs = builtin_job_list(error);
    if (!builtin_jobs)
        return false;
    g_string_append(text, "# Written by `gpuvet generate completion`.\n\n"
                          "_gpuvet_words() {\n    case \"$1 $2\" in\n");
    GString *names = g_string_new(NULL);
    for (const Command *const *command = commands; *command; command++) {
        g_string_append_printf(names, " %s", (*command)->name);
        add_command(text, *command, builtin_jobs);
    }
    add_row(text, "help", "first", names);
    g_string_append_printf(text, "    *) return 1 ;;\n    esac\n}\n\n%s", completion_logic[0].text);
    return true;
}
