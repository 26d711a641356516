/* The steps that turn a draft into a level, in the order that they run. */
#ifndef LW_RULES_LOAD_LOAD_H
#define LW_RULES_LOAD_LOAD_H

#include "base/error.h"
#include "rules/draft_data.h"
#include "rules/level_data.h"

/* A piece of the draft with its options read, ready to be copied to each of its cells. */
typedef struct lw_mould {
    lw_part part;
    uint32_t shared_tile; /* the one tile that all its cells share, or 0 */
    int mark;
    const char *pair; /* its LW_OPTION_PAIR's word, or NULL */
} lw_mould;

struct lw_setup {
    lw_level *level;
    lw_error *error;
    lw_status status; /* of the hooks, which cannot return one */
    bool for_preview;
    lw_mould *moulds; /* by piece index; no kind for a piece that is not on the map */
    uint32_t word_count, open_word, bits_left;
};

/* lw_level_create, taking over the draft whether or not it succeeds. */
lw_status lw_level_adopt(lw_draft *draft, lw_level **level, lw_error *error);

lw_status lw_load_header(lw_setup *setup);
lw_status lw_load_moulds(lw_setup *setup);
lw_status lw_load_map(lw_setup *setup);
lw_status lw_load_goals(lw_setup *setup);
lw_status lw_load_state(lw_setup *setup);
lw_status lw_load_intent(lw_setup *setup);
lw_status lw_load_model(lw_setup *setup);

/* Zeroed memory that lasts as long as the level. */
#define LW_LOAD_ARRAY(setup, array, count)                                                         \
    do {                                                                                           \
        (array) = lw_arena_alloc(&(setup)->level->arena, (size_t)(count), sizeof *(array));        \
        if (!(array)) {                                                                            \
            return lw_fail_memory((setup)->error);                                                 \
        }                                                                                          \
    } while (0)

/* Places a failure at `at`, which points into the entry's value, or at a cell of the map. */
lw_status lw_blame_entry(const lw_setup *setup, const lw_entry *entry, const char *at,
                         lw_status status);
lw_status lw_blame_cell(const lw_setup *setup, lw_cell cell, lw_status status);

/* Reads a key's number, leaving `*number` alone if the key is absent. If `*number` starts as
 * LW_UNLIMITED, the key may also be "none". */
lw_status lw_load_number(const lw_setup *setup, const char *key, int64_t least, int64_t most,
                         int64_t *number);

/* lw_commands_read into `items`, which has room for one command every two bytes of `text` and one
 * more. On failure `*fault` points at the word to blame. */
lw_status lw_parse_commands(const lw_level *level, const char *text, lw_commands *commands,
                            const char **fault, lw_error *error);

/* Whether the level's player may give these commands. */
lw_status lw_check_commands(const lw_level *level, const uint8_t *commands, size_t count,
                            lw_error *error);

#endif
