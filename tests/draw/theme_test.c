#include "draw/sprites/sheet.h"
#include "loopwright/draw.h"
#include "support/support.h"

#define SQUARE "<svg viewBox='0 0 1 1'><rect width='1' height='1' fill='#123456'/></svg>"

static lw_pack *pack_of(const char *lines) {
    char text[2000];
    snprintf(text, sizeof text, "pack: 1\n%s", lines);
    lw_pack *pack = NULL;
    lw_error error;
    if (lw_pack_read(text, strlen(text), &pack, &error) != LW_OK) {
        fail_msg("%s", error.message);
    }
    return pack;
}

/* The pack holds one asset, "a". */
static lw_theme *theme_of(const char *lines, const void *asset, size_t size) {
    lw_pack *pack = pack_of(lines);
    assert_int_equal(lw_pack_add_asset(pack, "a", asset, size, NULL), LW_OK);
    lw_theme *theme = NULL;
    assert_in_range(lw_theme_load(pack, test_registry(), &theme, NULL), LW_OK, LW_NO);
    lw_pack_destroy(pack);
    return theme;
}

static lw_sheet *sheet_of(const char *lines, const char *svg) {
    lw_theme *theme = theme_of(lines, svg, strlen(svg));
    assert_int_equal(theme->fault_count, 0);
    lw_sheet *sheet = NULL;
    assert_int_equal(lw_sheet_create_themed(test_registry(), theme, &sheet, NULL), LW_OK);
    lw_theme_destroy(theme);
    return sheet;
}

static const lw_sprite_symbol *symbol(const lw_sheet *sheet, const char *name,
                                      const char *variant) {
    return &sheet->symbols[lw_sheet_find(sheet, name, variant)];
}

static size_t read_bytes(const char *path, char *bytes, size_t most) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, most, file);
    fclose(file);
    return size;
}

static void assert_fault(const char *lines, const char *asset, const char *reason) {
    lw_theme *theme = theme_of(lines, asset, strlen(asset));
    if (theme->fault_count != 1 || theme->faults->line != 2 ||
        !strstr(theme->faults->message, reason)) {
        fail_msg("%s: %s", lines, theme->fault_count ? theme->faults->message : "no fault");
    }
    assert_null(theme->sprites);
    lw_theme_destroy(theme);
}

static void names_follow_the_grammar_of_their_sentence(void **state) {
    (void)state;
    static const char *const sentences[][2] = {
        {"The hero is killed by an enemy.", "Pip is killed by a wolf."},
        {"A villager sees 2 villagers", "An ant sees 2 ants"},
        {"Enemies, the gem and gems; gemstones", "Wolves, the berry and berries; gemstones"},
        {"the spikes, a hero", "the thorns, a Pip"},
        {"a wall and the enemy's key", "a gem box and the wolf's key"},
        {"Defeat every enemy.", "Defeat every wolf."},
    };
    lw_theme *theme = theme_of("name: player = Pip\nname: Enemy wolf , wolves\nname: villager=ant\n"
                               "name: gem = berry\nname: spikes = thorns\nname: wall = gem box",
                               "", 0);
    for (size_t i = 0; i < LW_COUNT_OF(sentences); i++) {
        char *text = lw_theme_reword(theme, NULL, sentences[i][0]);
        assert_string_equal(text, sentences[i][1]);
        lw_free(text);
    }
    lw_level *mixed = test_level("map:\n@.eH\n");
    char *text = lw_theme_reword(theme, mixed, "Defeat every enemy; the enemy waits");
    assert_string_equal(text, "Defeat every enemy; the wolf waits");
    lw_free(text);
    lw_level_destroy(mixed);
    lw_theme_destroy(theme);
}

static void a_sprite_behaves_as_the_one_that_it_replaces(void **state) {
    (void)state;
    lw_sheet *sheet = sheet_of("sprite: conveyor = a\nsprite: wall = a\nsprite: door = a\n"
                               "sprite: villager = a\nsprite: gate = a turn=none under=ice",
                               SQUARE);
    assert_true(symbol(sheet, "conveyor", NULL)->rotates);
    assert_int_equal(symbol(sheet, "conveyor", NULL)->links[LW_UNDER],
                     lw_sheet_find(sheet, "floor", NULL));
    assert_false(symbol(sheet, "gate", NULL)->rotates);
    assert_int_equal(symbol(sheet, "gate", NULL)->links[LW_UNDER],
                     lw_sheet_find(sheet, "ice", NULL));
    const lw_sprite_symbol *wall = symbol(sheet, "wall", NULL);
    assert_int_equal(wall->tint, 0x123456);
    assert_int_equal(wall->links[LW_STACKED], LW_NO_SPRITE);
    for (int i = 0; i < wall->alternate_count; i++) {
        assert_int_equal(wall->alternates[i], lw_sheet_find(sheet, "wall", NULL));
    }
    assert_string_equal(symbol(sheet, "door", "open")->id, "door-open");
    assert_non_null(strstr(symbol(sheet, "villager", "stuck")->markup, "href=\"#villager\""));
    assert_non_null(strstr(symbol(sheet, "goal", "rescue")->markup, "href=\"#villager\""));
    lw_sheet_destroy(sheet);
}

static void a_drawing_keeps_its_page_and_its_effects(void **state) {
    (void)state;
    static const char *const kept[][2] = {
        {"<svg width='25.4mm' height='72pt'/>", "viewBox=\"0 0 96 96\""},
        {"<svg viewBox='-1,2 30 10'><g/></svg>",
         "<rect x=\"-1\" y=\"2\" width=\"30\" height=\"10\"/></clipPath></defs><g clip-path="},
        {"<svg><g style='fill:red;fill:color(display-p3 1 0 0)'/></svg>", "fill:red"},
        {"<svg><filter id='f'><feTurbulence seed='3'/></filter></svg>", "<feTurbulence seed"},
        {"<svg><text><textPath href='#p'>Fox</textPath></text></svg>", "Fox</textPath>"}};
    for (size_t i = 0; i < LW_COUNT_OF(kept); i++) {
        lw_sheet *sheet = sheet_of("sprite: player = a", kept[i][0]);
        assert_non_null(strstr(symbol(sheet, "player", NULL)->markup, kept[i][1]));
        lw_sheet_destroy(sheet);
    }
}

static void a_copy_of_our_sheet_changes_no_hint(void **state) {
    (void)state;
    lw_sheet *copy = sheet_of("sheet: a", lw_sprite_sheet()), *ours = sheet_of("", "");
    assert_int_equal(copy->count, ours->count);
    for (size_t i = 0; i < ours->count; i++) {
        const lw_sprite_symbol *a = &copy->symbols[i], *b = &ours->symbols[i];
        assert_memory_equal(a->links, b->links, sizeof a->links);
        assert_memory_equal(a->alternates, b->alternates, sizeof a->alternates);
        assert_memory_equal(a->mark, b->mark, sizeof a->mark);
        assert_true(a->rotates == b->rotates && a->is_plain == b->is_plain);
    }
    lw_sheet_destroy(copy);
    lw_sheet_destroy(ours);
}

static void what_is_wrong_with_a_line_is_named(void **state) {
    (void)state;
    static const char *const faults[][3] = {
        {"sprite: player = b", "", "b: there is no such file"},
        {"sprite: player = a", "", "a: the file is empty"},
        {"sprite: player = a", "GIF89a\x80", "not a PNG, or an SVG"},
        {"sprite: player = a", "<svg>\n<g>\n</svg>", "a: line 3 of the SVG"},
        {"sprite: player = a", "<svg>\n<image href='b.png'/></svg>",
         "line 2 of the SVG: a picture or"},
        {"picture: a", "<svg><style>@import 'b.css';</style></svg>", "reaches outside the file"},
        {"sprite: player = a", "<svg><g id='a'><use href='#a'/></g></svg>", "refers to itself"},
        {"sprite: player = a", "<svg><style>g path{fill:red}</style></svg>", "begins 'g path'"},
        {"sprite: player = a", "<svg><g fill='url(b.svg#c)'/></svg>", "reaches outside the file"},
        {"sprite: player = a", "<svg><g style='fill:odd(1)'/></svg>", "function that is not known"},
        {"sprite: player = a", "<svg><style>@font-face{}</style></svg>", "text into outlines"},
        {"sprite: player = a", "<!DOCTYPE svg [<!ENTITY s 'fill:red'>]><svg><g style='&s;'/></svg>",
         "a style is an entity"},
        {"sprite: playr = a", SQUARE, "did you mean 'player'?"},
        {"sprite: spikes = a", SQUARE, "spikes-down, spikes-rising"},
        {"sprite: wall = a undre=floor", SQUARE, "did you mean 'under'?"},
        {"sprite: wall = a under=flor", SQUARE, "did you mean 'floor'?"},
        {"sprite: wall = a size=8", SQUARE, "only for a PNG"},
        {"sheet: a", SQUARE, "no <symbol"},
        {"name: enmy = wolf", "", "did you mean 'enemy'?"},
        {"colour: acent = #fff", "", "did you mean 'accent'?"},
        {"colour: accent = red;x:url(b)", "", "not a colour"},
        {"sound: wn = none", "", "did you mean 'win'?"},
        {"music: a", SQUARE, "not a WAV, Ogg Vorbis or MP3"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(faults); i++) {
        assert_fault(faults[i][0], faults[i][1], faults[i][2]);
    }
}

static void references_that_multiply_are_refused(void **state) {
    (void)state;
    lw_buffer svg = {0};
    lw_buffer_text(&svg, "<svg><rect id='g0'/>");
    for (int i = 0; i < 30; i++) {
        lw_buffer_format(&svg, "<g id='g%d'><use href='#g%d'/><use href='#g%d'/></g>", i + 1, i, i);
    }
    lw_buffer_text(&svg, "</svg>");
    assert_fault("sprite: player = a", svg.text, "more than 100000 shapes");
    lw_buffer_release(&svg);
}

static void a_file_that_is_cut_short_is_refused(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {"picture: a", PROJECT_FOLDER "/levels/low-tide/art/title.png"},
        {"sound: win = a", PROJECT_FOLDER "/levels/low-tide/sounds/drum.wav"},
        {"music: a", PROJECT_FOLDER "/levels/low-tide/sounds/shore.ogg"}};
    static char bytes[100000];
    for (size_t i = 0; i < LW_COUNT_OF(files); i++) {
        size_t size = read_bytes(files[i][1], bytes, sizeof bytes);
        for (size_t part = 0; part <= 10; part++) {
            lw_theme *theme = theme_of(files[i][0], bytes, size * part / 10);
            assert_int_equal(theme->fault_count, part < 10);
            lw_theme_destroy(theme);
        }
    }
}

static void an_mp3_is_timed_by_its_frames(void **state) {
    (void)state;
    enum { FRAME = 104, FRAMES = 1200, SIZE = FRAME * FRAMES }; /* 32 kbit/s at 44.1 kHz: 31.3 s */
    static uint8_t bytes[SIZE];
    for (size_t at = 0; at < SIZE; at += FRAME) {
        memcpy(bytes + at, (uint8_t[]){0xff, 0xfb, 0x10}, 3);
    }
    lw_theme *theme = theme_of("sound: win = a\nmusic: a", bytes, SIZE);
    assert_int_equal(theme->fault_count, 1);
    assert_string_equal(theme->faults->message, "a: it lasts 32 seconds, and the most is 30");
    assert_string_equal(theme->audio->type, "audio/mpeg");
    lw_theme_destroy(theme);
}

static int lightness(uint32_t colour) {
    return (int)(2 * (colour >> 16) + 7 * (colour >> 8 & 255) + (colour & 255)) / 10;
}

static void text_can_be_read_on_any_background(void **state) {
    (void)state;
    for (unsigned colour = 0; colour < 0x1000; colour += 0x5b) {
        char line[64];
        snprintf(line, sizeof line, "Color: Background #%03X", colour);
        lw_theme *theme = theme_of(line, "", 0);
        assert_true(abs(lightness(theme->colours[LW_COLOUR_TEXT]) -
                        lightness(theme->colours[LW_COLOUR_BACKGROUND])) > 70);
        assert_true(lightness(theme->colours[LW_COLOUR_CHIP]) < 100);
        lw_theme_destroy(theme);
    }
}

static const char themed_bundle[] =
    "; Ours.\nsprite: wall = \"a=b.svg\" turn=rotate\nname: gem = nut\n"
    "colour: text = #abc\nsound: other = none\npicture: ./a\n"
    "level: one.level\n|map:\n|@$#\nforeword: One.\nforeword: Two.\n"
    "asset: a=b.svg\n|PHN2Zy8+\nasset: a\n|PHN2Zy8+\n";

static lw_status draw_bundle(void *text) {
    lw_pack *pack = NULL;
    lw_picture *picture = NULL;
    lw_status status = lw_pack_read(text, strlen(text), &pack, NULL);
    status = status == LW_OK ? lw_draw_pack(pack, test_registry(), 0, &picture, NULL) : status;
    lw_picture_destroy(picture);
    lw_pack_destroy(pack);
    return status;
}

static void a_bundle_keeps_its_theme_and_survives_failed_allocations(void **state) {
    (void)state;
    lw_pack *pack = pack_of(themed_bundle);
    assert_int_equal(lw_pack_set_theme(pack, "picture", NULL, NULL, NULL), LW_OK);
    assert_int_equal(lw_pack_set_theme(pack, "sprite", "WALL", "../a.png", NULL), LW_INVALID);
    char *text = lw_pack_write(pack, true);
    assert_string_equal(text,
                        "pack: 1\n\n; Ours.\nsprite: wall = \"a=b.svg\" turn=rotate\n"
                        "name: gem = nut\ncolour: text = #abc\nsound: other = none\n\nchapter:\n"
                        "level: one.level\n|map:\n|@$#\nforeword: One.\nforeword: Two.\n\n"
                        "asset: a=b.svg\n|PHN2Zy8+\n");
    assert_int_equal(draw_bundle(text), LW_OK);
    test_each_allocation_failing(draw_bundle, text);
    lw_free(text);
    lw_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_follow_the_grammar_of_their_sentence),
        cmocka_unit_test(a_sprite_behaves_as_the_one_that_it_replaces),
        cmocka_unit_test(a_drawing_keeps_its_page_and_its_effects),
        cmocka_unit_test(a_copy_of_our_sheet_changes_no_hint),
        cmocka_unit_test(what_is_wrong_with_a_line_is_named),
        cmocka_unit_test(references_that_multiply_are_refused),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused),
        cmocka_unit_test(an_mp3_is_timed_by_its_frames),
        cmocka_unit_test(text_can_be_read_on_any_background),
        cmocka_unit_test(a_bundle_keeps_its_theme_and_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
