#pragma once

#include "base/error.h"

enum { MAX_HOSTS = 100000 };

// The names in a Slurm host list, such as "gpu[01-04,07],login1". A bad list is ERROR_INPUT.
GPtrArray *hostlist_expand(const char *list, GError **error);
