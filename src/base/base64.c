#include "base/base64.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

bool lw_base64_decode(lw_span text, lw_buffer *bytes) {
    int8_t values[256];
    memset(values, -1, sizeof values);
    for (int i = 0; DIGITS[i]; i++) {
        values[(uint8_t)DIGITS[i]] = (int8_t)i;
    }
    uint8_t batch[1024];
    size_t size = 0;
    uint32_t bits = 0;
    int count = 0;
    for (size_t i = 0; i < text.size; i++) {
        uint8_t c = (uint8_t)text.at[i];
        if (values[c] < 0) {
            if (c > ' ' && c != '=') {
                return false;
            }
            continue;
        }
        bits = bits << 6 | (uint32_t)values[c];
        count += 6;
        if (count >= 8) {
            count -= 8;
            batch[size++] = (uint8_t)(bits >> count);
        }
        if (size == sizeof batch) {
            lw_buffer_add(bytes, batch, size);
            size = 0;
        }
    }
    lw_buffer_add(bytes, batch, size);
    return true;
}

void lw_base64_encode(const void *bytes, size_t size, lw_buffer *text) {
    const uint8_t *from = bytes;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < size ? from[at + i] : 0);
        }
        char group[4];
        for (size_t i = 0; i < 4; i++) {
            group[i] = at + i <= size ? DIGITS[bits >> (18 - 6 * i) & 63] : '=';
        }
        lw_buffer_add(text, group, sizeof group);
    }
}
