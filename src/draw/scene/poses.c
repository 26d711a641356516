/* Where the movers of a timeline are, part of the way through it. */
#include "base/memory.h"
#include "draw/scene/timeline.h"

#include <math.h>
#include <stdlib.h>

#define EFFECT_BEATS 0.8

static double eased(double time) {
    return time * time * (3 - 2 * time);
}

/* From 0 up to 1 and back. */
static double arch(double time) {
    return 4 * time * (1 - time);
}

static int steps_of(const lw_event *event) {
    return abs(event->to.x - event->from.x) + abs(event->to.y - event->from.y);
}

static void place(lw_pose *pose, const lw_event *event, double share) {
    pose->x = event->from.x + 0.5 + (event->to.x - event->from.x) * share;
    pose->y = event->from.y + 0.5 + (event->to.y - event->from.y) * share;
}

/* `time` runs from 0 to 1 through the event. Moves that slide join up with no hop between them. */
static void act(lw_figure *figure, const lw_event *event, double time, bool slides) {
    lw_pose *pose = &figure->pose;
    switch (event->type) {
    case LW_EVENT_MOVE:
        place(pose, event, slides ? time : eased(time));
        figure->lift = slides ? 0 : arch(time) * (steps_of(event) > 1 ? 0.6 : 0.13);
        pose->stretch = slides ? 0 : 0.23 * arch(time) * (1 - 2 * time);
        break;
    case LW_EVENT_BLOCKED:
    case LW_EVENT_ATTACK:
        /* Quickly out, and slowly back. */
        place(pose, event, 0.24 * arch(time * (1.5 - 0.5 * time)) / LW_MAX(steps_of(event), 1));
        pose->stretch = -0.1 * arch(time);
        break;
    case LW_EVENT_TELEPORT:
        place(pose, event, time >= 0.5);
        pose->size = eased(fabs(1 - 2 * time));
        pose->stretch = 0.7 * arch(time);
        break;
    case LW_EVENT_TURN:
        figure->look.direction = event->direction;
        pose->degrees = 90 * (double)(((event->value + 1) & 3) - 1) * (eased(time) - 1);
        figure->lift = 0.07 * arch(time);
        break;
    case LW_EVENT_LEAVES:
        pose->opacity = 1 - time;
        figure->lift = 0.3 * time;
        break;
    case LW_EVENT_DEATH:
    case LW_EVENT_VANISH:
        pose->opacity = 0;
        break;
    case LW_EVENT_ACTOR_LOOK:
        figure->look.variant = event->name;
        break;
    default:
        break;
    }
}

void lw_timeline_pose(const lw_timeline *timeline, double beat, lw_figure *figures) {
    for (size_t i = 0; i < timeline->mover_count; i++) {
        const lw_mover *mover = &timeline->movers[i];
        figures[i] = (lw_figure){.look = mover->look, .pose = lw_pose_at(mover->look.cell)};
        figures[i].look.kind = mover->is_new ? NULL : mover->look.kind;
    }
    for (size_t i = 0; i < timeline->count; i++) {
        const lw_timed_event *timed = &timeline->events[i];
        if (timed->mover == LW_NOBODY || timed->start > beat) {
            continue;
        }
        const lw_mover *mover = &timeline->movers[timed->mover];
        /* With no number, a piece is not known to be a creature: it may be half of a long crate. */
        bool slides = timed->event.phase == LW_PHASE_TILES || mover->moves > 1 ||
                      timed->event.actor == LW_NOBODY;
        double time = timed->end > beat ? (beat - timed->start) / (timed->end - timed->start) : 1;
        figures[timed->mover].look.kind = mover->look.kind;
        act(&figures[timed->mover], &timed->event, time, slides);
    }
    for (size_t i = 0; i < timeline->mover_count; i++) {
        figures[i].pose.y -= figures[i].lift;
        figures[i].look.kind = figures[i].pose.opacity > 0 ? figures[i].look.kind : NULL;
    }
}

/* The variant of the sprite "effect" that marks an event, or NULL. */
static const char *flash_of(lw_event_type type) {
    switch (type) {
    case LW_EVENT_WOUND:
    case LW_EVENT_DEATH:
        return "burst";
    case LW_EVENT_TELEPORT:
    case LW_EVENT_PICKUP:
    case LW_EVENT_SPEND:
    case LW_EVENT_LEAVES:
        return "sparkle";
    default:
        return NULL;
    }
}

bool lw_timeline_next_effect(const lw_timeline *timeline, const lw_sheet *sheet, double beat,
                             size_t *cursor, lw_effect *effect) {
    while (*cursor < timeline->count) {
        const lw_timed_event *timed = &timeline->events[(*cursor)++];
        const lw_event *event = &timed->event;
        double start = timed->start, length = timed->end - timed->start;
        if (length == 0) {
            /* Around its instant, and within the tick. */
            length = EFFECT_BEATS;
            start = LW_MAX(LW_MIN(start - length / 2, timeline->beats - length), 0);
        }
        double time = (beat - start) / length;
        const char *flash = flash_of(event->type);
        if (time <= 0 || time >= 1 || (!flash && event->type != LW_EVENT_ATTACK)) {
            continue;
        }
        bool has_arrived = event->type == LW_EVENT_TELEPORT && time >= 0.5;
        *effect = (lw_effect){.sprite = LW_NO_SPRITE,
                              .pose = lw_pose_at(has_arrived ? event->to : event->from)};
        if (flash) {
            effect->sprite = lw_sheet_find(sheet, "effect", flash);
            effect->pose.size = 1.1 * arch(time);
        } else {
            place(&effect->pose, event, LW_MIN(time / 0.6, 1));
            effect->end_x = effect->pose.x;
            effect->end_y = effect->pose.y;
            place(&effect->pose, event, LW_MAX((time - 0.4) / 0.6, 0));
        }
        return true;
    }
    return false;
}
