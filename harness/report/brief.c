#include "report/brief.h"

#include "base/text.h"
#include "report/format_cell.h"

static const char *const sentence_sections[] = {"scope", "answer",   "cautions",
                                                "next",  "commands", NULL};

State state_from_word(const char *word) {
    static const char *const words[] = {"pass", "warning", "unproven", "not proven", "fail", NULL};
    static const State states[] = {STATE_PASS, STATE_WARNING, STATE_UNPROVEN, STATE_UNPROVEN,
                                   STATE_FAIL};
    const int index = word ? name_index(words, word) : -1;
    return index < 0 ? STATE_NONE : states[index];
}

static void table_free(void *data) {
    BriefTable *table = data;
    g_free(table->name);
    g_free(table->title);
    g_strfreev(table->headings);
    g_ptr_array_unref(table->rows);
    g_free(table);
}

Brief *brief_new(const char *question) {
    Brief *brief = g_new(Brief, 1);
    *brief = (Brief){.question = text_printable(question),
                     .scope = g_ptr_array_new_with_free_func(g_free),
                     .answer = g_ptr_array_new_with_free_func(g_free),
                     .cautions = g_ptr_array_new_with_free_func(g_free),
                     .next = g_ptr_array_new_with_free_func(g_free),
                     .commands = g_ptr_array_new_with_free_func(g_free),
                     .tables = g_ptr_array_new_with_free_func(table_free)};
    return brief;
}

void brief_free(Brief *brief) {
    g_free(brief->question);
    g_ptr_array_unref(brief->scope);
    g_ptr_array_unref(brief->answer);
    g_ptr_array_unref(brief->cautions);
    g_ptr_array_unref(brief->next);
    g_ptr_array_unref(brief->commands);
    g_free(brief->commands_title);
    g_ptr_array_unref(brief->tables);
    g_free(brief);
}

static BriefTable *table_named(Brief *brief, const char *name, const char *title,
                               const char *const *columns) {
    BriefTable *last = brief->tables->len ? brief->tables->pdata[brief->tables->len - 1] : NULL;
    if (last && g_str_equal(last->name, name))
        return last;
    const guint count = g_strv_length((char **)columns);
    BriefTable *table = g_new(BriefTable, 1);
    *table = (BriefTable){.name = g_strdup(name),
                          .title = title ? text_printable(title) : NULL,
                          .headings = g_new0(char *, count + 1),
                          .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                          .state_column = name_index(columns, "state")};
    for (guint i = 0; i < count; i++) {
        g_autofree char *heading = name_as_title(columns[i]);
        table->headings[i] = text_printable(heading);
    }
    g_ptr_array_add(brief->tables, table);
    return table;
}

bool brief_takes_sentences(const char *name) {
    return name_index(sentence_sections, name) >= 0;
}

void brief_add(Brief *brief, const char *name, const char *title, const char *const *columns,
               const json_t *row) {
    if (!brief_takes_sentences(name)) {
        BriefTable *table = table_named(brief, name, title, columns);
        if (table->rows->len < BRIEF_MOST_ROWS)
            g_ptr_array_add(table->rows, format_cells(columns, row));
        else
            table->rows_left_out++;
        return;
    }
    GPtrArray *const lists[] = {brief->scope, brief->answer, brief->cautions, brief->next,
                                brief->commands};
    GPtrArray *list = lists[name_index(sentence_sections, name)];
    const char *sentence = json_string_value(json_array_get(row, 0));
    if (sentence && sentence[0])
        g_ptr_array_add(list, text_printable(sentence));
    if (list == brief->commands && title && !brief->commands_title)
        brief->commands_title = text_printable(title);
    const int column = name_index(columns, "state");
    if (list == brief->answer && column >= 0)
        brief->state = MAX(brief->state,
                           state_from_word(json_string_value(json_array_get(row, (size_t)column))));
}

static const char *cell_at(const BriefTable *table, guint row, size_t column) {
    return ((char **)table->rows->pdata[row])[column];
}

bool brief_column_is_empty(const BriefTable *table, size_t column) {
    for (guint row = 0; row < table->rows->len; row++)
        if (cell_at(table, row, column)[0])
            return false;
    return true;
}

// A figure is a number with at most one word after it, as "51.2 GB/s" is and "64 MiB upload" is
// not.
bool brief_column_has_figures(const BriefTable *table, size_t column) {
    for (guint row = 0; row < table->rows->len; row++)
        if (!g_regex_match_simple("^([-+±]?[0-9][0-9.]*[%×]?( \\S+)?)?$",
                                  cell_at(table, row, column), 0, 0))
            return false;
    return true;
}
