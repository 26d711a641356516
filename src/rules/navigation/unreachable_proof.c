#include "rules/navigation/unreachable_proof.h"

#include "level/registry.h"

#include <string.h>

enum { CELLS_BETWEEN_POLLS = 1 << 14 };
enum { UNSEEN, KNOCKED_AT, ENTERED };

/* A cell, and if it is shut the one found before it that waits for the same channel. */
typedef struct knock {
    lw_cell cell;
    uint32_t earlier;
} knock;

typedef struct flood {
    lw_world world;
    lw_job *job;
    uint8_t *marks;
    lw_cell *queue;
    uint32_t count;
    knock *knocks; /* from 1 */
    uint32_t knock_count, last_knock[LW_MAX_CHANNELS];
    bool worked[LW_MAX_CHANNELS];
} flood;

static void enter(flood *self, lw_cell cell) {
    const lw_layout *layout = self->world.layout;
    if (lw_tile_at(layout, cell) && self->marks[lw_cell_index(layout, cell)] != ENTERED) {
        self->marks[lw_cell_index(layout, cell)] = ENTERED;
        self->queue[self->count++] = cell;
    }
}

/* Whatever the tile may do to a channel is taken to open all of that channel's tiles. */
static void work_channels(flood *self, const lw_tile *tile) {
    if (tile->item) {
        work_channels(self, tile->item);
    }
    const lw_kind *kind = tile->part.kind;
    bool acts = kind->enter || kind->leave || kind->harm || kind->carry || tile->held_channel >= 0;
    for (int i = 0; acts && i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        if (kind->options[i].type == LW_OPTION_CHANNEL) {
            int channel = tile->part.option[i];
            self->worked[channel] = true;
            for (uint32_t *last = &self->last_knock[channel]; *last;) {
                enter(self, self->knocks[*last].cell);
                *last = self->knocks[*last].earlier;
            }
        }
    }
}

static void try_step(flood *self, lw_cell cell, int direction) {
    const lw_layout *layout = self->world.layout;
    const lw_tile *tile = lw_tile_at(layout, cell);
    if (!tile || tile->part.kind->flags & LW_SOLID) {
        return;
    }
    const lw_part *part = &tile->part;
    if (part->kind->leads_to) {
        enter(self, part->kind->leads_to(part, direction));
    }
    int option = part->kind->flags & LW_BLOCKS_BY_CHANNEL
                     ? lw_kind_option_of_type(part->kind, LW_OPTION_CHANNEL)
                     : -1;
    uint8_t *mark = &self->marks[lw_cell_index(layout, cell)];
    if (option < 0 || self->worked[part->option[option]] ||
        !lw_tile_blocks(&self->world, tile, LW_NOBODY, direction)) {
        enter(self, cell);
    } else if (*mark == UNSEEN) {
        uint32_t *last = &self->last_knock[part->option[option]];
        *mark = KNOCKED_AT;
        self->knocks[++self->knock_count] = (knock){cell, *last};
        *last = self->knock_count;
    }
}

/* False when the job has stopped. */
static bool spread(flood *self) {
    for (uint32_t head = 0; head < self->count; head++) {
        lw_cell cell = self->queue[head];
        work_channels(self, lw_tile_at(self->world.layout, cell));
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            try_step(self, lw_neighbour(cell, direction), direction);
        }
        if ((head + 1) % CELLS_BETWEEN_POLLS == 0 && lw_job_should_stop(self->job)) {
            return false;
        }
    }
    return true;
}

/* Starts the flood from all but `actor` that may move. Returns whether there are any. */
static bool start_others(flood *self, int actor) {
    const lw_layout *layout = self->world.layout;
    for (int other = 0; other < layout->actor_count; other++) {
        lw_cell place = lw_world_place(&self->world, other);
        const lw_tile *tile = lw_tile_at(layout, place);
        const lw_kind *kind = layout->actors[other].part.kind;
        if (other == actor || !tile) {
            continue;
        }
        bool has_plans = kind->role == LW_VILLAGER && actor == lw_player_of(layout);
        if (has_plans || kind->act || kind->push || kind->hit || tile->part.kind->carry) {
            enter(self, place);
        } else if (tile->held_channel >= 0 || tile->part.kind->harm) {
            work_channels(self, tile); /* it lets go if it dies */
        }
    }
    return self->count > 0;
}

static bool has_reached(const flood *self, lw_cell target) {
    for (uint32_t i = 0; i < self->count; i++) {
        const lw_kind *kind = lw_tile_at(self->world.layout, self->queue[i])->part.kind;
        if (lw_same_cell(target, LW_NOWHERE) ? kind->flags & LW_WAY_OUT
                                             : lw_same_cell(target, self->queue[i])) {
            return true;
        }
    }
    return false;
}

static bool prove(flood *self, size_t cells, int actor, lw_cell target) {
    lw_cell start = lw_world_place(&self->world, actor);
    if (start_others(self, actor)) {
        enter(self, start);
        if (!spread(self)) {
            return false;
        }
        memset(self->marks, UNSEEN, cells);
        memset(self->last_knock, 0, sizeof self->last_knock);
        self->count = self->knock_count = 0;
    }
    enter(self, start);
    return spread(self) && !has_reached(self, target);
}

/* How many tiles a channel shuts; 0 also if the kinds do not promise enough for a proof. */
static size_t count_barriers(const lw_layout *layout) {
    const unsigned needed = LW_MOVES_NO_OTHERS | LW_SHORT_RANGE | LW_OWN_CHANNELS;
    size_t count = 0;
    for (size_t i = 1; (layout->promises & needed) == needed && i < layout->tile_count; i++) {
        count += (layout->tiles[i].part.kind->flags & LW_BLOCKS_BY_CHANNEL) != 0;
    }
    return count;
}

bool lw_proves_unreachable(lw_scratch *scratch, const uint32_t *state, int actor, lw_cell target) {
    const lw_layout *layout = scratch->layout;
    size_t barriers = count_barriers(layout);
    if (!barriers) {
        return false;
    }
    size_t cells = (size_t)layout->width * (size_t)layout->height;
    flood self = {.world = lw_resting_world(layout, state),
                  .job = scratch->job,
                  .marks = lw_job_alloc(scratch->job, cells, 1),
                  .queue = lw_job_alloc(scratch->job, cells, sizeof *self.queue),
                  .knocks = lw_job_alloc(scratch->job, barriers + 1, sizeof *self.knocks)};
    bool proved = self.marks && self.queue && self.knocks && prove(&self, cells, actor, target);
    lw_job_free(self.job, self.marks);
    lw_job_free(self.job, self.queue);
    lw_job_free(self.job, self.knocks);
    return proved;
}
