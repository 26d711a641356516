/* For every few crates and every cell of the hero, the exact moves to each end of the puzzle if the
 * other crates were gone. In a plain puzzle a crate is never a help, so these are lower bounds. */
#ifndef LW_RULES_CRATES_TABLES_H
#define LW_RULES_CRATES_TABLES_H

#include "rules/crates/table_data.h"

/* `tables` is zeroed. */
void lw_crate_tables_begin(lw_crate_tables *tables, const lw_crate_board *board, lw_job *job);
void lw_crate_tables_release(lw_crate_tables *tables);

/* Makes tables for larger groups, if a search this long would have paid for them. */
bool lw_crate_tables_grow(lw_crate_tables *tables, uint64_t expanded);

/* Raises bounds to what the tables say. `crates` are floor numbers, in rising order. */
lw_bounds lw_crate_tables_look_up(const lw_crate_tables *tables, const uint16_t *crates, int hero,
                                  lw_bounds bounds);

#endif
