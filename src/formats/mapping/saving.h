/* The steps that saving into any other tool's file shares. */
#ifndef LW_FORMATS_MAPPING_SAVING_H
#define LW_FORMATS_MAPPING_SAVING_H

#include "formats/mapping/canvas.h"

/* .level text has no void rows above the map, nor void edges to its right and below. This copies
 * `draft`, giving back those that `previous` had if the rest is still the same size. */
lw_status lw_restore_margins(const lw_draft *draft, const lw_draft *previous, lw_draft **copy,
                             lw_error *error);

/* The cells that hold a piece with an LW_OPTION_PAIR. Start from {0}; free `items`. */
typedef struct lw_links {
    struct lw_link_end {
        const char *name;
        lw_cell cell;
    } * items;
    size_t count, capacity;
} lw_links;

lw_status lw_links_find(const lw_draft *draft, lw_links *pairs, lw_error *error);
/* The other end of the pair that has one end on `cell`, or LW_NOWHERE. */
lw_cell lw_links_partner(const lw_links *pairs, const lw_draft *draft, lw_cell cell);

typedef lw_status lw_reader(const lw_source *source, lw_draft **draft, lw_error *error);

/* Reads `written` back in place of `previous`, and hands it over only if it is the same level. */
lw_status lw_check_saved(lw_reader *read, const lw_source *previous, lw_buffer *written,
                         const lw_draft *wanted, char **text, lw_error *error);

#endif
