/* The shortest, fastest and cheapest wins. Once one is known, longer loops are searched within
 * limits that only a better one meets, which prunes nearly all of them. */
#include "loops/passes.h"

#include "base/memory.h"
#include "loops/words/spelling.h"

typedef enum measure { BY_LENGTH, BY_TICKS, BY_COST } measure;

typedef struct contest {
    measure by;
    const lw_stage *stage;
    lw_win *leaders; /* one for each thread */
} contest;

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

static bool enter(contest *race, const lw_wins *wins, int64_t score, int64_t ticks) {
    lw_win *leader = &race->leaders[wins->thread], rival = {0};
    if (score > score_of(race->by, leader)) {
        return true;
    }
    bool done = lw_stage_simplest(race->stage, wins, ticks, &rival);
    keep_better(race->by, leader, &rival);
    return done;
}

/* The words differ in cost only by how the winning half begins. */
static bool enter_by_cost(contest *race, const lw_wins *wins) {
    const lw_hunt *hunt = wins->hunt;
    int64_t costs[2];
    for (int side = 0; side < 2; side++) {
        costs[side] = lw_half_spellings(hunt->sides[side], wins->halves[side][0])->cost;
    }
    lw_last_half last = lw_last_half_of(hunt, wins->steps, costs);
    lw_wins some = *wins;
    some.counts[last.side] = 1;
    for (uint32_t i = 0; i < wins->counts[last.side]; i++) {
        const uint32_t *half = some.halves[last.side] = wins->halves[last.side] + i;
        int64_t cost = last.spent + lw_half_cost(hunt, last.side, *half, last.charged);
        if (!enter(race, &some, cost, LW_NO_LIMIT)) {
            return false;
        }
    }
    return true;
}

static bool judge(void *user, const lw_wins *wins) {
    contest *race = user;
    if (race->by == BY_COST) {
        return enter_by_cost(race, wins);
    }
    int64_t ticks = lw_stage_soonest(race->stage, wins->steps);
    return race->by == BY_TICKS ? enter(race, wins, ticks, ticks)
                                : enter(race, wins, 0, race->stage->solver->limits.ticks);
}

static bool search_length(lw_solver *solver, contest *race, int length, lw_win *best) {
    lw_stage stages[4];
    int stage_count = lw_stages_of(solver, length, stages);
    for (int index = 0; index < stage_count; index++) {
        race->stage = &stages[index];
        if (!lw_stage_run(race->stage, lw_threads_for(solver, stages[index].moves),
                          (lw_listener){.on_wins = judge, .user = race})) {
            return false;
        }
    }
    for (int thread = 0; thread < solver->threads; thread++) {
        keep_better(race->by, best, &race->leaders[thread]);
        race->leaders[thread] = (lw_win){0};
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
    contest race = {.by = by,
                    .leaders = lw_job_alloc(solver->job, (size_t)solver->threads, sizeof(lw_win))};
    lw_alphabet_options options = {.pricing = by == BY_COST ? LW_EXACT_PRICE : LW_UNPRICED,
                                   .drop_pauses = true};
    lw_limits limits;
    bool done = race.leaders != NULL;
    *best = (lw_win){0};
    for (int length = LW_MAX(solution->shortest.loop.length, 1);
         done && limits_to_beat(solver, by, best, &limits) &&
         length <= lw_solver_plan(solver, limits, options, solver->max_loop);
         length++) {
        if (length > solution->lengths || solution->by_length[length - 1]) {
            done = search_length(solver, &race, length, best);
        }
    }
    lw_job_free(solver->job, race.leaders);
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
