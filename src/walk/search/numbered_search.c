#include "walk/search/numbered_search.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { NUMBER_BITS = 27, STATES_BETWEEN_POLLS = 256, ARRIVALS_CLEARED = 1024 };

typedef struct lw_first_arrival {
    uint32_t parent_plus_one : NUMBER_BITS, command : 4;
    uint32_t is_marked : 1; /* as in the next layer; later, as on a shortest win */
} arrival;

static bool make_room(lw_numbered_search *self, uint32_t state) {
    if (state >= (1U << NUMBER_BITS) - ARRIVALS_CLEARED - 1) {
        lw_job_stop(self->job, LW_E_MEMORY);
        return false;
    }
    if (state >= self->arrival_count) {
        size_t count = (size_t)state + ARRIVALS_CLEARED;
        if (!LW_JOB_RESERVE(self->job, self->arrivals, self->arrival_capacity, count)) {
            return false;
        }
        memset(self->arrivals + self->arrival_count, 0,
               (count - self->arrival_count) * sizeof *self->arrivals);
        self->arrival_count = count;
    }
    return LW_JOB_RESERVE(self->job, self->met, self->met_capacity, self->met_count + 1);
}

static inline bool meet(lw_numbered_search *self, uint32_t state, arrival by) {
    if ((state >= self->arrival_count || self->met_count == self->met_capacity) &&
        !make_room(self, state)) {
        return false;
    }
    self->arrivals[state] = by;
    self->met[self->met_count++] = state;
    return true;
}

static uint32_t layer_start(const lw_numbered_search *self, uint32_t depth) {
    return depth ? self->layer_ends[depth - 1] : 0;
}

static bool close_layer(lw_numbered_search *self) {
    if (!LW_JOB_RESERVE(self->job, self->layer_ends, self->layer_capacity, self->depth + 1ULL)) {
        return false;
    }
    self->layer_ends[self->depth] = (uint32_t)self->met_count;
    self->left = (uint32_t)self->met_count - layer_start(self, self->depth);
    for (size_t i = self->met_count - self->left; i < self->met_count; i++) {
        self->arrivals[self->met[i]].is_marked = false;
    }
    return true;
}

static lw_status trace(const lw_numbered_search *self, uint32_t state, arrival last,
                       lw_path *path) {
    const lw_model *model = self->model;
    size_t steps = self->depth + 1ULL;
    if (!lw_path_begin(path, steps, self->job)) {
        return LW_STOPPED;
    }
    if (model->cell && !(path->cells = calloc(steps + 1, sizeof *path->cells))) {
        lw_job_stop(self->job, LW_E_MEMORY);
        return LW_STOPPED;
    }
    for (;; state = last.parent_plus_one - 1, last = self->arrivals[state]) {
        if (model->cell) {
            path->cells[steps] = model->cell(self->context, &state);
        }
        if (!steps) {
            return LW_OK;
        }
        path->commands[--steps] = last.command;
    }
}

/* LW_NO unless a command ends the search. Of two runs that are as quick, the one that ends by
 * waiting wins. */
static inline lw_status expand(lw_numbered_search *self, uint32_t from, lw_path *path) {
    const lw_model *model = self->model;
    for (int i = 0; i < model->palette_size; i++) {
        int command = lw_idle_first(self->idle, i);
        uint32_t state = from;
        lw_step outcome = model->step(self->context, &state, command);
        arrival by = {from + 1, (uint32_t)command, true};
        if (outcome == LW_STEP_GOES_ON && state < self->arrival_count &&
            self->arrivals[state].parent_plus_one) {
            arrival *known = &self->arrivals[state];
            if (command == self->idle && known->is_marked && known->command != command) {
                *known = by;
            }
        } else if (outcome == LW_STEP_STOPPED) {
            lw_job_stop(self->job, LW_E_RULES);
            return LW_STOPPED;
        } else if (!self->target
                       ? outcome == LW_STEP_WON
                       : outcome != LW_STEP_LOST &&
                             lw_same_cell(model->cell(self->context, &state), *self->target)) {
            return trace(self, state, by, path);
        } else if (outcome == LW_STEP_GOES_ON && !meet(self, state, by)) {
            return LW_STOPPED;
        }
    }
    return LW_NO;
}

/* Each layer is taken newest first, so that ties fall as they do in A*. */
lw_status lw_numbered_search_run(lw_numbered_search *self, uint64_t allowance, lw_path *path) {
    if (!self->met_count &&
        !(meet(self, self->start, (arrival){.parent_plus_one = 1}) && close_layer(self))) {
        return LW_STOPPED;
    }
    while (self->left && self->depth < self->max_ticks) {
        if (self->expanded >= allowance ||
            (++self->expanded % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(self->job))) {
            return LW_STOPPED;
        }
        lw_status status =
            expand(self, self->met[layer_start(self, self->depth) + --self->left], path);
        if (status != LW_NO) {
            return status;
        }
        self->depth += !self->left;
        if (!self->left && !close_layer(self)) {
            return LW_STOPPED;
        }
    }
    return LW_NO;
}

static bool leads_to_win(const lw_numbered_search *self, lw_state_graph *states, uint32_t from,
                         bool is_last) {
    for (int command = 0; command < self->model->palette_size; command++) {
        uint32_t state = from;
        lw_step outcome = lw_state_graph_step(states, &state, command);
        if (is_last ? outcome == LW_STEP_WON
                    : outcome == LW_STEP_GOES_ON && self->arrivals[state].is_marked) {
            return true;
        }
    }
    return false;
}

bool lw_numbered_search_restrict(lw_numbered_search *self, lw_state_graph *states) {
    for (size_t i = self->layer_ends[self->depth]; i < self->met_count; i++) {
        self->arrivals[self->met[i]].is_marked = false;
    }
    for (uint32_t depth = self->depth; depth; depth--) {
        uint32_t *first = self->met + layer_start(self, depth);
        uint32_t *kept = first;
        for (const uint32_t *at = first; at < self->met + self->layer_ends[depth]; at++) {
            *kept = *at;
            kept += leads_to_win(self, states, *at, depth == self->depth);
            if (lw_state_graph_should_stop(states)) {
                return false;
            }
        }
        while (kept > first) {
            self->arrivals[*--kept].is_marked = true;
            if (lw_state_graph_intern(states, kept) == LW_NO_ID) {
                return false;
            }
        }
    }
    states->is_restricted = lw_job_stop_code(self->job) == LW_E_NONE;
    return states->is_restricted;
}

void lw_numbered_search_release(lw_numbered_search *self) {
    if (self->job) {
        lw_job_free(self->job, self->arrivals);
        lw_job_free(self->job, self->met);
        lw_job_free(self->job, self->layer_ends);
    }
    *self = (lw_numbered_search){0};
}
