#include "run/progress.h"

#include "base/clock.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

// The log of a longer run has its failures, and otherwise a line every few seconds.
enum { MOST_RESULTS_LISTED = 200, BAR_WIDTH = 24 };
static const double seconds_between_lines = 5, seconds_between_bars = 0.1;

static char *describe_count(const Progress *progress) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" PRIu64 "/%" PRIu64 " done, %" PRIu64 " failed", progress->done,
                    progress->planned, progress->failed);
    if (progress->done > progress->done_before && progress->done < progress->planned) {
        const double each =
            (clock_now() - progress->started) / (double)(progress->done - progress->done_before);
        g_string_append_printf(
            text, ", about %s left",
            format_time(ceil(each * (double)(progress->planned - progress->done))).text);
    }
    return g_string_free(text, false);
}

static void draw_bar(Progress *progress) {
    g_autofree char *count = describe_count(progress);
    g_autofree char *bar = g_strnfill(BAR_WIDTH * progress->done / MAX(progress->planned, 1), '#');
    fprintf(stderr, "\r[%-*s] %s\033[K", BAR_WIDTH, bar, count);
    progress->shown_at = clock_now();
}

void progress_start(Progress *progress, uint64_t planned, uint64_t done_before) {
    *progress = (Progress){.planned = planned,
                           .done = done_before,
                           .done_before = done_before,
                           .on_terminal = isatty(STDERR_FILENO),
                           .started = clock_now()};
    if (progress->on_terminal)
        draw_bar(progress);
}

void progress_clear(const Progress *progress) {
    if (progress->on_terminal)
        fputs("\r\033[K", stderr);
}

static char *describe_outcome(const ResultRecord *result) {
    const Outcome *outcome = result->outcome;
    if (outcome->status != STATUS_OK)
        return g_strconcat(status_names[outcome->status], ": ", outcome->reason, NULL);
    const char *unit = result->unit;
    const double divisor = scale_rate(result->rate, &unit);
    return g_strconcat(format_number(result->rate / divisor).text, " ", unit, NULL);
}

static void write_line(Progress *progress, const GroupMember *member, const ResultRecord *result) {
    g_autofree char *count = describe_count(progress);
    g_autofree char *params = params_label(result->benchmark->params, result->params);
    g_autofree char *outcome = describe_outcome(result);
    g_autofree char *conditions = conditions_changed_label(result->conditions);
    g_autofree char *peer = member->peer
                                ? g_strdup_printf(" to %s device %zu", member->peer_node->host.name,
                                                  member->peer->index)
                                : NULL;
    progress_clear(progress);
    log_notice("[%s] %s device %zu%s, %s %s %s%s%s: %s", count, member->node->host.name,
               member->assignment->index, peer ? peer : "", result->backend,
               result->benchmark->name, params, conditions[0] ? " " : "", conditions, outcome);
    progress->shown_at = clock_now();
}

void progress_count(Progress *progress, const GroupMember *member, const ResultRecord *result) {
    const Status status = result->outcome->status;
    progress->done++;
    progress->failed += status_is_failure(status);

    const double quiet = clock_now() - progress->shown_at;
    const bool log_is_due = progress->planned <= MOST_RESULTS_LISTED ||
                            quiet >= seconds_between_lines || progress->done == progress->planned;
    const bool is_first_withheld =
        !progress->has_withheld && g_str_equal(result->outcome->flags, "withheld");
    progress->has_withheld |= is_first_withheld;
    const bool gets_line =
        status_is_failure(status) || is_first_withheld || (!progress->on_terminal && log_is_due);
    if (gets_line)
        write_line(progress, member, result);
    if (progress->on_terminal && (gets_line || quiet >= seconds_between_bars))
        draw_bar(progress);
}
