/* A game's text, a line at a time, with its comments taken out. */
#ifndef LW_PUZZLESCRIPT_PARSE_LINES_H
#define LW_PUZZLESCRIPT_PARSE_LINES_H

#include "base/error.h"
#include "base/text.h"

/* The word that begins each comment of ours. */
#define LW_PS_KEYS_MARK "loopwright"

/* Copies text in lower case, with every kind of space as plain ones. No character changes size, so
 * a place in one is the same place in the other. */
void lw_ps_fold(lw_span text, char *folded);

typedef struct lw_ps_lines {
    lw_span unread;
    lw_span line, rest; /* the present line, and what is left of it */
    int number;
    int depth;          /* of comments */
    bool begins_astray; /* with a ')' that closes none, so PuzzleScript sees no new line */

    /* The last comment of ours, with its brackets. Its size is 0 until it has closed. */
    lw_span keys;
    int keys_line;
} lw_ps_lines;

/* Goes to the next line, once all of this one is taken, and takes its first stretch of text outside
 * comments. That is empty for a line with none, and `is_blank` then says whether the line parts two
 * levels or objects. */
bool lw_ps_next_line(lw_ps_lines *lines, lw_span *first, bool *is_blank);

/* Takes the line's next such stretch. */
bool lw_ps_next_stretch(lw_ps_lines *lines, lw_span *stretch);

/* Takes the rest of the line, in which brackets begin no comment, as in a message. */
void lw_ps_skip_line(lw_ps_lines *lines);

/* Takes letters, digits and '_' off the front, after any spaces. */
lw_span lw_ps_take_word(lw_span *rest);

/* Gives a failure the place of `at`, which is in the present line. */
lw_status lw_ps_blame(const lw_ps_lines *lines, const char *at, lw_status status, lw_error *error);

#endif
