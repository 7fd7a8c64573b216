// Applies --set options to a job's YAML tree.
#pragma once

#include "spec/yaml.h"

// Returns the tree with one `--set KEY=VALUE` applied, or NULL on error. KEY is a path with dots.
// In the list of benchmarks, a step of the path is a position from 0, or a benchmark's name, which
// selects all its entries.
const YamlNode *override_apply(YamlDocument *document, const YamlNode *root, const char *assignment,
                               GError **error);
