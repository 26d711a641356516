#include "design/difficulty/positions.h"

#include "base/memory.h"
#include "design/difficulty/strain.h"
#include "loopwright/tick.h"
#include "model/model.h"

#include <string.h>

enum { STATES_BETWEEN_POLLS = 64, USUAL_STATE_BYTES = 256 };

static uint32_t intern(lw_positions *self, const void *state) {
    uint32_t count = self->states.count;
    size_t palette = (size_t)self->model->palette_size;
    uint32_t id = lw_table_intern(&self->states, state);
    if (id < count) {
        return id;
    }
    if (id == LW_NO_ID || !LW_JOB_RESERVE(self->job, self->gaps, self->gap_capacity, id + 1) ||
        !LW_JOB_RESERVE(self->job, self->moves, self->move_capacity, (id + 1) * palette) ||
        (id % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(self->job))) {
        self->failed = true;
        return LW_POSITION_LOST;
    }
    memset(lw_move_from(self, id, 0), 0, palette * sizeof *self->moves);
    self->gaps[id] = lw_sight_gap(&self->sight, self->context, state);
    return id;
}

lw_status lw_positions_open(lw_positions *positions, const lw_level *level, lw_cell finish,
                            lw_job *job, lw_error *error) {
    const lw_model *model = lw_level_model(level);
    *positions = (lw_positions){.model = model,
                                .job = job,
                                .scratch = lw_job_alloc(job, 1, model->state_size),
                                .states = lw_table_of(job, model->state_size),
                                .events.without_looks = true};
    lw_sight_begin(&positions->sight, level, finish);
    bool fine = positions->scratch && lw_model_open(model, job, &positions->context) &&
                intern(positions, model->start) == 0;
    return fine ? LW_OK : lw_job_fail(job, error);
}

void lw_positions_close(lw_positions *positions) {
    lw_model_close(positions->model, positions->context);
    lw_table_release(&positions->states);
    lw_events_release(&positions->events);
    lw_job_free(positions->job, positions->scratch);
    lw_job_free(positions->job, positions->gaps);
    lw_job_free(positions->job, positions->moves);
}

bool lw_positions_reach(const lw_positions *positions, uint32_t most) {
    uint64_t bytes = LW_MAX(positions->model->state_size, (size_t)USUAL_STATE_BYTES);
    return positions->states.count * bytes >= (uint64_t)most * USUAL_STATE_BYTES;
}

static void *copy_of(lw_positions *self, uint32_t position) {
    return memcpy(self->scratch, lw_table_key(&self->states, position), self->model->state_size);
}

uint32_t lw_positions_step(lw_positions *positions, uint32_t from, int command) {
    if (positions->failed) {
        return LW_POSITION_LOST;
    }
    void *state = copy_of(positions, from);
    lw_step step = positions->model->step(positions->context, state, command);
    positions->failed = step == LW_STEP_STOPPED;
    uint32_t next = step == LW_STEP_GOES_ON ? intern(positions, state)
                    : step == LW_STEP_WON   ? LW_POSITION_WON
                                            : LW_POSITION_LOST;
    lw_move_from(positions, from, command)->next_plus_one = next + 1;
    return next;
}

/* Whether the command points elsewhere on the map than it does at the start. */
static bool is_turned(const lw_positions *self, uint32_t from, int command) {
    const lw_level *level = self->sight.level;
    return lw_state_aim(level, lw_table_key(&self->states, from), command) !=
           lw_state_aim(level, self->model->start, command);
}

void lw_positions_watch(lw_positions *positions, uint32_t from, int command) {
    const lw_model *model = positions->model;
    positions->events.count = 0;
    if (model->play && !positions->failed) {
        positions->failed =
            lw_model_play(model, positions->job, positions->context, copy_of(positions, from),
                          command, &positions->events) == LW_STEP_STOPPED;
    }
    lw_position_move *move = lw_move_from(positions, from, command);
    move->strain = (uint8_t)lw_strain_of(&positions->events, is_turned(positions, from, command));
    for (size_t i = 0; i < positions->events.count; i++) {
        move->matters |= positions->events.items[i].matters;
    }
}
