// A card that reaches its power limit lowers its clock by about an eighth in one step. So a
// challenger is never compared with an old timing: it has to beat the timings of the best algorithm
// just before and just after its own.
#include "gemm/search.h"

#include "base/clock.h"

#include <math.h>

static const double longest_search = 1, shortest_trial = 0.5e-3, least_gain = 0.002;
enum { WINS_NEEDED = 2, MOST_RUNS = 64 };

typedef struct {
    BenchContext *bench;
    const GemmLibrary *library;
    GemmPlan *plan;
    int runs; // in one trial
    int best;
    double best_seconds; // of its latest trial
} Search;

static bool time_trial(const Search *search, int algorithm, double *seconds, GError **error) {
    const BenchContext *bench = search->bench;
    bool ok = bench->backend->start_timer(bench->session, 1, error);
    for (int run = 0; ok && run < search->runs; run++)
        ok = search->library->run(search->plan, algorithm, error);
    return ok && bench->backend->stop_timer(bench->session, 1, seconds, error);
}

// An algorithm's first run loads or compiles its kernels.
static bool load(const Search *search, int algorithm, GError **error) {
    return search->library->run(search->plan, algorithm, error) &&
           bench_finish(search->bench, error);
}

static bool size_trials(Search *search, GError **error) {
    if (!time_trial(search, search->best, &search->best_seconds, error))
        return false;
    search->runs = (int)CLAMP(ceil(shortest_trial / search->best_seconds), 1, MOST_RUNS);
    return search->runs == 1 || time_trial(search, search->best, &search->best_seconds, error);
}

// A challenger that the library refuses after all has simply lost.
static bool challenge(Search *search, int challenger, GError **error) {
    g_autoptr(GError) problem = NULL;
    if (!load(search, challenger, &problem))
        return error_kind(problem) == ERROR_UNSUPPORTED ||
               FAIL(error, error_kind(problem), "%s", problem->message);
    double seconds = 0;
    for (int wins = 0; wins < WINS_NEEDED; wins++) {
        const double before = search->best_seconds;
        if (!time_trial(search, challenger, &seconds, error) ||
            !time_trial(search, search->best, &search->best_seconds, error))
            return false;
        if (seconds > (1 - least_gain) * fmin(before, search->best_seconds))
            return true;
    }
    search->best = challenger;
    search->best_seconds = seconds;
    return true;
}

bool gemm_find_fastest(BenchContext *bench, const GemmLibrary *library, GemmPlan *plan, int count,
                       int *fastest, GError **error) {
    const double end = clock_now() + longest_search;
    Search search = {bench, library, plan, .runs = 1};
    bool ok = load(&search, 0, error);
    for (int next = 1; ok && next < count && clock_now() < end; next++)
        ok = (next > 1 || size_trials(&search, error)) && challenge(&search, next, error);
    *fastest = search.best;
    return ok;
}
