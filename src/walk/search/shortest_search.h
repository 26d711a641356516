/* A search for a shortest win, on all of the job's threads: breadth first, A* where there is a
 * bound, and from both ends where there are moves back. It can be paused. */
#ifndef LW_WALK_SEARCH_SHORTEST_SEARCH_H
#define LW_WALK_SEARCH_SHORTEST_SEARCH_H

#include "walk/rank_queue.h"
#include "walk/search/game.h"

enum { LW_SHARE = 16, LW_SHARES = 128 }; /* nodes that a thread takes at a time; in a round */

/* What one thread made of some nodes of a round. */
typedef struct lw_share_result {
    int thread;
    size_t first, end; /* in that thread's moves */
    lw_found_win win;
} lw_share_result;

typedef void lw_share_work(void *search, size_t share, int thread);

typedef struct lw_shortest_search {
    lw_searched_game game;
    bool is_two_ended;
    bool keeps_ties; /* stores what can do no better than equal the best win */
    lw_node_store stores[2];
    lw_rank_queue queues[2];
    lw_moves *moves; /* for each thread */

    lw_found_win best; /* with none yet, its ticks are one more than are allowed */
    bool has_win;
    uint32_t at_least;                 /* ticks that any win takes */
    uint64_t expanded, expanded_below; /* in all, and before `at_least` last rose */
    uint32_t deepest;
    double alone_until; /* the time before which no other thread is asked to help */
    bool has_shared;    /* any round with other threads */

    /* The round under way. */
    bool backward, is_shared;
    lw_share_work *work;
    double own_work_ended; /* on the calling thread */
    uint32_t *nodes;
    size_t node_count;
    lw_share_result *results;
    atomic_size_t needed_shares;
} lw_shortest_search;

/* False when the job has stopped. Release the search either way. */
bool lw_shortest_search_begin(lw_shortest_search *self, lw_state_graph *states);
void lw_shortest_search_release(lw_shortest_search *self);

/* LW_STOPPED means that the job has stopped, or else that it has done the work of `allowance`
 * nodes. */
lw_status lw_shortest_search_run(lw_shortest_search *self, uint64_t allowance, lw_path *path);

/* After LW_OK, expands all that could equal the win. False when the job has stopped. */
bool lw_shortest_search_finish_ties(lw_shortest_search *self);

/* Calls `work` for each share of the round's nodes. False when the job has stopped. */
bool lw_shortest_search_share_out(lw_shortest_search *self, lw_share_work *work);

#endif
