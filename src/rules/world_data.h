/* The inside of a tick. */
#ifndef LW_RULES_WORLD_DATA_H
#define LW_RULES_WORLD_DATA_H

#include "rules/layout.h"

typedef struct lw_scratch lw_scratch;

typedef enum lw_mood { LW_MOOD_UNDECIDED, LW_MOOD_WALKING, LW_MOOD_STUCK } lw_mood;

struct lw_world {
    const lw_layout *layout;
    uint32_t *state;
    lw_scratch *scratch; /* NULL when the state is only looked at */
    lw_events *events;   /* NULL in a search */
    int64_t tick;
    lw_phase phase;
    const lw_kind *cause; /* whose hook is running */
    int depth;            /* of moves within moves */
    lw_cell left_from;    /* where an actor last left the level */
    bool resting;         /* between ticks, when rhythms read as in the tick just played */
    bool keeps_moods;     /* searches do not, so that more of their states are equal */
    bool ignores_goals;
    bool sliding; /* lw_world_slide was called */
    bool failed;
};

/* The places of actors that are off the board. */
#define LW_PLACE_DEAD UINT32_MAX
#define LW_PLACE_LEFT (UINT32_MAX - 1)

static inline uint32_t lw_pack_cell(lw_cell cell) {
    return (uint32_t)(uint16_t)cell.y << 16 | (uint16_t)cell.x;
}

static inline lw_cell lw_unpack_cell(uint32_t place) {
    return place >= LW_PLACE_LEFT ? LW_NOWHERE
                                  : lw_cell_at((int)(place & 0xffff), (int)(place >> 16));
}

static inline uint32_t lw_field_get(const uint32_t *state, lw_field field) {
    return state[field.word] >> field.shift & field.mask;
}

static inline void lw_field_set(uint32_t *state, lw_field field, uint32_t value) {
    state[field.word] &= ~(field.mask << field.shift);
    state[field.word] |= (value & field.mask) << field.shift;
}

static inline uint32_t lw_place_of(const lw_layout *layout, const uint32_t *state, int index) {
    const lw_actor *actor = &layout->actors[index];
    if (actor->anchored) {
        return lw_field_get(state, actor->gone) ? LW_PLACE_DEAD : lw_pack_cell(actor->part.cell);
    }
    return state[actor->place_word];
}

static inline bool lw_is_present(const lw_world *world, int actor) {
    return lw_place_of(world->layout, world->state, actor) < LW_PLACE_LEFT;
}

static inline bool lw_is_foe(const lw_layout *layout, int attacker, int victim) {
    lw_role from = layout->actors[attacker].part.kind->role;
    lw_role to = layout->actors[victim].part.kind->role;
    return from == LW_ENEMY ? to >= LW_VILLAGER : from == LW_PLAYER && to == LW_ENEMY;
}

/* `cell` is inside the map. */
static inline int lw_occupant(const lw_world *world, lw_cell cell) {
    const lw_layout *layout = world->layout;
    int anchored = layout->anchors[lw_cell_index(layout, cell)] - 1;
    if (anchored >= 0 && !lw_field_get(world->state, layout->actors[anchored].gone)) {
        return anchored;
    }
    uint32_t place = lw_pack_cell(cell);
    for (int i = 0; i < layout->mobile_count; i++) {
        if (world->state[layout->actors[layout->mobile[i]].place_word] == place) {
            return layout->mobile[i];
        }
    }
    return LW_NOBODY;
}

static inline bool lw_tile_blocks(const lw_world *world, const lw_tile *tile, int mover,
                                  int direction) {
    const lw_kind *kind = tile->part.kind;
    return kind->flags & LW_SOLID ||
           (kind->blocks && kind->blocks(world, &tile->part, mover, direction));
}

/* A world in which hooks may read a state between ticks, and never write it. */
static inline lw_world lw_resting_world(const lw_layout *layout, const void *state) {
    return (lw_world){.layout = layout, .state = (uint32_t *)state, .resting = true};
}

/* Takes an actor off the board, with no event. `place` is LW_PLACE_DEAD or LW_PLACE_LEFT. */
void lw_remove_actor(lw_world *world, int index, uint32_t place);

/* An event about an actor, to be sent when `world->events` is set. */
static inline lw_event lw_actor_event(lw_event_type type, int actor, lw_cell from) {
    lw_event event = lw_event_of(type);
    event.actor = actor;
    event.from = from;
    return event;
}

void lw_emit_death(lw_world *world, int actor, int killer, lw_cell cell);

/* Sends LW_EVENT_CHANNEL if someone coming to or going from this cell has changed one. */
void lw_note_hold(lw_world *world, lw_cell cell);

#endif
