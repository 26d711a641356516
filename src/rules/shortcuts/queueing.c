/* A doorstep is a cell beside an exit. Where villagers only walk, one at most leaves by each in a
 * tick, so those who are furthest off go on leaving after the nearest of them could. */
#include "rules/shortcuts/queueing.h"

#include "rules/navigation/distance_bound.h"

/* 0 if villagers may move in other ways. */
static size_t count_doorsteps(const lw_layout *layout) {
    bool only_walk = layout->promises & LW_SHORT_RANGE && !layout->has_carry;
    for (size_t i = 1; only_walk && i < layout->tile_count; i++) {
        only_walk = !layout->tiles[i].part.kind->leads_to;
    }
    size_t count = 0;
    for (int actor = layout->role_start[LW_VILLAGER]; actor < lw_player_of(layout); actor++) {
        count +=
            (lw_tile_part(layout, layout->actors[actor].part.cell)->kind->flags & LW_SOLID) != 0;
    }
    for (int index = 0; only_walk && index < layout->width * layout->height; index++) {
        lw_cell cell = lw_cell_at(index % layout->width, index / layout->width);
        const lw_part *tile = lw_tile_part(layout, cell);
        for (int direction = LW_UP; tile && tile->kind->flags & LW_WAY_OUT && direction <= LW_LEFT;
             direction++) {
            const lw_part *beside = lw_tile_part(layout, lw_neighbour(cell, direction));
            count += beside && !(beside->kind->flags & LW_SOLID);
        }
    }
    return only_walk ? count : 0;
}

uint32_t lw_bound_queueing(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    const lw_layout *layout = scratch->layout;
    int count = lw_count_villagers(layout);
    if (count < 2 || !lw_has_goal(layout, LW_WAY_OUT, LW_VILLAGER)) {
        return 0;
    }
    if (!scratch->doorsteps) {
        scratch->doorsteps = count_doorsteps(layout) + 1;
    }
    uint32_t distances[LW_MAX_ACTORS];
    for (int i = 0; i < count; i++) {
        distances[i] = lw_estimate_exit(scratch, state, layout->role_start[LW_VILLAGER] + i);
    }
    uint32_t most = 0;
    for (int i = 0; scratch->doorsteps > 1 && i < count; i++) {
        size_t behind = 0;
        for (int other = 0; distances[i] && other < count; other++) {
            behind += other != i && distances[other] >= distances[i];
        }
        most = LW_MAX(most, distances[i] + (uint32_t)(behind / (scratch->doorsteps - 1)));
    }
    return most;
}
