#include "loops/sweep/stragglers.h"

#include "base/unroll.h"
#include "loops/sweep/byte_automaton.h"

#define EACH_BYTE 0x0101010101010101U
#define ANCHOR 0xff00000000000000U /* the byte of `past` that moves as in Brent's method */

/* A constant `span` keeps an addition out of each look-up, which the next one waits for. */
LW_UNROLLED void play_two_laps(const lw_stragglers *tile, size_t span, uint32_t phase,
                               lw_straggler *restrict runs, size_t count) {
    size_t now = phase * tile->lap_bytes;
    size_t next = phase + 1 == tile->period ? 0 : now + tile->lap_bytes;
    const uint8_t *maps[] = {tile->maps[0] + now, tile->maps[1] + now, tile->maps[0] + next,
                             tile->maps[1] + next};
    for (lw_straggler *run = runs; run < runs + count; run++) {
        size_t state = run->state;
        uint8_t progress = run->progress;
        LW_UNROLL for (int half = 0; half < 4; half++) {
            const uint8_t *map = maps[half] + run->places[half % 2];
            progress |= map[state + span];
            state = map[state];
        }
        run->state = (uint8_t)state;
        run->progress = progress;
    }
}

static bool has_zero_byte(uint64_t bytes) {
    return (bytes - EACH_BYTE) & ~bytes & EACH_BYTE << 7;
}

static size_t drop_repeats(uint8_t *restrict progress, lw_straggler *restrict runs, size_t count,
                           bool moves_anchor) {
    lw_straggler *kept = runs;
    for (const lw_straggler *next = runs; next < runs + count; next++) {
        lw_straggler run = *next;
        uint64_t state = run.state * EACH_BYTE;
        uint64_t past = (run.past << 8 & ~ANCHOR) | run.state;
        progress[run.at] = run.progress;
        *kept = run;
        kept->past = past | ((moves_anchor ? state : run.past) & ANCHOR);
        kept += (run.state != 0) & !has_zero_byte(run.past ^ state);
    }
    return (size_t)(kept - runs);
}

int64_t lw_follow_stragglers(const lw_stragglers *tile, lw_straggler *runs, size_t count,
                             int64_t lap, int64_t last_lap) {
    uint32_t phase = (uint32_t)(lap % tile->period);
    for (uint32_t rounds = 1; count && lap + tile->round <= last_lap; rounds++) {
        for (uint32_t left = tile->round; left; left -= 2) {
            if (tile->span == LW_PAGE) {
                play_two_laps(tile, LW_PAGE, phase, runs, count);
            } else {
                play_two_laps(tile, tile->span, phase, runs, count);
            }
            for (phase += 2; phase >= tile->period;) {
                phase -= tile->period;
            }
        }
        count = drop_repeats(tile->progress, runs, count, !(rounds & (rounds - 1)));
        lap += tile->round;
    }
    for (size_t i = 0; i < count; i++) {
        tile->states[runs[i].at] = runs[i].state;
    }
    return count ? lap : 0;
}
