/* How a thing of another tool's (a tile, an object, a spawn, a level) gives pieces and keys. */
#ifndef LW_FORMATS_MAPPING_THINGS_H
#define LW_FORMATS_MAPPING_THINGS_H

#include "formats/mapping/import.h"

/* The text of a key or option while it is gathered from a property. */
typedef struct lw_gather {
    const lw_mapped_value *value;
    const lw_option *option; /* NULL for a key */
    const char *separator;
    lw_cell cell;     /* of the thing itself */
    bool is_optional; /* no mapping names the property, so the thing need not have it */
    bool is_linked;   /* for a channel: the property holds references, and so adds no text */
    int count;
    lw_buffer text;
} lw_gather;

/* Adds one value, or one item of a list. `alias` is an enum's number, or NULL. */
void lw_gather_text(lw_gather *gather, const char *value, const char *alias);
bool lw_gather_wants(const lw_gather *gather, lw_option_type type);
/* For a pair, the cell of its other end; else a direction. */
void lw_gather_vector(lw_gather *gather, int x, int y);

/* The direction that a word of theirs or ours names, or LW_NO_DIRECTION. */
int lw_direction_named(lw_span word);

/* `get` answers LW_NO for a property that the thing does not have. */
typedef struct lw_thing {
    lw_status (*get)(const void *self, const char *property, lw_gather *gather);
    /* Adds its properties' names with lw_fields_add, for a survey. May be NULL. */
    void (*list)(const void *self, char *fields, size_t size);
    const void *self;
    lw_cell cell;
    const char *id;      /* what references call it, or NULL */
    const char *options; /* more options, as in a legend; NULL to look for properties */
    /* No script declares what it has, as in Tiled and LDtk: options that a rule leaves out come
     * from properties of their names, and the mapping's defaults are plain text. */
    bool is_undeclared;
    bool has_collision; /* for a survey */
} lw_thing;

/* Whether a rule has one of the names, or one of them is our own name for a piece. */
bool lw_names_known(const lw_import *import, const lw_names *names);

/* For a name that the game defines, whether or not this level uses it: a rule for it is not
 * unmatched, and a drafted mapping lists it. */
lw_status lw_import_declare(lw_import *import, const lw_mapping_layer *layer, const char *name,
                            lw_need need);

/* The same for the rules that name files of the project by their "res://" paths. */
lw_status lw_import_declare_files(lw_import *import, lw_linked_files *files);

/* The same for the rules that name tiles of a set by their numbers. */
void lw_import_declare_set(lw_import *import, const char *set);

/* For a piece that has no rule: names a property that refers to another thing, unless it is read.
 */
void lw_note_reference(lw_import *import, const lw_piece *piece, const char *property);

/* Lists a thing in the survey, with its properties. */
lw_status lw_thing_survey(lw_import *import, lw_span name, lw_need need, const lw_thing *thing);

/* Refuses a thing by its name or, in a survey, lists it. */
lw_status lw_thing_refuse(lw_import *import, lw_span name, const lw_thing *thing);

/* By the rule; or with none, as our kind of that name, with options from properties of theirs. */
lw_status lw_thing_stamp(lw_import *import, const lw_mapping_rule *rule, const lw_names *names,
                         const lw_thing *thing, lw_stamp *stamp);

/* Sets the mapping's keys and fill and, for an undeclared level, each key that has a property of
 * its name. */
lw_status lw_thing_header(lw_import *import, const lw_thing *level);
/* Makes `text` what an empty cell is. */
lw_status lw_import_fill(lw_import *import, const char *text);

#endif
