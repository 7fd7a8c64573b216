// What makes two cases, and two jobs, the same for a resumed run.
#include "spec/job.h"

int64_t case_digest(const Case *c) {
    g_autofree char *params = params_label(c->benchmark->params, c->params);
    g_autofree char *conditions = params_label(condition_params, c->conditions);
    const Measure *measure = &c->measure;
    g_autofree char *text = g_strdup_printf(
        "%s/%d %s %s %s %.12g %.12g %d %.12g", c->benchmark->name, c->benchmark->version, params,
        conditions, backend_names[c->backend], measure->max_time, measure->target_ci,
        measure->min_samples, measure->timeout);
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hex[15] = '\0';
    return g_ascii_strtoll(hex, NULL, 16);
}

char *job_fingerprint(const Job *job) {
    uint64_t sum = 0; // so that the order of the cases does not matter
    for (guint i = 0; i < job->cases->len; i++)
        sum += (uint64_t)case_digest(job_case(job, i));
    return g_strdup_printf("%u cases %016" G_GINT64_MODIFIER "x, %d times", job->cases->len, sum,
                           job->repeats);
}
