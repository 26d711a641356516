#include "base/text.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

static bool is_space(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* The bytes of a no-break space or a byte-order mark at one end of the span, or 0. Pasted text has
 * the first in place of spaces, and the second wherever two files were joined. */
static size_t unseen_size(lw_span span, bool at_end) {
    static const lw_span unseen[] = {{"\xc2\xa0", 2}, {BYTE_ORDER_MARK, 3}};
    for (size_t i = 0; i < LW_COUNT_OF(unseen); i++) {
        size_t size = unseen[i].size;
        if (span.size >= size &&
            memcmp(span.at + (at_end ? span.size - size : 0), unseen[i].at, size) == 0) {
            return size;
        }
    }
    return 0;
}

/* The bytes of the space or mark at the front, or 0. */
static size_t separator_size(lw_span span, const char *marks) {
    if (span.size && (is_space(*span.at) || (*span.at && strchr(marks, *span.at)))) {
        return 1;
    }
    return unseen_size(span, false);
}

static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static void skip(lw_span *span, size_t size) {
    span->at += size;
    span->size -= size;
}

lw_span lw_span_of(const char *text) {
    return (lw_span){text, strlen(text)};
}

lw_span lw_span_trim_end(lw_span span) {
    for (size_t size = 1; span.size && size; span.size -= size) {
        size = is_space(span.at[span.size - 1]) ? 1 : unseen_size(span, true);
    }
    return span;
}

void lw_skip_spaces(lw_span *rest, const char *marks) {
    for (size_t size; (size = separator_size(*rest, marks)) > 0;) {
        skip(rest, size);
    }
}

lw_span lw_take_token(lw_span *rest, const char *marks) {
    lw_span token = {rest->at, 0};
    for (; rest->size && !separator_size(*rest, marks); token.size++) {
        skip(rest, 1);
    }
    return token;
}

lw_span lw_span_trim(lw_span span) {
    lw_skip_spaces(&span, "");
    return lw_span_trim_end(span);
}

bool lw_same_span(lw_span a, lw_span b) {
    return a.size == b.size && (!a.size || memcmp(a.at, b.at, a.size) == 0);
}

bool lw_span_equals(lw_span span, const char *text) {
    return lw_same_span(span, lw_span_of(text));
}

bool lw_span_is(lw_span span, const char *word) {
    for (size_t i = 0; i < span.size; i++) {
        if (!word[i] || lower(span.at[i]) != lower(word[i])) {
            return false;
        }
    }
    return !word[span.size];
}

bool lw_span_split(lw_span span, char mark, lw_span *before, lw_span *after) {
    const char *found = span.size ? memchr(span.at, mark, span.size) : NULL;
    if (!found) {
        return false;
    }
    size_t size = (size_t)(found - span.at);
    *before = (lw_span){span.at, size};
    *after = (lw_span){found + 1, span.size - size - 1};
    return true;
}

bool lw_next_line(lw_span *rest, lw_span *line) {
    if (!rest->size) {
        return false;
    }
    size_t size = 0;
    while (size < rest->size && rest->at[size] != '\n' && rest->at[size] != '\r') {
        size++;
    }
    *line = (lw_span){rest->at, size};
    size += size < rest->size && rest->at[size] == '\r';
    size += size < rest->size && rest->at[size] == '\n';
    skip(rest, size);
    return true;
}

const char *lw_line_end_of(lw_span text) {
    lw_span line = {text.at, 0};
    lw_span rest = text;
    lw_next_line(&rest, &line);
    size_t size = text.size - rest.size - line.size;
    return size == 2 ? "\r\n" : size && line.at[line.size] == '\r' ? "\r" : "\n";
}

bool lw_next_word(lw_span *rest, lw_span *word) {
    lw_skip_spaces(rest, ",");
    *word = lw_take_token(rest, ",");
    return word->size > 0;
}

bool lw_span_number(lw_span span, int64_t least, int64_t most, int64_t *number) {
    bool negative = span.size && *span.at == '-';
    size_t first = span.size && (negative || *span.at == '+');
    int64_t value = 0;
    for (size_t i = first; i < span.size; i++) {
        int digit = span.at[i] - '0';
        if (digit < 0 || digit > 9 || value > (INT64_MAX - digit) / 10) {
            return false;
        }
        value = value * 10 + digit;
    }
    value = negative ? -value : value;
    if (first == span.size || value < least || value > most) {
        return false;
    }
    *number = value;
    return true;
}

/* With no early exit, so that compilers check many bytes at a time. */
static bool is_plain_ascii(lw_span span) {
    uint8_t odd = 0;
    for (size_t i = 0; i < span.size; i++) {
        uint8_t c = (uint8_t)span.at[i];
        odd |= (uint8_t)((c < ' ' || c > '~') & (c != '\n') & (c != '\r') & (c != '\t'));
    }
    return !odd;
}

lw_span lw_without_byte_order_mark(lw_span text) {
    while (text.size >= 3 && memcmp(text.at, BYTE_ORDER_MARK, 3) == 0) {
        skip(&text, 3);
    }
    return text;
}

lw_status lw_span_as_text(lw_span *span, lw_error *error) {
    *span = lw_without_byte_order_mark(*span);
    if (is_plain_ascii(*span)) {
        return LW_OK;
    }
    lw_span rest = *span;
    lw_span line;
    for (int number = 1; lw_next_line(&rest, &line); number++) {
        for (int column = 1; line.size; column++) {
            int32_t character = lw_next_character(&line);
            if (character <= 0) {
                return lw_fail_at(error, LW_E_ENCODING, number, column,
                                  "this is not UTF-8 text; save the file as UTF-8");
            }
            if (lw_is_control(character) && character != '\t') {
                return lw_fail_at(error, LW_E_ENCODING, number, column,
                                  "a control character (U+%04X) is not allowed; delete it",
                                  (unsigned)character);
            }
        }
    }
    return LW_OK;
}

enum { LONGEST_GUESS = 40 };

/* Edits between two words, a swap of neighbours counting as one. */
static int edit_distance(lw_span a, lw_span b) {
    int table[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= a.size; i++) {
        for (size_t j = 0; j <= b.size; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = LW_MIN(table[i - 1][j], table[i][j - 1]) + 1;
                int changed = table[i - 1][j - 1] + (lower(a.at[i - 1]) != lower(b.at[j - 1]));
                best = LW_MIN(best, changed);
            }
            if (i > 1 && j > 1 && lower(a.at[i - 1]) == lower(b.at[j - 2]) &&
                lower(a.at[i - 2]) == lower(b.at[j - 1])) {
                best = LW_MIN(best, table[i - 2][j - 2] + 1);
            }
            table[i][j] = best;
        }
    }
    return table[a.size][b.size];
}

lw_guess lw_guess_for(lw_span word) {
    return (lw_guess){.word = word, .distance = word.size > 4 ? 3 : 2};
}

void lw_guess_offer(lw_guess *guess, const char *candidate) {
    lw_span other = lw_span_of(candidate);
    if (guess->word.size > LONGEST_GUESS || other.size > LONGEST_GUESS) {
        return;
    }
    int distance = edit_distance(guess->word, other);
    if (distance < guess->distance) {
        guess->distance = distance;
        snprintf(guess->advice, sizeof guess->advice, "; did you mean '%s'?", candidate);
    }
}

const char *lw_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

lw_span lw_file_stem(const char *path) {
    const char *name = lw_file_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? (lw_span){name, (size_t)(dot - name)} : lw_span_of(name);
}
