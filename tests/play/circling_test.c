/* A loop whose laps are counted must end just as one that is played to the last tick. */
#include "support/support.h"

static lw_level *with_far_limits(uint64_t seed) {
    lw_random random = {seed};
    lw_level *near = test_random_level(seed, RANDOM_NO_VILLAGERS | RANDOM_STACKS);
    lw_draft *draft = lw_draft_copy(lw_level_draft(near));
    static const char *const keys[] = {"budget", "ticks"};
    for (size_t i = 0; i < LW_COUNT_OF(keys); i++) {
        char limit[16];
        snprintf(limit, sizeof limit, "%d", 1500 + lw_random_below(&random, 4000));
        lw_draft_set(draft, keys[i], seed % 3 == i ? NULL : limit, NULL);
    }
    lw_level *level;
    assert_int_equal(lw_level_create(draft, &level, NULL), LW_OK);
    lw_draft_destroy(draft);
    lw_level_destroy(near);
    return level;
}

static void counted_laps_end_as_played_ones(void **unused) {
    int skipped = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        lw_level *level = with_far_limits(seed);
        const lw_level_info *info = lw_level_about(level);
        lw_context *context = lw_context_create(level, test_job());
        lw_random random = {seed};
        uint8_t loop[4];
        size_t length = 1 + (size_t)lw_random_below(&random, 4);
        for (size_t i = 0; i < length; i++) {
            loop[i] = (uint8_t)lw_random_below(&random, info->palette_size);
        }
        lw_run run;
        assert_true(lw_run_commands(context, loop, length, NULL, &run, NULL) <= LW_NO);
        skipped += run.skipped_ticks > 0;

        void *state = lw_duplicate(lw_level_start(level), info->state_size);
        lw_tally tally = {0};
        lw_outcome outcome = LW_UNFINISHED;
        while (outcome == LW_UNFINISHED && run.outcome != LW_STUCK) {
            outcome = lw_tick(context, state, &tally, loop[(size_t)tally.ticks % length], NULL);
        }
        if (run.outcome != LW_STUCK) {
            assert_int_equal(run.outcome, outcome);
            assert_memory_equal(&run.tally, &tally, sizeof tally);
            lw_cell hero = lw_state_actor(level, state, info->actor_count - 1).cell;
            assert_true(lw_same_cell(run.player, hero));
        }

        lw_game *game = lw_game_create(level, test_job());
        assert_int_equal(lw_game_restart(game, loop, length, NULL), LW_OK);
        assert_int_equal(lw_game_seek(game, INT64_MAX, NULL), LW_OK);
        lw_game_view end = lw_game_now(game);
        assert_int_equal(end.outcome, run.outcome);
        assert_int_equal(end.circles, run.circles);
        assert_true(!run.skipped_ticks || end.length < run.tally.ticks);
        lw_game_destroy(game);
        free(state);
        lw_run_release(&run);
        lw_context_destroy(context);
        lw_level_destroy(level);
    }
    assert_true(skipped > 50);
}

static void unrelated_rhythms_do_not_hide_a_wall(void **unused) {
    char text[2000] = "map:\n@.#Xpqrs\nlegend:\n";
    static const int periods[] = {211, 223, 227, 229};
    for (size_t i = 0; i < LW_COUNT_OF(periods); i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%c = spikes pattern=%0*d\n", "pqrs"[i],
                 periods[i], 1);
    }
    lw_level *level = test_level(text);
    lw_run run = test_run(level, "right left", NULL);
    assert_true(run.outcome == LW_STUCK && run.tally.ticks < 20000);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counted_laps_end_as_played_ones),
        cmocka_unit_test(unrelated_rhythms_do_not_hide_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
