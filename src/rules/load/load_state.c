/* Lays out a level's state, and makes its start. */
#include "rules/load/load.h"
#include "rules/registry.h"
#include "rules/world_data.h"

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
    lw_level *level = setup->level;
    int index = lw_counter_named(level, name);
    if (index < 0) {
        if (level->info.counter_count == LW_MAX_COUNTERS) {
            setup->status = lw_fail(setup->error, LW_E_TOO_LARGE, "a level has at most %d counters",
                                    LW_MAX_COUNTERS);
            return (lw_field){0};
        }
        index = level->info.counter_count++;
        level->counters[index] =
            (lw_counter){.name = name, .field = lw_setup_bits(setup, COUNTER_BITS)};
    }
    level->counters[index].start += amount;
    return level->counters[index].field;
}

void lw_setup_hold(lw_setup *setup, const lw_part *tile, int channel) {
    lw_level *level = setup->level;
    if (channel < 0 || channel >= level->info.channel_count || tile->kind->category == LW_ACTOR) {
        setup->status = lw_fail(setup->error, LW_E_RULES, "'%s' cannot hold channel %d",
                                tile->kind->name, channel);
        return;
    }
    level->tiles[level->grid[lw_cell_index(level, tile->cell)]].held_channel = channel;
    level->channels[channel].can_be_held = true;
}

static bool can_be_anchored(const lw_level *level, const lw_part *actor) {
    const lw_kind *kind = actor->kind;
    const lw_tile *tile = lw_tile_at(level, actor->cell);
    return level->promises & LW_MOVES_NO_OTHERS && kind->role <= LW_OBJECT && !kind->act &&
           !kind->push && !kind->hit && !tile->part.kind->harm && !tile->part.kind->carry &&
           tile->held_channel < 0;
}

static void lay_out_actor(lw_setup *setup, int index) {
    lw_level *level = setup->level;
    lw_actor *actor = &level->actors[index];
    const lw_kind *kind = actor->part.kind;
    actor->anchored = can_be_anchored(level, &actor->part);
    if (actor->anchored) {
        actor->gone = lw_setup_bits(setup, 1);
        level->anchors[lw_cell_index(level, actor->part.cell)] = (uint16_t)(index + 1);
    } else {
        actor->place_word = setup->word_count++;
        level->mobile[level->mobile_count++] = index;
    }
    if (kind->act) {
        level->acting[level->acting_count++] = index;
    }
    if (kind->role == LW_PLAYER || lw_kind_option_of_type(kind, LW_OPTION_DIRECTION) >= 0) {
        actor->facing = lw_setup_bits(setup, 2);
    }
    if (kind->role == LW_VILLAGER) {
        actor->mood = lw_setup_bits(setup, 2);
    }
}

lw_status lw_load_state(lw_setup *setup) {
    lw_level *level = setup->level;
    lw_level_info *info = &level->info;
    LW_LOAD_ARRAY(setup, level->anchors, info->width * info->height);
    LW_LOAD_ARRAY(setup, level->mobile, info->actor_count);
    LW_LOAD_ARRAY(setup, level->acting, info->actor_count);
    for (int i = 0; i < info->actor_count; i++) {
        lay_out_actor(setup, i);
    }
    /* Whole 8-byte units hash and compare fastest. */
    size_t words = LW_MAX(setup->word_count + setup->word_count % 2, 2U);
    info->state_size = words * sizeof *level->start;
    LW_LOAD_ARRAY(setup, level->start, words);
    for (int i = 0; i < info->actor_count; i++) {
        const lw_actor *actor = &level->actors[i];
        int facing = lw_kind_option_of_type(actor->part.kind, LW_OPTION_DIRECTION);
        if (facing >= 0) {
            lw_field_set(level->start, actor->facing, (uint32_t)actor->part.option[facing]);
        }
        if (!actor->anchored) {
            level->start[actor->place_word] = lw_pack_cell(actor->part.cell);
        }
    }
    for (int i = 0; i < info->counter_count; i++) {
        lw_field_set(level->start, level->counters[i].field, level->counters[i].start);
    }
    return LW_OK;
}
