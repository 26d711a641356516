#include "loops/words/spelling.h"

#include "loopwright/shape.h"

#include <string.h>

static bool spell_from(lw_speller *speller, int pauses, int moves, int frame);

static bool keeps_shape(lw_speller *speller, int place, int command) {
    if (!lw_slot_takes(speller->shape, place, command)) {
        return false;
    }
    bool in_stock = lw_stock_of(speller->shape, command) >= speller->loop.length ||
                    lw_stock_left(speller->shape, speller->loop.commands, place + 1, command) >= 0;
    speller->stock_refusals += !in_stock;
    return in_stock;
}

static bool try_command(lw_speller *speller, int pauses, int moves, int frame, int command) {
    int letter = speller->alphabet->letter_of[command][frame], place = pauses + moves;
    int turned = (frame + speller->alphabet->turn_of[command]) % 4;
    speller->loop.commands[place] = (uint8_t)command;
    bool spells = letter == LW_PAUSE || (moves < speller->moves && letter == speller->word[moves]);
    if (!spells || (speller->shape && !keeps_shape(speller, place, command))) {
        return false;
    }
    if (speller->rival &&
        memcmp(speller->loop.commands, speller->rival->commands, (size_t)place + 1) > 0) {
        return false;
    }
    if (letter == LW_PAUSE) {
        bool in_time =
            moves > speller->winning_move || pauses + speller->winning_move < speller->latest;
        return in_time && pauses < speller->loop.length - speller->moves &&
               spell_from(speller, pauses + 1, moves, turned);
    }
    if (moves == speller->winning_move) {
        speller->winning_place = place;
    }
    return spell_from(speller, pauses, moves + 1, turned);
}

static bool spell_from(lw_speller *speller, int pauses, int moves, int frame) {
    if (pauses + moves == speller->loop.length) {
        if (frame == speller->net && speller->visit) {
            speller->visit(speller->user, &speller->loop);
        }
        return frame == speller->net;
    }
    if (speller->dead_ends[pauses][moves] >> frame & 1) {
        return false;
    }
    bool found = false;
    uint64_t stock_refusals = speller->stock_refusals;
    for (int command = 0; command < speller->alphabet->palette_size; command++) {
        found |= try_command(speller, pauses, moves, frame, command);
        if (found && !speller->visit) {
            return true;
        }
    }
    /* Another beginning may leave more in stock. */
    bool is_dead_end = !found && speller->stock_refusals == stock_refusals;
    speller->dead_ends[pauses][moves] |= (uint8_t)(is_dead_end << frame);
    return found;
}

bool lw_spell(lw_speller *speller, int given, int frame) {
    size_t rows = (size_t)speller->loop.length - (size_t)speller->moves + 1;
    memset(speller->dead_ends, 0, rows * sizeof *speller->dead_ends);
    return spell_from(speller, 0, given, frame);
}

int lw_compare_loops(const lw_loop *a, const lw_loop *b) {
    return a->length != b->length ? a->length - b->length
                                  : memcmp(a->commands, b->commands, (size_t)a->length);
}

lw_win lw_win_of(const lw_model *model, const lw_loop *loop, int64_t ticks) {
    lw_win win = {.loop = {.length = loop->length}, .ticks = ticks};
    int64_t laps = (ticks - 1) / loop->length, rest = (ticks - 1) % loop->length;
    for (int place = 0; place < loop->length; place++) {
        win.loop.commands[place] = loop->commands[place];
        win.cost += model->commands[loop->commands[place]].cost * (laps + (place < rest));
    }
    return win;
}
