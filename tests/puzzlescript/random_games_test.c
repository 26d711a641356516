#include "base/buffer.h"
#include "plain_engine.h"
#include "support/games.h"

static void read_board(plain *self, const lw_level *level, const void *state) {
    for (int i = 0; i < self->width * self->height * LAYERS; i++) {
        lw_cell at = lw_cell_at(i / LAYERS % self->width, i / LAYERS / self->width);
        const lw_kind *kind = lw_state_piece(level, state, at, i % LAYERS).kind;
        self->objects[at.x][at.y][i % LAYERS] =
            (int8_t)(kind ? lw_ps_find_name(self->game, lw_span_of(kind->name))->objects[0]
                          : NOTHING);
    }
}

/* Returns how many ticks it compared. Every other one is played with events, which replaces matches
 * one by one. */
static int compare_walk(const lw_level *level, const char *text, uint64_t seed) {
    static const int inputs[] = {LW_UP, LW_LEFT, LW_DOWN, LW_RIGHT, LW_PS_ACTION};
    const lw_model *model = lw_level_model(level);
    lw_ps_game *game;
    assert_int_equal(lw_ps_game_read(text, strlen(text), &game, NULL), LW_OK);
    plain slow = {.game = game,
                  .width = lw_level_about(level)->width,
                  .height = lw_level_about(level)->height};
    memset(slow.movements, LW_PS_STILL, sizeof slow.movements);
    read_board(&slow, level, model->start);
    void *context = model->open(model->rules, test_job());
    void *state = lw_duplicate(model->start, model->state_size);
    lw_random random = {seed};
    int ticks = 0;
    for (lw_step step = LW_STEP_GOES_ON; step == LW_STEP_GOES_ON && ticks < 12; ticks++) {
        int command = lw_random_below(&random, model->palette_size);
        step = model->starts_won ? LW_STEP_STOPPED : plain_tick(&slow, inputs[command]);
        if (step == LW_STEP_STOPPED) {
            break;
        }
        lw_events events = {0};
        lw_step fast_step = model->play(context, state, command, ticks % 2 ? &events : NULL);
        lw_events_release(&events);
        plain fast = slow;
        read_board(&fast, level, state);
        if (fast_step != step || (step != LW_STEP_LOST &&
                                  memcmp(fast.objects, slow.objects, sizeof slow.objects) != 0)) {
            fail_msg("seed %d differs in tick %d:\n%s", (int)seed, ticks + 1,
                     strstr(text, "RULES"));
        }
    }
    free(state);
    model->close(context);
    lw_ps_game_destroy(game);
    return ticks;
}

static void boards_of_bits_play_as_cells_do(void **unused) {
    int ticks = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        char *text = test_random_game(seed);
        lw_level *level;
        if (lw_level_read(test_registry(), text, strlen(text), &level, NULL) == LW_OK) {
            ticks += compare_walk(level, text, seed);
        }
        lw_level_destroy(level);
        free(text);
    }
    assert_true(ticks > 5000);
}

/* With an idle rule in the place of each that is said not to matter; NULL if all do. */
static char *without_show(const char *text) {
    lw_ps_game *game;
    if (lw_ps_game_read(text, strlen(text), &game, NULL) != LW_OK) {
        return NULL;
    }
    lw_buffer bare = {0};
    const lw_ps_source *source = game->sources;
    const lw_ps_source *end = source + game->source_count;
    bool differs = false;
    lw_span rest = lw_span_of(text);
    lw_span line;
    for (int number = 1; lw_next_line(&rest, &line); number++) {
        bool is_rule = source < end && source->line == number;
        if (is_rule && !source->matters) {
            lw_buffer_format(&bare, "%s %s [ Background ] -> [ Background ]\n",
                             source->group == number ? "" : "+", source->is_late ? "late" : "");
            differs = true;
        } else {
            lw_buffer_format(&bare, "%.*s\n", (int)line.size, line.at);
        }
        source += is_rule;
    }
    lw_ps_game_destroy(game);
    if (!differs) {
        lw_buffer_release(&bare);
    }
    return differs ? lw_buffer_take(&bare) : NULL;
}

/* The hero's cells on a random walk, and how it ended. */
static uint64_t hash_of_walk(const char *text, uint64_t seed) {
    lw_level *level;
    assert_int_equal(lw_level_read(test_registry(), text, strlen(text), &level, NULL), LW_OK);
    const lw_model *model = lw_level_model(level);
    void *context = model->open(model->rules, test_job());
    void *state = lw_duplicate(model->start, model->state_size);
    lw_random random = {seed};
    uint64_t hash = 0;
    lw_step step = LW_STEP_GOES_ON;
    for (int tick = 0; step == LW_STEP_GOES_ON && tick < 20; tick++) {
        step = model->step(context, state, lw_random_below(&random, model->palette_size));
        lw_cell hero = step == LW_STEP_GOES_ON ? model->cell(context, state) : LW_NOWHERE;
        hash = hash * 1009 + (uint64_t)(hero.x * 16 + hero.y) * 4 + step;
    }
    free(state);
    model->close(context);
    lw_level_destroy(level);
    return hash;
}

/* With `again`, a rule that is for show can earn another turn. With `startloop`, some take minutes.
 */
static void rules_for_show_change_no_walk(void **unused) {
    int games = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        char *text = test_random_game(seed);
        char *bare = strstr(text, "again") || strstr(text, "startloop") ? NULL : without_show(text);
        if (bare && hash_of_walk(text, seed) != hash_of_walk(bare, seed)) {
            fail_msg("seed %d:\n%s\n%s", (int)seed, strstr(text, "RULES"), strstr(bare, "RULES"));
        }
        games += bare != NULL;
        free(bare);
        free(text);
    }
    assert_true(games > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(boards_of_bits_play_as_cells_do),
                                       cmocka_unit_test(rules_for_show_change_no_walk)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
