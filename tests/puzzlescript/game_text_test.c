/* Reading and saving a game's text. */
#include "base/buffer.h"
#include "support/games.h"

static lw_collection collection_of(const char *text) {
    return lw_collection_of(test_registry(), "game.txt", text, strlen(text));
}

static lw_draft *read_level(const char *text, int level) {
    lw_collection game = collection_of(text);
    lw_draft *draft;
    lw_error error;
    if (lw_collection_read(&game, level, &draft, NULL, &error) != LW_OK) {
        fail_msg("line %d: %s", error.line, error.message);
    }
    return draft;
}

static char *saved_with(const char *text, int level, const lw_draft *draft) {
    lw_collection game = collection_of(text);
    char *saved;
    assert_int_equal(lw_collection_save(&game, level, draft, &saved, NULL), LW_OK);
    return saved;
}

static char *replaced(const char *text, const char *old, const char *new) {
    lw_buffer result = {0};
    assert_non_null(strstr(text, old));
    for (const char *found; (found = strstr(text, old)) != NULL; text = found + strlen(old)) {
        lw_buffer_format(&result, "%.*s%s", (int)(found - text), text, new);
    }
    lw_buffer_text(&result, text);
    return lw_buffer_take(&result);
}

static const test_game two_levels = {
    "author Nobody\n(loopwright routes: 1)\n",
    "[ > Player | Solid ] -> [ > Player | > Solid ] (loopwright push)", "all Target on Crate",
    "message First\n\npct (the first)\n\nmessage Second\n\n(loopwright name: Two)\np.ct\n#..#"};

static void assert_same_map(const lw_draft *a, const lw_draft *b) {
    assert_int_equal(lw_draft_width(a), lw_draft_width(b));
    assert_int_equal(lw_draft_height(a), lw_draft_height(b));
    for (int i = 0; i < lw_draft_width(a) * lw_draft_height(a); i++) {
        lw_cell cell = lw_cell_at(i % lw_draft_width(a), i / lw_draft_width(a));
        char *first = lw_draft_cell_text(a, cell);
        char *second = lw_draft_cell_text(b, cell);
        assert_string_equal(first, second);
        lw_free(first);
        lw_free(second);
    }
}

static void a_mistake_has_its_line_and_cause(void **unused) {
    static const char *const mistakes[][3] = {
        {"[ > Player | Solid ] ->", "[ > Playr | Solid ] ->", "did you mean 'player'"},
        {"> Solid ] (", "> Solid | ] (", "as many cells"},
        {"] -> [", "] [", "needs an arrow"},
        {"[ > Player | Solid ] ->", "late [ > Player | Solid ] ->", "late rule"},
        {"| Solid ] ->", "| ] ->", "which 'solid'"},
        {"[ > Player | Solid ] ->", "once [ > Player | Solid ] ->", "'once' is an extension"},
        {"author Nobody", "case_sensitive", "'case_sensitive' is an extension"},
        {"all Target on Crate", "all Target in Crate", "a win condition is"},
        {"p.ct", "p.cz", "'z' is not in the legend"},
        {"#..#", "#  #", "a row has no spaces"},
        {"Wall #", "00000\n00000\n\nWall #", "belongs to no object"},
        {"Lamp = Ball and Light", "Lamp = Ball and Light or Mark", "all by 'and'"},
        {"Mark m", "Crate m", NULL},
        {"name: Two", "nmae: Two", "did you mean 'name'"},
    };
    char *good = test_game_text(two_levels);
    for (size_t i = 0; i < LW_COUNT_OF(mistakes); i++) {
        char *text = replaced(good, mistakes[i][0], mistakes[i][1]);
        const char *blamed = strstr(text, mistakes[i][2] ? mistakes[i][1] : "Crate c");
        int line = 1;
        for (const char *at = text; at < blamed; at++) {
            line += *at == '\n';
        }
        lw_collection game = collection_of(text);
        lw_pack *pack;
        lw_error error;
        assert_int_equal(lw_collection_pack(&game, &pack, &error), LW_INVALID);
        if (error.line != line ||
            !strstr(error.message, mistakes[i][2] ? mistakes[i][2] : "already defined")) {
            fail_msg("%s, on line %d: line %d: %s", mistakes[i][1], line, error.line,
                     error.message);
        }
        free(text);
    }
    free(good);
}

static void a_game_reads_the_same_however_it_was_saved(void **unused) {
    static const char *const habits[][2] = {{"\n", "\r\n"},
                                            {"\n", "\r"},
                                            {"\n", " \t\n"},
                                            {"\n\n", "\n\n\n  \n"},
                                            {"title", "\357\273\277title"},
                                            {"Solid", "SOLID"},
                                            {"RULES", "=====\nRules\n====="},
                                            {" | ", "|"},
                                            {"p.ct", "  P.CT"},
                                            {"SOUNDS", "SOUNDS)\n====== )"},
                                            {"Target on Crate", "Target) on Crate )"},
                                            {"LEGEND", "( a (nested)\ncomment )\nLEGEND"}};
    char *clean = test_game_text(two_levels);
    lw_draft *expected = read_level(clean, 1);
    for (size_t i = 0; i < LW_COUNT_OF(habits); i++) {
        char *text = replaced(clean, habits[i][0], habits[i][1]);
        lw_draft *draft = read_level(text, 1);
        assert_same_map(draft, expected);
        assert_string_equal(lw_draft_get(draft, "name", 0), "Two");
        assert_string_equal(lw_draft_get(draft, "routes", 0), "1");
        lw_level *level;
        assert_int_equal(lw_level_create(draft, &level, NULL), LW_OK);
        assert_int_equal(test_run(level, "right right", NULL).outcome, LW_WON);
        char *saved = saved_with(text, 1, draft);
        assert_string_equal(saved, text);
        lw_free(saved);
        lw_level_destroy(level);
        lw_draft_destroy(draft);
        free(text);
    }
    lw_draft_destroy(expected);
    free(clean);
}

static void a_row_may_have_marks_past_its_width(void **unused) {
    char *text = test_game_text((test_game){.levels = "p.c\n#.#)\n... ###"});
    char *plain = test_game_text((test_game){.levels = "p.c\n#.#\n..."});
    lw_draft *drafts[] = {read_level(text, 0), read_level(plain, 0)};
    assert_same_map(drafts[0], drafts[1]);
    lw_draft_destroy(drafts[0]);
    lw_draft_destroy(drafts[1]);
    free(plain);
    free(text);
}

static void saving_changes_only_rows_keys_and_the_legend(void **unused) {
    char *text = test_game_text(two_levels);
    lw_draft *draft = read_level(text, 0);
    assert_int_equal(lw_draft_put_piece(draft, lw_cell_at(1, 0), "mark", NULL), LW_OK);
    assert_int_equal(lw_draft_set(draft, "solution", "right", NULL), LW_OK);
    char *saved = saved_with(text, 0, draft);
    char *with_legend = replaced(text, "or Spot\n", "or Spot\na = mark and crate\n");
    char *expected = replaced(with_legend, "pct (", "(loopwright\n  solution: right)\npat (");
    assert_string_equal(saved, expected);
    free(expected);
    free(with_legend);
    lw_free(saved);
    lw_draft_destroy(draft);
    free(text);
}

static void any_edit_is_read_back(void **unused) {
    static const char *const objects[] = {"target", "mark", "player", "wall", "ball", "light"};
    char *text = test_game_text(two_levels);
    lw_random random = {1};
    for (int round = 0; round < 150; round++) {
        int level = lw_random_below(&random, 2);
        lw_draft *draft = read_level(text, level);
        int width = 1 + lw_random_below(&random, 5);
        int height = 1 + lw_random_below(&random, 4);
        assert_int_equal(lw_draft_resize(draft, width, height, 0, 0, NULL), LW_OK);
        for (int i = 0; i < width * height; i++) {
            const char *object = objects[lw_random_below(&random, LW_COUNT_OF(objects))];
            assert_int_equal(
                lw_draft_put_piece(draft, lw_cell_at(i % width, i / width), object, NULL), LW_OK);
        }
        bool appends = round % 50 == 0;
        char *saved = saved_with(text, appends ? LW_PACK_END : level, draft);
        lw_draft *again = read_level(saved, appends ? 2 + round / 50 : level);
        assert_same_map(again, draft);
        lw_draft_destroy(again);

        char *alone = lw_draft_write(draft);
        assert_int_equal(lw_draft_read(test_registry(), alone, strlen(alone), &again, NULL), LW_OK);
        assert_same_map(again, draft);
        lw_free(alone);
        lw_draft_destroy(again);
        lw_draft_destroy(draft);
        free(text);
        text = saved;
    }
    assert_non_null(strstr(text, "(the first)"));
    free(text);
}

static void a_new_level_comes_before_the_closing_messages(void **unused) {
    char *text = test_game_text((test_game){.levels = "pct (a\nnote)\nmessage The end\n(bye"});
    lw_draft *draft = read_level(text, 0);
    char *saved = saved_with(text, LW_PACK_END, draft);
    assert_non_null(strstr(saved, "pct (a\nnote)\n\npct\nmessage The end\n(bye"));
    lw_free(saved);
    lw_draft_destroy(draft);
    free(text);
}

static void the_clock_is_read_in_seconds(void **unused) {
    static const struct {
        const char *prelude;
        int milliseconds;
    } cases[] = {{"", 0},
                 {"realtime_interval 2", 2000},
                 {"realtime_interval .25 (quick)", 250},
                 {"realtime_interval 1.5", 1500},
                 {"realtime_interval 0.00001", 16},
                 {"realtime_interval 0", 0},
                 {"realtime_interval soon", 0},
                 {"realtime_interval 1\n(loopwright mode: loop)", 0}};
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        char *text = test_game_text((test_game){cases[i].prelude, .levels = "pct"});
        lw_level *level = test_level(text);
        assert_int_equal(lw_level_clock(level), cases[i].milliseconds);
        lw_level_destroy(level);
        free(text);
    }
}

static void the_clock_plays_only_ticks_that_change_something(void **unused) {
    char *text = test_game_text((test_game){"realtime_interval 1", "right [ Ball ] -> [ > Ball ]",
                                            "all Target on Crate", "b...\np..t"});
    lw_level *level = test_level(text);
    lw_game *game = lw_game_create(level, test_job());
    assert_int_equal(lw_game_pass_time(game, NULL), LW_OK);
    assert_int_equal(lw_game_play(game, 3, NULL), LW_OK);
    assert_int_equal(lw_game_pass_time(game, NULL), LW_OK);
    assert_int_equal(lw_game_pass_time(game, NULL), LW_NO);
    assert_int_equal(lw_game_now(game).length, 3);
    assert_int_equal(lw_game_undo(game, NULL), LW_OK);
    assert_int_equal(lw_game_now(game).tally.ticks, 1);
    lw_game_destroy(game);
    lw_level_destroy(level);
    free(text);
}

static void a_game_is_a_pack_with_its_messages_as_the_story(void **unused) {
    char *text = test_game_text(two_levels);
    lw_collection game = collection_of(text);
    lw_pack *pack;
    lw_level *level;
    assert_int_equal(lw_collection_pack(&game, &pack, NULL), LW_OK);
    lw_pack_info info = lw_pack_about(pack);
    assert_string_equal(info.title, "Trial");
    assert_string_equal(info.intro, "First");
    assert_true(info.level_count == 2 && info.chapter_count == 2);
    assert_string_equal(lw_pack_chapter(pack, 1).text, "Second");
    assert_int_equal(lw_pack_load(pack, 0, test_registry(), &level, NULL), LW_OK);

    lw_events events = {0};
    assert_int_equal(test_run(level, "right", &events).outcome, LW_WON);
    assert_int_equal(events.items[1].type, LW_EVENT_RULE);
    assert_string_equal(events.items[1].name, "push");
    lw_events_release(&events);
    lw_level_destroy(level);
    lw_pack_destroy(pack);
    free(text);
}

static lw_status open_play_and_save(void *text) {
    lw_collection game = collection_of(text);
    lw_pack *pack = NULL;
    lw_level *level = NULL;
    char *saved = NULL;
    lw_status status = lw_collection_pack(&game, &pack, NULL);
    status = status == LW_OK ? lw_pack_load(pack, 1, test_registry(), &level, NULL) : status;
    status = status == LW_OK ? lw_collection_save(&game, 0, lw_level_draft(level), &saved, NULL)
                             : status;
    lw_free(saved);
    lw_level_destroy(level);
    lw_pack_destroy(pack);
    return status;
}

static void running_out_of_memory_is_survived(void **unused) {
    test_game game = two_levels;
    game.prelude = "run_rules_on_level_start\n";
    char *text = test_game_text(game);
    test_each_allocation_failing(open_play_and_save, text);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_has_its_line_and_cause),
        cmocka_unit_test(a_game_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_row_may_have_marks_past_its_width),
        cmocka_unit_test(saving_changes_only_rows_keys_and_the_legend),
        cmocka_unit_test(any_edit_is_read_back),
        cmocka_unit_test(a_new_level_comes_before_the_closing_messages),
        cmocka_unit_test(the_clock_is_read_in_seconds),
        cmocka_unit_test(the_clock_plays_only_ticks_that_change_something),
        cmocka_unit_test(a_game_is_a_pack_with_its_messages_as_the_story),
        cmocka_unit_test(running_out_of_memory_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
