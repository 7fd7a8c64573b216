// The margins by which a result, measured or imported, is held against a device's peak rates.
#pragma once

// A cache still serves a good part of data that is somewhat larger than it is.
#define CACHE_REACH 2.0
// Cards for desktops run well above their rated clock.
#define UNKNOWN_BOOST 1.25
// A card's real clock strays a little from the one that it reports.
#define CLOCK_ACCURACY 1.02
