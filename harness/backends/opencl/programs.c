// Builds the .kernel files for the device, and launches their kernels.
#include "backends/opencl/session.h"
#include "base/files.h"
#include "geometry.h"

extern const EmbeddedFile kernel_sources[]; // also geometry.h and dialect.h

static void release_program(void *program) {
    clReleaseProgram(program);
}

static void release_kernel(void *kernel) {
    clReleaseKernel(kernel);
}

void opencl_open_programs(Session *session) {
    session->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_program);
    session->kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_kernel);
}

void opencl_close_programs(Session *session) {
    g_hash_table_unref(session->kernels);
    g_hash_table_unref(session->programs);
}

static const char *source_text(const char *name) {
    for (const EmbeddedFile *file = kernel_sources; file->name; file++)
        if (g_str_equal(file->name, name))
            return file->text;
    return "#error there is no such .kernel file";
}

static cl_program build(const Session *session, const char *source, Precision precision,
                        GError **error) {
    const char *texts[] = {source_text("geometry"), source_text("dialect"), source_text(source)};
    cl_int status = CL_SUCCESS;
    cl_program program =
        clCreateProgramWithSource(session->context, G_N_ELEMENTS(texts), texts, NULL, &status);
    if (!opencl_succeeded(status, "clCreateProgramWithSource", error))
        return NULL;
    g_autofree char *options =
        g_strdup_printf("-DREAL_BITS=%zu -DNVIDIA_ARCHITECTURE=%u", 8 * real_size(precision),
                        opencl_nvidia_architecture(session->device));
    status = clBuildProgram(program, 1, &session->device, options, NULL, NULL);
    if (status == CL_SUCCESS)
        return program;

    size_t size = 0;
    clGetProgramBuildInfo(program, session->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, session->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    clReleaseProgram(program);
    FAIL(error, ERROR_FAILED, "%s.kernel does not build (OpenCL error %d): %s", source, status,
         g_strstrip(log));
    return NULL;
}

static cl_program find_program(Session *session, const char *source, Precision precision,
                               GError **error) {
    g_autofree char *key = g_strconcat(source, precision_names[precision], NULL);
    cl_program program = g_hash_table_lookup(session->programs, key);
    if (!program && (program = build(session, source, precision, error)))
        g_hash_table_insert(session->programs, g_steal_pointer(&key), program);
    return program;
}

Kernel *opencl_load(Session *session, const char *source, const char *name, Precision precision,
                    GError **error) {
    g_autofree char *key = g_strconcat(name, precision_names[precision], NULL);
    cl_kernel kernel = g_hash_table_lookup(session->kernels, key);
    if (kernel)
        return (Kernel *)kernel;
    cl_program program = find_program(session, source, precision, error);
    if (!program)
        return NULL;
    cl_int status = CL_SUCCESS;
    kernel = clCreateKernel(program, name, &status);
    if (!opencl_succeeded(status, "clCreateKernel", error))
        return NULL;
    g_hash_table_insert(session->kernels, g_steal_pointer(&key), kernel);
    return (Kernel *)kernel;
}

bool opencl_launch(Session *session, const Launch *launch, GError **error) {
    cl_kernel kernel = (cl_kernel)launch->kernel;
    for (cl_uint i = 0; i < MAX_KERNEL_ARGUMENTS; i++) {
        const Argument *argument = &launch->arguments[i];
        const void *value = argument->buffer ? &argument->buffer->handle : argument->value;
        if (value && !OPENCL(error, clSetKernelArg, kernel, i,
                             argument->buffer ? sizeof(cl_mem) : argument->size, value))
            return false;
    }
    const size_t group_size = ITEMS_IN_GROUP(launch->is_wide), items = launch->groups * group_size;
    return OPENCL(error, clEnqueueNDRangeKernel, session->queues[launch->queue], kernel, 1, NULL,
                  &items, &group_size, 0, NULL, NULL);
}
