#pragma once

// This process's environment, less the variables whose names start with one of `prefixes`, which
// ends with NULL. The caller frees it.
char **environment_without(const char *const *prefixes);
