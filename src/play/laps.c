#include "play/laps.h"

lw_outcome lw_watch_laps(lw_table *laps, const lw_level *level, const void *state, lw_tally tally,
                         size_t loop_length) {
    const lw_level_info *info = lw_level_about(level);
    bool must_end = info->ticks != LW_UNLIMITED || (info->budget != LW_UNLIMITED && tally.spent);
    if (must_end || (uint64_t)tally.ticks % loop_length) {
        return LW_UNFINISHED;
    }
    uint32_t fresh = laps->count;
    uint32_t id = lw_table_intern(laps, state);
    if (id == LW_NO_ID) {
        return LW_CUT_SHORT;
    }
    return id == fresh ? LW_UNFINISHED : LW_STUCK;
}
