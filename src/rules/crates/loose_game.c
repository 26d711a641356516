#include "rules/crates/loose_game.h"

#include "rules/shortcuts/stowing.h"

#include <stdlib.h>

enum { MOST_STEPS_A_CELL = 64 };

typedef lw_loose_step step;

static const lw_tile *tile_of(const lw_loose_game *self, uint16_t cell) {
    return lw_tile_at(self->layout, self->cells[cell]);
}

static uint16_t cell_entered(const lw_loose_game *self, uint16_t from, int direction) {
    uint16_t to = lw_floor_number(self, lw_neighbour(self->cells[from], direction));
    if (to == LW_NOT_FLOOR || !(tile_of(self, to)->part.kind->flags & LW_BLOCKS_BY_DIRECTION)) {
        return to;
    }
    lw_world world = lw_resting_world(self->layout, self->layout->start);
    return lw_tile_blocks(&world, tile_of(self, to), LW_NOBODY, direction) ? LW_NOT_FLOOR : to;
}

static uint16_t landing_of(const lw_loose_game *self, uint16_t entered, int direction) {
    const lw_part *tile = &tile_of(self, entered)->part;
    return tile->kind->leads_to ? lw_floor_number(self, tile->kind->leads_to(tile, direction))
                                : LW_NOT_FLOOR;
}

/* Lists where a crate that is pushed off a cell may come to rest, and returns how many those are.
 */
static int list_rests(const lw_loose_game *self, uint16_t from, int direction, uint16_t *rests) {
    bool is_listed[LW_BOARD_CELLS + 1] = {[LW_NOT_FLOOR] = true};
    int count = 0;
    for (int i = -1; i < count; i++) {
        uint16_t entered = i < 0                          ? cell_entered(self, from, direction)
                           : self->may_slide_on[rests[i]] ? cell_entered(self, rests[i], direction)
                                                          : LW_NOT_FLOOR;
        uint16_t ends[] = {entered, entered == LW_NOT_FLOOR ? LW_NOT_FLOOR
                                                            : landing_of(self, entered, direction)};
        for (size_t end = 0; end < LW_COUNT_OF(ends); end++) {
            if (!is_listed[ends[end]]) {
                is_listed[ends[end]] = true;
                rests[count++] = ends[end];
            }
        }
    }
    return count;
}

static bool add_step(lw_loose_game *self, step added) {
    if (added.to == LW_NOT_FLOOR) {
        return true;
    }
    if (self->step_count >= (size_t)self->floor_count * MOST_STEPS_A_CELL ||
        !LW_JOB_RESERVE(self->job, self->steps, self->step_capacity, self->step_count + 1)) {
        return false;
    }
    self->steps[self->step_count++] = added;
    return true;
}

static bool add_steps(lw_loose_game *self, uint16_t from, int direction) {
    uint16_t entered = cell_entered(self, from, direction);
    if (entered == LW_NOT_FLOOR) {
        return true;
    }
    uint16_t rests[LW_BOARD_CELLS + 1] = {LW_NOT_FLOOR};
    int live = self->live_count;
    int count = 1 + (entered < live ? list_rests(self, entered, direction, rests + 1) : 0);
    /* A push can close the cell that it clears, and so leave the hero where it was. */
    const lw_kind *kind = tile_of(self, entered)->part.kind;
    bool may_close = kind->blocks && !(kind->flags & LW_BLOCKS_BY_DIRECTION);
    uint16_t landing = landing_of(self, entered, direction);
    bool fine = true;
    for (int i = 0; fine && i < count; i++) {
        fine =
            (i && rests[i] >= live) ||
            (add_step(self, (step){entered, from, entered, rests[i]}) &&
             add_step(self, (step){landing, from, entered, rests[i]}) &&
             add_step(self, (step){i && may_close ? from : LW_NOT_FLOOR, from, entered, rests[i]}));
    }
    return fine;
}

static int compare_steps(const void *a, const void *b) {
    return ((const step *)a)->to - ((const step *)b)->to;
}

static bool list_steps(lw_loose_game *self) {
    for (int from = 0; from < self->floor_count; from++) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            if (!add_steps(self, (uint16_t)from, direction)) {
                return false;
            }
        }
    }
    if (self->step_count) {
        qsort(self->steps, self->step_count, sizeof *self->steps, compare_steps);
    }
    for (size_t i = 0; i < self->step_count; i++) {
        self->first_steps[self->steps[i].to + 1]++;
    }
    for (int to = 0; to < self->floor_count; to++) {
        self->first_steps[to + 1] += self->first_steps[to];
    }
    return true;
}

/* False if there is too much of it. */
static bool number_floor(lw_loose_game *self, const uint32_t *pushes) {
    const lw_layout *layout = self->layout;
    for (int is_live = 1; is_live >= 0; is_live--) {
        self->live_count = self->floor_count;
        for (int index = 0; index < layout->width * layout->height; index++) {
            lw_cell cell = lw_cell_at(index % layout->width, index / layout->width);
            const lw_part *tile = lw_tile_part(layout, cell);
            if (!tile || tile->kind->flags & LW_SOLID) {
                self->numbers[index] = LW_NOT_FLOOR;
            } else if (is_live == (pushes[index] != LW_NEVER)) {
                if (self->floor_count == LW_BOARD_CELLS) {
                    return false;
                }
                self->cells[self->floor_count] = cell;
                self->numbers[index] = (uint16_t)self->floor_count++;
            }
        }
    }
    return true;
}

/* False if an item moves anyone, or a teleport leads into a wall. */
static bool find_slides(lw_loose_game *self) {
    bool has_slides = false;
    for (int cell = 0; cell < self->floor_count; cell++) {
        const lw_tile *tile = tile_of(self, (uint16_t)cell);
        const lw_kind *item = tile->item ? tile->item->part.kind : NULL;
        if (item && (item->leads_to || !(item->flags & LW_SHORT_RANGE))) {
            return false;
        }
        self->may_slide_on[cell] = !(tile->part.kind->flags & LW_SHORT_RANGE);
        has_slides |= self->may_slide_on[cell];
    }
    for (int cell = 0; cell < self->floor_count; cell++) {
        const lw_part *tile = &tile_of(self, (uint16_t)cell)->part;
        for (int direction = LW_UP; tile->kind->leads_to && direction <= LW_LEFT; direction++) {
            lw_cell to = tile->kind->leads_to(tile, direction);
            if (lw_floor_number(self, to) != LW_NOT_FLOOR) {
                self->may_slide_on[lw_floor_number(self, to)] |= has_slides;
            } else if (lw_tile_at(self->layout, to)) {
                return false;
            }
        }
    }
    return true;
}

/* False if one, or the hero, starts on a wall. */
static bool count_crates(lw_loose_game *self) {
    const lw_layout *layout = self->layout;
    bool are_on_floor = true;
    for (int actor = layout->role_start[LW_OBJECT]; actor < layout->actor_count; actor++) {
        self->crate_count += lw_is_crate(layout, actor);
        are_on_floor &= lw_floor_number(self, layout->actors[actor].part.cell) != LW_NOT_FLOOR;
    }
    return are_on_floor;
}

lw_loose_game *lw_loose_game_create(lw_scratch *scratch) {
    const lw_layout *layout = scratch->layout;
    const uint32_t *pushes = lw_pushes_to_targets(scratch);
    size_t cells = (size_t)layout->width * (size_t)layout->height;
    lw_loose_game *self =
        pushes ? lw_job_alloc(scratch->job, 1, sizeof *self + cells * sizeof *self->numbers) : NULL;
    if (!self) {
        return NULL;
    }
    self->layout = layout;
    self->job = scratch->job;
    if (number_floor(self, pushes) && find_slides(self) && count_crates(self) && list_steps(self)) {
        return self;
    }
    lw_loose_game_destroy(self);
    return NULL;
}

void lw_loose_game_destroy(lw_loose_game *self) {
    if (self) {
        lw_job_free(self->job, self->steps);
        lw_job_free(self->job, self);
    }
}
