#ifndef LW_RULES_CRATES_LOOSE_TABLES_H
#define LW_RULES_CRATES_LOOSE_TABLES_H

#include "rules/crates/loose_game.h"
#include "rules/crates/tables.h"

/* Begins zeroed tables, of the moves to the targets in a loose game. */
void lw_begin_loose_tables(lw_crate_tables *tables, const lw_loose_game *game);

/* At most the ticks from one of the level's states until every crate is on a target, or LW_NEVER.
 */
uint32_t lw_loose_tables_bound(const lw_crate_tables *tables, const uint32_t *state);

#endif
