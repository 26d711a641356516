#ifndef LW_FORMATS_LDTK_H
#define LW_FORMATS_LDTK_H

#include "formats/json_text.h"
#include "formats/mapping/things.h"

typedef struct lw_ldtk {
    lw_linked_files files;
    json_t *project, *separate; /* the second is a level's own file */
    json_t *levels;             /* of all worlds */
    lw_import import;
    int64_t grid;   /* pixels in a cell */
    size_t covered; /* cells under what takes several */
} lw_ldtk;

/* ---- project.c ---- */

/* A level of a project, and a level in a file of its own. With no level named, a survey is of all
 * of a project's. */
lw_reader lw_ldtk_read, lw_ldtkl_read;

/* ---- level.c ---- */

lw_status lw_ldtk_paint(lw_ldtk *in, const json_t *level);

/* ---- fields.c ---- */

/* A member that is a number, or an item of one that is a list. Out of range, it is INT32_MAX. */
int64_t lw_ldtk_whole(const json_t *value);
int64_t lw_ldtk_number(const json_t *object, const char *key);
/* The cell, on axis 0 or 1, that holds a pixel of a layer. */
int64_t lw_ldtk_cell(const lw_ldtk *in, const json_t *layer, size_t axis, int64_t pixel);

/* A level, or an entity of a layer. All but `in` may be NULL. */
typedef struct lw_ldtk_fields {
    lw_ldtk *in;
    const json_t *owner, *layer;
} lw_ldtk_fields;

lw_thing lw_ldtk_thing(const lw_ldtk_fields *fields, lw_cell cell);
/* Records the references of a layer's entities, where they give channels. */
lw_status lw_ldtk_references(lw_ldtk *in, const json_t *layer);

#endif
