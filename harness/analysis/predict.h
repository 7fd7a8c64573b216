// A card's results, or one published figure, as they would be on other cards.
#pragma once

#include "report/selection.h"

// As the user typed them; NULL where not given. The lists are NULL-terminated.
typedef struct {
    const char *from, *precision, *value;
    const char *const *to, *const *work;
} PredictOptions;

// Fills the temporary table that answers, and gives the name of the SQL that reads it: "predict"
// or, where there are no results to start from, "ratios".
const char *predict_prepare(const Selection *selection, const PredictOptions *options,
                            GError **error);
