#include "analysis/compare.h"

#include "analysis/side.h"

static bool add_side(const Selection *selection, const char *side, const char *terms,
                     GError **error) {
    bool has_results = false;
    return side_add(selection, side, terms, &has_results, error) &&
           (has_results ||
            FAIL(error, ERROR_INPUT, "%.80s selects no result; `gpuvet report runs` lists the runs",
                 terms));
}

bool compare_prepare(const Selection *selection, const char *a, const char *b, GError **error) {
    return add_side(selection, "a", a, error) && add_side(selection, "b", b, error);
}
