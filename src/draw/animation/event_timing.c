#include "draw/animation/event_timing.h"

#include "base/memory.h"

#include <stdlib.h>

typedef struct clocks {
    int phase_start;            /* no beat of this phase comes earlier */
    int end;                    /* of all that is scheduled */
    int free_at[LW_MAX_ACTORS]; /* when each actor has done its last thing */
} clocks;

static int free_at(const clocks *time, int actor) {
    return actor == LW_NOBODY ? time->phase_start : LW_MAX(time->free_at[actor], time->phase_start);
}

static int take_beat(clocks *time, int actor, int beat) {
    if (actor != LW_NOBODY) {
        time->free_at[actor] = beat + 1;
    }
    time->end = LW_MAX(time->end, beat + 1);
    return beat;
}

static int beat_of(clocks *time, const lw_event *event) {
    int own = free_at(time, event->actor);
    int other = free_at(time, event->other);
    switch (event->type) {
    case LW_EVENT_MOVE:
    case LW_EVENT_BLOCKED:
    case LW_EVENT_TELEPORT:
    case LW_EVENT_TURN:
    case LW_EVENT_ATTACK:
    case LW_EVENT_LEAVES:
        return take_beat(time, event->actor, own);
    case LW_EVENT_WOUND:
    case LW_EVENT_DEATH:
        /* Together with the move or the shot that did it. */
        return take_beat(time, event->actor, LW_MAX(own, other - 1));
    case LW_EVENT_PUSH:
        time->free_at[event->actor] = LW_MAX(own, other);
        return time->end - 1;
    case LW_EVENT_PICKUP:
    case LW_EVENT_SPEND:
        return own - 1;
    default:
        return time->end - 1;
    }
}

static int compare_cues(const void *first, const void *second) {
    const lw_cue *a = first;
    const lw_cue *b = second;
    return a->beat != b->beat ? a->beat - b->beat : (a->event > b->event) - (a->event < b->event);
}

bool lw_cues_schedule(lw_cues *cues, const lw_events *events) {
    if (!LW_RESERVE(cues->items, cues->capacity, events->count + 1)) {
        return false;
    }
    clocks time = {0};
    for (size_t i = 0; i < events->count; i++) {
        const lw_event *event = &events->items[i];
        if (i && event->phase != event[-1].phase) {
            time.phase_start = time.end;
        }
        cues->items[i] = (lw_cue){event, beat_of(&time, event)};
    }
    cues->count = events->count;
    cues->beats = LW_MAX(time.end, 1);
    qsort(cues->items, cues->count, sizeof *cues->items, compare_cues);
    return true;
}
