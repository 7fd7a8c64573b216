#include "run/evaluate.h"
#include "api/nvidia.h"
#include "spec/job.h"
#include "test.h"

// An H100 SXM, as its driver describes it.
static DeviceInfo h100(void) {
    DeviceInfo device = {.kind = "gpu",
                         .has_fp64 = true,
                         .compute_units = 132,
                         .link_generation = 5,
                         .link_width = 16,
                         .memory_bytes = 85017493504,
                         .cache_bytes = 50 << 20,
                         .clock_mhz = 1980,
                         .max_clock_mhz = 1980,
                         .peak_memory = nvidia_peak_memory(2619, 5120)};
    device.nvidia_architecture = 900;
    device.peak_fp32 = nvidia_peak_fp32(&device);
    device.peak_fp64 = device.peak_fp32 / 2;
    return device;
}

static Task task_for(const char *entry, DeviceInfo device) {
    g_autofree char *text = g_strdup_printf("benchmarks: [{benchmark: %s}]", entry);
    g_autoptr(Job) job = job_parse("j.yaml", text, NULL, true, NULL);
    const Case *c = job_case(job, 0);
    Task task = {.device = device, .benchmark = c->benchmark, .measure = c->measure};
    memcpy(task.params, c->params, sizeof task.params);
    return task;
}

static void assert_evaluated(const char *entry, DeviceInfo device, double rate, double peak,
                             const char *flags) {
    const Task task = task_for(entry, device);
    const WorkModel work = task.benchmark->work(task.params, &device);
    Outcome outcome = {.sample_count = 10, .wall_seconds = work.amount / 1e9 / rate};
    for (size_t i = 0; i < outcome.sample_count; i++)
        outcome.samples[i] = outcome.wall_seconds;
    g_autoptr(json_t) found = json_array();
    ResultRecord result = {.outcome = &outcome, .overlap = 1, .flags = found};
    evaluate_result(&task, &work, (Sharing){0}, &result);
    g_autofree char *line = json_to_line(found);
    assert_string_equal(line, flags);
    assert_near(result.rate, rate, 1e-9 * rate);
    assert_near(result.peak_rate, peak, 1e-3 * peak);
}

TEST(the_peaks_are_the_data_sheets) {
    assert_evaluated("flops", h100(), 66000, 66908, "[]");
    assert_evaluated("flops, precision: fp64", h100(), 33000, 33454, "[]");
    assert_evaluated("flops, intensity: 1", h100(), 3000, 3352, "[]");
    assert_evaluated("stream", h100(), 3000, 3352, "[]");
    assert_evaluated("transfer", h100(), 50, 63.02, "[]");
    assert_evaluated("transfer, direction: both", h100(), 80, 126.03, "[]");
    assert_near(nvidia_peak_fp32(&(DeviceInfo){
                    .compute_units = 108, .clock_mhz = 1410, .nvidia_architecture = 800}),
                19492, 1);
    assert_near(nvidia_peak_fp32(&(DeviceInfo){
                    .compute_units = 22, .clock_mhz = 1075, .nvidia_architecture = 520}),
                6054, 1);
}

TEST(a_rate_past_a_physical_limit_is_flagged) {
    assert_evaluated("stream", h100(), 1.14 * 3352, 3352, "[\"above_limit\"]");
    assert_evaluated("transfer", h100(), 70, 63.02, "[\"above_limit\"]");
    assert_evaluated("flops", h100(), 70000, 66908, "[\"above_limit\"]");
}

TEST(a_card_may_boost_past_its_rated_clock) {
    DeviceInfo device = h100();
    device.max_clock_mhz = 2200;
    assert_evaluated("flops", device, 70000, 66908, "[]");
}

TEST(data_that_fits_the_cache_is_flagged) {
    assert_evaluated("stream, size: 16MiB", h100(), 3000, 3352, "[\"in_cache\"]");
    const DeviceInfo unknown = {.kind = "gpu"};
    assert_evaluated("stream, size: 16MiB", unknown, 3000, 0, "[\"maybe_in_cache\"]");
    assert_evaluated("stream", unknown, 3000, 0, "[]");
}

static void assert_skip_reason(const char *entry, DeviceInfo device, int sharers,
                               const char *reason) {
    Task task = task_for(entry, device);
    const Target target = {&device, "", sharers};
    task.benchmark->resolve(task.params, &target);
    const WorkModel work = task.benchmark->work(task.params, &device);
    g_autoptr(GError) error = NULL;
    check_fits(&work, &target, UINT64_C(16) << 30, &error);
    assert_contains(message_of(error), reason);
}

TEST(what_the_hardware_cannot_do_is_explained) {
    DeviceInfo old = h100();
    old.has_fp64 = false;
    assert_skip_reason("stream", old, 1, "no FP64");
    assert_skip_reason("stream, precision: fp32", old, 1, "(no error)");
    assert_skip_reason("stream, size: 32GiB", h100(), 1,
                       "needs 96 GiB of memory, and the device has 79.18");
    assert_skip_reason("stream, size: 16GiB", h100(), 2, "needs 96 GiB");
    assert_skip_reason("stream, size: 100%", h100(), 2, "(no error)");
    assert_skip_reason("transfer, size: 20GiB", h100(), 1, "the host has 16 GiB");
}

TEST(a_uuid_is_written_as_nvidia_smi_does) {
    DeviceInfo device = {.name = "NVIDIA H100"};
    nvidia_set_id(&device, (const unsigned char[16]){0x28, 0x5f, 0xdf, 0x4b, 4, 5, 6, 7, 8, 9, 10,
                                                     11, 12, 13, 14, 0xfe});
    assert_string_equal(device.id, "GPU-285fdf4b-0405-0607-0809-0a0b0c0d0efe");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_peaks_are_the_data_sheets),
        cmocka_unit_test(a_rate_past_a_physical_limit_is_flagged),
        cmocka_unit_test(a_card_may_boost_past_its_rated_clock),
        cmocka_unit_test(data_that_fits_the_cache_is_flagged),
        cmocka_unit_test(what_the_hardware_cannot_do_is_explained),
        cmocka_unit_test(a_uuid_is_written_as_nvidia_smi_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
