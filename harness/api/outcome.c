#include "api/outcome.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

const Field measure_fields[] = {FIELD(MeasureOptions, max_time),
                                FIELD(MeasureOptions, target_ci),
                                FIELD(MeasureOptions, min_samples),
                                FIELD(MeasureOptions, timeout),
                                {0}};

const char *const status_names[] = {"ok", "skipped", "wrong", "error", "crashed", "timeout", NULL};
const char *const cause_names[] = {"device",      "setup", "unsupported", "too_large",
                                   "unavailable", "group", NULL};

static void put_metric(Outcome *outcome, const char *name, double value, const char *unit,
                       bool is_evidence) {
    if (!isfinite(value))
        return;
    size_t index = 0;
    while (index < outcome->metric_count && !g_str_equal(outcome->metrics[index].name, name))
        index++;
    g_return_if_fail(index < MAX_METRICS);
    outcome->metric_count = MAX(outcome->metric_count, index + 1);
    Metric *metric = &outcome->metrics[index];
    SET_TEXT(metric->name, name);
    SET_TEXT(metric->unit, unit);
    metric->value = value;
    metric->is_evidence = is_evidence;
}

static void put_fact(Outcome *outcome, const char *name, const char *value, bool is_evidence) {
    size_t index = 0;
    while (index < outcome->fact_count && !g_str_equal(outcome->facts[index].name, name))
        index++;
    if (!value[0] || index == MAX_FACTS)
        return;
    outcome->fact_count = MAX(outcome->fact_count, index + 1);
    SET_TEXT(outcome->facts[index].name, name);
    SET_TEXT(outcome->facts[index].value, value);
    outcome->facts[index].is_evidence = is_evidence;
}

void outcome_add_metric(Outcome *outcome, const char *name, double value, const char *unit) {
    put_metric(outcome, name, value, unit, false);
}

void outcome_add_fact(Outcome *outcome, const char *name, const char *value) {
    put_fact(outcome, name, value, false);
}

void outcome_add_evidence_metric(Outcome *outcome, const char *name, double value,
                                 const char *unit) {
    put_metric(outcome, name, value, unit, true);
}

void outcome_add_evidence_fact(Outcome *outcome, const char *name, const char *value) {
    put_fact(outcome, name, value, true);
}

static void keep_only_evidence(Outcome *outcome) {
    size_t metrics = 0, facts = 0;
    for (size_t i = 0; i < outcome->metric_count; i++)
        if (outcome->metrics[i].is_evidence)
            outcome->metrics[metrics++] = outcome->metrics[i];
    for (size_t i = 0; i < outcome->fact_count; i++)
        if (outcome->facts[i].is_evidence)
            outcome->facts[facts++] = outcome->facts[i];
    outcome->metric_count = metrics;
    outcome->fact_count = facts;
}

void outcome_add_flag(Outcome *outcome, const char *flag) {
    g_strlcat(outcome->flags, outcome->flags[0] ? " " : "", sizeof outcome->flags);
    g_strlcat(outcome->flags, flag, sizeof outcome->flags);
}

void outcome_add_errors(Outcome *outcome, json_t *errors) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (errors, name, value) {
        if (json_is_number(value))
            outcome_add_metric(outcome, name, json_number_value(value), "count");
        else if (json_is_string(value))
            outcome_add_fact(outcome, name, json_string_value(value));
        else if (json_is_true(value))
            outcome_add_flag(outcome, name);
    }
}

static void set_failure(Outcome *outcome, ErrorKind kind, const char *reason) {
    static const struct {
        Status status;
        Cause cause;
    } meanings[] = {
        [ERROR_FAILED] = {STATUS_ERROR, CAUSE_DEVICE},
        [ERROR_INPUT] = {STATUS_ERROR, CAUSE_SETUP},
        [ERROR_SETUP] = {STATUS_ERROR, CAUSE_SETUP},
        [ERROR_UNSUPPORTED] = {STATUS_SKIPPED, CAUSE_UNSUPPORTED},
        [ERROR_TOO_LARGE] = {STATUS_SKIPPED, CAUSE_TOO_LARGE},
        [ERROR_NO_MEMORY] = {STATUS_SKIPPED, CAUSE_UNAVAILABLE},
        [ERROR_NOT_ALLOCATED] = {STATUS_SKIPPED, CAUSE_UNAVAILABLE},
        [ERROR_UNAVAILABLE] = {STATUS_SKIPPED, CAUSE_UNAVAILABLE},
        [ERROR_WRONG] = {STATUS_WRONG, CAUSE_DEVICE},
        [ERROR_CRASHED] = {STATUS_CRASHED, CAUSE_DEVICE},
        [ERROR_TIMEOUT] = {STATUS_TIMEOUT, CAUSE_DEVICE},
        [ERROR_GROUP_ENDED] = {STATUS_SKIPPED, CAUSE_GROUP},
        [ERROR_GROUP_FAILED] = {STATUS_ERROR, CAUSE_GROUP},
        [ERROR_GROUP_WRONG] = {STATUS_WRONG, CAUSE_GROUP},
        [ERROR_GROUP_TIMEOUT] = {STATUS_TIMEOUT, CAUSE_GROUP},
    };
    outcome->status = meanings[kind].status;
    outcome->cause = meanings[kind].cause;
    outcome->sample_count = 0;
    outcome->stopped[0] = outcome->flags[0] = '\0';
    SET_TEXT(outcome->reason, reason);
    if (kind == ERROR_NOT_ALLOCATED)
        outcome_add_flag(outcome, "withheld");
}

void outcome_fail(Outcome *outcome, ErrorKind kind, const char *reason) {
    set_failure(outcome, kind, reason);
    keep_only_evidence(outcome);
}

void outcome_fail_with(Outcome *outcome, const GError *error) {
    outcome_fail(outcome, error_kind(error), error->message);
}

void outcome_overrule(Outcome *outcome, ErrorKind kind, const char *reason) {
    const bool was_lost = strstr(outcome->flags, "gpu_lost") != NULL;
    set_failure(outcome, kind, reason);
    if (was_lost)
        outcome_add_flag(outcome, "gpu_lost");
}
