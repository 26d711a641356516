/* The inside of a loaded level. Its arrays live in its arena. */
#ifndef LW_RULES_LEVEL_DATA_H
#define LW_RULES_LEVEL_DATA_H

#include "base/memory.h"
#include "loopwright/level.h"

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

typedef struct lw_counter {
    const char *name;
    lw_field field;
    uint32_t start;
} lw_counter;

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
} lw_action;

typedef struct lw_tile {
    lw_part part;
    int held_channel; /* held by whoever stands here, or -1 */
    int mark;
    /* What lies on it, or NULL. An item on floor takes the floor's place instead. */
    const struct lw_tile *item;
} lw_tile;

struct lw_level {
    lw_level_info info;
    lw_draft *draft;
    lw_arena arena;

    uint32_t *grid;    /* each cell's index in `tiles`, row by row; 0 is void */
    uint16_t *anchors; /* one more than the anchored actor that starts in each cell, or 0 */
    lw_tile *tiles;
    size_t tile_count;

    lw_actor *actors;
    int role_start[LW_PLAYER + 2]; /* each role's first actor, and then the count */
    int *mobile, *acting;          /* those not anchored, and those with an `act` hook */
    int mobile_count, acting_count;

    lw_channel *channels;
    lw_counter counters[LW_MAX_COUNTERS];
    lw_rhythm *rhythms;
    lw_clock *clocks;
    int rhythm_count, clock_count;

    unsigned promises; /* the flags that every kind in play has */
    bool has_harm, has_carry;

    uint32_t *start;
    lw_model model;
    lw_model_command *commands;
    lw_action *actions; /* one for each of the model's commands */
};

static inline bool lw_in_map(const lw_level *level, lw_cell cell) {
    return (unsigned)cell.x < (unsigned)level->info.width &&
           (unsigned)cell.y < (unsigned)level->info.height;
}

static inline int lw_cell_index(const lw_level *level, lw_cell cell) {
    return cell.y * level->info.width + cell.x;
}

/* NULL for void and beyond the map. */
static inline const lw_tile *lw_tile_at(const lw_level *level, lw_cell cell) {
    uint32_t index = lw_in_map(level, cell) ? level->grid[lw_cell_index(level, cell)] : 0;
    return index ? &level->tiles[index] : NULL;
}

static inline int lw_player_of(const lw_level *level) {
    return level->info.actor_count - 1;
}

/* To the player, ahead is `up`. */
static inline lw_action lw_action_of(const lw_kind *command) {
    int direction = command->direction == LW_AHEAD ? LW_UP : command->direction;
    return (lw_action){command, command->run ? direction : LW_NO_DIRECTION, command->turn};
}

#endif
