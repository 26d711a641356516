/* A level as the searches see it. */
#include "model/story.h"
#include "rules/load/setup.h"
#include "rules/navigation/crowd.h"
#include "rules/navigation/distance_bound.h"
#include "rules/navigation/fixed_graph.h"
#include "rules/phases.h"
#include "rules/scratch.h"
#include "rules/search_step.h"
#include "rules/shortcuts/bound.h"
#include "rules/shortcuts/landmarks.h"
#include "rules/shortcuts/long_moves.h"

static lw_step step(void *opened, void *state, int command) {
    lw_scratch *scratch = opened;
    lw_world world = {.layout = scratch->layout, .state = state, .scratch = scratch};
    return lw_search_step(&world, &scratch->layout->actions[command]);
}

static lw_step narrate(void *opened, void *state, int command, const uint64_t **beats,
                       size_t *beat_count) {
    lw_scratch *scratch = opened;
    lw_events *events = &scratch->story_events;
    lw_world world = {
        .layout = scratch->layout, .state = state, .scratch = scratch, .events = events};
    events->count = 0;
    *beat_count = 0;
    lw_step result = lw_search_step(&world, &scratch->layout->actions[command]);
    if (!LW_JOB_RESERVE(scratch->job, scratch->beats, scratch->beat_capacity, events->count)) {
        return LW_STEP_STOPPED;
    }
    *beat_count = lw_story_beats(events->items, events->count, scratch->beats);
    *beats = scratch->beats;
    return result;
}

static lw_step play(void *opened, void *state, int command, lw_events *events) {
    lw_scratch *scratch = opened;
    lw_world world = {.layout = scratch->layout,
                      .state = state,
                      .scratch = scratch,
                      .events = events,
                      .keeps_moods = true};
    return lw_step_of(lw_play_phases(&world, &scratch->layout->actions[command]));
}

static void simplify(void *opened, void *state) {
    const lw_layout *layout = ((const lw_scratch *)opened)->layout;
    for (int i = layout->role_start[LW_VILLAGER]; i < layout->role_start[LW_PLAYER]; i++) {
        lw_field_set(state, layout->actors[i].mood, LW_MOOD_UNDECIDED);
    }
    if (!layout->has_carry) {
        lw_sort_objects(layout, state);
    }
}

static lw_cell player_cell(void *opened, const void *state) {
    const lw_layout *layout = ((const lw_scratch *)opened)->layout;
    return lw_unpack_cell(lw_place_of(layout, state, lw_player_of(layout)));
}

static uint32_t estimate(void *scratch, const void *state) {
    return lw_estimate_win(scratch, state);
}

static void *open_context(void *layout, lw_job *job) {
    return lw_scratch_create(layout, job);
}

static void close_context(void *scratch) {
    lw_scratch_destroy(scratch);
}

/* The model's command that does an action's work in a frame, added if there is none. A turn that
 * depends on paint is no part of the frame: it turns the facing in the state, as turntables do. */
static int command_in_frame(lw_layout *layout, lw_action action, int frame) {
    action.turn = action.colour ? action.turn : 0;
    if (action.direction != LW_NO_DIRECTION) {
        action.direction = (action.direction + frame) & 3;
    }
    for (int i = 0; i < layout->model->command_count; i++) {
        const lw_action *known = &layout->actions[i];
        if (known->kind->run == action.kind->run && known->direction == action.direction &&
            known->turn == action.turn && known->colour == action.colour) {
            return i;
        }
    }
    int added = layout->model->command_count++;
    layout->actions[added] = action;
    layout->commands[added] =
        (lw_model_command){.name = action.kind->name, .in_frame = {added, added, added, added}};
    return added;
}

lw_status lw_make_model(lw_setup *setup) {
    lw_layout *layout = setup->layout;
    const lw_level_info *info = layout->info;
    lw_model *model = layout->model;
    LW_LOAD_ARRAY(setup, layout->actions, info->palette_size * 5);
    LW_LOAD_ARRAY(setup, layout->commands, info->palette_size * 5);
    layout->crowd_only_obstructs = lw_count_villagers(layout) && lw_crowd_only_obstructs(layout);
    model->commands = layout->commands;
    model->palette_size = model->command_count = info->palette_size;
    model->step = step;
    model->open = open_context;
    model->close = close_context;
    model->thread_safe = true;
    model->has_frames = layout->promises & LW_IGNORES_ROTATION;
    model->cell = player_cell;
    model->estimate = estimate;
    model->bound = lw_bound_win;
    model->explain = lw_explain_dead_end;
    model->abridge = lw_abridge_level;
    model->graph = lw_layout_graph;
    model->must_enter = lw_must_enter;
    model->narrate = narrate;
    model->commute = lw_beats_commute;
    model->play = play;
    model->simplify = simplify;
    for (int i = 0; i < info->palette_size; i++) {
        const lw_kind *kind = info->palette[i].kind;
        layout->actions[i] = lw_action_of(kind);
        layout->actions[i].colour = lw_colour_number(layout, info->palette[i].colour);
        layout->commands[i] =
            (lw_model_command){.name = info->palette[i].name,
                               .cost = info->palette[i].cost,
                               .idle = !kind->run && !kind->turn,
                               .turn = layout->actions[i].colour ? 0 : kind->turn};
    }
    for (int i = 0; layout->model->has_frames && i < info->palette_size; i++) {
        for (int frame = 0; frame < 4; frame++) {
            layout->commands[i].in_frame[frame] =
                command_in_frame(layout, layout->actions[i], frame);
        }
    }
    return LW_OK;
}
