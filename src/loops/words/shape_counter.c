#include "loops/words/shape_counter.h"

#include "base/memory.h"

#include <string.h>

enum { HALVES_BETWEEN_POLLS = 1 << 6, MOST_REMEMBERED = 1 << 22 };

static const lw_deadline no_deadline = {.move = -1};

static void add(lw_spread *spread, uint32_t stage, uint64_t ways) {
    uint32_t index = spread->index_of[stage];
    if (index >= spread->count || spread->items[index].stage != stage) {
        index = spread->index_of[stage] = spread->count++;
        spread->items[index] = (lw_stage_ways){stage, 0};
    }
    spread->items[index].ways += ways;
}

static void swap(lw_spread *a, lw_spread *b) {
    lw_spread kept = *a;
    *a = *b;
    *b = kept;
}

static const uint32_t *next_of(const lw_shape_counter *self, uint32_t stage) {
    return self->stages->next + (size_t)stage * (size_t)self->search->alphabet->palette_size;
}

static int latest_place(const lw_shape_counter *self, int move, lw_deadline deadline) {
    return move == deadline.move ? LW_MIN(deadline.place, move + self->pauses)
                                 : move + self->pauses;
}

/* ---- First halves, forward from the empty loop ---- */

static void spread_by(lw_spread *to, const uint32_t *next, unsigned commands, uint64_t ways) {
    for (; commands; commands &= commands - 1) {
        if (next[__builtin_ctz(commands)] != LW_NO_ID) {
            add(to, next[__builtin_ctz(commands)], ways);
        }
    }
}

/* Takes `now` past any pauses and then this letter, which may come no later than `latest`. */
static void write_letter(lw_shape_counter *self, const lw_letter *letter, int latest) {
    self->moved.count = 0;
    for (; self->now.count; swap(&self->now, &self->paused)) {
        self->paused.count = 0;
        for (uint32_t i = 0; i < self->now.count; i++) {
            lw_stage_ways from = self->now.items[i];
            const lw_stage *stage = lw_stage_at(self->stages, from.stage);
            const uint32_t *next = next_of(self, from.stage);
            if (stage->place <= latest) {
                spread_by(&self->moved, next, letter->commands[stage->frame], from.ways);
            }
            if (stage->place < latest) {
                spread_by(&self->paused, next, self->stages->pauses[stage->frame], from.ways);
            }
        }
    }
    swap(&self->now, &self->moved);
}

/* Leaves in `now` the stages that the half leads to. */
static void write_first_half(lw_shape_counter *self, uint32_t half, lw_deadline deadline) {
    const lw_word_search *search = self->search;
    const uint8_t *letters = lw_half_letters(search->sides[0], half);
    self->now.count = 0;
    add(&self->now, 0, 1);
    for (int move = 0; move < search->sides[0]->length; move++) {
        write_letter(self, &search->alphabet->letters[letters[move]],
                     latest_place(self, move, deadline));
    }
}

/* ---- Second halves, backward from the end ---- */

static uint64_t gather(const uint64_t *ways, const uint32_t *next, unsigned commands) {
    uint64_t sum = 0;
    for (; commands; commands &= commands - 1) {
        uint32_t stage = next[__builtin_ctz(commands)];
        sum += stage == LW_NO_ID ? 0 : ways[stage];
    }
    return sum;
}

/* Goes back over a letter, or for NULL over the loop's end, and the pauses before it. */
static void unwrite_letter(lw_shape_counter *self, int move, const lw_letter *letter, int latest) {
    const lw_stages *stages = self->stages;
    uint64_t *after = self->before, *before = self->after;
    for (uint32_t at = stages->first_at[move + self->pauses + 1]; at-- > stages->first_at[move];) {
        const lw_stage *stage = lw_stage_at(stages, at);
        uint64_t ways = 0;
        if (stage->place < latest) {
            ways = gather(before, next_of(self, at), stages->pauses[stage->frame]);
        }
        if (!letter) {
            ways += stage->place == latest && stage->frame == self->search->net;
        } else if (stage->place <= latest) {
            ways += gather(after, next_of(self, at), letter->commands[stage->frame]);
        }
        before[at] = ways;
    }
    self->before = before;
    self->after = after;
}

/* Leaves in `before` the ways in which the half ends the loop from each middle stage. */
static void write_second_half(lw_shape_counter *self, uint32_t half, lw_deadline deadline) {
    const lw_word_search *search = self->search;
    const uint8_t *letters = lw_half_letters(search->sides[1], half);
    int first = search->sides[0]->length;
    unwrite_letter(self, search->length, NULL, self->stages->length);
    for (int move = search->length - 1; move >= first; move--) {
        unwrite_letter(self, move, &search->alphabet->letters[letters[move - first]],
                       latest_place(self, move, deadline));
    }
}

/* ---- Counting ---- */

static void forget_records(lw_shape_counter *self, int side) {
    for (int move = 0; move <= LW_MAX_LOOP; move++) {
        lw_job_free(self->job, self->records[side][move]);
        self->records[side][move] = NULL;
    }
    self->counts[side] = 0;
}

static bool make_record(lw_shape_counter *self, int side, uint32_t half, lw_deadline deadline,
                        lw_half_record *record) {
    (side ? write_second_half : write_first_half)(self, half, deadline);
    uint32_t count = side ? self->middle_count : self->now.count;
    size_t at = self->counts[side], size = side ? sizeof *self->endings : sizeof *self->reached;
    if (!lw_job_reserve(self->job, side ? (void *)&self->endings : (void *)&self->reached,
                        &self->capacities[side], at + count + 1, size) ||
        lw_job_should_stop(self->job)) {
        return false;
    }
    if (side) {
        memcpy(self->endings + at, self->before + self->middle, count * size);
    } else {
        memcpy(self->reached + at, self->now.items, count * size);
    }
    self->counts[side] += count;
    *record = (lw_half_record){true, count, at};
    return true;
}

/* It lasts until the next of its side is asked for. NULL if the job has stopped. */
static inline const lw_half_record *record_of(lw_shape_counter *self, int side, uint32_t half,
                                              lw_deadline deadline) {
    if (self->counts[side] > MOST_REMEMBERED) {
        forget_records(self, side);
    }
    const lw_halves *halves = self->search->sides[side];
    bool is_in_half = (deadline.move >= self->search->sides[0]->length) == side;
    lw_half_record **records = &self->records[side][is_in_half ? deadline.move + 1 : 0];
    if (!*records && !(*records = lw_job_alloc(self->job, halves->count, sizeof **records))) {
        return NULL;
    }
    lw_half_record *record = *records + lw_half_index(halves, half);
    return record->is_made || make_record(self, side, half, deadline, record) ? record : NULL;
}

uint64_t lw_shape_counter_count(lw_shape_counter *counter, const lw_wins *wins,
                                lw_deadline deadline) {
    const lw_stage_ways *reached = NULL;
    uint32_t count = counter->sum.count = 0;
    for (uint32_t i = 0; i < wins->counts[0]; i++) {
        const lw_half_record *first = record_of(counter, 0, wins->halves[0][i], deadline);
        if (!first) {
            return 0;
        }
        reached = counter->reached + first->at;
        count = first->count;
        for (uint32_t at = 0; wins->counts[0] > 1 && at < count; at++) {
            add(&counter->sum, reached[at].stage, reached[at].ways);
        }
    }
    if (wins->counts[0] > 1) {
        reached = counter->sum.items;
        count = counter->sum.count;
    }
    uint64_t loops = 0;
    for (uint32_t i = 0; count && i < wins->counts[1]; i++) {
        const lw_half_record *second = record_of(counter, 1, wins->halves[1][i], deadline);
        if (!second) {
            return 0;
        }
        const uint64_t *endings = counter->endings + second->at;
        for (uint32_t at = 0; at < count; at++) {
            loops += reached[at].ways * endings[reached[at].stage - counter->middle];
        }
    }
    return loops;
}

/* First halves gather in `sum` the stages that they lead to, and a second must go on from one. */
static bool is_in_a_loop(lw_shape_counter *self, int side, uint32_t half) {
    (side ? write_second_half : write_first_half)(self, half, no_deadline);
    for (uint32_t i = 0; side && i < self->sum.count; i++) {
        if (self->before[self->sum.items[i].stage]) {
            return true;
        }
    }
    for (uint32_t i = 0; !side && i < self->now.count; i++) {
        add(&self->sum, self->now.items[i].stage, 0);
    }
    return !side && self->now.count > 0;
}

void lw_shape_counter_sift(lw_shape_counter *counter, lw_batches *sides) {
    counter->sum.count = 0;
    for (int side = 0; side < 2; side++) {
        size_t batches = 0;
        for (size_t index = 0; index < sides[side].count; index++) {
            lw_batch batch = sides[side].items[index];
            uint32_t *halves = sides[side].halves + (batch.halves - sides[side].halves), kept = 0;
            for (uint32_t i = 0; i < batch.count; i++) {
                if ((i + 1) % HALVES_BETWEEN_POLLS == 0 && lw_job_should_stop(counter->job)) {
                    return;
                }
                halves[kept] = halves[i];
                kept += is_in_a_loop(counter, side, halves[i]);
            }
            batch.count = kept;
            sides[side].items[batches] = batch;
            batches += kept > 0;
        }
        sides[side].count = batches;
    }
}

bool lw_shape_counter_open(lw_shape_counter *counter, const lw_stages *stages,
                           const lw_word_search *search, lw_job *job) {
    size_t count = stages->table.count;
    int first = search->sides[0]->length, pauses = stages->length - search->length;
    *counter = (lw_shape_counter){.job = job,
                                  .stages = stages,
                                  .search = search,
                                  .pauses = pauses,
                                  .middle = stages->first_at[first],
                                  .middle_count = stages->first_at[first + pauses + 1] -
                                                  stages->first_at[first],
                                  .before = lw_job_alloc(job, count, sizeof(uint64_t)),
                                  .after = lw_job_alloc(job, count, sizeof(uint64_t))};
    lw_spread *spreads[] = {&counter->now, &counter->paused, &counter->moved, &counter->sum};
    for (size_t i = 0; i < LW_COUNT_OF(spreads); i++) {
        spreads[i]->items = lw_job_alloc(job, count, sizeof(lw_stage_ways) + sizeof(uint32_t));
        if (!spreads[i]->items) {
            return false;
        }
        spreads[i]->index_of = (uint32_t *)(spreads[i]->items + count);
    }
    return counter->before && counter->after;
}

void lw_shape_counter_release(lw_shape_counter *counter) {
    if (!counter->job) {
        return;
    }
    forget_records(counter, 0);
    forget_records(counter, 1);
    void *arrays[] = {counter->now.items, counter->paused.items, counter->moved.items,
                      counter->sum.items, counter->before,       counter->after,
                      counter->reached,   counter->endings};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        lw_job_free(counter->job, arrays[i]);
    }
    *counter = (lw_shape_counter){0};
}
