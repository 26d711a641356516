/* Everything that the solver reports, found by playing every loop. */
#ifndef TESTS_SOLVE_ORACLE_H
#define TESTS_SOLVE_ORACLE_H

#include "support/support.h"

typedef struct oracle {
    lw_solution solution;
    lw_win *wins; /* simplest first */
    size_t win_count, win_capacity, route_capacity;
} oracle;

/* Set LOOPWRIGHT_TEST_LEVELS for a longer run. */
static inline uint64_t levels_to_test(uint64_t usual) {
    const char *wanted = getenv("LOOPWRIGHT_TEST_LEVELS");
    return wanted ? strtoull(wanted, NULL, 10) : usual;
}

/* The greatest length that has at most this many loops. */
static inline int length_within(const lw_model *model, uint64_t loops) {
    int length = 1;
    while (length < LW_MAX_LOOP && lw_loops_of_length(model->palette_size, length + 1) <= loops) {
        length++;
    }
    return length;
}

/* A random level that allows loops of any length. */
static inline lw_level *random_level(uint64_t seed, unsigned flags) {
    char *text = test_random_text(seed, flags), longer[8192];
    snprintf(longer, sizeof longer, "loop: %d\n%s", LW_MAX_LOOP, text);
    free(text);
    return test_level(longer);
}

static inline void oracle_add_route(oracle *truth, const lw_win *win, const lw_run *run) {
    lw_solution *solution = &truth->solution;
    size_t size = run->route_length * sizeof(lw_cell);
    for (size_t i = 0; i < solution->route_count; i++) {
        lw_route *route = &solution->routes[i];
        if (route->cell_count == run->route_length && memcmp(route->cells, run->route, size) == 0) {
            route->loops++;
            return;
        }
    }
    assert_true(LW_RESERVE(solution->routes, truth->route_capacity, solution->route_count + 1));
    solution->routes[solution->route_count++] =
        (lw_route){lw_duplicate(run->route, size), run->route_length, *win, 1};
}

static inline void oracle_add_win(oracle *truth, lw_context *context, const lw_model *model,
                                  const lw_loop *loop) {
    lw_run run;
    assert_int_equal(
        lw_run_commands(context, loop->commands, (size_t)loop->length, NULL, &run, NULL), LW_OK);
    lw_win win = {.loop = *loop, .ticks = run.tally.ticks};
    for (int64_t tick = 0; tick + 1 < win.ticks; tick++) {
        win.cost += model->commands[loop->commands[tick % loop->length]].cost;
    }
    lw_solution *solution = &truth->solution;
    if (!solution->wins++) {
        solution->shortest = solution->cheapest = solution->fastest = win;
    }
    solution->by_length[loop->length - 1]++;
    solution->cheapest = win.cost < solution->cheapest.cost ? win : solution->cheapest;
    solution->fastest = win.ticks < solution->fastest.ticks ? win : solution->fastest;
    assert_true(LW_RESERVE(truth->wins, truth->win_capacity, truth->win_count + 1));
    truth->wins[truth->win_count++] = win;
    oracle_add_route(truth, &win, &run);
    lw_run_release(&run);
}

static inline bool oracle_allows(const lw_loop_shape *shape, const lw_loop *loop) {
    int used[LW_MAX_PALETTE] = {0};
    bool fits = !shape->slot_count || shape->slot_count == loop->length;
    for (int place = 0; fits && place < loop->length; place++) {
        int command = loop->commands[place];
        fits = (!shape->slot_count || shape->slots[place] < 0 || shape->slots[place] == command) &&
               (!shape->has_stock || ++used[command] <= shape->stock[command]);
    }
    return fits;
}

static inline oracle oracle_of(const lw_level *level, int max_loop) {
    const lw_model *model = lw_level_model(level);
    lw_context *context = lw_context_create(level, test_job());
    oracle truth = {.solution = {.lengths = max_loop}};
    for (int length = 1; length <= max_loop; length++) {
        lw_loop loop = {.length = length};
        do {
            lw_tally tally;
            if (oracle_allows(&model->shape, &loop) &&
                test_simulate(context, level, loop.commands, length, &tally) == LW_WON) {
                oracle_add_win(&truth, context, model, &loop);
            }
        } while (test_next_loop(loop.commands, length, model->palette_size));
    }
    lw_context_destroy(context);
    return truth;
}

static inline void oracle_release(oracle *truth) {
    for (size_t i = 0; i < truth->solution.route_count; i++) {
        free((void *)truth->solution.routes[i].cells);
    }
    free(truth->solution.routes);
    free(truth->wins);
}

static inline void assert_same_win(const lw_win *found, const lw_win *expected) {
    assert_int_equal(found->loop.length, expected->loop.length);
    assert_memory_equal(found->loop.commands, expected->loop.commands, LW_MAX_LOOP);
    assert_int_equal(found->ticks, expected->ticks);
    assert_int_equal(found->cost, expected->cost);
}

static inline void assert_same_counts(const lw_solution *found, const lw_solution *expected) {
    assert_int_equal(found->lengths, expected->lengths);
    for (int length = 0; length < expected->lengths; length++) {
        assert_int_equal(found->by_length[length], expected->by_length[length]);
    }
    assert_int_equal(found->wins, expected->wins);
}

static inline void assert_same_best(const lw_solution *found, const lw_solution *expected) {
    assert_same_win(&found->shortest, &expected->shortest);
    assert_same_win(&found->fastest, &expected->fastest);
    assert_same_win(&found->cheapest, &expected->cheapest);
}

static inline void assert_same_routes(const lw_solution *found, const lw_solution *expected) {
    assert_int_equal(found->more_routes, expected->more_routes);
    assert_int_equal(found->route_count, expected->route_count);
    for (size_t i = 0; i < expected->route_count; i++) {
        const lw_route *ours = &found->routes[i], *theirs = &expected->routes[i];
        assert_same_win(&ours->simplest, &theirs->simplest);
        assert_int_equal(ours->loops, theirs->loops);
        assert_int_equal(ours->cell_count, theirs->cell_count);
        assert_memory_equal(ours->cells, theirs->cells, theirs->cell_count * sizeof(lw_cell));
    }
}

#endif
