// Reads the files that users write, and adds FILE:LINE:COLUMN to errors in them.
#pragma once

#include "base/error.h"

typedef struct {
    const char *source;
    size_t line, column; // from 1; the line is 0 for text from the command line
} FileLocation;

// Returns the file's text without a byte-order mark. A file that is over the size limit or is not
// UTF-8 is an error.
char *read_user_file_within(const char *path, size_t mebibytes, GError **error);

static inline char *read_user_file(const char *path, GError **error) {
    return read_user_file_within(path, 1, error);
}

// Returns the location of the byte at `offset`, in a text that begins at `location`.
FileLocation location_of_byte(FileLocation location, const char *text, size_t offset);

// Prefixes the error's message with "FILE:LINE:COLUMN: ", and returns false.
bool error_add_location(FileLocation location, GError **error);

// Returns true if the message starts with "FILE:LINE:COLUMN: ".
bool has_location(const char *message);

#define FAIL_AT(error, location, ...)                                                              \
    (FAIL(error, ERROR_INPUT, __VA_ARGS__), error_add_location(location, error), failed())
