// Writes the database of an imaginary fleet after a job, in a fraction of the time that simulated
// workers take. `make_fleet --help` has the options.
#include "base/text.h"
#include "run_writer.h"

#include <stdio.h>

typedef struct {
    int cards, node_cards, seed, weeks, model;
    double noise, days_ago;
    gboolean under_slurm, is_one_run;
    char *job;
    char **plants, **overrides;
} Options;

// `plant` has the members of card_fields, and applies to the card or node that it numbers from 0,
// or else to every card.
static bool apply_plant(const char *text, int node, Server *server, GError **error) {
    g_autoptr(json_t) plant = json_loads(text, 0, NULL);
    if (!json_is_object(plant))
        return FAIL(error, ERROR_INPUT, "--plant %s is not a JSON object", text);
    const json_t *card = json_object_get(plant, "card"), *of_node = json_object_get(plant, "node");
    for (Card *each = server->cards; each < server->cards + server->card_count; each++)
        if ((!card || json_integer_value(card) == each->serial) &&
            (!of_node || json_integer_value(of_node) == node) &&
            !fields_from_json(card_fields, plant, each, error))
            return false;
    return true;
}

// The columns of a table, as a SELECT list in which ids are shifted past the last copy's and dates
// are earlier by `week` weeks. A random UUID has a 4 where a copy's has an f, so none are equal.
static char *shifted_columns(Database *database, const char *table, GError **error) {
    g_autoptr(json_t) values = json_pack("{ss}", "table", table);
    g_autoptr(json_t) rows = database_select(
        database,
        "SELECT group_concat(CASE"
        "  WHEN name = 'id' THEN printf('id + week * %ss', :table)"
        "  WHEN name IN ('run', 'host', 'device', 'result') THEN printf('%s + week * %ss', name, "
        "name)"
        "  WHEN name = 'peer_device' THEN 'peer_device + week * devices'"
        "  WHEN name GLOB '*uuid' "
        "  THEN printf('substr(%s, 1, 14) || printf(''f%%03x'', week) || substr(%s, 19)', name, "
        "name)"
        "  WHEN name IN ('started', 'finished', 'seen', 'measured_at')"
        "  THEN printf('date(%s, (-7 * week) || '' days'') || substr(%s, 11)', name, name)"
        "  ELSE name END) AS list FROM pragma_table_info(:table)",
        values, error);
    return rows ? g_strdup(json_text_at(json_array_get(rows, 0), "list")) : NULL;
}

static bool copy_last_week(Database *database, int weeks, GError **error) {
    static const char *const tables[][2] = {
        {"run", "id <= runs"},          {"host", "id <= hosts"},
        {"part", "host <= hosts"},      {"device", "id <= devices"},
        {"result", "id <= results"},    {"timing", "result <= results"},
        {"metric", "result <= results"}};
    g_autoptr(GString) script = g_string_new(
        "CREATE TEMP TABLE last_week AS SELECT 0 AS week, (SELECT max(id) FROM run) AS runs,"
        "  (SELECT max(id) FROM host) AS hosts, (SELECT max(id) FROM device) AS devices,"
        "  (SELECT max(id) FROM result) AS results");
    bool ok = database_script(database, script->str, error);
    g_string_assign(script, "UPDATE last_week SET week = week + 1;");
    for (size_t i = 0; ok && i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *columns = shifted_columns(database, tables[i][0], error);
        if ((ok = columns != NULL))
            g_string_append_printf(
                script, "INSERT INTO %s SELECT %s FROM last_week CROSS JOIN %s WHERE %s;",
                tables[i][0], columns, tables[i][0], tables[i][1]);
    }
    for (int week = 1; ok && week < weeks; week++)
        ok = database_script(database, script->str, error);
    return ok;
}

static bool make_fleet(const Options *options, const char *path, GError **error) {
    g_autoptr(Job) job = job_load(options->job ? options->job : "acceptance",
                                  (const char *const *)options->overrides, false, error);
    g_autoptr(Writer) writer = job ? writer_open(path, schema_migrations, error) : NULL;
    bool ok = writer && database_script(writer->database, "PRAGMA cache_size = -200000", error);
    const RunSettings settings = {job, options->days_ago, options->under_slurm};
    Random random = {(uint64_t)options->seed};
    g_autoptr(GArray) servers = g_array_new(false, false, sizeof(Server));
    for (int first = 0, node = 0; ok && first < options->cards;
         first += options->node_cards, node++) {
        g_autofree char *name = g_strdup_printf("node%04d", node);
        Server server = sound_server(name, &models[options->model],
                                     MIN(options->node_cards, options->cards - first), first);
        for (char **plant = options->plants; ok && plant && *plant; plant++)
            ok = apply_plant(*plant, node, &server, error);
        g_array_append_val(servers, server);
    }
    const guint in_run = options->is_one_run ? servers->len : 1;
    for (guint first = 0; ok && first < servers->len; first += in_run)
        ok = write_run(writer, &settings, &g_array_index(servers, Server, first), (int)in_run,
                       options->noise, &random, error);
    return ok && writer_begin(writer, error) &&
           writer_end(writer, copy_last_week(writer->database, options->weeks, error), error);
}

static bool are_valid(const Options *options, int operands, GError **error) {
    return (operands == 1 && options->cards >= 0 && options->weeks > 0 && options->node_cards > 0 &&
            options->node_cards <= MAX_CARDS && options->model >= 0 &&
            options->model < MODEL_COUNT) ||
           FAIL(error, ERROR_INPUT, "give one database, and numbers in the ranges of --help");
}

int main(int argc, char **argv) {
    Options options = {.cards = 32, .node_cards = MAX_CARDS, .weeks = 1, .days_ago = 1};
    const GOptionEntry entries[] = {
        {"cards", 0, 0, G_OPTION_ARG_INT, &options.cards, "To add to the file (32)", "N"},
        {"node-cards", 0, 0, G_OPTION_ARG_INT, &options.node_cards, "In a node, 1 to 8 (8)", "N"},
        {"model", 0, 0, G_OPTION_ARG_INT, &options.model, "0 H100, 1 H200, 2 A100, 3 L40S", "N"},
        {"noise", 0, 0, G_OPTION_ARG_DOUBLE, &options.noise, "Of each result, as 0.02", "SHARE"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &options.seed, "Of the noise", "N"},
        {"job", 0, 0, G_OPTION_ARG_FILENAME, &options.job, "The job (acceptance)", "JOB"},
        {"set", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.overrides, "As in run", "KEY=VALUE"},
        {"slurm", 0, 0, G_OPTION_ARG_NONE, &options.under_slurm, "Run under Slurm", NULL},
        {"one-run", 0, 0, G_OPTION_ARG_NONE, &options.is_one_run, "One run across all nodes", NULL},
        {"days-ago", 0, 0, G_OPTION_ARG_DOUBLE, &options.days_ago, "The last run's age (1)", "N"},
        {"weeks", 0, 0, G_OPTION_ARG_INT, &options.weeks, "Copy all runs to earlier weeks (1)",
         "N"},
        {"plant", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options.plants,
         "As {\"card\": 3, \"speed\": 0.9, \"only\": \"triad\"}; see Card in hardware.h", "JSON"},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("DATABASE");
    g_option_context_add_main_entries(context, entries, NULL);
    g_autoptr(GError) error = NULL;
    const bool ok = g_option_context_parse(context, &argc, &argv, &error) &&
                    are_valid(&options, argc - 1, &error) && make_fleet(&options, argv[1], &error);
    if (!ok)
        fprintf(stderr, "make_fleet: %s\n", error->message);
    g_free(options.job);
    g_strfreev(options.plants);
    g_strfreev(options.overrides);
    return !ok;
}
