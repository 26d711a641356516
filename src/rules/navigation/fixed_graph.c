#include "rules/navigation/fixed_graph.h"

#include "rules/builtin.h"

enum { MOST_SWITCHES = 64 };

uint64_t lw_channels_of(const lw_part *tile) {
    uint64_t switches = 0;
    for (int i = 0; i < LW_MAX_OPTIONS && tile->kind->options[i].name; i++) {
        if (tile->kind->options[i].type == LW_OPTION_CHANNEL) {
            switches |= (uint64_t)1 << tile->option[i];
        }
    }
    return switches;
}

uint64_t lw_graph_touches(void *scratch, lw_cell cell) {
    return lw_channels_of(lw_tile_part(((lw_scratch *)scratch)->layout, cell));
}

void lw_graph_arrange(void *scratch, void *state, lw_cell cell, uint64_t switches) {
    const lw_layout *layout = ((lw_scratch *)scratch)->layout;
    uint32_t *words = state;
    words[layout->actors[lw_player_of(layout)].place_word] = lw_pack_cell(cell);
    for (int channel = 0; channel < layout->channel_count; channel++) {
        lw_field_set(words, layout->channels[channel].bit, switches >> channel & 1);
    }
}

static bool is_timeless(const lw_layout *layout) {
    const unsigned promised = LW_SHORT_RANGE | LW_OWN_CHANNELS;
    bool fits = layout->actor_count == 1 && lw_time_does_nothing(layout) &&
                layout->channel_count <= MOST_SWITCHES;
    for (size_t i = 1; fits && i < layout->tile_count; i++) {
        const lw_tile *tile = &layout->tiles[i];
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

bool lw_map_graph(lw_scratch *scratch, const uint32_t *state, lw_graph *graph) {
    const lw_layout *layout = scratch->layout;
    size_t cells = (size_t)layout->width * (size_t)layout->height;
    if (!is_timeless(layout) ||
        (!scratch->ground && !(scratch->ground = lw_job_alloc(scratch->job, cells, 1)))) {
        return false;
    }
    for (size_t cell = 0; cell < cells; cell++) {
        uint32_t tile = layout->grid[cell];
        scratch->ground[cell] =
            tile ? lw_ground_of(layout->tiles[tile].part.kind) : LW_GROUND_CLOSED;
    }
    *graph = (lw_graph){.width = layout->width,
                        .height = layout->height,
                        .ground = scratch->ground,
                        .touches = lw_graph_touches,
                        .arrange = lw_graph_arrange};
    uint32_t facing = lw_field_get(state, layout->actors[lw_player_of(layout)].facing);
    for (int command = LW_UP; command <= LW_LEFT; command++) {
        graph->moves[(command + facing) & 3] = command;
    }
    for (int channel = 0; channel < layout->channel_count; channel++) {
        graph->switches |= (uint64_t)lw_field_get(state, layout->channels[channel].bit) << channel;
    }
    return true;
}

static bool is_won_only_at_exits(const lw_layout *layout) {
    for (int i = 0; i < layout->info->goal_count; i++) {
        const lw_kind *goal = layout->info->goals[i];
        if (!(goal->flags & LW_OWN_CHANNELS)) {
            return false;
        }
    }
    return lw_has_goal(layout, LW_WAY_OUT, LW_PLAYER);
}

bool lw_find_plain_moves(const lw_layout *layout, int moves[4]) {
    unsigned found = 0;
    for (int command = 0; command < layout->info->palette_size; command++) {
        const lw_action *action = &layout->actions[command];
        if (action->kind->run == lw_up_kind.run && !action->turn &&
            action->direction != LW_NO_DIRECTION) {
            moves[action->direction] = command;
            found |= 1U << action->direction;
        } else if (action->kind->run || (action->turn && !layout->model->has_frames)) {
            return false;
        }
    }
    return found == 0xf && !layout->has_conditions;
}

bool lw_layout_graph(void *scratch, const void *state, lw_graph *graph) {
    const lw_layout *layout = ((lw_scratch *)scratch)->layout;
    int moves[4];
    if (!is_won_only_at_exits(layout) || !lw_find_plain_moves(layout, moves) ||
        !lw_map_graph(scratch, state, graph)) {
        return false;
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        graph->moves[direction] = moves[graph->moves[direction]];
    }
    return true;
}
