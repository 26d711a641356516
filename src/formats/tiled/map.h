/* A Tiled map once read, with a record of what put each piece on it. */
#ifndef LW_FORMATS_TILED_MAP_H
#define LW_FORMATS_TILED_MAP_H

#include "element.h"
#include "formats/mapping/mapping.h"

#define LW_FLIP_SHIFT 29 /* of the flips in a tile's id */
#define LW_TILE_BITS 0x0fffffffU

/* The map's property that holds the .level text which it was made from. */
#define LW_REMEMBERED "loopwright_text"

typedef struct lw_tile {
    int64_t id;
    const lw_element *element;
} lw_tile;

typedef struct lw_tiles {
    const lw_element *element;
    const char *name;
    int64_t first_id;
    lw_tile *described; /* by id */
    size_t count;
    struct lw_tiles *next;
} lw_tiles;

/* A tile layer, or one chunk of it. */
typedef struct lw_block {
    lw_element *layer, *holder;
    int64_t x, y;
    int width, height;
    uint32_t *ids;
    bool has_changed;
} lw_block;

typedef struct lw_placed {
    lw_element *element;
    int64_t x, y, width, height; /* in cells */
    lw_stamp stamp;
    double offset_x, offset_y; /* of its layer */
    bool is_dropped;
} lw_placed;

enum { LW_CACHED_TILES = 1024 };

typedef struct lw_tiled {
    lw_neighbours files;
    lw_tree tree;
    lw_element *root;
    lw_element *types; /* the project's classes and enums, or NULL */
    const lw_mapping *mapping;
    lw_canvas canvas;
    double tile_width, tile_height;
    bool is_infinite;
    int64_t left, top; /* the map's coordinates of our cell (0, 0) */
    lw_tiles *tilesets;
    lw_block *blocks; /* bottom first */
    size_t block_count, block_capacity, cell_count;
    lw_placed *objects;
    size_t object_count, object_capacity;
    struct lw_cached_tile {
        uint32_t id;
        const lw_element *layer;
        lw_stamp stamp;
    } cache[LW_CACHED_TILES];
} lw_tiled;

/* With `probing`, passes over unknown kinds. Release the map whatever the answer. */
lw_status lw_tiled_open(lw_tiled *map, const lw_source *source, bool probing, lw_error *error);
void lw_tiled_release(lw_tiled *map);

/* Paints every tile, and then every object that is not dropped. */
lw_status lw_tiled_paint(lw_tiled *map);

lw_status lw_tiled_read(const lw_source *source, lw_draft **draft, lw_error *error);
lw_status lw_tiled_write(const lw_source *previous, bool as_json, const lw_draft *draft,
                         char **text, lw_error *error);
bool lw_tiled_is_level(const lw_source *source);

/* An attribute that is left out keeps the value that `number` has. */
lw_status lw_tiled_number(lw_tiled *map, const lw_element *element, const char *name,
                          double *number);
/* Counts an area against the limits on a side and on all layers together. */
lw_status lw_tiled_count_cells(lw_tiled *map, int64_t width, int64_t height);
/* The cell that holds a position, given in cells. */
int64_t lw_tiled_floor(double position);

/* ---- tiles.c, meaning.c and objects.c ---- */

/* Reads the tilesets that `holder`, which is in the file `from`, lists. */
lw_status lw_tilesets_read(lw_tiled *map, const lw_element *holder, const char *from,
                           lw_tiles **tilesets);
lw_status lw_tiled_file(lw_tiled *map, const char *from, const char *path, const char *tag,
                        lw_neighbour_file **file);

/* Where a tile's or object's kind and properties come from, nearest first. Any may be NULL. */
typedef struct lw_lineage {
    const lw_element *object, *template, *tile, *layer;
    const lw_tiles *tileset;
    uint32_t id; /* with its flips; 0 for an object that has no tile */
    int quarters;
} lw_lineage;

/* The elements whose properties a thing has, nearest first. Any may be NULL. */
typedef struct lw_owners {
    const lw_tiled *map;
    const lw_element *object, *template, *tile, *layer, *class;
} lw_owners;

lw_status lw_lineage_find_tile(lw_tiled *map, const lw_tiles *tilesets, lw_lineage *lineage);
lw_status lw_lineage_stamp(lw_tiled *map, const lw_lineage *lineage, lw_stamp *stamp);
/* `layer` may be NULL. */
lw_status lw_tile_stamp(lw_tiled *map, uint32_t id, const lw_element *layer, lw_stamp *stamp);
lw_thing lw_owners_thing(const lw_owners *owners);
/* The value of a property, with an enum's by its name; or NULL. */
const char *lw_owners_value(const lw_owners *owners, const char *name);

lw_status lw_object_read(lw_tiled *map, lw_element *object, double offset_x, double offset_y);
/* Where in its width and height, from 0 to 1, a tile object's position lies. */
void lw_tileset_anchor(const lw_tiles *tileset, double *across, double *down);

/* ---- tileset.c ---- */

/* Gives an empty map our tileset. */
lw_status lw_tileset_add(lw_tree *tree, lw_element *map, const lw_registry *registry,
                         lw_error *error);

#endif
