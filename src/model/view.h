/* A view is a model made from another: some of its commands, and perhaps one more way to lose. */
#ifndef LW_MODEL_VIEW_H
#define LW_MODEL_VIEW_H

#include "loopwright/model.h"

typedef struct lw_watched_tick {
    bool wins;
    lw_cell cell;            /* the hero's, or LW_NOWHERE */
    const lw_events *events; /* with switches credited; NULL unless they are wanted */
} lw_watched_tick;

/* Follows runs, and makes a loss of any tick that it does not allow. */
typedef struct lw_watcher {
    const void *user;
    size_t memory_size; /* what it keeps in each state, zero at the start and aligned to 4 */
    bool wants_events;
    bool (*allows_tick)(const void *user, void *memory, const lw_watched_tick *tick);
    /* Optional, and only without memory: whether it allows every move that this graph skips. */
    bool (*allows_graph)(const void *user, const lw_graph *graph);
} lw_watcher;

/* It points into itself, so it must stay where it was set up. */
typedef struct lw_view {
    lw_model model;
    const lw_model *inner;
    lw_model_command commands[LW_MAX_MODEL_COMMANDS];
    uint8_t inner_command[LW_MAX_MODEL_COMMANDS];

    lw_watcher watcher;
    void *start; /* a watched view's, for lw_job_free */

    const void *user; /* for `play` */
    lw_step (*play)(const void *user, void *inner_context, void *state, int inner_command,
                    lw_events *events);
} lw_view;

/* A model's states, commands and limits, with none of its callbacks. */
lw_model lw_model_outline(const lw_model *model);

/* Rounds a size up so that any state can follow it. */
static inline size_t lw_padded_state(size_t size) {
    size_t unit = _Alignof(max_align_t);
    return (size + unit - 1) / unit * unit;
}

/* The view's palette is these commands of the inner one, in this order. */
void lw_view_begin(lw_view *view, const lw_model *inner, const uint8_t *palette, int palette_size);

/* A state is then the inner one and the watcher's memory, and only `step` is watched. False when
 * the job has stopped. */
bool lw_view_watch(lw_view *view, const lw_watcher *watcher, lw_job *job);

/* Gives the view a `play` that the inner model lacks. */
void lw_view_add_play(lw_view *view,
                      lw_step (*added)(const void *user, void *inner_context, void *state,
                                       int inner_command, lw_events *events),
                      const void *user);

/* Gives a view that has `play` a `narrate`, which tells the story from the events. */
void lw_view_add_narrate(lw_view *view);

#endif
