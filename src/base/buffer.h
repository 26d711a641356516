/* Growing text. Start from {0}. A failed allocation is remembered, so check once, at the end. */
#ifndef LW_BASE_BUFFER_H
#define LW_BASE_BUFFER_H

#include "base/error.h"

typedef struct lw_buffer {
    char *text; /* ends in a NUL once anything is added */
    size_t size, capacity;
    bool failed;
} lw_buffer;

void lw_buffer_add(lw_buffer *buffer, const void *bytes, size_t size);
void lw_buffer_text(lw_buffer *buffer, const char *text);
void lw_buffer_format(lw_buffer *buffer, const char *format, ...) LW_PRINTF(2, 3);

/* Adds users' text so that it stays text in XML or HTML, in content or a quoted attribute. */
void lw_buffer_xml(lw_buffer *buffer, const char *text);

/* Hands over the text, for free(); NULL if anything failed. The buffer is empty again. */
char *lw_buffer_take(lw_buffer *buffer);
void lw_buffer_release(lw_buffer *buffer);

#endif
