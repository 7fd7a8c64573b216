// The user's own program. The worker runs it: see harness/worker/subprocess.c.
#include "api/benchmark.h"

#include <string.h>

enum {
    ARGV,
    BETTER,
    ENV,
    EXPECT,
    LAUNCHER,
    NODES,
    RANKS_PER_NODE,
    RATE,
    REJECT,
    SCOPE,
    UNIT,
    VARS
};
enum { HIGHER, LOWER };
enum { DEVICE, NODE, CLUSTER };
enum { MOST_NODES = 100000, MOST_RANKS_PER_NODE = 10000 };

static const Param command_params[] = {
    [ARGV] = {"argv", PARAM_WORDS, .default_value = "[]",
              .help = "The program and its arguments; $name is replaced from vars"},
    [BETTER] = {"better", PARAM_CHOICE, .omitted_at_default = true, .default_value = "higher",
                CHOICES("higher", "lower"),
                .help = "Use lower if rate captures a time: its reciprocal is stored"},
    [ENV] = {"env", PARAM_MAP, .default_value = "{}",
             .help = "Variables added to the program's environment"},
    [EXPECT] = {"expect", PARAM_TEXT, .default_value = "",
                .help = "A regular expression that a line of output must match"},
    [LAUNCHER] = {"launcher", PARAM_WORDS, .omitted_at_default = true, .default_value = "[]",
                  .help = "For scope: cluster, mpirun or srun with your options, or none"},
    [NODES] = {"nodes", PARAM_INT, .omitted_at_default = true, .default_value = "all",
               CHOICES("all"), .help = "For scope: cluster, how many of the run's nodes to use"},
    [RANKS_PER_NODE] = {"ranks_per_node", PARAM_INT, .omitted_at_default = true,
                        .default_value = "devices", CHOICES("devices"),
                        .help = "For scope: cluster, the program's ranks on each node"},
    [RATE] = {"rate", PARAM_TEXT, .default_value = "",
              .help = "A regular expression that captures the rate; by default, runs/s"},
    [REJECT] = {"reject", PARAM_TEXT, .omitted_at_default = true, .default_value = "",
                .help = "A regular expression that no line of output may match"},
    [SCOPE] = {"scope", PARAM_CHOICE, .default_value = "device",
               CHOICES("device", "node", "cluster"),
               .help = "Run once per device, once per node, or once across all nodes through MPI"},
    [UNIT] = {"unit", PARAM_TEXT, .default_value = "",
              .help = "The unit of the figure that rate captures"},
    [VARS] = {"vars", PARAM_AXES, .default_value = "{}",
              .help = "Variables for argv and env, each with its values"},
    {0},
};

static gboolean put_variable(const GMatchInfo *match, GString *result, void *vars) {
    g_autofree char *whole = g_match_info_fetch(match, 0);
    const json_t *value = json_object_get(vars, whole + 1);
    g_autofree char *number = json_is_integer(value) ? json_to_line(value) : NULL;
    g_string_append(result, number ? number : value ? json_string_value(value) : whole);
    return false;
}

static char *substitute(const char *text, json_t *vars) {
    g_autoptr(GRegex) variable = g_regex_new("\\$[A-Za-z_][A-Za-z0-9_]*", 0, 0, NULL);
    return g_regex_replace_eval(variable, text, -1, 0, 0, put_variable, vars, NULL);
}

// Output is bytes, which need not be UTF-8.
static bool compile(const Value *params, int which, GRegex **regex, GError **error) {
    g_autoptr(GError) problem = NULL;
    const char *pattern = params[which].text;
    return !pattern[0] || (*regex = g_regex_new(pattern, G_REGEX_RAW, 0, &problem)) ||
           FAIL(error, ERROR_INPUT, "%s: %s", command_params[which].name, problem->message);
}

static char **words_of(const Value *params, int which, json_t *vars) {
    g_autoptr(json_t) list = value_to_json(&command_params[which], &params[which]);
    char **words = g_new0(char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++)
        words[i] = substitute(json_string_value(json_array_get(list, i)), vars);
    return words;
}

static bool describe(const Value *params, Program *program, GError **error) {
    g_autoptr(json_t) env = value_to_json(&command_params[ENV], &params[ENV]);
    g_autoptr(json_t) vars = value_to_json(&command_params[VARS], &params[VARS]);
    if (params[NODES].real > MOST_NODES || params[RANKS_PER_NODE].real > MOST_RANKS_PER_NODE)
        return FAIL(error, ERROR_INPUT, "nodes is at most %d, and ranks_per_node at most %d",
                    MOST_NODES, MOST_RANKS_PER_NODE);
    program->argv = words_of(params, ARGV, vars);
    program->launcher = words_of(params, LAUNCHER, vars);
    program->nodes = (int)params[NODES].real;
    program->ranks_per_node = (int)params[RANKS_PER_NODE].real;
    char **setting = program->settings = g_new0(char *, json_object_size(env) + 1);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach (env, name, value) {
        g_autofree char *text = substitute(json_string_value(value), vars);
        *setting++ = g_strconcat(name, "=", text, NULL);
    }
    program->figure_unit = params[BETTER].whole == LOWER ? params[UNIT].text : NULL;
    return compile(params, RATE, &program->rate, error) &&
           compile(params, EXPECT, &program->expect, error) &&
           compile(params, REJECT, &program->reject, error);
}

static bool check(const Value *params, GError **error) {
    g_auto(Program) program = {0};
    if (!describe(params, &program, error))
        return false;
    if (!program.argv[0] || !program.argv[0][0])
        return FAIL(error, ERROR_INPUT, "argv must name a program, as in argv: [python3, step.py]");
    if (params[SCOPE].whole != CLUSTER &&
        (program.launcher[0] || program.nodes || program.ranks_per_node))
        return FAIL(error, ERROR_INPUT, "launcher, nodes and ranks_per_node need scope: cluster");
    if (!program.rate && params[UNIT].text[0] && !g_str_equal(params[UNIT].text, "runs/s"))
        return FAIL(error, ERROR_INPUT, "unit needs a rate; without one, it is runs/s");
    if (!program.rate && params[BETTER].whole == LOWER)
        return FAIL(error, ERROR_INPUT,
                    "better: lower needs a rate that captures the figure, as in '(\\S+) ms'");
    return !program.rate || g_regex_get_capture_count(program.rate) == 1 ||
           FAIL(error, ERROR_INPUT, "rate needs exactly one group, as in '(\\S+) steps/s'");
}

static Partner partner(const Value *params) {
    static const Partner partners[] = {
        [DEVICE] = PARTNER_NONE, [NODE] = PARTNER_GROUP, [CLUSTER] = PARTNER_LAUNCH};
    return partners[params[SCOPE].whole];
}

// The size of a launch is part of its case, so that launches of different sizes are never compared.
static void resolve(Value *params, const Target *target) {
    if (params[SCOPE].whole != CLUSTER)
        return;
    if (params[NODES].real == 0)
        params[NODES].real = target->nodes;
    if (params[RANKS_PER_NODE].real == 0)
        params[RANKS_PER_NODE].real = target->devices_per_node;
}

// The reciprocal of "ms" is "1/ms", and that of "s/step" is "1/(s/step)".
static const char *reciprocal_unit(const char *unit) {
    g_autofree char *reciprocal =
        strpbrk(unit, "/ ") ? g_strdup_printf("1/(%s)", unit) : g_strconcat("1/", unit, NULL);
    return g_intern_string(reciprocal);
}

static WorkModel work(const Value *params, const DeviceInfo *device G_GNUC_UNUSED) {
    const char *unit = params[UNIT].text;
    if (params[BETTER].whole == LOWER)
        return (WorkModel){.amount = 1, .unit = reciprocal_unit(unit[0] ? unit : "unit")};
    return (WorkModel){.amount = 1,
                       .unit = unit[0]                ? unit
                               : params[RATE].text[0] ? "units/s"
                                                      : "runs/s"};
}

const Benchmark command_benchmark = {
    .name = "command",
    .version = 1,
    .summary = "Your own program, started without a shell",
    .unit = "runs/s",
    .unit_size = 1,
    .params = command_params,
    .check = check,
    .partner = partner,
    .resolve = resolve,
    .work = work,
    .describe_program = describe,
};
