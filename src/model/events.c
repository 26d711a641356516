#include "base/memory.h"
#include "loopwright/event.h"

#include <stdlib.h>

lw_event lw_event_of(lw_event_type type) {
    return (lw_event){.type = type,
                      .actor = LW_NOBODY,
                      .other = LW_NOBODY,
                      .from = LW_NOWHERE,
                      .to = LW_NOWHERE,
                      .direction = LW_NO_DIRECTION};
}

bool lw_events_add(lw_events *events, const lw_event *event) {
    if (!LW_RESERVE(events->items, events->capacity, events->count + 1)) {
        events->out_of_memory = true;
        return false;
    }
    events->items[events->count++] = *event;
    return true;
}

void lw_events_release(lw_events *events) {
    free(events->items);
    *events = (lw_events){.without_looks = events->without_looks};
}

const char *lw_phase_name(lw_phase phase) {
    static const char *const names[] = {"tiles", "enemies", "player", "budget"};
    return LW_NAME_OF(names, phase);
}

const char *lw_event_type_name(lw_event_type type) {
    static const char *const names[] = {
        [LW_EVENT_COMMAND] = "command",     [LW_EVENT_MOVE] = "move",
        [LW_EVENT_BLOCKED] = "blocked",     [LW_EVENT_TELEPORT] = "teleport",
        [LW_EVENT_TURN] = "turn",           [LW_EVENT_ATTACK] = "attack",
        [LW_EVENT_WOUND] = "wound",         [LW_EVENT_DEATH] = "death",
        [LW_EVENT_PUSH] = "push",           [LW_EVENT_CHANNEL] = "channel",
        [LW_EVENT_PICKUP] = "pickup",       [LW_EVENT_SPEND] = "spend",
        [LW_EVENT_COLLAPSE] = "collapse",   [LW_EVENT_SETS_OFF] = "sets_off",
        [LW_EVENT_STUCK] = "stuck",         [LW_EVENT_LEAVES] = "leaves",
        [LW_EVENT_TILE_LOOK] = "tile_look", [LW_EVENT_ACTOR_LOOK] = "actor_look",
        [LW_EVENT_CHARGE] = "charge",       [LW_EVENT_WIN] = "win",
        [LW_EVENT_LOSS] = "loss",           [LW_EVENT_CUSTOM] = "custom",
        [LW_EVENT_APPEAR] = "appear",       [LW_EVENT_VANISH] = "vanish",
        [LW_EVENT_RULE] = "rule",
    };
    return LW_NAME_OF(names, type);
}

const char *lw_outcome_name(lw_outcome outcome) {
    static const char *const names[] = {
        [LW_UNFINISHED] = "unfinished",
        [LW_WON] = "win",
        [LW_PLAYER_DIED] = "loss",
        [LW_VILLAGER_DIED] = "loss",
        [LW_BUDGET_EXHAUSTED] = "loss",
        [LW_TIMED_OUT] = "timeout",
        [LW_STUCK] = "stuck",
        [LW_CUT_SHORT] = "stopped",
        [LW_LOST] = "loss",
    };
    return LW_NAME_OF(names, outcome);
}

const char *lw_outcome_reason(lw_outcome outcome) {
    static const char *const names[] = {
        [LW_PLAYER_DIED] = "player_died",
        [LW_VILLAGER_DIED] = "villager_died",
        [LW_BUDGET_EXHAUSTED] = "budget_exhausted",
        [LW_LOST] = "lost",
    };
    return LW_NAME_OF(names, outcome);
}
