/* Plays a tour's words 256 at a time: four vectors, for the four letters that can follow a common
 * beginning, whose lanes are the 64 ways to end in three more. The beginning is composed into one
 * map, from each place to the place and the marks that it leads to. */
#include "solve/tour.h"

#ifdef LW_X86_VECTORS
#include "base/memory.h"

#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vbmi,popcnt")))
/* `pages`, the vectors in a map, must be a constant wherever it is used. */
#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLL _Pragma("GCC unroll 4")

enum { LETTERS = LW_TOUR_LETTERS, LANE_LETTERS = 3, PAGE = 64, BLOCKS_BETWEEN_POLLS = 1 << 12 };

typedef struct map {
    __m512i page[LW_MAX_PLACES / PAGE];
} map;

typedef struct journey {
    map places[4], marks[4]; /* by the frame of the lap */
} journey;

typedef struct sweeper {
    map moves[4][LETTERS], marks;
    journey beginnings[LW_MAX_LOOP],
        blocks[LETTERS];       /* by length, and by the letter that is added */
    __m512i odd[LANE_LETTERS]; /* PAGE where a lane's letter is odd */
    __mmask64 is_odd[LANE_LETTERS], is_high[LANE_LETTERS];
    const lw_sweep *sweep;
    int thread, frame_step;
    int64_t sure_laps;
    uint8_t word[LW_MAX_LOOP];
    uint64_t sure_wins;
} sweeper;

typedef struct runs {
    __m512i places[LETTERS], marks[LETTERS];
} runs;

INLINE __m512i look(const map *table, __m512i at, int pages) {
    return pages == 1 ? _mm512_permutexvar_epi8(at, table->page[0])
                      : _mm512_permutex2var_epi8(table->page[0], at, table->page[1]);
}

INLINE void extend(const sweeper *self, const journey *from, int letter, journey *to, int pages) {
    for (int frame = 0; frame < 4; frame += self->frame_step) {
        for (int page = 0; page < pages; page++) {
            __m512i places =
                look(&self->moves[frame][letter], from->places[frame].page[page], pages);
            to->marks[frame].page[page] =
                _mm512_or_si512(from->marks[frame].page[page], look(&self->marks, places, pages));
            to->places[frame].page[page] = places;
        }
    }
}

/* Moves by one of a pair of letters, as each lane's letter is even or odd. */
INLINE __m512i move_either(const sweeper *self, const map *pair, int lane_letter, __m512i places,
                           int pages) {
    if (pages == 1) {
        __m512i at = _mm512_or_si512(places, self->odd[lane_letter]);
        return _mm512_permutex2var_epi8(pair[0].page[0], at, pair[1].page[0]);
    }
    return _mm512_mask_blend_epi8(self->is_odd[lane_letter], look(&pair[0], places, pages),
                                  look(&pair[1], places, pages));
}

INLINE void arrive(const sweeper *self, runs *all, int block, __m512i places, int pages) {
    all->places[block] = places;
    all->marks[block] = _mm512_or_si512(all->marks[block], look(&self->marks, places, pages));
}

INLINE void play_lane_letter(const sweeper *self, runs *all, int frame, int letter, int pages) {
    const map *moves = self->moves[frame];
    UNROLL for (int block = 0; block < LETTERS; block++) {
        __m512i low = move_either(self, moves, letter, all->places[block], pages);
        __m512i high = move_either(self, moves + 2, letter, all->places[block], pages);
        arrive(self, all, block, _mm512_mask_blend_epi8(self->is_high[letter], low, high), pages);
    }
}

INLINE void play_lap(const sweeper *self, runs *all, int frame, int pages) {
    UNROLL for (int block = 0; block < LETTERS; block++) {
        const journey *beginning = &self->blocks[block];
        __m512i from = all->places[block];
        all->marks[block] =
            _mm512_or_si512(all->marks[block], look(&beginning->marks[frame], from, pages));
        all->places[block] = look(&beginning->places[frame], from, pages);
    }
    UNROLL for (int letter = 0; letter < LANE_LETTERS; letter++) {
        play_lane_letter(self, all, frame, letter, pages);
    }
}

INLINE void play_letter(const sweeper *self, runs *all, int frame, int place, int pages) {
    int shared = self->sweep->hunt->length - LANE_LETTERS - 1;
    if (place > shared) {
        play_lane_letter(self, all, frame, place - shared - 1, pages);
        return;
    }
    UNROLL for (int block = 0; block < LETTERS; block++) {
        const map *move = &self->moves[frame][place < shared ? self->word[place] : block];
        arrive(self, all, block, look(move, all->places[block], pages), pages);
    }
}

INLINE uint64_t count_wins(const sweeper *self, const runs *all) {
    __m512i all_marks = _mm512_set1_epi8((char)self->sweep->tour->all_marks);
    uint64_t wins = 0;
    UNROLL for (int block = 0; block < LETTERS; block++) {
        wins +=
            (uint64_t)__builtin_popcountll(_mm512_cmpeq_epi8_mask(all->marks[block], all_marks));
    }
    return wins;
}

/* A run that is back in a place, in the same frame, will mark nothing more. */
typedef struct watch {
    __m512i last[LETTERS], mark[LETTERS];
    __mmask64 going[LETTERS];
} watch;

INLINE bool any_going(watch *seen, const runs *all, int64_t lap) {
    __mmask64 any = 0;
    UNROLL for (int block = 0; block < LETTERS; block++) {
        __m512i places = all->places[block];
        __mmask64 going =
            _mm512_mask_cmpneq_epi8_mask(seen->going[block], places, seen->last[block]);
        any |= seen->going[block] = _mm512_mask_cmpneq_epi8_mask(going, places, seen->mark[block]);
        if (!(lap & (lap - 1))) {
            seen->mark[block] = places;
        }
        seen->last[block] = places;
    }
    return any != 0;
}

/* Near a tick limit, the step on which a word wins matters. */
INLINE bool play_late_lap(const sweeper *self, runs *all, int64_t lap, uint64_t *wins, int pages) {
    const lw_sweep *sweep = self->sweep;
    int64_t before = lap * sweep->hunt->length;
    int steps = (int)LW_MIN(sweep->hunt->length, sweep->hunt->most_steps - before);
    uint64_t totals[LW_MAX_LOOP];
    for (int place = 0; place < steps; place++) {
        play_letter(self, all, lw_frame_of_lap(sweep->hunt, lap), place, pages);
        totals[place] = count_wins(self, all);
    }
    for (int place = 0; place < steps && totals[steps - 1] > *wins; *wins = totals[place++]) {
        if (!sweep->hunt->listener.on_count(sweep->hunt->listener.user, self->thread,
                                            before + place + 1, totals[place] - *wins)) {
            return false;
        }
    }
    return steps == sweep->hunt->length;
}

INLINE void play_blocks(sweeper *self, int pages) {
    const lw_hunt *hunt = self->sweep->hunt;
    runs all;
    watch seen;
    UNROLL for (int block = 0; block < LETTERS; block++) {
        __m512i start = _mm512_set1_epi8((char)self->sweep->tour->start);
        all.places[block] = seen.last[block] = seen.mark[block] = start;
        all.marks[block] = _mm512_setzero_si512();
        seen.going[block] = ~(__mmask64)0;
    }
    int64_t lap = 0;
    bool going = true;
    while (going && lap < self->sure_laps) {
        play_lap(self, &all, lw_frame_of_lap(hunt, lap++), pages);
        going = lw_frame_of_lap(hunt, lap) || any_going(&seen, &all, lap);
    }
    uint64_t wins = count_wins(self, &all);
    self->sure_wins += wins;
    while (going && play_late_lap(self, &all, lap++, &wins, pages)) {
        going = lw_frame_of_lap(hunt, lap) || any_going(&seen, &all, lap);
    }
}

INLINE bool sweep_half(sweeper *self, const uint8_t *half, int pages) {
    const lw_hunt *hunt = self->sweep->hunt;
    int given = hunt->sides[0]->length, shared = hunt->length - LANE_LETTERS - 1;
    for (int place = 0; place < shared; place++) {
        self->word[place] = place < given ? half[place] : 0;
    }
    for (int changed = 0, blocks = 1;; blocks++) {
        for (int place = changed; place < shared; place++) {
            extend(self, &self->beginnings[place], self->word[place], &self->beginnings[place + 1],
                   pages);
        }
        for (int letter = 0; letter < LETTERS; letter++) {
            extend(self, &self->beginnings[shared], letter, &self->blocks[letter], pages);
        }
        play_blocks(self, pages);
        for (changed = shared - 1; changed >= given && ++self->word[changed] == LETTERS;) {
            self->word[changed--] = 0;
        }
        if (changed < given) {
            return true;
        }
        if (blocks % BLOCKS_BETWEEN_POLLS == 0 && lw_job_should_stop(self->sweep->job)) {
            return false;
        }
    }
}

INLINE map map_of(const uint8_t *bytes) {
    return (map){{_mm512_loadu_si512(bytes), _mm512_loadu_si512(bytes + PAGE)}};
}

static TARGET void set_up(sweeper *self) {
    const lw_tour *tour = self->sweep->tour;
    const lw_letter *letters = self->sweep->hunt->alphabet->letters;
    uint8_t counting[LW_MAX_PLACES];
    for (int place = 0; place < LW_MAX_PLACES; place++) {
        counting[place] = (uint8_t)place;
    }
    map same_place = map_of(counting);
    self->marks = map_of(tour->marks);
    for (int frame = 0; frame < 4; frame++) {
        self->beginnings[0].places[frame] = same_place;
        for (int letter = 0; letter < LETTERS; letter++) {
            self->moves[frame][letter] = map_of(tour->next[letters[letter].column[frame]]);
        }
    }
    for (int letter = 0; letter < LANE_LETTERS; letter++) {
        __m512i lanes = same_place.page[0];
        self->is_odd[letter] = _mm512_test_epi8_mask(lanes, _mm512_set1_epi8(1 << 2 * letter));
        self->is_high[letter] = _mm512_test_epi8_mask(lanes, _mm512_set1_epi8(2 << 2 * letter));
        self->odd[letter] = _mm512_maskz_set1_epi8(self->is_odd[letter], PAGE);
    }
}

static TARGET bool sweep_halves(const lw_sweep *sweep, const lw_batch *first, int thread) {
    const lw_hunt *hunt = sweep->hunt;
    sweeper self = {.sweep = sweep,
                    .thread = thread,
                    .frame_step = hunt->net == 0   ? 4
                                  : hunt->net == 2 ? 2
                                                   : 1,
                    .sure_laps = LW_MIN(hunt->sure_steps, hunt->most_steps) / hunt->length};
    set_up(&self);
    for (uint32_t i = 0; i < first->count; i++) {
        const uint8_t *half = lw_half_letters(hunt->sides[0], first->halves[i]);
        bool done =
            sweep->tour->places <= PAGE ? sweep_half(&self, half, 1) : sweep_half(&self, half, 2);
        if (!done || lw_job_should_stop(sweep->job)) {
            return false;
        }
    }
    return hunt->listener.on_count(hunt->listener.user, thread, hunt->sure_steps, self.sure_wins);
}

#endif

lw_sweep_tour *lw_tour_sweeper(lw_vector vector) {
#ifdef LW_X86_VECTORS
    if (vector == LW_VECTOR_AVX512 && __builtin_cpu_supports("avx512vbmi")) {
        return sweep_halves;
    }
#endif
    (void)vector;
    return NULL;
}
