#include "api/conditions.h"
#include "cli/output.h"
#include "registry.h"
#include "report/report.h"

static void list_benchmarks(Output *output) {
    static const char *const columns[] = {"benchmark", "summary", "unit",        "parameter",
                                          "default",   "values",  "description", NULL};
    static const char *const heading[] = {"benchmark", "summary", "unit", NULL};
    static const Section section = {"benchmarks", columns, heading};
    output_begin(output, &section);
    for (const Benchmark *const *benchmark = benchmarks; *benchmark; benchmark++) {
        for (const Param *param = (*benchmark)->params; param->name; param++) {
            g_autofree char *values = param_describe_values(param);
            output_row(output, json_pack("[sssssss]", (*benchmark)->name, (*benchmark)->summary,
                                         (*benchmark)->unit, param->name, param->default_value,
                                         values, param->help));
        }
    }
    output_end(output);
}

static void list_conditions(Output *output) {
    static const char *const columns[] = {"condition", "default", "values", "description", NULL};
    static const Section section = {"conditions", columns};
    output_begin(output, &section);
    for (const Param *param = condition_params; param->name; param++) {
        g_autofree char *values = param_describe_values(param);
        output_row(output,
                   json_pack("[ssss]", param->name, param->default_value, values, param->help));
    }
    output_end(output);
}

static bool list_reports(Output *output, GError **error) {
    static const char *const columns[] = {"report", "description", "file", NULL};
    static const Section section = {"reports", columns};
    g_auto(GStrv) names = report_names();
    output_begin(output, &section);
    for (char **name = names; *name; name++) {
        g_autoptr(Report) report = report_load(*name, error);
        if (!report)
            return false;
        g_autofree char *description = report_description(report);
        output_row(output, json_pack("[ooo]", json_text(*name), json_text(description),
                                     json_text(report->path)));
    }
    output_end(output);
    return true;
}

static ExitStatus list(const Arguments *arguments, GError **error) {
    g_autoptr(Output) output = open_output(arguments, error);
    if (!output)
        return exit_status_for(*error);
    list_benchmarks(output);
    if (output_format(output) != FORMAT_CSV)
        list_conditions(output);
    return (output_format(output) == FORMAT_CSV || list_reports(output, error)) &&
                   output_commit(output, error)
               ? EXIT_OK
               : exit_status_for(*error);
}

const Command list_command = {
    .name = "list",
    .summary = "List the benchmarks and their parameters, the conditions, and the reports",
    .details = "--format csv lists only the benchmarks.\n",
    .examples = "  gpuvet list\n"
                "  gpuvet list --format markdown -o benchmarks.md\n",
    .options = OPTION_ROWS,
    .run = list,
};
