/* A Tiled map once read, with a record of what put each piece on it. */
#ifndef LW_FORMATS_TILED_MAP_H
#define LW_FORMATS_TILED_MAP_H

#include "formats/mapping/things.h"
#include "formats/tiled/syntax/element.h"

#define LW_FLIP_SHIFT 29 /* of the flips in a tile's id */
#define LW_TILE_BITS 0x0fffffffU

/* The map's property that holds the .level text which it was made from. */
#define LW_REMEMBERED "loopwright_text"

typedef struct lw_tileset_entry {
    int64_t id;
    const lw_element *element;
} lw_tileset_entry;

typedef struct lw_map_tileset {
    const lw_element *element;
    const char *name;
    int64_t first_id;
    lw_tileset_entry *described; /* by id */
    size_t count;
    struct lw_map_tileset *next;
} lw_map_tileset;

/* All of a tile layer's ids or, in an infinite map, some of them. */
typedef struct lw_tiled_chunk {
    lw_element *holder;
    int64_t x, y; /* in the map, with its layer's offset */
    int width, height;
    uint32_t *ids;
    bool has_changed, is_resized;
    struct lw_tiled_chunk *next;
} lw_tiled_chunk;

typedef struct lw_tile_layer {
    lw_element *element;
    int64_t x, y;     /* its offset, in cells */
    bool is_left_out; /* and so not unpacked */
    lw_tiled_chunk *chunks, *last_used;
} lw_tile_layer;

/* An object that is a piece. */
typedef struct lw_placed {
    lw_element *element;
    int64_t x, y, width, height; /* in cells */
    const bool *covers;          /* for a shape that does not fill those, which of them; or NULL */
    lw_stamp stamp;
    double offset_x, offset_y; /* of its layer */
    bool is_rectangle;         /* upright, and filling its cells */
    bool is_dropped;
} lw_placed;

typedef struct lw_tile_meaning {
    uint32_t id;
    const lw_element *layer;
    lw_stamp stamp;
    int width, height; /* the cells that it fills, to the right and upward */
} lw_tile_meaning;

enum { LW_CACHED_TILES = 1024 };

typedef struct lw_tiled {
    lw_linked_files files;
    lw_span text;
    lw_tree tree;
    lw_element *root;
    lw_element *types; /* the project's classes and enums; NULL if none was found */
    lw_import import;
    double tile_width, tile_height;
    bool is_infinite, is_ours;
    int64_t left, top; /* the map's coordinates of our cell (0, 0) */
    lw_map_tileset *tilesets;
    lw_tile_layer *layers; /* bottom first */
    size_t layer_count, layer_capacity, cell_count;
    lw_placed *objects;
    size_t object_count, object_capacity;
    lw_tile_meaning cache[LW_CACHED_TILES];
} lw_tiled;

/* ---- map_read.c ---- */

/* Release the map whatever the answer. */
lw_status lw_tiled_open(lw_tiled *map, const lw_source *source, lw_survey *survey, lw_error *error);
void lw_tiled_release(lw_tiled *map);
lw_reader lw_tiled_read;

lw_status lw_tile_layer_unpack(lw_tiled *map, lw_tile_layer *layer);
/* Paints every tile, and then every object that is not dropped. */
lw_status lw_tiled_paint(lw_tiled *map);

lw_status lw_tiled_parse_number(lw_tiled *map, lw_span text, const lw_element *element,
                                const char *name, double *number);
/* An attribute that is left out keeps the value that `number` has. */
lw_status lw_tiled_number(lw_tiled *map, const lw_element *element, const char *name,
                          double *number);
/* Counts an area against the limits on a side and on all layers together. */
lw_status lw_tiled_count_cells(lw_tiled *map, int64_t width, int64_t height);
/* The cell that holds a position, given in cells. */
int64_t lw_tiled_floor(double position);
/* How far a position, given in cells, is from the nearest line of the grid. */
double lw_tiled_off_grid(double position);

/* ---- tilesets.c ---- */

/* Reads the tilesets that `holder`, which is in the file `from`, lists. */
lw_status lw_tilesets_read(lw_tiled *map, const lw_element *holder, const char *from,
                           lw_map_tileset **tilesets);
lw_status lw_tiled_file(lw_tiled *map, const char *from, const char *path, const char *tag,
                        lw_linked_file **file);

/* Where a tile's or object's kind and properties come from, nearest first. Any may be NULL. */
typedef struct lw_tiled_origin {
    const lw_element *object, *template, *tile, *layer;
    const lw_map_tileset *tileset;
    uint32_t id; /* with its flips; 0 for an object that has no tile */
    int quarters;
    lw_cell cell; /* for messages; may be LW_NOWHERE */
} lw_tiled_origin;

lw_status lw_origin_find_tile(lw_tiled *map, const lw_map_tileset *tilesets,
                              lw_tiled_origin *origin);

/* ---- properties.c ---- */

/* The elements whose properties a thing has, nearest first. Any may be NULL. */
typedef struct lw_owners {
    lw_tiled *map;
    const lw_element *object, *template, *tile, *layer;
    const char *class;
} lw_owners;

enum { LW_MAX_PROPERTY_DEPTH = 3 };

/* A property, after the class properties that it is a member of. */
typedef struct lw_found_property {
    const lw_element *chain[LW_MAX_PROPERTY_DEPTH];
    int count;        /* 0 if there is none */
    const char *type; /* the name of its enum or class, or NULL */
} lw_found_property;

/* `name` is a property's, or a path such as "ai.facing", or else a member's of a class property. */
lw_found_property lw_owners_find(const lw_owners *owners, const char *name);
/* The value of a plain property, with an enum's by its name; or NULL. */
const char *lw_owners_value(const lw_owners *owners, const char *name);
lw_thing lw_owners_thing(const lw_owners *owners, lw_cell cell);
/* Records an object's references to others, where they give channels. */
lw_status lw_object_references(lw_tiled *map, const lw_element *object);

/* ---- meaning.c ---- */

typedef struct lw_meaning {
    lw_stamp stamp;
    lw_owners owners;
    const lw_mapping_rule *rule; /* may be NULL */
    const lw_element *namer;     /* what gave the kind; NULL for a remark, or a tile's number */
    const char *attribute;       /* the one of `namer`'s that did, or NULL for a property */
    const char *property;        /* that property, unless it is only true or false; or NULL */
    bool is_remark;
    lw_turn turn;
} lw_meaning;

/* NULL if it has none. */
const char *lw_tiled_class(const lw_element *element);
lw_status lw_origin_meaning(lw_tiled *map, const lw_tiled_origin *origin, lw_meaning *meaning);
/* `layer` may be NULL. */
lw_status lw_tile_meaning_of(lw_tiled *map, uint32_t id, const lw_element *layer, lw_cell cell,
                             lw_tile_meaning *meaning);

/* ---- objects.c ---- */

lw_status lw_objects_read(lw_tiled *map, const lw_element *group, double offset_x, double offset_y);
lw_status lw_object_origin(lw_tiled *map, const lw_element *object, lw_tiled_origin *origin);
/* Whether it is on the `index`th of its cells, row by row. */
bool lw_placed_covers(const lw_placed *placed, int64_t index);
/* Where in its width and height, from 0 to 1, a tile object's position lies. */
void lw_tileset_anchor(const lw_map_tileset *tileset, double *across, double *down);
/* Names the layer or object in a failure, since JSON has no lines to point at. */
lw_status lw_tiled_blame(const lw_tiled *map, lw_status status, const lw_element *element);

#endif
