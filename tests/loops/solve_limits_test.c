/* What the solver promises to a model and a job, on a model of its own: a token on a ring. */
#include "oracle.h"

#include "base/job.h"

#include <pthread.h>

typedef struct ring {
    uint32_t size, goal;
    int failing_step; /* 0 for none */
    int steps;
    uint8_t *seen; /* if not NULL, a bit for each command stepped from each state */
    pthread_t caller;
} ring;

static const lw_model_command commands[] = {{.name = "on", .cost = 1},
                                            {.name = "double", .cost = 2},
                                            {.name = "back", .cost = 1},
                                            {.name = "stay", .cost = 0}};

static lw_step step(void *rules, void *state, int command) {
    ring *game = rules;
    uint32_t *place = state;
    assert_true(pthread_equal(game->caller, pthread_self()));
    if (game->seen) {
        assert_false(game->seen[*place] >> command & 1);
        game->seen[*place] |= (uint8_t)(1U << command);
    }
    const uint32_t moves[] = {1, *place, game->size - 1, 0};
    *place = (*place + moves[command]) % game->size;
    if (++game->steps == game->failing_step) {
        return LW_STEP_STOPPED;
    }
    return *place == game->goal ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static lw_model model_of(ring *game) {
    static const uint32_t start = 0;
    game->caller = pthread_self();
    return (lw_model){.rules = game,
                      .state_size = sizeof start,
                      .start = &start,
                      .commands = commands,
                      .palette_size = 4,
                      .command_count = 4,
                      .step = step};
}

static lw_status count(const lw_model *model, int max_loop, lw_job_options limits,
                       lw_solution *solution, lw_error *error) {
    lw_job *job = lw_job_create(&limits);
    lw_status status = lw_solve(model, &(lw_solve_options){.max_loop = max_loop, .count = true},
                                job, solution, error);
    lw_job_destroy(job);
    return status;
}

static void unsafe_rules_are_asked_once_and_on_the_calling_thread(void **state) {
    (void)state;
    static const uint32_t sizes[] = {50, 6000000}; /* tabulated, and not */
    for (size_t i = 0; i < LW_COUNT_OF(sizes); i++) {
        ring game = {.size = sizes[i], .goal = 37, .seen = calloc(sizes[i], 1)};
        lw_model model = model_of(&game);
        model.has_tick_limit = true;
        model.ticks = 60;
        lw_solution solution;
        assert_int_equal(count(&model, 9, (lw_job_options){.threads = 4}, &solution, NULL), LW_OK);
        assert_int_equal(solution.method == LW_LOOP_LAZY, i == 1);
        free(game.seen);
    }
}

static uint64_t simulate(ring *game, int length, int ticks) {
    uint64_t wins = 0;
    uint8_t loop[LW_MAX_LOOP] = {0};
    do {
        uint32_t place = 0;
        int tick = 0;
        while (tick < ticks && step(game, &place, loop[tick % length]) != LW_STEP_WON) {
            tick++;
        }
        wins += tick < ticks;
    } while (test_next_loop(loop, length, 4));
    return wins;
}

static void tables_may_have_more_states_than_16_bits_hold(void **state) {
    (void)state;
    ring game = {.size = 70001, .goal = 1022};
    lw_model model = model_of(&game);
    model.has_tick_limit = true;
    model.ticks = 70;
    for (lw_vector vector = LW_VECTOR_PORTABLE; vector <= LW_VECTOR_AVX512; vector++) {
        lw_solution solution;
        count(&model, 11, (lw_job_options){.threads = 1, .vector = vector}, &solution, NULL);
        assert_int_equal(solution.method, LW_LOOP_MULTI_STEP);
        assert_true(solution.by_length[7] > 0);
        assert_int_equal(solution.by_length[7], simulate(&game, 8, 70));
    }
}

static void failing_rules_are_not_taken_for_a_loss(void **state) {
    (void)state;
    ring game = {.size = 50, .goal = 37, .failing_step = 30};
    lw_model model = model_of(&game);
    lw_solution solution;
    lw_error error;
    assert_int_not_equal(count(&model, 5, (lw_job_options){0}, &solution, &error), LW_NO);
    assert_int_equal(error.code, LW_E_RULES);
    assert_false(solution.finished);
}

static void a_stopped_count_keeps_its_finished_lengths(void **state) {
    (void)state;
    ring game = {.size = 1009, .goal = 37};
    lw_model model = model_of(&game);
    lw_solution stopped, whole;
    lw_error error;
    assert_int_equal(count(&model, 20, (lw_job_options){.timeout_seconds = 0.15}, &stopped, &error),
                     LW_STOPPED);
    assert_int_equal(error.code, LW_E_TIMEOUT);
    assert_in_range(stopped.lengths, 1, 19);
    count(&model, stopped.lengths, (lw_job_options){0}, &whole, NULL);
    assert_same_counts(&stopped, &whole);
}

/* Each command leads to a new state, so the states are too many to tabulate. */
typedef struct tree {
    lw_job *job;
    int steps_left; /* before the job is cancelled */
} tree;

static lw_step descend_slowly(void *rules, void *state, int command) {
    tree *game = rules;
    uint32_t *node = state;
    for (double until = lw_now() + 10e-6; lw_now() < until;) {
    }
    if (--game->steps_left == 0) {
        lw_job_cancel(game->job);
    }
    *node = *node * 4 + (uint32_t)command;
    return *node % 61 == 0 ? LW_STEP_WON : *node >> 28 ? LW_STEP_LOST : LW_STEP_GOES_ON;
}

static lw_cell cell_of_node(void *rules, const void *state) {
    return lw_cell_at((int)(*(const uint32_t *)state % 3), 0);
}

/* Length 8 makes it worth tabulating far more states than there are steps for. */
static void a_slow_model_that_is_stopped_has_its_short_lengths(void **state) {
    (void)state;
    static const uint32_t root = 1;
    tree game;
    lw_model model = model_of(&(ring){0});
    model.rules = &game;
    model.start = &root;
    model.step = descend_slowly;
    model.cell = cell_of_node;
    for (size_t max_routes = 0; max_routes <= 1000; max_routes += 1000) {
        lw_solve_options options = {.max_loop = 8, .count = true, .max_routes = max_routes};
        lw_solution stopped, whole;
        game = (tree){lw_job_create(NULL), 10000};
        assert_int_equal(lw_solve(&model, &options, game.job, &stopped, NULL), LW_STOPPED);
        assert_in_range(stopped.lengths, 3, 7);
        options.max_loop = stopped.lengths;
        assert_int_equal(lw_solve(&model, &options, test_job(), &whole, NULL), LW_OK);
        assert_same_counts(&stopped, &whole);
        assert_same_win(&stopped.shortest, &whole.shortest);
        assert_int_equal(stopped.route_count, whole.route_count);
        assert_int_equal(stopped.route_count > 0, max_routes > 0);
        for (size_t i = 0; i < whole.route_count; i++) {
            assert_same_win(&stopped.routes[i].simplest, &whole.routes[i].simplest);
        }
        lw_solution_release(&stopped);
        lw_solution_release(&whole);
        lw_job_destroy(game.job);
    }
}

/* Only the first command of a run can win; after any other, a clock runs for ever. */
static lw_step win_or_wander(void *rules, void *state, int command) {
    return ++*(uint32_t *)state == 1 && command == 0 ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static uint32_t never_once_begun(void *rules, const void *state) {
    return *(const uint32_t *)state ? LW_NEVER : 1;
}

static void states_that_cannot_win_are_not_played_on(void **state) {
    (void)state;
    const lw_job_options limits = {.timeout_seconds = 5};
    lw_model model = model_of(&(ring){0});
    model.step = win_or_wander;
    model.estimate = never_once_begun;
    lw_solution solution;
    assert_int_equal(count(&model, 3, limits, &solution, NULL), LW_OK);
    assert_int_equal(solution.wins, 1 + 4 + 16);

    /* The exit is walled off, and the rhythms take 167 million ticks to come round. */
    char text[1024];
    snprintf(text, sizeof text,
             "map:\n@.#X\n####\npqrs\nlegend:\n"
             "p = spikes pattern=1%0112d\nq = spikes pattern=1%0126d\n"
             "r = spikes pattern=1%0108d\ns = spikes pattern=1%0106d\n",
             0, 0, 0, 0);
    lw_level *level = test_level(text);
    assert_int_equal(count(lw_level_model(level), 2, limits, &solution, NULL), LW_NO);
    assert_int_equal(count(lw_level_model(level), 20, limits, &solution, NULL), LW_NO);
    lw_level_destroy(level);
}

static void limits_that_are_never_reached_change_nothing(void **state) {
    (void)state;
    ring game = {.size = 64, .goal = 37};
    lw_model model = model_of(&game);
    lw_solution free_run, limited;
    count(&model, 8, (lw_job_options){0}, &free_run, NULL);
    model.has_budget = model.has_tick_limit = true;
    model.budget = model.ticks = INT64_MAX / 8;
    assert_int_equal(count(&model, 8, (lw_job_options){.timeout_seconds = 20}, &limited, NULL),
                     LW_OK);
    assert_same_counts(&limited, &free_run);
}

static void counts_are_exact_up_to_the_limit_and_refused_past_it(void **state) {
    (void)state;
    lw_level *level = test_level("commands: up down left right cw ccw flip wait strike\n"
                                 "ticks: 1\nmap:\n@X\n");
    lw_solution solution;
    lw_error error;
    assert_int_equal(count(lw_level_model(level), 19, (lw_job_options){0}, &solution, NULL), LW_OK);
    assert_int_equal(solution.by_length[18], 150094635296999121U); /* 9^18 */
    assert_int_equal(count(lw_level_model(level), 20, (lw_job_options){0}, &solution, &error),
                     LW_INVALID);
    assert_int_equal(error.code, LW_E_TOO_LARGE);
    lw_level_destroy(level);
}

static void bad_requests_are_refused(void **state) {
    (void)state;
    ring game = {.size = 5, .goal = 3};
    lw_model model = model_of(&game);
    const lw_solve_options requests[] = {
        {.max_loop = 0, .count = true},
        {.max_loop = LW_MAX_LOOP + 1, .count = true},
        {.max_loop = 3},
        {.max_loop = 3, .max_routes = 1}, /* the model has no cells */
        {.max_loop = 3, .count = true, .shard = 3, .shards = 2},
        {.max_loop = 3, .best = true, .shard = 1, .shards = 2},
    };
    for (size_t i = 0; i < LW_COUNT_OF(requests); i++) {
        lw_solution solution;
        assert_int_equal(lw_solve(&model, &requests[i], test_job(), &solution, NULL), LW_INVALID);
    }
    lw_win win;
    lw_win_filter filter = {.max_loop = 3, .prefix = {1, {4}}};
    assert_int_equal(lw_first_win(&model, &filter, test_job(), &win, NULL), LW_INVALID);
}

typedef struct attempt {
    lw_level *level;
    lw_solve_options options;
    char *report; /* of an undisturbed solve */
} attempt;

static lw_status try_solve(void *user) {
    attempt *plan = user;
    const lw_model *model = lw_level_model(plan->level);
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_solution solution = {0};
    lw_status status = job ? lw_solve(model, &plan->options, job, &solution, NULL) : LW_STOPPED;
    lw_report solved = {.request.name = "solve", .model = model, .solve.loops = solution};
    char *report = status == LW_OK ? lw_report_json(&solved) : NULL;
    if (report && plan->report) {
        assert_string_equal(report, plan->report);
        lw_free(report);
    } else if (report) {
        plan->report = report;
    }
    lw_win win;
    if (status == LW_OK) {
        lw_win_filter filter = {.min_loop = 6, .max_loop = 6};
        status = lw_first_win(model, &filter, job, &win, NULL);
    }
    lw_solution_release(&solution);
    lw_job_destroy(job);
    return status;
}

static void survives_any_failed_allocation(void **state) {
    (void)state;
    attempt plans[] = {
        {test_level("ticks: 40\nmap:\n@..#\n.#e.\ne...\n"),
         {.max_loop = 9, .count = true, .best = true, .max_routes = 3},
         NULL},
        {test_level("budget: 20\ncommands: up right down cw=2 wait=0\nmap:\n@.!\n.#e\n..e\n"),
         {.max_loop = 6, .count = true, .best = true, .max_routes = 2},
         NULL},
    };
    for (size_t i = 0; i < LW_COUNT_OF(plans); i++) {
        assert_int_equal(try_solve(&plans[i]), LW_OK);
        test_each_allocation_failing(try_solve, &plans[i]);
        lw_free(plans[i].report);
        lw_level_destroy(plans[i].level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unsafe_rules_are_asked_once_and_on_the_calling_thread),
        cmocka_unit_test(tables_may_have_more_states_than_16_bits_hold),
        cmocka_unit_test(failing_rules_are_not_taken_for_a_loss),
        cmocka_unit_test(a_stopped_count_keeps_its_finished_lengths),
        cmocka_unit_test(a_slow_model_that_is_stopped_has_its_short_lengths),
        cmocka_unit_test(states_that_cannot_win_are_not_played_on),
        cmocka_unit_test(limits_that_are_never_reached_change_nothing),
        cmocka_unit_test(counts_are_exact_up_to_the_limit_and_refused_past_it),
        cmocka_unit_test(bad_requests_are_refused),
        cmocka_unit_test(survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
