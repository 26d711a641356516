#include "loops/automaton/multi_step_table.h"

#include "base/memory.h"

#include <string.h>

enum {
    TABLE_BYTES = 32 << 20,        /* larger tables miss the cache more than they save */
    LONGEST_TABLE_BYTES = 3 << 20, /* and the last letter of a stride saves least */
    BYTES_PER_WORD = 2,            /* what is worth building for each word that will be searched */
    LONGEST_ROW = 4096,
    STATES_BETWEEN_POLLS = 1 << 12,
};

static uint32_t row_size(const lw_strides *strides, int letters) {
    uint32_t size = 1;
    while (letters--) {
        size *= (uint32_t)strides->digits;
    }
    return size;
}

static int digit_for(lw_strides *strides, uint8_t *columns, uint8_t column) {
    const uint8_t *known = memchr(columns, column, (size_t)strides->digits);
    if (known) {
        return (int)(known - columns);
    }
    columns[strides->digits] = column;
    return strides->digits++;
}

/* Gives each column that is in use a digit. Fails if they are too many, or if a digit alone does
 * not say what its letter does in the other frames. */
static bool choose_digits(lw_strides *strides, const lw_alphabet *alphabet, uint8_t *columns) {
    for (int letter = 0; letter < alphabet->count; letter++) {
        digit_for(strides, columns, alphabet->letters[letter].column[0]);
    }
    strides->digits_are_letters = strides->digits == alphabet->count;
    bool seen[LW_MAX_DIGITS] = {0};
    for (int letter = 0; letter < alphabet->count; letter++) {
        int digits[4];
        for (int frame = 0; frame < 4; frame++) {
            digits[frame] = digit_for(strides, columns, alphabet->letters[letter].column[frame]);
        }
        if (strides->digits > LW_MAX_DIGITS) {
            return false;
        }
        for (int frame = 0; frame < 4; frame++) {
            if (seen[digits[0]] && strides->turned[frame][digits[0] + 1] != digits[frame]) {
                return false;
            }
            strides->turned[frame][digits[0] + 1] = (uint8_t)digits[frame];
        }
        seen[digits[0]] = true;
        strides->code_of[letter] = (uint8_t)(digits[0] + 1);
    }
    strides->digits_are_letters &= strides->digits == alphabet->count;
    return strides->digits > 0;
}

static void fill_places(const lw_strides *strides, int frame, int letters, uint32_t code,
                        uint32_t place) {
    strides->places[frame][code] = (uint16_t)place;
    for (int last = 1; letters < strides->longest && last <= strides->digits; last++) {
        fill_places(strides, frame, letters + 1, code << 4 | (uint32_t)last,
                    place * (uint32_t)strides->digits + strides->turned[frame][last]);
    }
}

static bool build_places(lw_strides *strides, lw_job *job) {
    size_t codes = ((size_t)strides->digits + 1) << 4 * (strides->longest - 1);
    for (int frame = 0; frame < 4; frame++) {
        strides->places[frame] = lw_job_alloc(job, codes, sizeof(uint16_t));
        if (!strides->places[frame]) {
            return false;
        }
        fill_places(strides, frame, 0, 0, 0);
    }
    return true;
}

static size_t entry_size(const lw_strides *strides) {
    return strides->wide ? sizeof(uint32_t) : sizeof(uint16_t);
}

/* A state's row is the rows, one letter shorter, of the states that it leads to. */
static bool build_table(lw_strides *strides, const lw_automaton *table, const uint8_t *columns,
                        int letters) {
    size_t part = row_size(strides, letters - 1) * entry_size(strides);
    size_t parts = (size_t)table->count * (size_t)strides->digits;
    char *to = strides->tables[letters] = lw_job_alloc(table->job, parts + LW_SHORT_ROW, part);
    for (size_t id = 0; to && id < table->count; id++) {
        for (int digit = 0; digit < strides->digits; digit++, to += part) {
            uint32_t next = table->next[id * (size_t)table->width + columns[digit]];
            if (letters > 1) {
                memcpy(to, (const char *)strides->tables[letters - 1] + next * part, part);
            } else if (strides->wide) {
                memcpy(to, &next, sizeof next);
            } else {
                memcpy(to, &(uint16_t){(uint16_t)next}, sizeof(uint16_t));
            }
        }
        if ((id + 1) % STATES_BETWEEN_POLLS == 0 && lw_job_should_stop(table->job)) {
            return false;
        }
    }
    return to != NULL;
}

static bool is_worth_building(const lw_strides *strides, const lw_automaton *table, int letters,
                              double words) {
    /* Vector code scales a pair of digits by a signed byte. */
    int most = strides->digits * strides->digits <= INT8_MAX ? LW_MAX_STRIDE : 2;
    double bytes = (double)row_size(strides, letters) * (double)entry_size(strides) * table->count;
    return letters <= most && row_size(strides, letters) <= LONGEST_ROW &&
           bytes <= (letters < LW_MAX_STRIDE ? TABLE_BYTES : LONGEST_TABLE_BYTES) &&
           bytes <= words * BYTES_PER_WORD && bytes <= (double)lw_job_memory_left(table->job) / 4;
}

bool lw_strides_build(lw_strides *strides, const lw_automaton *table, const lw_alphabet *alphabet,
                      double words) {
    uint8_t columns[LW_MAX_MODEL_COMMANDS];
    *strides = (lw_strides){.wide = table->count > UINT16_MAX};
    if (!choose_digits(strides, alphabet, columns)) {
        return true;
    }
    strides->longest = 1;
    while (is_worth_building(strides, table, strides->longest + 1, words)) {
        strides->longest++;
    }
    for (int letters = 1; letters <= strides->longest; letters++) {
        if (!build_table(strides, table, columns, letters)) {
            return false;
        }
    }
    return build_places(strides, table->job);
}

void lw_strides_release(lw_strides *strides, lw_job *job) {
    for (int frame = 0; frame < 4; frame++) {
        lw_job_free(job, strides->places[frame]);
    }
    for (int letters = 1; letters <= LW_MAX_STRIDE; letters++) {
        lw_job_free(job, strides->tables[letters]);
    }
    *strides = (lw_strides){0};
}

void lw_read_entries(const void *table, bool wide, uint32_t *entries, uint32_t count) {
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        entries[i] = lw_read_entry(table, wide, entries[i]);
    }
}

void lw_strides_program(const lw_strides *strides, const int *lengths, int first, int end,
                        lw_program *program) {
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
        /* Strides of even length keep to the smaller tables, and the first to the smallest. */
        int lookups = (left + strides->longest - 1) / strides->longest;
        int letters = left / lookups;
        lw_lookup lookup = {.high = (uint8_t)piece, .rise = 4 * LW_MAX_STRIDE};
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
        lookup.table = strides->tables[letters];
        lookup.row_size = row_size(strides, letters);
        program->lookups[program->count++] = lookup;
        left -= letters;
    }
}
