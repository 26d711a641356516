#include "support/support.h"

#define CORRIDOR "commands: right=5 left dash=1 cw\nmap:\n@..X\n"

/* Version 1, which every release must read. */
static const char sample[] = "progress: 1\ngame: Trial\n\n"
                             "level: a.level\nshortest: 1 right\ncheapest: 1 cw dash\n"
                             "medals: shortest cheapest\ndraft: left\n";

static lw_save *read_save(const char *text) {
    lw_save *save;
    assert_int_equal(lw_save_read("Trial", text, strlen(text), &save, NULL), LW_OK);
    return save;
}

static void assert_saved(lw_save *save, const char *expected) {
    char *text = lw_save_write(save);
    assert_string_equal(text, expected);
    lw_free(text);
    lw_save_destroy(save);
}

static lw_status win(lw_save *save, const char *file, const char *text, const char *commands) {
    lw_level *level = test_level(text);
    lw_par par;
    lw_par_find(level, test_job(), &par, NULL);
    lw_status status = lw_save_win(save, file, level, commands, par, test_job(), NULL);
    lw_level_destroy(level);
    return status;
}

static void the_best_of_each_kind_is_kept(void **state) {
    (void)state;
    lw_save *save = read_save("");
    assert_int_equal(win(save, "a.level", CORRIDOR, "left"), LW_NO);
    assert_int_equal(win(save, "a.level", CORRIDOR, "right right"), LW_OK);
    assert_int_equal(lw_save_record(save, "a.level").medals, 0);
    win(save, "a.level", CORRIDOR, "cw dash");
    assert_int_equal(lw_save_record(save, "a.level").medals, LW_MEDAL_CHEAPEST);
    win(save, "a.level", CORRIDOR, "right");
    win(save, "a.level", CORRIDOR, "right right right");
    lw_record record = lw_save_record(save, "a.level");
    assert_string_equal(record.shortest.commands, "right");
    assert_string_equal(record.cheapest.commands, "cw dash");
    assert_int_equal(record.medals, LW_MEDAL_SHORTEST | LW_MEDAL_CHEAPEST);
    lw_save_destroy(save);
}

static void a_solution_that_no_longer_wins_is_replaced(void **state) {
    (void)state;
    lw_save *save = read_save(sample);
    win(save, "a.level", "map:\nX..@\n", "left left");
    assert_string_equal(lw_save_record(save, "a.level").shortest.commands, "left left");
    lw_save_destroy(save);
}

static void merging_loses_nothing_however_the_file_was_saved(void **state) {
    (void)state;
    lw_save *save = read_save("progress: 1\nlevel: a.level\nshortest: 1 right\ncheapest: 10 right\n"
                              "medals: shortest\n");
    lw_save *other = read_save("\xEF\xBB\xBF Progress : 1\r\n\r\n; mine\r\nLEVEL: a.level \r\n"
                               "shortest: 2 cw dash\r\ncheapest: 1 cw dash\r\nmedals: Cheapest\r\n"
                               "draft: left");
    assert_int_equal(lw_save_merge(save, other, NULL, NULL, test_job(), NULL), LW_OK);
    lw_save_destroy(other);
    assert_saved(save, sample);
}

static void an_imported_solution_must_still_win(void **state) {
    lw_pack *pack = lw_pack_create();
    lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, "a.level", "map:\nX..@\n", NULL);
    lw_save *save = read_save("");
    lw_save *stale = read_save(sample);
    lw_save *better = read_save("progress: 1\nlevel: a.level\nshortest: 1 left\n");
    win(save, "a.level", "map:\nX..@\n", "left left");
    assert_int_equal(lw_save_merge(save, stale, pack, test_registry(), test_job(), NULL), LW_OK);
    assert_string_equal(lw_save_record(save, "a.level").shortest.commands, "left left");
    assert_int_equal(lw_save_merge(save, better, pack, test_registry(), test_job(), NULL), LW_OK);
    assert_string_equal(lw_save_record(save, "a.level").shortest.commands, "left");
    lw_save_destroy(better);
    lw_save_destroy(stale);
    lw_save_destroy(save);
    lw_pack_destroy(pack);
}

/* Through its text, as between two visits to a game. */
static lw_record review(lw_save **save, const lw_pack *pack) {
    assert_int_equal(lw_save_review(*save, pack, test_registry(), test_job(), NULL), LW_OK);
    char *text = lw_save_write(*save);
    lw_save_destroy(*save);
    *save = read_save(text);
    lw_free(text);
    return lw_save_record(*save, lw_pack_level(pack, 0).file);
}

static void a_review_shows_what_wins_earn_today(void **state) {
    lw_pack *pack = lw_pack_create();
    lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, "a.level", "map:\n@.#\n#.X\n", NULL);
    lw_save *save = read_save("");
    win(save, "a.level", "map:\n@.#\n#.X\n", "right down");
    assert_int_equal(review(&save, pack).medals, LW_MEDAL_SHORTEST | LW_MEDAL_CHEAPEST);

    lw_pack_set_level_text(pack, 0, "map:\n@.X\n", NULL);
    lw_record easier = review(&save, pack);
    assert_true(easier.shortest.commands && !easier.medals && !easier.par_level);
    win(save, "a.level", "map:\n@.X\n", "right down");
    assert_int_equal(review(&save, pack).medals, 0);

    lw_pack_set_level_text(pack, 0, "map:\nX.@\n", NULL);
    lw_record turned = review(&save, pack);
    assert_null(turned.shortest.commands);
    assert_string_equal(turned.outdated[0], "right down");
    assert_int_equal(lw_save_next(save, pack, -1), 0);

    lw_pack_set_level_text(pack, 0, "map:\n@.X\n", NULL);
    assert_int_equal(lw_pack_rename_level(pack, 0, "b.level", NULL), LW_OK);
    assert_string_equal(review(&save, pack).shortest.commands, "right down");
    lw_save_destroy(save);
    lw_pack_destroy(pack);
}

static void a_cleared_draft_gives_way_to_an_imported_one(void **state) {
    lw_save *save = read_save("progress: 1\nlevel: a.level\ndraft: \n"), *other = read_save(sample);
    lw_save_merge(save, other, NULL, NULL, test_job(), NULL);
    lw_save_destroy(other);
    assert_saved(save, sample);
}

static void bad_saves_say_where_and_why(void **state) {
    (void)state;
    static const struct {
        const char *text;
        lw_code code;
        int line;
    } cases[] = {
        {"name: a level\n", LW_E_SYNTAX, 1},
        {"\n", LW_E_SYNTAX, 0},
        {"progress: 2\n", LW_E_UNSUPPORTED, 1},
        {"progress: 1\ngame: Other\n", LW_E_BAD_VALUE, 2},
        {"progress: 1\ndraft: up\n", LW_E_MISSING, 2},
        {"progress: 1\nlevel: a\nshortest: up\n", LW_E_BAD_VALUE, 3},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_save *save;
        lw_error error;
        const char *text = cases[i].text;
        assert_int_equal(lw_save_read("Trial", text, strlen(text), &save, &error), LW_INVALID);
        assert_int_equal(error.code, cases[i].code);
        assert_int_equal(error.line, cases[i].line);
    }
}

/* The open levels of these packs are always their first few. */
static int reach_of(const lw_save *save, const lw_pack *pack) {
    bool open[16] = {0};
    lw_save_open_levels(save, pack, open);
    int reach = 0;
    for (int i = 0; i < 16; i++) {
        reach += open[i];
        assert_true(!open[i] || reach == i + 1);
    }
    return reach;
}

static void three_unsolved_levels_are_open(void **state) {
    (void)state;
    static const char *const files[] = {"a.level", "b.level", "c.level", "d.level", "e.level"};
    static const struct {
        int solve, reach, next;
    } steps[] = {{1, 4, 2}, {3, 5, 4}, {4, 5, 0}, {0, 5, 2}, {2, 5, -1}};
    lw_pack *pack = lw_pack_create();
    for (size_t i = 0; i < LW_COUNT_OF(files); i++) {
        lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, files[i], CORRIDOR, NULL);
    }
    lw_save *save = read_save("");
    assert_int_equal(reach_of(save, pack), 3);
    assert_int_equal(lw_save_next(save, pack, -1), 0);
    for (size_t i = 0; i < LW_COUNT_OF(steps); i++) {
        win(save, files[steps[i].solve], CORRIDOR, "right");
        assert_int_equal(reach_of(save, pack), steps[i].reach);
        assert_int_equal(lw_save_next(save, pack, steps[i].solve), steps[i].next);
    }
    lw_save_destroy(save);
    lw_pack_destroy(pack);
}

static void levels_added_earlier_lock_nobody_out(void **state) {
    (void)state;
    lw_pack *pack = lw_pack_create();
    for (char name[] = "a.level"; *name <= 'h'; ++*name) {
        lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, name, CORRIDOR, NULL);
    }
    lw_save *save = read_save("");
    win(save, "e.level", CORRIDOR, "right");
    assert_int_equal(reach_of(save, pack), 6);
    assert_int_equal(lw_save_draft(save, "g.level", "left", NULL), LW_OK);
    assert_int_equal(reach_of(save, pack), 7);
    lw_save_destroy(save);
    lw_pack_destroy(pack);
}

static lw_status read_and_win(void *level) {
    lw_save *save = NULL;
    lw_job *job = lw_job_create(NULL);
    lw_status status =
        job ? lw_save_read("Trial", sample, strlen(sample), &save, NULL) : LW_STOPPED;
    if (status == LW_OK) {
        status = lw_save_win(save, "a.level", level, "right", (lw_par){1, 1}, job, NULL);
    }
    lw_save_destroy(save);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **state) {
    (void)state;
    lw_level *level = test_level(CORRIDOR);
    test_each_allocation_failing(read_and_win, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_of_each_kind_is_kept),
        cmocka_unit_test(a_solution_that_no_longer_wins_is_replaced),
        cmocka_unit_test(merging_loses_nothing_however_the_file_was_saved),
        cmocka_unit_test(an_imported_solution_must_still_win),
        cmocka_unit_test(a_review_shows_what_wins_earn_today),
        cmocka_unit_test(a_cleared_draft_gives_way_to_an_imported_one),
        cmocka_unit_test(bad_saves_say_where_and_why),
        cmocka_unit_test(three_unsolved_levels_are_open),
        cmocka_unit_test(levels_added_earlier_lock_nobody_out),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
