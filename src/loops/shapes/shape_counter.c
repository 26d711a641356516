#include "loops/shapes/shape_counter.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_REMEMBERED = 1 << 22 };

/* The first two kinds of no letters. Of more letters, too, the first is that of no ways. */
enum { IN_NO_LOOP, EMPTY_HALF };

static const lw_deadline no_deadline = {.move = -1};

/* Second halves are written backward, from the end of the loop. */
static const lw_stage_layer *layer_after(const lw_shape_counter *self, int side, int letters) {
    return &self->layers->at[side ? self->search->length - letters : letters];
}

static void take_pauses(const lw_shape_counter *self, int side, const lw_stage_layer *layer,
                        uint64_t *ways) {
    const size_t *bounds = layer->first_step + self->search->alphabet->count;
    const lw_stage_step *steps = self->layers->steps + bounds[0];
    for (size_t count = bounds[1] - bounds[0], at = 0; at < count; at++) {
        const uint32_t *ends = steps[side ? count - 1 - at : at].ends;
        ways[ends[!side]] += ways[ends[side]];
    }
}

/* A letter's pauses are those before it. */
static const uint64_t *write_letter(lw_shape_counter *self, int side, int letters, uint32_t kind,
                                    int letter, int latest) {
    const lw_table *known = &self->kinds[side][letters].ways;
    const lw_stage_layer *layer = layer_after(self, side, letters + side);
    const uint64_t *from = lw_table_key(known, kind);
    uint64_t *to = memset(self->scratch[1], 0, self->kinds[side][letters + 1].ways.key_size);
    if (!side) {
        take_pauses(self, side, layer, memcpy(self->scratch[0], from, known->key_size));
        from = self->scratch[0];
    }
    const lw_stage_step *end = self->layers->steps + layer->first_step[letter + 1];
    for (const lw_stage_step *step = self->layers->steps + layer->first_step[letter]; step < end;
         step++) {
        to[step->ends[!side]] += step->place <= latest ? from[step->ends[side]] : 0;
    }
    if (side) {
        take_pauses(self, side, layer, to);
    }
    return to;
}

static bool list_reached(lw_shape_counter *self, const uint64_t *ways, size_t size) {
    size_t end = self->reached_kinds ? self->reached_ends[self->reached_kinds - 1] : 0;
    if (!LW_JOB_RESERVE(self->job, self->reached, self->reached_capacity, end + size) ||
        !LW_JOB_RESERVE(self->job, self->reached_ends, self->ends_capacity,
                        self->reached_kinds + 1)) {
        return false;
    }
    for (uint32_t stage = 0; stage < size; stage++) {
        self->reached[end] = (lw_stage_ways){stage, ways[stage]};
        end += ways[stage] != 0;
    }
    self->reached_ends[self->reached_kinds++] = end;
    return true;
}

/* Here and below, LW_NO_ID if the job has stopped. */
static uint32_t kind_with(lw_shape_counter *self, int side, int letters, const uint64_t *ways) {
    lw_half_kinds *kinds = &self->kinds[side][letters];
    uint32_t known = kinds->ways.count, kind = lw_table_intern(&kinds->ways, ways);
    if (kind != known) {
        return kind;
    }
    size_t row = 2 * (size_t)self->search->alphabet->count;
    size_t size = kinds->ways.key_size / sizeof *ways;
    self->remembered[side] += size + row;
    if (letters == self->search->sides[side]->length) {
        return (side || list_reached(self, ways, size)) && !lw_job_should_stop(self->job)
                   ? kind
                   : LW_NO_ID;
    }
    if (!LW_JOB_RESERVE(self->job, kinds->longer, kinds->capacity, (kind + 1) * row)) {
        return LW_NO_ID;
    }
    memset(kinds->longer + kind * row, 0, row * sizeof *kinds->longer);
    return kind;
}

static uint32_t write_half(lw_shape_counter *self, int side, uint32_t half, lw_deadline deadline) {
    const lw_halves *halves = self->search->sides[side];
    const uint8_t *word = lw_half_letters(halves, half);
    size_t base = (size_t)self->search->alphabet->count;
    uint32_t kind = lw_job_stop_code(self->job) == LW_E_NONE ? EMPTY_HALF : LW_NO_ID;
    for (int letters = 0; letters < halves->length && kind != LW_NO_ID; letters++) {
        int letter = word[side ? halves->length - 1 - letters : letters];
        bool is_due = deadline.move == (side ? self->search->length - 1 - letters : letters);
        uint32_t *longer = &self->kinds[side][letters].longer[(2 * kind + is_due) * base + letter];
        if (!*longer) {
            int latest = is_due ? deadline.place : LW_MAX_LOOP;
            *longer = 1 + kind_with(self, side, letters + 1,
                                    write_letter(self, side, letters, kind, letter, latest));
        }
        kind = *longer - 1;
    }
    return kind;
}

static inline uint32_t kind_of(lw_shape_counter *self, int side, uint32_t half,
                               lw_deadline deadline) {
    if (deadline.move >= 0 && (deadline.move >= self->search->sides[0]->length) == side) {
        return write_half(self, side, half, deadline);
    }
    uint32_t *known = &self->kind_of[side][lw_half_index(self->search->sides[side], half)];
    if (!*known) {
        *known = 1 + write_half(self, side, half, deadline);
    }
    return *known - 1;
}

/* Forgets every kind of a side but the first ones. */
static bool start_afresh(lw_shape_counter *self, int side) {
    const lw_halves *halves = self->search->sides[side];
    uint64_t *ways = memset(self->scratch[0], 0, self->layers->widest * sizeof *ways);
    bool going = true;
    self->reached_kinds = side ? self->reached_kinds : 0;
    for (int letters = 0; letters <= halves->length; letters++) {
        lw_table *known = &self->kinds[side][letters].ways;
        known->job = self->job;
        lw_table_reuse(known, layer_after(self, side, letters)->size * sizeof *ways);
        going = going && kind_with(self, side, letters, ways) == IN_NO_LOOP;
    }
    const lw_stage_layer *outer = layer_after(self, side, 0);
    ways[side ? outer->size - 1 : 0] = 1; /* the loop's start, or its end */
    if (side) {
        take_pauses(self, side, outer, ways);
    }
    going = going && kind_with(self, side, 0, ways) == EMPTY_HALF;
    memset(self->kind_of[side], 0, halves->count * sizeof *self->kind_of[side]);
    self->remembered[side] = 0;
    return going;
}

static bool has_room(lw_shape_counter *self, int side) {
    return self->remembered[side] <= self->most_remembered || start_afresh(self, side);
}

/* ---- Counting ---- */

typedef struct reach {
    const lw_stage_ways *first, *end;
} reach;

static reach reach_of(const lw_shape_counter *self, uint32_t kind) {
    const lw_stage_ways *all = self->reached;
    return (reach){all + (kind ? self->reached_ends[kind - 1] : 0), all + self->reached_ends[kind]};
}

static const uint64_t *endings_of(const lw_shape_counter *self, uint32_t kind) {
    return lw_table_key(&self->kinds[1][self->search->sides[1]->length].ways, kind);
}

static reach add_up_firsts(lw_shape_counter *self, const lw_wins *wins, lw_deadline deadline) {
    lw_stage_ways *end = self->summed;
    for (uint32_t i = 0; i < wins->counts[0] && has_room(self, 0); i++) {
        uint32_t kind = kind_of(self, 0, wins->halves[0][i], deadline);
        if (kind == LW_NO_ID) {
            break;
        }
        if (wins->counts[0] == 1) {
            return reach_of(self, kind);
        }
        for (reach one = reach_of(self, kind); one.first < one.end; one.first++) {
            end->stage = one.first->stage;
            end += !self->sums[one.first->stage];
            self->sums[one.first->stage] += one.first->ways;
        }
    }
    for (lw_stage_ways *sum = self->summed; sum < end; sum++) {
        sum->ways = self->sums[sum->stage];
        self->sums[sum->stage] = 0;
    }
    return (reach){self->summed, end};
}

static uint64_t count_every_pair(lw_shape_counter *self, const lw_wins *wins,
                                 lw_deadline deadline) {
    reach firsts = add_up_firsts(self, wins, deadline);
    uint64_t loops = 0;
    for (uint32_t i = 0; firsts.first < firsts.end && i < wins->counts[1] && has_room(self, 1);
         i++) {
        uint32_t kind = kind_of(self, 1, wins->halves[1][i], deadline);
        if (kind == LW_NO_ID) {
            break;
        }
        const uint64_t *endings = endings_of(self, kind);
        for (const lw_stage_ways *at = firsts.first; at < firsts.end; at++) {
            loops += at->ways * endings[at->stage];
        }
    }
    return loops;
}

static uint64_t count_chosen_pairs(lw_shape_counter *self, const lw_wins *wins,
                                   lw_deadline deadline) {
    uint64_t chosen[2] = {0};
    for (uint32_t row = 0; row < wins->counts[0]; row++) {
        chosen[0] |= (uint64_t)(wins->pairs[row] != 0) << row;
        chosen[1] |= wins->pairs[row];
    }
    uint32_t kinds[2][LW_PAIRED_HALVES];
    for (int side = 0; side < 2; side++) {
        for (uint64_t left = chosen[side]; left; left &= left - 1) {
            int i = __builtin_ctzll(left);
            if ((kinds[side][i] = kind_of(self, side, wins->halves[side][i], deadline)) ==
                LW_NO_ID) {
                return 0;
            }
        }
    }
    const uint64_t *endings[LW_PAIRED_HALVES];
    for (uint64_t left = chosen[1]; left; left &= left - 1) {
        endings[__builtin_ctzll(left)] = endings_of(self, kinds[1][__builtin_ctzll(left)]);
    }
    uint64_t loops = 0;
    for (uint64_t rows = chosen[0]; rows; rows &= rows - 1) {
        int row = __builtin_ctzll(rows);
        const uint64_t *seconds[LW_PAIRED_HALVES], **end = seconds;
        for (uint64_t left = wins->pairs[row]; left; left &= left - 1) {
            *end++ = endings[__builtin_ctzll(left)];
        }
        for (reach at = reach_of(self, kinds[0][row]); at.first < at.end; at.first++) {
            uint64_t sum = 0;
#pragma GCC unroll 4
            for (const uint64_t **second = seconds; second < end; second++) {
                sum += (*second)[at.first->stage];
            }
            loops += at.first->ways * sum;
        }
    }
    return loops;
}

uint64_t lw_shape_counter_count(lw_shape_counter *counter, const lw_wins *wins,
                                lw_deadline deadline) {
    if (wins->pairs) {
        return has_room(counter, 0) && has_room(counter, 1)
                   ? count_chosen_pairs(counter, wins, deadline)
                   : 0;
    }
    return count_every_pair(counter, wins, deadline);
}

void lw_shape_counter_sift(lw_shape_counter *counter, lw_batches *sides) {
    for (int side = 0; side < 2; side++) {
        size_t batches = 0;
        for (size_t index = 0; index < sides[side].count; index++) {
            lw_batch batch = sides[side].items[index];
            uint32_t *halves = lw_batch_list(&sides[side], &batch), kept = 0;
            for (uint32_t i = 0; i < batch.count && has_room(counter, side); i++) {
                halves[kept] = halves[i];
                kept += kind_of(counter, side, halves[i], no_deadline) != IN_NO_LOOP;
            }
            batch.count = kept;
            sides[side].items[batches] = batch;
            batches += kept > 0;
        }
        sides[side].count = batches;
    }
}

bool lw_shape_counter_begin(lw_shape_counter *counter, const lw_stage_layers *layers,
                            const lw_word_search *search, lw_job *job) {
    size_t widest = layers->widest;
    if (!counter->job) {
        size_t share =
            lw_job_memory_left(job) / 16 / (size_t)job->options.threads / sizeof(uint64_t);
        counter->most_remembered = LW_MIN(share, MOST_REMEMBERED);
        counter->job = job;
    }
    counter->layers = layers;
    counter->search = search;
    counter->sums = lw_job_alloc(job, widest, sizeof(uint64_t));
    counter->summed = lw_job_alloc(job, widest + 1, sizeof(lw_stage_ways));
    for (int side = 0; side < 2; side++) {
        counter->scratch[side] = lw_job_alloc(job, widest, sizeof(uint64_t));
        counter->kind_of[side] = lw_job_alloc(job, search->sides[side]->count, sizeof(uint32_t));
    }
    return lw_job_stop_code(job) == LW_E_NONE && start_afresh(counter, 0) &&
           start_afresh(counter, 1);
}

void lw_shape_counter_end(lw_shape_counter *counter) {
    void *arrays[] = {counter->scratch[0], counter->scratch[1], counter->kind_of[0],
                      counter->kind_of[1], counter->sums,       counter->summed};
    for (size_t i = 0; counter->search && i < LW_COUNT_OF(arrays); i++) {
        lw_job_free(counter->job, arrays[i]);
    }
    counter->search = NULL;
}

void lw_shape_counter_release(lw_shape_counter *counter) {
    for (int side = 0; side < 2; side++) {
        for (size_t letters = 0; letters < LW_COUNT_OF(counter->kinds[side]); letters++) {
            lw_table_release(&counter->kinds[side][letters].ways);
            lw_job_free(counter->job, counter->kinds[side][letters].longer);
        }
    }
    lw_job_free(counter->job, counter->reached);
    lw_job_free(counter->job, counter->reached_ends);
}
