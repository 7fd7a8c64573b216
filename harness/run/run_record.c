#include "run/run_record.h"

#include "base/files.h"
#include "base/identity.h"
#include "base/text.h"
#include "slurm/environment.h"
#include "store/catalogue.h"

static bool find_run(Ledger *ledger, Database *database, const char *fingerprint, GError **error) {
    const Resumption *resumption = &ledger->resumption;
    PastRun *run = &ledger->run;
    g_autofree char *host = host_id();
    if (!(resumption->resume[0] ? history_find_named(database, resumption->resume, run, error)
                                : history_find_unfinished(database, fingerprint, host,
                                                          resumption->retry_failed, run, error)))
        return false;
    if (run->row && !g_str_equal(run->fingerprint, fingerprint))
        return FAIL(error, ERROR_INPUT,
                    "run %.8s had other cases, repeats or measure than this job; `gpuvet query "
                    "\"SELECT run_id, spec, overrides FROM runs\"` shows what it ran",
                    run->uuid);
    // The job's own file would know nothing of what is done here, and would do it again.
    g_autofree char *folder = submission_folder(ledger->writer->file, run->submission_id);
    if (run->submission_id[0] && g_file_test(folder, G_FILE_TEST_IS_DIR))
        return FAIL(error, ERROR_INPUT,
                    "run %.8s belongs to a submission: use gpuvet submit --resume=%.8s", run->uuid,
                    run->submission_id);
    g_autofree char *owner = process_describe(run->owner);
    return !run->is_running || process_state(run->owner) != PROCESS_ALIVE ||
           FAIL(error, ERROR_FAILED, "run %.8s is still running, in %s", run->uuid, owner);
}

bool ledger_choose(Ledger *ledger, Writer *writer, const Job *job, Resumption resumption,
                   GError **error) {
    *ledger = (Ledger){.writer = writer, .resumption = resumption};
    g_autofree char *owner = process_id(), *fingerprint = job_fingerprint(job);
    SET_TEXT(ledger->owner, owner);
    if (resumption.resume &&
        !(writer_begin(writer, error) &&
          writer_end(writer, find_run(ledger, writer->database, fingerprint, error), error)))
        return false;
    ledger->is_resumed = ledger->run.row != 0;
    if (ledger->is_resumed)
        return true;
    if (resumption.resume)
        notice("%s has no unfinished run of these cases, so a new one starts", writer->path);
    g_autofree char *uuid = g_uuid_string_random();
    SET_TEXT(ledger->run.uuid, uuid);
    SET_TEXT(ledger->run.fingerprint, fingerprint);
    return true;
}

static bool record_node(const Ledger *ledger, Schedule *schedule, const Node *node,
                        GError **error) {
    Database *database = ledger->writer->database;
    g_autoptr(json_t) backends = survey_describe(cluster_survey(schedule->cluster, node->members));
    int64_t host = 0;
    if (!record_host(database, ledger->run.row, &node->host, node->saw_all, backends, &host,
                     error) ||
        !record_topology(database, host, node->topology, error))
        return false;
    for (guint a = 0; a < node->assignments->len; a++) {
        Assignment *assignment = node_assignment(node, a);
        const DeviceRecord device = {node_device(node, assignment->index), assignment->index,
                                     node->topology};
        if (!record_device(database, host, &device, &assignment->row, error) ||
            (ledger->is_resumed &&
             !history_pieces(database, assignment->row, schedule_remember, schedule, error)))
            return false;
    }
    return true;
}

static bool record_plan(const Ledger *ledger, Schedule *schedule, GError **error) {
    schedule_count(schedule);
    for (guint n = 0; n < schedule->cluster->nodes->len; n++) {
        const Node *node = cluster_node(schedule->cluster, n);
        for (guint a = 0; a < node->assignments->len; a++)
            if (!record_missing(ledger->writer->database, node_assignment(node, a)->row,
                                node_assignment(node, a)->missing, error))
                return false;
    }
    return catalogue_identify_devices(ledger->writer->database, error);
}

static bool record_remark(const Ledger *ledger, const Remark *remark, GError **error) {
    const ProblemRecord problem = {remark->host_id, remark->host, remark->device_id,
                                   (int)remark->status, remark->text};
    return remark->status == EXIT_OK ||
           record_problem(ledger->writer->database, ledger->run.row, &problem, error);
}

static bool remark_on_gone_devices(const Ledger *ledger, GArray *remarks, GError **error) {
    g_autoptr(json_t) gone = find_gone_devices(ledger->writer->database, ledger->run.row, error);
    for (size_t i = 0; i < json_array_size(gone); i++) {
        const json_t *device = json_array_get(gone, i);
        Remark remark = {.status = EXIT_INCOMPLETE};
        SET_TEXT(remark.host, json_text_at(device, "host"));
        SET_TEXT(remark.host_id, json_text_at(device, "host_id"));
        SET_TEXT(remark.device_id, json_text_at(device, "device_id"));
        remark.text =
            g_strdup_printf("%s %s is missing: %s", json_text_at(device, "name"), remark.device_id,
                            json_object_get(device, "host_is_here")
                                ? "it was there before the run was resumed"
                                : "the run was resumed without its node, before it was done");
        g_array_append_val(remarks, remark);
    }
    return gone != NULL;
}

static bool record_opening(Ledger *ledger, Schedule *schedule, GArray *remarks, GError **error) {
    const Cluster *cluster = schedule->cluster;
    const Job *job = schedule->job;
    const SlurmContext slurm = slurm_context();
    const RunRecord run = {.uuid = ledger->run.uuid,
                           .job = job->name,
                           .spec = job->text,
                           .fingerprint = ledger->run.fingerprint,
                           .owner = ledger->owner,
                           .tags = job->tags,
                           .overrides = job->overrides,
                           .ranks = cluster->ranks,
                           .nodes = (int)cluster->nodes->len,
                           .slurm_job_id = slurm.job_id,
                           .submission_id = slurm.submission_id,
                           .submission_job = slurm.submission_job,
                           .mpi_version = schedule->comm->mpi_version};
    schedule->retry_failed = ledger->resumption.retry_failed;
    bool ok = record_run(ledger->writer->database, &run, &ledger->run.row, error);
    for (guint n = 0; ok && n < cluster->nodes->len; n++)
        ok = record_node(ledger, schedule, cluster_node(cluster, n), error);
    ok = ok && record_plan(ledger, schedule, error) &&
         remark_on_gone_devices(ledger, remarks, error);
    for (guint i = 0; ok && i < remarks->len; i++)
        ok = record_remark(ledger, &g_array_index(remarks, Remark, i), error);
    return ok;
}

bool ledger_open(Ledger *ledger, Schedule *schedule, GArray *remarks, GError **error) {
    return writer_begin(ledger->writer, error) &&
           writer_end(ledger->writer, record_opening(ledger, schedule, remarks, error), error);
}

// Whether a run on another host is dead cannot be told from here. So whoever resumes a run takes it
// over, and the earlier owner stops at its next commit.
static bool begin_as_owner(const Ledger *ledger, GError **error) {
    return writer_begin(ledger->writer, error) &&
           (require_owner(ledger->writer->database, ledger->run.row, ledger->owner, error) ||
            writer_end(ledger->writer, false, error));
}

bool ledger_add_results(Ledger *ledger, const ResultRecord *results, size_t count, GError **error) {
    if (!begin_as_owner(ledger, error))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = record_result(ledger->writer->database, &results[i], error);
    return writer_end(ledger->writer, ok, error);
}

bool ledger_add_problem(Ledger *ledger, const Remark *remark, GError **error) {
    return begin_as_owner(ledger, error) &&
           writer_end(ledger->writer, record_remark(ledger, remark, error), error);
}

bool ledger_close(Ledger *ledger, bool complete, RunTotals *totals, GError **error) {
    Writer *writer = ledger->writer;
    return begin_as_owner(ledger, error) &&
           writer_end(writer,
                      record_run_end(writer->database, ledger->run.row, complete, error) &&
                          history_totals(writer->database, ledger->run.row, totals, error),
                      error);
}
