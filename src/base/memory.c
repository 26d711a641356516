#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { SMALLEST_ARRAY = 8, BLOCK_SIZE = 4000 };

typedef struct lw_arena_block {
    struct lw_arena_block *previous;
    size_t used, size;
    max_align_t memory[];
} lw_arena_block;

bool lw_reserve(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return true;
    }
    if (needed > SIZE_MAX / 4 / item_size) {
        return false;
    }
    size_t grown = LW_MAX(needed, *capacity * 2 + SMALLEST_ARRAY);
    void *array;
    memcpy(&array, items, sizeof array);
    array = realloc(array, grown * item_size);
    if (!array) {
        return false;
    }
    memcpy(items, &array, sizeof array);
    *capacity = grown;
    return true;
}

void *lw_duplicate(const void *memory, size_t size) {
    void *copy = malloc(size ? size : 1);
    if (copy && size) {
        memcpy(copy, memory, size);
    }
    return copy;
}

bool lw_arena_charge(lw_arena *arena, uint64_t size) {
    if (arena->limit && arena->size + size > arena->limit) {
        arena->is_full = true;
        return false;
    }
    arena->size += (size_t)size;
    return true;
}

void *lw_arena_alloc(lw_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) {
        return NULL;
    }
    size_t unit = _Alignof(max_align_t);
    size_t size = (count * item_size + unit - 1) / unit * unit;
    lw_arena_block *block = arena->last;
    if (!block || block->size - block->used < size) {
        size_t room = LW_MAX(size, (size_t)BLOCK_SIZE);
        block = lw_arena_charge(arena, room) ? malloc(sizeof *block + room) : NULL;
        if (!block) {
            return NULL;
        }
        *block = (lw_arena_block){.previous = arena->last, .size = room};
        arena->last = block;
    }
    char *memory = (char *)block->memory + block->used;
    block->used += size;
    return memset(memory, 0, size);
}

char *lw_arena_text(lw_arena *arena, const char *text, size_t size) {
    char *copy = lw_arena_alloc(arena, size + 1, 1);
    if (copy && size) {
        memcpy(copy, text, size);
    }
    return copy;
}

void lw_arena_absorb(lw_arena *arena, lw_arena *other) {
    lw_arena_block **oldest = &arena->last;
    while (*oldest) {
        oldest = &(*oldest)->previous;
    }
    *oldest = other->last;
    arena->size += other->size;
    other->last = NULL;
    other->size = 0;
}

void lw_arena_release(lw_arena *arena) {
    while (arena->last) {
        lw_arena_block *previous = arena->last->previous;
        free(arena->last);
        arena->last = previous;
    }
    arena->size = 0;
}
