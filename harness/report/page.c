#include "report/page.h"

static void clear_column(void *column) {
    g_free(((GridColumn *)column)->name);
}

static void grid_free(void *data) {
    Grid *grid = data;
    g_free(grid->name);
    g_free(grid->sql);
    g_array_unref(grid->columns);
    g_ptr_array_unref(grid->rows);
    g_free(grid);
}

static void chapter_free(void *data) {
    Chapter *chapter = data;
    g_free(chapter->title);
    g_free(chapter->description);
    g_free(chapter->sql);
    g_free(chapter->command);
    g_ptr_array_unref(chapter->verdicts);
    g_ptr_array_unref(chapter->grids);
    g_ptr_array_unref(chapter->charts);
    g_free(chapter);
}

Page *page_new(void) {
    Page *page = g_new(Page, 1);
    *page = (Page){.chapters = g_ptr_array_new_with_free_func(chapter_free),
                   .most_rows = SIZE_MAX,
                   .sample_rows = SIZE_MAX,
                   .most_panels = SIZE_MAX,
                   .most_verdicts = SIZE_MAX};
    return page;
}

void page_free(Page *page) {
    g_free(page->title);
    g_free(page->subtitle);
    g_ptr_array_unref(page->chapters);
    g_free(page);
}

Chapter *page_add_chapter(Page *page) {
    Chapter *chapter = g_new(Chapter, 1);
    *chapter = (Chapter){.verdicts = g_ptr_array_new_with_free_func(g_free),
                         .grids = g_ptr_array_new_with_free_func(grid_free),
                         .charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free)};
    g_ptr_array_add(page->chapters, chapter);
    return chapter;
}

Chapter *page_last_chapter(Page *page) {
    return page->chapters->len ? page->chapters->pdata[page->chapters->len - 1]
                               : page_add_chapter(page);
}

Grid *chapter_add_grid(Chapter *chapter, const char *name, const char *sql) {
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){.name = g_strdup(name),
                   .sql = g_strdup(sql),
                   .columns = g_array_new(false, false, sizeof(GridColumn)),
                   .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    g_array_set_clear_func(grid->columns, clear_column);
    g_ptr_array_add(chapter->grids, grid);
    return grid;
}

char *name_as_title(const char *name) {
    char *title = g_strdelimit(g_strdup(name), "_", ' ');
    title[0] = g_ascii_toupper(title[0]);
    return title;
}
