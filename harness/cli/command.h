// A command is one descriptor, from which its options are parsed and its help is written.
#pragma once

#include "base/exit_status.h"
#include "report/output.h"

// A command's options are a set of these.
typedef enum {
    OPTION_DB = 1 << 0,
    OPTION_SET = 1 << 1,
    OPTION_SELECT = 1 << 2, // and --since
    OPTION_REPORT = 1 << 3, // --param and --section
    OPTION_ROWS = 1 << 4,   // --format and -o
} OptionGroup;

// What was not given is NULL. The lists are NULL-terminated.
typedef struct {
    char *operand;
    char *db, *format, *output, *section, *since;
    char **set, **select, **params;
    gboolean help;
} Arguments;

typedef struct {
    const char *name;
    const char *operand; // as help shows it, in brackets if it is optional; or NULL
    const char *summary;
    const char *details;
    const char *examples;
    unsigned options;
    // Sets the error only if it has more to say than its status does.
    ExitStatus (*run)(const Arguments *arguments, GError **error);
} Command;

extern const Command devices_command, list_command, plan_command, run_command, query_command,
    report_command;

// `words` starts with the command's name.
bool arguments_parse(const Command *command, char **words, Arguments *arguments, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

void print_command_help(const Command *command);

// As --format and -o say.
Output *open_output(const Arguments *arguments, GError **error);

static inline const char *database_path(const Arguments *arguments) {
    return arguments->db ? arguments->db : "gpuvet.db";
}

static inline ExitStatus status_for(const GError *error) {
    return error_kind(error) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

// Writes the error as a line of standard error.
void print_error(const GError *error);
