#include "api/precision.h"

const char *const precision_names[] = {"fp32", "fp64", NULL};
