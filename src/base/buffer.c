#include "base/buffer.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool make_room(lw_buffer *buffer, size_t size) {
    buffer->failed =
        buffer->failed || !LW_RESERVE(buffer->text, buffer->capacity, buffer->size + size + 1);
    return !buffer->failed;
}

void lw_buffer_add(lw_buffer *buffer, const void *bytes, size_t size) {
    if (make_room(buffer, size)) {
        if (size) {
            memcpy(buffer->text + buffer->size, bytes, size);
        }
        buffer->size += size;
        buffer->text[buffer->size] = 0;
    }
}

void lw_buffer_text(lw_buffer *buffer, const char *text) {
    lw_buffer_add(buffer, text, strlen(text));
}

void lw_buffer_format(lw_buffer *buffer, const char *format, ...) {
    size_t needed = strlen(format) + 32;
    while (make_room(buffer, needed)) {
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        needed = (size_t)vsnprintf(buffer->text + buffer->size, room, format, arguments);
        va_end(arguments);
        if (needed < room) {
            buffer->size += needed;
            return;
        }
        buffer->text[buffer->size] = 0;
        buffer->failed = needed == SIZE_MAX;
    }
}

void lw_buffer_xml(lw_buffer *buffer, const char *text) {
    for (lw_span rest = lw_span_of(text); rest.size;) {
        const char *start = rest.at;
        int32_t c = lw_next_character(&rest);
        if (c == '&' || c == '<' || c == '>' || c == '"' || c == '\'' || c == '\n' || c == '\t') {
            lw_buffer_format(buffer, "&#%d;", (int)c);
        } else if (lw_is_control(c) || c == 0xfffe || c == 0xffff) {
            lw_buffer_text(buffer, "?");
        } else {
            lw_buffer_add(buffer, start, (size_t)(rest.at - start));
        }
    }
}

char *lw_buffer_take(lw_buffer *buffer) {
    lw_buffer_add(buffer, "", 0);
    char *text = buffer->text;
    if (buffer->failed) {
        free(text);
        text = NULL;
    }
    *buffer = (lw_buffer){0};
    return text;
}

void lw_buffer_release(lw_buffer *buffer) {
    free(buffer->text);
    *buffer = (lw_buffer){0};
}
