/* Doomed states: visit everything, then work backward from the wins. */
#include "base/memory.h"
#include "walk/tick_layers.h"

#include <stdlib.h>

/* A state can be won in `ticks` for `cost`; it is listed again only where more ticks cost less. */
typedef struct ending {
    uint32_t state, ticks;
    uint32_t quicker; /* the state's ending before it, or LW_NO_ID */
    int64_t cost;
} ending;

typedef enum fate { FATE_UNSEEN, FATE_DOOMED, FATE_LISTED, FATE_OPEN } fate;

typedef struct survey {
    lw_space *space;
    lw_layers layers;
    size_t *first_source; /* for each state, where its part of `sources` begins */
    lw_trail *sources;    /* the states and commands that lead to it */
    ending *endings;
    size_t count, capacity;
    lw_ids latest; /* each state's last ending */
    uint8_t *fates;
} survey;

static bool add_ending(survey *self, ending way) {
    uint32_t *latest = &self->latest.items[way.state];
    if (way.cost > self->space->funds || way.ticks > self->space->max_ticks ||
        (*latest != LW_NO_ID && self->endings[*latest].cost <= way.cost)) {
        return true;
    }
    if (*latest != LW_NO_ID && self->endings[*latest].ticks == way.ticks) {
        self->endings[*latest].cost = way.cost;
        return true;
    }
    if (!LW_JOB_RESERVE(self->space->job, self->endings, self->capacity, self->count + 1)) {
        return false;
    }
    way.quicker = *latest;
    *latest = (uint32_t)self->count;
    self->endings[self->count++] = way;
    return true;
}

/* Counts each state's sources, or with `sources` allocated files them; and notes the wins. */
static bool scan_moves(survey *self) {
    lw_space *space = self->space;
    for (uint32_t state = 0; state < space->states.count; state++) {
        if (self->layers.latest.items[state] == LW_NO_ID) {
            continue;
        }
        const uint32_t *next = lw_space_next(space, state);
        if (!next) {
            return false;
        }
        for (int command = 0; command < space->model->palette_size; command++) {
            uint32_t to = next[command];
            if (to == LW_TO_WIN && !add_ending(self, (ending){.state = state, .ticks = 1})) {
                return false;
            }
            if (lw_is_state(to) && to != state && self->sources) {
                self->sources[--self->first_source[to]] = (lw_trail){state, (uint8_t)command};
            } else if (lw_is_state(to) && to != state) {
                self->first_source[to]++;
            }
        }
    }
    return true;
}

static bool reverse_moves(survey *self) {
    lw_space *space = self->space;
    size_t states = space->states.count;
    self->first_source = lw_job_alloc(space->job, states + 1, sizeof *self->first_source);
    if (!self->first_source || !lw_space_cover(space, &self->latest) || !scan_moves(self)) {
        return false;
    }
    for (size_t state = 0; state < states; state++) {
        self->first_source[state + 1] += self->first_source[state];
    }
    self->sources = lw_job_alloc(space->job, self->first_source[states], sizeof *self->sources);
    return self->sources && scan_moves(self);
}

static bool spread_endings(survey *self) {
    for (size_t index = 0; index < self->count; index++) {
        ending from = self->endings[index];
        for (size_t i = self->first_source[from.state]; i < self->first_source[from.state + 1];
             i++) {
            lw_trail source = self->sources[i];
            if (!add_ending(self,
                            (ending){.state = source.before,
                                     .ticks = from.ticks + 1,
                                     .cost = from.cost + self->space->price[source.command]})) {
                return false;
            }
        }
        if (lw_space_should_stop(self->space)) {
            return false;
        }
    }
    return true;
}

static bool can_win(const survey *self, const lw_visit *visit) {
    uint32_t index = self->latest.items[visit->state];
    while (index != LW_NO_ID &&
           self->endings[index].ticks > self->space->max_ticks - visit->ticks) {
        index = self->endings[index].quicker;
    }
    return index != LW_NO_ID && self->endings[index].cost <= self->space->funds - visit->spent;
}

static bool count_fates(survey *self, lw_dooms *dooms) {
    self->fates = lw_job_alloc(self->space->job, self->space->states.count, 1);
    for (size_t index = 0; self->fates && index < self->layers.count; index++) {
        const lw_visit *visit = &self->layers.visits[index];
        uint8_t *verdict = &self->fates[visit->state];
        if (*verdict == FATE_UNSEEN) {
            *verdict = FATE_DOOMED;
            dooms->states++;
            dooms->doomed++;
        }
        if (*verdict == FATE_DOOMED && can_win(self, visit)) {
            *verdict = FATE_OPEN;
            dooms->doomed--;
        }
        if (lw_space_should_stop(self->space)) {
            return false;
        }
    }
    return self->fates != NULL;
}

static bool list_mistakes(survey *self, size_t cap, lw_dooms *dooms) {
    lw_space *space = self->space;
    const lw_visit *visits = self->layers.visits;
    cap = (size_t)LW_MIN(cap, dooms->doomed);
    dooms->items = calloc(cap + 1, sizeof *dooms->items);
    for (uint32_t index = 0; dooms->items && index < self->layers.count && dooms->count < cap;
         index++) {
        const lw_visit *from = &visits[index];
        const uint32_t *next = lw_space_next(space, from->state);
        if (!next) {
            return false;
        }
        for (int command = 0; command < space->model->palette_size && dooms->count < cap;
             command++) {
            if (!lw_is_state(next[command]) || self->fates[next[command]] != FATE_DOOMED ||
                !lw_space_allows(space, from->ticks + 1, from->spent + space->price[command], 1) ||
                !can_win(self, from)) {
                continue;
            }
            self->fates[next[command]] = FATE_LISTED;
            if (!lw_space_trace(space, &visits->trail, sizeof *visits,
                                (lw_trail){index, (uint8_t)command}, false,
                                &dooms->items[dooms->count++])) {
                return false;
            }
        }
    }
    return dooms->items != NULL;
}

static lw_status find_dooms(lw_space *space, size_t cap, lw_dooms *dooms) {
    survey self = {.space = space};
    bool fine = lw_layers_build(&self.layers, space, false) && reverse_moves(&self) &&
                spread_endings(&self) && count_fates(&self, dooms) &&
                list_mistakes(&self, cap, dooms);
    lw_layers_release(&self.layers);
    lw_job_free(space->job, self.first_source);
    lw_job_free(space->job, self.sources);
    lw_job_free(space->job, self.endings);
    lw_job_free(space->job, self.latest.items);
    lw_job_free(space->job, self.fates);
    return !fine ? LW_STOPPED : dooms->doomed < dooms->states ? LW_OK : LW_NO;
}

lw_status lw_path_dooms(const lw_model *model, const lw_origin *origin, size_t cap, lw_job *job,
                        lw_dooms *dooms, lw_error *error) {
    *dooms = (lw_dooms){0};
    lw_space space;
    lw_status status = lw_space_open(&space, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_space_answer(&space, find_dooms(&space, cap, dooms), error);
    }
    if (status == LW_STOPPED) {
        lw_dooms_release(dooms);
    }
    lw_space_close(&space);
    return status;
}

void lw_dooms_release(lw_dooms *dooms) {
    lw_paths_release(dooms->items, dooms->count);
    *dooms = (lw_dooms){0};
}
