#include "run/rank_info.h"

#include "base/identity.h"
#include "base/text.h"
#include "run/memory_limit.h"
#include "slurm/environment.h"
#include "wire/messages.h"

#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

static const Field rank_info_fields[] = {FIELD(RankInfo, machine),
                                         FIELD(RankInfo, view),
                                         FIELD(RankInfo, usable_memory),
                                         FIELD(RankInfo, granted_gpus),
                                         FIELD(RankInfo, asked_gpus),
                                         FIELD(RankInfo, shares_node),
                                         FIELD(RankInfo, asks_for_all_gpus),
                                         FIELD(RankInfo, is_slurm_job),
                                         FIELD(RankInfo, has_gpu_list),
                                         FIELD(RankInfo, gpu_list),
                                         FIELD(RankInfo, cpus),
                                         {0}};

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
    g_autofree char *id = host_id();
    SET_TEXT(host.name, host_name());
    SET_TEXT(host.id, id);
    SET_TEXT(host.cpu, cpu);
    SET_TEXT(host.os, os);
    FORMAT_TEXT(host.kernel, "%s %s %s", system.sysname, system.release, system.machine);
    return host;
}

// The environment and the control group decide which devices a process sees. The digest covers both
// in full, except the variables by which launchers tell ranks apart: a needless difference costs
// only one more discovery.
static char *digest_view(const char *control_groups) {
    g_autoptr(GRegex) of_launcher = g_regex_new("^(OMPI_|PMI|SLURM)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) view = g_string_new(control_groups);
    for (char **entry = environ; *entry; entry++)
        if (!g_regex_match(of_launcher, *entry, 0, NULL))
            g_string_append_printf(view, "%s\n", *entry);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, view->str, -1);
}

static uint64_t usable_memory(const HostRecord *host, const SlurmContext *slurm,
                              const char *control_groups) {
    const uint64_t limits[] = {control_group_memory_limit(control_groups, "/sys/fs/cgroup"),
                               slurm->memory_mib << 20};
    uint64_t bytes = host->memory_bytes;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        bytes = limits[i] ? MIN(bytes, limits[i]) : bytes;
    return bytes / 5 * 4; // the rest is left to the drivers, MPI and the system
}

json_t *rank_info_message(int machine) {
    const SlurmContext slurm = slurm_context();
    g_autofree char *gpu_list = visible_gpu_list();
    RankInfo info = {.host = describe_host(),
                     .machine = machine,
                     .granted_gpus = slurm.granted_gpus,
                     .asked_gpus = slurm.asked_gpus,
                     .shares_node = slurm.shares_node,
                     .asks_for_all_gpus = slurm.asks_for_all_gpus,
                     .is_slurm_job = slurm.job_id != NULL,
                     .has_gpu_list = gpu_list != NULL};
    SET_TEXT(info.gpu_list, gpu_list ? gpu_list : "");
    SET_TEXT(info.host.slurm_node, slurm.node_name ? slurm.node_name : "");
    g_autofree char *control_groups = find_in_file("/proc/self/cgroup", "(?s)(.*)");
    info.usable_memory = usable_memory(&info.host, &slurm, control_groups);
    g_autofree char *view = digest_view(control_groups);
    SET_TEXT(info.view, view);
    g_autoptr(HwlocTopology) processors = load_hwloc_topology(LOAD_PROCESSORS, NULL, NULL);
    g_autoptr(HwlocBitmap) cpus = processors ? binding_cpus(processors) : hwloc_bitmap_alloc();
    g_autofree char *cpu_list = bitmap_list(cpus);
    SET_TEXT(info.cpus, cpu_list);
    json_t *message = fields_to_json(rank_info_fields, &info);
    json_put(message, "type", json_string("rank_info"));
    json_put(message, "host", fields_to_json(host_fields, &info.host));
    return message;
}

bool rank_info_from_message(const json_t *message, RankInfo *info, GError **error) {
    return fields_from_json(rank_info_fields, message, info, error) &&
           fields_from_json(host_fields, json_object_get(message, "host"), &info->host, error);
}
