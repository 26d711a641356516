/* Tiled maps and LDtk projects that we did not write. */
#include "support/foreign.h"

static char *cellar, *world;

static void assert_cell(const lw_draft *draft, int x, int y, const char *text) {
    const lw_piece *piece = lw_draft_actor(draft, lw_cell_at(x, y));
    piece = piece ? piece : lw_draft_tile(draft, lw_cell_at(x, y));
    assert_string_equal(piece ? piece->text : "void", text);
}

static void flips_groups_templates_and_anchors_are_followed(void **state) {
    lw_draft *draft = test_import(LW_FORMAT_TMX, cellar, NULL);
    /* An arrow to the right: the diagonal flip swaps x and y, and comes before the other two. */
    for (int flips = 0; flips < 8; flips++) {
        assert_string_equal(lw_draft_glyph(draft, lw_cell_at(flips, 0)),
                            flips & 1   ? (flips & 2 ? "^" : "v")
                            : flips & 4 ? "<"
                                        : ">");
    }
    assert_string_equal(lw_draft_get(draft, "loop", 0), "3");
    assert_cell(draft, 0, 1, "player");
    assert_cell(draft, 2, 1, "wall");
    assert_cell(draft, 5, 1, "guard facing=right");
    assert_string_equal(lw_draft_actor(draft, lw_cell_at(4, 2))->option[0], "up");
    assert_cell(draft, 1, 2, "spikes");
    assert_cell(draft, 2, 2, "spikes");
    assert_cell(draft, 3, 2, "floor");
    assert_cell(draft, 7, 2, "void");
    lw_draft_destroy(draft);
}

static void saving_changes_only_the_level(void **state) {
    lw_draft *draft = test_import(LW_FORMAT_TMX, cellar, NULL);
    lw_draft_put(draft, lw_cell_at(3, 1), "wall", NULL, NULL);
    lw_draft_put(draft, lw_cell_at(0, 1), "floor", NULL, NULL);
    lw_draft_put(draft, lw_cell_at(1, 1), NULL, "player", NULL);
    lw_draft_set(draft, "loop", "5", NULL);
    char *steps[] = {test_replaced(cellar, "268435458,0", "268435458,268435458"), NULL, NULL};
    steps[1] = test_replaced(steps[0], "x=\"-7.5\"", "x=\"8.5\"");
    steps[2] = test_replaced(steps[1], "value=\"3\"", "value=\"5\"");
    char *saved = test_export(LW_FORMAT_TMX, cellar, draft, NULL);
    assert_string_equal(saved, steps[2]);
    for (size_t i = 0; i < LW_COUNT_OF(steps); i++) {
        free(steps[i]);
    }
    free(saved);
    lw_draft_destroy(draft);
}

static void mistakes_and_limits_are_named(void **state) {
    static const struct {
        const char *old, *with, *words;
        lw_code code;
    } cases[] = {
        {"orthogonal", "hexagonal", "'hexagonal'", LW_E_UNSUPPORTED},
        {"dungeon.tsx", "lost.tsx", "tileset 'lost.tsx' was not found", LW_E_MISSING},
        {"guard.tx", "lost.tx", "template 'lost.tx'", LW_E_MISSING},
        {"\"spikes\"", "\"spiks\"", "unknown kind 'spiks'", LW_E_UNKNOWN_NAME},
        {"\"false\"", "\"true\"", "'Cobwebs': (0, 0): unknown kind 'dungeon#4'", LW_E_UNKNOWN_NAME},
        {"1,1,1,0\n", "1,1,1\n", "24 tile ids", LW_E_BAD_VALUE},
        {"Ground\" width=\"8\"", "Ground\" width=\"99999\"", "0 to 2048", LW_E_TOO_LARGE},
        {"<map ", "<!DOCTYPE map [<!ENTITY a \"b\">]><map ", "entities", LW_E_TOO_LARGE}};
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        char *text = test_replaced(cellar, cases[i].old, cases[i].with);
        test_assert_refused(LW_FORMAT_TMX, text, NULL, cases[i].code, cases[i].words);
        free(text);
    }
    /* A thousand zero bytes, for a layer of one cell. */
    test_assert_refused(LW_FORMAT_TMJ,
                        "{\"width\":1,\"height\":1,\"tilewidth\":1,\"tileheight\":1,\"layers\":[{"
                        "\"type\":\"tilelayer\",\"width\":1,\"height\":1,\"encoding\":\"base64\","
                        "\"compression\":\"zlib\",\"data\":\"eJxjYBgFo2AUDHcAAAPoAAE=\"}]}",
                        NULL, LW_E_BAD_VALUE, "1 tile ids");
    char deep[400] = "{\"a\":";
    memset(deep + 5, '[', LW_MAX_NESTING);
    memset(deep + 5 + LW_MAX_NESTING, ']', LW_MAX_NESTING);
    deep[strlen(deep)] = '}';
    test_assert_refused(LW_FORMAT_TMJ, deep, NULL, LW_E_TOO_LARGE, "nested");
}

static void a_mapping_names_tiles_and_classes(void **state) {
    lw_mapping *mapping = test_mapping("ticks: 50\nfill: wall\ndungeon#4 = rune\nlava = crumble");
    char *shown = test_replaced(cellar, "\"false\"", "\"true\"");
    char *text = test_replaced(shown, "type=\"spikes\"", "class=\"Lava\"");
    lw_draft *draft = test_import(LW_FORMAT_TMX, text, mapping);
    assert_cell(draft, 0, 0, "rune");
    assert_cell(draft, 1, 2, "crumble");
    assert_string_equal(lw_draft_get(draft, "ticks", 0), "50");
    lw_draft_destroy(draft);
    lw_mapping_destroy(mapping);
    free(text);
    free(shown);
}

static lw_status read_world(void *name) {
    lw_source source = test_source(world, NULL);
    source.level = name;
    lw_draft *draft;
    lw_status status = lw_format_read(LW_FORMAT_LDTK, &source, &draft, NULL);
    lw_draft_destroy(draft);
    return status;
}

static void ldtk_levels_are_read_by_name(void **state) {
    lw_source source = test_source(world, NULL);
    lw_draft *draft;
    source.level = "hall";
    assert_int_equal(lw_format_read(LW_FORMAT_LDTK, &source, &draft, NULL), LW_OK);
    assert_string_equal(lw_draft_get(draft, "budget", 0), "9");
    assert_cell(draft, 1, 0, "wall");
    assert_cell(draft, 2, 0, "conveyor to=left");
    assert_cell(draft, 4, 0, "patrol loop=down,up");
    assert_cell(draft, 2, 1, "crumble");
    assert_cell(draft, 4, 1, lw_draft_tile(draft, lw_cell_at(0, 1))->text);
    lw_draft_destroy(draft);
    source.level = "Cave";
    assert_int_equal(lw_format_read(LW_FORMAT_LDTK, &source, &draft, NULL), LW_OK);
    test_assert_draft(draft, "name: Cave\n\nmap:\n.....\n@..X#\n");

    char *names;
    assert_int_equal(lw_ldtk_level_names(&source, true, &names, NULL), LW_OK);
    assert_string_equal(names, "Hall\nCave\n");
    lw_free(names);
    test_assert_refused(LW_FORMAT_LDTK, world, NULL, LW_E_MISSING, "Hall, Cave, Menu");
    assert_int_equal(read_world("Menu"), LW_INVALID);
    test_each_allocation_failing(read_world, "Hall");
    test_each_allocation_failing(read_world, "Cave");
}

typedef struct sample {
    const char *path;
    lw_format format;
    char *text;
    lw_draft *edited; /* NULL for a format that is not written */
} sample;

static lw_status draft_and_save(void *user) {
    const sample *file = user;
    lw_source source = test_source(file->text, NULL);
    lw_draft *draft = NULL;
    char *text = NULL;
    lw_status status = lw_format_draft_mapping(&(lw_sample){file->format, &source}, 1, &text, NULL);
    lw_free(text);
    text = NULL;
    if (status == LW_OK) {
        status = file->edited ? lw_format_write(file->format, &source, file->edited, &text, NULL)
                              : lw_format_read(file->format, &source, &draft, NULL);
    }
    lw_draft_destroy(draft);
    lw_free(text);
    return status;
}

static void allocations_may_fail(void **state) {
    sample files[] = {{.path = "tests/fuzz/tiled/shapes.tmx", LW_FORMAT_TMX},
                      {.path = "tests/fuzz/tiled/old.tmj", LW_FORMAT_TMJ},
                      {.path = "tests/fuzz/ldtk/fields.ldtk", LW_FORMAT_LDTK}};
    for (sample *file = files; file < files + LW_COUNT_OF(files); file++) {
        file->text = test_read_file(file->path);
        if (file->format != LW_FORMAT_LDTK) {
            file->edited = test_import(file->format, file->text, NULL);
            lw_draft_put_stack(file->edited, lw_cell_at(2, 1), "guard facing=down loop=cw,up + ice",
                               NULL);
            lw_draft_set(file->edited, "solution", "down down", NULL);
        }
        assert_int_equal(draft_and_save(file), LW_OK);
        test_each_allocation_failing(draft_and_save, file);
        lw_draft_destroy(file->edited);
        free(file->text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_groups_templates_and_anchors_are_followed),
        cmocka_unit_test(saving_changes_only_the_level),
        cmocka_unit_test(mistakes_and_limits_are_named),
        cmocka_unit_test(a_mapping_names_tiles_and_classes),
        cmocka_unit_test(ldtk_levels_are_read_by_name),
        cmocka_unit_test(allocations_may_fail),
    };
    cellar = test_read_file("tests/formats/maps/cellar.tmx");
    world = test_read_file("tests/formats/maps/world.ldtk");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(cellar);
    free(world);
    return failures;
}
