#include "support/support.h"

enum { LEVELS = 150, LONGEST = 4 };

/* The most of `loop`'s first commands that some winning loop begins with, or -1; and the par. */
static int brute_force(const lw_level *level, const uint8_t *loop, int count, lw_par *par) {
    lw_context *context = lw_context_create(level, test_job());
    int most = -1;
    *par = (lw_par){-1, -1};
    for (int length = 1; length <= LONGEST; length++) {
        uint8_t other[LONGEST] = {0};
        do {
            lw_tally tally = {0};
            if (test_simulate(context, level, other, length, &tally) != LW_WON) {
                continue;
            }
            int same = 0;
            while (same < LW_MIN(count, length) && loop[same] == other[same]) {
                same++;
            }
            par->length = most < 0 ? length : par->length;
            par->cost = most < 0 ? tally.spent : LW_MIN(par->cost, tally.spent);
            most = LW_MAX(most, same);
        } while (test_next_loop(other, length, lw_level_about(level)->palette_size));
    }
    lw_context_destroy(context);
    return most;
}

static void follow_hints_to_a_win(const lw_level *level, lw_commands commands, lw_commands *plan) {
    for (int hints = 0;; hints++) {
        lw_hint hint;
        assert_true(hints < 200);
        assert_int_equal(lw_hint_along(level, commands, plan, test_job(), &hint, NULL), LW_OK);
        if (hint.type == LW_HINT_NONE) {
            break;
        }
        if (hint.type == LW_HINT_PUT) {
            commands.items[hint.place] = (uint8_t)hint.command;
        }
        commands.count =
            hint.type == LW_HINT_CUT ? hint.place : LW_MAX(commands.count, hint.place + 1);
    }
    char *names = lw_commands_write(level, commands.items, commands.count);
    assert_int_equal(test_run(level, names, NULL).outcome, LW_WON);
    lw_free(names);
}

static void hints_and_par_agree_with_trying_every_loop(void **state) {
    (void)state;
    int winnable = 0;
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_NO_VILLAGERS);
        lw_random random = {seed};
        uint8_t loop[LONGEST];
        lw_commands commands = {loop, seed % (LONGEST + 1)};
        for (int i = 0; i < LONGEST; i++) {
            loop[i] = (uint8_t)lw_random_below(&random, lw_level_about(level)->palette_size);
        }
        lw_par expected, par;
        lw_hint hint;
        int kept = brute_force(level, loop, (int)commands.count, &expected);
        lw_status status = kept < 0 ? LW_NO : LW_OK;
        assert_int_equal(lw_par_find(level, test_job(), &par, NULL), status);
        assert_memory_equal(&par, &expected, sizeof par);
        assert_int_equal(lw_hint_find(level, commands, test_job(), &hint, NULL), status);
        if (kept >= 0) {
            assert_int_equal(hint.place, kept);
            follow_hints_to_a_win(level, commands, NULL);
            winnable++;
        }
        lw_level_destroy(level);
    }
    assert_true(winnable > LEVELS / 10);
}

static void hints_lead_any_walk_to_a_win(void **state) {
    (void)state;
    int winnable = 0;
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_WALK);
        lw_random random = {seed};
        uint8_t walk[256];
        for (int i = 0; i < 8; i++) {
            walk[i] = (uint8_t)lw_random_below(&random, lw_level_about(level)->palette_size);
        }
        lw_par par;
        if (lw_par_find(level, test_job(), &par, NULL) == LW_OK) {
            lw_commands plan = {0};
            follow_hints_to_a_win(level, (lw_commands){walk, 8}, seed % 2 ? &plan : NULL);
            lw_commands_release(&plan);
            winnable++;
        }
        lw_level_destroy(level);
    }
    assert_true(winnable > LEVELS / 10);
}

static lw_status hint_a_doomed_walk(void *level) {
    lw_hint hint;
    uint8_t walk[] = {1, 1, 0, 0, 1}; /* off the crumble, the wrong way, on the third step */
    lw_job *job = lw_job_create(NULL);
    lw_status status =
        job ? lw_hint_find(level, (lw_commands){walk, 5}, job, &hint, NULL) : LW_STOPPED;
    lw_job_destroy(job);
    if (status == LW_OK) {
        assert_string_equal(hint.text, "The level can no longer be won. Undo 3 steps.");
    }
    return status;
}

static void a_doomed_walk_is_sent_back_to_its_mistake(void **state) {
    (void)state;
    lw_level *level = test_level("mode: walk\ncommands: left right\nmap:\n@.~X\n");
    assert_int_equal(hint_a_doomed_walk(level), LW_OK);
    test_each_allocation_failing(hint_a_doomed_walk, level);
    lw_level_destroy(level);
}

static void a_dead_crate_is_named(void **state) {
    (void)state;
    static const char *const rows[] = {"..o@", "o..@"};
    for (int i = 0; i < 2; i++) {
        char text[100];
        snprintf(text, sizeof text,
                 "mode: walk\ncommands: left up down right\nmap:\n#t..\n%s\n#...\n\nlegend:\nt = "
                 "target\n",
                 rows[i]);
        lw_level *level = test_level(text);
        lw_hint hint;
        uint8_t walk[] = {0, 0, 3};
        lw_status status = lw_hint_find(level, (lw_commands){walk, 3}, test_job(), &hint, NULL);
        assert_int_equal(status, i ? LW_NO : LW_OK);
        assert_non_null(strstr(hint.text, "the crate at 0,1"));
        assert_non_null(strstr(hint.text, i ? "cannot be won" : "Undo 2 steps"));
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hints_and_par_agree_with_trying_every_loop),
        cmocka_unit_test(a_dead_crate_is_named),
        cmocka_unit_test(hints_lead_any_walk_to_a_win),
        cmocka_unit_test(a_doomed_walk_is_sent_back_to_its_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
