/* A level as the searches see it. */
#include "rules/level_model.h"

#include "base/hash.h"
#include "rules/context.h"
#include "rules/load/load.h"
#include "rules/navigation/distance_bound.h"
#include "rules/navigation/level_graph.h"
#include "rules/phases.h"

#include <string.h>

/* Only carrying goes by the order of objects, so without it like objects can swap places. */
static void sort_objects(const lw_level *level, uint32_t *state) {
    for (int a = level->role_start[LW_OBJECT]; a < level->role_start[LW_VILLAGER]; a++) {
        const lw_actor *first = &level->actors[a];
        if (first->anchored || !(first->part.kind->flags & LW_INTERCHANGEABLE)) {
            continue;
        }
        for (int b = a + 1; b < level->role_start[LW_VILLAGER]; b++) {
            const lw_actor *second = &level->actors[b];
            uint32_t place = state[second->place_word];
            if (second->part.kind == first->part.kind && !second->anchored &&
                place < state[first->place_word]) {
                state[second->place_word] = state[first->place_word];
                state[first->place_word] = place;
            }
        }
    }
}

static lw_step step_of(lw_outcome outcome) {
    if (outcome == LW_UNFINISHED) {
        return LW_STEP_GOES_ON;
    }
    if (outcome == LW_CUT_SHORT) {
        return LW_STEP_STOPPED;
    }
    return outcome == LW_WON ? LW_STEP_WON : LW_STEP_LOST;
}

lw_step lw_search_step(lw_world *world, const lw_action *action) {
    lw_outcome outcome = lw_play_phases(world, action);
    if (outcome == LW_UNFINISHED && !world->level->has_carry) {
        sort_objects(world->level, world->state);
    }
    return step_of(outcome);
}

static lw_step step(void *opened, void *state, int command) {
    lw_context *context = opened;
    lw_world world = {.level = context->level, .state = state, .context = context};
    return lw_search_step(&world, &context->level->actions[command]);
}

/* A death is the same wherever it happens, and so is a channel's change. Objects have no identity.
 */
static uint64_t beat_of(const lw_level *level, const lw_event *event) {
    bool is_placeless = event->type == LW_EVENT_DEATH || event->type == LW_EVENT_WOUND ||
                        event->type == LW_EVENT_CHANNEL || event->type == LW_EVENT_LEAVES;
    const lw_part *actor = lw_level_actor(level, event->actor);
    const uint64_t facts[] = {
        event->type,
        actor && !(actor->kind->flags & LW_INTERCHANGEABLE) ? (uint64_t)event->actor + 1 : 0,
        is_placeless ? 0 : (uint64_t)lw_pack_cell(event->from) << 32 | lw_pack_cell(event->to),
        (uint64_t)event->direction,
        (uint64_t)event->value,
        event->name ? lw_hash(event->name, strlen(event->name)) : 0,
    };
    return lw_hash(facts, sizeof facts);
}

static lw_step narrate(void *opened, void *state, int command, const uint64_t **beats,
                       size_t *beat_count) {
    lw_context *context = opened;
    lw_events *events = &context->story_events;
    lw_world world = {
        .level = context->level, .state = state, .context = context, .events = events};
    events->count = 0;
    *beat_count = 0;
    lw_step result = lw_search_step(&world, &context->level->actions[command]);
    if (!LW_JOB_RESERVE(context->job, context->beats, context->beat_capacity, events->count)) {
        return LW_STEP_STOPPED;
    }
    for (size_t i = 0; i < events->count; i++) {
        if (events->items[i].matters) {
            context->beats[(*beat_count)++] = beat_of(context->level, &events->items[i]);
        }
    }
    *beats = context->beats;
    return result;
}

static lw_step play(void *opened, void *state, int command, lw_events *events) {
    lw_context *context = opened;
    lw_world world = {.level = context->level,
                      .state = state,
                      .context = context,
                      .events = events,
                      .keeps_moods = true};
    return step_of(lw_play_phases(&world, &context->level->actions[command]));
}

static void simplify(void *opened, void *state) {
    const lw_level *level = ((const lw_context *)opened)->level;
    for (int i = level->role_start[LW_VILLAGER]; i < level->role_start[LW_PLAYER]; i++) {
        lw_field_set(state, level->actors[i].mood, LW_MOOD_UNDECIDED);
    }
    if (!level->has_carry) {
        sort_objects(level, state);
    }
}

static lw_cell player_cell(void *opened, const void *state) {
    const lw_level *level = ((const lw_context *)opened)->level;
    return lw_unpack_cell(lw_place_of(level, state, lw_player_of(level)));
}

static uint32_t estimate(void *context, const void *state) {
    return lw_estimate_win(context, state);
}

static void *open_context(void *level, lw_job *job) {
    return lw_context_create(level, job);
}

static void close_context(void *context) {
    lw_context_destroy(context);
}

/* The model's command that does an action's work in a frame, added if there is none. */
static int command_in_frame(lw_level *level, lw_action action, int frame) {
    action.turn = 0;
    if (action.direction != LW_NO_DIRECTION) {
        action.direction = (action.direction + frame) & 3;
    }
    for (int i = 0; i < level->model.command_count; i++) {
        const lw_action *known = &level->actions[i];
        if (known->kind->run == action.kind->run && known->direction == action.direction &&
            !known->turn) {
            return i;
        }
    }
    int added = level->model.command_count++;
    level->actions[added] = action;
    level->commands[added] =
        (lw_model_command){.name = action.kind->name, .in_frame = {added, added, added, added}};
    return added;
}

lw_status lw_load_model(lw_setup *setup) {
    lw_level *level = setup->level;
    const lw_level_info *info = &level->info;
    LW_LOAD_ARRAY(setup, level->actions, info->palette_size * 5);
    LW_LOAD_ARRAY(setup, level->commands, info->palette_size * 5);
    level->model = (lw_model){
        .rules = level,
        .state_size = info->state_size,
        .start = level->start,
        .commands = level->commands,
        .palette_size = info->palette_size,
        .command_count = info->palette_size,
        .has_budget = info->budget != LW_UNLIMITED,
        .has_tick_limit = info->ticks != LW_UNLIMITED,
        .budget = info->budget,
        .ticks = info->ticks,
        .step = step,
        .open = open_context,
        .close = close_context,
        .thread_safe = true,
        .has_frames = level->promises & LW_IGNORES_ROTATION,
        .cell = player_cell,
        .estimate = estimate,
        .graph = lw_level_graph,
        .narrate = narrate,
        .play = play,
        .simplify = simplify,
    };
    for (int i = 0; i < info->palette_size; i++) {
        const lw_kind *kind = info->palette[i].kind;
        level->actions[i] = lw_action_of(kind);
        level->commands[i] = (lw_model_command){.name = kind->name,
                                                .cost = info->palette[i].cost,
                                                .idle = !kind->run && !kind->turn,
                                                .turn = kind->turn};
    }
    for (int i = 0; level->model.has_frames && i < info->palette_size; i++) {
        for (int frame = 0; frame < 4; frame++) {
            level->commands[i].in_frame[frame] = command_in_frame(level, level->actions[i], frame);
        }
    }
    return LW_OK;
}
