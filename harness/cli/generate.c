#include "cli/generate.h"

#include "base/text.h"
#include "cli/options.h"
#include "report/rules.h"
#include "spec/schema.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool write_schema(GString *text, GError **error G_GNUC_UNUSED) {
    g_autoptr(json_t) schema = job_schema();
    g_autofree char *formatted = json_dumps(schema, JSON_INDENT(1));
    g_string_append_printf(text, "%s\n", formatted);
    return true;
}

const char *const generated_names[] = {"man", "completion", "schema", NULL};

static bool write_sql(GString *text, const char *path, GError **error) {
    g_autoptr(ExpandedSql) sql = expanded_sql_load(path, error);
    if (sql)
        g_string_append(text, sql->text);
    return sql != NULL;
}

static bool write_named(GString *text, const char *name, GError **error) {
    static bool (*const writers[])(GString *, GError **) = {write_man_page, write_completion,
                                                            write_schema};
    if (g_str_has_suffix(name, ".sql"))
        return write_sql(text, name, error);
    if (g_str_has_prefix(name, "rules/")) {
        g_autofree char *path = rule_path(name + strlen("rules/"), error);
        return path && write_sql(text, path, error);
    }
    const int index = name_find("file", generated_names, name, error);
    return index >= 0 && writers[index](text, error);
}

static ExitStatus generate(const Arguments *arguments, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (!write_named(text, operand(arguments), error))
        return exit_status_for(*error);
    if (fputs(text->str, stdout) >= 0 && fflush(stdout) == 0)
        return EXIT_OK;
    FAIL(error, ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
    return EXIT_FAILED;
}

const Command generate_command = {
    .name = "generate",
    .operand = "man|completion|schema|rules/NAME|FILE.sql",
    .summary = "Print the man page, the bash completion, the JSON Schema of jobs, or shared SQL",
    .details =
        "The build runs this command, so an installed gpuvet already has the first three files.\n"
        "rules/NAME prints one of the SQL rules that reports share. FILE.sql prints that report\n"
        "with the rules that it reads put in, so that the sqlite3 shell can run it by itself.\n",
    .examples = "  gpuvet generate schema > job.schema.json\n"
                "  source <(gpuvet generate completion)\n"
                "  gpuvet generate mine.sql > whole.sql\n",
    .run = generate,
};
