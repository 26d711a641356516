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
    lw_free(lw_check_json(&report));
    lw_check_release(&report);
    return status;
}

static void it_survives_failed_allocations(void **state) {
    (void)state;
    const char *const texts[] = {"solution: left\nroutes: 1\nrequires: portal cw\n" PORTAL_MAP,
                                 "mode: walk\nroutes: 1\nrequires: portal\n" PORTAL_MAP};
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
        cmocka_unit_test(the_route_limit_agrees_with_simulation),
        cmocka_unit_test(a_stopped_search_neither_passes_nor_fails),
        cmocka_unit_test(it_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
