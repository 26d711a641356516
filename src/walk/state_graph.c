#include "walk/state_graph.h"

#include "base/hash.h"
#include "base/memory.h"
#include "model/model.h"

#include <stdlib.h>
#include <string.h>

enum { NOT_ESTIMATED = 0 };
#define NOT_EXPANDED UINT32_MAX
#define MOST_TICKS (UINT32_MAX - 1)

static void set_limits(lw_space *space, lw_tally used) {
    const lw_model *model = space->model;
    int64_t ticks = model->has_tick_limit ? model->ticks - used.ticks : MOST_TICKS;
    int least = model->commands[0].cost;
    int most = least;
    for (int command = model->palette_size - 1; command >= 0; command--) {
        least = LW_MIN(least, model->commands[command].cost);
        most = LW_MAX(most, model->commands[command].cost);
        space->idle = model->commands[command].idle ? command : space->idle;
    }
    int64_t funds = model->has_budget ? model->budget - used.spent - 1 : 0;
    if (funds < 0) {
        ticks = LW_MIN(ticks, 1);
    } else if (model->has_budget && least < most) {
        space->funds = funds;
        space->least_price = least;
        for (int command = 0; command < model->palette_size; command++) {
            space->price[command] = model->commands[command].cost;
        }
    } else if (model->has_budget && least > 0) {
        ticks = LW_MIN(ticks, funds / least + 1);
    }
    space->max_ticks = (uint32_t)LW_MAX(0, LW_MIN(ticks, (int64_t)MOST_TICKS));
}

static uint32_t *row_of(const lw_space *space, uint32_t state) {
    return space->rows + (size_t)state * ((size_t)space->model->palette_size + 1);
}

uint32_t lw_space_intern(lw_space *space, const void *state) {
    uint32_t fresh = space->states.count;
    uint32_t id = lw_table_intern(&space->states, state);
    if (id == fresh) {
        size_t needed = ((size_t)id + 1) * ((size_t)space->model->palette_size + 1);
        if (!LW_JOB_RESERVE(space->job, space->rows, space->row_capacity, needed)) {
            return LW_NO_ID;
        }
        row_of(space, id)[0] = space->fenced ? LW_NEVER : NOT_ESTIMATED;
        row_of(space, id)[1] = NOT_EXPANDED;
    }
    return id;
}

lw_status lw_space_open(lw_space *space, const lw_model *model, const lw_origin *origin,
                        lw_job *job, lw_error *error) {
    *space = (lw_space){.job = job, .idle = LW_NO_COMMAND, .states = lw_table_of(job, 0)};
    LW_TRY(lw_model_validate(model, error));
    lw_origin from = origin ? *origin : (lw_origin){0};
    if (!job || from.tally.ticks < 0 || from.tally.spent < 0) {
        return lw_fail(error, LW_E_ARGUMENT, "a search needs a job, and a tally of 0 or more");
    }
    space->model = model;
    space->states = lw_table_of(job, model->state_size);
    set_limits(space, from.tally);
    space->scratch = lw_job_alloc(job, 2, model->state_size);
    if (!space->scratch || lw_job_should_stop(job) || !lw_model_open(model, job, &space->context) ||
        lw_space_intern(space, from.state ? from.state : model->start) == LW_NO_ID) {
        return lw_job_fail(job, error);
    }
    return LW_OK;
}

void lw_space_close(lw_space *space) {
    if (space->model) {
        lw_model_close(space->model, space->context);
        lw_job_free(space->job, space->scratch);
        lw_job_free(space->job, space->rows);
        lw_table_release(&space->states);
    }
}

lw_status lw_space_answer(const lw_space *space, lw_status status, lw_error *error) {
    bool stopped = status == LW_STOPPED || lw_job_stop_code(space->job) != LW_E_NONE;
    return stopped ? lw_job_fail(space->job, error) : status;
}

bool lw_space_cover(lw_space *space, lw_ids *ids) {
    if (space->states.count > ids->capacity &&
        !LW_JOB_RESERVE(space->job, ids->items, ids->capacity, space->states.count)) {
        return false;
    }
    while (ids->count < space->states.count) {
        ids->items[ids->count++] = LW_NO_ID;
    }
    return true;
}

void *lw_space_copy(lw_space *space, uint32_t state) {
    return memcpy(space->scratch, lw_table_key(&space->states, state), space->model->state_size);
}

static lw_step heed(lw_space *space, lw_step result) {
    if (result == LW_STEP_STOPPED) {
        lw_job_stop(space->job, LW_E_RULES);
    }
    return result;
}

lw_step lw_space_step(lw_space *space, void *state, int command) {
    return heed(space, space->model->step(space->context, state, command));
}

lw_step lw_space_narrate(lw_space *space, void *state, int command, const uint64_t **beats,
                         size_t *count) {
    const lw_model *model = space->model;
    *beats = NULL;
    *count = 0;
    return model->narrate
               ? heed(space, model->narrate(space->context, state, command, beats, count))
               : lw_space_step(space, state, command);
}

static uint32_t follow(lw_space *space, uint32_t state, int command) {
    switch (lw_space_step(space, lw_space_copy(space, state), command)) {
    case LW_STEP_GOES_ON:
        return lw_space_intern(space, space->scratch);
    case LW_STEP_WON:
        return LW_TO_WIN;
    case LW_STEP_LOST:
        return LW_TO_LOSS;
    default:
        return LW_NO_ID;
    }
}

const uint32_t *lw_space_next(lw_space *space, uint32_t state) {
    if (lw_space_should_stop(space)) {
        return NULL;
    }
    if (row_of(space, state)[1] == NOT_EXPANDED) {
        space->expanded++;
        for (int command = 0; command < space->model->palette_size; command++) {
            uint32_t next = follow(space, state, command);
            if (next == LW_NO_ID) {
                return NULL;
            }
            row_of(space, state)[1 + command] = next;
        }
    }
    return row_of(space, state) + 1;
}

uint32_t lw_space_estimate(lw_space *space, uint32_t state) {
    uint32_t *estimate = row_of(space, state);
    if (*estimate == NOT_ESTIMATED) {
        const lw_model *model = space->model;
        const void *key = lw_table_key(&space->states, state);
        *estimate = model->estimate ? model->estimate(space->context, key) : 1;
        *estimate = LW_MAX(*estimate, 1);
    }
    return *estimate;
}

/* Plays a command, and sums up what it adds to the story. */
static lw_step play(lw_space *space, void *state, int command, uint64_t *story) {
    const uint64_t *beats;
    size_t count;
    lw_step result = lw_space_narrate(space, state, command, &beats, &count);
    *story = result != LW_STEP_STOPPED && count ? lw_hash(beats, count * sizeof *beats) : 0;
    return result;
}

/* Plays one command, and swaps it for the idle one if that does the same and `spare` pays. */
static bool play_lazily(lw_space *space, void *state, uint8_t *command, int64_t *spare) {
    size_t size = space->model->state_size;
    if (space->idle == LW_NO_COMMAND || *command == space->idle) {
        return lw_space_step(space, state, *command) != LW_STEP_STOPPED;
    }
    void *rested = memcpy((char *)state + size, state, size);
    uint64_t stories[2];
    lw_step result = play(space, state, *command, &stories[0]);
    if (result == LW_STEP_STOPPED) {
        return false;
    }
    lw_step rest = play(space, rested, space->idle, &stories[1]);
    int dearer = result == LW_STEP_WON ? 0 : space->price[space->idle] - space->price[*command];
    if (rest == result && dearer <= *spare && stories[0] == stories[1] &&
        memcmp(state, rested, size) == 0) {
        *command = (uint8_t)space->idle;
        *spare -= dearer;
    }
    return rest != LW_STEP_STOPPED;
}

int64_t lw_space_spare(const lw_space *space, const lw_path *path, bool wins) {
    int64_t spare = space->funds;
    for (size_t tick = 0; tick + wins < path->steps; tick++) {
        spare -= space->price[path->commands[tick]];
    }
    return spare;
}

bool lw_space_finish_path(lw_space *space, lw_path *path, bool wins) {
    const lw_model *model = space->model;
    if (model->cell && !(path->cells = malloc((path->steps + 1) * sizeof *path->cells))) {
        lw_job_stop(space->job, LW_E_MEMORY);
        return false;
    }
    int64_t spare = lw_space_spare(space, path, wins);
    void *state = lw_space_copy(space, LW_ORIGIN_STATE);
    for (size_t tick = 0;; tick++) {
        if (path->cells) {
            path->cells[tick] = model->cell(space->context, state);
        }
        if (tick == path->steps) {
            return true;
        }
        if (!play_lazily(space, state, &path->commands[tick], &spare) ||
            lw_space_should_stop(space)) {
            return false;
        }
    }
}

static lw_trail trail_at(const lw_trail *trails, size_t stride, uint32_t index) {
    return *(const lw_trail *)((const char *)trails + index * stride);
}

bool lw_space_trace(lw_space *space, const lw_trail *trails, size_t stride, lw_trail last,
                    bool wins, lw_path *path) {
    size_t steps = 1;
    for (lw_trail at = last; at.before; at = trail_at(trails, stride, at.before)) {
        steps++;
    }
    if (!lw_path_begin(path, steps, space->job)) {
        return false;
    }
    for (lw_trail at = last; steps; at = trail_at(trails, stride, at.before)) {
        path->commands[--steps] = at.command;
    }
    return lw_space_finish_path(space, path, wins);
}
