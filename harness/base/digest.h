// Hashes text to an integer that a database can store.
#pragma once

#include <glib.h>
#include <stdint.h>

// Returns the first 60 bits of the text's SHA-256. Databases store these values, so they must not
// change.
static inline int64_t text_digest(const char *text) {
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hex[15] = '\0';
    return g_ascii_strtoll(hex, NULL, 16);
}
