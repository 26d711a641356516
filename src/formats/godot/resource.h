/* A resource read through a mapping, with a record of what put each piece on the map. */
#ifndef LW_FORMATS_GODOT_RESOURCE_H
#define LW_FORMATS_GODOT_RESOURCE_H

#include "formats/godot/object.h"

/* One item of a spawn list or dictionary, or the whole of a `cells:` line. */
typedef struct lw_spawn {
    const lw_variant *key, *item; /* in the layer's property; either may be NULL */
    lw_object object;             /* `tres` is NULL if the item is a plain value */
    const lw_mapping_rule *rule;
    lw_stamp stamp;
    bool has_many_cells;
    size_t first_mark, mark_count;
    lw_cell cell; /* its first, in the resource's coordinates */
} lw_spawn;

/* One cell that a spawn, or an item of a grid, covers. */
typedef struct lw_mark {
    int32_t x, y;
    lw_stamp stamp;
    lw_span source;
    bool is_dropped, is_reused;
} lw_mark;

typedef struct lw_stored_layer {
    const lw_mapping_layer *layer;
    lw_property property;
    size_t first_spawn, spawn_count, first_mark, mark_count;
} lw_stored_layer;

typedef struct lw_resource {
    lw_project project;
    lw_object root;
    lw_mapping *own_mapping; /* set for our MapData */
    const lw_mapping *mapping;
    lw_import import;
    bool has_size;
    int64_t width, height;
    int64_t left, top;       /* the resource's coordinates of our cell (0, 0) */
    lw_stored_layer *layers; /* one for each layer */
    lw_spawn *spawns;
    size_t spawn_count, spawn_capacity;
    lw_mark *marks;
    size_t mark_count, mark_capacity;
} lw_resource;

/* Release it whatever the answer. */
lw_status lw_resource_read(lw_resource *resource, const lw_source *source, lw_survey *survey,
                           lw_error *error);
void lw_resource_release(lw_resource *resource);
lw_reader lw_resource_reader;

/* As the public lw_tres_is_level, lw_tres_write and lw_format_draft_mapping. */
bool lw_resource_is_level(const lw_source *source);
lw_status lw_resource_write(const lw_source *previous, const lw_draft *draft, char **text,
                            lw_error *error);
lw_status lw_resource_draft_mapping(const lw_sample *samples, size_t count, char **text,
                                    lw_error *error);

/* Reads one layer into the spawns and marks. */
lw_status lw_stored_layer_read(lw_resource *resource, lw_stored_layer *stored);
bool lw_holds_many_cells(const lw_variant *value);
bool lw_holds_properties(const lw_variant *value);
bool lw_layer_is_dense(const lw_mapping_layer *layer);

/* Paints every mark that is not dropped. */
lw_status lw_resource_paint(lw_resource *resource);

/* The property that holds a spawn's cell or cells; for a cell in two numbers, its x. */
lw_status lw_spawn_cells(const lw_stored_layer *stored, const lw_spawn *spawn, lw_property *cells);

/* The built-in mapping for our MapData, and a resource with nothing in it. */
const char *lw_map_data_mapping(const lw_registry *registry);
extern const char lw_map_data_blank[];
bool lw_is_map_data(const lw_object *root);

#endif
