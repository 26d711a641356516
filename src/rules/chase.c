/* The first step toward a cell, on the board as it stands. */
#include "rules/context.h"

#include <string.h>

enum { CELLS_BETWEEN_POLLS = 1 << 16 };

typedef struct visit {
    lw_cell cell;
    int first_step;
} visit;

/* One block: this, the queue, and a stamp for each cell. */
typedef struct lw_chase {
    uint32_t stamp;
    uint32_t *seen;
    visit queue[];
} lw_chase;

static lw_chase *begin_chase(lw_context *context) {
    size_t cells = (size_t)context->level->info.width * (size_t)context->level->info.height;
    if (!context->chase) {
        context->chase = lw_job_alloc(
            context->job, 1, sizeof(lw_chase) + cells * (sizeof(visit) + sizeof(uint32_t)));
        if (!context->chase) {
            return NULL;
        }
        context->chase->seen = (uint32_t *)(context->chase->queue + cells);
    }
    if (++context->chase->stamp == 0) {
        memset(context->chase->seen, 0, cells * sizeof(uint32_t));
        context->chase->stamp = 1;
    }
    return context->chase;
}

static void close_occupied_cells(const lw_world *world, int actor, lw_chase *chase) {
    for (int other = 0; other < world->level->info.actor_count; other++) {
        if (lw_is_present(world, other) && !lw_world_is_foe(world, actor, other)) {
            chase->seen[lw_cell_index(world->level, lw_world_place(world, other))] = chase->stamp;
        }
    }
}

int lw_world_way_to(lw_world *world, int actor, lw_cell target) {
    const lw_level *level = world->level;
    if (!lw_is_present(world, actor) || !lw_tile_at(level, target)) {
        return LW_NO_DIRECTION;
    }
    lw_chase *chase = begin_chase(world->context);
    if (!chase) {
        world->failed = true;
        return LW_NO_DIRECTION;
    }
    close_occupied_cells(world, actor, chase);
    chase->queue[0] = (visit){lw_world_place(world, actor), LW_NO_DIRECTION};
    for (size_t head = 0, tail = 1; head < tail; head++) {
        if (++world->context->unpolled_work % CELLS_BETWEEN_POLLS == 0 &&
            lw_job_should_stop(world->context->job)) {
            world->failed = true;
            break;
        }
        visit here = chase->queue[head];
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            visit next = {lw_neighbour(here.cell, direction), head ? here.first_step : direction};
            const lw_tile *tile = lw_tile_at(level, next.cell);
            if (!tile || chase->seen[lw_cell_index(level, next.cell)] == chase->stamp ||
                lw_tile_blocks(world, tile, actor, direction)) {
                continue;
            }
            if (lw_same_cell(next.cell, target)) {
                return next.first_step;
            }
            chase->seen[lw_cell_index(level, next.cell)] = chase->stamp;
            chase->queue[tail++] = next;
        }
    }
    return LW_NO_DIRECTION;
}
