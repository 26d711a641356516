/* The kinds that give a map its character: all but the player, floor and solid tiles. */
#ifndef LW_DESIGN_CENSUS_H
#define LW_DESIGN_CENSUS_H

#include "loopwright/level.h"

typedef struct lw_census {
    int count;
    const lw_kind *kinds[LW_MAX_KINDS]; /* in the order that they are first met */
} lw_census;

lw_census lw_take_census(const lw_level *level);
bool lw_census_has(const lw_census *census, const lw_kind *kind);

bool lw_palette_has(const lw_level_info *info, const lw_kind *command);

#endif
