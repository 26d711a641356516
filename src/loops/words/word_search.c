#include "loops/words/word_search.h"

#include "loops/automaton/tabulate.h"

#include <string.h>

int64_t lw_period_of(const lw_word_search *search, uint64_t rhythm) {
    uint64_t frames = search->net == 0 ? 1 : search->net == 2 ? 2 : 4;
    uint64_t rhythm_laps = rhythm / lw_common_divisor(rhythm, (uint64_t)search->length);
    return (int64_t)(frames * rhythm_laps / lw_common_divisor(frames, rhythm_laps));
}

static void plan_checkpoints(lw_word_search *search, uint64_t rhythm) {
    search->period = lw_period_of(search, rhythm);
    /* Without frames, any rotation is in the state, and takes up to four laps to come round. */
    search->checks_whole_ring = !search->alphabet->turns;
    if (search->checks_whole_ring) {
        search->ring = LW_MAX_RING;
        search->look_interval = search->period;
    } else {
        search->ring = (int)lw_common_divisor((uint64_t)search->period, LW_MAX_RING);
        search->look_interval = search->period / search->ring;
    }
    bool ends_soon = search->most_steps / search->length <= search->period + 1;
    search->memories = ends_soon ? 0 : LW_RING + search->ring;
}

void lw_word_search_prepare(lw_word_search *search, const lw_automaton *automaton,
                            const lw_multi_step_table *multi_step) {
    search->length = search->sides[0]->length + search->sides[1]->length;
    plan_checkpoints(search, automaton->rhythm);
    search->multi_step = multi_step;
    if (!multi_step) {
        return;
    }
    int lengths[2 * LW_MAX_PIECES], pieces = 0;
    for (int side = 0; side < 2; side++) {
        int letters = search->sides[side]->length;
        search->first_piece[side] = pieces;
        for (int piece = 0; piece < lw_pieces_in(letters); piece++) {
            lengths[pieces++] = lw_piece_length(letters, piece);
        }
        lw_multi_step_program(multi_step, lengths, search->first_piece[side], pieces,
                              &search->half_programs[side]);
    }
    search->columns = pieces;
    for (int side = 0; side < 2; side++) {
        search->half_column[side] =
            search->sides[side]->codes[0] ? search->columns++ : search->first_piece[side];
    }
    lw_multi_step_program(multi_step, lengths, 0, pieces, &search->lap_program);
}

void lw_wins_word(const lw_wins *wins, uint32_t first, uint32_t second, uint8_t *word) {
    const lw_halves *const *sides = wins->search->sides;
    size_t length = (size_t)sides[0]->length;
    memcpy(word, lw_half_letters(sides[0], first), length);
    memcpy(word + length, lw_half_letters(sides[1], second), (size_t)sides[1]->length);
}

lw_last_half lw_last_half_of(const lw_word_search *search, int64_t steps, const int64_t *costs) {
    int64_t laps = (steps - 1) / search->length;
    int charged = (int)((steps - 1) % search->length), side = charged >= search->sides[0]->length;
    return (lw_last_half){.side = side,
                          .charged = charged - side * search->sides[0]->length,
                          .spent = laps * (costs[0] + costs[1]) + side * costs[0]};
}

int64_t lw_half_cost(const lw_word_search *search, int side, uint32_t half, int count) {
    const uint8_t *letters = lw_half_letters(search->sides[side], half);
    int64_t cost = 0;
    for (int i = 0; i < count; i++) {
        cost += search->alphabet->letters[letters[i]].cost;
    }
    return cost;
}
