// Generates the JSON Schema (draft 7) of job files, for editors, from the tables that the parser
// reads.
#pragma once

#include "base/json.h"

// The schema checks keys, choices and the syntax of values. Units, limits and combinations of
// values are left to the parser.
json_t *job_schema(void);
