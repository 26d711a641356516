#include "base/utf8.h"

#include <string.h>

int32_t lw_next_character(lw_span *rest) {
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)rest->at;
    rest->at++;
    rest->size--;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    size_t more = (size_t)(bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (!more || bytes[0] > 0xf4 || more > rest->size) {
        return -1;
    }
    int32_t character = bytes[0] & (0x3f >> more);
    for (size_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return -1;
        }
        character = character << 6 | (bytes[i] & 0x3f);
    }
    if (character < smallest[more] || character > 0x10ffff || (character & ~0x7ff) == 0xd800) {
        return -1;
    }
    rest->at += more;
    rest->size -= more;
    return character;
}

void lw_encode_character(uint32_t character, char text[5]) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    text[more + 1] = 0;
    for (int i = more; i > 0; i--, character >>= 6) {
        text[i] = (char)(0x80 | (character & 0x3f));
    }
    text[0] = (char)(leads[more] | character);
}

int lw_count_characters(lw_span span) {
    int count = 0;
    for (size_t i = 0; i < span.size; i++) {
        count += (span.at[i] & 0xc0) != 0x80;
    }
    return count;
}

bool lw_is_control(int32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

void lw_make_printable(char *text) {
    for (lw_span rest = {text, strlen(text)}; rest.size;) {
        size_t start = (size_t)(rest.at - text);
        int32_t character = lw_next_character(&rest);
        if (lw_is_control(character)) {
            memset(text + start, character == '\t' ? ' ' : '?', (size_t)(rest.at - text) - start);
        }
    }
}
