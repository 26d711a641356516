/* Saving a draft into a Tiled map: what still fits stays, and what is lacking is placed. */
#ifndef LW_FORMATS_TILED_SAVE_H
#define LW_FORMATS_TILED_SAVE_H

#include "map.h"

/* A tile that can be painted. */
typedef struct lw_brush {
    uint32_t id;
    lw_stamp stamp;
    const lw_element *layer; /* the lowest that uses it, or NULL */
} lw_brush;

typedef struct lw_tiled_save {
    lw_tiled map;
    lw_draft *target;
    lw_brush *brushes;
    size_t brush_count, brush_capacity;
    size_t first_spare; /* no object before this one is dropped */
    lw_element *object_layer;
    double offset_x, offset_y; /* of that layer */
} lw_tiled_save;

/* Moves a dropped object that is this piece to the cell. Returns whether there was one. */
bool lw_object_move(lw_tiled_save *save, lw_stamp stamp, lw_cell cell);
lw_status lw_object_add(lw_tiled_save *save, lw_stamp stamp, lw_cell cell);

/* Adds a layer on top, with the map's next id. */
lw_element *lw_tiled_add_layer(lw_tree *tree, lw_element *map, const char *tag, const char *name);

#endif
