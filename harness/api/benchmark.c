#include "api/benchmark.h"

void resolve_size(Value *size, const Target *target, int arrays) {
    enum { GRAIN = 4096 };
    if (size->whole > 0)
        return;
    const double bytes =
        size->real * (double)target->device->memory_bytes / target->sharers / arrays;
    *size = (Value){.whole = MAX((uint64_t)bytes / GRAIN, 1) * GRAIN};
}

char *workload_key(const Benchmark *benchmark, const Value *params) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s/%d", benchmark->name, benchmark->version);
    for (size_t i = 0; benchmark->params[i].name; i++) {
        const Param *param = &benchmark->params[i];
        if (!param->excluded_from_key)
            value_append(key, param, &params[i]);
    }
    return g_string_free(key, false);
}
