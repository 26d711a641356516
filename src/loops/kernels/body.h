/* The kernels, over a vector of WIDTH 32-bit lanes. The file that includes this defines KERNEL (how
 * a function is declared), KERNEL_NAME, INSTRUCTIONS, MOST_GROUPED, the types `vector` and
 * `reader`, and:
 *
 *   load, store, splat      equal, below: a bit for each lane
 *   where_below(v, b, w)    w where v is below b, and elsewhere v
 *   pack(to, bits, v)       stores the chosen lanes side by side, and may write a whole vector
 *   reader_for              a lw_lookup, ready for vectors
 *   entry_of                which entry it reads, as lw_entry_of */
#include "base/memory.h"

enum { HALVES_AT_ONCE = 512 };

KERNEL unsigned first_lanes(uint32_t count) {
    return count >= WIDTH ? (1U << WIDTH) - 1 : (1U << count) - 1;
}

KERNEL uint32_t count_bits(unsigned bits) {
    return WIDTH == 1 ? bits : (uint32_t)__builtin_popcount(bits);
}

/* Pairs the halves of the larger side, a vector at a time, with each of the smaller. */
KERNEL void add_pairs(const lw_word_search *search, lw_lanes *lanes, const lw_bundle *bundle,
                      const uint32_t *lists) {
    int many = bundle->counts[1] > bundle->counts[0], few = !many;
    uint32_t many_count = bundle->counts[many], few_count = bundle->counts[few];
    const uint32_t *many_halves = lists + bundle->at[many], *few_halves = lists + bundle->at[few];
    uint32_t *many_column = lanes->columns[search->half_column[many]];
    uint32_t *few_column = lanes->columns[search->half_column[few]];
    size_t at = lanes->count;
    for (uint32_t j = 0; j < few_count; j++, at += many_count) {
        for (uint32_t i = 0; i < many_count; i += WIDTH) {
            store(many_column + at + i, load(many_halves + i));
            store(few_column + at + i, splat(few_halves[j]));
        }
    }
}

KERNEL void encode(const lw_word_search *search, lw_lanes *lanes) {
    uint32_t count = lanes->count;
    for (int side = 0; side < 2; side++) {
        const uint32_t *halves = lanes->columns[search->half_column[side]];
        uint32_t *const *codes = search->sides[side]->codes;
        for (int piece = 0; piece < LW_MAX_PIECES && codes[piece]; piece++) {
            lw_read_entries(codes[piece], true, halves,
                            lanes->columns[search->first_piece[side] + piece], count);
        }
    }
}

KERNEL void add(const lw_word_search *search, lw_lanes *lanes, const lw_bundle *bundle,
                const uint32_t *lists) {
    add_pairs(search, lanes, bundle, lists);
    size_t end = lanes->count + bundle->counts[0] * bundle->counts[1];
    int memories = search->memories;
    for (size_t at = lanes->count; at < end; at += WIDTH) {
        store(lanes->states + at, splat(bundle->state));
        for (int memory = 0; memory < memories; memory++) {
            store(lanes->memories[memory] + at, splat(bundle->memories[memory]));
        }
    }
    lanes->count = (uint32_t)end;
}

/* One look-up for all lanes at a time, so that none waits for the one before it. */
KERNEL void play(const lw_multi_step_table *multi_step, lw_lanes *lanes, const lw_program *program,
                 int frame) {
    uint32_t count = lanes->count;
    for (int step = 0; step < program->count; step++) {
        const lw_lookup *lookup = &program->lookups[step];
        const uint32_t *high = lanes->columns[lookup->high], *low = lanes->columns[lookup->low];
        reader table = reader_for(multi_step, lookup, frame);
        for (uint32_t i = 0; i < count; i += WIDTH) {
            store(lanes->states + i,
                  entry_of(&table, load(lanes->states + i), load(high + i), load(low + i)));
        }
        lw_read_entries(lookup->table, multi_step->wide, lanes->states, lanes->states, count);
    }
}

/* `memories` and `columns` are constants in the commonest calls. */
KERNEL __attribute__((always_inline)) void sift_by(const lw_word_search *search, lw_lanes *lanes,
                                                   const lw_cutoffs *cutoffs,
                                                   lw_checkpoint checkpoint, lw_winners *winners,
                                                   int memories, int columns) {
    uint32_t count = lanes->count, kept = 0, won = 0;
    vector least = splat(cutoffs->least), bound = splat(cutoffs->bound);
    const uint32_t *classes = lanes->states;
    if (checkpoint.compare && search->repeat_class) {
        lw_read_entries(search->repeat_class, true, lanes->states, lanes->classes, count);
        classes = lanes->classes;
    }
    const uint32_t *firsts = lanes->columns[search->half_column[0]];
    const uint32_t *seconds = lanes->columns[search->half_column[1]];
    for (uint32_t i = 0; i < count; i += WIDTH) {
        unsigned valid = first_lanes(count - i);
        vector states = load(lanes->states + i);
        unsigned ended = below(states, splat(LW_ID_FIRST));
        unsigned wins = valid & ended & ~below(states, least);
        unsigned keep = valid & ~ended & below(states, bound);
        vector now = load(classes + i);
        for (unsigned left = checkpoint.compare; left; left &= left - 1) {
            keep &= ~equal(now, load(lanes->memories[__builtin_ctz(left)] + i));
        }
        if (wins) {
            pack(winners->states + won, wins, states);
            pack(winners->halves[0] + won, wins, load(firsts + i));
            pack(winners->halves[1] + won, wins, load(seconds + i));
        }
        for (int memory = 0; memory < memories; memory++) {
            uint32_t *past = lanes->memories[memory];
            pack(past + kept, keep, checkpoint.replace >> memory & 1 ? now : load(past + i));
        }
        for (int column = 0; column < columns; column++) {
            pack(lanes->columns[column] + kept, keep, load(lanes->columns[column] + i));
        }
        pack(lanes->states + kept, keep, states);
        won += count_bits(wins);
        kept += count_bits(keep);
    }
    lanes->count = kept;
    winners->count = won;
}

KERNEL void sift(const lw_word_search *search, lw_lanes *lanes, const lw_cutoffs *cutoffs,
                 lw_checkpoint checkpoint, lw_winners *winners) {
    if (search->columns == 2 && search->memories == LW_MEMORIES) {
        sift_by(search, lanes, cutoffs, checkpoint, winners, LW_MEMORIES, 2);
    } else if (search->columns == 2 && search->memories == 0) {
        sift_by(search, lanes, cutoffs, checkpoint, winners, 0, 2);
    } else {
        sift_by(search, lanes, cutoffs, checkpoint, winners, search->memories, search->columns);
    }
}

/* Plays at most HALVES_AT_ONCE, a look-up at a time as in `play`. Lanes past the last half need no
 * mask, since any code has a place in a row. */
KERNEL void play_halves(const lw_word_search *search, const lw_half_lap *move,
                        const uint32_t *halves, uint32_t count, uint32_t *states) {
    const lw_program *program = &search->half_programs[move->side];
    uint32_t *const *codes = search->sides[move->side]->codes;
    uint32_t fetched[LW_MAX_PIECES][HALVES_AT_ONCE];
    const uint32_t *pieces[LW_MAX_PIECES] = {halves};
    for (int piece = 0; piece < LW_MAX_PIECES && codes[piece]; piece++) {
        store(fetched[piece] + (count - 1) / WIDTH * WIDTH, splat(0));
        lw_read_entries(codes[piece], true, halves, fetched[piece], count);
        pieces[piece] = fetched[piece];
    }
    count = (count + WIDTH - 1) / WIDTH * WIDTH;
    vector start = splat(move->state);
    for (uint32_t i = 0; !program->count && i < count; i += WIDTH) {
        store(states + i, start);
    }
    for (int step = 0; step < program->count; step++) {
        const lw_lookup *lookup = &program->lookups[step];
        const uint32_t *high = pieces[lookup->high - search->first_piece[move->side]];
        const uint32_t *low = pieces[lookup->low - search->first_piece[move->side]];
        reader table = reader_for(search->multi_step, lookup, move->frame);
        for (uint32_t i = 0; i < count; i += WIDTH) {
            vector from = step ? load(states + i) : start;
            store(states + i, entry_of(&table, from, load(high + i), load(low + i)));
        }
        lw_read_entries(lookup->table, search->multi_step->wide, states, states, count);
    }
}

KERNEL uint32_t advance(const lw_word_search *search, const lw_half_lap *move,
                        const uint32_t *halves, uint32_t count, uint32_t *kept, uint32_t *states) {
    vector least = splat(move->cutoffs.least), bound = splat(move->cutoffs.bound),
           merged = splat(move->cutoffs.merged);
    _Alignas(64) uint32_t reached[HALVES_AT_ONCE];
    uint32_t size = 0;
    for (uint32_t some; count; count -= some, halves += some) {
        some = LW_MIN(count, HALVES_AT_ONCE);
        play_halves(search, move, halves, some, reached);
        for (uint32_t i = 0; i < some; i += WIDTH) {
            vector state = load(reached + i), half = load(halves + i);
            unsigned keep = first_lanes(some - i) & below(state, bound) & ~below(state, least);
            pack(kept + size, keep, half);
            pack(states + size, keep, where_below(state, merged, least));
            size += count_bits(keep);
        }
    }
    return size;
}

/* Moves the halves in the first one's state to `sorted`, and closes up the rest. */
KERNEL lw_group peel(uint32_t *halves, uint32_t *states, uint32_t count, uint32_t *sorted) {
    lw_group first = {states[0], 0};
    for (uint32_t i = 0, rest = 0; i < count; i += WIDTH) {
        vector half = load(halves + i), state = load(states + i);
        unsigned valid = first_lanes(count - i), same = equal(state, splat(first.state)) & valid;
        pack(sorted + first.count, same, half);
        pack(halves + rest, valid ^ same, half);
        pack(states + rest, valid ^ same, state);
        first.count += count_bits(same);
        rest += count_bits(valid ^ same);
    }
    return first;
}

KERNEL uint32_t group(uint32_t *halves, uint32_t *states, uint32_t count, uint32_t *sorted,
                      lw_group *groups) {
    lw_group *next = groups;
    for (; count > 2 * WIDTH; next++) {
        *next = peel(halves, states, count, sorted);
        sorted += next->count;
        count -= next->count;
    }
    /* The last two vectors stay in registers. */
    vector low = load(halves), high = load(halves + WIDTH);
    vector low_states = load(states), high_states = load(states + WIDTH);
    for (uint64_t left = ((uint64_t)1 << count) - 1; left; next++) {
        uint32_t state = states[__builtin_ctzll(left)];
        unsigned in_low = equal(low_states, splat(state)) & (unsigned)left;
        unsigned in_high = equal(high_states, splat(state)) & (unsigned)(left >> WIDTH);
        pack(sorted, in_low, low);
        pack(sorted + count_bits(in_low), in_high, high);
        *next = (lw_group){state, count_bits(in_low) + count_bits(in_high)};
        sorted += next->count;
        left ^= in_low | (uint64_t)in_high << WIDTH;
    }
    return (uint32_t)(next - groups);
}

KERNEL uint64_t weigh(const lw_word_search *search, lw_winners *winners) {
    const lw_halves sides[] = {*search->sides[0], *search->sides[1]};
    uint32_t count = winners->count;
    /* A loop of its own, which the compiler vectorises. */
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < count; i++) {
            winners->halves[side][i] = lw_half_index(&sides[side], winners->halves[side][i]);
        }
    }
    int net = lw_turn_of_words(search);
    uint64_t spellings = 0;
    for (uint32_t i = 0; i < count; i++) {
        spellings += lw_ways_of_pair(lw_spellings_at(&sides[0], winners->halves[0][i])->from_start,
                                     lw_spellings_at(&sides[1], winners->halves[1][i])->ways[net]);
    }
    return spellings;
}

const lw_kernel KERNEL_NAME = {.instructions = INSTRUCTIONS,
                               .advance = advance,
                               .add = add,
                               .encode = encode,
                               .play = play,
                               .sift = sift,
                               .weigh = weigh,
                               .group = group,
                               .most_grouped = MOST_GROUPED};
