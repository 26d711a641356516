/* A mapping file once read, and the look-up of its rules. */
#ifndef LW_FORMATS_MAPPING_MAPPING_H
#define LW_FORMATS_MAPPING_MAPPING_H

#include "base/memory.h"
#include "formats/mapping/stamp.h"
#include "loopwright/formats.h"

typedef struct lw_translation {
    const char *theirs, *ours;
    struct lw_translation *next;
} lw_translation;

/* A value in a mapping: "100", "{title}" or "{budget -1=none}". Both texts are NULL when unset. */
typedef struct lw_mapped_value {
    const char *constant;
    const char *property; /* may go through other resources, as in "data.kind" */
    lw_translation *translations;
} lw_mapped_value;

typedef struct lw_piece_rule {
    const lw_kind *kind; /* NULL for void */
    lw_mapped_value options[LW_MAX_OPTIONS];
} lw_piece_rule;

/* "THEIRS = gem + portal pair={link}". With no pieces, it stands for nothing. */
typedef struct lw_mapping_rule {
    const char *name;
    int index; /* among all of the mapping's rules */
    int line;
    bool undecided;
    lw_piece_rule pieces[LW_STAMP_PIECES];
    int count;
    struct lw_mapping_rule *next;
} lw_mapping_rule;

typedef enum lw_layout {
    LW_LAYOUT_CELLS,
    LW_LAYOUT_SPAWNS,
    LW_LAYOUT_DICTIONARY,
    LW_LAYOUT_GRID,
    LW_LAYOUT_ROWS,
    LW_LAYOUT_NODES,
    LW_LAYOUT_TILES,
} lw_layout;

/* The word that starts such a layer. */
const char *lw_layout_name(lw_layout layout);

/* One property of a resource, or one node of a scene, that puts pieces on the map. */
typedef struct lw_mapping_layer {
    lw_layout layout;
    int line;
    const char *property;
    const char *cell, *cell_y; /* a spawn's: one vector or list of them, or else x and y */
    const char *kind, *options, *script;
    bool is_by_columns;             /* a grid that is stored column by column */
    bool takes_tiles, takes_actors; /* under our own names, when saving; items count as tiles */
    lw_mapping_rule *rules;
    const lw_mapping_rule *fallback; /* the one of them that is on the layer's own line, or NULL */
    struct lw_mapping_layer *next;
} lw_mapping_layer;

typedef struct lw_setting {
    const char *name;
    lw_mapped_value value;
    struct lw_setting *next;
    const lw_mapping_rule *use; /* for a key: a rule that stands for its property, or NULL */
} lw_setting;

/* Choices between readings. While one is unset, a case in which it would matter gets a note. */
typedef enum lw_overlap { LW_OVERLAP_UNSET, LW_OVERLAP_COVER, LW_OVERLAP_REFUSE } lw_overlap;
typedef enum lw_anchor {
    LW_ANCHOR_UNSET,
    LW_ANCHOR_CENTRE,
    LW_ANCHOR_FEET,
    LW_ANCHOR_PIVOT
} lw_anchor;
typedef enum lw_stretch { LW_STRETCH_UNSET, LW_STRETCH_ONE, LW_STRETCH_FILL } lw_stretch;

struct lw_mapping {
    lw_arena arena;
    const lw_registry *registry;
    const char *resource, *remember, *fill;
    const char *project; /* a .tiled-project's path, or "" for none; NULL if unset */
    lw_mapped_value width,
        height; /* with no `height`, `width` is a vector or the side of a square */
    int scale;
    int origin[2]; /* in a scene, the position of a cell's corner */
    bool has_origin;
    bool is_y_first;    /* in two numbers that have no names */
    bool is_mode_open;  /* it is still "?", and so is read as if the line were not there */
    const char *levels; /* in JSON, the property that holds several; or NULL */
    lw_overlap overlap;
    lw_anchor anchor;
    lw_stretch stretch;
    lw_setting *keys, *defaults, *skipped;
    lw_setting *kinds; /* in a map, the properties that say what a thing is */
    bool has_kind_line;
    lw_mapping_rule *rules; /* for every layer, and for Tiled and LDtk */
    lw_mapping_layer *layers;
    int rule_count, layer_count;
};

/* Never NULL: an empty mapping in place of none, or of one that is about a Godot resource. */
const lw_mapping *lw_mapping_for_maps(const lw_mapping *mapping);

/* Whether its layers are nodes and tile maps. It may be NULL. */
bool lw_mapping_is_for_scenes(const lw_mapping *mapping);
/* Whether a "skip:" line names the file. Either may be NULL. */
bool lw_mapping_skips(const lw_mapping *mapping, const char *path);

/* What a thing is called, most exact first: a path and its file name, or an enum's name and number.
 */
enum { LW_MAX_NAMES = 24 };
typedef struct lw_names {
    lw_span items[LW_MAX_NAMES];
    int count;
    char digits[64]; /* room for a name that is made up */
} lw_names;

void lw_names_add(lw_names *names, const char *name);
void lw_names_add_path(lw_names *names, const char *path);
/* Adds "SET#NUMBER", the name of a tile or a value that has no other. */
void lw_names_add_numbered(lw_names *names, const char *set, int64_t number);
/* Splits "SET#3" or "SET#3-9". */
bool lw_numbered_name(lw_span name, lw_span *set, int64_t *first, int64_t *last);

/* `layer` may be NULL. Returns NULL when no rule has any of the names. */
const lw_mapping_rule *lw_rule_find(const lw_mapping *mapping, const lw_mapping_layer *layer,
                                    const lw_names *names);
bool lw_rule_is_nothing(const lw_mapping_rule *rule);
/* The part of a rule that gives this kind, or NULL. `rule` may be NULL. */
const lw_piece_rule *lw_rule_part(const lw_mapping_rule *rule, const lw_kind *kind);
/* The property from which a rule, which may be NULL, takes an option of this type; or NULL. */
const char *lw_rule_reads(const lw_mapping_rule *rule, lw_option_type type);
/* Whether all that the rule makes can be among `wanted`. If so, `stamp` gets those pieces. */
bool lw_rule_fits(const lw_mapping_rule *rule, lw_stack wanted, lw_stamp *stamp);

const lw_mapped_value *lw_setting_find(const lw_setting *first, const char *name);

/* Their word for one of ours, or `ours` itself. */
lw_span lw_mapped_word(const lw_mapped_value *mapped, lw_span ours);

#endif
