// Vendors' offers, from a spreadsheet. docs/buying.md has the columns.
#pragma once

#include "base/json.h"

enum { MAX_OFFERS = 1000 };

bool quotes_recognise(const char *text);

// An object for each offer, with the columns of the view `offers`. A GPU gets its name in `cards`.
// One that is not there must be among the names of `devices`, or have been measured
// under a host or tag that the offer gives.
json_t *quotes_parse(const char *path, const char *text, const json_t *models,
                     const json_t *devices, GError **error);
