// Describes a command and parses its options. One Command descriptor drives the parser, the
// command's help, its part of the man page and its bash completion.
#pragma once

#include "base/exit_status.h"
#include "report/report.h"
#include "store/reader.h"

// A command accepts a set of these option groups.
typedef enum {
    OPTION_DB = 1 << 0,
    OPTION_SET = 1 << 1,
    OPTION_SELECT = 1 << 2, // and --since and --until
    OPTION_PARAM = 1 << 3,
    OPTION_ROWS = 1 << 4,   // --format and -o
    OPTION_RUN = 1 << 5,    // --resume and --retry-failed
    OPTION_SUBMIT = 1 << 6, // --resume, --retry-failed, --dry-run and --wait
    OPTION_TAG = 1 << 7,
    OPTION_SECTION = 1 << 8,
    OPTION_XML = 1 << 9,
    OPTION_DEVICE = 1 << 10,
    OPTION_PREDICT = 1 << 11, // --from, --to and --value
    OPTION_WORK = 1 << 12,
    OPTION_COST = 1 << 13, // --electricity, --years, --use and --budget
    OPTION_JOB = 1 << 14,
    OPTION_FAIL_BELOW = 1 << 15, // --fail-below
    OPTION_CATALOGUE = 1 << 16,
    OPTION_CHART = 1 << 17, // --format svg
    OPTION_GATE = 1 << 18,
    OPTION_ALL = 1 << 19,
    OPTION_NEEDS = 1 << 20,       // --precision and --memory
    OPTION_ACKNOWLEDGE = 1 << 21, // --reason, --removed and --undo
    OPTION_BEFORE = 1 << 22,
    OPTION_METRICS = 1 << 23, // --format prometheus
    OPTION_HEALTH = 1 << 24,  // --order and --deadline
} OptionGroup;

typedef struct {
    const char *name;
    char letter;
    unsigned group; // a set of OptionGroup
    // The FILENAME kinds pass the value's bytes through unchanged, whatever the locale.
    GOptionArg kind;
    size_t member; // the offset in Arguments that receives the value
    const char *value, *help;
} Option;

// A parsed command line. An option that was not given is NULL. The lists end with NULL.
typedef struct {
    char **operands;
    char **rest; // the words after "--", if Command.rest allows them
    char *db, *format, *output, *section, *since, *until, *xml;
    char *device, *precision, *memory, *job, *fail_below, *catalogue;
    char *electricity, *years, *use, *budget;
    char *order, *deadline;
    char *resume; // "" if --resume was given without a value
    char **set, **select, **params, **tags, **from, **to, **value, **work;
    gboolean help, retry_failed, dry_run, wait, gate, all;
    char *reason, *before;
    gboolean removed, undo;
    bool has_charts, has_metrics;
} Arguments;

typedef struct {
    const char *name;
    const char *operand; // as help shows it: "[OPTIONAL]", "SEVERAL...", or NULL
    bool takes_two;      // whether the command takes two operands
    const char *rest;    // the help's name for the words after "--", or NULL
    const char *summary;
    const char *details;
    const char *examples;
    unsigned options;
    // Runs the command. It sets the error only if there is more to say than the exit status does.
    ExitStatus (*run)(const Arguments *arguments, GError **error);
} Command;

#define JOB_OPERAND_HELP                                                                           \
    "JOB is a file, or the name of a ready-made job, which `gpuvet init` lists.\n"

extern const Command devices_command, list_command, plan_command, run_command, submit_command,
    collect_command, supervise_command, merge_command, query_command, report_command,
    topology_command, import_command, catalogue_command, predict_command, cost_command,
    check_command, compare_command, init_command, generate_command, acknowledge_command,
    prune_command, healthcheck_command;

// Iterates over a command's options: returns the option after `last`, or the first one if `last` is
// NULL. Returns NULL at the end.
const Option *next_option(const Command *command, const Option *last);

// Returns true if the next word of the command line is the option's value.
static inline bool option_needs_value(const Option *option) {
    return option->value[0] && option->value[0] != '[';
}

char *option_usage(const Option *option);    // "--db FILE"
char *command_usage(const Command *command); // "gpuvet plan JOB [OPTION...]"

// Parses a command line into `arguments`. `words` starts with the command's name.
bool arguments_parse(const Command *command, char **words, Arguments *arguments, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

void print_command_help(const Command *command);

// Returns the --tag options as a JSON object of keys and values.
json_t *read_tags(const Arguments *arguments, GError **error);

static inline const char *operand(const Arguments *arguments) {
    return arguments->operands[0];
}

static inline const char *database_path(const Arguments *arguments) {
    return arguments->db ? arguments->db : "gpuvet.db";
}

static inline Selection selection_of(const Arguments *arguments, Database *database) {
    return (Selection){database, (const char *const *)arguments->select, arguments->since,
                       arguments->until};
}

static inline ExitStatus exit_status_for(const GError *error) {
    return error_kind(error) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

// Writes the error as one line on standard error.
void print_error(const GError *error);
