/* Chooses between splitting and sweeping, which give the same counts. A sweep prunes nothing, so it
 * loses where most runs end early, and its time grows faster with the length. */
#include "loops/words/turn_search.h"

#include "base/memory.h"

/* Break-even points, measured. */
enum {
    TRIAL_MOVES = 7, /* stages this small are split, to learn what that costs */
    TRIAL_WORDS = 80000,
    HALVES_PER_KIND = 16, /* with fewer, the tiles are mostly empty */
    QUARTER_LAPS = 11,    /* and two for each page; a tighter limit prunes nearly everything */
    LAPS_TO_SETTLE = 8,   /* after the first period */
    WORD_LAPS_PER_WORK = 42,
};

uint64_t lw_splitting_work(const lw_solver *solver) {
    uint64_t work = 0;
    for (int thread = 0; thread < solver->threads; thread++) {
        work += solver->splitters[thread].work;
    }
    return work;
}

static bool fills_tiles(const lw_halves *halves) {
    return halves->count >= halves->spellings.count * HALVES_PER_KIND;
}

bool lw_suits_sweep(const lw_stage *stage, const lw_hunt *hunt) {
    const lw_solver *solver = stage->solver;
    int64_t pages = (int64_t)(solver->tour.span / LW_PAGE);
    double words = lw_solver_words(solver, stage->moves);
    if (!solver->tour.maps || !hunt->listener.on_count || solver->alphabet.pricing != LW_UNPRICED ||
        hunt->sure_steps < hunt->length || !fills_tiles(hunt->sides[0]) ||
        !fills_tiles(hunt->sides[1]) ||
        hunt->most_steps < (QUARTER_LAPS + 2 * pages) * hunt->length / 4) {
        return false;
    }
    /* Without pauses few words act alike, so the smallest tours are swept at any length. */
    if (solver->alphabet.has_pauses && pages == 1) {
        return true;
    }
    if (stage->moves <= TRIAL_MOVES && words <= TRIAL_WORDS) {
        return false;
    }
    int64_t laps = LW_MIN(hunt->most_steps / hunt->length,
                          lw_period_of(hunt, (uint64_t)solver->tour.rhythm) + LAPS_TO_SETTLE);
    const lw_split_cost *last = &solver->last_split[stage->net];
    double splitting = last->work * lw_work_growth(words / LW_MAX(last->words, 1));
    return !last->work || words * (double)(laps * (pages + 1)) / 2 < splitting * WORD_LAPS_PER_WORK;
}
