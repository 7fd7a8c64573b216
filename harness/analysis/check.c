#include "analysis/check.h"

#include "base/input.h"
#include "spec/order.h"

static const char tables_sql[] = "CREATE TEMP TABLE case_among_cards (number);"
                                 "CREATE TEMP TABLE ordered (clauses, job, repeats);"
                                 "CREATE TEMP TABLE sent_case (case_digest INTEGER PRIMARY KEY, "
                                 "number, work, is_as_sent, is_on_each_device)";

static bool add_case(Database *database, const Case *sent, guint number,
                     const MeasureOptions *measure, GError **error) {
    Case ran = *sent;
    ran.measure = *measure;
    json_t *work = json_pack("{ss so so}", "benchmark", sent->benchmark->name, "params",
                             params_to_json(sent->benchmark->params, sent->params), "conditions",
                             conditions_changed(sent->conditions));
    const Value concurrency = sent->conditions[CONDITION_CONCURRENCY];
    const bool takes_all =
        concurrency.real == 0 && benchmark_partner(sent->benchmark, sent->params) == PARTNER_NONE;
    g_autoptr(json_t) values = json_pack(
        "{sI si so sb sb}", "digest", (json_int_t)case_digest(&ran), "number", (int)number + 1,
        "work", work, "is_as_sent", measure == &sent->measure, "is_on_each_device", takes_all);
    return database_run(database,
                        "INSERT OR IGNORE INTO temp.sent_case VALUES (:digest, :number, :work, "
                        ":is_as_sent, :is_on_each_device)",
                        values, NULL, error);
}

// Notes a collective among the cards of one node.
static bool note_among_cards(Database *database, const Case *sent, guint number, GError **error) {
    const Partner partner = benchmark_partner(sent->benchmark, sent->params);
    g_autoptr(json_t) values = json_pack("{si}", "number", (int)number + 1);
    return partner != PARTNER_ALL ||
           sent->conditions[CONDITION_CONCURRENCY].whole == CONCURRENCY_CLUSTER ||
           database_run(database, "INSERT INTO temp.case_among_cards VALUES (:number)", values,
                        NULL, error);
}

// A case's digest covers its `measure` options. So each case is also entered with every other
// `measure` in the database, and is found even if the vendor changed those options.
static bool add_job(Database *database, const Job *job, GError **error) {
    g_autoptr(json_t) measures =
        database_select(database, "SELECT DISTINCT measure FROM main.cases", NULL, error);
    for (guint i = 0; measures && i < job->cases->len; i++)
        if (!add_case(database, job_case(job, i), i, &job_case(job, i)->measure, error) ||
            !note_among_cards(database, job_case(job, i), i, error))
            return false;
    for (size_t m = 0; m < json_array_size(measures); m++) {
        g_autoptr(json_t) described =
            json_loads(json_text_at(json_array_get(measures, m), "measure"), 0, NULL);
        MeasureOptions measure = {0};
        fields_from_json(measure_fields, described, &measure, NULL);
        for (guint i = 0; i < job->cases->len; i++)
            if (!add_case(database, job_case(job, i), i, &measure, error))
                return false;
    }
    return measures != NULL;
}

static json_t *read_order(Database *database, const char *order, GError **error) {
    g_autofree char *text = read_user_file(order, error);
    // A device that the catalogue lacks can be ordered by the name that its driver gives.
    g_autoptr(json_t) models =
        text ? database_select(database,
                               "SELECT gpu, aliases, vendor, architecture, memory_gib, "
                               "memory_type, merge_number "
                               "FROM catalogue UNION ALL "
                               "SELECT name, NULL, NULL, NULL, NULL, NULL, 0 FROM device_name "
                               "WHERE card IS NULL "
                               "AND name IN (SELECT device FROM devices WHERE NOT is_imported)",
                               NULL, error)
             : NULL;
    return models ? order_parse(order, text, models, error) : NULL;
}

bool check_fill_tables(Database *database, const char *order, const Job *job, GError **error) {
    g_autoptr(json_t) values = json_object();
    if (!json_put(values, "clauses", order ? read_order(database, order, error) : json_object()))
        return false;
    if (job) {
        json_put(values, "job", json_text(job->name));
        json_put(values, "repeats", json_integer(job->repeats));
    }
    return database_script(database, tables_sql, error) &&
           database_run(database, "INSERT INTO temp.ordered VALUES (:clauses, :job, :repeats)",
                        values, NULL, error) &&
           (!job || add_job(database, job, error));
}

bool check_prepare(const Selection *selection, const char *order, const char *job_path,
                   GError **error) {
    g_autoptr(Job) job = job_path ? job_load(job_path, NULL, false, error) : NULL;
    return (job || !job_path) && check_fill_tables(selection->database, order, job, error);
}
