// Declares the session and the functions that the files of the OpenCL back end share.
#pragma once

#include "api/backend.h"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

struct Session {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queues[MAX_QUEUES];
    cl_event start;
    GHashTable *programs, *kernels; // by name and precision
};

// status.c
bool opencl_succeeded(cl_int status, const char *call, GError **error);

#define OPENCL(error, function, ...) opencl_succeeded(function(__VA_ARGS__), #function, error)

// discover.c
bool opencl_discover(Inventory *inventory, GError **error);
GArray *opencl_devices(GError **error); // of cl_device_id, in the inventory's order
bool opencl_has_extension(cl_device_id device, const char *name);

// Returns the number that CUDA calls __CUDA_ARCH__, or 0 for another vendor's device.
unsigned opencl_nvidia_architecture(cl_device_id device);

// memory.c
bool opencl_allocate(Session *session, Buffer *buffer, GError **error);
void opencl_release(Session *session, Buffer *buffer);
bool opencl_fill(Session *session, const Buffer *buffer, uint8_t byte, GError **error);
bool opencl_copy(Session *session, const Copy *copy, GError **error);

// programs.c
void opencl_open_programs(Session *session);
void opencl_close_programs(Session *session);
Kernel *opencl_load(Session *session, const char *source, const char *name, Precision precision,
                    GError **error);
bool opencl_launch(Session *session, const Launch *launch, GError **error);
