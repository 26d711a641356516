/* What can be laid over a board. */
#ifndef LW_DRAW_OVERLAY_H
#define LW_DRAW_OVERLAY_H

#include "draw/frame.h"

/* Plays the runner on, and draws the heroes' routes, then the figures, then numbered badges where
 * others die. */
lw_status lw_add_route(lw_picture *picture, const lw_board *board, lw_runner *runner,
                       lw_outcome outcome, lw_error *error);

/* `heat` has a count for each cell. The colours go below the actors, and the numbers above. */
void lw_add_heat(lw_picture *picture, const lw_board *board, const uint32_t *heat);
void lw_add_heat_numbers(lw_picture *picture, const lw_board *board, const uint32_t *heat);
void lw_add_heat_legend(lw_picture *picture, const lw_board *board, const uint32_t *heat,
                        const char *caption, lw_box box);

#endif
