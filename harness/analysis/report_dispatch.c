#include "analysis/report_dispatch.h"

#include "analysis/accuracy.h"
#include "analysis/check.h"
#include "analysis/cost.h"
#include "base/text.h"
#include "report/sandbox.h"

#include <string.h>

// A command whose SQL reads tables that have to be filled first.
typedef struct {
    const char *name;
    const char *keys[7];
    bool (*prepare)(const Scope *scope, char *const *params, GError **error);
} Decision;

static const char *value_if(const char *param, const char *key) {
    const size_t length = strlen(key);
    return g_ascii_strncasecmp(param, key, length) == 0 && param[length] == '=' ? param + length + 1
                                                                                : NULL;
}

const char *param_value(char *const *params, const char *key) {
    const char *value = NULL;
    for (; params && *params; params++)
        if (value_if(*params, key))
            value = value_if(*params, key);
    return value;
}

char **params_among(char *const *params, const char *const *keys, bool among) {
    GPtrArray *chosen = g_ptr_array_new();
    for (; params && *params; params++) {
        bool is_among = false;
        for (const char *const *key = keys; *key; key++)
            is_among |= value_if(*params, *key) != NULL;
        if (is_among == among)
            g_ptr_array_add(chosen, *params);
    }
    g_ptr_array_add(chosen, NULL);
    return (char **)g_ptr_array_free(chosen, false);
}

static bool prepare_cost(const Scope *scope, char *const *params, GError **error) {
    g_autofree char **work = params_among(params, (const char *[]){"work", NULL}, true);
    for (char **each = work; *each; each++)
        *each += strlen("work=");
    const CostQuestion question = {.quotes = param_value(params, "quotes"),
                                   .work = work[0] ? (const char *const *)work : NULL,
                                   .electricity = param_value(params, "electricity"),
                                   .years = param_value(params, "years"),
                                   .use = param_value(params, "use"),
                                   .budget = param_value(params, "budget")};
    return cost_prepare(scope, &question, error);
}

static bool prepare_check(const Scope *scope, char *const *params, GError **error) {
    const char *order = param_value(params, "order");
    return order ? check_prepare(scope, order, param_value(params, "job"), error)
                 : FAIL(error, ERROR_INPUT, "checking a delivery takes --param order=FILE");
}

static const Decision decisions[] = {
    {"cost", {"quotes", "work", "electricity", "years", "use", "budget"}, prepare_cost},
    {"check", {"order", "job"}, prepare_check},
};

static const Decision *find_decision(const char *name) {
    for (size_t i = 0; name && i < G_N_ELEMENTS(decisions); i++)
        if (g_ascii_strcasecmp(name, decisions[i].name) == 0)
            return &decisions[i];
    return NULL;
}

Report *topic_load(const char *name, GError **error) {
    const Decision *decision = find_decision(name);
    return decision ? report_of_command(decision->name, error) : report_load(name, error);
}

char **topic_param_names(const Report *report) {
    const Decision *decision = find_decision(report->name);
    return decision ? g_strdupv((char **)decision->keys) : report_param_names(report);
}

// On a fleet, these two views take most of a study's time. So they are worked out once, for the
// first report that reads them.
static bool share_view(Database *database, const Report *report, const char *view, GError **error) {
    g_autofree char *use = g_strconcat("(FROM|JOIN) ", view, NULL);
    g_autofree char *sql =
        g_strdup_printf("CREATE TEMP TABLE IF NOT EXISTS kept_%s AS SELECT * FROM %s;"
                        "DROP VIEW IF EXISTS temp.%s; CREATE TEMP VIEW %s AS SELECT * FROM kept_%s",
                        view, view, view, view, view);
    return !g_regex_match_simple(use, report->text, 0, 0) || database_script(database, sql, error);
}

bool topic_run(const Report *report, const ReportRequest *request, bool is_one_of_many,
               GError **error) {
    const Scope *scope = &request->scope;
    Database *database = scope->database;
    const Decision *decision = find_decision(report->name);
    g_autofree char **params =
        params_among(request->params, decision ? decision->keys : (const char *[]){NULL}, false);
    if (decision && params[0]) {
        g_autofree char *key = g_strndup(params[0], strcspn(params[0], "="));
        return name_find("parameter", decision->keys, key, error) >= 0 &&
               FAIL(error, ERROR_INPUT, "--param %s: expected KEY=VALUE", key);
    }
    return sandbox_clear(database, error) && scope_show(scope, NULL, error) &&
           (decision ? decision->prepare(scope, request->params, error)
                     : accuracy_prepare(database, report, error)) &&
           (decision || !is_one_of_many ||
            (share_view(database, report, "figures", error) &&
             share_view(database, report, "setbacks", error))) &&
           report_run(report, database, (const char *const *)params, request->section,
                      request->output, error);
}
