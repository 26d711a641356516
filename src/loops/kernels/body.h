/* The kernels, over a vector of WIDTH 32-bit lanes. The file that includes this defines KERNEL (how
 * a function is declared), KERNEL_NAME, INSTRUCTIONS, the types `vector` and
 * `reader`, and:
 *
 *   load, store, splat      equal, below: a bit for each lane
 *   if_below(v, b, x, y)    x where v is below b, and elsewhere y
 *   pack(to, bits, v)       stores the chosen lanes side by side, and may write a whole vector
 *   reader_for              a lw_lookup, ready for vectors
 *   entry_of                which entry it reads, as lw_entry_of */
#include "base/memory.h"

#include <string.h>

KERNEL unsigned first_lanes(uint32_t count) {
    return count >= WIDTH ? (1U << WIDTH) - 1 : (1U << count) - 1;
}

KERNEL uint32_t count_bits(unsigned bits) {
    return WIDTH == 1 ? bits : (uint32_t)__builtin_popcount(bits);
}

/* Short lists are handled whole, with what lies after them, since that takes no branch. */
enum { SHORT = 16 };
#define EACH_VECTOR(i, count)                                                                      \
    for (uint32_t i = 0; (i) < (WIDTH == 1 ? (count) : SHORT); (i) += WIDTH)

#define EACH_BLOCK(at, count) for (uint32_t at = 0; !(at) || (at) < (count); (at) += SHORT)

KERNEL void fill(uint32_t *to, uint32_t value, uint32_t count) {
    EACH_BLOCK(at, count) {
        EACH_VECTOR(i, LW_MIN(count - at, SHORT)) {
            store(to + at + i, splat(value));
        }
    }
}

KERNEL void copy(uint32_t *to, const uint32_t *from, uint32_t count) {
    EACH_BLOCK(at, count) {
        EACH_VECTOR(i, LW_MIN(count - at, SHORT)) {
            store(to + at + i, load(from + at + i));
        }
    }
}

#include "loops/kernels/grouping.h"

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
        copy(many_column + at, many_halves, many_count);
        fill(few_column + at, few_halves[j], many_count);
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

KERNEL uint32_t add(const lw_word_search *search, lw_lanes *lanes, const lw_bundle *bundles,
                    uint32_t count, const uint32_t *lists) {
    const lw_bundle *bundle = bundles;
    for (int memories = search->memories; bundle < bundles + count && lanes->count < LW_LANES;
         bundle++) {
        add_pairs(search, lanes, bundle, lists);
        uint32_t words = bundle->counts[0] * bundle->counts[1], at = lanes->count;
        fill(lanes->states + at, bundle->state, words);
        for (int memory = 0; memory < memories; memory++) {
            fill(lanes->memories[memory] + at, bundle->memories[memory], words);
        }
        lanes->count = at + words;
    }
    return (uint32_t)(bundle - bundles);
}

/* One look-up for all lanes at a time, so that none waits for the one before it. */
KERNEL void look_up(const lw_multi_step_table *multi_step, const lw_lookup *lookup, int frame,
                    uint32_t *states, const uint32_t *high, const uint32_t *low, uint32_t count) {
    reader table = reader_for(multi_step, lookup, frame);
    for (uint32_t i = 0; i < count; i += WIDTH) {
        store(states + i, entry_of(&table, load(states + i), load(high + i), load(low + i)));
    }
    lw_read_entries(lookup->table, multi_step->wide, states, states, count);
}

KERNEL void play(const lw_multi_step_table *multi_step, lw_lanes *lanes, const lw_program *program,
                 int frame) {
    for (int step = 0; step < program->count; step++) {
        const lw_lookup *lookup = &program->lookups[step];
        look_up(multi_step, lookup, frame, lanes->states, lanes->columns[lookup->high],
                lanes->columns[lookup->low], lanes->count);
    }
}

/* `memories` and `columns` are constants in the commonest calls. */
KERNEL __attribute__((always_inline)) void sift_by(const lw_word_search *search, lw_lanes *lanes,
                                                   const lw_cutoffs *cutoffs,
                                                   lw_checkpoint checkpoint, lw_winners *winners,
                                                   int memories, int columns) {
    uint32_t count = lanes->count, kept = 0, won = 0;
    vector least = splat(cutoffs->least), bound = splat(cutoffs->bound);
    const uint32_t *firsts = lanes->columns[search->half_column[0]];
    const uint32_t *seconds = lanes->columns[search->half_column[1]];
    for (uint32_t i = 0; i < count; i += WIDTH) {
        unsigned valid = first_lanes(count - i);
        vector states = load(lanes->states + i);
        unsigned ended = below(states, splat(LW_ID_FIRST));
        unsigned wins = valid & ended & ~below(states, least);
        unsigned keep = valid & ~ended & below(states, bound);
        for (unsigned left = checkpoint.compare; left; left &= left - 1) {
            keep &= ~equal(states, load(lanes->memories[__builtin_ctz(left)] + i));
        }
        if (wins) {
            pack(winners->states + won, wins, states);
            pack(winners->halves[0] + won, wins, load(firsts + i));
            pack(winners->halves[1] + won, wins, load(seconds + i));
        }
        for (int memory = 0; memory < memories; memory++) {
            uint32_t *past = lanes->memories[memory];
            pack(past + kept, keep, checkpoint.replace >> memory & 1 ? states : load(past + i));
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

KERNEL void line_up(lw_half_lap *lap) {
    uint32_t *halves = lap->halves, *states = lap->states;
    const lw_bundle *end = lap->bundles + lap->bundle_count;
    const uint32_t *lists = lap->lists;
    int side = lap->side;
    for (const lw_bundle *bundle = lap->bundles; bundle < end; bundle++) {
        uint32_t count = bundle->counts[side], state = bundle->state, at = 0;
        const uint32_t *list = lists + bundle->at[side];
        do {
            copy(halves + at, list + at, LW_MIN(count - at, SHORT));
            fill(states + at, state, LW_MIN(count - at, SHORT));
        } while ((at += SHORT) < count);
        halves += count;
        states += count;
    }
    fill(halves, halves[-1], WIDTH); /* which are played too */
    fill(states, LW_ID_LOST, WIDTH);
}

/* At most LW_HALVES_AT_ONCE, a look-up at a time as in `play`. */
KERNEL void advance(const lw_word_search *search, lw_half_lap *lap, uint32_t from, uint32_t count) {
    const lw_program *program = &search->half_programs[lap->side];
    uint32_t *const *codes = search->sides[lap->side]->codes;
    uint32_t fetched[LW_MAX_PIECES][LW_HALVES_AT_ONCE], *states = lap->states + from;
    const uint32_t *pieces[LW_MAX_PIECES] = {lap->halves + from};
    count = (count + WIDTH - 1) / WIDTH * WIDTH;
    for (int piece = 0; piece < LW_MAX_PIECES && codes[piece]; piece++) {
        lw_read_entries(codes[piece], true, lap->halves + from, fetched[piece], count);
        pieces[piece] = fetched[piece];
    }
    for (int step = 0; step < program->count; step++) {
        const lw_lookup *lookup = &program->lookups[step];
        look_up(search->multi_step, lookup, lap->frame, states,
                pieces[lookup->high - search->first_piece[lap->side]],
                pieces[lookup->low - search->first_piece[lap->side]], count);
    }
    vector least = splat(lap->cutoffs.least), bound = splat(lap->cutoffs.bound),
           merged = splat(lap->cutoffs.merged), lost = splat(LW_ID_LOST);
    for (uint32_t i = 0; i < count; i += WIDTH) {
        vector state = load(states + i);
        vector kept = if_below(state, bound, if_below(state, merged, least, state), lost);
        store(states + i, if_below(state, least, lost, kept));
    }
}

/* A loop of its own, which the compiler vectorises. */
KERNEL void find_indexes(const lw_halves *side, const uint32_t *halves, uint32_t count,
                         uint32_t *restrict indexes) {
    for (uint32_t i = 0; i < count; i++) {
        indexes[i] = lw_half_index(side, halves[i]);
    }
}

KERNEL uint64_t weigh(const lw_word_search *search, const lw_winners *winners) {
    const lw_halves sides[] = {*search->sides[0], *search->sides[1]};
    uint32_t indexes[2][LW_LANE_ROOM];
    for (int side = 0; side < 2; side++) {
        find_indexes(&sides[side], winners->halves[side], winners->count, indexes[side]);
    }
    int net = lw_turn_of_words(search);
    uint64_t spellings = 0;
    for (uint32_t i = 0; i < winners->count; i++) {
        spellings += lw_ways_of_pair(lw_spellings_at(&sides[0], indexes[0][i])->from_start,
                                     lw_spellings_at(&sides[1], indexes[1][i])->ways[net]);
    }
    return spellings;
}

/* Adds up the spellings of one side's halves, for each frame between the halves. */
KERNEL void add_ways(const lw_wins *wins, int side, int net, uint64_t *restrict sums) {
    const lw_halves halves = *wins->search->sides[side];
    const uint32_t *list = wins->halves[side];
    uint32_t indexes[LW_HALVES_AT_ONCE];
    for (uint32_t left = wins->counts[side], some; left; left -= some, list += some) {
        some = LW_MIN(left, LW_HALVES_AT_ONCE);
        find_indexes(&halves, list, some, indexes);
        for (uint32_t i = 0; i < some; i++) {
            const uint64_t *ways = lw_ways_through(lw_spellings_at(&halves, indexes[i]), net);
            for (int frame = 0; frame < 4; frame++) {
                sums[frame] += ways[frame];
            }
        }
    }
}

KERNEL uint64_t spellings_of(const lw_wins *wins) {
    uint64_t first[4] = {0}, second[4] = {0};
    add_ways(wins, 0, LW_FIRST_HALF, first);
    add_ways(wins, 1, lw_turn_of_words(wins->search), second);
    return lw_ways_of_pair(first, second);
}

const lw_kernel KERNEL_NAME = {.instructions = INSTRUCTIONS,
                               .line_up = line_up,
                               .advance = advance,
                               .group = group,
                               .add = add,
                               .encode = encode,
                               .play = play,
                               .sift = sift,
                               .weigh = weigh,
                               .spellings_of = spellings_of};
