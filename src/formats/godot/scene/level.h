/* A scene read through a mapping, with a record of what put each piece on the map. */
#ifndef LW_FORMATS_GODOT_SCENE_LEVEL_H
#define LW_FORMATS_GODOT_SCENE_LEVEL_H

#include "formats/godot/scene/tile_map.h"

typedef struct lw_tscn_piece {
    lw_tscn_node *node;
    const lw_mapping_layer *layer;
    const lw_mapping_rule *rule;
    lw_stamp stamp;
    lw_cell cell; /* on the scene's grid */
    lw_turn turn;
    bool is_dropped;
    struct lw_tscn_piece *next;
} lw_tscn_piece;

typedef struct lw_tile_stamp {
    lw_tile_id id;
    lw_stamp stamp;
    size_t uses;
} lw_tile_stamp;

typedef struct lw_tscn_tiles {
    lw_tile_map map;
    const lw_mapping_layer *layer;
    lw_cell offset;          /* from its cells to the grid's */
    lw_tile_stamp *meanings; /* sorted by id */
    size_t meaning_count, meaning_capacity;
    struct lw_tscn_tiles *next;
} lw_tscn_tiles;

typedef struct lw_tscn_level {
    lw_tscn scene;
    const lw_mapping *mapping;
    lw_import import;
    const lw_tscn_node *grid_node; /* a tile map, or the root */
    lw_affine to_cells;            /* from global positions */
    lw_cell corner;                /* the grid's cell that is our (0, 0) */
    lw_tscn_piece *pieces, *last_piece;
    lw_tscn_tiles *tile_layers;
    lw_mapping_rule *own_rules; /* made for nodes that are named as our kinds are */
} lw_tscn_level;

/* Release it whatever the answer. */
lw_status lw_tscn_level_read(lw_tscn_level *level, const lw_source *source, lw_survey *survey,
                             lw_error *error);
void lw_tscn_level_release(lw_tscn_level *level);
lw_reader lw_tscn_reader;

/* Paints all that is not dropped or erased. */
lw_status lw_tscn_paint(lw_tscn_level *level);
/* The cell of the grid that holds a global position. */
lw_status lw_tscn_cell(const lw_tscn_level *level, lw_vector2 position, lw_cell *cell);

/* ---- pieces.c ---- */

lw_status lw_tscn_find_pieces(lw_tscn_level *level, const lw_mapping_layer *layer);
/* What the layer's "kind:" property calls a node; no names if it has no such property. */
lw_status lw_tscn_kind_names(const lw_mapping_layer *layer, const lw_tscn_node *node,
                             lw_names *names);
lw_status lw_tscn_add_piece(lw_tscn_level *level, lw_tscn_piece piece);
/* Names the tile maps and pieces that no layer reads. */
lw_status lw_tscn_note_unread(lw_tscn_level *level);

/* ---- piece_stamps.c ---- */

lw_status lw_tscn_read_pieces(lw_tscn_level *level);
/* Whether a node's rotation turns what the rule gives: not if properties say which way it is. */
bool lw_rule_turns(const lw_mapping_rule *rule);

/* ---- doubts.c ---- */

lw_status lw_tscn_note_doubts(lw_tscn_level *level);

/* ---- tile_layers.c ---- */

lw_status lw_tscn_find_tile_layers(lw_tscn_level *level, const lw_mapping_layer *layer);
lw_status lw_tscn_tiles_read(lw_tscn_level *level, lw_tscn_tiles *tiles);
/* The pointer lasts until the next call. */
lw_status lw_tscn_tiles_meaning(lw_tscn_level *level, lw_tscn_tiles *tiles, lw_tile_id id,
                                lw_cell cell, lw_tile_stamp **meaning);

/* ---- save.c and draft.c ---- */

lw_status lw_tscn_write(const lw_source *previous, const lw_draft *draft, char **text,
                        lw_error *error);
lw_status lw_tscn_draft_mapping(const lw_sample *samples, size_t count, char **text,
                                lw_error *error);

#endif
