#include "report/html_writer.h"

#include "report/escape.h"

typedef struct {
    const char *class, *sign, *word;
} StateLook;

static const StateLook looks[] = {[STATE_NONE] = {"none", "", ""},
                                  [STATE_PASS] = {"pass", "✓", "Pass"},
                                  [STATE_WARNING] = {"warning", "!", "Warning"},
                                  [STATE_UNPROVEN] = {"unproven", "?", "Not proven"},
                                  [STATE_FAIL] = {"fail", "✕", "Fail"}};

const char *html_state_class(State state) {
    return looks[state].class;
}

void html_append_state(GString *html, State state, const char *word) {
    if (state != STATE_NONE)
        g_string_append_printf(html, "<b class=\"state %s\">%s %s</b>", looks[state].class,
                               looks[state].sign, word ? word : looks[state].word);
}

// A test that was never run must not read as a doubt about the cards.
void html_append_section_state(GString *html, const PageSection *page_section) {
    const State state = page_section_state(page_section);
    const bool lacks_only_tests = state == STATE_UNPROVEN && page_section->untested_alerts > 0 &&
                                  page_section->untested_alerts == page_section->unproven_alerts;
    html_append_state(html, state, lacks_only_tests ? "Not fully tested" : NULL);
}

void html_append_sql(GString *html, const char *summary, const char *sql) {
    if (!sql)
        return;
    g_autofree char *trimmed = g_strstrip(g_strdup(sql));
    g_string_append_printf(html, "<details><summary>%s</summary>", summary);
    append_element(html, "pre", trimmed);
    g_string_append(html, "</details>\n");
}

void html_append_omission(GString *html, const char *what, const PageSection *page_section,
                          const char *section, bool is_chart) {
    g_string_append_printf(html, "<p class=\"note\">Left out: %s.", what);
    if (page_section->command) {
        g_autofree char *command = g_strdup_printf("%s --section %s%s", page_section->command,
                                                   section, is_chart ? " --format svg" : "");
        g_string_append(html, " With this page's options, ");
        append_element(html, "code", command);
        g_string_append(html,
                        is_chart ? " draws what <code>--select</code> picks." : " gives all.");
    } else {
        g_string_append(html, " The SQL gives all, through <code>gpuvet query</code>.");
    }
    g_string_append(html, "</p>\n");
}
