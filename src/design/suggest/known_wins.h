/* The loops that win a level, for trying on its revisions. A tightening lets no other loop win, so
 * playing these tells at least how loose a revision is, for far less than a search. */
#ifndef LW_DESIGN_SUGGEST_KNOWN_WINS_H
#define LW_DESIGN_SUGGEST_KNOWN_WINS_H

#include "design/ways/ways.h"

typedef struct lw_known_wins {
    const lw_level *level;
    lw_loop *loops; /* one for each route, and then any others; for free() */
    size_t count, capacity;
    bool complete; /* no other loop wins */
} lw_known_wins;

/* `ways` are the level's own. */
lw_status lw_known_wins_make(lw_known_wins *known, const lw_level *level, const lw_ways *ways,
                             lw_job *job, lw_error *error);

/* Counts the loops that still win, and their routes. LW_NO as soon as there are more than
 * `most_routes`. Unless the known wins are complete, the figures may be too low. */
lw_status lw_known_wins_measure(const lw_known_wins *known, const lw_level *revised,
                                size_t most_routes, lw_job *job, lw_figures *figures,
                                lw_error *error);

#endif
