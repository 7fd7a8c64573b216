#include "spec/builtin_jobs.h"

#include "base/files.h"
#include "base/input.h"
#include "base/json.h"
#include "base/text.h"

#include <string.h>

// A ready-made job names its script by the path in the source tree.
static const char script_pattern[] = "\\bjobs/([\\w-]+\\.(?:py|sh))\\b";

// The first sentence of the first comment, or the title above a CSV file's header.
static char *description_of(const char *file, const char *text) {
    static const char title[] = "\\A[\"# ]*(.*?)[\",;.\\t\\r ]*$";
    static const char sentence[] = "^#+ *(\\S.*?)(?:(?<=\\?) |\\. |[.:]?\\s*$)";
    g_autoptr(GRegex) regex =
        g_regex_new(g_str_has_suffix(file, ".csv") ? title : sentence, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : g_strdup("");
}

static char **scripts_in(const char *text) {
    g_autoptr(GRegex) script = g_regex_new(script_pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *names = g_ptr_array_new();
    for (g_regex_match(script, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(names, g_match_info_fetch(match, 1));
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

static BuiltinJob *load(const char *folder, const char *file, GError **error) {
    g_autoptr(BuiltinJob) builtin = g_new(BuiltinJob, 1);
    *builtin = (BuiltinJob){.name = g_strndup(file, (size_t)(strrchr(file, '.') - file)),
                            .folder = g_strdup(folder),
                            .path = g_build_filename(folder, file, NULL)};
    if (!(builtin->text = read_user_file(builtin->path, error)))
        return NULL;
    builtin->description = description_of(file, builtin->text);
    builtin->is_job = g_regex_match_simple("^benchmarks:", builtin->text, G_REGEX_MULTILINE, 0);
    builtin->scripts = scripts_in(builtin->is_job ? builtin->text : "");
    return g_steal_pointer(&builtin);
}

void builtin_job_free(BuiltinJob *builtin) {
    g_free(builtin->name);
    g_free(builtin->folder);
    g_free(builtin->path);
    g_free(builtin->text);
    g_free(builtin->description);
    g_strfreev(builtin->scripts);
    g_free(builtin);
}

// An item is NULL once find() has taken it out of the list.
static void free_item(void *builtin) {
    if (builtin)
        builtin_job_free(builtin);
}

static int jobs_first(const void *left, const void *right) {
    const BuiltinJob *a = *(const BuiltinJob *const *)left, *b = *(const BuiltinJob *const *)right;
    return a->is_job != b->is_job ? b->is_job - a->is_job : strcmp(a->name, b->name);
}

GPtrArray *builtin_job_list(GError **error) {
    g_autofree char *folder = installed_path(DATA_DIR "/jobs");
    g_autoptr(GDir) files = g_dir_open(folder, 0, error);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(free_item);
    if (!files)
        return NULL;
    for (const char *file = NULL; (file = g_dir_read_name(files));) {
        if (file[0] == '.' || !(g_str_has_suffix(file, ".yaml") || g_str_has_suffix(file, ".csv") ||
                                g_str_has_suffix(file, ".txt")))
            continue;
        BuiltinJob *builtin = load(folder, file, error);
        if (!builtin)
            return NULL;
        g_ptr_array_add(all, builtin);
    }
    g_ptr_array_sort(all, jobs_first);
    return g_steal_pointer(&all);
}

static BuiltinJob *find(const char *name, bool only_jobs, GError **error) {
    g_autoptr(GPtrArray) all = builtin_job_list(error);
    if (!all)
        return NULL;
    g_autofree const char **names = g_new0(const char *, all->len + 1);
    for (guint i = 0; i < all->len; i++) {
        const BuiltinJob *builtin = all->pdata[i];
        if (only_jobs && !builtin->is_job)
            break;
        names[i] = builtin->name;
        if (g_str_equal(name, strrchr(builtin->path, '/') + 1))
            name = builtin->name;
    }
    const int index = name_find(only_jobs ? "ready-made job" : "name", names, name, error);
    return index < 0 ? NULL : g_steal_pointer(&all->pdata[index]);
}

BuiltinJob *builtin_job_find(const char *name, GError **error) {
    return find(name, false, error);
}

// A folder does not count: one for a job's results is likely to have the job's name.
static bool is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
           !g_file_test(path, G_FILE_TEST_IS_DIR);
}

BuiltinJob *builtin_job_for(const char *operand) {
    return strpbrk(operand, "/.") || is_file(operand) ? NULL : find(operand, true, NULL);
}

void suggest_builtin_job_for(const char *operand, GError **error) {
    if (!error || g_file_test(operand, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return;
    g_autofree char *file = g_path_get_basename(operand);
    g_autoptr(GError) unknown = NULL;
    g_autoptr(BuiltinJob) meant = find(file, true, &unknown);
    if (!meant && strpbrk(operand, "/."))
        return;
    g_autoptr(GError) unread = g_steal_pointer(error);
    if (meant)
        FAIL(error, ERROR_INPUT, "%s; for the ready-made job, write just '%s'", unread->message,
             meant->name);
    else
        FAIL(error, ERROR_INPUT, "%s; %s", unread->message, unknown->message);
}

// The path is written as a JSON string, which is valid YAML whatever characters the path has.
static gboolean put_script(const GMatchInfo *match, GString *text, void *folder) {
    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(json_t) string = json_text(path);
    g_autofree char *quoted = json_to_line(string);
    g_string_append(text, quoted);
    return false;
}

char *builtin_job_text(const BuiltinJob *builtin, const char *folder) {
    g_autoptr(GRegex) script = g_regex_new(script_pattern, 0, 0, NULL);
    return builtin->scripts[0] ? g_regex_replace_eval(script, builtin->text, -1, 0, 0, put_script,
                                                      (char *)folder, NULL)
                               : g_strdup(builtin->text);
}
