/* Plain simulation to hold the pathfinders against, and boards to try them on. */
#ifndef TESTS_WALKS_H
#define TESTS_WALKS_H

#include "support/support.h"

enum { TEST_NO_WIN = -1, TEST_TOO_MANY_STATES = -2 };

/* The fewest ticks to a win, breadth first through states and costs with `step` alone. */
int test_fewest_ticks(const lw_model *model, const lw_origin *origin, uint32_t most_states);

/* Whether the path wins on its last tick, within the limits, through the cells that it names. */
bool test_path_wins(const lw_model *model, const lw_origin *origin, const lw_path *path);

/* A walk level's text, for free(): square rooms joined by platforms and gaps, with toggle and latch
 * plates, gates, portals and runes in them, and the exit in the far corner. */
char *test_switch_maze(uint64_t seed, int rooms_a_side, int room_size, int channels);

typedef enum test_terrain { TEST_SCATTER, TEST_MAZE, TEST_BRAID, TEST_ROOMS } test_terrain;

/* `grain` is the percentage of walls for a scatter, and otherwise the width of corridors or rooms.
 * A braid is a maze with loops. */
lw_map test_map(uint64_t seed, test_terrain terrain, int grain, int width, int height);
lw_cell test_open_cell(const lw_map *map, lw_random *random);

/* Breadth first over an array; -1 when there is no way. */
int test_map_distance(const lw_map *map, lw_cell from, lw_cell to);

#endif
