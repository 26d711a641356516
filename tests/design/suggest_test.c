#include "base/job.h"
#include "design/suggest/overlap.h"
#include "design/ways/ways.h"
#include "support/design_oracle.h"

#define OPEN_ROOM "loop: 3\nmap:\n@..\n...\n..e\n"

/* As a designer would get it: written out, and read back. */
static lw_level *reload(const lw_suggestion *suggestion) {
    char *text = lw_draft_write(lw_level_draft(suggestion->level));
    lw_level *level = test_level(text);
    lw_free(text);
    return level;
}

typedef struct comparison {
    const lw_level *original;
    bool adds_a_win;
} comparison;

static void play_on_original(void *user, lw_commands commands, const lw_run *run,
                             const lw_events *events) {
    (void)run;
    (void)events;
    comparison *self = user;
    self->adds_a_win = self->adds_a_win || !test_wins(self->original, commands);
}

/* The two must have the same palette. Walks are not held to this. */
static bool adds_a_winning_loop(const lw_level *edited, const lw_level *original) {
    comparison self = {.original = original};
    if (lw_level_about(edited)->mode == LW_MODE_LOOP) {
        test_each_win(edited, play_on_original, &self);
    }
    return self.adds_a_win;
}

static void confirm(const lw_suggestions *found, size_t index, const test_truth *before) {
    const lw_suggestion *suggestion = &found->items[index];
    lw_level *level = reload(suggestion);
    const lw_level_info *info = lw_level_about(level);
    test_truth after = test_find_truth(level);
    assert_int_equal(suggestion->figures.routes, after.way_count);
    assert_int_equal(suggestion->figures.wins, after.wins);
    assert_int_equal(suggestion->figures.shortest, after.shortest);
    assert_true(test_wins(level, suggestion->best.commands));
    assert_int_equal(info->solution_count, lw_level_about(found->level)->solution_count);
    for (int i = 0; i < info->solution_count; i++) {
        assert_true(test_wins(level, info->solutions[i]));
    }
    const lw_figures *previous = index ? &found->items[index - 1].figures : &suggestion->figures;
    double difficulty = suggestion->figures.difficulty;
    if (found->aim == LW_TIGHTER) {
        assert_in_range(after.way_count, previous->routes, before->way_count - 1);
        assert_true(after.wins <= before->wins && after.shortest >= before->shortest);
        assert_true(suggestion->changes_limits || !adds_a_winning_loop(level, found->level));
    } else if (found->aim == LW_HARDER) {
        assert_true(difficulty > found->before.difficulty && difficulty <= previous->difficulty);
        assert_true(after.way_count <= before->way_count);
    } else {
        assert_true(difficulty < found->before.difficulty || !before->way_count);
        assert_true(difficulty >= previous->difficulty);
    }
    lw_level_destroy(level);
}

static void keep_first(void *user, lw_commands commands, const lw_run *run,
                       const lw_events *events) {
    (void)run;
    (void)events;
    lw_commands *first = user;
    if (!first->count) {
        *first = (lw_commands){lw_duplicate(commands.items, commands.count), commands.count};
    }
}

/* Takes the level, and gives one that states its first solution, if it has any. */
static lw_level *with_solution(lw_level *level) {
    lw_commands first = {0};
    test_each_win(level, keep_first, &first);
    char *text = first.count ? lw_commands_write(level, first.items, first.count) : NULL;
    lw_level *stated = test_level_with(level, "solution", text);
    lw_free(text);
    lw_commands_release(&first);
    lw_level_destroy(level);
    return stated;
}

static void confirm_random_levels(lw_suggest_options options, uint64_t seeds) {
    size_t confirmed = 0;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        lw_level *level = test_small_level(seed);
        if (options.aim == LW_EASIER && seed % 3 == 0) {
            lw_level_destroy(level); /* an easier walk may lose the limit that simulation needs */
            continue;
        }
        level = seed % 2 ? with_solution(level) : level;
        test_truth before = test_find_truth(level);
        lw_suggestions found;
        lw_status status = lw_suggest(level, NULL, &options, test_job(), &found, NULL);
        assert_int_not_equal(found.verdict, LW_SUGGEST_CUT_SHORT);
        assert_int_equal(found.verdict == LW_SUGGEST_FOUND, status == LW_OK && found.count > 0);
        assert_int_equal(found.before.routes, before.way_count);
        for (size_t i = 0; i < found.count; i++, confirmed++) {
            confirm(&found, i, &before);
        }
        lw_suggestions_release(&found);
        lw_level_destroy(level);
    }
    assert_true(confirmed >= 15);
}

static void tightening_is_confirmed_by_simulation(void **state) {
    (void)state;
    confirm_random_levels((lw_suggest_options){.count = 3, .beam = 2}, 120);
}

static void harder_and_easier_are_confirmed_by_simulation(void **state) {
    (void)state;
    confirm_random_levels((lw_suggest_options){.aim = LW_HARDER, .count = 2, .with = "all"}, 24);
    confirm_random_levels((lw_suggest_options){.aim = LW_EASIER, .count = 2}, 30);
}

/* The fewest routes that one more wall can leave, or as many as there are now. */
static size_t best_wall(const lw_level *level, const test_truth *before) {
    const lw_level_info *info = lw_level_about(level);
    size_t fewest = before->way_count;
    for (int at = 0; at < info->width * info->height; at++) {
        lw_cell cell = lw_cell_at(at % info->width, at / info->width);
        lw_draft *draft = lw_draft_copy(lw_level_draft(level));
        lw_level *walled = NULL;
        if (strcmp(lw_draft_glyph(draft, cell), ".") == 0 &&
            lw_draft_put(draft, cell, "wall", NULL, NULL) == LW_OK &&
            lw_level_create(draft, &walled, NULL) == LW_OK) {
            test_truth after = test_find_truth(walled);
            if (after.way_count && after.shortest >= before->shortest &&
                !adds_a_winning_loop(walled, level)) {
                fewest = LW_MIN(fewest, after.way_count);
            }
        }
        lw_level_destroy(walled);
        lw_draft_destroy(draft);
    }
    return fewest;
}

static void no_wall_does_better_than_the_first_suggestion(void **state) {
    (void)state;
    int compared = 0;
    for (uint64_t seed = 1000; compared < 15; seed++) {
        lw_level *level = test_small_level(seed);
        test_truth before = test_find_truth(level);
        size_t fewest = before.way_count > 1 ? best_wall(level, &before) : before.way_count;
        if (fewest < before.way_count) {
            lw_suggestions found;
            lw_suggest_options options = {.max_changes = 1, .count = 1, .beam = 1};
            assert_int_equal(lw_suggest(level, NULL, &options, test_job(), &found, NULL), LW_OK);
            assert_true(found.every_single);
            assert_in_range(found.items[0].figures.routes, 1, fewest);
            lw_suggestions_release(&found);
            compared++;
        }
        lw_level_destroy(level);
    }
}

/* So many loops win that they are counted together, and not played one by one. */
static void a_new_win_is_found_among_very_many(void **state) {
    (void)state;
    lw_level *narrow = test_level("loop: 8\nticks: 4\nmap:\n@..\n##X\n");
    lw_level *wide = test_level("loop: 8\nticks: 4\nmap:\n@..\n#.X\n");
    const lw_level *levels[] = {narrow, wide};
    for (int i = 0; i < 2; i++) {
        lw_ways ways;
        assert_int_equal(lw_ways_count(levels[i], test_job(), &ways, NULL), LW_OK);
        assert_true(ways.wins > LW_MOST_WINS_REPLAYED);
        assert_int_equal(lw_wins_are_shared(levels[i], &ways, levels[!i], test_job(), NULL),
                         i ? LW_NO : LW_OK);
    }
    lw_level_destroy(narrow);
    lw_level_destroy(wide);
}

static char *suggest_on(const lw_level *level, int threads) {
    lw_job *job = lw_job_create(&(lw_job_options){.threads = threads});
    lw_suggestions found;
    lw_suggest(level, NULL, NULL, job, &found, NULL);
    assert_int_not_equal(found.verdict, LW_SUGGEST_CUT_SHORT);
    char *json = lw_report_json(&(lw_report){.request.name = "suggest", .suggest = found});
    lw_suggestions_release(&found);
    lw_job_destroy(job);
    return json;
}

static void threads_make_no_difference(void **state) {
    (void)state;
    lw_level *level = test_level("loop: 4\nmap:\n@....\n..#..\n.e...\n...e.\n");
    char *alone = suggest_on(level, 1);
    char *together = suggest_on(level, 3);
    assert_non_null(strstr(alone, "\"found\""));
    assert_string_equal(alone, together);
    lw_free(alone);
    lw_free(together);
    lw_level_destroy(level);
}

static void expect_verdict(const char *text, lw_suggest_options options, lw_verdict verdict,
                           lw_status status) {
    lw_level *level = test_level(text);
    lw_suggestions found;
    assert_int_equal(lw_suggest(level, NULL, &options, test_job(), &found, NULL), status);
    assert_int_equal(found.verdict, verdict);
    lw_suggestions_release(&found);
    lw_level_destroy(level);
}

static void a_bounded_search_never_says_none(void **state) {
    (void)state;
    /* No change can bring in a portal. */
    const char *stuck = "commands: right\nrequires: portal\nmap:\n@X\n";
    const lw_suggest_options usual = {0};
    const lw_suggest_options one_try = {.max_changes = 1, .max_trials = 1};
    expect_verdict("loop: 1\nmap:\n@X\n", usual, LW_SUGGEST_ALREADY_TIGHT, LW_OK);
    expect_verdict("map:\n@#X\n", usual, LW_SUGGEST_UNWINNABLE, LW_NO);
    expect_verdict("solution: left\n" OPEN_ROOM, usual, LW_SUGGEST_SOLUTION_FAILS, LW_NO);
    expect_verdict(stuck, (lw_suggest_options){.max_changes = 1}, LW_SUGGEST_NO_SINGLE, LW_NO);
    expect_verdict(stuck, usual, LW_SUGGEST_NOT_FOUND, LW_STOPPED);
    expect_verdict(stuck, one_try, LW_SUGGEST_NOT_FOUND, LW_STOPPED);
    expect_verdict(OPEN_ROOM, (lw_suggest_options){.with = "spiks"}, LW_SUGGEST_CUT_SHORT,
                   LW_INVALID);
    expect_verdict(OPEN_ROOM, (lw_suggest_options){.with = "portal"}, LW_SUGGEST_CUT_SHORT,
                   LW_INVALID);
}

static void the_first_suggestion_mends_the_intent(void **state) {
    (void)state;
    static const struct {
        const char *text;
        lw_aim aim;
    } cases[] = {
        {"mode: walk\nrequires: portal\nmap:\n@1#1X\n.....\n", LW_TIGHTER},
        {"mode: walk\nsolution: left left right right right right\nrequires: plate\n"
         "map:\na.@AX\n##...\n",
         LW_TIGHTER},
        {"routes: 1\nsolution: right down\nloop: 2\nmap:\n@...\n....\n..e.\n", LW_TIGHTER},
        {"budget: 2\nloop: 2\nsolution: right down\nmap:\n@.#\n#..\n##X\n", LW_EASIER},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_level *level = test_level(cases[i].text);
        lw_check_report report;
        assert_int_equal(lw_check(level, NULL, test_job(), &report, NULL), LW_NO);
        lw_check_release(&report);
        lw_suggestions found;
        lw_suggest_options options = {.aim = cases[i].aim};
        assert_int_equal(lw_suggest(level, NULL, &options, test_job(), &found, NULL), LW_OK);
        assert_int_equal(lw_check(found.items[0].level, NULL, test_job(), &report, NULL), LW_OK);
        lw_check_release(&report);
        lw_suggestions_release(&found);
        lw_level_destroy(level);
    }
}

static bool cancel_once_under_way(void *user, const lw_progress *progress) {
    *(double *)user = progress->fraction;
    return progress->fraction <= 0;
}

static void it_reports_progress_and_can_be_cancelled(void **state) {
    (void)state;
    lw_level *level =
        test_level("loop: 7\nmap:\n@.......\n..e..#..\n.#....e.\n...e....\n.....#..\n");
    double fraction = -1;
    lw_job *job =
        lw_job_create(&(lw_job_options){.on_progress = cancel_once_under_way, .user = &fraction});
    lw_suggestions found;
    lw_error error;
    lw_suggest_options options = {.with = "all"};
    assert_int_equal(lw_suggest(level, NULL, &options, job, &found, &error), LW_STOPPED);
    assert_int_equal(error.code, LW_E_CANCELLED);
    assert_true(fraction > 0 && fraction < 1 && !found.every_single);
    lw_suggestions_release(&found);
    lw_job_destroy(job);
    lw_level_destroy(level);
}

static void locks_follow_their_cells(void **state) {
    (void)state;
    lw_level *level = test_level("locked: 0,0 exit 1,1-3,1\nmap:\n@..X\n....\n");
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    assert_int_equal(lw_draft_transform(draft, 1, false, NULL), LW_OK);
    assert_string_equal(lw_draft_get(draft, "locked", 0), "1,0 exit 0,1-0,3");
    assert_int_equal(lw_draft_resize(draft, 3, 4, 1, 2, NULL), LW_OK);
    assert_string_equal(lw_draft_get(draft, "locked", 0), "2,2 exit 1,3");
    char *text = lw_draft_write(draft);
    assert_non_null(strstr(text, "locked: 2,0 exit 1,1\n"));
    lw_free(text);
    lw_draft_destroy(draft);
    lw_level_destroy(level);
}

static void a_map_too_large_to_copy_is_refused_at_once(void **state) {
    (void)state;
    lw_level *small = test_level("loop: 2\nmap:\n@.\n.X\n");
    lw_draft *draft = lw_draft_copy(lw_level_draft(small));
    lw_level *level;
    assert_int_equal(lw_draft_resize(draft, 2000, 2000, 0, 0, NULL), LW_OK);
    assert_int_equal(lw_level_create(draft, &level, NULL), LW_OK);
    lw_job *job = lw_job_create(&(lw_job_options){.memory_bytes = 16 << 20});
    lw_suggestions found;
    lw_error error;
    assert_int_equal(lw_suggest(level, NULL, NULL, job, &found, &error), LW_STOPPED);
    assert_int_equal(error.code, LW_E_MEMORY);
    assert_int_equal(found.tried, 0);
    lw_suggestions_release(&found);
    lw_job_destroy(job);
    lw_level_destroy(level);
    lw_draft_destroy(draft);
    lw_level_destroy(small);
}

static void a_shaped_loop_is_tightened_by_its_slots_and_stock(void **state) {
    lw_level *level = test_level("slots: ? ? ? ?\ncommands: right down left cw\nstock: left=3\n"
                                 "locked: commands budget\nmap:\n@...\n....\n...e\n");
    test_truth before = test_find_truth(level);
    lw_suggestions found;
    assert_int_equal(
        lw_suggest(level, NULL, &(lw_suggest_options){.count = 12}, test_job(), &found, NULL),
        LW_OK);
    bool by_slots = false;
    bool by_stock = false;
    for (size_t i = 0; i < found.count; i++) {
        confirm(&found, i, &before);
        by_slots |= !strncmp(found.items[i].changes[0].summary, "set slots: ", 11);
        by_stock |= !strncmp(found.items[i].changes[0].summary, "set stock: ", 11);
    }
    assert_true(by_slots && by_stock);
    lw_suggestions_release(&found);
    lw_level_destroy(level);
}

static bool keep_fewest_routes(void *routes, const lw_suggestions *so_far) {
    *(int64_t *)routes = so_far->items[0].figures.routes;
    return true;
}

static bool take_the_first(void *user, const lw_suggestions *so_far) {
    return false;
}

static void suggestions_are_shown_as_they_arrive(void **state) {
    lw_level *level = test_level(OPEN_ROOM);
    int64_t routes = 0;
    lw_suggest_options options = {.on_found = keep_fewest_routes, .user = &routes};
    lw_suggestions all;
    assert_int_equal(lw_suggest(level, NULL, &options, test_job(), &all, NULL), LW_OK);
    assert_int_equal(routes, all.items[0].figures.routes);

    lw_job *job = lw_job_create(NULL);
    options.on_found = take_the_first;
    lw_suggestions first;
    assert_int_equal(lw_suggest(level, NULL, &options, job, &first, NULL), LW_STOPPED);
    assert_true(first.count > 0 && first.tried < all.tried);
    lw_suggestions_release(&first);
    lw_suggestions_release(&all);
    lw_job_destroy(job);
    lw_level_destroy(level);
}

static lw_status suggest_and_report(void *level) {
    lw_job part;
    lw_job_begin_part(&part, test_job(), 1, 0);
    lw_suggestions found;
    lw_suggest_options options = {.count = 1, .max_trials = 5, .with = "guard"};
    lw_status status = lw_suggest(level, NULL, &options, &part, &found, NULL);
    lw_suggestions_release(&found);
    return status;
}

static void it_survives_failed_allocations(void **state) {
    (void)state;
    lw_level *level = test_level("loop: 2\ncommands: right down\nmap:\n@.\n.X\n");
    test_each_allocation_failing(suggest_and_report, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tightening_is_confirmed_by_simulation),
        cmocka_unit_test(harder_and_easier_are_confirmed_by_simulation),
        cmocka_unit_test(no_wall_does_better_than_the_first_suggestion),
        cmocka_unit_test(a_new_win_is_found_among_very_many),
        cmocka_unit_test(threads_make_no_difference),
        cmocka_unit_test(a_bounded_search_never_says_none),
        cmocka_unit_test(the_first_suggestion_mends_the_intent),
        cmocka_unit_test(it_reports_progress_and_can_be_cancelled),
        cmocka_unit_test(a_shaped_loop_is_tightened_by_its_slots_and_stock),
        cmocka_unit_test(suggestions_are_shown_as_they_arrive),
        cmocka_unit_test(locks_follow_their_cells),
        cmocka_unit_test(a_map_too_large_to_copy_is_refused_at_once),
        cmocka_unit_test(it_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
