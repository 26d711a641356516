#include "base/job.h"
#include "model/model.h"
#include "model/state_table.h"
#include "support/walks.h"
#include "walk/switches/switch_graph.h"

enum { MOST_STATES = 3000 };

/* Holds lw_path_find against plain simulation. Returns the steps, or why there are none. */
static int check_against_simulation(const lw_model *model, const lw_origin *origin,
                                    uint32_t most_states, uint64_t seed) {
    int expected = test_fewest_ticks(model, origin, most_states);
    if (expected == TEST_TOO_MANY_STATES) {
        return expected;
    }
    lw_path path;
    lw_status status = lw_path_find(model, origin, test_job(), &path, NULL);
    int steps = status == LW_NO ? TEST_NO_WIN : (int)path.steps;
    if (steps != expected || (status == LW_OK && !test_path_wins(model, origin, &path))) {
        fail_msg("seed %d: expected %d steps, got %d", (int)seed, expected, steps);
    }
    lw_path_release(&path);
    return steps;
}

static void assert_solution(const char *text, const char *expected) {
    lw_level *level = test_level(text);
    lw_path path;
    assert_int_equal(lw_path_find(lw_level_model(level), NULL, test_job(), &path, NULL),
                     expected ? LW_OK : LW_NO);
    if (expected) {
        char *spelt = lw_commands_write(level, path.commands, path.steps);
        assert_string_equal(spelt, expected);
        free(spelt);
    }
    lw_path_release(&path);
    lw_level_destroy(level);
}

static void spells_idle_time_as_wait(void **unused) {
    assert_solution("mode: walk\nmap:\n@..!X\nlegend:\n! = spikes pattern=111111100\n",
                    "right right wait wait wait wait wait right right");
    assert_solution("mode: walk\nmap:\n@#&..X\n", "wait wait wait");
    /* Here the budget only pays for bumping into the wall. */
    assert_solution("mode: walk\ncommands: up=0 wait=5\nbudget: 3\nmap:\n@#&..X\n", "up up wait");
}

static void keeps_to_the_limits(void **unused) {
    assert_solution("mode: walk\nticks: 3\nmap:\n@..X\n", "right right right");
    assert_solution("mode: walk\nticks: 2\nmap:\n@..X\n", NULL);
    assert_solution("mode: walk\nbudget: 3\nmap:\n@..X\n", "right right right");
    assert_solution("mode: walk\nbudget: 2\nmap:\n@..X\n", NULL);
    assert_solution("mode: walk\nbudget: 0\nmap:\n@X\n", "right");
    assert_solution("mode: walk\ncommands: up down left right=9\nbudget: 9\nmap:\n1..@.X..1\n",
                    "left left left left left left");
}

static void agrees_with_simulation_on_random_levels(void **unused) {
    int solved = 0;
    int refuted = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_WALK | (seed % 4 ? 0 : RANDOM_ROOMY));
        int steps = check_against_simulation(lw_level_model(level), NULL, MOST_STATES, seed);
        solved += steps > 0;
        refuted += steps == TEST_NO_WIN;
        lw_level_destroy(level);
    }
    assert_true(solved > 200 && refuted > 200);
}

/* A level as rules in a script show it: with its states numbered as they are met. */
typedef struct numbering {
    const lw_model *model;
    void *context, *state;
    lw_table states;
} numbering;

static void *state_numbered(numbering *self, const void *number) {
    return memcpy(self->state, lw_table_key(&self->states, *(const uint32_t *)number),
                  self->model->state_size);
}

static lw_step narrate_by_number(void *rules, void *number, int command, const uint64_t **beats,
                                 size_t *count) {
    numbering *self = rules;
    lw_step result =
        self->model->narrate(self->context, state_numbered(self, number), command, beats, count);
    *(uint32_t *)number = lw_table_intern(&self->states, self->state);
    return result;
}

static lw_step step_by_number(void *rules, void *number, int command) {
    return narrate_by_number(rules, number, command, &(const uint64_t *){0}, &(size_t){0});
}

static lw_cell cell_by_number(void *rules, const void *number) {
    numbering *self = rules;
    return self->model->cell(self->context, state_numbered(self, number));
}

static size_t count_stories(const lw_model *model) {
    lw_stories stories;
    assert_int_equal(lw_path_stories(model, NULL, 50, test_job(), &stories, NULL), LW_OK);
    size_t count = stories.count;
    lw_stories_release(&stories);
    return count;
}

static void numbered_states_give_the_same_answers(void **unused) {
    int with_several_stories = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_WALK);
        const lw_model *model = lw_level_model(level);
        numbering self = {model, model->open(model->rules, test_job()),
                          lw_duplicate(model->start, model->state_size),
                          lw_table_of(test_job(), model->state_size)};
        uint32_t start = lw_table_intern(&self.states, model->start);
        lw_model numbered = {.rules = &self,
                             .state_size = sizeof start,
                             .start = &start,
                             .commands = model->commands,
                             .palette_size = model->palette_size,
                             .command_count = model->command_count,
                             .has_budget = model->has_budget,
                             .has_tick_limit = model->has_tick_limit,
                             .budget = model->budget,
                             .ticks = model->ticks,
                             .step = step_by_number,
                             .is_numbered = true,
                             .cell = cell_by_number,
                             .narrate = narrate_by_number,
                             .commute = model->commute};
        if (check_against_simulation(&numbered, NULL, MOST_STATES, seed) > 0) {
            size_t stories = count_stories(model);
            assert_int_equal(count_stories(&numbered), stories);
            with_several_stories += stories > 1;
        }
        lw_table_release(&self.states);
        free(self.state);
        model->close(self.context);
        lw_level_destroy(level);
    }
    assert_true(with_several_stories >= 3);
}

/* From each moment of a random game: the estimate is never too high, and the search is right. */
static void searches_and_estimates_from_any_moment(void **unused) {
    int tight = 0;
    for (uint64_t seed = 0; seed < 900; seed++) {
        lw_level *level = test_random_level(seed + 5000, RANDOM_WALK);
        const lw_model *model = lw_level_model(level);
        lw_model unlimited = *model;
        unlimited.has_budget = unlimited.has_tick_limit = false;
        lw_context *context = lw_context_create(level, test_job());
        void *opened = model->open(model->rules, test_job());
        void *state = lw_duplicate(model->start, model->state_size);
        lw_origin now = {.state = state};
        lw_random random = {seed};
        for (int tick = 0; tick < 3; tick++) {
            int command = lw_random_below(&random, model->palette_size);
            if (lw_tick(context, state, &now.tally, command, NULL) != LW_UNFINISHED) {
                break;
            }
            check_against_simulation(model, &now, MOST_STATES / 10, seed);
            int fewest = test_fewest_ticks(&unlimited, &now, MOST_STATES / 10);
            assert_true(fewest < 0 || model->estimate(opened, state) <= (uint32_t)fewest);
            tight += fewest > 1 && model->estimate(opened, state) == (uint32_t)fewest;
        }
        free(state);
        model->close(opened);
        lw_context_destroy(context);
        lw_level_destroy(level);
    }
    assert_true(tight > 20);
}

static void estimates_allow_for_free_rides(void **unused) {
    assert_solution("mode: walk\ncommands: right\nticks: 1\nmap:\n@__1#1.X\n", NULL);
    assert_solution("mode: walk\ncommands: right\nticks: 1\nmap:\n@__1#1X\n", "right");
    assert_solution("mode: walk\ncommands: right\nticks: 3\nmap:\n@>>>>X\n", "right right right");
    assert_solution("mode: walk\ncommands: cw jump\nticks: 3\nmap:\n@ . X\n", "cw jump jump");
    assert_solution("mode: walk\ncommands: cw dash\nticks: 2\nmap:\n@.....X\n", "cw dash");
}

static lw_path_method method_of(const lw_model *model) {
    lw_path path;
    assert_in_range(lw_path_find(model, NULL, test_job(), &path, NULL), LW_OK, LW_NO);
    lw_path_method method = path.method;
    lw_path_release(&path);
    return method;
}

static void the_graph_agrees_with_simulation_on_switch_mazes(void **unused) {
    int solved = 0;
    int by_graph = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        char *text =
            test_switch_maze(seed, 4 + (int)(seed % 2), seed % 2 ? 3 : 7, 2 + (int)(seed % 5));
        lw_level *level = test_level(text);
        lw_model model = *lw_level_model(level);
        by_graph += method_of(&model) == LW_PATH_SWITCH_GRAPH;
        int steps = check_against_simulation(&model, NULL, UINT32_MAX, seed);
        solved += steps > 0;
        if (steps > 1) {
            model.has_tick_limit = true;
            model.ticks = steps - (int)(seed / 2 % 2);
            check_against_simulation(&model, NULL, UINT32_MAX, seed);
        }
        lw_level_destroy(level);
        free(text);
    }
    assert_in_range(solved, 15, 55);
    assert_in_range(by_graph, 30, 60);
}

/* Small levels are mostly answered before a switch graph is tried, so this asks the switch graph
 * itself. */
static void every_declared_graph_is_true(void **unused) {
    int built = 0;
    for (uint64_t seed = 0; seed < 4000; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_WALK | RANDOM_NO_VILLAGERS);
        lw_model model = *lw_level_model(level);
        model.has_budget = false;
        lw_state_graph states;
        lw_switch_graph graph;
        lw_path path = {0};
        lw_state_graph_open(&states, &model, NULL, test_job(), NULL);
        if (lw_switch_graph_begin(&graph, &states) &&
            lw_switch_graph_build(&graph, UINT64_MAX) == LW_GRAPH_BUILT) {
            built++;
            bool found = lw_switch_graph_search(&graph, &path) == LW_OK;
            assert_int_equal(found ? (int)path.steps : TEST_NO_WIN,
                             test_fewest_ticks(&model, NULL, UINT32_MAX));
            assert_true(!found || (lw_state_graph_finish_path(&states, &path, true) &&
                                   test_path_wins(&model, NULL, &path)));
        }
        lw_path_release(&path);
        lw_switch_graph_release(&graph);
        lw_state_graph_close(&states);
        lw_level_destroy(level);
    }
    assert_true(built > 50);
}

static void a_switch_graph_keeps_to_unequal_prices(void **unused) {
    for (uint64_t seed = 0; seed < 24; seed++) {
        char *text = test_switch_maze(seed, 4, 7, 1);
        lw_level *level = test_level(text);
        lw_model model = *lw_level_model(level);
        lw_model_command commands[LW_MAX_MODEL_COMMANDS];
        memcpy(commands, model.commands, sizeof *commands * (size_t)model.command_count);
        commands[seed % 2 ? 1 : 4].cost = 0;
        model.commands = commands;
        model.has_budget = true;
        model.budget = 25 + (int)seed;
        check_against_simulation(&model, NULL, UINT32_MAX, seed);
        lw_level_destroy(level);
        free(text);
    }
}

/* A counter to be brought to 12, whose estimate is admissible but jumps about. */
static lw_step count_up(void *context, void *state, int command) {
    int *number = state;
    *number += command ? 3 : 1;
    return *number == 12 ? LW_STEP_WON : *number > 12 ? LW_STEP_LOST : LW_STEP_GOES_ON;
}

static uint32_t uneven_estimate(void *context, const void *state) {
    return *(const int *)state == 3 ? 3 : 0;
}

static lw_step never_ends(void *context, void *state, int command) {
    *(uint64_t *)state = *(uint64_t *)state * 2 + (uint64_t)command + 1;
    return context ? LW_STEP_STOPPED : LW_STEP_GOES_ON;
}

static lw_model own_model(lw_step (*step)(void *, void *, int)) {
    static const lw_model_command commands[] = {{.name = "a"}, {.name = "b"}};
    static const uint64_t zero = 0;
    return (lw_model){.state_size = sizeof zero,
                      .start = &zero,
                      .commands = commands,
                      .palette_size = 2,
                      .command_count = 2,
                      .step = step};
}

static void an_uneven_estimate_is_enough(void **unused) {
    lw_model model = own_model(count_up);
    model.estimate = uneven_estimate;
    lw_path path;
    assert_int_equal(lw_path_find(&model, NULL, test_job(), &path, NULL), LW_OK);
    assert_int_equal(path.steps, 4);
    assert_null(path.cells);
    assert_int_equal(path.method, LW_PATH_ASTAR);
    lw_path_release(&path);
}

static void assert_stops(const lw_model *model, lw_job_options options, lw_code code) {
    lw_job *job = lw_job_create(&options);
    lw_path path;
    lw_error error;
    assert_int_equal(lw_path_find(model, NULL, job, &path, &error),
                     code == LW_E_RULES ? LW_INVALID : LW_STOPPED);
    assert_int_equal(error.code, code);
    assert_int_equal(atomic_load(&job->memory), 0);
    lw_job_destroy(job);
}

static void says_which_limit_stopped_it(void **unused) {
    lw_model model = own_model(never_ends);
    assert_stops(&model, (lw_job_options){.memory_bytes = 1 << 20}, LW_E_MEMORY);
    assert_stops(&model, (lw_job_options){.timeout_seconds = 0.01}, LW_E_TIMEOUT);
    model.rules = &model;
    assert_stops(&model, (lw_job_options){0}, LW_E_RULES);
}

static lw_status find_path(void *model) {
    lw_job *job = lw_job_create(NULL);
    lw_path path = {0};
    lw_status status = job ? lw_path_find(model, NULL, job, &path, NULL) : LW_STOPPED;
    lw_path_release(&path);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **unused) {
    char *text = test_switch_maze(3, 4, 7, 6);
    lw_level *levels[] = {test_level(text), test_level("mode: walk\nmap:\n@a.1#&A.X\n1\n")};
    for (size_t i = 0; i < LW_COUNT_OF(levels); i++) {
        test_each_allocation_failing(find_path, (void *)lw_level_model(levels[i]));
        lw_level_destroy(levels[i]);
    }
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spells_idle_time_as_wait),
        cmocka_unit_test(keeps_to_the_limits),
        cmocka_unit_test(agrees_with_simulation_on_random_levels),
        cmocka_unit_test(numbered_states_give_the_same_answers),
        cmocka_unit_test(searches_and_estimates_from_any_moment),
        cmocka_unit_test(estimates_allow_for_free_rides),
        cmocka_unit_test(the_graph_agrees_with_simulation_on_switch_mazes),
        cmocka_unit_test(every_declared_graph_is_true),
        cmocka_unit_test(a_switch_graph_keeps_to_unequal_prices),
        cmocka_unit_test(an_uneven_estimate_is_enough),
        cmocka_unit_test(says_which_limit_stopped_it),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
