// A fuzz target is one file of tests/fuzz that defines fuzz_text(). It aborts where a parser breaks
// a promise. docs/fuzzing.md says how to run them.
#pragma once

#include "base/json.h"

// The text is UTF-8 without a NUL, as all input is once it has been read.
void fuzz_text(const char *text);

// A parser gives either its result, or an error of the input that says why not.
void assert_result_or_reason(bool has_result, const GError *error);

// A few cards whose names are alike; the catalogue would take most of the time.
json_t *few_gpu_models(void);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
