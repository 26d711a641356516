#ifndef LW_RULES_CRATES_PLAIN_TABLES_H
#define LW_RULES_CRATES_PLAIN_TABLES_H

#include "rules/crates/board.h"

/* Begins zeroed tables, of the exact moves to both ends of a plain puzzle. */
void lw_begin_plain_tables(lw_crate_tables *tables, const lw_crate_board *board, lw_job *job);

#endif
