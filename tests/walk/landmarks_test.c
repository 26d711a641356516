/* What `must_enter` claims, against a search in which entering those cells loses. */
#include "model/model.h"
#include "model/view.h"
#include "support/walks.h"

enum { LEVELS = 500, MOST_CELLS = 400, MOST_STATES = 3000 };

typedef struct ban {
    const lw_kind *who;
    int width;
    uint8_t cells[MOST_CELLS];
} ban;

static bool keeps_off(const void *user, void *memory, const lw_watched_tick *tick) {
    const ban *self = user;
    for (size_t i = 0; i < tick->events->count; i++) {
        const lw_event *event = &tick->events->items[i];
        if (event->type == LW_EVENT_MOVE && self->cells[event->to.y * self->width + event->to.x] &&
            (self->who ? event->kind == self->who : event->kind->role != LW_ENEMY)) {
            return false;
        }
    }
    return true;
}

static bool claims(const lw_level *level, const ban *banned) {
    const lw_model *model = lw_level_model(level);
    void *context;
    assert_true(lw_model_open(model, test_job(), &context));
    bool must = model->must_enter(context, banned->who, banned->cells);
    lw_model_close(model, context);
    return must;
}

static ban ban_of(const lw_level *level, const char *who, const lw_kind *tile) {
    const lw_level_info *info = lw_level_about(level);
    ban made = {who ? lw_registry_find(test_registry(), who) : NULL, info->width, {0}};
    assert_true(info->width * info->height <= MOST_CELLS);
    for (int at = 0; at < info->width * info->height; at++) {
        lw_cell cell = lw_cell_at(at % info->width, at / info->width);
        const lw_piece *piece = lw_draft_tile(lw_level_draft(level), cell);
        made.cells[at] = piece && piece->kind == tile;
    }
    return made;
}

static int fewest_ticks_under(const lw_model *model, const ban *banned) {
    uint8_t palette[LW_MAX_PALETTE];
    for (int i = 0; i < model->palette_size; i++) {
        palette[i] = (uint8_t)i;
    }
    lw_view view;
    lw_view_begin(&view, model, palette, model->palette_size);
    lw_watcher watcher = {.user = banned, .wants_events = true, .allows_tick = keeps_off};
    assert_true(lw_view_watch(&view, &watcher, test_job()));
    int ticks = test_fewest_ticks(&view.model, NULL, MOST_STATES);
    lw_job_free(test_job(), view.start);
    return ticks;
}

static void no_win_keeps_off_a_landmark(void **unused) {
    static const char *const whos[] = {NULL, "player", "crate", "villager"};
    int confirmed = 0;
    for (uint64_t seed = 0; seed < LEVELS; seed++) {
        lw_level *level =
            test_random_level(seed, RANDOM_WALK | (seed % 4 ? RANDOM_NO_VILLAGERS : 0));
        bool can_be_won = test_fewest_ticks(lw_level_model(level), NULL, MOST_STATES) >= 0;
        for (int i = 0; can_be_won && i < lw_registry_count(test_registry()) * 4; i++) {
            ban banned = ban_of(level, whos[i % 4], lw_registry_kind(test_registry(), i / 4));
            if (claims(level, &banned)) {
                assert_true(fewest_ticks_under(lw_level_model(level), &banned) < 0);
                confirmed++;
            }
        }
        lw_level_destroy(level);
    }
    assert_true(confirmed > 50);
}

static void only_a_crate_holds_a_distant_plate(void **unused) {
    static const char *const rows[] = {"@oh.AX", "@o.hAX"};
    for (int i = 0; i < 2; i++) {
        char text[100];
        snprintf(text, sizeof text,
                 "mode: walk\nmap:\n....##\n%s\n\nlegend:\nh = plate channel=a action=hold\n",
                 rows[i]);
        lw_level *level = test_level(text);
        ban banned = ban_of(level, "crate", lw_registry_find(test_registry(), "plate"));
        assert_int_equal(claims(level, &banned), i == 0);
        assert_int_equal(fewest_ticks_under(lw_level_model(level), &banned) < 0, i == 0);
        lw_level_destroy(level);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_win_keeps_off_a_landmark),
        cmocka_unit_test(only_a_crate_holds_a_distant_plate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
