/* The stories of the shortest solutions. Each visit on such a solution gets the distinct beginnings
 * that reach it. Distinct beginnings stay distinct under one ending, so a visit never needs more
 * than the cap and one. */
#include "base/memory.h"
#include "walk/astar.h"
#include "walk/tick_layers.h"

#include <stdlib.h>

#define HOPELESS INT64_MAX

enum { EMPTY_STORY = 0 };

/* The best run that reaches a visit with one story so far. */
typedef struct telling {
    lw_trail trail;
    uint32_t story, beat_count, effort;
    uint32_t next; /* at the same visit, or 0 */
    int64_t spent;
} telling;

typedef struct stop {
    int64_t to_pay; /* the least that a win in time still costs, or HOPELESS */
    uint32_t first, last;
    size_t count;
} stop;

typedef struct teller {
    lw_space *space;
    lw_layers layers;
    size_t cap;
    stop *stops;       /* one for each visit, and the last for the win */
    lw_table stories;  /* a story and one more beat; its number, plus 1, is the longer story */
    lw_table told;     /* a stop and a story; its number is the telling's */
    telling *tellings; /* the first is the empty run */
    size_t capacity;
} teller;

/* The stop that a command leads to on a shortest solution, or LW_NO_ID; and its price. */
static uint32_t stop_after(const teller *self, const lw_visit *from, uint32_t next, int command,
                           int *price) {
    *price = next == LW_TO_WIN ? 0 : self->space->price[command];
    uint32_t to = next == LW_TO_WIN ? (uint32_t)self->layers.count
                                    : lw_layers_find(&self->layers, next, from->ticks + 1);
    return to != LW_NO_ID && self->stops[to].to_pay != HOPELESS ? to : LW_NO_ID;
}

static bool price_endings(teller *self) {
    for (size_t index = self->layers.count; index--;) {
        const lw_visit *from = &self->layers.visits[index];
        const uint32_t *next = lw_space_next(self->space, from->state);
        if (!next) {
            return false;
        }
        int64_t least = HOPELESS;
        for (int command = 0; command < self->space->model->palette_size; command++) {
            int price;
            uint32_t to = stop_after(self, from, next[command], command, &price);
            if (to != LW_NO_ID) {
                least = LW_MIN(least, price + self->stops[to].to_pay);
            }
        }
        self->stops[index].to_pay = least <= self->space->funds - from->spent ? least : HOPELESS;
    }
    return true;
}

static bool record(teller *self, uint32_t at, telling run) {
    stop *place = &self->stops[at];
    uint32_t key[2] = {at, run.story};
    uint32_t fresh = self->told.count;
    bool full = place->count > self->cap;
    uint32_t index = full ? lw_table_find(&self->told, key) : lw_table_intern(&self->told, key);
    if (index == LW_NO_ID) {
        return full;
    }
    if (index != fresh) {
        telling *rival = &self->tellings[index];
        if (run.spent < rival->spent || (run.spent == rival->spent && run.effort < rival->effort)) {
            run.next = rival->next;
            *rival = run;
        }
        return true;
    }
    if (!LW_JOB_RESERVE(self->space->job, self->tellings, self->capacity, (size_t)index + 1)) {
        return false;
    }
    self->tellings[index] = run;
    *(place->count++ ? &self->tellings[place->last].next : &place->first) = index;
    place->last = index;
    return true;
}

static bool add_beats(teller *self, telling *run, const uint64_t *beats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t key[2] = {run->story, beats[i]};
        uint32_t id = lw_table_intern(&self->stories, key);
        if (id == LW_NO_ID) {
            return false;
        }
        run->story = id + 1;
        run->beat_count++;
    }
    return true;
}

/* Carries every telling of a visit through one command. */
static bool continue_tellings(teller *self, uint32_t from, int command, int price, uint32_t to) {
    lw_space *space = self->space;
    const uint64_t *beats;
    size_t beat_count;
    void *state = lw_space_copy(space, self->layers.visits[from].state);
    if (lw_space_narrate(space, state, command, &beats, &beat_count) == LW_STEP_STOPPED) {
        return false;
    }
    uint32_t index = self->stops[from].first;
    for (size_t left = self->stops[from].count; left--; index = self->tellings[index].next) {
        telling run = self->tellings[index];
        run.trail = (lw_trail){index, (uint8_t)command};
        run.effort += command != space->idle;
        run.spent += price;
        run.next = 0;
        if (self->stops[to].to_pay <= space->funds - run.spent &&
            (!add_beats(self, &run, beats, beat_count) || !record(self, to, run) ||
             lw_space_should_stop(space))) {
            return false;
        }
    }
    return true;
}

static bool tell(teller *self) {
    if (!record(self, 0, (telling){.story = EMPTY_STORY})) {
        return false;
    }
    for (uint32_t index = 0; index < self->layers.count; index++) {
        if (!self->stops[index].count) {
            continue;
        }
        const lw_visit *from = &self->layers.visits[index];
        const uint32_t *next = lw_space_next(self->space, from->state);
        if (!next) {
            return false;
        }
        for (int command = 0; command < self->space->model->palette_size; command++) {
            int price;
            uint32_t to = stop_after(self, from, next[command], command, &price);
            if (to != LW_NO_ID && !continue_tellings(self, index, command, price, to)) {
                return false;
            }
        }
    }
    return true;
}

static int compare_ranks(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a;
    uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static bool collect(teller *self, lw_stories *stories) {
    const stop *win = &self->stops[self->layers.count];
    uint64_t *ranks = lw_job_alloc(self->space->job, win->count, sizeof *ranks);
    stories->items = calloc(win->count + 1, sizeof *stories->items);
    bool fine = ranks && stories->items;
    if (fine) {
        uint32_t index = win->first;
        for (size_t i = 0; i < win->count; i++, index = self->tellings[index].next) {
            ranks[i] = (uint64_t)self->tellings[index].beat_count << 32 | index;
        }
        qsort(ranks, win->count, sizeof *ranks, compare_ranks);
    }
    stories->capped = win->count > self->cap;
    while (fine && stories->count < LW_MIN(win->count, self->cap)) {
        lw_trail last = self->tellings[(uint32_t)ranks[stories->count]].trail;
        fine = lw_space_trace(self->space, &self->tellings->trail, sizeof *self->tellings, last,
                              true, &stories->items[stories->count++]);
    }
    lw_job_free(self->space->job, ranks);
    return fine;
}

static lw_status find_stories(lw_space *space, size_t cap, lw_stories *stories) {
    lw_path shortest = {0};
    space->wants_fence = true;
    lw_status status = lw_space_shortest(space, &shortest);
    stories->steps = shortest.steps;
    lw_path_release(&shortest);
    LW_TRY(status);
    space->max_ticks = (uint32_t)stories->steps;
    teller self = {.space = space,
                   .cap = cap,
                   .stories = lw_table_of(space->job, 2 * sizeof(uint64_t)),
                   .told = lw_table_of(space->job, 2 * sizeof(uint32_t))};
    if (lw_layers_build(&self.layers, space, true)) {
        self.stops = lw_job_alloc(space->job, self.layers.count + 1, sizeof *self.stops);
    }
    bool fine = self.stops && price_endings(&self) && tell(&self) && collect(&self, stories);
    lw_layers_release(&self.layers);
    lw_table_release(&self.stories);
    lw_table_release(&self.told);
    lw_job_free(space->job, self.stops);
    lw_job_free(space->job, self.tellings);
    return fine ? LW_OK : LW_STOPPED;
}

lw_status lw_path_stories(const lw_model *model, const lw_origin *origin, size_t cap, lw_job *job,
                          lw_stories *stories, lw_error *error) {
    *stories = (lw_stories){0};
    if (!cap) {
        return lw_fail(error, LW_E_ARGUMENT, "the cap on stories must be 1 or more");
    }
    lw_space space;
    lw_status status = lw_space_open(&space, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_space_answer(&space, find_stories(&space, cap, stories), error);
    }
    if (status != LW_OK) {
        lw_stories_release(stories);
    }
    lw_space_close(&space);
    return status;
}

void lw_stories_release(lw_stories *stories) {
    lw_paths_release(stories->items, stories->count);
    *stories = (lw_stories){0};
}
