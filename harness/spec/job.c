#include "spec/job.h"

#include "base/pairing.h"
#include "spec/builtin_jobs.h"
#include "spec/entry.h"
#include "spec/keys.h"
#include "spec/override.h"
#include "spec/yaml_read.h"

#include <string.h>

enum {
    BENCHMARKS,
    NAME,
    TAGS,
    DEVICES,
    SHARE_DEVICES,
    SKIP_BUSY_DEVICES,
    TELEMETRY,
    REPEATS,
    SLURM,
    SETTINGS
};

const Key job_keys[] = {
    [BENCHMARKS] = {"benchmarks", KEY_SECTION,
                    "A list of entries, each with a benchmark and its parameters"},
    [NAME] = {"name", KEY_TEXT, "The job's name (default: the file's name)"},
    [TAGS] = {"tags", KEY_SECTION, "Labels to store with the run, such as {vendor: acme}"},
    [DEVICES] =
        {"devices", KEY_SECTION,
         "The devices to use: auto, gpu, cpu, all, or a list of indices, ids or PCI addresses"},
    [SHARE_DEVICES] = {"share_devices", KEY_SWITCH,
                       "Whether ranks share devices when there are more ranks than devices"},
    [SKIP_BUSY_DEVICES] = {"skip_busy_devices", KEY_SWITCH,
                           "Whether a card that another process is using is left out"},
    [TELEMETRY] = {"telemetry", KEY_SWITCH, "Whether the cards' sensors are read during each case"},
    [REPEATS] = {"repeats", KEY_COUNT, "How many times to run all the cases", 1, 100000},
    [SLURM] = {"slurm", KEY_SECTION,
               "The resources that gpuvet submit requests from Slurm; gpuvet run ignores them"},
    {0},
};

static bool read_tags(const YamlNode *node, json_t *tags, GError **error) {
    if (node->kind != YAML_MAP)
        return FAIL_AT(error, node->location, "tags must be a map, such as {vendor: acme}");
    for (size_t i = 0; i < yaml_count(node); i++) {
        const char *key = read_text(yaml_key(node, i), "a tag's key", error);
        const char *value = key ? read_text(yaml_value(node, i), key, error) : NULL;
        if (!value)
            return false;
        json_put(tags, key, json_text(value));
    }
    return true;
}

static bool read_name(const YamlNode *node, Job *job, GError **error) {
    if (node) {
        job->name = g_strdup(read_text(node, "name", error));
        return job->name != NULL;
    }
    job->name = g_utf8_make_valid(job->file_name, -1);
    char *extension = strrchr(job->name, '.');
    if (extension && extension != job->name)
        *extension = '\0';
    return true;
}

static bool read_job(const YamlNode *root, bool with_slurm, Job *job, GError **error) {
    const char *keys[SETTINGS + SETTING_KEYS + 1];
    const YamlNode *given[G_N_ELEMENTS(keys)];
    name_keys(job_keys, keys);
    name_setting_keys(keys + SETTINGS);
    if (!read_keys(root, "a job", keys, given, error))
        return false;
    if (!given[BENCHMARKS])
        return FAIL_AT(error, root->location, "a job needs 'benchmarks'");
    return read_name(given[NAME], job, error) &&
           (!given[TAGS] || read_tags(given[TAGS], job->tags, error)) &&
           (!given[DEVICES] ||
            device_filters_read(given[DEVICES], &job->devices, job->device_filters, error)) &&
           read_switch(given[SHARE_DEVICES], "share_devices", &job->share_devices, error) &&
           read_switch(given[SKIP_BUSY_DEVICES], "skip_busy_devices", &job->skip_busy_devices,
                       error) &&
           read_switch(given[TELEMETRY], "telemetry", &job->telemetry, error) &&
           read_count_of(given[REPEATS], &job_keys[REPEATS], &job->repeats, error) &&
           (!with_slurm || (job->slurm = slurm_read(given[SLURM], error))) &&
           read_entries(given[BENCHMARKS], given + SETTINGS, job, error);
}

Job *job_parse(const char *path, const char *text, const char *const *overrides, bool with_slurm,
               GError **error) {
    g_autoptr(Job) job = g_new(Job, 1);
    *job = (Job){.file_name = g_path_get_basename(path),
                 .text = g_strdup(text),
                 .tags = json_object(),
                 .overrides = json_array(),
                 .device_filters = g_array_new(false, false, sizeof(DeviceFilter)),
                 .repeats = 1,
                 .telemetry = true,
                 .cases = g_ptr_array_new_with_free_func(g_free)};
    g_auto(YamlDocument) document;
    yaml_document_init(&document);
    const YamlNode *root = yaml_document_parse(&document, (FileLocation){path, 1, 1}, text, error);
    for (; root && root->kind == YAML_MAP && overrides && *overrides; overrides++) {
        json_array_append_new(job->overrides, json_text(*overrides));
        root = override_apply(&document, root, *overrides, error);
    }
    return root && read_job(root, with_slurm, job, error) ? g_steal_pointer(&job) : NULL;
}

Job *job_load(const char *path, const char *const *overrides, bool with_slurm, GError **error) {
    g_autoptr(BuiltinJob) builtin = builtin_job_for(path);
    g_autofree char *text =
        builtin ? builtin_job_text(builtin, builtin->folder) : read_user_file(path, error);
    if (!text) {
        suggest_builtin_job_for(path, error);
        return NULL;
    }
    return job_parse(builtin ? builtin->path : path, text, overrides, with_slurm, error);
}

static double rounds_among(const Case *c, int members) {
    const double all = MAX(pairing_rounds((guint)members), 1),
                 most = benchmark_rounds(c->benchmark, c->params);
    return most > 0 ? MIN(all, most) : all;
}

static double all_pairs_runs(const Case *c, int nodes, int devices) {
    const Value concurrency = c->conditions[CONDITION_CONCURRENCY];
    if (concurrency.real > 1)
        return devices * rounds_among(c, (int)MIN(concurrency.real, devices));
    if (nodes == 1 || concurrency.whole == CONCURRENCY_NODE)
        return rounds_among(c, devices);
    return rounds_among(c, nodes) * (concurrency.whole == CONCURRENCY_ALONE ? devices : 1);
}

// How often a node of so many devices has to run the case, at most.
static double group_runs_for(const Case *c, int nodes, int devices) {
    const Value concurrency = c->conditions[CONDITION_CONCURRENCY];
    const Partner partner = benchmark_partner(c->benchmark, c->params);
    // Without a number, a case for all of a node's devices runs once, as a launch does.
    if (partner == PARTNER_LAUNCH ||
        (partner_takes_node(partner) && concurrency.whole == CONCURRENCY_ALONE &&
         concurrency.real == 0))
        return 1;
    if (partner == PARTNER_EACH && concurrency.whole != CONCURRENCY_PAIRS)
        return all_pairs_runs(c, nodes, devices);
    const double pairs = MAX(devices * (devices - 1.0) / 2, 1);
    const double group_runs[] = {[CONCURRENCY_ALONE] =
                                     partner == PARTNER_PEER ? 2 * pairs : devices,
                                 [CONCURRENCY_PAIRS] = pairs,
                                 [CONCURRENCY_NODE] = 1,
                                 [CONCURRENCY_CLUSTER] = 1};
    // A numeric concurrency may need as many group runs as `alone`. With pairs, the odd device out
    // needs a second round.
    return group_runs[concurrency.whole] * (partner == PARTNER_PAIR ? 2 : 1);
}

TimeBound job_time_bound(const Job *job, int nodes, int devices) {
    const double set_up_seconds = 5;
    TimeBound bound = {0};
    for (guint i = 0; i < job->cases->len; i++) {
        const MeasureOptions *measure = &job_case(job, i)->measure;
        const double group_runs = group_runs_for(job_case(job, i), nodes, devices) * job->repeats;
        const double added = conditions_added_seconds(job_case(job, i)->conditions, measure);
        const double usual = job_case(job, i)->benchmark->describe_program
                                 ? measure->timeout
                                 : measure_sampling_time(measure) + set_up_seconds +
                                       job_case(job, i)->benchmark->usual_seconds;
        bound.allowed += group_runs * (added + MIN(usual, measure->timeout));
        bound.worst += group_runs * (added + measure->timeout);
    }
    return bound;
}

void job_free(Job *job) {
    g_clear_pointer(&job->slurm, slurm_free);
    g_free(job->file_name);
    g_free(job->name);
    g_free(job->text);
    json_decref(job->tags);
    json_decref(job->overrides);
    g_array_unref(job->device_filters);
    g_ptr_array_unref(job->cases);
    g_free(job);
}
