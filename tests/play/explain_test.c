#include "support/support.h"

static void expect_text(const char *piece, const char *text, const char *beats) {
    lw_draft *draft = lw_draft_create(test_registry());
    const lw_piece *read;
    assert_int_equal(lw_draft_piece(draft, piece, &read, NULL), LW_OK);
    char *described = lw_piece_describe(read);
    assert_non_null(strstr(described, text));
    assert_string_equal(lw_piece_beats(read) ? lw_piece_beats(read) : "", beats);
    lw_free(described);
    lw_draft_destroy(draft);
}

static void pieces_describe_their_options(void **state) {
    expect_text("spikes", "lit beat", "0011");
    expect_text("spikes pattern=11", "A pit", "");
    expect_text("sentry facing=left pattern=01", "Shoots left", "01");
    expect_text("patrol loop=up,wait,down", "repeats: up, wait, down.", "");
    expect_text("plate channel=a", "every step", "");
    expect_text("plate channel=a action=latch", "first step", "");
    expect_text("plate channel=a action=hold", "as long as", "");
    expect_text("crate", "can push it", "");
}

static void a_plate_is_linked_to_its_own_platforms(void **state) {
    lw_level *level = test_level("map:\n@aabBAX\n");
    lw_seen_piece seen;
    lw_cell *cells;
    size_t count;
    assert_int_equal(lw_state_cell(level, lw_level_start(level), lw_cell_at(1, 0), &seen, 1), 1);
    lw_piece_links(lw_level_draft(level), seen.piece, seen.drafted_at, &cells, &count, NULL);
    assert_true(count == 1 && lw_same_cell(cells[0], lw_cell_at(5, 0)));
    lw_free(cells);
    lw_level_destroy(level);
}

#define WATCHED                                                                                    \
    "loop: 1\nbudget: 1\nmap:\np@..\ns..o\nHX..\nlegend:\n"                                        \
    "p = patrol loop=right,right,right,left,left,left\ns = sentry facing=right\n"

static void the_routine_is_whole_though_the_hero_would_not_live_to_see_it(void **state) {
    lw_level *level = test_level(WATCHED);
    lw_events routine = {.without_looks = true};
    assert_int_equal(lw_routine_find(level, lw_level_start(level), test_job(), &routine, NULL),
                     LW_OK);
    int moves = 0;
    for (size_t i = 0; i < routine.count; i++) {
        const lw_event *event = &routine.items[i];
        moves += event->type == LW_EVENT_MOVE;
        assert_true(event->type == LW_EVENT_MOVE || lw_same_cell(event->to, lw_cell_at(3, 1)));
    }
    assert_true(moves == 6 && routine.count == 7);
    lw_events_release(&routine);
    lw_level_destroy(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_describe_their_options),
        cmocka_unit_test(a_plate_is_linked_to_its_own_platforms),
        cmocka_unit_test(the_routine_is_whole_though_the_hero_would_not_live_to_see_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
