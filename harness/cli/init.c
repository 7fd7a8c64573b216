#include "base/files.h"
#include "base/input.h"
#include "base/text.h"
#include "cli/output.h"
#include "spec/builtin_jobs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool list_files(const Arguments *arguments, GError **error) {
    static const char *const columns[] = {"name", "kind", "description", NULL};
    static const Section section = {.columns = columns};
    g_autoptr(GPtrArray) all = builtin_job_list(error);
    g_autoptr(Output) output = all ? open_output(arguments, error) : NULL;
    if (!output)
        return false;
    output_begin(output, &section);
    for (guint i = 0; i < all->len; i++) {
        const BuiltinJob *builtin = all->pdata[i];
        output_row(output,
                   json_pack("[oso]", json_text(builtin->name), builtin->is_job ? "job" : "example",
                             json_text(builtin->description)));
    }
    output_end(output);
    return output_commit(output, error);
}

// Adds the path to `created` as soon as the file exists.
static bool create(const char *path, const char *text, GPtrArray *created, GError **error) {
    FILE *file = fopen(path, "wx");
    if (!file && errno == EEXIST)
        return FAIL(error, ERROR_INPUT, "%s exists, and init never overwrites", path);
    if (!file)
        return FAIL(error, ERROR_INPUT, "cannot write %s: %s", path, g_strerror(errno));
    g_ptr_array_add(created, g_strdup(path));
    const bool written = fputs(text, file) >= 0;
    return (fclose(file) == 0 && written) ||
           FAIL(error, ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

// The same script may be there already, from another copy of the job.
static bool copy_script(const char *from, const char *to, const char *name, GPtrArray *created,
                        GError **error) {
    g_autofree char *source = g_build_filename(from, name, NULL);
    g_autofree char *path = g_build_filename(to, name, NULL);
    g_autofree char *text = read_user_file(source, error);
    g_autofree char *present =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_user_file(path, NULL) : NULL;
    return text && (g_strcmp0(text, present) == 0 || create(path, text, created, error));
}

// Returns the text of the copy. The commands in its comments name the copy's path, and a job gets a
// line that tells editors where its schema is.
static char *text_of_copy(const BuiltinJob *builtin, const char *path, const char *folder) {
    g_autofree char *text = builtin_job_text(builtin, folder);
    g_autofree char *original = g_strconcat("jobs", strrchr(builtin->path, '/'), NULL);
    g_autofree char *printable = text_printable(path);
    g_auto(GStrv) parts = g_strsplit(text, original, -1);
    g_autofree char *renamed = g_strjoinv(printable, parts);
    if (!builtin->is_job)
        return g_steal_pointer(&renamed);
    g_autofree char *schema = installed_path(JOB_SCHEMA);
    g_autofree char *address = g_filename_to_uri(schema, NULL, NULL);
    return g_strconcat("# yaml-language-server: $schema=", address, "\n", renamed, NULL);
}

static char *path_of_copy(const BuiltinJob *builtin, const char *given) {
    g_autofree char *file = g_path_get_basename(builtin->path);
    if (!given)
        return g_steal_pointer(&file);
    return g_file_test(given, G_FILE_TEST_IS_DIR) ? g_build_filename(given, file, NULL)
                                                  : g_strdup(given);
}

// Writes the file and its scripts. On error, removes the files that it has written.
static bool copy_out(const Arguments *arguments, GError **error) {
    if (arguments->format || arguments->output)
        return FAIL(error, ERROR_INPUT,
                    "--format and -o apply only to the list of names; to name the copy: gpuvet "
                    "init NAME FILE");
    g_autoptr(BuiltinJob) builtin = builtin_job_find(operand(arguments), error);
    if (!builtin)
        return false;
    g_autofree char *path = path_of_copy(builtin, arguments->operands[1]);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = real_path(parent);
    g_autofree char *text = text_of_copy(builtin, path, folder);
    g_autoptr(GPtrArray) created = g_ptr_array_new_with_free_func(g_free);
    bool copied = create(path, text, created, error);
    for (char **script = builtin->scripts; copied && *script; script++)
        copied = copy_script(builtin->folder, folder, *script, created, error);
    for (guint i = 0; i < created->len; i++) {
        if (copied)
            log_notice("wrote %s", (const char *)created->pdata[i]);
        else
            remove(created->pdata[i]);
    }
    return copied;
}

static ExitStatus init(const Arguments *arguments, GError **error) {
    return (operand(arguments) ? copy_out(arguments, error) : list_files(arguments, error))
               ? EXIT_OK
               : exit_status_for(*error);
}

const Command init_command = {
    .name = "init",
    .operand = "[NAME [FILE]]",
    .takes_two = true,
    .summary = "List the ready-made jobs and example files, or copy one so that you can edit it",
    .details =
        "Without NAME, lists the names. With NAME, writes a copy to FILE, which may be a folder\n"
        "(default: the current folder). A script that the job runs is copied beside it. No file\n"
        "is overwritten. To use a ready-made job unchanged, give its name to plan, run or\n"
        "submit.\n",
    .examples = "  gpuvet init\n"
                "  gpuvet init fft-fp64\n"
                "  gpuvet init acceptance delivery.yaml\n",
    .options = OPTION_ROWS,
    .run = init,
};
