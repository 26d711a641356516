/* Loops long enough for every fast path, each of which must give what the plainest one does. */
#include "oracle.h"

#include "base/buffer.h"
#include "loops/automaton/tabulate.h"
#include "loops/passes.h"

/* Each falls back on what the processor has; the tests that name a kernel do not. */
static const lw_job_options machines[] = {
    {.threads = 1, .vector = LW_VECTOR_PORTABLE},
    {.threads = 1, .vector = LW_VECTOR_AVX2},
    {.threads = 3},
    {.threads = 1, .vector = LW_VECTOR_SIMD128},
};

static lw_solution solve_with(const lw_model *model, lw_solve_options options,
                              lw_job_options limits) {
    lw_job *job = lw_job_create(&limits);
    lw_solution solution;
    assert_in_range(lw_solve(model, &options, job, &solution, NULL), LW_OK, LW_NO);
    lw_job_destroy(job);
    return solution;
}

static void assert_counted_everywhere(const lw_model *model, const lw_solution *expected) {
    lw_solve_options count = {.max_loop = expected->lengths, .count = true};
    lw_solution sum = {.lengths = expected->lengths};
    for (size_t machine = 0; machine < LW_COUNT_OF(machines); machine++) {
        lw_solution found = solve_with(model, count, machines[machine]);
        assert_same_counts(&found, expected);
        /* Shards must add up even when each machine counts in its own way. */
        lw_solve_options shard = count;
        shard.shard = (int)machine + 1;
        shard.shards = LW_COUNT_OF(machines);
        found = solve_with(model, shard, machines[machine]);
        sum.wins += found.wins;
        for (int length = 0; length < found.lengths; length++) {
            sum.by_length[length] += found.by_length[length];
        }
    }
    assert_same_counts(&sum, expected);
}

/* Walls, a few enemies and a pair of portals: it has a byte automaton, unless `extra` spoils that.
 */
static lw_level *small_core_level(uint64_t seed, const char *header, int width, const char *extra) {
    enum { HEIGHT = 7 };
    lw_random random = lw_random_stream(seed, 1);
    char cells[20 * HEIGHT], pieces[16];
    for (int i = 0; i < width * HEIGHT; i++) {
        cells[i] = lw_random_chance(&random, 20) ? '#' : '.';
    }
    snprintf(pieces, sizeof pieces, "@11%.*s%s", 1 + (int)(seed % 3), "eee", extra);
    for (const char *piece = pieces; *piece;) {
        char *cell = &cells[lw_random_below(&random, width * HEIGHT)];
        if (*cell == '.') {
            *cell = *piece++;
        }
    }
    lw_buffer text = {0};
    lw_buffer_format(&text, "loop: 20\n%s\nmap:\n", header);
    for (int y = 0; y < HEIGHT; y++) {
        lw_buffer_format(&text, "%.*s\n", width, cells + y * width);
    }
    lw_buffer_text(&text,
                   "legend:\np = spikes pattern=1\ng = guard facing=left\n"
                   "q = spikes pattern=00001\nr = spikes pattern=000100\nw = patrol loop=up,down\n"
                   "E = echo loop=left,up,right\n");
    lw_level *level = test_level(text.text);
    lw_buffer_release(&text);
    return level;
}

static void long_loops_agree_with_simulation(void **state) {
    (void)state;
    static const char *const headers[] = {"commands: up down left right\nticks: 29",
                                          "commands: right up left down"};
    for (size_t i = 0; i < LW_COUNT_OF(headers); i++) {
        lw_level *level = small_core_level(i, headers[i], 6, "p");
        lw_solution expected = {.lengths = 9};
        for (int length = 1; length <= expected.lengths; length++) {
            expected.wins += expected.by_length[length - 1] = test_count_wins(level, length);
        }
        assert_true(expected.wins > 0);
        assert_counted_everywhere(lw_level_model(level), &expected);
        lw_level_destroy(level);
    }
}

static lw_solution sweep_with(const lw_model *model, int max_loop, lw_sweep_kernel *kernel) {
    lw_solve_options count = {.max_loop = max_loop, .count = true};
    lw_solution solution;
    assert_in_range(lw_solve_sweeping(model, &count, kernel, test_job(), &solution, NULL), LW_OK,
                    LW_NO);
    return solution;
}

static void assert_sweep_agrees_with_splitting(lw_sweep_kernel *kernel) {
    int swept = 0;
    static const char *const headers[] = {"", "budget: 37", "ticks: 100", "ticks: 99",
                                          "commands: left cw up down right\nticks: 1000000000"};
    static const char *const extras[] = {"", "p", "**", "X", "g", "!>", "w", "&X", "~", "aA", ")"};
    for (uint64_t seed = 0; seed < levels_to_test(22); seed++) {
        lw_level *level = small_core_level(seed, headers[seed % LW_COUNT_OF(headers)],
                                           seed % 3 ? 8 : 16, extras[seed % LW_COUNT_OF(extras)]);
        const lw_model *model = lw_level_model(level);
        lw_solution split =
            solve_with(model, (lw_solve_options){.max_loop = 8, .count = true}, machines[0]);
        assert_int_not_equal(split.method, LW_LOOP_SWEEP);
        lw_solution found = sweep_with(model, 8, kernel);
        assert_same_counts(&found, &split);
        swept += found.method == LW_LOOP_SWEEP && found.wins > 0;
        assert_counted_everywhere(model, &split);
        lw_level_destroy(level);
    }
    assert_true(swept >= 12);
}

/* With little memory, the kinds of half are forgotten again and again. */
static void assert_shapes_are_swept_as_they_are_split(lw_sweep_kernel *kernel) {
    static const char *const headers[] = {
        "stock: up=2 cw=1", "stock: up=2 down=2 left=2 right=2 cw=1 ccw=2\nticks: 29",
        "commands: up down left right wait\nstock: wait=2 left=3\nticks: 45",
        "commands: up down left right\nstock: up=3 right=2\nticks: 37"};
    static const char *const extras[] = {"", "p", "**"};
    int swept = 0;
    for (uint64_t seed = 0; seed < levels_to_test(8); seed++) {
        lw_level *level = small_core_level(seed, headers[seed % LW_COUNT_OF(headers)], 6,
                                           extras[seed % LW_COUNT_OF(extras)]);
        const lw_model *model = lw_level_model(level);
        lw_solution found = sweep_with(model, 8, kernel);
        assert_int_equal(found.by_length[5], test_count_wins(level, 6));
        swept += found.method == LW_LOOP_SWEEP && found.by_length[5] > 0;
        lw_solution split = solve_with(
            model, (lw_solve_options){.max_loop = 8, .count = true},
            (lw_job_options){.threads = 1, .vector = LW_VECTOR_PORTABLE, .memory_bytes = 3 << 20});
        assert_same_counts(&found, &split);
        lw_level_destroy(level);
    }
    assert_true(swept >= 4);
}

/* The size of the level's maps, or 0 if it has no byte automaton. */
static size_t byte_automaton_span(const lw_model *model) {
    int64_t ticks = model->has_tick_limit ? model->ticks : LW_NO_LIMIT;
    lw_automaton lazy, table = {0};
    lw_byte_automaton bytes;
    assert_true(lw_automaton_open(&lazy, model, false, test_job()));
    assert_true(lw_tabulate(&lazy, ticks, SIZE_MAX, false, &table));
    lw_byte_automaton_of(&lazy, ticks, table.rhythm, &bytes);
    size_t span = bytes.span;
    lw_byte_automaton_release(&bytes, lazy.job);
    lw_automaton_release(&table);
    lw_automaton_release(&lazy);
    return span;
}

static void assert_sweeps_of_each_size_agree_with_simulation(lw_sweep_kernel *kernel) {
    static const struct {
        const char *header, *extra;
        int width;
        size_t span;
    } sizes[] = {{"commands: up down right cw\nticks: 41", "!>", 6, LW_PAGE},
                 {"commands: up down right left\nticks: 75", "w", 8, (size_t)2 * LW_PAGE},
                 {"commands: up down right left\nticks: 48", "w", 16, LW_MAX_BYTE_STATES}};
    for (size_t i = 0; i < LW_COUNT_OF(sizes); i++) {
        lw_level *level = small_core_level(1, sizes[i].header, sizes[i].width, sizes[i].extra);
        const lw_model *model = lw_level_model(level);
        assert_int_equal(byte_automaton_span(model), sizes[i].span);
        lw_solution found = sweep_with(model, 9, kernel);
        assert_int_equal(found.method, LW_LOOP_SWEEP);
        assert_true(found.by_length[7] > 0);
        assert_int_equal(found.by_length[7], test_count_wins(level, 8));
        assert_counted_everywhere(model, &found);
        lw_level_destroy(level);
    }
}

static void assert_sweep_is_right_and_is_chosen(lw_vector vector) {
    if (test_job()->options.vector < vector) {
        skip();
    }
    assert_sweep_agrees_with_splitting(lw_sweep_kernel_for(vector));
    assert_sweeps_of_each_size_agree_with_simulation(lw_sweep_kernel_for(vector));
    assert_shapes_are_swept_as_they_are_split(lw_sweep_kernel_for(vector));
    lw_level *level = small_core_level(1, "", 6, "");
    lw_solve_options count = {.max_loop = 10, .count = true};
    lw_solution found =
        solve_with(lw_level_model(level), count, (lw_job_options){.vector = vector});
    assert_int_equal(found.method, LW_LOOP_SWEEP);
    lw_level_destroy(level);
}

static void the_simd128_sweep_is_right_and_is_chosen(void **state) {
    (void)state;
    assert_sweep_is_right_and_is_chosen(LW_VECTOR_SIMD128);
}

static void the_avx2_sweep_is_right_and_is_chosen(void **state) {
    (void)state;
    assert_sweep_is_right_and_is_chosen(LW_VECTOR_AVX2);
}

static void the_avx512_sweep_is_right_and_is_chosen(void **state) {
    (void)state;
    assert_sweep_is_right_and_is_chosen(LW_VECTOR_AVX512);
}

/* Listing routes never sweeps. */
static void assert_kernel_agrees_with_simulation(lw_vector vector) {
    if (test_job()->options.vector < vector) {
        skip();
    }
    lw_level *level = small_core_level(1, "commands: up down right cw\nticks: 41", 6, "!>");
    lw_solve_options options = {.max_loop = 7, .max_routes = 100000};
    lw_solution found =
        solve_with(lw_level_model(level), options, (lw_job_options){.vector = vector});
    assert_int_equal(found.method, LW_LOOP_MULTI_STEP);
    assert_int_equal(found.vector, vector);
    oracle truth = oracle_of(level, 7);
    assert_true(truth.solution.wins > 0);
    assert_same_counts(&found, &truth.solution);
    assert_same_routes(&found, &truth.solution);
    oracle_release(&truth);
    lw_solution_release(&found);
    lw_level_destroy(level);
}

static void the_portable_kernel_is_right(void **state) {
    (void)state;
    assert_kernel_agrees_with_simulation(LW_VECTOR_PORTABLE);
}

static void the_simd128_kernel_is_right(void **state) {
    (void)state;
    assert_kernel_agrees_with_simulation(LW_VECTOR_SIMD128);
}

static void the_avx2_kernel_is_right(void **state) {
    (void)state;
    assert_kernel_agrees_with_simulation(LW_VECTOR_AVX2);
}

static void the_avx512_kernel_is_right(void **state) {
    (void)state;
    assert_kernel_agrees_with_simulation(LW_VECTOR_AVX512);
}

static void check_whole_solution(const lw_model *model, int max_loop, size_t max_routes) {
    lw_solve_options options = {
        .max_loop = max_loop, .count = true, .best = true, .max_routes = max_routes};
    lw_solution expected = solve_with(model, options, machines[0]);
    assert_counted_everywhere(model, &expected);
    for (size_t machine = 1; machine < LW_COUNT_OF(machines); machine++) {
        lw_solution found = solve_with(model, options, machines[machine]);
        assert_same_counts(&found, &expected);
        assert_same_best(&found, &expected);
        assert_same_routes(&found, &expected);
        lw_solution_release(&found);
    }
    lw_model undeclared = *model;
    undeclared.has_frames = undeclared.thread_safe = false;
    lw_solution found = solve_with(&undeclared, options, machines[2]);
    assert_same_counts(&found, &expected);
    assert_same_best(&found, &expected);
    if (!expected.more_routes) {
        assert_same_routes(&found, &expected);
    }
    lw_solution_release(&found);
    lw_solution_release(&expected);
}

static void random_levels_are_solved_alike_everywhere(void **state) {
    (void)state;
    for (uint64_t seed = 1000; seed < 1000 + levels_to_test(30); seed++) {
        lw_level *level = random_level(seed, (seed % 2 ? RANDOM_ROOMY : 0) | RANDOM_NO_VILLAGERS);
        const lw_model *model = lw_level_model(level);
        check_whole_solution(model, length_within(model, 1000000), seed % 3 ? 40 : 1000);
        lw_level_destroy(level);
    }
}

/* With two commands, loops of twenty can be simulated, and halves have two pieces. */
static void the_longest_loops_agree_with_simulation(void **state) {
    (void)state;
    lw_level *level = test_level("loop: 20\nticks: 45\ncommands: up cw\nmap:\n"
                                 "..e.#\n.#...\n.@.#e\n#....\n");
    const lw_model *model = lw_level_model(level);
    lw_solve_options count = {.max_loop = LW_MAX_LOOP, .count = true};
    lw_solution found = solve_with(model, count, machines[2]);
    assert_true(found.by_length[16] > 0);
    assert_int_equal(found.by_length[16], test_count_wins(level, 17));
    assert_counted_everywhere(model, &found);
    lw_level_destroy(level);
}

/* Too little memory for a table, or even for the states that the loops visit. */
static void forgetting_states_changes_nothing(void **state) {
    (void)state;
    const size_t memory = 200 << 10;
    lw_level *level = test_level("loop: 6\nmap:\n@~~~~~\n~~~~~~\n~~~~~~\n~~~~~~\n~~~~~~\n~~~~~X\n");
    const lw_model *model = lw_level_model(level);
    lw_solve_options options = {.max_loop = 6, .count = true, .best = true};
    lw_job *roomy = lw_job_create(&(lw_job_options){.threads = 1});
    lw_solution found;
    lw_solve(model, &options, roomy, &found, NULL);
    assert_true(lw_job_peak_memory(roomy) > 2 * memory);
    lw_job_destroy(roomy);
    found = solve_with(model, options, (lw_job_options){.threads = 1, .memory_bytes = memory});
    assert_int_equal(found.method, LW_LOOP_LAZY);
    oracle truth = oracle_of(level, 6);
    assert_same_counts(&found, &truth.solution);
    assert_same_best(&found, &truth.solution);
    oracle_release(&truth);
    lw_solution_release(&found);
    lw_level_destroy(level);
}

/* The rhythms repeat every 30 ticks or more, and the patrol's is one that cannot be set aside. */
static void long_rhythms_agree_with_simulation(void **state) {
    (void)state;
    static const char *const extras[] = {"qr", "qr!", "qrw"};
    for (uint64_t seed = 0; seed < levels_to_test(6); seed++) {
        lw_level *level = small_core_level(seed, "commands: up down right cw", 5, extras[seed % 3]);
        lw_solve_options count = {.max_loop = 9, .count = true};
        lw_solution found = solve_with(lw_level_model(level), count, machines[0]);
        assert_true(found.method >= LW_LOOP_TABLE);
        assert_int_equal(found.by_length[5], test_count_wins(level, 6));
        assert_counted_everywhere(lw_level_model(level), &found);
        lw_level_destroy(level);
    }
}

static bool has_rough_table(const lw_model *model) {
    lw_solver solver;
    assert_true(lw_solver_open(&solver, model, 7, false, test_job()));
    assert_true(lw_solver_tabulate(&solver, 7, SIZE_MAX));
    bool has_one = solver.rough.count > 0;
    lw_solver_close(&solver);
    return has_one;
}

/* The limits fall in either half of a lap, and late enough for runs to repeat. */
static void words_that_lose_roughly_do_lose(void **state) {
    (void)state;
    static const char *const headers[] = {
        "commands: up right down wait cw", "commands: wait up left down right\nticks: 57",
        "commands: up down cw right ccw\nticks: 53",
        "commands: up=2 wait=0 right down left\nbudget: 70",
        "commands: up right down cw wait\nstock: cw=1 up=2\nticks: 61"};
    static const char *const extras[] = {"q", "r!", "qw", "E", "q>", "r*", "Eq"};
    int rough_and_won = 0;
    for (uint64_t seed = 0; seed < levels_to_test(20); seed++) {
        lw_level *level = small_core_level(seed * 3, headers[seed % LW_COUNT_OF(headers)], 4,
                                           extras[seed % LW_COUNT_OF(extras)]);
        const lw_model *model = lw_level_model(level);
        lw_solve_options options = {
            .max_loop = 6, .count = true, .best = true, .max_routes = 100000};
        lw_solution found = solve_with(model, options, machines[seed % LW_COUNT_OF(machines)]);
        oracle truth = oracle_of(level, options.max_loop);
        assert_same_counts(&found, &truth.solution);
        assert_same_best(&found, &truth.solution);
        assert_same_routes(&found, &truth.solution);
        assert_counted_everywhere(model, &found);
        rough_and_won +=
            found.wins > 0 && found.method >= LW_LOOP_MULTI_STEP && has_rough_table(model);
        oracle_release(&truth);
        lw_solution_release(&found);
        lw_level_destroy(level);
    }
    assert_true(rough_and_won >= 10);
}

/* Long enough for threads to share both the routes and the count. */
static void threads_change_nothing(void **state) {
    (void)state;
    int winnable = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        lw_level *level =
            small_core_level(seed, seed % 3 ? "budget: 30" : "", 7, seed % 3 == 2 ? "!" : "");
        const lw_model *model = lw_level_model(level);
        lw_solve_options options = {
            .max_loop = 11 - (int)(seed % 3), .count = true, .best = true, .max_routes = 3000};
        lw_solution alone = solve_with(model, options, machines[1]);
        lw_solution shared = solve_with(model, options, machines[2]);
        winnable += alone.wins > 0;
        assert_same_counts(&shared, &alone);
        assert_same_best(&shared, &alone);
        assert_same_routes(&shared, &alone);
        lw_solution_release(&alone);
        lw_solution_release(&shared);
        lw_level_destroy(level);
    }
    assert_true(winnable >= 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_loops_agree_with_simulation),
        cmocka_unit_test(the_simd128_sweep_is_right_and_is_chosen),
        cmocka_unit_test(the_avx2_sweep_is_right_and_is_chosen),
        cmocka_unit_test(the_avx512_sweep_is_right_and_is_chosen),
        cmocka_unit_test(the_portable_kernel_is_right),
        cmocka_unit_test(the_simd128_kernel_is_right),
        cmocka_unit_test(the_avx2_kernel_is_right),
        cmocka_unit_test(the_avx512_kernel_is_right),
        cmocka_unit_test(random_levels_are_solved_alike_everywhere),
        cmocka_unit_test(the_longest_loops_agree_with_simulation),
        cmocka_unit_test(words_that_lose_roughly_do_lose),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(long_rhythms_agree_with_simulation),
        cmocka_unit_test(forgetting_states_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
