#include "loops/words/word_search.h"

#include "loops/automaton/tabulate.h"

#include <string.h>

int64_t lw_period_of(const lw_hunt *hunt, uint64_t rhythm) {
    uint64_t frames = hunt->net == 0 ? 1 : hunt->net == 2 ? 2 : 4;
    uint64_t beats = rhythm / lw_common_divisor(rhythm, (uint64_t)hunt->length);
    return (int64_t)(frames * beats / lw_common_divisor(frames, beats));
}

static void plan_checkpoints(lw_hunt *hunt, uint64_t rhythm) {
    hunt->period = lw_period_of(hunt, rhythm);
    /* Without frames, any rotation is in the state, and takes up to four laps to come round. */
    hunt->checks_whole_ring = !hunt->alphabet->turns;
    if (hunt->checks_whole_ring) {
        hunt->ring = LW_MAX_RING;
        hunt->stride = hunt->period;
    } else {
        hunt->ring = (int)lw_common_divisor((uint64_t)hunt->period, LW_MAX_RING);
        hunt->stride = hunt->period / hunt->ring;
    }
    bool ends_soon = hunt->most_steps / hunt->length <= hunt->period + 3;
    hunt->memories = ends_soon ? 0 : LW_RING + hunt->ring;
}

void lw_hunt_prepare(lw_hunt *hunt, const lw_automaton *automaton, const lw_strides *strides) {
    hunt->length = hunt->sides[0]->length + hunt->sides[1]->length;
    plan_checkpoints(hunt, automaton->rhythm);
    hunt->kin = automaton->kin;
    hunt->strides = strides;
    if (!strides) {
        return;
    }
    int lengths[2 * LW_MAX_PIECES], pieces = 0;
    for (int side = 0; side < 2; side++) {
        int letters = hunt->sides[side]->length;
        hunt->first_piece[side] = pieces;
        for (int piece = 0; piece < lw_pieces_in(letters); piece++) {
            lengths[pieces++] = lw_piece_length(letters, piece);
        }
        lw_strides_program(strides, lengths, hunt->first_piece[side], pieces,
                           &hunt->half_programs[side]);
    }
    hunt->columns = pieces;
    for (int side = 0; side < 2; side++) {
        hunt->half_column[side] =
            hunt->sides[side]->codes[0] ? hunt->columns++ : hunt->first_piece[side];
    }
    lw_strides_program(strides, lengths, 0, pieces, &hunt->lap_program);
}

/* Returns the sums, which it may have left in `sums`. */
static inline const uint64_t *add_ways(const lw_wins *wins, int side, int net, uint64_t *sums) {
    const lw_halves *halves = wins->hunt->sides[side];
    const uint32_t *list = wins->halves[side];
    const uint64_t *ways = lw_ways_through(lw_half_spellings(halves, list[0]), net);
    if (wins->counts[side] == 1) {
        return ways;
    }
    uint64_t total[4] = {ways[0], ways[1], ways[2], ways[3]};
    for (uint32_t i = 1; i < wins->counts[side]; i++) {
        ways = lw_ways_through(lw_half_spellings(halves, list[i]), net);
        for (int frame = 0; frame < 4; frame++) {
            total[frame] += ways[frame];
        }
    }
    return memcpy(sums, total, sizeof total);
}

uint64_t lw_wins_spellings(const lw_wins *wins) {
    uint64_t first[4], second[4];
    return lw_ways_of_pair(add_ways(wins, 0, LW_FIRST_HALF, first),
                           add_ways(wins, 1, lw_turn_of_words(wins->hunt), second));
}

void lw_wins_word(const lw_wins *wins, uint32_t first, uint32_t second, uint8_t *word) {
    const lw_halves *const *sides = wins->hunt->sides;
    size_t length = (size_t)sides[0]->length;
    memcpy(word, lw_half_letters(sides[0], first), length);
    memcpy(word + length, lw_half_letters(sides[1], second), (size_t)sides[1]->length);
}

lw_last_half lw_last_half_of(const lw_hunt *hunt, int64_t steps, const int64_t *costs) {
    int64_t laps = (steps - 1) / hunt->length;
    int charged = (int)((steps - 1) % hunt->length), side = charged >= hunt->sides[0]->length;
    return (lw_last_half){.side = side,
                          .charged = charged - side * hunt->sides[0]->length,
                          .spent = laps * (costs[0] + costs[1]) + side * costs[0]};
}

int64_t lw_half_cost(const lw_hunt *hunt, int side, uint32_t half, int count) {
    const uint8_t *letters = lw_half_letters(hunt->sides[side], half);
    int64_t cost = 0;
    for (int i = 0; i < count; i++) {
        cost += hunt->alphabet->letters[letters[i]].cost;
    }
    return cost;
}
