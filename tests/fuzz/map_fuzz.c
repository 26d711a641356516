/* Whatever reads as a map makes a level or is refused, and its grid agrees with plain search. */
#include "support/walks.h"
#include "walk/grid/grid.h"

static void check_grid(const lw_map *map) {
    lw_grid *grid;
    lw_random random = {1};
    lw_grid_create(map->width, map->height, map->open, test_job(), &grid, NULL);
    for (int i = 0; i < 6; i++) {
        lw_cell from = test_open_cell(map, &random);
        lw_cell to = test_open_cell(map, &random);
        lw_path path;
        int steps = lw_grid_find(grid, from, to, &path, NULL) == LW_OK ? (int)path.steps : -1;
        if (steps != test_map_distance(map, from, to)) {
            abort();
        }
        lw_path_release(&path);
        grid->work = UINT32_MAX;
    }
    lw_grid_destroy(grid);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_map map;
    lw_draft *draft = NULL;
    if (lw_map_read((const char *)data, size, &map, NULL) == LW_OK &&
        lw_map_draft(test_registry(), &map, &draft, NULL) == LW_OK) {
        lw_level *level;
        if (lw_level_create(draft, &level, NULL) != LW_OK) {
            abort();
        }
        lw_level_destroy(level);
        check_grid(&map);
    }
    lw_draft_destroy(draft);
    lw_map_release(&map);
    return 0;
}
