// Turns messages into sentences. A message is a JSON object with a string "template" and the values
// that the template names, such as {"template": "{count} {count|card|cards}", "count": 2}.
// docs/writing-reports.md describes the templates.
#pragma once

#include "base/json.h"

// Returns the sentence if `cell` is the text of a message, and the words if it is the text of a
// workload (see report/workload.h). Otherwise it returns a new reference to `cell`.
// A malformed template is ERROR_INPUT.
json_t *message_render(json_t *cell, GError **error);
