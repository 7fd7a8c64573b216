// The interface of a fuzz target: one file in tests/fuzz that defines fuzz_text(), and aborts when
// a parser breaks its contract. docs/fuzzing.md says how to run the targets.
#pragma once

#include "base/json.h"

// The text is UTF-8 without a NUL, as all input is once it has been read.
void fuzz_text(const char *text);

// Asserts that a parser gave either a result, or an ERROR_INPUT with a message.
void assert_result_or_reason(bool has_result, const GError *error);

// Returns a few GPU models with similar names. The whole catalogue would take most of the fuzzing
// time.
json_t *few_gpu_models(void);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
