#include "report/brief_text.h"

#include "base/units.h"
#include "report/brief_table.h"
#include "report/table.h"
#include "report/wrap.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

// The lines that each part may take. The tables get the rest of the screen.
enum { QUESTION_LINES = 2, SCOPE_LINES = 2, ANSWER_LINES = 12, CAUTION_LINES = 6, NEXT_LINES = 9 };
enum { FOOTER_LINES = 3, FEWEST_COLUMNS = 40 };

Screen screen_of_stdout(void) {
    const bool is_terminal = isatty(STDOUT_FILENO);
    const char *given = g_getenv("COLUMNS"), *no_colour = g_getenv("NO_COLOR");
    uint64_t columns = 0;
    struct winsize window = {0};
    if (!given || !parse_count(given, &columns, NULL) || !columns)
        columns = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
    return (Screen){columns ? CLAMP(columns, FEWEST_COLUMNS, SCREEN_COLUMNS) : SCREEN_COLUMNS,
                    is_terminal && !(no_colour && no_colour[0]) &&
                        g_strcmp0(g_getenv("TERM"), "dumb") != 0};
}

static size_t count_lines(const GString *text) {
    size_t lines = 0;
    for (size_t i = 0; i < text->len; i++)
        lines += text->str[i] == '\n';
    return lines;
}

static char *joined(const GPtrArray *sentences) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < sentences->len; i++)
        g_string_append_printf(text, "%s%s", i ? " " : "", (const char *)sentences->pdata[i]);
    return g_string_free(text, false);
}

static void append_paragraph(GString *text, const char *paragraph, size_t most_lines,
                             const char *style, Screen screen) {
    g_auto(GStrv) lines = wrap_text(paragraph, screen.columns, most_lines);
    for (char **line = lines; *line && paragraph[0]; line++) {
        append_styled(text, *line, screen.has_colour ? style : NULL);
        g_string_append_c(text, '\n');
    }
}

// Gives each sentence lines of its own, after `label`. Sentences that do not fit are counted.
static void append_list(GString *text, const char *label, const GPtrArray *sentences,
                        size_t most_lines, Screen screen) {
    const int indent = (int)strlen(label);
    g_string_append(text, sentences->len ? "\n" : "");
    for (guint i = 0; i < sentences->len; i++) {
        // The last line is kept for the count.
        const size_t room = most_lines - (i + 1 < sentences->len);
        g_auto(GStrv) lines =
            wrap_text(sentences->pdata[i], screen.columns - (size_t)indent, i ? SIZE_MAX : room);
        if (g_strv_length(lines) > room) {
            g_string_append_printf(text, "%*s(and %u more)\n", indent, "", sentences->len - i);
            return;
        }
        for (char **line = lines; *line; line++, most_lines--)
            g_string_append_printf(text, "%-*s%s\n", indent, line == lines ? label : "", *line);
    }
}

static void append_commands(GString *text, const Brief *brief, Screen screen) {
    if (brief->commands->len)
        g_string_append_c(text, '\n');
    if (brief->commands_title)
        append_paragraph(text, brief->commands_title, 2, STYLE_BOLD, screen);
    for (guint i = 0; i < brief->commands->len; i++) {
        g_autofree char *wrapped = wrap_command(brief->commands->pdata[i], screen.columns);
        g_string_append_printf(text, "%s\n", wrapped);
    }
}

char *brief_lead_text(const Brief *brief, Screen screen) {
    GString *text = g_string_new(NULL);
    g_autofree char *scope = joined(brief->scope), *answer = joined(brief->answer);
    append_paragraph(text, brief->question, QUESTION_LINES, STYLE_BOLD, screen);
    append_paragraph(text, scope, SCOPE_LINES, STYLE_FAINT, screen);
    g_string_append(text, answer[0] ? "\n" : "");
    append_paragraph(text, answer, ANSWER_LINES,
                     brief->state ? style_of_state(brief->state) : STYLE_BOLD, screen);
    return g_string_free(text, false);
}

char *brief_lead_markdown(const Brief *brief) {
    g_autofree char *scope = joined(brief->scope), *answer = joined(brief->answer);
    const char *const parts[] = {brief->question, scope, answer};
    GString *text = g_string_new("# ");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *escaped = escape_markdown(parts[i]);
        if (escaped[0])
            g_string_append_printf(text, "%s%s\n", i ? "\n" : "", escaped);
    }
    return g_string_free(text, false);
}

// The table with the most lines gives up a row, until all fit.
static void append_tables(GString *text, const GPtrArray *tables, size_t most_lines,
                          Screen screen) {
    g_autofree guint *rows = g_new0(guint, tables->len + 1);
    for (guint i = 0; i < tables->len; i++)
        rows[i] = ((const BriefTable *)tables->pdata[i])->rows->len;
    const size_t start = text->len, limit = count_lines(text) + most_lines;
    for (;;) {
        guint longest = 0;
        size_t longest_lines = 0;
        for (guint i = 0; i < tables->len; i++) {
            const size_t before = count_lines(text);
            if (rows[i])
                brief_table_append(text, tables->pdata[i], rows[i], screen);
            if (count_lines(text) - before >= longest_lines) {
                longest = i;
                longest_lines = count_lines(text) - before;
            }
        }
        if (count_lines(text) <= limit)
            return;
        g_string_truncate(text, start);
        rows[longest]--;
    }
}

char *brief_text(const Brief *brief, const char *footer, Screen screen) {
    g_autofree char *lead = brief_lead_text(brief, screen);
    GString *text = g_string_new(lead);
    g_autoptr(GString) end = g_string_new(NULL);
    append_commands(end, brief, screen);
    append_list(end, "Note: ", brief->cautions, CAUTION_LINES, screen);
    append_list(end, "Next: ", brief->next, NEXT_LINES, screen);
    g_string_append(end, brief->next->len ? "" : "\n");
    append_paragraph(end, footer, FOOTER_LINES, STYLE_FAINT, screen);
    const size_t used = count_lines(text) + count_lines(end);
    append_tables(text, brief->tables, SCREEN_LINES - MIN(used, SCREEN_LINES), screen);
    g_string_append(text, end->str);
    return g_string_free(text, false);
}
