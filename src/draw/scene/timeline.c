#include "draw/scene/timeline.h"

#include "base/memory.h"

/* Pieces with no number are found by search. Past this many in a tick, they jump to their cells. */
enum { MAX_UNNUMBERED_MOVERS = 2048 };

/* How long an event keeps its piece busy. The rest happen in an instant. */
static double beats_of(lw_event_type type) {
    switch (type) {
    case LW_EVENT_MOVE:
    case LW_EVENT_TURN:
    case LW_EVENT_ATTACK:
    case LW_EVENT_LEAVES:
        return 1;
    case LW_EVENT_BLOCKED:
        return 0.9;
    case LW_EVENT_TELEPORT:
        return 1.5;
    default:
        return 0;
    }
}

/* When a row of like pieces moves, the one that has just arrived in a cell is not the one that
 * leaves it next. So a piece that has not yet moved comes first, and then the longest at rest. */
static int find_mover(lw_timeline *timeline, const lw_level *level, const void *before,
                      const lw_event *event) {
    int actor_count = lw_level_about(level)->actor_count;
    if (event->actor != LW_NOBODY) {
        return event->actor >= 0 && event->actor < actor_count ? event->actor : LW_NOBODY;
    }
    const lw_registry *registry = lw_draft_registry(lw_level_draft(level));
    int layer = event->kind ? lw_registry_layer_of(registry, event->kind) : -1;
    if (layer < 0 || event->type == LW_EVENT_APPEAR || !lw_level_contains(level, event->from)) {
        return LW_NOBODY;
    }
    lw_look look = lw_state_piece(level, before, event->from, layer);
    bool is_waiting = look.kind == event->kind;
    int found = LW_NOBODY;
    for (int i = actor_count; i < (int)timeline->mover_count; i++) {
        const lw_mover *mover = &timeline->movers[i];
        if (mover->look.kind != event->kind) {
            continue;
        }
        is_waiting &= mover->is_new || !lw_same_cell(mover->look.cell, event->from);
        if (lw_same_cell(mover->cell, event->from) &&
            (found == LW_NOBODY || mover->free_at < timeline->movers[found].free_at)) {
            found = i;
        }
    }
    if (found != LW_NOBODY && !is_waiting) {
        return found;
    }
    if (beats_of(event->type) == 0 ||
        timeline->mover_count == (size_t)actor_count + MAX_UNNUMBERED_MOVERS) {
        return LW_NOBODY;
    }
    timeline->movers[timeline->mover_count] =
        (lw_mover){.look = is_waiting ? look : lw_look_of(event->kind, event->from),
                   .is_new = !is_waiting,
                   .cell = event->from};
    return (int)timeline->mover_count++;
}

static double start_of(const lw_timeline *timeline, const lw_timed_event *timed, int actor_count,
                       double phase_start) {
    const lw_event *event = &timed->event;
    const lw_timed_event *previous = timed == timeline->events ? NULL : timed - 1;
    double previous_end = previous ? previous->end : 0;
    if (timed->mover == LW_NOBODY) {
        /* Events that come from the difference between looks are in no order of time. */
        bool is_swap = event->type == LW_EVENT_APPEAR || event->type == LW_EVENT_VANISH;
        return is_swap ? LW_MAX(timeline->beats - 0.4, phase_start + 0.6)
                       : LW_MAX(previous_end, phase_start);
    }
    double start = LW_MAX(timeline->movers[timed->mover].free_at, phase_start);
    bool is_blow = event->type == LW_EVENT_DEATH || event->type == LW_EVENT_WOUND;
    if ((is_blow || event->type == LW_EVENT_PUSH) && event->other >= 0 &&
        event->other < actor_count) {
        /* A shot has been sent before it lands, but a step is sent after its blow. */
        double contact = previous && previous->event.type == LW_EVENT_ATTACK ? -0.4 : 0.5;
        double struck = LW_MAX(timeline->movers[event->other].free_at, phase_start);
        start = LW_MAX(start, struck + (is_blow ? contact : 0));
    }
    return start;
}

static void follow(lw_mover *mover, const lw_timed_event *timed) {
    lw_event_type type = timed->event.type;
    mover->free_at = timed->end;
    mover->moves += type == LW_EVENT_MOVE;
    if (type == LW_EVENT_MOVE || type == LW_EVENT_TELEPORT) {
        mover->cell = timed->event.to;
    } else if (type == LW_EVENT_DEATH || type == LW_EVENT_LEAVES || type == LW_EVENT_VANISH) {
        mover->cell = LW_NOWHERE;
    }
}

bool lw_timeline_build(lw_timeline *timeline, const lw_level *level, const void *before,
                       const lw_event *events, size_t count) {
    int actor_count = lw_level_about(level)->actor_count;
    size_t most_movers = (size_t)actor_count + LW_MIN(count, MAX_UNNUMBERED_MOVERS);
    if (!LW_RESERVE(timeline->events, timeline->capacity, count + 1) ||
        !LW_RESERVE(timeline->movers, timeline->mover_capacity, most_movers + 1)) {
        return false;
    }
    timeline->count = count;
    timeline->mover_count = (size_t)actor_count;
    timeline->beats = 0;
    for (int i = 0; i < actor_count; i++) {
        lw_look look = lw_state_actor(level, before, i);
        timeline->movers[i] = (lw_mover){.look = look, .cell = look.cell};
    }
    double phase_start = 0;
    for (size_t i = 0; i < count; i++) {
        if (i && events[i].phase != events[i - 1].phase) {
            phase_start = LW_MAX(timeline->beats - 0.25, 0);
        }
        lw_timed_event *timed = &timeline->events[i];
        timed->event = events[i];
        timed->mover = find_mover(timeline, level, before, &events[i]);
        timed->start = start_of(timeline, timed, actor_count, phase_start);
        timed->end = timed->start;
        if (timed->mover != LW_NOBODY) {
            timed->end += beats_of(events[i].type);
            follow(&timeline->movers[timed->mover], timed);
        }
        timeline->beats = LW_MAX(timeline->beats, timed->end);
    }
    timeline->beats = LW_MAX(timeline->beats, 1);
    return true;
}
