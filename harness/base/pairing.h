// Splits all pairs of a number of members into rounds, in each of which a member has one partner.
#pragma once

#include <glib.h>

// Returns how many rounds it takes to form every pair.
guint pairing_rounds(guint members);

// Returns each member's partner in a round, counted from 0. If the number of members is odd, one
// member rests in each round, and is its own partner. The rounds are in a fixed, shuffled order, so
// that a member's first few partners are not each other's neighbours.
guint *pairing_partners(guint members, guint round);
