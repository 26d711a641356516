#include "level/registry.h"
#include "rules/builtin.h"
#include "rules/look.h"
#include "rules/navigation/forecast.h"
#include "rules/phases.h"
#include "rules/scratch.h"

static void touch_tiles(lw_world *world, bool to_carry) {
    const lw_layout *layout = world->layout;
    for (int i = 0; i < layout->mobile_count; i++) {
        int actor = layout->mobile[i];
        const lw_tile *tile =
            lw_tile_at(layout, lw_unpack_cell(world->state[layout->actors[actor].place_word]));
        const lw_kind *kind = tile ? tile->part.kind : NULL;
        if (kind && (to_carry ? kind->carry : kind->harm)) {
            world->cause = kind;
            (to_carry ? kind->carry : kind->harm)(world, &tile->part, actor);
        }
    }
}

void lw_tiles_act(lw_world *world) {
    world->phase = LW_PHASE_TILES;
    if (world->layout->has_harm) {
        touch_tiles(world, false);
    }
    if (world->layout->has_carry) {
        touch_tiles(world, true);
    }
}

void lw_enemies_act(lw_world *world) {
    const lw_layout *layout = world->layout;
    world->phase = LW_PHASE_ENEMIES;
    for (int i = 0; i < layout->acting_count; i++) {
        int actor = layout->acting[i];
        if (lw_is_present(world, actor)) {
            const lw_part *part = &layout->actors[actor].part;
            world->cause = part->kind;
            part->kind->act(world, part, actor);
        }
    }
}

static void note_mood(lw_world *world, int villager, lw_next_step plan) {
    lw_field field = world->layout->actors[villager].mood;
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
    for (int villager = world->layout->role_start[LW_VILLAGER]; villager < end; villager++) {
        if (world->failed || !lw_is_present(world, villager)) {
            continue;
        }
        lw_next_step plan = lw_forecast(world, villager);
        world->cause = world->layout->actors[villager].part.kind;
        if (world->keeps_moods) {
            note_mood(world, villager, plan);
        }
        if (plan.direction != LW_NO_DIRECTION) {
            lw_world_move(world, villager, plan.direction);
        }
    }
}

static bool stands_on_colour(const lw_world *world, int actor, int colour) {
    const lw_part *tile = lw_tile_part(world->layout, lw_world_place(world, actor));
    int option = tile ? lw_kind_option_of_type(tile->kind, LW_OPTION_COLOUR) : -1;
    return option >= 0 && tile->option[option] == colour;
}

static void player_acts(lw_world *world, const lw_action *action) {
    static const lw_action waiting = {.kind = &lw_wait_kind, .direction = LW_NO_DIRECTION};
    int player = lw_player_of(world->layout);
    if (action->colour && !stands_on_colour(world, player, action->colour)) {
        action = &waiting;
    }
    int direction = action->direction;
    if (direction != LW_NO_DIRECTION) {
        direction += (int)lw_field_get(world->state, world->layout->actors[player].facing);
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
    for (int i = 0; i < world->layout->clock_count; i++) {
        lw_clock clock = world->layout->clocks[i];
        uint32_t beat = lw_field_get(world->state, clock.field) + 1;
        lw_field_set(world->state, clock.field, beat == clock.period ? 0 : beat);
    }
}

lw_outcome lw_casualty(const lw_world *world) {
    const lw_layout *layout = world->layout;
    int player = lw_player_of(layout);
    if (world->state[layout->actors[player].place_word] >= LW_PLACE_LEFT) {
        return LW_PLAYER_DIED;
    }
    for (int villager = layout->role_start[LW_VILLAGER]; villager < player; villager++) {
        if (world->state[layout->actors[villager].place_word] == LW_PLACE_DEAD) {
            return LW_VILLAGER_DIED;
        }
    }
    return LW_UNFINISHED;
}

static lw_outcome end_phase(lw_world *world) {
    if (world->events) {
        lw_note_looks(world);
    }
    lw_outcome outcome = world->failed ? LW_CUT_SHORT : lw_casualty(world);
    if (outcome != LW_UNFINISHED || world->ignores_goals) {
        return outcome;
    }
    const lw_level_info *info = world->layout->info;
    for (int goal = 0; goal < info->goal_count; goal++) {
        if (!lw_goal_is_met(world, info->goals[goal])) {
            return LW_UNFINISHED;
        }
    }
    return LW_WON;
}

lw_outcome lw_open_tick(lw_world *world) {
    const lw_layout *layout = world->layout;
    int player = lw_player_of(layout);
    lw_outcome outcome = LW_UNFINISHED;
    if (world->events) {
        lw_remember_looks(world);
        lw_note_looks(world); /* spikes rise before they kill */
    }
    /* A phase in which nothing can act is skipped, unless time alone might meet a goal. */
    if (layout->has_harm || layout->has_carry || layout->clock_count) {
        lw_tiles_act(world);
        outcome = end_phase(world);
    }
    if (outcome == LW_UNFINISHED &&
        (layout->acting_count || layout->role_start[LW_VILLAGER] < player)) {
        lw_enemies_act(world);
        if (lw_casualty(world) != LW_PLAYER_DIED) {
            lw_villagers_act(world, player);
        }
        outcome = end_phase(world);
    }
    return outcome;
}

lw_outcome lw_finish_tick(lw_world *world, lw_outcome opening, const lw_action *action) {
    lw_outcome outcome = opening;
    if (outcome == LW_UNFINISHED) {
        player_acts(world, action);
        outcome = end_phase(world);
    }
    lw_advance_clocks(world);
    return outcome;
}
