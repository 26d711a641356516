#include "support/support.h"

#define FIRST "#####\n#@$.#\n#####\n"
#define SECOND " ####\n##  #\n#+$ #\n#* ##\n####\n"

static lw_collection collection_of(const char *text) {
    return lw_collection_of(test_registry(), "set.SOK", text, strlen(text));
}

static lw_draft *read_level(const char *text, int level) {
    lw_collection set = collection_of(text);
    lw_draft *draft;
    lw_error error;
    int count;
    if (lw_collection_read(&set, level, &draft, &count, &error) != LW_OK || count != 2) {
        fail_msg("%s\n%s", text, error.message);
    }
    return draft;
}

static void a_collection_reads_the_same_however_it_was_saved(void **unused) {
    static const char *const habits[] = {
        "; One\n\n" FIRST "\n; Two\n\n" SECOND,
        FIRST "; One\n\n" SECOND "; Two\n",
        "A set for ####### beginners\n\nOne\n" FIRST "\nTwo\n" SECOND,
        FIRST "Title: One\nComment:\n#####\n#@$.#\n#####\nComment-End:\n\n" SECOND "TITLE:  Two \n",
        ("\357\273\277One\r\n#####\r\n#@$.#\r\n#####\r\n\r\nTwo\r\n"
         " ####  \r\n##  #\r\n#+$ #\r\n#* ##\r\n####"),
        "One\r#####\r#pb.#\r#####\r\rTwo\r_####\r##__#\r#Pb_#\r#B_##\r####_\r",
        "One\n5#|#@$.#|5#\n\nTwo\n-4#|2#2-#|#+$-#|#*-2(#)|4#\n",
    };
    char *expected = NULL;
    for (size_t i = 0; i < LW_COUNT_OF(habits); i++) {
        lw_draft *draft = read_level(habits[i], 1);
        char *text = lw_draft_write_plain(draft);
        expected = expected ? expected : strdup(text);
        assert_string_equal(text, expected);
        assert_string_equal(lw_draft_get(draft, "name", 0), "Two");
        assert_int_equal(lw_draft_stack(draft, lw_cell_at(0, 0)).count, 0);

        lw_collection set = collection_of(habits[i]);
        char *saved;
        assert_int_equal(lw_collection_save(&set, 1, draft, &saved, NULL), LW_OK);
        assert_string_equal(saved, habits[i]);
        lw_free(saved);
        lw_free(text);
        lw_draft_destroy(draft);
    }
    free(expected);
}

static void a_collection_may_name_itself(void **unused) {
    static const char text[] = "Collection: Small Rooms\n\n" FIRST "\n" SECOND;
    lw_collection set = collection_of(text);
    lw_pack *pack;
    assert_int_equal(lw_collection_pack(&set, &pack, NULL), LW_OK);
    assert_string_equal(lw_pack_about(pack).title, "Small Rooms");
    lw_pack_destroy(pack);
    lw_draft *draft = read_level(text, 0);
    assert_null(lw_draft_get(draft, "name", 0));
    lw_draft_destroy(draft);
}

static void a_typo_has_its_place(void **unused) {
    lw_collection set = collection_of(FIRST "\n######\n#@$x.#\n######\n");
    lw_draft *draft;
    lw_error error;
    assert_int_equal(lw_collection_read(&set, 1, &draft, NULL, &error), LW_INVALID);
    assert_true(error.line == 6 && error.column == 4);
    assert_int_equal(lw_collection_read(&set, 2, &draft, NULL, &error), LW_INVALID);
    assert_string_equal(error.message, "there is no level 3; the collection has 2");
}

static void solutions_are_read_and_written_in_lurd(void **unused) {
    lw_draft *draft = read_level(FIRST "\n" SECOND "Solution (6/1)\n2(rl)\nr\n", 1);
    assert_string_equal(lw_draft_get(draft, "solution", 0), "right left right left right");
    lw_draft_destroy(draft);

    draft = read_level(FIRST "\n" SECOND "\nBest Solution 2/1 (a solver)\n\nrl\n\nTime: 1\n", 1);
    assert_string_equal(lw_draft_get(draft, "solution", 0), "right left");
    lw_draft_destroy(draft);

    draft = read_level(FIRST "\n#######\n#@ $ .#\n#######\n", 1);
    lw_level *level;
    lw_commands walk;
    char *lurd;
    assert_int_equal(lw_level_create(draft, &level, NULL), LW_OK);
    assert_int_equal(lw_commands_read(level, "u3r", &walk, NULL), LW_OK);
    assert_int_equal(lw_commands_write_lurd(lw_level_model(level), walk, &lurd, NULL), LW_OK);
    assert_string_equal(lurd, "urRR");
    assert_int_equal(test_run(level, lurd, NULL).outcome, LW_WON);
    lw_free(lurd);
    lw_commands_release(&walk);
    lw_level_destroy(level);
    lw_draft_destroy(draft);
}

static void saving_changes_one_level_and_refuses_what_a_board_cannot_hold(void **unused) {
    const char *text = "One\n#######\n#@$.--#\n#######\nMade on a train.\n\nTwo\n" SECOND;
    lw_collection set = collection_of(text);
    lw_draft *draft = read_level(text, 0);
    char *saved;
    lw_error error;
    assert_int_equal(lw_draft_put_stack(draft, lw_cell_at(5, 1), "wall", NULL), LW_OK);
    assert_int_equal(lw_draft_set(draft, "solution", "right", NULL), LW_OK);
    assert_int_equal(lw_draft_set(draft, "routes", "1", NULL), LW_OK);
    assert_int_equal(lw_collection_save(&set, 0, draft, &saved, NULL), LW_OK);
    assert_string_equal(saved, "One\n#######\n#@$.-##\n#######\nSolution\nR\nLoopwright routes: 1\n"
                               "Made on a train.\n\nTwo\n" SECOND);
    lw_free(saved);

    assert_int_equal(lw_draft_put_stack(draft, lw_cell_at(4, 1), "ice", NULL), LW_OK);
    assert_int_equal(lw_collection_save(&set, 0, draft, &saved, &error), LW_INVALID);
    assert_non_null(strstr(error.message, "'ice' at 4,1"));
    assert_int_equal(lw_draft_put_stack(draft, lw_cell_at(4, 1), NULL, NULL), LW_OK);
    assert_int_equal(lw_collection_save(&set, 0, draft, &saved, &error), LW_INVALID);
    lw_draft_destroy(draft);
}

static lw_status open_and_save(void *unused) {
    lw_collection set = collection_of("Title: Set\n\n" FIRST "Solution: R\n\n" SECOND);
    lw_pack *pack = NULL;
    lw_level *level = NULL;
    char *saved = NULL;
    lw_status status = lw_collection_pack(&set, &pack, NULL);
    status = status == LW_OK ? lw_pack_load(pack, 0, test_registry(), &level, NULL) : status;
    status =
        status == LW_OK ? lw_collection_save(&set, 1, lw_level_draft(level), &saved, NULL) : status;
    lw_free(saved);
    lw_level_destroy(level);
    lw_pack_destroy(pack);
    return status;
}

static void running_out_of_memory_is_survived(void **unused) {
    test_each_allocation_failing(open_and_save, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_collection_reads_the_same_however_it_was_saved),
        cmocka_unit_test(a_collection_may_name_itself),
        cmocka_unit_test(a_typo_has_its_place),
        cmocka_unit_test(solutions_are_read_and_written_in_lurd),
        cmocka_unit_test(saving_changes_one_level_and_refuses_what_a_board_cannot_hold),
        cmocka_unit_test(running_out_of_memory_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
