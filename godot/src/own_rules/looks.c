#include "own_rules/looks.h"

#include "own_rules/host.h"

#include <string.h>

static size_t place_of(const lw_level_info *info, lw_cell cell, int layer) {
    return ((size_t)cell.y * (size_t)info->width + (size_t)cell.x) * (size_t)info->layer_count +
           (size_t)layer;
}

static size_t board_size(const lw_level_info *info) {
    return place_of(info, lw_cell_at(0, info->height), 0);
}

void gd_looks_forget(gd_looks *looks) {
    looks->boards[0].state = looks->boards[1].state = GD_NO_STATE;
}

gd_looks *gd_looks_create(gd_machine *machine, lw_level *level) {
    gd_looks *looks = lw_level_alloc(level, 1, sizeof *looks);
    if (!looks) {
        return NULL;
    }
    *looks = (gd_looks){.machine = machine, .level = level};
    gd_looks_forget(looks);
    for (size_t i = 0; i < LW_COUNT_OF(looks->boards); i++) {
        looks->boards[i].kinds =
            lw_level_alloc(level, board_size(lw_level_about(level)), sizeof(const lw_kind *));
    }
    return looks->boards[0].kinds && looks->boards[1].kinds ? looks : NULL;
}

static void fill_as_drafted(const lw_level *level, const lw_kind **kinds) {
    const lw_level_info *info = lw_level_about(level);
    memset(kinds, 0, board_size(info) * sizeof(const lw_kind *));
    for (int i = 0; i < info->width * info->height; i++) {
        lw_cell cell = lw_cell_at(i % info->width, i / info->width);
        lw_stack stack = lw_draft_stack(lw_level_draft(level), cell);
        for (int j = 0; j < stack.count; j++) {
            kinds[place_of(info, cell, stack.pieces[j]->layer)] = stack.pieces[j]->kind;
        }
    }
}

static lw_status place_kind(const lw_level *level, const lw_kind **kinds, gd_value name,
                            gd_value cells, lw_error *error) {
    const lw_level_info *info = lw_level_about(level);
    const lw_registry *registry = lw_draft_registry(lw_level_draft(level));
    const lw_kind *kind = lw_registry_find(registry, gd_to_chars(name));
    int layer = kind ? lw_registry_layer_of(registry, kind) : -1;
    if (layer < 0 || gd_type_of(cells) != GD_TYPE(ARRAY)) {
        return lw_fail(error, LW_E_RULES,
                       "_pieces(): '%.60s' must be a kind of piece, with an Array of its cells",
                       gd_to_chars(name));
    }
    const lw_kind *ground = lw_registry_find(registry, lw_registry_ruleset(registry)->ground);
    for (size_t i = (size_t)layer; i < board_size(info); i += (size_t)info->layer_count) {
        if (kinds[i] == kind) {
            kinds[i] = lw_registry_layer_of(registry, ground) == layer ? ground : NULL;
        }
    }
    for (int64_t i = 0, count = gd_size(cells); i < count; i++) {
        gd_value cell = gd_at(cells, i);
        if (gd_type_of(cell) != GD_TYPE(VECTOR2I) || !lw_level_contains(level, gd_to_cell(cell))) {
            return lw_fail(error, LW_E_RULES, "_pieces(): %.60s is not a Vector2i on the map",
                           gd_to_chars(cell));
        }
        kinds[place_of(info, gd_to_cell(cell), layer)] = kind;
    }
    return LW_OK;
}

static lw_status fill_latest(void *user, lw_error *error) {
    gd_looks *self = user;
    gd_machine *machine = self->machine;
    gd_board *board = &self->boards[self->latest];
    gd_value pieces;
    fill_as_drafted(self->level, board->kinds);
    LW_TRY(gd_machine_travel(machine, board->state, error));
    LW_TRY(gd_without_frames(gd_script_call(machine->object, gd_name("_pieces"),
                                            GD_LIST(gd_machine_state(machine, board->state)),
                                            &pieces, error),
                             error));
    gd_value names = gd_ask(pieces, "keys");
    for (int64_t i = 0; i < gd_size(names); i++) {
        gd_value name = gd_at(names, i);
        LW_TRY(place_kind(self->level, board->kinds, name, gd_get(pieces, name), error));
    }
    return LW_OK;
}

lw_look gd_looks_piece(gd_looks *looks, uint32_t state, lw_cell cell, int layer) {
    if (looks->boards[looks->latest].state != state) {
        looks->latest ^= 1;
    }
    gd_board *board = &looks->boards[looks->latest];
    if (board->state != state) {
        board->state = state;
        gd_host_call(fill_latest, looks);
    }
    lw_look look =
        lw_look_of(board->kinds[place_of(lw_level_about(looks->level), cell, layer)], cell);
    const lw_piece *drafted = lw_draft_piece_on(lw_level_draft(looks->level), cell, layer);
    /* What does not move keeps the direction that it was drafted with. */
    bool is_as_drafted = drafted && drafted->kind == look.kind && look.kind->category != LW_ACTOR;
    for (int i = 0; is_as_drafted && i < lw_kind_option_count(look.kind); i++) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            if (strcmp(drafted->option[i], lw_direction_name(direction)) == 0) {
                look.direction = direction;
            }
        }
    }
    return look;
}
