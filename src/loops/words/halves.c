#include "loops/words/halves.h"

#include "base/memory.h"
#include "loopwright/shape.h"
#include "loopwright/solve.h"

#include <string.h>

enum { HALVES_BETWEEN_POLLS = 1 << 15 };

static bool interrupted(lw_job *job, uint32_t half) {
    return (half + 1) % HALVES_BETWEEN_POLLS == 0 && lw_job_should_stop(job);
}

/* False if nothing spells the longer word. */
static bool spell_further(const lw_spellings *word, const lw_letter *letter, lw_spellings *longer) {
    uint64_t any = 0;
    for (int before = 0; before < 4; before++) {
        for (int after = 0; after < 4; after++) {
            uint64_t ways = 0;
            for (int between = 0; between < 4; between++) {
                ways += word->ways[between][before] * letter->ways[between][after];
            }
            any |= longer->ways[after][before] = ways;
            longer->from_start[after] = longer->ways[after][0];
        }
    }
    longer->cost = word->cost + letter->cost;
    return any != 0;
}

/* [class * letters + letter]: the longer word's spelling class, or LW_NO_ID. */
static uint32_t *longer_classes(lw_halves *halves, const lw_halves *shorter,
                                const lw_alphabet *alphabet, lw_job *job) {
    size_t letters = (size_t)alphabet->count;
    uint32_t *classes = lw_job_alloc(job, shorter->spellings.count * letters, sizeof *classes);
    for (uint32_t class_id = 0; classes && class_id < shorter->spellings.count; class_id++) {
        for (size_t letter = 0; letter < letters; letter++) {
            lw_spellings longer;
            bool spelt = spell_further(lw_table_key(&shorter->spellings, class_id),
                                       &alphabet->letters[letter], &longer);
            classes[class_id * letters + letter] =
                spelt ? lw_table_intern(&halves->spellings, &longer) : LW_NO_ID;
        }
        if (class_id % 256 == 255 && lw_job_should_stop(job)) {
            break;
        }
    }
    return classes;
}

static bool allocate(lw_halves *halves, size_t count, lw_job *job) {
    if (count >= UINT32_MAX) {
        lw_job_stop(job, LW_E_MEMORY);
        return false;
    }
    halves->letters = lw_job_alloc(job, count, (size_t)halves->length);
    halves->classes = lw_job_alloc(job, count, sizeof *halves->classes);
    return lw_job_stop_code(job) == LW_E_NONE;
}

static bool make_empty_word(lw_halves *halves, lw_job *job) {
    lw_spellings none = {.ways = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}, .from_start = {1}};
    halves->count = 1;
    return lw_table_intern(&halves->spellings, &none) != LW_NO_ID && allocate(halves, 1, job);
}

static size_t count_longer(const lw_halves *shorter, const uint32_t *classes, size_t letters,
                           lw_job *job) {
    uint64_t count = 0;
    for (uint32_t half = 0; half < shorter->count && !interrupted(job, half); half++) {
        for (size_t letter = 0; letter < letters; letter++) {
            count += classes[shorter->classes[half] * letters + letter] != LW_NO_ID;
        }
    }
    return (size_t)LW_MIN(count, UINT32_MAX);
}

bool lw_halves_extend(lw_halves *halves, const lw_halves *shorter, const lw_alphabet *alphabet,
                      lw_job *job) {
    *halves = (lw_halves){.length = shorter ? shorter->length + 1 : 0,
                          .spellings = lw_table_of(job, sizeof(lw_spellings))};
    if (!shorter) {
        return make_empty_word(halves, job);
    }
    size_t letters = (size_t)alphabet->count;
    uint32_t *classes = longer_classes(halves, shorter, alphabet, job);
    bool done = classes && allocate(halves, count_longer(shorter, classes, letters, job), job);
    uint8_t *to = halves->letters;
    for (uint32_t half = 0; done && half < shorter->count; half++) {
        const uint8_t *word = shorter->letters + (size_t)half * (size_t)shorter->length;
        for (size_t letter = 0; letter < letters; letter++) {
            uint32_t class_id = classes[shorter->classes[half] * letters + letter];
            if (class_id != LW_NO_ID) {
                memcpy(to, word, (size_t)shorter->length);
                to += shorter->length;
                *to++ = (uint8_t)letter;
                halves->classes[halves->count++] = class_id;
            }
        }
        done = !interrupted(job, half);
    }
    lw_job_free(job, classes);
    return done;
}

bool lw_halves_for_slots(lw_halves *halves, const lw_loop_shape *shape, int first, int end,
                         const lw_alphabet *alphabet, lw_job *job) {
    bool done = lw_halves_extend(halves, NULL, alphabet, job);
    for (int place = first; done && place < end; place++) {
        lw_alphabet slot = *alphabet;
        if (lw_fixed_at(shape, place) != LW_FREE_SLOT) {
            lw_alphabet_keep_command(&slot, lw_fixed_at(shape, place));
        }
        lw_halves shorter = *halves;
        done = lw_halves_extend(halves, &shorter, &slot, job);
        lw_halves_release(&shorter, job);
    }
    return done;
}

void lw_encode_word(const lw_multi_step_table *multi_step, const uint8_t *letters, int length,
                    uint32_t *pieces) {
    for (int piece = 0; piece < lw_pieces_in(length); piece++) {
        uint32_t code = 0;
        for (int left = lw_piece_length(length, piece); left > 0; left--) {
            code = code << 4 | multi_step->code_of[*letters++];
        }
        pieces[piece] = code;
    }
}

static bool can_go_by_codes(const lw_halves *halves, const lw_multi_step_table *multi_step) {
    return multi_step->digits_are_letters && halves->length > 0 &&
           lw_pieces_in(halves->length) == 1 &&
           halves->count == lw_loops_of_length(multi_step->digits, halves->length);
}

bool lw_halves_encode(lw_halves *halves, const lw_multi_step_table *multi_step, lw_job *job) {
    if (halves->codes[0] || halves->base) {
        return true;
    }
    if (can_go_by_codes(halves, multi_step)) {
        lw_encode_word(multi_step, halves->letters, halves->length, &halves->first_code);
        halves->base = (uint32_t)multi_step->digits;
        return true;
    }
    int pieces = lw_pieces_in(halves->length);
    for (int piece = 0; piece < pieces; piece++) {
        halves->codes[piece] = lw_job_alloc(job, halves->count, sizeof(uint32_t));
        if (!halves->codes[piece]) {
            return false;
        }
    }
    for (uint32_t half = 0; half < halves->count; half++) {
        uint32_t code[LW_MAX_PIECES];
        lw_encode_word(multi_step, lw_half_letters(halves, half), halves->length, code);
        for (int piece = 0; piece < pieces; piece++) {
            halves->codes[piece][half] = code[piece];
        }
        if (interrupted(job, half)) {
            return false;
        }
    }
    return true;
}

void lw_halves_release(lw_halves *halves, lw_job *job) {
    if (halves->spellings.job) {
        lw_table_release(&halves->spellings);
    }
    lw_job_free(job, halves->letters);
    lw_job_free(job, halves->classes);
    lw_job_free(job, halves->codes[0]);
    lw_job_free(job, halves->codes[1]);
    *halves = (lw_halves){0};
}
