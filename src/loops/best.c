/* The shortest, fastest and cheapest wins. Once one is known, longer loops are searched within
 * limits that only a better one meets, which prunes nearly all of them. */
#include "loops/passes.h"

#include "base/memory.h"
#include "loops/words/spelling.h"

typedef enum measure { BY_LENGTH, BY_TICKS, BY_COST } measure;

typedef struct best_search {
    measure by;
    const lw_turn_search *turn_search;
    lw_win *leaders; /* one for each thread */
} best_search;

static int64_t score_of(measure by, const lw_win *win) {
    if (!win->loop.length) {
        return LW_NO_LIMIT;
    }
    return by == BY_TICKS ? win->ticks : by == BY_COST ? win->cost : 0;
}

static void keep_better(measure by, lw_win *best, const lw_win *rival) {
    int64_t score = score_of(by, rival), to_beat = score_of(by, best);
    if (score < to_beat || (score == to_beat && lw_compare_loops(&rival->loop, &best->loop) < 0)) {
        *best = *rival;
    }
}

static bool enter(best_search *ranking, const lw_wins *wins, int64_t score, int64_t ticks) {
    lw_win *leader = &ranking->leaders[wins->thread], rival = {0};
    if (score > score_of(ranking->by, leader)) {
        return true;
    }
    if (score == score_of(ranking->by, leader)) {
        rival = *leader;
    }
    bool done = lw_turn_search_simplest(ranking->turn_search, wins, ticks, &rival);
    keep_better(ranking->by, leader, &rival);
    return done;
}

/* The words differ in cost only by how the winning half begins. */
static bool enter_by_cost(best_search *ranking, const lw_wins *wins) {
    const lw_word_search *search = wins->search;
    int64_t costs[2];
    for (int side = 0; side < 2; side++) {
        costs[side] = lw_half_spellings(search->sides[side], wins->halves[side][0])->cost;
    }
    lw_last_half last = lw_last_half_of(search, wins->steps, costs);
    lw_wins some = *wins;
    some.counts[last.side] = 1;
    for (uint32_t i = 0; i < wins->counts[last.side]; i++) {
        const uint32_t *half = some.halves[last.side] = wins->halves[last.side] + i;
        int64_t cost = last.spent + lw_half_cost(search, last.side, *half, last.charged);
        if (!enter(ranking, &some, cost, LW_NO_LIMIT)) {
            return false;
        }
    }
    return true;
}

/* A shape may put pauses before the winning move, so each delay is tried until one is no better. */
static bool enter_by_ticks(best_search *ranking, const lw_wins *wins) {
    const lw_turn_search *turn_search = ranking->turn_search;
    int64_t ticks = lw_turn_search_soonest(turn_search, wins->steps);
    int delay = turn_search->solver->shape ? turn_search->length - turn_search->moves : 0;
    int64_t latest = LW_MIN(ticks + delay, turn_search->solver->limits.ticks);
    bool done = true;
    for (; done && ticks <= latest; ticks++) {
        done = enter(ranking, wins, ticks, ticks);
    }
    return done;
}

static bool judge(void *user, const lw_wins *wins) {
    best_search *ranking = user;
    if (ranking->by == BY_COST) {
        return enter_by_cost(ranking, wins);
    }
    return ranking->by == BY_TICKS
               ? enter_by_ticks(ranking, wins)
               : enter(ranking, wins, 0, ranking->turn_search->solver->limits.ticks);
}

static bool search_length(lw_solver *solver, best_search *ranking, int length, lw_win *best) {
    lw_turn_search turn_searches[LW_MAX_TURN_SEARCHES];
    int turn_count = lw_turn_searches_of(solver, length, turn_searches);
    for (int index = 0; index < turn_count; index++) {
        ranking->turn_search = &turn_searches[index];
        if (!lw_turn_search_run(ranking->turn_search,
                                lw_threads_for(solver, turn_searches[index].moves),
                                (lw_listener){.on_wins = judge, .user = ranking})) {
            return false;
        }
    }
    for (int thread = 0; thread < solver->threads; thread++) {
        keep_better(ranking->by, best, &ranking->leaders[thread]);
        ranking->leaders[thread] = (lw_win){0};
    }
    return true;
}

/* The limits that a win must keep to beat `best`. False if none can. */
static bool limits_to_beat(const lw_solver *solver, measure by, const lw_win *best,
                           lw_limits *limits) {
    *limits = solver->rules;
    if (!best->loop.length) {
        return true;
    }
    if (by == BY_TICKS) {
        limits->ticks = best->ticks - 1;
    } else if (by == BY_COST) {
        *limits = lw_limits_of(solver->model, limits->ticks, best->cost);
    }
    return by == BY_TICKS || (by == BY_COST && best->cost > 0);
}

static bool find(lw_solver *solver, measure by, const lw_solution *solution, lw_win *best) {
    best_search ranking = {
        .by = by, .leaders = lw_job_alloc(solver->job, (size_t)solver->threads, sizeof(lw_win))};
    lw_alphabet_options options = {.pricing = by == BY_COST ? LW_EXACT_PRICE : LW_UNPRICED,
                                   .drop_pauses = true};
    lw_limits limits;
    bool done = ranking.leaders != NULL;
    *best = (lw_win){0};
    for (int length = LW_MAX(solution->shortest.loop.length, 1);
         done && limits_to_beat(solver, by, best, &limits) &&
         length <= lw_solver_plan(solver, limits, options, solver->max_loop);
         length++) {
        if (length > solution->lengths || solution->by_length[length - 1]) {
            done = search_length(solver, &ranking, length, best);
        }
    }
    lw_job_free(solver->job, ranking.leaders);
    return done;
}

bool lw_find_best(lw_solver *solver, lw_solution *solution) {
    if (!solution->asked.max_routes || solution->more_routes) {
        lw_win shortest;
        if (!find(solver, BY_LENGTH, solution, &shortest)) {
            return false;
        }
        solution->shortest = shortest;
    }
    if (!solution->shortest.loop.length) {
        return true;
    }
    if (!find(solver, BY_TICKS, solution, &solution->fastest)) {
        return false;
    }
    if (lw_costs_differ(solver->model)) {
        return find(solver, BY_COST, solution, &solution->cheapest);
    }
    solution->cheapest = solver->model->commands[0].cost ? solution->fastest : solution->shortest;
    return true;
}
