#ifndef LW_DESIGN_SUGGEST_SHORTEST_WALKS_H
#define LW_DESIGN_SUGGEST_SHORTEST_WALKS_H

#include "loopwright/model.h"

/* How many walks win in `steps`, the fewest that can, were there no budget. Where walls must add up
 * to shut a shortcut, this tells that one of them has done some good. It is 0 if there are too many
 * states for the count to be worth its time. */
lw_status lw_count_shortest_walks(const lw_model *model, size_t steps, lw_job *job, uint64_t *walks,
                                  lw_error *error);

#endif
