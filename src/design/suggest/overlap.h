#ifndef LW_DESIGN_SUGGEST_OVERLAP_H
#define LW_DESIGN_SUGGEST_OVERLAP_H

#include "design/suggest/suspects.h"
#include "design/ways/ways.h"

/* Up to here, playing each winning loop again is quicker than counting those that win both. */
#define LW_MOST_WINS_REPLAYED 20000

/* Each of these answers LW_NO if it finds a loop that wins `revised` and not `original`, and
 * otherwise LW_OK. The two must have the same palette and limits. */

/* Tries only the suspects of a change and then short loops, which is quick. `new_win` gets what it
 * finds. */
lw_status lw_likely_wins_are_shared(const lw_level *revised, const lw_level *original,
                                    const lw_suspects *suspects, uint64_t change, lw_job *job,
                                    lw_loop *new_win, lw_error *error);

/* Tries them all. `ways` are the revision's own. */
lw_status lw_wins_are_shared(const lw_level *revised, const lw_ways *ways, const lw_level *original,
                             lw_job *job, lw_error *error);

/* The same, given instead the ways of the loops that win both. */
lw_status lw_wins_are_only(const lw_level *revised, const lw_ways *shared, const lw_level *original,
                           lw_job *job, lw_loop *new_win, lw_error *error);

#endif
