// Fuzzes the importers of other tools' output and of CSV files of results.
#include "import/import.h"
#include "support/fuzz.h"

static void assert_can_be_stored(const ParsedFile *parsed, const json_t *result) {
    const json_int_t devices = (json_int_t)json_array_size(parsed->devices);
    g_assert(json_integer_value(json_object_get(result, "device_number")) < devices);
    g_assert(json_integer_value(json_object_get(result, "peer_number")) < devices);
    const bool has_failed = json_object_get(result, "reason") != NULL;
    g_assert((json_number_value(json_object_get(result, "rate")) > 0) != has_failed);
    g_assert((json_number_value(json_object_get(result, "seconds")) > 0) != has_failed);
    g_assert(json_is_object(json_object_get(result, "params")));
    g_assert(json_text_at(result, "statistic")[0] && json_text_at(result, "unit")[0]);
}

void fuzz_text(const char *text) {
    const Importer *importer = importer_for(text);
    if (!importer)
        return;
    g_auto(ParsedFile) parsed;
    parsed_init(&parsed, "results.txt");
    g_autoptr(GError) error = NULL;
    const bool is_read = importer->read(text, &parsed, &error);
    assert_result_or_reason(is_read, error);
    for (size_t i = 0; is_read && i < parsed.results->len; i++) {
        g_autoptr(json_t) result = parsed_result(&parsed, i);
        assert_can_be_stored(&parsed, result);
    }
    g_autoptr(json_t) models = few_gpu_models();
    if (is_read)
        parsed_name_devices(&parsed, models, "H100 SXM", NULL);
}
