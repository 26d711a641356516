#ifndef LW_RULES_CRATES_TABLE_SWEEP_H
#define LW_RULES_CRATES_TABLE_SWEEP_H

#include "rules/crates/table_data.h"

#define LW_MOST_SWEPT_GROUPS (UINT32_MAX / LW_BOARD_CELLS)

/* Fills in zeroed entries. False when the job has stopped. */
bool lw_sweep_crate_tables(const lw_crate_tables *tables);

#endif
