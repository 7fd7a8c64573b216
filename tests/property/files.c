#include "files.h"

#include "api/pcie.h"
#include "command.h"

#define BURN_IN_CASES                                                                              \
    "concurrency: node\n"                                                                          \
    "benchmarks:\n"                                                                                \
    "  - {benchmark: stream, kernel: triad, size: 90%}\n"                                          \
    "  - {benchmark: gemm, precision: fp16, shape: 8192x8192x8192}\n"

// The main job has one case of each kind in the `acceptance` job, and one under OpenCL.
static const char *const job_texts[JOB_COUNT] = {
    [JOB_MAIN] = "name: main\n"
                 "repeats: 3\n"
                 "benchmarks:\n"
                 "  - {benchmark: flops, precision: fp32}\n"
                 "  - {benchmark: flops, precision: fp64, backend: opencl}\n"
                 "  - {benchmark: stream, kernel: triad, size: 1GiB}\n"
                 "  - {benchmark: gemm, precision: fp16, shape: 8192x8192x8192}\n"
                 "  - {benchmark: transfer, direction: h2d, size: 256MiB}\n"
                 "  - {benchmark: transfer, direction: d2h, size: 256MiB, concurrency: node}\n"
                 "  - {benchmark: peer}\n",
    [JOB_UNRELATED] = "name: unrelated\n"
                      "benchmarks:\n"
                      "  - {benchmark: stream, kernel: copy, size: 512MiB}\n"
                      "  - {benchmark: fft, shape: 1024x1024, precision: fp64, batch: 16}\n",
    [JOB_BURN_IN] = "name: burn-in\nduration: 6min\n" BURN_IN_CASES,
    [JOB_SHORT_BURN_IN] = "name: burn-in\nduration: 1min\n" BURN_IN_CASES};

static void add_rates(const Scenario *scenario, GString *text) {
    const Model *model = scenario->model;
    const double link = SOUND_LINK * pcie_gbs((PcieLink){model->link_generation, FULL_WIDTH});
    g_string_append_printf(
        text,
        "rates:\n"
        "  - {benchmark: flops, precision: fp32, at_least: %.1f%%}\n"
        "  - {benchmark: flops, precision: fp64, backend: opencl, at_least: %.0f GFLOP/s}\n"
        "  - {benchmark: stream, kernel: triad, size: 1GiB, at_least: %.1f%%}\n"
        "  - {benchmark: gemm, precision: fp16, at_least: %.0f GFLOP/s}\n"
        "  - {benchmark: transfer, direction: h2d, at_least: %.1f GB/s}\n"
        "  - {benchmark: transfer, direction: d2h, concurrency: node, at_least: %.1f GB/s}\n",
        100 * LEAST_SHARE * SOUND_ARITHMETIC, LEAST_SHARE * SOUND_ARITHMETIC * model->fp64,
        100 * LEAST_SHARE * SOUND_MEMORY, LEAST_SHARE * SOUND_GEMM * model->matrix_fp16,
        LEAST_SHARE * link, LEAST_SHARE * link);
    if (scenario->node_cards > 1)
        g_string_append_printf(text, "  - {benchmark: peer, at_least: %.1f GB/s}\n",
                               LEAST_SHARE * sound_peer_rate(model));
}

static bool write_order(const Scenario *scenario, GError **error) {
    const Order *order = &scenario->order;
    const Model *model = scenario->model;
    const int nodes = scenario->node_count / MAX(scenario->vendor_count, 1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, order->names_nodes ? "nodes: \"node[01-%02d]\"\n" : "nodes: %d\n", nodes);
    g_string_append_printf(text,
                           "host_cores: 64\ngpu: %s\ngpus: %d\ngpu_memory: %dGiB\necc: on\n"
                           "link_generation: %d\nlink_width: %d\n",
                           model->gpu, scenario->node_cards, model->memory_gib,
                           model->link_generation, FULL_WIDTH);
    add_rates(scenario, text);
    if (order->has_max_age)
        g_string_append_printf(text, "max_age: %dd\n", MAX_AGE_DAYS);
    if (order->has_max_temperature)
        g_string_append(text, "max_temperature: 85C\n");
    if (order->has_max_spread)
        g_string_append(text, "max_spread: 10%\n");
    if (order->max_errors >= 0)
        g_string_append_printf(text, "max_errors: %d\n", order->max_errors);
    return g_file_set_contents("order.yaml", text->str, -1, error);
}

static bool import_quotes(const Scenario *scenario, const char *gpuvet, GError **error) {
    g_autoptr(GString) text = g_string_new("offer,price,gpu,gpus,servers,tag\n");
    for (int vendor = 1; vendor <= scenario->vendor_count; vendor++)
        g_string_append_printf(text, "v%d,%.0f,%s,%d,%d,vendor=v%d\n", vendor,
                               scenario->prices[vendor], scenario->model->gpu, scenario->node_cards,
                               scenario->node_count / scenario->vendor_count, vendor);
    return g_file_set_contents("quotes.csv", text->str, -1, error) &&
           command_must_succeed(gpuvet, "import quotes.csv", error);
}

// A Slurm job either has whole nodes or shares them, on all its nodes alike.
static bool shares_node(const Visit *visit) {
    bool hides = false;
    for (int slot = 0; slot < visit->server.card_count; slot++)
        hides |= visit->server.cards[slot].is_hidden;
    return hides && visit->settings.under_slurm;
}

static bool can_share_run(const Visit *a, const Visit *b) {
    return shares_node(a) == shares_node(b) && a->step == b->step && a->job == b->job &&
           a->vendor == b->vendor && a->settings.days_ago == b->settings.days_ago &&
           a->settings.is_interrupted == b->settings.is_interrupted &&
           a->settings.forgery == b->settings.forgery;
}

// Writes the run that begins with the visit `first`, and marks the run's visits in `is_written`.
static bool write_run_from(Scenario *scenario, guint first, bool *is_written, Writer *writer,
                           GError **error) {
    const Visit *visit = scenario_visit(scenario, first);
    g_autoptr(GArray) servers = g_array_new(false, false, sizeof(Server));
    for (guint i = first; i < (scenario->runs_span_nodes ? scenario->visits->len : first + 1); i++)
        if (can_share_run(visit, scenario_visit(scenario, i))) {
            g_array_append_vals(servers, &scenario_visit(scenario, i)->server, 1);
            is_written[i] = true;
        }
    const char *const overrides[] = {
        visit->step == STEP_EARLIER ? "tags.when=earlier" : "tags.when=now", NULL};
    g_autoptr(Job) job = job_parse("job.yaml", job_texts[visit->job], overrides, false, error);
    RunSettings settings = visit->settings;
    settings.job = job;
    return job && write_run(writer, &settings, &g_array_index(servers, Server, 0),
                            (int)servers->len, scenario->noise, &scenario->random, error);
}

static bool has_runs(const Scenario *scenario, int vendor) {
    for (guint i = 0; i < scenario->visits->len; i++)
        if (scenario_visit(scenario, i)->vendor == vendor)
            return true;
    return false;
}

static bool write_database(Scenario *scenario, int vendor, const char *path, GError **error) {
    g_autofree bool *is_written = g_new0(bool, scenario->visits->len);
    g_autoptr(Writer) writer = writer_open(path, schema_migrations, error);
    bool ok = writer != NULL;
    for (Step step = 0; step < STEP_COUNT; step++)
        for (guint i = 0; ok && i < scenario->visits->len; i++) {
            const Visit *visit = scenario_visit(scenario, i);
            if (visit->step == step && visit->vendor == vendor && !is_written[i])
                ok = write_run_from(scenario, i, is_written, writer, error);
        }
    return ok;
}

bool write_files(Scenario *scenario, const char *gpuvet, GError **error) {
    bool ok = g_file_set_contents("main.yaml", job_texts[JOB_MAIN], -1, error) &&
              write_order(scenario, error) &&
              (!has_runs(scenario, 0) || write_database(scenario, 0, "gpuvet.db", error));
    for (int vendor = 1; ok && has_runs(scenario, vendor); vendor++) {
        g_autofree char *path = g_strdup_printf("v%d.db", vendor);
        g_autofree char *merge = g_strdup_printf("merge %s --tag vendor=v%d", path, vendor);
        ok = write_database(scenario, vendor, path, error) &&
             command_must_succeed(gpuvet, merge, error);
    }
    return ok && (!scenario->vendor_count || import_quotes(scenario, gpuvet, error));
}
