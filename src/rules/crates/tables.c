#include "rules/crates/tables.h"

#include "base/large_memory.h"
#include "base/memory.h"
#include "rules/crates/subsets.h"

enum {
    MOST_ENTRIES = 1 << 26,
    MOST_GROUPS = 1 << (32 - LW_CELL_BITS),
    MOST_LOOK_UPS = 600, /* for one state */
};
_Static_assert(LW_MOST_CRATES *(LW_MOST_CRATES + 1) / 2 > MOST_LOOK_UPS, "more get no tables");

void lw_crate_tables_begin(lw_crate_tables *tables) {
    tables->columns = (size_t)tables->hero_count + 1;
    for (int place = 0; place < LW_LARGEST_GROUP; place++) {
        for (int crate = 0; crate < tables->live_count; crate++) {
            tables->terms[place][crate] = (uint32_t)lw_count_subsets(crate, place + 1);
            tables->offsets[place][crate] = tables->terms[place][crate] * (uint32_t)tables->columns;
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
    if (!tables->entries || !tables->sweep(tables)) {
        lw_crate_tables_release(tables);
    }
    return tables->group;
}

bool lw_crate_tables_grow(lw_crate_tables *tables, uint64_t expanded) {
    int group = LW_MAX(tables->group + 1, 2);
    int crates = tables->crate_count;
    if (group > LW_MIN(tables->largest_group, LW_LARGEST_GROUP)) {
        return false;
    }
    uint64_t groups = lw_count_subsets(tables->live_count, group);
    uint64_t entries = groups * (uint64_t)tables->floor_count;
    return entries <= expanded * (uint64_t)tables->entries_an_expansion && groups <= MOST_GROUPS &&
           entries <= LW_MIN((size_t)MOST_ENTRIES, tables->job->options.memory_bytes / 16) &&
           lw_count_subsets(crates, group) <= MOST_LOOK_UPS && build(tables, group);
}

/* Over every `group` of the crates. An entry of 0 comes out as UINT8_MAX. */
LW_UNROLLED void scan(const lw_crate_tables *tables, const uint16_t *crates, int hero, int group,
                      uint8_t most[2]) {
    int count = tables->crate_count;
    for (int d = group > 3 ? 3 : count; d < count + (group <= 3); d++) {
        const lw_table_entry *fourth =
            tables->entries + hero + (group > 3 ? tables->offsets[3][crates[d]] : 0);
        for (int c = group > 2 ? 2 : d; c < d + (group <= 2); c++) {
            const lw_table_entry *third = fourth + (group > 2 ? tables->offsets[2][crates[c]] : 0);
            for (int b = 1; b < c; b++) {
                const lw_table_entry *second = third + tables->offsets[1][crates[b]];
                for (int a = 0; a < b; a++) {
                    const uint8_t *moves = second[tables->offsets[0][crates[a]]].moves;
                    most[0] = LW_MAX(most[0], (uint8_t)(moves[0] - 1));
                    most[1] = LW_MAX(most[1], (uint8_t)(moves[1] - 1));
                }
            }
        }
    }
}

lw_bounds lw_crate_tables_look_up(const lw_crate_tables *tables, const uint16_t *crates, int hero,
                                  lw_bounds bounds) {
    uint8_t most[2] = {0, 0};
    int group = hero < tables->hero_count ? tables->group : 0;
    if (group == 2) {
        scan(tables, crates, hero, 2, most);
    } else if (group == 3) {
        scan(tables, crates, hero, 3, most);
    } else if (group == 4) {
        scan(tables, crates, hero, 4, most);
    }
    bounds.ahead = most[0] == UINT8_MAX ? LW_NEVER : LW_MAX(bounds.ahead, most[0]);
    bounds.behind = most[1] == UINT8_MAX ? LW_NEVER : LW_MAX(bounds.behind, most[1]);
    return bounds;
}
