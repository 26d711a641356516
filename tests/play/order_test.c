/* Optional levels, and what opens what. */
#include "base/random.h"
#include "support/support.h"

/* Levels are named by one letter. */
static lw_pack *read_pack(const char *lines) {
    char text[1000];
    snprintf(text, sizeof text, "pack: 1\n%s", lines);
    lw_pack *pack;
    assert_int_equal(lw_pack_read(text, strlen(text), &pack, NULL), LW_OK);
    return pack;
}

static lw_save *having_solved(const char *letters) {
    char text[1000] = "progress: 1\n";
    for (; *letters; letters++) {
        snprintf(text + strlen(text), 40, "level: %c\nshortest: 1 up\n", *letters);
    }
    lw_save *save;
    assert_int_equal(lw_save_read("", text, strlen(text), &save, NULL), LW_OK);
    return save;
}

static void expect(const lw_pack *pack, const char *solved, const char *also_open, char next) {
    lw_save *save = having_solved(solved);
    bool open[26];
    lw_save_open_levels(save, pack, open);
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        char letter = *lw_pack_level(pack, i).file;
        assert_int_equal(open[i], strchr(solved, letter) || strchr(also_open, letter));
    }
    int found = lw_save_next(save, pack, -1);
    assert_int_equal(found < 0 ? '.' : *lw_pack_level(pack, found).file, next);
    lw_save_destroy(save);
}

static void a_side_path_opens_level_by_level_and_holds_nothing_up(void **unused) {
    lw_pack *pack = read_pack("level: a\nlevel: x\noptional: yes\nlevel: y\nOptional: YES\n"
                              "level: b\nlevel: c\nlevel: d\nlevel: e\n");
    expect(pack, "", "abc", 'a');
    expect(pack, "b", "acd", 'a');
    expect(pack, "a", "xbcd", 'b');
    expect(pack, "ax", "ybcd", 'b');
    expect(pack, "abcde", "x", '.');
    expect(pack, "y", "abc", 'a');
    lw_save *save = having_solved("axq");
    assert_int_equal(lw_save_onward(save, pack, 0, false), 3);
    assert_int_equal(lw_save_onward(save, pack, 1, false), 2);
    assert_int_equal(lw_save_gone(save, pack), 1);
    lw_save_destroy(save);
    lw_pack_destroy(pack);
}

static void needs_shut_a_stretch_and_branches_stay_apart(void **unused) {
    lw_pack *pack = read_pack("level: a\nlevel: s\noptional: yes\nneeds: z\n"
                              "level: b\nneeds: a\nlevel: c\nlevel: d\nlevel: e\n"
                              "level: f\nneeds: \".\\a\"\nlevel: g\n"
                              "level: z\nenough: 1\nneeds: e\nneeds: g\nlevel: t\nenough: 0\n");
    assert_int_equal(lw_pack_check_order(pack, NULL), LW_OK);
    expect(pack, "", "at", 'a');
    expect(pack, "a", "bcdfgt", 'b');
    expect(pack, "ag", "bcdfzt", 'b');
    expect(pack, "agz", "sbcdft", 'b');
    expect(pack, "c", "abdt", 'a');
    char text[100];
    lw_pack_describe_needs(pack, 8, text, sizeof text);
    assert_string_equal(text, "Opens after any 1 of levels 6 and 8");
    lw_pack_destroy(pack);
}

static void optional_levels_come_next_when_some_must_be_solved(void **unused) {
    lw_pack *pack = read_pack("level: a\nlevel: x\noptional: yes\nlevel: y\noptional: yes\n"
                              "needs: a\nlevel: b\nneeds: x\nneeds: y\nenough: 1\n");
    assert_int_equal(lw_pack_check_order(pack, NULL), LW_OK);
    expect(pack, "a", "xy", 'x');
    expect(pack, "ay", "xb", 'b');
    lw_save *save = having_solved("ax");
    assert_int_equal(lw_save_onward(save, pack, 1, false), 3);
    lw_save_destroy(save);
    lw_pack_destroy(pack);

    pack =
        read_pack("level: a\nlevel: s\noptional: yes\nlevel: x\noptional: yes\nneeds: a\n"
                  "level: y\noptional: yes\nneeds: a\nlevel: b\nneeds: x\nneeds: y\nenough: 1\n");
    expect(pack, "a", "sxy", 'x');
    lw_pack_destroy(pack);
}

static void mistakes_have_a_line_and_a_reason(void **unused) {
    static const struct {
        const char *text;
        int line;
        const char *reason;
    } cases[] = {
        {"pack: 1\nneeds: a\n", 2, "belongs under"},
        {"pack: 1\nlevel: a\nchapter: B\noptional: yes\n", 4, "belongs under"},
        {"pack: 1\nlevel: a\noptional: b.level\n", 3, "yes or no"},
        {"pack: 1\nlevel: attic\nlevel: b\nneeds: atic\n", 4, "did you mean 'attic'"},
        {"pack: 1\nlevel: a\nneeds: a\n", 3, "itself"},
        {"pack: 1\nlevel: a\nlevel: b\nneeds: a\nneeds: a\n", 5, "twice"},
        {"pack: 1\nlevel: a\nlevel: b\nenough: 2\nneeds: a\n", 4, "only 1"},
        {"pack: 1\nlevel: a\nenough: some\n", 3, "a number"},
        {"pack: 1\nlevel: a\nlevel: b\nneeds: c\nlevel: c\n", 3, "'b' never opens: it needs 'c'"},
        {"pack: 1\nlevel: a\nneeds: b\nlevel: b\nneeds: a\n", 2, "never opens"},
        {"pack: 1\nlevel: a\nlevel: x\noptional: yes\nlevel: b\nneeds: x\n", 5, "optional 'x'"},
        {"pack: 1\nlevel: a\noptional: yes\n", 2, "every level"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_pack *pack;
        lw_error error;
        lw_status status = lw_pack_read(cases[i].text, strlen(cases[i].text), &pack, &error);
        assert_int_equal(status == LW_OK ? lw_pack_check_order(pack, &error) : status, LW_INVALID);
        assert_int_equal(error.line, cases[i].line);
        assert_non_null(strstr(error.message, cases[i].reason));
        lw_pack_destroy(pack);
    }
}

static void edit_at_random(lw_pack *pack, lw_random *random, char fresh) {
    lw_pack_info info = lw_pack_about(pack);
    int level = lw_random_below(random, info.level_count);
    int chapter = lw_random_below(random, info.chapter_count);
    int place = lw_random_below(random, 2);
    switch (lw_random_below(random, 9) / 2) {
    case 0:
        lw_pack_add_level(pack, chapter, place, (char[]){fresh, 0}, NULL, NULL);
        break;
    case 1:
        lw_pack_move_level(pack, level, chapter, place, NULL);
        break;
    case 2:
        lw_pack_move_chapter(pack, chapter, place, NULL);
        break;
    case 3:
        lw_pack_remove_level(pack, level, NULL);
        break;
    default:
        lw_pack_remove_chapter(pack, chapter, NULL);
    }
}

static void needs_follow_their_levels_through_any_edits(void **unused) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        lw_random random = {seed};
        lw_pack *pack = read_pack("level: a\nlevel: b\nchapter:\nlevel: c\nlevel: z\nneeds: a\n"
                                  "needs: c\nneeds: e\nenough: 2\nchapter:\nlevel: d\nlevel: e\n");
        for (int fresh = 'f'; fresh < 'l'; fresh++) {
            edit_at_random(pack, &random, (char)fresh);
        }
        char *text = lw_pack_write(pack, false);
        lw_pack_destroy(pack);
        pack = read_pack(text);
        lw_needs needs = lw_pack_level(pack, lw_pack_find(pack, "z")).needs;
        int left = 0;
        for (const char *letter = "ace"; needs.enough && *letter; letter++) {
            int level = lw_pack_find(pack, (char[]){*letter, 0});
            assert_true(level < 0 || (left < needs.count && needs.levels[left++] == level));
        }
        assert_int_equal(needs.count, left);
        if (lw_pack_find(pack, "z") >= 0) {
            assert_int_equal(needs.enough, left ? LW_MIN(left, 2) : LW_EVERY_NEED);
        }
        lw_free(text);
        lw_pack_destroy(pack);
    }
}

static lw_pack *read_campaign(void) {
    char *text = test_read_file("levels/campaign/campaign.pack");
    lw_pack *pack;
    assert_int_equal(lw_pack_read(text, strlen(text), &pack, NULL), LW_OK);
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        char path[200];
        snprintf(path, sizeof path, "levels/campaign/%s", lw_pack_level(pack, i).file);
        char *source = test_read_file(path);
        assert_int_equal(lw_pack_set_level_text(pack, i, source, NULL), LW_OK);
        free(source);
    }
    free(text);
    return pack;
}

static lw_save *read_progress(const lw_pack *pack, const char *text) {
    lw_save *save;
    assert_int_equal(lw_save_read(lw_pack_identity(pack), text, strlen(text), &save, NULL), LW_OK);
    return save;
}

/* Release 1.0 wrote the file, for a player who solved all 88 of its levels. */
static void progress_from_the_first_campaign_opens_whole(void **unused) {
    char *text = test_read_file("web/tests/version1/campaign.progress");
    lw_pack *pack = read_campaign();
    lw_save *before = read_progress(pack, text), *reviewed = read_progress(pack, text);
    assert_int_equal(lw_save_review(reviewed, pack, test_registry(), test_job(), NULL), LW_OK);
    char *written = lw_save_write(reviewed);
    lw_save *after = read_progress(pack, written);
    int gone = 0, changed = 0, kept = 0;
    for (const char *at = text; (at = strstr(at, "\nlevel: ")); at++) {
        char file[100];
        assert_int_equal(sscanf(at, " level: %99s", file), 1);
        lw_record old = lw_save_record(before, file), now = lw_save_record(after, file);
        bool is_gone = lw_pack_trace(pack, file) < 0, still_wins = now.shortest.commands;
        assert_string_equal(still_wins ? now.shortest.commands : now.outdated[0],
                            old.shortest.commands);
        assert_string_equal(now.draft ? now.draft : "", old.draft ? old.draft : "");
        assert_true(!is_gone || (still_wins && now.medals == old.medals));
        *(is_gone ? &gone : still_wins ? &kept : &changed) += 1;
    }
    assert_true(gone && changed && kept);
    assert_int_equal(gone + changed + kept, 88);
    assert_int_equal(lw_save_gone(after, pack), gone);
    bool open[LW_MAX_PACK_LEVELS];
    lw_save_open_levels(after, pack, open);
    for (int i = 0; i < lw_pack_about(pack).level_count; i++) {
        assert_true(open[i] ||
                    !lw_save_record(before, lw_pack_level(pack, i).file).shortest.commands);
    }
    lw_save_destroy(after);
    lw_save_destroy(reviewed);
    lw_save_destroy(before);
    lw_pack_destroy(pack);
    lw_free(written);
    free(text);
}

static lw_status read_needs(void *unused) {
    static const char text[] = "pack: 1\nlevel: a\nlevel: b\nlevel: c\nneeds: a\nneeds: b\n";
    lw_pack *pack;
    lw_status status = lw_pack_read(text, strlen(text), &pack, NULL);
    lw_pack_destroy(pack);
    return status;
}

static void survives_failed_allocations(void **unused) {
    test_each_allocation_failing(read_needs, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_side_path_opens_level_by_level_and_holds_nothing_up),
        cmocka_unit_test(needs_shut_a_stretch_and_branches_stay_apart),
        cmocka_unit_test(optional_levels_come_next_when_some_must_be_solved),
        cmocka_unit_test(mistakes_have_a_line_and_a_reason),
        cmocka_unit_test(needs_follow_their_levels_through_any_edits),
        cmocka_unit_test(progress_from_the_first_campaign_opens_whole),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
