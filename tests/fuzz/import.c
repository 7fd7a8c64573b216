// Other tools' results, and the plain CSV file of figures.
#include "import/import.h"
#include "support/fuzz.h"

static void assert_can_be_stored(const ParsedFile *parsed, const json_t *figure) {
    const json_int_t devices = (json_int_t)json_array_size(parsed->devices);
    g_assert(json_integer_value(json_object_get(figure, "device_number")) < devices);
    g_assert(json_integer_value(json_object_get(figure, "peer_number")) < devices);
    g_assert(json_number_value(json_object_get(figure, "rate")) > 0);
    g_assert(json_number_value(json_object_get(figure, "seconds")) > 0);
    g_assert(json_is_object(json_object_get(figure, "params")));
    g_assert(json_text_at(figure, "statistic")[0] && json_text_at(figure, "unit")[0]);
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
    for (size_t i = 0; is_read && i < json_array_size(parsed.figures); i++)
        assert_can_be_stored(&parsed, json_array_get(parsed.figures, i));
    g_autoptr(json_t) cards = few_cards();
    if (is_read)
        parsed_name_devices(&parsed, cards, "H100 SXM", NULL);
}
