#include "draw/sprites/badge.h"

#include "base/memory.h"

#include <string.h>

enum { LETTERS = 3, DOT = 3 };

/* Godot's SVG has no fonts, so letters are 3 by 5 dots. Each octal digit is a row. */
static const char alphabet[] = "0123456789abcdefghijklmnopqrstuvwxyz";
static const uint16_t dots[] = {
    075557, 026227, 061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716, 025755, 065656,
    034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
    025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};

static const uint32_t colours[] = {0xf2b544, 0x6fb7f0, 0xef7a7f, 0x7bd66f, 0xb08cff, 0xf0e27a,
                                   0x5fd6c4, 0xf08fd0, 0xc3cde0, 0xe0915a, 0xb5d65a};

/* The start of the name; or of "red_key" or "wall2", the start and what sets it apart. */
static void abbreviate(const char *name, char letters[LETTERS + 1]) {
    size_t size = strlen(name);
    const char *last_word = strrchr(name, '_');
    memcpy(letters, name, LW_MIN(size, LETTERS));
    if (size > LETTERS && name[size - 1] <= '9') {
        letters[LETTERS - 1] = name[size - 1];
    } else if (size > LETTERS && last_word) {
        letters[LETTERS - 1] = last_word[1];
    }
}

uint32_t lw_write_badge(lw_buffer *out, const char *id, const lw_kind *kind, int number) {
    uint32_t colour = colours[(size_t)number % LW_COUNT_OF(colours)];
    const char *shape = kind->category == LW_ACTOR  ? "circle cx=\"32\" cy=\"32\" r=\"25\""
                        : kind->category == LW_ITEM ? "path d=\"M32 4l28 28-28 28L4 32z\""
                                                    : "path d=\"M4 4h56v56H4z\"";
    lw_buffer_text(out, "<symbol id=\"");
    lw_buffer_xml(out, id);
    lw_buffer_format(out,
                     "\" viewBox=\"0 0 64 64\"><%s fill=\"#%06x\" stroke=\"#191426\""
                     " stroke-width=\"2.4\"/><path fill=\"#191426\" d=\"",
                     shape, (unsigned)colour);
    char letters[LETTERS + 1] = "";
    abbreviate(kind->name, letters);
    int left = 34 - 2 * DOT * (int)strlen(letters);
    for (const char *letter = letters; *letter; letter++, left += 4 * DOT) {
        const char *known = strchr(alphabet, *letter);
        for (int dot = 0; known && dot < 15; dot++) {
            if (dots[known - alphabet] >> (14 - dot) & 1) {
                lw_buffer_format(out, "M%d %dh%dv%dh-%dz", left + dot % 3 * DOT, 24 + dot / 3 * DOT,
                                 DOT, DOT, DOT);
            }
        }
    }
    lw_buffer_text(out, "\"/></symbol>\n");
    return colour;
}
