#include "support/support.h"

#define WALK "mode: walk\ngoal: escape\n"

/* `answer` is the commands, or part of the reason why there are none. */
static void expect_on(const lw_level *level, int x, int y, const char *answer) {
    lw_quiet_path path;
    lw_status status = lw_quiet_path_find(level, NULL, lw_cell_at(x, y), test_job(), &path, NULL);
    char *commands = lw_commands_write(level, path.commands.items, path.commands.count);
    if (status == LW_OK ? strcmp(commands, answer) != 0 : !strstr(path.reason, answer)) {
        fail_msg("expected '%s', not '%s%s'", answer, commands, path.reason);
    }
    lw_free(commands);
    lw_quiet_path_release(&path);
}

static void expect(const char *text, int x, int y, const char *answer) {
    lw_level *level = test_level(text);
    expect_on(level, x, y, answer);
    lw_level_destroy(level);
}

static void only_the_tapped_cell_may_act(void **state) {
    expect(WALK "map:\n@.aAX\n", 2, 0, "right right");
    expect(WALK "map:\n@.aAX\n", 4, 0, "the plate");
    expect(WALK "map:\n@o..X\n", 1, 0, "right");
    expect(WALK "map:\n@o..X\n", 2, 0, "the crate");
    expect(WALK "map:\n@$X\n...\n", 2, 0, "down right right up");
    expect(WALK "map:\n@X.\n", 2, 0, "the exit");
    expect(WALK "map:\n@_.X\n", 3, 0, "the ice");
    expect(WALK "map:\n@>..X\n", 4, 0, "the conveyor");
    expect(WALK "map:\n@~.X\n", 3, 0, "the crumble");
    expect(WALK "map:\n@)X\n", 2, 0, "the turntable");
    expect(WALK "map:\n@.AXa\n", 3, 0, "the platform");
    expect(WALK "map:\n@#X\n", 2, 0, "no walking");
    expect(WALK "map:\n@.X\n", -1, 7, "no walking");
}

static void it_times_nothing_and_loses_nothing(void **state) {
    expect(WALK "map:\n@!.X\n", 3, 0, "the spikes");
    expect(WALK "map:\n@..X\n#s##\nlegend:\ns = sentry\n", 3, 0, "the sentry");
    expect(WALK "map:\n@..X\n##p#\nlegend:\np = patrol loop=wait,wait,wait,up,down\n", 3, 0,
           "the patrol");
    expect(WALK "map:\nX.@.......H\n", 0, 0, "make the chaser act");
    expect(WALK "budget: 2\nmap:\n@..X\n", 2, 0, "too far");
    expect(WALK "map:\n@.PX\nlegend:\nP = spikes pattern=1\n", 2, 0, "not safe");
}

static void what_goes_on_elsewhere_does_not_stop_it(void **state) {
    expect(WALK "map:\n@..X\n####\np.!&\nlegend:\np = patrol loop=right,left\n", 3, 0,
           "right right right");
}

static void it_serves_other_rulesets(void **state) {
    static const char text[] = "mode: walk\nmap:\nd....s..O\n";
    lw_level *level;
    assert_int_equal(lw_level_read(test_sheepdog_registry(), text, strlen(text), &level, NULL),
                     LW_OK);
    expect_on(level, 2, 0, "right right");
    expect_on(level, 7, 0, "sheep");
    lw_level_destroy(level);
}

static void nothing_matters_before_the_last_tick_on_random_levels(void **state) {
    int crossings = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_WALK | RANDOM_ROOMY | RANDOM_STACKS);
        lw_cell to = lw_cell_at(1 + (int)(seed % 7), 1 + (int)(seed % 6));
        lw_quiet_path path;
        lw_status status = lw_quiet_path_find(level, NULL, to, test_job(), &path, NULL);
        assert_true(status == LW_OK || (status == LW_NO && *path.reason));
        if (path.commands.count > 1) {
            char *commands = lw_commands_write(level, path.commands.items, path.commands.count - 1);
            lw_events events = {0};
            lw_run run = test_run(level, commands, &events);
            int hero = lw_level_about(level)->actor_count - 1;
            assert_int_equal(run.outcome, LW_UNFINISHED);
            assert_int_equal(abs(run.player.x - to.x) + abs(run.player.y - to.y), 1);
            for (size_t i = 0; i < events.count; i++) {
                const lw_event *event = &events.items[i];
                assert_false(event->matters &&
                             (event->phase == LW_PHASE_PLAYER || event->actor == hero));
            }
            crossings++;
            lw_events_release(&events);
            lw_free(commands);
        }
        lw_quiet_path_release(&path);
        lw_level_destroy(level);
    }
    assert_true(crossings > 20);
}

static bool wins_by_one_tap(const lw_level *level) {
    const lw_level_info *info = lw_level_about(level);
    bool wins = false;
    for (int i = 0; i < info->width * info->height && !wins; i++) {
        lw_quiet_path path;
        lw_quiet_path_find(level, NULL, lw_cell_at(i % info->width, i / info->width), test_job(),
                           &path, NULL);
        char *commands = lw_commands_write(level, path.commands.items, path.commands.count);
        wins = path.commands.count && test_run(level, commands, NULL).outcome == LW_WON;
        lw_free(commands);
        lw_quiet_path_release(&path);
    }
    return wins;
}

static void no_walk_of_the_campaign_is_won_by_one_tap(void **state) {
    char *text = test_read_file("levels/campaign/campaign.pack");
    lw_pack *pack;
    int walks = 0;
    assert_int_equal(lw_pack_read(text, strlen(text), &pack, NULL), LW_OK);
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        char path[200];
        snprintf(path, sizeof path, "levels/campaign/%s", lw_pack_level(pack, i).file);
        char *source = test_read_file(path);
        lw_level *level = test_level(source);
        bool is_walk = lw_level_about(level)->mode == LW_MODE_WALK;
        if (is_walk && wins_by_one_tap(level)) {
            fail_msg("one tap wins %s", path);
        }
        walks += is_walk;
        lw_level_destroy(level);
        free(source);
    }
    assert_true(walks > 10);
    lw_pack_destroy(pack);
    free(text);
}

static lw_status walk(void *level) {
    lw_job *job = lw_job_create(NULL);
    lw_quiet_path path = {0};
    lw_status status =
        job ? lw_quiet_path_find(level, NULL, lw_cell_at(2, 0), job, &path, NULL) : LW_STOPPED;
    lw_quiet_path_release(&path);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **state) {
    lw_level *level = test_level(WALK "map:\n@.X!\n");
    test_each_allocation_failing(walk, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_tapped_cell_may_act),
        cmocka_unit_test(it_times_nothing_and_loses_nothing),
        cmocka_unit_test(what_goes_on_elsewhere_does_not_stop_it),
        cmocka_unit_test(it_serves_other_rulesets),
        cmocka_unit_test(nothing_matters_before_the_last_tick_on_random_levels),
        cmocka_unit_test(no_walk_of_the_campaign_is_won_by_one_tap),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
