/* What stands where, as JSON, for every front end that draws. All of it works on a preview. */
#ifndef LW_PLAY_BOARD_H
#define LW_PLAY_BOARD_H

#include "base/json.h"
#include "loopwright/play.h"

/* {"kind", "variant", "direction", "mark", "cell"} and an actor's "role"; null with no kind. */
void lw_json_look(lw_json *json, const char *key, lw_look look);

/* {"width", "height", "looks": each different look of a tile, "tiles": an index into them for each
 * cell, row by row, -1 for void, "actors": a look with a cell for each, null once gone} */
void lw_json_board(lw_json *json, const char *key, const lw_level *level, const void *state);

/* The same board in two parts, so that a tick need not repeat a large map. The ground has no
 * "actors", and -1 too where a tile can change its look. */
void lw_json_ground(lw_json *json, const char *key, const lw_level *level);

/* The rest, as members of the open object: "actors", and "tiles" with a look for each such tile. */
void lw_json_pieces(lw_json *json, const lw_level *level, const void *state);

#endif
