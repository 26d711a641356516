/* Trips for the player and for villagers, and what is said when there is no way. */
#include "base/buffer.h"
#include "model/state_table.h"
#include "rules/navigation/forecast.h"
#include "rules/navigation/point_path.h"
#include "rules/scratch.h"
#include "support/walks.h"

#define LEGEND                                                                                     \
    "legend:\nl = plate channel=a action=latch\nq = platform channel=a start=lowered\n"            \
    "r = platform channel=b start=lowered\no = crate\n"

/* A level in which 'W' is the one who travels: the player, or a villager while the player is
 * walled in below. */
static lw_level *level_for(const char *rows, bool villager) {
    char text[600];
    snprintf(text, sizeof text, "mode: walk\nmap:\n%s\n%s\n" LEGEND "W = %s\n", rows,
             villager ? "\n@" : "", villager ? "villager" : "player");
    return test_level(text);
}

static lw_trip trip_out(const lw_level *level, bool villager) {
    lw_trip trip = lw_trip_to(level, LW_NOWHERE);
    trip.actor -= villager;
    for (int cell = 0;
         !villager && cell < lw_level_about(level)->width * lw_level_about(level)->height; cell++) {
        lw_cell at =
            lw_cell_at(cell % lw_level_about(level)->width, cell / lw_level_about(level)->width);
        trip.to = strcmp(lw_draft_glyph(lw_level_draft(level), at), "X") == 0 ? at : trip.to;
    }
    return trip;
}

static void assert_commands(const lw_path *path, const char *initials) {
    assert_int_equal(path->steps, strlen(initials));
    for (size_t step = 0; step < path->steps; step++) {
        assert_int_equal("urdlw"[path->commands[step]], initials[step]);
    }
}

/* A villager takes exactly these steps, in its plan and in a real run, and the player as many. */
static void assert_way(const char *rows, const char *initials) {
    for (int villager = 0; villager < 2; villager++) {
        lw_level *level = level_for(rows, villager);
        lw_trip trip = trip_out(level, villager);
        lw_path path;
        assert_int_equal(lw_trip_find(level, &trip, test_job(), &path, NULL), LW_OK);
        assert_int_equal(path.steps, strlen(initials));
        if (villager) {
            assert_commands(&path, initials);
            lw_run run = test_run(level,
                                  "wait wait wait wait wait wait wait wait wait wait wait wait "
                                  "wait wait wait wait wait wait wait wait",
                                  NULL);
            assert_int_equal(run.outcome, LW_WON);
            assert_int_equal(run.tally.ticks, path.steps);
        }
        lw_path_release(&path);
        lw_level_destroy(level);
    }
}

static void assert_no_way(const char *rows, const char *reason) {
    for (int villager = 0; villager < 2; villager++) {
        lw_level *level = level_for(rows, villager);
        lw_trip trip = trip_out(level, villager);
        lw_path path;
        lw_obstacle obstacle;
        assert_int_equal(lw_trip_find(level, &trip, test_job(), &path, NULL), LW_NO);
        assert_int_equal(lw_trip_explain(level, &trip, test_job(), &obstacle, NULL), LW_OK);
        if (!strstr(obstacle.reason, reason)) {
            fail_msg("'%s' does not say '%s'", obstacle.reason, reason);
        }
        lw_obstacle_release(&obstacle);
        lw_level_destroy(level);
    }
}

static void a_latch_that_closes_the_only_way_keeps_the_villager_still(void **unused) {
    assert_no_way("W.l.q.X",
                  "the plate at 2,0 on it turns channel a on, and the platform at 4,0 is "
                  "then raised");
    lw_level *level = level_for("W.l.q.X", true);
    lw_events events = {0};
    test_run(level, "wait wait wait", &events);
    int stuck = 0;
    for (size_t i = 0; i < events.count; i++) {
        assert_int_not_equal(events.items[i].type, LW_EVENT_MOVE);
        stuck += events.items[i].type == LW_EVENT_STUCK;
    }
    assert_int_equal(stuck, 1);
    lw_events_release(&events);
    lw_level_destroy(level);
}

static void undoes_a_toggle_by_doubling_back(void **unused) {
    assert_way("W.a.q.X", "rrrlrrrr");
}

static void crosses_one_portal_twice(void **unused) {
    assert_way("W1AX\n####\n.1a", "rrlrr");
}

static void a_rune_leads_elsewhere_from_another_side(void **unused) {
    assert_way("..\nW*#*.\n##\n#*X", "urdr");
    assert_way("..\nW*#*X\n##\n#*.", "rr");
}

static void takes_a_portal_behind_the_start(void **unused) {
    assert_way("1W.......X1", "ll");
}

static void works_interlocked_platforms(void **unused) {
    assert_way("bA.WqBX\n##a", "ldullrrdurrrr");
}

static void waits_for_spikes(void **unused) {
    assert_way("W.!X", "uuurrr");
}

static void says_what_is_in_the_way(void **unused) {
    assert_no_way("W.#X", "walls or void cut");
    assert_no_way("W.AX", "the platform at 2,0 is raised");
    assert_no_way("W!!!!!X", "is killed by the spikes at 2,0");
    assert_no_way("W<<<X", "the conveyor at 1,0 takes");
    assert_no_way("Woo.X", "the crate at 1,0 is in the way");
    assert_no_way("WKX", "the door at 1,0 does not let");
}

static void refuses_bad_ends(void **unused) {
    lw_level *level = test_level("map:\n@.#e X\n");
    const struct {
        lw_cell from, to;
        const char *message;
    } cases[] = {
        {LW_NOWHERE, {2, 0}, "the target 2,0 is in the wall"},
        {LW_NOWHERE, {4, 0}, "the target 4,0 is in the void"},
        {LW_NOWHERE, {0, 1}, "the target 0,1 is off the map"},
        {{3, 0}, {0, 0}, "the start 3,0 is taken by the enemy"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_trip trip = lw_trip_to(level, cases[i].to);
        trip.from = cases[i].from;
        lw_path path;
        lw_error error;
        assert_int_equal(lw_trip_find(level, &trip, test_job(), &path, &error), LW_INVALID);
        assert_non_null(strstr(error.message, cases[i].message));
    }
    lw_level_destroy(level);
}

static int steps_in_play(const char *text, int x) {
    lw_level *level = test_level(text);
    lw_trip trip = lw_trip_to(level, lw_cell_at(x, 0));
    trip.in_play = true;
    lw_path path;
    int steps = lw_trip_find(level, &trip, test_job(), &path, NULL) == LW_OK ? (int)path.steps : -1;
    lw_path_release(&path);
    lw_level_destroy(level);
    return steps;
}

static void a_walk_in_play_does_not_end_the_game_early(void **unused) {
    assert_int_equal(steps_in_play("mode: walk\nmap:\n@X.\n...\n", 2), 4);
    assert_int_equal(steps_in_play("mode: walk\nmap:\n@X.\n...\n", 0), 0);
    assert_int_equal(steps_in_play("mode: walk\nbudget: 3\nmap:\n@..X\n", 2), 2);
    assert_int_equal(steps_in_play("mode: walk\nbudget: 2\nmap:\n@..X\n", 2), -1);
    assert_int_equal(steps_in_play("mode: walk\nbudget: 3\nmap:\n@..X\n", 3), 3);
}

static void random_trips_agree_with_simulation(void **unused) {
    int found = 0;
    for (uint64_t seed = 0; seed < 1200; seed++) {
        lw_level *level = test_random_level(seed, seed % 5 ? 0 : RANDOM_ROOMY);
        lw_random random = {seed};
        int x = lw_random_below(&random, lw_level_about(level)->width);
        lw_trip trip = lw_trip_to(
            level, lw_cell_at(x, lw_random_below(&random, lw_level_about(level)->height)));
        lw_point_path query;
        int fewest =
            lw_point_path_begin(&query, level, &trip, test_job(), NULL) == LW_OK &&
                    !lw_same_cell(trip.to, lw_layout_of(level)->actors[trip.actor].part.cell)
                ? test_fewest_ticks(&query.model, NULL, 1000)
                : TEST_TOO_MANY_STATES;
        lw_path path = {0};
        lw_obstacle obstacle = {0};
        if (fewest > 0) {
            assert_int_equal(lw_trip_find(level, &trip, test_job(), &path, NULL), LW_OK);
            assert_true(path.steps == (size_t)fewest && test_path_wins(&query.model, NULL, &path));
            found++;
        } else if (fewest == TEST_NO_WIN) {
            assert_int_equal(lw_trip_find(level, &trip, test_job(), &path, NULL), LW_NO);
            assert_int_equal(lw_trip_explain(level, &trip, test_job(), &obstacle, NULL), LW_OK);
        }
        lw_obstacle_release(&obstacle);
        lw_path_release(&path);
        lw_point_path_end(&query);
        lw_level_destroy(level);
    }
    assert_true(found > 300);
}

/* The rule as written: breadth first, in the order of the commands, remembering nothing. */
static lw_next_step plan_by_the_book(const lw_world *now, int villager, uint32_t most_states) {
    size_t size = now->layout->state_size;
    lw_table seen = lw_table_of(test_job(), size);
    lw_next_step *ways = calloc(most_states + LW_TRIP_WAIT + 1, sizeof *ways);
    lw_world world = {.layout = now->layout, .state = malloc(size), .scratch = now->scratch};
    lw_next_step plan = {LW_NEVER, LW_NO_DIRECTION};
    lw_table_intern(&seen, now->state);
    for (uint32_t id = 0; id < seen.count && plan.steps == LW_NEVER; id++) {
        plan.steps = seen.count > most_states ? 0 : plan.steps;
        for (int command = 0; command <= LW_TRIP_WAIT && plan.steps == LW_NEVER; command++) {
            int direction = command == LW_TRIP_WAIT ? LW_NO_DIRECTION : command;
            lw_next_step way = {ways[id].steps + 1, id ? ways[id].direction : direction};
            memcpy(world.state, lw_table_key(&seen, id), size);
            lw_forecast_step(&world, villager, direction);
            uint32_t fresh = seen.count;
            if (lw_place_of(world.layout, world.state, villager) == LW_PLACE_LEFT) {
                plan = way;
            } else if (lw_is_present(&world, villager) &&
                       lw_table_intern(&seen, world.state) == fresh) {
                ways[fresh] = way;
            }
        }
    }
    free(world.state);
    free(ways);
    lw_table_release(&seen);
    return plan;
}

static void remembered_plans_break_ties_by_the_book(void **unused) {
    int planned = 0;
    for (uint64_t seed = 0; seed < 2500; seed++) {
        lw_level *level = test_random_level(seed, seed % 2 ? RANDOM_ROOMY : 0);
        int villager = lw_layout_of(level)->role_start[LW_VILLAGER];
        lw_world world = {
            .layout = lw_layout_of(level),
            .state = lw_duplicate(lw_layout_of(level)->start, lw_level_about(level)->state_size),
            .scratch = lw_scratch_create(lw_layout_of(level), test_job())};
        lw_random random = {seed};
        for (int step = 0; step < 12 && villager < lw_player_of(lw_layout_of(level)) &&
                           lw_is_present(&world, villager);
             step++) {
            lw_next_step expected = plan_by_the_book(&world, villager, 500);
            if (!expected.steps) {
                break;
            }
            lw_next_step plan = lw_forecast(&world, villager);
            assert_int_equal(plan.steps, expected.steps);
            assert_int_equal(plan.direction, expected.direction);
            planned += plan.steps != LW_NEVER;
            lw_forecast_step(&world, villager, lw_random_below(&random, 5) - 1);
        }
        lw_scratch_destroy(world.scratch);
        free(world.state);
        lw_level_destroy(level);
    }
    assert_true(planned > 500);
}

/* Sixty free plates make more states than could ever be searched. */
static void geometry_alone_answers_at_once(void **unused) {
    lw_buffer text = {0};
    lw_buffer_text(&text, "map:\n&.@!#X\n");
    for (int plate = 0; plate < 60; plate++) {
        lw_buffer_format(&text, ".\xc4%c.\n", 0x80 + plate);
    }
    lw_buffer_text(&text, "legend:\n");
    for (int plate = 0; plate < 60; plate++) {
        lw_buffer_format(&text, "\xc4%c = plate channel=c%d\n", 0x80 + plate, plate);
    }
    lw_level *level = test_level(text.text);
    lw_job *job = lw_job_create(&(lw_job_options){.memory_bytes = 1 << 20});
    for (int villager = 0; villager < 2; villager++) {
        lw_trip trip = trip_out(level, villager);
        lw_path path;
        assert_int_equal(lw_trip_find(level, &trip, job, &path, NULL), LW_NO);
    }
    lw_job_destroy(job);
    lw_level_destroy(level);
    lw_buffer_release(&text);
}

static lw_status find_and_explain(void *level) {
    lw_job *job = lw_job_create(NULL);
    lw_trip trip = trip_out(level, true);
    lw_path path = {0};
    lw_obstacle obstacle = {0};
    lw_status status = job ? lw_trip_find(level, &trip, job, &path, NULL) : LW_STOPPED;
    if (status == LW_NO) {
        status = lw_trip_explain(level, &trip, job, &obstacle, NULL);
    }
    lw_obstacle_release(&obstacle);
    lw_path_release(&path);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **unused) {
    const char *const maps[] = {"W.l.q.X", "W1AX\n####\n.1a"};
    for (size_t i = 0; i < LW_COUNT_OF(maps); i++) {
        lw_level *level = level_for(maps[i], true);
        test_each_allocation_failing(find_and_explain, level);
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_latch_that_closes_the_only_way_keeps_the_villager_still),
        cmocka_unit_test(undoes_a_toggle_by_doubling_back),
        cmocka_unit_test(crosses_one_portal_twice),
        cmocka_unit_test(a_rune_leads_elsewhere_from_another_side),
        cmocka_unit_test(takes_a_portal_behind_the_start),
        cmocka_unit_test(works_interlocked_platforms),
        cmocka_unit_test(waits_for_spikes),
        cmocka_unit_test(says_what_is_in_the_way),
        cmocka_unit_test(refuses_bad_ends),
        cmocka_unit_test(a_walk_in_play_does_not_end_the_game_early),
        cmocka_unit_test(random_trips_agree_with_simulation),
        cmocka_unit_test(remembered_plans_break_ties_by_the_book),
        cmocka_unit_test(geometry_alone_answers_at_once),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
