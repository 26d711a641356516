#include "support/support.h"

static const char *const pool_text =
    "pack: 1\ntitle: Pool\n"
    "level: both\n|loop: 1\n|map:\n|@_1 1X\n"
    "level: ice\n|loop: 3\n|map:\n|@__.\n|   ..\n|    ..\n|     e\n"
    "level: unwinnable\n|map:\n|@#X\n"
    "level: portal\n|loop: 2\n|map:\n|@.1 1\n|    e.\n|     e\n"
    "level: plain\n|name: A | B\n|loop: 1\n|map:\n|@.X\n"
    "level: mirrored\n|loop: 1\n|map:\n|X.@\n"
    "level: false\n|solution: left\n|map:\n|@..X\n"
    "level: longer\n|loop: 1\n|map:\n|@...X\n";

static int read_pool(void **pool) {
    return (int)lw_pack_read(pool_text, strlen(pool_text), (lw_pack **)pool, NULL);
}

static int destroy_pool(void **pool) {
    lw_pack_destroy(*pool);
    return 0;
}

static lw_status curate(const lw_pack *pool, int count, lw_pack **pack) {
    lw_curate_options options = {.count = count, .chapter_size = 2};
    return lw_curate(pool, test_registry(), &options, test_job(), pack, NULL);
}

static void unfit_levels_are_left_out(void **pool) {
    lw_pack *pack;
    assert_int_equal(curate(*pool, 6, &pack), LW_NO);
    assert_null(pack);
    assert_int_equal(curate(*pool, 0, &pack), LW_OK);
    assert_int_equal(lw_pack_about(pack).level_count, 5);
    assert_int_equal(lw_pack_about(pack).chapter_count, 3);
    assert_int_equal(lw_pack_find(pack, "unwinnable"), -1);
    assert_int_equal(lw_pack_find(pack, "mirrored"), -1);
    assert_int_equal(lw_pack_find(pack, "false"), -1);
    lw_pack_destroy(pack);
}

static void an_easy_combination_waits_for_its_parts(void **pool) {
    lw_pack *pack;
    assert_int_equal(curate(*pool, 0, &pack), LW_OK);
    assert_int_equal(lw_pack_find(pack, "ice"), 2);
    assert_int_equal(lw_pack_find(pack, "portal"), 3);
    assert_int_equal(lw_pack_find(pack, "both"), 4);
    assert_string_equal(lw_pack_chapter(pack, 1).title, "Chapter 2: ice");
    lw_pack_destroy(pack);
}

static void a_plain_level_opens_though_another_is_easier(void **unused) {
    const char *text = "pack: 1\n"
                       "level: ice\n|loop: 1\n|map:\n|@_X\n"
                       "level: plain\n|loop: 3\n|map:\n|@..\n|  ...\n|    ..e\n";
    lw_pack *pool;
    lw_pack *pack;
    assert_int_equal(lw_pack_read(text, strlen(text), &pool, NULL), LW_OK);
    assert_int_equal(curate(pool, 0, &pack), LW_OK);
    assert_string_equal(lw_pack_level(pack, 0).file, "plain");
    lw_pack_destroy(pack);
    lw_pack_destroy(pool);
}

static void few_picks_go_to_different_mechanics(void **pool) {
    lw_pack *pack;
    assert_int_equal(curate(*pool, 2, &pack), LW_OK);
    assert_string_equal(lw_pack_level(pack, 0).file, "ice");
    assert_string_equal(lw_pack_level(pack, 1).file, "portal");
    lw_pack_destroy(pack);
}

static void coverage_says_where_each_mechanic_is(void **pool) {
    lw_coverage *coverage;
    assert_int_equal(lw_coverage_create(*pool, test_registry(), test_job(), &coverage, NULL),
                     LW_OK);
    char *tables = lw_coverage_tables(coverage);
    assert_non_null(strstr(tables, "| portal | 1 | 2 |\n"));
    assert_non_null(strstr(tables, "| 3 | 1 | unwinnable | cannot be won |"));
    assert_non_null(strstr(tables, "| A \\| B | loop of 1 | 1 |"));
    lw_free(tables);
    lw_coverage_destroy(coverage);
}

static lw_pack *read_pack(const char *text) {
    lw_pack *pack;
    assert_int_equal(lw_pack_read(text, strlen(text), &pack, NULL), LW_OK);
    return pack;
}

static void each_mode_is_ordered_by_itself(void **unused) {
    lw_pack *pool = read_pack("pack: 1\n"
                              "level: long loop\n|loop: 3\n|map:\n|@..\n|  ...\n|    ..e\n"
                              "level: long walk\n|mode: walk\n|map:\n|e....@......e\n"
                              "level: short loop\n|loop: 1\n|map:\n|@.X\n"
                              "level: short walk\n|mode: walk\n|map:\n|@..X\n");
    static const char *const order[] = {"short walk", "long walk", "short loop", "long loop"};
    lw_pack *pack;
    assert_int_equal(
        lw_curate(pool, test_registry(), &(lw_curate_options){0}, test_job(), &pack, NULL), LW_OK);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(lw_pack_level(pack, i).file, order[i]);
        assert_int_equal(lw_pack_level(pack, i).chapter, i / 2);
    }
    lw_pack_destroy(pack);
    lw_pack_destroy(pool);
}

static void a_puzzle_is_picked_before_filler_and_before_a_guess(void **unused) {
    lw_pack *pool = read_pack(
        "pack: 1\n"
        "level: filler\n|loop: 1\n|map:\n|@.aAX\n"
        "level: guess\n|loop: 8\n|ticks: 8\n|commands: up down left right\n|map:\n|XA@..\n|    a\n"
        "level: puzzle\n|loop: 4\n|ticks: 4\n|commands: up down left right\n|map:\n|@a.\n|  A\n"
        "|  X\n");
    lw_pack *pack;
    assert_int_equal(curate(pool, 1, &pack), LW_OK);
    assert_string_equal(lw_pack_level(pack, 0).file, "puzzle");
    lw_pack_destroy(pack);
    lw_pack_destroy(pool);
}

static void a_stopped_run_gives_a_pack_of_what_was_solved(void **unused) {
    lw_pack *pool = read_pack(
        "pack: 1\nlevel: quick\n|loop: 1\n|map:\n|@.X\n"
        "level: vast\n|mode: walk\n|map:\n|@$$$$$$\n|$$$$$$$\n|$$$$$$$\n|$$$$$$$\n|$$$$$$$\n");
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1, .memory_bytes = 4 << 20});
    lw_pack *pack;
    lw_coverage *coverage = NULL;
    lw_curate_options options = {.count = 2, .coverage = &coverage};
    assert_int_equal(lw_curate(pool, test_registry(), &options, job, &pack, NULL), LW_STOPPED);
    assert_int_equal(lw_pack_about(pack).level_count, 1);
    assert_non_null(coverage);
    lw_coverage_destroy(coverage);
    lw_job_destroy(job);
    job = lw_job_create(&(lw_job_options){.threads = 1, .memory_bytes = 4 << 20});
    assert_int_equal(lw_coverage_create(pool, test_registry(), job, &coverage, NULL), LW_STOPPED);
    char *tables = lw_coverage_tables(coverage);
    assert_non_null(strstr(tables, "| quick | loop of 1 |"));
    assert_non_null(strstr(tables, "| vast | not solved in time |"));
    lw_free(tables);
    lw_coverage_destroy(coverage);
    lw_job_destroy(job);
    lw_pack_destroy(pack);
    lw_pack_destroy(pool);
}

static lw_status curate_small_pool(void *pool) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_pack *pack = NULL;
    lw_status status =
        job ? lw_curate(pool, test_registry(), &(lw_curate_options){0}, job, &pack, NULL)
            : LW_STOPPED;
    lw_pack_destroy(pack);
    lw_job_destroy(job);
    return status;
}

static void failed_allocations_are_survived(void **unused) {
    lw_pack *pool = lw_pack_create();
    lw_pack_add_level(pool, LW_PACK_END, LW_PACK_END, "ice", "loop: 1\nmap:\n@_X\n", NULL);
    test_each_allocation_failing(curate_small_pool, pool);
    lw_pack_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unfit_levels_are_left_out),
        cmocka_unit_test(an_easy_combination_waits_for_its_parts),
        cmocka_unit_test(a_plain_level_opens_though_another_is_easier),
        cmocka_unit_test(few_picks_go_to_different_mechanics),
        cmocka_unit_test(coverage_says_where_each_mechanic_is),
        cmocka_unit_test(each_mode_is_ordered_by_itself),
        cmocka_unit_test(a_puzzle_is_picked_before_filler_and_before_a_guess),
        cmocka_unit_test(a_stopped_run_gives_a_pack_of_what_was_solved),
        cmocka_unit_test(failed_allocations_are_survived),
    };
    return cmocka_run_group_tests(tests, read_pool, destroy_pool);
}
