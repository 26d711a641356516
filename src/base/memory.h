#ifndef LW_BASE_MEMORY_H
#define LW_BASE_MEMORY_H

#include "loopwright/base.h"

/* An enumeration's name from a table, or NULL. */
#define LW_NAME_OF(names, value) ((size_t)(value) < LW_COUNT_OF(names) ? (names)[value] : NULL)
#define LW_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LW_MIN(a, b) ((a) < (b) ? (a) : (b))
#define LW_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Makes room for `needed` items in the malloc'ed array that `items` points to, doubling as it goes.
 * On failure the array is as it was. */
bool lw_reserve(void *items, size_t *capacity, size_t needed, size_t item_size);
#define LW_RESERVE(array, capacity, needed)                                                        \
    lw_reserve(&(array), &(capacity), (needed), sizeof *(array))

/* A malloc'ed copy, or NULL. */
void *lw_duplicate(const void *memory, size_t size);

/* Many small allocations that are freed together. Start from {0}. */
typedef struct lw_arena {
    struct lw_arena_block *last;
    size_t size, limit; /* in bytes; a limit of 0 is none */
    bool is_full;       /* the limit has refused something */
} lw_arena;

/* Counts memory that is held elsewhere against the limit. False if it does not fit. */
bool lw_arena_charge(lw_arena *arena, uint64_t size);

/* Zeroed memory, or NULL. */
void *lw_arena_alloc(lw_arena *arena, size_t count, size_t item_size);
/* A copy with a NUL added, or NULL. */
char *lw_arena_text(lw_arena *arena, const char *text, size_t size);
/* Takes over all of `other`'s memory, leaving it empty. */
void lw_arena_absorb(lw_arena *arena, lw_arena *other);
void lw_arena_release(lw_arena *arena);

#endif
