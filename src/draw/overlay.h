/* What can be laid over a board. */
#ifndef LW_DRAW_OVERLAY_H
#define LW_DRAW_OVERLAY_H

#include "draw/animation/replay.h"
#include "draw/board.h"

/* Plays the replay and draws the player's way, then the actors, then numbered badges where actors
 * die. */
lw_status lw_add_route(lw_picture *picture, const lw_board *board, lw_replay *replay,
                       lw_error *error);

/* `heat` has a count for each cell. The colours go below the actors, and the numbers above. */
void lw_add_heat(lw_picture *picture, const lw_board *board, const uint32_t *heat);
void lw_add_heat_numbers(lw_picture *picture, const lw_board *board, const uint32_t *heat);
void lw_add_heat_legend(lw_picture *picture, const lw_board *board, const uint32_t *heat,
                        const char *caption, lw_box box);

#endif
