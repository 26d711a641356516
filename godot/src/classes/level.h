#ifndef GD_CLASSES_LEVEL_H
#define GD_CLASSES_LEVEL_H

#include "bind/class.h"
#include "classes/loaded.h"

/* A LoopwrightLevel. */
typedef struct gd_level {
    gd_instance base;
    gd_value text, rules, theme;
    lw_registry *registry; /* NULL until it is needed, and when the rules script is at fault */
    gd_loaded *loaded;     /* NULL when the text cannot be read */
    const lw_draft *draft; /* its draft */
    gd_value info;         /* nil when it cannot be played */
    lw_error error;        /* why not */
    /* Of what it was last loaded from. */
    gd_point origin;
    gd_value notes;
    int level_count;
} gd_level;

extern const gd_class gd_level_class;

/* Fails unless the value is a LoopwrightLevel that is valid, or whose script may yet make it so. */
lw_status gd_level_borrow(gd_value level, gd_loaded **loaded, lw_error *error);

/* Makes the registry, if that is still to do. Here and below, an error stays in the level. */
lw_status gd_level_prepare(gd_level *self);
lw_status gd_level_set_text(gd_level *self, const char *text);
/* Takes the outcome of reading a draft, and frees the draft. */
lw_status gd_level_adopt(gd_level *self, lw_status status, lw_draft *draft, const lw_error *error);

void gd_level_unload(gd_level *self);
/* Why it is not valid. */
const lw_error *gd_level_fault(const gd_level *self);

/* Methods, from the files beside this one. */
gd_method gd_level_load_file, gd_level_load_resource, gd_level_save_file, gd_level_load_tile_map,
    gd_level_load_scene, gd_level_edit_scene;

#endif
