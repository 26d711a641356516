/* A run is an unbroken line of open cells, and runs that lie side by side are neighbours. In a
 * region with no loop around an obstacle, such as a perfect maze of any corridor width, the runs
 * along rows form a tree and so do those along columns. A shortest path then makes one vertical
 * step for each edge between its ends in the first tree, and one horizontal step for each in the
 * second. */
#include "walk/grid/lines.h"

#include "base/memory.h"

#define UNREACHED UINT32_MAX

typedef struct run {
    uint32_t parent, depth;
    uint32_t chain; /* the top of the chain of largest subtrees that it is on */
    uint32_t root;
    uint32_t first, size; /* its subtree's place in depth-first order; size 0 at a looped root */
} run;

typedef struct extent {
    uint16_t line, begin, end; /* the last cell is included */
} extent;

struct lw_runs {
    lw_job *job;
    bool along_columns;
    lw_lines lines; /* with the first cell of each run marked */
    run *runs;
    uint32_t in_trees;
};

static inline uint32_t run_at(const lw_runs *self, lw_cell cell) {
    return (self->along_columns ? lw_marks_through(&self->lines, cell.x, cell.y)
                                : lw_marks_through(&self->lines, cell.y, cell.x)) -
           1;
}

static void mark_starts(lw_lines *lines) {
    uint64_t carry = 0;
    for (lw_word *here = lines->words; here < lw_word_at(lines, lines->count, 0); here++) {
        here->marks = here->open & ~(here->open << 1 | carry);
        carry = here->open >> 63;
    }
    lw_lines_number(lines);
}

static void measure_extents(lw_runs *self, extent *extents) {
    extent *begun = extents;
    extent *ended = extents;
    for (int line = 0; line < self->lines.count; line++) {
        uint64_t carry = 0;
        for (int at = 0; at < self->lines.words_a_line * 64; at += 64) {
            const lw_word *here = lw_word_at(&self->lines, line, at);
            for (uint64_t bits = here->marks; bits; bits &= bits - 1) {
                *begun++ = (extent){(uint16_t)line, (uint16_t)(at + __builtin_ctzll(bits)), 0};
            }
            for (uint64_t bits = ~here->open & (here->open << 1 | carry); bits; bits &= bits - 1) {
                ended++->end = (uint16_t)(at + __builtin_ctzll(bits) - 1);
            }
            carry = here->open >> 63;
        }
    }
}

/* Appends a region's runs to `order`, parents first. Returns whether they form a tree. */
static bool span_region(lw_runs *self, const extent *extents, uint32_t root, uint32_t *order,
                        uint32_t *count) {
    uint32_t first = *count;
    size_t contacts = 0;
    order[(*count)++] = root;
    self->runs[root] = (run){.parent = root, .root = root};
    for (uint32_t head = first; head < *count; head++) {
        uint32_t id = order[head];
        extent span = extents[id];
        for (int line = span.line - 1; line <= span.line + 1; line += 2) {
            uint32_t next = lw_marks_through(&self->lines, line, span.begin) -
                            lw_line_is_open(&self->lines, line, span.begin);
            for (uint32_t end = lw_marks_through(&self->lines, line, span.end); next < end;
                 next++) {
                contacts++;
                if (self->runs[next].root == UNREACHED) {
                    self->runs[next] =
                        (run){.parent = id, .depth = self->runs[id].depth + 1, .root = root};
                    order[(*count)++] = next;
                }
            }
        }
    }
    return contacts == 2 * (size_t)(*count - first - 1);
}

/* Cuts a tree into chains, so that any two runs are a few chains apart. */
static void index_tree(run *runs, const uint32_t *order, uint32_t count) {
    for (uint32_t i = count; --i;) {
        run *here = &runs[order[i]];
        run *parent = &runs[here->parent];
        here->first = parent->size + 1;
        parent->size += ++here->size;
        /* Until the pass below, `chain` is one more than the largest child. */
        if (!parent->chain || here->size > runs[parent->chain - 1].size) {
            parent->chain = order[i] + 1;
        }
    }
    runs[order[0]].size++;
    for (uint32_t i = count; --i;) {
        run *here = &runs[order[i]];
        here->chain = runs[here->parent].chain == order[i] + 1;
    }
    runs[order[0]].chain = order[0];
    for (uint32_t i = 1; i < count; i++) {
        run *here = &runs[order[i]];
        here->first += runs[here->parent].first;
        here->chain = here->chain ? runs[here->parent].chain : order[i];
    }
}

static bool span_regions(lw_runs *self) {
    self->runs = lw_job_alloc(self->job, self->lines.mark_count, sizeof *self->runs);
    extent *extents = lw_job_alloc(self->job, self->lines.mark_count, sizeof *extents);
    uint32_t *order = lw_job_alloc(self->job, self->lines.mark_count, sizeof *order);
    bool fine = self->runs && extents && order;
    if (fine) {
        measure_extents(self, extents);
        for (uint32_t id = 0; id < self->lines.mark_count; id++) {
            self->runs[id].root = UNREACHED;
        }
        for (uint32_t root = 0; root < self->lines.mark_count; root++) {
            uint32_t count = 0;
            if (self->runs[root].root == UNREACHED &&
                span_region(self, extents, root, order, &count)) {
                index_tree(self->runs, order, count);
                self->in_trees += count;
            }
        }
    }
    lw_job_free(self->job, extents);
    lw_job_free(self->job, order);
    return fine;
}

lw_runs *lw_runs_create(const lw_grid *grid, bool along_columns) {
    lw_runs *self = lw_job_alloc(grid->job, 1, sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (lw_runs){.job = grid->job, .along_columns = along_columns};
    bool fine = lw_lines_read(&self->lines, grid, along_columns, self->job);
    if (fine) {
        mark_starts(&self->lines);
    }
    if (!fine || !span_regions(self)) {
        lw_runs_destroy(self);
        return NULL;
    }
    return self;
}

bool lw_runs_have_trees(const lw_runs *runs) {
    return runs->in_trees >= runs->lines.mark_count / 4;
}

void lw_runs_destroy(lw_runs *runs) {
    if (runs) {
        lw_job_free(runs->job, runs->lines.words);
        lw_job_free(runs->job, runs->runs);
        lw_job_free(runs->job, runs);
    }
}

static uint32_t tree_distance(const run *runs, const run *a, const run *b) {
    uint32_t depths = a->depth + b->depth;
    while (a->chain != b->chain) {
        if (runs[a->chain].depth >= runs[b->chain].depth) {
            a = &runs[runs[a->chain].parent];
        } else {
            b = &runs[runs[b->chain].parent];
        }
    }
    return depths - 2 * LW_MIN(a->depth, b->depth);
}

bool lw_runs_measure(lw_runs *const runs[2], lw_cell from, lw_cell to, int32_t *steps) {
    *steps = 0;
    for (int axis = 0; axis < 2; axis++) {
        const run *all = runs[axis]->runs;
        const run *a = &all[run_at(runs[axis], from)];
        const run *b = &all[run_at(runs[axis], to)];
        if (a->root != b->root) {
            *steps = LW_NO_WAY;
            return true;
        }
        if (!all[a->root].size || !runs[1]) {
            return false;
        }
        *steps += (int32_t)tree_distance(all, a, b);
    }
    return true;
}

static bool is_above(const run *ancestor, const run *other) {
    return other->first - ancestor->first < ancestor->size;
}

/* Whether a step across the runs, to an open cell, brings `target` nearer in their tree. */
static bool leads_toward(const lw_runs *self, lw_cell from, lw_cell to, const run *target) {
    int line = self->along_columns ? to.x : to.y;
    if (!lw_line_is_open(&self->lines, line, self->along_columns ? to.y : to.x)) {
        return false;
    }
    const run *here = &self->runs[run_at(self, from)];
    const run *there = &self->runs[run_at(self, to)];
    return there->depth > here->depth ? is_above(there, target) : !is_above(here, target);
}

void lw_runs_trace(lw_runs *const runs[2], lw_cell from, lw_cell to, lw_path *path) {
    const run *targets[2] = {&runs[0]->runs[run_at(runs[0], to)],
                             &runs[1]->runs[run_at(runs[1], to)]};
    int direction = LW_UP;
    for (size_t step = 0; step < path->steps; step++) {
        while (!leads_toward(runs[direction & 1], from, lw_neighbour(from, direction),
                             targets[direction & 1])) {
            direction = (direction + 1) & 3;
        }
        path->commands[step] = (uint8_t)direction;
        from = lw_neighbour(from, direction);
    }
}
