#include "report/csv_json.h"

#include <string.h>

json_t *embedded_json(const char *column, const json_t *cell) {
    static const char *const columns[] = {"params", "conditions", "tags", "flags", NULL};
    return json_is_string(cell) && g_strv_contains(columns, column)
               ? json_loads(json_string_value(cell), 0, NULL)
               : NULL;
}

static void csv_write_text(FILE *file, const char *text) {
    // A spreadsheet would run text that starts so as a formula. The apostrophe keeps it text.
    const bool is_formula = text[0] && strchr("=+-@\t\r", text[0]);
    const bool needs_quotes = strpbrk(text, "\",;\t\r\n") != NULL;
    fputs(needs_quotes ? "\"" : "", file);
    fputs(is_formula ? "'" : "", file);
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', file);
        fputc(*text, file);
    }
    fputs(needs_quotes ? "\"" : "", file);
}

void csv_write_header(FILE *file, const Section *section) {
    for (size_t i = 0; section->columns[i]; i++) {
        fputs(i ? "," : "", file);
        csv_write_text(file, section->columns[i]);
    }
    fputc('\n', file);
}

void csv_write_row(FILE *file, const json_t *row) {
    for (size_t i = 0; i < json_array_size(row); i++) {
        const json_t *cell = json_array_get(row, i);
        g_autofree char *number = json_is_number(cell) ? json_to_line(cell) : NULL;
        fputs(i ? "," : "", file);
        if (json_is_string(cell))
            csv_write_text(file, json_string_value(cell));
        else if (number)
            fputs(number, file);
    }
    fputc('\n', file);
}

char **json_keys_for(const Section *section) {
    GPtrArray *keys = g_ptr_array_new();
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    if (section->name)
        g_hash_table_add(taken, "section");
    for (const char *const *column = section->columns; *column; column++) {
        g_autofree char *name = g_utf8_make_valid(*column, -1);
        char *key = g_strdup(name);
        for (int copy = 2; g_hash_table_contains(taken, key); copy++) {
            g_free(key);
            key = g_strdup_printf("%s_%d", name, copy);
        }
        g_hash_table_add(taken, key);
        g_ptr_array_add(keys, key);
    }
    g_ptr_array_add(keys, NULL);
    return (char **)g_ptr_array_free(keys, false);
}

void json_write_row(FILE *file, const Section *section, char *const *keys, const json_t *row) {
    g_autoptr(json_t) object = json_object();
    if (section->name)
        json_put(object, "section", json_text(section->name));
    for (size_t i = 0; keys[i]; i++) {
        json_t *cell = json_array_get(row, i), *embedded = embedded_json(section->columns[i], cell);
        json_put(object, keys[i], embedded ? embedded : json_incref(cell));
    }
    g_autofree char *line = json_to_line(object);
    fputs(line, file);
}
