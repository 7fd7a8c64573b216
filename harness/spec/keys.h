// Describes the keys of a job file other than benchmarks' parameters. The parser, the JSON Schema
// and the man page all read these tables.
#pragma once

#include "spec/yaml.h"

typedef enum {
    KEY_SECTION, // a structure of its own
    KEY_TEXT,
    KEY_TEXTS, // one or a list
    KEY_SWITCH,
    KEY_COUNT,  // from `least` to `most`
    KEY_COUNTS, // an axis
    KEY_SHAPES, // an axis
    KEY_NUMBER,
    KEY_TIME,
    KEY_SHARE,
    KEY_SIZE,
} KeyKind;

// A table of keys ends with one that has no name.
typedef struct {
    const char *name;
    KeyKind kind;
    const char *help;
    int least, most;
} Key;

enum { MAX_KEYS = 32 };

extern const Key job_keys[], entry_keys[], measure_key, measure_keys[], range_keys[], slurm_keys[];

// Writes the keys' names to `names`, followed by NULL.
void name_keys(const Key *keys, const char **names);

// Like read_keys() and read_count() of spec/yaml_read.h, with the names and limits taken from a
// Key.
bool read_keys_of(const YamlNode *map, const char *what, const Key *keys, const YamlNode **values,
                  GError **error);
bool read_count_of(const YamlNode *node, const Key *key, int *count, GError **error);
