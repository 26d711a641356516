#include "base/buffer.h"
#include "support/support.h"

static const char clean[] = "; A tidy file.\n"
                            "name: Tôt & <b>\n"
                            "loop: 3\n"
                            "budget: 20\n"
                            "commands: up down right cw=2\n"
                            "\n"
                            "map:\n"
                            " @.é\n"
                            "; between rows\n"
                            "\n"
                            "1..p1X\n"
                            "\n"
                            "legend:\n"
                            "é = guard facing=left\n"
                            "; between glyphs\n"
                            "p = patrol loop=down,up + crumble\n"
                            "Z = wall\n";

static lw_draft *draft_of(const char *text) {
    lw_draft *draft;
    assert_int_equal(lw_draft_read(test_registry(), text, strlen(text), &draft, NULL), LW_OK);
    return draft;
}

static void assert_writes(const lw_draft *draft, const char *want) {
    char *text = lw_draft_write(draft);
    assert_string_equal(text, want);
    lw_free(text);
}

static void assert_same_map(const lw_draft *a, const lw_draft *b) {
    assert_int_equal(lw_draft_width(a), lw_draft_width(b));
    assert_int_equal(lw_draft_height(a), lw_draft_height(b));
    for (int i = 0; i < lw_draft_width(a) * lw_draft_height(a) * 2; i++) {
        lw_cell cell = lw_cell_at(i / 2 % lw_draft_width(a), i / 2 / lw_draft_width(a));
        const lw_piece *left = (i % 2 ? lw_draft_actor : lw_draft_tile)(a, cell);
        const lw_piece *right = (i % 2 ? lw_draft_actor : lw_draft_tile)(b, cell);
        assert_string_equal(left ? left->text : "", right ? right->text : "");
    }
}

static void writing_keeps_comments_and_glyphs(void **unused) {
    lw_draft *draft = draft_of(clean);
    lw_draft *copy = lw_draft_copy(draft);
    lw_draft_destroy(draft);
    assert_writes(copy, clean);
    lw_draft_destroy(copy);
}

static void a_file_as_people_type_it_reads_the_same(void **unused) {
    lw_level *want = test_level(clean);
    lw_level *got =
        test_level("\xef\xbb\xbf\r\nNAME :  Tôt & <b> \r\nLoop:3\r\n\r\nbudget : 20\t\r\n"
                   "budget: 20\r\nCommands: Up,\u00a0DOWN,right ,cw = 2,\r\nTicks: None\r\n"
                   " Map : \r\n\r\n  \r\n @.é  \r\r1..p1X\r\n\r\n\r\nLEGEND:\r\n"
                   "  é=Guard  Facing = LEFT\r\np = CRUMBLE+patrol loop=Down, up");
    assert_same_map(lw_level_draft(got), lw_level_draft(want));
    const lw_level_info *a = lw_level_about(got);
    const lw_level_info *b = lw_level_about(want);
    assert_string_equal(a->name, b->name);
    assert_int_equal(a->budget, b->budget);
    assert_int_equal(a->ticks, b->ticks);
    assert_int_equal(a->max_loop, b->max_loop);
    assert_int_equal(a->palette_size, b->palette_size);
    for (int i = 0; i < a->palette_size; i++) {
        assert_ptr_equal(a->palette[i].kind, b->palette[i].kind);
        assert_int_equal(a->palette[i].cost, b->palette[i].cost);
    }
    lw_level_destroy(got);
    lw_level_destroy(want);
}

static void assert_refused(const char *text, lw_code code, int line, int column,
                           const char *advice) {
    lw_level *level;
    lw_error error = {0};
    lw_status status = lw_level_read(test_registry(), text, strlen(text), &level, &error);
    if (status != LW_INVALID || error.code != code || error.line != line ||
        error.column != column || !strstr(error.message, advice)) {
        fail_msg("%.80s\ngave code %d at %d:%d: %s", text, error.code, error.line, error.column,
                 error.message);
    }
    assert_null(level);
}

static void bad_input_has_a_place_a_cause_and_a_fix(void **unused) {
#define MAP "map:\n@e\n"
#define LEGEND "map:\n@p\nlegend:\n"
    static const struct {
        const char *text;
        lw_code code;
        int line, column;
        const char *advice;
    } cases[] = {
        {"", LW_E_MISSING, 1, 1, "no map"},
        {"budgt: 3\n" MAP, LW_E_UNKNOWN_NAME, 1, 1, "did you mean 'budget'?"},
        {"loop 3\n" MAP, LW_E_SYNTAX, 1, 1, "colon"},
        {"#@e#\n", LW_E_SYNTAX, 1, 1, "'map:'"},
        {"loop: 21\n" MAP, LW_E_BAD_VALUE, 1, 7, "1 to 20"},
        {"ticks: 0\n" MAP, LW_E_BAD_VALUE, 1, 8, "'none'"},
        {"budget: 1,000\n" MAP, LW_E_BAD_VALUE, 1, 9, "whole number"},
        {"budget: 99999999999999999999\n" MAP, LW_E_BAD_VALUE, 1, 9, "whole number"},
        {"mode: run\n" MAP, LW_E_BAD_VALUE, 1, 7, "loop or walk"},
        {"loop: 2\nloop: 3\n" MAP, LW_E_DUPLICATE, 2, 1, "line 1"},
        {"commands: up lefft\n" MAP, LW_E_UNKNOWN_NAME, 1, 14, "'left'"},
        {"commands: up cw=-1\n" MAP, LW_E_BAD_VALUE, 1, 14, "cost of cw"},
        {"commands: up up=2\n" MAP, LW_E_DUPLICATE, 1, 14, "twice"},
        {"commands:\n" MAP, LW_E_MISSING, 1, 10, "empty"},
        {"goal: defeet\n" MAP, LW_E_UNKNOWN_NAME, 1, 7, "'defeat'"},
        {"goal: rescue\n" MAP, LW_E_MISSING, 1, 7, "won before it starts"},
        {"solution: up wiat\n" MAP, LW_E_UNKNOWN_NAME, 1, 14, "'wait'"},
        {"requires: cw | portl\n" MAP, LW_E_UNKNOWN_NAME, 1, 16, "'portal'"},
        {"name: \033[2J\n" MAP, LW_E_ENCODING, 1, 7, "control character"},
        {"name: caf\xe9\n" MAP, LW_E_ENCODING, 1, 10, "UTF-8"},
        {MAP "loop: 3\n", LW_E_SYNTAX, 3, 1, "above 'map:'"},
        {MAP "p = wall\n", LW_E_SYNTAX, 3, 1, "'legend:'"},
        {MAP MAP, LW_E_DUPLICATE, 3, 1, "one level"},
        {"map:\n@\te\n", LW_E_SYNTAX, 2, 2, "tab"},
        {"map:\n@e\n.?\n", LW_E_UNKNOWN_NAME, 3, 2, "unknown glyph '?'"},
        {"map:\n.e\n", LW_E_MISSING, 1, 1, "no player"},
        {"map:\n@.\n", LW_E_MISSING, 1, 1, "nothing to do"},
        {"map:\n@e\n;\n.@\n", LW_E_DUPLICATE, 4, 2, "second player"},
        {"map:\n@e1\n", LW_E_BAD_VALUE, 2, 3, "no twin"},
        {"map:\n@e111\n", LW_E_BAD_VALUE, 2, 5, "third"},
        {LEGEND "pp = wall\n", LW_E_SYNTAX, 4, 2, "one glyph"},
        {LEGEND "p = patrl\n", LW_E_UNKNOWN_NAME, 4, 5, "'patrol'"},
        {LEGEND "p = patrol\n", LW_E_MISSING, 4, 5, "loop="},
        {LEGEND "p = patrol loop=up,dwon\n", LW_E_UNKNOWN_NAME, 4, 20, "'down'"},
        {LEGEND "p = guard facng=up\n", LW_E_UNKNOWN_NAME, 4, 11, "'facing'"},
        {LEGEND "p = guard facing=north\n", LW_E_BAD_VALUE, 4, 18, "up, right, down or left"},
        {LEGEND "p = spikes pattern=012\n", LW_E_BAD_VALUE, 4, 20, "0s and 1s"},
        {LEGEND "p = enemy crumble\n", LW_E_SYNTAX, 4, 11, "'+'"},
        {LEGEND "p = wall + exit\n", LW_E_DUPLICATE, 4, 12, "one tile"},
        {LEGEND "p = enemy\np = wall\n", LW_E_DUPLICATE, 5, 1, "line 4"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        assert_refused(cases[i].text, cases[i].code, cases[i].line, cases[i].column,
                       cases[i].advice);
    }
}

static char *repeated(const char *start, const char *part, int count) {
    lw_buffer text = {0};
    lw_buffer_text(&text, start);
    for (int i = 0; i < count; i++) {
        lw_buffer_text(&text, part);
    }
    return lw_buffer_take(&text);
}

static void each_limit_holds_and_one_more_is_refused(void **unused) {
    static const struct {
        const char *start, *part;
        int most, line, column;
    } limits[] = {
        {"map:\n@e", ".", LW_MAX_SIDE - 2, 2, 1},
        {"map:\n@e\n", ".\n", LW_MAX_SIDE - 1, LW_MAX_SIDE + 2, 1},
        {"map:\n@", "e", LW_MAX_ACTORS - 1, 1, 1},
        {"map:\n@e!\nlegend:\n! = spikes pattern=", "1", LW_MAX_RHYTHM, 4, 20},
        {"map:\n@p\nlegend:\np = patrol loop=", "up,", LW_MAX_RHYTHM, 4, 17 + 3 * LW_MAX_RHYTHM},
    };
    for (size_t i = 0; i < LW_COUNT_OF(limits); i++) {
        char *fits = repeated(limits[i].start, limits[i].part, limits[i].most);
        char *past = repeated(limits[i].start, limits[i].part, limits[i].most + 1);
        lw_level_destroy(test_level(fits));
        assert_refused(past, LW_E_TOO_LARGE, limits[i].line, limits[i].column, "most");
        free(fits);
        free(past);
    }
}

static void invented_glyphs_last_up_to_the_channel_limit(void **unused) {
    lw_draft *draft = draft_of("map:\n@e");
    lw_draft_resize(draft, LW_MAX_CHANNELS + 3, 1, 0, 0, NULL);
    for (int i = 0; i <= LW_MAX_CHANNELS; i++) {
        char plate[40];
        snprintf(plate, sizeof plate, "plate channel=c%d", i);
        assert_int_equal(lw_draft_put(draft, lw_cell_at(2 + i, 0), plate, NULL, NULL), LW_OK);
        lw_level *level;
        assert_int_equal(lw_level_create(draft, &level, NULL),
                         i < LW_MAX_CHANNELS ? LW_OK : LW_INVALID);
        lw_level_destroy(level);
    }
    char *text = lw_draft_write(draft);
    lw_draft *read = draft_of(text);
    assert_same_map(read, draft);
    lw_draft_destroy(read);
    lw_free(text);
    lw_draft_destroy(draft);
}

static void edits_use_the_glyphs_that_a_designer_would(void **unused) {
    lw_draft *draft = draft_of("loop: 2\n; why\nmap:\n@..a\nlegend:\na = wall\n");
    assert_int_equal(lw_draft_put(draft, lw_cell_at(1, 0), "PLATE channel=a", NULL, NULL), LW_OK);
    assert_int_equal(lw_draft_put(draft, lw_cell_at(2, 0), NULL, "guard", NULL), LW_OK);
    assert_int_equal(lw_draft_put(draft, lw_cell_at(2, 0), NULL, "guard facing=left", NULL), LW_OK);
    assert_int_equal(lw_draft_put(draft, lw_cell_at(0, 0), "enemy", NULL, NULL), LW_INVALID);
    assert_int_equal(lw_draft_set(draft, "hint", "two\nlines", NULL), LW_INVALID);
    assert_int_equal(lw_draft_set(draft, "Budget", "5", NULL), LW_OK);
    assert_int_equal(lw_draft_set(draft, "loop", "3", NULL), LW_OK);
    assert_writes(draft, "loop: 3\nbudget: 5\n; why\nmap:\n@pga\n\nlegend:\na = wall\n"
                         "p = plate channel=a\ng = guard facing=left\n");
    lw_draft_destroy(draft);
}

static void random_levels_survive_text_and_four_turns(void **unused) {
    for (uint64_t seed = 0; seed < 500; seed++) {
        char *text = test_random_text(seed, RANDOM_ROOMY);
        lw_draft *draft = draft_of(text);
        lw_draft *turned = lw_draft_copy(draft);
        assert_writes(draft, text);
        for (int turn = 0; turn < 4; turn++) {
            assert_int_equal(lw_draft_transform(turned, 1, seed % 2, NULL), LW_OK);
        }
        assert_same_map(turned, draft);
        lw_draft_destroy(turned);
        lw_draft_destroy(draft);
        free(text);
    }
}

static lw_status read_edit_and_write(void *unused) {
    lw_draft *draft;
    lw_level *level = NULL;
    lw_status status = lw_draft_read(test_registry(), clean, strlen(clean), &draft, NULL);
    status =
        status ? status : lw_draft_put(draft, lw_cell_at(2, 0), "gate to=up", "echo loop=up", NULL);
    status = status ? status : lw_draft_add(draft, "requires", "cw|gate", NULL);
    status = status ? status : lw_draft_add(draft, "solution", "up cw", NULL);
    status = status ? status : lw_draft_transform(draft, 1, true, NULL);
    status = status ? status : lw_level_create(draft, &level, NULL);
    char *text = status ? NULL : lw_draft_write(draft);
    status = status || text ? status : LW_STOPPED;
    lw_free(text);
    lw_level_destroy(level);
    lw_draft_destroy(draft);
    return status;
}

static void any_allocation_may_fail(void **unused) {
    test_each_allocation_failing(read_edit_and_write, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writing_keeps_comments_and_glyphs),
        cmocka_unit_test(a_file_as_people_type_it_reads_the_same),
        cmocka_unit_test(bad_input_has_a_place_a_cause_and_a_fix),
        cmocka_unit_test(each_limit_holds_and_one_more_is_refused),
        cmocka_unit_test(invented_glyphs_last_up_to_the_channel_limit),
        cmocka_unit_test(edits_use_the_glyphs_that_a_designer_would),
        cmocka_unit_test(random_levels_survive_text_and_four_turns),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
