#include "analysis/acknowledge.h"

#include "base/files.h"
#include "report/sandbox.h"
#include "report/selection.h"

extern const EmbeddedFile schema_acknowledge[];

static bool has_term(const char *selection, const char *kind) {
    g_autofree char *pattern = g_strdup_printf("(^|, *)%s:", kind);
    return g_regex_match_simple(pattern, selection, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

// The narrowest term says what the subjects are.
static const char *level_of(const char *selection, GError **error) {
    if (g_ascii_strcasecmp(selection, "setup") == 0)
        return "setup";
    const char *level = has_term(selection, "device")   ? "card"
                        : has_term(selection, "host")   ? "node"
                        : has_term(selection, "driver") ? "driver"
                                                        : NULL;
    if (!level)
        FAIL(error, ERROR_INPUT,
             "'%s' names no card or node; expected device:SERIAL, host:NAME, driver:VERSION or "
             "setup",
             selection);
    // Such a term would seem to narrow what is acknowledged, and would not.
    else if (has_term(selection, "benchmark") || has_term(selection, "backend"))
        FAIL(error, ERROR_INPUT, "'%s': an acknowledgement covers all of a subject's cases",
             selection);
    else
        return level;
    return NULL;
}

// A few digits of a serial number may also be in a model's name, and so match a whole fleet.
static bool check_count(Database *database, const char *selection, const char *level,
                        GError **error) {
    int64_t count = 0;
    if (!database_run(database, "SELECT count(*) FROM temp.chosen", NULL, &count, error))
        return false;
    if (count == 0)
        return FAIL(error, ERROR_INPUT,
                    "'%s' matches nothing that was measured; the view `inventory` lists the cards",
                    selection);
    return count == 1 || !g_str_equal(level, "card") ||
           FAIL(error, ERROR_INPUT,
                "'%s' matches %d cards; name each by its serial number or UUID, or name their "
                "nodes with host:",
                selection, (int)count);
}

// Fills the table `chosen`. The terms only choose the subjects, whose evidence is that of all runs.
static bool choose_subjects(Database *database, const char *selection, bool is_removed,
                            GError **error) {
    const char *level = level_of(selection, error);
    if (!level)
        return false;
    if (is_removed && !g_str_equal(level, "card") && !g_str_equal(level, "node"))
        return FAIL(error, ERROR_INPUT, "--removed is for cards and nodes, and '%s' names neither",
                    selection);
    const Selection all = {database};
    g_autoptr(json_t) request = json_pack("{ss}", "level", level);
    return sandbox_clear(database, error) &&
           selection_apply(&all, g_str_equal(level, "setup") ? NULL : selection, error) &&
           database_script(database,
                           "CREATE TEMP TABLE matched_host AS SELECT host_key FROM hosts;"
                           "CREATE TEMP TABLE matched_device AS SELECT device_key FROM devices",
                           error) &&
           selection_apply_with_facts(&all, NULL, error) &&
           database_run(database, "CREATE TEMP TABLE acknowledge_request AS SELECT :level AS level",
                        request, NULL, error) &&
           database_script(database, schema_acknowledge[0].text, error) &&
           check_count(database, selection, level, error);
}

#define OF_CHANGED                                                                                 \
    "SELECT subject, host, pci_address, device_id, serial, driver, covers_until, reason"           \
    " FROM main.acknowledgements WHERE acknowledgement_id IN temp.changed"                         \
    " ORDER BY host, pci_address, driver"

static json_t *add(Database *database, Acknowledgement acknowledgement, GError **error) {
    g_autoptr(json_t) values =
        json_pack("{so so sb}", "reason", json_text(acknowledgement.reason), "author",
                  json_text(g_getenv("SUDO_USER") ? g_getenv("SUDO_USER") : g_get_user_name()),
                  "is_removed", acknowledgement.is_removed);
    return database_script(database,
                           "CREATE TEMP TABLE added AS SELECT lower(hex(randomblob(16))) AS uuid, "
                           "* FROM chosen;"
                           "CREATE TEMP VIEW changed AS SELECT uuid FROM added",
                           error) &&
                   database_run(database,
                                "INSERT INTO main.acknowledgement (uuid, host, device, driver, "
                                "covers_until, made, author, reason, is_removed)"
                                " SELECT *, " NOW ", :author, :reason, :is_removed FROM temp.added",
                                values, NULL, error)
               ? database_select(database, OF_CHANGED, NULL, error)
               : NULL;
}

static json_t *withdraw(Database *database, const char *selection, GError **error) {
    if (!database_script(
            database,
            "CREATE TEMP TABLE changed AS SELECT id FROM ("
            " SELECT acknowledgement_id AS id, max(acknowledged_at) FROM chosen"
            " LEFT JOIN main.hosts USING (host_key) LEFT JOIN main.devices USING (device_key)"
            " JOIN main.acknowledgements AS own ON own.device_id IS devices.device_id AND "
            "own.driver IS chosen.driver"
            " AND (own.device_id GLOB 'GPU-*' OR own.host_id IS hosts.host_id)"
            " WHERE NOT is_merged GROUP BY chosen.rowid)",
            error))
        return NULL;
    g_autoptr(json_t) rows = database_select(database, OF_CHANGED, NULL, error);
    return rows &&
                   (json_array_size(rows) > 0 ||
                    FAIL(error, ERROR_INPUT, "'%s' has no acknowledgement to withdraw",
                         selection)) &&
                   database_script(database,
                                   "DELETE FROM main.acknowledgement WHERE uuid IN temp.changed",
                                   error)
               ? g_steal_pointer(&rows)
               : NULL;
}

json_t *acknowledge(Database *database, const char *selection, Acknowledgement acknowledgement,
                    GError **error) {
    if (!choose_subjects(database, selection, acknowledgement.is_removed, error))
        return NULL;
    return acknowledgement.reason ? add(database, acknowledgement, error)
                                  : withdraw(database, selection, error);
}
