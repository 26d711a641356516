#include "model/state_table.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { FIRST_SLOTS = 256, SLOTS_BETWEEN_POLLS = 1 << 18 };

/* The commonest sizes are spelled out so that hashing and comparing compile to a few words. */
static inline uint32_t hash_key(const void *key, size_t size) {
    return (uint32_t)(size == 8    ? XXH3_64bits(key, 8)
                      : size == 16 ? XXH3_64bits(key, 16)
                                   : XXH3_64bits(key, size));
}

static inline bool same_key(const void *a, const void *b, size_t size) {
    return (size == 8 ? memcmp(a, b, 8) : size == 16 ? memcmp(a, b, 16) : memcmp(a, b, size)) == 0;
}

static inline lw_table_slot *probe(const lw_table *table, const void *key, uint32_t hash) {
    size_t mask = table->slot_count - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        lw_table_slot *slot = &table->slots[at];
        if (!slot->id_plus_one ||
            (slot->hash == hash &&
             same_key(lw_table_key(table, slot->id_plus_one - 1), key, table->key_size))) {
            return slot;
        }
    }
}

static bool grow(lw_table *table) {
    size_t count = table->slot_count ? table->slot_count * 2 : FIRST_SLOTS;
    if (table->count >= INT32_MAX) {
        lw_job_stop(table->job, LW_E_MEMORY);
        return false;
    }
    lw_table_slot *slots = lw_job_alloc(table->job, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < table->slot_count; i++) {
        if ((i + 1) % SLOTS_BETWEEN_POLLS == 0 && lw_job_should_stop(table->job)) {
            lw_job_free(table->job, slots);
            return false;
        }
        if (table->slots[i].id_plus_one) {
            size_t at = table->slots[i].hash & (count - 1);
            while (slots[at].id_plus_one) {
                at = (at + 1) & (count - 1);
            }
            slots[at] = table->slots[i];
        }
    }
    lw_job_free(table->job, table->slots);
    table->slots = slots;
    table->slot_count = count;
    return true;
}

uint32_t lw_table_intern(lw_table *table, const void *key) {
    if (table->count >= table->slot_count / 2 && !grow(table)) {
        return LW_NO_ID;
    }
    uint32_t hash = hash_key(key, table->key_size);
    lw_table_slot *slot = probe(table, key, hash);
    if (!slot->id_plus_one) {
        if (table->count == table->key_capacity &&
            !lw_job_reserve(table->job, &table->keys, &table->key_capacity,
                            (size_t)table->count + 1, table->key_size)) {
            return LW_NO_ID;
        }
        memcpy(table->keys + (size_t)table->count * table->key_size, key, table->key_size);
        *slot = (lw_table_slot){.id_plus_one = ++table->count, .hash = hash};
    }
    return slot->id_plus_one - 1;
}

uint32_t lw_table_find(const lw_table *table, const void *key) {
    if (!table->count) {
        return LW_NO_ID;
    }
    return probe(table, key, hash_key(key, table->key_size))->id_plus_one - 1;
}

void lw_table_clear(lw_table *table) {
    enum { FEW_SLOTS = 256 };
    if (table->slot_count > FEW_SLOTS) {
        lw_table_release(table);
    } else if (table->count) {
        memset(table->slots, 0, table->slot_count * sizeof *table->slots);
        table->count = 0;
    }
}

void lw_table_reuse(lw_table *table, size_t key_size) {
    if (table->count) {
        memset(table->slots, 0, table->slot_count * sizeof *table->slots);
    }
    table->key_capacity = table->key_capacity * table->key_size / key_size;
    table->key_size = key_size;
    table->count = 0;
}

void lw_table_release(lw_table *table) {
    lw_job_free(table->job, table->keys);
    lw_job_free(table->job, table->slots);
    *table = lw_table_of(table->job, table->key_size);
}
