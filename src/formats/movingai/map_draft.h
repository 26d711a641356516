#ifndef LW_FORMATS_MOVINGAI_MAP_DRAFT_H
#define LW_FORMATS_MOVINGAI_MAP_DRAFT_H

#include "loopwright/path.h"

/* As lw_map_draft, with the player and the exit on these cells of the map. */
lw_status lw_map_draft_between(const lw_registry *registry, const lw_map *map, lw_grid_query ends,
                               lw_draft **draft, lw_error *error);

#endif
