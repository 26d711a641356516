/* How a level's states look, with the defaults for what its rules do not say. */
#include "base/hash.h"
#include "level/level_data.h"
#include "level/registry.h"

/* A model that opens a context cannot be asked for its cell without one. */
static bool follows_hero(const lw_level *level) {
    return level->hero && !level->built.open;
}

static lw_look drafted_look(const lw_level *level, const void *state, lw_cell cell, int layer) {
    const lw_piece *piece = lw_draft_piece_on(level->draft, cell, layer);
    if (follows_hero(level) && layer == level->hero->layer) {
        if (lw_same_cell(cell, level->built.cell(level->built.rules, state))) {
            piece = level->hero;
        } else if (lw_same_cell(cell, level->hero_start)) {
            piece = NULL;
        }
    }
    lw_look look = lw_look_of(piece ? piece->kind : NULL, cell);
    int arrow = piece ? lw_kind_option_of_type(piece->kind, LW_OPTION_DIRECTION) : -1;
    look.direction = arrow < 0 ? LW_NO_DIRECTION : lw_direction_of_word(piece->option[arrow]);
    return look;
}

lw_look lw_state_piece(const lw_level *level, const void *state, lw_cell cell, int layer) {
    const lw_model *model = &level->built;
    if (!lw_level_contains(level, cell) || layer < 0 || layer >= level->info.layer_count) {
        return lw_look_of(NULL, cell);
    }
    return model->looks.piece ? model->looks.piece(model->rules, state, cell, layer)
                              : drafted_look(level, state, cell, layer);
}

lw_look lw_state_tile(const lw_level *level, const void *state, lw_cell cell) {
    lw_look look = lw_look_of(NULL, cell);
    for (int layer = level->info.layer_count - 1; layer >= 0 && !look.kind; layer--) {
        look = lw_state_piece(level, state, cell, layer);
    }
    return look;
}

bool lw_level_is_fixed(const lw_level *level, lw_cell cell, int layer) {
    const lw_model *model = &level->built;
    if (!lw_level_contains(level, cell) || layer < 0 || layer >= level->info.layer_count) {
        return true;
    }
    if (!model->looks.piece) {
        return !follows_hero(level) || layer != level->hero->layer;
    }
    return model->looks.is_fixed && model->looks.is_fixed(model->rules, cell, layer);
}

lw_look lw_state_actor(const lw_level *level, const void *state, int actor) {
    const lw_model *model = &level->built;
    return actor >= 0 && actor < level->info.actor_count && model->looks.actor
               ? model->looks.actor(model->rules, state, actor)
               : lw_look_of(NULL, LW_NOWHERE);
}

uint32_t lw_state_counter(const lw_level *level, const void *state, int counter) {
    const lw_model *model = &level->built;
    return lw_level_counter_name(level, counter) && model->looks.counter
               ? model->looks.counter(model->rules, state, counter)
               : 0;
}

bool lw_state_goal_met(const lw_level *level, const void *state, int goal) {
    const lw_model *model = &level->built;
    return goal >= 0 && goal < level->info.goal_count && model->looks.goal_met &&
           model->looks.goal_met(model->rules, state, level->info.goals[goal]);
}

int lw_aim_of(const lw_level *level, const void *state, const lw_kind *command) {
    const lw_model *model = &level->built;
    return model->looks.aim ? model->looks.aim(model->rules, state, command)
                            : lw_direction_of_word(command->name);
}

int lw_state_aim(const lw_level *level, const void *state, int command) {
    return command >= 0 && command < level->info.palette_size
               ? lw_aim_of(level, state, level->info.palette[command].kind)
               : LW_NO_DIRECTION;
}

uint64_t lw_state_hash(const lw_level *level, const void *state) {
    return lw_hash(state, level->info.state_size);
}
