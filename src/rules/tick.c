#include "rules/context.h"
#include "rules/look.h"
#include "rules/navigation/forecast.h"
#include "rules/phases.h"

static void touch_tiles(lw_world *world, bool to_carry) {
    const lw_level *level = world->level;
    for (int i = 0; i < level->mobile_count; i++) {
        int actor = level->mobile[i];
        const lw_tile *tile =
            lw_tile_at(level, lw_unpack_cell(world->state[level->actors[actor].place_word]));
        const lw_kind *kind = tile ? tile->part.kind : NULL;
        if (kind && (to_carry ? kind->carry : kind->harm)) {
            world->cause = kind;
            (to_carry ? kind->carry : kind->harm)(world, &tile->part, actor);
        }
    }
}

void lw_tiles_act(lw_world *world) {
    world->phase = LW_PHASE_TILES;
    if (world->level->has_harm) {
        touch_tiles(world, false);
    }
    if (world->level->has_carry) {
        touch_tiles(world, true);
    }
}

void lw_enemies_act(lw_world *world) {
    const lw_level *level = world->level;
    world->phase = LW_PHASE_ENEMIES;
    for (int i = 0; i < level->acting_count; i++) {
        int actor = level->acting[i];
        if (lw_is_present(world, actor)) {
            const lw_part *part = &level->actors[actor].part;
            world->cause = part->kind;
            part->kind->act(world, part, actor);
        }
    }
}

static void note_mood(lw_world *world, int villager, lw_plan plan) {
    lw_field field = world->level->actors[villager].mood;
    lw_mood mood = plan.steps == LW_NEVER ? LW_MOOD_STUCK : LW_MOOD_WALKING;
    if (lw_field_get(world->state, field) != mood) {
        lw_field_set(world->state, field, mood);
        lw_event event = lw_actor_event(mood == LW_MOOD_STUCK ? LW_EVENT_STUCK : LW_EVENT_SETS_OFF,
                                        villager, lw_world_place(world, villager));
        event.value = mood == LW_MOOD_STUCK ? 0 : plan.steps;
        lw_world_emit(world, &event);
    }
}

void lw_villagers_act(lw_world *world, int end) {
    for (int villager = world->level->role_start[LW_VILLAGER]; villager < end; villager++) {
        if (world->failed || !lw_is_present(world, villager)) {
            continue;
        }
        lw_plan plan = lw_forecast(world, villager);
        world->cause = world->level->actors[villager].part.kind;
        if (world->keeps_moods) {
            note_mood(world, villager, plan);
        }
        if (plan.direction != LW_NO_DIRECTION) {
            lw_world_move(world, villager, plan.direction);
        }
    }
}

static void player_acts(lw_world *world, const lw_action *action) {
    int player = lw_player_of(world->level);
    int direction = action->direction;
    if (direction != LW_NO_DIRECTION) {
        direction += (int)lw_field_get(world->state, world->level->actors[player].facing);
        direction &= 3;
    }
    world->phase = LW_PHASE_PLAYER;
    world->cause = action->kind;
    if (world->events) {
        lw_event event = lw_actor_event(LW_EVENT_COMMAND, player, lw_world_place(world, player));
        event.name = action->kind->name;
        event.direction = direction;
        lw_world_emit(world, &event);
    }
    if (action->kind->run) {
        action->kind->run(world, player, direction);
    }
    if (action->turn) {
        lw_world_turn(world, player, action->turn);
    }
}

void lw_advance_clocks(lw_world *world) {
    for (int i = 0; i < world->level->clock_count; i++) {
        lw_clock clock = world->level->clocks[i];
        uint32_t beat = lw_field_get(world->state, clock.field) + 1;
        lw_field_set(world->state, clock.field, beat == clock.period ? 0 : beat);
    }
}

static lw_outcome casualty(const lw_world *world) {
    const lw_level *level = world->level;
    int player = lw_player_of(level);
    if (world->state[level->actors[player].place_word] >= LW_PLACE_LEFT) {
        return LW_PLAYER_DIED;
    }
    for (int villager = level->role_start[LW_VILLAGER]; villager < player; villager++) {
        if (world->state[level->actors[villager].place_word] == LW_PLACE_DEAD) {
            return LW_VILLAGER_DIED;
        }
    }
    return LW_UNFINISHED;
}

static lw_outcome end_phase(lw_world *world) {
    if (world->events) {
        lw_note_looks(world);
    }
    lw_outcome outcome = world->failed ? LW_CUT_SHORT : casualty(world);
    if (outcome != LW_UNFINISHED || world->ignores_goals) {
        return outcome;
    }
    const lw_level_info *info = &world->level->info;
    for (int goal = 0; goal < info->goal_count; goal++) {
        if (!info->goals[goal]->met(world)) {
            return LW_UNFINISHED;
        }
    }
    return LW_WON;
}

lw_outcome lw_play_phases(lw_world *world, const lw_action *action) {
    const lw_level *level = world->level;
    int player = lw_player_of(level);
    lw_outcome outcome = LW_UNFINISHED;
    if (world->events) {
        lw_remember_looks(world);
        lw_note_looks(world); /* spikes rise before they kill */
    }
    /* A phase in which nothing can act is skipped, unless time alone might meet a goal. */
    if (level->has_harm || level->has_carry || level->clock_count) {
        lw_tiles_act(world);
        outcome = end_phase(world);
    }
    if (outcome == LW_UNFINISHED &&
        (level->acting_count || level->role_start[LW_VILLAGER] < player)) {
        lw_enemies_act(world);
        if (casualty(world) != LW_PLAYER_DIED) {
            lw_villagers_act(world, player);
        }
        outcome = end_phase(world);
    }
    if (outcome == LW_UNFINISHED) {
        player_acts(world, action);
        outcome = end_phase(world);
    }
    lw_advance_clocks(world);
    return outcome;
}

static lw_outcome charge(lw_world *world, lw_tally *tally, int cost) {
    const lw_level_info *info = &world->level->info;
    world->phase = LW_PHASE_BUDGET;
    tally->spent += cost;
    if (info->budget != LW_UNLIMITED) {
        lw_event event = lw_event_of(LW_EVENT_CHARGE);
        event.value = info->budget - tally->spent;
        lw_world_emit(world, &event);
        if (event.value <= 0) {
            return LW_BUDGET_EXHAUSTED;
        }
    }
    return info->ticks != LW_UNLIMITED && tally->ticks >= info->ticks ? LW_TIMED_OUT
                                                                      : LW_UNFINISHED;
}

lw_outcome lw_tick(lw_context *context, void *state, lw_tally *tally, int command,
                   lw_events *events) {
    const lw_level *level = context->level;
    if (command < 0 || command >= level->info.palette_size) {
        return LW_CUT_SHORT;
    }
    lw_world world = {.level = level,
                      .state = state,
                      .context = context,
                      .events = events,
                      .tick = tally->ticks++,
                      .keeps_moods = true};
    lw_outcome outcome = lw_play_phases(&world, &level->actions[command]);
    world.cause = NULL;
    if (outcome == LW_UNFINISHED) {
        outcome = charge(&world, tally, level->info.palette[command].cost);
    }
    if (events && outcome != LW_UNFINISHED) {
        lw_event event = lw_event_of(outcome == LW_WON ? LW_EVENT_WIN : LW_EVENT_LOSS);
        event.name =
            outcome == LW_TIMED_OUT ? lw_outcome_name(outcome) : lw_outcome_reason(outcome);
        lw_world_emit(&world, &event);
    }
    return world.failed ? LW_CUT_SHORT : outcome;
}
