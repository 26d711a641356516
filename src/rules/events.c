#include "rules/scratch.h"

static const lw_kind *kind_of(const lw_world *world, int actor) {
    const lw_part *part = lw_actor_part(world->layout, actor);
    return part ? part->kind : NULL;
}

void lw_world_emit(lw_world *world, const lw_event *event) {
    lw_events *events = world->events;
    if (!events || world->failed) {
        return;
    }
    if (!lw_events_add(events, event)) {
        lw_job_stop(world->scratch->job, LW_E_MEMORY);
        world->failed = true;
        return;
    }
    lw_event *added = &events->items[events->count - 1];
    added->kind = event->kind ? event->kind : kind_of(world, event->actor);
    added->other_kind = kind_of(world, event->other);
    added->tick = world->tick;
    added->phase = world->phase;
    if (!added->cause && event->type != LW_EVENT_BLOCKED) {
        added->cause = world->cause;
    }
}
