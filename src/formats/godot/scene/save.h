/* Saving a draft into a scene: what still fits stays, and what is lacking is placed. */
#ifndef LW_FORMATS_GODOT_SCENE_SAVE_H
#define LW_FORMATS_GODOT_SCENE_SAVE_H

#include "formats/godot/scene/level.h"
#include "formats/godot/syntax/patch.h"
#include "formats/mapping/saving.h"

/* A node that is put on a cell: one that was dropped elsewhere, or a new one. */
typedef struct lw_placement {
    lw_tscn_piece *piece;
    lw_tscn_piece was; /* for a new one, its example; that has no node if there is none */
    bool is_new;
} lw_placement;

/* How new nodes of one rule are made. */
typedef struct lw_tscn_node_recipe {
    const lw_mapping_layer *layer;
    const lw_mapping_rule *rule;
    lw_tscn_piece example; /* as it was read; it has no node if there is none */
    const char *scene;     /* or NULL */
    int next_number;       /* for their names */
} lw_tscn_node_recipe;

typedef struct lw_tile_edits {
    lw_tscn_tiles *tiles;
    uint32_t *slots; /* for each cell of the target, 1 + the index of its tile; or 0 */
    bool has_changed, knows_all_tiles;
} lw_tile_edits;

typedef struct lw_tscn_save {
    lw_tscn_level level;
    lw_draft *target;
    lw_cell shift; /* from a cell as it was read to the same in the target */
    lw_links pairs;
    lw_patch patch;
    lw_error *error;
    lw_tscn_piece **spares; /* dropped, and not yet placed again */
    size_t spare_count, spare_capacity;
    lw_tscn_node_recipe *recipes;
    size_t recipe_count, recipe_capacity;
    lw_placement *placements;
    size_t placement_count, placement_capacity;
    lw_tile_edits *layers;
    size_t layer_count;
} lw_tscn_save;

lw_cell lw_tscn_to_target(const lw_tscn_save *save, lw_cell on_grid);

/* Cells are the target's. Each function that puts something answers LW_NO if it cannot. */

/* Whether what put the stamp on the cell may stay. */
bool lw_tscn_keeps(const lw_tscn_save *save, lw_cell cell, lw_stamp stamp);
/* Whether the stamp gives `lacking`, nothing that the cell should not have, and nothing twice. */
bool lw_tscn_wants(const lw_tscn_save *save, lw_cell cell, const lw_piece *lacking, lw_stamp stamp,
                   lw_stamp replaced);

/* ---- save_nodes.c ---- */

lw_status lw_tscn_nodes_start(lw_tscn_save *save);
/* Keeps the nodes whose options alone have changed. */
lw_status lw_tscn_nodes_change_in_place(lw_tscn_save *save);
lw_status lw_tscn_nodes_move(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking);
lw_status lw_tscn_nodes_add(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking,
                            bool needs_example);

/* ---- node_properties.c ---- */

lw_status lw_placement_write(lw_tscn_save *save, const lw_placement *placement);

/* ---- node_sections.c ---- */

/* Removes and adds the sections of nodes, once all of their properties are set. */
lw_status lw_sections_write(lw_tscn_save *save);

/* ---- save_tiles.c ---- */

lw_status lw_tile_edits_start(lw_tscn_save *save);
lw_status lw_tile_edits_put(lw_tscn_save *save, lw_cell cell, const lw_piece *lacking,
                            bool only_used);
void lw_tile_edits_write(lw_tscn_save *save);

#endif
