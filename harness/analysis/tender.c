#include "analysis/tender.h"

#include "analysis/check.h"
#include "analysis/tender_weights.h"
#include "report/filter.h"
#include "report/rules.h"

static const char tables_sql[] =
    "CREATE TEMP TABLE offer_selection (offer PRIMARY KEY, problem);"
    "CREATE TEMP TABLE offer_host (offer, host_key INTEGER, PRIMARY KEY (offer, host_key)) WITHOUT "
    "ROWID;"
    "CREATE TEMP TABLE offer_device (offer, device_key INTEGER, PRIMARY KEY (offer, device_key)) "
    "WITHOUT ROWID;"
    "CREATE TEMP TABLE offer_case (offer, case_key INTEGER, PRIMARY KEY (offer, case_key)) WITHOUT "
    "ROWID;"
    "CREATE TEMP TABLE sent_workload (number INTEGER PRIMARY KEY, benchmark, params, workload_key, "
    "conditions, conditions_in_words)";

// A selection that cannot be read costs only its own offer the score, since the offer may have come
// in a rival's file.
static bool select_for_offer(const Selection *selection, json_t *offer, GError **error) {
    g_auto(Filter) filter = {0};
    g_autoptr(GError) problem = NULL;
    const char *name = json_text_at(offer, "offer");
    const Selection whole = {.database = selection->database, .until = selection->until};
    if (!filter_read(&whole, json_text_at(offer, "selection"), &filter, &problem))
        json_put(offer, "problem", json_text(problem->message));
    g_autofree char *sql = format_sql(
        "INSERT INTO temp.offer_host SELECT %Q, host_key FROM main.hosts "
        "WHERE (%s) AND run_id IN (SELECT run_id FROM main.runs WHERE %s);"
        "INSERT INTO temp.offer_device SELECT %Q, device_key FROM main.devices "
        "WHERE (%s) AND host_key IN (SELECT host_key FROM temp.offer_host WHERE offer = %Q);"
        "INSERT INTO temp.offer_case SELECT %Q, case_key FROM main.cases WHERE %s",
        name, filter_condition(&filter, OF_HOST), filter_condition(&filter, OF_RUN), name,
        filter_condition(&filter, OF_DEVICE), name, name, filter_condition(&filter, OF_CASE));
    if (!problem && !database_script(selection->database, sql, &problem))
        json_put(offer, "problem", json_text(problem->message));
    return database_run(selection->database,
                        "INSERT INTO temp.offer_selection VALUES (:offer, :problem)", offer, NULL,
                        error);
}

static bool select_for_offers(const Selection *selection, GError **error) {
    g_autoptr(json_t) offers = database_select(
        selection->database, "SELECT offer, selection FROM main.offers WHERE selection IS NOT NULL",
        NULL, error);
    for (size_t i = 0; i < json_array_size(offers); i++)
        if (!select_for_offer(selection, json_array_get(offers, i), error))
            return false;
    return offers != NULL;
}

// A size that is a share of the memory stays a share here, so that it names one case on all cards.
static bool add_workload(Database *database, const Case *sent, guint number, GError **error) {
    g_autofree char *key = workload_key(sent->benchmark, sent->params),
                    *conditions = conditions_changed_label(sent->conditions);
    g_autofree char *words = g_strconcat(conditions[0] ? " " : "", conditions, NULL);
    g_autoptr(json_t) values = json_pack(
        "{si ss so so so so}", "number", (int)number + 1, "benchmark", sent->benchmark->name,
        "params", params_to_json(sent->benchmark->params, sent->params), "key", json_text(key),
        "conditions", conditions_changed(sent->conditions), "words", json_text(words));
    return database_run(database,
                        "INSERT INTO temp.sent_workload VALUES (:number, :benchmark, :params, "
                        ":key, :conditions, :words)",
                        values, NULL, error);
}

// If no job was named, the rule tender_job chooses one, whose cases the weights can then name.
static bool choose_job(Database *database, GError **error) {
    g_autofree char *path = rule_path("tender_job", error);
    g_autoptr(ExpandedSql) rule = path ? expanded_sql_load(path, error) : NULL;
    return rule && database_script(database, rule->text, error);
}

bool tender_prepare(const Selection *selection, const TenderFiles *files, GError **error) {
    Database *database = selection->database;
    g_autoptr(Job) job = files->job ? job_load(files->job, NULL, false, error) : NULL;
    if ((files->job && !job) || !check_fill_tables(database, files->order, job, error) ||
        !database_script(database, tables_sql, error) || !select_for_offers(selection, error))
        return false;
    for (guint i = 0; job && i < job->cases->len; i++)
        if (!add_workload(database, job_case(job, i), i, error))
            return false;
    return !files->weights || ((job || choose_job(database, error)) &&
                               tender_weights_fill(database, files->weights, error));
}
