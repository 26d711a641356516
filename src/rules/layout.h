/* A level as the built-in ruleset lays it out for its tick. It lives in the level's memory. */
#ifndef LW_RULES_LAYOUT_H
#define LW_RULES_LAYOUT_H

#include "base/memory.h"
#include "loopwright/level.h"

#include <string.h>

/* An actor that nothing can move is anchored: the state holds one bit for it, not a place. */
typedef struct lw_actor {
    lw_part part; /* first, so that a hook's `self` leads here */
    int mark;
    bool anchored;
    uint32_t place_word; /* unless anchored */
    lw_field gone;       /* if anchored */
    lw_field facing;     /* a mask of 0 if it has none */
    lw_field mood;       /* a villager's lw_mood */
} lw_actor;

typedef struct lw_channel {
    const char *name;
    lw_field bit;
    bool can_be_held;
} lw_channel;

/* Counts ticks modulo `period`. Rhythms of one length share a clock, so no product of lengths is
 * ever needed. */
typedef struct lw_clock {
    lw_field field;
    uint32_t period;
} lw_clock;

/* A pattern or an actor's loop, cut to the shortest part that repeats. */
typedef struct lw_rhythm {
    lw_clock clock; /* a period of 0 for no loop */
    const char *digits;
    const lw_kind **commands;
} lw_rhythm;

/* What the player does in a tick. */
typedef struct lw_action {
    const lw_kind *kind;
    int direction; /* before the player's facing turns it; or LW_NO_DIRECTION */
    int turn;
    int colour; /* the number of the paint that it needs, from 1; or 0 */
} lw_action;

typedef struct lw_tile {
    lw_part part;
    int held_channel; /* held by whoever stands here, or -1 */
    int mark;
    /* What lies on it, or NULL. An item on floor takes the floor's place instead. */
    const struct lw_tile *item;
} lw_tile;

typedef struct lw_layout {
    const lw_level *level;
    const lw_level_info *info;
    const lw_draft *draft;
    int width, height, actor_count, channel_count, counter_count;
    size_t state_size;

    uint32_t *grid;    /* each cell's index in `tiles`, row by row; 0 is void */
    uint16_t *anchors; /* one more than the anchored actor that starts in each cell, or 0 */
    lw_tile *tiles;
    size_t tile_count;

    lw_actor *actors;
    int role_start[LW_PLAYER + 2]; /* each role's first actor, and then the count */
    int *mobile, *acting;          /* those not anchored, and those with an `act` hook */
    int mobile_count, acting_count;

    lw_channel *channels;
    lw_field counters[LW_MAX_COUNTERS];
    const char *counter_names[LW_MAX_COUNTERS];
    bool counter_is_shared[LW_MAX_COUNTERS]; /* with a kind that has no `awaits` */
    lw_rhythm *rhythms;
    lw_clock *clocks;
    int rhythm_count, clock_count;

    unsigned promises; /* the flags that every kind in play has */
    bool has_harm, has_carry, has_holds;
    bool crowd_only_obstructs; /* see crowd.h */
    bool has_conditions;       /* some command of the palette runs only on paint */

    uint32_t *start;
    lw_model *model;
    lw_model_command *commands;
    lw_action *actions; /* one for each of the model's commands */
} lw_layout;

/* NULL under another ruleset. */
const lw_layout *lw_layout_of(const lw_level *level);

static inline bool lw_in_map(const lw_layout *layout, lw_cell cell) {
    return (unsigned)cell.x < (unsigned)layout->width &&
           (unsigned)cell.y < (unsigned)layout->height;
}

static inline int lw_cell_index(const lw_layout *layout, lw_cell cell) {
    return cell.y * layout->width + cell.x;
}

/* NULL for void and beyond the map. */
static inline const lw_tile *lw_tile_at(const lw_layout *layout, lw_cell cell) {
    uint32_t index = lw_in_map(layout, cell) ? layout->grid[lw_cell_index(layout, cell)] : 0;
    return index ? &layout->tiles[index] : NULL;
}

static inline const lw_part *lw_tile_part(const lw_layout *layout, lw_cell cell) {
    const lw_tile *tile = lw_tile_at(layout, cell);
    return tile ? &tile->part : NULL;
}

static inline const lw_part *lw_actor_part(const lw_layout *layout, int actor) {
    return actor >= 0 && actor < layout->actor_count ? &layout->actors[actor].part : NULL;
}

static inline int lw_player_of(const lw_layout *layout) {
    return layout->actor_count - 1;
}

static inline int lw_count_villagers(const lw_layout *layout) {
    return layout->role_start[LW_PLAYER] - layout->role_start[LW_VILLAGER];
}

/* Whether a goal has this flag, for actors with this role. */
static inline bool lw_has_goal(const lw_layout *layout, unsigned flag, lw_role role) {
    bool has = false;
    for (int i = 0; i < layout->info->goal_count; i++) {
        has |= layout->info->goals[i]->flags & flag && layout->info->goals[i]->role == role;
    }
    return has;
}

/* Whether nothing happens but by the hero's commands. */
static inline bool lw_time_does_nothing(const lw_layout *layout) {
    return !layout->acting_count && !lw_count_villagers(layout) && !layout->clock_count &&
           !layout->has_harm && !layout->has_carry;
}

/* One more than the first place in the palette that needs this colour, or 0 if none does. */
static inline int lw_colour_number(const lw_layout *layout, const char *colour) {
    for (int i = 0; *colour && i < layout->info->palette_size; i++) {
        if (strcmp(layout->info->palette[i].colour, colour) == 0) {
            return i + 1;
        }
    }
    return 0;
}

/* To the player, ahead is `up`. */
static inline lw_action lw_action_of(const lw_kind *command) {
    int direction = command->direction == LW_AHEAD ? LW_UP : command->direction;
    return (lw_action){command, command->run ? direction : LW_NO_DIRECTION, command->turn, 0};
}

#endif
