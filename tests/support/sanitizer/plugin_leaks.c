// Linked into a sanitized gpuvet, so that LeakSanitizer reports only gpuvet's own leaks. The
// plug-ins of Open MPI and hwloc leak too, and leaks.txt cannot name a plug-in once it is unloaded.
// Full stacks would show whose leak it is, but make gpuvet seven times slower.
#include <dlfcn.h>
#include <hwloc.h>
#include <link.h>
#include <mpi.h>
#include <sanitizer/lsan_interface.h>

// The linker's --wrap sends gpuvet's calls of NAME to __wrap_NAME, and __real_NAME to the library.
#define WRAPPED(name) __typeof__(name) __real_##name, __wrap_##name

WRAPPED(MPI_Init);
WRAPPED(hwloc_topology_init);
WRAPPED(hwloc_topology_load);
WRAPPED(MPI_Finalize);

static int keep_loaded(struct dl_phdr_info *library, size_t size, void *unused) {
    (void)size, (void)unused;
    dlopen(library->dlpi_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}

int __wrap_MPI_Init(int *count, char ***words) {
    __lsan_disable();
    const int status = __real_MPI_Init(count, words);
    // That covers only this thread. PMIx has its own, whose plug-ins leaks.txt must be able to
    // name.
    dl_iterate_phdr(keep_loaded, NULL);
    __lsan_enable();
    return status;
}

int __wrap_MPI_Finalize(void) {
    __lsan_disable();
    const int status = __real_MPI_Finalize();
    __lsan_enable();
    return status;
}

int __wrap_hwloc_topology_init(hwloc_topology_t *topology) {
    __lsan_disable();
    const int status = __real_hwloc_topology_init(topology);
    __lsan_enable();
    return status;
}

int __wrap_hwloc_topology_load(hwloc_topology_t topology) {
    __lsan_disable();
    const int status = __real_hwloc_topology_load(topology);
    __lsan_enable();
    return status;
}
