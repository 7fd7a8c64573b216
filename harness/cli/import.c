#include "import/import.h"
#include "cli/output.h"
#include "store/atomic_update.h"

typedef struct {
    const Arguments *arguments;
    json_t *tags;
    Output *output;
} ImportContext;

static bool import_files(Database *copy, void *context, GError **error) {
    static const char *const columns[] = {"file",  "format",   "devices", "found",
                                          "added", "left_out", NULL};
    static const Section section = {.columns = columns};
    const ImportContext *request = context;
    bool ok = database_begin(copy, error);
    output_begin(request->output, &section);
    for (char *const *file = request->arguments->operands; ok && *file; file++) {
        Imported imported;
        if ((ok = import_file(copy, *file, request->arguments->device, request->tags, &imported,
                              error)))
            output_row(request->output,
                       json_pack("[o s I I I I]", json_text(*file), imported.format,
                                 (json_int_t)imported.devices, (json_int_t)imported.found,
                                 (json_int_t)imported.added, (json_int_t)imported.left_out));
    }
    output_end(request->output);
    return database_end(copy, ok, error);
}

static ExitStatus import(const Arguments *arguments, GError **error) {
    g_autoptr(json_t) tags = read_tags(arguments, error);
    g_autoptr(Output) output = tags ? open_output(arguments, error) : NULL;
    ImportContext request = {arguments, tags, output};
    return output &&
                   database_update_atomic(database_path(arguments), true, import_files, &request,
                                          error) &&
                   output_commit(output, error)
               ? EXIT_OK
               : exit_status_for(*error);
}

const Command import_command = {
    .name = "import",
    .operand = "FILE...",
    .summary = "Add other tools' results, published results, quotes or GPU models",
    .details =
        "Reads the output of clpeak, BabelStream, nvbandwidth, gearshifft, nccl-tests, "
        "rccl-tests,\n"
        "OSU and ib_write_bw, and CSV files of published results, of quotes and of GPU models. If\n"
        "one file has an error, no file is imported. Importing a file again adds no duplicates.\n",
    .examples = "  gpuvet import clpeak.log nvbandwidth.json --tag vendor=acme\n"
                "  gpuvet import babelstream.txt --device 'R9 290X'\n"
                "  gpuvet import figures.csv quotes.csv\n",
    .options = OPTION_DB | OPTION_DEVICE | OPTION_TAG | OPTION_ROWS,
    .run = import,
};
