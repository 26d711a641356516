#include "draw/sheet.h"
#include "loopwright/draw.h"
#include "support/support.h"

static lw_sheet sheet;

static int load_sheet(void **state) {
    (void)state;
    lw_sheet_load(&sheet);
    return 0;
}

static void assert_sprite(const char *name, const char *variant) {
    char id[96];
    snprintf(id, sizeof id, "%s%s%s", name, variant ? "-" : "", variant ? variant : "");
    if (!lw_span_equals(sheet.sprites[lw_sheet_find(&sheet, name, variant)].id, id)) {
        fail_msg("there is no sprite '%s'", id);
    }
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (const char *at = text; (at = strstr(at, part)) != NULL; at++) {
        count++;
    }
    return count;
}

static void the_sheet_is_small_plain_and_its_own_atlas(void **state) {
    (void)state;
    const char *text = lw_sprite_sheet();
    assert_in_range(strlen(text), 1, 60000);
    static const char *const barred[] = {"<text", "filter", "class=", "style", "url(", "<image"};
    for (size_t i = 0; i < LW_COUNT_OF(barred); i++) {
        assert_null(strstr(text, barred[i]));
    }
    assert_int_equal(occurrences(text, "<symbol"), sheet.count);
    assert_int_equal(occurrences(text, "<use"), sheet.count);
    for (int i = 0; i < sheet.count; i++) {
        char use[128];
        snprintf(use, sizeof use, "<use href=\"#%.*s\" x=\"%d\" y=\"%d\"",
                 LW_SHOWN(sheet.sprites[i].id), i % 12 * 64, i / 12 * 64);
        assert_int_equal(occurrences(text, use), 1);
    }
}

static void every_hint_names_a_sprite(void **state) {
    (void)state;
    int references = 0;
    for (int i = 0; i < sheet.count; i++) {
        const lw_sprite *sprite = &sheet.sprites[i];
        references += (sprite->under >= 0) + (sprite->stacked >= 0) + (sprite->facing >= 0) +
                      (sprite->paper >= 0) + (sprite->becomes >= 0);
        for (int j = 0; j < sprite->alternate_count; j++) {
            assert_int_not_equal(sprite->alternates[j], LW_NO_SPRITE);
        }
    }
    static const char *const hints[] = {"data-under", "data-stacked", "data-facing", "data-paper",
                                        "data-becomes"};
    for (size_t i = 0; i < LW_COUNT_OF(hints); i++) {
        references -= occurrences(lw_sprite_sheet(), hints[i]);
    }
    assert_int_equal(references, 0);
}

static void every_command_and_goal_has_an_icon(void **state) {
    (void)state;
    for (int i = 0; i < lw_registry_count(test_registry()); i++) {
        const lw_kind *kind = lw_registry_kind(test_registry(), i);
        if (kind->category == LW_COMMAND || kind->category == LW_GOAL) {
            assert_sprite(lw_category_name(kind->category), kind->name);
        }
    }
}

static void assert_drawable(lw_look look) {
    if (!look.kind) {
        return;
    }
    assert_sprite(look.kind->name, look.variant);
    const lw_sprite *sprite = &sheet.sprites[lw_sheet_find(&sheet, look.kind->name, look.variant)];
    if (look.direction != LW_NO_DIRECTION && !sprite->rotates && sprite->facing == LW_NO_SPRITE) {
        fail_msg("the sprite for '%s' does not show its direction", look.kind->name);
    }
}

static void every_look_in_play_has_a_sprite_that_shows_its_direction(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 300; seed++) {
        lw_level *level = test_random_level(seed, 0);
        const lw_level_info *info = lw_level_about(level);
        lw_context *context = lw_context_create(level, test_job());
        void *now = lw_duplicate(lw_level_start(level), info->state_size);
        lw_tally tally = {0};
        for (lw_outcome outcome = LW_UNFINISHED; outcome == LW_UNFINISHED && tally.ticks < 8;) {
            for (int i = 0; i < info->width * info->height; i++) {
                assert_drawable(
                    lw_state_tile(level, now, lw_cell_at(i % info->width, i / info->width)));
            }
            for (int i = 0; i < info->actor_count; i++) {
                assert_drawable(lw_state_actor(level, now, i));
            }
            int command = (int)((seed + (uint64_t)tally.ticks / 2) % (uint64_t)info->palette_size);
            outcome = lw_tick(context, now, &tally, command, NULL);
        }
        free(now);
        lw_context_destroy(context);
        lw_level_destroy(level);
    }
}

static void a_missing_sprite_falls_back_to_its_kind_and_then_to_unknown(void **state) {
    (void)state;
    assert_true(lw_span_equals(sheet.sprites[lw_sheet_find(&sheet, "door", "ajar")].id, "door"));
    assert_true(lw_span_equals(sheet.sprites[lw_sheet_find(&sheet, "lava", "hot")].id, "unknown"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_is_small_plain_and_its_own_atlas),
        cmocka_unit_test(every_hint_names_a_sprite),
        cmocka_unit_test(every_command_and_goal_has_an_icon),
        cmocka_unit_test(every_look_in_play_has_a_sprite_that_shows_its_direction),
        cmocka_unit_test(a_missing_sprite_falls_back_to_its_kind_and_then_to_unknown),
    };
    return cmocka_run_group_tests(tests, load_sheet, NULL);
}
