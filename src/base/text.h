/* Slices of users' text, read the same way in every locale. */
#ifndef LW_BASE_TEXT_H
#define LW_BASE_TEXT_H

#include "base/error.h"
#include "base/utf8.h"

/* The arguments for "%.*s", cut to a length that suits a message. */
#define LW_SHOWN(span) (int)((span).size < 60 ? (span).size : 60), (span).at

lw_span lw_span_of(const char *text);
lw_span lw_span_trim(lw_span span);
lw_span lw_span_trim_end(lw_span span);
bool lw_same_span(lw_span a, lw_span b);
bool lw_span_equals(lw_span span, const char *text);
/* As lw_span_equals, ignoring ASCII letter case. */
bool lw_span_is(lw_span span, const char *word);

/* Splits at the first `mark`. Returns false, leaving both alone, when there is none. */
bool lw_span_split(lw_span span, char mark, lw_span *before, lw_span *after);

/* Drops spaces and any of `marks` from the front, and takes what comes before the next of them. */
void lw_skip_spaces(lw_span *rest, const char *marks);
lw_span lw_take_token(lw_span *rest, const char *marks);

/* Each takes the next piece off the front of `rest`, and returns false when none is left. */
bool lw_next_line(lw_span *rest, lw_span *line); /* ended by LF, CRLF or CR */
bool lw_next_word(lw_span *rest, lw_span *word); /* between spaces and commas */

/* How the text's first line ends; "\n" if it does not. */
const char *lw_line_end_of(lw_span text);

/* A whole decimal number from `least` to `most`. */
bool lw_span_number(lw_span span, int64_t least, int64_t most, int64_t *number);

lw_span lw_without_byte_order_mark(lw_span text);

/* Drops a byte-order mark, and refuses, with line and column, anything but UTF-8 text. */
lw_status lw_span_as_text(lw_span *span, lw_error *error);

/* What follows the last '/', and that without its extension. */
const char *lw_file_name(const char *path);
lw_span lw_file_stem(const char *path);

/* Finds what a mistyped word most likely meant: offer it each candidate, then read `advice`. */
typedef struct lw_guess {
    lw_span word;
    int distance;
    char advice[96]; /* "; did you mean 'budget'?", or "" when nothing is close */
} lw_guess;

lw_guess lw_guess_for(lw_span word);
void lw_guess_offer(lw_guess *guess, const char *candidate);

#endif
