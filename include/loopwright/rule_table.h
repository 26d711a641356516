/* Which levels of a game need which of its written rules. See docs/design-tools.md. */
#ifndef LOOPWRIGHT_RULE_TABLE_H
#define LOOPWRIGHT_RULE_TABLE_H

#include "design.h"
#include "pack.h"

typedef struct lw_rule_row {
    const lw_named_rule *rule;
    lw_rule_use *uses; /* in each level; LW_RULE_UNUSED in one that cannot be won */
    int first_needed;  /* a level, from 0; or -1 */
    bool is_settled;   /* no level before that, or at all, is LW_RULE_UNSETTLED */
} lw_rule_row;

typedef struct lw_rule_column {
    lw_status status; /* LW_OK if a win was found, and LW_NO if there is none */
    lw_error error;   /* otherwise */
} lw_rule_column;

typedef struct lw_rule_table {
    lw_rule_row *rules; /* those that can bear on winning, in the order written */
    size_t rule_count;
    lw_rule_column *levels;
    int level_count;
    lw_level *first; /* which the rules belong to */
} lw_rule_table;

/* The pack's levels need their text, and the same rules. One that is too hard, or has no verdict,
 * only leaves its column unsettled. Release the table whatever the answer; after LW_STOPPED it has
 * what was found in time. The easy questions of every level come first. `on_found`, unless NULL, is
 * shown the table before the harder ones, and cancels the job by answering false. */
LW_API lw_status lw_tabulate_rules(const lw_pack *pack, const lw_registry *registry,
                                   bool (*on_found)(void *user, const lw_rule_table *so_far),
                                   void *user, lw_job *job, lw_rule_table *table, lw_error *error);
LW_API void lw_rule_table_release(lw_rule_table *table);

#endif
