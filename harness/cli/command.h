// A command is one descriptor, from which its options are parsed and its help is written.
#pragma once

#include "base/exit_status.h"
#include "report/output.h"
#include "store/reader.h"

// A command's options are a set of these.
typedef enum {
    OPTION_DB = 1 << 0,
    OPTION_SET = 1 << 1,
    OPTION_SELECT = 1 << 2, // and --since
    OPTION_PARAM = 1 << 3,
    OPTION_ROWS = 1 << 4,   // --format and -o
    OPTION_RUN = 1 << 5,    // --resume and --retry-failed
    OPTION_SUBMIT = 1 << 6, // those, --dry-run and --wait
    OPTION_TAG = 1 << 7,
    OPTION_SECTION = 1 << 8,
    OPTION_XML = 1 << 9,
} OptionGroup;

// What was not given is NULL. The lists are NULL-terminated.
typedef struct {
    char **operands;
    char **rest; // after "--", for a command that takes such
    char *db, *format, *output, *section, *since, *xml;
    char *resume; // "" if it has no value
    char **set, **select, **params, **tags;
    gboolean help, retry_failed, dry_run, wait;
} Arguments;

typedef struct {
    const char *name;
    const char *operand; // as help shows it: "[OPTIONAL]", "SEVERAL...", or NULL
    const char *rest;    // what may follow "--", or NULL
    const char *summary;
    const char *details;
    const char *examples;
    unsigned options;
    // Sets the error only if it has more to say than its status does.
    ExitStatus (*run)(const Arguments *arguments, GError **error);
} Command;

extern const Command devices_command, list_command, plan_command, run_command, submit_command,
    collect_command, supervise_command, merge_command, query_command, report_command,
    topology_command;

// `words` starts with the command's name.
bool arguments_parse(const Command *command, char **words, Arguments *arguments, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

void print_command_help(const Command *command);

// As --format and -o say.
Output *open_output(const Arguments *arguments, GError **error);

// Runs users' SQL through `reader`, whose context is a Reading, and prints what it gives.
typedef struct {
    const Arguments *arguments;
    const void *script;
    Output *output;
} Reading;

ExitStatus print_from_database(const Arguments *arguments, const void *script, Reader reader,
                               GError **error);

static inline const char *operand(const Arguments *arguments) {
    return arguments->operands[0];
}

static inline const char *database_path(const Arguments *arguments) {
    return arguments->db ? arguments->db : "gpuvet.db";
}

static inline ExitStatus status_for(const GError *error) {
    return error_kind(error) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

// Writes the error as a line of standard error.
void print_error(const GError *error);
