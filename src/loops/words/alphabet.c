#include "loops/words/alphabet.h"

#include "base/memory.h"

#include <string.h>

static lw_letter letter_for(const lw_model *model, const lw_automaton *automaton,
                            const lw_alphabet *alphabet, int command, int frame) {
    const lw_model_command *spelling = &model->commands[command];
    lw_letter letter = {.cost = alphabet->pricing != LW_UNPRICED ? spelling->cost : 0};
    for (int lap = 0; lap < 4; lap++) {
        int work = alphabet->turns ? spelling->in_frame[(frame + lap) % 4] : command;
        letter.column[lap] = automaton->column_of[work];
    }
    return letter;
}

static int add_letter(lw_alphabet *alphabet, const lw_letter *letter) {
    for (int index = 0; index < alphabet->count; index++) {
        lw_letter *known = &alphabet->letters[index];
        if ((known->cost == letter->cost || alphabet->pricing != LW_EXACT_PRICE) &&
            memcmp(known->column, letter->column, sizeof letter->column) == 0) {
            known->cost = LW_MIN(known->cost, letter->cost);
            return index;
        }
    }
    alphabet->letters[alphabet->count] = *letter;
    return alphabet->count++;
}

static bool changes_nothing(const lw_automaton *table, const lw_letter *letter) {
    for (uint32_t id = LW_ID_FIRST; id < table->count; id++) {
        for (int frame = 0; frame < 4; frame++) {
            size_t at = (size_t)id * (size_t)table->width + letter->column[frame];
            if (table->next[at] != id || (table->has_cells && table->arrivals[at] != LW_STAYS)) {
                return false;
            }
        }
    }
    return true;
}

/* It does not turn, and has as many spellings in one frame as in another. */
static bool ignores_frames(const lw_alphabet *alphabet, const lw_letter *letter) {
    for (int before = 0; alphabet->turns && before < 4; before++) {
        for (int after = 0; after < 4; after++) {
            if (letter->ways[before][after] != (before == after ? letter->ways[0][0] : 0)) {
                return false;
            }
        }
    }
    return true;
}

static int find_pause(const lw_alphabet *alphabet, const lw_automaton *table) {
    int pause = -1;
    for (int index = 0; index < alphabet->count; index++) {
        if (pause < 0 && changes_nothing(table, &alphabet->letters[index])) {
            pause = index;
        } else if (!ignores_frames(alphabet, &alphabet->letters[index])) {
            return -1;
        }
    }
    return pause;
}

static void drop_pause(lw_alphabet *alphabet, int pause) {
    const uint8_t *turns = alphabet->letters[pause].ways[0];
    for (int count = 1; count <= LW_MAX_LOOP; count++) {
        for (int before = 0; before < 4; before++) {
            for (int turn = 0; turn < 4; turn++) {
                alphabet->pause_ways[count][(before + turn) % 4] +=
                    alphabet->pause_ways[count - 1][before] * turns[turn];
            }
        }
    }
    int last = --alphabet->count;
    alphabet->letters[pause] = alphabet->letters[last];
    for (int command = 0; command < alphabet->palette_size; command++) {
        for (int frame = 0; frame < 4; frame++) {
            uint8_t *letter = &alphabet->letter_of[command][frame];
            *letter = (uint8_t)(*letter == pause ? LW_PAUSE : *letter == last ? pause : *letter);
        }
    }
    alphabet->has_pauses = true;
}

void lw_alphabet_of(const lw_model *model, const lw_automaton *automaton,
                    lw_alphabet_options options, lw_alphabet *alphabet) {
    *alphabet = (lw_alphabet){.palette_size = model->palette_size,
                              .turns = lw_model_turns_frames(model),
                              .pricing = options.pricing,
                              .pause_ways = {{1}}};
    for (int command = 0; command < model->palette_size; command++) {
        int turn = alphabet->turns ? model->commands[command].turn : 0;
        alphabet->turn_of[command] = (uint8_t)turn;
        for (int frame = 0; frame < (alphabet->turns ? 4 : 1); frame++) {
            lw_letter letter = letter_for(model, automaton, alphabet, command, frame);
            int index = add_letter(alphabet, &letter);
            alphabet->letter_of[command][frame] = (uint8_t)index;
            alphabet->letters[index].ways[frame][(frame + turn) % 4]++;
            alphabet->letters[index].commands[frame] |= (uint16_t)(1U << command);
        }
    }
    if (options.drop_pauses && options.pricing == LW_UNPRICED && automaton->is_table) {
        int pause = find_pause(alphabet, automaton);
        if (pause >= 0) {
            drop_pause(alphabet, pause);
        }
    }
}

void lw_alphabet_keep_command(lw_alphabet *alphabet, int command) {
    for (int index = 0; index < alphabet->count; index++) {
        lw_letter *letter = &alphabet->letters[index];
        memset(letter->ways, 0, sizeof letter->ways);
        for (int frame = 0; frame < 4; frame++) {
            letter->commands[frame] &= (uint16_t)(1U << command);
            letter->ways[frame][(frame + alphabet->turn_of[command]) % 4] =
                letter->commands[frame] != 0;
        }
    }
}
