/* Finds a game's progress bits. Any bits of the state that change together, and never change back,
 * may be one. That is only a guess: it holds if, on every step, the rest of the state does without
 * them, and a run wins just when it has them all and has taken a step that may win. */
#include "loops/sweep/byte_automaton.h"

#include "base/memory.h"

#include <string.h>

/* The guesses and MAY_WIN are bits that LW_STAYS does not have. */
enum { MOST_GUESSES = 14, MAY_WIN = 1 << MOST_GUESSES };

typedef struct state_notes {
    uint32_t guesses; /* a bit for each that has changed */
    uint32_t core;
    uint32_t below; /* on the stack of those that come after a step that may win */
    bool comes_after;
} state_notes;

typedef struct reading {
    const lw_automaton *lazy;
    lw_automaton *core;
    state_notes *states;
    size_t size;              /* of a state, and so of each mask */
    uint8_t *guesses, *spare; /* masks: one for each guess, and two to work in */
    int guess_count;
    uint32_t progress; /* the guesses that are being tried */
} reading;

static const uint8_t *bytes_of(const reading *read, uint32_t id) {
    return lw_table_key(&read->lazy->states, id - LW_ID_FIRST);
}

static bool goes_on(uint32_t next) {
    return next >= LW_ID_FIRST && next != LW_UNSTEPPED;
}

static const uint32_t *row_of(const lw_automaton *automaton, uint32_t id) {
    return automaton->next + (size_t)id * (size_t)automaton->width;
}

static void find_one_way_bits(const reading *read, uint8_t *restrict bits, uint8_t *restrict back) {
    const uint8_t *start = bytes_of(read, read->lazy->start);
    for (uint32_t id = LW_ID_FIRST; id < read->lazy->count; id++) {
        for (int column = 0; column < read->lazy->width; column++) {
            uint32_t next = row_of(read->lazy, id)[column];
            const uint8_t *from = bytes_of(read, id),
                          *to = bytes_of(read, goes_on(next) ? next : id);
            for (size_t at = 0; at < read->size; at++) {
                bits[at] |= to[at] ^ start[at];
                back[at] |= (from[at] ^ start[at]) & (from[at] ^ to[at]);
            }
        }
    }
    for (size_t at = 0; at < read->size; at++) {
        bits[at] &= (uint8_t)~back[at];
    }
}

/* Takes from `bits` the lowest in one byte, and all that change with it. */
static void take_guess(reading *read, uint8_t *bits, size_t byte) {
    const uint8_t *start = bytes_of(read, read->lazy->start);
    uint8_t *restrict guess =
        memcpy(read->guesses + read->guess_count * read->size, bits, read->size);
    int bit = bits[byte] & -bits[byte];
    for (uint32_t id = LW_ID_FIRST; id < read->lazy->count; id++) {
        const uint8_t *state = bytes_of(read, id);
        bool changed = (state[byte] ^ start[byte]) & bit;
        read->states[id].guesses |= (uint32_t)changed << read->guess_count;
        for (size_t at = 0; at < read->size; at++) {
            guess[at] &= state[at] ^ start[at] ^ (changed ? 0 : UINT8_MAX);
        }
    }
    for (size_t at = 0; at < read->size; at++) {
        bits[at] ^= guess[at];
    }
    read->guess_count++;
}

/* False if they are too many, or the job has stopped. */
static bool number_cores(reading *read, size_t most_states) {
    uint8_t *restrict kept = memset(read->spare, UINT8_MAX, read->size), *restrict key =
                                                                             kept + read->size;
    for (int guess = 0; guess < read->guess_count; guess++) {
        for (size_t at = 0; read->progress >> guess & 1 && at < read->size; at++) {
            kept[at] ^= read->guesses[guess * read->size + at];
        }
    }
    lw_table cores = lw_table_of(read->lazy->job, read->size);
    bool done = true;
    for (uint32_t id = LW_ID_FIRST; done && id < read->lazy->count; id++) {
        const uint8_t *state = bytes_of(read, id);
        for (size_t at = 0; at < read->size; at++) {
            key[at] = state[at] & kept[at];
        }
        uint32_t index = lw_table_intern(&cores, key);
        read->states[id] = (state_notes){read->states[id].guesses, .core = LW_ID_FIRST + index};
        done = index != LW_NO_ID && LW_ID_FIRST + cores.count <= most_states;
    }
    read->core->count = LW_ID_FIRST + cores.count;
    read->core->start = read->states[read->lazy->start].core;
    lw_table_release(&cores);
    return done;
}

static size_t core_step(const reading *read, uint32_t id, int column) {
    return (size_t)read->states[id].core * (size_t)read->core->width + (size_t)column;
}

/* A step of the core does all that it does from any of its states. */
static void gather_steps(reading *read) {
    lw_automaton *core = read->core;
    size_t bytes = sizeof(uint32_t) * core->count * (size_t)core->width;
    memset(core->next, LW_ID_LOST, bytes);
    memset(core->arrivals, 0, bytes);
    for (uint32_t id = LW_ID_FIRST; id < read->lazy->count; id++) {
        uint32_t lacks = read->progress & ~read->states[id].guesses;
        for (int column = 0; column < read->lazy->width; column++) {
            uint32_t next = row_of(read->lazy, id)[column];
            size_t at = core_step(read, id, column);
            if (next == LW_ID_WON) {
                core->next[at] = LW_MAX(core->next[at], LW_ID_WON);
                core->arrivals[at] |= lacks | MAY_WIN;
                core->next[core_step(read, id, read->lazy->width)] = LW_ID_WON;
            } else if (goes_on(next)) {
                core->next[at] = read->states[next].core;
                core->arrivals[at] |= lacks & read->states[next].guesses;
            }
        }
    }
}

/* False if the state has all progress bits, for then it would be taken for a win. */
static bool comes_after(reading *read, uint32_t id, uint32_t *top) {
    state_notes *state = &read->states[id];
    if (!state->comes_after) {
        state->comes_after = true;
        state->below = *top;
        *top = id;
    }
    return (state->guesses & read->progress) != read->progress;
}

static bool check_step(reading *read, uint32_t id, int column, uint32_t *top) {
    uint32_t next = row_of(read->lazy, id)[column];
    size_t at = core_step(read, id, column);
    uint32_t progress = (read->states[id].guesses & read->progress) | read->core->arrivals[at];
    if (!goes_on(next)) {
        return next != LW_ID_LOST ||
               (read->core->next[at] < LW_ID_FIRST && progress != (read->progress | MAY_WIN));
    }
    if (progress & MAY_WIN) {
        read->core->next[core_step(read, next, read->lazy->width)] = LW_ID_WON;
    }
    return read->core->next[at] == read->states[next].core &&
           (progress & read->progress) == (read->states[next].guesses & read->progress) &&
           (!(progress & MAY_WIN) || comes_after(read, next, top));
}

static bool are_progress_bits(reading *read) {
    gather_steps(read);
    bool sound = true;
    uint32_t top = 0;
    for (uint32_t id = LW_ID_FIRST; sound && id < read->lazy->count; id++) {
        for (int column = 0; sound && column < read->lazy->width; column++) {
            sound = check_step(read, id, column, &top);
        }
    }
    while (sound && top) {
        const uint32_t *row = row_of(read->lazy, top);
        top = read->states[top].below;
        for (int column = 0; sound && column < read->lazy->width; column++) {
            sound = !goes_on(row[column]) || comes_after(read, row[column], &top);
        }
    }
    return sound;
}

static bool try_progress_bits(reading *read, uint32_t progress) {
    read->progress = progress;
    return !lw_job_should_stop(read->lazy->job) && number_cores(read, SIZE_MAX) &&
           are_progress_bits(read);
}

static bool choose_progress_bits(reading *read, size_t most_states) {
    find_one_way_bits(read, read->spare, read->spare + read->size);
    for (size_t byte = 0; byte < read->size; byte++) {
        while (read->spare[byte] && read->guess_count < MOST_GUESSES) {
            take_guess(read, read->spare, byte);
        }
    }
    read->progress = (1U << read->guess_count) - 1;
    if (!number_cores(read, most_states)) {
        return false;
    }
    if (read->guess_count < LW_MAX_PROGRESS_BITS && are_progress_bits(read)) {
        return true;
    }
    uint32_t progress = 0;
    for (int guess = 0, count = 1; guess < read->guess_count && count < LW_MAX_PROGRESS_BITS;
         guess++) {
        if (try_progress_bits(read, progress | 1U << guess)) {
            progress = read->progress;
            count++;
        }
    }
    return try_progress_bits(read, progress);
}

bool lw_drop_progress_bits(const lw_automaton *lazy, size_t most_states, lw_automaton *core,
                           uint32_t *all_progress) {
    lw_job *job = lazy->job;
    size_t row = sizeof(uint32_t) * ((size_t)lazy->width + 1);
    *core = (lw_automaton){.job = job,
                           .width = lazy->width + 1,
                           .next = lw_job_alloc(job, lazy->count, row),
                           .arrivals = lw_job_alloc(job, lazy->count, row)};
    reading read = {.lazy = lazy,
                    .core = core,
                    .states = lw_job_alloc(job, lazy->count, sizeof *read.states),
                    .size = lazy->states.key_size,
                    .guesses = lw_job_alloc(job, MOST_GUESSES + 2, lazy->states.key_size)};
    bool done = core->next && core->arrivals && read.states && read.guesses;
    if (done) {
        read.spare = read.guesses + MOST_GUESSES * read.size;
        done = choose_progress_bits(&read, most_states);
    }
    *all_progress = read.progress | MAY_WIN;
    lw_job_free(job, read.states);
    lw_job_free(job, read.guesses);
    return done;
}
