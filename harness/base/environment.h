// Builds the environment for a child process.
#pragma once

// Returns this process's environment without the variables whose names start with one of
// `prefixes`, a list that ends with NULL. The caller frees the result.
char **environment_without(const char *const *prefixes);
