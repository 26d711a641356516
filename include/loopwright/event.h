/* Events are plain data, and all that a front end needs to animate a tick. */
#ifndef LOOPWRIGHT_EVENT_H
#define LOOPWRIGHT_EVENT_H

#include "base.h"

typedef struct lw_kind lw_kind;

#define LW_NOBODY (-1)

/* How a run stands. */
typedef enum lw_outcome {
    LW_UNFINISHED,
    LW_WON,
    LW_PLAYER_DIED,
    LW_VILLAGER_DIED,
    LW_BUDGET_EXHAUSTED,
    LW_TIMED_OUT,
    LW_STUCK,     /* a loop proved never to win */
    LW_CUT_SHORT, /* the job stopped, or memory ran out, and the state is not to be used */
    LW_LOST,      /* by a rule that gives no more reason */
} lw_outcome;

/* "win", "loss", "timeout", "stuck", "unfinished" or "stopped". */
LW_API const char *lw_outcome_name(lw_outcome outcome);

/* A loss's reason: "player_died", "villager_died", "budget_exhausted" or "lost". Otherwise NULL. */
LW_API const char *lw_outcome_reason(lw_outcome outcome);

typedef enum lw_phase {
    LW_PHASE_TILES,
    LW_PHASE_ENEMIES,
    LW_PHASE_PLAYER,
    LW_PHASE_BUDGET
} lw_phase;

/* Each line names the fields that the type fills in. The others are LW_NOBODY, LW_NOWHERE,
 * LW_NO_DIRECTION, 0 or NULL. Where pieces have no numbers, `kind` stands in for `actor`. */
typedef enum lw_event_type {
    LW_EVENT_COMMAND,    /* the player runs `name`: actor, from, direction (on the map) */
    LW_EVENT_MOVE,       /* actor, from, to (farther than a cell for a leap), direction */
    LW_EVENT_BLOCKED,    /* actor, from, to (the cell refused), direction, other (who is there) */
    LW_EVENT_TELEPORT,   /* actor, from, to */
    LW_EVENT_TURN,       /* actor, from, direction (its new facing), value (quarters clockwise) */
    LW_EVENT_ATTACK,     /* a blow or shot from a distance: actor, from, to, direction */
    LW_EVENT_WOUND,      /* actor (who lives), other (the attacker), from */
    LW_EVENT_DEATH,      /* actor, other (the killer, if an actor), from */
    LW_EVENT_PUSH,       /* actor (pushed; its move follows), other (the pusher), from, direction */
    LW_EVENT_CHANNEL,    /* name, value (1 if now active), from (where it was caused) */
    LW_EVENT_PICKUP,     /* actor, from, name (a counter), value (the counter afterwards) */
    LW_EVENT_SPEND,      /* the same */
    LW_EVENT_COLLAPSE,   /* the tile at `from` gives way behind `actor` */
    LW_EVENT_SETS_OFF,   /* a villager has found a way: actor, from, value (its steps) */
    LW_EVENT_STUCK,      /* a villager has no way: actor, from. Sent when that changes. */
    LW_EVENT_LEAVES,     /* actor, from */
    LW_EVENT_TILE_LOOK,  /* the tile at `from` now has the variant `name`, which may be NULL */
    LW_EVENT_ACTOR_LOOK, /* the same for `actor` */
    LW_EVENT_CHARGE,     /* under a budget: value (what is left, perhaps below 0) */
    LW_EVENT_WIN,
    LW_EVENT_LOSS,   /* name (the reason, or "timeout"), value (1 if a loop was circling) */
    LW_EVENT_CUSTOM, /* a host's kind says what `name` and the rest mean */
    LW_EVENT_APPEAR, /* a piece of `kind` is now at `from`, with the variant `name` */
    LW_EVENT_VANISH, /* it is there no more */
    LW_EVENT_RULE,   /* a rule fires at `from`: name, value (its index among the ruleset's) */
} lw_event_type;

typedef struct lw_event {
    lw_event_type type;
    lw_phase phase;
    int64_t tick;                     /* from 0 */
    int actor, other;                 /* numbers, where the rules number their actors */
    const lw_kind *kind, *other_kind; /* what `actor` and `other` are, numbered or not */
    lw_cell from, to;
    int direction;
    int64_t value;
    const char *name;     /* lasts as long as the level */
    const lw_kind *cause; /* the kind whose rule did this: the tile, the enemy or the command */
    bool matters;         /* it is part of the run's story */
} lw_event;

/* A growing list. Start from {0}; set `count` to 0 to reuse it. */
typedef struct lw_events {
    lw_event *items;
    size_t count, capacity;
    bool without_looks; /* leaves out the two LOOK events, which cost time on large levels */
    bool out_of_memory; /* an event could not be added */
} lw_events;

/* Appends a copy. False when out of memory: the step then answers LW_STEP_STOPPED. */
LW_API bool lw_events_add(lw_events *events, const lw_event *event);
LW_API void lw_events_release(lw_events *events);

/* The names used in JSON: "move", "sets_off"; "tiles", "enemies". */
LW_API const char *lw_event_type_name(lw_event_type type);
LW_API const char *lw_phase_name(lw_phase phase);

/* An event of this type with every other field empty. */
LW_API lw_event lw_event_of(lw_event_type type);

#endif
