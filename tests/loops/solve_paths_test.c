/* Loops long enough for every fast path, each of which must give what the plainest one does. */
#include "oracle.h"

#include "base/buffer.h"
#include "loops/automaton/tabulate.h"
#include "loops/sweep/byte_automaton.h"

static const lw_job_options ways_to_run[] = {
    {.threads = 1, .vector = LW_VECTOR_PORTABLE},
    {.threads = 1, .vector = LW_VECTOR_AVX2},
    {.threads = 3, .vector = LW_VECTOR_AVX512},
};

static lw_solution solve_with(const lw_model *model, lw_solve_options options,
                              lw_job_options limits) {
    lw_job *job = lw_job_create(&limits);
    lw_solution solution;
    assert_in_range(lw_solve(model, &options, job, &solution, NULL), LW_OK, LW_NO);
    lw_job_destroy(job);
    return solution;
}

static void assert_counted_every_way(const lw_model *model, const lw_solution *expected) {
    lw_solve_options count = {.max_loop = expected->lengths, .count = true};
    lw_solution sum = {.lengths = expected->lengths};
    for (size_t way = 0; way < LW_COUNT_OF(ways_to_run); way++) {
        lw_solution found = solve_with(model, count, ways_to_run[way]);
        assert_same_counts(&found, expected);
        /* Shards must add up even when each machine counts in its own way. */
        lw_solve_options shard = count;
        shard.shard = (int)way + 1;
        shard.shards = LW_COUNT_OF(ways_to_run);
        found = solve_with(model, shard, ways_to_run[way]);
        sum.wins += found.wins;
        for (int length = 0; length < found.lengths; length++) {
            sum.by_length[length] += found.by_length[length];
        }
    }
    assert_same_counts(&sum, expected);
}

/* Walls, a few enemies and a pair of portals: a tour, unless `extra` spoils it. */
static lw_level *tour_level(uint64_t seed, const char *header, int width, const char *extra) {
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
    lw_buffer_text(
        &text, "legend:\np = spikes pattern=1\ng = guard facing=left\n"
               "q = spikes pattern=00001\nr = spikes pattern=000100\nw = patrol loop=up,down\n");
    lw_level *level = test_level(text.text);
    lw_buffer_release(&text);
    return level;
}

static void long_loops_agree_with_simulation(void **state) {
    (void)state;
    static const char *const headers[] = {"commands: up down left right\nticks: 29",
                                          "commands: right up left down"};
    for (size_t i = 0; i < LW_COUNT_OF(headers); i++) {
        lw_level *level = tour_level(i, headers[i], 6, "p");
        lw_solution expected = {.lengths = 9};
        for (int length = 1; length <= expected.lengths; length++) {
            expected.wins += expected.by_length[length - 1] = test_count_wins(level, length);
        }
        assert_true(expected.wins > 0);
        assert_counted_every_way(lw_level_model(level), &expected);
        lw_level_destroy(level);
    }
}

static void tours_are_counted_alike_every_way(void **state) {
    (void)state;
    static const char *const headers[] = {"", "budget: 37", "ticks: 100", "ticks: 99",
                                          "commands: left cw up down right\nticks: 1000000000"};
    static const char *const extras[] = {"", "p", "**", "X", "g", "!>", "w", "&X", "~", "aA", ")"};
    for (uint64_t seed = 0; seed < levels_to_test(22); seed++) {
        lw_level *level = tour_level(seed, headers[seed % LW_COUNT_OF(headers)], seed % 3 ? 8 : 16,
                                     extras[seed % LW_COUNT_OF(extras)]);
        const lw_model *model = lw_level_model(level);
        lw_solution expected =
            solve_with(model, (lw_solve_options){.max_loop = 9, .count = true}, ways_to_run[0]);
        assert_counted_every_way(model, &expected);
        lw_level_destroy(level);
    }
}

/* The size of the level's maps, or 0 if it is no tour. */
static size_t tour_span(const lw_model *model) {
    int64_t ticks = model->has_tick_limit ? model->ticks : LW_NO_LIMIT;
    lw_automaton lazy, table = {0};
    lw_tour tour;
    assert_true(lw_automaton_open(&lazy, model, false, test_job()));
    assert_true(lw_tabulate(&lazy, ticks, SIZE_MAX, false, &table));
    lw_tour_of(&lazy, ticks, &tour);
    size_t span = tour.span;
    lw_tour_release(&tour, lazy.job);
    lw_automaton_release(&table);
    lw_automaton_release(&lazy);
    return span;
}

static void tours_of_each_size_agree_with_simulation(void **state) {
    (void)state;
    static const struct {
        const char *header, *extra;
        int width;
        size_t span;
    } tours[] = {{"commands: up down right cw\nticks: 41", "!>", 6, LW_PAGE},
                 {"commands: up down right left\nticks: 75", "w", 8, (size_t)2 * LW_PAGE},
                 {"commands: up down right left\nticks: 48", "w", 16, LW_MAX_PLACES}};
    for (size_t i = 0; i < LW_COUNT_OF(tours); i++) {
        lw_level *level = tour_level(1, tours[i].header, tours[i].width, tours[i].extra);
        const lw_model *model = lw_level_model(level);
        assert_int_equal(tour_span(model), tours[i].span);
        lw_solution found =
            solve_with(model, (lw_solve_options){.max_loop = 10, .count = true}, ways_to_run[2]);
        assert_true(found.by_length[7] > 0);
        assert_int_equal(found.by_length[7], test_count_wins(level, 8));
        assert_counted_every_way(model, &found);
        lw_level_destroy(level);
    }
}

static void check_whole_solution(const lw_model *model, int max_loop, size_t max_routes) {
    lw_solve_options options = {
        .max_loop = max_loop, .count = true, .best = true, .max_routes = max_routes};
    lw_solution expected = solve_with(model, options, ways_to_run[0]);
    assert_counted_every_way(model, &expected);
    for (size_t way = 1; way < LW_COUNT_OF(ways_to_run); way++) {
        lw_solution found = solve_with(model, options, ways_to_run[way]);
        assert_same_counts(&found, &expected);
        assert_same_best(&found, &expected);
        assert_same_routes(&found, &expected);
        lw_solution_release(&found);
    }
    lw_model undeclared = *model;
    undeclared.has_frames = undeclared.thread_safe = false;
    lw_solution found = solve_with(&undeclared, options, ways_to_run[2]);
    assert_same_counts(&found, &expected);
    assert_same_best(&found, &expected);
    if (!expected.more_routes) {
        assert_same_routes(&found, &expected);
    }
    lw_solution_release(&found);
    lw_solution_release(&expected);
}

static void random_levels_are_solved_alike_every_way(void **state) {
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
    lw_solution found = solve_with(model, count, ways_to_run[2]);
    assert_true(found.by_length[16] > 0);
    assert_int_equal(found.by_length[16], test_count_wins(level, 17));
    assert_counted_every_way(model, &found);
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
        lw_level *level = tour_level(seed, "commands: up down right cw", 5, extras[seed % 3]);
        lw_solve_options count = {.max_loop = 9, .count = true};
        lw_solution found = solve_with(lw_level_model(level), count, ways_to_run[0]);
        assert_int_equal(found.by_length[5], test_count_wins(level, 6));
        assert_counted_every_way(lw_level_model(level), &found);
        lw_level_destroy(level);
    }
}

/* Long enough for threads to share both the routes and the count. */
static void threads_change_nothing(void **state) {
    (void)state;
    int winnable = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        lw_level *level =
            tour_level(seed, seed % 3 ? "budget: 30" : "", 7, seed % 3 == 2 ? "!" : "");
        const lw_model *model = lw_level_model(level);
        lw_solve_options options = {
            .max_loop = 11 - (int)(seed % 3), .count = true, .best = true, .max_routes = 3000};
        lw_solution alone = solve_with(model, options, ways_to_run[1]);
        lw_solution shared = solve_with(model, options, ways_to_run[2]);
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
        cmocka_unit_test(tours_are_counted_alike_every_way),
        cmocka_unit_test(tours_of_each_size_agree_with_simulation),
        cmocka_unit_test(random_levels_are_solved_alike_every_way),
        cmocka_unit_test(the_longest_loops_agree_with_simulation),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(long_rhythms_agree_with_simulation),
        cmocka_unit_test(forgetting_states_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
