// A command is one descriptor, from which its options are parsed and its help, its part of the
// man page and its completion are written.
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
    OPTION_DEVICE = 1 << 10,
    OPTION_PREDICT = 1 << 11, // --from, --to, --precision and --value
    OPTION_WORK = 1 << 12,
    OPTION_COST = 1 << 13, // --electricity, --years, --use and --budget
    OPTION_JOB = 1 << 14,
    OPTION_FAIL_BELOW = 1 << 15, // --fail-below
    OPTION_CATALOGUE = 1 << 16,
    OPTION_CHART = 1 << 17, // --format svg
} OptionGroup;

typedef struct {
    const char *name;
    char letter;
    unsigned group;  // a set of OptionGroup
    GOptionArg kind; // the kinds for file names take the bytes as they are, whatever the locale
    size_t member;   // of Arguments
    const char *value, *help;
} Option;

// What was not given is NULL. The lists are NULL-terminated.
typedef struct {
    char **operands;
    char **rest; // after "--", for a command that takes such
    char *db, *format, *output, *section, *since, *xml;
    char *device, *from, *precision, *value, *job, *fail_below, *catalogue;
    char *electricity, *years, *use, *budget;
    char *resume; // "" if it has no value
    char **set, **select, **params, **tags, **to, **work;
    gboolean help, retry_failed, dry_run, wait;
    bool has_charts;
} Arguments;

typedef struct {
    const char *name;
    const char *operand; // as help shows it: "[OPTIONAL]", "SEVERAL...", or NULL
    bool takes_two;      // operands
    const char *rest;    // what may follow "--", or NULL
    const char *summary;
    const char *details;
    const char *examples;
    unsigned options;
    // Sets the error only if it has more to say than its status does.
    ExitStatus (*run)(const Arguments *arguments, GError **error);
} Command;

#define JOB_OPERAND_HELP                                                                           \
    "JOB is a file, or the name of a ready-made job, which `gpuvet init` lists.\n"

extern const Command devices_command, list_command, plan_command, run_command, submit_command,
    collect_command, supervise_command, merge_command, query_command, report_command,
    topology_command, import_command, catalogue_command, predict_command, cost_command,
    check_command, compare_command, init_command, generate_command;

// The command's option after `last`, or after NULL its first; then NULL.
const Option *next_option(const Command *command, const Option *last);

// Whether the next word is its value.
static inline bool option_needs_value(const Option *option) {
    return option->value[0] && option->value[0] != '[';
}

char *option_usage(const Option *option);    // "--db FILE"
char *command_usage(const Command *command); // "gpuvet plan JOB [OPTION...]"

// `words` starts with the command's name.
bool arguments_parse(const Command *command, char **words, Arguments *arguments, GError **error);
void arguments_clear(Arguments *arguments);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Arguments, arguments_clear)

void print_command_help(const Command *command);

// The object that --tag gives.
json_t *read_tags(const Arguments *arguments, GError **error);

// As --format and -o say.
Output *open_output(const Arguments *arguments, GError **error);

// A page is read far from its command line, so it says what it was narrowed to and given.
void add_options_to_subtitle(Page *page, const Arguments *arguments);

// Runs users' SQL through `reader`, whose context is a Reading, and prints what it gives.
typedef struct {
    const Arguments *arguments;
    const void *script;
    Output *output;
} PrintContext;

ExitStatus print_from_database(const Arguments *arguments, const void *script,
                               DatabaseReadFn reader, GError **error);

static inline const char *operand(const Arguments *arguments) {
    return arguments->operands[0];
}

static inline const char *database_path(const Arguments *arguments) {
    return arguments->db ? arguments->db : "gpuvet.db";
}

static inline ExitStatus exit_status_for(const GError *error) {
    return error_kind(error) == ERROR_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

// Writes the error as a line of standard error.
void print_error(const GError *error);
