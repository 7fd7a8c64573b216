#include "run/host.h"

#include "base/text.h"
#include "wire/messages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static const Field hello_fields[] = {
    FIELD(Hello, node), FIELD(Hello, view), FIELD(Hello, granted_gpus), {0}};

// The first group of the pattern's first match in the file, or "".
static char *find_in_file(const char *path, const char *pattern) {
    g_autofree char *text = NULL;
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && g_regex_match(regex, text, 0, &match)
               ? g_match_info_fetch(match, 1)
               : g_strdup("");
}

static HostRecord describe_host(void) {
    HostRecord host = {
        .cores = (int)sysconf(_SC_NPROCESSORS_ONLN),
        .memory_bytes = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE),
    };
    g_autofree char *cpu = find_in_file("/proc/cpuinfo", "^(?:model name|cpu)\\s*: (.*)$");
    g_autofree char *os = find_in_file("/etc/os-release", "^PRETTY_NAME=\"?([^\"\\n]*)");
    struct utsname system = {0};
    uname(&system);
    SET_TEXT(host.name, g_get_host_name());
    SET_TEXT(host.cpu, cpu);
    SET_TEXT(host.os, os);
    FORMAT_TEXT(host.kernel, "%s %s %s", system.sysname, system.release, system.machine);
    return host;
}

// The environment and the control group decide which devices a process sees. All of both counts,
// except what launchers use to tell ranks apart: a needless difference costs only a second look.
static char *digest_view(void) {
    g_autoptr(GRegex) of_launcher = g_regex_new("^(OMPI_|PMI|SLURM)", G_REGEX_RAW, 0, NULL);
    g_autofree char *control_group = NULL;
    g_file_get_contents("/proc/self/cgroup", &control_group, NULL, NULL);
    g_autoptr(GString) view = g_string_new(control_group);
    for (char **entry = environ; *entry; entry++)
        if (!g_regex_match(of_launcher, *entry, 0, NULL))
            g_string_append_printf(view, "%s\n", *entry);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, view->str, -1);
}

static bool scheduler_granted_gpus(void) {
    const char *count = getenv("SLURM_GPUS_ON_NODE");
    const char *lists[] = {getenv("SLURM_JOB_GPUS"), getenv("SLURM_STEP_GPUS")};
    return (count && g_ascii_strtoll(count, NULL, 10) > 0) || (lists[0] && lists[0][0]) ||
           (lists[1] && lists[1][0]);
}

json_t *hello_message(int node) {
    Hello hello = {.host = describe_host(), .node = node, .granted_gpus = scheduler_granted_gpus()};
    g_autofree char *view = digest_view();
    SET_TEXT(hello.view, view);
    json_t *message = fields_to_json(hello_fields, &hello);
    json_object_set_new(message, "type", json_string("hello"));
    json_object_set_new(message, "host", fields_to_json(host_fields, &hello.host));
    return message;
}

bool hello_from_message(const json_t *message, Hello *hello, GError **error) {
    return fields_from_json(hello_fields, message, hello, error) &&
           fields_from_json(host_fields, json_object_get(message, "host"), &hello->host, error);
}
