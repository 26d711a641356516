/* The loops that win a level, for trying on its revisions. A tightening lets no other loop win, so
 * playing these tells how loose a revision is, for far less than a search. */
#ifndef LW_DESIGN_SUGGEST_KNOWN_WINS_H
#define LW_DESIGN_SUGGEST_KNOWN_WINS_H

#include "design/ways/ways.h"

typedef struct lw_known_wins {
    const lw_level *level;
    lw_loop *loops; /* simplest first; for free() */
    size_t count, capacity;
    bool complete; /* no other loop wins; otherwise there is one for each route that was listed */
} lw_known_wins;

/* `ways` are the level's own. */
lw_status lw_known_wins_make(lw_known_wins *known, const lw_level *level, const lw_ways *ways,
                             lw_job *job, lw_error *error);

/* The same with no search, for a tightening of a level whose known wins are complete. */
lw_status lw_known_wins_narrow(lw_known_wins *known, const lw_level *level,
                               const lw_known_wins *wider, lw_job *job, lw_error *error);

/* As lw_ways_among, for those of the loops that the revision's limits allow. */
lw_status lw_known_wins_list(const lw_known_wins *known, const lw_level *revised, size_t cap,
                             lw_job *job, lw_ways *ways, lw_error *error);

#endif
