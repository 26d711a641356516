/* The actors of an animation. They know the level's start and its events, and never its state. */
#ifndef LW_DRAW_ANIMATION_ACTOR_POSES_H
#define LW_DRAW_ANIMATION_ACTOR_POSES_H

#include "draw/animation/event_timing.h"
#include "draw/board.h"

typedef struct lw_cast {
    int count;
    lw_look looks[LW_MAX_ACTORS];
    bool dead[LW_MAX_ACTORS];
} lw_cast;

void lw_cast_begin(lw_cast *cast, const lw_board *board);

/* Makes an event that has been shown part of how the actors stand. */
void lw_cast_apply(lw_cast *cast, const lw_event *event);

/* Draws everyone at a `time` from 0 to 1 through the beat that has these cues. */
void lw_add_cast(lw_picture *picture, const lw_board *board, const lw_cast *cast,
                 const lw_cue *cues, size_t count, double time);

#endif
