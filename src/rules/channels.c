#include "rules/scratch.h"

bool lw_world_channel_bit(const lw_world *world, int channel) {
    return lw_field_get(world->state, world->layout->channels[channel].bit);
}

static bool is_held(const lw_world *world, int channel) {
    const lw_layout *layout = world->layout;
    for (int i = 0; i < layout->mobile_count; i++) {
        uint32_t place = world->state[layout->actors[layout->mobile[i]].place_word];
        const lw_tile *tile = lw_tile_at(layout, lw_unpack_cell(place));
        if (tile && tile->held_channel == channel) {
            return true;
        }
    }
    return false;
}

bool lw_world_channel(const lw_world *world, int channel) {
    bool held = world->layout->channels[channel].can_be_held && is_held(world, channel);
    return lw_world_channel_bit(world, channel) != held;
}

static void note_channel(lw_world *world, int channel, lw_cell cell, const lw_kind *cause) {
    bool active = lw_world_channel(world, channel);
    if (world->scratch->shown_channels[channel] != active) {
        world->scratch->shown_channels[channel] = active;
        lw_event event = lw_actor_event(LW_EVENT_CHANNEL, LW_NOBODY, cell);
        event.name = world->layout->channels[channel].name;
        event.value = active;
        event.cause = cause;
        event.matters = true;
        lw_world_emit(world, &event);
    }
}

void lw_world_set_channel_bit(lw_world *world, int channel, bool on, lw_cell cause) {
    lw_field_set(world->state, world->layout->channels[channel].bit, on);
    if (world->events) {
        note_channel(world, channel, cause, world->cause);
    }
}

void lw_note_hold(lw_world *world, lw_cell cell) {
    const lw_tile *tile = world->events ? lw_tile_at(world->layout, cell) : NULL;
    if (tile && tile->held_channel >= 0) {
        note_channel(world, tile->held_channel, cell, tile->part.kind);
    }
}
