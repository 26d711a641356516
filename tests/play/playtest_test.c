#include "support/support.h"

#define SQUARE "solution: right down\nmap:\n@.\n.X\n"
#define LINE "map:\n@..X\n"

/* Version 1, which every release must read. */
static const char sample[] = "playtest: 1\n\n"
                             "level: line.level\n|map:\n|@..X\ntry: 4 right\n\n"
                             "level: square.level\n|solution: right down\n|map:\n|@.\n|.X\n"
                             "hint: 5\ntry: 2 right\nleave: 1\n";

static void a_level_played_again_moves_to_the_end(void **state) {
    (void)state;
    lw_log *log;
    assert_int_equal(lw_log_read("", 0, &log, NULL), LW_OK);
    lw_log_add(log, "square.level", SQUARE, (lw_deed){LW_DEED_HINT, 5, NULL}, NULL);
    lw_log_add(log, "line.level", "map:\r\n@..X", (lw_deed){LW_DEED_TRY, 4, "right"}, NULL);
    lw_log_add(log, "square.level", SQUARE, (lw_deed){LW_DEED_TRY, 2, "right"}, NULL);
    lw_log_add(log, "square.level", SQUARE, (lw_deed){LW_DEED_LEAVE, 1, NULL}, NULL);
    assert_int_equal(lw_log_add(log, "a\nb", LINE, (lw_deed){0}, NULL), LW_INVALID);
    char *text = lw_log_write(log);
    assert_string_equal(text, sample);
    lw_free(text);
    lw_log_destroy(log);
}

static lw_status add(lw_playtest *playtest, const char *more) {
    char text[512];
    snprintf(text, sizeof text, "%s%s", sample, more);
    lw_log *log = NULL;
    lw_job *job = lw_job_create(NULL);
    lw_status status = job && playtest ? lw_log_read(text, strlen(text), &log, NULL) : LW_STOPPED;
    if (status == LW_OK) {
        status = lw_playtest_add(playtest, log, job, NULL);
    }
    lw_log_destroy(log);
    lw_job_destroy(job);
    return status;
}

static void results_come_from_replaying(void **state) {
    (void)state;
    lw_playtest *playtest = lw_playtest_create(test_registry(), NULL);
    assert_int_equal(add(playtest, ""), LW_OK);
    add(playtest, "try: 2 right right down\ntry: 500 down right\n");
    add(playtest, "try: 12 down right\ntry: 1 down down right\n");
    const lw_level_trial *square = lw_playtest_level(playtest, 1);
    assert_int_equal(lw_playtest_level(playtest, 0)->solved, 3);
    assert_null(lw_playtest_level(playtest, 2));
    assert_int_equal(square->testers, 3);
    assert_int_equal(square->solved, 2);
    assert_int_equal(square->quit, 1);
    assert_int_equal(square->tries, 5);
    assert_int_equal(square->hints, 3);
    assert_int_equal(square->median_seconds, 15);
    assert_true(square->last_stand_count == 1 &&
                lw_same_cell(square->last_stands[0], lw_cell_at(1, 0)));
    assert_int_equal(square->way_count, 2);
    assert_true(square->ways[0].intended && square->ways[0].testers == 1);
    assert_true(!square->ways[1].intended && square->ways[1].testers == 2);
    lw_playtest_destroy(playtest);
}

static void todays_levels_can_stand_in(void **state) {
    (void)state;
    lw_pack *pack = lw_pack_create();
    lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, "line.level", "commands: left\nmap:\nX@\n",
                      NULL);
    lw_playtest *playtest = lw_playtest_create(test_registry(), pack);
    assert_int_equal(add(playtest, ""), LW_OK);
    assert_int_equal(lw_playtest_level(playtest, 0)->solved, 0);
    lw_playtest_destroy(playtest);
    lw_pack_destroy(pack);
}

static void only_the_latest_log_of_a_tester_counts(void **state) {
    static const char *const texts[] = {
        "playtest: 1\ntester: a\nlevel: l\n|@\nleave: 1\n",
        "playtest: 1\ntester: a\nlevel: l\n|@\nleave: 1\nleave: 1\n",
        "playtest: 1\ntester: a\nlevel: l\n|@\nleave: 1\nleave: 1\n",
        "playtest: 1\ntester: b\n",
        sample,
        sample,
    };
    lw_log *logs[LW_COUNT_OF(texts)];
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        assert_int_equal(lw_log_read(texts[i], strlen(texts[i]), &logs[i], NULL), LW_OK);
    }
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        assert_int_equal(lw_log_is_superseded(logs, LW_COUNT_OF(texts), i), i == 0 || i == 2);
    }
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_log_destroy(logs[i]);
    }
}

static void versions_say_how_they_differ(void **state) {
    lw_playtest *playtest = lw_playtest_create(test_registry(), NULL);
    add(playtest, "level: square.level\n|budget: 5\n|map:\n|@#\n|.X\nleave: 1\n");
    const lw_level_trial *second = lw_playtest_level(playtest, 2);
    assert_true(second->version == 2 && lw_playtest_level(playtest, 1)->versions == 2);
    assert_string_equal(second->change, "budget: 5, no solution, 1 cell");
    lw_playtest_destroy(playtest);
}

static lw_status report(void *unused) {
    (void)unused;
    lw_playtest *playtest = lw_playtest_create(test_registry(), NULL);
    lw_status status = add(playtest, "try: 1 down right\n");
    lw_playtest_destroy(playtest);
    return status;
}

static void survives_failed_allocations(void **state) {
    (void)state;
    test_each_allocation_failing(report, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_played_again_moves_to_the_end),
        cmocka_unit_test(results_come_from_replaying),
        cmocka_unit_test(todays_levels_can_stand_in),
        cmocka_unit_test(only_the_latest_log_of_a_tester_counts),
        cmocka_unit_test(versions_say_how_they_differ),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
