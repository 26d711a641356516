/* The steps that lay a level out, in the order that they run. */
#ifndef LW_RULES_LOAD_SETUP_H
#define LW_RULES_LOAD_SETUP_H

#include "base/error.h"
#include "rules/layout.h"

/* A piece of the draft with its options read, ready to be copied to each of its cells. */
typedef struct lw_template {
    lw_part part;
    uint32_t shared_tile; /* the one tile that all its cells share, or 0 */
    int mark;
    const char *pair; /* its LW_OPTION_PAIR's word, or NULL */
} lw_template;

struct lw_setup {
    lw_level *level;
    lw_layout *layout;
    lw_error *error;
    lw_status status; /* of the hooks, which cannot return one */
    bool for_preview;
    const lw_kind *setting_up; /* whose hook is running */
    lw_template *templates;    /* by piece number; no kind for a piece that is not on the map */
    uint32_t word_count, open_word, bits_left;
    uint32_t counter_starts[LW_MAX_COUNTERS];
};

lw_status lw_read_options(lw_setup *setup);
lw_status lw_place_pieces(lw_setup *setup);
lw_status lw_lay_out_state(lw_setup *setup);
lw_status lw_make_model(lw_setup *setup);

/* Zeroed memory that lasts as long as the level. */
#define LW_LOAD_ARRAY(setup, array, count)                                                         \
    do {                                                                                           \
        (array) = lw_level_alloc((setup)->level, (size_t)(count), sizeof *(array));                \
        if (!(array)) {                                                                            \
            return lw_fail_memory((setup)->error);                                                 \
        }                                                                                          \
    } while (0)

/* Places a failure at a cell, or for LW_NOWHERE at the map. */
static inline lw_status lw_blame_cell(const lw_setup *setup, lw_cell cell, lw_status status) {
    return lw_draft_locate(setup->layout->draft, cell, status, setup->error);
}

#endif
