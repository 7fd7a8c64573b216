// Defines gpuvet's errors. An error is a GError, whose kind decides a case's status or the exit
// status.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ERROR_FAILED,        // the work could not be done
    ERROR_INPUT,         // the user's command line or file is at fault
    ERROR_SETUP,         // the node's software, or another process, is at fault and not the device
    ERROR_UNSUPPORTED,   // this hardware or back end can never do the case
    ERROR_TOO_LARGE,     // the case can never fit the device
    ERROR_NO_MEMORY,     // the device has too little free memory at present
    ERROR_NOT_ALLOCATED, // the hardware could, but the job was not given the resources
    ERROR_UNAVAILABLE,   // the hardware could, but something else is lacking, such as a library
    ERROR_WRONG,         // the device gave a wrong answer
    ERROR_CRASHED,       // a program that the worker ran has crashed
    ERROR_TIMEOUT,       // a program that the worker ran took too long
    // In a group that runs in lockstep:
    ERROR_GROUP_ENDED,  // another member has failed
    ERROR_GROUP_FAILED, // this and the next two may be the fault of any member, or of a link
    ERROR_GROUP_WRONG,
    ERROR_GROUP_TIMEOUT,
} ErrorKind;

#define GPUVET_ERROR g_quark_from_static_string("gpuvet")

// Sets the error and evaluates to false: `return FAIL(error, ERROR_INPUT, "no file %s", path);`
#define FAIL(error, kind, ...)                                                                     \
    (g_set_error(error, GPUVET_ERROR, (int)(kind), __VA_ARGS__), failed())

static inline bool failed(void) {
    return false;
}

static inline ErrorKind error_kind(const GError *error) {
    return error->domain == GPUVET_ERROR ? (ErrorKind)error->code : ERROR_FAILED;
}
