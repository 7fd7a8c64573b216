#pragma once

#include "spec/yaml.h"

// The tree with one `--set KEY=VALUE` applied, or NULL. KEY is a path with dots; in the list of
// benchmarks, a step is a position from 0, or a name that stands for all its entries.
const YamlNode *override_apply(YamlDocument *document, const YamlNode *root, const char *assignment,
                               GError **error);
