/* A goal sends some actors to an exit or a target. Each is let roam as freely as it ever could, but
 * for the cells in question and the platforms that only they would open. If one still cannot
 * arrive, no win keeps off those cells. */
#include "rules/shortcuts/landmarks.h"

#include "rules/navigation/fixed_graph.h"

#include <string.h>

typedef struct roaming {
    lw_world world;
    const lw_kind *who;
    const uint8_t *cells;
    int actor;
    uint64_t changeable; /* channels */
    uint8_t *seen;
    lw_cell *queue;
    size_t count;
} roaming;

static bool keeps_off(const roaming *self, int actor, lw_cell cell) {
    const lw_kind *kind = self->world.layout->actors[actor].part.kind;
    return self->cells[lw_cell_index(self->world.layout, cell)] &&
           (self->who ? kind == self->who : kind->role != LW_ENEMY);
}

static bool may_work_channels(const roaming *self, const lw_tile *tile) {
    const lw_kind *kind = tile->part.kind;
    return kind->enter || kind->leave || kind->harm || kind->carry || tile->held_channel >= 0;
}

/* What an actor holds itself is let go as it leaves, which `may_step` allows for. */
static bool may_be_worked(const roaming *self, lw_cell cell, const lw_tile *tile) {
    const lw_layout *layout = self->world.layout;
    const lw_kind *kind = tile->part.kind;
    bool only_holds = tile->held_channel >= 0 && kind->flags & LW_ONLY_HOLDS;
    bool may = kind->harm || kind->carry || lw_world_actor_at(&self->world, cell) != LW_NOBODY;
    for (int actor = 0; !may && actor < layout->actor_count; actor++) {
        may = !keeps_off(self, actor, cell) && !(only_holds && actor == self->actor);
    }
    return may;
}

static uint64_t find_changeable(const roaming *self) {
    const lw_layout *layout = self->world.layout;
    uint64_t changeable = 0;
    for (int index = 0; index < layout->width * layout->height; index++) {
        lw_cell cell = lw_cell_at(index % layout->width, index / layout->width);
        for (const lw_tile *tile = lw_tile_at(layout, cell); tile; tile = tile->item) {
            uint64_t channels = may_work_channels(self, tile) ? lw_channels_of(&tile->part) : 0;
            changeable |= channels && may_be_worked(self, cell, tile) ? channels : 0;
        }
    }
    return changeable;
}

static void arrive(roaming *self, lw_cell cell) {
    const lw_layout *layout = self->world.layout;
    if (lw_tile_at(layout, cell) && !self->seen[lw_cell_index(layout, cell)]) {
        self->seen[lw_cell_index(layout, cell)] = true;
        self->queue[self->count++] = cell;
    }
}

static bool may_step(const roaming *self, const lw_tile *from, lw_cell to, int direction) {
    const lw_tile *tile = lw_tile_at(self->world.layout, to);
    if (!tile || tile->part.kind->flags & LW_SOLID || keeps_off(self, self->actor, to)) {
        return false;
    }
    uint64_t held = from->held_channel >= 0 ? (uint64_t)1 << from->held_channel : 0;
    return !(tile->part.kind->flags & LW_BLOCKS_BY_CHANNEL) ||
           lw_channels_of(&tile->part) & (self->changeable | held) ||
           !lw_tile_blocks(&self->world, tile, LW_NOBODY, direction);
}

static bool may_reach(roaming *self, unsigned flag) {
    const lw_layout *layout = self->world.layout;
    memset(self->seen, 0, (size_t)layout->width * (size_t)layout->height);
    self->count = 0;
    self->changeable = find_changeable(self);
    arrive(self, lw_world_place(&self->world, self->actor));
    for (size_t i = 0; i < self->count; i++) {
        const lw_tile *here = lw_tile_at(layout, self->queue[i]);
        if (here->part.kind->flags & flag) {
            return true;
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(self->queue[i], direction);
            if (!may_step(self, here, next, direction)) {
                continue;
            }
            arrive(self, next);
            for (const lw_tile *tile = lw_tile_at(layout, next); tile; tile = tile->item) {
                if (tile->part.kind->leads_to) {
                    arrive(self, tile->part.kind->leads_to(&tile->part, direction));
                }
            }
        }
    }
    return false;
}

/* A tile that may work a channel and teleports too could be left without having been entered. */
static bool can_be_judged(const lw_layout *layout) {
    const unsigned promised = LW_MOVES_NO_OTHERS | LW_SHORT_RANGE | LW_OWN_CHANNELS;
    bool can = (layout->promises & promised) == promised && layout->channel_count <= 64;
    for (size_t i = 1; can && i < layout->tile_count; i++) {
        const lw_part *part = &layout->tiles[i].part;
        can = !part->kind->leads_to || !lw_channels_of(part);
    }
    for (int actor = 0; can && actor < layout->actor_count; actor++) {
        can = !lw_channels_of(&layout->actors[actor].part);
    }
    return can;
}

bool lw_must_enter(void *opened, const lw_kind *who, const uint8_t *cells) {
    lw_scratch *scratch = opened;
    const lw_layout *layout = scratch->layout;
    if (!can_be_judged(layout)) {
        return false;
    }
    size_t size = (size_t)layout->width * (size_t)layout->height;
    roaming self = {lw_resting_world(layout, layout->start), who, cells,
                    .seen = lw_job_alloc(scratch->job, size, 1),
                    .queue = lw_job_alloc(scratch->job, size, sizeof *self.queue)};
    bool must = false;
    for (; self.seen && self.queue && !must && self.actor < layout->actor_count &&
           !lw_job_should_stop(scratch->job);
         self.actor++) {
        const lw_kind *kind = layout->actors[self.actor].part.kind;
        unsigned flag = kind->role == LW_OBJECT && kind->push ? LW_TARGET : LW_WAY_OUT;
        must = lw_has_goal(layout, flag, kind->role) && !may_reach(&self, flag);
    }
    lw_job_free(scratch->job, self.seen);
    lw_job_free(scratch->job, self.queue);
    return must;
}
