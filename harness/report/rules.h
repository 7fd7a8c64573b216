// Puts shared rules into an SQL file. A line `.read '|gpuvet generate rules/NAME'` stands for the
// text of scripts/rules/NAME.sql. The sqlite3 shell runs that command; gpuvet only reads the rule.
#pragma once

#include "base/input.h"

typedef struct {
    char *text;      // with every rule in place of its line
    GArray *origins; // which file each stretch of the text came from
} ExpandedSql;

ExpandedSql *expanded_sql_load(const char *path, GError **error);
void expanded_sql_free(ExpandedSql *sql);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExpandedSql, expanded_sql_free)

// Returns the file and line that the byte at `offset` of the text came from.
FileLocation expanded_sql_location(const ExpandedSql *sql, size_t offset);

// Returns the path of the installed rule with this name. An unknown name is an error.
char *rule_path(const char *name, GError **error);

// Returns the sorted names of the SQL files in an installed folder, such as "reports". The list
// ends with NULL.
char **installed_sql_names(const char *folder);
