/* Gives the events of one tick their times, and finds the piece that each is about. */
#ifndef LW_DRAW_SCENE_TIMELINE_H
#define LW_DRAW_SCENE_TIMELINE_H

#include "loopwright/scene.h"

/* A piece that events may move. The numbered actors come first. */
typedef struct lw_mover {
    lw_look look;   /* before the tick */
    bool is_new;    /* it was not there then, and shows from its first event */
    lw_cell cell;   /* after the tick; LW_NOWHERE if it is gone */
    double free_at; /* when it has done its last thing */
    int moves;
} lw_mover;

typedef struct lw_timed_event {
    lw_event event;
    int mover; /* or LW_NOBODY */
    double start, end;
} lw_timed_event;

/* Start from {0}, and free `events` and `movers`. */
typedef struct lw_timeline {
    lw_timed_event *events; /* in the order that they were sent */
    size_t count, capacity;
    lw_mover *movers;
    size_t mover_count, mover_capacity;
    double beats;
} lw_timeline;

/* Replaces what it holds. Returns false when out of memory. */
bool lw_timeline_build(lw_timeline *timeline, const lw_level *level, const void *before,
                       const lw_event *events, size_t count);

/* Sets figures[i] to the mover i at this beat, with no kind if it is not to be seen. */
void lw_timeline_pose(const lw_timeline *timeline, double beat, lw_figure *figures);

/* As lw_scene_next_effect. */
bool lw_timeline_next_effect(const lw_timeline *timeline, const lw_sheet *sheet, double beat,
                             size_t *cursor, lw_effect *effect);

#endif
