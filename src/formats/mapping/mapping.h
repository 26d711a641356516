/* A mapping file once read, and how its rules turn another tool's things into pieces. */
#ifndef LW_FORMATS_MAPPING_MAPPING_H
#define LW_FORMATS_MAPPING_MAPPING_H

#include "formats/mapping/neighbours.h"

typedef struct lw_translation {
    const char *theirs, *ours;
    struct lw_translation *next;
} lw_translation;

/* A value in a mapping: "100", "{title}" or "{budget -1=none}". Both texts are NULL when unset. */
typedef struct lw_slot {
    const char *constant;
    const char *property; /* may go through other resources, as in "data.kind" */
    lw_translation *translations;
} lw_slot;

typedef struct lw_template {
    bool is_set;
    const lw_kind *kind; /* NULL for void */
    lw_slot options[LW_MAX_OPTIONS];
} lw_template;

/* "THEIRS = portal pair={link}". With neither template set, it stands for nothing. */
typedef struct lw_rule {
    const char *name;
    int index; /* among all of the mapping's rules */
    bool undecided;
    lw_template tile, actor;
    struct lw_rule *next;
} lw_rule;

typedef enum lw_layout {
    LW_LAYOUT_CELLS,
    LW_LAYOUT_SPAWNS,
    LW_LAYOUT_DICTIONARY,
    LW_LAYOUT_GRID,
    LW_LAYOUT_ROWS,
} lw_layout;

/* One property of a resource that puts pieces on the map. */
typedef struct lw_layer {
    lw_layout layout;
    int line;
    const char *property;
    const char *cell, *cell_y; /* a spawn's: one vector or list of them, or else x and y */
    const char *kind, *options, *script;
    bool takes_tiles, takes_actors; /* under our own names, when saving */
    lw_rule *rules;
    struct lw_layer *next;
} lw_layer;

typedef struct lw_setting {
    const char *name;
    lw_slot slot;
    struct lw_setting *next;
} lw_setting;

struct lw_mapping {
    lw_arena arena;
    const lw_registry *registry;
    const char *resource, *remember, *fill;
    lw_slot width, height; /* with no `height`, `width` is a vector or the side of a square */
    int scale;
    lw_setting *keys, *defaults;
    lw_rule *rules; /* for every layer, and for Tiled and LDtk */
    lw_layer *layers;
    int rule_count, layer_count;
};

/* What a thing is called, most exact first: a path and its file name, or an enum's name and number.
 */
enum { LW_MAX_NAMES = 8 };
typedef struct lw_names {
    lw_span items[LW_MAX_NAMES];
    int count;
    char digits[64]; /* room for a name that is made up */
} lw_names;

void lw_names_add(lw_names *names, const char *name);
void lw_names_add_path(lw_names *names, const char *path);

/* `mapping` and `layer` may be NULL. Returns NULL when no rule has any of the names. */
const lw_rule *lw_rule_find(const lw_mapping *mapping, const lw_layer *layer,
                            const lw_names *names);

/* The text of a key or option while it is gathered from a property. */
typedef struct lw_gather {
    const lw_slot *slot;
    const lw_option *option; /* NULL for a key */
    const char *separator;
    lw_cell cell;     /* of the thing itself */
    bool is_optional; /* no mapping names the property, so the thing need not have it */
    int count;
    lw_buffer text;
} lw_gather;

/* Adds one value, or one item of a list. `alias` is an enum's number, or NULL. */
void lw_gather_text(lw_gather *gather, const char *value, const char *alias);
/* Whether a vector here is the cell of a pair's other end, and not a direction. */
bool lw_gather_wants_cell(const lw_gather *gather);
void lw_gather_vector(lw_gather *gather, int x, int y);

/* One of the other tool's things. `get` answers LW_NO for a property that it does not have. */
typedef struct lw_thing {
    lw_status (*get)(const void *self, const char *property, lw_gather *gather);
    const void *self;
    lw_cell cell;
    const char *options; /* more options, as in a legend; NULL to look for properties */
    /* For Tiled and LDtk, where no script declares what a thing has: options that a rule leaves
     * out come from properties of their names, and the mapping's defaults are plain text. */
    const lw_mapping *loose;
} lw_thing;

/* Whether a rule has one of the names, or one of them is our own name for a tile or an actor. */
bool lw_names_known(const lw_canvas *canvas, const lw_mapping *mapping, const lw_names *names);

/* By the rule; or with none, as our kind of that name, with options from properties of theirs. */
lw_status lw_thing_stamp(lw_canvas *canvas, const lw_rule *rule, const lw_names *names,
                         const lw_thing *thing, lw_stamp *stamp);

/* Sets the mapping's keys and fill and, with `by_name`, each key that has a property of its name.
 */
lw_status lw_thing_header(lw_canvas *canvas, const lw_mapping *mapping, const lw_thing *level,
                          bool by_name);

const lw_slot *lw_setting_find(const lw_setting *first, const char *name);

/* Their word for one of ours, or `ours` itself. */
lw_span lw_slot_theirs(const lw_slot *slot, lw_span ours);

/* The direction that a word of theirs or ours names, or LW_NO_DIRECTION. */
int lw_direction_named(lw_span word);

bool lw_rule_is_nothing(const lw_rule *rule);

/* The mapping, unless it is about a Godot resource and so says nothing of Tiled or LDtk. */
const lw_mapping *lw_mapping_for_maps(const lw_mapping *mapping);

/* Whether the rule can make this tile and actor, or those of the two that it sets. */
bool lw_rule_fits(const lw_rule *rule, lw_stamp stamp);

/* Our tile, item or actor of this name, or NULL. */
const lw_kind *lw_piece_kind(const lw_registry *registry, lw_span name);

#endif
