#include "fuzz.h"

void assert_result_or_reason(bool has_result, const GError *error) {
    g_assert(has_result ? !error : error && error_kind(error) == ERROR_INPUT && error->message[0]);
}

static json_t *model(const char *name, const char *aliases, const char *vendor, int memory_gib) {
    return json_pack("{ss ss ss si}", "gpu", name, "aliases", aliases, "vendor", vendor,
                     "memory_gib", memory_gib);
}

json_t *few_gpu_models(void) {
    return json_pack("[ooooo]", model("H100 SXM", "NVIDIA H100 80GB HBM3", "NVIDIA", 80),
                     model("H100 PCIe", "", "NVIDIA", 80),
                     model("Quadro RTX 6000", "", "NVIDIA", 24),
                     model("GeForce GTX 980 Ti", "", "NVIDIA", 6),
                     model("Instinct MI250 (1 GCD)", "Instinct MI250", "AMD", 64));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // GLib only logs a call that it finds wrong, such as one with a NULL.
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    fuzz_text(text);
    return 0;
}
