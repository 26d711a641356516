/* One thread's list of the moves that it has found. */
#ifndef LW_WALK_SEARCH_MOVES_H
#define LW_WALK_SEARCH_MOVES_H

#include "loopwright/model.h"
#include "walk/search/node_store.h"

typedef struct lw_move {
    lw_arrival arrival;
    uint32_t hash, rank;
    _Alignas(max_align_t) uint8_t state[];
} lw_move;

/* A win: a run forward to `last.parent`, and then either a winning move or a move to the state that
 * the search backward numbers `rest`. */
typedef struct lw_found_win {
    uint32_t ticks; /* LW_NEVER for none */
    lw_arrival last;
    uint32_t rest; /* or LW_NO_ID */
    lw_cell cell;  /* the hero's after a winning tick */
} lw_found_win;

struct lw_moves {
    lw_job *job;
    uint8_t *items;
    size_t stride, count, capacity;
    lw_arrival from;   /* the node being expanded as `parent`, its ticks, and the command tried */
    lw_cell cell;      /* for the next win */
    lw_found_win win;  /* the first of the quickest */
    uint8_t apart[64]; /* keeps the next thread's list out of this cache line */
};

static inline lw_moves lw_moves_of(lw_job *job, size_t state_size) {
    size_t unit = _Alignof(max_align_t);
    return (lw_moves){.job = job,
                      .stride = sizeof(lw_move) + (state_size + unit - 1) / unit * unit,
                      .win.ticks = LW_NEVER};
}

static inline lw_move *lw_move_at(const lw_moves *moves, size_t index) {
    return (lw_move *)(moves->items + index * moves->stride);
}

/* lw_moves_add. */
static inline void *lw_moves_append(lw_moves *moves, uint32_t ticks) {
    if (ticks >= (1U << LW_TICK_BITS) - moves->from.ticks) {
        lw_job_stop(moves->job, LW_E_MEMORY);
        return NULL;
    }
    if (moves->count == moves->capacity &&
        !lw_job_reserve(moves->job, &moves->items, &moves->capacity, moves->count + 1,
                        moves->stride)) {
        return NULL;
    }
    lw_move *move = lw_move_at(moves, moves->count++);
    lw_arrival arrival = moves->from;
    arrival.ticks += ticks;
    move->arrival = arrival;
    return move->state;
}

/* Adds the moves from a node, forward or backward. For LW_NO_ID, they are the start, or the ends.
 */
void lw_moves_list(lw_moves *moves, const lw_abridgement *game, int thread,
                   const lw_node_store *store, uint32_t id, bool backward);

#endif
