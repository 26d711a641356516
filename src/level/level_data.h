/* The inside of a loaded level. */
#ifndef LW_LEVEL_LEVEL_DATA_H
#define LW_LEVEL_LEVEL_DATA_H

#include "base/memory.h"
#include "loopwright/tick.h"

struct lw_level {
    lw_level_info info;
    lw_draft *draft;
    lw_arena arena;
    lw_ruleset ruleset;
    lw_model built; /* as the ruleset filled it in */
    bool is_built;  /* so it is to be released */
    lw_model model; /* that, with the level's palette and limits */
    /* For rules with no looks: the hero, who is shown at the model's `cell`; or NULL. */
    const lw_piece *hero;
    lw_cell hero_start;
};

/* lw_state_aim for any command. */
int lw_aim_of(const lw_level *level, const void *state, const lw_kind *command);

/* About how many bytes the level holds, its draft included. */
size_t lw_level_memory(const lw_level *level);

/* How many pieces on the map have all of these flags. */
size_t lw_level_count_flags(const lw_level *level, unsigned flags);

#endif
