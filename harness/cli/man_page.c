#include "base/version.h"
#include "cli/command_table.h"
#include "cli/generate.h"
#include "registry.h"
#include "report/report.h"
#include "spec/builtin_jobs.h"
#include "spec/entry.h"
#include "spec/keys.h"

#include <string.h>

// Appends text as whole lines. It is escaped so that troff reads no request in it, and so that a
// command can be pasted from the page.
static void add_text(GString *page, const char *text) {
    static const char special[] = "\\-'`^~";
    static const char *const escapes[] = {"\\e", "\\-", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        const char *found = strchr(special, *at);
        if (*at == '.' && page->str[page->len - 1] == '\n')
            g_string_append(page, "\\&");
        if (found)
            g_string_append(page, escapes[found - special]);
        else if (g_utf8_get_char(at) > 0x7f)
            g_string_append_printf(page, "\\[u%04X]", g_utf8_get_char(at));
        else
            g_string_append_c(page, *at);
    }
    if (page->str[page->len - 1] != '\n')
        g_string_append_c(page, '\n');
}

static void add(GString *page, const char *requests, const char *text) {
    g_string_append_printf(page, "%s\n", requests);
    add_text(page, text);
}

static void add_item(GString *page, const char *term, const char *meaning) {
    add(page, ".TP\n.B", term);
    add_text(page, meaning);
}

static void add_examples(GString *page, const char *examples) {
    add(page, ".PP\n.EX", examples);
    g_string_append(page, ".EE\n");
}

static void add_command(GString *page, const Command *command) {
    g_autofree char *usage = command_usage(command);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    add(page, ".SS", usage);
    add_text(page, summary);
    add_text(page, command->details);
    for (const Option *option = NULL; (option = next_option(command, option));) {
        const char letter[] = {'-', option->letter, ',', ' ', '\0'};
        g_autofree char *formatted = option_usage(option);
        g_autofree char *term = g_strconcat(option->letter ? letter : "", formatted, NULL);
        if (option->group)
            add_item(page, term, option->help);
    }
    add_examples(page, command->examples);
}

static void add_keys(GString *page, const char *heading, const Key *keys) {
    add(page, ".SS", heading);
    for (const Key *key = keys; key->name; key++)
        add_item(page, key->name, key->help);
}

static void add_param(GString *page, const Param *param) {
    g_autofree char *values = param_describe_values(param);
    g_autofree char *meaning =
        g_strdup_printf("%s (%s%s%s)", param->help, values,
                        param->default_value[0] ? "; default: " : "", param->default_value);
    add_item(page, param->name, meaning);
}

static void add_job_format(GString *page) {
    add(page, ".SH JOB FILES",
        "A job is one YAML document, in which only the key benchmarks is required. A parameter\n"
        "or a setting takes a value, a range, or a list of values and ranges. An entry under\n"
        "benchmarks runs one case for every combination of its values.");
    add_keys(page, "Top-level keys", job_keys);
    add_keys(page, "Keys of an entry, besides its benchmark's parameters", entry_keys);
    add(page, ".SS", "Settings: in an entry, or at the top level as defaults");
    for (size_t i = 0; i < SETTING_AXES; i++)
        add_param(page, setting_param(i));
    add_item(page, measure_key.name, measure_key.help);
    add_keys(page, "Keys under measure", measure_keys);
    add_keys(page, "Keys under slurm", slurm_keys);
    add_keys(page, "Keys of a range", range_keys);
    g_string_append(page, ".SH BENCHMARKS\n");
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++) {
        add(page, ".SS", (*benchmark)->name);
        add_text(page, (*benchmark)->summary);
        for (const Param *param = (*benchmark)->params; param->name; param++)
            add_param(page, param);
    }
}

static bool add_builtin_jobs(GString *page, GError **error) {
    g_autoptr(GPtrArray) all = builtin_job_list(error);
    g_string_append(page, ".SH READY-MADE JOBS AND EXAMPLES\n");
    for (guint i = 0; all && i < all->len; i++) {
        const BuiltinJob *builtin = all->pdata[i];
        add_item(page, builtin->name, builtin->description);
    }
    return all != NULL;
}

static bool add_reports(GString *page, GError **error) {
    g_auto(GStrv) names = report_names();
    g_string_append(page, ".SH REPORTS\n");
    for (char **name = names; *name; name++) {
        g_autoptr(Report) report = report_load(*name, error);
        if (!report)
            return false;
        g_autofree char *description = report_description(report);
        add_item(page, *name, description);
    }
    return true;
}

static void add_files(GString *page) {
    add(page, ".SH FILES", "PREFIX is the folder above the one that holds gpuvet, such as /usr.");
    add_item(page, "gpuvet.db", "The results, unless --db names another file");
    add_item(page, "PREFIX/" DATA_DIR "/jobs", "The ready-made jobs and examples");
    add_item(page, "PREFIX/" DATA_DIR "/reports", "The reports, as SQL to copy and change");
    add_item(page, "PREFIX/" JOB_SCHEMA, "The JSON Schema of job files, for editors");
    add_item(page, "PREFIX/share/doc/gpuvet", "The full documentation");
}

bool write_man_page(GString *text, GError **error) {
    g_string_append_printf(
        text, ".TH GPUVET 1 \"\" \"gpuvet %s\" \"User Commands\"\n.nr HY 0\n.nh\n.ad l\n",
        gpuvet_version);
    add(text, ".SH NAME", "gpuvet - benchmark GPU machines, and report on them");
    add(text, ".SH SYNOPSIS\n.B", overview.usage);
    add(text, ".SH DESCRIPTION", overview.purpose);
    add_examples(text, overview.examples);
    add(text, ".SH COMMANDS", "Every command also takes -h or --help.");
    for (const Command *const *command = commands; *command; command++)
        add_command(text, *command);
    if (!add_builtin_jobs(text, error) || !add_reports(text, error))
        return false;
    add_job_format(text);
    add(text, ".SH EXIT STATUS", overview.exit_status);
    add_files(text);
    g_string_append(text, ".SH SEE ALSO\n.BR mpirun (1),\n.BR sbatch (1),\n.BR sqlite3 (1)\n");
    return true;
}
