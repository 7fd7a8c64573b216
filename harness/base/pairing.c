#include "base/pairing.h"

#include "base/random.h"

guint pairing_rounds(guint members) {
    return members < 2 ? 0 : members - 1 + members % 2;
}

// Returns the number at `position` of a shuffle of the numbers below `count`.
static guint shuffled(guint count, guint position) {
    g_autofree guint *numbers = g_new(guint, count);
    for (guint i = 0; i < count; i++)
        numbers[i] = i;
    Random random = {count};
    guint drawn = 0;
    for (guint i = 0; i <= position && i < count; i++) {
        const guint other = i + (guint)(random_bits(&random) % (count - i));
        drawn = numbers[other];
        numbers[other] = numbers[i];
    }
    return drawn;
}

// Two members meet in the round that has their sum, modulo an odd number. That leaves one member
// with itself, and it meets the last member if the number of members is even.
guint *pairing_partners(guint members, guint round) {
    const guint modulus = MAX(pairing_rounds(members), 1), sum = shuffled(modulus, round);
    guint *partners = g_new0(guint, members);
    for (guint i = 0; i < MIN(modulus, members); i++) {
        partners[i] = (sum + modulus - i) % modulus;
        if (partners[i] == i && modulus < members) {
            partners[i] = modulus;
            partners[modulus] = i;
        }
    }
    return partners;
}
