#include "cli/output.h"

#include "base/input.h"
#include "base/text.h"

#include <string.h>
#include <sys/stat.h>

// Compares two paths. Neither file needs to exist yet.
static bool same_file(const char *a, const char *b) {
    g_autofree char *real_a = real_path(a), *real_b = real_path(b);
    struct stat first, second;
    return g_str_equal(real_a, real_b) ||
           (stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
            first.st_ino == second.st_ino);
}

static bool is_input(const Arguments *arguments, const char *path) {
    const char *const named[] = {database_path(arguments), arguments->xml, arguments->job,
                                 arguments->catalogue, arguments->order};
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
        if (named[i] && same_file(path, named[i]))
            return true;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    for (char *const *file = arguments->operands; *file; file++)
        if (same_file(path, *file))
            return true;
    for (char *const *param = arguments->params; param && *param; param++)
        if (strchr(*param, '=') && same_file(path, strchr(*param, '=') + 1))
            return true;
    return false;
}

char *brief_footer(const Arguments *arguments, const char *sentence) {
    if (!arguments->db)
        return g_strdup(sentence);
    const bool is_plain = g_regex_match_simple("^[\\w./+-]+$", arguments->db, G_REGEX_RAW, 0);
    g_autofree char *path = is_plain ? g_strdup(arguments->db) : g_shell_quote(arguments->db);
    return g_strdup_printf("%s Give each command --db %s as well.", sentence, path);
}

Output *open_output(const Arguments *arguments, GError **error) {
    const char *path = arguments->output;
    const int format = arguments->format
                           ? name_find("format", format_names, arguments->format, error)
                           : FORMAT_TABLE;
    if (format < 0)
        return NULL;
    if (format == FORMAT_SVG && !arguments->has_charts) {
        FAIL(error, ERROR_INPUT, "only `gpuvet report` has charts to give as svg");
        return NULL;
    }
    if (format == FORMAT_PROMETHEUS && !arguments->has_metrics) {
        FAIL(error, ERROR_INPUT,
             "only `gpuvet report fleet` and `gpuvet healthcheck` have metrics to give to "
             "prometheus");
        return NULL;
    }
    if (path && is_input(arguments, path)) {
        FAIL(error, ERROR_INPUT, "-o %s would overwrite the command's own input or database", path);
        return NULL;
    }
    Output *output = output_open((Format)format, path, error);
    if (!output)
        return NULL;
    if (arguments->all)
        output_show_all(output);
    g_autofree char *footer = brief_footer(arguments, "Add --all for the full tables.");
    output_set_footer(output, footer);
    return output;
}

static bool read_without_database(MissingDatabase missing, DatabaseReadFn reader,
                                  PrintContext *print, GError **error) {
    const char *path = database_path(print->arguments);
    if (missing == MISSING_IS_EMPTY && print->arguments->db)
        log_notice("there is no database %s, so this is from the catalogue and the reference "
                   "results alone",
                   path);
    g_autoptr(Database) empty = database_private_copy(NULL, schema_migrations, error);
    const bool ran = empty && reader(empty, print, error);
    if (missing == MISSING_IS_EMPTY || (!ran && has_location((*error)->message)))
        return ran;
    g_clear_error(error);
    return FAIL(error, ERROR_INPUT, "there is no database %s; run a job, or import figures", path);
}

ExitStatus print_from_database(const Arguments *arguments, MissingDatabase missing,
                               DatabaseReadFn reader, const void *request, GError **error) {
    const char *path = database_path(arguments);
    g_autoptr(Output) output = open_output(arguments, error);
    if (!output)
        return exit_status_for(*error);
    PrintContext print = {arguments, request, output};
    const bool is_read = missing == MISSING_IS_ERROR || g_file_test(path, G_FILE_TEST_EXISTS)
                             ? database_read(path, schema_migrations, reader, &print, error)
                             : read_without_database(missing, reader, &print, error);
    return is_read && output_commit(output, error) ? print.gate.status : exit_status_for(*error);
}

static void append_list(GString *text, const char *what, char **items) {
    g_autofree char *list = items ? g_strjoinv(", ", items) : NULL;
    if (list)
        g_string_append_printf(text, " %s %s.", what, list);
}

void add_options_to_subtitle(Page *page, const Arguments *arguments) {
    g_autoptr(GString) text = g_string_new(page->subtitle);
    append_list(text, "Only", arguments->select);
    append_list(text, "Only since", arguments->since ? (char *[]){arguments->since, NULL} : NULL);
    append_list(text, "Only until", arguments->until ? (char *[]){arguments->until, NULL} : NULL);
    append_list(text, "With", arguments->params);
    append_list(text, "For the work", arguments->work);
    g_free(page->subtitle);
    page->subtitle = text->len ? text_printable(g_strchug(text->str)) : NULL;
}
