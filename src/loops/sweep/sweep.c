/* Plays a tour's words a tile at a time. Each half is composed into one map for each lap of the
 * period, after which the frames and the rhythm come round again. */
#include "loops/sweep/byte_automaton.h"

#ifdef LW_X86_VECTORS
#include "base/memory.h"
#include "loops/sweep/tile.h"

enum { FEW_RUNS = 64 /* are quicker to follow one by one than as a tile */ };

/* As many as 64 halves of one side. */
typedef struct strip {
    int count;
    const uint8_t *letters[ROWS];
    uint8_t shared[ROWS];                          /* how many of them begin the half before, too */
    uint8_t first_places[ROWS], first_marks[ROWS]; /* of first halves, from the start */
    __m512i *maps;                                 /* see maps_at */
} strip;

typedef struct sweeper {
    tile places;
    tile marks[2];         /* gained by each side, and lying that side's way */
    tile anchor;           /* for Brent's method */
    tile *past;            /* the looks of the last two periods */
    uint32_t stride, ring; /* laps between looks for repeats, and looks in a period */
    const lw_sweep *sweep;
    const lw_hunt *hunt;
    const strip *sides[2];
    int thread, period;
    int64_t whole_halves; /* that end while a win is sure to be in time */
    bool is_timed;        /* after those, the step on which a word wins matters */
    uint64_t spellings;   /* of each word in the tile */
    unsigned told;        /* of its wins */
} sweeper;

INLINE const __m512i *map_of_letter(const sweeper *self, int letter, int tick, int frame) {
    const lw_letter *letters = self->hunt->alphabet->letters;
    return (const void *)lw_tour_map(self->sweep->tour, tick, letters[letter].column[frame]);
}

/* The maps of each letter, at each place in the half that is played at this depth. */
typedef const __m512i *letter_maps[LW_MAX_LOOP / 2][LW_MAX_LETTERS];

static TARGET void find_letter_maps(const sweeper *self, int64_t depth, letter_maps maps) {
    const lw_hunt *hunt = self->hunt;
    for (int place = 0; place < hunt->sides[depth % 2]->length; place++) {
        int tick = (int)((lw_steps_at(hunt, depth) + place) % self->sweep->tour->rhythm);
        for (int letter = 0; letter < hunt->alphabet->count; letter++) {
            maps[place][letter] =
                map_of_letter(self, letter, tick, lw_frame_of_lap(hunt, depth / 2));
        }
    }
}

/* The maps for the half at this depth. A last half that the tick limit cuts short has its own. */
INLINE __m512i *maps_at(const sweeper *self, const strip *some, int64_t depth, int pages) {
    int64_t lap = depth == self->whole_halves ? self->period : depth / 2 % self->period;
    return some->maps + lap * ROWS * 2 * pages;
}

static int steps_in_half(const lw_hunt *hunt, int64_t depth) {
    return (int)LW_MIN(hunt->sides[depth % 2]->length, hunt->most_steps - lw_steps_at(hunt, depth));
}

/* Neighbours begin alike, so most of each map is the one before's. */
INLINE void compose(const sweeper *self, const strip *some, int64_t depth, int pages) {
    int length = steps_in_half(self->hunt, depth);
    letter_maps maps;
    find_letter_maps(self, depth, maps);
    __m512i beginnings[LW_MAX_LOOP / 2 + 1][2 * LW_MAX_PLACES / LW_PAGE];
    UNROLL for (int page = 0; page < pages; page++) {
        beginnings[0][page] = _mm512_add_epi8(counting(), _mm512_set1_epi8((char)(page * LW_PAGE)));
        beginnings[0][pages + page] = _mm512_setzero_si512();
    }
    __m512i *to = maps_at(self, some, depth, pages);
    for (int row = 0; row < some->count; row++) {
        for (int place = some->shared[row]; place < length; place++) {
            const __m512i *map = maps[place][some->letters[row][place]], *from = beginnings[place];
            UNROLL for (int page = 0; page < pages; page++) {
                __m512i marks = from[pages + page];
                beginnings[place + 1][page] = travel(map, from[page], &marks, pages);
                beginnings[place + 1][pages + page] = marks;
            }
        }
        UNROLL for (int page = 0; page < 2 * pages; page++) {
            to[slot_of((size_t)row) * 2 * pages + page] = beginnings[length][page];
        }
    }
}

/* `total` words of the tile have won by this step. */
static bool tell(sweeper *self, int64_t steps, unsigned total) {
    const lw_listener *listener = &self->hunt->listener;
    unsigned wins = total - self->told;
    self->told = total;
    return !wins || listener->on_count(listener->user, self->thread, steps, wins * self->spellings);
}

INLINE unsigned count_won(const sweeper *self, __m512i marks) {
    __m512i all_marks = _mm512_set1_epi8((char)self->sweep->tour->all_marks);
    return count_bits(_mm512_cmpeq_epi8_mask(marks, all_marks));
}

/* Moves all marks to the side that plays next, and tells of the wins so far. */
static TARGET bool settle(sweeper *self, int64_t depth) {
    tile *own = &self->marks[depth % 2], *other = &self->marks[!(depth % 2)];
    unsigned total = 0;
    flip(other);
    for (int row = 0; row < ROWS; row++) {
        own->rows[row] = _mm512_or_si512(own->rows[row], other->rows[row]);
        other->rows[row] = _mm512_setzero_si512();
        total += count_won(self, own->rows[row]);
    }
    return tell(self, LW_MIN(lw_steps_at(self->hunt, depth), self->hunt->most_steps), total);
}

INLINE bool play_by_letters(sweeper *self, int64_t depth, int pages) {
    const strip *some = self->sides[depth % 2];
    int64_t before = lw_steps_at(self->hunt, depth);
    int steps = steps_in_half(self->hunt, depth);
    letter_maps maps;
    find_letter_maps(self, depth, maps);
    bool going = settle(self, depth);
    unsigned totals[LW_MAX_LOOP / 2] = {0};
    for (int row = 0; row < some->count; row++) {
        __m512i places = self->places.rows[row], marks = self->marks[depth % 2].rows[row];
        const uint8_t *letters = some->letters[row];
        for (int place = 0; place < steps; place++) {
            places = travel(maps[place][letters[place]], places, &marks, pages);
            totals[place] += count_won(self, marks);
        }
        self->places.rows[row] = places;
        self->marks[depth % 2].rows[row] = marks;
    }
    for (int place = 0; going && place < steps; place++) {
        going = tell(self, before + place + 1, totals[place]);
    }
    flip(&self->places);
    return going;
}

/* A run that is back in a place after whole periods will mark nothing more. So every `stride` laps,
 * it is compared with the period before, and with the one before that or else the anchor. */
typedef struct memories {
    const tile *past, *older; /* NULL if it is too soon */
    tile *now, *anchor;       /* where to remember it: both may be the same */
} memories;

static inline memories memories_at(sweeper *self, int64_t lap) {
    uint32_t look = (uint32_t)lap / self->stride - 1, ring = self->ring;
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
static TARGET unsigned end_repeats(sweeper *self, int64_t lap) {
    memories seen = memories_at(self, lap);
    if (!seen.past) {
        *seen.now = self->places;
        return ROWS * ROWS;
    }
    __m512i *places = self->places.rows;
    unsigned going = 0;
    UNROLL for (int row = 0; row < ROWS; row++) {
        __mmask64 goes = _mm512_test_epi8_mask(places[row], places[row]);
        goes = _mm512_mask_cmpneq_epi8_mask(goes, places[row], seen.past->rows[row]);
        goes = _mm512_mask_cmpneq_epi8_mask(goes, places[row], seen.older->rows[row]);
        seen.now->rows[row] = places[row] = _mm512_maskz_mov_epi8(goes, places[row]);
        going += count_bits(goes);
    }
    if (seen.anchor != seen.now) {
        *seen.anchor = self->places;
    }
    return going;
}

/* The same for a list of runs, which it closes up. */
static inline size_t end_few_repeats(sweeper *self, int64_t lap, uint16_t *runs, size_t count) {
    memories seen = memories_at(self, lap);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t at = runs[i];
        uint8_t place = self->places.bytes[at];
        bool goes =
            (place != 0) & (place != seen.past->bytes[at]) & (place != seen.older->bytes[at]);
        seen.now->bytes[at] = seen.anchor->bytes[at] = self->places.bytes[at] =
            (uint8_t)(place * goes);
        runs[kept] = (uint16_t)at;
        kept += goes;
    }
    return kept;
}

/* Follows the last few runs through whole laps. Returns the lap that any are left in, or 0. */
INLINE int64_t follow_few(sweeper *self, int64_t lap, int pages) {
    uint16_t runs[FEW_RUNS + ROWS];
    size_t count = list_bytes(&self->places, runs), span = (size_t)pages * LW_PAGE;
    while (count && lap < self->whole_halves / 2) {
        const uint8_t *firsts = (const void *)maps_at(self, self->sides[0], 2 * lap, pages);
        const uint8_t *seconds = (const void *)maps_at(self, self->sides[1], 2 * lap + 1, pages);
        for (size_t i = 0; i < count; i++) {
            size_t at = runs[i];
            const uint8_t *first = firsts + slot_of(at / ROWS) * 2 * span + self->places.bytes[at];
            const uint8_t *second = seconds + slot_of(at % ROWS) * 2 * span + *first;
            self->places.bytes[at] = *second;
            self->marks[0].bytes[at] |= first[span] | second[span];
        }
        count = ++lap % self->stride ? count : end_few_repeats(self, lap, runs, count);
    }
    return count ? lap : 0;
}

/* All runs start alike, so after the first half all rows are the same. */
static TARGET void begin_tile(sweeper *self) {
    __m512i places = _mm512_loadu_si512(self->sides[0]->first_places);
    __m512i marks = _mm512_loadu_si512(self->sides[0]->first_marks);
    for (int row = 0; row < ROWS; row++) {
        __mmask64 is_used = row < self->sides[1]->count ? UINT64_MAX : 0;
        self->places.rows[row] = _mm512_maskz_mov_epi8(is_used, places);
        self->marks[1].rows[row] = _mm512_maskz_mov_epi8(is_used, marks);
        self->marks[0].rows[row] = _mm512_setzero_si512();
    }
    self->told = 0;
}

static void note_first_moves(const lw_tour *tour, strip *some) {
    for (size_t row = 0; row < ROWS; row++) {
        const uint8_t *entry =
            (const uint8_t *)some->maps + slot_of(row) * 2 * tour->span + tour->start;
        some->first_places[row] = entry[0];
        some->first_marks[row] = entry[tour->span];
    }
}

INLINE bool play_tile(sweeper *self, int pages) {
    const lw_hunt *hunt = self->hunt;
    begin_tile(self);
    int64_t depth = 1;
    bool is_watched = hunt->most_steps / hunt->length > self->period + 4;
    for (; lw_steps_at(hunt, depth) < hunt->most_steps; depth++) {
        int side = (int)(depth % 2);
        if (is_watched && depth % (2 * self->stride) == 0 &&
            end_repeats(self, depth / 2) <= FEW_RUNS) {
            int64_t lap = follow_few(self, depth / 2, pages);
            if (!lap) {
                break;
            }
            depth = 2 * lap;
        }
        if (depth < self->whole_halves || !self->is_timed) {
            travel_and_flip(&self->places, &self->marks[side],
                            maps_at(self, self->sides[side], depth, pages), pages);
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
    for (int row = 0; row < some->count; row++) {
        some->letters[row] = lw_half_letters(self->hunt->sides[side], batch->halves[from + row]);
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
INLINE bool sweep_by(sweeper *self, const lw_batch *first, __m512i *maps, int pages) {
    const lw_hunt *hunt = self->hunt;
    strip firsts[LW_SWEPT_HALVES / ROWS], seconds = {.maps = maps};
    uint32_t strips = 0;
    for (; strips * ROWS < first->count; strips++) {
        maps += ((ptrdiff_t)self->period + 1) * ROWS * 2 * pages;
        firsts[strips].maps = maps;
        fill(self, &firsts[strips], 0, first, strips * ROWS, pages);
        note_first_moves(self->sweep->tour, &firsts[strips]);
    }
    self->sides[1] = &seconds;
    bool going = true;
    for (size_t index = 0; index < self->sweep->seconds->count; index++) {
        const lw_batch *second = &self->sweep->seconds->items[index];
        lw_wins word = {.hunt = hunt, .halves = {first->halves, second->halves}, .counts = {1, 1}};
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

static TARGET bool sweep_halves(const lw_sweep *sweep, const lw_batch *first, int thread) {
    const lw_hunt *hunt = sweep->hunt;
    int64_t whole = LW_MIN(hunt->sure_steps, hunt->most_steps);
    sweeper self = {.sweep = sweep,
                    .hunt = hunt,
                    .thread = thread,
                    .period = (int)lw_period_of(hunt, (uint64_t)sweep->tour->rhythm),
                    .is_timed = whole < hunt->most_steps,
                    .whole_halves = whole / hunt->length * 2 +
                                    (whole % hunt->length >= hunt->sides[0]->length)};
    self.stride = self.period % 2 && self.period > 1 ? (uint32_t)self.period : 2;
    self.ring = LW_MAX((uint32_t)self.period / self.stride, 1);
    size_t span = sweep->tour->span, strips = (first->count + ROWS - 1) / ROWS + 1;
    void *memory;
    size_t tiles = (size_t)2 * self.ring,
           map_bytes = strips * ((size_t)self.period + 1) * ROWS * 2 * span;
    self.past = lw_alloc_lines(sweep->job, tiles * sizeof(tile) + map_bytes, &memory);
    if (!self.past) {
        return false;
    }
    __m512i *maps = self.past[tiles].rows;
    bool done = span == LW_PAGE        ? sweep_by(&self, first, maps, 1)
                : span < LW_MAX_PLACES ? sweep_by(&self, first, maps, 2)
                                       : sweep_by(&self, first, maps, 4);
    lw_job_free(sweep->job, memory);
    return done;
}

#endif

lw_sweep_tour *lw_tour_sweeper(lw_vector vector) {
#ifdef LW_X86_VECTORS
    if (vector == LW_VECTOR_AVX512 && __builtin_cpu_supports("avx512vbmi") &&
        __builtin_cpu_supports("avx512vbmi2")) {
        return sweep_halves;
    }
#endif
    (void)vector;
    return NULL;
}
