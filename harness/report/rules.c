#include "report/rules.h"

#include "base/files.h"
#include "base/text.h"

#include <string.h>

// The size is that of any report's file, so that gpuvet can load what `gpuvet generate` prints.
enum { MOST_DEPTH = 8, MOST_BYTES = 1 << 20 };

// From `offset` on, the text is that of the file `path`, from the start of `line`.
typedef struct {
    size_t offset;
    char *path;
    size_t line;
} Origin;

static int compare_names(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

char **installed_sql_names(const char *folder) {
    g_autofree char *relative = g_build_filename(DATA_DIR, folder, NULL);
    g_autofree char *path = installed_path(relative);
    g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *file = NULL; files && (file = g_dir_read_name(files));)
        if (g_str_has_suffix(file, ".sql"))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(".sql")));
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return (char **)g_ptr_array_free(names, false);
}

char *rule_path(const char *name, GError **error) {
    g_auto(GStrv) names = installed_sql_names("rules");
    const int index = name_find("rule", (const char *const *)names, name, error);
    if (index < 0)
        return NULL;
    g_autofree char *relative = g_strconcat(DATA_DIR "/rules/", names[index], ".sql", NULL);
    return installed_path(relative);
}

// Returns the name of the rule that the line stands for, or NULL if it is an ordinary line.
static char *rule_named_by(const char *line) {
    static const char start[] = ".read '|gpuvet generate rules/";
    if (strncmp(line, start, strlen(start)) != 0)
        return NULL;
    const char *name = line + strlen(start);
    const size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz_");
    if (length == 0 || name[length] != '\'')
        return NULL;
    const char *end = name + length + 1;
    end += *end == '\r';
    return *end == '\n' || !*end ? g_strndup(name, length) : NULL;
}

static void add_origin(GArray *origins, const GString *text, const char *path, size_t line) {
    const Origin origin = {text->len, g_strdup(path), line};
    g_array_append_val(origins, origin);
}

static bool append_file(GString *text, GArray *origins, const char *path, int depth,
                        GError **error) {
    g_autofree char *own = read_user_file(path, error);
    if (!own)
        return false;
    add_origin(origins, text, path, 1);
    FileLocation location = {path, 1, 1};
    for (const char *line = own, *next = NULL; *line; line = next, location.line++) {
        next = line + strcspn(line, "\n");
        next += *next == '\n';
        g_autofree char *name = rule_named_by(line);
        if (!name) {
            g_string_append_len(text, line, next - line);
            continue;
        }
        if (depth == MOST_DEPTH)
            return FAIL_AT(error, location,
                           "rules are nested more than %d deep; does the rule '%s' read itself?",
                           MOST_DEPTH, name);
        g_autofree char *rule = rule_path(name, error);
        if (!rule)
            return error_add_location(location, error);
        if (!append_file(text, origins, rule, depth + 1, error))
            return false;
        if (text->len > MOST_BYTES)
            return FAIL_AT(error, location, "with the rule '%s', the SQL passes the limit of 1 MiB",
                           name);
        if (text->len > 0 && text->str[text->len - 1] != '\n')
            g_string_append_c(text, '\n');
        add_origin(origins, text, path, location.line + 1);
    }
    return true;
}

static void clear_origin(void *origin) {
    g_free(((Origin *)origin)->path);
}

ExpandedSql *expanded_sql_load(const char *path, GError **error) {
    g_autoptr(ExpandedSql) sql = g_new0(ExpandedSql, 1);
    sql->origins = g_array_new(false, false, sizeof(Origin));
    g_array_set_clear_func(sql->origins, clear_origin);
    GString *text = g_string_new(NULL);
    const bool loaded = append_file(text, sql->origins, path, 0, error);
    sql->text = g_string_free(text, false);
    return loaded ? g_steal_pointer(&sql) : NULL;
}

void expanded_sql_free(ExpandedSql *sql) {
    g_free(sql->text);
    g_array_unref(sql->origins);
    g_free(sql);
}

FileLocation expanded_sql_location(const ExpandedSql *sql, size_t offset) {
    const Origin *origin = &g_array_index(sql->origins, Origin, sql->origins->len - 1);
    while (origin->offset > offset)
        origin--;
    return location_of_byte((FileLocation){origin->path, origin->line, 1},
                            sql->text + origin->offset, offset - origin->offset);
}
