/* The shape of a loop: its fixed slots, and the stock of each command. */
#ifndef LOOPWRIGHT_SHAPE_H
#define LOOPWRIGHT_SHAPE_H

#include "model.h"

static inline bool lw_is_shaped(const lw_loop_shape *shape) {
    return shape->slot_count || shape->has_stock;
}

/* The command that is fixed at this place, or LW_FREE_SLOT. */
static inline int lw_fixed_at(const lw_loop_shape *shape, int place) {
    return place < shape->slot_count ? shape->slots[place] : LW_FREE_SLOT;
}

static inline bool lw_slot_takes(const lw_loop_shape *shape, int place, int command) {
    return lw_fixed_at(shape, place) == LW_FREE_SLOT || lw_fixed_at(shape, place) == command;
}

static inline int lw_stock_of(const lw_loop_shape *shape, int command) {
    return shape->has_stock ? shape->stock[command] : LW_MAX_LOOP;
}

/* How many of the places from `first` up to `end` are not fixed. */
LW_API int lw_free_slots(const lw_loop_shape *shape, int first, int end);

/* How many more times a command may go in the free slots of a loop that begins with these commands.
 * Below zero if it is overdrawn already. */
LW_API int lw_stock_left(const lw_loop_shape *shape, const uint8_t *commands, int count,
                         int command);

/* Whether these commands of the palette make a loop of the model's shape. */
LW_API bool lw_shape_allows(const lw_model *model, const uint8_t *commands, size_t count);

/* How many loops of this length have the model's shape; UINT64_MAX if more than 2^63. */
LW_API uint64_t lw_shape_loops(const lw_model *model, int length);

#endif
