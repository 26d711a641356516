/* A level on its way in from another tool's file. Readers paint stamps on it, and writers compare
 * it with the draft to be saved. */
#ifndef LW_FORMATS_MAPPING_IMPORT_H
#define LW_FORMATS_MAPPING_IMPORT_H

#include "formats/mapping/linked_files.h"
#include "formats/mapping/references.h"
#include "formats/mapping/survey.h"

/* One of the file's own layers or lists, as far as sharing a cell goes. */
typedef struct lw_paint_source {
    int number;
    bool covers; /* by default, its pieces may cover those of the sources before it */
} lw_paint_source;

typedef struct lw_painted {
    const lw_piece *piece;
    int source;
} lw_painted;

/* Start from {.source = ..., .survey = ..., .error = ...}. */
typedef struct lw_import {
    const lw_source *source;
    /* NULL, unless the file is only being looked over: then what is unknown is listed here, and
     * mistakes in single pieces are passed over. */
    lw_survey *survey;
    lw_error *error;
    const lw_mapping *mapping;
    const char *place; /* the name of the layer being read, for the survey; may be NULL */
    lw_draft *draft;   /* owns the pieces; holds the map after lw_import_finish */
    const lw_piece *ground, *fill; /* either is lw_void_piece if there is none */
    int width, height, layer_count;
    lw_painted **planes; /* for each of the ruleset's layers, its cells; NULL while all are empty */
    lw_references references;
    bool *matched; /* for each rule */
    bool has_keys_by_name;
    bool refuses_actors_in_walls; /* where other formats have a note */
    struct lw_note *notes;
    size_t note_count, note_capacity;
    bool failed; /* a note was lost for want of memory */
} lw_import;

/* `remembered` is the .level text that the file was made from, or NULL. It gives comments, glyphs
 * and keys that the file has no place for; whatever is set or painted later wins over it. */
lw_status lw_import_start(lw_import *import, const lw_mapping *mapping, const char *remembered);
void lw_import_release(lw_import *import);

/* Empties every cell. */
lw_status lw_import_size(lw_import *import, int64_t width, int64_t height);
/* Refuses a piece that cannot share its cell, unless it may cover the other. Ground covers none. */
lw_status lw_import_paint(lw_import *import, int64_t x, int64_t y, lw_stamp stamp,
                          lw_paint_source source);
/* What has been painted on a layer of a cell; NULL for nothing, and outside the map. */
const lw_piece *lw_import_painted(const lw_import *import, int64_t x, int64_t y, int layer);
/* Puts the map in the draft, and tells the host the notes and the rules that matched nothing. */
lw_status lw_import_finish(lw_import *import);
lw_draft *lw_import_take(lw_import *import);

/* lw_rule_find, or else the layer's fallback, counting the rule as matched. */
const lw_mapping_rule *lw_import_rule(lw_import *import, const lw_mapping_layer *layer,
                                      const lw_names *names);

/* Names a doubtful reading. Of those with one format and one subject, which may be NULL, the first
 * is told and the rest are counted. */
void lw_import_note(lw_import *import, const char *subject, const char *format, ...)
    LW_PRINTF(3, 4);
/* ---- For saving `target` over a finished import ---- */

/* Whether what put this stamp on the cell may stay. `was` is the same cell before any resizing. */
bool lw_import_keeps(const lw_import *import, lw_cell was, const lw_draft *target, lw_cell cell,
                     lw_stamp stamp);
/* The bottom piece of a cell on which only this stamp is painted. */
const lw_piece *lw_import_under(const lw_import *import, lw_stamp stamp);
/* Whether the cell, as painted so far, has the piece. */
bool lw_import_has(const lw_import *import, lw_cell cell, const lw_piece *piece);
/* The topmost piece that must still be put on a cell to make it as in `target`, or NULL. */
const lw_piece *lw_import_lacks(const lw_import *import, const lw_draft *target, lw_cell cell);
/* Records that the file now has the stamp on the cell, in place of what was on its layers. */
lw_status lw_import_put(lw_import *import, lw_cell cell, lw_stamp stamp);

#endif
