/* Every run worth making, tick by tick: a state is visited again only if that is cheaper than
 * each earlier visit. */
#ifndef LW_WALK_TICK_LAYERS_H
#define LW_WALK_TICK_LAYERS_H

#include "walk/state_graph.h"

typedef struct lw_timed_state {
    lw_backlink backlink;
    uint32_t state, ticks;
    uint32_t earlier; /* the visit to this state before it, or LW_NO_ID */
    int64_t spent;    /* the least that gets there at this tick */
} lw_timed_state;

typedef struct lw_tick_layers {
    lw_state_graph *states;
    lw_timed_state *visits; /* in order of ticks */
    size_t count, capacity;
    lw_ids latest; /* each state's last visit */
} lw_tick_layers;

/* With `prunes`, leaves out what the estimate shows cannot win within the limits. False when the
 * job has stopped. Release the layers either way. */
bool lw_tick_layers_build(lw_tick_layers *layers, lw_state_graph *states, bool prunes);
void lw_tick_layers_release(lw_tick_layers *layers);

/* The visit to what a command leads to at exactly this tick, or LW_NO_ID. */
uint32_t lw_tick_layers_find(const lw_tick_layers *layers, uint32_t state, uint32_t ticks);

#endif
