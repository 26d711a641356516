/* What can ever happen on one level: which objects and movements can be there, and which objects
 * can change. It errs toward "can". */
#ifndef LW_PUZZLESCRIPT_RUN_REACH_H
#define LW_PUZZLESCRIPT_RUN_REACH_H

#include "puzzlescript/game.h"

typedef struct lw_ps_reach {
    const lw_ps_game *game;
    bool can_exist[LW_MAX_PUZZLESCRIPT_OBJECTS], can_change[LW_MAX_PUZZLESCRIPT_OBJECTS];
    uint8_t movements[LW_MAX_LAYERS]; /* a bit for each of the inputs' five */

    /* Of the rule in hand: the first bracket that writes on each layer, and that makes each object,
     * as numbered on through all rules. */
    uint32_t bracket, first_bracket;
    uint32_t layer_written[LW_MAX_LAYERS], object_made[LW_MAX_PUZZLESCRIPT_OBJECTS];
} lw_ps_reach;

/* Start from zero, with `game`, and `can_exist` for the objects that are drawn. */
void lw_ps_find_reach(lw_ps_reach *reach);

bool lw_ps_can_match(const lw_ps_reach *reach, const lw_ps_rule *rule);

typedef struct lw_ps_change {
    int segment, cell;
    int object;          /* or -1 for a movement */
    int layer, movement; /* of a movement */
    bool sets;
} lw_ps_change;

/* Calls `visit` with each bit that the rule's replacement may really change, given its match. */
void lw_ps_each_change(lw_ps_reach *reach, const lw_ps_rule *rule,
                       void (*visit)(void *user, const lw_ps_change *change), void *user);

#endif
