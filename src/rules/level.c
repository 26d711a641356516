/* What can be asked of a loaded level. */
#include "rules/world_data.h"

#include <string.h>

const lw_level_info *lw_level_about(const lw_level *level) {
    return &level->info;
}

const lw_draft *lw_level_draft(const lw_level *level) {
    return level->draft;
}

const lw_model *lw_level_model(const lw_level *level) {
    return &level->model;
}

const void *lw_level_start(const lw_level *level) {
    return level->start;
}

bool lw_level_contains(const lw_level *level, lw_cell cell) {
    return lw_in_map(level, cell);
}

const lw_part *lw_level_tile(const lw_level *level, lw_cell cell) {
    const lw_tile *tile = lw_tile_at(level, cell);
    return tile ? &tile->part : NULL;
}

const lw_part *lw_level_actor(const lw_level *level, int actor) {
    return actor >= 0 && actor < level->info.actor_count ? &level->actors[actor].part : NULL;
}

const char *lw_level_channel_name(const lw_level *level, int channel) {
    return channel >= 0 && channel < level->info.channel_count ? level->channels[channel].name
                                                               : NULL;
}

const char *lw_level_counter_name(const lw_level *level, int counter) {
    return counter >= 0 && counter < level->info.counter_count ? level->counters[counter].name
                                                               : NULL;
}

int lw_level_count_role(const lw_level *level, lw_role role) {
    return level->role_start[role + 1] - level->role_start[role];
}

bool lw_level_has_flags(const lw_level *level, unsigned flags) {
    for (size_t i = 1; i < level->tile_count; i++) {
        if ((level->tiles[i].part.kind->flags & flags) == flags) {
            return true;
        }
    }
    for (int i = 0; i < level->info.actor_count; i++) {
        if ((level->actors[i].part.kind->flags & flags) == flags) {
            return true;
        }
    }
    return false;
}

int lw_counter_named(const lw_level *level, const char *name) {
    for (int i = 0; i < level->info.counter_count; i++) {
        if (strcmp(level->counters[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool lw_level_has_counter(const lw_level *level, const char *name) {
    return lw_counter_named(level, name) >= 0;
}
