#include "rules/navigation/distance_bound.h"

#include <stdlib.h>
#include <string.h>

enum { CELLS_BETWEEN_POLLS = 1 << 16 };
enum {
    PASSABLE = 1,
    FREE_TO_LEAVE = 2, /* an actor may be taken on from here without a command of its own */
    LANDING = 4,       /* a teleport ends here */
    DONE = 8,
    DRIFTS = 16, /* a crate may go on from here with nobody behind it */
};

/* A move from one cell that ends, by teleport, on another. */
typedef struct jump {
    uint32_t to, from;
    int direction;
} jump;

typedef struct survey {
    const lw_layout *layout;
    lw_job *job;
    bool slides, leaps, is_for_crates;
    uint32_t *distances;
    uint8_t *marks;
    jump *jumps; /* in order of `to` */
    size_t jump_count, jump_capacity;
    uint32_t *layers[2]; /* the cells at the present distance, and at the next */
    size_t counts[2], capacities[2];
} survey;

static bool note_range(const lw_kind *kind, bool *goes_far) {
    *goes_far |= !(kind->flags & LW_SHORT_RANGE);
    return kind->flags & (LW_SHORT_RANGE | LW_GOES_STRAIGHT);
}

/* Whether the kinds' promises bound how the player and the villagers can be moved. */
static bool is_predictable(survey *self, bool by_palette) {
    const lw_layout *layout = self->layout;
    bool known = layout->promises & LW_MOVES_NO_OTHERS;
    for (size_t i = 1; i < layout->tile_count; i++) {
        const lw_kind *kind = layout->tiles[i].part.kind;
        known &= note_range(kind, &self->slides);
        self->leaps |= !(kind->flags & LW_SHORT_RANGE) && (kind->carry || !kind->enter);
    }
    for (int i = 0; by_palette && i < layout->info->palette_size; i++) {
        known &= note_range(layout->info->palette[i].kind, &self->leaps);
    }
    for (int i = layout->role_start[LW_VILLAGER]; i < layout->actor_count; i++) {
        const lw_kind *kind = layout->actors[i].part.kind;
        known &= !kind->push && !kind->act && kind->flags & LW_SHORT_RANGE;
    }
    return known;
}

static uint8_t marks_of(const survey *self, const lw_kind *kind) {
    if (self->leaps) {
        bool stops_leaps = kind && (kind->flags & (LW_SOLID | LW_LOW)) == LW_SOLID;
        return stops_leaps ? 0 : PASSABLE | FREE_TO_LEAVE;
    }
    if (!kind || kind->flags & LW_SOLID) {
        return 0;
    }
    if (kind->carry) {
        return PASSABLE | FREE_TO_LEAVE | DRIFTS;
    }
    bool sends_on = self->is_for_crates && self->slides && kind->leads_to; /* the pusher, sliding */
    return sends_on || !(kind->flags & LW_SHORT_RANGE) ? PASSABLE | FREE_TO_LEAVE : PASSABLE;
}

static int compare_jumps(const void *a, const void *b) {
    uint32_t first = ((const jump *)a)->to;
    uint32_t second = ((const jump *)b)->to;
    return (first > second) - (first < second);
}

static bool list_jumps(survey *self) {
    const lw_layout *layout = self->layout;
    for (size_t i = 1; i < layout->tile_count; i++) {
        const lw_part *tile = &layout->tiles[i].part;
        for (int direction = LW_UP; tile->kind->leads_to && direction <= LW_LEFT; direction++) {
            lw_cell to = tile->kind->leads_to(tile, direction);
            lw_cell from = lw_neighbour(tile->cell, (direction + 2) & 3);
            if (!lw_tile_at(layout, to) || !lw_in_map(layout, from)) {
                continue;
            }
            if (!LW_JOB_RESERVE(self->job, self->jumps, self->jump_capacity,
                                self->jump_count + 1)) {
                return false;
            }
            jump way = {(uint32_t)lw_cell_index(layout, to), (uint32_t)lw_cell_index(layout, from),
                        direction};
            self->jumps[self->jump_count++] = way;
            /* A slide goes on through a teleport. */
            self->marks[way.to] |= PASSABLE | LANDING | (self->slides ? FREE_TO_LEAVE | DRIFTS : 0);
        }
    }
    if (self->jump_count) {
        qsort(self->jumps, self->jump_count, sizeof *self->jumps, compare_jumps);
    }
    return true;
}

static inline bool file_cell(survey *self, uint32_t cell, uint32_t distance, int layer) {
    if (self->counts[layer] == self->capacities[layer] &&
        !LW_JOB_RESERVE(self->job, self->layers[layer], self->capacities[layer],
                        self->counts[layer] + 1)) {
        return false;
    }
    self->distances[cell] = distance;
    self->layers[layer][self->counts[layer]++] = cell;
    return true;
}

static bool can_push(const survey *self, uint32_t from, int direction) {
    const lw_layout *layout = self->layout;
    lw_cell crate = lw_cell_at((int)from % layout->width, (int)from / layout->width);
    lw_cell behind = lw_neighbour(crate, (direction + 2) & 3);
    const lw_tile *ahead = lw_tile_at(layout, lw_neighbour(crate, direction));
    lw_world world = lw_resting_world(layout, layout->start);
    if (ahead && ahead->part.kind->flags & LW_BLOCKS_BY_DIRECTION &&
        lw_tile_blocks(&world, ahead, LW_NOBODY, direction)) {
        return false;
    }
    return self->marks[from] & DRIFTS ||
           (lw_in_map(layout, behind) && self->marks[lw_cell_index(layout, behind)] & PASSABLE);
}

/* `from` has a move to a cell at this distance. A cell's moves all cost alike, so the first wins.
 */
static inline bool step_back(survey *self, uint32_t from, int direction, uint32_t distance) {
    uint8_t marks = self->marks[from];
    if ((marks & (PASSABLE | DONE)) != PASSABLE ||
        (self->is_for_crates && !can_push(self, from, direction))) {
        return true;
    }
    self->marks[from] |= DONE;
    distance += !(marks & FREE_TO_LEAVE);
    return file_cell(self, from, distance, (int)(distance & 1));
}

static bool jump_back(survey *self, uint32_t cell, uint32_t distance) {
    size_t low = 0;
    for (size_t high = self->jump_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (self->jumps[middle].to < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (; low < self->jump_count && self->jumps[low].to == cell; low++) {
        if (!step_back(self, self->jumps[low].from, self->jumps[low].direction, distance)) {
            return false;
        }
    }
    return true;
}

static bool spread(survey *self) {
    uint32_t width = (uint32_t)self->layout->width;
    uint32_t cells = width * (uint32_t)self->layout->height;
    uint32_t work = 0;
    for (uint32_t distance = 0; self->counts[0] || self->counts[1]; distance++) {
        for (size_t *left = &self->counts[distance & 1]; *left;) {
            uint32_t cell = self->layers[distance & 1][--*left];
            uint32_t x = cell % width;
            if ((x > 0 && !step_back(self, cell - 1, LW_RIGHT, distance)) ||
                (x + 1 < width && !step_back(self, cell + 1, LW_LEFT, distance)) ||
                (cell >= width && !step_back(self, cell - width, LW_DOWN, distance)) ||
                (cell + width < cells && !step_back(self, cell + width, LW_UP, distance)) ||
                (self->marks[cell] & LANDING && !jump_back(self, cell, distance)) ||
                (++work % CELLS_BETWEEN_POLLS == 0 && lw_job_should_stop(self->job))) {
                return false;
            }
        }
    }
    return true;
}

static bool mark_cells(survey *self, size_t cells, lw_cell target) {
    const lw_layout *layout = self->layout;
    unsigned sought = self->is_for_crates ? LW_TARGET : LW_WAY_OUT;
    int target_index = lw_in_map(layout, target) ? lw_cell_index(layout, target) : -1;
    for (uint32_t cell = 0; cell < cells; cell++) {
        const lw_kind *kind =
            layout->grid[cell] ? layout->tiles[layout->grid[cell]].part.kind : NULL;
        self->marks[cell] = marks_of(self, kind);
        if (target_index < 0 ? kind && kind->flags & sought : (int)cell == target_index) {
            self->marks[cell] |= DONE;
            if (!file_cell(self, cell, 0, 0)) {
                return false;
            }
        }
    }
    /* An actor can start on a solid tile, and step off it. */
    for (int actor = layout->role_start[self->is_for_crates ? LW_OBJECT : LW_VILLAGER];
         actor < layout->actor_count; actor++) {
        self->marks[lw_cell_index(layout, layout->actors[actor].part.cell)] |= PASSABLE;
    }
    return true;
}

static bool measure(survey *self, lw_cell target) {
    size_t cells = (size_t)self->layout->width * (size_t)self->layout->height;
    memset(self->distances, 0xff, cells * sizeof *self->distances);
    self->marks = lw_job_alloc(self->job, cells, 1);
    bool fine = self->marks && mark_cells(self, cells, target) && list_jumps(self) && spread(self);
    lw_job_free(self->job, self->marks);
    lw_job_free(self->job, self->jumps);
    lw_job_free(self->job, self->layers[0]);
    lw_job_free(self->job, self->layers[1]);
    return fine;
}

uint32_t *lw_distance_bounds(const lw_layout *layout, lw_job *job, lw_cell target,
                             bool by_palette) {
    survey self = {.layout = layout, .job = job};
    self.distances =
        lw_job_alloc(job, (size_t)layout->width * (size_t)layout->height, sizeof *self.distances);
    if (self.distances && is_predictable(&self, by_palette) && !measure(&self, target)) {
        lw_job_free(job, self.distances);
        return NULL;
    }
    return self.distances;
}

bool lw_push_bounds(const lw_layout *layout, lw_job *job, uint32_t *pushes) {
    survey pusher = {.layout = layout};
    survey self = {.layout = layout, .job = job, .is_for_crates = true};
    self.distances = pushes;
    return is_predictable(&pusher, true) && is_predictable(&self, false) && !self.leaps &&
           measure(&self, LW_NOWHERE);
}

/* The map's entry for an actor: 0 once it has left, and with a NULL map. */
static uint32_t reach_of(const lw_layout *layout, const uint32_t *map, const uint32_t *state,
                         int actor) {
    uint32_t place = lw_place_of(layout, state, actor);
    if (place == LW_PLACE_DEAD) {
        return LW_NEVER;
    }
    return place == LW_PLACE_LEFT || !map ? 0 : map[lw_cell_index(layout, lw_unpack_cell(place))];
}

uint32_t lw_estimate_exit(lw_scratch *scratch, const uint32_t *state, int actor) {
    bool is_player = actor == lw_player_of(scratch->layout);
    uint32_t **map = &scratch->to_exit[is_player];
    if (!*map && lw_job_stop_code(scratch->job) == LW_E_NONE) {
        *map = lw_distance_bounds(scratch->layout, scratch->job, LW_NOWHERE, is_player);
    }
    return reach_of(scratch->layout, *map, state, actor);
}

uint32_t lw_estimate_win(lw_scratch *scratch, const uint32_t *state) {
    const lw_layout *layout = scratch->layout;
    uint32_t most = 0;
    for (int i = 0; i < layout->info->goal_count; i++) {
        const lw_kind *goal = layout->info->goals[i];
        if (!(goal->flags & LW_WAY_OUT) || goal->role < LW_VILLAGER) {
            continue;
        }
        const int *actors = &layout->role_start[goal->role];
        for (int actor = actors[0]; actor < actors[1]; actor++) {
            uint32_t ticks = lw_estimate_exit(scratch, state, actor);
            most = LW_MAX(most, ticks);
        }
    }
    return most;
}
