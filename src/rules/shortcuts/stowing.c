#include "rules/shortcuts/stowing.h"

#include "rules/navigation/distance_bound.h"

#include <stdio.h>

enum { MOST_ACTORS_FOR_JAMS = 64 }; /* looking for one takes their number squared */

typedef struct lw_stowing {
    bool is_bounded;
    bool pushes_once_a_tick;
    int crate_count, target_count;
    uint32_t pushes[]; /* from each cell */
} lw_stowing;

static bool is_target(const lw_layout *layout, lw_cell cell) {
    const lw_part *tile = lw_tile_part(layout, cell);
    return tile && tile->kind->flags & LW_TARGET;
}

static lw_stowing *survey(const lw_scratch *scratch) {
    const lw_layout *layout = scratch->layout;
    bool is_wanted = lw_has_goal(layout, LW_TARGET, LW_OBJECT);
    int cells = is_wanted ? layout->width * layout->height : 0;
    lw_stowing *self =
        lw_job_alloc(scratch->job, 1, sizeof *self + (size_t)cells * sizeof(uint32_t));
    if (!self || !is_wanted) {
        return self;
    }
    self->is_bounded = true;
    for (int actor = 0; actor < layout->actor_count; actor++) {
        const lw_kind *kind = layout->actors[actor].part.kind;
        self->crate_count += lw_is_crate(layout, actor);
        self->is_bounded &= !lw_is_crate(layout, actor) ||
                            (kind->flags & LW_PUSHED_BY_HERO && !kind->act && !kind->hit);
    }
    self->pushes_once_a_tick = !layout->has_carry;
    for (int i = 0; i < layout->info->palette_size; i++) {
        self->pushes_once_a_tick &= (layout->info->palette[i].kind->flags & LW_SHORT_RANGE) != 0;
    }
    for (int cell = 0; cell < cells; cell++) {
        self->target_count +=
            is_target(layout, lw_cell_at(cell % layout->width, cell / layout->width));
    }
    self->is_bounded = self->is_bounded && lw_push_bounds(layout, scratch->job, self->pushes);
    return self;
}

static bool is_in_the_way(const lw_world *world, lw_cell cell) {
    const lw_part *tile = lw_tile_part(world->layout, cell);
    if (!tile) {
        return true;
    }
    int actor = lw_occupant(world, cell);
    return actor == LW_NOBODY ? tile->kind->flags & LW_SOLID : lw_is_crate(world->layout, actor);
}

/* Whether the crate is in a square of four crates and walls, in which none can be pushed. */
static bool is_jammed(const lw_world *world, lw_cell crate) {
    bool blocked[4];
    for (int axis = LW_UP; axis <= LW_RIGHT; axis++) {
        blocked[axis] = is_in_the_way(world, lw_neighbour(crate, axis));
        blocked[axis + 2] = is_in_the_way(world, lw_neighbour(crate, axis + 2));
        if (!blocked[axis] && !blocked[axis + 2]) {
            return false;
        }
    }
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        int next = (direction + 1) & 3;
        if (blocked[direction] && blocked[next] &&
            is_in_the_way(world, lw_neighbour(lw_neighbour(crate, direction), next))) {
            return true;
        }
    }
    return false;
}

static uint32_t blame(lw_dead_end *dead_end, const lw_kind *kind, lw_cell at, const char *trouble) {
    if (dead_end) {
        dead_end->at = at;
        snprintf(dead_end->reason, sizeof dead_end->reason, "the %s at %d,%d %s", kind->name, at.x,
                 at.y, trouble);
    }
    return LW_NEVER;
}

/* NULL when the job has stopped. */
static const lw_stowing *stowing_of(lw_scratch *scratch) {
    if (!scratch->stowing && lw_job_stop_code(scratch->job) == LW_E_NONE) {
        scratch->stowing = survey(scratch);
    }
    return scratch->stowing;
}

const uint32_t *lw_pushes_to_targets(lw_scratch *scratch) {
    const lw_stowing *self = stowing_of(scratch);
    return self && self->is_bounded ? self->pushes : NULL;
}

uint32_t lw_bound_stowing(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    const lw_layout *layout = scratch->layout;
    const lw_stowing *self = stowing_of(scratch);
    if (self && self->crate_count > self->target_count) {
        if (dead_end) {
            snprintf(dead_end->reason, sizeof dead_end->reason,
                     "there are more crates (%d) than targets (%d); with 'goal: fill', some may be "
                     "left over",
                     self->crate_count, self->target_count);
        }
        return LW_NEVER;
    }
    if (!self || !self->is_bounded) {
        return 0;
    }
    lw_world world = lw_resting_world(layout, state);
    bool can_jam = !layout->has_carry && layout->actor_count <= MOST_ACTORS_FOR_JAMS;
    uint64_t total = 0;
    for (int actor = layout->role_start[LW_OBJECT]; actor < layout->role_start[LW_VILLAGER];
         actor++) {
        const lw_kind *kind = layout->actors[actor].part.kind;
        lw_cell at = lw_unpack_cell(lw_place_of(layout, state, actor));
        if (!kind->push || !lw_in_map(layout, at) || is_target(layout, at)) {
            continue;
        }
        uint32_t pushes = self->pushes[lw_cell_index(layout, at)];
        if (pushes == LW_NEVER) {
            return blame(dead_end, kind, at, "can never be pushed onto a target");
        }
        if (can_jam && is_jammed(&world, at)) {
            return blame(dead_end, kind, at, "is jammed against another, and is not on a target");
        }
        total += pushes;
    }
    return self->pushes_once_a_tick ? (uint32_t)LW_MIN(total, LW_NEVER - 1) : 0;
}
