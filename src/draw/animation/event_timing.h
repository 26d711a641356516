/* Times the events of one tick. A tick is shown as a few equal beats: each actor does one thing a
 * beat, the actors of a phase move together, and the phases follow one another. */
#ifndef LW_DRAW_ANIMATION_EVENT_TIMING_H
#define LW_DRAW_ANIMATION_EVENT_TIMING_H

#include "loopwright/level.h"

typedef struct lw_cue {
    const lw_event *event;
    /* It plays during this beat, and has happened by the end of it; -1 is before the first. */
    int beat;
} lw_cue;

/* Start from {0}, and free `items`. */
typedef struct lw_cues {
    lw_cue *items; /* by beat, and within a beat in the order of the events */
    size_t count, capacity;
    int beats; /* at least 1 */
} lw_cues;

/* Replaces the cues. Returns false when out of memory. */
bool lw_cues_schedule(lw_cues *cues, const lw_events *events);

#endif
