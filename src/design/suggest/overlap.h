#ifndef LW_DESIGN_SUGGEST_OVERLAP_H
#define LW_DESIGN_SUGGEST_OVERLAP_H

#include "loopwright/model.h"

/* Counts the loops that win on both models, without listing them. The two must have the same
 * palette and limits. */
lw_status lw_count_shared_wins(const lw_model *first, const lw_model *second, int max_loop,
                               lw_job *job, uint64_t *wins, lw_error *error);

#endif
