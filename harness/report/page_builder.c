#include "report/page_builder.h"

#include "report/format_cell.h"

static HtmlTable *add_table(PageSection *page_section, const Section *section) {
    HtmlTable *table = page_section_add_table(page_section, section->name, section->sql);
    for (const char *const *name = section->columns; *name; name++) {
        const HtmlColumn column = {.name = g_utf8_make_valid(*name, -1),
                                   .in_heading = section->heading &&
                                                 g_strv_contains(section->heading, *name)};
        g_array_append_val(table->columns, column);
    }
    return table;
}

PageBuilder page_builder_begin(Page *page, const Section *section) {
    PageSection *page_section = page_last_section(page);
    PageBuilder builder = {page, section};
    if (section->name && section->sql)
        builder.chart = chart_new(section->name, section->sql, page->most_panels);
    if (builder.chart)
        g_ptr_array_add(page_section->charts, builder.chart);
    else if (g_strcmp0(section->name, "verdict") != 0 || section->columns[1])
        builder.table = add_table(page_section, section);
    return builder;
}

static json_t *row_by_name(const char *const *columns, const json_t *row) {
    json_t *object = json_object();
    for (size_t i = 0; columns[i]; i++)
        if (!json_is_null(json_array_get(row, i)))
            json_object_set(object, columns[i], json_array_get(row, i));
    return object;
}

static void count_alert(PageSection *page_section, const char *const *columns, const json_t *row) {
    g_autoptr(json_t) alert = row_by_name(columns, row);
    if (state_from_word(json_text_at(alert, "severity")) != STATE_UNPROVEN)
        return;
    page_section->unproven_alerts++;
    page_section->untested_alerts += g_str_equal(json_text_at(alert, "kind"), "untested");
}

void page_builder_add(const PageBuilder *builder, const json_t *row) {
    const char *const *columns = builder->section->columns;
    HtmlTable *table = builder->table;
    if (g_strcmp0(builder->section->name, "alerts") == 0)
        count_alert(page_last_section(builder->page), columns, row);
    if (builder->chart) {
        chart_add(builder->chart, row_by_name(columns, row));
    } else if (!table) {
        g_auto(GStrv) cells = format_cells(columns, row);
        g_ptr_array_add(page_last_section(builder->page)->verdicts, g_strdup(cells[0]));
    } else if (table->rows->len >= builder->page->most_rows) {
        table->rows_left_out++;
    } else {
        for (guint i = 0; i < table->columns->len; i++)
            g_array_index(table->columns, HtmlColumn, i).has_numbers |=
                json_is_number(json_array_get(row, i));
        g_ptr_array_add(table->rows, format_cells(section_format_keys(builder->section), row));
    }
}

// As in a terminal, a named section without rows is left out.
void page_builder_end(const PageBuilder *builder) {
    const PageSection *page_section = page_last_section(builder->page);
    if (builder->chart && !json_object_size(builder->chart->panels))
        g_ptr_array_remove(page_section->charts, builder->chart);
    HtmlTable *table = builder->table;
    if (table && table->rows_left_out && table->rows->len > builder->page->sample_rows) {
        table->rows_left_out += table->rows->len - builder->page->sample_rows;
        g_ptr_array_set_size(table->rows, (int)builder->page->sample_rows);
    }
    if (table && table->name && !table->rows->len)
        g_ptr_array_remove(page_section->tables, table);
}
