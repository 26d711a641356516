#include "base/json.h"
#include "loopwright/json.h"
#include "support/support.h"

enum { LEVELS = 300, LONGEST = 100 };

typedef struct snapshot {
    uint64_t hash;
    int64_t spent;
    size_t event_count;
    lw_outcome outcome;
} snapshot;

static snapshot snapshot_of(const lw_game *game) {
    lw_game_view view = lw_game_now(game);
    return (snapshot){lw_state_hash(view.level, view.state), view.tally.spent, view.event_count,
                      view.outcome};
}

static void assert_at(const lw_game *game, snapshot want) {
    snapshot got = snapshot_of(game);
    assert_int_equal(got.hash, want.hash);
    assert_int_equal(got.spent, want.spent);
    assert_int_equal(got.event_count, want.event_count);
    assert_int_equal(got.outcome, want.outcome);
}

static void scrubbing_finds_every_moment_as_it_was_played(void **unused) {
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        bool walks = seed % 2;
        lw_level *level = test_random_level(seed, RANDOM_ROOMY | (walks ? RANDOM_WALK : 0));
        lw_game *game = lw_game_create(level, test_job());
        lw_random random = {seed};
        uint8_t commands[LONGEST];
        for (int i = 0; i < LONGEST; i++) {
            commands[i] = (uint8_t)lw_random_below(&random, lw_level_about(level)->palette_size);
        }
        assert_int_equal(lw_game_restart(game, commands, 3, NULL), LW_OK);
        snapshot seen[LONGEST + 1] = {snapshot_of(game)};
        int played = 0;
        while (played < LONGEST && (walks ? lw_game_play(game, commands[played], NULL)
                                          : lw_game_step(game, NULL)) == LW_OK) {
            seen[++played] = snapshot_of(game);
        }
        for (int jumps = 0; jumps < 30; jumps++) {
            int tick = lw_random_below(&random, played + 1);
            assert_int_equal(lw_game_seek(game, tick, NULL), LW_OK);
            assert_at(game, seen[tick]);
        }
        if (played < LONGEST) {
            lw_run run;
            lw_run_commands(lw_game_now(game).context, commands, walks ? LONGEST : 3, NULL, &run,
                            NULL);
            assert_int_equal(run.outcome, seen[played].outcome);
            assert_int_equal(run.tally.ticks, played);
            lw_run_release(&run);
            lw_game_restart(game, commands, 3, NULL);
            lw_game_seek(game, INT64_MAX, NULL);
            assert_at(game, seen[walks ? 0 : played]);
        }
        lw_game_destroy(game);
        lw_level_destroy(level);
    }
}

static void playing_after_an_undo_drops_what_was_undone(void **unused) {
    lw_level *level = test_level("mode: walk\ncommands: left right\nmap:\n.@.e");
    lw_game *game = lw_game_create(level, test_job());
    lw_game_play(game, 1, NULL);
    lw_game_play(game, 1, NULL);
    assert_int_equal(lw_game_play(game, 0, NULL), LW_NO);
    lw_game_seek(game, 1, NULL);
    assert_int_equal(lw_game_play(game, 0, NULL), LW_OK);
    assert_int_equal(lw_game_now(game).outcome, LW_UNFINISHED);
    assert_int_equal(lw_game_step(game, NULL), LW_NO);
    assert_int_equal(lw_game_play(game, 2, NULL), LW_INVALID);
    lw_game_destroy(game);
    lw_level_destroy(level);
}

static void a_villagers_plan_is_the_way_that_it_goes(void **unused) {
    lw_level *level = test_level("mode: walk\nmap:\n@#&1#1.X\n  #&#");
    lw_context *context = lw_context_create(level, test_job());
    const lw_cell want[] = {{2, 0}, {5, 0}, {6, 0}, {7, 0}};
    lw_cell *cells;
    size_t count;
    assert_int_equal(lw_villager_plan(context, lw_level_start(level), 0, &cells, &count, NULL),
                     LW_OK);
    assert_int_equal(count, LW_COUNT_OF(want));
    assert_memory_equal(cells, want, sizeof want);
    lw_free(cells);
    assert_int_equal(lw_villager_plan(context, lw_level_start(level), 1, &cells, &count, NULL),
                     LW_NO);
    assert_int_equal(lw_villager_plan(context, lw_level_start(level), 2, &cells, &count, NULL),
                     LW_INVALID);
    lw_context_destroy(context);
    lw_level_destroy(level);
}

static lw_status play_and_report(void *level) {
    const uint8_t right = 3;
    lw_job *job = lw_job_create(NULL);
    lw_game *game = job ? lw_game_create(level, job) : NULL;
    lw_status status = game ? lw_game_restart(game, &right, 1, NULL) : LW_STOPPED;
    lw_events events = {0};
    lw_run run = {0};
    if (status == LW_OK) {
        status = lw_game_seek(game, 70, NULL);
    }
    if (status == LW_OK) {
        status = lw_run_commands(lw_game_now(game).context, &right, 1, &events, &run, NULL);
    }
    if (status == LW_OK) {
        lw_json json = {0};
        lw_json_events(&json, NULL, level, events.items, events.count);
        lw_json_board(&json, NULL, level, lw_game_now(game).state);
        status = json.out.failed ? LW_STOPPED : LW_OK;
        lw_buffer_release(&json.out);
    }
    lw_run_release(&run);
    lw_events_release(&events);
    lw_game_destroy(game);
    lw_job_destroy(job);
    return status;
}

static void any_allocation_may_fail(void **unused) {
    lw_level *level = test_level("goal: rescue\nmap:\n@a##H.\n####\n&.A!.X");
    test_each_allocation_failing(play_and_report, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scrubbing_finds_every_moment_as_it_was_played),
        cmocka_unit_test(playing_after_an_undo_drops_what_was_undone),
        cmocka_unit_test(a_villagers_plan_is_the_way_that_it_goes),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
