/* The design tools on games whose rules are written out, against playing every run. */
#include "base/buffer.h"
#include "support/games.h"

#include <string.h>

enum { RULES = 3, LONGEST_WALK = 5, LONGEST_LOOP = 3 };

static const char rules[] = "[ > Player | Solid ] -> [ > Player | > Solid ]\n"
                            "[ < Player | Ball ] -> [ < Player | < Ball ] (loopwright pull)\n"
                            "late [ Crate Mark ] -> [ Ball ]\n"
                            "late [ Light ] -> [ ]\n"
                            "late [ Player ] -> [ Player Light ]";

static char *game_with(const char *keys, const char *levels) {
    return test_game_text((test_game){keys, rules, "some Solid on Target", levels});
}

static lw_level *level_with(const char *keys, const char *map) {
    char *text = game_with(keys, map);
    lw_level *level = test_level(text);
    free(text);
    return level;
}

static lw_level *random_level(uint64_t seed, const char *keys) {
    lw_random random = lw_random_stream(seed, 0);
    char map[] = "....\n....\n....";
    for (const char *piece = "#mmcbttp"; *piece; piece++) {
        int cell = lw_random_below(&random, 12);
        map[cell + cell / 4] = *piece;
    }
    return level_with(keys, map);
}

typedef struct census {
    uint64_t wins;
    unsigned always; /* a bit for each rule that fires in every win */
} census;

static bool wins_with(const lw_level *level, const uint8_t *commands, size_t count,
                      unsigned *fired) {
    lw_context *context = lw_context_create(level, test_job());
    lw_events events = {0};
    lw_run run = {0};
    bool wins = lw_run_commands(context, commands, count, &events, &run, NULL) == LW_OK;
    *fired = 0;
    for (size_t i = 0; i < events.count; i++) {
        *fired |= events.items[i].type == LW_EVENT_RULE ? 1U << events.items[i].value : 0;
    }
    lw_run_release(&run);
    lw_events_release(&events);
    lw_context_destroy(context);
    return wins;
}

static census play_every_run(const lw_level *level, int shortest, int longest) {
    census found = {.always = ~0U};
    for (int length = shortest; length <= longest; length++) {
        uint8_t commands[LONGEST_WALK] = {0};
        do {
            unsigned fired;
            if (wins_with(level, commands, (size_t)length, &fired)) {
                found.wins++;
                found.always &= fired;
            }
        } while (test_next_loop(commands, length, lw_level_about(level)->palette_size));
    }
    return found;
}

static void compare_with_every_run(const char *keys, int shortest, int longest) {
    int seen[LW_RULE_NEEDED + 1] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        lw_level *level = random_level(seed, keys);
        census all = play_every_run(level, shortest, longest);
        lw_analysis analysis;
        assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_RULES, test_job(), &analysis, NULL),
                         all.wins ? LW_OK : LW_NO);
        if (lw_level_about(level)->mode == LW_MODE_LOOP) {
            assert_int_equal(analysis.ways.wins, all.wins);
        }
        assert_int_equal(analysis.rule_count, all.wins ? RULES : 0);
        for (size_t rule = 0; rule < analysis.rule_count; rule++) {
            const lw_rule_need *need = &analysis.rules[rule];
            lw_commands example = need->example.commands;
            unsigned fired = 0;
            assert_int_equal(need->use == LW_RULE_NEEDED, all.always >> rule & 1);
            assert_true(need->use != LW_RULE_BYPASSED ||
                        wins_with(level, example.items, example.count, &fired));
            assert_false(fired >> rule & 1);
            seen[need->use]++;
        }
        lw_analysis_release(&analysis);
        lw_level_destroy(level);
    }
    assert_true(seen[LW_RULE_NEEDED] && seen[LW_RULE_BYPASSED] && seen[LW_RULE_UNUSED]);
    assert_int_equal(seen[LW_RULE_UNSETTLED], 0);
}

static void a_walk_needs_the_rules_that_fire_in_every_win(void **state) {
    compare_with_every_run("noaction\n(loopwright ticks: 5)", LONGEST_WALK, LONGEST_WALK);
}

static void so_does_a_loop_with_turns_costs_and_a_budget(void **state) {
    compare_with_every_run("(loopwright\nmode: loop\nloop: 3\nbudget: 14\n"
                           "commands: up right=2 down left cw=0 flip)",
                           1, LONGEST_LOOP);
}

static lw_status check_requiring(const char *requirement) {
    lw_buffer keys = {0};
    lw_buffer_format(&keys, "(loopwright requires: %s)", requirement);
    char *text = game_with(keys.text, "pcm.t");
    lw_level *level = NULL;
    lw_check_report report = {0};
    lw_status status = lw_level_read(test_registry(), text, strlen(text), &level, NULL);
    status = status == LW_OK ? lw_check(level, NULL, test_job(), &report, NULL) : status;
    lw_check_release(&report);
    lw_level_destroy(level);
    lw_buffer_release(&keys);
    free(text);
    return status;
}

static void rules_are_required_by_name_or_number(void **state) {
    static const char *const cases[][6] = {
        [LW_OK] = {"rule 1", "Rule 3 fires, rule 1", "\"rule 1\" before rule 3", "ball",
                   "rule 1 at least 3 times"},
        [LW_NO] = {"pull", "rule 2", "never rule 3", "rule 3 before rule 1"},
        [LW_INVALID] = {"rule 9", "never \"pul\" fires", "no crate is pushed"},
    };
    for (lw_status expected = LW_OK; expected <= LW_INVALID; expected++) {
        for (const char *const *line = cases[expected]; *line; line++) {
            if (check_requiring(*line) != expected) {
                fail_msg("requires: %s", *line);
            }
        }
    }
}

static lw_status tabulate(void *pack) {
    lw_rule_table table;
    lw_status status =
        lw_tabulate_rules(pack, test_registry(), NULL, NULL, test_job(), &table, NULL);
    if (status == LW_OK) {
        assert_int_equal(table.rules[0].first_needed, 0);
        assert_int_equal(table.rules[1].first_needed, 2);
        assert_int_equal(table.rules[2].first_needed, -1);
        assert_true(table.rules[2].is_settled);
        assert_int_equal(table.levels[1].status, LW_NO);
    }
    lw_rule_table_release(&table);
    return status;
}

static void a_table_shows_where_each_rule_is_first_needed(void **state) {
    char *text = game_with(NULL, "pct\n\npc#t\n\n.1b");
    lw_collection game = lw_collection_of(test_registry(), NULL, text, strlen(text));
    lw_pack *pack;
    assert_int_equal(lw_collection_pack(&game, &pack, NULL), LW_OK);
    assert_int_equal(tabulate(pack), LW_OK);
    test_some_allocations_failing(tabulate, pack, 7);
    lw_pack_destroy(pack);
    free(text);
}

static bool stops_at_first_table(void *user, const lw_rule_table *so_far) {
    return false;
}

static void a_hard_level_does_not_hold_up_the_table(void **state) {
    /* The first cannot be won, which only a search of its millions of states would show. */
    char *text =
        game_with(NULL, "p.......#t\n.c.c.c..##\n........#.\n.c.c.c..#.\n........#.\n\npct");
    lw_collection game = lw_collection_of(test_registry(), NULL, text, strlen(text));
    lw_pack *pack;
    assert_int_equal(lw_collection_pack(&game, &pack, NULL), LW_OK);
    lw_job *job = lw_job_create(NULL);
    lw_rule_table table;
    assert_int_equal(
        lw_tabulate_rules(pack, test_registry(), stops_at_first_table, NULL, job, &table, NULL),
        LW_STOPPED);
    assert_int_equal(table.rules[0].first_needed, 1);
    assert_false(table.rules[0].is_settled);
    lw_rule_table_release(&table);
    lw_job_destroy(job);
    lw_pack_destroy(pack);
    free(text);
}

static void a_wall_around_the_level_is_not_clutter(void **state) {
    lw_level *level =
        level_with(NULL, "l.......\n.######.\n.#pct.#.\n.#.#..#.\n.#....#.\n.######.\n........");
    lw_analysis analysis;
    assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_PIECES, test_job(), &analysis, NULL),
                     LW_OK);
    assert_int_equal(analysis.piece_count, 3);
    lw_analysis_release(&analysis);
    lw_level_destroy(level);
}

static void a_game_with_no_way_to_win_says_so(void **state) {
    char *text = test_game_text((test_game){.rules = rules, .conditions = "", .levels = "pct"});
    lw_level *level = test_level(text);
    lw_analysis analysis;
    assert_int_equal(lw_analyze(level, NULL, 0, test_job(), &analysis, NULL), LW_NO);
    assert_non_null(strstr(analysis.dead_end.reason, "no win condition"));
    lw_analysis_release(&analysis);
    lw_level_destroy(level);
    free(text);
}

static void decoration_is_neither_judged_nor_changed(void **state) {
    lw_level *level = level_with(NULL, "l....\n.pc.t\n.c.l.\n.t..l");
    lw_analysis analysis;
    assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_ALL, test_job(), &analysis, NULL), LW_OK);
    assert_int_equal(analysis.piece_count, 4);
    for (size_t i = 0; i < analysis.mechanic_count; i++) {
        assert_string_not_equal(analysis.mechanics[i].kinds.text, "light");
    }
    lw_analysis_release(&analysis);
    lw_suggestions found;
    lw_suggest_options harder = {.aim = LW_HARDER};
    assert_int_equal(lw_suggest(level, NULL, &harder, test_job(), &found, NULL), LW_OK);
    for (size_t i = 0; i < found.count; i++) {
        assert_null(strstr(found.items[i].changes[0].summary, "light"));
    }
    lw_suggestions_release(&found);
    lw_level_destroy(level);
}

static void a_solid_fixture_is_moved_and_a_wall_is_not(void **state) {
    char *text = test_game_text((test_game){NULL, "late [ Player | Ball ] -> win", NULL,
                                            "########\n#p....##\n#.#...b#\n#......#\n########"});
    lw_level *level = test_level(text);
    lw_suggestions found;
    lw_suggest_options options = {.aim = LW_EASIER, .count = 20};
    assert_int_equal(lw_suggest(level, NULL, &options, test_job(), &found, NULL), LW_OK);
    bool moves_ball = false;
    for (size_t i = 0; i < found.count; i++) {
        moves_ball |= strstr(found.items[i].changes[0].summary, "move ball from") != NULL;
        assert_null(strstr(found.items[i].changes[0].summary, "move wall from"));
    }
    assert_true(moves_ball);
    lw_suggestions_release(&found);
    lw_level_destroy(level);
    free(text);
}

static void add_line(void *story, const lw_event *first, const char *sentence) {
    lw_buffer_format(story, "%s\n", sentence);
}

static void a_story_tells_a_slide_once_and_no_shadows(void **state) {
    lw_level *level = level_with(NULL, "pc..m.t");
    lw_events events = {0};
    assert_int_equal(test_run(level, "right right right right right", &events).outcome, LW_WON);
    lw_buffer story = {0};
    assert_true(lw_events_retell(level, events.items, events.count, true, add_line, &story));
    assert_string_equal(story.text, "the crate moves right from 1,0 to 3,0\n"
                                    "the mark at 4,0 gives way to the ball\n"
                                    "the crate vanishes at 3,0\n"
                                    "the ball moves right from 4,0 to 6,0\n");
    lw_buffer_release(&story);
    lw_events_release(&events);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_needs_the_rules_that_fire_in_every_win),
        cmocka_unit_test(so_does_a_loop_with_turns_costs_and_a_budget),
        cmocka_unit_test(rules_are_required_by_name_or_number),
        cmocka_unit_test(a_table_shows_where_each_rule_is_first_needed),
        cmocka_unit_test(a_hard_level_does_not_hold_up_the_table),
        cmocka_unit_test(a_wall_around_the_level_is_not_clutter),
        cmocka_unit_test(a_game_with_no_way_to_win_says_so),
        cmocka_unit_test(decoration_is_neither_judged_nor_changed),
        cmocka_unit_test(a_solid_fixture_is_moved_and_a_wall_is_not),
        cmocka_unit_test(a_story_tells_a_slide_once_and_no_shadows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
