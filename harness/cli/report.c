#include "analysis/full_report.h"
#include "analysis/report_dispatch.h"
#include "base/text.h"
#include "cli/output.h"
#include "report/sandbox.h"

// Limits for the page of a single report: about as much as a browser shows without delay.
enum { MOST_ROWS = 2000, MOST_PANELS = 16, MOST_VERDICTS = 2000 };

// A gate that cannot fail would mislead, so it is refused.
static bool require_gate(const Gate *gate, const Report *report, GError **error) {
    if (gate->is_set)
        return true;
    g_autofree char *names = report_dispatch_gated_names();
    return FAIL(error, ERROR_INPUT,
                "--gate: %s gives no exit status, so it could never fail; the reports with alerts "
                "are %s",
                !report        ? "this page"
                : report->name ? report->name
                               : report->path,
                names);
}

// Returns the --param options, followed by each --work as the parameter `work`.
static char **params_with_work(const Arguments *arguments) {
    GPtrArray *params = g_ptr_array_new();
    for (char **param = arguments->params; param && *param; param++)
        g_ptr_array_add(params, g_strdup(*param));
    for (char **work = arguments->work; work && *work; work++)
        g_ptr_array_add(params, g_strconcat("work=", *work, NULL));
    g_ptr_array_add(params, NULL);
    return (char **)g_ptr_array_free(params, false);
}

// The context's `request` is the Report to run, or NULL for all reports that apply.
static bool run_report(Database *database, void *context, GError **error) {
    PrintContext *print = context;
    const Report *report = print->request;
    const Arguments *arguments = print->arguments;
    g_auto(GStrv) params = params_with_work(arguments);
    ReportRequest request = {selection_of(arguments, database), params, arguments->section,
                             print->output, arguments->gate ? &print->gate : NULL};
    print->gate = (Gate){0};
    output_restart(print->output);
    Page *page = output_page(print->output);
    if (page && report) {
        page->most_rows = MOST_ROWS;
        page->most_panels = MOST_PANELS;
        page->most_verdicts = MOST_VERDICTS;
    }
    if (output_format(print->output) == FORMAT_SVG)
        output_choose_chart(print->output, g_steal_pointer(&request.section));
    const bool ran =
        sandbox_enter(database, error) &&
        (report ? report_dispatch_run(report, &request, error) : full_report_fill(&request, error));
    if (ran && page)
        add_options_to_subtitle(page, arguments);
    return ran && (!request.gate || require_gate(request.gate, report, error));
}

static bool accepts_work(const Arguments *arguments, const Report *report, GError **error) {
    return !arguments->work || report_dispatch_takes_work(report) ||
           FAIL(error, ERROR_INPUT,
                "--work: the report %s does not take a workload; `report host`, `cost` and "
                "`predict` do. To narrow any report to one benchmark, use --select benchmark:NAME",
                report->name ? report->name : report->path);
}

static ExitStatus print_report(const Arguments *arguments, GError **error) {
    if (arguments->format && name_index(format_names, arguments->format) == FORMAT_HTML &&
        !operand(arguments) && !arguments->section)
        return print_from_database(arguments, MISSING_IS_ERROR, run_report, NULL, error);
    g_autoptr(Report) report =
        report_dispatch_load(operand(arguments) ? operand(arguments) : "summary", error);
    if (!report || !accepts_work(arguments, report, error))
        return exit_status_for(*error);
    return print_from_database(arguments,
                               report_needs(report, "work") ? MISSING_IS_EMPTY : MISSING_IS_ERROR,
                               run_report, report, error);
}

const Command report_command = {
    .name = "report",
    .operand = "[NAME or FILE.sql]",
    .summary = "Print a report on the results in the database (default: the summary)",
    .details =
        "`gpuvet list` names the reports and their SQL files, which you can copy and change.\n"
        "--work names the workloads for which the report `host` sizes the CPU.\n"
        "--format csv prints one section, by default the main table.\n"
        "--format html writes one page to read or print. Without NAME, the page holds every\n"
        "report that applies. On that page, --param quotes=FILE adds the output of `cost`\n"
        "(further parameters: work, electricity, years, use, budget, precision, memory),\n"
        "and --param order=FILE adds the output of `check` (further parameter: job).\n"
        "--format svg draws a report's chart; --section chooses which. Charts need gnuplot.\n"
        "--format prometheus gives the report `fleet` as metrics, for node_exporter.\n",
    .examples = "  gpuvet report\n"
                "  gpuvet report --select run:latest --section verdict\n"
                "  gpuvet report --select tag:vendor=acme --since 2026-01-31 --format csv\n"
                "  gpuvet report fleet --db delivery.db\n"
                "  gpuvet report fleet --select 'host:gpu[01-16]' --since 7d --gate\n"
                "  gpuvet report host --work 'fft shape=1024x1024' --param gpus=4\n"
                "  gpuvet report mine.sql --param gpus=4\n"
                "  gpuvet report --format html --param quotes=quotes.csv -o report.html\n"
                "  gpuvet report roofline --format svg -o roofline.svg\n",
    .options = OPTION_DB | OPTION_SELECT | OPTION_PARAM | OPTION_WORK | OPTION_ALL |
               OPTION_SECTION | OPTION_ROWS | OPTION_CHART | OPTION_METRICS | OPTION_GATE,
    .run = print_report,
};
