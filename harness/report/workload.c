#include "report/workload.h"

typedef struct {
    const char *benchmark;
    const char *template; // its values are the phrases of the parameters
} Wording;

static const Wording wordings[] = {
    {"collective", "[{size} ][{precision} ]{operation}[ {library}][, {path}]"},
    {"command", "{argv}[, with {vars}][, with {env}][, {scope}][ on {nodes}][ with "
                "{ranks_per_node}][, {launcher}]"},
    {"exchange", "[{size} ]messages[ {pattern}][ {library}][, {rounds}][, {path}]"},
    {"fft", "[{shape} ][{precision} ][{transform} ][{placement} ]FFT[ {library}][, {batch}]"},
    {"fft_distributed", "[{shape} ][{precision} ]distributed FFT[ {library}]"},
    {"fft_step", "[{shape} ][{precision} ]FFT step[ {library}][, {batch}][, {data}][, {launch}]"},
    {"flops", "[{precision} ]arithmetic[ {intensity}]"},
    {"gemm", "[{shape} ][{precision} ]matrix product[ {library}][, {accumulation}]"},
    {"launch", "kernel launches[ {mode}]"},
    {"mandelbrot", "[{shape} ][{precision} ]Mandelbrot set[, {iterations}]"},
    {"memtest", "memory test[ of {size}][ with {pattern}]"},
    {"peer", "[{size} ]copy[ {direction}]"},
    {"pipeline", "pipeline[ of {size} chunks][ {host_work}][, {intensity}][, {streams}]"},
    {"stream", "[{precision} ]memory[ {kernel}][ of {size}]"},
    {"transfer", "[{size} ][{memory} ]{direction}"},
    {0}};

// The first phrase that matches is used. NULL matches any benchmark or value. An empty template
// leaves out a value that goes without saying.
typedef struct {
    const char *benchmark, *name, *value, *template;
} Phrase;

static const Phrase phrases[] = {
    {"collective", "operation", "all_gather", "all-gather"},
    {"collective", "operation", "all_reduce", "all-reduce"},
    {"collective", "operation", "all_to_all", "all-to-all"},
    {"collective", "operation", "reduce_scatter", "reduce-scatter"},
    {"collective", "precision", "fp32", ""},
    {"command", "nodes", NULL, "{value} {value|node|nodes}"},
    {"command", "ranks_per_node", NULL, "{value} {value|rank|ranks} a node"},
    {"command", "scope", "cluster", "launched"},
    {"command", "scope", "device", ""},
    {"command", "scope", "node", "on the whole node"},
    {"exchange", "library", "auto", "through NCCL if it can be used"},
    {"exchange", "pattern", "all_pairs", "between all pairs"},
    {"exchange", "pattern", "pairs", "between pairs"},
    {"exchange", "pattern", "ring", "around a ring"},
    {"exchange", "rounds", NULL, "in at most {value} {value|round|rounds}"},
    {"fft", "placement", "in", "in-place"},
    {"fft", "placement", "out", ""},
    {"fft", "transform", "c2c", ""},
    {"fft", "transform", "r2c", "real"},
    {"fft_step", "data", "resident", ""},
    {"fft_step", "data", "roundtrip", "with upload and download"},
    {"fft_step", "launch", "direct", ""},
    {"fft_step", "launch", "graph", "as a graph"},
    {"flops", "intensity", "max", ""},
    {"flops", "intensity", NULL, "at {value} {value|flop|flops} a byte"},
    {"gemm", "accumulation", "fast", "fast accumulation"},
    {"gemm", "accumulation", "full", ""},
    {"launch", "mode", "enqueue", ""},
    {"launch", "mode", "graph", "in a graph"},
    {"launch", "mode", "roundtrip", "with a wait for each"},
    {"mandelbrot", "iterations", NULL, "{value} {value|iteration|iterations}"},
    {"memtest", "pattern", "address", "addresses as data"},
    {"memtest", "pattern", "all", ""},
    {"memtest", "pattern", "moving_inversions", "moving inversions"},
    {"memtest", "pattern", "random", "random data"},
    {"memtest", "pattern", "walking_bits", "walking bits"},
    {"memtest", "size", "100%", ""},
    {"peer", "direction", "both", "both ways between GPUs"},
    {"peer", "direction", "receive", "from another GPU"},
    {"peer", "direction", "send", "to another GPU"},
    {"pipeline", "host_work", "0", ""},
    {"pipeline", "host_work", "1", "prepared on the CPU"},
    {"pipeline", "host_work", NULL, "prepared on the CPU in {value} passes"},
    {"pipeline", "intensity", "1", ""},
    {"pipeline", "intensity", NULL, "{value} flops a byte"},
    {"pipeline", "streams", "3", ""},
    {"pipeline", "streams", NULL, "{value} {value|stream|streams}"},
    {"stream", "kernel", "dot", "dot product"},
    {"stream", "precision", "fp64", ""},
    {"transfer", "direction", "both", "upload and download at once"},
    {"transfer", "direction", "d2d", "copy within the GPU"},
    {"transfer", "direction", "d2h", "download"},
    {"transfer", "direction", "h2d", "upload"},
    {"transfer", "memory", "pinned", ""},

    {NULL, "batch", "1", ""},
    {NULL, "batch", NULL, "batch of {value}"},
    {NULL, "library", "auto", ""},
    {NULL, "library", "clblast", "with CLBlast"},
    {NULL, "library", "cublas", "with plain cuBLAS"},
    {NULL, "library", "cublaslt", "with cuBLASLt"},
    {NULL, "library", "cufft", ""},
    {NULL, "library", "mpi", "through MPI"},
    {NULL, "library", "nccl", "through NCCL"},
    {NULL, "library", "vkfft", "with VkFFT"},
    {NULL, "library", NULL, "with {value}"},
    {NULL, "path", "device", ""},
    {NULL, "path", "host", "host to host"},
    {NULL, "precision", "bf16", "BF16"},
    {NULL, "precision", "fp16", "FP16"},
    {NULL, "precision", "fp32", "FP32"},
    {NULL, "precision", "fp64", "FP64"},
    {NULL, "precision", "fp64_emulated", "emulated FP64"},
    {NULL, "precision", "fp8", "FP8"},
    {NULL, "precision", "int8", "INT8"},
    {NULL, "precision", "tf32", "TF32"},
    {NULL, "size", NULL, "{value:size}"},

    {NULL, "backend", "cuda", "under CUDA"},
    {NULL, "backend", "opencl", "under OpenCL"},
    {NULL, "backend", NULL, "under {value}"},
    {NULL, "cache", "cold", "with a cold cache"},
    {NULL, "concurrency", "cluster", "on all nodes at once"},
    {NULL, "concurrency", "node", "on all GPUs at once"},
    {NULL, "concurrency", "pairs", "on two GPUs at once"},
    {NULL, "concurrency", NULL, "on {value} {value|GPU|GPUs} at once"},
    {NULL, "duration", NULL, "for {value:time}"},
    {NULL, "host_cores", NULL, "with {value} {value|core|cores}"},
    {NULL, "host_share", NULL, "with {value:share} of the CPU's time"},
    {NULL, "network", "busy", "with a busy network"},
    {NULL, "numa", "any", "from any NUMA node"},
    {NULL, "numa", "far", "from a far NUMA node"},
    {NULL, "pause", NULL, "after pauses of {value:time}"},
    {NULL, "sm_share", NULL, "on {value:share} of the GPU"},
    {NULL, "spread", "apart", "far apart"},
    {NULL, NULL, NULL, "{value}"}};

bool is_workload(const json_t *value) {
    return json_is_string(json_object_get(value, "benchmark")) && json_object_get(value, "params");
}

static const char *template_of(const char *benchmark, const char *name, const json_t *value) {
    g_autofree char *text = json_is_string(value) ? g_strdup(json_string_value(value))
                            : json_is_number(value)
                                ? g_strdup_printf("%g", json_number_value(value))
                                : NULL;
    const Phrase *phrase = phrases;
    while (phrase->name && !(g_str_equal(phrase->name, name) &&
                             (!phrase->benchmark || g_str_equal(phrase->benchmark, benchmark)) &&
                             (!phrase->value || g_strcmp0(phrase->value, text) == 0)))
        phrase++;
    return phrase->template;
}

// "1024x1024" becomes "1024×1024", "64x64x64" "64³", and "4096" "4096-point". A matrix product's
// one extent stands for all three.
static json_t *shape_in_words(const char *benchmark, const char *shape) {
    g_auto(GStrv) extents = g_strsplit(shape, "x", -1);
    const guint count = g_strv_length(extents);
    const bool is_cube = count == 1 ? g_str_equal(benchmark, "gemm")
                                    : count == 3 && g_str_equal(extents[0], extents[1]) &&
                                          g_str_equal(extents[0], extents[2]);
    g_autofree char *text = is_cube      ? g_strconcat(extents[0], "³", NULL)
                            : count == 1 ? g_strconcat(shape, "-point", NULL)
                                         : g_strjoinv("×", extents);
    return json_text(text);
}

static json_t *command_line(const char *template, const json_t *argv) {
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(argv); i++) {
        const char *word = json_string_value(json_array_get(argv, i));
        g_string_append_printf(line, "%s%s", i ? " " : "", word ? word : "");
    }
    return json_pack("{ssso}", "template", template, "line", json_text(line->str));
}

// Returns an array with a message "NAME VALUE" for each member.
static json_t *named_values(json_t *object) {
    json_t *list = json_array(), *value = NULL;
    const char *name = NULL;
    json_object_foreach (object, name, value)
        json_array_append_new(list, json_pack("{sssssO}", "template", "{name} {value}", "name",
                                              name, "value", value));
    return list;
}

// Returns JSON null for a value that goes without saying.
static json_t *phrase_for(const char *benchmark, const char *name, json_t *value) {
    if (g_str_equal(name, "shape") && json_is_string(value))
        return shape_in_words(benchmark, json_string_value(value));
    if (g_str_equal(name, "argv"))
        return command_line("the program '{line}'", value);
    if (g_str_equal(name, "launcher"))
        return command_line("with the launcher '{line}'", value);
    if (json_is_object(value))
        return named_values(value);
    const char *template = template_of(benchmark, name, value);
    return template[0] && !json_is_null(value)
               ? json_pack("{sssO}", "template", template, "value", value)
               : json_null();
}

static json_t *work_message(const char *benchmark, json_t *params) {
    const Wording *wording = wordings;
    while (wording->benchmark && !g_str_equal(wording->benchmark, benchmark))
        wording++;
    // An imported figure can be of a program that gpuvet does not know.
    if (!wording->benchmark)
        return json_pack("{ssssso}", "template", "{name}[ with {params}]", "name", benchmark,
                         "params", named_values(params));
    json_t *message = json_object(), *value = NULL;
    const char *name = NULL;
    json_object_foreach (params, name, value)
        json_put(message, name, phrase_for(benchmark, name, value));
    json_put(message, "template", json_string(wording->template));
    return message;
}

json_t *workload_message(const json_t *workload) {
    const char *benchmark = json_text_at(workload, "benchmark"), *name = NULL;
    json_t *conditions = json_array(), *value = NULL;
    json_object_foreach (json_object_get(workload, "conditions"), name, value)
        json_array_append_new(conditions, phrase_for(benchmark, name, value));
    json_t *backend = json_object_get(workload, "backend");
    if (json_string_length(backend))
        json_array_append_new(conditions, phrase_for(benchmark, "backend", backend));
    return json_pack("{sssoso}", "template", "{workload}[, {conditions:list}]", "workload",
                     work_message(benchmark, json_object_get(workload, "params")), "conditions",
                     conditions);
}
