#include "draw/sprites/sheet.h"
#include "loopwright/draw.h"
#include "support/support.h"

static lw_sheet *sheet;

static int load_sheet(void **state) {
    (void)state;
    return (int)lw_sheet_create(NULL, &sheet, NULL);
}

static int drop_sheet(void **state) {
    (void)state;
    lw_sheet_destroy(sheet);
    return 0;
}

static void assert_sprite(const char *name, const char *variant) {
    char id[96];
    snprintf(id, sizeof id, "%s%s%s", name, variant ? "-" : "", variant ? variant : "");
    if (strcmp(lw_sheet_id(sheet, lw_sheet_find(sheet, name, variant)), id) != 0) {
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
    assert_in_range(strlen(text), 1, 65000);
    static const char *const barred[] = {"<text", "filter", "class=", "style", "url(", "<image"};
    for (size_t i = 0; i < LW_COUNT_OF(barred); i++) {
        assert_null(strstr(text, barred[i]));
    }
    assert_int_equal(occurrences(text, "<symbol"), lw_sheet_count(sheet));
    assert_int_equal(occurrences(text, "<use"), lw_sheet_count(sheet));
    for (int i = 0; i < lw_sheet_count(sheet); i++) {
        char use[128];
        snprintf(use, sizeof use, "<use href=\"#%s\" x=\"%d\" y=\"%d\"", lw_sheet_id(sheet, i),
                 i % 12 * 64, i / 12 * 64);
        assert_int_equal(occurrences(text, use), 1);
    }
}

static void every_hint_names_a_sprite(void **state) {
    (void)state;
    int references = 0;
    for (int i = 0; i < lw_sheet_count(sheet); i++) {
        const lw_sprite_symbol *sprite = &sheet->symbols[i];
        for (int link = 0; link < LW_LINK_COUNT; link++) {
            references += sprite->links[link] != LW_NO_SPRITE;
        }
        const char *alternates = sprite->alternate_ids;
        assert_int_equal(sprite->alternate_count,
                         alternates ? occurrences(alternates, " ") + 1 : 0);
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
    const lw_sprite_symbol *sprite =
        &sheet->symbols[lw_sheet_find(sheet, look.kind->name, look.variant)];
    if (look.direction != LW_NO_DIRECTION && !sprite->rotates &&
        sprite->links[LW_FACING] == LW_NO_SPRITE) {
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

static lw_status sheet_of(const char *sprites, lw_sheet **made, lw_error *error) {
    lw_ruleset ruleset = *lw_registry_ruleset(test_sheepdog_registry());
    ruleset.sprites = sprites;
    lw_registry *registry = NULL;
    lw_status status = lw_registry_create_for(&ruleset, &registry, error);
    status = status == LW_OK ? lw_sheet_create(registry, made, error) : status;
    lw_registry_destroy(registry);
    return status;
}

static char *svg_of(const char *sprites, const char *id) {
    lw_sheet *own = NULL;
    assert_int_equal(sheet_of(sprites, &own, NULL), LW_OK);
    char *svg = lw_sprite_svg(own, lw_sheet_find(own, id, NULL));
    lw_sheet_destroy(own);
    return svg;
}

static const char as_an_editor_saves[] =
    "\xef\xbb\xbf<?xml version='1.0'?>\r\n<!DOCTYPE svg [<!ENTITY ns 'x'>]><!-- <symbol id='no'> "
    "-->\r\n"
    "<svg:svg xmlns:svg='http://www.w3.org/2000/svg'><svg:defs id='defs1'>\r\n"
    "<style><![CDATA[.a>.b{fill:url(#sky)}]]></style><linearGradient id='sky'/>"
    "<symbol id='paw'><circle r='1'/></symbol><symbol id='door' width='5' height='5'><rect "
    "width='1'/></symbol>"
    "<svg:symbol\r\n viewBox = \"0 0 8 8\" editor:label='a>b'\r\n id='dog'><title>Dog</title>"
    "<use href='#paw' xlink:href='#paw'/></svg:symbol ></svg:defs></svg:svg>";

static void a_sheet_is_read_however_it_is_laid_out(void **state) {
    (void)state;
    char *dog = svg_of(as_an_editor_saves, "dog");
    assert_non_null(
        strstr(dog, "<symbol viewBox=\"0 0 8 8\" id=\"dog\"><use xlink:href=\"#paw\"/></symbol>"));
    assert_non_null(strstr(dog, "<symbol id=\"paw\" viewBox=\"0 0 64 64\"><circle"));
    assert_non_null(strstr(dog, "{fill:url(#sky)}</style><linearGradient id=\"sky\"/>"));
    char *door = svg_of(as_an_editor_saves, "door");
    assert_non_null(strstr(door, "viewBox=\"0 0 5 5\" shape-rendering=\"crispEdges\""));
    lw_free(dog);
    lw_free(door);
}

static void a_sheet_can_neither_run_script_nor_fetch(void **state) {
    (void)state;
    static const char *const parts[] = {
        "<script>outside()</script>",
        "<rect onload='outside'/>",
        "<rect ONclick='outside'/>",
        "<image href='outside.png'/>",
        "<image href='data:image/svg+xml,outside'/>",
        "<use xlink:href='outside.svg#a'/>",
        "<a href='outside'><rect/></a>",
        "<rect fill='url(outside)'/>",
        "<rect style='fill:&#117;rl(outside)'/>",
        "<rect style='fill:u\\72l(outside)'/>",
        "<style>@import 'outside';</style>",
        "<style>*{fill:ur<!-- -->l(outside)}</style>",
        "<style>*{fill:url<g/>(outside)}</style>",
        "<style>*{mask:image-set('outside')}</style>",
        "<set attributeName='href' to='outside'/>",
        "<foreignObject><img src='outside'/></foreignObject>",
        "<g xml:base='outside'/>",
    };
    for (size_t i = 0; i < LW_COUNT_OF(parts); i++) {
        char text[200];
        snprintf(text, sizeof text, "<svg><symbol id='dog'>%s</symbol></svg>", parts[i]);
        char *svg = svg_of(text, "dog");
        assert_null(strstr(svg, "outside"));
        lw_free(svg);
    }
}

static void a_broken_sheet_is_refused_with_its_line(void **state) {
    (void)state;
    lw_sheet *own = NULL;
    lw_error error;
    assert_int_equal(sheet_of("<svg>\n<g>\n</svg>", &own, &error), LW_INVALID);
    assert_string_equal(error.message,
                        "line 3 of the sprite sheet: an end tag does not match its start");
    for (size_t size = 0; size < strlen(as_an_editor_saves); size++) {
        char *cut = strndup(as_an_editor_saves, size);
        assert_int_equal(sheet_of(cut, &own, NULL), LW_INVALID);
        free(cut);
    }
}

static void a_missing_sprite_falls_back_to_its_kind_and_then_to_a_badge(void **state) {
    (void)state;
    lw_sheet *own = NULL;
    assert_int_equal(sheet_of(as_an_editor_saves, &own, NULL), LW_OK);
    assert_string_equal(lw_sheet_id(own, lw_sheet_find(own, "door", "open")), "door");
    assert_string_equal(lw_sheet_id(own, lw_sheet_find(own, "command", "bark")), "command-bark");
    assert_string_equal(lw_sheet_id(own, lw_sheet_find(own, "lava", "hot")), "unknown");
    assert_int_not_equal(lw_sheet_tint(own, lw_sheet_find(own, "hedge", NULL)),
                         lw_sheet_tint(own, lw_sheet_find(own, "grass", NULL)));
    lw_sheet_destroy(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_is_small_plain_and_its_own_atlas),
        cmocka_unit_test(every_hint_names_a_sprite),
        cmocka_unit_test(every_command_and_goal_has_an_icon),
        cmocka_unit_test(every_look_in_play_has_a_sprite_that_shows_its_direction),
        cmocka_unit_test(a_sheet_is_read_however_it_is_laid_out),
        cmocka_unit_test(a_sheet_can_neither_run_script_nor_fetch),
        cmocka_unit_test(a_broken_sheet_is_refused_with_its_line),
        cmocka_unit_test(a_missing_sprite_falls_back_to_its_kind_and_then_to_a_badge),
    };
    return cmocka_run_group_tests(tests, load_sheet, drop_sheet);
}
