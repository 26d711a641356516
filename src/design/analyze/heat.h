#ifndef LW_DESIGN_ANALYZE_HEAT_H
#define LW_DESIGN_ANALYZE_HEAT_H

#include "design/ways/ways.h"

/* For each cell, row by row, how many of the ways cross it; for free(). NULL after a failure. */
lw_status lw_map_heat(const lw_level *level, const lw_ways *ways, lw_job *job, uint32_t **heat,
                      lw_error *error);

#endif
