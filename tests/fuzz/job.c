// Fuzzes the parser of job files. Each leading line that begins with "--set " is an override.
#include "spec/job.h"
#include "support/fuzz.h"

#include <string.h>

// A worker gets the parameters as JSON, and must read them again.
static void assert_can_be_sent(const Case *c) {
    g_autoptr(json_t) sent = params_to_json(c->benchmark->params, c->params);
    g_autoptr(json_t) conditions = conditions_changed(c->conditions);
    Value params[MAX_PARAMS], read_conditions[CONDITION_COUNT];
    g_assert(params_from_json(c->benchmark->params, sent, params, NULL));
    g_assert(params_from_json(condition_params, conditions, read_conditions, NULL));
}

void fuzz_text(const char *text) {
    g_autoptr(GPtrArray) overrides = g_ptr_array_new_with_free_func(g_free);
    while (g_str_has_prefix(text, "--set ")) {
        text += strlen("--set ");
        const size_t length = strcspn(text, "\n");
        g_ptr_array_add(overrides, g_strndup(text, length));
        text += length + (text[length] == '\n');
    }
    g_ptr_array_add(overrides, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Job) job =
        job_parse("job.yaml", text, (const char *const *)overrides->pdata, true, &error);
    assert_result_or_reason(job, error);
    if (!job)
        return;
    g_assert(job->cases->len > 0 && job_time_bound(job, 2, USUAL_GPUS).worst > 0);
    assert_can_be_sent(job_case(job, 0));
    assert_can_be_sent(job_case(job, job->cases->len - 1));
}
