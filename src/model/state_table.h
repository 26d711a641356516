/* Interning: numbers equal-sized keys, such as states, from 0 in the order first seen. */
#ifndef LW_MODEL_STATE_TABLE_H
#define LW_MODEL_STATE_TABLE_H

#include "base/job.h"

#define LW_NO_ID UINT32_MAX

typedef struct lw_table_slot {
    uint32_t id_plus_one, hash;
} lw_table_slot;

typedef struct lw_table {
    lw_job *job;
    size_t key_size;
    uint32_t count;
    uint8_t *keys;
    size_t key_capacity;
    lw_table_slot *slots;
    size_t slot_count;
} lw_table;

static inline lw_table lw_table_of(lw_job *job, size_t key_size) {
    return (lw_table){.job = job, .key_size = key_size};
}

/* Valid until the next key is added. */
static inline const void *lw_table_key(const lw_table *table, uint32_t id) {
    return table->keys + (size_t)id * table->key_size;
}

/* The key's number, which is the former `count` if it is new. LW_NO_ID when the job has stopped
 * for lack of memory, or while the table was growing. */
uint32_t lw_table_intern(lw_table *table, const void *key);

/* The key's number, or LW_NO_ID. */
uint32_t lw_table_find(const lw_table *table, const void *key);

/* Empties the table, keeping its memory if that is little. */
void lw_table_clear(lw_table *table);

/* Empties the table for keys of another size, and keeps the memory for them however much it is. */
void lw_table_reuse(lw_table *table, size_t key_size);

/* Frees the memory and leaves the table empty and usable. */
void lw_table_release(lw_table *table);

#endif
