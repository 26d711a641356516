/* What samples of resources, JSON or CSV show, from which a mapping is drafted. */
#ifndef LW_FORMATS_GODOT_DRAFT_DRAFTER_H
#define LW_FORMATS_GODOT_DRAFT_DRAFTER_H

#include "formats/godot/draft/listing.h"
#include "formats/mapping/drafting.h"

/* A property of the levels, over all the samples. */
typedef struct lw_drafted_member {
    lw_unknown own;  /* its name, and the fields of its spawns */
    size_t uses;     /* the levels that have it */
    const char *key; /* that it may give, or NULL */
    bool is_layer;
    bool has_items; /* in some level; until then its layout goes by its name alone */
    lw_layout layout;
    char cell[2 * LW_NAME_SIZE + 2], kind[LW_NAME_SIZE]; /* where its spawns keep those, or "" */
    bool is_by_columns;
    bool is_one_piece; /* nothing tells its spawns apart */
    lw_survey rules;
} lw_drafted_member;

typedef struct lw_resource_drafter {
    lw_drafting drafting;
    lw_error *error;
    lw_drafted_member members[LW_MAX_LISTED];
    int member_count;
    size_t level_count;
    char script[8 * LW_NAME_SIZE]; /* of the first level, or "" */
    bool has_size;
    bool has_bare_pairs;           /* some cells are two numbers with no names */
    int64_t common_step, farthest; /* of all positions; the first is their common divisor */
    /* The sample that is being looked over. */
    lw_project project;
    lw_listing level, spawn;
    const lw_property *width, *height;
} lw_resource_drafter;

/* Answers false for a property that does not look like part of a map. */
bool lw_guess_layout(const lw_resource_drafter *self, const lw_property *property,
                     lw_layout *layout);
/* Notes what a property of the level in hand shows. */
lw_status lw_resource_drafter_add(lw_resource_drafter *self, const lw_property *property);

/* Adds the keys, questions and layers to the draft's text. */
void lw_resource_drafter_write(lw_resource_drafter *self);

#endif
