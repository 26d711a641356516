/* The first step toward a cell, on the board as it stands. */
#include "rules/navigation/chase_bits.h"
#include "rules/scratch.h"

enum { CELLS_BETWEEN_POLLS = 1 << 16 };

/* What a cell holds between searches, and a flag that is added once one has reached it. */
enum { OPEN, SOMETIMES_OPEN, CLOSED, REACHED = 4 };

/* One block: this, the queue and the ground. Cells are indices into a map with a closed border. */
typedef struct lw_chase {
    lw_chase_bits bits;
    uint32_t stride;
    uint8_t *ground;
    uint32_t queue[]; /* 4 times a cell, plus the first step toward it */
} lw_chase;

static uint32_t index_of(const lw_chase *chase, lw_cell cell) {
    return (uint32_t)(cell.y + 1) * chase->stride + (uint32_t)(cell.x + 1);
}

static lw_cell cell_of(const lw_chase *chase, uint32_t index) {
    return lw_cell_at((int)(index % chase->stride) - 1, (int)(index / chase->stride) - 1);
}

static lw_chase *survey(const lw_layout *layout, lw_job *job) {
    uint32_t stride = (uint32_t)layout->width + 2;
    size_t cells = (size_t)stride * ((size_t)layout->height + 2);
    lw_chase *chase = lw_job_alloc(job, 1, sizeof *chase + cells * (sizeof *chase->queue + 1));
    if (!chase) {
        return NULL;
    }
    lw_chase_bits_of(layout, &chase->bits);
    chase->stride = stride;
    chase->ground = (uint8_t *)(chase->queue + cells);
    for (uint32_t index = 0; index < cells; index++) {
        const lw_tile *tile = lw_tile_at(layout, cell_of(chase, index));
        chase->ground[index] = !tile || tile->part.kind->flags & LW_SOLID ? CLOSED
                               : tile->part.kind->blocks                  ? SOMETIMES_OPEN
                                                                          : OPEN;
    }
    return chase;
}

/* Flags and queues the cells of the actor and of those in its way. Returns how many. */
static uint32_t close_occupied_cells(const lw_world *world, int actor, lw_chase *chase) {
    uint32_t count = 0;
    for (int other = 0; other < world->layout->actor_count; other++) {
        if (lw_is_present(world, other) && !lw_is_foe(world->layout, actor, other)) {
            uint32_t index = index_of(chase, lw_world_place(world, other));
            chase->ground[index] |= REACHED;
            chase->queue[count++] = 4 * index;
        }
    }
    return count;
}

/* Breadth first from the actor until `goal` is reached, adding to the queue's `count`. */
static int spread(lw_world *world, int actor, uint32_t goal, uint32_t *count) {
    lw_chase *chase = world->scratch->chase;
    const uint32_t offsets[] = {-chase->stride, 1, chase->stride, UINT32_MAX};
    uint8_t *ground = chase->ground;
    uint32_t *queue = chase->queue;
    const uint32_t first = *count;
    uint32_t tail = first;
    queue[tail++] = 4 * index_of(chase, lw_world_place(world, actor));
    for (uint32_t head = first; head < tail && ground[goal] < CLOSED; head++) {
        uint32_t here = queue[head];
        for (uint32_t direction = LW_UP; direction <= LW_LEFT; direction++) {
            uint32_t next = here / 4 + offsets[direction];
            uint32_t found = ground[next];
            uint32_t is_new = found == OPEN; /* too erratic to branch on */
            if (found == SOMETIMES_OPEN) {
                is_new = !lw_tile_blocks(world, lw_tile_at(world->layout, cell_of(chase, next)),
                                         actor, (int)direction);
            }
            ground[next] = (uint8_t)(found | is_new * REACHED);
            queue[tail] = 4 * next + (head == first ? direction : here % 4);
            tail += is_new;
        }
    }
    *count = tail;
    while (--tail > first && ground[goal] & REACHED) {
        if (queue[tail] / 4 == goal) {
            return (int)(queue[tail] % 4);
        }
    }
    return LW_NO_DIRECTION;
}

static int search_cells(lw_world *world, int actor, lw_cell target, uint32_t *count) {
    lw_chase *chase = world->scratch->chase;
    *count = close_occupied_cells(world, actor, chase);
    int way = spread(world, actor, index_of(chase, target), count);
    for (uint32_t i = 0; i < *count; i++) {
        chase->ground[chase->queue[i] / 4] &= (uint8_t)~REACHED;
    }
    return way;
}

int lw_world_way_to(lw_world *world, int actor, lw_cell target) {
    lw_scratch *scratch = world->scratch;
    if (world->failed || !lw_is_present(world, actor) || !lw_tile_at(world->layout, target)) {
        return LW_NO_DIRECTION;
    }
    if (!scratch->chase && !(scratch->chase = survey(world->layout, scratch->job))) {
        world->failed = true;
        return LW_NO_DIRECTION;
    }
    uint32_t count = (uint32_t)world->layout->actor_count;
    int way;
    if (!lw_chase_by_bits(&scratch->chase->bits, world, actor, target, &way)) {
        way = search_cells(world, actor, target, &count);
    }
    bool polls = scratch->unpolled_work % CELLS_BETWEEN_POLLS + count >= CELLS_BETWEEN_POLLS;
    scratch->unpolled_work += count;
    world->failed |= polls && lw_job_should_stop(scratch->job);
    return way;
}
