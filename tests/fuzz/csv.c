// Fuzzes the parsers of quotes, of GPU models' data sheets, and of GPU names.
#include "import/quotes.h"
#include "store/gpu_models.h"
#include "store/gpu_names.h"
#include "support/fuzz.h"

static void try_quotes(const char *text, const json_t *models) {
    g_autoptr(json_t) devices = json_pack("[{ss}]", "name", "Own Device");
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) offers = quotes_parse("quotes.csv", text, models, devices, &error);
    assert_result_or_reason(json_array_size(offers) > 0, error);
    for (size_t i = 0; i < json_array_size(offers); i++) {
        const json_t *offer = json_array_get(offers, i);
        g_assert(json_text_at(offer, "offer")[0] && json_text_at(offer, "gpu")[0]);
        g_assert(json_number_value(json_object_get(offer, "price")) > 0);
        g_assert(json_integer_value(json_object_get(offer, "gpus")) > 0);
        g_assert(json_integer_value(json_object_get(offer, "servers")) > 0);
    }
}

static void try_gpu_models(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) models = gpu_models_parse("cards.csv", text, &error);
    assert_result_or_reason(json_array_size(models) > 0, error);
    if (!models)
        return;
    g_assert(gpu_model_find(models, json_text_at(json_array_get(models, 0), "gpu"), NULL));
    gpu_model_find(models, "NVIDIA H100 80GB", NULL);
}

void fuzz_text(const char *text) {
    g_autoptr(json_t) models = few_gpu_models();
    g_autoptr(GError) error = NULL;
    const json_t *model = gpu_model_find(models, text, &error);
    assert_result_or_reason(model, error);
    if (quotes_recognise(text) || !gpu_models_recognise(text))
        try_quotes(text, models);
    else
        try_gpu_models(text);
}
