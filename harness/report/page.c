#include "report/page.h"

static void clear_column(void *column) {
    g_free(((HtmlColumn *)column)->name);
}

static void html_table_free(void *data) {
    HtmlTable *table = data;
    g_free(table->name);
    g_free(table->sql);
    g_array_unref(table->columns);
    g_ptr_array_unref(table->rows);
    g_free(table);
}

static void page_section_free(void *data) {
    PageSection *section = data;
    g_free(section->question);
    g_free(section->sql);
    g_free(section->command);
    g_clear_pointer(&section->brief, brief_free);
    g_ptr_array_unref(section->verdicts);
    g_ptr_array_unref(section->tables);
    g_ptr_array_unref(section->charts);
    g_free(section);
}

Page *page_new(void) {
    Page *page = g_new(Page, 1);
    *page = (Page){.sections = g_ptr_array_new_with_free_func(page_section_free),
                   .most_rows = SIZE_MAX,
                   .sample_rows = SIZE_MAX,
                   .most_panels = SIZE_MAX,
                   .most_verdicts = SIZE_MAX};
    return page;
}

void page_free(Page *page) {
    g_free(page->title);
    g_free(page->scope);
    g_free(page->subtitle);
    g_ptr_array_unref(page->sections);
    g_free(page);
}

PageSection *page_add_section(Page *page) {
    PageSection *section = g_new(PageSection, 1);
    *section = (PageSection){.verdicts = g_ptr_array_new_with_free_func(g_free),
                             .tables = g_ptr_array_new_with_free_func(html_table_free),
                             .charts = g_ptr_array_new_with_free_func((GDestroyNotify)chart_free)};
    g_ptr_array_add(page->sections, section);
    return section;
}

PageSection *page_last_section(Page *page) {
    return page->sections->len ? page->sections->pdata[page->sections->len - 1]
                               : page_add_section(page);
}

HtmlTable *page_section_add_table(PageSection *section, const char *name, const char *sql) {
    HtmlTable *table = g_new(HtmlTable, 1);
    *table = (HtmlTable){.name = g_strdup(name),
                         .sql = g_strdup(sql),
                         .columns = g_array_new(false, false, sizeof(HtmlColumn)),
                         .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    g_array_set_clear_func(table->columns, clear_column);
    g_ptr_array_add(section->tables, table);
    return table;
}

State page_section_state(const PageSection *section) {
    return section->brief && section->brief->state ? section->brief->state : section->state;
}

State page_state(const Page *page) {
    size_t needed = 0, passed = 0;
    for (guint i = 0; i < page->sections->len; i++) {
        const PageSection *section = page->sections->pdata[i];
        const State state = page_section_state(section);
        if (state == STATE_FAIL)
            return STATE_FAIL;
        needed += section->must_pass;
        passed += section->must_pass && (state == STATE_PASS || state == STATE_WARNING);
    }
    return needed && passed == needed ? STATE_PASS : STATE_UNPROVEN;
}
