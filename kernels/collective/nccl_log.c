#include "collective/nccl_log.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Returns "" if there is no log that can be read again.
static char *read_log(void) {
    const char *path = getenv("NCCL_DEBUG_FILE");
    char *text = NULL;
    return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(path, &text, NULL, NULL)
               ? text
               : g_strdup("");
}

size_t nccl_log_start(void) {
    // NCCL opens its log once, so the file lasts as long as the process.
    const int file = getenv("NCCL_DEBUG_FILE") ? -1 : memfd_create("nccl-log", MFD_CLOEXEC);
    if (file >= 0) {
        g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
        setenv("NCCL_DEBUG_FILE", path, true);
        setenv("NCCL_DEBUG", "INFO", true);
        setenv("NCCL_DEBUG_SUBSYS", "INIT", true); // others log each operation
    }
    g_autofree char *text = read_log();
    return strlen(text);
}

static int compare_texts(const void *left, const void *right) {
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static char *join_sorted(GPtrArray *texts, const char *separator) {
    g_ptr_array_sort(texts, compare_texts);
    g_ptr_array_add(texts, NULL);
    return g_strjoinv(separator, (char **)texts->pdata);
}

char *nccl_log_transports(size_t offset) {
    g_autofree char *text = read_log();
    // A network plug-in's name may have spaces, and ends at the number of the network card.
    g_autoptr(GRegex) regex =
        g_regex_new(" via (?|((?:NET|COLLNET)/[^/\\n]+)/\\d\\S*?(/GDRDMA|(?!\\S))"
                    "|((?:P2P|SHM)/[^/\\s]+|direct shared memory)())",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(regex, text + MIN(offset, strlen(text)), 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_expand_references(match, "\\1\\2", NULL);
        if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names->len ? join_sorted(names, " + ") : g_strdup("transport not known");
}

// /proc has the environment as it was before nccl_log_start() added to it.
char *nccl_settings(void) {
    g_autofree char *all = NULL;
    gsize length = 0;
    g_file_get_contents("/proc/self/environ", &all, &length, NULL);
    g_autoptr(GPtrArray) settings = g_ptr_array_new();
    for (gsize at = 0; at < length; at += strlen(all + at) + 1)
        if (g_str_has_prefix(all + at, "NCCL_"))
            g_ptr_array_add(settings, all + at);
    return join_sorted(settings, " ");
}
