// Reads and writes Slurm host lists.
#pragma once

#include "base/error.h"

enum { MAX_HOSTS = 100000 };

// Returns the names in a host list such as "gpu[01-04,07],login1". A bad list is ERROR_INPUT.
GPtrArray *hostlist_expand(const char *list, GError **error);

// Returns the host list that has each of the names once. Names with a number come first, in order,
// and then the others: "gpu[01-04,07],admin".
char *hostlist_compress(const GPtrArray *names);
