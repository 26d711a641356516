/* An animation is built from events alone, so it is held against the states of plain simulation. */
#include "draw/animation/animation.h"
#include "draw/animation/event_timing.h"
#include "draw/look.h"
#include "support/support.h"

enum { CELL = 64, MOST_CELLS = 1024 };

/* What the frames so far have left on the screen. */
typedef struct screen {
    const lw_level *level;
    uint64_t cells[MOST_CELLS]; /* the topmost sprite that fills each */
    uint64_t figures;           /* a digest of the last frame's */
    int frames;
} screen;

static uint64_t digest(const lw_shape *shape) {
    return (uint64_t)(shape->sprite.number + 1) * 1000003 * (uint64_t)(shape->box.x + 701) *
               (uint64_t)(shape->box.y + 5003) +
           (uint64_t)(int64_t)shape->sprite.degrees;
}

static uint64_t digest_all(const lw_picture *picture) {
    uint64_t sum = 0;
    for (size_t i = 0; i < picture->count; i++) {
        bool fills_cell = picture->shapes[i].box.width == CELL; /* a grave is smaller */
        sum += fills_cell ? digest(&picture->shapes[i]) : 0;
    }
    return sum;
}

static lw_status watch(void *user, const lw_frame *frame, lw_error *error) {
    (void)error;
    screen *seen = user;
    int width = lw_level_about(seen->level)->width;
    for (size_t i = 0; i < frame->ground->count; i++) {
        const lw_shape *shape = &frame->ground->shapes[i];
        if (shape->box.width == CELL) {
            seen->cells[(int)shape->box.y / CELL * width + (int)shape->box.x / CELL] =
                (uint64_t)shape->sprite.number;
        }
    }
    seen->figures = digest_all(frame->figures);
    seen->frames++;
    return LW_OK;
}

static void assert_shows_state(const screen *seen, const void *state) {
    const lw_level_info *info = lw_level_about(seen->level);
    lw_picture *expected = lw_picture_create("", LW_CLEAR);
    for (int i = 0; i < info->actor_count; i++) {
        lw_look actor = lw_state_actor(seen->level, state, i);
        if (actor.kind) {
            lw_add_look(expected, actor, lw_square(actor.cell.x * CELL, actor.cell.y * CELL, CELL));
        }
    }
    assert_int_equal(seen->figures, digest_all(expected));
    for (int i = 0; i < info->width * info->height; i++) {
        lw_look tile =
            lw_state_tile(seen->level, state, lw_cell_at(i % info->width, i / info->width));
        if (tile.kind && tile.kind->variant) {
            assert_int_equal(seen->cells[i], lw_look_sprite(expected, tile));
        }
    }
    lw_picture_destroy(expected);
}

static lw_status film(screen *seen, const lw_commands *commands, lw_film_report *report) {
    return lw_film_play(seen->level, commands, (lw_film_options){CELL, true}, test_job(),
                        (lw_screen){watch, seen, false}, report, NULL);
}

static void the_last_frame_shows_the_last_state(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 600; seed++) {
        lw_level *level = test_random_level(seed, seed % 2 ? RANDOM_WALK : 0);
        const lw_level_info *info = lw_level_about(level);
        uint8_t items[12];
        lw_commands commands = {items, seed % 2 ? LW_COUNT_OF(items) : 3};
        lw_random random = lw_random_stream(seed, 0);
        for (size_t i = 0; i < commands.count; i++) {
            items[i] = (uint8_t)lw_random_below(&random, info->palette_size);
        }
        screen seen = {.level = level};
        lw_film_report report;
        assert_int_equal(film(&seen, &commands, &report), LW_OK);
        assert_int_equal(report.frames, seen.frames);
        assert_int_equal(report.ticks_shown, report.ticks);

        lw_context *context = lw_context_create(level, test_job());
        void *now = lw_duplicate(lw_level_start(level), info->state_size);
        for (lw_tally tally = {0}; tally.ticks < report.ticks;) {
            lw_tick(context, now, &tally, items[(size_t)tally.ticks % commands.count], NULL);
        }
        assert_shows_state(&seen, now);
        free(now);
        lw_context_destroy(context);
        lw_level_destroy(level);
    }
}

static void a_long_run_is_a_time_lapse_and_says_where_it_is_cut(void **state) {
    (void)state;
    lw_level *level = test_level("ticks: 150000\nmap:\n@.#e\n");
    lw_commands commands;
    assert_int_equal(lw_commands_read(level, "right left", &commands, NULL), LW_OK);
    screen seen = {.level = level};
    lw_film_report report;
    assert_int_equal(film(&seen, &commands, &report), LW_OK);
    assert_int_equal(report.outcome, LW_TIMED_OUT);
    assert_int_equal(report.ticks, 150000);
    assert_int_equal(report.ticks_shown, LW_MAX_DRAWN_TICKS);
    assert_in_range(seen.frames, 400, 502);
    lw_commands_release(&commands);
    lw_level_destroy(level);
}

static void enemies_move_together_before_the_player_steps_and_teleports(void **state) {
    (void)state;
    lw_level *level = test_level("mode: walk\nmap:\n@1.1\np.p.\nlegend:\np = patrol loop=right\n");
    lw_events events = {0};
    test_run(level, "right", &events);
    lw_cues cues = {0};
    assert_true(lw_cues_schedule(&cues, &events));
    char beats[8] = "";
    for (size_t i = 0; i < cues.count; i++) {
        lw_event_type type = cues.items[i].event->type;
        if (type == LW_EVENT_MOVE || type == LW_EVENT_TELEPORT) {
            beats[strlen(beats)] = (char)('0' + cues.items[i].beat);
        }
    }
    assert_string_equal(beats, "0012");
    assert_int_equal(cues.beats, 3);
    free(cues.items);
    lw_events_release(&events);
    lw_level_destroy(level);
}

static lw_status film_a_win(void *level) {
    uint8_t right = LW_RIGHT;
    screen seen = {.level = level};
    lw_film_report report;
    lw_job *job = lw_job_create(NULL);
    lw_status status =
        job ? lw_film_play(level, &(lw_commands){&right, 1}, (lw_film_options){CELL, true}, job,
                           (lw_screen){watch, &seen, false}, &report, NULL)
            : LW_STOPPED;
    lw_job_destroy(job);
    return status;
}

static void a_film_survives_failed_allocations(void **state) {
    (void)state;
    lw_level *level = test_level("commands: up right\nmap:\n@aAe\n");
    test_each_allocation_failing(film_a_win, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_frame_shows_the_last_state),
        cmocka_unit_test(a_long_run_is_a_time_lapse_and_says_where_it_is_cut),
        cmocka_unit_test(enemies_move_together_before_the_player_steps_and_teleports),
        cmocka_unit_test(a_film_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
