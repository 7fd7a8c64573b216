#include "report/page_builder.h"

#include "report/format_cell.h"

static Grid *add_grid(Chapter *chapter, const Section *section) {
    Grid *grid = chapter_add_grid(chapter, section->name, section->sql);
    for (const char *const *name = section->columns; *name; name++) {
        const GridColumn column = {.name = g_utf8_make_valid(*name, -1),
                                   .in_heading = section->heading &&
                                                 g_strv_contains(section->heading, *name)};
        g_array_append_val(grid->columns, column);
    }
    return grid;
}

Binder binder_begin(Page *page, const Section *section) {
    Chapter *chapter = page_last_chapter(page);
    Binder binder = {page, section};
    if (section->name && section->sql)
        binder.chart = chart_new(section->name, section->sql, page->most_panels);
    if (binder.chart)
        g_ptr_array_add(chapter->charts, binder.chart);
    else if (g_strcmp0(section->name, "verdict") != 0 || section->columns[1])
        binder.grid = add_grid(chapter, section);
    return binder;
}

static json_t *row_by_name(const char *const *columns, const json_t *row) {
    json_t *object = json_object();
    for (size_t i = 0; columns[i]; i++)
        if (!json_is_null(json_array_get(row, i)))
            json_object_set(object, columns[i], json_array_get(row, i));
    return object;
}

void binder_add(const Binder *binder, const json_t *row) {
    const char *const *columns = binder->section->columns;
    Grid *grid = binder->grid;
    if (binder->chart) {
        chart_add(binder->chart, row_by_name(columns, row));
    } else if (!grid) {
        g_auto(GStrv) cells = cells_for_people(columns, row);
        g_ptr_array_add(page_last_chapter(binder->page)->verdicts, g_strdup(cells[0]));
    } else if (grid->rows->len >= binder->page->most_rows) {
        grid->rows_left_out++;
    } else {
        for (guint i = 0; i < grid->columns->len; i++)
            g_array_index(grid->columns, GridColumn, i).has_numbers |=
                json_is_number(json_array_get(row, i));
        g_ptr_array_add(grid->rows, cells_for_people(columns, row));
    }
}

// As in a terminal, a named section without rows is left out.
void binder_end(const Binder *binder) {
    const Chapter *chapter = page_last_chapter(binder->page);
    if (binder->chart && !json_object_size(binder->chart->panels))
        g_ptr_array_remove(chapter->charts, binder->chart);
    Grid *grid = binder->grid;
    if (grid && grid->rows_left_out && grid->rows->len > binder->page->sample_rows) {
        grid->rows_left_out += grid->rows->len - binder->page->sample_rows;
        g_ptr_array_set_size(grid->rows, (int)binder->page->sample_rows);
    }
    if (grid && grid->name && !grid->rows->len)
        g_ptr_array_remove(chapter->grids, grid);
}
