/* The cells of a TileMapLayer, or of one layer of a TileMap, and the TileSet that names them. */
#ifndef LW_FORMATS_GODOT_SCENE_TILE_MAP_H
#define LW_FORMATS_GODOT_SCENE_TILE_MAP_H

#include "formats/godot/scene/tree.h"

/* Every version of Godot stores a cell as six 16-bit words: x, y and four for the tile. Godot 3's
 * are put in the order of Godot 4's, with the tile's id as its source. */
typedef struct lw_tile_id {
    uint16_t source, x, y, alternative;
} lw_tile_id;

/* The top bits of an alternative. */
enum { LW_TILE_FLIP_H = 1 << 12, LW_TILE_FLIP_V = 1 << 13, LW_TILE_TRANSPOSE = 1 << 14 };

typedef struct lw_tile_cell {
    int16_t x, y;
    lw_tile_id id;
    bool is_erased;
} lw_tile_cell;

typedef struct lw_tile_map {
    lw_tscn_node *node;
    int index; /* of the layer in a TileMap */
    bool is_godot3;
    lw_property data;     /* its value is NULL while there are no tiles */
    lw_object tile_set;   /* its section is NULL if it cannot be read */
    lw_vector2 tile_size; /* zero if it is not known */
    lw_tile_cell *cells;  /* for free() */
    size_t count, capacity;
} lw_tile_map;

/* 0 for a node that is no tile map. */
int lw_tile_map_layer_count(const lw_tscn_node *node);
/* The name of a TileMap's layer, or "". */
const char *lw_tile_map_layer_name(const lw_tscn_node *node, int index);
bool lw_tile_map_has_tiles(const lw_tscn_node *node, int index);

/* Free its cells whatever the answer. */
lw_status lw_tile_map_read(lw_tscn_node *node, int index, lw_tile_map *map);
/* The value of its property, spelt as it was. */
void lw_tile_map_write(const lw_tile_map *map, lw_buffer *out);

/* ---- tile_set.c ---- */

typedef struct lw_tile_info {
    const lw_tile_map *map;
    lw_tile_id id;
    lw_object source; /* the section that holds its properties, if there is one */
    char prefix[32];  /* of their names */
    lw_names names;   /* most exact first */
    lw_span label;    /* the one of them that a drafted rule has */
    char spelt[3][64];
    bool has_collision;
} lw_tile_info;

/* The name of a layer of custom data; NULL past the last. */
const char *lw_tile_set_data_name(const lw_tile_map *map, int layer);
/* `custom_data` is the name of the layer of it that gives kinds, or NULL. */
lw_status lw_tile_describe(const lw_tile_map *map, lw_tile_id id, const char *custom_data,
                           lw_tile_info *tile);
/* How the tile is drawn. The rule, which may be NULL, allows for an alternative that it names. */
lw_turn lw_tile_turn(const lw_tile_info *tile, const lw_mapping_rule *rule);
/* Its properties are its custom data. */
lw_thing lw_tile_thing(const lw_tile_info *tile, lw_cell cell);

lw_status lw_tile_set_each(const lw_tile_map *map, lw_status (*visit)(void *user, lw_tile_id id),
                           void *user);

#endif
