#include "base/job.h"
#include "design/change.h"
#include "support/design_oracle.h"

#include <math.h>

enum { SEEDS = 150 };

/* Calls `confirm` on each random level that can be won. It returns how many claims it tested. */
static void confirm_analyses(unsigned parts, int (*confirm)(const lw_analysis *analysis)) {
    int claims = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        lw_level *level = test_small_level(seed);
        lw_analysis analysis;
        lw_status status = lw_analyze(level, NULL, parts, test_job(), &analysis, NULL);
        if (status == LW_OK) {
            assert_int_equal(analysis.parts, parts);
            claims += confirm(&analysis);
        } else {
            assert_int_equal(status, LW_NO);
            assert_true(parts || !test_find_truth(level).way_count);
        }
        lw_analysis_release(&analysis);
        lw_level_destroy(level);
    }
    assert_true(claims >= 20);
}

static bool crosses(const lw_way *way, lw_cell cell) {
    for (size_t i = 0; i < way->run.route_length; i++) {
        if (lw_same_cell(way->run.route[i], cell)) {
            return true;
        }
    }
    return false;
}

static int confirm_ways(const lw_analysis *analysis) {
    const lw_level_info *info = lw_level_about(analysis->level);
    const lw_ways *ways = &analysis->ways;
    test_truth truth = test_find_truth(analysis->level);
    assert_int_equal(ways->count, truth.way_count);
    assert_int_equal(ways->wins, truth.wins);
    assert_int_equal(ways->shortest, truth.shortest);
    for (size_t i = 0; i < ways->count; i++) {
        assert_true(test_wins(analysis->level, ways->items[i].commands));
        assert_true(info->mode == LW_MODE_WALK || test_truth_has_way(&truth, ways->items[i].key));
    }
    for (int at = 0; at < info->width * info->height; at++) {
        uint32_t heat = 0;
        for (size_t i = 0; i < ways->count; i++) {
            heat += crosses(&ways->items[i], lw_cell_at(at % info->width, at / info->width));
        }
        assert_in_range(analysis->heat[at], heat, ways->count);
    }
    return 1;
}

static void ways_and_heat_agree_with_simulation(void **state) {
    (void)state;
    confirm_analyses(0, confirm_ways);
}

static lw_need simulate_need(const lw_analysis *analysis, const test_truth *with,
                             const lw_level *without) {
    for (size_t i = 0; i < analysis->ways.count; i++) {
        if (!test_wins(without, analysis->ways.items[i].commands)) {
            return LW_NEED_SOLUTION;
        }
    }
    test_truth left = test_find_truth(without);
    bool has_new_way = left.way_count > with->way_count;
    for (size_t i = 0; lw_level_about(without)->mode == LW_MODE_LOOP && i < left.way_count; i++) {
        has_new_way |= !test_truth_has_way(with, left.ways[i]);
    }
    return left.shortest < with->shortest ? LW_NEED_LENGTH
           : has_new_way                  ? LW_NEED_ROUTES
                                          : LW_NEED_NONE;
}

static int confirm_pieces(const lw_analysis *analysis) {
    test_truth with = test_find_truth(analysis->level);
    for (size_t i = 0; i < analysis->piece_count; i++) {
        const lw_piece_need *entry = &analysis->pieces[i];
        lw_change removal = lw_removal(lw_level_draft(analysis->level), entry->cell, entry->piece);
        lw_level *without = NULL;
        bool playable = lw_level_vary(analysis->level, &removal, 1, &without, NULL) == LW_OK;
        assert_int_equal(entry->need,
                         playable ? simulate_need(analysis, &with, without) : LW_NEED_SOLUTION);
        lw_level_destroy(without);
    }
    return (int)analysis->piece_count;
}

static void needs_agree_with_simulation(void **state) {
    (void)state;
    confirm_analyses(LW_ANALYZE_PIECES, confirm_pieces);
}

static bool names(const lw_mechanic *mechanic, const lw_kind *kind) {
    for (int i = 0; i < mechanic->kinds.count; i++) {
        if (mechanic->kinds.any_of[i] == kind) {
            return true;
        }
    }
    return false;
}

static bool names_part(const lw_mechanic *mechanic, const lw_part *part) {
    return part && names(mechanic, part->kind);
}

/* Use is held between two bounds: the player's own doings are always use, and a run in which a kind
 * takes no part at all never is. */
static void confirm_use(void *user, lw_commands commands, const lw_run *run,
                        const lw_events *events) {
    (void)run;
    const lw_analysis *analysis = user;
    const lw_level *level = analysis->level;
    int player = lw_level_about(level)->actor_count - 1;
    for (size_t m = 0; m < analysis->mechanic_count; m++) {
        const lw_mechanic *mechanic = &analysis->mechanics[m];
        bool takes_part = false;
        bool by_player = false;
        for (const lw_event *event = events->items; event < events->items + events->count;
             event++) {
            bool entered = event->type == LW_EVENT_MOVE &&
                           names_part(mechanic, lw_level_tile(level, event->to));
            bool run_by_player = event->type == LW_EVENT_COMMAND && names(mechanic, event->cause);
            bool subject = names_part(mechanic, lw_level_actor(level, event->actor));
            by_player |= run_by_player || (entered && event->actor == player) ||
                         (subject && event->type == LW_EVENT_DEATH);
            takes_part |= entered || subject || names(mechanic, event->cause) ||
                          names_part(mechanic, lw_level_actor(level, event->other));
        }
        lw_commands example = mechanic->answer.example.commands;
        bool is_example = example.count == commands.count &&
                          memcmp(example.items, commands.items, commands.count) == 0;
        assert_true(mechanic->answer.bypassed || takes_part);
        assert_false(is_example && by_player);
    }
}

static int confirm_mechanics(const lw_analysis *analysis) {
    int needed = 0;
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        const lw_mechanic *mechanic = &analysis->mechanics[i];
        assert_true(!mechanic->answer.bypassed ||
                    test_wins(analysis->level, mechanic->answer.example.commands));
        needed += !mechanic->answer.bypassed;
    }
    test_each_win(analysis->level, confirm_use, (void *)analysis);
    return needed;
}

static void bypasses_agree_with_simulation(void **state) {
    (void)state;
    confirm_analyses(LW_ANALYZE_MECHANICS, confirm_mechanics);
}

static lw_level *limited_to(const lw_level *level, const char *key, int64_t number) {
    char value[24];
    snprintf(value, sizeof value, "%lld", (long long)number);
    return test_level_with(level, key, value);
}

static int confirm_limits(const lw_analysis *analysis) {
    lw_commands best = analysis->ways.items[0].commands;
    for (int i = 0; i < analysis->limit_count; i++) {
        const lw_tight_limit *limit = &analysis->limits[i];
        lw_level *tight = limited_to(analysis->level, limit->key, limit->tightest);
        assert_true(test_wins(tight, best));
        assert_int_equal(limit->routes, test_find_truth(tight).way_count);
        lw_level_destroy(tight);
        if (strcmp(limit->key, "loop") == 0) {
            assert_int_equal(limit->tightest, best.count);
        } else if (limit->tightest > (strcmp(limit->key, "ticks") == 0)) {
            lw_level *too_tight = limited_to(analysis->level, limit->key, limit->tightest - 1);
            assert_false(test_wins(too_tight, best));
            lw_level_destroy(too_tight);
        }
    }
    return analysis->limit_count;
}

static void limits_are_the_tightest(void **state) {
    (void)state;
    confirm_analyses(LW_ANALYZE_LIMITS, confirm_limits);
}

static int confirm_near_miss(const lw_analysis *analysis) {
    const lw_near_misses *misses = &analysis->near_misses;
    assert_true(!misses->count || !test_wins(analysis->level, misses->closest.commands));
    return 1;
}

static void the_closest_miss_does_not_win(void **state) {
    (void)state;
    confirm_analyses(LW_ANALYZE_DIFFICULTY, confirm_near_miss);
}

static lw_analysis analyze_text(const char *text) {
    lw_analysis analysis;
    assert_int_equal(
        lw_analyze(test_level(text), NULL, LW_ANALYZE_ALL, test_job(), &analysis, NULL), LW_OK);
    return analysis;
}

static void discard(lw_analysis *analysis) {
    lw_level *level = (lw_level *)analysis->level;
    lw_analysis_release(analysis);
    lw_level_destroy(level);
}

static void trivial_levels_are_named(void **state) {
    (void)state;
    static const struct {
        const char *text;
        unsigned trivial;
    } cases[] = {
        {"map:\n@..X\n", LW_TRIVIAL_ONE_COMMAND | LW_TRIVIAL_COMMON},
        {"mode: walk\nmap:\n@..X\n", LW_TRIVIAL_ONE_COMMAND},
        {"mode: walk\ncommands: up\nmap:\n.P>X\nlegend:\nP = player + conveyor to=right\n",
         LW_TRIVIAL_IDLE | LW_TRIVIAL_ONE_COMMAND},
        {"mode: walk\nmap:\n@.\n#X\n", 0},
        {"loop: 4\nticks: 4\nmap:\n@.\n#.\nX.\n", 0},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_analysis analysis = analyze_text(cases[i].text);
        assert_int_equal(analysis.trivial, cases[i].trivial);
        discard(&analysis);
    }
}

#define DETOUR "mode: walk\nmap:\n#####\n#a.@AX\n#####\n"

static void skipping_a_detour_is_a_near_miss(void **state) {
    (void)state;
    lw_analysis analysis = analyze_text(DETOUR);
    assert_int_equal(analysis.near_misses.count, 1);
    assert_int_equal(analysis.near_misses.closest.commands.count, 2);
    discard(&analysis);
}

static void heat_covers_what_is_crossed_within_a_tick(void **state) {
    (void)state;
    lw_analysis analysis = analyze_text("loop: 1\nmap:\n@1.1__X.\n");
    static const uint32_t expected[] = {1, 1, 0, 1, 1, 1, 1, 0};
    assert_memory_equal(analysis.heat, expected, sizeof expected);
    discard(&analysis);
}

static void unintended_routes_come_first(void **state) {
    (void)state;
    lw_analysis analysis =
        analyze_text("loop: 2\ncommands: right down\nsolution: right down\nmap:\n@.\n.X\n");
    assert_int_equal(analysis.ways.count, 2);
    assert_false(analysis.ways.items[0].intended);
    assert_true(analysis.ways.items[1].intended);
    discard(&analysis);
}

static lw_status analyze_and_report(void *level) {
    lw_job part;
    lw_job_begin_part(&part, test_job(), 1, 0);
    lw_analysis analysis;
    lw_status status = lw_analyze(level, NULL, LW_ANALYZE_ALL, &part, &analysis, NULL);
    lw_analysis_release(&analysis);
    return status;
}

static void it_survives_failed_allocations(void **state) {
    (void)state;
    const char *const texts[] = {"loop: 2\ncommands: right down\nmap:\n@~\n.X\n", DETOUR};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = test_level(texts[i]);
        test_each_allocation_failing(analyze_and_report, level);
        lw_level_destroy(level);
    }
}

static const lw_mechanic *mechanic_named(const lw_analysis *analysis, const char *name) {
    for (size_t i = 0; i < analysis->mechanic_count; i++) {
        if (strcmp(analysis->mechanics[i].kinds.text, name) == 0) {
            return &analysis->mechanics[i];
        }
    }
    return NULL;
}

static void only_what_was_meant_can_be_bypassed(void **state) {
    (void)state;
    static const char *const texts[] = {
        "mode: walk\nmap:\n@.X\n",
        "mode: walk\nsolution: wait right right\nmap:\n@sX\nlegend:\ns = spikes pattern=1000\n"};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = test_level(texts[i]);
        lw_analysis analysis;
        assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_ALL, test_job(), &analysis, NULL),
                         LW_OK);
        assert_null(mechanic_named(&analysis, "wait"));
        assert_false(mechanic_named(&analysis, "right")->answer.bypassed);
        lw_analysis_release(&analysis);
        lw_level_destroy(level);
    }
}

static void the_happenings_of_the_stated_solution_are_judged(void **state) {
    (void)state;
    lw_level *level = test_level("mode: walk\nsolution: right right right\n"
                                 "requires: The hero picks up a gem\nmap:\n@$1#1$\n");
    lw_analysis analysis;
    assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_ALL, test_job(), &analysis, NULL), LW_OK);
    static const char *const lines[] = {"the hero picks up a gem",
                                        "the hero picks up a gem at least twice",
                                        "the hero is teleported by a portal"};
    assert_int_equal(analysis.happening_count, LW_COUNT_OF(lines));
    for (size_t i = 0; i < LW_COUNT_OF(lines); i++) {
        assert_string_equal(analysis.happenings[i].line, lines[i]);
        assert_int_equal(analysis.happenings[i].required, i == 0);
        assert_false(analysis.happenings[i].answer.bypassed);
    }
    lw_analysis_release(&analysis);
    lw_level_destroy(level);
}

static void a_wall_that_upholds_a_requirement_is_no_clutter(void **state) {
    (void)state;
    lw_level *level = test_level(
        "mode: walk\nrequires: portal\nmap:\n########\n#@1##1X#\n#.####.#\n#..#...#\n########\n");
    lw_analysis analysis;
    assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_PIECES, test_job(), &analysis, NULL),
                     LW_OK);
    int upholding = 0;
    for (size_t i = 0; i < analysis.piece_count; i++) {
        if (lw_same_cell(analysis.pieces[i].cell, lw_cell_at(3, 3))) {
            upholding += analysis.pieces[i].need == LW_NEED_REQUIRES;
        }
    }
    assert_int_equal(upholding, 1);
    lw_analysis_release(&analysis);
    lw_level_destroy(level);
}

static void a_stopped_analysis_keeps_a_shortest_win(void **state) {
    (void)state;
    static const char *const texts[] = {"loop: 7\nmap:\n@.....\n......\n...e..\n......\n......\n",
                                        "mode: walk\nmap:\n$.$.$\n.$.$.\n$.@.$\n.$.$.\n"};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = test_level(texts[i]);
        int partial = 0;
        lw_status status = LW_STOPPED;
        for (size_t bytes = 4096; status == LW_STOPPED; bytes += bytes / 2) {
            lw_job *job = lw_job_create(&(lw_job_options){.threads = 1, .memory_bytes = bytes});
            lw_analysis analysis;
            status = lw_analyze(level, NULL, LW_ANALYZE_DIFFICULTY, job, &analysis, NULL);
            if (analysis.ways.uncounted) {
                assert_int_equal(status, LW_STOPPED);
                assert_int_equal(lw_ways_total(&analysis.ways), -1);
                assert_int_equal(analysis.ways.shortest, analysis.ways.at_least);
            }
            if ((!analysis.ways.count || analysis.ways.uncounted) && analysis.ways.first.count) {
                partial++;
                assert_true(test_wins(level, analysis.ways.first));
            }
            lw_analysis_release(&analysis);
            lw_job_destroy(job);
        }
        assert_true(partial > 0);
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ways_and_heat_agree_with_simulation),
        cmocka_unit_test(needs_agree_with_simulation),
        cmocka_unit_test(bypasses_agree_with_simulation),
        cmocka_unit_test(limits_are_the_tightest),
        cmocka_unit_test(the_closest_miss_does_not_win),
        cmocka_unit_test(trivial_levels_are_named),
        cmocka_unit_test(skipping_a_detour_is_a_near_miss),
        cmocka_unit_test(heat_covers_what_is_crossed_within_a_tick),
        cmocka_unit_test(unintended_routes_come_first),
        cmocka_unit_test(it_survives_failed_allocations),
        cmocka_unit_test(only_what_was_meant_can_be_bypassed),
        cmocka_unit_test(the_happenings_of_the_stated_solution_are_judged),
        cmocka_unit_test(a_wall_that_upholds_a_requirement_is_no_clutter),
        cmocka_unit_test(a_stopped_analysis_keeps_a_shortest_win),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
