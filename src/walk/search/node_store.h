/* The states that a search has met, numbered from 0, each with the best run to it so far. A state
 * takes its own size, 8 bytes for the run, and 6 to 13 in the index. Several threads may look
 * states up while none adds any. */
#ifndef LW_WALK_SEARCH_NODE_STORE_H
#define LW_WALK_SEARCH_NODE_STORE_H

#include "model/state_table.h"

#include <string.h>

enum { LW_TICK_BITS = 27, LW_BLOCK_BITS = 6 };

/* The last move of a run. */
typedef struct lw_arrival {
    uint32_t parent; /* LW_NO_ID where the run begins */
    uint32_t ticks : LW_TICK_BITS, command : 4, is_expanded : 1;
} lw_arrival;

typedef struct lw_node {
    lw_arrival arrival;
    uint8_t state[];
} lw_node;

typedef struct lw_node_store {
    lw_job *job;
    size_t state_size, stride;
    uint32_t count;

    /* Nodes never move. They lie in small blocks, cut from ever larger slabs. */
    uint8_t **blocks;
    void **slabs;
    size_t block_capacity, slab_count, slab_capacity;
    uint8_t *uncut;
    size_t uncut_size;

    /* A slot has one more than a node's number in the bits of `mask`, and the rest of its hash. */
    uint32_t *slots, mask;
    void *slot_memory;
} lw_node_store;

/* False when the job has stopped. Release the store either way. */
bool lw_node_store_begin(lw_node_store *store, lw_job *job, size_t state_size);
void lw_node_store_release(lw_node_store *store);

static inline lw_node *lw_node_at(const lw_node_store *store, uint32_t id) {
    return (lw_node *)(store->blocks[id >> LW_BLOCK_BITS] +
                       (id & ((1U << LW_BLOCK_BITS) - 1)) * store->stride);
}

/* memcmp and memcpy, without the call that costs more than a small state does. */
static inline bool lw_same_state(const uint8_t *a, const uint8_t *b, size_t size) {
    if (size < 8 || size > 32) {
        return memcmp(a, b, size) == 0;
    }
    if (size <= 16) {
        return memcmp(a, b, 8) == 0 && memcmp(a + size - 8, b + size - 8, 8) == 0;
    }
    return memcmp(a, b, 16) == 0 && memcmp(a + size - 16, b + size - 16, 16) == 0;
}

static inline void lw_copy_state(uint8_t *to, const uint8_t *from, size_t size) {
    if (size < 8 || size > 32) {
        memcpy(to, from, size);
    } else if (size <= 16) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    }
}

static inline void lw_node_store_prefetch(const lw_node_store *store, uint32_t hash) {
    __builtin_prefetch(&store->slots[hash & store->mask]);
}

/* The state's slot, or the empty one where it belongs. */
static inline uint32_t *lw_node_store_slot(const lw_node_store *store, const uint8_t *state,
                                           uint32_t hash) {
    uint32_t mask = store->mask;
    for (uint32_t at = hash;; at++) {
        uint32_t *slot = &store->slots[at & mask];
        if (!*slot ||
            ((*slot ^ hash) <= mask && lw_same_state(lw_node_at(store, (*slot & mask) - 1)->state,
                                                     state, store->state_size))) {
            return slot;
        }
    }
}

/* The state's number, or LW_NO_ID. */
static inline uint32_t lw_node_store_find(const lw_node_store *store, const uint8_t *state,
                                          uint32_t hash) {
    return (*lw_node_store_slot(store, state, hash) & store->mask) - 1;
}

/* Readies the store for one more node. False when the job has stopped. */
bool lw_node_store_extend(lw_node_store *store);

/* The state's number, which is the former `count` if it is new; its arrival is then to be filled
 * in. LW_NO_ID when the job has stopped. */
static inline uint32_t lw_node_store_intern(lw_node_store *store, const uint8_t *state,
                                            uint32_t hash) {
    uint32_t *slot = lw_node_store_slot(store, state, hash);
    if (*slot) {
        return (*slot & store->mask) - 1;
    }
    if (store->count % (1U << LW_BLOCK_BITS) == 0) {
        if (!lw_node_store_extend(store)) {
            return LW_NO_ID;
        }
        slot = lw_node_store_slot(store, state, hash);
    }
    lw_copy_state(lw_node_at(store, store->count)->state, state, store->state_size);
    *slot = (hash & ~store->mask) | ++store->count;
    return store->count - 1;
}

#endif
