#include "support/support.h"

#include "base/buffer.h"

#define ROOM "map:\n######\n#@...#\n#..e.#\n######\n"
#define assert_ok(call) assert_int_equal(call, LW_OK)

static lw_editor *open_text(const char *text) {
    lw_editor *editor;
    assert_ok(lw_editor_create(test_registry(), text, strlen(text), &editor, NULL));
    return editor;
}

static lw_stroke stroke(lw_stroke_shape shape, int x0, int y0, int x1, int y1) {
    return (lw_stroke){shape, lw_cell_at(x0, y0), lw_cell_at(x1, y1)};
}

static void dab(lw_editor *editor, int x, int y, const char *piece) {
    assert_ok(lw_editor_paint(editor, stroke(LW_STROKE_LINE, x, y, x, y), piece, NULL));
}

/* The map's glyphs, each row ended by '|'. */
static void assert_map(const lw_editor *editor, const char *expected) {
    const lw_draft *draft = lw_editor_now(editor).draft;
    lw_buffer rows = {0};
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            lw_buffer_text(&rows, lw_draft_glyph(draft, lw_cell_at(x, y)));
        }
        lw_buffer_text(&rows, "|");
    }
    assert_string_equal(rows.text, expected);
    lw_buffer_release(&rows);
}

static void assert_cell(const lw_editor *editor, int x, int y, const char *expected) {
    char *text = lw_draft_cell_text(lw_editor_now(editor).draft, lw_cell_at(x, y));
    assert_string_equal(text, expected);
    free(text);
}

static void paints_shapes_and_grows(void **state) {
    (void)state;
    lw_editor *editor = open_text("map:\n#\n");
    assert_ok(lw_editor_paint(editor, stroke(LW_STROKE_FRAME, 4, 3, 0, 0), "wall", NULL));
    assert_ok(lw_editor_paint(editor, stroke(LW_STROKE_FLOOD, 0, 0, 1, 1), "floor", NULL));
    assert_ok(lw_editor_paint(editor, stroke(LW_STROKE_LINE, 1, 1, 3, 2), "crumble", NULL));
    assert_map(editor, "#####|#~~.#|#.~~#|#####|");
    dab(editor, -1, -1, "enemy");
    assert_map(editor, "e     | #####| #~~.#| #.~~#| #####|");
    assert_true(lw_same_cell(lw_editor_now(editor).origin, lw_cell_at(1, 1)));
    assert_ok(lw_editor_erase(editor, stroke(LW_STROKE_BOX, -5, -5, 9, 0), LW_EVERY_LAYER, NULL));
    assert_int_equal(lw_editor_now(editor).top, 1);
    assert_ok(lw_editor_trim(editor, NULL));
    assert_map(editor, "#####|#~~.#|#.~~#|#####|");
    lw_editor_destroy(editor);
}

static void keeps_one_player_and_matches_pairs(void **state) {
    (void)state;
    lw_editor *editor = open_text(ROOM);
    dab(editor, 0, 1, "player");
    for (int x = 1; x <= 3; x++) {
        dab(editor, x, 1, "portal");
    }
    dab(editor, 3, 2, "wall");
    assert_map(editor, "######|@112.#|#..#.#|######|");
    lw_editor_select(editor, (lw_rect){0, 1, 3, 1});
    char *copied = lw_editor_copy(editor);
    assert_ok(lw_editor_paste(editor, copied, lw_cell_at(1, 2), NULL));
    assert_map(editor, "######|@112.#|#.33.#|######|");
    free(copied);
    lw_editor_destroy(editor);
}

static void paints_every_kind_from_its_name_alone(void **state) {
    (void)state;
    lw_editor *editor = open_text(ROOM);
    for (int i = 0; i < lw_registry_count(test_registry()); i++) {
        const lw_kind *kind = lw_registry_kind(test_registry(), i);
        if (kind->category != LW_COMMAND && kind->category != LW_GOAL) {
            dab(editor, 2, 1, kind->name);
            const lw_piece *piece = (kind->category == LW_ACTOR ? lw_draft_actor : lw_draft_tile)(
                lw_editor_now(editor).draft, lw_cell_at(2, 1));
            assert_ptr_equal(piece->kind, kind);
        }
    }
    lw_editor_destroy(editor);
}

static void erases_a_layer_at_a_time(void **state) {
    (void)state;
    lw_editor *editor = open_text("map:\n#~#\n");
    dab(editor, 1, 0, "enemy");
    dab(editor, 1, 0, "gem");
    const char *const layers[] = {"enemy + gem + crumble", "gem + crumble", "crumble", "floor", ""};
    for (size_t i = 0; i < LW_COUNT_OF(layers); i++) {
        assert_cell(editor, 1, 0, layers[i]);
        int layer = lw_editor_top_layer(editor, lw_cell_at(1, 0));
        assert_ok(lw_editor_erase(editor, stroke(LW_STROKE_LINE, 1, 0, 1, 0), layer, NULL));
    }
    lw_editor_destroy(editor);
}

static void paints_one_layer_and_nothing_on_a_wall(void **state) {
    (void)state;
    lw_editor *editor = open_text("map:\n..#.\n");
    dab(editor, 1, 0, "gem");
    assert_ok(lw_editor_paint(editor, stroke(LW_STROKE_FLOOD, 0, 0, 0, 0), "ice", NULL));
    assert_cell(editor, 1, 0, "gem + ice");
    assert_cell(editor, 3, 0, "floor");
    dab(editor, 1, 0, "wall");
    assert_cell(editor, 1, 0, "wall");
    dab(editor, 1, 0, "gem");
    assert_cell(editor, 1, 0, "gem");
    lw_editor_destroy(editor);
}

static void a_dragged_piece_leaves_and_joins_what_it_stands_on(void **state) {
    (void)state;
    lw_editor *editor = open_text("map:\n~>11\n");
    dab(editor, 0, 0, "player");
    lw_editor_select(editor, (lw_rect){0, 0, 1, 1});
    assert_ok(lw_editor_move(editor, 1, 0, NULL));
    assert_cell(editor, 0, 0, "crumble");
    assert_cell(editor, 1, 0, "player + conveyor to=right");
    lw_editor_select(editor, (lw_rect){1, 0, 1, 1});
    assert_ok(lw_editor_move(editor, 1, 0, NULL));
    assert_ok(lw_editor_move(editor, -2, 0, NULL));
    assert_ok(lw_editor_delete(editor, NULL));
    assert_map(editor, "~>11|");
    lw_editor_destroy(editor);
}

static void edits_a_ruleset_with_layers_of_its_own(void **state) {
    (void)state;
    static const lw_kind kinds[] = {{.name = "grass", .category = LW_TILE, .layer = "soil"},
                                    {.name = "seed", .category = LW_ITEM, .layer = "low"},
                                    {.name = "leaf", .category = LW_ITEM, .layer = "high"}};
    lw_ruleset garden = {.kinds = (const lw_kind *const[]){kinds, kinds + 1, kinds + 2, NULL},
                         .layers = (const char *const[]){"soil", "low", "high", NULL},
                         .ground = "grass"};
    lw_registry *registry;
    lw_editor *editor;
    assert_ok(lw_registry_create_for(&garden, &registry, NULL));
    assert_ok(lw_editor_create(registry, "map:\n", 5, &editor, NULL));
    dab(editor, 0, 0, "leaf");
    dab(editor, 0, 0, "seed");
    assert_ok(lw_editor_insert_line(editor, true, 0, NULL));
    assert_cell(editor, 0, 0, "grass");
    assert_cell(editor, 1, 0, "leaf + seed");
    lw_editor_select(editor, (lw_rect){1, 0, 1, 1});
    assert_ok(lw_editor_move(editor, -1, 0, NULL));
    assert_cell(editor, 0, 0, "leaf");
    assert_cell(editor, 1, 0, "seed");
    lw_editor_destroy(editor);
    lw_registry_destroy(registry);
}

static void floating_cells_spare_what_they_pass_over(void **state) {
    (void)state;
    lw_editor *editor = open_text("map:\n.....\n@>.e.\n.....\n");
    assert_int_equal(lw_editor_move(editor, 1, 0, NULL), LW_NO);
    lw_editor_select(editor, (lw_rect){0, 1, 2, 1});
    assert_ok(lw_editor_move(editor, 2, 0, NULL));
    assert_map(editor, ".....|..@>.|.....|");
    assert_ok(lw_editor_move(editor, -1, -1, NULL));
    assert_map(editor, ".@>..|...e.|.....|");
    lw_editor_select(editor, (lw_rect){2, 0, 2, 1});
    assert_ok(lw_editor_transform(editor, 1, false, NULL));
    assert_map(editor, ".@v..|...e.|.....|");
    assert_ok(lw_editor_transform(editor, 3, true, NULL));
    assert_ok(lw_editor_delete(editor, NULL));
    assert_map(editor, ".@...|...e.|.....|");
    lw_editor_destroy(editor);
}

static void stretches_and_shrinks(void **state) {
    (void)state;
    lw_editor *editor = open_text(ROOM);
    assert_ok(lw_editor_insert_line(editor, true, 3, NULL));
    assert_map(editor, "#######|#@....#|#...e.#|#######|");
    assert_ok(lw_editor_remove_line(editor, false, 1, NULL));
    assert_map(editor, "#######|#...e.#|#######|");
    assert_int_equal(lw_editor_remove_line(editor, false, 3, NULL), LW_INVALID);
    assert_int_equal(lw_editor_resize(editor, (lw_rect){0, 0, 9999, 1}, NULL), LW_INVALID);
    lw_editor_destroy(editor);
}

static void assert_locks(const lw_editor *editor, const char *expected) {
    assert_string_equal(lw_draft_get(lw_editor_now(editor).draft, "locked", 0), expected);
}

static void locks_blocks_that_follow_their_cells(void **state) {
    (void)state;
    lw_editor *editor = open_text("locked: enemy 1,1\n" ROOM);
    assert_ok(lw_editor_lock(editor, (lw_rect){1, 1, 9, 2}, true, NULL));
    assert_locks(editor, "enemy 1,1-5,2");
    assert_ok(lw_editor_lock(editor, (lw_rect){2, 0, 3, 4}, false, NULL));
    assert_locks(editor, "enemy 1,1-1,2 5,1-5,2");
    assert_ok(lw_editor_insert_line(editor, true, 3, NULL));
    assert_ok(lw_editor_remove_line(editor, false, 1, NULL));
    assert_locks(editor, "enemy 1,1 6,1");
    assert_true(lw_editor_is_locked(editor, lw_cell_at(6, 1)));
    assert_false(lw_editor_is_locked(editor, lw_cell_at(5, 1)));
    lw_editor_destroy(editor);
}

static void sets_keys_and_options(void **state) {
    (void)state;
    lw_editor *editor = open_text("; a remark\n" ROOM);
    assert_ok(lw_editor_set_key(editor, "solution", "right down\r\n\n down right \n", NULL));
    dab(editor, 2, 1, "plate action=hold");
    assert_ok(lw_editor_set_option(editor, lw_cell_at(2, 1), 0, "channel", "gate", NULL));
    assert_int_equal(lw_editor_set_option(editor, lw_cell_at(2, 1), 0, "action", "x", NULL),
                     LW_INVALID);
    lw_editor_view view = lw_editor_now(editor);
    assert_string_equal(lw_draft_get(view.draft, "solution", 1), "down right");
    assert_non_null(strstr(view.text, "channel=gate"));
    assert_non_null(strstr(view.text, "action=hold"));
    assert_non_null(strstr(view.text, "; a remark"));
    assert_ok(lw_editor_set_key(editor, "solution", " ", NULL));
    assert_null(strstr(lw_editor_now(editor).text, "solution"));
    lw_editor_destroy(editor);
}

static void never_loses_broken_text(void **state) {
    (void)state;
    static const char broken[] = "map:\n#@?e#\n";
    lw_editor *editor = open_text(ROOM);
    lw_editor_group(editor, 1);
    assert_ok(lw_editor_type(editor, broken, strlen(broken), NULL));
    assert_int_equal(lw_editor_now(editor).mistake->line, 2);
    assert_map(editor, "######|#@...#|#..e.#|######|");
    assert_int_equal(lw_editor_trim(editor, NULL), LW_INVALID);
    assert_string_equal(lw_editor_now(editor).text, broken);
    assert_ok(lw_editor_revert_text(editor, NULL));
    assert_null(lw_editor_now(editor).mistake);
    assert_true(lw_editor_undo(editor));
    assert_string_equal(lw_editor_now(editor).text, broken);
    lw_editor_destroy(editor);
}

static void reverts_only_to_text_that_was_there(void **state) {
    (void)state;
    static const char typo[] = "budgt: 5\n" ROOM;
    static const char mended[] = "Budget :5\n" ROOM;
    lw_editor *editor = open_text(typo);
    assert_int_equal(lw_editor_revert_text(editor, NULL), LW_NO);
    assert_string_equal(lw_editor_now(editor).text, typo);
    lw_editor_group(editor, 1);
    assert_ok(lw_editor_type(editor, mended, strlen(mended), NULL));
    assert_ok(lw_editor_type(editor, typo, strlen(typo), NULL));
    assert_ok(lw_editor_type(editor, "?", 1, NULL));
    assert_ok(lw_editor_revert_text(editor, NULL));
    assert_string_equal(lw_editor_now(editor).text, mended);
    lw_editor_destroy(editor);
}

static void keeps_line_ends_and_a_byte_order_mark(void **state) {
    (void)state;
    lw_editor *editor = open_text("\xef\xbb\xbf; why\r\nmap:\r\n@e\r\n");
    dab(editor, 2, 0, "wall");
    assert_string_equal(lw_editor_now(editor).text, "\xef\xbb\xbf; why\r\nmap:\r\n@e#\r\n");
    char *plain = lw_draft_write_plain(lw_editor_now(editor).draft);
    assert_string_equal(plain, "; why\nmap:\n@e#\n");
    free(plain);
    lw_editor_destroy(editor);
}

static void groups_and_bounds_history(void **state) {
    (void)state;
    lw_editor *editor = open_text(ROOM);
    dab(editor, 0, 0, "wall");
    assert_null(lw_editor_now(editor).undo);
    lw_editor_group(editor, 7);
    dab(editor, 2, 1, "wall");
    dab(editor, 3, 1, "wall");
    assert_true(lw_editor_undo(editor));
    assert_string_equal(lw_editor_now(editor).text, ROOM);
    assert_string_equal(lw_editor_now(editor).redo, "paint");

    lw_editor_group(editor, 0);
    for (int i = 0; i < LW_MAX_UNDO_STEPS + 5; i++) {
        dab(editor, 2, 1, i % 2 ? "floor" : "wall");
    }
    int steps = 0;
    while (lw_editor_undo(editor)) {
        steps++;
    }
    assert_int_equal(steps, LW_MAX_UNDO_STEPS);
    lw_editor_destroy(editor);
}

static lw_status random_edit(lw_editor *editor, lw_random *random) {
    int n[5];
    for (size_t i = 0; i < LW_COUNT_OF(n); i++) {
        n[i] = lw_random_below(random, 8);
    }
    lw_stroke drawn = stroke((lw_stroke_shape)(n[4] % 4), n[0] - 1, n[1] - 1, n[2] - 1, n[3] - 1);
    int kind = lw_random_below(random, lw_registry_count(test_registry()));
    switch (lw_random_below(random, 10)) {
    case 0:
        return lw_editor_erase(editor, drawn, n[4] % 4 - 1, NULL);
    case 1:
        lw_editor_select(editor, (lw_rect){n[0] / 2, n[1] / 2, n[2], n[3]});
        return lw_editor_move(editor, n[4] - 4, n[0] - 4, NULL);
    case 2:
        return lw_editor_transform(editor, n[0] % 4, n[1] % 2, NULL);
    case 3:
        return lw_editor_paste(editor, "map:\n1@\n 1\n", drawn.to, NULL);
    case 4:
        return lw_editor_delete(editor, NULL);
    case 5:
        return (n[0] % 2 ? lw_editor_insert_line : lw_editor_remove_line)(editor, n[1] % 2, n[2],
                                                                          NULL);
    case 6:
        return lw_editor_set_key(editor, "hint", n[0] % 2 ? "look up" : "", NULL);
    case 7:
        return lw_editor_lock(editor, (lw_rect){n[0], n[1], n[2], n[3]}, n[4] > 2, NULL);
    default:
        return lw_editor_paint(editor, drawn, lw_registry_kind(test_registry(), kind)->name, NULL);
    }
}

static void assert_text_matches_draft(lw_editor_view view) {
    lw_draft *read;
    assert_ok(lw_draft_read(test_registry(), view.text, strlen(view.text), &read, NULL));
    for (int y = 0; y < lw_draft_height(view.draft); y++) {
        for (int x = 0; x < lw_draft_width(view.draft); x++) {
            assert_string_equal(lw_draft_glyph(read, lw_cell_at(x, y - view.top)),
                                lw_draft_glyph(view.draft, lw_cell_at(x, y)));
        }
    }
    lw_draft_destroy(read);
}

static void random_edits_undo_and_redo_exactly(void **state) {
    (void)state;
    enum { EDITS = 30 };
    for (uint64_t seed = 0; seed < 60; seed++) {
        lw_random random = lw_random_stream(seed, 0);
        char *texts[EDITS + 1] = {test_random_text(seed, RANDOM_STACKS)};
        lw_editor *editor = open_text(texts[0]);
        for (int i = 1; i <= EDITS; i++) {
            /* A new name makes each group one step, whatever the edit does. */
            char name[16];
            snprintf(name, sizeof name, "step %d", i);
            lw_editor_group(editor, (uint32_t)i);
            assert_int_not_equal(random_edit(editor, &random), LW_STOPPED);
            assert_ok(lw_editor_set_key(editor, "name", name, NULL));
            assert_text_matches_draft(lw_editor_now(editor));
            texts[i] = strdup(lw_editor_now(editor).text);
        }
        for (int i = EDITS - 1; i >= 0; i--) {
            assert_true(lw_editor_undo(editor));
            assert_string_equal(lw_editor_now(editor).text, texts[i]);
        }
        assert_false(lw_editor_undo(editor));
        for (int i = 0; i <= EDITS; i++) {
            assert_string_equal(lw_editor_now(editor).text, texts[i]);
            assert_int_equal(lw_editor_redo(editor), i < EDITS);
            free(texts[i]);
        }
        lw_editor_destroy(editor);
    }
}

static lw_status edit_at_length(void *user) {
    (void)user;
    lw_editor *editor;
    LW_TRY(lw_editor_create(test_registry(), ROOM, strlen(ROOM), &editor, NULL));
    lw_random random = lw_random_stream(3, 0);
    lw_status status = LW_OK;
    for (int i = 0; i < 14 && status != LW_STOPPED; i++) {
        status = random_edit(editor, &random);
    }
    lw_editor_destroy(editor);
    return status == LW_STOPPED ? status : LW_OK;
}

static void survives_failed_allocations(void **state) {
    (void)state;
    test_each_allocation_failing(edit_at_length, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paints_shapes_and_grows),
        cmocka_unit_test(keeps_one_player_and_matches_pairs),
        cmocka_unit_test(paints_every_kind_from_its_name_alone),
        cmocka_unit_test(erases_a_layer_at_a_time),
        cmocka_unit_test(paints_one_layer_and_nothing_on_a_wall),
        cmocka_unit_test(a_dragged_piece_leaves_and_joins_what_it_stands_on),
        cmocka_unit_test(edits_a_ruleset_with_layers_of_its_own),
        cmocka_unit_test(reverts_only_to_text_that_was_there),
        cmocka_unit_test(keeps_line_ends_and_a_byte_order_mark),
        cmocka_unit_test(floating_cells_spare_what_they_pass_over),
        cmocka_unit_test(stretches_and_shrinks),
        cmocka_unit_test(locks_blocks_that_follow_their_cells),
        cmocka_unit_test(sets_keys_and_options),
        cmocka_unit_test(never_loses_broken_text),
        cmocka_unit_test(groups_and_bounds_history),
        cmocka_unit_test(random_edits_undo_and_redo_exactly),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
