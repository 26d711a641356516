/* Levels under rulesets other than the built-in one. */
#include "sheepdog/sheepdog.h"
#include "support/support.h"

static const char meadow[] = "map:\n"
                             "d.s.O\n"
                             ".....\n";

static lw_level *read_under(const lw_registry *registry, const char *text) {
    lw_level *level;
    lw_error error;
    if (lw_level_read(registry, text, strlen(text), &level, &error) != LW_OK) {
        fail_msg("%s", error.message);
    }
    return level;
}

static const lw_event *find_event(const lw_events *events, lw_event_type type, const char *kind) {
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        if (event->type == type && event->kind && strcmp(event->kind->name, kind) == 0) {
            return event;
        }
    }
    return NULL;
}

static void events_follow_from_looks(void **unused) {
    lw_level *level = read_under(test_sheepdog_registry(), meadow);
    lw_events events = {0};
    assert_int_equal(test_run(level, "right bark", &events).outcome, LW_WON);
    const lw_event *walked = find_event(&events, LW_EVENT_MOVE, "dog");
    const lw_event *fled = find_event(&events, LW_EVENT_MOVE, "sheep");
    assert_true(walked && !walked->matters && lw_same_cell(walked->to, lw_cell_at(1, 0)));
    assert_true(fled && fled->matters && fled->direction == LW_RIGHT && fled->from.x == 2);
    assert_null(find_event(&events, LW_EVENT_VANISH, "sheep"));
    assert_int_equal(events.items[events.count - 1].type, LW_EVENT_WIN);
    assert_int_equal(events.items[events.count - 1].tick, 1);
    lw_events_release(&events);
    lw_level_destroy(level);
}

static void the_level_lays_its_palette_and_limits_over_the_model(void **unused) {
    lw_level *level =
        read_under(test_sheepdog_registry(), "commands: bark=3 right\nbudget: 3\nmap:\nd.s.O\n");
    assert_int_equal(lw_level_model(level)->palette_size, 2);
    assert_int_equal(test_run(level, "bark bark", NULL).outcome, LW_BUDGET_EXHAUSTED);
    assert_int_equal(test_run(level, "right bark", NULL).outcome, LW_WON);
    assert_int_equal(lw_state_aim(level, lw_level_start(level), 0), LW_NO_DIRECTION);
    assert_int_equal(lw_state_aim(level, lw_level_start(level), 1), LW_RIGHT);
    assert_null(lw_level_tile(level, lw_cell_at(0, 0)));
    lw_level_destroy(level);
}

static void a_refusal_has_its_place_and_a_preview_has_none(void **unused) {
    const char *text = "name: Crowded\nmap:\ndO\nsssssss\n";
    lw_draft *draft;
    lw_level *level;
    lw_error error;
    assert_int_equal(lw_draft_read(test_sheepdog_registry(), text, strlen(text), &draft, NULL), 0);
    assert_int_equal(lw_level_create(draft, &level, &error), LW_INVALID);
    assert_true(error.line == 4 && error.column == 7);
    assert_int_equal(lw_level_preview(draft, &level, NULL), LW_OK);
    assert_string_equal(lw_state_tile(level, lw_level_start(level), lw_cell_at(6, 1)).kind->name,
                        "sheep");
    assert_string_equal(lw_state_piece(level, NULL, lw_cell_at(6, 1), 0).kind->name, "grass");
    lw_level_destroy(level);
    lw_draft_destroy(draft);
}

/* A game with no hero and no ground: each command flips a run of lamps, and all are to be lit. */
static const lw_kind lamp = {
    .name = "lamp", .category = LW_TILE, .glyphs = (const lw_glyph[]){{'o', NULL}, {0}}};
static const lw_kind first = {.name = "first", .category = LW_COMMAND};
static const lw_kind both = {.name = "both", .category = LW_COMMAND};

static lw_step flip_lamps(void *rules, void *state, int command) {
    uint8_t *lit = state;
    *lit ^= command ? 3 : 1;
    return *lit == 2 ? LW_STEP_WON : LW_STEP_GOES_ON;
}

static lw_look look_of_lamp(const void *rules, const void *state, lw_cell cell, int layer) {
    lw_look look = lw_look_of(layer ? NULL : &lamp, cell);
    look.variant = *(const uint8_t *)state >> cell.x & 1 ? "lit" : NULL;
    return look;
}

static lw_status build_lamps(void *user, lw_level *level, lw_model *model, lw_error *error) {
    static const lw_model_command commands[] = {{.name = "first"}, {.name = "both"}};
    static const uint8_t dark;
    ++*(int *)user;
    *model = (lw_model){.state_size = 1,
                        .start = &dark,
                        .commands = commands,
                        .palette_size = 2,
                        .command_count = 2,
                        .step = flip_lamps,
                        .looks.piece = look_of_lamp};
    return LW_OK;
}

static void release_lamps(void *user, const lw_model *model) {
    --*(int *)user;
}

static void a_game_needs_no_hero(void **unused) {
    int alive = 0;
    lw_ruleset lamps = {.kinds = (const lw_kind *const[]){&first, &both, &lamp, NULL},
                        .user = &alive,
                        .build = build_lamps,
                        .release = release_lamps};
    lw_registry *registry;
    assert_int_equal(lw_registry_create_for(&lamps, &registry, NULL), LW_OK);
    static const char *const texts[] = {"mode: walk\nmap:\noo\n", "loop: 2\nmap:\noo\n"};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_level *level = read_under(registry, texts[i]);
        lw_events events = {0};
        lw_run run = test_run(level, "first both", &events);
        assert_true(run.outcome == LW_WON && lw_same_cell(run.player, LW_NOWHERE));
        assert_string_equal(find_event(&events, LW_EVENT_TILE_LOOK, "lamp")->name, "lit");
        lw_hint hint;
        uint8_t given = 1;
        assert_int_equal(lw_hint_find(level, (lw_commands){&given, 1}, test_job(), &hint, NULL), 0);
        assert_int_equal(hint.command, 0);
        lw_analysis analysis;
        assert_int_equal(lw_analyze(level, NULL, LW_ANALYZE_ALL, test_job(), &analysis, NULL),
                         LW_OK);
        assert_true(analysis.ways.count > 0 && !analysis.ways.items[0].run.route_length);
        assert_string_equal(analysis.happenings[0].line, "a lamp changes");
        assert_false(analysis.happenings[0].answer.bypassed);
        lw_analysis_release(&analysis);
        lw_events_release(&events);
        lw_level_destroy(level);
    }
    assert_int_equal(alive, 0);
    lw_registry_destroy(registry);
}

static lw_status load_and_play(void *user) {
    lw_level *level;
    lw_status status = lw_level_read(user, meadow, strlen(meadow), &level, NULL);
    lw_job *job = status == LW_OK ? lw_job_create(NULL) : NULL;
    lw_game *game = job ? lw_game_create(level, job) : NULL;
    status = game ? lw_game_play(game, LW_RIGHT, NULL) : LW_STOPPED;
    lw_game_destroy(game);
    lw_job_destroy(job);
    lw_level_destroy(level);
    return status;
}

static void any_allocation_may_fail(void **unused) {
    lw_registry *registry;
    assert_int_equal(lw_registry_create_for(&sheepdog_ruleset, &registry, NULL), LW_OK);
    test_each_allocation_failing(load_and_play, registry);
    lw_registry_destroy(registry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_follow_from_looks),
        cmocka_unit_test(the_level_lays_its_palette_and_limits_over_the_model),
        cmocka_unit_test(a_refusal_has_its_place_and_a_preview_has_none),
        cmocka_unit_test(a_game_needs_no_hero),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
