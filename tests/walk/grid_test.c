#include "support/walks.h"
#include "walk/grid/grid.h"

enum { QUERIES = 150 };

static lw_grid *grid_of(const lw_map *map, lw_job *job) {
    lw_grid *grid;
    assert_int_equal(lw_grid_create(map->width, map->height, map->open, job, &grid, NULL), LW_OK);
    return grid;
}

static void check_path(lw_grid *grid, lw_grid_query query, int expected) {
    lw_path path;
    assert_int_equal(lw_grid_find(grid, query.from, query.to, &path, NULL),
                     expected < 0 ? LW_NO : LW_OK);
    lw_cell at = query.from;
    for (size_t step = 0; step < path.steps; step++) {
        at = lw_neighbour(at, path.commands[step]);
        assert_true(lw_grid_is_open(grid, at) && lw_same_cell(at, path.cells[step + 1]));
    }
    assert_true(expected < 0 || (path.steps == (size_t)expected && lw_same_cell(at, query.to)));
    lw_path_release(&path);
}

static lw_map random_map(lw_random *random, int kind) {
    test_terrain terrain = (test_terrain)(kind % 4);
    int grain =
        terrain == TEST_SCATTER ? lw_random_below(random, 55) : 1 + lw_random_below(random, 5);
    int width = kind % 7 ? 1 + lw_random_below(random, 140) : 64;
    return test_map(lw_random_next(random), terrain, grain, width, 1 + lw_random_below(random, 70));
}

/* The same questions are put to a grid that knows nothing, and to one that has learnt all it can.
 */
static void agrees_with_breadth_first_search(void **unused) {
    lw_job *threaded = lw_job_create(&(lw_job_options){.threads = 2});
    lw_random random = {1};
    for (int kind = 0; kind < 120; kind++) {
        lw_map map = random_map(&random, kind);
        lw_grid_query queries[QUERIES];
        int32_t steps[QUERIES];
        for (int i = 0; i < QUERIES; i++) {
            queries[i].from = test_open_cell(&map, &random);
            queries[i].to = test_open_cell(&map, &random);
        }
        lw_grid *fresh = grid_of(&map, test_job());
        lw_grid *learned = grid_of(&map, kind % 5 ? test_job() : threaded);
        learned->work = UINT32_MAX;
        assert_int_equal(lw_grid_measure(learned, queries, QUERIES, steps, NULL), LW_OK);
        for (int i = 0; i < QUERIES; i++) {
            assert_int_equal(steps[i], test_map_distance(&map, queries[i].from, queries[i].to));
            fresh->work = 0;
            check_path(i % 2 ? fresh : learned, queries[i], steps[i]);
        }
        assert_true(!fresh->trees[0] && learned->trees[0]);
        lw_grid_destroy(fresh);
        lw_grid_destroy(learned);
        lw_map_release(&map);
    }
    lw_job_destroy(threaded);
}

static void follows_changes_to_the_map(void **unused) {
    lw_random random = {2};
    lw_map map = test_map(2, TEST_MAZE, 2, 41, 41);
    lw_grid *grid = grid_of(&map, test_job());
    for (int change = 0; change < 300; change++) {
        int cell = 1 + lw_random_below(&random, 41 * 41 - 1);
        map.open[cell] ^= 1;
        lw_grid_set(grid, lw_cell_at(cell % 41, cell / 41), map.open[cell], NULL);
        grid->work = change % 3 ? 0 : UINT32_MAX;
        lw_grid_query query = {lw_cell_at(0, 0), test_open_cell(&map, &random)};
        check_path(grid, query, test_map_distance(&map, query.from, query.to));
    }
    lw_grid_destroy(grid);
    lw_map_release(&map);
}

static void learns_a_maze_that_is_asked_about_often(void **unused) {
    lw_map map = test_map(3, TEST_MAZE, 1, 41, 41);
    lw_grid *grid = grid_of(&map, test_job());
    lw_path_method methods[100];
    for (size_t i = 0; i < LW_COUNT_OF(methods); i++) {
        lw_path path;
        assert_int_equal(lw_grid_find(grid, lw_cell_at(0, 0), lw_cell_at(40, 40), &path, NULL),
                         LW_OK);
        methods[i] = path.method;
        lw_path_release(&path);
    }
    assert_int_equal(methods[0], LW_PATH_FLOOD);
    assert_int_equal(methods[LW_COUNT_OF(methods) - 1], LW_PATH_SEGMENT_TREES);
    lw_grid_destroy(grid);
    lw_map_release(&map);
}

static void refuses_bad_ends(void **unused) {
    lw_grid *grid = grid_of(&(lw_map){2, 1, (uint8_t[]){255, 0}}, test_job());
    lw_path path;
    lw_error error;
    assert_int_equal(lw_grid_find(grid, lw_cell_at(0, 0), lw_cell_at(1, 0), &path, &error),
                     LW_INVALID);
    assert_non_null(strstr(error.message, "the target 1,0 is in the wall"));
    assert_int_equal(lw_grid_find(grid, LW_NOWHERE, lw_cell_at(0, 0), &path, &error), LW_INVALID);
    assert_non_null(strstr(error.message, "the start -1,-1 is off the map"));
    assert_int_equal(lw_grid_set(grid, lw_cell_at(2, 0), true, NULL), LW_INVALID);
    lw_grid_destroy(grid);
    assert_int_equal(lw_grid_create(LW_MAX_SIDE + 1, 1, (uint8_t[]){1}, test_job(), &grid, &error),
                     LW_INVALID);
    assert_int_equal(error.code, LW_E_TOO_LARGE);
}

static lw_status ask_many(void *user) {
    const lw_map *map = user;
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 1});
    lw_grid *grid = NULL;
    lw_status status =
        job ? lw_grid_create(map->width, map->height, map->open, job, &grid, NULL) : LW_STOPPED;
    for (int i = 0; status == LW_OK && i < 2; i++) {
        lw_path path;
        status = lw_grid_find(grid, lw_cell_at(0, 0), lw_cell_at(40, 40), &path, NULL);
        lw_path_release(&path);
        grid->work = UINT32_MAX;
    }
    lw_grid_query queries[4 * QUERIES];
    int32_t steps[LW_COUNT_OF(queries)];
    for (size_t i = 0; i < LW_COUNT_OF(queries); i++) {
        queries[i] = (lw_grid_query){lw_cell_at(0, 0), lw_cell_at(40, 40)};
    }
    status = status == LW_OK ? lw_grid_measure(grid, queries, LW_COUNT_OF(queries), steps, NULL)
                             : status;
    assert_true(status != LW_OK || (steps[0] >= 80 && steps[0] == steps[LW_COUNT_OF(queries) - 1]));
    lw_grid_destroy(grid);
    lw_job_destroy(job);
    return status;
}

static void survives_failed_allocations(void **unused) {
    for (test_terrain terrain = TEST_MAZE; terrain <= TEST_BRAID; terrain++) {
        lw_map map = test_map(3, terrain, 1, 41, 41);
        test_each_allocation_failing(ask_many, &map);
        lw_map_release(&map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_breadth_first_search),
        cmocka_unit_test(follows_changes_to_the_map),
        cmocka_unit_test(learns_a_maze_that_is_asked_about_often),
        cmocka_unit_test(refuses_bad_ends),
        cmocka_unit_test(survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
