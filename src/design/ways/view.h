/* A view is a model made from another: some of its commands, and perhaps one more way to lose. */
#ifndef LW_DESIGN_WAYS_VIEW_H
#define LW_DESIGN_WAYS_VIEW_H

#include "loopwright/tick.h"

/* It points into itself, so it must stay where it was set up. */
typedef struct lw_view {
    lw_model model;
    const lw_model *inner;
    lw_model_command commands[LW_MAX_MODEL_COMMANDS];
    uint8_t inner_command[LW_MAX_MODEL_COMMANDS];

    /* Optional, and at most one of the two. A tick is lost if it is forbidden. */
    const void *judge;
    bool (*forbids_cell)(const void *judge, lw_cell cell); /* where the player ends it */
    bool (*forbids_event)(const void *judge, const lw_event *event);
    const lw_level *level; /* for events; `inner` must be its model */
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

void lw_view_forbid_cells(lw_view *view, bool (*forbids)(const void *judge, lw_cell cell),
                          const void *judge);
/* Clear the model's `graph` if a move onto plain or closed ground may be forbidden. */
void lw_view_forbid_events(lw_view *view, const lw_level *level,
                           bool (*forbids)(const void *judge, const lw_event *event),
                           const void *judge);

#endif
