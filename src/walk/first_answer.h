/* An answer first and the proof after, as the tools and the game ask for them. */
#ifndef LW_WALK_FIRST_ANSWER_H
#define LW_WALK_FIRST_ANSWER_H

#include "loopwright/path.h"

/* Any win; and then a shortest in its place, if that is found within `memory` bytes. */
lw_status lw_find_short_walk(const lw_model *model, const lw_origin *origin, size_t memory,
                             lw_job *job, lw_best_path *best, lw_error *error);

/* Options that make each early win the stage that this job reports. */
lw_path_options lw_reporting_wins_to(lw_job *job);

/* Why the model plainly cannot be won from its start. The reason is empty if that is not plain. */
lw_dead_end lw_dead_end_at_start(const lw_model *model, lw_job *job);

#endif
