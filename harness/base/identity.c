#include "base/identity.h"

#include "base/files.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *host_name(void) {
    const char *name = getenv("GPUVET_HOST");
    return name && name[0] ? name : g_get_host_name();
}

// Returns the lowest permanent address of an Ethernet port, or else the machine-id. The address
// comes first, since a diskless node gets a new machine-id at every boot. A container has no port
// of its own.
static char *hardware_identifier(void) {
    g_autoptr(GDir) ports = g_dir_open("/sys/class/net", 0, NULL);
    char *lowest = NULL;
    for (const char *port = NULL; ports && (port = g_dir_read_name(ports));) {
        g_autofree char *folder = g_build_filename("/sys/class/net", port, NULL);
        g_autofree char *device = g_build_filename(folder, "device", NULL);
        g_autofree char *assigned = read_system_file(folder, "addr_assign_type");
        g_autofree char *address = read_system_file(folder, "address");
        if (g_file_test(device, G_FILE_TEST_EXISTS) && g_str_equal(assigned, "0") &&
            strlen(address) == strlen("00:00:00:00:00:00") &&
            (!lowest || strcmp(address, lowest) < 0)) {
            g_free(lowest);
            lowest = g_steal_pointer(&address);
        }
    }
    return lowest ? lowest : read_system_file("/etc", "machine-id");
}

char *host_id(void) {
    g_autofree char *mark = hardware_identifier();
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, mark, -1);
    return g_strdup_printf("%s@%.8s", host_name(), digest);
}

enum { HOST, BOOT, PID_NAMESPACE, PID, START, PARTS };

// Returns a process's start in clock ticks since the boot, which tells it from a later process with
// the same number. Returns NULL if the process has ended, and "" if it is hidden from this user.
static char *start_time(const char *pid) {
    enum { STATE_FIELD = 1, START_FIELD = 20 }; // counted from the end of the program's name
    g_autofree char *folder = g_build_filename("/proc", pid, NULL);
    g_autofree char *line = read_system_file(folder, "stat");
    const char *after_name = strrchr(line, ')');
    g_auto(GStrv) fields = g_strsplit(after_name ? after_name : "", " ", -1);
    if (g_strv_length(fields) > START_FIELD)
        return fields[STATE_FIELD][0] == 'Z' ? NULL : g_strdup(fields[START_FIELD]);
    return getsid((pid_t)g_ascii_strtoll(pid, NULL, 10)) >= 0 ? g_strdup("") : NULL;
}

char *process_id(void) {
    g_autofree char *host = g_strdelimit(g_strdup(host_name()), ",/", '_');
    g_autofree char *boot = read_system_file("/proc/sys/kernel/random", "boot_id");
    g_autofree char *start = start_time("self");
    struct stat namespace = {0};
    stat("/proc/self/ns/pid", &namespace);
    return g_strdup_printf("%.100s,%.8s,%lu,%d,%s", host, boot, (unsigned long)namespace.st_ino,
                           (int)getpid(), start);
}

ProcessState process_state(const char *id) {
    g_autofree char *own_id = process_id();
    g_auto(GStrv) own = g_strsplit(own_id, ",", -1), other = g_strsplit(id, ",", -1);
    if (g_strv_length(other) != PARTS || !g_str_equal(own[HOST], other[HOST]))
        return PROCESS_ELSEWHERE;
    if (!g_str_equal(own[BOOT], other[BOOT]))
        return PROCESS_DEAD;
    if (!g_str_equal(own[PID_NAMESPACE], other[PID_NAMESPACE]))
        return PROCESS_ELSEWHERE;
    g_autofree char *start = start_time(other[PID]);
    return start && (!start[0] || g_str_equal(start, other[START])) ? PROCESS_ALIVE : PROCESS_DEAD;
}

char *process_describe(const char *id) {
    g_auto(GStrv) parts = g_strsplit(id, ",", -1);
    return g_strv_length(parts) == PARTS
               ? g_strdup_printf("process %s on %s", parts[PID], parts[HOST])
               : g_strdup(id);
}
