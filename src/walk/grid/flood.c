/* A* on bits. With the Manhattan estimate, a step toward the target keeps a path's bound and a step
 * away adds two, so the search goes in rounds: each floods all that is reached by steps toward the
 * target, and leaves the steps away as seeds for the next. */
#include "walk/grid/grid.h"

#define FIRST_COLUMN UINT64_C(0x0101010101010101)
#define LAST_COLUMN (FIRST_COLUMN << 7)

/* A block's entry on a stack is its index, with its row above that. */
enum { ROW_SHIFT = 20, INDEX_MASK = (1 << ROW_SHIFT) - 1 };

typedef struct block {
    uint64_t unseen;   /* open cells that no round has reached */
    uint64_t odd;      /* cells reached in an odd round */
    uint64_t seeds[2]; /* for even rounds, and odd; the block is on that stack while it has some */
} block;

/* For a row or column of blocks: the cells that a step toward the target can enter. */
typedef struct slope {
    uint64_t forward, backward; /* by a step right or down; by a step left or up */
} slope;

struct lw_flood {
    const lw_grid *grid;
    lw_cell to;
    uint32_t *stacks[2], *tops[2];
    uint32_t *used, *used_end; /* the blocks that the last search reached */
    block blocks[];
};

lw_flood *lw_flood_create(const lw_grid *grid) {
    size_t count = grid->block_count;
    lw_flood *flood =
        lw_job_alloc(grid->job, 1, sizeof *flood + count * (sizeof(block) + 3 * sizeof(uint32_t)));
    if (flood) {
        flood->grid = grid;
        flood->tops[0] = flood->stacks[0] = (uint32_t *)(flood->blocks + count);
        flood->tops[1] = flood->stacks[1] = flood->stacks[0] + count;
        flood->used_end = flood->used = flood->stacks[1] + count;
        for (size_t i = 0; i < count; i++) {
            flood->blocks[i].unseen = grid->blocks[i];
        }
    }
    return flood;
}

static void clear(lw_flood *flood) {
    for (const uint32_t *at = flood->used; at < flood->used_end; at++) {
        flood->blocks[*at] = (block){.unseen = flood->grid->blocks[*at]};
    }
    flood->used_end = flood->used;
    for (int parity = 0; parity < 2; parity++) {
        while (flood->tops[parity] > flood->stacks[parity]) {
            flood->blocks[*--flood->tops[parity] & INDEX_MASK].seeds[parity] = 0;
        }
    }
}

/* What stays the same through a search. Slopes are for blocks before the target's, level with it,
 * and after it. */
typedef struct target_masks {
    uint32_t index, column, row, stride;
    uint64_t bit;
    slope across[3], down[3];
} target_masks;

static target_masks target_at(const lw_grid *grid, lw_cell to) {
    uint64_t left_of = FIRST_COLUMN * ((1U << (to.x & 7)) - 1);
    uint64_t column = FIRST_COLUMN << (to.x & 7);
    uint64_t above = ((uint64_t)1 << (to.y & 7) * 8) - 1;
    uint64_t row = (uint64_t)0xff << (to.y & 7) * 8;
    return (target_masks){
        .index = lw_block_of(grid, to),
        .column = (uint32_t)(to.x >> 3) + 1,
        .row = (uint32_t)(to.y >> 3) + 1,
        .stride = (uint32_t)grid->stride,
        .bit = lw_bit_of(to),
        .across = {{~FIRST_COLUMN, 0},
                   {(left_of | column) & ~FIRST_COLUMN, ~left_of & ~LAST_COLUMN},
                   {0, ~LAST_COLUMN}},
        .down = {{UINT64_MAX, 0}, {above | row, ~above}, {0, UINT64_MAX}},
    };
}

static inline uint64_t fill(uint64_t reached, uint64_t open, slope across, slope down) {
    uint64_t rightward = open & across.forward;
    uint64_t leftward = open & across.backward;
    uint64_t downward = open & down.forward;
    uint64_t upward = open & down.backward;
    for (uint64_t before = 0; before != reached;) {
        reached |= (reached << 1 & rightward) | (reached >> 1 & leftward) |
                   (reached << 8 & downward) | (reached >> 8 & upward);
        before = reached;
        reached |= (reached << 1 & rightward) | (reached >> 1 & leftward) |
                   (reached << 8 & downward) | (reached >> 8 & upward);
    }
    return reached;
}

static inline void add_seeds(block *blocks, uint32_t **top, int parity, uint32_t entry,
                             uint64_t cells) {
    block *to = &blocks[entry & INDEX_MASK];
    uint64_t had = to->seeds[parity];
    cells &= to->unseen;
    to->seeds[parity] = had | cells;
    **top = entry;
    *top += (had == 0) & (cells != 0);
}

/* Of two blocks just stacked, puts on top the one along the axis with farther to go. That heads
 * for the diagonal, where the most paths toward the target stay open. */
static inline void prefer_longer_axis(uint32_t pair[2], uint32_t from, bool is_vertical) {
    bool top_is_vertical = (pair[1] ^ from) >> ROW_SHIFT;
    uint32_t swap = top_is_vertical == is_vertical ? 0 : pair[0] ^ pair[1];
    pair[0] ^= swap;
    pair[1] ^= swap;
}

/* One round. Returns whether it reached the target. */
static bool flood_round(lw_flood *flood, const target_masks *target, int parity, uint64_t *work) {
    block *blocks = flood->blocks;
    uint32_t *now = flood->tops[parity];
    uint32_t *later = flood->tops[!parity];
    uint32_t *used = flood->used_end;
    const uint32_t *bottom = flood->stacks[parity];
    const uint64_t *open = flood->grid->blocks;
    uint32_t next_row = (1 << ROW_SHIFT) + target->stride;
    uint64_t visits = 0;
    bool found = false;
    while (now > bottom && !found) {
        uint32_t entry = *--now;
        uint32_t index = entry & INDEX_MASK;
        block *here = &blocks[index];
        uint64_t reached = here->seeds[parity] & here->unseen;
        here->seeds[parity] = 0;
        if (!reached) {
            continue;
        }
        visits++;
        uint32_t row = entry >> ROW_SHIFT;
        uint32_t column = index - row * target->stride;
        int side = (column >= target->column) + (column > target->column);
        int level = (row >= target->row) + (row > target->row);
        reached = fill(reached, here->unseen, target->across[side], target->down[level]);
        *used = index;
        used += here->unseen == open[index];
        here->unseen &= ~reached;
        here->odd |= parity ? reached : 0;
        found = index == target->index && reached & target->bit;

        add_seeds(blocks, &later, !parity, entry,
                  (reached << 1 & ~FIRST_COLUMN) | (reached >> 1 & ~LAST_COLUMN) | reached << 8 |
                      reached >> 8);
        uint64_t spill[4] = {reached << 56, (reached & LAST_COLUMN) >> 7, reached >> 56,
                             (reached & FIRST_COLUMN) << 7};
        uint32_t beside[4] = {entry - next_row, entry + 1, entry + next_row, entry - 1};
        bool toward[4] = {level == 2, side == 0, level == 0, side == 2};
        uint32_t *pushed = now;
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            if (toward[direction]) {
                add_seeds(blocks, &now, parity, beside[direction], spill[direction]);
            } else {
                add_seeds(blocks, &later, !parity, beside[direction], spill[direction]);
            }
        }
        if (now - pushed == 2) {
            prefer_longer_axis(pushed, entry,
                               abs((int)(row - target->row)) > abs((int)(column - target->column)));
        }
    }
    flood->tops[parity] = now;
    flood->tops[!parity] = later;
    flood->used_end = used;
    *work += visits;
    return found;
}

int32_t lw_flood_measure(lw_flood *flood, lw_cell from, lw_cell to, uint64_t *work) {
    target_masks target = target_at(flood->grid, to);
    clear(flood);
    flood->to = to;
    uint32_t entry = (uint32_t)((from.y >> 3) + 1) << ROW_SHIFT | lw_block_of(flood->grid, from);
    add_seeds(flood->blocks, &flood->tops[0], 0, entry, lw_bit_of(from));
    for (int32_t round = 0; flood->tops[round & 1] > flood->stacks[round & 1]; round++) {
        if (flood_round(flood, &target, round & 1, work)) {
            return lw_manhattan(from, to) + 2 * round;
        }
    }
    return LW_NO_PATH;
}

/* A neighbour is one step nearer the start or one farther, and its round's parity tells which. */
static int step_back(const lw_flood *flood, lw_cell at) {
    const lw_grid *grid = flood->grid;
    bool odd = flood->blocks[lw_block_of(grid, at)].odd & lw_bit_of(at);
    int direction = LW_UP;
    for (; direction < LW_LEFT; direction++) {
        lw_cell cell = lw_neighbour(at, direction);
        uint32_t index = lw_block_of(grid, cell);
        const block *there = &flood->blocks[index];
        bool same_round = odd == ((there->odd & lw_bit_of(cell)) != 0);
        if (grid->blocks[index] & ~there->unseen & lw_bit_of(cell) &&
            same_round == (lw_manhattan(cell, flood->to) > lw_manhattan(at, flood->to))) {
            break;
        }
    }
    return direction;
}

void lw_flood_trace(const lw_flood *flood, lw_path *path) {
    lw_cell at = flood->to;
    for (size_t step = path->steps; step--;) {
        int direction = step_back(flood, at);
        path->commands[step] = (uint8_t)(direction ^ 2);
        at = lw_neighbour(at, direction);
    }
}

void lw_flood_refresh(lw_flood *flood, uint32_t index) {
    flood->blocks[index].unseen = flood->grid->blocks[index];
}
