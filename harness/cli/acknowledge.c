#include "analysis/acknowledge.h"
#include "cli/output.h"
#include "store/writer.h"

#include <string.h>

static bool check_options(const Arguments *arguments, GError **error) {
    const char *reason = arguments->reason;
    if (arguments->undo)
        return !(reason || arguments->removed) ||
               FAIL(error, ERROR_INPUT, "--undo takes neither --reason nor --removed");
    if (!reason || !reason[strspn(reason, " \t\r\n")])
        return FAIL(error, ERROR_INPUT,
                    "acknowledge needs --reason TEXT, such as --reason 'reseated, ticket 4711'");
    return g_utf8_validate(reason, -1, NULL) ||
           FAIL(error, ERROR_INPUT, "--reason: expected text in UTF-8");
}

static bool acknowledge_each(Database *database, const Arguments *arguments, Output *output,
                             GError **error) {
    static const char *const columns[] = {"subject",      "host",   "pci_address",
                                          "device_id",    "serial", "driver",
                                          "covers_until", "reason", NULL};
    static const Section section = {.columns = columns};
    const Acknowledgement acknowledgement = {arguments->reason, arguments->removed};
    output_begin(output, &section);
    for (char *const *selection = arguments->operands; *selection; selection++) {
        g_autoptr(json_t) subjects = acknowledge(database, *selection, acknowledgement, error);
        if (!subjects)
            return false;
        for (size_t i = 0; i < json_array_size(subjects); i++)
            output_members(output, json_array_get(subjects, i));
    }
    output_end(output);
    return true;
}

static ExitStatus run_acknowledge(const Arguments *arguments, GError **error) {
    const char *path = database_path(arguments);
    g_autoptr(Output) output =
        check_options(arguments, error) ? open_output(arguments, error) : NULL;
    g_autoptr(Writer) writer = output && schema_check(path, false, schema_migrations, error)
                                   ? writer_open(path, schema_migrations, error)
                                   : NULL;
    if (!writer || !writer_begin(writer, error))
        return exit_status_for(*error);
    lock_keep_alive(writer->lock);
    return writer_end(writer, acknowledge_each(writer->database, arguments, output, error),
                      error) &&
                   output_commit(output, error)
               ? EXIT_OK
               : exit_status_for(*error);
}

const Command acknowledge_command = {
    .name = "acknowledge",
    .operand = "SELECTION...",
    .summary = "Record a repair or a decision, so that the alerts so far no longer count",
    .details =
        "SELECTION is device:SERIAL or device:UUID for one card, host:NAME for nodes with their\n"
        "cards, and setup or driver:VERSION for a change of speed in all cards. An acknowledged\n"
        "fault is not proven to be gone until a later run has tested the card, and a later fault\n"
        "alerts again. `gpuvet report card` keeps showing the fault and the reason.\n",
    .examples = "  gpuvet acknowledge host:node001 --reason 'replaced a riser, ticket 4711'\n"
                "  gpuvet acknowledge device:1650123456789 --removed --reason 'returned'\n"
                "  gpuvet acknowledge setup --reason 'the new driver is needed for security'\n",
    .options = OPTION_DB | OPTION_ACKNOWLEDGE | OPTION_ROWS,
    .run = run_acknowledge,
};
