/* The questions that check, analyze, suggest and generate ask about a level. `ways` are always the
 * level's own, listed, and not empty. */
#ifndef LW_DESIGN_JUDGE_H
#define LW_DESIGN_JUDGE_H

#include "design/ways/ways.h"
#include "level/intent/requirement.h"

/* Looks for a win that breaks the requirement: LW_OK if there is one, of which `example` gets a
 * short one unless it is NULL, and LW_NO when every win keeps it. Here `ways` may be NULL or empty;
 * if they are all there are, the search is far quicker. */
lw_status lw_find_bypass(const lw_level *level, const lw_ways *ways,
                         const lw_requirement *requirement, lw_job *job, lw_way *example,
                         lw_error *error);

/* Whether the run of these commands, which win, keeps the requirement: LW_OK or LW_NO. */
lw_status lw_win_keeps(const lw_level *level, lw_commands win, const lw_requirement *requirement,
                       lw_job *job, lw_error *error);

/* Kinds that the requirement needs, of which the level has none on its map or in its palette; or
 * NULL. */
const lw_kind_list *lw_missing_kinds(const lw_level *level, const lw_requirement *requirement);

/* What taking away a piece of the cell (with its twin) does to the stated
 * solutions or, with none stated, to `ways`. A search is made only if they still win. */
lw_status lw_judge_need(const lw_level *level, const lw_ways *ways, lw_cell cell,
                        const lw_piece *piece, lw_job *job, lw_need *need, lw_error *error);

/* LW_TRIVIAL_ flags. Here `ways` need only be counted. */
lw_status lw_judge_trivial(const lw_level *level, const lw_ways *ways, lw_job *job,
                           unsigned *trivial, lw_error *error);

/* Plays a few hundred runs, and makes no search. Release `misses->closest`. */
lw_status lw_find_near_misses(const lw_level *level, const lw_ways *ways, lw_job *job,
                              lw_near_misses *misses, lw_error *error);

#endif
