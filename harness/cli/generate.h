// Writers for the files that gpuvet generates from its own tables during the build: the man page
// and the bash completion.
#pragma once

#include "base/error.h"

// The operands that `gpuvet generate` accepts. The list ends with NULL.
extern const char *const generated_names[];

// Each writer appends its whole file to `text`.
bool write_man_page(GString *text, GError **error);
bool write_completion(GString *text, GError **error);
