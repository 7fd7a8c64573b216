// Defines the macros and assertions that the unit tests share.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <math.h>
#include <string.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

#define assert_near(found, expected, tolerance)                                                    \
    do {                                                                                           \
        const double found_ = (found), expected_ = (expected);                                     \
        if (!(fabs(found_ - expected_) <= (tolerance)))                                            \
            fail_msg("%s is %.17g, not %.17g", #found, found_, expected_);                         \
    } while (0)

static inline void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part))
        fail_msg("'%s' does not contain '%s'", text ? text : "(null)", part);
}

static inline const char *message_of(const GError *error) {
    return error ? error->message : "(no error)";
}
