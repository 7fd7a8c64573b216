// What an importer finds in one file, in gpuvet's terms.
#pragma once

#include "api/benchmark.h"
#include "base/input.h"

enum { MAX_IMPORTED_RESULTS = 100000, MAX_IMPORTED_DEVICES = 10000 };

typedef struct {
    const char *path;
    json_t *devices, *results; // objects, with the names of the database's columns
    json_t *left_out;          // how many figures of each name have no counterpart
    json_t *numbers;           // of the devices, by name and host
    GHashTable *repeats;       // of each case on each device
} ParsedFile;

void parsed_init(ParsedFile *parsed, const char *path);
void parsed_clear(ParsedFile *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ParsedFile, parsed_clear)

// Adds one, and gives its number. An empty name or host is not known.
size_t parsed_add_device(ParsedFile *parsed, const char *name, const char *host,
                         const char *driver);

// The same, unless one with that name and host is there.
size_t parsed_find_device(ParsedFile *parsed, const char *name, const char *host);

// Texts may be NULL.
typedef struct {
    size_t device;
    const size_t *peer;
    size_t together; // the devices that were busy at once, if several
    const char *benchmark;
    json_t *params; // is taken over; the rest have their defaults
    const char *backend, *library;
    double rate;    // in the benchmark's unit; or else
    double seconds; // of one operation; or else
    const GArray *samples;
    const char *statistic;
    const char *label, *source; // what its tool calls it; where it was published
    bool size_is_assumed;
} ImportedResult;

bool parsed_add(ParsedFile *parsed, ImportedResult result, GError **error);
void parsed_skip(ParsedFile *parsed, const char *label, size_t count);

// Gives the name to the file's one kind of device or of GPU, or else to the one kind of GPU that
// `cards` do not have.
bool parsed_name_devices(ParsedFile *parsed, const json_t *models, const char *name,
                         GError **error);
