#include "walk/state_graph.h"

#include "base/hash.h"
#include "base/memory.h"
#include "model/model.h"

#include <stdlib.h>
#include <string.h>

enum { NOT_ESTIMATED = 0 };
#define NOT_EXPANDED UINT32_MAX
#define MOST_TICKS (UINT32_MAX - 1)

static void set_limits(lw_state_graph *states, lw_tally used) {
    const lw_model *model = states->model;
    int64_t ticks = model->has_tick_limit ? model->ticks - used.ticks : MOST_TICKS;
    int least = model->commands[0].cost;
    int most = least;
    for (int command = model->palette_size - 1; command >= 0; command--) {
        least = LW_MIN(least, model->commands[command].cost);
        most = LW_MAX(most, model->commands[command].cost);
        states->idle = model->commands[command].idle ? command : states->idle;
    }
    int64_t budget = model->has_budget ? model->budget - used.spent - 1 : 0;
    if (budget < 0) {
        ticks = LW_MIN(ticks, 1);
    } else if (model->has_budget && least < most) {
        states->has_prices = true;
        states->budget = budget;
        states->least_price = least;
        for (int command = 0; command < model->palette_size; command++) {
            states->price[command] = model->commands[command].cost;
        }
    } else if (model->has_budget && least > 0) {
        ticks = LW_MIN(ticks, budget / least + 1);
    }
    states->max_ticks = (uint32_t)LW_MAX(0, LW_MIN(ticks, (int64_t)MOST_TICKS));
}

static uint32_t *row_of(const lw_state_graph *states, uint32_t state) {
    return states->rows + (size_t)state * ((size_t)states->model->palette_size + 1);
}

uint32_t lw_state_graph_intern(lw_state_graph *states, const void *state) {
    uint32_t fresh = states->table.count;
    uint32_t id = lw_table_intern(&states->table, state);
    if (id == fresh) {
        size_t needed = ((size_t)id + 1) * ((size_t)states->model->palette_size + 1);
        if (!LW_JOB_RESERVE(states->job, states->rows, states->row_capacity, needed)) {
            return LW_NO_ID;
        }
        row_of(states, id)[0] = states->is_restricted ? LW_NEVER : NOT_ESTIMATED;
        row_of(states, id)[1] = NOT_EXPANDED;
    }
    return id;
}

lw_status lw_state_graph_open(lw_state_graph *states, const lw_model *model,
                              const lw_origin *origin, lw_job *job, lw_error *error) {
    *states = (lw_state_graph){.job = job, .idle = LW_NO_COMMAND, .table = lw_table_of(job, 0)};
    LW_TRY(lw_model_validate(model, error));
    lw_origin from = origin ? *origin : (lw_origin){0};
    if (!job || from.tally.ticks < 0 || from.tally.spent < 0) {
        return lw_fail(error, LW_E_ARGUMENT, "a search needs a job, and a tally of 0 or more");
    }
    states->model = model;
    states->origin = from.state ? from.state : model->start;
    states->table = lw_table_of(job, model->state_size);
    set_limits(states, from.tally);
    states->scratch = lw_job_alloc(job, 2, model->state_size);
    if (!states->scratch || lw_job_should_stop(job) ||
        !lw_model_open(model, job, &states->context) ||
        lw_state_graph_intern(states, states->origin) == LW_NO_ID) {
        return lw_job_fail(job, error);
    }
    return LW_OK;
}

void lw_state_graph_close(lw_state_graph *states) {
    if (states->model) {
        lw_model_close(states->model, states->context);
        lw_job_free(states->job, states->scratch);
        lw_job_free(states->job, states->rows);
        lw_table_release(&states->table);
    }
}

lw_status lw_state_graph_answer(const lw_state_graph *states, lw_status status, lw_error *error) {
    bool stopped = status == LW_STOPPED || lw_job_stop_code(states->job) != LW_E_NONE;
    return stopped ? lw_job_fail(states->job, error) : status;
}

bool lw_state_graph_cover(lw_state_graph *states, lw_ids *ids) {
    if (states->table.count > ids->capacity &&
        !LW_JOB_RESERVE(states->job, ids->items, ids->capacity, states->table.count)) {
        return false;
    }
    while (ids->count < states->table.count) {
        ids->items[ids->count++] = LW_NO_ID;
    }
    return true;
}

void *lw_state_graph_copy(lw_state_graph *states, uint32_t state) {
    return memcpy(states->scratch, lw_table_key(&states->table, state), states->model->state_size);
}

static lw_step stop_on_failure(lw_state_graph *states, lw_step result) {
    if (result == LW_STEP_STOPPED) {
        lw_job_stop(states->job, LW_E_RULES);
    }
    return result;
}

lw_step lw_state_graph_step(lw_state_graph *states, void *state, int command) {
    return stop_on_failure(states, states->model->step(states->context, state, command));
}

lw_step lw_state_graph_narrate(lw_state_graph *states, void *state, int command,
                               const uint64_t **beats, size_t *count) {
    const lw_model *model = states->model;
    *beats = NULL;
    *count = 0;
    return model->narrate ? stop_on_failure(states, model->narrate(states->context, state, command,
                                                                   beats, count))
                          : lw_state_graph_step(states, state, command);
}

static uint32_t follow(lw_state_graph *states, uint32_t state, int command) {
    switch (lw_state_graph_step(states, lw_state_graph_copy(states, state), command)) {
    case LW_STEP_GOES_ON:
        return lw_state_graph_intern(states, states->scratch);
    case LW_STEP_WON:
        return LW_TO_WIN;
    case LW_STEP_LOST:
        return LW_TO_LOSS;
    default:
        return LW_NO_ID;
    }
}

const uint32_t *lw_state_graph_next(lw_state_graph *states, uint32_t state) {
    if (lw_state_graph_should_stop(states)) {
        return NULL;
    }
    if (row_of(states, state)[1] == NOT_EXPANDED) {
        states->expanded++;
        for (int command = 0; command < states->model->palette_size; command++) {
            uint32_t next = follow(states, state, command);
            if (next == LW_NO_ID) {
                return NULL;
            }
            row_of(states, state)[1 + command] = next;
        }
    }
    return row_of(states, state) + 1;
}

uint32_t lw_state_graph_estimate(lw_state_graph *states, uint32_t state) {
    uint32_t *estimate = row_of(states, state);
    if (*estimate == NOT_ESTIMATED) {
        *estimate =
            lw_model_bound(states->model, states->context, lw_table_key(&states->table, state));
    }
    return *estimate;
}

/* Plays a command, and sums up what it adds to the story. */
static lw_step play(lw_state_graph *states, void *state, int command, uint64_t *story) {
    const uint64_t *beats;
    size_t count;
    lw_step result = lw_state_graph_narrate(states, state, command, &beats, &count);
    *story = result != LW_STEP_STOPPED && count ? lw_hash(beats, count * sizeof *beats) : 0;
    return result;
}

/* Plays one command, and swaps it for the idle one if that does the same and `spare` pays. */
static bool play_preferring_idle(lw_state_graph *states, void *state, uint8_t *command,
                                 int64_t *spare) {
    size_t size = states->model->state_size;
    if (states->idle == LW_NO_COMMAND || *command == states->idle) {
        return lw_state_graph_step(states, state, *command) != LW_STEP_STOPPED;
    }
    void *rested = memcpy((char *)state + size, state, size);
    uint64_t stories[2];
    lw_step result = play(states, state, *command, &stories[0]);
    if (result == LW_STEP_STOPPED) {
        return false;
    }
    lw_step rest = play(states, rested, states->idle, &stories[1]);
    int dearer = result == LW_STEP_WON ? 0 : states->price[states->idle] - states->price[*command];
    if (rest == result && dearer <= *spare && stories[0] == stories[1] &&
        memcmp(state, rested, size) == 0) {
        *command = (uint8_t)states->idle;
        *spare -= dearer;
    }
    return rest != LW_STEP_STOPPED;
}

int64_t lw_state_graph_spare(const lw_state_graph *states, const lw_path *path, bool wins) {
    int64_t spare = states->budget;
    for (size_t tick = 0; tick + wins < path->steps; tick++) {
        spare -= states->price[path->commands[tick]];
    }
    return spare;
}

bool lw_state_graph_finish_path(lw_state_graph *states, lw_path *path, bool wins) {
    const lw_model *model = states->model;
    if (model->cell && !(path->cells = malloc((path->steps + 1) * sizeof *path->cells))) {
        lw_job_stop(states->job, LW_E_MEMORY);
        return false;
    }
    int64_t spare = lw_state_graph_spare(states, path, wins);
    void *state = lw_state_graph_copy(states, LW_ORIGIN_STATE);
    for (size_t tick = 0;; tick++) {
        if (path->cells) {
            path->cells[tick] = model->cell(states->context, state);
        }
        if (tick == path->steps) {
            return true;
        }
        if (!play_preferring_idle(states, state, &path->commands[tick], &spare) ||
            lw_state_graph_should_stop(states)) {
            return false;
        }
    }
}

static lw_backlink backlink_at(const lw_backlink *backlinks, size_t stride, uint32_t index) {
    return *(const lw_backlink *)((const char *)backlinks + index * stride);
}

bool lw_state_graph_trace(lw_state_graph *states, const lw_backlink *backlinks, size_t stride,
                          lw_backlink last, bool wins, lw_path *path) {
    size_t steps = 1;
    for (lw_backlink at = last; at.before; at = backlink_at(backlinks, stride, at.before)) {
        steps++;
    }
    if (!lw_path_begin(path, steps, states->job)) {
        return false;
    }
    for (lw_backlink at = last; steps; at = backlink_at(backlinks, stride, at.before)) {
        path->commands[--steps] = at.command;
    }
    return lw_state_graph_finish_path(states, path, wins);
}
