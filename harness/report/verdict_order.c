#include "report/verdict_order.h"

#include <stdlib.h>
#include <string.h>

// Past MANY sentences, a second of one kind would be an arbitrary pick.
enum { SUMMARY_SENTENCES = 12, SUMMARY_LETTERS = 1200, MANY = 100 };

typedef struct {
    guint index;
    guint round; // how many of its kind came before it
} Entry;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    return a->round != b->round ? (a->round > b->round) - (a->round < b->round)
                                : (a->index > b->index) - (a->index < b->index);
}

// Hashes the sentence's words that have no digit. Their order is ignored, since lists are often
// sorted by their numbers.
static guint kind_of(const char *sentence) {
    g_auto(GStrv) words = g_strsplit(sentence, " ", -1);
    guint kind = 0;
    for (char **word = words; *word; word++)
        kind += strpbrk(*word, "0123456789") ? 0 : g_str_hash(*word);
    return kind;
}

VerdictOrder verdict_order(const GPtrArray *sentences) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_free);
    g_autofree guint *kinds = g_new(guint, sentences->len + 1);
    g_autofree Entry *entries = g_new(Entry, sentences->len + 1);
    for (guint i = 0; i < sentences->len; i++) {
        kinds[i] = kind_of(sentences->pdata[i]);
        if (!g_hash_table_contains(counts, &kinds[i]))
            g_hash_table_insert(counts, &kinds[i], g_new0(guint, 1));
        guint *count = g_hash_table_lookup(counts, &kinds[i]);
        entries[i] = (Entry){i, (*count)++};
    }
    qsort(entries, sentences->len, sizeof *entries, compare_entries);
    VerdictOrder order = {g_new(size_t, sentences->len + 1), 0};
    size_t letters = 0;
    for (guint rank = 0; rank < sentences->len; rank++) {
        order.ranks[entries[rank].index] = rank;
        order.summary_count += rank < SUMMARY_SENTENCES && letters < SUMMARY_LETTERS &&
                               (sentences->len <= MANY || entries[rank].round == 0);
        letters += strlen(sentences->pdata[entries[rank].index]);
    }
    return order;
}
