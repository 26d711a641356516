#include "rules/context.h"

static const lw_kind *kind_of(const lw_world *world, int actor) {
    const lw_part *part = lw_level_actor(world->level, actor);
    return part ? part->kind : NULL;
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
    added->kind = kind_of(world, event->actor);
    added->other_kind = kind_of(world, event->other);
    added->tick = world->tick;
    added->phase = world->phase;
    if (!added->cause && event->type != LW_EVENT_BLOCKED) {
        added->cause = world->cause;
    }
}
