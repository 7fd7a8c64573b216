// Fuzzes the parser of the order files that `gpuvet check` reads.
#include "spec/order.h"
#include "support/fuzz.h"

// A rate without a floor would pass on any card.
static void assert_has_floor(const json_t *rate) {
    g_assert(json_number_value(json_object_get(rate, "least")) > 0 ||
             json_number_value(json_object_get(rate, "share")) > 0);
}

void fuzz_text(const char *text) {
    g_autoptr(json_t) models = few_gpu_models();
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) order = order_parse("order.yaml", text, models, &error);
    assert_result_or_reason(json_object_size(order) > 0, error);
    const json_t *rates = json_object_get(order, "rates");
    for (size_t i = 0; i < json_array_size(rates); i++)
        assert_has_floor(json_array_get(rates, i));
}
