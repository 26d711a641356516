#ifndef LW_FORMATS_LDTK_H
#define LW_FORMATS_LDTK_H

#include "formats/json_text.h"
#include "formats/mapping/mapping.h"

typedef struct lw_ldtk {
    lw_neighbours files;
    const lw_mapping *mapping;
    json_t *project, *separate; /* the second is a level's own file */
    json_t *levels;             /* of all worlds */
    lw_canvas canvas;
    int64_t grid;   /* pixels in a cell */
    size_t covered; /* cells under entities that take several */
} lw_ldtk;

/* A level of a project, and a level in a file of its own. */
lw_status lw_ldtk_read(const lw_source *source, lw_draft **draft, lw_error *error);
lw_status lw_ldtkl_read(const lw_source *source, lw_draft **draft, lw_error *error);

lw_status lw_ldtk_paint(lw_ldtk *in, const json_t *level);

#endif
