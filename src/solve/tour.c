#include "solve/tour.h"

#include "base/memory.h"

#include <string.h>

typedef struct place_set {
    uint64_t bits[LW_MAX_PLACES / 64];
} place_set;

typedef struct state_notes {
    place_set passed; /* on every way here */
    uint8_t place, marks;
    bool reached, marked;
} state_notes;

typedef struct reading {
    const lw_automaton *lazy;
    lw_tour *tour;
    uint32_t cells[LW_MAX_PLACES];
    bool known[LW_TOUR_COLUMNS][LW_MAX_PLACES];
    place_set before[LW_MAX_PLACES]; /* passed on every way to each place */
    state_notes *states;
} reading;

enum { MOST_ROUNDS = 64 };

static bool has(const place_set *set, int place) {
    return set->bits[place / 64] >> place % 64 & 1;
}

/* True if that changed it. */
static bool keep_common(place_set *set, const place_set *other) {
    place_set was = *set;
    for (size_t word = 0; word < LW_COUNT_OF(set->bits); word++) {
        set->bits[word] &= other->bits[word];
    }
    return memcmp(&was, set, sizeof was) != 0;
}

/* 0 if there are too many. */
static int place_of(reading *read, uint32_t cell) {
    int place = 1;
    while (place < read->tour->places && read->cells[place] != cell) {
        place++;
    }
    if (place == LW_MAX_PLACES) {
        return 0;
    }
    read->tour->places = LW_MAX(read->tour->places, place + 1);
    read->cells[place] = cell;
    return place;
}

static size_t step_at(const reading *read, uint32_t id, int column) {
    return (size_t)id * (size_t)read->lazy->width + (size_t)column;
}

static bool read_move(reading *read, uint32_t id, int column) {
    size_t at = step_at(read, id, column);
    uint32_t next = read->lazy->next[at], arrival = read->lazy->arrivals[at];
    int from = read->states[id].place, to = 0;
    if (next == LW_UNSTEPPED) {
        return true;
    }
    if (next != LW_ID_LOST) {
        to = next >= LW_ID_FIRST   ? read->states[next].place
             : arrival == LW_STAYS ? from
                                   : place_of(read, arrival);
    }
    bool agrees = !read->known[column][from] || read->tour->next[column][from] == to;
    read->known[column][from] = true;
    read->tour->next[column][from] = (uint8_t)to;
    return agrees && (to || next == LW_ID_LOST);
}

static bool read_moves(reading *read) {
    const lw_automaton *lazy = read->lazy;
    for (uint32_t id = LW_ID_FIRST; id < lazy->count; id++) {
        read->states[id].place = (uint8_t)place_of(read, lazy->cells[id]);
        if (!read->states[id].place) {
            return false;
        }
    }
    for (uint32_t id = LW_ID_FIRST; id < lazy->count; id++) {
        for (int column = 0; column < lazy->width; column++) {
            if (!read_move(read, id, column)) {
                return false;
            }
        }
    }
    return true;
}

/* True if it learnt anything. */
static bool pass_on(reading *read, uint32_t id, int column) {
    uint32_t next = read->lazy->next[step_at(read, id, column)];
    if (next == LW_UNSTEPPED || next == LW_ID_LOST) {
        return false;
    }
    int place = read->tour->next[column][read->states[id].place];
    place_set passed = read->states[id].passed;
    keep_common(&read->before[place], &passed);
    passed.bits[place / 64] |= (uint64_t)1 << place % 64;
    state_notes *to = &read->states[next];
    if (!to->reached) {
        to->reached = true;
        to->passed = passed;
        return true;
    }
    return keep_common(&to->passed, &passed);
}

/* The targets are the places that every win passes, but for those that merely lie on the way to
 * another. This is only a guess, which check_marks tests. */
static bool guess_targets(reading *read) {
    const lw_automaton *lazy = read->lazy;
    memset(read->before, 0xff, sizeof read->before);
    read->states[lazy->start].reached = true;
    bool changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS && !lw_job_should_stop(lazy->job); round++) {
        changed = false;
        for (uint32_t id = LW_ID_FIRST; id < lazy->count; id++) {
            for (int column = 0; read->states[id].reached && column < lazy->width; column++) {
                changed |= pass_on(read, id, column);
            }
        }
    }
    const place_set *needed = &read->states[LW_ID_WON].passed;
    int targets = 0;
    for (int place = 1; place < read->tour->places; place++) {
        bool is_target = has(needed, place);
        for (int other = 1; is_target && other < read->tour->places; other++) {
            is_target = !has(needed, other) || !has(&read->before[other], place);
        }
        if (is_target && targets++ < LW_MAX_TARGETS) {
            read->tour->marks[place] = (uint8_t)(1U << (targets - 1));
            read->tour->all_marks |= read->tour->marks[place];
        }
    }
    return targets > 0 && targets <= LW_MAX_TARGETS;
}

/* Each state must have one set of marks, and a step must win just when it completes them. States
 * are numbered as they were found, so each is marked before its turn comes. */
static bool check_marks(reading *read) {
    const lw_automaton *lazy = read->lazy;
    const lw_tour *tour = read->tour;
    read->states[lazy->start].marked = true;
    for (uint32_t id = LW_ID_FIRST; id < lazy->count; id++) {
        const state_notes *from = &read->states[id];
        for (int column = 0; column < lazy->width; column++) {
            uint32_t next = lazy->next[step_at(read, id, column)];
            if (next == LW_UNSTEPPED) {
                continue;
            }
            state_notes *to = &read->states[next];
            uint8_t marks = from->marks | tour->marks[tour->next[column][from->place]];
            if (!from->marked || (next == LW_ID_WON) != (marks == tour->all_marks) ||
                (next >= LW_ID_FIRST && to->marked && to->marks != marks)) {
                return false;
            }
            to->marked = true;
            to->marks = marks;
        }
    }
    return true;
}

void lw_tour_of(const lw_automaton *lazy, lw_tour *tour) {
    *tour = (lw_tour){0};
    if (lazy->width > LW_TOUR_COLUMNS ||
        lazy->count > LW_ID_FIRST + (LW_MAX_PLACES << LW_MAX_TARGETS)) {
        return;
    }
    reading read = {.lazy = lazy,
                    .tour = tour,
                    .states = lw_job_alloc(lazy->job, lazy->count, sizeof *read.states)};
    if (read.states && read_moves(&read) && guess_targets(&read) && check_marks(&read)) {
        tour->start = read.states[lazy->start].place;
    } else {
        tour->places = 0;
    }
    lw_job_free(lazy->job, read.states);
}
