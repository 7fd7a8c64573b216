#include "base/input.h"

#include <errno.h>
#include <stdio.h>

bool error_add_location(FileLocation location, GError **error) {
    if (location.line > 0)
        g_prefix_error(error, "%s:%zu:%zu: ", location.source, location.line, location.column);
    else
        g_prefix_error(error, "%s: ", location.source);
    return false;
}

bool has_location(const char *message) {
    return g_regex_match_simple("^[^:]+:\\d+:\\d+: ", message, G_REGEX_RAW, 0);
}

FileLocation location_of_byte(FileLocation location, const char *text, size_t offset) {
    for (size_t i = 0; i < offset && location.line > 0; i++) {
        if (text[i] == '\n')
            location = (FileLocation){location.source, location.line + 1, 1};
        else if (((unsigned char)text[i] & 0xc0) != 0x80)
            location.column++;
    }
    return location;
}

char *read_user_file_within(const char *path, size_t mebibytes, GError **error) {
    const size_t limit = mebibytes << 20;
    g_autofree char *text = g_malloc0(limit + 2);
    FILE *file = fopen(path, "rb");
    const size_t length = file ? fread(text, 1, limit + 1, file) : 0;
    const int problem = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);

    const FileLocation start = {path, 1, 1};
    const char *valid_end = NULL;
    if (problem)
        FAIL(error, ERROR_INPUT, "cannot read %s: %s", path, g_strerror(problem));
    else if (length > limit)
        FAIL_AT(error, location_of_byte(start, text, limit),
                "the file passes the limit of %zu MiB here", mebibytes);
    else if (!g_utf8_validate(text, (gssize)length, &valid_end))
        FAIL_AT(error, location_of_byte(start, text, (size_t)(valid_end - text)),
                "this is not UTF-8 text, or is a NUL; save the file as UTF-8");
    else
        return g_strdup(g_str_has_prefix(text, "\xef\xbb\xbf") ? text + 3 : text);
    return NULL;
}
