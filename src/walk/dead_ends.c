/* Doomed states: visit everything, then work backward from the wins. */
#include "base/memory.h"
#include "walk/tick_layers.h"

#include <stdlib.h>

/* A state can be won in `ticks` for `cost`; it is listed again only where more ticks cost less. */
typedef struct win_cost {
    uint32_t state, ticks;
    uint32_t quicker; /* the state's entry before it, or LW_NO_ID */
    int64_t cost;
} win_cost;

typedef enum verdict { UNSEEN, DOOMED, LISTED, WINNABLE } verdict;

typedef struct dead_end_search {
    lw_state_graph *states;
    lw_tick_layers layers;
    size_t *first_source; /* for each state, where its part of `sources` begins */
    lw_backlink *sources; /* the states and commands that lead to it */
    win_cost *win_costs;
    size_t count, capacity;
    lw_ids latest; /* each state's last entry */
    uint8_t *verdicts;
} dead_end_search;

static bool add_win_cost(dead_end_search *self, win_cost found) {
    uint32_t *latest = &self->latest.items[found.state];
    if (found.cost > self->states->budget || found.ticks > self->states->max_ticks ||
        (*latest != LW_NO_ID && self->win_costs[*latest].cost <= found.cost)) {
        return true;
    }
    if (*latest != LW_NO_ID && self->win_costs[*latest].ticks == found.ticks) {
        self->win_costs[*latest].cost = found.cost;
        return true;
    }
    if (!LW_JOB_RESERVE(self->states->job, self->win_costs, self->capacity, self->count + 1)) {
        return false;
    }
    found.quicker = *latest;
    *latest = (uint32_t)self->count;
    self->win_costs[self->count++] = found;
    return true;
}

/* Counts each state's sources, or with `sources` allocated files them; and notes the wins. */
static bool scan_moves(dead_end_search *self) {
    lw_state_graph *states = self->states;
    for (uint32_t state = 0; state < states->table.count; state++) {
        if (self->layers.latest.items[state] == LW_NO_ID) {
            continue;
        }
        const uint32_t *next = lw_state_graph_next(states, state);
        if (!next) {
            return false;
        }
        for (int command = 0; command < states->model->palette_size; command++) {
            uint32_t to = next[command];
            if (to == LW_TO_WIN && !add_win_cost(self, (win_cost){.state = state, .ticks = 1})) {
                return false;
            }
            if (lw_is_state(to) && to != state && self->sources) {
                self->sources[--self->first_source[to]] = (lw_backlink){state, (uint8_t)command};
            } else if (lw_is_state(to) && to != state) {
                self->first_source[to]++;
            }
        }
    }
    return true;
}

static bool reverse_moves(dead_end_search *self) {
    lw_state_graph *states = self->states;
    size_t count = states->table.count;
    self->first_source = lw_job_alloc(states->job, count + 1, sizeof *self->first_source);
    if (!self->first_source || !lw_state_graph_cover(states, &self->latest) || !scan_moves(self)) {
        return false;
    }
    for (size_t state = 0; state < count; state++) {
        self->first_source[state + 1] += self->first_source[state];
    }
    self->sources = lw_job_alloc(states->job, self->first_source[count], sizeof *self->sources);
    return self->sources && scan_moves(self);
}

static bool spread_win_costs(dead_end_search *self) {
    for (size_t index = 0; index < self->count; index++) {
        win_cost from = self->win_costs[index];
        for (size_t i = self->first_source[from.state]; i < self->first_source[from.state + 1];
             i++) {
            lw_backlink source = self->sources[i];
            if (!add_win_cost(
                    self, (win_cost){.state = source.before,
                                     .ticks = from.ticks + 1,
                                     .cost = from.cost + self->states->price[source.command]})) {
                return false;
            }
        }
        if (lw_state_graph_should_stop(self->states)) {
            return false;
        }
    }
    return true;
}

static bool can_win(const dead_end_search *self, const lw_timed_state *visit) {
    uint32_t index = self->latest.items[visit->state];
    while (index != LW_NO_ID &&
           self->win_costs[index].ticks > self->states->max_ticks - visit->ticks) {
        index = self->win_costs[index].quicker;
    }
    return index != LW_NO_ID && self->win_costs[index].cost <= self->states->budget - visit->spent;
}

static bool count_dead_ends(dead_end_search *self, lw_dooms *dead_ends) {
    self->verdicts = lw_job_alloc(self->states->job, self->states->table.count, 1);
    for (size_t index = 0; self->verdicts && index < self->layers.count; index++) {
        const lw_timed_state *visit = &self->layers.visits[index];
        uint8_t *known = &self->verdicts[visit->state];
        if (*known == UNSEEN) {
            *known = DOOMED;
            dead_ends->states++;
            dead_ends->doomed++;
        }
        if (*known == DOOMED && can_win(self, visit)) {
            *known = WINNABLE;
            dead_ends->doomed--;
        }
        if (lw_state_graph_should_stop(self->states)) {
            return false;
        }
    }
    return self->verdicts != NULL;
}

static bool list_mistakes(dead_end_search *self, size_t cap, lw_dooms *dead_ends) {
    lw_state_graph *states = self->states;
    const lw_timed_state *visits = self->layers.visits;
    cap = (size_t)LW_MIN(cap, dead_ends->doomed);
    dead_ends->items = calloc(cap + 1, sizeof *dead_ends->items);
    for (uint32_t index = 0;
         dead_ends->items && index < self->layers.count && dead_ends->count < cap; index++) {
        const lw_timed_state *from = &visits[index];
        const uint32_t *next = lw_state_graph_next(states, from->state);
        if (!next) {
            return false;
        }
        for (int command = 0; command < states->model->palette_size && dead_ends->count < cap;
             command++) {
            if (!lw_is_state(next[command]) || self->verdicts[next[command]] != DOOMED ||
                !lw_state_graph_allows(states, from->ticks + 1,
                                       from->spent + states->price[command], 1) ||
                !can_win(self, from)) {
                continue;
            }
            self->verdicts[next[command]] = LISTED;
            if (!lw_state_graph_trace(states, &visits->backlink, sizeof *visits,
                                      (lw_backlink){index, (uint8_t)command}, false,
                                      &dead_ends->items[dead_ends->count++])) {
                return false;
            }
        }
    }
    return dead_ends->items != NULL;
}

static lw_status find_dead_ends(lw_state_graph *states, size_t cap, lw_dooms *dead_ends) {
    dead_end_search self = {.states = states};
    bool fine = lw_tick_layers_build(&self.layers, states, false) && reverse_moves(&self) &&
                spread_win_costs(&self) && count_dead_ends(&self, dead_ends) &&
                list_mistakes(&self, cap, dead_ends);
    lw_tick_layers_release(&self.layers);
    lw_job_free(states->job, self.first_source);
    lw_job_free(states->job, self.sources);
    lw_job_free(states->job, self.win_costs);
    lw_job_free(states->job, self.latest.items);
    lw_job_free(states->job, self.verdicts);
    return !fine ? LW_STOPPED : dead_ends->doomed < dead_ends->states ? LW_OK : LW_NO;
}

lw_status lw_path_dooms(const lw_model *model, const lw_origin *origin, size_t cap, lw_job *job,
                        lw_dooms *dead_ends, lw_error *error) {
    *dead_ends = (lw_dooms){0};
    lw_state_graph states;
    lw_status status = lw_state_graph_open(&states, model, origin, job, error);
    if (status == LW_OK) {
        status = lw_state_graph_answer(&states, find_dead_ends(&states, cap, dead_ends), error);
    }
    if (status == LW_STOPPED) {
        lw_dooms_release(dead_ends);
    }
    lw_state_graph_close(&states);
    return status;
}

void lw_dooms_release(lw_dooms *dead_ends) {
    lw_paths_release(dead_ends->items, dead_ends->count);
    *dead_ends = (lw_dooms){0};
}
