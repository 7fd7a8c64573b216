#include "spec/keys.h"

#include "spec/yaml_read.h"

void name_keys(const Key *keys, const char **names) {
    while ((*names++ = keys->name))
        keys++;
}

bool read_keys_of(const YamlNode *map, const char *what, const Key *keys, const YamlNode **values,
                  GError **error) {
    const char *names[MAX_KEYS + 1];
    name_keys(keys, names);
    return read_keys(map, what, names, values, error);
}

bool read_count_of(const YamlNode *node, const Key *key, int *count, GError **error) {
    return read_count(node, key->name, key->least, key->most, count, error);
}
