/* What holds of the tick on any level. */
#include "support/support.h"

enum { LEVELS = 1500, TICKS = 24, MOST_CELLS = 100, MOST_ACTORS = 8 };

static lw_level *level_for(uint64_t seed) {
    return test_random_level(seed, seed % 4 ? 0 : RANDOM_ROOMY);
}

/* All that a front end keeps: looks, changed by nothing but events. */
typedef struct stage {
    lw_look tiles[MOST_CELLS], actors[MOST_ACTORS];
} stage;

static stage stage_of(const lw_level *level, const void *state) {
    const lw_level_info *info = lw_level_about(level);
    stage shown = {0};
    for (int i = 0; i < info->width * info->height; i++) {
        shown.tiles[i] = lw_state_tile(level, state, lw_cell_at(i % info->width, i / info->width));
    }
    for (int i = 0; i < info->actor_count; i++) {
        shown.actors[i] = lw_state_actor(level, state, i);
    }
    return shown;
}

static void animate(stage *shown, int width, const lw_event *event) {
    lw_look *actor = &shown->actors[LW_MAX(event->actor, 0)];
    if (event->type == LW_EVENT_MOVE || event->type == LW_EVENT_TELEPORT) {
        assert_true(lw_same_cell(actor->cell, event->from));
        actor->cell = event->to;
    } else if (event->type == LW_EVENT_TURN) {
        actor->direction = event->direction;
    } else if (event->type == LW_EVENT_DEATH || event->type == LW_EVENT_LEAVES) {
        *actor = (lw_look){.direction = LW_NO_DIRECTION, .cell = LW_NOWHERE};
    } else if (event->type == LW_EVENT_ACTOR_LOOK) {
        actor->variant = event->name;
    } else if (event->type == LW_EVENT_TILE_LOOK) {
        shown->tiles[event->from.y * width + event->from.x].variant = event->name;
    }
}

static void assert_same_looks(const lw_look *a, const lw_look *b, int count) {
    for (int i = 0; i < count; i++) {
        assert_ptr_equal(a[i].kind, b[i].kind);
        assert_string_equal(a[i].variant ? a[i].variant : "", b[i].variant ? b[i].variant : "");
        assert_int_equal(a[i].direction, b[i].direction);
        assert_true(lw_same_cell(a[i].cell, b[i].cell));
    }
}

static void events_alone_reproduce_the_board(void **unused) {
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = level_for(seed);
        const lw_level_info *info = lw_level_about(level);
        lw_context *context = lw_context_create(level, test_job());
        void *state = lw_duplicate(lw_level_start(level), info->state_size);
        stage shown = stage_of(level, state);
        lw_random random = {seed};
        lw_events events = {0};
        lw_tally tally = {0};
        for (lw_outcome outcome = LW_UNFINISHED; outcome == LW_UNFINISHED && tally.ticks < TICKS;) {
            events.count = 0;
            outcome = lw_tick(context, state, &tally, lw_random_below(&random, info->palette_size),
                              &events);
            for (size_t i = 0; i < events.count; i++) {
                animate(&shown, info->width, &events.items[i]);
            }
            stage real = stage_of(level, state);
            assert_same_looks(shown.tiles, real.tiles, info->width * info->height);
            assert_same_looks(shown.actors, real.actors, info->actor_count);
        }
        lw_events_release(&events);
        free(state);
        lw_context_destroy(context);
        lw_level_destroy(level);
    }
}

static lw_step step_of(lw_outcome outcome) {
    if (outcome == LW_PLAYER_DIED || outcome == LW_VILLAGER_DIED) {
        return LW_STEP_LOST;
    }
    return outcome == LW_WON ? LW_STEP_WON : LW_STEP_GOES_ON;
}

/* The tick gets a new context each time, so this also holds remembered plans against fresh ones. */
static void follow_model(const lw_level *level, uint64_t seed, bool in_frames) {
    const lw_model *model = lw_level_model(level);
    void *context = model->open(model->rules, test_job());
    void *state = lw_duplicate(model->start, model->state_size);
    void *searched = lw_duplicate(model->start, model->state_size);
    lw_random random = {seed};
    lw_step step = LW_STEP_GOES_ON;
    for (int tick = 0, frame = 0; tick < TICKS && step == LW_STEP_GOES_ON; tick++) {
        int command = lw_random_below(&random, model->palette_size);
        lw_context *fresh = lw_context_create(level, test_job());
        lw_outcome outcome = lw_tick(fresh, state, &(lw_tally){0}, command, NULL);
        lw_context_destroy(fresh);
        step = model->step(context, searched,
                           in_frames ? model->commands[command].in_frame[frame] : command);
        frame = (frame + model->commands[command].turn) % 4;
        assert_int_equal(step, step_of(outcome));
        lw_look hero = lw_state_actor(level, state, lw_level_about(level)->actor_count - 1);
        assert_true(lw_same_cell(hero.cell, model->cell(context, searched)));
    }
    free(state);
    free(searched);
    model->close(context);
}

static void the_model_and_its_frames_agree_with_the_tick(void **unused) {
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level = level_for(seed);
        assert_int_equal(lw_model_validate(lw_level_model(level), NULL), LW_OK);
        follow_model(level, seed, false);
        follow_model(level, seed, lw_level_model(level)->has_frames);
        lw_level_destroy(level);
    }
}

/* Nothing in these levels breaks a tie by direction or by order. */
static void a_turned_or_mirrored_level_has_the_same_wins(void **unused) {
    static const char *const texts[] = {
        "solution: right right down\nmap:\n@>.)\n.1#.\n.g1e\nlegend:\ng = gate to=left\n",
        "commands: up right cw ccw dash\nmap:\n@..p\n._(.\ne...\nlegend:\np = echo loop=up,left\n",
        "map:\n@...\n..p.\n.g..\nlegend:\np = echo loop=up,cw\ng = guard loop=cw,right\n",
    };
    for (size_t i = 0; i < LW_COUNT_OF(texts) * 8; i++) {
        lw_level *level = test_level(texts[i / 8]);
        lw_draft *draft = lw_draft_copy(lw_level_draft(level));
        assert_int_equal(lw_draft_transform(draft, (int)i % 4, i & 4, NULL), LW_OK);
        char *text = lw_draft_write(draft);
        lw_level *moved = test_level(text);
        assert_true(test_count_wins(level, 4) > 0);
        assert_int_equal(test_count_wins(moved, 4), test_count_wins(level, 4));
        const char *solution = lw_draft_get(draft, "solution", 0);
        if (solution) {
            assert_int_equal(test_run(moved, solution, NULL).tally.ticks,
                             test_run(level, "right right down", NULL).tally.ticks);
        }
        lw_level_destroy(moved);
        lw_free(text);
        lw_draft_destroy(draft);
        lw_level_destroy(level);
    }
}

static void the_registry_refuses_what_would_clash(void **unused) {
    static const lw_kind same_name = {.name = "wall", .category = LW_TILE};
    static const lw_kind no_layer = {.name = "cloud", .category = LW_TILE, .layer = "sky"};
    static const lw_kind capital = {.name = "Mud", .category = LW_TILE};
    static const lw_glyph hash[] = {{'#', NULL}, {0}};
    static const lw_kind same_glyph = {.name = "mud", .category = LW_TILE, .glyphs = hash};
    const lw_kind *const kinds[] = {&same_name, &no_layer, &capital, &same_glyph};
    lw_registry *registry = lw_registry_create();
    for (size_t i = 0; i < LW_COUNT_OF(kinds); i++) {
        assert_int_equal(lw_registry_add(registry, kinds[i], NULL), LW_INVALID);
    }
    lw_registry_destroy(registry);

    /* The built-in kinds skip those checks, so they are made here. */
    for (int i = 0; i < lw_registry_count(test_registry()); i++) {
        const lw_kind *kind = lw_registry_kind(test_registry(), i);
        lw_kind renamed = *kind;
        renamed.name = "copy";
        renamed.glyphs = NULL;
        registry = lw_registry_create();
        assert_ptr_equal(lw_registry_find(registry, kind->name), kind);
        assert_int_equal(lw_registry_add(registry, &renamed, NULL), LW_OK);
        lw_registry_destroy(registry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_alone_reproduce_the_board),
        cmocka_unit_test(the_model_and_its_frames_agree_with_the_tick),
        cmocka_unit_test(a_turned_or_mirrored_level_has_the_same_wins),
        cmocka_unit_test(the_registry_refuses_what_would_clash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
