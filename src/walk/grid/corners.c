#include "walk/grid/corners.h"

#include <stdlib.h>

typedef struct scan {
    const lw_lines *rows;
    lw_cell from, other;
    lw_edge *found;
    size_t count;
    bool sees_other;
} scan;

bool lw_corners_find(lw_lines *rows, const lw_grid *grid, lw_job *job) {
    if (!lw_lines_read(rows, grid, false, job)) {
        return false;
    }
    for (lw_word *here = lw_word_at(rows, 0, 0); here < lw_word_at(rows, rows->count, 0); here++) {
        uint64_t left = here->open << 1 | here[-1].open >> 63;
        uint64_t right = here->open >> 1 | here[1].open << 63;
        for (int side = -1; side <= 1; side += 2) {
            const lw_word *next = here + side * rows->words_a_line;
            if (next->open) {
                uint64_t next_left = next->open << 1 | next[-1].open >> 63;
                uint64_t next_right = next->open >> 1 | next[1].open << 63;
                here->marks |=
                    here->open & next->open & ((left & ~next_left) | (right & ~next_right));
            }
        }
    }
    lw_lines_number(rows);
    return true;
}

static inline uint64_t stops_in(const lw_word *word) {
    return ~word->open | word->marks;
}

/* How far it is from `x` to the next closed cell or corner on one side, looking at least as far as
 * `limit`. The closed cell that ends each row also comes before the next. */
static inline int clearance(const lw_word *row, int x, int side, int limit) {
    for (int at = x + side; abs(at - x) < limit; at = side > 0 ? (at | 63) + 1 : (at & ~63) - 1) {
        uint64_t stops = stops_in(&row[at >> 6]);
        stops = side > 0 ? stops >> (at & 63) : stops << (63 - (at & 63));
        if (stops) {
            return abs(at - x) + (side > 0 ? __builtin_ctzll(stops) : __builtin_clzll(stops));
        }
    }
    return limit;
}

static inline void note_if_corner(scan *self, int x, int y) {
    if (lw_word_at(self->rows, y, x)->marks >> (x & 63) & 1) {
        self->found[self->count++] =
            (lw_edge){lw_marks_through(self->rows, y, x) - 1,
                      (uint32_t)(abs(x - self->from.x) + abs(y - self->from.y))};
    }
}

/* Looks along one side of a row, short of `limit`, and returns the new limit: whatever lies beyond
 * a stop, in this row or a later one, is best reached through a corner. */
static inline int scan_side(scan *self, int y, int side, int limit, bool notes) {
    int x = self->from.x;
    int clear = clearance(lw_word_at(self->rows, y, 0), x, side, limit);
    if (clear < limit) {
        limit = clear;
        if (notes) {
            note_if_corner(self, x + side * clear, y);
        }
    }
    int offset = (self->other.x - x) * side;
    self->sees_other |= y == self->other.y && offset >= 0 && offset < limit;
    return limit;
}

static inline void scan_rows(scan *self, int step, int left, int right) {
    int x = self->from.x;
    int y = self->from.y + step;
    for (; !(stops_in(lw_word_at(self->rows, y, x)) >> (x & 63) & 1); y += step) {
        left = scan_side(self, y, -1, left, true);
        right = scan_side(self, y, 1, right, true);
    }
    note_if_corner(self, x, y);
}

size_t lw_corners_after(const lw_lines *rows, lw_cell corner, lw_edge *found) {
    scan self = {.rows = rows, .from = corner, .other = LW_NOWHERE, .found = found};
    int left = scan_side(&self, corner.y, -1, INT16_MAX, false);
    scan_rows(&self, 1, left, scan_side(&self, corner.y, 1, INT16_MAX, true));
    return self.count;
}

size_t lw_corners_around(const lw_lines *rows, lw_cell from, lw_cell other, lw_edge *found,
                         bool *sees_other) {
    scan self = {.rows = rows, .from = from, .other = other, .found = found};
    note_if_corner(&self, from.x, from.y);
    int left = scan_side(&self, from.y, -1, INT16_MAX, true);
    int right = scan_side(&self, from.y, 1, INT16_MAX, true);
    scan_rows(&self, -1, left, right);
    scan_rows(&self, 1, left, right);
    *sees_other = self.sees_other;
    return self.count;
}
