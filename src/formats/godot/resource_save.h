/* Saving a draft into a resource: what still fits stays, and what is lacking is placed. */
#ifndef LW_FORMATS_GODOT_RESOURCE_SAVE_H
#define LW_FORMATS_GODOT_RESOURCE_SAVE_H

#include "formats/godot/resource.h"
#include "formats/godot/syntax/patch.h"
#include "formats/mapping/saving.h"

/* What is to happen to one spawn, old or new. */
typedef struct lw_spawn_plan {
    lw_spawn was; /* for a new one, the spawn to copy */
    bool is_new, is_dropped, is_moved;
    lw_stamp stamp;
    lw_cell cell;
    lw_cell *joined; /* more cells for one that has many */
    size_t joined_count, joined_capacity;
    lw_property cells;
} lw_spawn_plan;

typedef struct lw_indices {
    size_t *items;
    size_t count, capacity;
} lw_indices;

typedef struct lw_layer_plan {
    const lw_stored_layer *stored;
    lw_spawn_plan *plans; /* the layer's spawns in order, then the new ones */
    size_t count, capacity;
    lw_indices groups, spare; /* plans that have many cells; dropped plans that can be moved */
    size_t *examples;         /* for each rule, 1 + a plan that has it, or 0 */
    lw_mark **held;           /* for layers that hold one thing a cell: what each cell holds */
    bool has_changed;
} lw_layer_plan;

typedef struct lw_resource_save {
    lw_resource resource;
    lw_draft *target;
    lw_cell shift; /* from a cell as it was read to the same in the target */
    lw_links pairs;
    lw_patch patch;
    lw_layer_plan *layers;
    lw_error *error;
} lw_resource_save;

/* ---- resource_spawns.c ---- */

lw_status lw_spawns_start(lw_resource_save *save, lw_layer_plan *layer_plan);
/* Whether a spawn for the rule can be added: a lone cell takes only one. */
bool lw_spawns_have_room(const lw_layer_plan *layer_plan);
/* With no rule, the piece goes in under our own name. */
lw_status lw_spawns_add(lw_resource_save *save, lw_layer_plan *layer_plan,
                        const lw_mapping_rule *rule, lw_stamp stamp, lw_cell cell);
lw_status lw_spawns_write(lw_resource_save *save, lw_layer_plan *layer_plan);

/* ---- resource_cells.c ---- */

/* For a spawn that has many cells. */
lw_status lw_cell_list_write(lw_resource_save *save, const lw_spawn_plan *whole);
/* For a list that is to gain or lose items: refuses if another seems to go with it, item by item.
 */
lw_status lw_refuse_if_parallel(const lw_resource_save *save, const lw_property *list);

/* ---- resource_examples.c ---- */

/* A spawn of the same rule to copy, or else a blank one. */
lw_status lw_spawn_example(lw_resource_save *save, const lw_layer_plan *layer_plan,
                           const lw_mapping_rule *rule, lw_stamp stamp, lw_spawn *example);

/* ---- resource_grids.c ---- */

/* The text of a grid's item, or a row's letter, that the rule stands for. */
lw_status lw_grid_token(lw_resource_save *save, const lw_stored_layer *stored,
                        const lw_mapping_rule *rule, lw_stamp stamp, lw_span *token);
lw_status lw_grid_write(lw_resource_save *save, const lw_layer_plan *layer_plan);

#endif
