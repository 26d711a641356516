/* The solver against plain simulation, on random levels. */
#include "oracle.h"

enum { LEVELS = 60, MOST_LOOPS = 17000 };

static lw_solution solve(const lw_model *model, lw_solve_options options, lw_job *job) {
    lw_solution solution;
    lw_status status = lw_solve(model, &options, job, &solution, NULL);
    assert_int_equal(status, solution.wins || solution.shortest.loop.length ? LW_OK : LW_NO);
    return solution;
}

static void check_parts(const lw_model *model, const oracle *truth, lw_job *job) {
    int max_loop = truth->solution.lengths;
    lw_solution all = solve(
        model, (lw_solve_options){.max_loop = max_loop, .best = true, .max_routes = SIZE_MAX}, job);
    assert_same_counts(&all, &truth->solution);
    assert_same_best(&all, &truth->solution);
    assert_same_routes(&all, &truth->solution);
    lw_solution_release(&all);
    lw_solution count = solve(model, (lw_solve_options){.max_loop = max_loop, .count = true}, job);
    assert_same_counts(&count, &truth->solution);
    lw_solution best = solve(model, (lw_solve_options){.max_loop = max_loop, .best = true}, job);
    assert_same_best(&best, &truth->solution);
}

static void check_cap(const lw_model *model, const oracle *truth, size_t cap, bool with_rest) {
    const lw_solution *expected = &truth->solution;
    lw_solve_options options = {
        .max_loop = expected->lengths, .count = with_rest, .best = with_rest, .max_routes = cap};
    lw_solution found = solve(model, options, test_job());
    assert_int_equal(found.more_routes, expected->route_count > cap);
    assert_int_equal(found.route_count, LW_MIN(expected->route_count, cap));
    for (size_t i = 0; i < found.route_count; i++) {
        assert_int_equal(found.routes[i].simplest.loop.length,
                         expected->routes[i].simplest.loop.length);
    }
    if (with_rest) {
        assert_same_counts(&found, expected);
        assert_same_best(&found, expected);
    }
    lw_solution_release(&found);
}

typedef struct cursor {
    const oracle *truth;
    const lw_win_filter *filter;
    size_t next;
} cursor;

static const lw_win *next_expected(cursor *at) {
    const lw_loop *prefix = &at->filter->prefix;
    while (at->next < at->truth->win_count) {
        const lw_win *win = &at->truth->wins[at->next++];
        if (win->loop.length >= LW_MAX(at->filter->min_loop, prefix->length) &&
            memcmp(win->loop.commands, prefix->commands, (size_t)prefix->length) == 0) {
            return win;
        }
    }
    return NULL;
}

static bool expect_win(void *at, const lw_win *win) {
    const lw_win *expected = next_expected(at);
    assert_non_null(expected);
    assert_same_win(win, expected);
    return true;
}

static void check_stream(const lw_model *model, const oracle *truth, lw_win_filter filter) {
    cursor at = {truth, &filter, 0}, again = at;
    const lw_win *first = next_expected(&again);
    lw_status status = first ? LW_OK : LW_NO;
    assert_int_equal(lw_each_win(model, &filter, test_job(), expect_win, &at, NULL), status);
    assert_null(next_expected(&at));
    lw_win win;
    assert_int_equal(lw_first_win(model, &filter, test_job(), &win, NULL), status);
    assert_same_win(&win, first ? first : &(lw_win){0});
}

static void check_level(const lw_level *level, uint64_t seed) {
    const lw_model *model = lw_level_model(level);
    int max_loop = length_within(model, MOST_LOOPS);
    oracle truth = oracle_of(level, max_loop);
    for (lw_vector vector = LW_VECTOR_PORTABLE; vector <= LW_VECTOR_AVX512; vector++) {
        lw_job *job = lw_job_create(&(lw_job_options){.threads = (int)vector, .vector = vector});
        check_parts(model, &truth, job);
        lw_job_destroy(job);
    }
    check_cap(model, &truth, 1, seed % 2);
    check_cap(model, &truth, LW_MAX(truth.solution.route_count, 2) - seed % 2, false);
    check_stream(model, &truth, (lw_win_filter){.max_loop = max_loop});
    lw_win_filter filter = {.min_loop = (int)(seed % 4), .max_loop = max_loop};
    if (truth.win_count) {
        filter.prefix = truth.wins[truth.win_count / 2].loop;
        filter.prefix.length = 1 + (int)(seed % (uint64_t)filter.prefix.length);
    }
    check_stream(model, &truth, filter);
    oracle_release(&truth);
}

static void agrees_with_simulation(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < levels_to_test(LEVELS); seed++) {
        unsigned flags = (seed % 3 ? 0 : RANDOM_ROOMY) | (seed % 8 == 1 ? 0 : RANDOM_NO_VILLAGERS);
        lw_level *level = random_level(seed, flags);
        check_level(level, seed);
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_simulation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
