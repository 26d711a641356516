/* What a level is made of. */
#ifndef LW_DESIGN_CENSUS_H
#define LW_DESIGN_CENSUS_H

#include "design/materials.h"

/* The kinds that give a map its character: all but the hero, the ground, walls and decoration. */
typedef struct lw_census {
    int count;
    const lw_kind *kinds[LW_MAX_KINDS]; /* in the order that they are first met */
} lw_census;

lw_census lw_take_census(const lw_level *level);
bool lw_census_has(const lw_census *census, const lw_kind *kind);

bool lw_palette_has(const lw_level_info *info, const lw_kind *command);

/* As the value of `commands`, less offers with no kind. For free(); NULL when out of memory. */
char *lw_palette_text(const lw_offer *offers, int count);

/* One of the different colours that these commands need; NULL past the last. */
const char *lw_nth_colour(const lw_offer *offers, int count, int index);

#endif
