/* The characters of UTF-8 text. */
#ifndef LW_BASE_UTF8_H
#define LW_BASE_UTF8_H

#include "loopwright/base.h"

typedef struct lw_span {
    const char *at;
    size_t size;
} lw_span;

/* Takes one character off the front. Returns -1, taking one byte, if it is not valid UTF-8. */
int32_t lw_next_character(lw_span *rest);
/* Writes a character and a NUL. */
void lw_encode_character(uint32_t character, char text[5]);
int lw_count_characters(lw_span span);
/* C0, DEL and C1, any of which a terminal may take as a command. */
bool lw_is_control(int32_t character);

/* Replaces control characters and broken UTF-8 with '?', and tabs with spaces. */
void lw_make_printable(char *text);

#endif
