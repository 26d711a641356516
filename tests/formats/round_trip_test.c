#include "support/foreign.h"

static const lw_format FORMATS[] = {LW_FORMAT_TRES, LW_FORMAT_TMX, LW_FORMAT_TMJ};

static const char STYLED[] = "; A \"quoted\" <comment> & a \\ backslash\n"
                             "loop: 04\n"
                             "name: ]]> \"Ünder\" [resource]\n"
                             "\n"
                             "budget: none\n"
                             "solution: right\n"
                             "solution: right right\n"
                             "\n"
                             "map:\n"
                             "#█@.p\n"
                             "; between rows\n"
                             " ..X\n"
                             "\n"
                             "legend:\n"
                             "█ = wall\n"
                             "; the night watch\n"
                             "p = Patrol loop=left,right + crumble\n";

static void assert_same_cells(const lw_draft *a, const lw_draft *b) {
    assert_int_equal(lw_draft_width(a), lw_draft_width(b));
    assert_int_equal(lw_draft_height(a), lw_draft_height(b));
    for (int i = 0; i < lw_draft_width(a) * lw_draft_height(a); i++) {
        lw_cell cell = lw_cell_at(i % lw_draft_width(a), i / lw_draft_width(a));
        char *texts[] = {lw_draft_cell_text(a, cell), lw_draft_cell_text(b, cell)};
        assert_string_equal(texts[0], texts[1]);
        lw_free(texts[0]);
        lw_free(texts[1]);
    }
}

/* Each level is saved over the one before it as well as into a new file. */
static void random_levels_survive(void **state) {
    for (size_t f = 0; f < LW_COUNT_OF(FORMATS); f++) {
        char *previous = NULL;
        for (uint64_t seed = 0; seed < 80; seed++) {
            char *original = test_random_text(
                seed, (unsigned)seed & (RANDOM_WALK | RANDOM_ROOMY | RANDOM_STACKS));
            lw_draft *draft = test_draft(original);
            char *wanted = lw_draft_write(draft);
            char *fresh = test_export(FORMATS[f], NULL, draft, NULL);
            char *over = test_export(FORMATS[f], previous, draft, NULL);
            test_assert_draft(test_import(FORMATS[f], fresh, NULL), wanted);
            test_assert_draft(test_import(FORMATS[f], over, NULL), wanted);

            test_forget(fresh);
            lw_draft *bare = test_import(FORMATS[f], fresh, NULL);
            assert_same_cells(bare, draft);
            lw_level *levels[2] = {test_level(original), NULL};
            assert_int_equal(lw_level_create(bare, &levels[1], NULL), LW_OK);
            const lw_level_info *a = lw_level_about(levels[0]);
            const lw_level_info *b = lw_level_about(levels[1]);
            assert_true(a->mode == b->mode && a->budget == b->budget && a->ticks == b->ticks &&
                        a->palette_size == b->palette_size && a->goal_count == b->goal_count);
            lw_level_destroy(levels[0]);
            lw_level_destroy(levels[1]);
            lw_draft_destroy(bare);
            lw_draft_destroy(draft);
            free(original);
            free(wanted);
            free(fresh);
            free(previous);
            previous = over;
        }
        free(previous);
    }
}

static void assert_survives(const lw_registry *registry, const char *level) {
    lw_source source = {registry, level, .size = strlen(level)};
    lw_draft *draft;
    assert_int_equal(lw_format_read(LW_FORMAT_LEVEL, &source, &draft, NULL), LW_OK);
    for (size_t f = 0; f < LW_COUNT_OF(FORMATS); f++) {
        char *text;
        lw_draft *again;
        lw_error error;
        source.size = 0;
        if (lw_format_write(FORMATS[f], &source, draft, &text, &error) != LW_OK) {
            fail_msg("%s", error.message);
        }
        source = (lw_source){registry, text, .size = strlen(text)};
        assert_int_equal(lw_format_read(FORMATS[f], &source, &again, NULL), LW_OK);
        test_assert_draft(again, level);
        lw_free(text);
    }
    lw_draft_destroy(draft);
}

static void any_stack_of_any_ruleset_survives(void **state) {
    assert_survives(test_registry(), "map:\n@gwc\n\nlegend:\ng = gem + ice\nw = key + wall\nc = "
                                     "crate + gem + plate channel=z\n");
    assert_survives(test_sheepdog_registry(), "map:\n####\n#dsO\n ..\n");
}

static void comments_and_glyphs_survive_and_saving_again_changes_nothing(void **state) {
    lw_draft *draft = test_draft(STYLED);
    for (size_t f = 0; f < LW_COUNT_OF(FORMATS); f++) {
        char *text = test_export(FORMATS[f], NULL, draft, NULL);
        char *again = test_export(FORMATS[f], text, draft, NULL);
        assert_string_equal(again, text);
        test_assert_draft(test_import(FORMATS[f], text, NULL), STYLED);
        free(again);
        free(text);
    }
    lw_draft_destroy(draft);
}

static void edits_in_the_other_tool_win_over_what_is_remembered(void **state) {
    static const char *const edits[][4] = {
        {"player_start = Vector2i(0, 0)", "player_start = Vector2i(1, 0)", "longest_loop = 3", ""},
        {"x=\"0\" y=\"64\"", "x=\"70\" y=\"60\"", "<property name=\"loop\" value=\"3\"/>", ""}};
    lw_draft *draft = test_draft("; kept\nloop: 3\nname: N\n\nmap:\n@.X\n");
    for (size_t f = 0; f < LW_COUNT_OF(edits); f++) {
        char *text = test_export(FORMATS[f], NULL, draft, NULL);
        char *moved = test_replaced(text, edits[f][0], edits[f][1]);
        char *edited = test_replaced(moved, edits[f][2], edits[f][3]);
        test_assert_draft(test_import(FORMATS[f], edited, NULL), "; kept\nname: N\n\nmap:\n.@X\n");
        free(edited);
        free(moved);
        free(text);
    }
    lw_draft_destroy(draft);
}

static void void_margins_come_back_after_a_trip_through_text(void **state) {
    lw_draft *trimmed = test_draft("map:\n @X\n");
    lw_draft *padded = lw_draft_copy(trimmed);
    assert_int_equal(lw_draft_resize(padded, 5, 4, 0, 2, NULL), LW_OK);
    for (size_t f = 0; f < LW_COUNT_OF(FORMATS); f++) {
        char *text = test_export(FORMATS[f], NULL, padded, NULL);
        char *again = test_export(FORMATS[f], text, trimmed, NULL);
        assert_string_equal(again, text);
        free(again);
        free(text);
    }
    lw_draft_destroy(padded);
    lw_draft_destroy(trimmed);
}

typedef struct attempt {
    lw_format format;
    lw_source source;
    const lw_draft *draft;
} attempt;

static lw_status save(void *user) {
    const attempt *job = user;
    char *text;
    lw_error error;
    lw_status status = lw_format_write(job->format, &job->source, job->draft, &text, &error);
    lw_free(text);
    return status;
}

/* Saving reads the old file and the new one, so it covers the readers too. */
static void allocations_may_fail(void **state) {
    lw_draft *draft = test_draft("name: N\nticks: 100\nmap:\n@#>p\n1.e1\nlegend:\n"
                                 "p = patrol loop=up,down\n");
    char *rules = test_read_file("tests/formats/game/levels/loopwright.mapping");
    char *yard = test_read_file("tests/formats/game/levels/yard.tres");
    char *cellar = test_read_file("tests/formats/maps/cellar.tmx");
    lw_mapping *mapping = test_mapping(rules);
    attempt attempts[] = {{LW_FORMAT_TRES, test_source(NULL, NULL), draft},
                          {LW_FORMAT_TRES, test_source(yard, mapping), draft},
                          {LW_FORMAT_TMX, test_source(cellar, NULL), draft},
                          {LW_FORMAT_TMJ, test_source(NULL, NULL), draft}};
    for (size_t i = 0; i < LW_COUNT_OF(attempts); i++) {
        assert_int_equal(save(&attempts[i]), LW_OK);
        test_each_allocation_failing(save, &attempts[i]);
    }
    lw_mapping_destroy(mapping);
    lw_draft_destroy(draft);
    free(cellar);
    free(yard);
    free(rules);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_levels_survive),
        cmocka_unit_test(any_stack_of_any_ruleset_survives),
        cmocka_unit_test(comments_and_glyphs_survive_and_saving_again_changes_nothing),
        cmocka_unit_test(edits_in_the_other_tool_win_over_what_is_remembered),
        cmocka_unit_test(void_margins_come_back_after_a_trip_through_text),
        cmocka_unit_test(allocations_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
