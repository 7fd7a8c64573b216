// Computes the digests by which a resumed run recognises the same case and the same job.
#include "base/digest.h"
#include "spec/job.h"

int64_t case_digest(const Case *c) {
    g_autofree char *params = params_label(c->benchmark->params, c->params);
    // The defaults are spelt as format 1 had them, so that its runs can be resumed.
    g_autofree char *changed = conditions_changed_label(c->conditions);
    const char *conditions = changed[0] ? changed : "concurrency=alone";
    const MeasureOptions *measure = &c->measure;
    g_autofree char *text = g_strdup_printf(
        "%s/%d %s %s %s %.12g %.12g %d %.12g", c->benchmark->name, c->benchmark->version, params,
        conditions, backend_names[c->backend], measure->max_time, measure->target_ci,
        measure->min_samples, measure->timeout);
    return text_digest(text);
}

char *job_fingerprint(const Job *job) {
    uint64_t sum = 0; // so that the order of the cases does not matter
    for (guint i = 0; i < job->cases->len; i++)
        sum += (uint64_t)case_digest(job_case(job, i));
    return g_strdup_printf("%u cases %016" G_GINT64_MODIFIER "x, %d times", job->cases->len, sum,
                           job->repeats);
}
