#include "rules/context.h"

#include <stdlib.h>

lw_event lw_event_of(lw_event_type type) {
    return (lw_event){.type = type,
                      .actor = LW_NOBODY,
                      .other = LW_NOBODY,
                      .from = LW_NOWHERE,
                      .to = LW_NOWHERE,
                      .direction = LW_NO_DIRECTION};
}

void lw_events_release(lw_events *events) {
    free(events->items);
    *events = (lw_events){.without_looks = events->without_looks};
}

void lw_world_emit(lw_world *world, const lw_event *event) {
    lw_events *events = world->events;
    if (!events || world->failed) {
        return;
    }
    /* The list is the caller's to free, but a run that never ends must not outgrow the job. */
    lw_job *job = world->context->job;
    if (events->count == events->capacity &&
        (events->count * sizeof *event > lw_job_memory_left(job) / 4 ||
         !LW_RESERVE(events->items, events->capacity, events->count + 1))) {
        lw_job_stop(job, LW_E_MEMORY);
        world->failed = true;
        return;
    }
    lw_event *added = &events->items[events->count++];
    *added = *event;
    added->tick = world->tick;
    added->phase = world->phase;
    if (!added->cause && event->type != LW_EVENT_BLOCKED) {
        added->cause = world->cause;
    }
}
