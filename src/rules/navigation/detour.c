#include "rules/navigation/detour.h"

#include "rules/navigation/distance_bound.h"
#include "rules/navigation/fixed_graph.h"

#include <string.h>

enum { MOST_CHANNELS = 8, MOST_CELLS = 1 << 12 };

typedef struct lw_detours {
    int channel_count;
    /* For each channel, value of its bit and cell: at most the steps to an exit. */
    uint32_t steps[];
} lw_detours;

static bool walks_alone(const lw_layout *layout) {
    const unsigned promised = LW_MOVES_NO_OTHERS | LW_SHORT_RANGE | LW_OWN_CHANNELS;
    bool fits = (layout->promises & promised) == promised && !layout->acting_count &&
                !layout->has_carry && layout->channel_count <= MOST_CHANNELS &&
                layout->width * layout->height <= MOST_CELLS;
    for (size_t i = 1; fits && i < layout->tile_count; i++) {
        const lw_tile *tile = &layout->tiles[i];
        const lw_kind *kind = tile->part.kind;
        fits = !kind->leads_to && !tile->item && !(kind->harm && lw_channels_of(&tile->part));
    }
    for (int actor = 0; fits && actor < layout->actor_count; actor++) {
        const lw_part *part = &layout->actors[actor].part;
        fits = (!part->kind->push || part->kind->flags & LW_PUSHED_BY_HERO) && !part->kind->hit &&
               !(lw_tile_part(layout, part->cell)->kind->flags & LW_SOLID);
    }
    return fits;
}

/* Lowers each cell's steps to one more than a neighbour's that can be entered, until none changes.
 * With no `world`, only walls are in the way. */
static void settle(const lw_layout *layout, const lw_world *world, int channel, uint32_t *steps) {
    int cells = layout->width * layout->height;
    uint16_t queue[MOST_CELLS];
    bool is_queued[MOST_CELLS];
    int count = 0;
    for (int index = 0; index < cells; index++) {
        is_queued[index] = steps[index] != LW_NEVER;
        queue[count] = (uint16_t)index;
        count += is_queued[index];
    }
    for (int head = 0; head < count; head++) {
        int index = queue[head % MOST_CELLS];
        lw_cell cell = lw_cell_at(index % layout->width, index / layout->width);
        const lw_tile *tile = lw_tile_at(layout, cell);
        is_queued[index] = false;
        if (!tile || tile->part.kind->flags & LW_SOLID ||
            (world && tile->part.kind->flags & LW_BLOCKS_BY_CHANNEL &&
             lw_channels_of(&tile->part) >> channel & 1 &&
             lw_tile_blocks(world, tile, LW_NOBODY, LW_UP))) {
            continue;
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell from = lw_neighbour(cell, direction);
            int before = lw_cell_index(layout, from);
            if (lw_in_map(layout, from) && steps[before] > steps[index] + 1) {
                steps[before] = steps[index] + 1;
                if (!is_queued[before]) {
                    is_queued[before] = true;
                    queue[count++ % MOST_CELLS] = (uint16_t)before;
                }
            }
        }
    }
}

/* A way out ends at an exit, or passes a tile that may change the channel, from where nothing but
 * walls is taken to be in the way. */
static void measure(const lw_world *world, int channel, const uint32_t *past_walls,
                    uint32_t *steps) {
    const lw_layout *layout = world->layout;
    for (int index = 0; index < layout->width * layout->height; index++) {
        const lw_part *tile = &layout->tiles[layout->grid[index]].part;
        bool may_change = tile->kind && (tile->kind->enter || tile->kind->leave) &&
                          lw_channels_of(tile) >> channel & 1;
        steps[index] = may_change || !past_walls[index] ? past_walls[index] : LW_NEVER;
    }
    settle(layout, layout->channels[channel].can_be_held ? NULL : world, channel, steps);
}

/* One block, for lw_job_free. NULL when the job has stopped. */
static lw_detours *survey(const lw_scratch *scratch) {
    const lw_layout *layout = scratch->layout;
    size_t cells = (size_t)layout->width * (size_t)layout->height;
    int count = scratch->to_exit[0] && walks_alone(layout) ? layout->channel_count : 0;
    size_t size = 2 * (size_t)count * cells * sizeof(uint32_t);
    lw_detours *self = lw_job_alloc(scratch->job, 1, sizeof *self + size + layout->state_size);
    for (int map = 0; self && map < 2 * count; map++) {
        uint32_t *state = memcpy((char *)self->steps + size, layout->start, layout->state_size);
        lw_world world = lw_resting_world(layout, state);
        lw_field_set(state, layout->channels[map / 2].bit, (uint32_t)map % 2);
        measure(&world, map / 2, scratch->to_exit[0], self->steps + (size_t)map * cells);
        self->channel_count = count;
    }
    return self;
}

uint32_t lw_estimate_forecast(lw_scratch *scratch, const uint32_t *state, int villager) {
    const lw_layout *layout = scratch->layout;
    uint32_t most = lw_estimate_exit(scratch, state, villager);
    if (!scratch->detours && lw_job_stop_code(scratch->job) == LW_E_NONE) {
        scratch->detours = survey(scratch);
    }
    uint32_t place = lw_place_of(layout, state, villager);
    int count = scratch->detours && place < LW_PLACE_LEFT ? scratch->detours->channel_count : 0;
    for (int channel = 0; channel < count; channel++) {
        int map = 2 * channel + (int)lw_field_get(state, layout->channels[channel].bit);
        uint32_t steps = scratch->detours->steps[map * layout->width * layout->height +
                                                 lw_cell_index(layout, lw_unpack_cell(place))];
        most = LW_MAX(most, steps);
    }
    return most;
}
