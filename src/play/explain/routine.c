#include "play/explain/routine.h"

#include "base/memory.h"
#include "model/model.h"

#include <stdlib.h>

/* It has no padding, so that it can be a table's key. */
typedef struct event_key {
    uint64_t kind;
    int32_t type, actor;
    lw_cell from, to;
} event_key;

static event_key key_of(const lw_event *event) {
    return (event_key){(uintptr_t)event->kind, (int32_t)event->type, event->actor, event->from,
                       event->to};
}

bool lw_routine_has(const lw_routine *routine, const lw_event *event) {
    event_key key = key_of(event);
    return lw_table_find(&routine->known, &key) != LW_NO_ID;
}

static bool keep_new_events(lw_routine *routine, const lw_events *tick) {
    for (size_t i = 0; i < tick->count; i++) {
        event_key key = key_of(&tick->items[i]);
        uint32_t count = routine->known.count, id = lw_table_intern(&routine->known, &key);
        if (id == LW_NO_ID || (id == count && !lw_events_add(routine->events, &tick->items[i]))) {
            return false;
        }
    }
    return true;
}

/* Until a state comes round again. */
static bool let_time_pass(lw_routine *routine, const lw_model *model, void *context, void *state) {
    lw_job *job = routine->known.job;
    lw_table states = lw_table_of(job, model->state_size);
    lw_events tick = {.without_looks = routine->events->without_looks};
    bool goes_on = true;
    for (uint32_t ticks = 0; ticks < LW_ROUTINE_TICKS && goes_on; ticks++) {
        uint32_t id = lw_table_intern(&states, state);
        if (id < ticks) {
            break;
        }
        tick.count = 0;
        goes_on = id != LW_NO_ID && !lw_job_should_stop(job) &&
                  model->looks.pass(context, state, &tick) && keep_new_events(routine, &tick);
    }
    lw_events_release(&tick);
    lw_table_release(&states);
    return goes_on;
}

lw_status lw_routine_learn(lw_routine *routine, const lw_level *level, const void *state,
                           lw_job *job, lw_events *events, lw_error *error) {
    const lw_model *model = lw_level_model(level);
    *routine = (lw_routine){events, lw_table_of(job, sizeof(event_key))};
    void *context;
    if (!model->looks.pass) {
        return LW_OK;
    }
    if (!lw_model_open(model, job, &context)) {
        return lw_job_fail(job, error);
    }
    void *copy = lw_duplicate(state, model->state_size);
    bool learnt = copy && let_time_pass(routine, model, context, copy);
    free(copy);
    lw_model_close(model, context);
    return learnt ? LW_OK : lw_job_fail(job, error);
}

void lw_routine_release(lw_routine *routine) {
    lw_table_release(&routine->known);
}

lw_status lw_routine_find(const lw_level *level, const void *state, lw_job *job, lw_events *routine,
                          lw_error *error) {
    lw_routine learnt;
    lw_status status = lw_routine_learn(&learnt, level, state, job, routine, error);
    lw_routine_release(&learnt);
    return status;
}
