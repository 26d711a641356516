/* A run as a sequence of frames. */
#ifndef LW_DRAW_ANIMATION_ANIMATION_H
#define LW_DRAW_ANIMATION_ANIMATION_H

#include "draw/picture.h"

typedef struct lw_film_options {
    int cell;  /* pixels; 0 picks a size that suits the map */
    bool bare; /* the board alone */
} lw_film_options;

typedef struct lw_film_report {
    lw_outcome outcome;
    int64_t ticks;       /* in the whole run */
    int64_t ticks_shown; /* fewer when the run is too long for one animation */
    int frames, width, height;
} lw_film_report;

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
    bool glimpses; /* a few frames of each beat are enough, though the same ticks are shown */
} lw_screen;

lw_status lw_film_play(const lw_level *level, const lw_commands *commands, lw_film_options options,
                       lw_job *job, lw_screen screen, lw_film_report *report, lw_error *error);

#endif
