#ifndef LW_SERVICE_CELL_SEARCH_H
#define LW_SERVICE_CELL_SEARCH_H

#include "loopwright/path.h"

/* The fewest ticks that bring any model's hero to a cell, without ending the game on the way. From
 * a moment in `play` it keeps to the budget and the tick limit; from the start it ignores them. */
lw_status lw_find_cell(const lw_model *model, const lw_origin *play, lw_cell target, lw_job *job,
                       lw_path *path, lw_error *error);

#endif
