#include "store/imported_limits.h"

#include "api/peak_margins.h"
#include "base/files.h"

extern const EmbeddedFile schema_imported_limits[];

bool imported_limits_flag(Database *database, const char *run, GError **error) {
    g_autoptr(json_t) values = json_pack("{ss? sf sf sf}", "run", run, "cache_reach", CACHE_REACH,
                                         "boost", UNKNOWN_BOOST, "clock_accuracy", CLOCK_ACCURACY);
    return database_run(database, schema_imported_limits[0].text, values, NULL, error);
}
