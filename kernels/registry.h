#pragma once

#include "api/benchmark.h"

// Every benchmark, and then NULL.
extern const Benchmark *const benchmarks[];

// An unknown name is ERROR_INPUT, with the nearest one.
const Benchmark *benchmark_find(const char *name, GError **error);
