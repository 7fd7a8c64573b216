#include "api/conditions.h"
#include "registry.h"
#include "report/message.h"
#include "test.h"

// `workload` is JSON, with ' for ".
static char *words_for(const char *workload) {
    g_autofree char *text = g_strdelimit(g_strdup(workload), "'", '"');
    g_autoptr(json_t) cell = json_string(text), words = message_render(cell, NULL);
    return g_strdup(json_string_value(words));
}

TEST(workloads_read_as_words) {
    const char *const examples[][2] = {
        {"{'benchmark': 'fft', 'params': {'batch': 64, 'library': 'cufft', 'placement': 'out', "
         "'precision': 'fp64', 'shape': '1024x1024', 'transform': 'c2c'}}",
         "1024×1024 FP64 FFT, batch of 64"},
        {"{'benchmark': 'gemm', 'params': {'precision': 'bf16', 'shape': '4096x4096x4096'}, "
         "'conditions': {'concurrency': 'node', 'duration': 600.0}}",
         "4096³ BF16 matrix product, on all GPUs at once, for 10 min"},
        {"{'benchmark': 'launch', 'params': {'mode': 'enqueue'}, 'conditions': {'host_cores': 1, "
         "'host_share': 0.25}, 'backend': 'opencl'}",
         "Kernel launches, with 1 core, with 25% of the CPU's time, under OpenCL"},
        {"{'benchmark': 'command', 'params': {'argv': ['./a', '{x}'], 'env': {}, 'scope': "
         "'device', 'vars': {'n': 4}}}",
         "The program './a {x}', with n 4"},
        {"{'benchmark': 'lammps', 'params': {'atoms': 5, 'template': '{'}}",
         "Lammps with atoms 5 and template {"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_autofree char *words = words_for(examples[i][0]);
        assert_string_equal(words, examples[i][1]);
    }
}

static void add_new_words(GHashTable *seen, const Benchmark *benchmark, const Value *params,
                          const Value *conditions) {
    g_autoptr(json_t) workload = json_pack("{sssoso}", "benchmark", benchmark->name, "params",
                                           params_to_json(benchmark->params, params), "conditions",
                                           conditions_changed(conditions));
    g_autofree char *line = json_to_line(workload);
    char *words = words_for(line);
    if (strpbrk(words, "=_{[") || strstr(words, "unknown") || !g_hash_table_add(seen, words))
        fail_msg("%s reads as '%s', which is not in words or is another workload's", line, words);
}

// Returns the values that differ from the default. cuFFT goes without saying, and so does a share
// of 100%.
static GArray *other_values(const Param *param) {
    static const char *const samples[] = {
        [PARAM_COUNT] = "7",     [PARAM_NUMBER] = "7",  [PARAM_INT] = "7",     [PARAM_TIME] = "7s",
        [PARAM_FRACTION] = "7%", [PARAM_SIZE] = "7MiB", [PARAM_SHAPE] = "7x9", [PARAM_AXES] = NULL};
    GArray *values = g_array_new(false, false, sizeof(Value));
    Value value = {0};
    if (samples[param->type] && value_parse(param, samples[param->type], &value, NULL))
        g_array_append_val(values, value);
    for (const char *const *choice = param->choices; choice && *choice; choice++)
        if (!g_str_equal(*choice, param->default_value) && !g_str_equal(*choice, "cufft") &&
            value_parse(param, *choice, &value, NULL))
            g_array_append_val(values, value);
    return values;
}

static void vary(GHashTable *seen, const Benchmark *benchmark, const Param *table, Value *varied,
                 const Value *params, const Value *conditions) {
    for (size_t i = 0; table[i].name; i++) {
        // How a program's figure is read changes nothing in its work.
        if (g_str_equal(table[i].name, "better"))
            continue;
        g_autoptr(GArray) values = other_values(&table[i]);
        for (guint each = 0; each < values->len; each++) {
            varied[i] = g_array_index(values, Value, each);
            add_new_words(seen, benchmark, params, conditions);
        }
        varied[i] = value_default(&table[i]);
    }
}

TEST(every_parameter_and_condition_changes_the_words) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++) {
        Value params[MAX_PARAMS] = {0}, conditions[CONDITION_COUNT] = {0};
        for (size_t i = 0; (*benchmark)->params[i].name; i++)
            params[i] = value_default(&(*benchmark)->params[i]);
        for (size_t i = 0; i < CONDITION_COUNT; i++)
            conditions[i] = value_default(&condition_params[i]);
        add_new_words(seen, *benchmark, params, conditions);
        vary(seen, *benchmark, (*benchmark)->params, params, params, conditions);
        vary(seen, *benchmark, condition_params, conditions, params, conditions);
    }
    assert_true(g_hash_table_size(seen) > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workloads_read_as_words),
        cmocka_unit_test(every_parameter_and_condition_changes_the_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
