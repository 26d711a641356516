/* The solver against plain simulation, on random levels. */
#include "base/buffer.h"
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

/* Paints some of the floor, and adds commands that need it. */
static lw_level *with_paint(const lw_level *level, lw_random *random) {
    static const char *const added[] = {"cw@red", "up@red", "ccw@blue", "left@blue", "jump@red"};
    const lw_level_info *info = lw_level_about(level);
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    for (int at = 0; at < info->width * info->height; at++) {
        lw_cell cell = lw_cell_at(at % info->width, at / info->width);
        const lw_piece *tile = lw_draft_piece_on(draft, cell, 0);
        if (tile && strcmp(tile->text, "floor") == 0 && lw_random_chance(random, 50)) {
            lw_draft_put_piece(draft, cell, at % 3 ? "paint colour=red" : "paint colour=Blue",
                               NULL);
        }
    }
    lw_buffer text = {0};
    for (int i = 0; i < info->palette_size; i++) {
        lw_buffer_format(&text, "%s=%d ", info->palette[i].name, info->palette[i].cost);
    }
    lw_buffer_format(&text, "%s %s", added[lw_random_below(random, 2)],
                     added[lw_random_below(random, LW_COUNT_OF(added))]);
    lw_draft_set(draft, "commands", text.text, NULL);
    lw_buffer_release(&text);
    lw_level *painted;
    assert_int_equal(lw_level_adopt(draft, &painted, NULL), LW_OK);
    return painted;
}

static lw_level *with_shape(const lw_level *level, lw_random *random, bool slots, bool stock) {
    const lw_level_info *info = lw_level_about(level);
    int length = length_within(lw_level_model(level), MOST_LOOPS);
    int fixed_percent = 10 + 20 * lw_random_below(random, 3);
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    lw_buffer text = {0};
    for (int place = 0; slots && place < length; place++) {
        const char *name = info->palette[lw_random_below(random, info->palette_size)].name;
        lw_buffer_format(&text, "%s ", lw_random_chance(random, fixed_percent) ? name : "?");
    }
    lw_draft_set(draft, "slots", text.text, NULL);
    lw_draft_set(draft, "loop", slots ? NULL : "20", NULL);
    lw_buffer_release(&text);
    for (int i = 0; stock && i < info->palette_size; i++) {
        if (!i || lw_random_chance(random, 50)) {
            lw_buffer_format(&text, "%s=%d ", info->palette[i].name,
                             (lw_random_below(random, 6) + 1) / 2);
        }
    }
    lw_draft_set(draft, "stock", text.text, NULL);
    lw_buffer_release(&text);
    lw_level *shaped;
    assert_int_equal(lw_level_adopt(draft, &shaped, NULL), LW_OK);
    return shaped;
}

/* The loops allowed, and the wins as shards count them. */
static void check_other_counts(const lw_model *model) {
    lw_solve_options options = {.max_loop = length_within(model, MOST_LOOPS), .count = true};
    lw_solution whole = solve(model, options, test_job());
    uint64_t wins = 0, allowed = 0;
    for (options.shard = 1, options.shards = 3; options.shard <= 3; options.shard++) {
        wins += solve(model, options, test_job()).wins;
    }
    assert_int_equal(wins, whole.wins);
    lw_loop loop = {.length = options.max_loop};
    do {
        bool fits = oracle_allows(&model->shape, &loop);
        assert_int_equal(lw_shape_allows(model, loop.commands, (size_t)loop.length), fits);
        allowed += fits;
    } while (test_next_loop(loop.commands, loop.length, model->palette_size));
    assert_int_equal(whole.loops[loop.length - 1], allowed);
}

static void shapes_agree_with_simulation(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < levels_to_test(LEVELS); seed++) {
        lw_random random = lw_random_stream(seed, 1);
        lw_level *plain = random_level(seed, (seed % 5 ? 0 : RANDOM_ROOMY) | RANDOM_NO_VILLAGERS);
        lw_level *painted = seed % 4 == 3 ? with_paint(plain, &random) : NULL;
        lw_level *level =
            with_shape(painted ? painted : plain, &random, seed % 3 > 0, seed % 3 < 2);
        check_level(level, seed);
        check_other_counts(lw_level_model(level));
        lw_level_destroy(level);
        lw_level_destroy(painted);
        lw_level_destroy(plain);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(agrees_with_simulation),
                                       cmocka_unit_test(shapes_agree_with_simulation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
