/* Chooses between splitting and sweeping, which give the same counts. A sweep prunes nothing, so it
 * loses where most runs end early, and its time grows faster with the length. */
#include "loops/search/turn_search.h"

#include "base/memory.h"

/* Break-even points, measured. */
enum {
    TRIAL_MOVES = 7, /* turn searches this small are split, to learn what that costs */
    TRIAL_WORDS = 80000,
    HALVES_PER_CLASS = 16, /* with fewer, the tiles are mostly empty */
    QUARTER_LAPS = 11,     /* and two for each page; a tighter limit prunes nearly everything */
    LAPS_TO_SETTLE = 8,    /* after the first period */
    EFFORT_PER_WORK = 84,
};

uint64_t lw_splitting_work(const lw_solver *solver) {
    uint64_t work = 0;
    for (int thread = 0; thread < 2 * solver->threads; thread++) {
        work += solver->splitters[thread].work;
    }
    return work;
}

static bool fills_tiles(const lw_halves *halves) {
    return halves->count >= halves->spellings.count * HALVES_PER_CLASS;
}

/* Of sweeping one word through one lap: its shuffles, and a little for flipping the tile. */
static int sweeping_effort(const lw_solver *solver) {
    const lw_byte_automaton *automaton = &solver->byte_automaton;
    switch (solver->job->options.vector) {
    case LW_VECTOR_AVX512:
        return (int)(automaton->span / LW_PAGE) + 1;
    case LW_VECTOR_AVX2:
        return automaton->blocks + 2;
    default:
        return 2 * automaton->blocks + 2;
    }
}

bool lw_suits_sweep(const lw_turn_search *turn_search, const lw_word_search *search) {
    const lw_solver *solver = turn_search->solver;
    int64_t pages = (int64_t)(solver->byte_automaton.span / LW_PAGE);
    double words = lw_solver_words(solver, turn_search->moves);
    if (!solver->byte_automaton.maps || !lw_only_counts(&search->listener) ||
        solver->alphabet.pricing != LW_UNPRICED || search->sure_steps < search->length ||
        !search->sides[1]->length) {
        return false;
    }
    if (solver->always_sweeps) {
        return true;
    }
    if (!fills_tiles(search->sides[0]) || !fills_tiles(search->sides[1]) ||
        search->most_steps < (QUARTER_LAPS + 2 * pages) * search->length / 4) {
        return false;
    }
    /* Without pauses few words act alike, so the smallest byte automata are swept at any length. */
    if (solver->alphabet.has_pauses && pages == 1) {
        return true;
    }
    if (turn_search->moves <= TRIAL_MOVES && words <= TRIAL_WORDS) {
        return false;
    }
    int64_t laps =
        LW_MIN(search->most_steps / search->length,
               lw_period_of(search, (uint64_t)solver->byte_automaton.rhythm) + LAPS_TO_SETTLE);
    const lw_split_cost *last = &solver->last_split[turn_search->net];
    double splitting = last->work * lw_work_growth(words / LW_MAX(last->words, 1));
    return !last->work ||
           words * (double)(laps * sweeping_effort(solver)) < splitting * EFFORT_PER_WORK;
}
