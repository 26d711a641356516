#include "support/support.h"

#define LEVEL "name: Caf\xC3\xA9\nmap:\n@......X\n"
/* Version 1, which every release must read. */
#define CODE "1.bmFtZTogQ2Fmw6kKbWFwOgpALv8FWAoAcmlnaHRNKMcq"

static lw_status read_sample(void *link) {
    lw_shared shared;
    lw_status status = lw_share_read(link, strlen(link), &shared, NULL);
    if (status == LW_OK) {
        assert_string_equal(shared.level, LEVEL);
        assert_string_equal(shared.solution, "right");
    }
    lw_shared_release(&shared);
    return status;
}

static lw_status write_sample(void *unused) {
    (void)unused;
    char *code;
    lw_status status = lw_share_write(LEVEL, "right", &code, NULL);
    if (status == LW_OK) {
        assert_string_equal(code, CODE);
    }
    lw_free(code);
    return status;
}

static void the_sample_reads_alone_or_in_a_link(void **state) {
    (void)state;
    assert_int_equal(write_sample(NULL), LW_OK);
    assert_int_equal(read_sample(CODE), LW_OK);
    assert_int_equal(read_sample(" <https://example.org/v1.2/game.html#level/" CODE ">.\r\n"),
                     LW_OK);
    test_each_allocation_failing(read_sample, CODE);
    test_each_allocation_failing(write_sample, NULL);
}

static void every_cut_or_changed_code_is_refused(void **state) {
    (void)state;
    for (size_t i = 0; i + 1 < sizeof CODE; i++) {
        char cut[] = CODE, changed[] = CODE;
        cut[i] = 0;
        changed[i] = changed[i] < 'a' ? 'z' : 'A';
        assert_int_equal(read_sample(cut), LW_INVALID);
        assert_int_equal(read_sample(changed), LW_INVALID);
    }
    lw_shared shared;
    lw_error error;
    lw_share_read("2.AAAA", 6, &shared, &error);
    assert_int_equal(error.code, LW_E_UNSUPPORTED);
}

static size_t round_trip(const char *text) {
    char *code;
    lw_shared shared;
    assert_int_equal(lw_share_write(text, NULL, &code, NULL), LW_OK);
    size_t size = strlen(code);
    assert_int_equal(lw_share_read(code, size, &shared, NULL), LW_OK);
    assert_string_equal(shared.level, text);
    assert_string_equal(shared.solution, "");
    lw_shared_release(&shared);
    lw_free(code);
    return size;
}

static void levels_come_back_whole_up_to_the_limit(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        char *text = test_random_text(seed, RANDOM_ROOMY);
        round_trip(text);
        free(text);
    }
    char *wide = calloc(LW_MAX_SHARED_TEXT + 1, 1), *code;
    memset(wide, '.', LW_MAX_SHARED_TEXT);
    assert_int_equal(lw_share_write(wide, NULL, &code, NULL), LW_INVALID);
    assert_true(round_trip(wide + 1) < LW_MAX_SHARED_TEXT / 50);
    free(wide);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_reads_alone_or_in_a_link),
        cmocka_unit_test(every_cut_or_changed_code_is_refused),
        cmocka_unit_test(levels_come_back_whole_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
