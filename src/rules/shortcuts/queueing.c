/* A doorstep is a cell beside an exit. Where villagers only walk, one at most leaves by each in a
 * tick, so those who are furthest off go on leaving after the nearest of them could. Where
 * there is only one, whoever is on it leaves all the others without a plan for a turn. */
#include "rules/shortcuts/queueing.h"

#include "rules/navigation/distance_bound.h"

/* 0 if villagers may move in other ways. */
static size_t count_doorsteps(const lw_layout *layout, bool *may_harm) {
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
            *may_harm |= beside && beside->kind->harm;
        }
    }
    return only_walk ? count : 0;
}

/* Each of the others costs a villager a turn by leaving before it, or takes a tick after it. Only
 * one who is on the doorstep now, and moves earlier in the tick, need do neither. */
static uint32_t bound_single_file(const uint32_t *distances, int count) {
    uint32_t furthest = 0;
    uint32_t present = 0;
    bool is_spared = false;
    for (int i = 0; i < count; i++) {
        furthest = distances[i] ? LW_MAX(furthest, distances[i] - is_spared) : furthest;
        present += distances[i] != 0;
        is_spared |= distances[i] == 1;
    }
    return present ? furthest + present - 1 : 0;
}

uint32_t lw_bound_queueing(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    const lw_layout *layout = scratch->layout;
    int count = lw_count_villagers(layout);
    if (count < 2 || !lw_has_goal(layout, LW_WAY_OUT, LW_VILLAGER)) {
        return 0;
    }
    if (!scratch->doorsteps) {
        bool may_harm = false;
        scratch->doorsteps = count_doorsteps(layout, &may_harm) + 1;
        scratch->doorstep_halts_all =
            scratch->doorsteps == 2 && layout->crowd_only_obstructs && !may_harm;
    }
    uint32_t distances[LW_MAX_ACTORS];
    for (int i = 0; i < count; i++) {
        distances[i] = lw_estimate_exit(scratch, state, layout->role_start[LW_VILLAGER] + i);
    }
    if (scratch->doorstep_halts_all) {
        return bound_single_file(distances, count);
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
