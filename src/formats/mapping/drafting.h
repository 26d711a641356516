/* Writes a first mapping. A guess that the samples do not settle is offered in a comment, and its
 * rule is left as "?". */
#ifndef LW_FORMATS_MAPPING_DRAFTING_H
#define LW_FORMATS_MAPPING_DRAFTING_H

#include "formats/mapping/survey.h"

enum { LW_MAX_DRAFTED_KEYS = 16 };

typedef struct lw_drafting {
    const lw_registry *registry;
    lw_buffer out;
    struct {
        const char *key;
        char property[LW_NAME_SIZE];
    } keys[LW_MAX_DRAFTED_KEYS];
    int key_count;
    char unmapped[2 * LW_FIELDS_SIZE];
} lw_drafting;

void lw_drafting_start(lw_drafting *self, const lw_registry *registry);
/* The text, for lw_free, if `status` is LW_OK. */
lw_status lw_drafting_finish(lw_drafting *self, lw_status status, char **text, lw_error *error);

/* Names the sample in a failure, if it is one of several. */
lw_status lw_blame_sample(lw_status status, lw_error *error, const lw_sample *sample, size_t count);

/* Takes a key from a property of the level, and answers whether it did: `key` may be NULL, or be
 * taken from another already. */
bool lw_drafting_key(lw_drafting *self, const char *key, const char *property);
/* Lists the properties that gave no key, and asks about the mode and goal unless keys show them. */
void lw_drafting_end_keys(lw_drafting *self);
void lw_drafting_ask_size(lw_drafting *self);
void lw_drafting_ask_fill(lw_drafting *self);

/* Adds "NAME = PIECE", or with `layout` a layer's line, such as "cells: NAME = PIECE". A piece that
 * is not sure is only offered. `layout` and `piece` may be NULL. */
void lw_drafting_line(lw_drafting *self, const char *layout, const char *name, const char *piece,
                      bool is_sure);
/* The same with a guess at the piece. Blanks out the fields that its options take. */
void lw_drafting_guess(lw_drafting *self, const char *layout, lw_unknown *unknown);
void lw_drafting_unmapped(lw_drafting *self, const char *fields);
/* A guess, after where it was seen if its name is a number, and before the fields that are left. */
void lw_drafting_rule(lw_drafting *self, lw_unknown *unknown);

/* A mapping of keys and rules, for lw_free. `kinds` is the "kind:" line that the survey was made
 * with, or "". */
lw_status lw_survey_mapping(lw_survey *survey, const lw_registry *registry, const char *kinds,
                            char **text, lw_error *error);

#endif
