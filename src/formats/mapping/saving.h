/* The steps that saving into any other tool's file shares. */
#ifndef LW_FORMATS_MAPPING_SAVING_H
#define LW_FORMATS_MAPPING_SAVING_H

#include "formats/mapping/import.h"

/* Copies `draft` for saving over `previous`, whose cell (0, 0) is at `shift` in the copy: a draft
 * does not say on which sides it was resized, so that is found from what the two share. .level text
 * has no void rows above the map, nor void edges to its right and below, so the copy gets back
 * those that `previous` had. */
lw_status lw_align_draft(const lw_draft *draft, const lw_draft *previous, lw_draft **copy,
                         lw_cell *shift, lw_error *error);

/* The .level text of `draft`, for free(); or NULL if that of `previous` is the same. */
lw_status lw_text_to_remember(const lw_draft *draft, const lw_draft *previous, char **text,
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

/* Reads `written` back in place of `previous`, and hands it over only if it is the same level. A
 * map with no bounds has no void margins to keep. */
lw_status lw_check_saved(lw_reader *read, const lw_source *previous, lw_buffer *written,
                         const lw_draft *wanted, bool is_unbounded, char **text, lw_error *error);

#endif
