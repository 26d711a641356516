#include "support/foreign.h"

#define HEAD "[gd_resource format=3]\n[resource]\n"

static char *yard;
static lw_mapping *yard_mapping;

static void put(lw_draft *draft, int x, int y, const char *tile, const char *actor) {
    assert_int_equal(lw_draft_put(draft, lw_cell_at(x, y), tile, actor, NULL), LW_OK);
}

/* Asserts that saving the draft over the yard makes just these replacements, and destroys it. */
static void assert_saved(lw_draft *draft, const char *const changes[][2]) {
    char *wanted = strdup(yard);
    for (; (*changes)[0]; changes++) {
        char *next = test_replaced(wanted, (*changes)[0], (*changes)[1]);
        free(wanted);
        wanted = next;
    }
    char *saved = test_export(LW_FORMAT_TRES, yard, draft, yard_mapping);
    assert_string_equal(saved, wanted);
    free(saved);
    free(wanted);
    lw_draft_destroy(draft);
}

static lw_draft *read_yard(void) {
    return test_import(LW_FORMAT_TRES, yard, yard_mapping);
}

static void omitted_properties_come_from_the_scripts(void **state) {
    lw_draft *draft = read_yard();
    assert_string_equal(lw_draft_get(draft, "name", 0), "The [b]yard[/b]; #1");
    assert_string_equal(lw_draft_get(draft, "ticks", 0), "100");
    assert_true(lw_draft_width(draft) == 6 && lw_draft_height(draft) == 4);
    assert_string_equal(lw_draft_actor(draft, lw_cell_at(1, 1))->text, "player");
    assert_string_equal(lw_draft_tile(draft, lw_cell_at(0, 0))->text, "conveyor to=right");
    assert_string_equal(lw_draft_tile(draft, lw_cell_at(2, 1))->text, "wall");
    assert_ptr_equal(lw_draft_tile(draft, lw_cell_at(0, 3)),
                     lw_draft_tile(draft, lw_cell_at(5, 0)));
    assert_saved(draft, (const char *const[][2]){{0}});
}

static void moved_spawns_keep_their_other_properties(void **state) {
    lw_draft *draft = read_yard();
    put(draft, 4, 2, "floor", NULL);
    put(draft, 3, 2, NULL, "enemy");
    put(draft, 4, 0, lw_draft_tile(draft, lw_cell_at(5, 0))->text, NULL);
    put(draft, 5, 0, "floor", NULL);
    put(draft, 1, 1, "floor", NULL);
    put(draft, 1, 2, NULL, "player");
    assert_saved(draft,
                 (const char *const[][2]){{"Vector2i(4, 2)", "Vector2i(3, 2)"},
                                          {"Vector2i(5, 0)", "Vector2i(4, 0)"},
                                          {"Vector2i(5, 0)", "Vector2i(4, 0)"},
                                          {"]\n}\n", "]\n}\nplayer_start = Vector2i(1, 2)\n"},
                                          {0}});
}

static void spawns_are_copied_made_and_removed(void **state) {
    lw_draft *draft = read_yard();
    put(draft, 3, 1, "wall", NULL);
    put(draft, 0, 0, "floor", NULL);
    put(draft, 5, 3, NULL, "patrol loop=up,down");
    assert_saved(draft,
                 (const char *const[][2]){
                     {"load_steps=12", "load_steps=14"},
                     {"id=\"4_enemy\"]", "id=\"4_enemy\"]\n[ext_resource type=\"Script\" "
                                         "path=\"res://scripts/patrol_spawn.gd\" id=\"1_lw\"]"},
                     {"[sub_resource type=\"Resource\" id=\"Resource_belt\"]\n"
                      "script = ExtResource(\"2_tile\")\ntype = 5\n\n",
                      ""},
                     {"[resource]",
                      "[sub_resource type=\"Resource\" id=\"Resource_lw2\"]\n"
                      "script = ExtResource(\"2_tile\")\nposition = Vector2i(3, 1)\nvariant = 3\n\n"
                      "[sub_resource type=\"Resource\" id=\"Resource_lw3\"]\n"
                      "script = ExtResource(\"1_lw\")\nmoves = [Vector2i(0, -1), Vector2i(0, 1)]\n"
                      "position = Vector2i(5, 3)\n\n[resource]"},
                     {"SubResource(\"Resource_belt\"), ", ""},
                     {"_moss\")", "_moss\"), SubResource(\"Resource_lw2\")"},
                     {"_foe\")", "_foe\"), SubResource(\"Resource_lw3\")"},
                     {0}});
}

static void what_the_mapping_cannot_hold_is_refused(void **state) {
    lw_source source = test_source(yard, yard_mapping);
    lw_draft *draft = read_yard();
    lw_error error;
    char *text;
    lw_draft_set(draft, "hint", "Go round", NULL);
    assert_int_equal(lw_tres_write(&source, draft, &text, &error), LW_INVALID);
    assert_non_null(strstr(error.message, "'hint'"));
    put(draft, 3, 0, "rune", NULL);
    assert_int_equal(lw_tres_write(&source, draft, &text, &error), LW_INVALID);
    assert_non_null(strstr(error.message, "'rune' at (3, 0)"));
    lw_draft_destroy(draft);
}

/* Each holds the map "@#" over "..", and then has its wall moved down. */
static void every_layout_reads_and_saves(void **state) {
    static const char *const cases[][3] = {
        {"rows: map\n# = wall\n. = floor\n", "PackedStringArray(\".#\", \"..\")",
         "PackedStringArray(\"..\", \".#\")"},
        {"rows: map\n= = wall\n\" \" = nothing\n", "\" =\n  \"", "\"  \n =\""},
        {"grid: map\n0 = floor\n7 = wall\n", "PoolIntArray( 0, 7, ; top\n0, 0 )",
         "PoolIntArray( 0, 0, ; top\n0, 7 )"},
        {"grid: map\n0 = floor\n7 = wall\n", "PackedByteArray(\"AAcAAA==\")",
         "PackedByteArray(0, 0, 0, 7)"},
        {"grid: map\nair = nothing\n", "[[&\"air\", &\"wall\"], [&\"air\", &\"air\"],]", NULL},
        {"dictionary: map\n(2,5) = wall\n",
         "Dictionary[Vector2i, Vector2i]({\nVector2i(1, 0): Vector2i(2, 5)\n})",
         "Dictionary[Vector2i, Vector2i]({\nVector2i(1, 1): Vector2i(2, 5)\n})"},
        {"cells: map = wall\n", "PackedVector2Array(1, 0)", "PackedVector2Array(1, 1)"},
        {"spawns: map\ncell: x, y\nkind: is\nrock = wall\n",
         "[{\"x\": 1, \"y\": 0.0, \"is\": \"rock\", \"hp\": nan}]",
         "[{\"x\": 1, \"y\": 1.0, \"is\": \"rock\", \"hp\": nan}]"}};
    lw_draft *moved = test_draft("map:\n@.\n.#\n");
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        char text[3][300];
        snprintf(text[0], sizeof *text, "size: {side}\ncells: start = player\n%s", cases[i][0]);
        for (int j = 1; j < 3 && cases[i][j]; j++) {
            snprintf(text[j], sizeof *text, HEAD "side = 2\nstart = Vector2( 0, 0 )\nmap = %s",
                     cases[i][j]);
        }
        lw_mapping *mapping = test_mapping(text[0]);
        test_assert_draft(test_import(LW_FORMAT_TRES, text[1], mapping), "map:\n@#\n..\n");
        if (cases[i][2]) {
            char *saved = test_export(LW_FORMAT_TRES, text[1], moved, mapping);
            assert_string_equal(saved, text[2]);
            free(saved);
        }
        lw_mapping_destroy(mapping);
    }
    lw_draft_destroy(moved);
}

static void defaults_are_worked_out_or_refused(void **state) {
    static const char *const cases[][2] = {
        {"@export var n := 1_2 # twelve", "12"},
        {"const A = B\nconst B: int = 7\n@export var n: int = A:\n\tset(v):\n\t\tn = v", "7"},
        {"enum {A = 2, B}\nexport(int) var n = B setget set_n", "3"},
        {"@export var n: int = 1\nfunc _init(p_n = 9):\n\tn = p_n", "9"},
        {"'''\nvar n = 5\n'''\n@export var n: int\nfunc f():\n\tvar n = 6", "0"},
        {"@export var n := 1\nfunc _init():\n\tf()\nfunc f(): pass\nfunc g():\n\tn = 2", "1"},
        {"@export var n := 1\nfunc g(): n = 2\nfunc _init():\n\tf()\nfunc f():\n\tself.g()", NULL},
        {"@export var n: int = 2 + 3", NULL},
        {"@export var n: int = randi()", NULL},
        {"const A = A\n@export var n: int = A", NULL},
        {"@export var n: int = 1\nfunc _init():\n\tif hard:\n\t\tn = 2", NULL}};
    lw_mapping *mapping = test_mapping("budget: {n}\ncells: walls = wall");
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "[gd_resource]\n[sub_resource type=\"GDScript\" id=1]\nscript/source = \"%s\"\n"
                 "[resource]\nscript = SubResource(1)\nwalls = []",
                 cases[i][0]);
        if (cases[i][1]) {
            lw_draft *draft = test_import(LW_FORMAT_TRES, text, mapping);
            assert_string_equal(lw_draft_get(draft, "budget", 0), cases[i][1]);
            lw_draft_destroy(draft);
        } else {
            test_assert_refused(LW_FORMAT_TRES, text, mapping, LW_E_MISSING, "'n' is not known");
        }
    }
    lw_mapping_destroy(mapping);
}

static void a_kind_may_be_another_resource(void **state) {
    static const char text[] = "[gd_resource format=3]\n"
                               "[ext_resource path=\"res://tiles/rock.tres\" id=\"1\"]\n"
                               "[resource]\nmap = {Vector2i(0, 0): ExtResource(\"1\")}\n";
    lw_mapping *mapping =
        test_mapping("size: 2 1\ndictionary: map\nrock = wall\nres://tiles/door.tres = exit");
    lw_draft *draft = test_import(LW_FORMAT_TRES, text, mapping);
    put(draft, 1, 0, "exit", NULL);
    char *saved = test_export(LW_FORMAT_TRES, text, draft, mapping);
    assert_non_null(strstr(saved, "path=\"res://tiles/door.tres\" id=\"1_lw\"]"));
    test_assert_draft(draft, "map:\n#X\n");
    free(saved);
    lw_mapping_destroy(mapping);
}

static void mistakes_are_named(void **state) {
    static const struct {
        const char *old, *with, *words;
        lw_code code;
    } cases[] = {{"type = 6", "type = 9", "unknown kind '9'", LW_E_UNKNOWN_NAME},
                 {"Vector2i(2, 1)", "Vector2i(6, 1)", "outside the map", LW_E_BAD_VALUE},
                 {"Vector2i(2, 1)", "Vector2(2.5, 1)", "whole numbers", LW_E_BAD_VALUE},
                 {"scripts/map_data.gd", "gone.gd", "res://gone.gd could not", LW_E_MISSING},
                 {"format=3", "format=9", "format 9", LW_E_UNSUPPORTED},
                 {"#1\"", "#1", "expected", LW_E_SYNTAX}};
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        char *text = test_replaced(yard, cases[i].old, cases[i].with);
        test_assert_refused(LW_FORMAT_TRES, text, yard_mapping, cases[i].code, cases[i].words);
        free(text);
    }
    test_assert_refused(LW_FORMAT_TRES, yard, NULL, LW_E_MISSING, "needs a mapping");
    char deep[300] = HEAD "a = ";
    memset(deep + strlen(deep), '[', LW_MAX_NESTING + 1);
    test_assert_refused(LW_FORMAT_TRES, deep, NULL, LW_E_TOO_LARGE, "nested");
}

static lw_status draft_and_read(void *user) {
    lw_source source = test_source(yard, NULL);
    char *text;
    lw_mapping *mapping = NULL;
    lw_status status = lw_mapping_draft(&source, &text, NULL);
    if (status == LW_OK) {
        status = lw_mapping_read(test_registry(), text, strlen(text), &mapping, NULL);
    }
    lw_mapping_destroy(mapping);
    lw_free(text);
    return status;
}

static void a_drafted_mapping_needs_only_its_open_kinds(void **state) {
    lw_source source = test_source(yard, NULL);
    char *text;
    assert_int_equal(lw_mapping_draft(&source, &text, NULL), LW_OK);
    lw_mapping *open = test_mapping(text);
    test_assert_refused(LW_FORMAT_TRES, yard, open, LW_E_MISSING, "leaves 'MOSS' open");
    char *finished = test_replaced(text, "MOSS = ?", "MOSS = nothing\nticks: 100");
    lw_mapping *mapping = test_mapping(finished);
    assert_saved(test_import(LW_FORMAT_TRES, yard, mapping), (const char *const[][2]){{0}});
    test_each_allocation_failing(draft_and_read, NULL);
    lw_mapping_destroy(mapping);
    lw_mapping_destroy(open);
    free(finished);
    free(text);
}

static void a_draft_covers_what_the_sample_does_not_use(void **state) {
    char *sample = test_replaced(yard, "entity_spawns =", "unused =");
    lw_source source = test_source(sample, NULL);
    char *text;
    assert_int_equal(lw_mapping_draft(&source, &text, NULL), LW_OK);
    const char *layer = strstr(text, "spawns: entity_spawns\ncell: position\n");
    assert_non_null(layer);
    assert_non_null(strstr(layer, "patrol_spawn.gd = patrol loop={moves}\n"));
    free(text);
    free(sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(omitted_properties_come_from_the_scripts),
        cmocka_unit_test(moved_spawns_keep_their_other_properties),
        cmocka_unit_test(spawns_are_copied_made_and_removed),
        cmocka_unit_test(what_the_mapping_cannot_hold_is_refused),
        cmocka_unit_test(every_layout_reads_and_saves),
        cmocka_unit_test(defaults_are_worked_out_or_refused),
        cmocka_unit_test(a_kind_may_be_another_resource),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_drafted_mapping_needs_only_its_open_kinds),
        cmocka_unit_test(a_draft_covers_what_the_sample_does_not_use),
    };
    char *rules = test_read_file("tests/formats/game/levels/loopwright.mapping");
    yard = test_read_file("tests/formats/game/levels/yard.tres");
    yard_mapping = test_mapping(rules);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    lw_mapping_destroy(yard_mapping);
    free(yard);
    free(rules);
    return failures;
}
