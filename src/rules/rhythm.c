/* Patterns, and the loops that actors run. */
#include "rules/world_data.h"

static uint32_t beat_of(const lw_world *world, lw_clock clock, int ahead) {
    uint32_t beat = lw_field_get(world->state, clock.field);
    if (ahead || world->resting) {
        beat = (beat + (uint32_t)ahead + clock.period - world->resting) % clock.period;
    }
    return beat;
}

bool lw_world_pattern(const lw_world *world, int pattern, int ahead) {
    const lw_rhythm *rhythm = &world->layout->rhythms[pattern];
    return rhythm->digits[beat_of(world, rhythm->clock, ahead)] == '1';
}

int lw_world_pattern_length(const lw_world *world, int pattern) {
    return (int)world->layout->rhythms[pattern].clock.period;
}

void lw_world_command(lw_world *world, int actor, const lw_kind *command, int frame) {
    if (command->run && lw_is_present(world, actor)) {
        int direction = command->direction;
        if (direction == LW_AHEAD) {
            bool has_facing = world->layout->actors[actor].facing.mask;
            direction = has_facing ? lw_world_facing(world, actor) : frame & 3;
        } else if (direction != LW_NO_DIRECTION) {
            direction = (direction + frame) & 3;
        }
        command->run(world, actor, direction);
    }
    if (command->turn) {
        lw_world_turn(world, actor, command->turn);
    }
}

void lw_world_run_loop(lw_world *world, int actor, int loop, int frame) {
    const lw_rhythm *rhythm = &world->layout->rhythms[loop];
    if (rhythm->clock.period) {
        lw_world_command(world, actor, rhythm->commands[beat_of(world, rhythm->clock, 0)], frame);
    }
}
