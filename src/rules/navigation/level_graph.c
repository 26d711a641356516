#include "rules/navigation/level_graph.h"

#include "rules/builtin.h"

enum { MOST_SWITCHES = 64 };

uint64_t lw_graph_touches(void *context, lw_cell cell) {
    const lw_part *tile = &lw_tile_at(((lw_context *)context)->level, cell)->part;
    uint64_t switches = 0;
    for (int i = 0; i < LW_MAX_OPTIONS && tile->kind->options[i].name; i++) {
        if (tile->kind->options[i].type == LW_OPTION_CHANNEL) {
            switches |= (uint64_t)1 << tile->option[i];
        }
    }
    return switches;
}

void lw_graph_arrange(void *context, void *state, lw_cell cell, uint64_t switches) {
    const lw_level *level = ((lw_context *)context)->level;
    uint32_t *words = state;
    words[level->actors[lw_player_of(level)].place_word] = lw_pack_cell(cell);
    for (int channel = 0; channel < level->info.channel_count; channel++) {
        lw_field_set(words, level->channels[channel].bit, switches >> channel & 1);
    }
}

static bool is_timeless(const lw_level *level) {
    const unsigned promised = LW_SHORT_RANGE | LW_OWN_CHANNELS;
    bool fits = level->info.actor_count == 1 && !level->acting_count && !level->clock_count &&
                !level->has_harm && !level->has_carry && level->info.channel_count <= MOST_SWITCHES;
    for (size_t i = 1; fits && i < level->tile_count; i++) {
        const lw_tile *tile = &level->tiles[i];
        fits = (tile->part.kind->flags & promised) == promised && !tile->part.kind->leave &&
               tile->held_channel < 0 && !tile->item;
    }
    return fits;
}

uint8_t lw_ground_of(const lw_kind *kind) {
    if (kind->flags & LW_SOLID) {
        return LW_GROUND_CLOSED;
    }
    return kind->blocks || kind->enter || kind->flags & LW_WAY_OUT ? LW_GROUND_EVENTFUL
                                                                   : LW_GROUND_PLAIN;
}

bool lw_map_graph(lw_context *context, const uint32_t *state, lw_graph *graph) {
    const lw_level *level = context->level;
    size_t cells = (size_t)level->info.width * (size_t)level->info.height;
    if (!is_timeless(level) ||
        (!context->ground && !(context->ground = lw_job_alloc(context->job, cells, 1)))) {
        return false;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        uint32_t tile = level->grid[cell];
        context->ground[cell] =
            tile ? lw_ground_of(level->tiles[tile].part.kind) : LW_GROUND_CLOSED;
    }
    *graph = (lw_graph){.width = level->info.width,
                        .height = level->info.height,
                        .ground = context->ground,
                        .touches = lw_graph_touches,
                        .arrange = lw_graph_arrange};
    uint32_t facing = lw_field_get(state, level->actors[lw_player_of(level)].facing);
    for (int command = LW_UP; command <= LW_LEFT; command++) {
        graph->moves[(command + facing) & 3] = command;
    }
    for (int channel = 0; channel < level->info.channel_count; channel++) {
        graph->switches |= (uint64_t)lw_field_get(state, level->channels[channel].bit) << channel;
    }
    return true;
}

static bool is_won_only_at_exits(const lw_level *level) {
    bool at_exits = false;
    for (int i = 0; i < level->info.goal_count; i++) {
        const lw_kind *goal = level->info.goals[i];
        if (!(goal->flags & LW_OWN_CHANNELS)) {
            return false;
        }
        at_exits |= goal->flags & LW_WAY_OUT && goal->role == LW_PLAYER;
    }
    return at_exits;
}

/* Finds the palette's four plain moves. Its other commands must only wait, or turn in vain. */
static bool find_moves(const lw_level *level, int moves[4]) {
    unsigned found = 0;
    for (int command = 0; command < level->info.palette_size; command++) {
        const lw_action *action = &level->actions[command];
        if (action->kind->run == lw_up_kind.run && !action->turn &&
            action->direction != LW_NO_DIRECTION) {
            moves[action->direction] = command;
            found |= 1U << action->direction;
        } else if (action->kind->run || (action->turn && !level->model.has_frames)) {
            return false;
        }
    }
    return found == 0xf;
}

bool lw_level_graph(void *context, const void *state, lw_graph *graph) {
    const lw_level *level = ((lw_context *)context)->level;
    int moves[4];
    if (!is_won_only_at_exits(level) || !find_moves(level, moves) ||
        !lw_map_graph(context, state, graph)) {
        return false;
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        graph->moves[direction] = moves[graph->moves[direction]];
    }
    return true;
}
