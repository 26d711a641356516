/* A view is a model made from another: some of its commands, and perhaps one more way to lose. */
#ifndef LW_MODEL_VIEW_H
#define LW_MODEL_VIEW_H

#include "loopwright/model.h"

/* It points into itself, so it must stay where it was set up. */
typedef struct lw_view {
    lw_model model;
    const lw_model *inner;
    lw_model_command commands[LW_MAX_MODEL_COMMANDS];
    uint8_t inner_command[LW_MAX_MODEL_COMMANDS];

    const void *user; /* for whichever of these is set */
    bool (*forbids)(const void *user, const lw_event *event);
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

/* A tick is lost if it sends a forbidden event. Clear the model's `graph` if a move onto plain or
 * closed ground may be forbidden. */
void lw_view_forbid_events(lw_view *view, bool (*forbids)(const void *user, const lw_event *event),
                           const void *user);

/* Gives the view a `play` that the inner model lacks. */
void lw_view_add_play(lw_view *view,
                      lw_step (*added)(const void *user, void *inner_context, void *state,
                                       int inner_command, lw_events *events),
                      const void *user);

#endif
