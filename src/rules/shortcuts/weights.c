/* Each such channel has a table, for the hero and one crate alone: the moves to put the crate on
 * its plate, pass beside the plates of some other channels, and leave. Whichever crates go where,
 * the dearest of their entries is a bound. */
#include "rules/shortcuts/weights.h"

#include "rules/navigation/fixed_graph.h"

#include <stdio.h>
#include <string.h>

enum { MOST_LOCKS = 4, MOST_CELLS = 1024, MOST_ENTRIES = 1 << 20, MOST_CRATES = 16 };
enum { NO_WAY = UINT8_MAX };

/* A lock is such a channel. Sets of them are bit masks. */
typedef struct spot {
    uint16_t neighbours[4]; /* itself, where there is a wall */
    uint8_t plate_of, beside_plate_of;
    bool is_exit, is_past_a_lock;
} spot;

typedef struct locks {
    int count, spot_count;
    uint16_t numbers[MOST_CELLS]; /* each open cell's spot */
    spot spots[MOST_CELLS];
    lw_cell plate; /* the first lock's */
} locks;

typedef struct lw_weights {
    const locks *locks; /* NULL if there are none */
    /* By lock, plates still to pass, crate and hero: one more than the moves, or 0 for no way. */
    uint8_t *moves;
} lw_weights;

static lw_cell cell_numbered(const lw_layout *layout, int index) {
    return lw_cell_at(index % layout->width, index / layout->width);
}

static const lw_tile *open_tile(const lw_layout *layout, lw_cell cell) {
    const lw_tile *tile = lw_tile_at(layout, cell);
    return tile && !(tile->part.kind->flags & LW_SOLID) ? tile : NULL;
}

/* Whether things move only a cell at a time, as the hero walks and pushes. */
static bool is_pedestrian(const lw_layout *layout) {
    const unsigned promised = LW_MOVES_NO_OTHERS | LW_SHORT_RANGE | LW_OWN_CHANNELS;
    bool fits = (layout->promises & promised) == promised && lw_time_does_nothing(layout) &&
                lw_has_goal(layout, LW_WAY_OUT, LW_PLAYER) && layout->channel_count > 0 &&
                layout->channel_count <= 64 && layout->width * layout->height <= MOST_CELLS &&
                layout->mobile_count <= MOST_CRATES + 1;
    for (size_t i = 1; fits && i < layout->tile_count; i++) {
        fits = !layout->tiles[i].part.kind->leads_to;
    }
    for (int i = 0; fits && i < layout->mobile_count; i++) {
        const lw_part *part = &layout->actors[layout->mobile[i]].part;
        fits = open_tile(layout, part->cell) && !part->kind->hit &&
               (part->kind->role == LW_PLAYER ? !part->kind->push
                                              : part->kind->flags & LW_PUSHED_BY_HERO) &&
               part->kind->role != LW_ENEMY;
    }
    return fits;
}

static bool is_only_held(const lw_layout *layout, int channel) {
    bool is_only = layout->channels[channel].can_be_held;
    for (size_t i = 1; is_only && i < layout->tile_count; i++) {
        const lw_tile *tile = &layout->tiles[i];
        const lw_kind *kind = tile->part.kind;
        is_only = !(lw_channels_of(&tile->part) >> channel & 1) ||
                  (tile->held_channel == channel && kind->flags & LW_ONLY_HOLDS) ||
                  (kind->flags & LW_BLOCKS_BY_CHANNEL && !kind->enter && !kind->leave);
    }
    return is_only;
}

static bool is_by_a_plate(const lw_layout *layout, lw_cell cell) {
    bool is_by = lw_tile_at(layout, cell)->held_channel >= 0;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        const lw_tile *tile = lw_tile_at(layout, lw_neighbour(cell, direction));
        is_by |= tile && tile->held_channel >= 0;
    }
    return is_by;
}

/* Marks the cells from which an exit can be reached while the channel is not held, and says whether
 * it is a lock. Nobody is on the board of `empty`. */
static bool flood_from_exits(const lw_world *empty, int channel, bool is_past[MOST_CELLS]) {
    const lw_layout *layout = empty->layout;
    lw_cell queue[MOST_CELLS];
    int count = 0;
    for (int index = 0; index < layout->width * layout->height; index++) {
        const lw_tile *tile = open_tile(layout, cell_numbered(layout, index));
        is_past[index] = tile && tile->part.kind->flags & LW_WAY_OUT;
        queue[count] = cell_numbered(layout, index);
        count += is_past[index];
    }
    for (int i = 0; i < count; i++) {
        const lw_tile *tile = lw_tile_at(layout, queue[i]);
        if (is_by_a_plate(layout, queue[i])) {
            return false;
        }
        if (tile->part.kind->flags & LW_BLOCKS_BY_CHANNEL &&
            lw_channels_of(&tile->part) >> channel & 1 &&
            lw_tile_blocks(empty, tile, LW_NOBODY, LW_UP)) {
            continue;
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(queue[i], direction);
            if (open_tile(layout, next) && !is_past[lw_cell_index(layout, next)]) {
                is_past[lw_cell_index(layout, next)] = true;
                queue[count++] = next;
            }
        }
    }
    return true;
}

static void number_spots(locks *self, const lw_layout *layout) {
    int cells = layout->width * layout->height;
    for (int index = 0; index < cells; index++) {
        self->numbers[index] = (uint16_t)self->spot_count;
        self->spot_count += open_tile(layout, cell_numbered(layout, index)) != NULL;
    }
    for (int index = 0; index < cells; index++) {
        lw_cell cell = cell_numbered(layout, index);
        const lw_tile *tile = open_tile(layout, cell);
        spot *here = &self->spots[self->numbers[index]];
        for (int direction = LW_UP; tile && direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(cell, direction);
            here->neighbours[direction] =
                self->numbers[open_tile(layout, next) ? lw_cell_index(layout, next) : index];
            here->is_exit = tile->part.kind->flags & LW_WAY_OUT;
        }
    }
}

static void add_lock(locks *self, const lw_layout *layout, int channel, const bool *is_past) {
    uint8_t lock = (uint8_t)(1U << self->count++);
    for (int index = 0; index < layout->width * layout->height; index++) {
        const lw_tile *tile = open_tile(layout, cell_numbered(layout, index));
        spot *here = &self->spots[self->numbers[index]];
        here->is_past_a_lock |= is_past[index];
        for (int direction = LW_UP; tile && tile->held_channel == channel && direction <= LW_LEFT;
             direction++) {
            self->plate = lock == 1 ? tile->part.cell : self->plate;
            here->plate_of = lock;
            self->spots[here->neighbours[direction]].beside_plate_of |= lock;
        }
    }
}

static size_t table_size(const locks *self, int count) {
    return (size_t)self->spot_count * (size_t)self->spot_count << count;
}

static bool find_locks(locks *self, const lw_scratch *scratch) {
    const lw_layout *layout = scratch->layout;
    uint32_t *state = lw_job_alloc(scratch->job, 1, layout->state_size);
    if (!state) {
        return false;
    }
    for (int i = 0; i < layout->mobile_count; i++) {
        state[layout->actors[layout->mobile[i]].place_word] = LW_PLACE_DEAD;
    }
    lw_world empty = lw_resting_world(layout, state);
    number_spots(self, layout);
    for (int channel = 0; channel < layout->channel_count && self->count < MOST_LOCKS &&
                          table_size(self, self->count + 1) <= MOST_ENTRIES;
         channel++) {
        bool is_past[MOST_CELLS];
        if (is_only_held(layout, channel) && flood_from_exits(&empty, channel, is_past)) {
            add_lock(self, layout, channel, is_past);
        }
    }
    lw_job_free(scratch->job, state);
    return self->count > 0;
}

typedef struct entry {
    uint32_t to_pass : 8, crate : 12, hero : 12;
} entry;

static size_t index_of(const locks *self, entry at) {
    size_t spots = (size_t)self->spot_count;
    return (at.to_pass * spots + at.crate) * spots + at.hero;
}

/* Breadth first, backward from the exits. */
static void fill_table(const locks *self, unsigned lock, uint8_t *moves, entry *queue) {
    size_t count = 0;
    for (uint16_t crate = 0; crate < self->spot_count; crate++) {
        for (uint16_t hero = 0; self->spots[crate].plate_of == lock && hero < self->spot_count;
             hero++) {
            if (self->spots[hero].is_exit) {
                queue[count] = (entry){0, crate & 0xfffU, hero & 0xfffU};
                moves[index_of(self, queue[count++])] = 1;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        entry after = queue[i];
        const spot *here = &self->spots[after.hero];
        unsigned passed = here->beside_plate_of & ~lock;
        uint8_t value = (uint8_t)LW_MIN(moves[index_of(self, after)] + 1, NO_WAY);
        for (int direction = LW_UP; !(after.to_pass & passed) && direction <= LW_LEFT;
             direction++) {
            uint16_t from = here->neighbours[direction];
            bool can_have_pushed = here->neighbours[direction ^ 2] == after.crate;
            for (int pushes = 0;
                 from != after.hero && from != after.crate && pushes <= can_have_pushed; pushes++) {
                entry before = {(after.to_pass | passed) & 0xffU, pushes ? after.hero : after.crate,
                                from & 0xfffU};
                for (unsigned some = passed;; some = (some - 1) & passed) {
                    before.to_pass = (after.to_pass | some) & 0xffU;
                    if (!moves[index_of(self, before)]) {
                        moves[index_of(self, before)] = value;
                        queue[count++] = before;
                    }
                    if (!some) {
                        break;
                    }
                }
            }
        }
    }
}

/* One block, for lw_job_free. NULL when the job has stopped. */
static lw_weights *survey(const lw_scratch *scratch) {
    lw_job *job = scratch->job;
    locks *found = is_pedestrian(scratch->layout) ? lw_job_alloc(job, 1, sizeof *found) : NULL;
    if (!found || !find_locks(found, scratch)) {
        lw_job_free(job, found);
        return lw_job_alloc(job, 1, sizeof(lw_weights));
    }
    size_t size = table_size(found, found->count);
    entry *queue = lw_job_alloc(job, size / 2, sizeof *queue);
    lw_weights *self =
        queue ? lw_job_alloc(job, 1, sizeof *self + sizeof *found + size * (size_t)found->count)
              : NULL;
    if (self) {
        self->locks = memcpy(self + 1, found, sizeof *found);
        self->moves = (uint8_t *)(self + 1) + sizeof *found;
        for (int lock = 0; lock < found->count; lock++) {
            fill_table(found, 1U << lock, self->moves + size * (size_t)lock, queue);
        }
    }
    lw_job_free(job, queue);
    lw_job_free(job, found);
    return self;
}

typedef struct assignment {
    int lock_count, crate_count;
    uint8_t moves[MOST_LOCKS][MOST_CRATES];
    uint8_t best; /* the least, over the ways so far to give each lock a crate, of the dearest */
} assignment;

static void assign(assignment *self, int lock, unsigned taken, uint8_t dearest) {
    if (lock == self->lock_count) {
        self->best = dearest;
        return;
    }
    for (int crate = 0; crate < self->crate_count && dearest < self->best; crate++) {
        uint8_t moves = self->moves[lock][crate];
        if (moves < self->best && !(taken >> crate & 1)) {
            assign(self, lock + 1, taken | 1U << crate, LW_MAX(dearest, moves));
        }
    }
}

uint32_t lw_bound_weighting(lw_scratch *scratch, const uint32_t *state, lw_dead_end *dead_end) {
    const lw_layout *layout = scratch->layout;
    if (!scratch->weights && lw_job_stop_code(scratch->job) == LW_E_NONE) {
        scratch->weights = survey(scratch);
    }
    const locks *self = scratch->weights ? scratch->weights->locks : NULL;
    uint16_t spots[MOST_CRATES + 1] = {0}; /* the crates', and then the hero's */
    unsigned to_pass = self ? (1U << self->count) - 1 : 0;
    assignment choice = {.crate_count = layout->mobile_count - 1, .best = NO_WAY};
    for (int i = 0; self && i < layout->mobile_count; i++) {
        uint32_t place = lw_place_of(layout, state, layout->mobile[i]);
        if (place >= LW_PLACE_LEFT) {
            return 0;
        }
        spots[i] = self->numbers[lw_cell_index(layout, lw_unpack_cell(place))];
        to_pass &= i < choice.crate_count ? ~(unsigned)self->spots[spots[i]].plate_of : to_pass;
    }
    if (!self || self->spots[spots[choice.crate_count]].is_past_a_lock) {
        return 0;
    }
    choice.lock_count = self->count;
    for (int lock = 0; lock < self->count; lock++) {
        const uint8_t *moves =
            scratch->weights->moves + table_size(self, self->count) * (size_t)lock;
        for (int crate = 0; crate < choice.crate_count; crate++) {
            entry at = {to_pass & ~(1U << lock) & 0xffU, spots[crate] & 0xfffU,
                        spots[choice.crate_count] & 0xfffU};
            choice.moves[lock][crate] = (uint8_t)(moves[index_of(self, at)] - 1);
        }
    }
    assign(&choice, 0, 0, 0);
    if (choice.best == NO_WAY && dead_end) {
        dead_end->at = self->plate;
        snprintf(
            dead_end->reason, sizeof dead_end->reason,
            "the way out needs a crate on the plate at %d,%d%s, and the crates cannot get there",
            self->plate.x, self->plate.y, self->count > 1 ? " and on others" : "");
    }
    return choice.best == NO_WAY ? LW_NEVER : choice.best;
}
