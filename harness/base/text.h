// Looks up names that users type, and makes text safe to print on a terminal.
#pragma once

#include "base/error.h"

// The position of `name` in the NULL-terminated `names`, whatever its letter case, or -1.
int name_index(const char *const *names, const char *name);

// Like name_index(), but an unknown name also sets an error such as "unknown WHAT 'nmae'; did you
// mean 'name'? (choices: name, tags)".
int name_find(const char *what, const char *const *names, const char *name, GError **error);

// A copy with control characters spelt out, so that users' text cannot steer a terminal.
char *text_printable(const char *text);

// Cuts off white space, no-break spaces too, and gives the start of what is left.
char *text_trim(char *text);

// Returns the text's ASCII letters, in lower case, and its digits. The caller frees the result.
char *text_letters_and_digits(const char *text);

// Turns a name into a title: "near_and_far" becomes "Near and far".
char *name_as_title(const char *name);

// Writes "gpuvet: ..." as one line of standard error.
void log_notice(const char *format, ...) G_GNUC_PRINTF(1, 2);

// Returns the plural ending for a format such as "%zu case%s".
static inline const char *plural(guint64 count) {
    return count == 1 ? "" : "s";
}

// Both fill a char array, and cut what does not fit.
#define SET_TEXT(array, text) ((void)g_strlcpy(array, text, sizeof(array)))
#define FORMAT_TEXT(array, ...) ((void)g_snprintf(array, sizeof(array), __VA_ARGS__))
