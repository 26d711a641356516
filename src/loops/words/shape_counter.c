#include "loops/words/shape_counter.h"

#include "base/memory.h"

#include <string.h>

enum { HALVES_BETWEEN_POLLS = 1 << 8, MOST_NUMBERS = 1 << 22 };
#define UNKNOWN UINT64_MAX

static const lw_deadline no_deadline = {.move = -1};

static uint32_t add(lw_spread *spread, uint32_t stage, uint64_t ways) {
    uint32_t index = spread->index_of[stage];
    if (index >= spread->count || spread->items[index].stage != stage) {
        index = spread->index_of[stage] = spread->count++;
        spread->items[index] = (lw_stage_ways){stage, 0};
    }
    spread->items[index].ways += ways;
    return index;
}

static void swap(lw_spread *a, lw_spread *b) {
    lw_spread kept = *a;
    *a = *b;
    *b = kept;
}

/* Takes `now` past any pauses and then this letter, which may come no later than `latest`. With
 * LW_PAUSE, it takes it to the end of the loop. */
static void write_letter(lw_shape_counter *self, int letter, int latest) {
    const lw_alphabet *alphabet = self->search->alphabet;
    self->moved.count = 0;
    for (; self->now.count; swap(&self->now, &self->paused)) {
        self->paused.count = 0;
        for (uint32_t i = 0; i < self->now.count; i++) {
            lw_stage_ways from = self->now.items[i];
            const lw_stage *stage = lw_stage_at(self->stages, from.stage);
            const uint32_t *next = self->stages->next + (size_t)from.stage * alphabet->palette_size;
            if (stage->place == self->stages->length && letter == LW_PAUSE) {
                add(&self->moved, from.stage, from.ways);
            }
            for (int command = 0; stage->place <= latest && command < alphabet->palette_size;
                 command++) {
                int spelt = alphabet->letter_of[command][stage->frame];
                if (next[command] != LW_NO_ID && (spelt == letter || spelt == LW_PAUSE)) {
                    add(spelt == LW_PAUSE ? &self->paused : &self->moved, next[command], from.ways);
                }
            }
        }
    }
    swap(&self->now, &self->moved);
}

static void write_half(lw_shape_counter *self, int side, uint32_t half, lw_deadline deadline) {
    const lw_word_search *search = self->search;
    const uint8_t *letters = lw_half_letters(search->sides[side], half);
    int pauses = self->stages->length - search->length;
    for (int i = 0; i < search->sides[side]->length; i++) {
        int move = side * search->sides[0]->length + i, latest = move + pauses;
        write_letter(self, letters[i],
                     move == deadline.move ? LW_MIN(deadline.place, latest) : latest);
    }
}

static void begin_at(lw_shape_counter *self, uint32_t stage) {
    self->now.count = 0;
    add(&self->now, stage, 1);
}

/* The ways in which a second half ends the loop, from `now`. */
static uint64_t count_endings(lw_shape_counter *self, uint32_t half, lw_deadline deadline) {
    write_half(self, 1, half, deadline);
    write_letter(self, LW_PAUSE, self->stages->length);
    uint64_t ways = 0;
    for (uint32_t i = 0; i < self->now.count; i++) {
        if (lw_stage_at(self->stages, self->now.items[i].stage)->frame == self->search->net) {
            ways += self->now.items[i].ways;
        }
    }
    return ways;
}

static void forget_records(lw_shape_counter *self) {
    for (int side = 0; side < 2; side++) {
        for (int move = 0; move <= LW_MAX_LOOP; move++) {
            lw_job_free(self->job, self->records[side][move]);
            self->records[side][move] = NULL;
        }
    }
    self->number_count = 1; /* so that a record at 0 is one not yet made */
}

/* NULL if the job has stopped. */
static lw_half_record *record_of(lw_shape_counter *self, int side, uint32_t half, int move) {
    const lw_halves *halves = self->search->sides[side];
    bool is_in_half = (move >= self->search->sides[0]->length) == side;
    lw_half_record **records = &self->records[side][is_in_half ? move + 1 : 0];
    if (!*records) {
        *records = lw_job_alloc(self->job, halves->count, sizeof **records);
    }
    return *records ? *records + lw_half_index(halves, half) : NULL;
}

static bool make_record(lw_shape_counter *self, lw_half_record *record, size_t count) {
    if (lw_job_should_stop(self->job) ||
        !LW_JOB_RESERVE(self->job, self->numbers, self->number_capacity,
                        self->number_count + count)) {
        return false;
    }
    *record = (lw_half_record){self->number_count, count};
    self->number_count += count;
    return true;
}

static bool add_first_half(lw_shape_counter *self, uint32_t half, lw_deadline deadline) {
    lw_half_record *record = record_of(self, 0, half, deadline.move);
    if (record && !record->at) {
        begin_at(self, 0);
        write_half(self, 0, half, deadline);
        if (!make_record(self, record, 2 * (size_t)self->now.count)) {
            return false;
        }
        uint64_t *to = self->numbers + record->at;
        for (uint32_t i = 0; i < self->now.count; i++) {
            *to++ = add(&self->columns, self->now.items[i].stage, 0);
            *to++ = self->now.items[i].ways;
        }
    }
    for (size_t i = 0; record && i < record->count; i += 2) {
        add(&self->sum, (uint32_t)self->numbers[record->at + i], self->numbers[record->at + i + 1]);
    }
    return record != NULL;
}

/* The loops that begin as in `sum`, whose stages are columns, and end with this half. */
static uint64_t count_with_second(lw_shape_counter *self, uint32_t half, lw_deadline deadline) {
    lw_half_record *record = record_of(self, 1, half, deadline.move);
    if (!record) {
        return 0;
    }
    if (record->count < self->columns.count) {
        lw_half_record narrower = *record;
        if (!make_record(self, record, LW_MAX(self->columns.count, 2 * narrower.count))) {
            return 0;
        }
        memset(self->numbers + record->at, 0xff, record->count * sizeof(uint64_t));
        memcpy(self->numbers + record->at, self->numbers + narrower.at,
               narrower.count * sizeof(uint64_t));
    }
    uint64_t loops = 0, *endings = self->numbers + record->at;
    for (uint32_t i = 0; i < self->sum.count; i++) {
        uint32_t column = self->sum.items[i].stage;
        if (endings[column] == UNKNOWN) {
            begin_at(self, self->columns.items[column].stage);
            endings[column] = count_endings(self, half, deadline);
        }
        loops += self->sum.items[i].ways * endings[column];
    }
    return loops;
}

uint64_t lw_shape_counter_count(lw_shape_counter *counter, const lw_wins *wins,
                                lw_deadline deadline) {
    counter->sum.count = 0;
    uint64_t loops = 0;
    for (int side = 0; side < 2; side++) {
        for (uint32_t i = 0; i < wins->counts[side] && (!side || counter->sum.count); i++) {
            if (counter->number_count > MOST_NUMBERS) {
                forget_records(counter);
            }
            if (side) {
                loops += count_with_second(counter, wins->halves[1][i], deadline);
            } else if (!add_first_half(counter, wins->halves[0][i], deadline)) {
                return 0;
            }
        }
    }
    return loops;
}

/* First halves gather in `sum` the stages that they lead to, and second halves start from those. */
static bool is_in_a_loop(lw_shape_counter *self, int side, uint32_t half) {
    if (side) {
        self->now.count = 0;
        for (uint32_t i = 0; i < self->sum.count; i++) {
            add(&self->now, self->sum.items[i].stage, 1);
        }
        return count_endings(self, half, no_deadline) > 0;
    }
    begin_at(self, 0);
    write_half(self, 0, half, no_deadline);
    for (uint32_t i = 0; i < self->now.count; i++) {
        add(&self->sum, self->now.items[i].stage, 0);
    }
    return self->now.count > 0;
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
    *counter = (lw_shape_counter){.job = job, .stages = stages, .search = search};
    forget_records(counter);
    lw_spread *spreads[] = {&counter->now, &counter->paused, &counter->moved, &counter->sum,
                            &counter->columns};
    size_t count = stages->table.count;
    for (size_t i = 0; i < LW_COUNT_OF(spreads); i++) {
        spreads[i]->items = lw_job_alloc(job, count, sizeof(lw_stage_ways) + sizeof(uint32_t));
        if (!spreads[i]->items) {
            return false;
        }
        spreads[i]->index_of = (uint32_t *)(spreads[i]->items + count);
    }
    return true;
}

void lw_shape_counter_release(lw_shape_counter *counter) {
    if (!counter->job) {
        return;
    }
    forget_records(counter);
    void *arrays[] = {counter->now.items, counter->paused.items,  counter->moved.items,
                      counter->sum.items, counter->columns.items, counter->numbers};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        lw_job_free(counter->job, arrays[i]);
    }
    *counter = (lw_shape_counter){0};
}
