// Holds the devices and results that an importer finds in one file, converted to gpuvet's
// benchmarks and units.
#pragma once

#include "api/benchmark.h"
#include "base/input.h"

enum { MAX_IMPORTED_RESULTS = 100000, MAX_IMPORTED_DEVICES = 10000 };

typedef struct {
    const char *path;
    json_t *devices;     // objects, keyed by the database's column names
    GPtrArray *results;  // the same as JSON text, which takes a tenth of the memory
    json_t *left_out;    // counts, by label, of results that match no benchmark
    json_t *numbers;     // each device's number, by name and host
    size_t failures;     // results whose answer the tool found wrong
    GHashTable *repeats; // how often each case has appeared on each device
} ParsedFile;

void parsed_init(ParsedFile *parsed, const char *path);
void parsed_clear(ParsedFile *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ParsedFile, parsed_clear)

// Adds a device, and returns its number. An empty name or host means unknown.
size_t parsed_add_device(ParsedFile *parsed, const char *name, const char *host,
                         const char *driver);

// Returns the number of the device with this name and host, and adds the device if it is new.
size_t parsed_find_device(ParsedFile *parsed, const char *name, const char *host);

// Like parsed_find_device(), for one of several ranks that may have the same name and host.
size_t parsed_find_member(ParsedFile *parsed, const char *name, const char *host, size_t rank);

// One result as an importer found it. Give its speed as one of `rate`, `seconds` or `samples`. The
// strings may be NULL.
typedef struct {
    size_t device;
    const size_t *peer;
    size_t together; // how many devices were busy at once, if several
    const char *benchmark;
    json_t *params; // parsed_add() frees it; missing parameters get their defaults
    const char *backend, *library;
    double rate;    // in the benchmark's unit
    double seconds; // the time of one operation
    const GArray *samples;
    const char *statistic;
    const char *label, *source; // the tool's name for the result; where it was published
    bool size_is_assumed;
    size_t group; // if not 0, the same for the results that were measured together
    bool is_across_nodes;
    bool has_default_concurrency; // the benchmark takes `together` devices even under `alone`
    bool may_be_left_out;         // a size that the benchmark lacks is no error
    double printed_rate;          // if not 0, the tool's own rounded rate, which must agree
    const char *failure; // why the tool found the answer wrong; the result then has no rate
} ImportedResult;

bool parsed_add(ParsedFile *parsed, ImportedResult result, GError **error);

// Adds a collective's result for each of its members, which are device numbers of type size_t.
bool parsed_add_group(ParsedFile *parsed, ImportedResult result, const GArray *members,
                      GError **error);

#define TOO_SMALL_OR_LARGE "sizes that gpuvet does not measure"

void parsed_leave_out(ParsedFile *parsed, const char *label, size_t count);

// Returns a new object with the result at this index.
json_t *parsed_result(const ParsedFile *parsed, size_t index);

// Applies --device. It renames the file's only kind of device, or else its only kind of GPU, or
// else its only kind of GPU that is not in `models`.
bool parsed_name_devices(ParsedFile *parsed, const json_t *models, const char *name,
                         GError **error);
