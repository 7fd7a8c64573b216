#include "cli/generate.h"

#include "base/text.h"
#include "cli/options.h"
#include "spec/schema.h"

#include <errno.h>
#include <stdio.h>

static bool write_schema(GString *text, GError **error G_GNUC_UNUSED) {
    g_autoptr(json_t) schema = job_schema();
    g_autofree char *formatted = json_dumps(schema, JSON_INDENT(1));
    g_string_append_printf(text, "%s\n", formatted);
    return true;
}

const char *const generated_names[] = {"man", "completion", "schema", NULL};

static ExitStatus generate(const Arguments *arguments, GError **error) {
    static bool (*const writers[])(GString *, GError **) = {write_man_page, write_completion,
                                                            write_schema};
    const int index = name_find("file", generated_names, operand(arguments), error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (index < 0 || !writers[index](text, error))
        return exit_status_for(*error);
    if (fputs(text->str, stdout) >= 0 && fflush(stdout) == 0)
        return EXIT_OK;
    FAIL(error, ERROR_FAILED, "cannot write the output: %s", g_strerror(errno));
    return EXIT_FAILED;
}

const Command generate_command = {
    .name = "generate",
    .operand = "man|completion|schema",
    .summary = "Print the man page, the completion for bash, or the JSON Schema of job files",
    .details = "The build runs this command, so an installed gpuvet already has all three files.\n",
    .examples = "  gpuvet generate schema > job.schema.json\n"
                "  source <(gpuvet generate completion)\n",
    .run = generate,
};
