/* Most of a tile's runs repeat within a few laps. The rest are followed one by one. */
#ifndef LW_LOOPS_SWEEP_STRAGGLERS_H
#define LW_LOOPS_SWEEP_STRAGGLERS_H

#include <stddef.h>
#include <stdint.h>

typedef struct lw_straggler {
    uint64_t past;      /* a byte for each of some states in which it began earlier rounds */
    uint16_t places[2]; /* where its halves' maps are, among those of a lap */
    uint16_t at;        /* in the tile */
    uint8_t state, progress;
} lw_straggler;

/* A round is an even number of laps, and a whole number of periods. */
typedef struct lw_stragglers {
    const uint8_t *maps[2]; /* of each side, lap after lap of one period */
    size_t span, lap_bytes;
    uint32_t period, round;
    uint8_t *states, *progress; /* the tile's */
} lw_stragglers;

/* Plays them from this lap until all have ended or no round fits before `last_lap`, and writes
 * their states and progress to the tile. Returns the lap that any are left in, or 0. */
int64_t lw_follow_stragglers(const lw_stragglers *tile, lw_straggler *runs, size_t count,
                             int64_t lap, int64_t last_lap);

#endif
