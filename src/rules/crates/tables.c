#include "rules/crates/tables.h"

#include "base/large_memory.h"
#include "rules/crates/subsets.h"
#include "rules/crates/table_sweep.h"

enum {
    MOST_ENTRIES = 1 << 26,
    ENTRIES_AN_EXPANSION = 200, /* that take as long to work out as it is worth spending */
    MOST_LOOK_UPS = 600,        /* for one state */
};

void lw_crate_tables_begin(lw_crate_tables *tables, const lw_crate_board *board, lw_job *job) {
    tables->board = board;
    tables->job = job;
    LW_EACH_CELL(cell, &board->live, board->words) {
        tables->numbers[cell] = (uint16_t)tables->live_count++;
    }
    tables->floor_count = tables->live_count;
    tables->columns = (size_t)tables->live_count + 1;
    LW_EACH_CELL(cell, &board->floor, board->words) {
        if (!lw_has_cell(&board->live, cell)) {
            tables->numbers[cell] = (uint16_t)tables->floor_count++;
        }
    }
    for (int place = 0; place < LW_LARGEST_GROUP; place++) {
        for (int crate = 0; crate < tables->live_count; crate++) {
            tables->terms[place][crate] = (uint32_t)lw_count_subsets(crate, place + 1);
        }
    }
}

void lw_crate_tables_release(lw_crate_tables *tables) {
    lw_job_free(tables->job, tables->memory);
    tables->memory = NULL;
    tables->group = 0;
}

static bool build(lw_crate_tables *tables, int group) {
    size_t groups = (size_t)lw_count_subsets(tables->live_count, group);
    lw_crate_tables_release(tables);
    tables->group = group;
    tables->entries = lw_job_alloc_large(
        tables->job, groups * tables->columns * sizeof *tables->entries, &tables->memory);
    if (!tables->entries || !lw_sweep_crate_tables(tables)) {
        lw_crate_tables_release(tables);
    }
    return tables->group;
}

bool lw_crate_tables_grow(lw_crate_tables *tables, uint64_t expanded) {
    int group = LW_MAX(tables->group + 1, 2);
    int crates = tables->board->crate_count;
    if (group > LW_LARGEST_GROUP || group >= crates) {
        return false;
    }
    uint64_t entries = lw_count_subsets(tables->live_count, group) * (uint64_t)tables->floor_count;
    return entries <= expanded * ENTRIES_AN_EXPANSION &&
           entries <= LW_MIN((size_t)MOST_ENTRIES, tables->job->options.memory_bytes / 16) &&
           lw_count_subsets(crates, group) <= MOST_LOOK_UPS && build(tables, group);
}

/* Over the groups whose higher crates are chosen. An entry of 0 comes out as UINT8_MAX. */
LW_UNROLLED void scan_lowest(const uint32_t *lowest, int count, const lw_table_entry *entries,
                             uint8_t most[2]) {
    for (int i = 0; i < count; i++) {
        most[0] = LW_MAX(most[0], (uint8_t)(entries[lowest[i]].moves[0] - 1));
        most[1] = LW_MAX(most[1], (uint8_t)(entries[lowest[i]].moves[1] - 1));
    }
}

lw_bounds lw_crate_tables_look_up(const lw_crate_tables *tables, const uint16_t *crates, int hero,
                                  lw_bounds bounds) {
    int count = tables->board->crate_count;
    int group = hero < tables->live_count ? tables->group : 0;
    uint32_t offsets[LW_LARGEST_GROUP][LW_MOST_CRATES];
    for (int place = 0; place < group; place++) {
        for (int i = 0; i < count; i++) {
            offsets[place][i] = tables->terms[place][crates[i]] * (uint32_t)tables->columns;
        }
    }
    uint8_t most[2] = {0, 0};
    for (int d = group > 3 ? 3 : count; group && d < count + (group <= 3); d++) {
        uint32_t fourth = (uint32_t)hero + (group > 3 ? offsets[3][d] : 0);
        for (int c = group > 2 ? 2 : d; c < d + (group <= 2); c++) {
            uint32_t third = fourth + (group > 2 ? offsets[2][c] : 0);
            for (int b = 1; b < c; b++) {
                scan_lowest(offsets[0], b, tables->entries + third + offsets[1][b], most);
            }
        }
    }
    bounds.ahead = most[0] == UINT8_MAX ? LW_NEVER : LW_MAX(bounds.ahead, most[0]);
    bounds.behind = most[1] == UINT8_MAX ? LW_NEVER : LW_MAX(bounds.behind, most[1]);
    return bounds;
}
