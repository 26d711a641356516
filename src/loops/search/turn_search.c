#include "loops/search/turn_search.h"

#include "base/memory.h"
#include "loops/words/spelling.h"

enum { WORDS_BETWEEN_POLLS = 1 << 12 };

/* The fewest pauses that make this net turn, or -1. */
static int pauses_for(const lw_alphabet *alphabet, int net) {
    if (!alphabet->has_pauses) {
        return alphabet->turns || net == 0 ? 0 : -1;
    }
    for (int pauses = 0; pauses < 4; pauses++) {
        if (alphabet->pause_ways[pauses][net]) {
            return pauses;
        }
    }
    return -1;
}

static int64_t sure_steps_of(const lw_solver *solver, int moves, int longest) {
    int64_t ticks = solver->limits.ticks;
    return solver->alphabet.has_pauses && ticks != LW_NO_LIMIT ? ticks / longest * moves
                                                               : LW_NO_LIMIT;
}

static int shaped_searches_of(lw_solver *solver, int length, lw_turn_search *turn_searches) {
    const lw_alphabet *alphabet = &solver->alphabet;
    int count = 0, most_pauses = alphabet->has_pauses ? length - 1 : 0;
    for (int pauses = most_pauses; pauses >= 0; pauses--) {
        for (int net = 0; net < 4; net++) {
            if (alphabet->has_pauses ? alphabet->pause_ways[pauses][net] > 0
                                     : pauses_for(alphabet, net) == 0) {
                turn_searches[count++] =
                    (lw_turn_search){.solver = solver,
                                     .length = length,
                                     .moves = length - pauses,
                                     .net = net,
                                     .sure_steps = sure_steps_of(solver, length - pauses, length)};
            }
        }
    }
    return count;
}

int lw_turn_searches_of(lw_solver *solver, int length, lw_turn_search *turn_searches) {
    if (solver->shape) {
        return lw_shape_loops(solver->model, length)
                   ? shaped_searches_of(solver, length, turn_searches)
                   : 0;
    }
    int count = 0;
    for (int net = 0; net < 4; net++) {
        int pauses = pauses_for(&solver->alphabet, net);
        if (pauses >= 0 && pauses < length) {
            int moves = length - pauses;
            turn_searches[count++] =
                (lw_turn_search){.solver = solver,
                                 .length = length,
                                 .moves = moves,
                                 .net = net,
                                 .sure_steps = sure_steps_of(solver, moves, solver->max_loop)};
        }
    }
    return count;
}

static uint64_t choose(int among, int chosen) {
    uint64_t ways = chosen <= among;
    for (int i = 1; ways && i <= chosen; i++) {
        ways = ways * (uint64_t)(among - chosen + i) / (uint64_t)i;
    }
    return ways;
}

/* The last place in a loop of this length at which the winning move is in time. */
static int latest_place(const lw_turn_search *turn_search, int64_t steps, int length,
                        int64_t ticks) {
    int64_t left = ticks - (steps - 1) / turn_search->moves * length;
    return (int)LW_MAX(LW_MIN(left, length), 0) - 1;
}

static uint64_t placements(const lw_turn_search *turn_search, int64_t steps, int length) {
    if (steps <= turn_search->sure_steps) {
        return choose(length, turn_search->moves);
    }
    int before = (int)((steps - 1) % turn_search->moves), after = turn_search->moves - 1 - before;
    int latest = latest_place(turn_search, steps, length, turn_search->solver->limits.ticks);
    uint64_t ways = 0;
    for (int place = before; place <= latest; place++) {
        ways += choose(place, before) * choose(length - 1 - place, after);
    }
    return ways;
}

uint64_t lw_turn_search_spellings(const lw_turn_search *turn_search, const lw_wins *wins) {
    lw_solver *solver = turn_search->solver;
    if (!lw_needs_shape_counter(solver)) {
        return lw_wins_spellings(wins);
    }
    lw_shape_counter *counter = &solver->shape_counters[wins->thread];
    if ((!counter->search &&
         !lw_shape_counter_begin(counter, &solver->layers, wins->search, solver->job)) ||
        lw_job_stop_code(solver->job) != LW_E_NONE) {
        return 0;
    }
    /* Only the last lap that the tick limit reaches can set a deadline. */
    lw_deadline deadline = {
        (int)((wins->steps - 1) % turn_search->moves),
        latest_place(turn_search, wins->steps, turn_search->length, solver->limits.ticks)};
    if (deadline.place >= deadline.move + turn_search->length - turn_search->moves) {
        deadline.move = -1;
    }
    return lw_shape_counter_count(counter, wins, deadline);
}

uint64_t lw_turn_search_loops(const lw_turn_search *turn_search, int64_t steps, int length) {
    if (turn_search->solver->shape) {
        return length == turn_search->length;
    }
    const lw_alphabet *alphabet = &turn_search->solver->alphabet;
    int played = (int)LW_MIN(length, turn_search->solver->limits.ticks);
    uint64_t loops = played == turn_search->length;
    if (alphabet->has_pauses) {
        loops = placements(turn_search, steps, played) *
                alphabet->pause_ways[played - turn_search->moves][turn_search->net];
    }
    return loops * lw_loops_of_length(alphabet->palette_size, length - played);
}

int64_t lw_turn_search_soonest(const lw_turn_search *turn_search, int64_t steps) {
    return (steps - 1) / turn_search->moves * turn_search->length +
           (steps - 1) % turn_search->moves + 1;
}

bool lw_turn_search_simplest(const lw_turn_search *turn_search, const lw_wins *wins, int64_t ticks,
                             lw_win *win) {
    lw_solver *solver = turn_search->solver;
    lw_speller speller = {.alphabet = &solver->alphabet,
                          .shape = solver->shape,
                          .moves = turn_search->moves,
                          .net = turn_search->net,
                          .winning_move = (int)((wins->steps - 1) % turn_search->moves),
                          .latest =
                              latest_place(turn_search, wins->steps, turn_search->length, ticks),
                          .loop = {.length = turn_search->length}};
    int64_t before_last_lap = (wins->steps - 1) / turn_search->moves * turn_search->length;
    uint64_t words = 0;
    for (uint32_t first = 0; first < wins->counts[0]; first++) {
        for (uint32_t second = 0; second < wins->counts[1]; second++) {
            lw_wins_word(wins, wins->halves[0][first], wins->halves[1][second], speller.word);
            speller.rival = win->loop.length == turn_search->length ? &win->loop : NULL;
            if (lw_spell(&speller, 0, 0) &&
                (!win->loop.length || lw_compare_loops(&speller.loop, &win->loop) < 0)) {
                *win = lw_win_of(solver->model, &speller.loop,
                                 before_last_lap + speller.winning_place + 1);
            }
            if (++words % WORDS_BETWEEN_POLLS == 0 && lw_job_should_stop(solver->job)) {
                return false;
            }
        }
    }
    return true;
}
