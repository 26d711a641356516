#include "rules/shortcuts/errands.h"

#include "rules/navigation/distance_bound.h"
#include "rules/shortcuts/tour.h"

#include <stdio.h>
#include <string.h>

enum { MOST_MAPPED = 1 << 22, MOST_REMEMBERED = 1 << 16 }; /* cells times errands; bounds */
#define OUT_OF_REACH UINT16_MAX

typedef struct errand {
    const lw_part *piece;
    int actor; /* or LW_NOBODY */
} errand;

typedef struct remembered {
    uint64_t left;
    uint32_t cell, ticks;
} remembered;

typedef struct lw_errands {
    int count;
    bool may_lack_some;
    errand items[LW_MOST_STOPS];
    lw_tour tour;
    uint16_t *distances; /* for each cell, to each errand */
    remembered *bounds;  /* by their hash; a later one takes an earlier one's place */
    size_t bound_count;
} lw_errands;

static bool is_counted_down(const lw_layout *layout, const lw_part *piece) {
    for (int goal = 0; goal < layout->info->goal_count; goal++) {
        const char *name = layout->info->goals[goal]->counter;
        for (int i = 0; name && i < layout->counter_count; i++) {
            lw_field counter = layout->counters[i];
            if (!strcmp(layout->counter_names[i], name) && !layout->counter_is_shared[i] &&
                counter.word == piece->shared.word && counter.shift == piece->shared.shift) {
                return true;
            }
        }
    }
    return false;
}

static bool stays_put(const lw_layout *layout, const lw_part *enemy) {
    const lw_kind *kind = enemy->kind;
    const lw_kind *ground = lw_tile_part(layout, enemy->cell)->kind;
    bool stays = !kind->push && !ground->harm && !ground->carry &&
                 (kind->flags & LW_MOVES_BY_LOOP || (!kind->act && !kind->hit));
    for (int i = 0; i < lw_kind_option_count(kind); i++) {
        stays &= kind->options[i].type != LW_OPTION_LOOP ||
                 !layout->rhythms[enemy->option[i]].clock.period;
    }
    return stays;
}

/* Any of a level's errands give a bound, so those past `most` are left out. */
static int list_errands(const lw_layout *layout, errand *items, int most) {
    const unsigned promised = LW_MOVES_NO_OTHERS | LW_SPARES_ENEMIES;
    int count = 0;
    for (size_t i = 1; i < layout->tile_count && count < most; i++) {
        const lw_part *piece = &layout->tiles[i].part;
        if (piece->kind->awaits && is_counted_down(layout, piece)) {
            items[count++] = (errand){piece, LW_NOBODY};
        }
    }
    bool hunts =
        lw_has_goal(layout, LW_LEAVES_NONE, LW_ENEMY) && (layout->promises & promised) == promised;
    for (int actor = 0; hunts && actor < layout->role_start[LW_OBJECT] && count < most; actor++) {
        if (stays_put(layout, &layout->actors[actor].part)) {
            items[count++] = (errand){&layout->actors[actor].part, actor};
        }
    }
    return count;
}

static uint16_t shortened(uint32_t distance) {
    return distance == LW_NEVER ? OUT_OF_REACH : (uint16_t)LW_MIN(distance, LW_LONGEST_LEG);
}

/* A map's distance for a hero who has just entered a cell, and so may have been sent on from it. */
static uint16_t onward(const lw_layout *layout, const uint32_t *map, lw_cell cell) {
    const lw_part *tile = lw_tile_part(layout, cell);
    uint32_t least = map[lw_cell_index(layout, cell)];
    for (int direction = LW_UP; tile->kind->leads_to && direction <= LW_LEFT; direction++) {
        lw_cell landing = tile->kind->leads_to(tile, direction);
        least =
            lw_in_map(layout, landing) ? LW_MIN(least, map[lw_cell_index(layout, landing)]) : least;
    }
    return (uint16_t)LW_MIN(least, LW_LONGEST_LEG);
}

/* `to` is an errand's number, or their count for the way out. */
static bool measure(lw_errands *self, const lw_scratch *scratch, int to) {
    const lw_layout *layout = scratch->layout;
    bool is_end = to == self->count;
    uint32_t *map = lw_distance_bounds(layout, scratch->job,
                                       is_end ? LW_NOWHERE : self->items[to].piece->cell, true);
    for (int from = 0; map && from < self->count; from++) {
        *(is_end ? &self->tour.to_end[from] : &self->tour.between[from][to]) =
            onward(layout, map, self->items[from].piece->cell);
    }
    for (int cell = 0; map && !is_end && cell < layout->width * layout->height; cell++) {
        self->distances[cell * self->count + to] = shortened(map[cell]);
    }
    lw_job_free(scratch->job, map);
    return map != NULL;
}

static const uint16_t *distances_from(const lw_errands *self, const lw_layout *layout,
                                      lw_cell cell) {
    return &self->distances[(size_t)lw_cell_index(layout, cell) * (size_t)self->count];
}

/* One block, for lw_job_free. NULL when the job has stopped. */
static lw_errands *survey(const lw_scratch *scratch) {
    const lw_layout *layout = scratch->layout;
    size_t cells = (size_t)layout->width * (size_t)layout->height;
    errand items[LW_MOST_STOPS];
    int most = (int)LW_MIN(MOST_MAPPED / cells, LW_MOST_STOPS);
    int count = list_errands(layout, items, most);
    size_t bound_count = LW_MIN((size_t)64 << LW_MIN(count, 16), MOST_REMEMBERED);
    while (bound_count > 1 &&
           bound_count * sizeof(remembered) > lw_job_memory_left(scratch->job) / 64) {
        bound_count /= 2;
    }
    lw_errands *self = lw_job_alloc(scratch->job, 1,
                                    sizeof *self + bound_count * sizeof(remembered) +
                                        cells * (size_t)count * sizeof(uint16_t));
    if (!self || !count) {
        return self;
    }
    self->count = count;
    self->may_lack_some = count == most;
    self->bound_count = bound_count;
    self->bounds = (remembered *)(self + 1);
    self->distances = (uint16_t *)(self->bounds + bound_count);
    memcpy(self->items, items, (size_t)count * sizeof *items);
    for (int to = 0; to < count + lw_has_goal(layout, LW_WAY_OUT, LW_PLAYER); to++) {
        if (!measure(self, scratch, to)) {
            lw_job_free(scratch->job, self);
            return NULL;
        }
    }
    uint16_t from_start[LW_MOST_STOPS];
    const uint16_t *distances =
        distances_from(self, layout, layout->actors[lw_player_of(layout)].part.cell);
    for (int a = 0; a < count; a++) {
        from_start[a] = LW_MIN(distances[a], LW_LONGEST_LEG);
        for (int b = 0; b < count; b++) {
            self->tour.between[a][b] = LW_MIN(self->tour.between[a][b], self->tour.between[b][a]);
        }
    }
    lw_tour_prepare(&self->tour, UINT64_MAX >> (64 - count), from_start);
    return self;
}

uint32_t lw_bound_errands(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    const lw_layout *layout = scratch->layout;
    if (!scratch->errands && lw_job_stop_code(scratch->job) == LW_E_NONE) {
        scratch->errands = survey(scratch);
    }
    const lw_errands *self = scratch->errands;
    uint32_t place = lw_place_of(layout, state, lw_player_of(layout));
    if (!self || !self->count || place >= LW_PLACE_LEFT) {
        return 0;
    }
    const uint16_t *distances = distances_from(self, layout, lw_unpack_cell(place));
    lw_world world = lw_resting_world(layout, state);
    uint64_t left = 0;
    for (int i = 0; i < self->count; i++) {
        const lw_part *piece = self->items[i].piece;
        int actor = self->items[i].actor;
        bool waits =
            actor == LW_NOBODY ? piece->kind->awaits(&world, piece) : lw_is_present(&world, actor);
        left |= (uint64_t)waits << i;
        if (waits && distances[i] == OUT_OF_REACH) {
            if (dead_end) {
                dead_end->at = piece->cell;
                snprintf(dead_end->reason, sizeof dead_end->reason,
                         "the hero can never reach the %s at %d,%d", piece->kind->name,
                         piece->cell.x, piece->cell.y);
            }
            return LW_NEVER;
        }
    }
    if (!left) {
        return 0;
    }
    uint64_t hash = (left * 0x9e3779b97f4a7c15U + place) * 0x9e3779b97f4a7c15U;
    remembered *known = &self->bounds[hash >> 40 & (self->bound_count - 1)];
    if (known->left != left || known->cell != place) {
        *known = (remembered){left, place, lw_tour_bound(&self->tour, left, distances)};
    }
    return known->ticks;
}

uint32_t lw_guess_errands(const lw_scratch *scratch, const uint32_t *state) {
    const lw_layout *layout = scratch->layout;
    if (!scratch->errands || !scratch->errands->may_lack_some) {
        return 0;
    }
    lw_world world = lw_resting_world(layout, state);
    uint32_t left = 0;
    for (int goal = 0; goal < layout->info->goal_count; goal++) {
        const char *counter = layout->info->goals[goal]->counter;
        left += counter ? lw_world_counter(&world, counter) : 0;
    }
    bool hunts = lw_has_goal(layout, LW_LEAVES_NONE, LW_ENEMY);
    for (int actor = 0; hunts && actor < layout->role_start[LW_OBJECT]; actor++) {
        left += lw_is_present(&world, actor);
    }
    return left * (uint32_t)(layout->width + layout->height);
}
