#include "formats/collections/exported_page.h"

#include <string.h>

static bool take(lw_span *rest, const char *word) {
    size_t size = strlen(word);
    if (rest->size < size || memcmp(rest->at, word, size) != 0) {
        return false;
    }
    *rest = (lw_span){rest->at + size, rest->size - size};
    return true;
}

static void skip_white_space(lw_span *rest) {
    while (take(rest, " ") || take(rest, "\t") || take(rest, "\r") || take(rest, "\n")) {
    }
}

/* Takes `="..."` off the front. The engine in the page names other variables so, but gives none of
 * them a string of several lines. */
static lw_span take_assigned_lines(lw_span *rest) {
    skip_white_space(rest);
    bool is_assigned = take(rest, "=");
    skip_white_space(rest);
    const char *quote = rest->size && *rest->at == '\'' ? "'" : "\"";
    if (!is_assigned || !take(rest, quote)) {
        return (lw_span){0};
    }
    bool has_lines = false;
    for (const char *start = rest->at; rest->size;) {
        if (take(rest, quote)) {
            return has_lines ? (lw_span){start, (size_t)(rest->at - 1 - start)} : (lw_span){0};
        }
        bool is_escaped = take(rest, "\\");
        has_lines |= rest->size && lw_next_character(rest) == 'n' && is_escaped;
    }
    return (lw_span){0};
}

lw_span lw_page_game_string(lw_span text) {
    text = lw_without_byte_order_mark(text);
    skip_white_space(&text);
    lw_span found = {0};
    for (bool is_page = take(&text, "<"); is_page && text.size && !found.at;) {
        if (take(&text, "sourceCode")) {
            found = take_assigned_lines(&text);
        } else {
            text = (lw_span){text.at + 1, text.size - 1};
        }
    }
    return found;
}

/* -1, taking nothing, unless there are so many digits. */
static int32_t take_hex(lw_span *rest, size_t digits) {
    static const char numerals[] = "0123456789abcdef0123456789ABCDEF";
    int32_t value = 0;
    for (size_t i = 0; i < digits; i++) {
        const char *numeral = i < rest->size && rest->at[i] ? strchr(numerals, rest->at[i]) : NULL;
        if (!numeral) {
            return -1;
        }
        value = 16 * value + (int32_t)((numeral - numerals) % 16);
    }
    *rest = (lw_span){rest->at + digits, rest->size - digits};
    return value;
}

static int32_t take_utf16(lw_span *rest) {
    int32_t unit = take_hex(rest, 4);
    if (unit < 0xd800 || unit > 0xdfff) {
        return unit;
    }
    int32_t low = unit < 0xdc00 && take(rest, "\\u") ? take_hex(rest, 4) : -1;
    return low >= 0xdc00 && low <= 0xdfff ? 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00) : -1;
}

static int32_t take_escaped(lw_span *rest) {
    int32_t letter = rest->size ? lw_next_character(rest) : -1;
    switch (letter) {
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    case 'b':
    case 'f':
        return ' ';
    case 'x':
        return take_hex(rest, 2);
    case 'u':
        return take_utf16(rest);
    default:
        return letter;
    }
}

void lw_unescape_string(lw_span inside, lw_buffer *out) {
    enum { REPLACEMENT_CHARACTER = 0xfffd };
    while (inside.size) {
        int32_t character =
            take(&inside, "\\") ? take_escaped(&inside) : lw_next_character(&inside);
        char text[5];
        lw_encode_character(character > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER, text);
        lw_buffer_text(out, text);
    }
}
