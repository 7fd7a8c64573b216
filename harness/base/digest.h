#pragma once

#include <glib.h>
#include <stdint.h>

// Sixty bits of its SHA-256, which databases keep.
static inline int64_t text_digest(const char *text) {
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hex[15] = '\0';
    return g_ascii_strtoll(hex, NULL, 16);
}
