/* For body.h: sorts each bundle's halves into parts, by the states that they have reached. */

/* Parts are picked out one by one, with vectors, while that looks quicker than a counting sort. A
 * pile starts with credit for so many passes, and earns a block's for so many halves. Measured. */
enum { PASSES_ON_CREDIT = 3, HALVES_PER_CREDIT = 2 };

/* Up to SHORT halves of one bundle that lie side by side, with a bit for each that is in no part
 * yet. */
typedef struct block {
    uint32_t from, left;
} block;

KERNEL uint32_t in_state(const uint32_t *states, block some, uint32_t state) {
    uint32_t bits = 0;
    EACH_VECTOR(i, 32U - __builtin_clz(some.left)) {
        bits |= equal(load(states + some.from + i), splat(state)) << i;
    }
    return bits & some.left;
}

/* Of the first SHORT of these halves, those that have not lost. */
KERNEL block block_at(const uint32_t *states, uint32_t from, uint32_t count) {
    block some = {from, (1U << LW_MIN(count, SHORT)) - 1};
    some.left ^= in_state(states, some, LW_ID_LOST);
    return some;
}

KERNEL uint32_t *pack_block(uint32_t *to, const uint32_t *from, uint32_t bits) {
    EACH_VECTOR(i, 32U - __builtin_clz(bits | 1)) {
        unsigned some = bits >> i & first_lanes(WIDTH);
        pack(to, some, load(from + i));
        to += count_bits(some);
    }
    return to;
}

/* Its halves have been put after those sorted so far. */
KERNEL void add_part(lw_half_lap *lap, uint32_t bundle, uint32_t state, uint32_t count) {
    lap->parts[lap->part_count++] = (lw_bundle_part){bundle, state, count, lap->sorted_count};
    lap->sorted_count += count == lap->bundles[bundle].counts[lap->side] ? 0 : count;
}

KERNEL void sort_by_counting(lw_half_lap *lap, uint32_t bundle, const uint32_t *halves,
                             const uint32_t *states, uint32_t count) {
    uint32_t *tally = lap->tally, *sorted = lap->sorted;
    lw_bundle_part *first = lap->parts + lap->part_count, *end = first;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t state = states[i];
        if (!tally[state]++) {
            end++->state = state;
        }
    }
    for (lw_bundle_part *part = first; part < end; part++) {
        add_part(lap, bundle, part->state, tally[part->state]);
        tally[part->state] = part->at;
    }
    for (uint32_t i = 0; i < count; i++) {
        sorted[tally[states[i]]++] = halves[i];
    }
    for (const lw_bundle_part *part = first; part < end; part++) {
        tally[part->state] = 0;
    }
}

/* The halves of one bundle that are in no part yet. */
typedef struct pile {
    uint32_t bundle;
    int32_t credit; /* how many more blocks it may pass over before a counting sort is quicker */
    block *first, *end;
} pile;

KERNEL pile pile_of(const lw_half_lap *lap, uint32_t bundle, uint32_t from, block *blocks) {
    uint32_t count = lap->bundles[bundle].counts[lap->side];
    block *end = blocks;
    for (uint32_t at = 0; at < count; at += SHORT) {
        *end = block_at(lap->states, from + at, count - at);
        end += end->left != 0;
    }
    return (pile){bundle, PASSES_ON_CREDIT * (int32_t)(end - blocks) + 2, blocks, end};
}

/* Makes the part of a pile's first half, and drops the blocks that this empties. */
KERNEL void take_part(lw_half_lap *lap, pile *rest) {
    uint32_t state = lap->states[rest->first->from + __builtin_ctz(rest->first->left)];
    uint32_t *start = lap->sorted + lap->sorted_count, *to = start;
    block *kept = rest->first;
    for (const block *next = kept; next < rest->end; next++) {
        block some = *next;
        uint32_t same = in_state(lap->states, some, state);
        to = pack_block(to, lap->halves + some.from, same);
        kept->from = some.from;
        kept->left = some.left ^ same;
        kept += some.left != same;
    }
    add_part(lap, rest->bundle, state, (uint32_t)(to - start));
    rest->credit += (int32_t)((to - start) / HALVES_PER_CREDIT - (rest->end - rest->first));
    rest->end = kept;
}

KERNEL void take_all_parts(lw_half_lap *lap, const pile *rest) {
    uint32_t count = 0;
    for (const block *some = rest->first; some < rest->end; some++) {
        pack_block(lap->spare[0] + count, lap->halves + some->from, some->left);
        pack_block(lap->spare[1] + count, lap->states + some->from, some->left);
        count += (uint32_t)__builtin_popcount(some->left);
    }
    sort_by_counting(lap, rest->bundle, lap->spare[0], lap->spare[1], count);
}

/* Piles give up a part each in turn, so that none waits for its own last one. */
KERNEL void take_turns(lw_half_lap *lap, pile *piles, size_t count) {
    for (size_t kept = 0; count; count = kept, kept = 0) {
        for (size_t i = 0; i < count; i++) {
            pile rest = piles[i];
            if (rest.credit <= 0) {
                take_all_parts(lap, &rest);
                continue;
            }
            take_part(lap, &rest);
            piles[kept] = rest;
            kept += rest.end > rest.first;
        }
    }
}

/* Most bundles do not split. Makes those their one part, lists the others with where they are lined
 * up, and returns how many they are. */
KERNEL uint32_t pass_wholes(lw_half_lap *lap, uint32_t *others, uint32_t *froms) {
    uint32_t total = lap->half_count, count = 0;
    if (lap->bundle_count == 1) {
        *others = *froms = 0;
        return 1;
    }
    uint16_t changes[LW_HALVES_AT_ONCE / SHORT + 4] = {0}; /* a bit for each half unlike the next */
    for (uint32_t at = 0; at < total; at += SHORT) {
        uint32_t same = 0;
        EACH_VECTOR(i, SHORT) {
            same |= equal(load(lap->states + at + i), load(lap->states + at + i + 1)) << i;
        }
        changes[at / SHORT] = (uint16_t)~same;
    }
    for (uint32_t bundle = 0, from = 0; bundle < lap->bundle_count; bundle++) {
        uint32_t size = lap->bundles[bundle].counts[lap->side], state = lap->states[from];
        uint64_t ahead;
        memcpy(&ahead, (const char *)changes + from / 8, sizeof ahead);
        bool is_whole = (uint32_t)__builtin_ctzll(ahead >> from % 8 | 1ULL << 56) + 1 >= size;
        lap->parts[lap->part_count] = (lw_bundle_part){bundle, state, size, 0};
        lap->part_count += is_whole & (state != LW_ID_LOST);
        others[count] = bundle;
        froms[count] = from;
        count += !is_whole;
        from += size;
    }
    return count;
}

KERNEL void group(lw_half_lap *result) {
    lw_half_lap lap = *result;
    uint32_t others[LW_HALVES_AT_ONCE], froms[LW_HALVES_AT_ONCE];
    uint32_t other_count = pass_wholes(&lap, others, froms);
    uint32_t shorts[LW_HALVES_AT_ONCE], longs[LW_HALVES_AT_ONCE / SHORT + 1];
    block starts[LW_HALVES_AT_ONCE];
    size_t short_count = 0, long_count = 0, pile_count = 0;
    for (uint32_t i = 0; i < other_count; i++) {
        uint32_t bundle = others[i], count = lap.bundles[bundle].counts[lap.side];
        block start = block_at(lap.states, froms[i], count);
        starts[bundle].from = start.from;
        starts[bundle].left = start.left;
        shorts[short_count] = longs[long_count] = bundle;
        short_count += (count <= SHORT) & (start.left != 0);
        long_count += count > SHORT;
    }
    for (size_t kept = 0; short_count; short_count = kept, kept = 0) {
        for (size_t i = 0; i < short_count; i++) {
            uint32_t bundle = shorts[i];
            block some = starts[bundle];
            uint32_t state = lap.states[some.from + __builtin_ctz(some.left)];
            uint32_t same = in_state(lap.states, some, state);
            pack_block(lap.sorted + lap.sorted_count, lap.halves + some.from, same);
            add_part(&lap, bundle, state, (uint32_t)__builtin_popcount(same));
            starts[bundle].left = some.left ^ same;
            shorts[kept] = bundle;
            kept += some.left != same;
        }
    }
    pile piles[LW_COUNT_OF(longs)];
    block *blocks = (block *)lap.blocks;
    for (size_t i = 0; i < long_count; i++) {
        pile all = piles[pile_count] = pile_of(&lap, longs[i], starts[longs[i]].from, blocks);
        pile_count += all.end > all.first;
        blocks = all.end;
    }
    take_turns(&lap, piles, pile_count);
    *result = lap;
}
