/* A long move is a walk that changes nothing but the hero's cell, and then one tick that does more.
 * Steps over bare floor are taken for granted; what any other does is learnt by running the tick,
 * so ice, portals, gates, plates and a host's kinds need no rules here. The states are the level's.
 */
#include "rules/shortcuts/long_moves.h"

#include "rules/crates/loose_tables.h"
#include "rules/crates/pushes.h"
#include "rules/navigation/fixed_graph.h"
#include "rules/phases.h"
#include "rules/search_step.h"
#include "rules/shortcuts/bound.h"
#include "rules/shortcuts/errands.h"

#include <string.h>

enum { MOST_CELLS = 1 << 12 }; /* each long move floods them all, where A* might go straight */

typedef struct footprint {
    uint32_t seen, occupied; /* in which flood */
    uint16_t steps, before;
    uint8_t direction;
} footprint;

/* One thread's memory. */
typedef struct walker {
    lw_scratch *scratch;
    uint32_t flood;
    footprint *cells;
    uint16_t *queue;
    uint32_t *state;
} walker;

typedef struct square {
    uint32_t place;
    uint16_t neighbours[4]; /* itself, where the way is closed */
    bool is_bare, is_quietly_left;
} square;

typedef struct abridger {
    lw_scratch *scratch;
    int moves[4];            /* the palette's commands, before the hero's facing turns them */
    bool guesses;            /* its bounds may be too high */
    lw_loose_game *loose;    /* or NULL */
    lw_crate_tables *tables; /* of that */
    square *squares;
    walker *walkers[LW_MAX_THREADS];
    uint32_t start[];
} abridger;

/* What a flood is for: to list its moves, or else to find the one to `sought`, or to a win. */
typedef struct purpose {
    lw_moves *moves;
    const void *sought;
    uint16_t last_cell;
    uint8_t last_direction;
} purpose;

static size_t count_cells(const lw_layout *layout) {
    return (size_t)layout->width * (size_t)layout->height;
}

static uint16_t cell_of(const lw_layout *layout, uint32_t place) {
    return (uint16_t)lw_cell_index(layout, lw_unpack_cell(place));
}

/* NULL when the job has stopped. */
static walker *walker_for(abridger *self, int thread) {
    const lw_layout *layout = self->scratch->layout;
    lw_job *job = self->scratch->job;
    walker *own = self->walkers[thread];
    if (!own && (own = self->walkers[thread] = lw_job_alloc(job, 1, sizeof *own)) != NULL) {
        own->scratch = thread ? lw_scratch_create(layout, job) : self->scratch;
        own->cells = lw_job_alloc(job, count_cells(layout), sizeof *own->cells);
        own->queue = lw_job_alloc(job, count_cells(layout), sizeof *own->queue);
        own->state = lw_job_alloc(job, 1, layout->state_size);
    }
    if (own && own->scratch && own->cells && own->queue && own->state) {
        return own;
    }
    lw_job_stop(job, LW_E_MEMORY);
    return NULL;
}

/* Whether the flood is over. */
static bool note_move(const walker *own, purpose *why, lw_step result, uint32_t ticks) {
    size_t size = own->scratch->layout->state_size;
    if (result == LW_STEP_STOPPED) {
        lw_job_stop(own->scratch->job, LW_E_RULES);
        return true;
    }
    if (!why->moves) {
        return why->sought ? result == LW_STEP_GOES_ON && !memcmp(own->state, why->sought, size)
                           : result == LW_STEP_WON;
    }
    if (result == LW_STEP_WON) {
        lw_moves_add_win(why->moves, ticks);
        return true;
    }
    void *next = result == LW_STEP_GOES_ON ? lw_moves_add(why->moves, ticks) : NULL;
    if (next) {
        memcpy(next, own->state, size);
    }
    return false;
}

static void mark_actors(const lw_layout *layout, walker *own, const uint32_t *state) {
    for (int actor = 0; actor < lw_player_of(layout); actor++) {
        uint32_t place = lw_place_of(layout, state, actor);
        if (place < LW_PLACE_LEFT) {
            own->cells[cell_of(layout, place)].occupied = own->flood;
        }
    }
}

static void flood(const abridger *self, walker *own, const uint32_t *state, purpose *why) {
    const lw_layout *layout = own->scratch->layout;
    const lw_actor *hero = &layout->actors[lw_player_of(layout)];
    uint32_t facing = lw_field_get(state, hero->facing);
    uint32_t *hero_place = &own->state[hero->place_word];
    uint32_t this_flood = ++own->flood;
    mark_actors(layout, own, state);
    own->queue[0] = cell_of(layout, state[hero->place_word]);
    own->cells[own->queue[0]] = (footprint){.seen = this_flood};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        uint16_t cell = own->queue[head];
        uint16_t steps = (uint16_t)(own->cells[cell].steps + 1);
        const square *from = &self->squares[cell];
        for (uint8_t direction = 0; direction < 4; direction++) {
            uint16_t to = from->neighbours[direction];
            if (to != cell && !(from->is_quietly_left && self->squares[to].is_bare &&
                                own->cells[to].occupied != this_flood)) {
                lw_world world = {.layout = layout, .state = own->state, .scratch = own->scratch};
                memcpy(own->state, state, layout->state_size);
                *hero_place = from->place;
                lw_step result =
                    lw_search_step(&world, &layout->actions[self->moves[(direction - facing) & 3]]);
                uint32_t place = *hero_place;
                *hero_place = state[hero->place_word];
                bool only_walks =
                    result == LW_STEP_GOES_ON && !memcmp(own->state, state, layout->state_size);
                *hero_place = place;
                if (!only_walks && note_move(own, why, result, steps)) {
                    why->last_cell = cell;
                    why->last_direction = direction;
                    return;
                }
                to = only_walks ? cell_of(layout, place) : cell;
            }
            if (own->cells[to].seen != this_flood) {
                own->cells[to] = (footprint){this_flood, 0, steps, cell, direction};
                own->queue[tail++] = to;
            }
        }
    }
}

static void list_moves(void *rules, int thread, const void *state, lw_moves *moves) {
    walker *own = walker_for(rules, thread);
    if (own) {
        flood(rules, own, state, &(purpose){.moves = moves});
    }
}

static lw_bounds bounds(void *rules, int thread, const void *state) {
    const abridger *self = rules;
    walker *own = walker_for(rules, thread);
    uint32_t worst_few = self->tables ? lw_loose_tables_bound(self->tables, state) : 0;
    uint32_t ticks = own && worst_few != LW_NEVER ? lw_bound_win(own->scratch, state) : worst_few;
    /* The worst few crates alone are a poor guide to a quick win. */
    if (own && self->guesses && ticks != LW_NEVER) {
        ticks += worst_few + lw_guess_errands(own->scratch, state);
    }
    return (lw_bounds){.ahead = LW_MAX(LW_MAX(ticks, worst_few), 1U)};
}

static bool sharpen(void *rules, uint64_t expanded) {
    return lw_crate_tables_grow(((abridger *)rules)->tables, expanded);
}

static size_t spell(void *rules, const void *states, size_t count, uint8_t *spelt) {
    walker *own = walker_for(rules, 0);
    size_t ticks = 0;
    for (size_t i = 0; own && i < count; i++) {
        const lw_layout *layout = own->scratch->layout;
        size_t words = layout->state_size / sizeof(uint32_t);
        const uint32_t *state = (const uint32_t *)states + i * words;
        uint32_t facing = lw_field_get(state, layout->actors[lw_player_of(layout)].facing);
        purpose why = {.sought = i + 1 < count ? state + words : NULL};
        flood(rules, own, state, &why);
        const footprint *at = &own->cells[why.last_cell];
        size_t steps = at->steps + 1U;
        uint8_t direction = why.last_direction;
        for (size_t step = steps; spelt && step--; at = &own->cells[at->before]) {
            spelt[ticks + step] = (uint8_t)((direction - facing) & 3);
            direction = at->direction;
        }
        ticks += steps;
    }
    return ticks;
}

static void translate(void *rules, const void *model_state, void *state) {
    memcpy(state, model_state, ((const abridger *)rules)->scratch->layout->state_size);
}

static void release(void *rules) {
    abridger *self = rules;
    lw_job *job = self->scratch->job;
    for (int thread = 0; thread < lw_job_threads(job); thread++) {
        walker *own = self->walkers[thread];
        if (own) {
            lw_scratch_destroy(thread ? own->scratch : NULL);
            lw_job_free(job, own->cells);
            lw_job_free(job, own->queue);
            lw_job_free(job, own->state);
            lw_job_free(job, own);
        }
    }
    if (self->tables) {
        lw_crate_tables_release(self->tables);
    }
    lw_job_free(job, self->tables);
    lw_loose_game_destroy(self->loose);
    lw_job_free(job, self->squares);
    lw_job_free(job, self);
}

static square survey_square(const lw_layout *layout, lw_cell cell) {
    const lw_tile *tile = lw_tile_at(layout, cell);
    square found = {.place = lw_pack_cell(cell)};
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        lw_cell next = lw_neighbour(cell, direction);
        const lw_part *beside = lw_tile_part(layout, next);
        bool is_closed = !beside || beside->kind->flags & LW_SOLID;
        found.neighbours[direction] = (uint16_t)lw_cell_index(layout, is_closed ? cell : next);
    }
    found.is_bare = tile && !tile->item && lw_ground_of(tile->part.kind) == LW_GROUND_PLAIN;
    found.is_quietly_left =
        tile && !tile->part.kind->leave && !(tile->item && tile->item->part.kind->leave);
    return found;
}

static bool abridge_to_long_moves(lw_scratch *scratch, const uint32_t *state, const int moves[4],
                                  bool for_any_win, lw_abridgement *abridgement) {
    const lw_layout *layout = scratch->layout;
    abridger *self = lw_job_alloc(scratch->job, 1, sizeof *self + layout->state_size);
    square *squares = lw_job_alloc(scratch->job, count_cells(layout), sizeof *squares);
    if (!self || !squares) {
        lw_job_free(scratch->job, self);
        lw_job_free(scratch->job, squares);
        return false;
    }
    self->scratch = scratch;
    self->guesses = for_any_win && !layout->model->has_tick_limit;
    self->loose = lw_loose_game_create(scratch);
    self->tables = self->loose ? lw_job_alloc(scratch->job, 1, sizeof *self->tables) : NULL;
    if (self->tables) {
        lw_begin_loose_tables(self->tables, self->loose);
    }
    self->squares = squares;
    memcpy(self->moves, moves, sizeof self->moves);
    for (int cell = 0; cell < layout->width * layout->height; cell++) {
        squares[cell] =
            survey_square(layout, lw_cell_at(cell % layout->width, cell / layout->width));
    }
    *abridgement = (lw_abridgement){.rules = self,
                                    .state_size = layout->state_size,
                                    .start = memcpy(self->start, state, layout->state_size),
                                    .moves = list_moves,
                                    .spell = spell,
                                    .bounds = bounds,
                                    .sharpen = self->tables ? sharpen : NULL,
                                    .translate = translate,
                                    .release = release};
    return true;
}

/* Whether a tick that leaves the hero on bare floor, and changes nothing else, can never win. */
static bool walking_never_wins(const lw_layout *layout, const uint32_t *state) {
    lw_world world = lw_resting_world(layout, state);
    bool are_met = true;
    bool ignore_hero = true;
    for (int i = 0; i < layout->info->goal_count; i++) {
        are_met &= lw_goal_is_met(&world, layout->info->goals[i]);
        ignore_hero &= (layout->info->goals[i]->flags & LW_IGNORES_HERO) != 0;
    }
    return !are_met && (ignore_hero || lw_has_goal(layout, LW_WAY_OUT, LW_PLAYER));
}

bool lw_abridge_level(void *opened, const void *state, bool for_any_win,
                      lw_abridgement *abridgement) {
    lw_scratch *scratch = opened;
    const lw_layout *layout = scratch->layout;
    int hero = lw_player_of(layout);
    int moves[4];
    if (!lw_time_does_nothing(layout) || !lw_find_plain_moves(layout, moves) ||
        lw_place_of(layout, state, hero) >= LW_PLACE_LEFT || !walking_never_wins(layout, state)) {
        return false;
    }
    uint32_t facing = 0;
    if (lw_abridge_to_pushes(scratch, state, for_any_win, abridgement)) {
        facing = lw_field_get(state, layout->actors[hero].facing);
    } else if (count_cells(layout) > MOST_CELLS ||
               !abridge_to_long_moves(scratch, state, moves, for_any_win, abridgement)) {
        return false;
    }
    abridgement->command_count = 4;
    for (uint32_t direction = LW_UP; direction <= LW_LEFT; direction++) {
        abridgement->commands[direction] = (uint8_t)moves[(direction - facing) & 3];
    }
    return true;
}
