/* The names that the engine's enumerations have in JSON and in messages. */
#include "base/memory.h"
#include "loopwright/tick.h"

#define NAME_OF(names, value) ((size_t)(value) < LW_COUNT_OF(names) ? (names)[value] : NULL)

const char *lw_category_name(lw_category category) {
    static const char *const names[] = {"command", "tile", "item", "actor", "goal"};
    return NAME_OF(names, category);
}

const char *lw_role_name(lw_role role) {
    static const char *const names[] = {"enemy", "object", "villager", "player"};
    return NAME_OF(names, role);
}

const char *lw_option_type_name(lw_option_type type) {
    static const char *const names[] = {"choice", "direction", "number", "channel",
                                        "pair",   "pattern",   "loop"};
    return NAME_OF(names, type);
}

const char *lw_phase_name(lw_phase phase) {
    static const char *const names[] = {"tiles", "enemies", "player", "budget"};
    return NAME_OF(names, phase);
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
    };
    return NAME_OF(names, type);
}

const char *lw_outcome_name(lw_outcome outcome) {
    static const char *const names[] = {
        [LW_UNFINISHED] = "unfinished", [LW_WON] = "win",
        [LW_PLAYER_DIED] = "loss",      [LW_VILLAGER_DIED] = "loss",
        [LW_BUDGET_EXHAUSTED] = "loss", [LW_TIMED_OUT] = "timeout",
        [LW_STUCK] = "stuck",           [LW_CUT_SHORT] = "stopped",
    };
    return NAME_OF(names, outcome);
}

const char *lw_outcome_reason(lw_outcome outcome) {
    static const char *const names[] = {
        [LW_PLAYER_DIED] = "player_died",
        [LW_VILLAGER_DIED] = "villager_died",
        [LW_BUDGET_EXHAUSTED] = "budget_exhausted",
    };
    return NAME_OF(names, outcome);
}
