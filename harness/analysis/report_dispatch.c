#include "analysis/report_dispatch.h"

#include "analysis/accuracy.h"
#include "analysis/check.h"
#include "analysis/cost.h"
#include "analysis/host_work.h"
#include "analysis/tender.h"
#include "base/text.h"
#include "report/sandbox.h"

#include <string.h>

// A command whose SQL reads tables that have to be filled first.
typedef struct {
    const char *name;
    const char *keys[9];
    bool (*prepare)(const Selection *selection, char *const *params, GError **error);
} SqlCommand;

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

// Returns the values of all `work` parameters. The caller frees the array but not its strings.
static char **work_values(char *const *params) {
    char **work = params_among(params, (const char *[]){"work", NULL}, true);
    for (char **each = work; *each; each++)
        *each += strlen("work=");
    return work;
}

static bool prepare_cost(const Selection *selection, char *const *params, GError **error) {
    g_autofree char **work = work_values(params);
    const CostOptions options = {.quotes = param_value(params, "quotes"),
                                 .work = work[0] ? (const char *const *)work : NULL,
                                 .electricity = param_value(params, "electricity"),
                                 .years = param_value(params, "years"),
                                 .use = param_value(params, "use"),
                                 .budget = param_value(params, "budget"),
                                 .precision = param_value(params, "precision"),
                                 .memory = param_value(params, "memory")};
    return cost_prepare(selection, &options, error);
}

static bool prepare_check(const Selection *selection, char *const *params, GError **error) {
    const char *order = param_value(params, "order");
    return order ? check_prepare(selection, order, param_value(params, "job"), error)
                 : FAIL(error, ERROR_INPUT, "checking a delivery takes --param order=FILE");
}

static bool prepare_tender(const Report *report, const ReportRequest *request, GError **error) {
    const TenderFiles files = {.job = param_value(request->params, "job"),
                               .order = param_value(request->params, "order"),
                               .weights = param_value(request->params, "weights")};
    return !report_needs(report, "tender") || tender_prepare(&request->selection, &files, error);
}

static const SqlCommand sql_commands[] = {
    {"cost",
     {"quotes", "work", "electricity", "years", "use", "budget", "precision", "memory"},
     prepare_cost},
    {"check", {"order", "job"}, prepare_check},
};

static const SqlCommand *find_sql_command(const char *name) {
    for (size_t i = 0; name && i < G_N_ELEMENTS(sql_commands); i++)
        if (g_ascii_strcasecmp(name, sql_commands[i].name) == 0)
            return &sql_commands[i];
    return NULL;
}

Report *report_dispatch_load(const char *name, GError **error) {
    const SqlCommand *command = find_sql_command(name);
    return command ? report_of_command(command->name, error) : report_load(name, error);
}

char **report_dispatch_param_names(const Report *report) {
    const SqlCommand *command = find_sql_command(report->name);
    return command ? g_strdupv((char **)command->keys) : report_param_names(report);
}

bool report_dispatch_takes_work(const Report *report) {
    const SqlCommand *command = find_sql_command(report->name);
    return command ? g_strv_contains(command->keys, "work") : report_needs(report, "work");
}

char *report_dispatch_gated_names(void) {
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sql_commands); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", sql_commands[i].name);
    g_auto(GStrv) names = report_names();
    for (char **name = names; *name; name++) {
        g_autoptr(Report) report = report_load(*name, NULL);
        if (report && strstr(report->sql->text, "exit_status"))
            g_string_append_printf(list, ", %s", *name);
    }
    return g_string_free(list, false);
}

// On a fleet's database, the views `figures` and `setbacks` take most of a report's time. So each
// is computed once, for the first report that reads it.
static bool share_view(Database *database, const Report *report, const char *view, GError **error) {
    g_autofree char *use = g_strconcat("(FROM|JOIN) ", view, NULL);
    g_autofree char *sql =
        g_strdup_printf("CREATE TEMP TABLE IF NOT EXISTS kept_%s AS SELECT * FROM %s;"
                        "DROP VIEW IF EXISTS temp.%s; CREATE TEMP VIEW %s AS SELECT * FROM kept_%s",
                        view, view, view, view, view);
    return !g_regex_match_simple(use, report->sql->text, 0, 0) ||
           database_script(database, sql, error);
}

// A report that needs the work gets all `work` parameters as one, with the workloads that they
// name.
static bool run_with_work(const Report *report, const ReportRequest *request, char *const *params,
                          GError **error) {
    Database *database = request->selection.database;
    g_autofree char **work = work_values(params);
    if (!report_needs(report, "work"))
        return report_run(report, database, (const char *const *)params, request->section,
                          request->output, error);
    g_autofree char *resolved =
        host_work_resolve(database, work, param_value(params, "gpu"), error);
    if (!resolved)
        return false;
    g_autofree char *param = g_strconcat("work=", resolved, NULL);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (; *params; params++)
        if (!value_if(*params, "work"))
            g_ptr_array_add(all, *params);
    if (work[0])
        g_ptr_array_add(all, param);
    g_ptr_array_add(all, NULL);
    return report_run(report, database, (const char *const *)all->pdata, request->section,
                      request->output, error);
}

bool report_dispatch_run(const Report *report, const ReportRequest *request, GError **error) {
    const Selection *selection = &request->selection;
    Database *database = selection->database;
    const SqlCommand *command = find_sql_command(report->name);
    g_autofree char **params =
        params_among(request->params, command ? command->keys : (const char *[]){NULL}, false);
    if (command && params[0] && report_param_find(command->keys, params[0], error) < 0)
        return false;
    // A report that needs the facts sees other rows than the rest do, and so shares no figures.
    const bool shares_views = selection->is_shared && !command && !report_needs(report, "facts");
    return sandbox_clear(database, error) &&
           (!command || command->prepare(selection, request->params, error)) &&
           report_select(report, selection, error) &&
           accuracy_prepare(database, report, param_value(request->params, "known"),
                            param_value(request->params, "precision"), error) &&
           prepare_tender(report, request, error) &&
           (!shares_views || (share_view(database, report, "figures", error) &&
                              share_view(database, report, "setbacks", error))) &&
           run_with_work(report, request, params, error) &&
           (!request->gate || gate_add_report(request->gate, report, database, error));
}
