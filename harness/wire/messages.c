#include "wire/messages.h"

#include "base/statistics.h"
#include "base/text.h"
#include "registry.h"

static const Field outcome_fields[] = {
    FIELD(Outcome, reason),         FIELD(Outcome, stopped),      FIELD(Outcome, cores),
    FIELD(Outcome, wall_seconds),   FIELD(Outcome, load_start),   FIELD(Outcome, load_end),
    FIELD(Outcome, sampling_start), FIELD(Outcome, sampling_end), {0},
};

static const Field metric_fields[] = {
    FIELD(Metric, name), FIELD(Metric, value), FIELD(Metric, unit), {0}};

static const Field inventory_fields[] = {FIELD(Inventory, problem),
                                         FIELD(Inventory, is_broken),
                                         FIELD(Inventory, versions),
                                         FIELD(Inventory, fft_library),
                                         {0}};

json_t *message_new(const char *type) {
    return json_pack("{ss}", "type", type);
}

bool message_is(const json_t *message, const char *type) {
    return g_str_equal(json_text_at(message, "type"), type);
}

json_t *task_to_message(const Task *task) {
    json_t *message = message_new("measure");
    json_object_set_new(message, "backend", json_string(backend_names[task->backend]));
    json_object_set_new(message, "device", fields_to_json(device_fields, &task->device));
    json_object_set_new(message, "benchmark", json_string(task->benchmark->name));
    json_object_set_new(message, "params", params_to_json(task->benchmark->params, task->params));
    json_object_set_new(message, "measure", fields_to_json(measure_fields, &task->measure));
    json_object_set_new(message, "together", json_boolean(task->together));
    return message;
}

bool task_from_message(const json_t *message, Task *task, GError **error) {
    const int backend = name_index(backend_names, json_text_at(message, "backend"));
    if (backend < 0 || backend >= BACKEND_COUNT)
        return FAIL(error, ERROR_FAILED, "a task names no back end");
    *task = (Task){.backend = (BackendId)backend,
                   .benchmark = benchmark_find(json_text_at(message, "benchmark"), error),
                   .together = json_is_true(json_object_get(message, "together"))};
    return task->benchmark &&
           params_from_json(task->benchmark->params, json_object_get(message, "params"),
                            task->params, error) &&
           fields_from_json(device_fields, json_object_get(message, "device"), &task->device,
                            error) &&
           fields_from_json(measure_fields, json_object_get(message, "measure"), &task->measure,
                            error);
}

json_t *outcome_to_message(const Outcome *outcome) {
    json_t *samples = json_array(), *metrics = json_array();
    for (size_t i = 0; i < outcome->sample_count; i++)
        json_array_append_new(samples, json_real(outcome->samples[i]));
    for (size_t i = 0; i < outcome->metric_count; i++)
        json_array_append_new(metrics, fields_to_json(metric_fields, &outcome->metrics[i]));
    json_t *message = fields_to_json(outcome_fields, outcome);
    json_object_set_new(message, "type", json_string("outcome"));
    json_object_set_new(message, "status", json_string(status_names[outcome->status]));
    json_object_set_new(message, "samples", samples);
    json_object_set_new(message, "metrics", metrics);
    return message;
}

bool outcome_from_message(const json_t *message, Outcome *outcome, GError **error) {
    const json_t *samples = json_object_get(message, "samples");
    const json_t *metrics = json_object_get(message, "metrics");
    const int status = name_index(status_names, json_text_at(message, "status"));
    *outcome = (Outcome){.status = STATUS_ERROR};
    if (status < 0 || json_array_size(samples) > MAX_SAMPLES ||
        json_array_size(metrics) > MAX_METRICS)
        return FAIL(error, ERROR_FAILED, "the worker's answer is malformed");
    if (status == STATUS_OK && json_array_size(samples) < FEWEST_SAMPLES)
        return FAIL(error, ERROR_FAILED, "the worker answered ok without enough samples");
    outcome->status = (Status)status;

    for (; outcome->sample_count < json_array_size(samples); outcome->sample_count++) {
        const double seconds = json_number_value(json_array_get(samples, outcome->sample_count));
        if (seconds < 1e-15)
            return FAIL(error, ERROR_FAILED, "the worker sent a sample of %g seconds", seconds);
        outcome->samples[outcome->sample_count] = seconds;
    }
    for (size_t i = 0; i < json_array_size(metrics); i++) {
        Metric metric = {0};
        if (!fields_from_json(metric_fields, json_array_get(metrics, i), &metric, error))
            return false;
        outcome_add_metric(outcome, metric.name, metric.value, metric.unit);
    }
    return fields_from_json(outcome_fields, message, outcome, error);
}

json_t *inventory_to_message(const Inventory *inventory) {
    json_t *message = fields_to_json(inventory_fields, inventory);
    json_object_set_new(message, "type", json_string("inventory"));
    json_object_set_new(message, "devices", records_to_json(device_fields, inventory->devices));
    return message;
}

bool inventory_from_message(const json_t *message, Inventory *inventory, GError **error) {
    return records_from_json(device_fields, json_object_get(message, "devices"), inventory->devices,
                             error) &&
           fields_from_json(inventory_fields, message, inventory, error);
}
