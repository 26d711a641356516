/* A segment is an unbroken line of open cells, and segments that lie side by side are neighbours.
 * In a region with no loop around an obstacle, such as a perfect maze of any corridor width, the
 * segments along rows form a tree and so do those along columns. A shortest path then makes one
 * vertical step for each edge between its ends in the first tree, and one horizontal step for each
 * in the second. */
#include "walk/grid/lines.h"

#include "base/memory.h"

#define UNREACHED UINT32_MAX

typedef struct segment {
    uint32_t parent, depth;
    uint32_t chain; /* the top of the chain of largest subtrees that it is on */
    uint32_t root;
    uint32_t first, size; /* its subtree's place in depth-first order; size 0 at a looped root */
} segment;

typedef struct extent {
    uint16_t line, begin, end; /* the last cell is included */
} extent;

struct lw_segment_trees {
    lw_job *job;
    bool along_columns;
    lw_lines lines; /* with the first cell of each segment marked */
    segment *segments;
    uint32_t in_trees;
};

static inline uint32_t segment_at(const lw_segment_trees *self, lw_cell cell) {
    return (self->along_columns ? lw_starts_through(&self->lines, cell.x, cell.y)
                                : lw_starts_through(&self->lines, cell.y, cell.x)) -
           1;
}

static void mark_starts(lw_lines *lines) {
    uint64_t carry = 0;
    for (lw_chunk *here = lines->chunks; here < lw_chunk_at(lines, lines->count, 0); here++) {
        here->starts = here->open & ~(here->open << 1 | carry);
        carry = here->open >> 63;
    }
    lw_lines_number(lines);
}

static void measure_extents(lw_segment_trees *self, extent *extents) {
    extent *begun = extents;
    extent *ended = extents;
    for (int line = 0; line < self->lines.count; line++) {
        uint64_t carry = 0;
        for (int at = 0; at < self->lines.chunks_a_line * 64; at += 64) {
            const lw_chunk *here = lw_chunk_at(&self->lines, line, at);
            for (uint64_t bits = here->starts; bits; bits &= bits - 1) {
                *begun++ = (extent){(uint16_t)line, (uint16_t)(at + __builtin_ctzll(bits)), 0};
            }
            for (uint64_t bits = ~here->open & (here->open << 1 | carry); bits; bits &= bits - 1) {
                ended++->end = (uint16_t)(at + __builtin_ctzll(bits) - 1);
            }
            carry = here->open >> 63;
        }
    }
}

/* Appends a region's segments to `order`, parents first. Returns whether they form a tree. */
static bool span_region(lw_segment_trees *self, const extent *extents, uint32_t root,
                        uint32_t *order, uint32_t *count) {
    uint32_t first = *count;
    size_t contacts = 0;
    order[(*count)++] = root;
    self->segments[root] = (segment){.parent = root, .root = root};
    for (uint32_t head = first; head < *count; head++) {
        uint32_t id = order[head];
        extent span = extents[id];
        for (int line = span.line - 1; line <= span.line + 1; line += 2) {
            uint32_t next = lw_starts_through(&self->lines, line, span.begin) -
                            lw_line_is_open(&self->lines, line, span.begin);
            for (uint32_t end = lw_starts_through(&self->lines, line, span.end); next < end;
                 next++) {
                contacts++;
                if (self->segments[next].root == UNREACHED) {
                    self->segments[next] = (segment){
                        .parent = id, .depth = self->segments[id].depth + 1, .root = root};
                    order[(*count)++] = next;
                }
            }
        }
    }
    return contacts == 2 * (size_t)(*count - first - 1);
}

/* Cuts a tree into chains, so that any two segments are a few chains apart. */
static void index_tree(segment *segments, const uint32_t *order, uint32_t count) {
    for (uint32_t i = count; --i;) {
        segment *here = &segments[order[i]];
        segment *parent = &segments[here->parent];
        here->first = parent->size + 1;
        parent->size += ++here->size;
        /* Until the pass below, `chain` is one more than the largest child. */
        if (!parent->chain || here->size > segments[parent->chain - 1].size) {
            parent->chain = order[i] + 1;
        }
    }
    segments[order[0]].size++;
    for (uint32_t i = count; --i;) {
        segment *here = &segments[order[i]];
        here->chain = segments[here->parent].chain == order[i] + 1;
    }
    segments[order[0]].chain = order[0];
    for (uint32_t i = 1; i < count; i++) {
        segment *here = &segments[order[i]];
        here->first += segments[here->parent].first;
        here->chain = here->chain ? segments[here->parent].chain : order[i];
    }
}

static bool span_regions(lw_segment_trees *self) {
    self->segments = lw_job_alloc(self->job, self->lines.start_count, sizeof *self->segments);
    extent *extents = lw_job_alloc(self->job, self->lines.start_count, sizeof *extents);
    uint32_t *order = lw_job_alloc(self->job, self->lines.start_count, sizeof *order);
    bool fine = self->segments && extents && order;
    if (fine) {
        measure_extents(self, extents);
        for (uint32_t id = 0; id < self->lines.start_count; id++) {
            self->segments[id].root = UNREACHED;
        }
        for (uint32_t root = 0; root < self->lines.start_count; root++) {
            uint32_t count = 0;
            if (self->segments[root].root == UNREACHED &&
                span_region(self, extents, root, order, &count)) {
                index_tree(self->segments, order, count);
                self->in_trees += count;
            }
        }
    }
    lw_job_free(self->job, extents);
    lw_job_free(self->job, order);
    return fine;
}

lw_segment_trees *lw_segment_trees_create(const lw_grid *grid, bool along_columns) {
    lw_segment_trees *self = lw_job_alloc(grid->job, 1, sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (lw_segment_trees){.job = grid->job, .along_columns = along_columns};
    bool fine = lw_lines_read(&self->lines, grid, along_columns, self->job);
    if (fine) {
        mark_starts(&self->lines);
    }
    if (!fine || !span_regions(self)) {
        lw_segment_trees_destroy(self);
        return NULL;
    }
    return self;
}

bool lw_segment_trees_are_useful(const lw_segment_trees *trees) {
    return trees->in_trees >= trees->lines.start_count / 4;
}

void lw_segment_trees_destroy(lw_segment_trees *trees) {
    if (trees) {
        lw_job_free(trees->job, trees->lines.chunks);
        lw_job_free(trees->job, trees->segments);
        lw_job_free(trees->job, trees);
    }
}

static uint32_t tree_distance(const segment *segments, const segment *a, const segment *b) {
    uint32_t depths = a->depth + b->depth;
    while (a->chain != b->chain) {
        if (segments[a->chain].depth >= segments[b->chain].depth) {
            a = &segments[segments[a->chain].parent];
        } else {
            b = &segments[segments[b->chain].parent];
        }
    }
    return depths - 2 * LW_MIN(a->depth, b->depth);
}

bool lw_segment_trees_measure(lw_segment_trees *const trees[2], lw_cell from, lw_cell to,
                              int32_t *steps) {
    *steps = 0;
    for (int axis = 0; axis < 2; axis++) {
        const segment *all = trees[axis]->segments;
        const segment *a = &all[segment_at(trees[axis], from)];
        const segment *b = &all[segment_at(trees[axis], to)];
        if (a->root != b->root) {
            *steps = LW_NO_PATH;
            return true;
        }
        if (!all[a->root].size || !trees[1]) {
            return false;
        }
        *steps += (int32_t)tree_distance(all, a, b);
    }
    return true;
}

static bool is_above(const segment *ancestor, const segment *other) {
    return other->first - ancestor->first < ancestor->size;
}

/* Whether a step across the segments, to an open cell, brings `target` nearer in their tree. */
static bool leads_toward(const lw_segment_trees *self, lw_cell from, lw_cell to,
                         const segment *target) {
    int line = self->along_columns ? to.x : to.y;
    if (!lw_line_is_open(&self->lines, line, self->along_columns ? to.y : to.x)) {
        return false;
    }
    const segment *here = &self->segments[segment_at(self, from)];
    const segment *there = &self->segments[segment_at(self, to)];
    return there->depth > here->depth ? is_above(there, target) : !is_above(here, target);
}

void lw_segment_trees_trace(lw_segment_trees *const trees[2], lw_cell from, lw_cell to,
                            lw_path *path) {
    const segment *targets[2] = {&trees[0]->segments[segment_at(trees[0], to)],
                                 &trees[1]->segments[segment_at(trees[1], to)]};
    int direction = LW_UP;
    for (size_t step = 0; step < path->steps; step++) {
        while (!leads_toward(trees[direction & 1], from, lw_neighbour(from, direction),
                             targets[direction & 1])) {
            direction = (direction + 1) & 3;
        }
        path->commands[step] = (uint8_t)direction;
        from = lw_neighbour(from, direction);
    }
}
