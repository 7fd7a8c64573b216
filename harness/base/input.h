// Files that users write, and errors that point into them.
#pragma once

#include "base/error.h"

typedef struct {
    const char *source;
    size_t line, column; // from 1; the line is 0 for text from the command line
} FileLocation;

// The text of a file within the size limit, as UTF-8 without a byte-order mark.
char *read_user_file_within(const char *path, size_t mebibytes, GError **error);

static inline char *read_user_file(const char *path, GError **error) {
    return read_user_file_within(path, 1, error);
}

// Where the byte at `offset` is, in a text that begins at `place`.
FileLocation location_of_byte(FileLocation location, const char *text, size_t offset);

// Puts "FILE:LINE:COLUMN: " before the error's message, and is false.
bool error_add_location(FileLocation location, GError **error);

// Does a message start so?
bool has_location(const char *message);

#define FAIL_AT(error, location, ...)                                                              \
    (FAIL(error, ERROR_INPUT, __VA_ARGS__), error_add_location(location, error), failed())
