#include "base/job.h"
#include "support/design_oracle.h"

/* `right` goes through the portal; the bottom row leads round it. */
#define PORTAL_MAP "map:\n#######\n#@1#1X#\n#.....#\n#######\n"

static lw_status check_text(const char *text, lw_fault_type *first_fault) {
    lw_level *level = test_level(text);
    lw_check_report report;
    lw_status status = lw_check(level, NULL, test_job(), &report, NULL);
    assert_int_equal(report.fault_count > 0, status == LW_NO);
    if (report.fault_count && first_fault) {
        *first_fault = report.faults[0].type;
    }
    lw_check_release(&report);
    lw_level_destroy(level);
    return status;
}

static void expect_fault(const char *text, lw_fault_type expected) {
    lw_fault_type type = expected + 1;
    assert_int_equal(check_text(text, &type), LW_NO);
    assert_int_equal(type, expected);
}

static void each_kind_of_intent_can_pass_and_fail(void **state) {
    (void)state;
    assert_int_equal(
        check_text("loop: 1\nsolution: right\nroutes: 1\nrequires: portal right\n" PORTAL_MAP,
                   NULL),
        LW_OK);
    expect_fault("solution: left\n" PORTAL_MAP, LW_FAULT_SOLUTION_FAILS);
    expect_fault("routes: 1\n" PORTAL_MAP, LW_FAULT_TOO_MANY_ROUTES);
    expect_fault("requires: cw|ccw|flip\n" PORTAL_MAP, LW_FAULT_BYPASSED);
    expect_fault("map:\n@#X\n", LW_FAULT_UNWINNABLE);
    expect_fault("mode: walk\nmap:\n@#X\n", LW_FAULT_UNWINNABLE);
}

static void a_longer_walk_can_bypass_a_mechanic(void **state) {
    (void)state;
    expect_fault("mode: walk\nrequires: portal\n" PORTAL_MAP, LW_FAULT_BYPASSED);
    assert_int_equal(check_text("mode: walk\nticks: 5\nrequires: portal\n" PORTAL_MAP, NULL),
                     LW_OK);
}

static void an_enemys_own_errands_are_not_use(void **state) {
    (void)state;
    expect_fault("goal: escape\nrequires: portal\nmap:\n@..X\n####\np1#1\n"
                 "legend:\np = patrol loop=right\n",
                 LW_FAULT_BYPASSED);
    assert_int_equal(check_text("goal: escape\nrequires: plate\nmap:\n@.AX\n####\npa\n"
                                "legend:\np = patrol loop=right\n",
                                NULL),
                     LW_OK);
}

static void a_wall_is_used_by_bumping_and_a_platform_by_crossing(void **state) {
    (void)state;
    expect_fault("requires: wall\nmap:\n@.X#\n", LW_FAULT_BYPASSED);
    assert_int_equal(check_text("loop: 2\ncommands: right down\nrequires: wall\n"
                                "map:\n@##\n.##\n..X\n",
                                NULL),
                     LW_OK);
    expect_fault("loop: 2\ncommands: right down\nrequires: platform\nmap:\n@AA\n.AA\n..X\n",
                 LW_FAULT_BYPASSED);
}

#define TWO_LANES "map:\n#####\n#@.X#\n#.#.#\n#...#\n#####\n"
#define LONG_LANE "mode: walk\nsolution: down down right right up up\n"

static void a_walk_shorter_than_every_stated_one_is_a_shortcut(void **state) {
    (void)state;
    lw_level *level = test_level(LONG_LANE "routes: 5\n" TWO_LANES);
    lw_check_report report;
    assert_int_equal(lw_check(level, NULL, test_job(), &report, NULL), LW_NO);
    assert_int_equal(report.faults[0].type, LW_FAULT_SHORTCUT);
    assert_int_equal(report.faults[0].example.commands.count, 2);
    assert_false(report.faults[0].example.intended);
    lw_check_release(&report);
    lw_level_destroy(level);
    assert_int_equal(check_text(LONG_LANE TWO_LANES, NULL), LW_OK);
    assert_int_equal(check_text(LONG_LANE "solution: right right\nroutes: 1\n" TWO_LANES, NULL),
                     LW_OK);
}

static void routes_are_counted_as_far_as_the_limit_asks(void **state) {
    (void)state;
    lw_level *level = test_level("loop: 7\nmap:\n@.....\n......\n...e..\n......\n......\n");
    lw_solution solution;
    lw_solve_options options = {.max_loop = 7, .max_routes = 100000};
    assert_int_equal(lw_solve(lw_level_model(level), &options, test_job(), &solution, NULL), LW_OK);
    assert_true(solution.route_count > LW_MAX_WAYS + 1);
    for (size_t limit = solution.route_count - 1; limit <= solution.route_count; limit++) {
        char value[24];
        snprintf(value, sizeof value, "%zu", limit);
        lw_level *limited = test_level_with(level, "routes", value);
        lw_check_report report;
        assert_int_equal(lw_check(limited, NULL, test_job(), &report, NULL),
                         limit < solution.route_count ? LW_NO : LW_OK);
        lw_check_release(&report);
        lw_job *job = lw_job_create(&(lw_job_options){.memory_bytes = 100000});
        assert_int_equal(lw_check(limited, NULL, job, &report, NULL), LW_STOPPED);
        assert_string_equal(report.unfinished, "the count of routes");
        lw_check_release(&report);
        lw_job_destroy(job);
        lw_level_destroy(limited);
    }
    lw_solution_release(&solution);
    lw_level_destroy(level);
}

static void an_enemy_that_switches_a_plate_is_used(void **state) {
    (void)state;
    assert_int_equal(check_text("goal: escape\nrequires: patrol, a patrol switches on a plate\n"
                                "map:\n@.AX\n####\npa\nlegend:\np = patrol loop=right\n",
                                NULL),
                     LW_OK);
}

/* The chaser steps onto the spikes, and stays there until they rise. */
static void who_kills_is_part_of_a_story(void **state) {
    (void)state;
    lw_level *level = test_level("mode: walk\nmap:\n@.sH\nlegend:\ns = spikes pattern=0001\n"
                                 "H = chaser pattern=1000\n");
    static const char *const walks[] = {"right right", "wait wait wait wait", "wait right right"};
    uint64_t keys[LW_COUNT_OF(walks)];
    for (size_t i = 0; i < LW_COUNT_OF(walks); i++) {
        lw_commands walk;
        assert_int_equal(lw_commands_read(level, walks[i], &walk, NULL), LW_OK);
        assert_int_equal(lw_way_key(level, walk, test_job(), &keys[i], NULL), LW_OK);
        lw_commands_release(&walk);
    }
    assert_true(keys[0] != keys[1] && keys[0] == keys[2]);
    lw_level_destroy(level);
}

static void a_sentence_asks_more_than_use(void **state) {
    (void)state;
#define POST "map:\n@o*#*.\n..####\nX#\n"
    assert_int_equal(check_text("mode: walk\nrequires: the hero enters an exit\n" POST, NULL),
                     LW_OK);
    expect_fault("mode: walk\nrequires: a crate is teleported by a rune\n" POST, LW_FAULT_BYPASSED);
    expect_fault("mode: walk\nrequires: no crate is teleported\n" POST, LW_FAULT_BYPASSED);
    assert_int_equal(check_text("mode: walk\nticks: 2\nrequires: no crate is pushed\n" POST, NULL),
                     LW_OK);
}

/* The search of a switch maze skips plain moves, which a requirement may be about. */
static void a_maze_is_held_to_what_happens_on_plain_ground(void **state) {
    (void)state;
#define MAZE "map:\n@.a.A.X\n"
    static const char *const kept[] = {"the hero enters floor", "floor",
                                       "the hero moves right 6 times",
                                       "the hero switches on a plate before entering a platform"};
    for (size_t i = 0; i < LW_COUNT_OF(kept); i++) {
        char text[200];
        snprintf(text, sizeof text, "mode: walk\nrequires: %s\n" MAZE, kept[i]);
        assert_int_equal(check_text(text, NULL), LW_OK);
    }
    expect_fault("mode: walk\nrequires: the hero never switches off a plate\n" MAZE,
                 LW_FAULT_BYPASSED);
    expect_fault("mode: walk\nrequires: the hero is never stopped\n" MAZE, LW_FAULT_BYPASSED);
}

static void the_route_limit_agrees_with_simulation(void **state) {
    (void)state;
    int winnable = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        lw_level *level = test_small_level(seed);
        size_t ways = test_find_truth(level).way_count;
        winnable += ways > 0;
        for (size_t limit = LW_MAX(ways, 2) - 1; limit <= LW_MAX(ways, 1); limit++) {
            char value[24];
            snprintf(value, sizeof value, "%zu", limit);
            lw_level *limited = test_level_with(level, "routes", value);
            lw_check_report report;
            lw_status status = lw_check(limited, NULL, test_job(), &report, NULL);
            assert_int_equal(status, ways && ways <= limit ? LW_OK : LW_NO);
            if (ways > limit) {
                assert_true(test_wins(limited, report.faults[0].example.commands));
            }
            lw_check_release(&report);
            lw_level_destroy(limited);
        }
        lw_level_destroy(level);
    }
    assert_true(winnable > 30);
}

static void a_stopped_search_neither_passes_nor_fails(void **state) {
    (void)state;
    const char *const texts[] = {PORTAL_MAP, "map:\n@#X\n", "mode: walk\n" PORTAL_MAP,
                                 "solution: left\n" PORTAL_MAP};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = test_level(texts[i]);
        lw_job *job = lw_job_create(&(lw_job_options){.memory_bytes = 64});
        lw_check_report report;
        lw_error error;
        assert_int_equal(lw_check(level, NULL, job, &report, &error), LW_STOPPED);
        assert_int_equal(error.code, LW_E_MEMORY);
        lw_check_release(&report);
        lw_job_destroy(job);
        lw_level_destroy(level);
    }
}

static lw_status check_and_report(void *level) {
    lw_job part;
    lw_job_begin_part(&part, test_job(), 1, 0);
    lw_check_report report;
    lw_status status = lw_check(level, NULL, &part, &report, NULL);
    lw_check_release(&report);
    return status;
}

static void it_survives_failed_allocations(void **state) {
    (void)state;
    const char *const texts[] = {"solution: left\nroutes: 1\nrequires: portal cw\n" PORTAL_MAP,
                                 "mode: walk\nroutes: 1\nrequires: portal, no crate moves\n"
                                 "requires: the hero waits twice\n"
                                 "solution: right right\n" PORTAL_MAP};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = test_level(texts[i]);
        test_each_allocation_failing(check_and_report, level);
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_intent_can_pass_and_fail),
        cmocka_unit_test(a_longer_walk_can_bypass_a_mechanic),
        cmocka_unit_test(an_enemys_own_errands_are_not_use),
        cmocka_unit_test(a_wall_is_used_by_bumping_and_a_platform_by_crossing),
        cmocka_unit_test(a_walk_shorter_than_every_stated_one_is_a_shortcut),
        cmocka_unit_test(routes_are_counted_as_far_as_the_limit_asks),
        cmocka_unit_test(an_enemy_that_switches_a_plate_is_used),
        cmocka_unit_test(who_kills_is_part_of_a_story),
        cmocka_unit_test(a_sentence_asks_more_than_use),
        cmocka_unit_test(a_maze_is_held_to_what_happens_on_plain_ground),
        cmocka_unit_test(the_route_limit_agrees_with_simulation),
        cmocka_unit_test(a_stopped_search_neither_passes_nor_fails),
        cmocka_unit_test(it_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
