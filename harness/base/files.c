#include "base/files.h"

#include <glib.h>
#include <string.h>

char *installed_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(program ? program : "");
    g_autofree char *prefix = g_path_get_dirname(bin);
    return g_build_filename(prefix, relative, NULL);
}

char *read_system_file(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return g_strdup("");
    text[strcspn(text, "\n")] = '\0';
    return text;
}
