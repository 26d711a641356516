/* A run is an unbroken line of open cells, and runs that lie side by side are neighbours. In a
 * region with no loop around an obstacle, such as a perfect maze of any corridor width, the runs
 * along rows form a tree and so do those along columns. A shortest path then makes one vertical
 * step for each edge between its ends in the first tree, and one horizontal step for each in the
 * second. */
#include "search/grid.h"

#include "base/memory.h"

#define UNREACHED UINT32_MAX

typedef struct run {
    uint32_t parent, depth;
    uint32_t chain; /* the top of the chain of largest subtrees that it is on */
    uint32_t root;
    uint32_t first, size; /* its subtree's place in depth-first order; size 0 at a looped root */
} run;

/* The cells of a line of the map, 64 at a time. */
typedef struct word {
    uint64_t open, starts;
    uint32_t runs_before;
} word;

typedef struct extent {
    uint16_t line, begin, end; /* the last cell is included */
} extent;

struct lw_runs {
    lw_job *job;
    bool along_columns;
    int lines, words_a_line;
    word *words;
    run *runs;
    uint32_t count;
};

static inline uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f)) *
                          UINT64_C(0x0101010101010101) >>
                      56);
}

static uint64_t transpose(uint64_t block) {
    static const uint64_t masks[] = {UINT64_C(0x00aa00aa00aa00aa), UINT64_C(0x0000cccc0000cccc),
                                     UINT64_C(0x00000000f0f0f0f0)};
    for (int i = 0; i < 3; i++) {
        uint64_t swapped = (block ^ block >> (7 << i)) & masks[i];
        block ^= swapped ^ swapped << (7 << i);
    }
    return block;
}

static inline word *word_at(const lw_runs *self, int line, int at) {
    return &self->words[line * self->words_a_line + (at >> 6)];
}

/* How many runs start at this cell or before it. */
static inline uint32_t runs_through(const lw_runs *self, int line, int at) {
    const word *here = word_at(self, line, at);
    return here->runs_before + count_bits(here->starts << (63 - (at & 63)));
}

static inline bool is_open(const lw_runs *self, int line, int at) {
    return word_at(self, line, at)->open >> (at & 63) & 1;
}

static inline uint32_t run_at(const lw_runs *self, lw_cell cell) {
    return (self->along_columns ? runs_through(self, cell.x, cell.y)
                                : runs_through(self, cell.y, cell.x)) -
           1;
}

static void read_lines(lw_runs *self, const lw_grid *grid) {
    for (int y = 0; y < grid->height; y += 8) {
        for (int x = 0; x < grid->width; x += 8) {
            uint64_t block = grid->blocks[lw_block_of(grid, lw_cell_at(x, y))];
            int line = self->along_columns ? x : y;
            int at = self->along_columns ? y : x;
            for (block = self->along_columns ? transpose(block) : block; block; block >>= 8) {
                word_at(self, line++, at)->open |= (block & 0xff) << (at & 63);
            }
        }
    }
    /* Each line ends in a closed cell, so no run spills into the next. */
    uint64_t carry = 0;
    for (word *here = self->words; here < word_at(self, self->lines, 0); here++) {
        here->starts = here->open & ~(here->open << 1 | carry);
        here->runs_before = self->count;
        self->count += count_bits(here->starts);
        carry = here->open >> 63;
    }
}

static void measure_extents(lw_runs *self, extent *extents) {
    extent *begun = extents;
    extent *ended = extents;
    for (int line = 0; line < self->lines; line++) {
        uint64_t carry = 0;
        for (int at = 0; at < self->words_a_line * 64; at += 64) {
            const word *here = word_at(self, line, at);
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
            if (line < 0 || line >= self->lines) {
                continue;
            }
            uint32_t next = runs_through(self, line, span.begin) - is_open(self, line, span.begin);
            for (uint32_t end = runs_through(self, line, span.end); next < end; next++) {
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
    self->runs = lw_job_alloc(self->job, self->count, sizeof *self->runs);
    extent *extents = lw_job_alloc(self->job, self->count, sizeof *extents);
    uint32_t *order = lw_job_alloc(self->job, self->count, sizeof *order);
    bool fine = self->runs && extents && order;
    if (fine) {
        measure_extents(self, extents);
        for (uint32_t id = 0; id < self->count; id++) {
            self->runs[id].root = UNREACHED;
        }
        for (uint32_t root = 0; root < self->count; root++) {
            uint32_t count = 0;
            if (self->runs[root].root == UNREACHED &&
                span_region(self, extents, root, order, &count)) {
                index_tree(self->runs, order, count);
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
    *self = (lw_runs){.job = grid->job,
                      .along_columns = along_columns,
                      .lines = along_columns ? grid->width : grid->height,
                      .words_a_line = (along_columns ? grid->height : grid->width) / 64 + 1};
    self->words = lw_job_alloc(self->job, (size_t)self->lines * self->words_a_line, sizeof(word));
    if (self->words) {
        read_lines(self, grid);
    }
    if (!self->words || !span_regions(self)) {
        lw_runs_destroy(self);
        return NULL;
    }
    return self;
}

void lw_runs_destroy(lw_runs *runs) {
    if (runs) {
        lw_job_free(runs->job, runs->words);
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
        if (!all[a->root].size) {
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
    if (line < 0 || line >= self->lines || !is_open(self, line, self->along_columns ? to.y : to.x)) {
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
