#include "spec/job.h"
#include "base/random.h"
#include "registry.h"
#include "test.h"

static Job *parse(const char *text, const char *override) {
    g_autoptr(GError) error = NULL;
    Job *job = job_parse("j.yaml", text, (const char *[]){override, NULL}, true, &error);
    if (!job)
        fail_msg("%s", message_of(error));
    return job;
}

// The values that one parameter takes, case by case.
static void assert_values(const char *text, const char *override, const char *name,
                          const char *expected) {
    g_autoptr(Job) job = parse(text, override);
    g_autoptr(GString) found = g_string_new(NULL);
    for (guint i = 0; i < job->cases->len; i++) {
        const Case *c = job_case(job, i);
        for (size_t p = 0; c->benchmark->params[p].name; p++)
            if (g_str_equal(c->benchmark->params[p].name, name))
                g_string_append_printf(found, "%s%s", found->len ? " " : "",
                                       value_label(&c->benchmark->params[p], &c->params[p]).text);
    }
    assert_string_equal(found->str, expected);
}

#define ENTRY(keys) "benchmarks: [{" keys "}]"
#define STREAM(keys) ENTRY("benchmark: stream, " keys)

TEST(only_benchmarks_is_required) {
    g_autoptr(Job) job = parse(ENTRY("benchmark: stream"), NULL);
    const Case *c = job_case(job, 0);
    g_autofree char *key = workload_key(c->benchmark, c->params);
    assert_string_equal(key, "stream/1 kernel=triad precision=fp64 size=256MiB");
    assert_string_equal(job->name, "j");
    assert_int_equal(job->cases->len, 1);
    assert_int_equal(job->repeats, 1);
    assert_int_equal(c->backend, BACKEND_AUTO);
    assert_near(c->measure.max_time, 2, 0);
    assert_near(c->measure.timeout, 60, 0);
}

TEST(every_benchmark_has_a_sound_table) {
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++) {
        const Param *params = (*benchmark)->params;
        assert_in_range(params_count(params), 1, MAX_PARAMS);
        for (size_t i = 0; params[i].name; i++) {
            Value value;
            assert_true(value_parse(&params[i], params[i].default_value, &value, NULL));
            assert_true(i == 0 || strcmp(params[i - 1].name, params[i].name) < 0);
        }
    }
}

TEST(ranges_include_their_end) {
    assert_values(STREAM("size: {from: 4KiB, to: 256KiB, factor: 4}"), NULL, "size",
                  "4KiB 16KiB 64KiB 256KiB");
    assert_values(STREAM("size: [8, {from: 1M, to: 4M, step: 2M}]"), NULL, "size", "8B 1MiB 3MiB");
    assert_values(STREAM("size: {from: 10%, to: 30%, step: 10%}"), NULL, "size", "10% 20% 30%");
    assert_values(ENTRY("benchmark: fft, batch: {from: 1, to: 4, factor: 1.3}"), NULL, "batch",
                  "1 2 3 4");
    assert_values(ENTRY("benchmark: fft, shape: {from: 8x4, to: 32x32, factor: 2}"), NULL, "shape",
                  "8x4 16x8 32x16");
    assert_values(ENTRY("benchmark: fft, shape: {from: 8x8, to: 24x24, step: 8}"), NULL, "shape",
                  "8x8 16x16 24x24");
}

TEST(a_value_has_the_type_of_its_key) {
    assert_values(ENTRY("benchmark: FFT, Batch: [010, 1e6, '7']"), NULL, "batch", "10 1000000 7");
    assert_values(ENTRY("benchmark: fft, shape: [8X8, 4 x 2, 2×3×5]"), NULL, "shape",
                  "8x8 4x2 2x3x5");
    assert_values(STREAM("precision: [Double, FLOAT]"), NULL, "precision", "fp64 fp32");
    assert_values(STREAM("size: [0.5, 90%]"), NULL, "size", "50% 90%");
    g_autoptr(Job) job = parse("name: no\ntags: {a: 010, b: 12:00:00}\n" STREAM(""), NULL);
    assert_string_equal(job->name, "no");
    assert_string_equal(json_text_at(job->tags, "a"), "010");
    assert_string_equal(json_text_at(job->tags, "b"), "12:00:00");
}

TEST(a_case_given_twice_runs_once) {
    assert_values("benchmarks: [{benchmark: stream, size: [1M, 1024K, 2M]}, "
                  "{benchmark: stream, size: 2MiB}]",
                  NULL, "size", "1MiB 2MiB");
}

TEST(an_entry_refines_the_defaults) {
    g_autoptr(Job) job =
        parse("backend: [cuda, opencl]\nmeasure: {max_time: 1min, min_samples: 7}\n"
              "benchmarks:\n- benchmark: flops\n"
              "- {benchmark: flops, backend: opencl, measure: {max_time: 1s}}\n",
              NULL);
    assert_int_equal(job->cases->len, 3);
    assert_near(job_case(job, 1)->measure.timeout, 180, 0);
    assert_int_equal(job_case(job, 2)->backend, BACKEND_OPENCL);
    assert_near(job_case(job, 2)->measure.max_time, 1, 0);
    assert_int_equal(job_case(job, 2)->measure.min_samples, 7);
}

static const char anchored[] = "benchmarks:\n"
                               "- &a {benchmark: stream, size: 1M}\n"
                               "- &b {<<: *a, Size: 2M, kernel: copy}\n"
                               "- {<<: [*b, *a], kernel: add}\n"
                               "- {benchmark: transfer, size: 3M}\n";

TEST(merge_keys_yield_to_own_and_earlier_keys) {
    assert_values(anchored, NULL, "size", "1MiB 2MiB 2MiB 3MiB");
    assert_values(anchored, NULL, "kernel", "triad copy add");
}

TEST(set_changes_only_what_it_names) {
    assert_values(anchored, "benchmarks.0.size=[8, 16]", "size", "8B 16B 2MiB 2MiB 3MiB");
    assert_values(anchored, "benchmarks.stream.size=8", "size", "8B 8B 8B 3MiB");
    g_autoptr(Job) job = parse(anchored, "tags.note=a: b # c");
    assert_string_equal(json_text_at(job->tags, "note"), "a: b # c");
    assert_int_equal(json_array_size(job->overrides), 1);
}

TEST(excludes_remove_just_what_they_match) {
    Random random = {11};
    for (int trial = 0; trial < 200; trial++) {
        g_autoptr(GString) text =
            g_string_new("benchmarks: [{benchmark: fft, batch: [1, 2, 3], shape: [2, 3, 4, 5], "
                         "precision: [fp32, fp64], exclude: [{batch: 1, shape: 2}");
        bool gone[3][4][2] = {{{true, true}}};
        for (uint64_t rules = random_bits(&random) % 3; rules > 0; rules--) {
            const int batch = (int)(random_bits(&random) % 4),
                      shape = (int)(random_bits(&random) % 3);
            const int precision = (int)(random_bits(&random) % 2);
            g_string_append_printf(text, ", {shape: [%d, %d], precision: %s", shape + 2, shape + 3,
                                   precision_names[precision]);
            g_string_append_printf(text, batch < 3 ? ", batch: %d}" : "}", batch + 1);
            for (int b = 0; b < 3; b++)
                if (batch == 3 || batch == b)
                    gone[b][shape][precision] = gone[b][shape + 1][precision] = true;
        }
        g_autoptr(Job) job = parse(g_string_append(text, "]}]")->str, NULL);
        for (guint i = 0; i < job->cases->len; i++) {
            const Value *params = job_case(job, i)->params;
            bool *cell = &gone[params[0].whole - 1][params[4].shape.extent[0] - 2][params[3].whole];
            assert_false(*cell);
            *cell = true;
        }
        assert_null(memchr(gone, false, sizeof gone));
    }
}

static const char *const refusals[][2] = {
    {"", "j.yaml:1:1: the file is empty"},
    {"- a", "j.yaml:1:1: a job must be a map"},
    {"name: a", "j.yaml:1:1: a job needs 'benchmarks'"},
    {"benchmarks: []", "j.yaml:1:13: benchmarks must be a list"},
    {"benchmrks: []", "j.yaml:1:1: unknown key 'benchmrks'; did you mean 'benchmarks'?"},
    {"name: a\nname: b", "j.yaml:2:1: the key 'name' is repeated"},
    {"name: a\nNAME: b", "j.yaml:2:1: the key 'name' is repeated"},
    {"a: 1\n---\nb: 2", "j.yaml:2:1: a second document"},
    {"a: &x [*x]", "j.yaml:1:8: no anchor &x"},
    {"a:\n\tb: 1", "indent with spaces"},
    {"a:\u00a01\nb: 2", "no-break spaces"},
    {"```yaml\na: 1", "remove the ```"},
    {"tags: {nodes: gpu[01-04]}", "put quotes around"},
    {"tags: {a: [1]}\n" STREAM(""), "j.yaml:1:11: a needs a single value, and has a list"},
    {"repeats: 0\n" STREAM(""), "j.yaml:1:10: repeats must be from 1"},
    {"share_devices: maybe\n" STREAM(""), "neither true nor false"},
    {"devices: gpus\n" STREAM(""), "did you mean 'gpu'?"},
    {"devices: 0,1\n" STREAM(""), "a list in [brackets]"},
    {"measure: {max_time: 2}\n" STREAM(""), "j.yaml:1:21: max_time: '2' is not a time"},
    {"measure: {max_time: \"0,5s\"}\n" STREAM(""), "write a decimal point"},
    {"backend: cuad\n" STREAM(""), "did you mean 'cuda'?"},
    {ENTRY("benchmark: steam"), "j.yaml:1:26: unknown benchmark 'steam'; did you mean 'stream'?"},
    {ENTRY("size: 1"), "an entry needs the key 'benchmark'"},
    {STREAM("szie: 8"), "j.yaml:1:34: unknown key 'szie'; did you mean 'size'?"},
    {STREAM("size: []"), "j.yaml:1:40: size is an empty list"},
    {STREAM("size: "), "size needs a single value, and has nothing"},
    {STREAM("size: [[8]]"), "size needs a single value, and has a list"},
    {STREAM("size: 1e30"), "too large"},
    {STREAM("size: 4"), "less than one element"},
    {STREAM("size: 101%"), "more than 100%"},
    {STREAM("kernel: {from: copy, to: add}"), "takes a name or a list"},
    {STREAM("size: {from: 8, to: 80, factor: 1}"), "j.yaml:1:66: the range would never end"},
    {STREAM("size: {from: 8, to: 80, step: 0}"), "must be more than zero"},
    {STREAM("size: {from: 80, to: 8, step: 8}"), "the range is empty"},
    {STREAM("size: {from: 8, to: 80}"), "either factor or step"},
    {STREAM("size: {from: 8, to: 50%, factor: 2}"), "must be alike"},
    {STREAM("size: {from: 8, to: 1TiB, step: 1}"), "more values than the limit"},
    {STREAM("size: {from: 8, to: 9, factor: 1.000000001}"), "more values than the limit"},
    {STREAM("exclude: [{size: 8}]"), "j.yaml:1:51: this exclude can match nothing"},
    {STREAM("exclude: [{shape: 8}]"), "unknown key 'shape'"},
    {STREAM("exclude: [{kernel: triad}]"), "removes every case"},
    {STREAM("exclude: [{}]"), "an empty exclude"},
    {STREAM("measure: {min_samples: 1000, timeout: 1s}"), "past the timeout"},
    {"slurm: {partiton: a}\n" STREAM(""), "j.yaml:1:9: unknown key 'partiton'; did you mean"},
    {"slurm: {account: \"a\\nb\"}\n" STREAM(""), "cannot hold a line break"},
    {"slurm: {time: 30min}\n" STREAM(""), "not spelt as for sbatch"},
    {"slurm: {layout: 4}\n" STREAM(""), "a layout is NODESxGPUS"},
    {"slurm: {layout: 1x4, nodes: 2}\n" STREAM(""), "give one or the others"},
    {"slurm: {each_node: true, nodes: 2}\n" STREAM(""), "a job has one node"},
    {"slurm: {nodelist: 'gpu[4-1]'}\n" STREAM(""), "is not a list of up to"},
    {"slurm: {nodelist: 'a[1-999][1-999]'}\n" STREAM(""), "is not a list of up to"},
    {"slurm: {launcher: ssh}\n" STREAM(""), "launcher is srun or mpirun"},
    {"slurm: {nodes: {from: 1, to: 99999, step: 1}}\n" STREAM(""), "limit of 10000 Slurm jobs"},
    {STREAM("concurrency: 0"), "must be at least 1"},
    {STREAM("concurrency: pair"), "did you mean 'pairs'"},
    {STREAM("host_cores: 1.5"), "not a whole number"},
    {STREAM("host_share: 50"), "more than 100%"},
    {STREAM("duration: 30min, pause: 5min"), "cannot have a pause"},
    {STREAM("host_share: 1%"), "host_share is at least 5%"},
    {ENTRY("benchmark: pipeline, streams: 9"), "streams is at most 8"},
    {ENTRY("benchmark: exchange, size: 10%"), "cannot be a share"},
    {STREAM("duration: 60"), "it needs a unit"},
    {ENTRY("benchmark: gemm, shape: 8x8"), "shape is MxNxK"},
    {ENTRY("benchmark: command"), "argv must name a program"},
    {ENTRY("benchmark: command, argv: python3 step.py"), "no shell splits it"},
    {ENTRY("benchmark: command, argv: [a, [b]]"), "argv holds only texts"},
    {ENTRY("benchmark: command, argv: [a], rate: 'x(y'"), "rate: "},
    {ENTRY("benchmark: command, argv: [a], rate: '[0-9]+'"), "exactly one group"},
    {ENTRY("benchmark: command, argv: [a], unit: GB/s"), "unit needs a rate"},
    {ENTRY("benchmark: command, argv: [a], vars: {a-b: 1}"), "is no name"},
    {ENTRY("benchmark: command, argv: [a], env: [A=1]"), "env must be a map"},
    {ENTRY("benchmark: flops, intensity: 0.1"), "a multiple of 0.25"},
    {ENTRY("benchmark: fft, shape: 2x2x2x2"), "1 to 3 dimensions"},
    {ENTRY("benchmark: fft, shape: 4294967298"), "too large"},
    {ENTRY("benchmark: fft, shape: 1e9x1e9x1e9, batch: 1e15"), "too large for any device"},
};

TEST(a_bad_job_is_refused_with_its_location_and_cause) {
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(job_parse("j.yaml", refusals[i][0], NULL, true, &error));
        assert_contains(message_of(error), refusals[i][1]);
        assert_true(g_regex_match_simple("^j.yaml:\\d+:\\d+: ", message_of(error), 0, 0));
        assert_true(g_error_matches(error, GPUVET_ERROR, ERROR_INPUT));
    }
}

TEST(a_bad_override_is_located_on_the_command_line) {
    static const char *const overrides[][2] = {
        {"measure.max_tme=1s", "--set measure.max_tme=1s: unknown key 'max_tme'; did you mean"},
        {"repeats=x", "--set repeats=x: repeats: 'x' is not a whole number"},
        {"repeats", "--set repeats: expected KEY=VALUE"},
        {"benchmarks.9.size=8", "the list has no entry '9'"},
        {"backend=[cuda", "--set backend=[cuda: did not find"}};
    for (size_t i = 0; i < G_N_ELEMENTS(overrides); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(
            job_parse("j.yaml", anchored, (const char *[]){overrides[i][0], NULL}, true, &error));
        assert_contains(message_of(error), overrides[i][1]);
    }
}

TEST(a_mangled_job_gives_cases_or_a_message) {
    static const char letters[] = "{}[]:,&*<-x0 \n\"'#e%";
    Random random = {13};
    for (int trial = 0; trial < 3000; trial++) {
        g_autofree char *text = g_strdup(anchored);
        for (int change = 0; change <= trial % 3; change++)
            text[random_bits(&random) % strlen(anchored)] =
                letters[random_bits(&random) % strlen(letters)];
        g_autoptr(GError) error = NULL;
        g_autoptr(Job) job = job_parse("j.yaml", text, NULL, true, &error);
        assert_true(job ? job->cases->len > 0 && !error
                        : g_str_has_prefix(message_of(error), "j.yaml:"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_benchmarks_is_required),
        cmocka_unit_test(every_benchmark_has_a_sound_table),
        cmocka_unit_test(ranges_include_their_end),
        cmocka_unit_test(a_value_has_the_type_of_its_key),
        cmocka_unit_test(a_case_given_twice_runs_once),
        cmocka_unit_test(an_entry_refines_the_defaults),
        cmocka_unit_test(merge_keys_yield_to_own_and_earlier_keys),
        cmocka_unit_test(set_changes_only_what_it_names),
        cmocka_unit_test(excludes_remove_just_what_they_match),
        cmocka_unit_test(a_bad_job_is_refused_with_its_location_and_cause),
        cmocka_unit_test(a_bad_override_is_located_on_the_command_line),
        cmocka_unit_test(a_mangled_job_gives_cases_or_a_message),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
