/* Arrays and dictionaries, and the engine's reports as such. Values are pooled, as in value.h. */
#ifndef GD_BIND_COLLECTION_H
#define GD_BIND_COLLECTION_H

#include "base/json.h"
#include "bind/value.h"

/* A copy of an Array as an Array[element]. Nil gives an empty one. */
gd_value gd_typed_array(gd_type element, gd_value items);
gd_value gd_cells(const lw_cell *cells, size_t count);

/* Of any array or dictionary. */
int64_t gd_size(gd_value collection);
/* An element, an entry or a property; nil if there is none. */
gd_value gd_get(gd_value collection, gd_value key);
gd_value gd_at(gd_value array, int64_t index);

/* A dictionary's own entry, which is added as nil if need be. Write to it with gd_keep alone. */
gd_value *gd_entry(gd_value dictionary, gd_value key);
void gd_put(gd_value dictionary, const char *key, gd_value value);

enum { GD_DEEPEST_REPORT = 16 };

/* Builds what a JSON writer is given out of Variants, with integers exact and cells as Vector2i. */
typedef struct gd_report {
    lw_json json;
    gd_value open[GD_DEEPEST_REPORT]; /* the whole, and the collections being filled within it */
    int depth;
    gd_value append;
} gd_report;

/* Write at most one value. The end gives it; or nil if there was none, or memory ran out. */
lw_json *gd_report_begin(gd_report *report);
gd_value gd_report_end(gd_report *report);

/* A report, or nil, with its "status", and the "message" of the error. Bad input is also printed.
 */
gd_value gd_answer(lw_status status, gd_value answer, const lw_error *error);

#endif
