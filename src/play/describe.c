/* Events and outcomes in plain English. */
#include "play/describe.h"

#include <inttypes.h>
#include <stdio.h>

const char *lw_noun_for(const lw_kind *kind) {
    if (!kind) {
        return "void";
    }
    return kind->category == LW_ACTOR && kind->role == LW_PLAYER ? "hero" : kind->name;
}

/* The other actor, or else the tile. */
static const char *culprit_of(const lw_event *event) {
    return !event->other_kind && event->cause ? event->cause->name : lw_noun_for(event->other_kind);
}

static void describe_move(const lw_event *event, const char *who, char *text, size_t size) {
    bool by_tile = event->cause && event->cause->category == LW_TILE;
    snprintf(text, size, "the %s %s %s to %d,%d%s%s", who, by_tile ? "is taken" : "moves",
             lw_direction_name(event->direction), event->to.x, event->to.y,
             by_tile ? " by the " : "", by_tile ? event->cause->name : "");
}

bool lw_event_describe(const lw_level *level, const lw_event *event, char *text, size_t size) {
    const char *who = lw_noun_for(event->kind);
    const char *culprit = culprit_of(event);
    const char *way = event->direction < 0 ? "" : lw_direction_name(event->direction);
    lw_cell at = event->from;
    /* A hero that turns round by becoming another kind does not come or go. */
    bool comes_or_goes = event->type == LW_EVENT_APPEAR || event->type == LW_EVENT_VANISH;
    bool is_for_show =
        (event->kind && event->kind->flags & LW_DECORATION) || (comes_or_goes && !event->matters);
    switch (is_for_show ? LW_EVENT_TILE_LOOK : event->type) {
    case LW_EVENT_MOVE:
        describe_move(event, who, text, size);
        break;
    case LW_EVENT_BLOCKED:
        snprintf(text, size, "the %s is blocked going %s by the %s", who, way, culprit);
        break;
    case LW_EVENT_TELEPORT:
        if (event->cause) {
            snprintf(text, size, "the %s sends the %s to %d,%d", culprit, who, event->to.x,
                     event->to.y);
        } else {
            snprintf(text, size, "the %s goes to %d,%d", who, event->to.x, event->to.y);
        }
        break;
    case LW_EVENT_TURN:
        snprintf(text, size, "the %s turns to face %s", who, way);
        break;
    case LW_EVENT_ATTACK:
        snprintf(text, size, "the %s attacks %s", who, way);
        break;
    case LW_EVENT_WOUND:
        snprintf(text, size, "the %s wounds the %s at %d,%d", culprit, who, at.x, at.y);
        break;
    case LW_EVENT_DEATH:
        snprintf(text, size, "the %s is killed by the %s at %d,%d", who, culprit, at.x, at.y);
        break;
    case LW_EVENT_PUSH:
        snprintf(text, size, "the %s pushes the %s %s", culprit, who, way);
        break;
    case LW_EVENT_CHANNEL:
        snprintf(text, size, "channel %s turns %s", event->name, event->value ? "on" : "off");
        break;
    case LW_EVENT_PICKUP:
    case LW_EVENT_SPEND:
        snprintf(text, size, "the %s %s the %s (%s: %" PRId64 ")", who,
                 event->type == LW_EVENT_PICKUP ? "picks up" : "opens", culprit, event->name,
                 event->value);
        break;
    case LW_EVENT_COLLAPSE:
        snprintf(text, size, "the floor at %d,%d collapses", at.x, at.y);
        break;
    case LW_EVENT_SETS_OFF:
        snprintf(text, size, "the %s at %d,%d sets off, %" PRId64 " step%s from the way out", who,
                 at.x, at.y, event->value, event->value == 1 ? "" : "s");
        break;
    case LW_EVENT_STUCK:
        snprintf(text, size, "the %s at %d,%d has no way out", who, at.x, at.y);
        break;
    case LW_EVENT_LEAVES:
        snprintf(text, size, "the %s leaves at %d,%d", who, at.x, at.y);
        break;
    case LW_EVENT_APPEAR:
    case LW_EVENT_VANISH:
        snprintf(text, size, "the %s %s at %d,%d", who,
                 event->type == LW_EVENT_APPEAR ? "appears" : "vanishes", at.x, at.y);
        break;
    case LW_EVENT_RULE:
        snprintf(text, size, "%s fires at %d,%d", event->name, at.x, at.y);
        break;
    case LW_EVENT_CUSTOM:
        snprintf(text, size, "%s", event->name ? event->name : culprit);
        break;
    default:
        snprintf(text, size, "%s", "");
        return false;
    }
    return true;
}

void lw_outcome_describe(const lw_level *level, lw_outcome outcome, const lw_event *events,
                         size_t event_count, char *text, size_t size) {
    static const char *const plain[] = {
        [LW_UNFINISHED] = "the level is not won yet",
        [LW_WON] = "every goal is met",
        [LW_PLAYER_DIED] = "the hero died",
        [LW_VILLAGER_DIED] = "a villager died",
        [LW_BUDGET_EXHAUSTED] = "the budget ran out",
        [LW_TIMED_OUT] = "the ticks ran out",
        [LW_STUCK] = "this loop is going round in circles, and can never win",
        [LW_CUT_SHORT] = "the run was stopped before it ended",
        [LW_LOST] = "the level is lost",
    };
    const lw_event *last = event_count ? &events[event_count - 1] : NULL;
    bool circled = last && last->type == LW_EVENT_LOSS && last->value;
    snprintf(text, size, "%s%s", circled ? "the loop went round in circles until " : "",
             plain[outcome]);
    if (outcome != LW_PLAYER_DIED && outcome != LW_VILLAGER_DIED) {
        return;
    }
    lw_role victim = outcome == LW_PLAYER_DIED ? LW_PLAYER : LW_VILLAGER;
    for (size_t i = 0; i < event_count; i++) {
        const lw_event *event = &events[i];
        if (event->type == LW_EVENT_DEATH && event->kind && event->kind->role == victim) {
            snprintf(text, size, "the %s was killed by the %s at %d,%d", lw_noun_for(event->kind),
                     culprit_of(event), event->from.x, event->from.y);
        }
    }
}
