/* What surrounds a board in a still picture or an animation: a heading and captions. */
#ifndef LW_DRAW_FRAME_H
#define LW_DRAW_FRAME_H

#include "draw/board.h"
#include "model/runner.h"

enum { LW_FRAME_MARGIN = 20, LW_CAPTION_HEIGHT = 32 };
enum { LW_CHIP_SIDE = 36, LW_CHIP_RADIUS = 7, LW_CHIP_PITCH = 40 };

/* As lw_board_open, but with cells of `cell` pixels unless that is 0. */
lw_status lw_frame_board(lw_board *board, const lw_picture *picture, const lw_level *level,
                         int cell, int side, int largest, lw_error *error);

/* Finds how a run ends, and leaves the runner at its start. Close that whatever this answers. */
lw_status lw_rehearse(lw_runner *runner, const lw_level *level, lw_commands commands, lw_job *job,
                      lw_run *end, lw_error *error);

/* Sizes the picture, moves the board to its place and, unless `bare`, adds the heading. */
void lw_frame_begin(lw_picture *picture, lw_board *board, bool bare);

/* Makes the picture taller, and returns the new room at its foot. */
lw_box lw_frame_extend(lw_picture *picture, int height);

/* Room for all of these commands, within reason. */
int lw_commands_height(const lw_picture *picture, const lw_commands *commands);

/* A command's icon on its tile. */
void lw_add_chip(lw_picture *picture, const lw_offer *offer, lw_box chip, bool lit);

/* Rows of command icons. With a `current` one (else -1), it is lit and kept in view. */
void lw_add_commands(lw_picture *picture, const lw_level *level, const lw_commands *commands,
                     int64_t current, lw_box box);

/* How the run ends, and whether it is shown only in part. */
void lw_add_verdict(lw_picture *picture, const lw_run *end, int64_t ticks_shown, lw_box box);

static inline lw_point lw_caption_baseline(lw_box box) {
    return (lw_point){box.x, box.y + 17};
}

#endif
