#include "analysis/measurement_set.h"

#include "analysis/fixed_cost.h"
#include "registry.h"
#include "store/catalogue.h"
#include "store/gpu_names.h"

#include <math.h>

// A MIG slice of a GPU counts as a model of its own.
#define MODEL_NAME                                                                                 \
    "iif(device_id GLOB 'MIG-*', device || ' (slice)', coalesce(catalogue_name, device))"
#define DEVICE_MODELS "(SELECT device_key, " MODEL_NAME " AS card FROM devices)"

static const char measurements_sql[] =
    "SELECT card, benchmark, params, workload_key, workload, backend, changed_conditions AS "
    "conditions, members, unit,"
    "  backend || coalesce(' with ' || json_extract(params, '$.library'), '') AS tool, "
    "figure_origin AS origin,"
    "  json_extract(params, '$.library') AS library,"
    "  count(*) AS devices, avg(rate) AS rate, avg(rate_low) AS rate_low, avg(rate_high) AS "
    "rate_high,"
    "  avg(rate * seconds) AS amount, max(instr(flags, 'in_cache')) > 0 AS is_cached,"
    "  max(instr(flags, 'above_limit') AND NOT instr(flags, 'in_cache') OR instr(flags, "
    "'timers_differ')) AS is_doubtful,"
    "  json_extract(changed_conditions, '$.host_share') AS host_share,"
    "  json_extract(changed_conditions, '$.cache') IS NOT NULL AS is_cold,"
    "  json_remove(changed_conditions, '$.duration', '$.cache', '$.concurrency', '$.spread') IN "
    "('{}', '{\"numa\":\"any\"}')"
    // CLBlast's rate shows how well it was tuned, and would misprice a card beside one with cuBLAS.
    "  AND json_extract(params, '$.library') IS NOT 'clblast'"
    "  AND (members = 1 OR json_extract(changed_conditions, '$.concurrency') IS NOT 'cluster'"
    "       OR benchmark IN ('collective', 'fft_distributed')) AS "
    "is_plain "
    "FROM all_figures JOIN " DEVICE_MODELS
    " USING (device_key) WHERE slots = 1 AND NOT instr(flags, 'whole_team') "
    "GROUP BY card, benchmark, params, backend, changed_conditions, members, origin "
    "ORDER BY card, benchmark, min(flops), min(bytes), params";

static const char devices_sql[] =
    "SELECT " MODEL_NAME
    " AS gpu, max(compute_units) AS multiprocessors, max(clock_mhz) AS boost_mhz,"
    "  max(CASE WHEN vendor LIKE '%NVIDIA%' THEN 'NVIDIA' WHEN vendor LIKE 'Advanced Micro%' THEN "
    "'AMD' END) AS vendor,"
    "  max(kind = 'cpu') AS cpus, max(power_limit_watts) AS watts,"
    "  max(peak_fp32_gflops) AS fp32_gflops, max(peak_fp64_gflops) AS fp64_gflops, "
    "max(peak_memory_gbs) AS memory_gbs,"
    "  max(memory_bytes) / 1073741824.0 AS memory_gib, max(cache_bytes) / 1048576.0 AS l2_mib,"
    "  max(coalesce(generation, max_generation)) AS pcie_generation, max(coalesce(width, "
    "max_width)) AS pcie_width "
    "FROM devices JOIN (SELECT device_key, generation, width, max_generation, max_width FROM "
    "main.links) USING (device_key) GROUP BY 1";

static GpuModel *add_model(GHashTable *models, const json_t *row) {
    GpuModel *model = g_new(GpuModel, 1);
    *model = gpu_model_from_json(row);
    g_hash_table_replace(models, model->gpu, model);
    return model;
}

static void raise_peak(json_t *peaks, const char *key, double rate) {
    json_put(peaks, key, json_real(fmax(json_number_at(peaks, key), rate)));
}

static json_t *measured_peaks(const json_t *rows, const char *model) {
    json_t *peaks = json_object();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const char *key = json_text_at(row, "workload_key");
        if (!g_str_equal(json_text_at(row, "card"), model))
            continue;
        if (g_str_has_prefix(key, "flops/"))
            raise_peak(peaks, g_str_has_suffix(key, "fp64") ? "fp64_gflops" : "fp32_gflops",
                       json_number_at(row, "rate"));
        else if (g_str_has_prefix(key, "stream/") && json_number_at(row, "is_cached") == 0)
            raise_peak(peaks, "memory_gbs", json_number_at(row, "rate") / USUAL_MEMORY_SHARE);
    }
    return peaks;
}

// A measured GPU gets the PCIe link and the power limit that it ran with, which may be below its
// data sheet's.
static void add_device(MeasurementSet *measurements, json_t *device) {
    const char *name = json_text_at(device, "gpu");
    json_t *catalogue_row = gpu_model_find(measurements->catalogue, name, NULL);
    g_autoptr(json_t) columns =
        catalogue_row ? json_copy(catalogue_row) : measured_peaks(measurements->rows, name);
    json_object_update_missing(columns, device);
    for (const char *const *key =
             (const char *const[]){"gpu", "pcie_generation", "pcie_width", "watts", NULL};
         *key; key++)
        json_object_set(columns, *key, json_object_get(device, *key));
    if (!catalogue_row)
        json_object_update(columns, device);
    add_model(measurements->models, columns)->is_cpu = json_number_at(device, "cpus") > 0;
}

// Returns false for a benchmark or parameter that this release does not know.
static bool measurement_from_row(json_t *row, const GpuModel *model, Measurement *measurement) {
    g_autoptr(json_t) given = json_loads(json_text_at(row, "params"), 0, NULL);
    const Benchmark *benchmark = benchmark_find(json_text_at(row, "benchmark"), NULL);
    Value params[MAX_PARAMS];
    json_object_del(given, "library");
    if (!benchmark || !model || !params_from_json(benchmark->params, given, params, NULL))
        return false;
    WorkModel work = benchmark->work(params, &nominal_device);
    const double amount = json_number_at(row, "amount"),
                 seconds = amount / json_number_at(row, "rate");
    const double scale = amount * benchmark->unit_size / work.amount;
    work.amount *= scale;
    work.flops *= scale;
    work.memory_bytes *= scale;
    work.footprint = json_number_at(row, "is_cold") > 0 ? 0 : work.footprint * scale;
    const bool has_interval = json_number_at(row, "rate_low") > 0;
    *measurement =
        (Measurement){row,
                      benchmark,
                      {model, work, seconds, .is_program = benchmark->describe_program != NULL,
                       .is_doubtful = json_number_at(row, "is_doubtful") > 0,
                       .library = json_string_value(json_object_get(row, "library"))},
                      .low = has_interval ? amount / json_number_at(row, "rate_high") : seconds,
                      .high = has_interval ? amount / json_number_at(row, "rate_low") : seconds,
                      .amount = amount,
                      .to_nominal = 1 / scale,
                      .members = (int)json_number_at(row, "members"),
                      .is_plain = json_number_at(row, "is_plain") != 0};
    return isnormal(seconds) && isnormal(scale);
}

// The smallest share shows the host's part best.
static void note_slowed_runs(Measurement *program, const MeasurementSet *measurements) {
    const GPtrArray *runs =
        measurement_set_for_workload(measurements, measurement_string(program, "workload_key"));
    for (guint i = 0; i < runs->len; i++) {
        const Measurement *other = runs->pdata[i];
        const double share = json_number_at(other->row, "host_share");
        if (share > 0 && other->members == 1 && other->observed.model == program->observed.model &&
            (program->observed.host_share == 0 || share < program->observed.host_share)) {
            program->observed.host_share = share;
            program->observed.slowed_seconds = other->observed.seconds;
        }
    }
}

static void measurement_free(void *measurement) {
    json_decref(((Measurement *)measurement)->row);
    g_free(measurement);
}

Measurement *measurement_set_add(MeasurementSet *measurements, json_t *row, const GpuModel *model) {
    g_autofree Measurement *measurement = g_new(Measurement, 1);
    if (!measurement_from_row(row, model, measurement))
        return NULL;
    json_incref(row);
    const char *key = json_text_at(row, "workload_key");
    if (!measurement_set_for_workload(measurements, key))
        g_hash_table_insert(measurements->by_workload, (char *)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(measurements->by_workload, key), measurement);
    g_ptr_array_add(measurements->items, measurement);
    return g_steal_pointer(&measurement);
}

static bool load_failures(MeasurementSet *measurements, Database *database, GError **error) {
    g_autoptr(json_t) rows = database_select(
        database,
        "SELECT DISTINCT card || char(9) || workload_key AS key FROM results JOIN " DEVICE_MODELS
        " USING (device_key) "
        "WHERE status NOT IN ('ok', 'skipped')",
        NULL, error);
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_put(measurements->failures, json_text_at(json_array_get(rows, i), "key"), json_true());
    return rows != NULL;
}

MeasurementSet *measurement_set_load(Database *database, GError **error) {
    g_autoptr(MeasurementSet) measurements = g_new(MeasurementSet, 1);
    *measurements = (MeasurementSet){
        .failures = json_object(),
        .models = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .items = g_ptr_array_new_with_free_func(measurement_free),
        .data_sheets = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .by_workload = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                             (GDestroyNotify)g_ptr_array_unref)};
    g_autoptr(json_t) devices = database_select(database, devices_sql, NULL, error);
    if (!devices || !(measurements->catalogue = catalogue_models(database, error)) ||
        !(measurements->rows = database_select(database, measurements_sql, NULL, error)) ||
        !load_failures(measurements, database, error))
        return NULL;
    gpu_models_add_design_years(measurements->catalogue);
    for (size_t i = 0; i < json_array_size(devices); i++)
        add_device(measurements, json_array_get(devices, i));
    for (size_t i = 0; i < json_array_size(measurements->rows); i++) {
        json_t *row = json_array_get(measurements->rows, i);
        measurement_set_add(measurements, row,
                            g_hash_table_lookup(measurements->models, json_text_at(row, "card")));
    }
    for (guint i = 0; i < measurements->items->len; i++)
        if (measurement_at(measurements, i)->observed.is_program &&
            measurement_is_basis(measurement_at(measurements, i)))
            note_slowed_runs(measurements->items->pdata[i], measurements);
    find_fixed_costs(measurements->items);
    return g_steal_pointer(&measurements);
}

void measurement_set_free(MeasurementSet *measurements) {
    json_decref(measurements->catalogue);
    json_decref(measurements->rows);
    json_decref(measurements->failures);
    g_hash_table_unref(measurements->models);
    g_hash_table_unref(measurements->data_sheets);
    g_ptr_array_unref(measurements->items);
    g_hash_table_unref(measurements->by_workload);
    g_clear_pointer(&measurements->reference_results, g_array_unref);
    g_free(measurements);
}

static gboolean has_name(void *key, void *model G_GNUC_UNUSED, void *name) {
    return g_ascii_strcasecmp(key, name) == 0;
}

const GpuModel *measurement_set_model(MeasurementSet *measurements, const char *name,
                                      GError **error) {
    const GpuModel *device = g_hash_table_find(measurements->models, has_name, (char *)name);
    const json_t *catalogue_row =
        device ? NULL : gpu_model_find(measurements->catalogue, name, error);
    if (!catalogue_row)
        return device;
    const GpuModel *model =
        g_hash_table_lookup(measurements->models, json_text_at(catalogue_row, "gpu"));
    return model ? model : add_model(measurements->models, catalogue_row);
}

const GpuModel *measurement_set_data_sheet(MeasurementSet *measurements, const char *name,
                                           GError **error) {
    const GpuModel *model = measurement_set_model(measurements, name, error);
    const GpuModel *sheet =
        model ? g_hash_table_lookup(measurements->data_sheets, model->gpu) : NULL;
    const json_t *catalogue_row =
        model && !sheet ? gpu_model_find(measurements->catalogue, model->gpu, NULL) : NULL;
    if (!catalogue_row)
        return sheet ? sheet : model;
    sheet = g_hash_table_lookup(measurements->data_sheets, json_text_at(catalogue_row, "gpu"));
    return sheet ? sheet : add_model(measurements->data_sheets, catalogue_row);
}
