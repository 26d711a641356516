/* Strings as Godot's VariantParser reads them. */
#include "formats/godot/syntax/variant.h"

#include <string.h>

static int32_t read_hex(const char **at, const char *end, int digits) {
    int32_t value = 0;
    for (int i = 0; i < digits; i++, (*at)++) {
        int c = *at < end ? **at | 0x20 : 0;
        if (!((c >= '0' && c <= '9') || (c >= 'a' && c <= 'f'))) {
            return -1;
        }
        value = value * 16 + (c <= '9' ? c - '0' : c - 'a' + 10);
    }
    return value;
}

/* Reads what follows "\u" or "\U", joining a surrogate pair. Returns -1 if it is no character. */
static int32_t read_code(const char **at, const char *end, char letter) {
    int32_t code = read_hex(at, end, letter == 'U' ? 6 : 4);
    if (code >= 0xd800 && code < 0xdc00 && end - *at >= 2 && memcmp(*at, "\\u", 2) == 0) {
        *at += 2;
        int32_t low = read_hex(at, end, 4);
        return low >= 0xdc00 && low < 0xe000 ? 0x10000 + ((code - 0xd800) << 10) + low - 0xdc00
                                             : -1;
    }
    return code <= 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000) ? -1 : code;
}

lw_status lw_scan_string(lw_scanner *in, const char **text) {
    static const char letters[] = "btnfr";
    static const char meanings[] = "\b\t\n\f\r";
    const char *end = in->at + 1;
    while (end < in->end && *end != *in->at && *end) {
        end += *end == '\\' && end + 1 < in->end ? 2 : 1;
    }
    if (end >= in->end || !*end) {
        return lw_fail(in->error, LW_E_SYNTAX, "this string has no closing quote");
    }
    char *out = lw_arena_alloc(in->arena, (size_t)(end - in->at), 1);
    if (!out) {
        return lw_fail_memory(in->error);
    }
    *text = out;
    for (const char *at = in->at + 1; at < end;) {
        char c = *at++;
        bool escaped = c == '\\';
        c = escaped ? *at++ : c;
        const char *letter = escaped && c ? strchr(letters, c) : NULL;
        if (escaped && (c == 'u' || c == 'U')) {
            int32_t code = read_code(&at, end, c);
            if (code < 0) {
                return lw_fail(in->error, LW_E_SYNTAX, "this string has a broken \\%c escape", c);
            }
            lw_encode_character((uint32_t)code, out);
            out += strlen(out);
        } else {
            *out++ = letter ? meanings[letter - letters] : c;
        }
    }
    in->at = end + 1;
    return LW_OK;
}

void lw_write_string(lw_buffer *out, lw_span text) {
    lw_buffer_text(out, "\"");
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (text.at[i] == '"' || text.at[i] == '\\') {
            lw_buffer_add(out, text.at + start, i - start);
            lw_buffer_text(out, "\\");
            start = i;
        }
    }
    lw_buffer_add(out, text.at + start, text.size - start);
    lw_buffer_text(out, "\"");
}
