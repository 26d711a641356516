/* A search for any win, which goes where things look promising or new. It can be paused. */
#ifndef LW_WALK_SEARCH_QUICK_SEARCH_H
#define LW_WALK_SEARCH_QUICK_SEARCH_H

#include "walk/heap.h"
#include "walk/search/game.h"

/* One end's queues, which take turns. */
typedef struct lw_turns {
    lw_heap *queues; /* two for each stage */
    uint32_t queue_count, next;
} lw_turns;

typedef struct lw_quick_search {
    lw_searched_game game;
    lw_node_store stores[2];
    lw_turns turns[2];
    lw_moves moves;
    uint8_t *sightings; /* of each fact, by its hash */
    uint64_t expanded;
    bool met_tick_limit;
} lw_quick_search;

/* False when the job has stopped. Release the search either way. */
bool lw_quick_search_begin(lw_quick_search *self, lw_state_graph *states);
void lw_quick_search_release(lw_quick_search *self);

/* The win may break the limits. LW_NO is a proof unless the search `met_tick_limit`. LW_STOPPED
 * means that the job has stopped, or else that `allowance` nodes have been expanded. */
lw_status lw_quick_search_run(lw_quick_search *self, uint64_t allowance, lw_path *path);

#endif
