/* Lays out a level's state, and makes its start. */
#include "level/registry.h"
#include "rules/load/setup.h"
#include "rules/world_data.h"

#include <string.h>

enum { WORD_BITS = 32, COUNTER_BITS = 23 };
_Static_assert((LW_MAX_SIDE) * (LW_MAX_SIDE) < 1 << COUNTER_BITS, "a counter can count every cell");

const lw_level *lw_setup_level(const lw_setup *setup) {
    return setup->level;
}

lw_field lw_setup_bits(lw_setup *setup, int bits) {
    if (bits < 1 || bits > WORD_BITS) {
        setup->status = lw_fail(setup->error, LW_E_RULES, "a field has from 1 to 32 bits");
        return (lw_field){0};
    }
    if (setup->bits_left < (uint32_t)bits) {
        setup->open_word = setup->word_count++;
        setup->bits_left = WORD_BITS;
    }
    lw_field field = {.word = setup->open_word,
                      .mask = UINT32_MAX >> (WORD_BITS - bits),
                      .shift = (uint8_t)(WORD_BITS - setup->bits_left)};
    setup->bits_left -= (uint32_t)bits;
    return field;
}

lw_field lw_setup_counter(lw_setup *setup, const char *name, uint32_t amount) {
    lw_layout *layout = setup->layout;
    int index = 0;
    while (index < layout->counter_count && strcmp(layout->counter_names[index], name) != 0) {
        index++;
    }
    if (index == LW_MAX_COUNTERS) {
        setup->status = lw_fail(setup->error, LW_E_TOO_LARGE, "a level has at most %d counters",
                                LW_MAX_COUNTERS);
        return (lw_field){0};
    }
    if (index == layout->counter_count) {
        layout->counter_names[layout->counter_count++] = name;
        layout->counters[index] = lw_setup_bits(setup, COUNTER_BITS);
    }
    layout->counter_is_shared[index] |= !setup->setting_up->awaits;
    setup->counter_starts[index] += amount;
    return layout->counters[index];
}

void lw_setup_hold(lw_setup *setup, const lw_part *tile, int channel) {
    lw_layout *layout = setup->layout;
    if (channel < 0 || channel >= layout->channel_count || tile->kind->category == LW_ACTOR) {
        setup->status = lw_fail(setup->error, LW_E_RULES, "'%s' cannot hold channel %d",
                                tile->kind->name, channel);
        return;
    }
    layout->tiles[layout->grid[lw_cell_index(layout, tile->cell)]].held_channel = channel;
    layout->channels[channel].can_be_held = layout->has_holds = true;
}

static bool can_be_anchored(const lw_layout *layout, const lw_part *actor) {
    const lw_kind *kind = actor->kind;
    const lw_tile *tile = lw_tile_at(layout, actor->cell);
    return layout->promises & LW_MOVES_NO_OTHERS && kind->role <= LW_OBJECT && !kind->act &&
           !kind->push && !kind->hit && !tile->part.kind->harm && !tile->part.kind->carry &&
           tile->held_channel < 0;
}

static void lay_out_actor(lw_setup *setup, int index) {
    lw_layout *layout = setup->layout;
    lw_actor *actor = &layout->actors[index];
    const lw_kind *kind = actor->part.kind;
    actor->anchored = can_be_anchored(layout, &actor->part);
    if (actor->anchored) {
        actor->gone = lw_setup_bits(setup, 1);
        layout->anchors[lw_cell_index(layout, actor->part.cell)] = (uint16_t)(index + 1);
    } else {
        actor->place_word = setup->word_count++;
        layout->mobile[layout->mobile_count++] = index;
    }
    if (kind->act) {
        layout->acting[layout->acting_count++] = index;
    }
    if (kind->role == LW_PLAYER || lw_kind_option_of_type(kind, LW_OPTION_DIRECTION) >= 0) {
        actor->facing = lw_setup_bits(setup, 2);
    }
    if (kind->role == LW_VILLAGER) {
        actor->mood = lw_setup_bits(setup, 2);
    }
}

lw_status lw_lay_out_state(lw_setup *setup) {
    lw_layout *layout = setup->layout;
    LW_LOAD_ARRAY(setup, layout->anchors, layout->width * layout->height);
    LW_LOAD_ARRAY(setup, layout->mobile, layout->actor_count);
    LW_LOAD_ARRAY(setup, layout->acting, layout->actor_count);
    for (int i = 0; i < layout->actor_count; i++) {
        lay_out_actor(setup, i);
    }
    /* Whole 8-byte units hash and compare fastest. */
    size_t words = LW_MAX(setup->word_count + setup->word_count % 2, 2U);
    layout->state_size = words * sizeof *layout->start;
    LW_LOAD_ARRAY(setup, layout->start, words);
    for (int i = 0; i < layout->actor_count; i++) {
        const lw_actor *actor = &layout->actors[i];
        int facing = lw_kind_option_of_type(actor->part.kind, LW_OPTION_DIRECTION);
        if (facing >= 0) {
            lw_field_set(layout->start, actor->facing, (uint32_t)actor->part.option[facing]);
        }
        if (!actor->anchored) {
            layout->start[actor->place_word] = lw_pack_cell(actor->part.cell);
        }
    }
    for (int i = 0; i < layout->counter_count; i++) {
        lw_field_set(layout->start, layout->counters[i], setup->counter_starts[i]);
    }
    return LW_OK;
}
