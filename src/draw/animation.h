/* A run as a sequence of frames. */
#ifndef LW_DRAW_ANIMATION_H
#define LW_DRAW_ANIMATION_H

#include "draw/picture.h"
#include "loopwright/image.h"

typedef struct lw_frame {
    /* To paint over the ground of the frames before. The first has the whole board and the size. */
    const lw_picture *ground;
    /* To paint over the ground for this frame alone. */
    const lw_picture *figures;
    int hundredths; /* of a second */
} lw_frame;

typedef struct lw_screen {
    lw_status (*show)(void *user, const lw_frame *frame, lw_error *error);
    void *user;
    bool samples; /* a frame of each beat is enough, though the same ticks are shown */
} lw_screen;

lw_status lw_animate(const lw_level *level, const lw_commands *commands, lw_draw_options options,
                     lw_job *job, lw_screen screen, lw_gif_report *report, lw_error *error);

#endif
