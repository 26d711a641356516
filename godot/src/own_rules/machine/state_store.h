/* Numbers strings of bytes from 0 in the order first seen, and keeps facts by those numbers. */
#ifndef GD_OWN_RULES_MACHINE_STATE_STORE_H
#define GD_OWN_RULES_MACHINE_STATE_STORE_H

#include "base/buffer.h"
#include "base/text.h"

#define GD_NO_STATE UINT32_MAX

/* An endless array that starts as zeros, and takes memory only as far as it is written. */
typedef struct gd_column {
    uint32_t *items;
    size_t size, capacity;
} gd_column;

static inline uint32_t gd_column_get(const gd_column *column, size_t index) {
    return index < column->size ? column->items[index] : 0;
}

/* False when out of memory. */
bool gd_column_set(gd_column *column, size_t index, uint32_t value);
/* Leaves it empty and usable, as releasing a store does. */
void gd_column_release(gd_column *column);

/* Start from {0}. */
typedef struct gd_state_store {
    uint32_t count;
    lw_buffer bytes;
    uint32_t alike; /* the first so many are all of `usual_size`, and `ends` has the others' */
    size_t usual_size;
    gd_column ends;
    /* A slot has a number plus one under the mask, and bits of its hash above. */
    uint32_t *slots, mask;
} gd_state_store;

/* Valid until the next is added. */
lw_span gd_state_store_bytes(const gd_state_store *store, uint32_t number);

bool gd_state_store_has(const gd_state_store *store, uint32_t number, lw_span bytes);

/* Gives the hash to add these bytes by, and starts to fetch the memory that adding will read. */
uint64_t gd_state_store_expect(const gd_state_store *store, lw_span bytes);

/* The number, which is the former count if these bytes are new; GD_NO_STATE when out of memory. */
uint32_t gd_state_store_add(gd_state_store *store, lw_span bytes, uint64_t hash);

void gd_state_store_release(gd_state_store *store);

#endif
