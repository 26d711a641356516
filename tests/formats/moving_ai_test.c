#include "support/support.h"

#define HEADER "type octile\nheight 2\nwidth 3\nmap\n"

static const char tidy_map[] = HEADER ".G@\nTS.\n";
static const uint8_t open_cells[] = {1, 1, 0, 0, 1, 1};

static lw_map map_of(const char *text) {
    lw_map map;
    assert_int_equal(lw_map_read(text, strlen(text), &map, NULL), LW_OK);
    return map;
}

static void assert_error(const lw_error *error, int line, const char *words) {
    if (error->line != line || !strstr(error->message, words)) {
        fail_msg("line %d, '%s' is not line %d, '%s'", error->line, error->message, line, words);
    }
}

static void reads_maps_as_people_save_them(void **unused) {
    const char *const texts[] = {
        tidy_map,
        "\xef\xbb\xbfTYPE octile\r\n\r\nWidth  3 \r\nheight\t2\r\nMap\r\n.g@ \r\n\r\nts."};
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_map map = map_of(texts[i]);
        assert_true(map.width == 3 && map.height == 2);
        assert_memory_equal(map.open, open_cells, sizeof open_cells);
        lw_map_release(&map);
    }
}

typedef struct refusal {
    const char *text;
    int line;
    const char *words;
} refusal;

static void refuses_bad_maps(void **unused) {
    const refusal cases[] = {
        {"", 0, "needs 'height N'"},
        {"map:\n@.X\n", 1, "starts with"},
        {"height 99999\n", 1, "from 1 to 2048"},
        {"width 1\nwidth 2\n", 2, "twice"},
        {HEADER "...\n", 5, "ends after 1 rows"},
        {HEADER "...\n..\n", 6, "has 2 cells"},
        {HEADER "...\n.#.\n", 6, "unknown terrain '#'"},
        {HEADER "...\n...\n...\n", 7, "more rows"},
    };
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_map map;
        lw_error error;
        assert_int_equal(lw_map_read(cases[i].text, strlen(cases[i].text), &map, &error),
                         LW_INVALID);
        assert_error(&error, cases[i].line, cases[i].words);
    }
}

static void reads_scenarios_as_people_save_them(void **unused) {
    const char *const texts[] = {
        "version 1\n0\tmy yard.map\t3\t2\t0\t0\t2\t1\t2.41421356\n",
        "\r\nVersion 1.0\r\n\r\n 0  maps\\My Yard.MAP  3 2 0 0 2 1 2.4 \r\n\r\n",
        "0,maps/my yard.map,3,2,0,0,2,1,3",
    };
    lw_map map = map_of(tidy_map);
    for (size_t i = 0; i < LW_COUNT_OF(texts); i++) {
        lw_scenario scenario;
        assert_int_equal(
            lw_scenario_read(texts[i], strlen(texts[i]), &map, "a/my yard.map", &scenario, NULL),
            LW_OK);
        assert_int_equal(scenario.count, 1);
        assert_true(lw_same_cell(scenario.queries->to, lw_cell_at(2, 1)));
        lw_scenario_release(&scenario);
    }
    lw_map_release(&map);
}

static void refuses_bad_scenarios(void **unused) {
    const refusal cases[] = {
        {"\n", 0, "empty"},
        {"version 1\n0 a.map 3 2 0 0 2 1\n", 2, "a scenario's row is"},
        {"version 1\n0 a.map 3 2 -1 0 2 1 3\n", 2, "a scenario's row is"},
        {"version 1\n0 a.map 9 9 0 0 2 1 3\n", 2, "a map of 9x9, and this map is 3x2"},
        {"version 1\n0 b.map 3 2 0 0 2 0 3\n", 2, "is for the map 'b.map'"},
        {"version 1\n\n0 a.map 3 2 0 0 2 0 3\n", 3, "the target 2,0 is in the wall"},
        {"version 1\n0 a.map 3 2 65536 0 2 1 3\n", 2, "is off the map"},
    };
    lw_map map = map_of(tidy_map);
    for (size_t i = 0; i < LW_COUNT_OF(cases); i++) {
        lw_scenario scenario;
        lw_error error;
        assert_int_equal(lw_scenario_read(cases[i].text, strlen(cases[i].text), &map, "a.map",
                                          &scenario, &error),
                         LW_INVALID);
        assert_error(&error, cases[i].line, cases[i].words);
    }
    lw_map_release(&map);
}

static lw_status read_everything(void *unused) {
    static const char rows[] = "version 1\n0 a.map 3 2 0 0 2 1 3\n";
    const lw_registry *registry = test_registry();
    lw_map map;
    lw_scenario scenario = {0};
    lw_draft *draft = NULL;
    lw_status status = lw_map_read(tidy_map, strlen(tidy_map), &map, NULL);
    status = status == LW_OK ? lw_scenario_read(rows, strlen(rows), &map, NULL, &scenario, NULL)
                             : status;
    status = status == LW_OK ? lw_map_draft(registry, &map, &draft, NULL) : status;
    if (status == LW_OK) {
        assert_string_equal(lw_draft_glyph(draft, lw_cell_at(0, 0)), "@");
        assert_string_equal(lw_draft_glyph(draft, lw_cell_at(2, 0)), "#");
        assert_string_equal(lw_draft_glyph(draft, lw_cell_at(2, 1)), "X");
    }
    lw_draft_destroy(draft);
    lw_scenario_release(&scenario);
    lw_map_release(&map);
    return status;
}

static void makes_a_draft_and_survives_failed_allocations(void **unused) {
    assert_int_equal(read_everything(NULL), LW_OK);
    test_each_allocation_failing(read_everything, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_maps_as_people_save_them),
        cmocka_unit_test(refuses_bad_maps),
        cmocka_unit_test(reads_scenarios_as_people_save_them),
        cmocka_unit_test(refuses_bad_scenarios),
        cmocka_unit_test(makes_a_draft_and_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
