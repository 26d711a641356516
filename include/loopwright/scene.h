/* What to draw for a level of any ruleset, at rest or part of the way through a tick. A front end
 * draws the ground of each cell, and then the figures. Link loopwright_draw. */
#ifndef LOOPWRIGHT_SCENE_H
#define LOOPWRIGHT_SCENE_H

#include "sheet.h"
#include "tick.h"

typedef struct lw_scene lw_scene;

/* At the level's start. The level, which may be a preview, and the sheet must outlive it. Returns
 * NULL when out of memory. */
LW_API lw_scene *lw_scene_create(const lw_level *level, const lw_sheet *sheet);
LW_API void lw_scene_destroy(lw_scene *scene);

/* Goes on to `state`, by way of the events of the tick that led there from the scene's last state.
 * With no events it is a jump, as for undo. Both are copied. False when out of memory; the scene
 * then shows nothing useful until it is next advanced. */
LW_API bool lw_scene_advance(lw_scene *scene, const void *state, const lw_event *events,
                             size_t count);

/* Time in that tick is counted in beats, from 0. One step of one piece takes a beat. Phases follow
 * one another, and within one the pieces move together, unless one acts on another. */
LW_API double lw_scene_beats(const lw_scene *scene); /* at least 1 */
LW_API double lw_scene_event_beat(const lw_scene *scene, size_t event);

/* A beat after the end of any tick. */
#define LW_AT_REST 1e30

/* ---- The ground: pieces that lie still, below the actors ---- */

/* Bottom first. Returns how many; `looks` has room for one for each layer. */
LW_API int lw_scene_ground(const lw_scene *scene, lw_cell cell, double beat, lw_look *looks);

/* Adds their sprites, placed as if the cell were (0, 0). */
LW_API void lw_sprites_add_ground(lw_sprites *sprites, const lw_scene *scene, lw_cell cell,
                                  double beat);

/* A large map need not be drawn again: only these cells' ground changes during the tick, or is at
 * rest other than it was at the start. Call with `*cursor` 0, and then until it answers false. */
typedef enum lw_since { LW_SINCE_LAST_STATE, LW_SINCE_START } lw_since;
LW_API bool lw_scene_next_change(const lw_scene *scene, lw_since since, size_t *cursor,
                                 lw_cell *cell);

/* ---- Figures: actors, the pieces on layers above theirs, and whatever is moving ---- */

typedef struct lw_figure {
    lw_look look;
    lw_pose pose;
    int layer;
    int actor;   /* its number, or LW_NOBODY */
    double lift; /* how far a hop has raised the pose, which a camera should not follow */
} lw_figure;

/* Back to front. They last until the next call; NULL when out of memory. */
LW_API const lw_figure *lw_scene_figures(lw_scene *scene, double beat, size_t *count);

/* ---- Effects, for a front end that has none of its own ---- */

typedef struct lw_effect {
    int sprite; /* LW_NO_SPRITE for a bolt, which runs from the pose's centre to its end */
    lw_pose pose;
    double end_x, end_y;
} lw_effect;

/* The flashes and bolts at a beat. Call with `*cursor` 0, and then until it answers false. */
LW_API bool lw_scene_next_effect(const lw_scene *scene, double beat, size_t *cursor,
                                 lw_effect *effect);

#endif
