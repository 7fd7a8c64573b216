#include "report/html.h"

#include "base/files.h"
#include "base/version.h"
#include "report/escape.h"
#include "report/html_opening.h"
#include "report/html_part.h"

// The policy has the browser refuse any script or request, should one ever get into the page.
static void append_head(GString *html, const char *title, const char *style) {
    g_string_append(html,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" "
                    "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<link rel=\"icon\" href=\"data:,\">\n");
    append_element(html, "title", title);
    g_string_append_printf(html, "\n<style>\n%s</style>\n</head>\n<body>\n", style);
}

static const char *title_of(const Page *page) {
    const PageSection *first = page->sections->len ? page->sections->pdata[0] : &(PageSection){0};
    return page->title ? page->title : first->question ? first->question : "gpuvet";
}

char *html_document(const Page *page, GError **error) {
    g_autofree char *path = installed_path(DATA_DIR "/charts/page/style.css"), *style = NULL;
    if (!g_file_get_contents(path, &style, NULL, error))
        return NULL;
    const char *title = title_of(page);
    HtmlWriter writer = {page, g_string_new(NULL)};
    append_head(writer.html, title, style);
    append_element(writer.html, "h1", title);
    append_element(writer.html, "p class=\"scope\"", page->scope);
    append_element(writer.html, "p class=\"note\"", page->subtitle);
    if (page->title)
        html_opening_append(&writer);
    for (guint i = 0; i < page->sections->len; i++)
        html_part_append(&writer, page->sections->pdata[i], i + 1);
    g_autofree char *maker =
        g_strconcat("Written by gpuvet ", gpuvet_version,
                    ". In a browser, each part unfolds to show its full tables and its SQL.", NULL);
    append_element(writer.html, "footer", maker);
    g_string_append(writer.html, "\n</body>\n</html>\n");
    return g_string_free(writer.html, false);
}
