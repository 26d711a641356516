#include "loops/words/multi_step_table.h"

#include "base/large_memory.h"
#include "base/memory.h"
#include "base/unroll.h"

#include <string.h>

enum {
    TABLE_BYTES = 32 << 20,        /* larger tables miss the cache more than they save */
    LONGEST_TABLE_BYTES = 3 << 20, /* and the last letter of a look-up saves least */
    BYTES_PER_WORD = 2,            /* what is worth building for each word that will be searched */
    LONGEST_ROW = 4096,
    STATES_BETWEEN_POLLS = 1 << 12,
};

static uint32_t row_size(const lw_multi_step_table *multi_step, int letters) {
    uint32_t size = 1;
    while (letters--) {
        size *= (uint32_t)multi_step->digits;
    }
    return size;
}

static int digit_for(lw_multi_step_table *multi_step, uint8_t *columns, uint8_t column) {
    const uint8_t *known = memchr(columns, column, (size_t)multi_step->digits);
    if (known) {
        return (int)(known - columns);
    }
    columns[multi_step->digits] = column;
    return multi_step->digits++;
}

/* Gives each column that is in use a digit. Fails if they are too many, or if a digit alone does
 * not say what its letter does in the other frames. */
static bool choose_digits(lw_multi_step_table *multi_step, const lw_alphabet *alphabet,
                          uint8_t *columns) {
    for (int letter = 0; letter < alphabet->count; letter++) {
        digit_for(multi_step, columns, alphabet->letters[letter].column[0]);
    }
    multi_step->digits_are_letters = multi_step->digits == alphabet->count;
    bool seen[LW_MAX_DIGITS] = {0};
    for (int letter = 0; letter < alphabet->count; letter++) {
        int digits[4];
        for (int frame = 0; frame < 4; frame++) {
            digits[frame] = digit_for(multi_step, columns, alphabet->letters[letter].column[frame]);
        }
        if (multi_step->digits > LW_MAX_DIGITS) {
            return false;
        }
        for (int frame = 0; frame < 4; frame++) {
            if (seen[digits[0]] && multi_step->turned[frame][digits[0] + 1] != digits[frame]) {
                return false;
            }
            multi_step->turned[frame][digits[0] + 1] = (uint8_t)digits[frame];
        }
        seen[digits[0]] = true;
        multi_step->code_of[letter] = (uint8_t)(digits[0] + 1);
    }
    multi_step->digits_are_letters &= multi_step->digits == alphabet->count;
    return multi_step->digits > 0;
}

static void fill_places(const lw_multi_step_table *multi_step, int frame, int letters,
                        uint32_t code, uint32_t place) {
    multi_step->places[frame][code] = (uint16_t)place;
    for (int last = 1; letters < multi_step->longest && last <= multi_step->digits; last++) {
        fill_places(multi_step, frame, letters + 1, code << 4 | (uint32_t)last,
                    place * (uint32_t)multi_step->digits + multi_step->turned[frame][last]);
    }
}

static bool build_places(lw_multi_step_table *multi_step, lw_job *job) {
    size_t codes = ((size_t)multi_step->digits + 1) << 4 * (multi_step->longest - 1);
    for (int frame = 0; frame < 4; frame++) {
        multi_step->places[frame] = lw_job_alloc(job, codes, sizeof(uint16_t));
        if (!multi_step->places[frame]) {
            return false;
        }
        fill_places(multi_step, frame, 0, 0, 0);
    }
    return true;
}

static size_t entry_size(const lw_multi_step_table *multi_step) {
    return multi_step->wide ? sizeof(uint32_t) : sizeof(uint16_t);
}

/* A state's row is the rows, one letter shorter, of the states that it leads to. */
static bool build_table(lw_multi_step_table *multi_step, const lw_automaton *table,
                        const uint8_t *columns, int letters) {
    size_t part = row_size(multi_step, letters - 1) * entry_size(multi_step);
    char *to = multi_step->tables[letters];
    for (size_t id = 0; id < table->count; id++) {
        for (int digit = 0; digit < multi_step->digits; digit++, to += part) {
            uint32_t next = table->next[id * (size_t)table->width + columns[digit]];
            if (letters > 1) {
                memcpy(to, (const char *)multi_step->tables[letters - 1] + next * part, part);
            } else if (multi_step->wide) {
                memcpy(to, &next, sizeof next);
            } else {
                memcpy(to, &(uint16_t){(uint16_t)next}, sizeof(uint16_t));
            }
        }
        if ((id + 1) % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(table->job)) {
            return false;
        }
    }
    return true;
}

static bool is_worth_building(const lw_multi_step_table *multi_step, const lw_automaton *table,
                              int letters, double words) {
    /* Vector code scales a pair of digits by a signed byte. */
    int most = multi_step->digits * multi_step->digits <= INT8_MAX ? LW_MAX_LOOKUP_LETTERS : 2;
    double bytes =
        (double)row_size(multi_step, letters) * (double)entry_size(multi_step) * table->count;
    return letters <= most && row_size(multi_step, letters) <= LONGEST_ROW &&
           bytes <= (letters < LW_MAX_LOOKUP_LETTERS ? TABLE_BYTES : LONGEST_TABLE_BYTES) &&
           bytes <= words * BYTES_PER_WORD && bytes <= (double)lw_job_memory_left(table->job) / 4;
}

bool lw_multi_step_build(lw_multi_step_table *multi_step, const lw_automaton *table,
                         const lw_alphabet *alphabet, double words) {
    uint8_t columns[LW_MAX_MODEL_COMMANDS];
    *multi_step = (lw_multi_step_table){.wide = table->count > UINT16_MAX};
    if (!choose_digits(multi_step, alphabet, columns)) {
        return true;
    }
    multi_step->longest = 1;
    while (is_worth_building(multi_step, table, multi_step->longest + 1, words)) {
        multi_step->longest++;
    }
    size_t starts[LW_MAX_LOOKUP_LETTERS + 2] = {0};
    for (int letters = 1; letters <= multi_step->longest; letters++) {
        starts[letters + 1] =
            starts[letters] + row_size(multi_step, letters) * entry_size(multi_step) * table->count;
    }
    char *memory =
        lw_job_alloc_large(table->job, starts[multi_step->longest + 1], &multi_step->memory);
    if (!memory) {
        return false;
    }
    for (int letters = 1; letters <= multi_step->longest; letters++) {
        multi_step->tables[letters] = memory + starts[letters];
        if (!build_table(multi_step, table, columns, letters)) {
            return false;
        }
    }
    return build_places(multi_step, table->job);
}

void lw_multi_step_release(lw_multi_step_table *multi_step, lw_job *job) {
    for (int frame = 0; frame < 4; frame++) {
        lw_job_free(job, multi_step->places[frame]);
    }
    lw_job_free(job, multi_step->memory);
    *multi_step = (lw_multi_step_table){0};
}

static inline uint32_t read_entry(const void *table, bool wide, uint32_t at) {
    return wide ? ((const uint32_t *)table)[at] : ((const uint16_t *)table)[at];
}

static inline void read_entries(const void *table, bool wide, const uint32_t *entries, uint32_t *to,
                                size_t count) {
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        uint32_t at[8];
        LW_UNROLL for (int j = 0; j < 8; j++) {
            at[j] = entries[i + j];
        }
        LW_UNROLL for (int j = 0; j < 8; j++) {
            to[i + j] = read_entry(table, wide, at[j]);
        }
    }
    for (; i < count; i++) {
        to[i] = read_entry(table, wide, entries[i]);
    }
}

void lw_read_entries(const void *table, bool wide, const uint32_t *entries, uint32_t *to,
                     uint32_t count) {
    if (wide) {
        read_entries(table, true, entries, to, count);
    } else {
        read_entries(table, false, entries, to, count);
    }
}

void lw_multi_step_program(const lw_multi_step_table *multi_step, const int *lengths, int first,
                           int end, lw_program *program) {
    int left = 0;
    for (int piece = first; piece < end; piece++) {
        left += lengths[piece];
    }
    program->count = 0;
    for (int piece = first, unread = lengths[first]; left > 0;) {
        if (!unread) {
            unread = lengths[++piece];
            continue;
        }
        /* Look-ups of even length keep to the smaller tables. The first gets the largest, since it
         * starts from the fewest states. */
        int lookups = (left + multi_step->longest - 1) / multi_step->longest;
        int letters = (left + lookups - 1) / lookups;
        lw_lookup lookup = {.high = (uint8_t)piece, .rise = 4 * LW_MAX_LOOKUP_LETTERS};
        if (letters > unread) {
            int borrowed = LW_MIN(letters - unread, lengths[piece + 1]);
            lookup.rise = (uint8_t)(4 * borrowed);
            letters = unread + borrowed;
            unread = lengths[++piece] - borrowed;
        } else {
            unread -= letters;
        }
        lookup.low = (uint8_t)piece;
        lookup.shift = (uint8_t)(4 * unread);
        lookup.mask = (1U << 4 * letters) - 1;
        lookup.table = multi_step->tables[letters];
        lookup.row_size = row_size(multi_step, letters);
        program->lookups[program->count++] = lookup;
        left -= letters;
    }
}
