/* A LoopwrightLevel, and the loaded level that it shares with games and searches. */
#ifndef GD_CLASSES_LEVEL_H
#define GD_CLASSES_LEVEL_H

#include "bind/class.h"
#include "loopwright/level.h"
#include "own_rules/vocabulary.h"

/* Fixed once made, so changing the resource does not disturb those who hold it. */
typedef struct gd_loaded {
    atomic_int references;
    gd_vocabulary *vocabulary;
    lw_level *level;
    bool has_lent_palette; /* the text lists no commands, so the script's were written in */
} gd_loaded;

typedef struct gd_level {
    gd_instance base;
    gd_value text, rules;
    gd_vocabulary *vocabulary; /* NULL when the rules script is at fault */
    lw_draft *draft;           /* NULL when the text cannot be read */
    gd_loaded *loaded;         /* NULL when it cannot be played */
    lw_error error;            /* why not */
    gd_point origin;
} gd_level;

extern const gd_class gd_level_class;

/* Shares the loaded level of a value. Fails unless that is a valid LoopwrightLevel. */
lw_status gd_level_borrow(gd_value level, gd_loaded **loaded, lw_error *error);
void gd_loaded_release(gd_loaded *loaded);

/* A new LoopwrightLevel. */
lw_status gd_level_of_draft(gd_vocabulary *vocabulary, const lw_draft *draft, gd_value *level,
                            lw_error *error);

/* Loads the rules script, if that is still to do. Here and below, an error stays in the level. */
lw_status gd_level_prepare(gd_level *self);
lw_status gd_level_set_text(gd_level *self, const char *text);
/* Takes the outcome of reading a draft, and frees the draft. */
lw_status gd_level_adopt(gd_level *self, lw_status status, lw_draft *draft, const lw_error *error);

void gd_level_unload(gd_level *self);
/* Why it is not loaded. */
const lw_error *gd_level_fault(const gd_level *self);

/* Methods, from the files beside this one. */
gd_method gd_level_load_file, gd_level_load_resource, gd_level_save_file, gd_level_load_tile_map;

#endif
