#include "puzzlescript/parse/lines.h"

#include "base/memory.h"

#include <string.h>

/* The alphabets that have two cases, where both take as many bytes. */
static int32_t lower_case(int32_t character) {
    static const struct {
        int32_t first, last, step, shift;
    } capitals[] = {
        {0xc0, 0xd6, 1, 32},      {0xd8, 0xde, 1, 32},     {0x100, 0x12e, 2, 1},
        {0x132, 0x136, 2, 1},     {0x139, 0x147, 2, 1},    {0x14a, 0x176, 2, 1},
        {0x178, 0x178, 1, -0x79}, {0x179, 0x17d, 2, 1},    {0x191, 0x191, 1, 1},
        {0x1cd, 0x1db, 2, 1},     {0x1de, 0x1ee, 2, 1},    {0x1f8, 0x21e, 2, 1},
        {0x386, 0x386, 1, 38},    {0x388, 0x38a, 1, 37},   {0x391, 0x3ab, 1, 32},
        {0x400, 0x40f, 1, 80},    {0x410, 0x42f, 1, 32},   {0x460, 0x480, 2, 1},
        {0x48a, 0x4be, 2, 1},     {0x4d0, 0x52e, 2, 1},    {0x531, 0x556, 1, 48},
        {0x1e00, 0x1e94, 2, 1},   {0x1ea0, 0x1efe, 2, 1},  {0x2160, 0x216f, 1, 16},
        {0x24b6, 0x24cf, 1, 26},  {0xff21, 0xff3a, 1, 32},
    };
    for (size_t i = 0; i < LW_COUNT_OF(capitals); i++) {
        if (character >= capitals[i].first && character <= capitals[i].last &&
            (character - capitals[i].first) % capitals[i].step == 0) {
            return character + capitals[i].shift;
        }
    }
    return character;
}

static bool is_wide_space(int32_t character) {
    return character == 0xa0 || (character >= 0x2000 && character <= 0x200a) ||
           character == 0x2028 || character == 0x2029 || character == 0x202f ||
           character == 0x205f || character == 0x3000 || character == 0xfeff;
}

void lw_ps_fold(lw_span text, char *folded) {
    while (text.size) {
        char first = *text.at;
        if ((unsigned char)first < 0x80) {
            bool is_space = first == '\t' || first == '\v' || first == '\f';
            *folded++ = (char)(is_space ? ' ' : first >= 'A' && first <= 'Z' ? first + 32 : first);
            text = (lw_span){text.at + 1, text.size - 1};
            continue;
        }
        const char *start = text.at;
        int32_t character = lw_next_character(&text);
        size_t size = (size_t)(text.at - start);
        char lower[5] = {first};
        if (is_wide_space(character)) {
            memset(lower, ' ', size);
        } else if (character >= 0) {
            lw_encode_character((uint32_t)lower_case(character), lower);
        }
        memcpy(folded, lower, size);
        folded += size;
    }
}

static void advance(lw_span *span, size_t bytes) {
    *span = (lw_span){span->at + bytes, span->size - bytes};
}

static void open_comment(lw_ps_lines *lines) {
    lw_span inside = {lines->rest.at + 1, lines->rest.size - 1};
    if (lines->depth++ == 0 && lw_span_equals(lw_ps_take_word(&inside), LW_PS_KEYS_MARK)) {
        lines->keys = (lw_span){lines->rest.at, 0};
        lines->keys_line = lines->number;
    }
}

static void skip_comments(lw_ps_lines *lines) {
    for (lw_span *rest = &lines->rest; rest->size && (lines->depth || *rest->at == '(');) {
        if (*rest->at == '(') {
            open_comment(lines);
        } else if (*rest->at == ')' && --lines->depth == 0 && lines->keys.at && !lines->keys.size) {
            lines->keys.size = (size_t)(rest->at + 1 - lines->keys.at);
        }
        advance(rest, 1);
    }
}

bool lw_ps_next_stretch(lw_ps_lines *lines, lw_span *stretch) {
    skip_comments(lines);
    const char *comment = memchr(lines->rest.at, '(', lines->rest.size);
    *stretch =
        (lw_span){lines->rest.at, comment ? (size_t)(comment - lines->rest.at) : lines->rest.size};
    advance(&lines->rest, stretch->size);
    return stretch->size > 0;
}

bool lw_ps_next_line(lw_ps_lines *lines, lw_span *first, bool *is_blank) {
    if (!lw_next_line(&lines->unread, &lines->line)) {
        return false;
    }
    lines->number++;
    lines->rest = lines->line;
    *first = (lw_span){lines->line.at, 0};
    *is_blank = !lines->depth && !lines->line.size;
    for (lw_span stretch; !first->size && lw_ps_next_stretch(lines, &stretch);) {
        /* PuzzleScript takes spaces after a comment for a blank line, and lets a stray ')' pass. */
        *is_blank = !lines->rest.size && !lw_span_trim(stretch).size;
        lw_skip_spaces(&stretch, "");
        lines->begins_astray = stretch.size && *stretch.at == ')';
        lw_skip_spaces(&stretch, ")");
        *first = lw_span_trim(stretch);
    }
    return true;
}

void lw_ps_skip_line(lw_ps_lines *lines) {
    advance(&lines->rest, lines->rest.size);
}

lw_span lw_ps_take_word(lw_span *rest) {
    lw_skip_spaces(rest, "");
    lw_span word = {rest->at, 0};
    for (; word.size < rest->size; word.size++) {
        unsigned char byte = (unsigned char)word.at[word.size];
        if (byte < 0x80 && byte != '_' && (byte < 'a' || byte > 'z') &&
            (byte < '0' || byte > '9')) {
            break;
        }
    }
    advance(rest, word.size);
    return word;
}

lw_status lw_ps_blame(const lw_ps_lines *lines, const char *at, lw_status status, lw_error *error) {
    if (status != LW_INVALID) {
        return status;
    }
    int column = 1 + lw_count_characters((lw_span){lines->line.at, (size_t)(at - lines->line.at)});
    return lw_locate(status, error, lines->number, column);
}
