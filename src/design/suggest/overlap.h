#ifndef LW_DESIGN_SUGGEST_OVERLAP_H
#define LW_DESIGN_SUGGEST_OVERLAP_H

#include "design/ways/ways.h"

/* Up to here, playing each winning loop again is quicker than counting those that win both. */
#define LW_MOST_WINS_REPLAYED 20000

/* LW_OK if every loop that wins `revised`, whose `ways` these are, also wins `original`, and LW_NO
 * if not. With NULL for `ways`, only short loops are tried, which is quick. The two must have the
 * same palette and limits. */
lw_status lw_wins_are_shared(const lw_level *revised, const lw_ways *ways, const lw_level *original,
                             lw_job *job, lw_error *error);

#endif
