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

enum { LW_CACHED_VALUES = 256 };

/* A layer being read. Its values and tiles repeat, so each is looked up once. */
typedef struct lw_ldtk_layer {
    lw_ldtk *in;
    const json_t *layer;
    const char *name;
    int64_t grid;
    lw_paint_source source;
    struct lw_known_value {
        bool is_set;
        int64_t value;
        lw_stamp stamp;
        const char *unread;    /* a tile's tag that has no rule and may mean something, or NULL */
        const lw_kind *likely; /* what it sounds like, or NULL */
    } known[LW_CACHED_VALUES];
} lw_ldtk_layer;

/* A level, or an entity of a layer. All but `in` may be NULL. */
typedef struct lw_ldtk_fields {
    lw_ldtk *in;
    const json_t *owner, *layer;
} lw_ldtk_fields;

/* ---- project.c ---- */

/* A level of a project, and a level in a file of its own. With no level named, a survey is of all
 * of a project's. */
lw_reader lw_ldtk_read, lw_ldtkl_read;

/* ---- level.c ---- */

lw_status lw_ldtk_paint(lw_ldtk *in, const json_t *level);
lw_status lw_ldtk_stamp(lw_ldtk *in, const lw_names *names, const lw_ldtk_fields *fields,
                        lw_cell cell, lw_stamp *stamp);
/* An IntGrid value or a tile's tag. LW_NO if none of its names means anything. */
lw_status lw_ldtk_stamp_value(lw_ldtk *in, const lw_names *names, lw_cell cell, lw_stamp *stamp);
/* Paints one of the layer's own cells, given by its corner. A tile fills it. */
lw_status lw_ldtk_paint_square(const lw_ldtk_layer *self, int64_t x, int64_t y, lw_stamp stamp);
/* Names a piece whose corner, at this pixel of the layer, is far from any cell's. */
void lw_ldtk_note_off_grid(const lw_ldtk_layer *self, int64_t x, int64_t y, lw_stamp stamp);
/* Paints `across` by `down` cells, from the one that holds a pixel of the layer. */
lw_status lw_ldtk_fill(const lw_ldtk_layer *self, int64_t x, int64_t y, int64_t across,
                       int64_t down, lw_stamp stamp);

json_t *lw_ldtk_definitions(const lw_ldtk *in, const char *list);
/* NULL if the list has no such uid. */
const json_t *lw_ldtk_definition(const lw_ldtk *in, const char *list, int64_t uid);
bool lw_ldtk_has_type(const json_t *layer, const char *type);

/* ---- tiles.c ---- */

lw_status lw_ldtk_tile(lw_ldtk_layer *self, const json_t *tile, bool is_automatic);

/* ---- entities.c ---- */

lw_status lw_ldtk_entity(const lw_ldtk_layer *self, const json_t *entity);

/* ---- fields.c ---- */

/* A member that is a number, or an item of one that is a list. Out of range, it is INT32_MAX. */
int64_t lw_ldtk_whole(const json_t *value);
int64_t lw_ldtk_number(const json_t *object, const char *key);
/* The cell, on axis 0 or 1, that holds a pixel of a layer. */
int64_t lw_ldtk_cell(const lw_ldtk *in, const json_t *layer, size_t axis, int64_t pixel);

/* NULL if the level or entity has no such field. */
const json_t *lw_ldtk_field(const json_t *owner, const char *name);
lw_thing lw_ldtk_thing(const lw_ldtk_fields *fields, lw_cell cell);
/* Records the references of a layer's entities, where they give channels. */
lw_status lw_ldtk_references(lw_ldtk *in, const json_t *layer);

#endif
