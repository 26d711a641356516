/* An animation paints only what changes, so it is held against the states of plain simulation. */
#include "draw/animation.h"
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
        if (shape->type == LW_SHAPE_SPRITE && shape->box.width == CELL) {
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
    lw_picture *expected = NULL;
    lw_picture_create(test_registry(), NULL, "", LW_CLEAR, NULL, &expected, NULL);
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
            assert_int_equal(seen->cells[i], lw_look_sprite(expected->sheet, tile));
        }
    }
    lw_picture_destroy(expected);
}

static lw_status animate(screen *seen, const lw_commands *commands, lw_gif_report *report) {
    return lw_animate(seen->level, commands, (lw_draw_options){.cell = CELL, .bare = true},
                      test_job(), (lw_screen){watch, seen, false}, report, NULL);
}

static void the_last_frame_shows_the_last_state(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        lw_level *level = test_random_level(seed, seed % 2 ? RANDOM_WALK : RANDOM_STACKS);
        const lw_level_info *info = lw_level_about(level);
        uint8_t items[12];
        lw_commands commands = {items, seed % 2 ? LW_COUNT_OF(items) : 3};
        lw_random random = lw_random_stream(seed, 0);
        for (size_t i = 0; i < commands.count; i++) {
            items[i] = (uint8_t)lw_random_below(&random, info->palette_size);
        }
        screen seen = {.level = level};
        lw_gif_report report;
        assert_int_equal(animate(&seen, &commands, &report), LW_OK);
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
    lw_level *level = test_level("mode: walk\nmap:\n@.#e\n");
    lw_commands commands = {calloc(150000, 1), 150000};
    screen seen = {.level = level};
    lw_gif_report report;
    assert_int_equal(animate(&seen, &commands, &report), LW_OK);
    assert_int_equal(report.outcome, LW_UNFINISHED);
    assert_int_equal(report.ticks, 150000);
    assert_int_equal(report.ticks_shown, LW_MAX_DRAWN_TICKS);
    assert_in_range(seen.frames, 400, 502);
    lw_commands_release(&commands);
    lw_level_destroy(level);
}

static void enemies_move_together_before_the_hero_steps_and_teleports(void **state) {
    (void)state;
    lw_level *level = test_level("mode: walk\nmap:\n@1.1\np.p.\nlegend:\np = patrol loop=right\n");
    lw_events events = {0};
    test_run(level, "right", &events);
    lw_scene *scene = lw_scene_create(level, NULL);
    assert_true(lw_scene_advance(scene, lw_level_start(level), events.items, events.count));
    char quarters[8] = "";
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i].type == LW_EVENT_MOVE || events.items[i].type == LW_EVENT_TELEPORT) {
            quarters[strlen(quarters)] = (char)('0' + 4 * lw_scene_event_beat(scene, i));
        }
    }
    assert_string_equal(quarters, "0037");
    assert_true(lw_scene_beats(scene) == 3.25);
    lw_scene_destroy(scene);
    lw_events_release(&events);
    lw_level_destroy(level);
}

/* The figures' kinds by initial, and twice the x of each. */
static void assert_figures(lw_scene *scene, double beat, const char *expected) {
    size_t count = 0;
    const lw_figure *figures = lw_scene_figures(scene, beat, &count);
    char text[64] = "";
    for (size_t i = 0; i < count; i++) {
        snprintf(text + strlen(text), 16, "%c%g", *figures[i].look.kind->name,
                 2 * figures[i].pose.x - 1);
    }
    assert_string_equal(text, expected);
}

static void a_row_of_like_pieces_with_no_numbers_glides(void **state) {
    (void)state;
    static const char *const maps[] = {"map:\nss..dOO\n", "map:\n..ssdOO\n"};
    lw_level *levels[2];
    for (int i = 0; i < 2; i++) {
        assert_int_equal(
            lw_level_read(test_sheepdog_registry(), maps[i], strlen(maps[i]), &levels[i], NULL),
            LW_OK);
    }
    lw_event moves[4];
    for (int i = 0; i < 4; i++) {
        moves[i] = lw_event_of(LW_EVENT_MOVE);
        moves[i].kind = lw_registry_find(test_sheepdog_registry(), "sheep");
        moves[i].from = lw_cell_at(i % 2 + i / 2, 0);
        moves[i].to = lw_neighbour(moves[i].from, LW_RIGHT);
    }
    lw_scene *scene = lw_scene_create(levels[0], NULL);
    assert_true(lw_scene_advance(scene, lw_level_start(levels[1]), moves, 4));
    assert_figures(scene, 0.5, "s1s3d8");
    assert_figures(scene, 1.5, "s3s5d8");
    assert_figures(scene, LW_AT_REST, "s4s6d8");
    lw_scene_destroy(scene);
    lw_level_destroy(levels[0]);
    lw_level_destroy(levels[1]);
}

static lw_status animate_a_win(void *level) {
    uint8_t right = LW_RIGHT;
    screen seen = {.level = level};
    lw_gif_report report;
    lw_job *job = lw_job_create(NULL);
    lw_status status = job ? lw_animate(level, &(lw_commands){&right, 1},
                                        (lw_draw_options){.cell = CELL, .bare = true}, job,
                                        (lw_screen){watch, &seen, false}, &report, NULL)
                           : LW_STOPPED;
    lw_job_destroy(job);
    return status;
}

static void an_animation_survives_failed_allocations(void **state) {
    (void)state;
    lw_level *level = test_level("commands: up right\nmap:\n@aAe\n");
    test_each_allocation_failing(animate_a_win, level);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_frame_shows_the_last_state),
        cmocka_unit_test(a_long_run_is_a_time_lapse_and_says_where_it_is_cut),
        cmocka_unit_test(enemies_move_together_before_the_hero_steps_and_teleports),
        cmocka_unit_test(a_row_of_like_pieces_with_no_numbers_glides),
        cmocka_unit_test(an_animation_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
