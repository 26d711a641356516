#include "rules/navigation/chase_bits.h"

enum { WORD_BITS = 64 };

static unsigned bit_of(const lw_layout *layout, lw_cell cell) {
    return (unsigned)(WORD_BITS + cell.y * (layout->width + 1) + cell.x);
}

static void add(lw_cell_bits *cells, unsigned bit) {
    cells->words[bit / WORD_BITS] |= (uint64_t)1 << bit % WORD_BITS;
}

static bool has(const lw_cell_bits *cells, unsigned bit) {
    return cells->words[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

void lw_chase_bits_of(const lw_layout *layout, lw_chase_bits *map) {
    *map = (lw_chase_bits){0};
    int stride = layout->width + 1, words = (stride * layout->height + WORD_BITS - 1) / WORD_BITS;
    if (stride >= WORD_BITS || words > LW_CHASE_WORDS) {
        return;
    }
    for (int index = 0; index < layout->width * layout->height; index++) {
        lw_cell cell = lw_cell_at(index % layout->width, index / layout->width);
        const lw_tile *tile = lw_tile_at(layout, cell);
        if (!tile || tile->part.kind->flags & LW_SOLID) {
            continue;
        }
        if (!tile->part.kind->blocks) {
            add(&map->open, bit_of(layout, cell));
        } else if (map->changing_count < LW_MOST_CHANGING_TILES) {
            map->changing[map->changing_count++] = tile;
        } else {
            return;
        }
    }
    map->words = words;
}

static bool find_open_cells(const lw_chase_bits *map, const lw_world *world, int actor,
                            lw_cell_bits *open) {
    const lw_layout *layout = world->layout;
    *open = map->open;
    for (int i = 0; i < map->changing_count; i++) {
        int refusals = 0;
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            refusals += lw_tile_blocks(world, map->changing[i], actor, direction);
        }
        if (refusals % 4) {
            return false;
        }
        if (!refusals) {
            add(open, bit_of(layout, map->changing[i]->part.cell));
        }
    }
    for (int other = 0; other < layout->actor_count; other++) {
        uint32_t place = lw_place_of(layout, world->state, other);
        if (place < LW_PLACE_LEFT && !lw_is_foe(layout, actor, other)) {
            unsigned bit = bit_of(layout, lw_unpack_cell(place));
            open->words[bit / WORD_BITS] &= ~((uint64_t)1 << bit % WORD_BITS);
        }
    }
    return true;
}

/* Spreads until it meets one of `ends`, or can go no further. `words` is a constant in the
 * commonest calls, which keeps the flood in registers. */
static inline __attribute__((always_inline)) void flood(lw_cell_bits *reached,
                                                        const lw_cell_bits *open,
                                                        const lw_cell_bits *ends, unsigned stride,
                                                        int words) {
    uint64_t cells[LW_CHASE_WORDS + 2] = {0}, grown = 1, met = 0;
#pragma GCC unroll 4
    for (int i = 1; i <= words; i++) {
        cells[i] = reached->words[i] & open->words[i];
        met |= cells[i] & ends->words[i];
    }
    while (grown && !met) {
        uint64_t before = grown = 0;
#pragma GCC unroll 4
        for (int i = 1; i <= words; i++) {
            uint64_t here = cells[i], after = cells[i + 1];
            uint64_t beside =
                here << 1 | here >> 1 | before >> (WORD_BITS - 1) | after << (WORD_BITS - 1);
            uint64_t across = here << stride | here >> stride | before >> (WORD_BITS - stride) |
                              after << (WORD_BITS - stride);
            cells[i] = (here | beside | across) & open->words[i];
            grown |= cells[i] ^ here;
            met |= cells[i] & ends->words[i];
            before = here;
        }
    }
#pragma GCC unroll 4
    for (int i = 1; i <= words; i++) {
        reached->words[i] = cells[i];
    }
}

bool lw_chase_by_bits(const lw_chase_bits *map, const lw_world *world, int actor, lw_cell target,
                      int *way) {
    const lw_layout *layout = world->layout;
    lw_cell_bits open, reached = {0}, ends = {0};
    if (!map->words || !find_open_cells(map, world, actor, &open)) {
        return false;
    }
    unsigned stride = (unsigned)layout->width + 1;
    unsigned from = bit_of(layout, lw_unpack_cell(lw_place_of(layout, world->state, actor)));
    const unsigned steps[] = {from - stride, from + 1, from + stride, from - 1};
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        add(&ends, steps[direction]);
    }
    add(&reached, bit_of(layout, target));
    if (map->words == 1) {
        flood(&reached, &open, &ends, stride, 1);
    } else if (map->words == 2) {
        flood(&reached, &open, &ends, stride, 2);
    } else if (map->words == 3) {
        flood(&reached, &open, &ends, stride, 3);
    } else {
        flood(&reached, &open, &ends, stride, map->words);
    }
    *way = LW_NO_DIRECTION;
    for (int direction = LW_LEFT; direction >= LW_UP; direction--) {
        *way = has(&reached, steps[direction]) ? direction : *way;
    }
    return true;
}
