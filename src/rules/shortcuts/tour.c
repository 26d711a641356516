#include "rules/shortcuts/tour.h"

#include "base/memory.h"

#include <string.h>

enum { UNIT = 128, FIRST_ROUNDS = 120, ROUNDS = 10 };

/* The stops that are left, numbered afresh, with distances in units. */
typedef struct ascent {
    int count;
    int32_t between[LW_MOST_STOPS][LW_MOST_STOPS];
    int32_t ends[2][LW_MOST_STOPS];
    int32_t tolls[LW_MOST_STOPS], best_tolls[LW_MOST_STOPS];
    int32_t excess[LW_MOST_STOPS]; /* each stop's edges in the tree, less a path's two */
    uint8_t stops[LW_MOST_STOPS];
} ascent;

static void begin(ascent *self, const lw_tour *tour, uint64_t stops, const uint16_t *from_start) {
    for (self->count = 0; stops; stops &= stops - 1) {
        self->stops[self->count++] = (uint8_t)__builtin_ctzll(stops);
    }
    for (int i = 0; i < self->count; i++) {
        int stop = self->stops[i];
        self->ends[0][i] = from_start[stop] * UNIT;
        self->ends[1][i] = tour->to_end[stop] * UNIT;
        self->tolls[i] = self->best_tolls[i] = tour->tolls[stop];
        for (int j = 0; j < self->count; j++) {
            self->between[i][j] = tour->between[stop][self->stops[j]] * UNIT;
        }
    }
}

/* Prim's method. Returns the tree's length, less the tolls that any path pays. */
static int64_t span(ascent *self) {
    int count = self->count;
    int32_t gaps[LW_MOST_STOPS];
    uint8_t outside[LW_MOST_STOPS];
    uint8_t joins[LW_MOST_STOPS];
    int64_t length = 0;
    for (int i = 0; i < count; i++) {
        length -= 2 * (int64_t)self->tolls[i];
        self->excess[i] = -2;
        gaps[i] = INT32_MAX;
        outside[i] = (uint8_t)i;
        joins[i] = 0;
    }
    for (int left = count - 1, last = left; left > 0; left--) {
        int nearest = 0;
        int32_t least = INT32_MAX;
        for (int i = 0; i < left; i++) {
            int32_t gap =
                self->between[last][outside[i]] + self->tolls[last] + self->tolls[outside[i]];
            joins[i] = gap < gaps[i] ? (uint8_t)last : joins[i];
            gaps[i] = LW_MIN(gap, gaps[i]);
            nearest = gaps[i] < least ? i : nearest;
            least = LW_MIN(gaps[i], least);
        }
        last = outside[nearest];
        length += least;
        self->excess[last]++;
        self->excess[joins[nearest]]++;
        outside[nearest] = outside[left - 1];
        gaps[nearest] = gaps[left - 1];
        joins[nearest] = joins[left - 1];
    }
    for (int end = 0; end < 2; end++) {
        int nearest = 0;
        int32_t least = INT32_MAX;
        for (int i = 0; i < count; i++) {
            int32_t gap = self->ends[end][i] + self->tolls[i];
            nearest = gap < least ? i : nearest;
            least = LW_MIN(gap, least);
        }
        length += least;
        self->excess[nearest]++;
    }
    return length;
}

/* The tolls move by a share of an average leg that falls to nothing over the rounds. */
static uint32_t ascend(ascent *self, int rounds) {
    int64_t best = 0;
    for (int round = 0; round < rounds; round++) {
        int64_t length = span(self);
        if (length > best) {
            best = length;
            memcpy(self->best_tolls, self->tolls, (size_t)self->count * sizeof *self->tolls);
        }
        int32_t change =
            (int32_t)(best * (rounds - round) / ((int64_t)rounds * 6 * (self->count + 1)));
        bool is_path = true;
        for (int i = 0; i < self->count; i++) {
            is_path &= !self->excess[i];
            int32_t toll = self->tolls[i] + change * self->excess[i];
            self->tolls[i] = LW_MAX(-LW_LONGEST_LEG * UNIT, LW_MIN(toll, LW_LONGEST_LEG * UNIT));
        }
        if (is_path) {
            break;
        }
    }
    return (uint32_t)((best + UNIT - 1) / UNIT);
}

void lw_tour_prepare(lw_tour *tour, uint64_t stops, const uint16_t *from_start) {
    ascent self;
    begin(&self, tour, stops, from_start);
    ascend(&self, FIRST_ROUNDS);
    for (int i = 0; i < self.count; i++) {
        tour->tolls[self.stops[i]] = self.best_tolls[i];
    }
}

uint32_t lw_tour_bound(const lw_tour *tour, uint64_t stops, const uint16_t *from_start) {
    ascent self;
    begin(&self, tour, stops, from_start);
    return ascend(&self, ROUNDS);
}
