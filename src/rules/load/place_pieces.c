/* Places every tile and actor, joins pairs, and lets each piece set itself up. */
#include "level/registry.h"
#include "rules/builtin.h"
#include "rules/load/setup.h"

static const lw_template *template_of(const lw_setup *setup, const lw_piece *piece) {
    return &setup->templates[piece->number];
}

static bool needs_own_part(const lw_template *template) {
    const lw_kind *kind = template->part.kind;
    return template->pair || kind->setup || kind->variant || kind->blocks || kind->enter ||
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
    lw_layout *layout = setup->layout;
    const lw_draft *draft = layout->draft;
    size_t tiles = 1;
    size_t actors[LW_PLAYER + 1] = {0};
    for (int symbol = 1; symbol < lw_draft_symbol_count(draft); symbol++) {
        size_t uses;
        layered cell = layers_of(lw_draft_symbol(draft, symbol, &uses));
        if (uses && cell.item) {
            tiles += 2 * uses;
        } else if (uses) {
            tiles += needs_own_part(template_of(setup, cell.tile)) ? uses : 1;
        }
        if (cell.actor) {
            actors[cell.actor->kind->role] += uses;
        }
    }
    for (int role = 0; role <= LW_PLAYER; role++) {
        layout->role_start[role + 1] = layout->role_start[role] + (int)actors[role];
    }
    int count = layout->actor_count = layout->role_start[LW_PLAYER + 1];
    if (count > LW_MAX_ACTORS) {
        return lw_blame_cell(setup, LW_NOWHERE,
                             lw_fail(setup->error, LW_E_TOO_LARGE,
                                     "the map has %d actors; the most is %d", count,
                                     LW_MAX_ACTORS));
    }
    if (!actors[LW_PLAYER] && !setup->for_preview) {
        return lw_blame_cell(
            setup, LW_NOWHERE,
            lw_fail(setup->error, LW_E_MISSING, "the map has no player; put one '@' on it"));
    }
    LW_LOAD_ARRAY(setup, layout->tiles, tiles);
    LW_LOAD_ARRAY(setup, layout->actors, count);
    LW_LOAD_ARRAY(setup, layout->grid, layout->width * layout->height);
    layout->tile_count = 1;
    return LW_OK;
}

static uint32_t place_tile(lw_setup *setup, const lw_piece *piece, lw_cell cell, bool is_stacked) {
    lw_layout *layout = setup->layout;
    lw_template *template = &setup->templates[piece->number];
    if (template->shared_tile && !is_stacked) {
        return template->shared_tile;
    }
    uint32_t index = (uint32_t)layout->tile_count++;
    layout->tiles[index] =
        (lw_tile){.part = template->part, .held_channel = -1, .mark = template->mark};
    layout->has_harm |= piece->kind->harm != NULL;
    layout->has_carry |= piece->kind->carry != NULL;
    if (is_stacked || needs_own_part(template)) {
        layout->tiles[index].part.cell = cell;
    } else {
        template->shared_tile = index;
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
        setup->layout->promises &= ~(unsigned)LW_MOVES_NO_OTHERS;
    }
    tile->item = &setup->layout->tiles[place_tile(setup, item, cell, true)];
    return LW_OK;
}

static lw_status place_all(lw_setup *setup) {
    lw_layout *layout = setup->layout;
    const lw_draft *draft = layout->draft;
    int placed[LW_PLAYER + 1] = {0};
    for (int y = 0, index = 0; y < layout->height; y++) {
        for (int x = 0; x < layout->width; x++, index++) {
            lw_cell cell = lw_cell_at(x, y);
            layered pieces = layers_of(lw_draft_stack(draft, cell));
            if (pieces.tile) {
                layout->grid[index] = place_tile(setup, pieces.tile, cell, pieces.item != NULL);
            }
            if (pieces.item) {
                LW_TRY(place_item(setup, &layout->tiles[layout->grid[index]], pieces.item, cell));
            }
            if (pieces.actor) {
                const lw_template *template = template_of(setup, pieces.actor);
                lw_role role = pieces.actor->kind->role;
                lw_actor *actor = &layout->actors[layout->role_start[role] + placed[role]++];
                *actor = (lw_actor){.part = template->part, .mark = template->mark};
                actor->part.cell = cell;
            }
        }
    }
    return LW_OK;
}

/* Tiles and then actors, from 1. */
static lw_part *part_at(lw_layout *layout, size_t index) {
    if (index < layout->tile_count) {
        return &layout->tiles[index].part;
    }
    index -= layout->tile_count;
    return index < (size_t)layout->actor_count ? &layout->actors[index].part : NULL;
}

static lw_status refuse_pair(const lw_setup *setup, const lw_part *part, const char *problem) {
    const lw_draft *draft = setup->layout->draft;
    const lw_piece *piece = lw_draft_piece_on(
        draft, part->cell, lw_registry_layer_of(lw_draft_registry(draft), part->kind));
    return lw_blame_cell(setup, part->cell,
                         lw_fail(setup->error, LW_E_BAD_VALUE,
                                 "the %s '%s' at %d,%d %s; each pair needs exactly two",
                                 part->kind->name, template_of(setup, piece)->pair, part->cell.x,
                                 part->cell.y, problem));
}

static lw_status join_pairs(lw_setup *setup) {
    lw_layout *layout = setup->layout;
    size_t most_pairs = (size_t)lw_draft_piece_count(layout->draft) * LW_MAX_OPTIONS;
    lw_part **first = NULL;
    lw_part *part;
    for (size_t i = 1; (part = part_at(layout, i)) != NULL; i++) {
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

lw_status lw_place_pieces(lw_setup *setup) {
    lw_layout *layout = setup->layout;
    LW_TRY(make_room(setup));
    LW_TRY(place_all(setup));
    if (lw_level_count_role(setup->level, LW_PLAYER) > 1 && !setup->for_preview) {
        const lw_actor *players = &layout->actors[layout->role_start[LW_PLAYER]];
        lw_cell second = players[1].part.cell;
        return lw_blame_cell(setup, second,
                             lw_fail(setup->error, LW_E_DUPLICATE,
                                     "a second player at %d,%d; remove it or the one at %d,%d",
                                     second.x, second.y, players->part.cell.x,
                                     players->part.cell.y));
    }
    LW_TRY(join_pairs(setup));
    lw_part *part;
    for (size_t i = 1; setup->status == LW_OK && (part = part_at(layout, i)) != NULL; i++) {
        if (part->kind->setup) {
            setup->setting_up = part->kind;
            part->kind->setup(setup, part);
        }
    }
    return setup->status;
}
