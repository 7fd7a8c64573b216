#include "base/environment.h"

#include <glib.h>

char **environment_without(const char *const *prefixes) {
    char **environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        for (const char *const *prefix = prefixes; *prefix; prefix++)
            if (g_str_has_prefix(*name, *prefix))
                environment = g_environ_unsetenv(environment, *name);
    return environment;
}
