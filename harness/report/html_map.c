#include "report/html_map.h"

#include "base/text.h"
#include "report/escape.h"

// MOST_NODES fit on a sheet of paper. Up to FEW_NODES, the squares are large.
enum { MOST_NODES = 160, FEW_NODES = 16, LONGEST_NAME = 24 };

typedef enum {
    CARD_PASS,
    CARD_WARNING,
    CARD_UNPROVEN,
    CARD_MISSING,
    CARD_FAIL,
    CARD_STATES
} CardState;
static const char *const state_names[] = {"pass", "warning", "unproven", "missing", "fail", NULL};
static const char *const signs[CARD_STATES] = {"", "!", "?", "M", "✕"};
static const char *const words[CARD_STATES] = {"Pass", "Warning", "Not proven", "Missing", "Fail"};

// A node's cards are consecutive rows with the same `y`.
typedef struct {
    const json_t *rows;
    size_t first, cards;
    CardState worst;
} Node;

// A state that is not known must not look like a pass.
static CardState state_of(const json_t *row) {
    const int index = name_index(state_names, json_text_at(row, "state"));
    return index < 0 ? CARD_UNPROVEN : (CardState)index;
}

static void add_nodes(GArray *nodes, const json_t *rows) {
    const json_t *previous = NULL;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i), *y = json_object_get(row, "y");
        if (!json_equal(y, previous))
            g_array_append_val(nodes, ((Node){rows, i}));
        previous = y;
        Node *node = &g_array_index(nodes, Node, nodes->len - 1);
        node->cards++;
        node->worst = MAX(node->worst, state_of(row));
    }
}

static GArray *nodes_of(const Chart *chart) {
    GArray *nodes = g_array_new(false, false, sizeof(Node));
    const char *title = NULL, *series = NULL;
    json_t *panel = NULL, *rows = NULL;
    json_object_foreach (chart->panels, title, panel)
        json_object_foreach (panel, series, rows)
            add_nodes(nodes, rows);
    return nodes;
}

static void append_square(GString *html, CardState state, const char *label) {
    g_string_append_printf(html, "<i class=\"%s\"", state_names[state]);
    if (label[0]) {
        g_string_append(html, " title=\"");
        append_escaped(html, label);
        g_string_append_c(html, '"');
    }
    g_string_append_printf(html, ">%s</i>", signs[state]);
}

// A row without `x` stands for a node whose cards are not known, and so is not counted.
static void append_legend(GString *html, const GArray *nodes) {
    size_t cards[CARD_STATES] = {0};
    bool is_drawn[CARD_STATES] = {false};
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = &g_array_index(nodes, Node, i);
        for (size_t card = 0; card < node->cards; card++) {
            const json_t *row = json_array_get(node->rows, node->first + card);
            cards[state_of(row)] += json_object_get(row, "x") != NULL;
            is_drawn[state_of(row)] = true;
        }
    }
    g_string_append(html, "<p class=\"legend\">");
    for (CardState state = 0; state < CARD_STATES; state++) {
        if (!is_drawn[state])
            continue;
        g_string_append(html, "<span>");
        append_square(html, state, "");
        g_string_append(html, words[state]);
        if (cards[state])
            g_string_append_printf(html, ": %zu card%s", cards[state], plural(cards[state]));
        g_string_append(html, "</span> ");
    }
    g_string_append(html, "</p>\n");
}

static char *name_of(const Node *node) {
    return text_shortened(json_text_at(json_array_get(node->rows, node->first), "name"),
                          LONGEST_NAME);
}

static void append_node(GString *html, const Node *node) {
    g_autofree char *name = name_of(node);
    g_string_append(html, "<div>");
    append_element(html, node->worst >= CARD_MISSING ? "b" : "span", name);
    g_string_append(html, "<p>");
    for (size_t card = 0; card < node->cards; card++) {
        const json_t *row = json_array_get(node->rows, node->first + card);
        append_square(html, state_of(row), json_text_at(row, "label"));
    }
    g_string_append(html, "</p></div>\n");
}

static void append_nodes(GString *html, const Node *nodes, size_t count) {
    size_t letters = 0, cards = 0;
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = name_of(&nodes[i]);
        letters = MAX(letters, (size_t)g_utf8_strlen(name, -1));
        cards = MAX(cards, nodes[i].cards);
    }
    g_string_append_printf(html, "<div class=\"map%s\" style=\"--letters:%zu;--cards:%zu\">\n",
                           count <= FEW_NODES ? " few" : "", letters, cards);
    for (size_t i = 0; i < count; i++)
        append_node(html, &nodes[i]);
    g_string_append(html, "</div>\n");
}

static int compare_worst_first(const void *left, const void *right) {
    return (int)((const Node *)right)->worst - (int)((const Node *)left)->worst;
}

// Of more than MOST_NODES, only those with something to see are drawn, the worst first.
void html_map_append(GString *html, const Chart *chart) {
    g_autoptr(GArray) nodes = nodes_of(chart);
    append_legend(html, nodes);
    size_t others = nodes->len;
    if (nodes->len > MOST_NODES) {
        g_array_sort(nodes, compare_worst_first);
        while (others > 0 && g_array_index(nodes, Node, others - 1).worst == CARD_PASS)
            others--;
    }
    const size_t drawn = MIN(others, MOST_NODES), passed = nodes->len - others;
    if (drawn < nodes->len) {
        g_string_append_printf(
            html, "<p class=\"note\">Nodes whose cards all pass are not drawn: %zu of %u.", passed,
            nodes->len);
        if (drawn < others)
            g_string_append_printf(html, " These are the worst %zu of the other %zu.", drawn,
                                   others);
        g_string_append(html, "</p>\n");
    }
    append_nodes(html, (const Node *)nodes->data, drawn);
}
