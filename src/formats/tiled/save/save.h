/* Saving a draft into a Tiled map: what still fits stays, and what is lacking is placed. */
#ifndef LW_FORMATS_TILED_SAVE_H
#define LW_FORMATS_TILED_SAVE_H

#include "formats/mapping/saving.h"
#include "formats/tiled/map.h"

/* A tile that can be painted. */
typedef struct lw_brush {
    uint32_t id;
    lw_stamp stamp;
    lw_tile_layer *layer; /* where the map uses it so, or NULL */
    size_t uses;
    size_t rubbed_out; /* and not yet painted again: a piece that moves keeps its picture */
} lw_brush;

typedef struct lw_tiled_save {
    lw_tiled map;
    lw_draft *target;
    lw_cell shift; /* where the old cell (0, 0) is in `target` */
    lw_brush *brushes;
    size_t brush_count, brush_capacity;
    /* For some of the target's pieces, the brushes that give each. */
    struct lw_brush_list {
        const lw_piece *piece;
        lw_brush **items; /* ends with NULL */
    } brush_lists[LW_CACHED_TILES];
    size_t old_object_count;
    /* The last search for an object to copy. */
    const lw_piece *example_for;
    size_t example;

    lw_links pairs;
} lw_tiled_save;

/* ---- map.c ---- */

lw_status lw_tiled_write(const lw_source *previous, bool as_json, const lw_draft *draft,
                         char **text, lw_error *error);
/* Our cell for the map's, or LW_NOWHERE if it is far outside. */
lw_cell lw_save_cell(const lw_tiled_save *save, int64_t x, int64_t y);
/* Whether what put the stamp on a cell may stay. */
bool lw_save_keeps(const lw_tiled_save *save, lw_cell cell, lw_stamp stamp);
/* Whether the cell is to have all of a stamp, and has none of it yet but for tiles and `there`. */
bool lw_save_wants(const lw_tiled_save *save, lw_cell cell, lw_stamp stamp, lw_stamp there);
/* Gives a layer or an object the map's next id. */
void lw_tiled_give_id(lw_tree *tree, lw_element *map, lw_element *element, const char *counter);
/* Adds a layer on top. */
lw_element *lw_tiled_add_layer(lw_tree *tree, lw_element *map, const char *tag, const char *name);

/* ---- resize.c ---- */

/* Gives the map the target's size, and moves all that is on it by the shift. */
lw_status lw_save_resize(lw_tiled_save *save);
/* Adds to a position in pixels. */
lw_status lw_tiled_nudge(lw_tiled *map, lw_element *element, const char *name, double distance);

/* ---- tiles.c ---- */

lw_status lw_brushes_find(lw_tiled_save *save);
lw_status lw_tiles_clear_misfits(lw_tiled_save *save);
/* Paints a tile that gives the piece; with `as_before`, only one that the map has on a layer that
 * has room. LW_NO if there is none. */
lw_status lw_tiles_paint(lw_tiled_save *save, const lw_piece *piece, lw_cell cell, bool as_before);
/* The unflipped tile of the same kind that has most of the piece's options, or NULL. */
const lw_brush *lw_nearest_brush(const lw_tiled_save *save, const lw_piece *piece);
void lw_tiles_write(lw_tiled_save *save);

/* ---- objects.c ---- */

/* Drops the objects that no longer fit, but cuts a rectangle down to the most of it that does. */
lw_status lw_objects_drop_misfits(lw_tiled_save *save);
/* Finds the pieces that dropped objects have become, and moves and edits them to suit. */
lw_status lw_objects_reuse(lw_tiled_save *save);
/* Adds a copy of an object of the same kind. LW_NO if there is none. */
lw_status lw_object_copy(lw_tiled_save *save, const lw_piece *piece, lw_cell cell);
lw_status lw_object_add(lw_tiled_save *save, const lw_piece *piece, lw_cell cell);
/* Removes what is still dropped, and points the ends of pairs at each other. */
lw_status lw_objects_finish(lw_tiled_save *save);

/* ---- removal.c ---- */

/* Refuses to remove an object that something which stays refers to. */
lw_status lw_objects_remove_dropped(lw_tiled *map);

/* ---- describe.c ---- */

/* Gives `element` the property that a mapped value reads, spelt as the file spells it. `option` is
 * NULL for a key, whose words are on lines if it repeats. */
void lw_property_write(const lw_owners *owners, lw_element *element, const lw_mapped_value *mapped,
                       const lw_option *option, const char *words);
/* Changes the least of an object's tile, class and properties that makes it read as the piece. */
lw_status lw_object_describe(lw_tiled_save *save, lw_element *object, const lw_piece *piece);
/* If an object names its twin by a reference, makes that lead to `twin`. */
lw_status lw_object_link(lw_tiled_save *save, lw_element *object, const lw_element *twin);

/* ---- our_tileset.c ---- */

/* Gives an empty map our tileset. */
lw_status lw_tileset_add(lw_tree *tree, lw_element *map, const lw_registry *registry,
                         lw_error *error);

#endif
