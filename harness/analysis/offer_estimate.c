#include "analysis/offer_estimate.h"

#include "store/gpu_names.h"

#include <math.h>

static bool is_of(const Known *known, const MixPart *part) {
    return known->is_plain && work_choice_matches(&part->choice, known);
}

static bool is_card(const Known *known, const char *gpu) {
    return g_ascii_strcasecmp(known->seen.card->gpu, gpu) == 0;
}

// Lower is better: the group nearest to a whole server, one's own measurement, the usual
// conditions.
static int standing(const Known *known, int gpus) {
    const int distance = known->members <= gpus ? gpus - known->members : gpus + known->members;
    const bool is_special =
        g_regex_match_simple("duration|cache", known_text(known, "conditions"), 0, 0);
    return 4 * distance + 2 * !known_is_measured(known) + is_special;
}

// Of equals, the fastest library or back end. `gpu` is NULL for any card.
static const Known *best_figure(const Evidence *evidence, const MixPart *part, const char *gpu,
                                int gpus) {
    const GPtrArray *figures =
        evidence_of_work(evidence, known_text(part->example, "workload_key"));
    const Known *best = NULL;
    for (guint i = 0; figures && i < figures->len; i++) {
        const Known *known = figures->pdata[i];
        if (!is_of(known, part) || (gpu && !is_card(known, gpu)))
            continue;
        const int lead = best ? standing(best, gpus) - standing(known, gpus) : 1;
        if (lead > 0 || (lead == 0 && known->seen.seconds * known->to_nominal <
                                          best->seen.seconds * best->to_nominal))
            best = known;
    }
    return best;
}

static json_t *obstacle(const char *reason) {
    return json_pack("{ss}", "obstacle", reason);
}

// How much longer a case must take, and may take, when all of a server's GPUs run and a group of
// that size was not measured. Fewer GPUs get no more done than more; and at worst, no more over the
// link than fewer.
static void allow_for_contention(const Known *known, const Offered *offered,
                                 const Evidence *evidence, Estimate *time) {
    const GPtrArray *figures = evidence_of_work(evidence, known_text(known, "workload_key"));
    double least = 1;
    for (guint i = 0; known->members < offered->gpus && i < figures->len; i++) {
        const Known *other = figures->pdata[i];
        if (other->is_plain && other->members > offered->gpus && is_card(other, offered->gpu) &&
            is_card(known, offered->gpu) &&
            g_str_equal(known_text(other, "tool"), known_text(known, "tool")))
            least = fmax(least, other->seen.seconds / known->seen.seconds * offered->gpus /
                                    other->members);
    }
    const double most = known->seen.work.link_bytes > 0
                            ? fmax((double)offered->gpus / known->members, least)
                            : least;
    time->seconds *= least;
    time->low *= least;
    time->high *= most;
    time->cautions |= most > 1 ? CAUTION_CONTENTION : 0U;
}

static bool has_failed(const Evidence *evidence, const char *gpu, const Known *example) {
    g_autofree char *key = g_strconcat(gpu, "\t", known_text(example, "workload_key"), NULL);
    return json_object_get(evidence->failures, key) != NULL;
}

static json_t *timed(const Known *known, const Offered *offered, const Evidence *evidence,
                     const char *basis, Estimate time) {
    allow_for_contention(known, offered, evidence, &time);
    time.cautions |= has_failed(evidence, known->seen.card->gpu, known) ? CAUTION_SOME_FAILED : 0U;
    if (offered->own && (time.cautions & CAUTION_SOME_FAILED))
        return obstacle("it failed under the offer's host or tag");
    return json_pack("{ss ss ss si sf sf sf so}", "basis",
                     time.cautions & CAUTION_CONTENTION ? "predicted" : basis, "source",
                     known->seen.card->gpu, "tool", known_text(known, "tool"), "together",
                     known->members, "seconds", time.seconds * known->to_nominal, "low",
                     time.low * known->to_nominal, "high", time.high * known->to_nominal, "flags",
                     cautions_to_json(time.cautions));
}

// Somebody else's figure is of another host and another day.
static json_t *as_found(const Known *known, const Offered *offered, const Evidence *evidence) {
    const double doubt = known_is_measured(known) ? 1 : 1.05;
    return timed(known, offered, evidence, known_is_measured(known) ? "measured" : "imported",
                 (Estimate){.seconds = known->seen.seconds,
                            .low = known->low / doubt,
                            .high = known->high * doubt,
                            .cautions = known->seen.is_doubtful ? CAUTION_DOUBTFUL : 0U});
}

// From the card that gives the narrowest interval, with the best that it did.
static json_t *predicted(const Offered *offered, const MixPart *part, const Evidence *evidence) {
    const GPtrArray *figures =
        evidence_of_work(evidence, known_text(part->example, "workload_key"));
    const Known *source = NULL;
    Estimate best = {.obstacle = "it was not measured on a card by itself"};
    for (guint i = 0; figures && i < figures->len; i++) {
        const Known *known = figures->pdata[i];
        if (!known_is_basis(known) ||
            known != best_figure(evidence, part, known->seen.card->gpu, 1))
            continue;
        const Estimate time = estimate(&known->seen, &offered->card, NULL);
        if (best.obstacle || (!time.obstacle && time.high / time.low < best.high / best.low)) {
            best = time;
            source = known;
        }
    }
    if (best.obstacle || (best.cautions & CAUTION_DOES_NOT_FIT))
        return obstacle(best.obstacle ? best.obstacle : "it does not fit in the card's memory");
    return timed(source, offered, evidence, "predicted", best);
}

// An offer that names its measurements stands on those alone. They may be of a loaner with another
// card.
static json_t *time_under_selection(const Offered *offered, const MixPart *part) {
    const Evidence *own = offered->own;
    const Known *known = best_figure(own, part, offered->gpu, offered->gpus);
    if (known)
        return as_found(known, offered, own);
    for (guint i = 0; i < own->known->len; i++)
        if (known_at(own, i)->seen.card != known_at(own, 0)->seen.card ||
            is_card(known_at(own, i), offered->gpu))
            return obstacle("it was not measured on that card under the offer's host or tag");
    if (!(known = best_figure(own, part, NULL, offered->gpus)))
        return obstacle(own->known->len ? "it was not measured under the offer's host or tag"
                                        : "no result has the offer's host or tag");
    return offered->is_catalogued && card_find(own->catalogue, known->seen.card->gpu, NULL)
               ? predicted(offered, part, own)
               : as_found(known, offered, own);
}

json_t *offer_time(const Offered *offered, const MixPart *part, const Evidence *all) {
    const Evidence *evidence = offered->own ? offered->own : all;
    const Known *known = best_figure(evidence, part, offered->gpu, offered->gpus);
    if (!known && has_failed(evidence, offered->gpu, part->example))
        return obstacle("it failed on this card");
    if (offered->own)
        return time_under_selection(offered, part);
    return known ? as_found(known, offered, all) : predicted(offered, part, all);
}
