/* How a state looks: all that pictures, front ends and players are shown of it. */
#ifndef LOOPWRIGHT_LOOK_H
#define LOOPWRIGHT_LOOK_H

#include "event.h"

/* How to draw a piece between ticks: the sprite "KIND" or "KIND-VARIANT". */
typedef struct lw_look {
    const lw_kind *kind; /* NULL when nothing is there */
    const char *variant; /* a string that lasts as long as the level, or NULL */
    int direction;       /* or LW_NO_DIRECTION */
    int mark;            /* from 0, the same for all pieces of one channel or pair; or -1 */
    lw_cell cell;
} lw_look;

/* A piece with no variant, direction or mark; or nothing, for a NULL kind. */
static inline lw_look lw_look_of(const lw_kind *kind, lw_cell cell) {
    lw_look look = {kind, NULL, LW_NO_DIRECTION, -1, cell};
    return look;
}

/* Every member is optional. The callbacks take the model's `rules`, and any thread may call them at
 * any time if the model is thread-safe. They are also given the state that a lost tick left. */
typedef struct lw_looks {
    /* What is on a layer of a cell inside the map, but for numbered actors. Without it, pieces are
     * shown as drafted, and the hero at the model's `cell`. */
    lw_look (*piece)(const void *rules, const void *state, lw_cell cell, int layer);
    /* Whether that is the same in every state, which saves time on large maps. */
    bool (*is_fixed)(const void *rules, lw_cell cell, int layer);

    /* Pieces that keep an identity as they move may be numbered. One that is gone has no kind. */
    int actor_count;
    lw_look (*actor)(const void *rules, const void *state, int actor);

    /* Numbers that players see, such as the keys held. */
    int counter_count;
    const char *const *counter_names;
    uint32_t (*counter)(const void *rules, const void *state, int counter);

    bool (*goal_met)(const void *rules, const void *state, const lw_kind *goal);

    /* Where a command would point on the map, or LW_NO_DIRECTION. Without it, those that are named
     * "up", "right", "down" and "left" point so. */
    int (*aim)(const void *rules, const void *state, const lw_kind *command);

    /* Why a tick was lost: LW_PLAYER_DIED, LW_VILLAGER_DIED or, as without it, LW_LOST. */
    lw_outcome (*loss)(const void *rules, const void *state);

    /* The cells that an actor means to go through, as lw_villager_plan gives them. This one takes
     * the model's context. */
    lw_status (*plan)(void *context, const void *state, int actor, lw_cell **cells, size_t *count,
                      lw_error *error);

    /* Lets a tick pass in which the hero takes no part and nothing is won or lost, to show players
     * what the other pieces do by themselves. It takes the model's context, and a state that is
     * thrown away afterwards. False if it failed. */
    bool (*pass)(void *context, void *state, lw_events *events);
    LW_ROOM_TO_GROW;
} lw_looks;

#endif
