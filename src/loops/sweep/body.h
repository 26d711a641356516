/* The sweep, over a `vector` of LW_PAGE bytes. Each half is composed into one map for each lap of
 * the period, after which the frames and the rhythm come round again. The file that includes this
 * defines TARGET and INLINE (how functions are declared), UNROLL, SWEEP_NAME, `tile`, FEW_RUNS
 * (which are quicker to follow one by one than as a tile), and:
 *
 *   load, store, splat      either(a, b), equal_bits(v, byte)
 *   identity(page)          the byte states of that page, in order
 *   advance                 the states that a map leads to; adds to the progress
 *   drop_repeats(v, a, b)   zeroes the bytes of v that equal a's or b's, and counts what is left
 *   slot_of(row)            where a row's map is, among those of a tile
 *   advance_and_flip        plays each row's own map, if `pages` is not 0, and flips the states
 *   list_bytes              lists a tile's bytes that are not 0, and may write a row more */
#include "base/memory.h"
#include "loops/sweep/stragglers.h"

#include <string.h>

/* As many as 64 halves of one side. */
typedef struct strip {
    int count;
    const uint32_t *halves;
    const uint8_t *letters[ROWS];
    uint8_t shared[ROWS]; /* how many of them begin the half before, too */
    uint8_t first_states[ROWS], first_progress[ROWS]; /* of first halves, from the start */
    vector *maps;                                     /* see maps_at */
} strip;

typedef struct sweeper {
    tile states;
    tile progress[2];             /* gained by each side, and lying that side's way */
    tile anchor;                  /* for Brent's method */
    tile *past;                   /* the looks of the last two periods */
    uint32_t look_interval, ring; /* laps between looks for repeats, and looks in a period */
    uint32_t looks;               /* so far, in this tile */
    lw_straggler *stragglers;
    const lw_sweep *sweep;
    const lw_word_search *search;
    const strip *sides[2];
    int thread, period, blocks;
    int64_t whole_halves; /* that end while a win is sure to be in time */
    bool is_timed;        /* after those, the step on which a word wins matters */
    uint64_t spellings;   /* of each word in the tile */
    unsigned told;        /* of its wins */
    uint64_t told_pairs[ROWS];
} sweeper;

INLINE const vector *map_of_letter(const sweeper *self, int letter, int tick, int frame) {
    const lw_letter *letters = self->search->alphabet->letters;
    return (const void *)lw_byte_automaton_map(self->sweep->automaton, tick,
                                               letters[letter].column[frame]);
}

/* The maps of each letter, at each place in the half that is played at this depth. */
typedef const vector *letter_maps[LW_MAX_LOOP / 2][LW_MAX_LETTERS];

static TARGET void find_letter_maps(const sweeper *self, int64_t depth, letter_maps maps) {
    const lw_word_search *search = self->search;
    for (int place = 0; place < search->sides[depth % 2]->length; place++) {
        int tick = (int)((lw_steps_at(search, depth) + place) % self->sweep->automaton->rhythm);
        for (int letter = 0; letter < search->alphabet->count; letter++) {
            maps[place][letter] =
                map_of_letter(self, letter, tick, lw_frame_of_lap(search, depth / 2));
        }
    }
}

/* The maps for the half at this depth. A last half that the tick limit cuts short has its own. */
INLINE vector *maps_at(const sweeper *self, const strip *some, int64_t depth, int pages) {
    int64_t lap = depth == self->whole_halves ? self->period : depth / 2 % self->period;
    return some->maps + lap * ROWS * 2 * pages;
}

static int steps_in_half(const lw_word_search *search, int64_t depth) {
    return (int)LW_MIN(search->sides[depth % 2]->length,
                       search->most_steps - lw_steps_at(search, depth));
}

/* Neighbours begin alike, so most of each map is the one before's. */
INLINE void compose(const sweeper *self, const strip *some, int64_t depth, int pages) {
    int length = steps_in_half(self->search, depth);
    letter_maps maps;
    find_letter_maps(self, depth, maps);
    vector beginnings[LW_MAX_LOOP / 2 + 1][2 * LW_MAX_BYTE_STATES / LW_PAGE];
    UNROLL for (int page = 0; page < pages; page++) {
        beginnings[0][page] = identity(page);
        beginnings[0][pages + page] = splat(0);
    }
    vector *to = maps_at(self, some, depth, pages);
    for (int row = 0; row < some->count; row++) {
        for (int place = some->shared[row]; place < length; place++) {
            const vector *map = maps[place][some->letters[row][place]], *from = beginnings[place];
            UNROLL for (int page = 0; page < pages; page++) {
                vector progress = from[pages + page];
                store(&beginnings[place + 1][page],
                      advance(map, from[page], &progress, pages, self->blocks));
                store(&beginnings[place + 1][pages + page], progress);
            }
        }
        UNROLL for (int page = 0; page < 2 * pages; page++) {
            store(&to[slot_of((size_t)row) * 2 * pages + page], beginnings[length][page]);
        }
    }
}

static TARGET void flip_bits(uint64_t *rows) {
    uint64_t low = UINT32_MAX;
    UNROLL for (int size = ROWS / 2; size; size /= 2, low ^= low << size) {
        for (int block = 0; block < ROWS; block += 2 * size) {
            for (int row = block; row < block + size; row++) {
                uint64_t differ = (rows[row] >> size ^ rows[row + size]) & low;
                rows[row] ^= differ << size;
                rows[row + size] ^= differ;
            }
        }
    }
}

/* `won` has a bit for each word that has won by this step, and lies this side's way. */
static TARGET bool tell(sweeper *self, int64_t steps, int side, uint64_t *won) {
    const lw_listener *listener = &self->search->listener;
    unsigned before = self->told, total = 0;
    for (int row = 0; row < ROWS; row++) {
        total += (unsigned)__builtin_popcountll(won[row]);
    }
    self->told = total;
    if (total == before || listener->on_count) {
        return total == before || listener->on_count(listener->user, self->thread, steps,
                                                     (total - before) * self->spellings);
    }
    if (side) {
        flip_bits(won);
    }
    for (int row = 0; row < ROWS; row++) {
        uint64_t all = won[row];
        won[row] ^= before ? self->told_pairs[row] : 0;
        self->told_pairs[row] = all;
    }
    const strip *const *sides = self->sides;
    lw_wins wins = {.search = self->search,
                    .halves = {sides[0]->halves, sides[1]->halves},
                    .counts = {(uint32_t)sides[0]->count, (uint32_t)sides[1]->count},
                    .pairs = won,
                    .steps = steps,
                    .thread = self->thread};
    return listener->on_wins(listener->user, &wins);
}

INLINE uint64_t won_bits(const sweeper *self, vector progress) {
    return equal_bits(progress, self->sweep->automaton->all_progress);
}

static TARGET void flip(tile *square) {
    advance_and_flip(square, NULL, NULL, 0, 0);
}

/* Moves all progress bits to the side that plays next, and tells of the wins so far. */
static TARGET bool settle(sweeper *self, int64_t depth) {
    tile *own = &self->progress[depth % 2], *other = &self->progress[!(depth % 2)];
    uint64_t won[ROWS];
    flip(other);
    for (int row = 0; row < ROWS; row++) {
        store(&own->rows[row], either(own->rows[row], other->rows[row]));
        store(&other->rows[row], splat(0));
        won[row] = won_bits(self, own->rows[row]);
    }
    return tell(self, LW_MIN(lw_steps_at(self->search, depth), self->search->most_steps),
                (int)(depth % 2), won);
}

INLINE bool play_by_letters(sweeper *self, int64_t depth, int pages) {
    const strip *some = self->sides[depth % 2];
    int64_t before = lw_steps_at(self->search, depth);
    int steps = steps_in_half(self->search, depth);
    letter_maps maps;
    find_letter_maps(self, depth, maps);
    bool going = settle(self, depth);
    uint64_t won[LW_MAX_LOOP / 2][ROWS];
    memset(won, 0, (size_t)steps * sizeof *won);
    int blocks = LW_MIN(self->blocks, pages * LW_PAGE / LW_BLOCK); /* a bound to unroll by */
    for (int row = 0; row < some->count; row++) {
        vector states = self->states.rows[row], progress = self->progress[depth % 2].rows[row];
        const uint8_t *letters = some->letters[row];
        for (int place = 0; place < steps; place++) {
            states = advance(maps[place][letters[place]], states, &progress, pages, blocks);
            won[place][row] = won_bits(self, progress);
        }
        store(&self->states.rows[row], states);
        store(&self->progress[depth % 2].rows[row], progress);
    }
    for (int place = 0; going && place < steps; place++) {
        going = tell(self, before + place + 1, (int)(depth % 2), won[place]);
    }
    flip(&self->states);
    return going;
}

/* A run that is back in a state after whole periods will make no more progress. So every
 * `look_interval` laps, it is compared with the period before, and with the one before that or else
 * the anchor. */
typedef struct memories {
    const tile *past, *older; /* NULL if it is too soon */
    tile *now, *anchor;       /* where to remember it: both may be the same */
} memories;

static inline memories next_memories(sweeper *self) {
    uint32_t look = self->looks++, ring = self->ring;
    uint32_t periods = look / ring, anchored = look % ring ? 0 : periods;
    tile *now = &self->past[look % (2 * ring)], *past = &self->past[(look + ring) % (2 * ring)];
    return (memories){.past = periods ? past : NULL,
                      .older = anchored > 2  ? &self->anchor
                               : periods > 1 ? now
                                             : past,
                      .now = now,
                      .anchor = anchored > 1 && !(anchored & (anchored - 1)) ? &self->anchor : now};
}

/* Returns how many runs go on. */
static TARGET unsigned end_repeats(sweeper *self, memories seen) {
    if (!seen.past) {
        *seen.now = self->states;
        return ROWS * ROWS;
    }
    vector *states = self->states.rows;
    unsigned going = 0;
    UNROLL for (int row = 0; row < ROWS; row++) {
        going += drop_repeats(&states[row], seen.past->rows[row], seen.older->rows[row]);
        store(&seen.now->rows[row], states[row]);
    }
    if (seen.anchor != seen.now) {
        *seen.anchor = self->states;
    }
    return going;
}

/* Follows the last few runs, just after a look. Returns the lap that any are left in, or 0. */
INLINE int64_t follow_few(sweeper *self, memories seen, int64_t lap, int pages) {
    size_t span = (size_t)pages * LW_PAGE;
    lw_stragglers few = {
        .maps = {(const void *)self->sides[0]->maps, (const void *)self->sides[1]->maps},
        .span = span,
        .lap_bytes = 2 * span * ROWS,
        .period = (uint32_t)self->period,
        .round = (uint32_t)self->period << self->period % 2,
        .states = self->states.bytes,
        .progress = self->progress[0].bytes};
    if (lap + few.round > self->whole_halves / 2) {
        return lap;
    }
    uint16_t places[FEW_RUNS + ROWS];
    size_t count = list_bytes(&self->states, places);
    lw_straggler *restrict runs = self->stragglers;
    for (size_t i = 0; i < count; i++) {
        size_t at = places[i];
        uint8_t state = few.states[at];
        runs[i].past = (uint64_t)seen.past->bytes[at] << 8 | state;
        runs[i].places[0] = (uint16_t)(slot_of(at / ROWS) * 2 * span);
        runs[i].places[1] = (uint16_t)(slot_of(at % ROWS) * 2 * span);
        runs[i].at = (uint16_t)at;
        runs[i].state = state;
        runs[i].progress = few.progress[at];
        few.states[at] = 0;
    }
    return lw_follow_stragglers(&few, runs, count, lap, self->whole_halves / 2);
}

/* All runs start alike, so after the first half all rows are the same. */
static TARGET void begin_tile(sweeper *self) {
    vector states = load(self->sides[0]->first_states);
    vector progress = load(self->sides[0]->first_progress);
    for (int row = 0; row < ROWS; row++) {
        bool is_used = row < self->sides[1]->count;
        store(&self->states.rows[row], is_used ? states : splat(0));
        store(&self->progress[1].rows[row], is_used ? progress : splat(0));
        store(&self->progress[0].rows[row], splat(0));
    }
    self->told = self->looks = 0;
}

static void note_first_moves(const lw_byte_automaton *automaton, strip *some) {
    for (size_t row = 0; row < ROWS; row++) {
        const uint8_t *entry =
            (const uint8_t *)some->maps + slot_of(row) * 2 * automaton->span + automaton->start;
        some->first_states[row] = entry[0];
        some->first_progress[row] = entry[automaton->span];
    }
}

INLINE bool play_tile(sweeper *self, int pages) {
    const lw_word_search *search = self->search;
    begin_tile(self);
    int64_t depth = 1;
    bool is_watched = search->most_steps / search->length > self->period + 4;
    for (; lw_steps_at(search, depth) < search->most_steps; depth++) {
        int side = (int)(depth % 2);
        if (is_watched && depth % (2 * self->look_interval) == 0) {
            memories seen = next_memories(self);
            unsigned going = end_repeats(self, seen);
            int64_t lap = going > FEW_RUNS ? depth / 2 : follow_few(self, seen, depth / 2, pages);
            if (!going || !lap) {
                break;
            }
            depth = 2 * lap;
        }
        if (depth < self->whole_halves || !self->is_timed) {
            advance_and_flip(&self->states, &self->progress[side],
                             maps_at(self, self->sides[side], depth, pages), pages, self->blocks);
        } else if (!play_by_letters(self, depth, pages)) {
            return false;
        }
    }
    return (self->is_timed && depth > self->whole_halves) || settle(self, depth);
}

/* Fills a strip with the halves of a batch from this one on. */
INLINE void fill(const sweeper *self, strip *some, int side, const lw_batch *batch, uint32_t from,
                 int pages) {
    some->count = (int)LW_MIN(batch->count - from, ROWS);
    some->halves = batch->halves + from;
    for (int row = 0; row < some->count; row++) {
        some->letters[row] = lw_half_letters(self->search->sides[side], some->halves[row]);
        uint8_t shared = 0;
        while (row && some->letters[row][shared] == some->letters[row - 1][shared]) {
            shared++;
        }
        some->shared[row] = shared;
    }
    for (int64_t depth = side; depth < LW_MIN((int64_t)2 * self->period, self->whole_halves);
         depth += 2) {
        compose(self, some, depth, pages);
    }
    if (!self->is_timed && self->whole_halves % 2 == side) {
        compose(self, some, self->whole_halves, pages);
    }
}

/* `maps` has room for a strip of second halves, and then for those of first halves. */
INLINE bool sweep_by(sweeper *self, const lw_batch *first, vector *maps, int pages) {
    const lw_word_search *search = self->search;
    strip firsts[LW_SWEPT_HALVES / ROWS], seconds = {.maps = maps};
    uint32_t strips = 0;
    for (; strips * ROWS < first->count; strips++) {
        maps += ((ptrdiff_t)self->period + 1) * ROWS * 2 * pages;
        firsts[strips].maps = maps;
        fill(self, &firsts[strips], 0, first, strips * ROWS, pages);
        note_first_moves(self->sweep->automaton, &firsts[strips]);
    }
    self->sides[1] = &seconds;
    bool going = true;
    for (size_t index = 0; index < self->sweep->seconds->count; index++) {
        const lw_batch *second = &self->sweep->seconds->items[index];
        lw_wins word = {
            .search = search, .halves = {first->halves, second->halves}, .counts = {1, 1}};
        self->spellings = lw_wins_spellings(&word);
        for (uint32_t from = 0; going && self->spellings && from < second->count; from += ROWS) {
            fill(self, &seconds, 1, second, from, pages);
            for (uint32_t i = 0; going && i < strips; i++) {
                self->sides[0] = &firsts[i];
                going = play_tile(self, pages);
            }
            going = going && !lw_job_should_stop(self->sweep->job);
        }
    }
    return going;
}

TARGET bool SWEEP_NAME(const lw_sweep *sweep, const lw_batch *first, int thread) {
    const lw_word_search *search = sweep->search;
    int64_t whole = LW_MIN(search->sure_steps, search->most_steps);
    sweeper self = {.sweep = sweep,
                    .search = search,
                    .thread = thread,
                    .blocks = sweep->automaton->blocks,
                    .period = (int)lw_period_of(search, (uint64_t)sweep->automaton->rhythm),
                    .is_timed = whole < search->most_steps,
                    .whole_halves = whole / search->length * 2 +
                                    (whole % search->length >= search->sides[0]->length)};
    self.look_interval = self.period % 2 && self.period > 1 ? (uint32_t)self.period : 2;
    self.ring = LW_MAX((uint32_t)self.period / self.look_interval, 1);
    size_t span = sweep->automaton->span, strips = (first->count + ROWS - 1) / ROWS + 1;
    void *memory;
    size_t tiles = (size_t)2 * self.ring,
           map_bytes = strips * ((size_t)self.period + 1) * ROWS * 2 * span;
    self.past = lw_alloc_lines(
        sweep->job, tiles * sizeof(tile) + map_bytes + FEW_RUNS * sizeof(lw_straggler), &memory);
    if (!self.past) {
        return false;
    }
    vector *maps = self.past[tiles].rows;
    self.stragglers = (void *)(maps + map_bytes / sizeof *maps);
    bool done = span == LW_PAGE             ? sweep_by(&self, first, maps, 1)
                : span < LW_MAX_BYTE_STATES ? sweep_by(&self, first, maps, 2)
                                            : sweep_by(&self, first, maps, 4);
    lw_job_free(sweep->job, memory);
    return done;
}
