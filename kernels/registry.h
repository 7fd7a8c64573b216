// Lists the built-in benchmarks, and finds one by name.
#pragma once

#include "api/benchmark.h"

// All benchmarks, followed by NULL.
extern const Benchmark *const benchmarks[];

// An unknown name is ERROR_INPUT, and the message suggests the nearest name.
const Benchmark *benchmark_find(const char *name, GError **error);
