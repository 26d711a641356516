#include "rules/navigation/crowd.h"

#include "rules/builtin.h"

/* A host's kind might look for anyone, anywhere. */
static bool is_built_in(const lw_kind *kind) {
#define ADDRESS(name) &lw_##name##_kind,
    static const lw_kind *const kinds[] = {LW_BUILTIN_KINDS(ADDRESS)};
    for (size_t i = 0; i < LW_COUNT_OF(kinds); i++) {
        if (kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

bool lw_crowd_only_obstructs(const lw_layout *layout) {
    bool is_plain = !layout->acting_count && !layout->has_carry &&
                    lw_count_villagers(layout) <= LW_LARGEST_CROWD;
    for (size_t i = 1; is_plain && i < layout->tile_count; i++) {
        const lw_kind *kind = layout->tiles[i].part.kind;
        is_plain = kind->flags & LW_SHORT_RANGE && !kind->leads_to && is_built_in(kind);
    }
    for (int i = 0; is_plain && i < layout->actor_count; i++) {
        is_plain = is_built_in(layout->actors[i].part.kind);
    }
    return is_plain;
}

/* In order of place, so that equal crowds make equal states. */
static void heed(lw_crowd *crowd, uint32_t place) {
    int at = crowd->heeded_count++;
    for (; at && crowd->heeded[at - 1] > place; at--) {
        crowd->heeded[at] = crowd->heeded[at - 1];
    }
    crowd->heeded[at] = place;
}

void lw_crowd_around(const lw_world *world, int villager, lw_crowd *crowd) {
    const lw_layout *layout = world->layout;
    crowd->planner = world->state[layout->actors[villager].place_word];
    crowd->heeded_count = crowd->unheeded_count = 0;
    crowd->holds_plate = false;
    for (int other = layout->role_start[LW_VILLAGER]; other < layout->actor_count; other++) {
        uint32_t place = world->state[layout->actors[other].place_word];
        if (other == villager || place >= LW_PLACE_LEFT) {
            continue;
        }
        const lw_tile *tile = lw_tile_at(layout, lw_unpack_cell(place));
        crowd->holds_plate |= tile->held_channel >= 0;
        if (tile->held_channel >= 0 || tile->part.kind->harm) {
            heed(crowd, place);
        } else {
            crowd->unheeded[crowd->unheeded_count++] = place;
        }
    }
}

bool lw_crowd_heed(lw_crowd *crowd, uint32_t place, int direction) {
    if (direction == LW_NO_DIRECTION) {
        return false;
    }
    uint32_t ahead = lw_pack_cell(lw_neighbour(lw_unpack_cell(place), direction));
    for (int i = 0; i < crowd->unheeded_count; i++) {
        if (crowd->unheeded[i] == ahead) {
            crowd->unheeded[i] = crowd->unheeded[--crowd->unheeded_count];
            heed(crowd, ahead);
            return true;
        }
    }
    return false;
}

void lw_crowd_arrange(const lw_crowd *crowd, const lw_layout *layout, uint32_t *state) {
    int first = layout->role_start[LW_VILLAGER];
    state[layout->actors[first].place_word] = crowd->planner;
    for (int i = 0; first + 1 + i < layout->actor_count; i++) {
        state[layout->actors[first + 1 + i].place_word] =
            i < crowd->heeded_count ? crowd->heeded[i] : LW_PLACE_LEFT;
    }
}

void lw_crowd_clear(const lw_layout *layout, uint32_t *state) {
    for (int other = layout->role_start[LW_VILLAGER] + 1; other < layout->actor_count; other++) {
        state[layout->actors[other].place_word] = LW_PLACE_LEFT;
    }
}
