/* What to draw, worked out by the code that makes the program's pictures. */
#ifndef GD_CLASSES_SPRITES_H
#define GD_CLASSES_SPRITES_H

#include "bind/class.h"
#include "loopwright/tick.h"

/* A moment in a tick, or with no events a state at rest. */
typedef struct gd_scene {
    const lw_level *level;
    const void *before, *after;
    lw_events events;
    double time; /* 0 to 1 */
} gd_scene;

extern const gd_class gd_sprites_class;

/* The rows that LoopwrightSprites describes; nil for a map that is too large. */
gd_value gd_sprites_of(const gd_scene *scene);

/* How many steps the tick is shown in. */
int gd_beats_of(const lw_events *events);

#endif
