#include "loops/automaton/automaton.h"

#include "base/memory.h"
#include "model/model.h"

#include <string.h>

enum { STEPS_BETWEEN_POLLS = 8, FIRST_CAPACITY = 128 };

bool lw_model_turns_frames(const lw_model *model) {
    for (int command = 0; model->has_frames && command < model->palette_size; command++) {
        if (model->commands[command].turn) {
            return true;
        }
    }
    return false;
}

static void add_column(lw_automaton *automaton, int command) {
    if (!memchr(automaton->command_of, command, (size_t)automaton->width)) {
        automaton->column_of[command] = (uint8_t)automaton->width;
        automaton->command_of[automaton->width++] = (uint8_t)command;
    }
}

static void choose_columns(lw_automaton *automaton) {
    const lw_model *model = automaton->model;
    bool turns = lw_model_turns_frames(model);
    for (int command = 0; command < model->palette_size; command++) {
        for (int frame = 0; frame < 4; frame++) {
            add_column(automaton, turns ? model->commands[command].in_frame[frame] : command);
        }
    }
}

static bool grow_array(lw_automaton *automaton, uint32_t **array, int width, size_t rows) {
    size_t capacity = automaton->capacity;
    return lw_job_reserve(automaton->job, array, &capacity, rows, sizeof **array * (size_t)width);
}

static bool grow(lw_automaton *automaton) {
    size_t rows = automaton->capacity * 2 + FIRST_CAPACITY;
    bool grown = grow_array(automaton, &automaton->next, automaton->width, rows) &&
                 grow_array(automaton, &automaton->distance, 1, rows) &&
                 (!automaton->has_cells ||
                  (grow_array(automaton, &automaton->arrivals, automaton->width, rows) &&
                   grow_array(automaton, &automaton->cells, 1, rows)));
    if (grown) {
        automaton->capacity = rows;
    }
    return grown;
}

/* A state that the model knows cannot win is never stepped, however long its rhythms are. */
static void begin_row(lw_automaton *automaton, uint32_t id, const void *state) {
    const lw_model *model = automaton->model;
    bool is_dead = model->estimate && model->estimate(automaton->context, state) == LW_NEVER;
    size_t width = (size_t)automaton->width;
    for (size_t at = id * width; at < (id + 1) * width; at++) {
        automaton->next[at] = is_dead ? LW_ID_LOST : LW_UNSTEPPED;
        if (is_dead && automaton->has_cells) {
            automaton->arrivals[at] = LW_STAYS;
        }
    }
    automaton->distance[id] = is_dead ? LW_NEVER : 1;
    if (automaton->has_cells) {
        automaton->cells[id] = lw_cell_pack(model->cell(automaton->context, state));
    }
}

static uint32_t intern(lw_automaton *automaton, const void *state) {
    if (automaton->count == automaton->capacity && !grow(automaton)) {
        return LW_ID_LOST;
    }
    uint32_t index = lw_table_intern(&automaton->states, state);
    if (index == LW_NO_ID) {
        return LW_ID_LOST;
    }
    uint32_t id = index + LW_ID_FIRST;
    if (id == automaton->count) {
        begin_row(automaton, automaton->count++, state);
    }
    return id;
}

static uint32_t intern_copy(lw_automaton *automaton, const void *state) {
    return intern(automaton, memcpy(automaton->scratch, state, automaton->model->state_size));
}

void lw_automaton_write_ends(lw_automaton *automaton) {
    size_t at = 0;
    for (uint32_t id = 0; id < LW_ID_FIRST; id++) {
        automaton->distance[id] = id == LW_ID_LOST ? LW_NEVER : 0;
        for (int column = 0; column < automaton->width; column++, at++) {
            automaton->next[at] = id == LW_ID_LOST ? id : LW_MIN(id + 1, LW_ID_FIRST - 1);
            if (automaton->has_cells) {
                automaton->arrivals[at] = LW_STAYS;
            }
        }
    }
}

bool lw_automaton_open(lw_automaton *automaton, const lw_model *model, bool has_cells,
                       lw_job *job) {
    *automaton = (lw_automaton){.job = job,
                                .model = model,
                                .has_cells = has_cells,
                                .count = LW_ID_FIRST,
                                .rhythm = 1,
                                .most_states = SIZE_MAX,
                                .states = lw_table_of(job, model->state_size)};
    choose_columns(automaton);
    automaton->scratch = lw_job_alloc(job, 1, model->state_size);
    if (!automaton->scratch || !grow(automaton) ||
        !lw_model_open(model, job, &automaton->context)) {
        return false;
    }
    lw_automaton_write_ends(automaton);
    automaton->start = intern_copy(automaton, model->start);
    if (automaton->start != LW_ID_LOST && has_cells) {
        automaton->start_cell = lw_cell_unpack(automaton->cells[automaton->start]);
    }
    return automaton->start != LW_ID_LOST;
}

void lw_automaton_release(lw_automaton *automaton) {
    if (automaton->model) {
        lw_model_close(automaton->model, automaton->context);
        lw_table_release(&automaton->states);
    }
    void *arrays[] = {automaton->next,   automaton->arrivals, automaton->distance,
                      automaton->within, automaton->cells,    automaton->scratch};
    for (size_t i = 0; i < LW_COUNT_OF(arrays); i++) {
        lw_job_free(automaton->job, arrays[i]);
    }
    *automaton = (lw_automaton){0};
}

size_t lw_automaton_states_in(const lw_automaton *automaton, size_t bytes) {
    size_t row = sizeof(uint32_t) * ((size_t)automaton->width + 1) * 2;
    return bytes / (2 * (automaton->model->state_size + row) + 6 * sizeof(lw_table_slot));
}

static uint32_t arrival(lw_automaton *automaton, uint32_t from, uint32_t to, const void *state) {
    if (to == LW_ID_LOST) {
        return LW_STAYS;
    }
    uint32_t cell = to == LW_ID_WON
                        ? lw_cell_pack(automaton->model->cell(automaton->context, state))
                        : automaton->cells[to];
    return cell == automaton->cells[from] ? LW_STAYS : cell;
}

lw_step lw_automaton_ask(const lw_automaton *automaton, void *context, uint32_t id, int column,
                         void *state) {
    const lw_model *model = automaton->model;
    memcpy(state, lw_table_key(&automaton->states, id - LW_ID_FIRST), model->state_size);
    return model->step(context, state, automaton->command_of[column]);
}

uint32_t lw_automaton_record(lw_automaton *automaton, uint32_t id, int column, lw_step result,
                             const void *state) {
    uint32_t next = result == LW_STEP_WON ? LW_ID_WON : LW_ID_LOST;
    if (result == LW_STEP_GOES_ON) {
        next = intern(automaton, state);
    } else if (result != LW_STEP_WON && result != LW_STEP_LOST &&
               lw_job_stop_code(automaton->job) == LW_E_NONE) {
        lw_job_stop(automaton->job, LW_E_RULES);
    }
    size_t at = (size_t)id * (size_t)automaton->width + (size_t)column;
    automaton->next[at] = next;
    if (automaton->has_cells) {
        automaton->arrivals[at] = arrival(automaton, id, next, state);
    }
    return next;
}

uint32_t lw_automaton_discover(lw_automaton *automaton, uint32_t id, int column) {
    bool stopped = ++automaton->steps % STEPS_BETWEEN_POLLS
                       ? lw_job_stop_code(automaton->job) != LW_E_NONE
                       : lw_job_should_stop(automaton->job);
    lw_step result =
        stopped ? LW_STEP_LOST
                : lw_automaton_ask(automaton, automaton->context, id, column, automaton->scratch);
    return lw_automaton_record(automaton, id, column, result, automaton->scratch);
}

void lw_automaton_forget(lw_automaton *automaton, lw_table *former) {
    *former = automaton->states;
    automaton->states = lw_table_of(automaton->job, former->key_size);
    automaton->count = LW_ID_FIRST;
    automaton->start = lw_automaton_carry(automaton, former, automaton->start);
}

uint32_t lw_automaton_carry(lw_automaton *automaton, const lw_table *former, uint32_t id) {
    return id < LW_ID_FIRST ? id : intern_copy(automaton, lw_table_key(former, id - LW_ID_FIRST));
}
