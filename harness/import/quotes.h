// Parses vendors' offers from a CSV file. docs/buying.md describes the columns.
#pragma once

#include "base/json.h"

enum { MAX_OFFERS = 1000 };

bool quotes_recognise(const char *text);

// Returns an object for each offer, with the columns of the view `offers`. Each GPU gets its name
// from `models`. A GPU that is not in `models` must be named in `devices`, or its offer must give
// the host or tag under which it was measured.
json_t *quotes_parse(const char *path, const char *text, const json_t *models,
                     const json_t *devices, GError **error);
