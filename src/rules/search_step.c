#include "rules/search_step.h"

#include "rules/phases.h"
#include "rules/scratch.h"

void lw_sort_objects(const lw_layout *layout, uint32_t *state) {
    for (int a = layout->role_start[LW_OBJECT]; a < layout->role_start[LW_VILLAGER]; a++) {
        const lw_actor *first = &layout->actors[a];
        if (first->anchored || !(first->part.kind->flags & LW_INTERCHANGEABLE)) {
            continue;
        }
        for (int b = a + 1; b < layout->role_start[LW_VILLAGER]; b++) {
            const lw_actor *second = &layout->actors[b];
            uint32_t place = state[second->place_word];
            if (second->part.kind == first->part.kind && !second->anchored &&
                place < state[first->place_word]) {
                state[second->place_word] = state[first->place_word];
                state[first->place_word] = place;
            }
        }
    }
}

lw_step lw_step_of(lw_outcome outcome) {
    if (outcome == LW_UNFINISHED) {
        return LW_STEP_GOES_ON;
    }
    if (outcome == LW_CUT_SHORT) {
        return LW_STEP_STOPPED;
    }
    return outcome == LW_WON ? LW_STEP_WON : LW_STEP_LOST;
}

/* Searches try every command in one state, so the last opening is kept. */
static lw_outcome recall_opening(lw_world *world) {
    lw_scratch *scratch = world->scratch;
    size_t size = world->layout->state_size;
    uint8_t *before = scratch->opening_states;
    if (scratch->opening != LW_CUT_SHORT && memcmp(before, world->state, size) == 0) {
        memcpy(world->state, before + size, size);
        return scratch->opening;
    }
    memcpy(before, world->state, size);
    scratch->opening = lw_open_tick(world);
    memcpy(before + size, world->state, size);
    return scratch->opening;
}

lw_step lw_search_step(lw_world *world, const lw_action *action) {
    bool recalls = !world->events && !world->ignores_goals && !lw_time_does_nothing(world->layout);
    lw_outcome outcome =
        lw_finish_tick(world, recalls ? recall_opening(world) : lw_open_tick(world), action);
    if (outcome == LW_UNFINISHED && !world->layout->has_carry) {
        lw_sort_objects(world->layout, world->state);
    }
    return lw_step_of(outcome);
}
