/* Places every tile and actor, joins pairs, and lets each piece set itself up. */
#include "rules/builtin.h"
#include "rules/load/load.h"
#include "rules/registry.h"

static const lw_mould *mould_of(const lw_setup *setup, const lw_piece *piece) {
    return &setup->moulds[piece->number];
}

static bool needs_own_part(const lw_mould *mould) {
    const lw_kind *kind = mould->part.kind;
    return mould->pair || kind->setup || kind->variant || kind->blocks || kind->enter ||
           kind->leave || kind->harm || kind->carry || kind->leads_to;
}

/* A cell's pieces by layer. Floor does nothing, so an item on it stands in for it. */
typedef struct layered {
    const lw_piece *tile, *item, *actor;
} layered;

static layered layers_of(lw_stack stack) {
    const lw_piece *on[LW_LAYERS] = {NULL};
    for (int i = 0; i < stack.count; i++) {
        on[stack.pieces[i]->layer] = stack.pieces[i];
    }
    if (on[LW_ITEM_LAYER] && on[LW_TILE_LAYER]->kind == &lw_floor_kind) {
        return (layered){on[LW_ITEM_LAYER], NULL, on[LW_ACTOR_LAYER]};
    }
    return (layered){on[LW_TILE_LAYER], on[LW_ITEM_LAYER], on[LW_ACTOR_LAYER]};
}

static lw_status make_room(lw_setup *setup) {
    lw_level *level = setup->level;
    const lw_draft *draft = level->draft;
    size_t tiles = 1;
    size_t actors[LW_PLAYER + 1] = {0};
    for (size_t i = 1; i < draft->symbol_count; i++) {
        const lw_symbol *symbol = &draft->symbols[i];
        layered cell = layers_of(symbol->stack);
        if (symbol->uses && cell.item) {
            tiles += 2 * symbol->uses;
        } else if (symbol->uses) {
            tiles += needs_own_part(mould_of(setup, cell.tile)) ? symbol->uses : 1;
        }
        if (cell.actor) {
            actors[cell.actor->kind->role] += symbol->uses;
        }
    }
    for (int role = 0; role <= LW_PLAYER; role++) {
        level->role_start[role + 1] = level->role_start[role] + (int)actors[role];
    }
    int count = level->info.actor_count = level->role_start[LW_PLAYER + 1];
    int line = draft->map_line;
    if (count > LW_MAX_ACTORS) {
        return lw_fail_at(setup->error, LW_E_TOO_LARGE, line, line > 0,
                          "the map has %d actors; the most is %d", count, LW_MAX_ACTORS);
    }
    if (!actors[LW_PLAYER] && !setup->for_preview) {
        return lw_fail_at(setup->error, LW_E_MISSING, line, line > 0,
                          "the map has no player; put one '@' on it");
    }
    LW_LOAD_ARRAY(setup, level->tiles, tiles);
    LW_LOAD_ARRAY(setup, level->actors, count);
    LW_LOAD_ARRAY(setup, level->grid, draft->width * draft->height);
    level->tile_count = 1;
    return LW_OK;
}

static uint32_t place_tile(lw_setup *setup, const lw_piece *piece, lw_cell cell, bool is_stacked) {
    lw_level *level = setup->level;
    lw_mould *mould = &setup->moulds[piece->number];
    if (mould->shared_tile && !is_stacked) {
        return mould->shared_tile;
    }
    uint32_t index = (uint32_t)level->tile_count++;
    level->tiles[index] = (lw_tile){.part = mould->part, .held_channel = -1, .mark = mould->mark};
    level->has_harm |= piece->kind->harm != NULL;
    level->has_carry |= piece->kind->carry != NULL;
    if (is_stacked || needs_own_part(mould)) {
        level->tiles[index].part.cell = cell;
    } else {
        mould->shared_tile = index;
    }
    return index;
}

static lw_status place_item(lw_setup *setup, lw_tile *tile, const lw_piece *item, lw_cell cell) {
    const lw_kind *kind = item->kind;
    bool acts_as_tile = kind->flags & (LW_SOLID | LW_WAY_OUT) || kind->blocks || kind->harm ||
                        kind->carry || kind->leads_to;
    if (acts_as_tile && !setup->for_preview) {
        return lw_blame_cell(setup, cell,
                             lw_fail(setup->error, LW_E_UNSUPPORTED,
                                     "'%s' acts as a tile does, so it can lie only on floor",
                                     kind->name));
    }
    /* Distances are bounded by the tiles alone. */
    if (!(kind->flags & LW_SHORT_RANGE)) {
        setup->level->promises &= ~(unsigned)LW_MOVES_NO_OTHERS;
    }
    tile->item = &setup->level->tiles[place_tile(setup, item, cell, true)];
    return LW_OK;
}

static lw_status place_all(lw_setup *setup) {
    lw_level *level = setup->level;
    const lw_draft *draft = level->draft;
    int placed[LW_PLAYER + 1] = {0};
    for (int y = 0, index = 0; y < draft->height; y++) {
        for (int x = 0; x < draft->width; x++, index++) {
            lw_cell cell = lw_cell_at(x, y);
            layered pieces = layers_of(lw_draft_stack(draft, cell));
            if (pieces.tile) {
                level->grid[index] = place_tile(setup, pieces.tile, cell, pieces.item != NULL);
            }
            if (pieces.item) {
                LW_TRY(place_item(setup, &level->tiles[level->grid[index]], pieces.item, cell));
            }
            if (pieces.actor) {
                const lw_mould *mould = mould_of(setup, pieces.actor);
                lw_role role = pieces.actor->kind->role;
                lw_actor *actor = &level->actors[level->role_start[role] + placed[role]++];
                *actor = (lw_actor){.part = mould->part, .mark = mould->mark};
                actor->part.cell = cell;
            }
        }
    }
    return LW_OK;
}

/* Tiles and then actors, from 1. */
static lw_part *part_at(lw_level *level, size_t index) {
    if (index < level->tile_count) {
        return &level->tiles[index].part;
    }
    index -= level->tile_count;
    return index < (size_t)level->info.actor_count ? &level->actors[index].part : NULL;
}

static lw_status refuse_pair(const lw_setup *setup, const lw_part *part, const char *problem) {
    const lw_draft *draft = setup->level->draft;
    const lw_piece *piece =
        lw_draft_piece_on(draft, part->cell, lw_registry_layer_of(draft->registry, part->kind));
    return lw_blame_cell(setup, part->cell,
                         lw_fail(setup->error, LW_E_BAD_VALUE,
                                 "the %s '%s' at %d,%d %s; each pair needs exactly two",
                                 part->kind->name, mould_of(setup, piece)->pair, part->cell.x,
                                 part->cell.y, problem));
}

static lw_status join_pairs(lw_setup *setup) {
    lw_level *level = setup->level;
    size_t most_pairs = level->draft->piece_count * LW_MAX_OPTIONS;
    lw_part **first = NULL;
    lw_part *part;
    for (size_t i = 1; (part = part_at(level, i)) != NULL; i++) {
        int option = lw_kind_option_of_type(part->kind, LW_OPTION_PAIR);
        if (option < 0) {
            continue;
        }
        if (!first) {
            LW_LOAD_ARRAY(setup, first, most_pairs);
        }
        lw_part **twin = &first[part->option[option]];
        if (!*twin) {
            *twin = part;
        } else if (lw_same_cell((*twin)->partner, LW_NOWHERE)) {
            (*twin)->partner = part->cell;
            part->partner = (*twin)->cell;
        } else if (!setup->for_preview) {
            return refuse_pair(setup, part, "is a third of its pair");
        }
    }
    for (size_t i = 0; first && !setup->for_preview && i < most_pairs; i++) {
        if (first[i] && lw_same_cell(first[i]->partner, LW_NOWHERE)) {
            return refuse_pair(setup, first[i], "has no twin");
        }
    }
    return LW_OK;
}

lw_status lw_load_map(lw_setup *setup) {
    lw_level *level = setup->level;
    LW_TRY(make_room(setup));
    LW_TRY(place_all(setup));
    if (lw_level_count_role(level, LW_PLAYER) > 1 && !setup->for_preview) {
        const lw_actor *players = &level->actors[level->role_start[LW_PLAYER]];
        lw_cell second = players[1].part.cell;
        return lw_blame_cell(setup, second,
                             lw_fail(setup->error, LW_E_DUPLICATE,
                                     "a second player at %d,%d; remove it or the one at %d,%d",
                                     second.x, second.y, players->part.cell.x,
                                     players->part.cell.y));
    }
    LW_TRY(join_pairs(setup));
    lw_part *part;
    for (size_t i = 1; setup->status == LW_OK && (part = part_at(level, i)) != NULL; i++) {
        if (part->kind->setup) {
            part->kind->setup(setup, part);
        }
    }
    return setup->status;
}
