#include "walk/search/node_store.h"

#include "base/large_memory.h"
#include "base/memory.h"
#include "walk/search/state_hash.h"

enum {
    BLOCK = 1 << LW_BLOCK_BITS,
    FIRST_SLOTS = 4 * BLOCK,
    FEW_SLOTS = 1 << 19, /* below this, rebuilding the index costs more than its memory does */
    SMALL_STORE = 1 << 17,
    LARGEST_SLAB = 16 << 20,
    BLOCKS_BETWEEN_POLLS = 1 << 12,
};

/* The states hold all that the index does, so the old one is freed first. */
static bool rebuild_index(lw_node_store *store, size_t slot_count) {
    lw_job_free(store->job, store->slot_memory);
    uint32_t *slots =
        lw_job_alloc_large(store->job, slot_count * sizeof *slots, &store->slot_memory);
    uint32_t mask = (uint32_t)(slot_count - 1);
    store->slots = slots;
    store->mask = mask;
    for (uint32_t first = 0; slots && first < store->count; first += BLOCK) {
        uint32_t hashes[BLOCK];
        for (uint32_t i = 0; i < BLOCK; i++) {
            hashes[i] = lw_hash_state(lw_node_at(store, first + i)->state, store->state_size);
            lw_node_store_prefetch(store, hashes[i]);
        }
        for (uint32_t i = 0; i < BLOCK; i++) {
            uint32_t at = hashes[i];
            while (slots[at & mask]) {
                at++;
            }
            slots[at & mask] = (hashes[i] & ~mask) | (first + i + 1);
        }
        if ((first / BLOCK + 1) % BLOCKS_BETWEEN_POLLS == 0 && lw_job_should_stop(store->job)) {
            return false;
        }
    }
    return slots != NULL;
}

bool lw_node_store_begin(lw_node_store *store, lw_job *job, size_t state_size) {
    *store = (lw_node_store){
        .job = job, .state_size = state_size, .stride = sizeof(lw_node) + (state_size + 3) / 4 * 4};
    return rebuild_index(store, FIRST_SLOTS);
}

static bool add_slab(lw_node_store *store) {
    size_t held = store->count * store->stride;
    bool is_large = held >= LW_LARGE_PAGE; /* aligning every slab would double its memory */
    size_t size =
        held < SMALL_STORE
            ? held
            : LW_MIN((held / 16 / LW_LARGE_PAGE + 1 + is_large) * LW_LARGE_PAGE, LARGEST_SLAB);
    size = LW_MAX(LW_MIN(size, lw_job_memory_left(store->job) / 8), BLOCK * store->stride);
    if (!LW_JOB_RESERVE(store->job, store->slabs, store->slab_capacity, store->slab_count + 1)) {
        return false;
    }
    void **slab = &store->slabs[store->slab_count++];
    store->uncut = is_large ? (*slab = lw_job_alloc_mostly_large(store->job, size))
                            : lw_job_alloc_large(store->job, size, slab);
    store->uncut_size = store->uncut ? size : 0;
    return store->uncut != NULL;
}

bool lw_node_store_extend(lw_node_store *store) {
    size_t slot_count = (size_t)store->mask + 1;
    size_t block = store->count / BLOCK;
    if (store->count >= 1U << 30) {
        lw_job_stop(store->job, LW_E_MEMORY);
        return false;
    }
    bool is_few = slot_count < FEW_SLOTS;
    if (store->count + BLOCK > slot_count / 8 * (is_few ? 4 : 5) &&
        !rebuild_index(store, slot_count * (is_few && slot_count < FEW_SLOTS / 2 ? 4 : 2))) {
        return false;
    }
    if (!LW_JOB_RESERVE(store->job, store->blocks, store->block_capacity, block + 1) ||
        (store->uncut_size < BLOCK * store->stride && !add_slab(store))) {
        return false;
    }
    store->blocks[block] = store->uncut;
    store->uncut += BLOCK * store->stride;
    store->uncut_size -= BLOCK * store->stride;
    return true;
}

void lw_node_store_release(lw_node_store *store) {
    for (size_t i = 0; i < store->slab_count; i++) {
        lw_job_free(store->job, store->slabs[i]);
    }
    lw_job_free(store->job, store->slabs);
    lw_job_free(store->job, store->blocks);
    lw_job_free(store->job, store->slot_memory);
    *store = (lw_node_store){0};
}
