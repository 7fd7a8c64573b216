#include "base/pairing.h"

#include "test.h"

TEST(the_rounds_form_every_pair_once) {
    for (guint members = 2; members <= 33; members++) {
        g_autofree int *meetings = g_new0(int, (size_t)members *members);
        for (guint round = 0; round < pairing_rounds(members); round++) {
            g_autofree guint *partners = pairing_partners(members, round);
            for (guint i = 0; i < members; i++) {
                assert_int_equal(partners[partners[i]], i);
                meetings[i * members + partners[i]]++;
            }
        }
        // A member rests once if their number is odd, and otherwise never.
        for (guint a = 0; a < members; a++)
            for (guint b = 0; b < members; b++)
                assert_int_equal(meetings[a * members + b], a == b ? members % 2 : 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_rounds_form_every_pair_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
