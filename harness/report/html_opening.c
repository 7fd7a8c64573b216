#include "report/html_opening.h"

#include "report/escape.h"
#include "report/html_figure.h"

// An answer's first sentence is shown up to LONGEST_ANSWER letters. Further sentences follow while
// the whole stays within ANSWER_LETTERS.
enum { ANSWER_LETTERS = 240, LONGEST_ANSWER = 600 };

static void append_link(GString *html, const PageSection *section, guint number) {
    g_autofree char *opening = g_strdup_printf("a href=\"#part-%u\"", number);
    append_element(html, opening, section->question);
}

static bool has_state(const Page *page, State state) {
    for (guint i = 0; i < page->sections->len; i++)
        if (page_section_state(page->sections->pdata[i]) == state)
            return true;
    return false;
}

static void append_links(GString *html, const Page *page, State state) {
    for (guint i = 0; i < page->sections->len; i++) {
        if (page_section_state(page->sections->pdata[i]) != state)
            continue;
        g_string_append_c(html, ' ');
        append_link(html, page->sections->pdata[i], i + 1);
    }
}

static void append_overall(GString *html, const Page *page) {
    const State state = page_state(page);
    const bool has_open_questions = has_state(page, STATE_UNPROVEN);
    const char *word = NULL, *sentence = "No fault was found in what was tested.";
    if (state == STATE_FAIL) {
        sentence = "At least one check failed. See:";
    } else if (state == STATE_UNPROVEN) {
        sentence = has_open_questions
                       ? "No check failed, but evidence that a pass needs is missing, old or not "
                         "credible. See:"
                       : "No check failed, but none has passed.";
    } else if (has_open_questions) {
        word = "Pass, as far as tested";
        sentence = "No fault was found. Still open, for lack of evidence:";
    }
    g_string_append_printf(html, "<div id=\"overall\" class=\"%s\">", html_state_class(state));
    html_append_state(html, state, word);
    g_string_append_printf(html, "<p>%s", sentence);
    append_links(html, page, state == STATE_FAIL ? STATE_FAIL : STATE_UNPROVEN);
    g_string_append(html, "</p></div>\n");
}

static char *short_answer(const PageSection *section) {
    const GPtrArray *sentences = section->brief ? section->brief->answer : section->verdicts;
    if (!sentences->len)
        return g_strdup("The answer is in this part's tables.");
    g_autoptr(GString) text = g_string_new(sentences->pdata[0]);
    guint shown = 1;
    for (; shown < sentences->len; shown++) {
        const char *next = sentences->pdata[shown];
        if (g_utf8_strlen(text->str, -1) + g_utf8_strlen(next, -1) > ANSWER_LETTERS)
            break;
        g_string_append_printf(text, " %s", next);
    }
    g_string_append(text, shown < sentences->len ? " …" : "");
    return text_shortened(text->str, LONGEST_ANSWER);
}

static void append_answers(GString *html, const Page *page) {
    g_string_append(html, "<ol id=\"answers\">\n");
    for (guint i = 0; i < page->sections->len; i++) {
        const PageSection *section = page->sections->pdata[i];
        if (section->is_appendix)
            continue;
        g_autofree char *answer = short_answer(section);
        g_string_append(html, "<li>");
        append_link(html, section, i + 1);
        html_append_section_state(html, section);
        append_element(html, "p", answer);
        g_string_append(html, "</li>\n");
    }
    g_string_append(html, "</ol>\n");
}

void html_opening_append(HtmlWriter *writer) {
    const Page *page = writer->page;
    GString *html = writer->html;
    append_overall(html, page);
    g_string_append(html, "<div id=\"opening\">\n");
    append_answers(html, page);
    g_string_append(html, "<aside>");
    for (guint i = 0; i < page->sections->len; i++) {
        const PageSection *section = page->sections->pdata[i];
        if (section->opening_chart)
            html_figure_append(writer, section, section->opening_chart, FIGURE_OPENING);
    }
    g_string_append(html, "</aside>\n</div>\n");
}
