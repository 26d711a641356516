#include "level/level_data.h"
#include "rules/builtin.h"

static bool met(const lw_world *world) {
    const lw_level *level = lw_world_level(world);
    size_t filled = 0;
    for (int actor = lw_world_player(world); actor--;) {
        const lw_kind *kind = lw_level_actor(level, actor)->kind;
        if (kind->role == LW_OBJECT && kind->push) {
            const lw_part *tile = lw_world_tile(world, lw_world_place(world, actor));
            filled += tile && tile->kind->flags & LW_TARGET;
        }
    }
    return filled >= lw_level_count_flags(level, LW_TARGET);
}

const lw_kind lw_fill_kind = {
    .name = "fill",
    .category = LW_GOAL,
    .summary = "Push a crate onto every target; crates may be left over.",
    .companion = "target",
    .flags = LW_PLAIN | LW_IGNORES_HERO,
    .met = met,
};
