#include "own_rules/machine/state_store.h"

#include "base/hash.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_MASK = 255, BATCH = 32 };

bool gd_column_set(gd_column *column, size_t index, uint32_t value) {
    if (index >= column->capacity && !LW_RESERVE(column->items, column->capacity, index + 1)) {
        return false;
    }
    while (column->size <= index) {
        column->items[column->size++] = 0;
    }
    column->items[index] = value;
    return true;
}

void gd_column_release(gd_column *column) {
    free(column->items);
    *column = (gd_column){0};
}

static size_t start_of(const gd_state_store *store, uint32_t number) {
    return number <= store->alike ? number * store->usual_size
                                  : store->ends.items[number - store->alike - 1];
}

lw_span gd_state_store_bytes(const gd_state_store *store, uint32_t number) {
    size_t start = start_of(store, number);
    return (lw_span){store->bytes.text + start, start_of(store, number + 1) - start};
}

bool gd_state_store_has(const gd_state_store *store, uint32_t number, lw_span bytes) {
    lw_span held = gd_state_store_bytes(store, number);
    return held.size == bytes.size && memcmp(held.at, bytes.at, bytes.size) == 0;
}

uint64_t gd_state_store_expect(const gd_state_store *store, lw_span bytes) {
    uint64_t hash = lw_hash(bytes.at, bytes.size);
    if (store->slots) {
        __builtin_prefetch(&store->slots[hash & store->mask]);
    }
    return hash;
}

/* The slot that holds these bytes, or the empty one that would. */
static uint32_t *slot_of(const gd_state_store *store, lw_span bytes, uint64_t hash, uint32_t *tag) {
    *tag = (uint32_t)(hash >> 32) & ~store->mask;
    for (uint32_t place = (uint32_t)hash;; place++) {
        uint32_t *slot = &store->slots[place & store->mask];
        if (!*slot) {
            return slot;
        }
        if ((*slot & ~store->mask) == *tag &&
            gd_state_store_has(store, (*slot & store->mask) - 1, bytes)) {
            return slot;
        }
    }
}

static bool grow(gd_state_store *store) {
    uint32_t mask = store->mask * 2 | FIRST_MASK, *slots = calloc((size_t)mask + 1, sizeof *slots);
    if (!slots) {
        return false;
    }
    free(store->slots);
    store->slots = slots;
    store->mask = mask;
    uint64_t hashes[BATCH];
    for (uint32_t first = 0; first < store->count; first += BATCH) {
        uint32_t count = LW_MIN(store->count - first, (uint32_t)BATCH), tag;
        for (uint32_t i = 0; i < count; i++) {
            hashes[i] = gd_state_store_expect(store, gd_state_store_bytes(store, first + i));
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t *slot =
                slot_of(store, gd_state_store_bytes(store, first + i), hashes[i], &tag);
            *slot = tag | (first + i + 1);
        }
    }
    return true;
}

uint32_t gd_state_store_add(gd_state_store *store, lw_span bytes, uint64_t hash) {
    if (store->count >= store->mask / 4 * 3 && !grow(store)) {
        return GD_NO_STATE;
    }
    uint32_t tag, *slot = slot_of(store, bytes, hash, &tag);
    if (*slot) {
        return (*slot & store->mask) - 1;
    }
    lw_buffer_add(&store->bytes, bytes.at, bytes.size);
    if (store->bytes.failed || store->bytes.size > LW_DEFAULT_MEMORY) {
        store->bytes.failed = true;
        return GD_NO_STATE;
    }
    store->usual_size = store->count ? store->usual_size : bytes.size;
    if (store->alike == store->count && bytes.size == store->usual_size) {
        store->alike++;
    } else if (!gd_column_set(&store->ends, store->ends.size, (uint32_t)store->bytes.size)) {
        store->bytes.failed = true;
        return GD_NO_STATE;
    }
    *slot = tag | ++store->count;
    return store->count - 1;
}

void gd_state_store_release(gd_state_store *store) {
    lw_buffer_release(&store->bytes);
    gd_column_release(&store->ends);
    free(store->slots);
    *store = (gd_state_store){0};
}
