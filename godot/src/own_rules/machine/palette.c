#include "own_rules/machine/palette.h"

#include "loopwright/level.h"
#include "own_rules/script/script.h"

#include <string.h>

int gd_palette_find(const gd_palette *palette, gd_value name) {
    const char *text = gd_to_chars(name);
    for (int i = 0; i < palette->count; i++) {
        if (strcmp(palette->commands[i].name, text) == 0) {
            return i;
        }
    }
    return -1;
}

static lw_status add(gd_palette *palette, const char *name, int cost, lw_error *error) {
    int index = palette->count++;
    palette->commands[index] =
        (lw_model_command){.name = lw_arena_text(&palette->arena, name, strlen(name)),
                           .cost = cost,
                           .in_frame = {index, index, index, index}};
    gd_keep(&palette->names[index], *name ? gd_name(name) : GD_NIL);
    return palette->commands[index].name ? LW_OK : lw_fail_memory(error);
}

static bool is_text(gd_value value) {
    return gd_type_of(value) == GD_TYPE(STRING) || gd_type_of(value) == GD_TYPE(STRING_NAME);
}

static lw_status read_commands(gd_palette *palette, gd_value rules, lw_error *error) {
    gd_value listed;
    LW_TRY(gd_script_ask(rules, "_commands", &listed, error));
    bool has_costs = gd_type_of(listed) == GD_TYPE(DICTIONARY);
    gd_value names = has_costs ? gd_ask(listed, "keys") : listed;
    int64_t count = gd_size(names);
    if (count < 1 || count > LW_MAX_PALETTE) {
        return lw_fail(error, LW_E_RULES,
                       "the rules need _commands() to return 1 to %d names, as an Array or as a "
                       "Dictionary of their costs",
                       LW_MAX_PALETTE);
    }
    for (; palette->size < count; palette->size++) {
        gd_value name = gd_at(names, palette->size);
        gd_value cost = has_costs ? gd_get(listed, name) : gd_int(1);
        if (!is_text(name) || !*gd_to_chars(name) || gd_palette_find(palette, name) >= 0) {
            return lw_fail(error, LW_E_RULES, "_commands(): '%s' is not a name, or is given twice",
                           gd_to_chars(name));
        }
        if (gd_type_of(cost) != GD_TYPE(INT) || (uint64_t)gd_to_int(cost) > LW_MAX_COST) {
            return lw_fail(error, LW_E_RULES,
                           "_commands(): the cost of '%s' must be an int from 0 to %d",
                           gd_to_chars(name), LW_MAX_COST);
        }
        LW_TRY(add(palette, gd_to_chars(name), (int)gd_to_int(cost), error));
    }
    return LW_OK;
}

static lw_status read_compass(gd_palette *palette, gd_value rules, lw_error *error) {
    gd_value compass = gd_parse("[\"up\", \"right\", \"down\", \"left\"]");
    if (gd_script_has(rules, "_compass")) {
        LW_TRY(gd_script_ask(rules, "_compass", &compass, error));
    }
    int64_t count = gd_size(compass);
    for (int64_t i = 0; i < count; i++) {
        int command = gd_palette_find(palette, gd_at(compass, i));
        if (command < 0 || count % 4) {
            return lw_fail(error, LW_E_RULES,
                           "rules with _turns() need the commands up, right, down and left, or a "
                           "_compass() that lists theirs in clockwise fours");
        }
        for (int frame = 0; frame < 4; frame++) {
            palette->commands[command].in_frame[frame] =
                gd_palette_find(palette, gd_at(compass, i - i % 4 + (i + frame) % 4));
        }
    }
    return LW_OK;
}

/* Every turn does the work of the command `rest`, which may be outside the palette or have no name.
 */
static lw_status assign_rest(gd_palette *palette, gd_value rest, lw_error *error) {
    int index = gd_palette_find(palette, rest);
    if (index < 0) {
        index = palette->count;
        LW_TRY(add(palette, gd_to_chars(rest), 0, error));
    }
    palette->commands[index].idle = true;
    for (int command = 0; command < palette->size; command++) {
        for (int frame = 0; palette->commands[command].turn && frame < 4; frame++) {
            palette->commands[command].in_frame[frame] = index;
        }
    }
    return LW_OK;
}

lw_status gd_palette_read(gd_palette *palette, gd_value rules, lw_error *error) {
    LW_TRY(read_commands(palette, rules, error));
    gd_value turns, rest = gd_text("");
    LW_TRY(gd_script_ask(rules, "_turns", &turns, error));
    gd_value names = gd_ask(turns, "keys");
    for (int64_t i = 0; i < gd_size(names); i++) {
        gd_value name = gd_at(names, i), quarters = gd_get(turns, name);
        int command = gd_palette_find(palette, name), turn = (int)(gd_to_int(quarters) & 3);
        if (gd_type_of(quarters) != GD_TYPE(INT) || (turn && command < 0)) {
            return lw_fail(
                error, LW_E_RULES,
                "_turns(): '%s' must be one of _commands(), with an int of quarter turns",
                gd_to_chars(name));
        }
        if (turn) {
            palette->commands[command].turn = turn;
            palette->has_turns = true;
        } else {
            rest = name;
        }
    }
    if (!palette->has_turns) {
        return LW_OK;
    }
    LW_TRY(read_compass(palette, rules, error));
    return assign_rest(palette, rest, error);
}

void gd_palette_release(gd_palette *palette) {
    for (int i = 0; i < palette->count; i++) {
        gd_keep(&palette->names[i], GD_NIL);
    }
    lw_arena_release(&palette->arena);
}
