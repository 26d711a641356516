#include "support/support.h"

static const char *const pinned = "tests/fuzz/pack/version1.pack";

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static lw_pack *read_pack(const char *text) {
    lw_pack *pack;
    assert_int_equal(lw_pack_read(text, strlen(text), &pack, NULL), LW_OK);
    return pack;
}

static void expect_text(const lw_pack *pack, bool bundled, const char *expected) {
    char *text = lw_pack_write(pack, bundled);
    assert_string_equal(text, expected);
    lw_free(text);
}

static void version_one_is_read_and_written_unchanged(void **unused) {
    char *text = test_read_file(pinned);
    lw_pack *pack = read_pack(text);
    lw_pack_info info = lw_pack_about(pack);
    assert_string_equal(info.title, "Two Rooms");
    assert_string_equal(info.intro, "First paragraph.\nSecond paragraph.");
    assert_string_equal(info.ending, "The end.");
    assert_int_equal(info.chapter_count, 2);
    assert_int_equal(info.level_count, 2);
    assert_string_equal(lw_pack_chapter(pack, 0).text, "Mind the step.\nIt is a small one.");
    assert_int_equal(lw_pack_chapter(pack, 1).first, 2);
    assert_string_equal(lw_pack_level(pack, 0).text, "name: Hall\n\nmap:\n @.X\n");
    assert_int_equal(lw_pack_level(pack, 1).line, 18);
    assert_int_equal(lw_pack_find(pack, "more/attic.level"), 1);
    assert_null(lw_pack_level(pack, 2).file);
    expect_text(pack, true, text);

    lw_level *level;
    lw_error error;
    assert_int_equal(lw_pack_load(pack, 1, test_registry(), &level, &error), LW_INVALID);
    assert_int_equal(error.code, LW_E_MISSING);
    assert_int_equal(lw_pack_load(pack, 0, test_registry(), &level, &error), LW_OK);
    assert_int_equal(lw_level_about(level)->width, 4);
    lw_level_destroy(level);
    lw_pack_destroy(pack);
    free(text);
}

static void text_as_people_save_it_is_tidied(void **unused) {
    char *text = test_read_file("tests/fuzz/pack/windows.pack");
    lw_pack *pack = read_pack(text);
    expect_text(pack, true,
                BYTE_ORDER_MARK
                "pack: 1\r\n\r\nchapter:\r\nlevel: a b/c.level\r\n|map:\r\n|@e\r\n");
    expect_text(pack, false, BYTE_ORDER_MARK "pack: 1\r\n\r\nchapter:\r\nlevel: a b/c.level\r\n");
    lw_pack_destroy(pack);
    free(text);
}

static void mistakes_have_a_code_and_a_line(void **unused) {
    static const struct {
        const char *text;
        lw_code code;
        int line;
    } cases[] = {
        {"", LW_E_MISSING, 0},
        {"name: A level\n", LW_E_MISSING, 1},
        {"pack: 2\n", LW_E_UNSUPPORTED, 1},
        {"pack: Cellars\n", LW_E_BAD_VALUE, 1},
        {"pack: 1\nlevl: a.level\n", LW_E_UNKNOWN_NAME, 2},
        {"pack: 1\na.level\n", LW_E_SYNTAX, 2},
        {"pack: 1\ntext: Too soon.\n", LW_E_SYNTAX, 2},
        {"pack: 1\n|map:\n", LW_E_SYNTAX, 2},
        {"pack: 1\ntitle: A\ntitle: B\n", LW_E_DUPLICATE, 3},
        {"pack: 1\nlevel: a\n|map:\nlevel: ./a\n", LW_E_DUPLICATE, 4},
        {"pack: 1\nlevel:\n", LW_E_MISSING, 2},
        {"pack: 1\nlevel: ../a.level\n", LW_E_BAD_VALUE, 2},
        {"pack: 1\nlevel: b\\..\\..\\a.level\n", LW_E_BAD_VALUE, 2},
        {"pack: 1\nlevel: /a.level\n", LW_E_BAD_VALUE, 2},
        {"pack: 1\nlevel: C:\\a.level\n", LW_E_BAD_VALUE, 2},
        {"pack: 1\ntitle: \xff\n", LW_E_ENCODING, 2},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_pack *pack;
        lw_error error;
        assert_int_equal(lw_pack_read(cases[i].text, strlen(cases[i].text), &pack, &error),
                         LW_INVALID);
        assert_null(pack);
        assert_int_equal(error.code, cases[i].code);
        assert_int_equal(error.line, cases[i].line);
    }
}

static void levels_and_chapters_can_be_arranged(void **unused) {
    lw_pack *pack = read_pack("pack: 1\nchapter: A\nlevel: a\nlevel: b\nchapter: B\nlevel: c\n");
    assert_int_equal(lw_pack_move_level(pack, 0, 0, LW_PACK_END, NULL), LW_OK);
    assert_int_equal(lw_pack_move_level(pack, 2, 0, 1, NULL), LW_OK);
    assert_int_equal(lw_pack_add_level(pack, 1, 0, "d", NULL, NULL), LW_OK);
    assert_int_equal(lw_pack_add_chapter(pack, 1, "Two\nlines", NULL), LW_OK);
    assert_int_equal(lw_pack_move_chapter(pack, 2, 0, NULL), LW_OK);
    assert_int_equal(lw_pack_set_chapter(pack, 2, "text", " x \r\n\r\nlevel: y", NULL), LW_OK);
    const char *arranged = "pack: 1\n\nchapter: B\nlevel: d\n\nchapter: A\nlevel: b\nlevel: c\n"
                           "level: a\n\nchapter: Two lines\ntext: x\ntext: level: y\n";
    expect_text(pack, true, arranged);

    assert_int_equal(lw_pack_add_level(pack, 0, 0, "a", NULL, NULL), LW_INVALID);
    assert_int_equal(lw_pack_move_level(pack, 1, 1, 3, NULL), LW_INVALID);
    assert_int_equal(lw_pack_remove_chapter(pack, 3, NULL), LW_INVALID);
    assert_int_equal(lw_pack_set(pack, "colour", "red", NULL), LW_INVALID);
    expect_text(pack, true, arranged);

    assert_int_equal(lw_pack_remove_level(pack, 0, NULL), LW_OK);
    assert_int_equal(lw_pack_remove_chapter(pack, 1, NULL), LW_OK);
    assert_int_equal(lw_pack_about(pack).level_count, 0);
    lw_pack_destroy(pack);
}

static void too_many_levels_are_refused(void **unused) {
    lw_pack *pack = lw_pack_create();
    lw_error error = {0};
    for (int i = 0; i <= LW_MAX_PACK_LEVELS; i++) {
        char file[16];
        snprintf(file, sizeof file, "%d", i);
        lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, file, NULL, &error);
    }
    assert_int_equal(error.code, LW_E_TOO_LARGE);
    assert_int_equal(lw_pack_about(pack).level_count, LW_MAX_PACK_LEVELS);
    lw_pack_destroy(pack);
}

static lw_status read_and_write(void *text) {
    lw_pack *pack;
    lw_status status = lw_pack_read(text, strlen(text), &pack, NULL);
    char *written = status == LW_OK ? lw_pack_write(pack, true) : NULL;
    if (written) {
        assert_string_equal(written, text);
    } else if (status == LW_OK) {
        status = LW_STOPPED;
    }
    lw_free(written);
    lw_pack_destroy(pack);
    return status;
}

static void failed_allocations_lose_nothing(void **unused) {
    char *text = test_read_file(pinned);
    test_each_allocation_failing(read_and_write, text);
    free(text);
}

static void names_can_change_without_losing_the_old(void **state) {
    static const char text[] =
        BYTE_ORDER_MARK "pack: 1\r\ntitle: Old\r\n; Easy.\r\nlevel: a.level\r\n";
    lw_pack *pack, *again;
    assert_int_equal(lw_pack_read(text, strlen(text), &pack, NULL), LW_OK);
    lw_pack_set(pack, "title", "New", NULL);
    lw_pack_set(pack, "title", "Newer", NULL);
    lw_pack_rename_level(pack, 0, "b.level", NULL);
    assert_int_equal(lw_pack_rename_level(pack, 0, "../c.level", NULL), LW_INVALID);
    char *written = lw_pack_write(pack, false);
    assert_string_equal(written,
                        BYTE_ORDER_MARK "pack: 1\r\ntitle: Newer\r\nid: Old\r\n\r\nchapter:\r\n"
                                        "; Easy.\r\nlevel: b.level\r\nwas: a.level\r\n");
    assert_int_equal(lw_pack_read(written, strlen(written), &again, NULL), LW_OK);
    assert_string_equal(lw_pack_identity(again), "Old");
    assert_int_equal(lw_pack_trace(again, "a.level"), 0);
    lw_free(written);
    lw_pack_destroy(again);
    lw_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_can_change_without_losing_the_old),
        cmocka_unit_test(version_one_is_read_and_written_unchanged),
        cmocka_unit_test(text_as_people_save_it_is_tidied),
        cmocka_unit_test(mistakes_have_a_code_and_a_line),
        cmocka_unit_test(levels_and_chapters_can_be_arranged),
        cmocka_unit_test(too_many_levels_are_refused),
        cmocka_unit_test(failed_allocations_lose_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
